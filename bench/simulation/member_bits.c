#include "particle.h"

#include "filled_particles.h"
#include "member_bits.h"

uintptr_t particle_member_bits[MEMBER_WORDS];

BEFORE_MAIN void find_member_bits(void) {
    for (size_t i = 0; i < LENGTH(filled_particles); i++) {
        uintptr_t words[MEMBER_WORDS] = {0};
        memcpy(words, &filled_particles[i], sizeof(particle));
        for (size_t word = 0; word < MEMBER_WORDS; word++)
            particle_member_bits[word] |= words[word];
    }
}
