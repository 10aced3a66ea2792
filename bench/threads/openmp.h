/* The first include of a container whose frame is that of stripes.h. */
#define UPDATE update_by_stripes

#ifdef _OPENMP
#include <omp.h>
/* Or an idle thread would still spin while the next row is timed. */
#define AFTER_RUN() omp_pause_resource_all(omp_pause_soft)
#else
#define NOT_RUN (THREADS > 1 ? "the compiler has no OpenMP" : NULL)
#endif
