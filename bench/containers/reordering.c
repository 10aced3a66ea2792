#define NAME "ReorderingSA"
#define GENERATOR SPARR_REORDERING
#define ORDERED 0
#define MOVES true
#include "variant.h"
