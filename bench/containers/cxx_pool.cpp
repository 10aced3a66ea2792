#define NAME "sparr::pool"
#include "cxx_rows.h"

static inline void pool_update(pool *particles) {
    for (particle &p : *particles)
        if (particle_step(&p)) particles->erase(&p);
}
