#define NAME "birth tiles by hand"
#define BIRTH true
#include "hand_pool.h"
