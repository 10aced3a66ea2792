#define NAME "EnTT stable"
#define MOVES false
#include "entt_pool.h"
