/* Hints to the optimiser, and one question for it. None of them changes a result. */
#pragma once

#include "attributes.h"

#if SPARR_BUILTINS_ && !SPARR_DEBUG_BUILD_
#define SPARR_LIKELY_(condition) __builtin_expect(!!(condition), 1)
#else
#define SPARR_LIKELY_(condition) (condition)
#endif

/* Gives the chance that a condition holds. Unlike SPARR_LIKELY_, it keeps both outcomes fast. */
#if SPARR_BUILTINS_ && defined(__has_builtin)
#if __has_builtin(__builtin_expect_with_probability)
#define SPARR_ODDS_(condition, odds) __builtin_expect_with_probability(!!(condition), 1, odds)
#endif
#endif
#ifndef SPARR_ODDS_
#define SPARR_ODDS_(condition, odds) (condition)
#endif

/* Stands in a rare branch, to keep GCC from working it out every time for a conditional move. */
#if SPARR_BUILTINS_
#define SPARR_KEEP_BRANCH_() __asm__ volatile("")
#else
#define SPARR_KEEP_BRANCH_() ((void)0)
#endif

#if SPARR_BUILTINS_
#define SPARR_PREFETCH_(address) __builtin_prefetch(address)
#else
#define SPARR_PREFETCH_(address) ((void)0)
#endif

/* States a fact about the library's own values, and never about the user's. */
#if SPARR_BUILTINS_
#define SPARR_ASSUME_(fact) ((fact) ? (void)0 : __builtin_unreachable())
#else
#define SPARR_ASSUME_(fact) ((void)0)
#endif

/* Makes the optimiser forget what it knows of a variable. */
#if SPARR_BUILTINS_ && SPARR_GCC_
#define SPARR_HIDE_FROM_GCC_(variable) __asm__("" : "+r"(variable))
#else
#define SPARR_HIDE_FROM_GCC_(variable) ((void)0)
#endif

/* Whether the optimiser can tell, while compiling, that a value is zero. */
#if SPARR_BUILTINS_ && defined(__OPTIMIZE__)
#define SPARR_CAN_PROVE_ 1
#define SPARR_PROVEN_ZERO_(value) sparr_proven_zero_(value)
SPARR_INLINE_ bool sparr_proven_zero_(uint64_t value) {
    return __builtin_constant_p(value == 0) & (value == 0);
}
#else
#define SPARR_CAN_PROVE_ 0
#define SPARR_PROVEN_ZERO_(value) ((void)(value), false)
#endif
