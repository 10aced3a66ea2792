#define INSTRUCTION "tzcnt"
#include "instruction.h"
