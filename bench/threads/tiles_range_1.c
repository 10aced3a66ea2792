#define NAME "TileSA range, 1 thread"
#define THREADS 1
#include "tiles_range.h"
