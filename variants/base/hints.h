/* Hints to the optimiser, and one question for it. None of them changes a result. */
#pragma once

#include "attributes.h"

#if SPARR_TRICK_ODDS_
#define SPARR_LIKELY_(condition) __builtin_expect(!!(condition), 1)
#else
#define SPARR_LIKELY_(condition) (condition)
#endif

/* Gives the chance that a condition holds. Unlike SPARR_LIKELY_, it keeps both outcomes fast. */
#if SPARR_TRICK_ODDS_ && defined(__has_builtin)
#if __has_builtin(__builtin_expect_with_probability)
#define SPARR_ODDS_(condition, odds) __builtin_expect_with_probability(!!(condition), 1, odds)
#endif
#endif
#ifndef SPARR_ODDS_
#define SPARR_ODDS_(condition, odds) (condition)
#endif

/* Each stands before a loop that gains from unrolling. */
#if SPARR_TRICK_UNROLL_ && !defined(__OPTIMIZE_SIZE__)
#define SPARR_UNROLL_ SPARR_PRAGMA_(GCC unroll 4)
#define SPARR_UNROLL_MORE_ SPARR_PRAGMA_(GCC unroll 8)
#else
#define SPARR_UNROLL_
#define SPARR_UNROLL_MORE_
#endif

/* Stands before a loop over an item's cells, which must be gone before the optimiser can keep the
 * item in registers. Unless told `full`, Clang 14 unrolls it in part before it knows the size. */
#if SPARR_TRICK_UNROLL_CELLS_ && SPARR_GCC_
#define SPARR_UNROLL_ALL_ SPARR_PRAGMA_(GCC unroll 128)
#elif SPARR_TRICK_UNROLL_CELLS_
#define SPARR_UNROLL_ALL_ SPARR_PRAGMA_(clang loop unroll(full))
#else
#define SPARR_UNROLL_ALL_
#endif

/* Asks for some bytes that will soon be read. GCC would drop a call that did nothing else. */
SPARR_OUTLINE_ void sparr_prefetch_(const unsigned char *bytes, size_t size) {
#if SPARR_BUILTINS_
    SPARR_UNROLL_
    for (size_t at = 0; at < size; at += 64) __builtin_prefetch(bytes + at);
    __asm__ volatile("");
#else
    (void)bytes, (void)size;
#endif
}

/* Whether the optimiser can tell, while compiling, that a value is zero. */
#if SPARR_OPTIMISED_
#define SPARR_PROVEN_ZERO_(value) sparr_proven_zero_(value)
SPARR_INLINE_ bool sparr_proven_zero_(uint64_t value) {
    return __builtin_constant_p(value == 0) & (value == 0);
}
#else
#define SPARR_PROVEN_ZERO_(value) ((void)(value), false)
#endif
