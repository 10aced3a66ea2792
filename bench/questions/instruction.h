/* The textbook loop with the x86 instruction named by INSTRUCTION as its scan. */
#include "particle.h"

#define NAME "scan: " INSTRUCTION

#ifdef __x86_64__
static inline size_t scan(uint64_t word) {
    __asm__(INSTRUCTION " %0, %0" : "+r"(word) : : "cc");
    return word;
}
#include "textbook.h"
#else
#define MISSING "needs x86-64"
#include "simulation.h"
#endif
