/* What the containers of the C++ templates share. The including file defines `pool` first. */
static pool *pool_open() { return new (bench_alloc(sizeof(pool))) pool; }

static void pool_close(pool *particles) {
    particles->~pool();
    free(particles);
}

static size_t pool_count(const pool *particles) { return particles->size(); }
static size_t pool_bytes(const pool *particles) { return sizeof *particles; }

#define KIND "library"
#define ORDERED 1
#include "simulation.h"
