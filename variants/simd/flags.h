/* The flags with which the two loops of a kernel are compiled. */
#pragma once

#include "../base/dispatch.h"
#include "../storage/cells.h"

/* From version 12, GCC can give a function flags of its own. No macro tells -Og from -O2, so they
 * apply there too. GCC fuses multiplies and adds differently in each loop, so unless told not to,
 * it would make an item's result depend on which loop it fell to. A SIMD loop also has the flags of
 * storage/cells.h.
 *
 * Only `flatten` inlines across such flags, and it passes over a clone of either function. The loop
 * must hold a float of its own, or it would take over the flags of the first function with floats
 * that it inlines. */
#if SPARR_GCC_ >= 12 && defined(__OPTIMIZE__)
#if SPARR_TRICK_O3_
/* A loop that -O3 distributes may be vectorised only in part, which is slower than not at all. One
 * that only copies would become calls of memcpy. */
#define SPARR_LOOP_FLAGS_ \
    "O3", "no-tree-loop-distribution", "no-tree-loop-distribute-patterns", "fp-contract=off"
#else
#define SPARR_LOOP_FLAGS_ "O2", "fp-contract=off"
#endif
#if SPARR_TRICK_BOTH_BRANCHES_
#define SPARR_VECTOR_FLAGS_ SPARR_BIT_FIELD_FLAGS_, "no-trapping-math"
#else
#define SPARR_VECTOR_FLAGS_ SPARR_BIT_FIELD_FLAGS_
#endif
#define SPARR_PLAIN_FLAGS_ __attribute__((__optimize__(SPARR_LOOP_FLAGS_), __noclone__))
#define SPARR_SIMD_FLAGS_ \
    __attribute__((__optimize__(SPARR_LOOP_FLAGS_, SPARR_VECTOR_FLAGS_), __noclone__))
#define SPARR_OWN_FLOAT_ \
    float own_float_;    \
    __asm__ volatile("" : "=r"(own_float_));
#else
#define SPARR_PLAIN_FLAGS_
#define SPARR_SIMD_FLAGS_
#define SPARR_OWN_FLOAT_
#endif

/* These head the two loops. GCC would forget that a parameter is `restrict` if it inlined one. */
#define SPARR_PLAIN_LOOP_ SPARR_APART_ SPARR_FLATTEN_ SPARR_PLAIN_FLAGS_
#define SPARR_SIMD_LOOP_ SPARR_APART_ SPARR_FLATTEN_ SPARR_SIMD_FLAGS_ SPARR_SIMD_TARGET_
