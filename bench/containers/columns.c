#define NAME "ColumnSA"
#define UPDATE update_by_kernel
#include "column_pool.h"

static inline void update_by_kernel(pool *particles) { columns_update(particles, kernel, NULL); }
