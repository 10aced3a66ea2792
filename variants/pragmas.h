/* The pragmas, each for just those compilers that know it, since the others warn. */
#ifndef SPARR_PRAGMAS_H_
#define SPARR_PRAGMAS_H_

#include "compiler.h"

#define SPARR_PRAGMA_(text) _Pragma(#text)

/* Each stands before a loop that gains from unrolling. */
#if SPARR_BUILTINS_ && (SPARR_GCC_ >= 8 || defined(__clang__)) && defined(__OPTIMIZE__) && \
    !defined(__OPTIMIZE_SIZE__)
#define SPARR_UNROLL_ SPARR_PRAGMA_(GCC unroll 4)
#define SPARR_UNROLL_MORE_ SPARR_PRAGMA_(GCC unroll 8)
#else
#define SPARR_UNROLL_
#define SPARR_UNROLL_MORE_
#endif

#endif /* SPARR_PRAGMAS_H_ */
