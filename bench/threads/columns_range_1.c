#define NAME "ColumnSA range, 1 thread"
#define THREADS 1
#include "columns_range.h"
