/* An array with an alive flag for each slot. Loops stop at the last live slot, and the search for a
 * hole starts at the lowest that there can be. */
#include "particle.h"

typedef struct {
    size_t count, first_hole, top;
    bool alive[CAPACITY];
    particle items[CAPACITY];
} pool;

static inline bool pool_add(pool *particles, particle p) {
    if (particles->count == CAPACITY) return false;
    const bool *const hole =
        memchr(particles->alive + particles->first_hole, false, CAPACITY - particles->first_hole);
    const size_t slot = (size_t)(hole - particles->alive);
    particles->alive[slot] = true;
    particles->items[slot] = p;
    particles->first_hole = slot + 1;
    if (slot >= particles->top) particles->top = slot + 1;
    particles->count++;
    return true;
}

static inline void pool_update(pool *particles) {
    size_t top = particles->top;
    for (size_t slot = 0; slot < top; slot++) {
        if (particles->alive[slot] && RARELY(particle_step(&particles->items[slot]))) {
            particles->alive[slot] = false;
            particles->count--;
            if (slot < particles->first_hole) particles->first_hole = slot;
        }
    }
    while (top && !particles->alive[top - 1]) top--;
    particles->top = top;
}

static inline size_t pool_draw(const pool *particles, vertex *out) {
    size_t drawn = 0;
    for (size_t slot = 0, top = particles->top; slot < top; slot++)
        if (particles->alive[slot]) out[drawn++] = particle_draw(&particles->items[slot]);
    return drawn;
}

static bool pool_get(const pool *particles, size_t slot, particle *out) {
    *out = particles->items[slot];
    return particles->alive[slot];
}

#define NAME "alive flags"
#define ORDERED 1
#include "by_hand.h"
