/* The yardstick: a delete moves the last particle into the hole. */
#include "particle.h"

typedef struct {
    size_t count;
    particle items[CAPACITY];
} pool;

static inline bool pool_add(pool *particles, particle p) {
    if (particles->count == CAPACITY) return false;
    particles->items[particles->count++] = p;
    return true;
}

static inline void pool_update(pool *particles) {
    particle *end = particles->items + particles->count;
    for (particle *p = particles->items; p < end;) {
        if (RARELY(particle_step(p)))
            *p = *--end;
        else
            p++;
    }
    particles->count = (size_t)(end - particles->items);
}

static inline size_t pool_draw(const pool *particles, vertex *out) {
    const size_t count = particles->count;
    for (size_t i = 0; i < count; i++) out[i] = particle_draw(&particles->items[i]);
    return count;
}

#define NAME "packed array"
#define MOVES true
#define YARDSTICK true
#include "by_hand.h"
