#define INSTRUCTION "bsf"
#include "instruction.h"
