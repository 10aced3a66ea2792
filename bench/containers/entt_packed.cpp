#define NAME "EnTT packed"
#define MOVES true
#include "entt_pool.h"
