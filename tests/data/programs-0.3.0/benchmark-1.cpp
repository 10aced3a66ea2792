#include "particle.h"
#include <vector>

#define NAME "std::vector"
#define MOVES true
#define CLEAR(a) a->clear()

namespace {
struct pool : std::vector<particle> {
    pool() { reserve(CAPACITY); }
};
}

static pool *pool_open() { return new pool; }
static void pool_close(pool *a) { delete a; }
static size_t pool_count(const pool *a) { return a->size(); }
static size_t pool_bytes(const pool *a) { return a->capacity() * sizeof(particle); }
static bool pool_add(pool *a, particle p) { return a->size() < CAPACITY && (a->push_back(p), true); }

static void pool_update(pool *a) {
    auto end = a->end();
    for (auto p = a->begin(); p != end;)
        if (RARELY(particle_step(&*p))) *p = *--end;
        else ++p;
    a->erase(end, a->end());
}

static size_t pool_draw(const pool *a, vertex *out) {
    for (const particle &p : *a) *out++ = particle_draw(&p);
    return a->size();
}

#include "simulation.h"
