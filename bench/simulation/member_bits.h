/* Which bits of a particle have a value: those of the members that spawn sets, and not its padding.
 */
#ifndef MEMBER_BITS_H
#define MEMBER_BITS_H

enum { MEMBER_WORDS = (sizeof(particle) + sizeof(uintptr_t) - 1) / sizeof(uintptr_t) };

/* A particle's bytes, with those bits set. */
extern uintptr_t particle_member_bits[MEMBER_WORDS];

#endif
