/* The pragmas, each for just those compilers that know it, since the others warn. */
#pragma once

#include "target.h"

#define SPARR_PRAGMA_(text) _Pragma(#text)

/* The header may be included in a region where `#pragma GCC target` turns AVX on, and be used by
 * ordinary functions, into which no function of that region can be inlined. So the header leaves
 * such a region. It stays in any other, such as one that names a processor, whose functions may
 * refuse to inline ordinary ones. __k8__ says that none is named. */
#if SPARR_GCC_ >= 5 && defined(__AVX__) && defined(__k8__)
#pragma GCC push_options
#pragma GCC reset_options
#ifndef __AVX__
#define SPARR_LEAVE_REGION_         \
    SPARR_PRAGMA_(GCC push_options) \
    SPARR_PRAGMA_(GCC reset_options)
#define SPARR_REJOIN_REGION_ SPARR_PRAGMA_(GCC pop_options)
#endif
#pragma GCC pop_options
#endif
#ifndef SPARR_LEAVE_REGION_
#define SPARR_LEAVE_REGION_
#define SPARR_REJOIN_REGION_
#endif

/* Each stands before a loop that gains from unrolling. */
#if SPARR_BUILTINS_ && (SPARR_GCC_ >= 8 || defined(__clang__)) && defined(__OPTIMIZE__) && \
    !defined(__OPTIMIZE_SIZE__)
#define SPARR_UNROLL_ SPARR_PRAGMA_(GCC unroll 4)
#define SPARR_UNROLL_MORE_ SPARR_PRAGMA_(GCC unroll 8)
#else
#define SPARR_UNROLL_
#define SPARR_UNROLL_MORE_
#endif

/* Stands before a loop over an item's cells, which must be gone before the optimiser can keep the
 * item in registers. Unless told `full`, Clang 14 unrolls it in part before it knows the size. */
#if SPARR_BUILTINS_ && SPARR_GCC_ >= 8 && defined(__OPTIMIZE__)
#define SPARR_UNROLL_ALL_ SPARR_PRAGMA_(GCC unroll 128)
#elif SPARR_BUILTINS_ && defined(__clang__) && defined(__OPTIMIZE__)
#define SPARR_UNROLL_ALL_ SPARR_PRAGMA_(clang loop unroll(full))
#else
#define SPARR_UNROLL_ALL_
#endif

/* The same for a loop that vectorises, which Clang unrolls by itself. */
#if SPARR_BUILTINS_ && SPARR_GCC_ >= 12 && defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#define SPARR_UNROLL_IN_GCC_(times) SPARR_PRAGMA_(GCC unroll times)
#else
#define SPARR_UNROLL_IN_GCC_(times)
#endif

/* Hooks that tools/check-simd defines. The first stands right before each `for` that calls the
 * user's function and is meant to vectorise. The others describe the kernel f, which writes Vs, and
 * what was proven of it. */
#ifndef SPARR_CHECKING_SIMD_
#define SPARR_LANE_LOOP_
#define SPARR_NOTE_KERNEL_(f, name, V)
#define SPARR_NOTE_PROOF_(pure)
#endif

/* Stands before a short loop of unknown length. Clang would work on up to four vectors in a turn,
 * and leave as many items to run one by one at the end. */
#if SPARR_BUILTINS_ && defined(__clang__) && defined(__OPTIMIZE__)
#define SPARR_ONE_VECTOR_A_TURN_                                  \
    SPARR_PRAGMA_(clang loop interleave_count(1) unroll(disable)) \
    SPARR_LANE_LOOP_
#else
#define SPARR_ONE_VECTOR_A_TURN_ SPARR_LANE_LOOP_
#endif

/* SPARR_QUIET_ turns off the warnings that the library cannot avoid, since it is both C and C++ and
 * cannot know the user's names. SPARR_UNPACK_ lifts a #pragma pack of the user's, which would
 * misalign items and words. SPARR_RESTORE_ undoes both before the user's code goes on. Each
 * SPARR_ALLOW_ is SPARR_QUIET_ with more warnings off, up to the next SPARR_LOUD_. */
#define SPARR_IGNORE_(warning) SPARR_PRAGMA_(GCC diagnostic ignored warning)
#ifdef __cplusplus
#define SPARR_IGNORE_IN_CXX_(warning) SPARR_IGNORE_(warning)
#else
#define SPARR_IGNORE_IN_CXX_(warning)
#endif

#if defined(__clang__)
#define SPARR_IGNORE_OWN_                        \
    SPARR_IGNORE_("-Wunknown-warning-option")    \
    SPARR_IGNORE_("-Wreserved-identifier")       \
    SPARR_IGNORE_IN_CXX_("-Wignored-attributes") \
    SPARR_IGNORE_("-Wtypedef-redefinition")
#elif SPARR_GCC_ >= 5
#define SPARR_IGNORE_OWN_               \
    SPARR_IGNORE_("-Wpragmas")          \
    SPARR_IGNORE_("-Wdouble-promotion") \
    SPARR_IGNORE_IN_CXX_("-Wuseless-cast")
#endif

#ifdef SPARR_IGNORE_OWN_
#define SPARR_QUIET_                           \
    SPARR_PRAGMA_(GCC diagnostic push)         \
    SPARR_IGNORE_OWN_                          \
    SPARR_IGNORE_("-Wshadow")                  \
    SPARR_IGNORE_("-Wunused-local-typedefs")   \
    SPARR_IGNORE_IN_CXX_("-Winvalid-offsetof") \
    SPARR_IGNORE_IN_CXX_("-Wold-style-cast")   \
    SPARR_IGNORE_IN_CXX_("-Wzero-as-null-pointer-constant")
#define SPARR_ALLOW_NARROWING_          \
    SPARR_QUIET_                        \
    SPARR_IGNORE_("-Wnarrowing")        \
    SPARR_IGNORE_("-Wconversion")       \
    SPARR_IGNORE_("-Wfloat-conversion") \
    SPARR_IGNORE_("-Wsign-conversion")
#define SPARR_ALLOW_UNWRITTEN_           \
    SPARR_QUIET_                         \
    SPARR_IGNORE_("-Wstringop-overread") \
    SPARR_IGNORE_("-Wuninitialized")     \
    SPARR_IGNORE_("-Wmaybe-uninitialized")
#define SPARR_LOUD_ SPARR_PRAGMA_(GCC diagnostic pop)
#else
#define SPARR_ALLOW_NARROWING_
#define SPARR_ALLOW_UNWRITTEN_
#define SPARR_QUIET_
#define SPARR_LOUD_
#endif

#if SPARR_GNU_
#define SPARR_UNPACK_         \
    SPARR_PRAGMA_(pack(push)) \
    SPARR_PRAGMA_(pack())
#define SPARR_RESTORE_       \
    SPARR_PRAGMA_(pack(pop)) \
    SPARR_LOUD_
#elif defined(_MSC_VER)
#define SPARR_UNPACK_ __pragma(pack(push)) __pragma(pack())
#define SPARR_RESTORE_ __pragma(pack(pop))
#else
#define SPARR_UNPACK_
#define SPARR_RESTORE_
#endif
