#define NAME "packed tiles by hand"
#define BIRTH false
#include "hand_pool.h"
