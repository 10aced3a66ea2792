#define NAME "ColumnSA range, 2 threads"
#define THREADS 2
#include "columns_range.h"
