#define NAME "ColumnSA update_range, 2 threads"
#define THREADS 2
#include "update_range.h"
