/* The attributes beyond ISO C99 and C++11, each with a fallback for compilers that lack it. */
#pragma once

#include "pragmas.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The header may be included under `#pragma clang attribute` with a target, such as AVX2, and then
 * be used by ordinary functions, into which no such function can be inlined. Of two targets the
 * first counts, so ours names one that changes nothing. all.h leaves it off the generated code. */
#if defined(__clang__) && defined(__SSE2__) && SPARR_X86_
#define SPARR_PLAIN_TARGET_ __attribute__((__target__("sse2")))
#else
#define SPARR_PLAIN_TARGET_
#endif
#define SPARR_TARGET_ SPARR_PLAIN_TARGET_

/* Our unsigned numbers are meant to wrap, of which Clang's -fsanitize=integer would complain. */
#if defined(__clang__) && __clang_major__ >= 13
#define SPARR_WRAPS_ \
    __attribute__((__no_sanitize__("unsigned-integer-overflow", "unsigned-shift-base")))
#else
#define SPARR_WRAPS_
#endif

/* GCC's sanitizers would keep each local of each inlined copy in memory, and one kernel would take
 * minutes to compile. ASan still checks these functions as part of their caller, but UBSan does
 * not. */
#if SPARR_GCC_ >= 8
#define SPARR_UNCHECKED_ __attribute__((__no_sanitize__("address", "undefined")))
#else
#define SPARR_UNCHECKED_ SPARR_WRAPS_
#endif

/* SPARR_FN_ heads an ordinary function. SPARR_INLINE_ heads one that is fast only with its caller's
 * constants or callbacks; no table may hold it. SPARR_OUTLINE_ keeps rare work out of loops. */
#if SPARR_GNU_
#define SPARR_FN_ static inline __attribute__((__unused__)) SPARR_WRAPS_ SPARR_TARGET_
#else
#define SPARR_FN_ static inline
#endif

#if SPARR_GNU_ && defined(__OPTIMIZE__)
#define SPARR_INLINE_ \
    static inline __attribute__((__unused__, __always_inline__)) SPARR_UNCHECKED_ SPARR_TARGET_
#define SPARR_APART_ static __attribute__((__unused__, __noinline__)) SPARR_WRAPS_
#elif defined(_MSC_VER) && !SPARR_GNU_
#define SPARR_INLINE_ static __forceinline
#define SPARR_APART_ SPARR_FN_
#else
#define SPARR_INLINE_ SPARR_FN_
#define SPARR_APART_ SPARR_FN_
#endif

/* SPARR_APART_ is SPARR_OUTLINE_ for a function that names a target of its own. */
#if SPARR_GNU_ && defined(__OPTIMIZE__)
#define SPARR_OUTLINE_ SPARR_APART_ SPARR_TARGET_
#else
#define SPARR_OUTLINE_ SPARR_FN_
#endif

/* SPARR_INLINE_ for a member function of a C++ class. */
#if SPARR_GNU_ && defined(__OPTIMIZE__)
#define SPARR_ALWAYS_INLINE_ __attribute__((__always_inline__)) SPARR_WRAPS_ SPARR_TARGET_
#else
#define SPARR_ALWAYS_INLINE_ SPARR_WRAPS_
#endif

/* SPARR_OUTLINE_, for a function that users call in the rare branch of a loop. Clang needs telling
 * that the branch is rare; GCC guesses it, and would take `cold` as a plea for slow, small code. */
#if defined(__clang__)
#define SPARR_RARE_ SPARR_OUTLINE_ __attribute__((__cold__))
#else
#define SPARR_RARE_ SPARR_OUTLINE_
#endif

/* Tells the callers of a function that is not inlined that it writes to no memory. */
#if SPARR_GNU_
#define SPARR_READS_ONLY_ __attribute__((__pure__))
#else
#define SPARR_READS_ONLY_
#endif

/* SPARR_FLATTEN_ makes a function inline what it calls, however long that is. SPARR_THUNK_ heads
 * the wrapper of a user's function, which is called through a pointer. At -Og GCC may find such a
 * call too late to inline it, which always_inline would make an error, so there the caller flattens
 * instead. */
#if SPARR_GNU_ && defined(__OPTIMIZE__)
#define SPARR_FLATTEN_ __attribute__((__flatten__))
#else
#define SPARR_FLATTEN_
#endif

#if SPARR_GCC_
#define SPARR_THUNK_ SPARR_FN_ SPARR_FLATTEN_ __attribute__((__noclone__))
#else
#define SPARR_THUNK_ SPARR_INLINE_ SPARR_FLATTEN_
#endif

#ifdef __cplusplus
#define SPARR_C_LINKAGE_ extern "C"
#else
#define SPARR_C_LINKAGE_
#endif

/* Aligns a member to a cache line. tcc needs the short spelling: glibc erases the long one. Plain
 * C99 cannot, and the portable code does not rely on it. */
#if SPARR_GNU_ || defined(__TINYC__)
#define SPARR_LINE_ALIGNED_ __attribute((__aligned__(64)))
#elif defined(_MSC_VER)
#define SPARR_LINE_ALIGNED_ __declspec(align(64))
#elif defined(__cplusplus)
#define SPARR_LINE_ALIGNED_ alignas(64)
#elif defined(__STDC_VERSION__) && __STDC_VERSION__ >= 201112L
#define SPARR_LINE_ALIGNED_ _Alignas(64)
#else
#define SPARR_LINE_ALIGNED_
#endif

/* Keeps a struct under #pragma pack aligned enough for 32-bit processors that insist on it. */
#if SPARR_GNU_
#define SPARR_ALIGNED_TO_4_ __attribute__((__aligned__(4)))
#else
#define SPARR_ALIGNED_TO_4_
#endif
