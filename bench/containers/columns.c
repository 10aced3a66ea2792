#define NAME "ColumnSA"
#include "column_pool.h"
