#define NAME "sparr::pool erase_if"
#include "cxx_rows.h"

static inline void pool_update(pool *particles) {
    particles->erase_if([](particle &p) { return particle_step(&p); });
}
