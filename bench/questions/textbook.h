/* A textbook bitmap loop, with one bit scan an item. The including file defines NAME and `scan`. */
#include "particle.h"

enum { WORDS = (CAPACITY + 63) / 64 };

typedef struct {
    size_t count, first_open;
    uint64_t words[WORDS];
    particle items[CAPACITY];
} pool;

static inline bool pool_add(pool *particles, particle p) {
    if (particles->count == CAPACITY) return false;
    while (particles->words[particles->first_open] == UINT64_MAX) particles->first_open++;
    uint64_t *const word = &particles->words[particles->first_open];
    particles->items[particles->first_open * 64 + scan(~*word)] = p;
    *word |= *word + 1;
    particles->count++;
    return true;
}

static inline void pool_update(pool *particles) {
    particles->first_open = 0;
    for (size_t w = 0; w < WORDS; w++) {
        for (uint64_t bits = particles->words[w]; bits; bits &= bits - 1) {
            const size_t bit = scan(bits);
            if (RARELY(particle_step(&particles->items[w * 64 + bit]))) {
                particles->words[w] &= ~((uint64_t)1 << bit);
                particles->count--;
            }
        }
    }
}

static size_t pool_draw(const pool *particles, vertex *out) {
    size_t drawn = 0;
    for (size_t slot = 0; slot < CAPACITY; slot++)
        if (particles->words[slot / 64] >> slot % 64 & 1)
            out[drawn++] = particle_draw(&particles->items[slot]);
    return drawn;
}

#include "by_hand.h"
