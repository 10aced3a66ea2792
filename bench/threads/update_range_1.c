#define NAME "ColumnSA update_range, 1 thread"
#define THREADS 1
#include "update_range.h"
