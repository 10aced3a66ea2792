/* The user's own particle, from the file that PARTICLE names. */
#define PARTICLE_KIND "own"
#define DRAWN_EVERY_FRAME false

/* These come first, so that the renaming in own_particle.h cannot reach into them. */
#include "sparsearray.h"
#ifdef __cplusplus
#include <math.h>
#endif

/* Each object file has its own copy of a name that the user's file did not make static. */
#define OWN_PASTE(name, unit) own_##name##_##unit
#define OWN_NAME(name, unit) OWN_PASTE(name, unit)

/* Written by scripts/particle.sh. It defines own_spawn and own_step. */
#include "own_particle.h"

#include "../member_bits.h"

typedef uint32_t vertex;

/* SplitMix64's output function. */
static inline uint64_t own_mix(uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return bits ^ bits >> 31;
}

/* The low bits of a draw repeat quickly, and the user may well take `random % 2`. */
static inline particle particle_spawn(uint64_t *random, const scenario *scene) {
    (void)scene;
    return own_spawn(own_mix(bench_draw(random)));
}

static inline bool particle_step(particle *p) { return own_step(p); }

/* A hash of the members, for the check after the last frame. It leaves out padding, and pointers
 * into the program, since each container points to its own copy of a static table. */
static inline vertex particle_draw(const particle *p) {
    const uintptr_t reach = (uintptr_t)1 << 28, program = (uintptr_t)particle_member_bits;
    uintptr_t words[MEMBER_WORDS] = {0};
    uint64_t hash = 0;
    memcpy(words, p, sizeof *p);
    for (size_t i = 0; i < MEMBER_WORDS; i++) {
        const uintptr_t word = words[i] & particle_member_bits[i];
        if (word - program + reach > 2 * reach) hash = own_mix(hash + word);
    }
    return (vertex)hash;
}

static inline int64_t vertex_sum(vertex v) { return v; }
static inline int64_t particle_weight(const particle *p) { return particle_draw(p) % 256; }
