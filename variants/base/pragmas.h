/* The pragmas that keep the user's settings and our code out of each other's way. Each is for just
 * those compilers that know it, since the others warn. */
#pragma once

#include "tricks.h"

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

/* SPARR_QUIET_ turns off the warnings that the library cannot avoid, since it is both C and C++,
 * cannot know the user's names, and has one set of private functions for readers and writers.
 * SPARR_UNPACK_ lifts a #pragma pack of the user's, which would misalign items and words.
 * SPARR_RESTORE_ undoes both before the user's code goes on. Each SPARR_ALLOW_ is SPARR_QUIET_ with
 * more warnings off, up to the next SPARR_END_QUIET_. */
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
    SPARR_IGNORE_("-Wcast-qual")               \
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
#define SPARR_END_QUIET_ SPARR_PRAGMA_(GCC diagnostic pop)
#elif defined(_MSC_VER)
/* These are for a constant condition, padding for alignment, and a local that hides a global. */
#define SPARR_QUIET_ __pragma(warning(push)) __pragma(warning(disable : 4127 4324 4459))
#define SPARR_ALLOW_NARROWING_ \
    SPARR_QUIET_               \
    __pragma(warning(disable : 4244 4267 4305 4838))
#define SPARR_ALLOW_UNWRITTEN_ SPARR_QUIET_
#define SPARR_END_QUIET_ __pragma(warning(pop))
#else
#define SPARR_ALLOW_NARROWING_
#define SPARR_ALLOW_UNWRITTEN_
#define SPARR_QUIET_
#define SPARR_END_QUIET_
#endif

#if SPARR_GNU_
#define SPARR_UNPACK_         \
    SPARR_PRAGMA_(pack(push)) \
    SPARR_PRAGMA_(pack())
#define SPARR_RESTORE_       \
    SPARR_PRAGMA_(pack(pop)) \
    SPARR_END_QUIET_
#elif defined(_MSC_VER)
#define SPARR_UNPACK_ __pragma(pack(push)) __pragma(pack())
#define SPARR_RESTORE_ __pragma(pack(pop)) SPARR_END_QUIET_
#else
#define SPARR_UNPACK_
#define SPARR_RESTORE_
#endif
