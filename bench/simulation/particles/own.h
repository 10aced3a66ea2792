/* The user's own particle, from the file that PARTICLE names. Names here and in the files
 * that only it uses start with own_, since scripts/aliases.sh does not search these. */
#define PARTICLE_KIND "own"

/* These come first, so that the aliases in own_particle.h cannot reach into them. */
#include "sparsearray.h"
#ifdef __cplusplus
#include <math.h>
#endif

/* Each object file has its own copy of a name that the user's file did not make static. */
#define OWN_PASTE(name, unit) own_##name##_##unit
#define OWN_NAME(name, unit) OWN_PASTE(name, unit)

/* A game has none of our functions between a kernel and the user's, so they must not cost a call.
 * A kernel flattens its callee, which under Clang reaches one level only, so they pass that on. */
#ifdef __clang__
#define OWN_WRAPPER static inline __attribute__((__always_inline__, __flatten__))
#else
#define OWN_WRAPPER static inline __attribute__((__always_inline__))
#endif

/* Written by scripts/aliases.sh. It defines own_item, own_spawn and own_step; OWN_CXX for a file
 * in C++; and OWN_DRAW, own_vertex and own_draw for a file that draws. */
#include "own_particle.h"
typedef own_item particle;

/* The check after the last frame looks at what was drawn, or else at the particles themselves. */
#ifdef OWN_DRAW
typedef own_vertex vertex, own_checked;
#define DRAWN_EVERY_FRAME true
#define OWN_CHECKED(p) own_draw(p)
#else
typedef uint32_t vertex;
typedef particle own_checked;
#define DRAWN_EVERY_FRAME false
#define OWN_CHECKED(p) (*(p))
#endif

#include "../member_bits.h"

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

OWN_WRAPPER bool particle_step(particle *p) { return own_step(p); }

/* A hash of the members. It leaves out padding, and pointers into the program, since each container
 * points to its own copy of a static table. */
static inline uint32_t own_hash(const own_checked *checked) {
    const uintptr_t reach = (uintptr_t)1 << 28, program = (uintptr_t)own_member_bits;
    uintptr_t words[OWN_WORDS] = {0};
    uint64_t hash = 0;
    memcpy(words, checked, sizeof *checked);
    for (size_t i = 0; i < OWN_WORDS; i++) {
        const uintptr_t word = words[i] & own_member_bits[i];
        if (word - program + reach > 2 * reach) hash = own_mix(hash + word);
    }
    return (uint32_t)hash;
}

#ifdef OWN_DRAW
OWN_WRAPPER vertex particle_draw(const particle *p) { return own_draw(p); }
static inline int64_t vertex_sum(vertex v) { return own_hash(&v); }
#else
static inline vertex particle_draw(const particle *p) { return own_hash(p); }
static inline int64_t vertex_sum(vertex v) { return v; }
#endif

static inline int64_t particle_weight(const particle *p) {
    return vertex_sum(particle_draw(p)) % 256;
}
