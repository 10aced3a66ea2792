#define NAME "TileSA range, 2 threads"
#define THREADS 2
#include "tiles_range.h"
