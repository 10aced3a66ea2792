/* Works out particle_member_bits. This file is compiled at -O0, which keeps spawn's locals on the
 * stack. */
#include "particle.h"

#include "filled_particles.h"
#include "member_bits.h"

typedef struct {
    uintptr_t words[MEMBER_WORDS];
} image;

uintptr_t particle_member_bits[MEMBER_WORDS];

static NOINLINE void litter_stack(int byte) {
    unsigned char litter[8 * sizeof(particle) + 4096];
    bench_use(memset(litter, byte, sizeof litter));
}

static NOINLINE void spawn_into(image *out, uint64_t random) {
    const particle p = particle_spawn(&random, NULL);
    memcpy(out, &p, sizeof p);
}

/* What spawn leaves unset, such as the unused end of a union, changes with the litter on the stack.
 */
static void drop_unset_bits(uint64_t random) {
    static const int litters[] = {0, 0, 0xff};
    static image got[LENGTH(litters)];
    for (size_t i = 0; i < LENGTH(litters); i++) {
        litter_stack(litters[i]);
        spawn_into(&got[i], random);
    }
    for (size_t i = 0; i < MEMBER_WORDS; i++) {
        if ((got[0].words[i] ^ got[1].words[i]) & particle_member_bits[i])
            bench_die("spawn made two different particles from the same random number");
        particle_member_bits[i] &= ~(got[0].words[i] ^ got[2].words[i]);
    }
}

BEFORE_MAIN void find_member_bits(void) {
    for (size_t n = 0; n < LENGTH(filled_particles); n++) {
        image filled = {{0}};
        memcpy(&filled, &filled_particles[n], sizeof(particle));
        for (size_t i = 0; i < MEMBER_WORDS; i++) particle_member_bits[i] |= filled.words[i];
    }
    for (uint64_t random = 0; random < 10000; random++) drop_unset_bits(random);
}
