/* sparsearray.h: arrays with holes, for particles and anything else that a game walks every frame.
 *
 * A macro at file scope declares a type `name` and its functions, for items of your type T. All
 * zero bytes are an empty array. Below, `add` stands for name_add, and so on.
 *
 * A swarm grows, and names each item by a name_id that knows when the item is gone; docs/swarm.md.
 *
 *   SPARR_SWARM(name, T, kind);    kind is SPARR_{PACKED, BIRTH, STABLE}_{ROWS, TILES}
 *     add  delete  live  get  set  first  count  clear  add_many  pack  delete_if  delete_marked
 *     reserve  set_limit  free  init  copy  hash  mismatch  save  load  load_with  trim  part_start
 *     on rows, ptr  id_of and SPARR_FOREACH(name, a, p) { ... }
 *   SPARR_FOREACH_ID(name, a, id) { ... }    SPARR_FOREACH_VALUE(name, a, id, item) { ... }
 *
 * A fixed array holds up to N items, and names each by a pointer or a slot; docs/reference.md.
 *
 *   SPARR_BITMAP(name, T, N);      also SPARR_SLOT_MAP, SPARR_RUNTIME, and the study's SPARR_CHUNK,
 *                                  SPARR_STATIC_CHUNK, SPARR_LINKED_LIST and SPARR_REORDERING
 *     new  add  delete  at  index  next  count  clear  add_many  pack  delete_if  copy  hash
 *   SPARR_TILES(name, T, N);       also SPARR_COLUMNS; these two have get and set, and no pointers
 *   SPARR_FOREACH(name, a, p) { ... }        SPARR_FOREACH_SLOT(name, a, slot) { ... }
 *
 * A kernel is your function `fn` for one item, with a context of type C. Its macro declares a loop
 * f, which acts as a plain one would, and on tiles and columns runs in SIMD; docs/kernels.md.
 *
 *   SPARR_UPDATE(f, name, C, fn);     bool fn(T *, const C *)              true deletes the item
 *   SPARR_OUTPUT(f, name, V, C, fn);  bool fn(V *, const T *, const C *)   true keeps the V
 *   SPARR_SPAWN(f, name, C, fn);      void fn(T *, uint32_t i, const C *)  fills in new item i
 *   SPARR_REDUCE(f, name, R, C, fn, merge);    fn as an output's, and void merge(R *, const R *)
 *     f(a, ctx)    f(a, out, max, ctx)    f(a, n, ctx)    f(a, total, ctx)    each gives how many
 *   sparr_select, sparr_min, sparr_sqrt, sparr_sin, sparr_random and so on vectorise too.
 *
 *   typedef struct { float y, dy; } drop;
 *   static inline bool fall(drop *d, const float *ground) { return (d->y += d->dy) > *ground; }
 *   SPARR_SWARM(rain, drop, SPARR_PACKED_TILES);
 *   SPARR_UPDATE(rain_update, rain, float, fall);
 *   static rain drops;
 *   void frame(float ground) { rain_add(&drops, (drop){.dy = 4}); rain_update(&drops, &ground); }
 *
 * In C++, define SPARR_CXX first to get sparr::swarm, sparr::pool and sparr::tiles; docs/cxx.md.
 * Names that end in an underscore are private.
 *
 * sparsearray.h is joined from the files in variants/: edit those, then run `make header`.
 * BitmapSA, ReorderingSA, the chunks and the lists follow Lukas Werling's study, at
 * github.com/lluchs/sparsearray.
 *
 * Copyright (c) 2026 the sparsearray contributors. SPDX-License-Identifier: MIT */
#ifndef SPARSEARRAY_H_
#define SPARSEARRAY_H_

#define SPARR_VERSION_MAJOR 0
#define SPARR_VERSION_MINOR 4
#define SPARR_VERSION_PATCH 0

/* ======== base/target.h ======== */

/* Which compiler and processor this is. Each builtin has a portable twin, which SPARR_PORTABLE
 * selects. */

#if defined(__GNUC__) || defined(__clang__)
#define SPARR_GNU_ 1
#else
#define SPARR_GNU_ 0
#endif

#if SPARR_GNU_ && !defined(SPARR_PORTABLE)
#define SPARR_BUILTINS_ 1
#else
#define SPARR_BUILTINS_ 0
#endif

/* Whether there is an optimiser that takes our hints and answers our questions. */
#if SPARR_BUILTINS_ && defined(__OPTIMIZE__)
#define SPARR_OPTIMISED_ 1
#else
#define SPARR_OPTIMISED_ 0
#endif

/* Whether this is a debug build: one that is known to inline nothing, so that each call costs as
 * much as a short loop's body, and a debugger steps into it. */
#if SPARR_GNU_ ? !defined(__OPTIMIZE__) : defined(_MSC_VER) && defined(_DEBUG)
#define SPARR_DEBUG_BUILD_ 1
#else
#define SPARR_DEBUG_BUILD_ 0
#endif

/* The version of GCC, or 0 for the many compilers that only claim to be it. */
#if defined(__GNUC__) && !defined(__clang__) && !defined(__EDG__) && !defined(__NVCC__)
#define SPARR_GCC_ __GNUC__
#else
#define SPARR_GCC_ 0
#endif

#ifdef __clang__
#define SPARR_CLANG_ __clang_major__
#else
#define SPARR_CLANG_ 0
#endif

/* Whether x86 builtins and assembly work. ARM64EC defines x86's macros on an Arm processor. */
#if SPARR_BUILTINS_ && (defined(__x86_64__) || defined(__i386__)) && !defined(__arm64ec__)
#define SPARR_X86_ 1
#else
#define SPARR_X86_ 0
#endif

/* ======== base/tricks.h ======== */

/* The tricks: code that is there only to make some compiler's code faster. None changes a result.
 * Define one's switch as 0 to turn it off, or SPARR_TRICKS_ for them all. docs/development.md says
 * how the gains are measured, and tests/checks/toolchains/tricks.sh has the test of each. */

#ifndef SPARR_TRICKS_
#define SPARR_TRICKS_ 1
#endif
#define SPARR_TUNED_ (SPARR_TRICKS_ && SPARR_OPTIMISED_)

/* GCC 12 on: both loops are compiled at -O3, which unrolls a kernel's short loops and vectorises
 * more readily. A kernel with a loop over a float[3] is 3.7 times as fast. */
#ifndef SPARR_TRICK_O3_
#define SPARR_TRICK_O3_ (SPARR_TUNED_ && SPARR_GCC_ >= 12)
#endif

/* GCC 12 on: the SIMD loop may work out both sides of a branch, as Clang's always does. A kernel
 * with an `if` is 1.4 to 4.8 times as fast. */
#ifndef SPARR_TRICK_BOTH_BRANCHES_
#define SPARR_TRICK_BOTH_BRANCHES_ (SPARR_TUNED_ && SPARR_GCC_ >= 12)
#endif

/* GCC and Clang: the loop learns that its context can be read; see simd/context.h. A kernel
 * that reads it in a branch is 1.4 to 6.4 times as fast. */
#ifndef SPARR_TRICK_READ_AHEAD_
#define SPARR_TRICK_READ_AHEAD_ SPARR_TUNED_
#endif

/* GCC 12 on: a kernel works on a local that was copied whole; see simd/pieces.h. One that stores in
 * a branch is 4 to 7 times as fast. */
#ifndef SPARR_TRICK_LOCAL_COPY_
#define SPARR_TRICK_LOCAL_COPY_ (SPARR_TUNED_ && SPARR_GCC_ >= 12)
#endif

/* GCC 12 on: a cell is moved in the pieces that its members make. A kernel that writes a byte is 23
 * times as fast. */
#ifndef SPARR_TRICK_PIECES_
#define SPARR_TRICK_PIECES_ (SPARR_TRICK_LOCAL_COPY_ && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__)
#endif

/* GCC 12 on: a member of 64 bits is found, and made from its cells by a shift. A kernel that
 * compares ids is 2.8 times as fast. */
#ifndef SPARR_TRICK_WIDE_MEMBERS_
#define SPARR_TRICK_WIDE_MEMBERS_ SPARR_TRICK_PIECES_
#endif

/* GCC: an item that may have doubles is put together two cells at a time. A scalar kernel on
 * doubles is 1.35 times as fast. */
#ifndef SPARR_TRICK_PAIRS_
#define SPARR_TRICK_PAIRS_ (SPARR_TUNED_ && SPARR_GCC_)
#endif

/* Clang 19 and 23: an element's cells are read without a loop, or it would keep floats in pairs,
 * which it cannot vectorise. An output with bytes is twice as fast. */
#ifndef SPARR_TRICK_CELLS_ALONE_
#define SPARR_TRICK_CELLS_ALONE_ (SPARR_TUNED_ && SPARR_CLANG_)
#endif

/* GCC 8 on, and Clang from 96-byte items: loops over cells are unrolled, so that an item can live
 * in registers. Under GCC a frame on tiles is up to 10 times as fast. */
#ifndef SPARR_TRICK_UNROLL_CELLS_
#define SPARR_TRICK_UNROLL_CELLS_ (SPARR_TUNED_ && (SPARR_GCC_ >= 8 || SPARR_CLANG_))
#endif

/* GCC 8 on, and Clang: some other loops are unrolled in part. A frame on rows is 1.1 to 1.2 times
 * as fast. */
#ifndef SPARR_TRICK_UNROLL_
#define SPARR_TRICK_UNROLL_ (SPARR_TUNED_ && (SPARR_GCC_ >= 8 || SPARR_CLANG_))
#endif

/* GCC and Clang are told which way a branch usually goes. Under GCC, SPARR_FOREACH on a full
 * BitmapSA is 1.2 times as fast. */
#ifndef SPARR_TRICK_ODDS_
#define SPARR_TRICK_ODDS_ SPARR_TUNED_
#endif

/* Clang 14 and GCC: the bit scans are written in assembly; see ctz.h and bits.h. Under Clang, a
 * loop over a BitmapSA with many holes is 1.3 to 1.9 times as fast. */
#ifndef SPARR_TRICK_TZCNT_
#define SPARR_TRICK_TZCNT_ (SPARR_TUNED_ && SPARR_X86_)
#endif

/* Debug builds: what a loop does for each item is spelled out, and makes no call. A frame on tiles
 * is 2 to 2.7 times as fast. */
#ifndef SPARR_TRICK_NO_CALLS_
#define SPARR_TRICK_NO_CALLS_ (SPARR_TRICKS_ && SPARR_DEBUG_BUILD_)
#endif

/* ======== base/pragmas.h ======== */

/* The pragmas that keep the user's settings and our code out of each other's way. Each is for just
 * those compilers that know it, since the others warn. */

#define SPARR_PRAGMA_(text) _Pragma(#text)

/* The header may be included in a region where `#pragma GCC target` turns AVX on, and be used by
 * ordinary functions, into which no function of that region can be inlined. So the header leaves
 * such a region. It stays in any other, such as one that names a processor, whose functions may
 * refuse to inline ordinary ones. __k8__ says that none is named. */
#if SPARR_GCC_ >= 5 && defined(__AVX__) && defined(__k8__)
#pragma GCC push_options
#pragma GCC reset_options
#ifndef __AVX__
#define SPARR_LEAVE_REGION_ \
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
#define SPARR_IGNORE_OWN_ \
    SPARR_IGNORE_("-Wunknown-warning-option") \
    SPARR_IGNORE_("-Wreserved-identifier") \
    SPARR_IGNORE_IN_CXX_("-Wignored-attributes") \
    SPARR_IGNORE_("-Wtypedef-redefinition")
#elif SPARR_GCC_ >= 5
#define SPARR_IGNORE_OWN_ \
    SPARR_IGNORE_("-Wpragmas") \
    SPARR_IGNORE_("-Wdouble-promotion") \
    SPARR_IGNORE_IN_CXX_("-Wuseless-cast")
#endif

#ifdef SPARR_IGNORE_OWN_
#define SPARR_QUIET_ \
    SPARR_PRAGMA_(GCC diagnostic push) \
    SPARR_IGNORE_OWN_ \
    SPARR_IGNORE_("-Wcast-qual") \
    SPARR_IGNORE_("-Wshadow") \
    SPARR_IGNORE_("-Wunused-local-typedefs") \
    SPARR_IGNORE_IN_CXX_("-Winvalid-offsetof") \
    SPARR_IGNORE_IN_CXX_("-Wold-style-cast") \
    SPARR_IGNORE_IN_CXX_("-Wzero-as-null-pointer-constant")
#define SPARR_ALLOW_NARROWING_ \
    SPARR_QUIET_ \
    SPARR_IGNORE_("-Wnarrowing") \
    SPARR_IGNORE_("-Wconversion") \
    SPARR_IGNORE_("-Wfloat-conversion") \
    SPARR_IGNORE_("-Wsign-conversion")
#define SPARR_ALLOW_UNWRITTEN_ \
    SPARR_QUIET_ \
    SPARR_IGNORE_("-Wstringop-overread") \
    SPARR_IGNORE_("-Wuninitialized") \
    SPARR_IGNORE_("-Wmaybe-uninitialized")
#define SPARR_END_QUIET_ SPARR_PRAGMA_(GCC diagnostic pop)
#elif defined(_MSC_VER)
/* These are for a constant condition, padding for alignment, and a local that hides a global. */
#define SPARR_QUIET_ __pragma(warning(push)) __pragma(warning(disable : 4127 4324 4459))
#define SPARR_ALLOW_NARROWING_ \
    SPARR_QUIET_ \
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
#define SPARR_UNPACK_ \
    SPARR_PRAGMA_(pack(push)) \
    SPARR_PRAGMA_(pack())
#define SPARR_RESTORE_ \
    SPARR_PRAGMA_(pack(pop)) \
    SPARR_END_QUIET_
#elif defined(_MSC_VER)
#define SPARR_UNPACK_ __pragma(pack(push)) __pragma(pack())
#define SPARR_RESTORE_ __pragma(pack(pop)) SPARR_END_QUIET_
#else
#define SPARR_UNPACK_
#define SPARR_RESTORE_
#endif

SPARR_LEAVE_REGION_
SPARR_QUIET_
SPARR_UNPACK_

/* ======== base/attributes.h ======== */

/* The attributes beyond ISO C99 and C++11, each with a fallback for compilers that lack it. */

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

/* ======== base/hints.h ======== */

/* Hints to the optimiser, and one question for it. None of them changes a result. */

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

/* ======== base/language.h ======== */

/* What C99 and C++11 spell differently, since the header is compiled as both. */

/* Stands before a typedef that the user may have made already, which C99 would not allow. */
#if SPARR_GNU_
#define SPARR_MAY_REPEAT_ __extension__
#else
#define SPARR_MAY_REPEAT_
#endif

/* For the macros that expand in the user's own code, where a C cast may draw a warning. */
/* NOLINTBEGIN(performance-no-int-to-ptr) */
#ifdef __cplusplus
#define SPARR_AS_SIZE_(value) static_cast<size_t>(value)
#define SPARR_AS_POINTER_(type, value) reinterpret_cast<type>(value)
#else
#define SPARR_AS_SIZE_(value) ((size_t)(value))
#define SPARR_AS_POINTER_(type, value) ((type)(value))
#endif
/* NOLINTEND(performance-no-int-to-ptr) */

/* Joins two names, either of which may come from a macro. */
#define SPARR_JOIN_(a, b) SPARR_JOIN_AS_IS_(a, b)
#define SPARR_JOIN_AS_IS_(a, b) a##b

/* Takes the parentheses off a list. */
#define SPARR_UNWRAP_(...) __VA_ARGS__

/* Stops the build unless the condition holds. The reason is an identifier, so that C99, which has
 * no static assertion, can show it too. */
#if defined(__cplusplus)
#define SPARR_STATIC_ASSERT_(condition, reason) static_assert(condition, #reason)
#else
#define SPARR_STATIC_ASSERT_(condition, reason) \
    typedef struct { \
        unsigned reason : (condition) ? 1 : -1; \
    } reason
#endif

#if SPARR_GNU_ || defined(_MSC_VER)
#define SPARR_RESTRICT_ __restrict
#elif defined(__cplusplus)
#define SPARR_RESTRICT_
#else
#define SPARR_RESTRICT_ restrict
#endif

/* Whether a function has the type that `type` points to. A C compiler would only warn of a call
 * through the wrong one. Plain C99 has no way to ask. */
#if defined(__cplusplus)
extern "C++" {
template <class Wanted> char sparr_matches_(Wanted);
template <class Wanted> long long sparr_matches_(...);
}
#define SPARR_FUNCTION_IS_(function, type) (sizeof(sparr_matches_<type>(function)) == 1)
#elif SPARR_GNU_ || defined(__TINYC__)
#define SPARR_FUNCTION_IS_(function, type) \
    __builtin_types_compatible_p(__typeof__(&*function), type)
#elif defined(__STDC_VERSION__) && __STDC_VERSION__ >= 201112L
#define SPARR_FUNCTION_IS_(function, type) _Generic(&*function, type : 1, default : 0)
#else
#define SPARR_FUNCTION_IS_(function, type) 1
#endif

/* The address of an object of the user's, whose class may give & another meaning. */
#if defined(__cplusplus) && (SPARR_GCC_ >= 7 || defined(__clang__) || defined(_MSC_VER))
#define SPARR_ADDRESS_(object) __builtin_addressof(object)
#else
#define SPARR_ADDRESS_(object) (&(object))
#endif

/* C99 has no way to ask for a type's alignment, but for the padding that a struct gives it. */
#ifdef __cplusplus
#define SPARR_ALIGN_OF_(T) alignof(T)
#elif SPARR_GNU_ || defined(_MSC_VER)
#define SPARR_ALIGN_OF_(T) __alignof(T)
#else
#define SPARR_ALIGN_OF_(T) \
    (sizeof(struct { \
         char before; \
         T item; \
     }) - \
     sizeof(T))
#endif

/* A room is a local variable in which an item is put together as bytes. No constructor runs for it,
 * and it is rounded up to 8 bytes. SPARR_IN_(T, room) points to its item. */
#define SPARR_IN_(T, room) ((T *)(void *)SPARR_ADDRESS_(room))
#define SPARR_ROOM_(T) SPARR_ROOM_OF_(T, sizeof(T))
#ifdef __cplusplus
#define SPARR_ROOM_OF_(T, size) \
    struct { \
        alignas(T) unsigned char bytes[((size) + 7) / 8 * 8]; \
    }
#elif SPARR_GNU_
#define SPARR_ROOM_OF_(T, size) \
    struct { \
        unsigned char bytes[((size) + 7) / 8 * 8] __attribute__((__aligned__(__alignof__(T)))); \
    }
#else
#define SPARR_ROOM_OF_(T, size) \
    union { \
        unsigned char bytes[((size) + 7) / 8 * 8]; \
        T item; \
    }
#endif

/* A room's item as a value, even if its class can only be moved. */
#ifdef __cplusplus
#define SPARR_OUT_OF_(T, room) static_cast<T &&>(*SPARR_IN_(T, room))
#else
#define SPARR_OUT_OF_(T, room) (*SPARR_IN_(T, room))
#endif

/* Whether a T may be copied as bytes. */
#if !defined(__cplusplus)
#define SPARR_TRIVIAL_(T) 1
#elif SPARR_BUILTINS_
#define SPARR_TRIVIAL_(T) __is_trivially_copyable(T)
#else
extern "C++" {
#include <type_traits>
}
#define SPARR_TRIVIAL_(T) std::is_trivially_copyable<T>::value
#endif

/* Does the statement `work`, and also `undo` if that throws. */
#if defined(__cplusplus) && \
    (defined(__cpp_exceptions) || defined(__EXCEPTIONS) || defined(_CPPUNWIND))
#define SPARR_EXCEPTIONS_ 1
#define SPARR_ON_THROW_(work, undo) \
    try { \
        work; \
    } catch (...) { \
        undo; \
        throw; \
    }
#else
#define SPARR_EXCEPTIONS_ 0
#define SPARR_ON_THROW_(work, undo) work
#endif

/* ======== base/memory.h ======== */

/* Copying, filling and comparing bytes. */

/* The builtin memory functions need no <string.h>, which a freestanding target may lack. */
#if SPARR_BUILTINS_
#define SPARR_LIBC_(function) __builtin_##function
#else
#include <string.h>
#define SPARR_LIBC_(function) function
#endif

/* The casts tell GCC that a C++ item with a constructor is meant to be written as bytes. */
#define SPARR_MEMCPY_(to, from, size) SPARR_LIBC_(memcpy)((void *)(to), from, size)
#define SPARR_MEMSET_(to, byte, size) SPARR_LIBC_(memset)((void *)(to), byte, size)
#define SPARR_MEMCMP_(a, b, size) SPARR_LIBC_(memcmp)(a, b, size)

/* Two items are equal if the XOR of their bytes is zero outside the padding. Comparing them so
 * takes room for only one. */
SPARR_INLINE_ void sparr_xor_(void *to, const void *from, size_t size) {
    for (size_t i = 0; i < size; i++) ((unsigned char *)to)[i] ^= ((const unsigned char *)from)[i];
}

SPARR_INLINE_ bool sparr_is_zero_(const void *bytes, size_t size) {
    unsigned char any = 0;
    for (size_t i = 0; i < size; i++) any |= ((const unsigned char *)bytes)[i];
    return any == 0;
}

/* Gives an object of zero bytes the value of T(), if T is a C++ class in which that differs, and
 * gives its pointer back. */
#ifdef __cplusplus
extern "C++" {
template <class T, class = decltype(T())> SPARR_INLINE_ T *sparr_construct_(T *object, int) {
    if (__is_trivially_constructible(T)) return object;
    const T fresh = T();
    return (T *)SPARR_MEMCPY_(object, SPARR_ADDRESS_(fresh), sizeof fresh);
}
template <class T> SPARR_INLINE_ T *sparr_construct_(T *object, long) { return object; }
}
#define SPARR_CONSTRUCT_(object) sparr_construct_(object, 0)
#else
#define SPARR_CONSTRUCT_(object) (object)
#endif

/* Starts a new item or element in a room or a row, and points to it. */
#define SPARR_START_(T, room) \
    (SPARR_MEMSET_(SPARR_ADDRESS_(room), 0, sizeof(room)), SPARR_CONSTRUCT_(SPARR_IN_(T, room)))

/* Zeroes the padding of an object, where the compiler can name that. */
#if SPARR_GNU_ && defined(__has_builtin)
#if __has_builtin(__builtin_clear_padding)
#define SPARR_CLEAR_PADDING_(pointer) __builtin_clear_padding(pointer)
#endif
#endif
#ifndef SPARR_CLEAR_PADDING_
#define SPARR_CLEAR_PADDING_(pointer) ((void)(pointer))
#endif

/* The pointer that an object starts with. */
SPARR_INLINE_ void *sparr_pointer_in_(const void *object) {
    void *pointer;
    SPARR_MEMCPY_(&pointer, object, sizeof pointer);
    return pointer;
}

/* ======== base/radix.h ======== */

/* A stable radix sort of numbers by float keys, in O(count). An entry is one uint64_t, with the
 * key's rank in its high half and the number in its low half. */

/* Ranks rise as keys do, with -0 as 0 and every NaN last. This looks only at the key's bits,
 * because under -ffast-math a comparison cannot find a NaN. */
SPARR_INLINE_ uint64_t sparr_radix_entry_(float key, size_t number) {
    const uint32_t sign = UINT32_C(1) << 31, infinity = UINT32_C(0x7f800000);
    uint32_t bits;
    SPARR_MEMCPY_(&bits, &key, sizeof bits);
    const uint32_t size = bits & ~sign, rank = bits & sign ? sign - size : sign + size;
    return (uint64_t)(size > infinity ? UINT32_MAX : rank) << 32 | number;
}

/* Sorts the entries, and leaves just their numbers. `entries` has room for twice the count, and
 * each of four passes moves them to its other half, in the order of one byte of the rank. */
SPARR_OUTLINE_ void sparr_radix_sort_(uint64_t *entries, size_t count) {
    uint32_t places[4][256];
    if (count == 0) return;
    SPARR_MEMSET_(places, 0, sizeof places);
    for (size_t i = 0; i < count; i++) {
        const uint32_t rank = (uint32_t)(entries[i] >> 32);
        SPARR_UNROLL_
        for (unsigned pass = 0; pass < 4; pass++) places[pass][rank >> 8 * pass & 255]++;
    }
    for (unsigned pass = 0; pass < 4; pass++) {
        const uint64_t *const from = entries + pass % 2 * count;
        uint64_t *const to = entries + (pass + 1) % 2 * count;
        const uint64_t kept = pass == 3 ? UINT32_MAX : UINT64_MAX;
        uint32_t *const place = places[pass], before = 0;
        for (size_t byte = 0; byte < 256; byte++) {
            const uint32_t with_this_byte = place[byte];
            place[byte] = before;
            before += with_this_byte;
        }
        for (size_t i = 0; i < count; i++)
            to[place[from[i] >> (32 + 8 * pass) & 255]++] = from[i] & kept;
    }
}

/* Lists 0 to n - 1 in `order` by rising key. The keys lie `stride` bytes apart, and `scratch` has
 * room for 2 * n. */
SPARR_FN_ void sparr_sort_order(const float *keys, size_t stride, size_t n, uint32_t *order,
                                uint64_t *scratch) {
    for (size_t i = 0; i < n; i++) {
        float key;
        SPARR_MEMCPY_(&key, (const unsigned char *)keys + i * stride, sizeof key);
        scratch[i] = sparr_radix_entry_(key, i);
    }
    sparr_radix_sort_(scratch, n);
    for (size_t i = 0; i < n; i++) order[i] = (uint32_t)scratch[i];
}

/* ======== base/ctz.h ======== */

/* The bit scans, which count trailing zeros: each gives the index of the lowest set bit of a word
 * that is not zero. SPARR_CTZ is the one in use, which the user may choose before the include. */

/* Multiplying by a de Bruijn sequence leaves a different top six bits for each single bit. */
SPARR_FN_ unsigned sparr_ctz_portable(uint64_t word) {
    static const unsigned char index[64] = {
        0,  1,  48, 2,  57, 49, 28, 3,  61, 58, 50, 42, 38, 29, 17, 4,  62, 55, 59, 36, 53, 51,
        43, 22, 45, 39, 33, 30, 24, 18, 12, 5,  63, 47, 56, 27, 60, 41, 37, 16, 54, 35, 52, 21,
        44, 32, 23, 11, 46, 26, 40, 15, 34, 20, 31, 10, 25, 14, 19, 9,  13, 8,  7,  6};
    return index[(word & (~word + 1)) * UINT64_C(0x03f79d71b4cb0a89) >> 58];
}

/* By the compiler's ffsll, as the study does it. */
SPARR_FN_ unsigned sparr_ctz_ffsll(uint64_t word) {
#if SPARR_BUILTINS_
    return (unsigned)__builtin_ffsll((long long)word) - 1;
#else
    return sparr_ctz_portable(word);
#endif
}

#if defined(_MSC_VER) && !defined(SPARR_PORTABLE)
/* Declared here because <intrin.h> is slow to compile. */
#ifdef _WIN64
SPARR_C_LINKAGE_ unsigned char _BitScanForward64(unsigned long *, unsigned long long);
#pragma intrinsic(_BitScanForward64)
#else
SPARR_C_LINKAGE_ unsigned char _BitScanForward(unsigned long *, unsigned long);
#pragma intrinsic(_BitScanForward)
#endif

SPARR_INLINE_ size_t sparr_ctz_native_(uint64_t word) {
    unsigned long index = 0;
#ifdef _WIN64
    _BitScanForward64(&index, word);
#else
    if (!_BitScanForward(&index, (unsigned long)word)) {
        _BitScanForward(&index, (unsigned long)(word >> 32));
        index += 32;
    }
#endif
    return index;
}
#elif SPARR_TRICK_TZCNT_ && defined(__x86_64__) && !defined(__BMI__)
/* `rep bsf` is tzcnt, and runs as bsf on a CPU that lacks it. Spelled out because Clang 14 turns
 * the builtin into plain bsf, which is slow on AMD, and GCC widens the builtin's int result. */
SPARR_INLINE_ size_t sparr_ctz_native_(uint64_t word) {
    __asm__("rep; bsf %0, %0" : "+r"(word) : : "cc");
    if (word > 63) __builtin_unreachable();
    return (size_t)word;
}
#elif SPARR_BUILTINS_
SPARR_INLINE_ size_t sparr_ctz_native_(uint64_t word) { return (size_t)__builtin_ctzll(word); }
#else
SPARR_INLINE_ size_t sparr_ctz_native_(uint64_t word) { return sparr_ctz_portable(word); }
#endif

#ifdef SPARR_CTZ
#define SPARR_CTZ_IS_NATIVE_ 0
#else
#define SPARR_CTZ_IS_NATIVE_ 1
#define SPARR_CTZ(word) sparr_ctz_native_(word)
#endif

/* ======== base/bits.h ======== */

/* Slots, and sets of them as bits: slot s is bit s % 64 of word s / 64. */

/* The slot that a function gives when there is none. */
#define SPARR_NONE SPARR_AS_SIZE_(-1)

/* How many uint64_t the marks of an array need. */
#define SPARR_MARK_WORDS(capacity) SPARR_WORDS_(capacity)

#define SPARR_WORDS_(bits) ((SPARR_AS_SIZE_(bits) + 63) / 64)
#define SPARR_WORD_BYTES_(bits) (SPARR_WORDS_(bits) * sizeof(uint64_t))
#define SPARR_ALL_ (~(uint64_t)0)

/* A capacity is kept in an enum, and so must fit an int. */
#define SPARR_MAX_CAPACITY_ (sizeof(int) < 4 ? (size_t)32767 : (size_t)2147483647)

SPARR_INLINE_ size_t sparr_min_(size_t a, size_t b) { return a < b ? a : b; }
SPARR_INLINE_ size_t sparr_max_(size_t a, size_t b) { return a > b ? a : b; }

SPARR_INLINE_ size_t sparr_round_up_(size_t size, size_t power_of_two) {
    return (size + power_of_two - 1) & ~(power_of_two - 1);
}

/* The index of the lowest set bit of a word that is not zero. */
SPARR_INLINE_ size_t sparr_lowest_(uint64_t word) { return (size_t)SPARR_CTZ(word); }

/* The same for a loop that runs once an item, which in a debug build must not make a call. */
#if SPARR_TRICK_NO_CALLS_ && SPARR_BUILTINS_ && SPARR_CTZ_IS_NATIVE_
#define SPARR_LOWEST_(word) SPARR_AS_SIZE_(__builtin_ctzll(word))
#else
#define SPARR_LOWEST_(word) sparr_lowest_(word)
#endif

/* Clears the lowest set bit of a word that is not zero, and returns its index. */
SPARR_INLINE_ size_t sparr_pop_lowest_(uint64_t *word) {
    const uint64_t before = *word;
    *word &= before - 1;
    return sparr_lowest_(before);
}

/* GCC knows this sum of neighbours, and uses one instruction where the target has it, while its
 * builtin would call a function where not. Clang 14 does that for its builtin only. */
SPARR_INLINE_ size_t sparr_popcount_(uint64_t word) {
#if SPARR_BUILTINS_ && defined(__clang__)
    return (size_t)__builtin_popcountll(word);
#else
    word -= word >> 1 & UINT64_C(0x5555555555555555);
    word = (word & UINT64_C(0x3333333333333333)) + (word >> 2 & UINT64_C(0x3333333333333333));
    word = (word + (word >> 4)) & UINT64_C(0x0f0f0f0f0f0f0f0f);
    return (size_t)(word * UINT64_C(0x0101010101010101) >> 56);
#endif
}

/* The index of the highest set bit of a word that is not zero. */
SPARR_INLINE_ size_t sparr_highest_(uint64_t word) {
#if SPARR_TRICK_TZCNT_ && SPARR_BUILTINS_ && defined(__x86_64__) && !defined(__LZCNT__)
    /* bsr waits for the last value of its result's register, which may come from a cache miss. */
    __asm__("bsr %0, %0" : "+r"(word) : : "cc");
    if (word > 63) __builtin_unreachable();
    return (size_t)word;
#elif SPARR_BUILTINS_
    return 63 - (size_t)__builtin_clzll(word);
#else
    for (unsigned shift = 1; shift < 64; shift *= 2) word |= word >> shift;
    return sparr_popcount_(word) - 1;
#endif
}

/* A slot's bit within its word; that and all the higher bits; and all the lower ones. */
SPARR_INLINE_ uint64_t sparr_bit_(size_t slot) { return (uint64_t)1 << slot % 64; }
SPARR_INLINE_ uint64_t sparr_bits_from_(size_t slot) { return SPARR_ALL_ << slot % 64; }
SPARR_INLINE_ uint64_t sparr_bits_below_(size_t slot) { return ~sparr_bits_from_(slot); }

/* The lowest 1 to 64 bits. */
SPARR_INLINE_ uint64_t sparr_low_bits_(size_t count) { return SPARR_ALL_ >> (64 - count) % 64; }

SPARR_INLINE_ bool sparr_bits_get_(const uint64_t *words, size_t slot) {
    return (words[slot / 64] >> slot % 64 & 1) != 0;
}

SPARR_INLINE_ void sparr_bits_set_(uint64_t *words, size_t slot, bool on) {
    uint64_t *const word = &words[slot / 64];
    *word = on ? *word | sparr_bit_(slot) : *word & ~sparr_bit_(slot);
}

/* The bits of word `index` that stand for the slots [first, end), of which it has at least one. */
SPARR_INLINE_ uint64_t sparr_bits_between_(size_t index, size_t first, size_t end) {
    const uint64_t from_first = index == first / 64 ? sparr_bits_from_(first) : SPARR_ALL_;
    return index == end / 64 ? from_first & sparr_bits_below_(end) : from_first;
}

/* The lowest `max` set bits of a word, or all of them. */
SPARR_INLINE_ uint64_t sparr_lowest_bits_(uint64_t word, size_t max) {
    uint64_t rest = max < 64 ? word : 0;
    for (; rest && max; max--) rest &= rest - 1;
    return word ^ rest;
}

/* Sets the bits of the slots [first, end). */
SPARR_INLINE_ void sparr_bits_fill_(uint64_t *words, size_t first, size_t end) {
    for (size_t i = first / 64; i < SPARR_WORDS_(end); i++)
        words[i] |= sparr_bits_between_(i, first, end);
}

/* Whether no two holes are neighbours. That is the cheapest sign of a word with so few holes that
 * stepping through its runs beats one bit scan an item. */
SPARR_INLINE_ bool sparr_dense_(uint64_t word) { return (~word & ~word >> 1) == 0; }

/* Clears the lowest run of set bits in a word that is not zero, and returns the run's last bit. */
SPARR_INLINE_ size_t sparr_pop_run_(uint64_t *word) {
    const uint64_t beyond = (*word | (*word - 1)) + 1;
    *word &= beyond;
    return beyond ? sparr_lowest_(beyond) - 1 : 63;
}

/* ======== base/block.h ======== */

/* The block: the one thing that slots, storage and kernels pass each other. The slots say which of
 * its lanes are live, the storage says where its bytes are, and a kernel runs on it.
 *
 * A kind of slots, such as `sparr_bitmap_`, knows nothing of items. It is a struct that has the
 * members `head->count` and `capacity`, and these functions, which the macros in api/ name by
 * pasting:
 *
 *     take_(s)                 makes a hole live and returns it, or SPARR_NONE
 *     take_block_(s, max)      does as up to max calls of take_, but within one block
 *     release_(s, slot)        frees a live slot, and returns the slot that became a hole;
 *                              if that is another one, the caller moves its item into `slot`
 *     live_(s, slot)           accepts any slot, in range or not
 *     next_(s, slot)           gives the lowest live slot >= slot, or SPARR_NONE
 *     run_end_(s, slot)        gives the end of the live slots that lie side by side from this one
 *     block_(s, from, limit)   gives the first block that has an item and starts before the limit;
 *                              `from` is a multiple of 64 or another block's end
 *     clear_(s)                makes every slot a hole
 *     check_(s)                says whether the invariants hold
 *     copy_(dst, src)          gives false, and leaves dst unchanged, when it cannot copy
 *
 * A kind is ordered if take_ gives the lowest hole and its loops go in slot order. It also has:
 *
 *     take_at_(s, slot)                is take_ for a given hole
 *     release_block_(s, first, mask)   frees the live slots among some lanes, and returns those
 *     used_word_(s, index)             skips, if it can, the groups of 64 slots that have no item
 *
 * A storage, such as `sparr_rows_`, knows nothing of which slots are live. It has these functions,
 * in which `size` is an item's:
 *
 *     load_(b, lane, count, items, size)    copies the items of some neighbouring lanes out
 *     store_(b, lane, count, items, size)   copies them in
 *     move_(to, from, count, size)          copies the first lanes of one block to another
 *     xor_(b, item, size)                   flips the bits of an item that are set in lane 0 */

/* The slots [first, end), with no multiple of 64 after the first. Lane i is slot first + i. */
typedef struct {
    size_t first, end;
    uint64_t live; /* bit i is set if lane i is live; a block without one ends a loop */
    void *bytes;   /* where the storage keeps lane 0 */
} sparr_block_;

SPARR_INLINE_ sparr_block_ sparr_block_of_(size_t first, size_t end, uint64_t live) {
    const sparr_block_ b = {first, end, live, NULL};
    return b;
}

SPARR_INLINE_ sparr_block_ sparr_no_block_(void) {
    return sparr_block_of_(SPARR_NONE, SPARR_NONE, 0);
}

/* The block of as many as fit of the slots [first, end), which are at least one and all live. */
SPARR_INLINE_ sparr_block_ sparr_full_block_(size_t first, size_t end) {
    const size_t count = sparr_min_(end - first, 64 - first % 64);
    return sparr_block_of_(first, first + count, sparr_low_bits_(count));
}

/* A block's live lanes whose slots are below `end`, which is above its first. */
SPARR_INLINE_ uint64_t sparr_lanes_below_(sparr_block_ b, size_t end) {
    return end - b.first < 64 ? b.live & sparr_low_bits_(end - b.first) : b.live;
}

/* Loops over the blocks that have an item, from a slot up to a limit. It finds each one in the same
 * place, or Clang would lose sight of which array its bytes are in. */
#define SPARR_EACH_BLOCK_(name, a, b, from, limit) \
    for (sparr_block_ b = sparr_block_of_(from, from, 0); \
         (b = name##_block_(a, b.end, limit)).live;)

/* ======== base/shared.h ======== */

/* Numbers that threads may use at once. They order nothing else. */

#if (SPARR_GNU_ && defined(__GCC_ATOMIC_INT_LOCK_FREE) && __GCC_ATOMIC_INT_LOCK_FREE == 2 && \
     __SIZEOF_INT__ == 4) || \
    (defined(__clang__) && defined(_MSC_VER))
SPARR_INLINE_ uint32_t sparr_shared_get_(const uint32_t *number) {
    return __atomic_load_n(number, __ATOMIC_RELAXED);
}
SPARR_INLINE_ void sparr_shared_set_(uint32_t *number, uint32_t value) {
    __atomic_store_n(number, value, __ATOMIC_RELAXED);
}
SPARR_INLINE_ uint32_t sparr_shared_add_(uint32_t *number, uint32_t value) {
    return __atomic_add_fetch(number, value, __ATOMIC_RELAXED);
}
#else
SPARR_INLINE_ uint32_t sparr_shared_get_(const volatile uint32_t *number) { return *number; }
SPARR_INLINE_ void sparr_shared_set_(volatile uint32_t *number, uint32_t value) { *number = value; }

#ifdef _MSC_VER
/* Declared here because <intrin.h> is slow to compile. */
SPARR_C_LINKAGE_ long _InterlockedExchangeAdd(volatile long *, long);
#pragma intrinsic(_InterlockedExchangeAdd)
SPARR_INLINE_ uint32_t sparr_shared_add_(uint32_t *number, uint32_t value) {
    return (uint32_t)_InterlockedExchangeAdd((volatile long *)number, (long)value) + value;
}
#else
/* Plain C99 cannot do this in one step, so the caller must bear the loss of an addition. */
SPARR_INLINE_ uint32_t sparr_shared_add_(volatile uint32_t *number, uint32_t value) {
    const uint32_t sum = *number + value;
    *number = sum;
    return sum;
}
#endif
#endif

/* Gives a truth value that is slow to find, and keeps it in a number that starts as 0. Threads that
 * race here store the same. */
#define SPARR_ASK_ONCE_(kept, question) \
    (sparr_shared_get_(kept) ? (void)0 : sparr_shared_set_(kept, (question) ? 2 : 1), \
     sparr_shared_get_(kept) == 2)

/* ======== base/dispatch.h ======== */

/* Dispatch: on x86 a SIMD loop is compiled for AVX2, whatever the build's own target is, and the
 * processor is asked at run time whether it may run. */

/* Whether the compiler's proofs can be trusted. An older one may answer __builtin_constant_p anew
 * for each path that leads to it, and GCC 9 so "proves" what holds for only one item. Under
 * Clang 13, the probe of simd/wide_calls.h finds nothing. */
#define SPARR_CAN_PROVE_ (SPARR_OPTIMISED_ && (SPARR_GCC_ >= 11 || SPARR_CLANG_ >= 14))

/* There is no dispatch in these builds:
 *
 *  - Floats are not computed with SSE, so vectors would round differently.
 *  - The program is freestanding, and may be a kernel that must leave AVX's registers alone.
 *  - GCC for Windows does not align the stack for AVX's registers, and crashes when it spills one.
 *  - The user defines SPARR_NO_DISPATCH before the include. */
#if SPARR_CAN_PROVE_ && SPARR_X86_ && defined(__SSE2_MATH__) && __STDC_HOSTED__ && \
    !(SPARR_GCC_ && (defined(_WIN32) || defined(__CYGWIN__))) && !defined(__AVX2__) && \
    !defined(SPARR_NO_DISPATCH)
#define SPARR_DISPATCHES_ 1
#else
#define SPARR_DISPATCHES_ 0
#endif

/* The size of a SIMD loop's vectors, or 0 in a build that has no such loops. GCC 11 cannot
 * be kept from fusing a multiply and an add in one loop and not in another. */
#if !SPARR_CAN_PROVE_ || (SPARR_GCC_ == 11 && defined(__FP_FAST_FMAF) && !defined(__STRICT_ANSI__))
#define SPARR_VECTOR_BYTES_ 0
#elif SPARR_DISPATCHES_ || (SPARR_X86_ && defined(__AVX2__) && defined(__SSE2_MATH__))
#define SPARR_VECTOR_BYTES_ 32
#elif (SPARR_X86_ && defined(__SSE2_MATH__)) || defined(__ARM_NEON) || defined(__wasm_simd128__)
#define SPARR_VECTOR_BYTES_ 16
#else
#define SPARR_VECTOR_BYTES_ 0
#endif

/* SPARR_SIMD_TARGET_ heads a function that may be called if sparr_has_simd_ says so. That ends with
 * SPARR_LEAVE_SIMD_, since GCC 12 may leave vzeroupper out, to the cost of all later SSE code. */
#if SPARR_DISPATCHES_
#define SPARR_SIMD_TARGET_ __attribute__((__target__("avx2,bmi")))
#define SPARR_LEAVE_SIMD_() __builtin_ia32_vzeroupper()

/* Asks the processor itself, since __builtin_cpu_supports needs a library that `zig cc` and
 * clang-cl do not link. The target implies SSE3, SSSE3, SSE4.1, SSE4.2, POPCNT, XSAVE and AVX,
 * which are in leaf 1. The system must also have turned on xgetbv and AVX's registers. */
SPARR_RARE_ bool sparr_ask_for_avx2_(void) {
    const uint32_t implied = 1 | 1 << 9 | 1 << 19 | 1 << 20 | 1 << 23 | 1 << 26 | 1 << 28,
                   xgetbv = 1 << 27, bmi_and_avx2 = 1 << 3 | 1 << 5, sse_and_avx_state = 6;
    uint32_t a, b, c, d;
#define SPARR_CPUID_(leaf) \
    __asm__ volatile("cpuid" : "=a"(a), "=b"(b), "=c"(c), "=d"(d) : "0"(leaf), "2"(0))
    SPARR_CPUID_(0);
    if (a < 7) return false;
    SPARR_CPUID_(1);
    if (~c & (implied | xgetbv)) return false;
    __asm__ volatile("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
    if (~a & sse_and_avx_state) return false;
    SPARR_CPUID_(7);
    return !(~b & bmi_and_avx2);
}

SPARR_FN_ bool sparr_has_simd_(void) {
    static uint32_t answer;
    return SPARR_ASK_ONCE_(&answer, sparr_ask_for_avx2_());
}
#else
#define SPARR_SIMD_TARGET_
#define SPARR_LEAVE_SIMD_() ((void)0)
SPARR_INLINE_ bool sparr_has_simd_(void) { return SPARR_VECTOR_BYTES_ != 0; }
#endif

/* ======== storage/visits.h ======== */

/* While a function of the user's works on a copy of an item, that copy is the item, and `get` and
 * `set` go there. They find it in a list of visits, which has several if passes nest. */

/* A visit holds copies of the items in `lanes`, of which bit 0 stands for `slot`. */
typedef struct sparr_visit_ {
    size_t slot;
    uint64_t lanes;
    void *copies;
    size_t stride; /* the bytes from one lane's copy to the next */
    const struct sparr_visit_ *outer;
} sparr_visit_;

/* How `get` and `set` learn of a visit. Threads that run ranges cannot share a list, so there a
 * tile only notes the lane, and `set` reports it. An isolated function calls neither. */
typedef enum { SPARR_LISTED_, SPARR_IN_A_RANGE_, SPARR_UNSEEN_ } sparr_visiting_;

/* The copy of a slot's item that is being visited, or NULL. Rows have no list. */
SPARR_INLINE_ void *sparr_visited_copy_(const sparr_visit_ *const *list, size_t slot) {
    for (const sparr_visit_ *visit = list ? *list : NULL; !SPARR_LIKELY_(!visit);
         visit = visit->outer) {
        const size_t lane = slot - visit->slot;
        if (lane < 64 && visit->lanes >> lane & 1)
            return (char *)visit->copies + lane * visit->stride;
    }
    return NULL;
}

/* ======== kernel/pass.h ======== */

/* A pass is one call of a kernel's macro, of delete_if or of delete_marked. Updates and outputs
 * reach any array, fixed or a swarm, through these:
 *
 *     name##_open_(&pass)              starts a pass, or refuses to
 *     name##_close_(&pass)             ends it, and gives its result
 *     name##_block_(a, from, limit)    gives the next block that has an item; see base/block.h
 *     name##_stretch_(&pass)           moves on to the next stretch, and gives its memory or NULL
 *     name##_counter_(a)               points to the array's count
 *     name##_still_live_(a, slot)      says whether a slot of the current block has its item
 *     name##_condemn_(&pass, ...)      deletes or marks some lanes of one block
 *     name##_update_each_(&pass, ...)  is an update's plain loop; see plain.h
 *
 * The array's storage adds these; see on_rows.h, on_tiles.h and on_columns.h:
 *
 *     name##_peek_(&b, lane, &room)    points to an item, which it may copy into a name##_room_
 *     name##_visit_(a, &b, lane, ...)  calls a function on an item, and keeps what that changes
 *     name##_note_(a, slot)            points to a tile's note, or is NULL
 *     name##_storage_()                describes the storage to the SIMD loops
 *     name##_memory_                   is the type in which those take a stretch */

typedef enum {
    SPARR_DELETING_ = 1, /* an update, or delete_if */
    SPARR_MARKING_,      /* f_mark, f_range or mark_if */
    SPARR_DELETING_MARKED_,
    SPARR_READING_, /* an output or a reduction */
    SPARR_SPAWNING_
} sparr_purpose_;

/* The flags are not bools, since Clang is slow to copy the padding that those would leave. */
typedef struct {
    sparr_purpose_ purpose;
    uint32_t is_range;
    uint32_t nested; /* it runs within another pass over the same swarm */
    uint32_t cut;    /* `end` may lie among a block's items, where no SIMD loop can stop */
    void *array;
    const void *ctx, *merger; /* the second is the context of a reduction's merge */
    size_t begin, end;        /* it has yet to visit the slots [begin, end) */
    size_t stretch_end;
    size_t done, max;   /* how many items it has condemned, or has made and may make */
    uint64_t *marks;    /* those of f_range and mark_if */
    size_t part, parts; /* those of f_mark and f_part */
} sparr_pass_;

SPARR_INLINE_ sparr_pass_ sparr_pass_of_(sparr_purpose_ purpose, const void *array,
                                         const void *ctx) {
    sparr_pass_ pass;
    SPARR_MEMSET_(&pass, 0, sizeof pass);
    pass.purpose = purpose;
    pass.array = (void *)array;
    pass.ctx = ctx;
    pass.end = pass.max = SPARR_NONE;
    pass.parts = 1;
    return pass;
}

SPARR_INLINE_ sparr_pass_ sparr_part_(sparr_purpose_ purpose, const void *swarm, const void *ctx,
                                      size_t part, size_t parts) {
    sparr_pass_ pass = sparr_pass_of_(purpose, swarm, ctx);
    pass.part = part;
    pass.parts = parts;
    return pass;
}

/* Every array says what f_mark, f_part and f_range take: a pointer to it if they work on it, and
 * otherwise one of these, so that a call fails to compile and names the reason. */
typedef struct sparr_f_mark_and_f_part_need_a_swarm_ {
    void *array;
} sparr_f_mark_and_f_part_need_a_swarm_;

typedef struct sparr_f_range_needs_an_ordered_fixed_array_ {
    void *array;
} sparr_f_range_needs_an_ordered_fixed_array_;

enum { SPARR_IN_ROWS_, SPARR_IN_TILES_, SPARR_IN_COLUMNS_ };

/* Where the holes of an array may be, numbered as a swarm's orders are. */
enum { SPARR_HOLES_AT_THE_END_ = 1, SPARR_HOLES_AFTER_EACH_BLOCK_, SPARR_HOLES_ANYWHERE_ };

/* Declares what the loops know of a storage while they are compiled. */
#define SPARR_DESCRIBE_STORAGE_(name, storage, holes, bulky) \
    typedef bool (*name##_callback_)(name##_item *, void *); \
    enum { \
        name##_has_rows_ = storage == SPARR_IN_ROWS_, \
        name##_has_tiles_ = storage == SPARR_IN_TILES_, \
        name##_has_columns_ = storage == SPARR_IN_COLUMNS_, \
        name##_bulky_ = bulky, \
        name##_holes_ = holes, \
        name##_vectorises_ = SPARR_VECTOR_BYTES_ != 0 && !name##_has_rows_ && !name##_bulky_ \
    }

/* ======== storage/cells.h ======== */

/* Cutting an item into 32-bit cells, and putting it together again. A slot's cell k lies 64 * k
 * cells after its first.
 *
 * GCC 12 to 16 misjudge a bit-field that starts inside a byte: get_inner_reference_aff may take its
 * last byte to be outside it. A load or a store that starts at that byte then seems unrelated to
 * the field, and two optimisations act on that: one drops dead stores in loops, and the other moves
 * stores out of loops. A SIMD loop is compiled without both, by SPARR_BIT_FIELD_FLAGS_. All other
 * code is inlined into the user's, and so copies items only with sparr_cells_store_,
 * sparr_cells_load_ and sparr_cells_join_. In each of those, an access that GCC can see to overlap
 * the field keeps it in its place. */

#define SPARR_CELLS_(item_size) (((item_size) + 3) / 4)

#define SPARR_BIT_FIELD_FLAGS_ "no-expensive-optimizations", "no-move-loop-stores"

#if SPARR_GCC_ && defined(__OPTIMIZE__)
#define SPARR_GUARDS_BIT_FIELDS_ 1
#else
#define SPARR_GUARDS_BIT_FIELDS_ 0
#endif

/* Copies 1 to 4 bytes of an item into a cell. GCC never moves a struct's copy out of a loop. */
#if SPARR_GUARDS_BIT_FIELDS_
SPARR_ALLOW_UNWRITTEN_ /* the bytes may be padding */
SPARR_INLINE_ void sparr_cell_store_(void *cell, const void *from, size_t size) {
#define SPARR_STORE_IF_(bytes) \
    if (size == bytes) { \
        typedef struct __attribute__((__may_alias__)) { \
            unsigned char at[bytes]; \
        } part; \
        *(part *)cell = *(const part *)from; \
    }
    SPARR_STORE_IF_(1)
    SPARR_STORE_IF_(2)
    SPARR_STORE_IF_(3)
    SPARR_STORE_IF_(4)
}
SPARR_END_QUIET_
#define SPARR_CELL_STORE_ sparr_cell_store_
#else
#define SPARR_CELL_STORE_ SPARR_MEMCPY_
#endif

/* Copies an item into its cells. The last cell is filled up with zeros. */
SPARR_INLINE_ void sparr_cells_store_(uint32_t *cells, const void *item, size_t size) {
    const unsigned char *const bytes = (const unsigned char *)item;
    SPARR_UNROLL_MORE_
    for (size_t k = 0; k < size / 4; k++) SPARR_CELL_STORE_(cells + 64 * k, bytes + 4 * k, 4);
    if (size % 4 == 0) return;
    cells[size / 4 * 64] = 0;
    SPARR_CELL_STORE_(cells + size / 4 * 64, bytes + size / 4 * 4, size % 4);
}

/* Copies an item out of its cells into memory. GCC is told that all of it is then read. */
SPARR_INLINE_ void sparr_cells_load_(const uint32_t *cells, void *item, size_t size) {
    unsigned char *const bytes = (unsigned char *)item;
    SPARR_UNROLL_MORE_
    for (size_t k = 0; k < size / 4; k++) SPARR_MEMCPY_(bytes + 4 * k, cells + 64 * k, 4);
    if (size % 4) SPARR_MEMCPY_(bytes + size / 4 * 4, cells + size / 4 * 64, size % 4);
#if SPARR_GUARDS_BIT_FIELDS_
    __asm__("" : : "r"(item) : "memory");
#endif
}

/* The size of the largest item that can live in registers. A larger one is bulky. */
#define SPARR_MOST_IN_CELLS_ 512

/* Does `step` for each cell k_ of an item that is not bulky. */
#define SPARR_EACH_CELL_(size, step) \
    SPARR_UNROLL_ALL_ \
    for (size_t k_ = 0; k_ < SPARR_CELLS_(SPARR_AS_SIZE_(size)); k_++) step;

/* The same without a loop, for up to 32 cells. */
#define SPARR_32_CELLS_(size, step) \
    SPARR_8_CELLS_(size, step, 0) \
    SPARR_8_CELLS_(size, step, 8) \
    SPARR_8_CELLS_(size, step, 16) \
    SPARR_8_CELLS_(size, step, 24)
#define SPARR_8_CELLS_(size, step, k) \
    SPARR_2_CELLS_(size, step, k) \
    SPARR_2_CELLS_(size, step, k + 2) \
    SPARR_2_CELLS_(size, step, k + 4) \
    SPARR_2_CELLS_(size, step, k + 6)
#define SPARR_2_CELLS_(size, step, k) \
    SPARR_1_CELL_(size, step, k) \
    SPARR_1_CELL_(size, step, k + 1)
#define SPARR_1_CELL_(size, step, index) \
    if ((size_t)4 * (index) < (size)) { \
        enum { k_ = index }; \
        step; \
    }

/* A whole cell is copied with a literal size, so that it is a plain load or store from the start.
 * Clang loses a long double's exponent when it splits a memcpy across the number's end. */
SPARR_ALLOW_UNWRITTEN_ /* under a pragma for -O0, g++ checks the cells that no item has */
SPARR_INLINE_ uint32_t sparr_cell_get_(const void *item, size_t size, size_t k) {
    uint32_t whole, last = 0;
    if (k < size / 4) {
        SPARR_MEMCPY_(&whole, (const unsigned char *)item + 4 * k, 4);
        return whole;
    }
    SPARR_MEMCPY_(&last, (const unsigned char *)item + 4 * k, size % 4);
    return last;
}
SPARR_END_QUIET_

SPARR_INLINE_ void sparr_cell_set_(void *item, size_t k, uint32_t cell) {
    SPARR_MEMCPY_((unsigned char *)item + 4 * k, &cell, 4);
}

/* Stores the cells 2 * pair and 2 * pair + 1 in a room, as one, so that a double need not wait for
 * its halves. If `guarded`, the pairs go from the highest down, and under GCC each store starts a
 * pair too early, so that it covers any bit-field that ends in its own pair. */
SPARR_INLINE_ void sparr_pair_set_(void *room, size_t pair, uint32_t low, uint32_t high,
                                   bool guarded) {
#if SPARR_GUARDS_BIT_FIELDS_
    typedef uint32_t two __attribute__((__vector_size__(8), __may_alias__, __aligned__(1)));
    typedef uint32_t four __attribute__((__vector_size__(16), __may_alias__, __aligned__(1)));
    two alone = {0, 0};
    four covering = {0, 0, 0, 0};
    alone[0] = covering[2] = low; /* GCC can look into these, but not into an initialiser */
    alone[1] = covering[3] = high;
    if (pair == 0 || !guarded)
        ((two *)room)[pair] = alone;
    else
        *(four *)((unsigned char *)room + 8 * pair - 8) = covering;
#else
    (void)guarded;
    sparr_cell_set_(room, 2 * pair, low);
    sparr_cell_set_(room, 2 * pair + 1, high);
#endif
}

/* Puts an item that is not bulky together in a room, from cells that lie `stride` cells apart. The
 * optimiser sees through this, and loads only the cells that are used. */
SPARR_INLINE_ void sparr_cells_join_(const uint32_t *cells, size_t stride, void *room, size_t size,
                                     bool guarded) {
    const size_t pairs = (size + 7) / 8;
    SPARR_UNROLL_ALL_
    for (size_t i = 0; i < pairs; i++) {
        const size_t k = 2 * (pairs - 1 - i);
        sparr_pair_set_(room, k / 2, cells[stride * k],
                        4 * k + 4 < size ? cells[stride * (k + 1)] : 0, guarded);
    }
}

/* These two copy a slot's cells into a room, and back. A debug build spells the copies out, since a
 * call and a loop take three times as long. */
#if SPARR_TRICK_NO_CALLS_
#define SPARR_SPELLED_(size) ((size) <= 128 && (size) % 4 == 0 ? (size) : 0)
#define SPARR_FETCH_CELLS_(cells, room, size) \
    if (!SPARR_SPELLED_(size)) sparr_cells_load_(cells, room, size); \
    SPARR_32_CELLS_(SPARR_SPELLED_(size), \
                    SPARR_MEMCPY_((char *)(room) + (size_t)4 * k_, (cells) + (size_t)64 * k_, 4))
#define SPARR_STORE_CELLS_(cells, room, size) \
    if (!SPARR_SPELLED_(size)) sparr_cells_store_(cells, room, size); \
    SPARR_32_CELLS_(SPARR_SPELLED_(size), \
                    SPARR_MEMCPY_((cells) + (size_t)64 * k_, (char *)(room) + (size_t)4 * k_, 4))
#else
#define SPARR_FETCH_CELLS_(cells, room, size) \
    if ((size) > (SPARR_OPTIMISED_ ? SPARR_MOST_IN_CELLS_ : 128)) \
        sparr_cells_load_(cells, room, size); \
    else \
        sparr_cells_join_(cells, 64, room, size, true);
#define SPARR_STORE_CELLS_(cells, room, size) sparr_cells_store_(cells, room, size);
#endif

/* ======== simd/pieces.h ======== */

/* What GCC needs to keep an item in registers, if a function stores to it in a branch, or uses
 * members of 8 or 16 bits. Clang needs none of this. */

/* Copies bytes as one object. GCC breaks a local that is filled so into variables, which it cannot
 * do with a room that was filled cell by cell. The stores that a function makes in branches then
 * become choices among values. In C it breaks a copy of the true type up into all its members, even
 * those that are only copied. */
#if SPARR_TRICK_LOCAL_COPY_
#define SPARR_COPY_WHOLE_(to, from, size) \
    { \
        typedef union __attribute__((__may_alias__)) { \
            unsigned char at[size]; \
        } bytes_; \
        *(bytes_ *)(void *)(to) = *(const bytes_ *)(const void *)(from); \
    }
#else
#define SPARR_COPY_WHOLE_(to, from, size) SPARR_MEMCPY_(to, from, size);
#endif
#if SPARR_TRICK_LOCAL_COPY_ && !defined(__cplusplus)
#define SPARR_KNOWS_MEMBERS_ true
#define SPARR_LOCAL_(T, size) T
#define SPARR_COPY_LOCAL_(T, to, from, size) *(T *)(void *)(to) = *(const T *)(const void *)(from);
#else
#define SPARR_KNOWS_MEMBERS_ false
#define SPARR_LOCAL_(T, size) \
    union { \
        SPARR_ROOM_OF_(T, size) room_; \
    }
#define SPARR_COPY_LOCAL_(T, to, from, size) SPARR_COPY_WHOLE_(to, from, size)
#endif

/* Without the members, only a run of the kernel shows an item's pieces, and only a pure one may be
 * run for that. The local of any other would stay in memory, and be slower than none. */
#define SPARR_PIECES_NEED_PURITY_ (SPARR_TRICK_LOCAL_COPY_ && !SPARR_KNOWS_MEMBERS_)

/* Does `work` on `local_`, which is such a copy of the T at `place`. It then copies that back, and
 * to `twin` too unless that is NULL. */
#define SPARR_WITH_LOCAL_COPY_(T, size, place, twin, work) \
    SPARR_LOCAL_(T, size) local_; \
    SPARR_COPY_LOCAL_(T, &local_, place, size) \
    work; \
    SPARR_COPY_LOCAL_(T, place, &local_, size) \
    if (twin) SPARR_COPY_LOCAL_(T, twin, &local_, size)

/* A cell that was stored in pieces must be loaded in the same pieces. GCC can prove that a piece is
 * the same in two copies of that local only if it has a variable for it, which tells what they are.
 * Nothing uses those copies, so their code is dropped, and the answers are constants. */
enum { SPARR_MOST_IN_PIECES_ = 64 }; /* cells */
typedef struct {
    bool may_be_wide;                     /* this and the next two come from wide_members.h */
    uint32_t loaded_whole, stored_whole;  /* each has a bit for a pair of cells */
    bool split[SPARR_MOST_IN_PIECES_];    /* the cell is in halves */
    bool apart[SPARR_MOST_IN_PIECES_][2]; /* that half is in bytes */
    bool kept[SPARR_MOST_IN_PIECES_][4];  /* the kernel leaves that byte as it was */
} sparr_pieces_;

#if SPARR_TRICK_PIECES_
typedef uint16_t sparr_half_ __attribute__((__may_alias__, __aligned__(1)));
typedef uint64_t sparr_pair_ __attribute__((__may_alias__, __aligned__(1)));

SPARR_ALLOW_UNWRITTEN_ /* the bytes may be padding */
SPARR_INLINE_ uint32_t sparr_piece_(const void *room, size_t at, size_t size) {
    const unsigned char *const bytes = (const unsigned char *)room + at;
    return size == 1   ? *bytes
           : size == 2 ? *(const sparr_half_ *)bytes
                       : sparr_cell_get_(bytes, 4, 0);
}
SPARR_END_QUIET_

SPARR_INLINE_ bool sparr_proven_same_(const void *a, const void *b, size_t at, size_t size) {
    return sparr_proven_zero_(sparr_piece_(a, at, size) ^ sparr_piece_(b, at, size));
}

/* Gives bit 0 if GCC can prove a byte of cell k to be the same in two rooms, but not the whole
 * cell. Bits 1 and 2 say that of the cell's two halves. */
SPARR_INLINE_ unsigned sparr_cuts_(const void *a, const void *b, size_t k) {
#define SPARR_SAME_(at, size) sparr_proven_same_(a, b, 4 * k + at, size)
    const bool low = SPARR_SAME_(0, 1) | SPARR_SAME_(1, 1),
               high = SPARR_SAME_(2, 1) | SPARR_SAME_(3, 1);
    return ((low | high) & !SPARR_SAME_(0, 4)) | (low & !SPARR_SAME_(0, 2)) << 1 |
           (high & !SPARR_SAME_(2, 2)) << 2;
}

/* `one` and `other` come from two runs on rooms that were as `before`. Branches defeat a proof
 * about those, but not one about `one` and its twin. */
SPARR_INLINE_ void sparr_find_pieces_(sparr_pieces_ *p, const void *before, const void *one,
                                      const void *twin, const void *other, size_t size) {
    p->loaded_whole = p->stored_whole = 0, p->may_be_wide = false;
    SPARR_UNROLL_ALL_
    for (size_t k = 0; k < SPARR_CELLS_(size); k++) {
#define SPARR_KEPT_(at) p->kept[k][at] = sparr_proven_same_(one, before, 4 * k + at, 1)
        const unsigned cuts = sparr_cuts_(one, other, k) | sparr_cuts_(one, twin, k);
        p->split[k] = cuts & 1;
        p->apart[k][0] = cuts & 2;
        p->apart[k][1] = cuts & 4;
        SPARR_KEPT_(0), SPARR_KEPT_(1), SPARR_KEPT_(2), SPARR_KEPT_(3);
    }
}

/* Stores each split cell of a room again, piece by piece, and each wide member whole. GCC can
 * vectorise those shifts, but not a load that is narrower or wider than the store. */
SPARR_INLINE_ void sparr_split_cells_(void *room, size_t size, const sparr_pieces_ *p) {
    if (!p) return;
    SPARR_UNROLL_ALL_
    for (size_t k = 0; k < SPARR_CELLS_(size); k++) {
        unsigned char *const bytes = (unsigned char *)room + 4 * k;
        const uint32_t cell = sparr_piece_(bytes, 0, 4);
        if (k % 2 && p->loaded_whole >> k / 2 & 1)
            ((sparr_pair_ *)room)[k / 2] = sparr_piece_(bytes - 4, 0, 4) | (uint64_t)cell << 32;
        if (!p->split[k]) continue;
        *(sparr_half_ *)bytes = (uint16_t)cell;
        *(sparr_half_ *)(bytes + 2) = (uint16_t)(cell >> 16);
        if (p->apart[k][0]) bytes[0] = (uint8_t)cell, bytes[1] = (uint8_t)(cell >> 8);
        if (p->apart[k][1]) bytes[2] = (uint8_t)(cell >> 16), bytes[3] = (uint8_t)(cell >> 24);
    }
}

/* A piece in its place within its cell. It is loaded signed and then converted: from the top of a
 * signed member, GCC 14 to 16 vectorise an unsigned load with that member's sign left above it. */
SPARR_INLINE_ uint32_t sparr_placed_(const void *room, size_t k, size_t at, size_t size,
                                     uint32_t before, const sparr_pieces_ *p) {
    typedef int8_t byte __attribute__((__may_alias__));
    typedef int16_t half __attribute__((__may_alias__, __aligned__(1)));
    const unsigned char *const bytes = (const unsigned char *)room + 4 * k + at;
    if (p->kept[k][at] && p->kept[k][at + size - 1])
        return before & (size == 1 ? 0xffU : 0xffffU) << 8 * at;
    if (size == 1) return (uint32_t)(uint8_t)(*(const byte *)bytes) << 8 * at;
    return (uint32_t)(uint16_t)(*(const half *)bytes) << 8 * at;
}

SPARR_INLINE_ uint32_t sparr_placed_half_(const void *room, size_t k, size_t at, uint32_t before,
                                          const sparr_pieces_ *p) {
    if (!p->apart[k][at / 2]) return sparr_placed_(room, k, at, 2, before, p);
    return sparr_placed_(room, k, at, 1, before, p) | sparr_placed_(room, k, at + 1, 1, before, p);
}

/* Cell k of a room, which was `before`. `p` may be NULL. Pieces come from a copy of the room, since
 * GCC 14 breaks the room up before it has dropped the loads that the answers rule out. */
SPARR_INLINE_ uint32_t sparr_cell_after_(const void *room, const void *twin, size_t size, size_t k,
                                         uint32_t before, const sparr_pieces_ *p) {
    if (p && p->may_be_wide && p->kept[k][0] && p->kept[k][1] && p->kept[k][2] && p->kept[k][3])
        return before;
    if (p && p->stored_whole >> k / 2 & 1)
        return (uint32_t)(((const sparr_pair_ *)twin)[k / 2] >> k % 2 * 32);
    if (!p || !p->split[k]) return sparr_cell_get_(room, size, k);
    const uint32_t cell =
        sparr_placed_half_(twin, k, 0, before, p) | sparr_placed_half_(twin, k, 2, before, p);
    return k < size / 4 ? cell : cell & (uint32_t)sparr_bits_below_(size % 4 * 8);
}
#else
#define sparr_find_pieces_(p, before, one, twin, other, size) ((void)0)
#define sparr_split_cells_(room, size, p) ((void)(p))
#define sparr_cell_after_(room, twin, size, k, before, p) \
    ((void)(twin), (void)(p), sparr_cell_get_(room, size, k))
#endif

/* ======== simd/proof.h ======== */

/* Asking the compiler what a kernel does. The proof reads memory, calls the kernel in a branch that
 * is never taken, reads again, and asks whether the two readings are equal. The compiler finds that
 * they are only if it has seen all of the kernel, and it then drops the code of the question. */

#if SPARR_VECTOR_BYTES_
typedef enum {
    SPARR_UNPROVEN_,
    SPARR_ISOLATED_, /* it uses none of our arrays, and so cannot tell how its loop is written */
    SPARR_PURE_      /* nor does it write to anything but its item, so it may run extra times */
} sparr_proof_;

/* Adding and deleting change an array's count, so a kernel does neither if it changes no size_t
 * that might be one. Our other functions that could observe a SIMD loop start with this. */
#define SPARR_SPOIL_PROOF_() sparr_spoil_proof_()
SPARR_INLINE_ void sparr_spoil_proof_(void) { __asm__ volatile("" : : : "memory"); }

/* Gives a pointer back, of which the compiler then knows nothing. */
SPARR_INLINE_ const void *sparr_unknown_(const void *pointer) {
    __asm__ volatile("" : "+r"(pointer));
    return pointer;
}

/* Guards a run of a kernel whose results are only asked about. The compiler drops that of a pure
 * one, and that of any other is never made. */
SPARR_INLINE_ bool sparr_may_try_(bool pure) { return pure || sparr_unknown_(NULL); }

/* As far as the compiler can tell, even at link time, this depends on all memory. */
SPARR_OUTLINE_ SPARR_READS_ONLY_ size_t sparr_memory_state_(void) {
    size_t state = 0;
    __asm__ volatile("" : "+r"(state) : : "memory");
    return state;
}

/* What a kernel does before it throws must count too. */
#if SPARR_EXCEPTIONS_
#define SPARR_CATCHING_ALL_(statement) \
    try { \
        statement; \
    } catch (...) { \
    }
#else
#define SPARR_CATCHING_ALL_(statement) statement;
#endif

/* Declares proof_, for the expression `trial`, which calls a kernel with the pointers never_,
 * any_item_ and any_ctx_, and whose value is left in result_. `some_size` is the address of any
 * size_t. Even a struct of our own between the two readings would keep GCC from its proof. Clang
 * takes a call of sqrtf to write to all memory if its result is used, so Clang asks about the count
 * around a second trial, whose value is dropped. */
#define SPARR_PROVE_(some_size, trial) \
    const void *const never_ = sparr_unknown_(NULL), *const any_item_ = sparr_unknown_(NULL), \
                      *const any_ctx_ = sparr_unknown_(NULL); \
    const size_t *const any_count_ = (const size_t *)sparr_unknown_(some_size); \
    size_t count_ = *any_count_; \
    const size_t state_ = sparr_memory_state_(); \
    uint32_t result_ = 0; \
    SPARR_CATCHING_ALL_(if (never_) result_ = (trial)) \
    const bool pure_ = sparr_proven_zero_(state_ ^ sparr_memory_state_()); \
    if (!SPARR_GCC_) { \
        count_ = *any_count_; \
        SPARR_CATCHING_ALL_(if (any_item_) { (void)(trial); }) \
    } \
    const bool isolated_ = sparr_proven_zero_(count_ ^ *any_count_); \
    const sparr_proof_ proof_ = pure_ ? SPARR_PURE_ : isolated_ ? SPARR_ISOLATED_ : SPARR_UNPROVEN_;

/* A kernel that allocates has a side effect, which a compiler drops if nothing uses the result. So
 * Clang's trial uses it. That would keep GCC from its proof, so GCC is told to drop nothing. */
#if SPARR_GCC_
#define SPARR_TRIAL_ SPARR_THUNK_ __attribute__((__optimize__("no-tree-dce")))
#else
#define SPARR_TRIAL_ SPARR_THUNK_
#endif

SPARR_INLINE_ uint32_t sparr_result_of_(const void *room, size_t size) {
    uint32_t sum = 0;
    if (!SPARR_GCC_) SPARR_EACH_CELL_(size, sum += sparr_cell_get_(room, size, k_))
    return sum;
}

/* Defines f##_proof_, which asks about f##_bare_call_. Each step is a function of its own, so that
 * GCC has the answer before it works out which pointers are `restrict`. The last question only
 * keeps the trial's value in use. */
#define SPARR_DEFINE_PROOF_(f) \
    SPARR_TRIAL_ uint32_t f##_trial_(const void *target_, const void *item_, const void *ctx_) { \
        SPARR_ROOM_OF_(f##_target_, f##_size_) room_; \
        SPARR_COPY_WHOLE_(&room_, target_, f##_size_) \
        f##_bare_call_(&room_, item_, (uint32_t)(uintptr_t)item_, ctx_); \
        return sparr_result_of_(&room_, f##_size_); \
    } \
    SPARR_THUNK_ sparr_proof_ f##_proof_(const size_t *some_size_) { \
        SPARR_PROVE_(some_size_, f##_trial_(never_, any_item_, any_ctx_)) \
        if (!SPARR_GCC_ && __builtin_constant_p(result_ ^ (uintptr_t)any_ctx_)) \
            return SPARR_UNPROVEN_; \
        return proof_; \
    }

/* Even in the plain loop, an isolated function keeps a tile's item in registers. */
#define SPARR_DEFINE_IS_ISOLATED_(name) \
    SPARR_INLINE_ bool name##_is_isolated_(const name *a_, name##_callback_ fn_) { \
        enum { size_ = name##_vectorises_ ? sizeof(name##_item) : 1 }; \
        SPARR_ROOM_OF_(name##_item, size_) room_; \
        if (!name##_vectorises_) return false; \
        SPARR_PROVE_(name##_counter_(a_), (SPARR_MEMCPY_(&room_, any_item_, size_), \
                                           fn_(SPARR_IN_(name##_item, room_), (void *)any_ctx_))) \
        (void)result_; \
        return proof_ != SPARR_UNPROVEN_; \
    }
#else
#define SPARR_SPOIL_PROOF_() ((void)0)
#define SPARR_DEFINE_IS_ISOLATED_(name) \
    SPARR_INLINE_ bool name##_is_isolated_(const name *a_, name##_callback_ fn_) { \
        (void)a_, (void)fn_; \
        return false; \
    }
#endif

/* Starts each function of an array that tells of its items or its slots. */
#define SPARR_OBSERVE_(name) \
    if (name##_vectorises_) SPARR_SPOIL_PROOF_()

/* ======== simd/job.h ======== */

/* A job is all that a SIMD loop knows of a kernel and of the storage that it runs on. */

/* Hooks that tools/check-simd defines. The first stands right before each `for` that calls the
 * user's function and is meant to vectorise. The others describe the kernel f, and what was proven
 * of it. */
#ifndef SPARR_CHECKING_SIMD_
#define SPARR_LANE_LOOP_
#define SPARR_NOTE_KERNEL_(f, name)
#define SPARR_NOTE_PROOF_(pure)
#endif

#if SPARR_VECTOR_BYTES_
/* Keeps its text only in a build that has SIMD loops. */
#define SPARR_IF_SIMD_(...) __VA_ARGS__

/* The user's function, wrapped so that it needs no types. It writes to `target`, and may leave a
 * copy of that in `twin`, for pieces.h. An output reads `item`, and a spawn `i`. */
typedef bool (*sparr_kernel_)(void *target, void *twin, const void *item, uint32_t i,
                              const void *ctx);

/* Defines one, f##_simd_call_, from f##_bare_call_. */
#define SPARR_DEFINE_SIMD_CALL_(f, copies) \
    SPARR_THUNK_ bool f##_simd_call_(void *to_, void *twin_, const void *item_, uint32_t i_, \
                                     const void *ctx_) { \
        if (!(copies)) return f##_bare_call_(to_, item_, i_, ctx_); \
        SPARR_WITH_LOCAL_COPY_(f##_target_, f##_size_, to_, twin_, \
                               const bool result_ = f##_bare_call_(&local_, item_, i_, ctx_)) \
        return result_; \
    }

/* A copy of a block's first item, as cells or as a row of columns, and the lanes that take it. */
typedef struct {
    const void *item;
    const uint32_t *live; /* 0 for a hole */
} sparr_donor_;

/* A storage, as a SIMD loop sees it. Like a swarm's kind, it is a constant once that is inlined. */
typedef struct {
    bool rows;
    int holes;
    size_t item_size, item_align;
    /* Copies an item to itself and a twin by way of a local. NULL if that would show no pieces. */
    void (*copy_twice)(void *item, void *twin);
    /* The rest is for columns, whose fields only typed code can reach. */
    size_t columns_size;
    void (*peek)(const sparr_block_ *b, size_t lane, void *room);
    bool (*update)(const sparr_block_ *b, size_t lane, const sparr_donor_ *donor, sparr_kernel_ fn,
                   const void *ctx);
} sparr_storage_;

#define SPARR_STORAGE_OF_(name) \
    sparr_storage_of_(name##_has_rows_, name##_holes_, sizeof(name##_item), \
                      SPARR_ALIGN_OF_(name##_item))
SPARR_INLINE_ sparr_storage_ sparr_storage_of_(bool rows, int holes, size_t size, size_t align) {
    const sparr_storage_ storage = {rows, holes, size, align, NULL, 0, NULL, NULL};
    return storage;
}

SPARR_INLINE_ bool sparr_may_have_wide_members_(const sparr_storage_ *storage) {
    return SPARR_TRICK_WIDE_MEMBERS_ && !storage->columns_size && storage->item_align >= 8 &&
           storage->item_size <= 128;
}

typedef struct {
    sparr_storage_ storage;
    size_t size; /* of its target */
    bool pure;
    const void *ctx;
    void *memory, *out; /* of the stretch and of an output, which may be `restrict` */
    void *room;         /* for one item of columns */
    uint32_t *stage;    /* for a tile of an output's elements */
} sparr_job_;

/* Loops over the blocks of a pass's stretch, with their bytes taken from the job's memory. */
#define SPARR_EACH_BLOCK_IN_(name, job, pass, b) \
    for (sparr_block_ b = sparr_block_of_(0, (pass).begin, 0); \
         (b = sparr_block_in_(job, (pass).begin, \
                              name##_block_((name *)(pass).array, b.end, (pass).stretch_end))) \
             .live;)

SPARR_INLINE_ sparr_block_ sparr_block_in_(const sparr_job_ *job, size_t begin, sparr_block_ b) {
    const size_t stride = job->storage.columns_size ? 0 : 4 * SPARR_CELLS_(job->storage.item_size);
    b.bytes = (unsigned char *)job->memory + (b.live ? (b.first - begin) * stride : 0);
    return b;
}
#else
#define SPARR_IF_SIMD_(...)
#endif

/* ======== base/misuse.h ======== */

/* The checks for misuse, and every message that SPARR_ASSERT can show. Each sparr_may_ says whether
 * the caller may go on. */

#ifndef SPARR_ASSERT
#include <assert.h>
#define SPARR_ASSERT(condition) assert(condition) /* NOLINT(cert-dcl03-c) */
#endif

/* Reports misuse. The user's hook may return, so the caller must go on to leave the array whole. */
#define SPARR_MISUSE_(message) SPARR_ASSERT(0 && message) /* NOLINT(cert-dcl03-c) */

/* These stand in for the slot of a pointer that has none. Both are out of range, so never live. */
#define SPARR_FOREIGN_ SPARR_NONE
#define SPARR_MISALIGNED_ (SPARR_NONE - 1)

SPARR_OUTLINE_ void sparr_report_delete_(size_t slot) {
    if (slot == SPARR_FOREIGN_) {
        SPARR_MISUSE_("sparsearray: deleting a foreign pointer, which is not in this array");
    } else if (slot == SPARR_MISALIGNED_) {
        SPARR_MISUSE_("sparsearray: deleting a misaligned pointer, which is inside an item");
    } else {
        SPARR_MISUSE_("sparsearray: deleting a hole; was the item deleted twice?");
    }
}

SPARR_INLINE_ bool sparr_may_delete_(size_t slot, bool live) {
    if (!SPARR_LIKELY_(live)) sparr_report_delete_(slot);
    return live;
}

/* Defines a check that takes whether all is well. */
#define SPARR_DEFINE_CHECK_(function, message) \
    SPARR_INLINE_ bool function(bool allowed) { \
        if (!SPARR_LIKELY_(allowed)) { \
            SPARR_MISUSE_(message); \
        } \
        return allowed; \
    }

SPARR_DEFINE_CHECK_(sparr_may_delete_slot_, "sparsearray: deleting a slot that is out of range")
SPARR_DEFINE_CHECK_(sparr_may_use_slot_, "sparsearray: using a slot that is a hole or out of range")
SPARR_DEFINE_CHECK_(sparr_may_set_generation_,
                    "sparsearray: setting the generation of a slot that is out of range")
SPARR_DEFINE_CHECK_(
    sparr_may_mark_,
    "sparsearray: a range must begin and end on a multiple of 64, or end at the capacity")
SPARR_DEFINE_CHECK_(sparr_may_span_,
                    "sparsearray: the body of SPARR_FOREACH_SPAN added or deleted an item")
SPARR_DEFINE_CHECK_(sparr_may_go_on_,
                    "sparsearray: a loop over an unordered or packed array, or over a swarm that "
                    "is not stable, deleted another item than its current one")
SPARR_DEFINE_CHECK_(sparr_may_change_swarm_,
                    "sparsearray: a swarm cannot be cleared, freed, replaced, sorted, trimmed or "
                    "updated during one of its own passes, nor trimmed or updated while "
                    "parts of f_mark are still to run, nor sorted while it has marks")
SPARR_DEFINE_CHECK_(
    sparr_may_update_tiles_,
    "sparsearray: a TileSA or a ColumnSA cannot be updated during one of its own updates")
SPARR_DEFINE_CHECK_(sparr_check_unvisited_,
                    "sparsearray: the kernel of f_range on a TileSA must change its own item "
                    "through its pointer, and not with set")
SPARR_DEFINE_CHECK_(sparr_may_run_part_,
                    "sparsearray: the part that f_mark or f_part runs must be from 0 to parts - 1")
SPARR_DEFINE_CHECK_(
    sparr_check_callback_,
    "sparsearray: a callback of compact or sort_slots added to or deleted from its array")

/* ======== base/poison.h ======== */

/* Poisoning tells AddressSanitizer to report any use of some bytes. */

/* SPARR_POISONING_ is whether SPARR_POISON is set and AddressSanitizer is there to report. */
#if defined(SPARR_POISON) && defined(__SANITIZE_ADDRESS__)
#define SPARR_POISONING_ 1
#elif defined(SPARR_POISON) && defined(__has_feature)
#define SPARR_POISONING_ __has_feature(address_sanitizer)
#else
#define SPARR_POISONING_ 0
#endif

#if SPARR_POISONING_
#include <sanitizer/asan_interface.h>
/* These take a pointer to const, so GCC thinks that they read the memory. */
SPARR_ALLOW_UNWRITTEN_
SPARR_FN_ void sparr_poison_(void *memory, size_t size, bool on) {
    (on ? __asan_poison_memory_region : __asan_unpoison_memory_region)(memory, size);
}
SPARR_END_QUIET_
#else
SPARR_INLINE_ void sparr_poison_(void *memory, size_t size, bool on) {
    (void)memory, (void)size, (void)on;
}
#endif

/* ======== storage/rows.h ======== */

/* Storage as rows: each item is a whole struct, and so has an address. base/block.h explains the
 * functions. */

SPARR_INLINE_ void sparr_rows_load_(sparr_block_ b, size_t lane, size_t count, void *items,
                                    size_t size) {
    SPARR_MEMCPY_(items, (unsigned char *)b.bytes + lane * size, count * size);
}

SPARR_INLINE_ void sparr_rows_store_(sparr_block_ b, size_t lane, size_t count, const void *items,
                                     size_t size) {
    SPARR_MEMCPY_((unsigned char *)b.bytes + lane * size, items, count * size);
}

SPARR_INLINE_ void sparr_rows_move_(sparr_block_ to, sparr_block_ from, size_t count, size_t size) {
    SPARR_MEMCPY_(to.bytes, from.bytes, count * size);
}

SPARR_INLINE_ void sparr_rows_xor_(sparr_block_ b, void *item, size_t size) {
    sparr_xor_(item, b.bytes, size);
}

/* Which of `count` rows a pointer points to, or SPARR_FOREIGN_ or SPARR_MISALIGNED_. This compares
 * integers, because C gives no order to pointers into different objects. */
SPARR_INLINE_ size_t sparr_rows_locate_(const void *rows, size_t count, const void *item,
                                        size_t size) {
    const size_t offset = (size_t)((uintptr_t)item - (uintptr_t)rows);
    if (offset >= count * size) return SPARR_FOREIGN_;
    return offset % size == 0 ? offset / size : SPARR_MISALIGNED_;
}

/* ======== kernel/on_rows.h ======== */

/* Rows, as a pass sees them. A function gets the item itself. */

#define SPARR_DEFINE_ON_ROWS_(name) \
    SPARR_DESCRIBE_STORAGE_(name, SPARR_IN_ROWS_, SPARR_HOLES_ANYWHERE_, false); \
    typedef char name##_room_; \
    typedef void *SPARR_RESTRICT_ name##_memory_; \
    SPARR_AT_SLOT_(name, uint8_t *, note_, (uint8_t *)NULL) \
    SPARR_AT_SLOT_(name, const sparr_visit_ **, visits_, (const sparr_visit_ **)NULL) \
    SPARR_INLINE_ const name##_item *name##_peek_(const sparr_block_ *b_, size_t lane_, \
                                                  void *room_) { \
        (void)room_; \
        return (const name##_item *)b_->bytes + lane_; \
    } \
    SPARR_INLINE_ bool name##_visit_(name *a_, const sparr_block_ *b_, size_t lane_, \
                                     sparr_visiting_ how_, name##_callback_ fn_, void *ctx_) { \
        (void)a_, (void)how_; \
        return fn_((name##_item *)b_->bytes + lane_, ctx_); \
    } \
    SPARR_IF_SIMD_( \
        SPARR_INLINE_ sparr_storage_ name##_storage_(void) { return SPARR_STORAGE_OF_(name); })

/* ======== slots/cursor.h ======== */

/* A cursor is the place of a loop whose body may add and delete. In a block it counts along the
 * runs of a mask with few holes, and scans the bits of any other, so that its branches predict well
 * in both. A debug build always scans, because it can do that without a call. */

typedef struct {
    bool more;
    /* The position is origin + slot * stride, which the loop makes a slot or an item's address.
     * Stepping an address is up to a quarter faster than working it out for each item. */
    uintptr_t position, origin;
    size_t stride;
    uintptr_t base, last;   /* the positions of lane 0, and of where the counting stops */
    uint64_t singles, runs; /* the lanes that are still to scan, and to count along */
    const uint64_t *word;   /* the block's mask, or a swarm's number of deletes */
    uint64_t
        seen; /* what the slots looked like before the body, which shows whether it changed them */
} sparr_cursor_;

SPARR_INLINE_ sparr_cursor_ sparr_cursor_of_(uintptr_t origin, size_t stride) {
    const sparr_cursor_ c = {false, origin, origin, stride, 0, 0, 0, 0, NULL, 0};
    return c;
}

SPARR_INLINE_ void sparr_cursor_scan_(sparr_cursor_ *c) {
    c->position = c->base + sparr_pop_lowest_(&c->singles) * c->stride;
}

SPARR_INLINE_ void sparr_cursor_start_run_(sparr_cursor_ *c) {
    const size_t first = sparr_lowest_(c->runs);
    c->last = c->base + sparr_pop_run_(&c->runs) * c->stride;
    c->position = c->base + first * c->stride;
}

/* Moves to the first item of a block. Every branch sets `position` last. Clang merges the branches'
 * last stores, and if those went to different members it would keep the whole cursor in memory. */
SPARR_INLINE_ void sparr_cursor_enter_(sparr_cursor_ *c, uint64_t live, uintptr_t base) {
    c->last = c->base = base;
    if (!SPARR_TRICK_NO_CALLS_ && live == SPARR_ALL_) {
        c->last += 63 * c->stride;
        c->position = base;
    } else if (!SPARR_TRICK_NO_CALLS_ && sparr_dense_(live)) {
        c->runs = live;
        sparr_cursor_start_run_(c);
    } else {
        c->singles = live;
        sparr_cursor_scan_(c);
    }
}

/* Notes the mask just before a loop's body. The compiler can then drop the check for a change from
 * every path on which the body cannot have made one. */
#define SPARR_SEE_MASK_(c) ((void)((c).seen = *(c).word))

/* Takes in what the body has done to the block's mask. */
SPARR_INLINE_ void sparr_cursor_catch_up_(sparr_cursor_ *c) {
    if (SPARR_LIKELY_(*c->word == c->seen)) return;
    c->singles = *c->word & sparr_bits_from_((size_t)(c->position - c->base) / c->stride) << 1;
    c->runs = 0;
    c->last = c->base;
}

/* Moves to the block's next item, and says whether there is one. */
SPARR_INLINE_ bool sparr_cursor_advance_(sparr_cursor_ *c) {
    if (SPARR_ODDS_(c->position < c->last, 0.9))
        c->position += c->stride;
    else if (SPARR_ODDS_(c->singles, 0.95))
        sparr_cursor_scan_(c);
    else if (c->runs)
        sparr_cursor_start_run_(c);
    else
        return false;
    return true;
}

/* The usual case of that without a call, for a debug build. It is false, and has done nothing, if
 * the mask has changed or there is nothing to scan, as in slots that have no masks. */
#if SPARR_TRICK_NO_CALLS_
#define SPARR_TRY_ADVANCE_(c) \
    ((c).singles && *(c).word == (c).seen && \
     ((c).position = (c).base + SPARR_LOWEST_((c).singles) * (c).stride, \
      (c).singles &= (c).singles - 1, true))
#else
#define SPARR_TRY_ADVANCE_(c) false
#endif

/* ======== slots/summary.h ======== */

/* A summary is a set of bits in which the next set bit is found in O(log64 n). Its words are
 * followed by a second level with one bit for each word that is not empty, and so on up to a level
 * of one word. */

/* Room for every level: bits/64 + bits/64^2 + ..., rounded up at each of at most five. */
#define SPARR_SUMMARY_WORDS_(bits) ((size_t)(bits) / 63 + 5)

/* Each word is stored XORed with `flip`, which is 0 or SPARR_ALL_. The second suits a summary whose
 * bits must all start out set, since a new array is all zero bytes. */

/* Sets or clears some bits of one word. */
SPARR_OUTLINE_ void sparr_summary_change_(uint64_t *level, size_t bits, uint64_t flip, size_t index,
                                          uint64_t mask, bool on) {
    for (;;) {
        const uint64_t old = level[index];
        level[index] = on != (flip != 0) ? old | mask : old & ~mask;
        if (bits <= 64 || (old == flip) == (level[index] == flip)) return;
        bits = SPARR_WORDS_(bits);
        level += bits;
        mask = sparr_bit_(index);
        index /= 64;
    }
}

SPARR_INLINE_ void sparr_summary_set_(uint64_t *level, size_t bits, uint64_t flip, size_t index,
                                      bool on) {
    sparr_summary_change_(level, bits, flip, index / 64, sparr_bit_(index), on);
}

/* The lowest set bit >= from, or SPARR_NONE. */
SPARR_OUTLINE_ SPARR_READS_ONLY_ size_t sparr_summary_next_(const uint64_t *level, size_t bits,
                                                            uint64_t flip, size_t from) {
    if (from >= bits) return SPARR_NONE;
    size_t index = from / 64;
    uint64_t word = (level[index] ^ flip) & sparr_bits_from_(from);
    if (!word) {
        const size_t words = SPARR_WORDS_(bits);
        if (words == 1) return SPARR_NONE;
        index = sparr_summary_next_(level + words, words, flip, index + 1);
        if (index == SPARR_NONE) return SPARR_NONE;
        word = level[index] ^ flip;
    }
    const size_t found = index * 64 + sparr_lowest_(word);
    return found < bits ? found : SPARR_NONE;
}

/* The highest set bit < end, or SPARR_NONE. The flip must be 0, and `end` at most `bits`. */
SPARR_FN_ SPARR_READS_ONLY_ size_t sparr_summary_prev_(const uint64_t *level, size_t bits,
                                                       size_t end) {
    if (end == 0) return SPARR_NONE;
    const size_t last = end - 1, words = SPARR_WORDS_(bits);
    const uint64_t rest = level[last / 64] << (63 - last % 64);
    if (rest) return last - 63 + sparr_highest_(rest);
    const size_t index = sparr_summary_prev_(level + words, words, last / 64);
    return index == SPARR_NONE ? SPARR_NONE : index * 64 + sparr_highest_(level[index]);
}

/* Whether the summary has a bit for just those of the `count` words that differ from flip. */
SPARR_FN_ bool sparr_summary_check_(const uint64_t *level, const uint64_t *words, size_t count,
                                    uint64_t flip) {
    for (size_t i = 0; i < SPARR_WORDS_(count) * 64; i++) {
        const bool set = sparr_bits_get_(level, i) != (flip != 0);
        if (set != (i < count ? words[i] != flip : flip != 0)) return false;
    }
    count = SPARR_WORDS_(count);
    return count == 1 || sparr_summary_check_(level + count, level, count, flip);
}

/* ======== slots/bitmap.h ======== */

/* Slots as one bit each, followed by two summaries that have one bit for each word. `used` finds
 * the next word that has an item and `open` the next that has a hole, so take, release and next
 * cost O(log64 N) at worst and O(1) within a word. */

#define SPARR_BITMAP_WORDS_(capacity) \
    (SPARR_WORDS_(capacity) + 2 * SPARR_SUMMARY_WORDS_(SPARR_WORDS_(capacity)))

typedef struct {
    size_t count;
    size_t first_open; /* every word below this one is full */
} sparr_bitmap_head_;

typedef struct {
    sparr_bitmap_head_ *head;
    uint64_t *words, *used, *open;
    size_t word_count, capacity;
} sparr_bitmap_;

/* `words` has SPARR_BITMAP_WORDS_(capacity) words: the slots' own, then the two summaries. */
SPARR_INLINE_ sparr_bitmap_ sparr_bitmap_of_(sparr_bitmap_head_ *head, uint64_t *words,
                                             size_t capacity) {
    const size_t count = SPARR_WORDS_(capacity);
    uint64_t *const used = words + count;
    const sparr_bitmap_ v = {head,  words,   used, used + SPARR_SUMMARY_WORDS_(count),
                             count, capacity};
    return v;
}

/* Brings the summaries up to date with a word that was `old`. */
SPARR_OUTLINE_ void sparr_bitmap_summarise_(uint64_t *words, size_t capacity, size_t index,
                                            uint64_t old) {
    const sparr_bitmap_ v = sparr_bitmap_of_(NULL, words, capacity);
    const uint64_t word = words[index];
    if ((old == 0) != (word == 0)) sparr_summary_set_(v.used, v.word_count, 0, index, word != 0);
    if ((old == SPARR_ALL_) != (word == SPARR_ALL_))
        sparr_summary_set_(v.open, v.word_count, SPARR_ALL_, index, word != SPARR_ALL_);
}

/* Every change to a word goes through here, to keep the summaries in step. */
SPARR_INLINE_ void sparr_bitmap_set_word_(sparr_bitmap_ v, size_t index, uint64_t word) {
    const uint64_t old = v.words[index];
    v.words[index] = word;
    if (!SPARR_LIKELY_(old + 1 > 1 && word + 1 > 1)) /* one is empty or full */
        sparr_bitmap_summarise_(v.words, v.capacity, index, old);
}

/* The lowest word >= index that has an item, or SPARR_NONE. */
SPARR_INLINE_ size_t sparr_bitmap_used_word_(sparr_bitmap_ v, size_t index) {
    if (SPARR_LIKELY_(index < v.word_count && v.words[index])) return index;
    return sparr_summary_next_(v.used, v.word_count, 0, index);
}

/* The lowest word >= index that is not all ones, or SPARR_NONE. */
SPARR_INLINE_ size_t sparr_bitmap_open_word_(sparr_bitmap_ v, size_t index) {
    if (SPARR_LIKELY_(index < v.word_count && v.words[index] != SPARR_ALL_)) return index;
    return sparr_summary_next_(v.open, v.word_count, SPARR_ALL_, index);
}

SPARR_INLINE_ bool sparr_bitmap_live_(sparr_bitmap_ v, size_t slot) {
    return slot < v.capacity && sparr_bits_get_(v.words, slot);
}

SPARR_INLINE_ size_t sparr_bitmap_take_at_(sparr_bitmap_ v, size_t slot) {
    sparr_bitmap_set_word_(v, slot / 64, v.words[slot / 64] | sparr_bit_(slot));
    v.head->count++;
    return slot;
}

/* There must be one. */
SPARR_INLINE_ size_t sparr_bitmap_lowest_hole_(sparr_bitmap_ v) {
    const size_t index = v.head->first_open = sparr_bitmap_open_word_(v, v.head->first_open);
    return index * 64 + sparr_lowest_(~v.words[index]);
}

SPARR_INLINE_ size_t sparr_bitmap_take_(sparr_bitmap_ v) {
    if (v.head->count == v.capacity) return SPARR_NONE;
    return sparr_bitmap_take_at_(v, sparr_bitmap_lowest_hole_(v));
}

/* Takes the lowest holes of the first word that has any. */
SPARR_INLINE_ sparr_block_ sparr_bitmap_take_block_(sparr_bitmap_ v, size_t max) {
    if (v.head->count == v.capacity) return sparr_no_block_();
    const size_t index = v.head->first_open = sparr_bitmap_open_word_(v, v.head->first_open);
    const uint64_t taken =
        sparr_lowest_bits_(~v.words[index] & sparr_bits_between_(index, 0, v.capacity), max);
    sparr_bitmap_set_word_(v, index, v.words[index] | taken);
    v.head->count += sparr_popcount_(taken);
    return sparr_block_of_(index * 64, index * 64 + 64, taken);
}

/* Makes holes of some live slots of one word. `count` is how many bits are set in `bits`. */
SPARR_INLINE_ void sparr_bitmap_release_bits_(sparr_bitmap_ v, size_t index, uint64_t bits,
                                              size_t count) {
    sparr_bitmap_set_word_(v, index, v.words[index] & ~bits);
    v.head->count -= count;
    v.head->first_open = sparr_min_(v.head->first_open, index);
}

SPARR_INLINE_ size_t sparr_bitmap_release_(sparr_bitmap_ v, size_t slot) {
    sparr_bitmap_release_bits_(v, slot / 64, sparr_bit_(slot), 1);
    return slot;
}

SPARR_INLINE_ uint64_t sparr_bitmap_release_block_(sparr_bitmap_ v, size_t first, uint64_t mask) {
    mask &= v.words[first / 64];
    if (mask) sparr_bitmap_release_bits_(v, first / 64, mask, sparr_popcount_(mask));
    return mask;
}

/* Empties the words [first, end), of which there is at least one. */
SPARR_FN_ void sparr_bitmap_release_words_(sparr_bitmap_ v, size_t first, size_t end) {
    size_t holes = 0;
    for (size_t i = first; i < end; i++)
        if (v.words[i] != SPARR_ALL_) holes += sparr_popcount_(~v.words[i]);
    SPARR_MEMSET_(v.words + first, 0, (end - first) * sizeof *v.words);
    for (size_t i = first / 64; i < SPARR_WORDS_(end); i++) {
        const uint64_t mask = sparr_bits_between_(i, first, end);
        sparr_summary_change_(v.used, v.word_count, 0, i, mask, false);
        sparr_summary_change_(v.open, v.word_count, SPARR_ALL_, i, mask, true);
    }
    v.head->count -= 64 * (end - first) - holes;
    v.head->first_open = sparr_min_(v.head->first_open, first);
}

SPARR_INLINE_ sparr_block_ sparr_bitmap_block_(sparr_bitmap_ v, size_t from, size_t limit) {
    const size_t index = sparr_bitmap_used_word_(v, from / 64);
    if (index == SPARR_NONE || index * 64 >= limit) return sparr_no_block_();
    return sparr_block_of_(index * 64, index * 64 + 64, v.words[index]);
}

SPARR_INLINE_ size_t sparr_bitmap_next_(sparr_bitmap_ v, size_t slot) {
    if (slot >= v.capacity) return SPARR_NONE;
    const uint64_t rest = v.words[slot / 64] >> slot % 64;
    if (rest) return slot + sparr_lowest_(rest);
    const size_t index = sparr_bitmap_used_word_(v, slot / 64 + 1);
    return index == SPARR_NONE ? SPARR_NONE : index * 64 + sparr_lowest_(v.words[index]);
}

/* The highest live slot < end, or SPARR_NONE. `used` comes right after the slots' words, so those
 * can be searched as one more level of it. */
SPARR_INLINE_ size_t sparr_bitmap_prev_(sparr_bitmap_ v, size_t end) {
    return sparr_summary_prev_(v.words, v.capacity, sparr_min_(end, v.capacity));
}

/* Takes `count` holes that lie side by side. There is at least one. */
SPARR_INLINE_ void sparr_bitmap_take_run_(sparr_bitmap_ v, size_t first, size_t count) {
    for (size_t i = first / 64; i < SPARR_WORDS_(first + count); i++)
        sparr_bitmap_set_word_(v, i, v.words[i] | sparr_bits_between_(i, first, first + count));
    v.head->count += count;
}

SPARR_INLINE_ size_t sparr_bitmap_run_end_(sparr_bitmap_ v, size_t slot) {
    const uint64_t holes = ~v.words[slot / 64] >> slot % 64;
    if (holes) return slot + sparr_lowest_(holes);
    const size_t index = sparr_bitmap_open_word_(v, slot / 64 + 1);
    return index == SPARR_NONE ? v.capacity : index * 64 + sparr_lowest_(~v.words[index]);
}

SPARR_INLINE_ void sparr_bitmap_clear_(sparr_bitmap_ v) {
    for (size_t i = sparr_bitmap_used_word_(v, 0); i != SPARR_NONE;
         i = sparr_bitmap_used_word_(v, i + 1))
        sparr_bitmap_set_word_(v, i, 0);
    v.head->count = v.head->first_open = 0;
}

/* Visits only the words that either array uses. Their capacities may differ. */
SPARR_INLINE_ bool sparr_bitmap_copy_(sparr_bitmap_ dst, sparr_bitmap_ src) {
    if (sparr_bitmap_next_(src, dst.capacity) != SPARR_NONE) return false;
    for (size_t i = 0;; i++) {
        i = sparr_min_(sparr_bitmap_used_word_(dst, i), sparr_bitmap_used_word_(src, i));
        if (i == SPARR_NONE) break;
        sparr_bitmap_set_word_(dst, i, i < src.word_count ? src.words[i] : 0);
    }
    *dst.head = *src.head;
    return true;
}

/* Checks all but `open`. */
SPARR_FN_ bool sparr_bitmap_check_items_(sparr_bitmap_ v) {
    size_t count = 0;
    for (size_t i = 0; i < v.word_count; i++) {
        if (i < v.head->first_open && v.words[i] != SPARR_ALL_) return false;
        count += sparr_popcount_(v.words[i]);
    }
    const size_t tail = v.capacity % 64;
    if (tail && v.words[v.word_count - 1] >> tail) return false;
    return count == v.head->count && sparr_summary_check_(v.used, v.words, v.word_count, 0);
}

SPARR_FN_ bool sparr_bitmap_check_(sparr_bitmap_ v) {
    return sparr_bitmap_check_items_(v) &&
           sparr_summary_check_(v.open, v.words, v.word_count, SPARR_ALL_);
}

/* Moves a cursor into the first block with an item from a word on, or ends its loop. */
SPARR_INLINE_ void sparr_bitmap_enter_(const sparr_bitmap_ *v, sparr_cursor_ *c, size_t index) {
    index = sparr_bitmap_used_word_(*v, index);
    c->more = index != SPARR_NONE;
    if (!c->more) return;
    c->word = &v->words[index];
    sparr_cursor_enter_(c, *c->word, c->origin + index * 64 * c->stride);
}

SPARR_INLINE_ void sparr_bitmap_begin_(const sparr_bitmap_ *v, sparr_cursor_ *c) {
    sparr_bitmap_enter_(v, c, 0);
}

SPARR_INLINE_ void sparr_bitmap_step_(const sparr_bitmap_ *v, sparr_cursor_ *c) {
    sparr_cursor_catch_up_(c);
    if (!sparr_cursor_advance_(c)) sparr_bitmap_enter_(v, c, (size_t)(c->word - v->words) + 1);
}

/* ======== base/hash.h ======== */

/* The hash of one item; an array's hash is the sum over its live items. Users store and exchange
 * these values, so they never change: docs/formats.md defines them. */

/* Little-endian on every machine. Compilers make one load of it. */
SPARR_INLINE_ uint64_t sparr_load32_(const unsigned char *bytes) {
    return (uint32_t)bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 |
           (uint32_t)bytes[3] << 24;
}

/* The last 1 to 7 bytes of an item, filled up with zeros. */
SPARR_INLINE_ uint64_t sparr_load_tail_(const unsigned char *bytes, size_t size) {
    uint64_t word = size >= 4 ? sparr_load32_(bytes) : 0;
    for (size_t i = size / 4 * 4; i < size; i++) word |= (uint64_t)bytes[i] << 8 * i;
    return word;
}

/* SplitMix64's output function. It is one-to-one, so a change within a word always shows. */
SPARR_INLINE_ uint64_t sparr_mix_(uint64_t x) {
    x = (x ^ x >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    x = (x ^ x >> 27) * UINT64_C(0x94d049bb133111eb);
    return x ^ x >> 31;
}

/* Each 8 bytes are mixed with a key made from their place in the array. No step waits for the one
 * before, so the processor can overlap the multiplies. */
SPARR_INLINE_ uint64_t sparr_hash_item_(const void *item, size_t size, size_t slot) {
    const uint64_t stride = UINT64_C(0x9e3779b97f4a7c15);
    const unsigned char *bytes = (const unsigned char *)item;
    uint64_t key = (uint64_t)slot * ((size + 7) / 8) * stride, sum = 0;
    for (; size >= 8; size -= 8, bytes += 8) {
        key += stride;
        sum += sparr_mix_(key + (sparr_load32_(bytes) | sparr_load32_(bytes + 4) << 32));
    }
    return size ? sum + sparr_mix_(key + stride + sparr_load_tail_(bytes, size)) : sum;
}

/* ======== storage/turning.h ======== */

/* Turning a tile into rows and back, four cells of four lanes at a time, or of eight with wide
 * vectors. */

#if SPARR_VECTOR_BYTES_ && SPARR_GCC_ != 11
#define SPARR_TURNS_ true
#define SPARR_SHUFFLE_(a, b, order) __builtin_shufflevector(a, b, SPARR_UNWRAP_ order)
#define SPARR_ROW_(j) *(const vector *)(tile + 64 * sparr_min_(k + j, cells - 1))

/* Declares `turned`, the four vectors LINE(0) to LINE(3) with each square of 4 by 4 transposed. */
#define SPARR_TURN_LINES_(vector, LINE, low, high, evens, odds) \
    const vector a = SPARR_SHUFFLE_(LINE(0), LINE(1), low), \
                 b = SPARR_SHUFFLE_(LINE(2), LINE(3), low), \
                 c = SPARR_SHUFFLE_(LINE(0), LINE(1), high), \
                 d = SPARR_SHUFFLE_(LINE(2), LINE(3), high); \
    const vector turned[4] = {SPARR_SHUFFLE_(a, b, evens), SPARR_SHUFFLE_(a, b, odds), \
                              SPARR_SHUFFLE_(c, d, evens), SPARR_SHUFFLE_(c, d, odds)}
#define SPARR_TURN_FOURS_(vector, LINE) \
    SPARR_TURN_LINES_(vector, LINE, (0, 4, 1, 5), (2, 6, 3, 7), (0, 1, 4, 5), (2, 3, 6, 7))
#define SPARR_TURN_EIGHTS_(vector, LINE) \
    SPARR_TURN_LINES_(vector, LINE, (0, 8, 1, 9, 4, 12, 5, 13), (2, 10, 3, 11, 6, 14, 7, 15), \
                      (0, 1, 8, 9, 4, 5, 12, 13), (2, 3, 10, 11, 6, 7, 14, 15))

/* Defines a function that turns the first `lanes` lanes of a tile, and gives the next place. */
#define SPARR_DEFINE_TURN_(function, lanes, turn) \
    SPARR_INLINE_ unsigned char *function(unsigned char *out, const uint32_t *tile, \
                                          const uint32_t *steps, size_t cells) { \
        typedef uint32_t vector __attribute__((__vector_size__(4 * lanes), __may_alias__)); \
        typedef uint32_t four __attribute__((__vector_size__(16))); \
        unsigned char *places[lanes]; \
        SPARR_UNROLL_ALL_ \
        for (size_t i = 0; i < lanes; i++) places[i] = out, out += steps[i]; \
        SPARR_UNROLL_ALL_ \
        for (size_t next = 0; next < cells; next += 4) { \
            const size_t k = cells < 4 ? 0 : sparr_min_(next, cells - 4); \
            turn(vector, SPARR_ROW_); \
            SPARR_UNROLL_ALL_ \
            for (size_t i = 0; i < lanes; i++) { \
                const vector v = turned[i % 4]; \
                const four part = \
                    i < 4 ? SPARR_SHUFFLE_(v, v, (0, 1, 2, 3)) \
                          : SPARR_SHUFFLE_(v, v, (lanes - 4, lanes - 3, lanes - 2, lanes - 1)); \
                SPARR_MEMCPY_(places[i] + 4 * k, &part, 16); \
            } \
        } \
        return out; \
    }
SPARR_DEFINE_TURN_(sparr_turn_four_, 4, SPARR_TURN_FOURS_)
SPARR_DEFINE_TURN_(sparr_turn_eight_, 8, SPARR_TURN_EIGHTS_)

/* Copies the first `count` lanes out. After each it moves on by that lane's step, so one whose step
 * is 0 is overwritten. It may write one row too many, or 16 bytes if that is more. */
SPARR_INLINE_ void sparr_turn_out_(unsigned char *out, const uint32_t *tile, const uint32_t *steps,
                                   size_t count, size_t cells) {
    for (size_t lane = 0; lane < count; lane += SPARR_VECTOR_BYTES_ / 4)
        out = SPARR_VECTOR_BYTES_ == 32 ? sparr_turn_eight_(out, tile + lane, steps + lane, cells)
                                        : sparr_turn_four_(out, tile + lane, steps + lane, cells);
}

/* Copies four lines of four cells, and makes their columns the lines. The steps are in bytes. */
SPARR_INLINE_ void sparr_transpose_(char *to, size_t to_step, const char *from, size_t from_step) {
    typedef uint32_t four __attribute__((__vector_size__(16), __may_alias__, __aligned__(4)));
#define SPARR_LINE_(i) *(const four *)(from + i * from_step)
    SPARR_TURN_FOURS_(four, SPARR_LINE_);
    SPARR_UNROLL_ALL_
    for (size_t i = 0; i < 4; i++) *(four *)(to + i * to_step) = turned[i];
}
#else
#define SPARR_TURNS_ false
#define sparr_turn_out_(out, tile, steps, count, cells) ((void)(out))
#define sparr_transpose_(to, to_step, from, from_step) ((void)(to), (void)(from))
#endif

/* Makes a visit's copies from a tile, or stores them `back`. An item's last four cells may overlap
 * the four before. */
SPARR_INLINE_ void sparr_turn_visit_(void *tile, const sparr_visit_ *visit, size_t size,
                                     bool back) {
    const size_t stride = visit->stride, cells = SPARR_CELLS_(size);
    for (uint64_t rest = visit->lanes; rest;) {
        const size_t lane = sparr_lowest_(rest), count = sparr_pop_run_(&rest) + 1 - lane,
                     fours = cells >= 4 && SPARR_TURNS_ ? count - count % 4 : 0;
        uint32_t *const lanes = (uint32_t *)tile + visit->slot % 64 + lane;
        char *const rows = (char *)visit->copies + lane * stride;
        for (size_t next = 0; fours && next < cells; next += 4) {
            const size_t k = sparr_min_(next, cells - 4);
            for (size_t i = 0; i < fours; i += 4)
                if (back)
                    sparr_transpose_((char *)(lanes + i + 64 * k), 256, rows + i * stride + 4 * k,
                                     stride);
                else
                    sparr_transpose_(rows + i * stride + 4 * k, stride,
                                     (char *)(lanes + i + 64 * k), 256);
        }
        for (size_t i = fours; i < count; i++)
            if (back)
                sparr_cells_store_(lanes + i, rows + i * stride, size);
            else
                sparr_cells_load_(lanes + i, rows + i * stride, size);
    }
}

/* ======== storage/tiles.h ======== */

/* Storage as tiles. An item is cut into 32-bit cells, whatever its fields are. A tile holds 64
 * slots: the first cell of each, then their second cell, and so on. So one vector load gets the
 * same field of neighbouring items, at an offset that does not depend on the capacity. A block's
 * bytes are the first cell of its lane 0, and base/block.h explains the functions. */

/* Each tile has a byte, its note, which is one of these:
 *
 *     1 to 64                  it had so many items when its holes were filled with copies of one;
 *                              in birth order, only those up to a multiple of eight lanes
 *     SPARR_VISITED_ + lane    a range is visiting that lane
 *     0                        neither; any store makes the first kind of note 0 */
enum { SPARR_VISITED_ = 128 };

/* Only tiles have a note. A test for NULL would make Clang's analyser doubt the array's address. */
SPARR_INLINE_ void sparr_tile_written_(bool tiled, uint8_t *note) {
    if (tiled && *note < SPARR_VISITED_) *note = 0;
}

/* A slot's first cell, where the tiles start `offset` bytes into the array. This is one step from
 * the array's address, because Clang follows only six steps back from a cell to learn which object
 * it is in. */
SPARR_INLINE_ void *sparr_tiles_place_(void *array, size_t offset, size_t slot, size_t size) {
    return (unsigned char *)array +
           (offset + 4 * (slot / 64 * 64 * SPARR_CELLS_(size) + slot % 64));
}

SPARR_INLINE_ void sparr_tiles_load_(sparr_block_ b, size_t lane, size_t count, void *items,
                                     size_t size) {
    for (size_t i = 0; i < count; i++)
        sparr_cells_load_((const uint32_t *)b.bytes + lane + i, (unsigned char *)items + i * size,
                          size);
}

SPARR_INLINE_ void sparr_tiles_store_(sparr_block_ b, size_t lane, size_t count, const void *items,
                                      size_t size) {
    for (size_t i = 0; i < count; i++)
        sparr_cells_store_((uint32_t *)b.bytes + lane + i, (const unsigned char *)items + i * size,
                           size);
}

/* Copies a constant number of lanes, from lane `first` on. */
SPARR_INLINE_ void sparr_lanes_move_(sparr_block_ to, sparr_block_ from, size_t first, size_t lanes,
                                     size_t size) {
    SPARR_UNROLL_MORE_
    for (size_t k = 0; k < SPARR_CELLS_(size); k++)
        SPARR_MEMCPY_((uint32_t *)to.bytes + first + 64 * k,
                      (const uint32_t *)from.bytes + first + 64 * k, 4 * lanes);
}

SPARR_INLINE_ void sparr_tiles_move_(sparr_block_ to, sparr_block_ from, size_t count,
                                     size_t size) {
    if (count == 64)
        SPARR_MEMCPY_(to.bytes, from.bytes, SPARR_CELLS_(size) * 64 * 4);
    else if (count < 4)
        for (size_t i = 0; i < count; i++) sparr_lanes_move_(to, from, i, 1, size);
    else
        for (size_t i = 0; i < count; i += 4)
            sparr_lanes_move_(to, from, sparr_min_(i, count - 4), 4, size);
}

SPARR_INLINE_ void sparr_tiles_xor_(sparr_block_ b, void *item, size_t size) {
    for (size_t at = 0; at < size; at += 4)
        sparr_xor_((unsigned char *)item + at, (const uint32_t *)b.bytes + 16 * at,
                   sparr_min_(4, size - at));
}

/* ======== slots/generations.h ======== */

/* A slot's generation counts how often the slot was taken, which lets a handle tell its own item
 * from a later one in the same slot. Counting takes rather than deletes leaves every way of
 * deleting as fast as it is without generations. */

/* A copy from a larger array has no room for the generations past its capacity. It keeps their
 * highest as `dropped`, and a copy back gives that to them all, so stale handles stay stale. */
typedef struct {
    size_t top;       /* every generation from here on is 0, which bounds the cost of a copy */
    uint32_t dropped; /* stands for the generations from the capacity up to `top`, if any */
} sparr_generations_head_;

typedef struct {
    uint32_t *values; /* NULL in an array that keeps none */
    sparr_generations_head_ *head;
} sparr_generations_;

SPARR_INLINE_ sparr_generations_ sparr_generations_of_(uint32_t *values,
                                                       sparr_generations_head_ *head) {
    const sparr_generations_ g = {values, head};
    return g;
}

SPARR_INLINE_ void sparr_generations_set_(sparr_generations_ g, size_t slot, uint32_t value) {
    g.values[slot] = value;
    if (value && slot >= g.head->top) g.head->top = slot + 1;
}

/* Counts a take of each live lane of a block. */
SPARR_INLINE_ void sparr_generations_bump_(sparr_generations_ g, size_t first, uint64_t live) {
    g.head->top = sparr_max_(g.head->top, first + sparr_highest_(live) + 1);
    if (live == SPARR_ALL_)
        for (size_t lane = 0; lane < 64; lane++) (g.values + first)[lane]++;
    else
        while (live) g.values[first + sparr_pop_lowest_(&live)]++;
}

SPARR_INLINE_ void sparr_generations_copy_(sparr_generations_ dst, size_t dst_capacity,
                                           sparr_generations_ src, size_t src_capacity) {
    sparr_generations_head_ head = *src.head;
    const size_t held = sparr_min_(head.top, src_capacity),
                 fit = sparr_min_(head.top, dst_capacity);
    const size_t used = sparr_min_(dst.head->top, dst_capacity);
    SPARR_MEMCPY_(dst.values, src.values, sparr_min_(held, fit) * sizeof *dst.values);
    for (size_t slot = held; slot < fit; slot++) dst.values[slot] = head.dropped;
    if (used > fit) SPARR_MEMSET_(dst.values + fit, 0, (used - fit) * sizeof *dst.values);
    for (size_t slot = fit; slot < held; slot++)
        if (src.values[slot] > head.dropped) head.dropped = src.values[slot];
    *dst.head = head;
}

/* ======== api/generator.h ======== */

/* What a generator is written with, and the checks on its arguments. The name of a check's typedef
 * or assertion is what the user reads in the compiler's error.
 *
 * A generator declares a struct, says where its parts are in that, and names the sets of functions
 * that it has. Inside these macros every parameter and local ends in an underscore, so that none
 * hides a name of the user's. */

/* Opens a generator, which SPARR_END_ closes. The user's #pragma pack, if any, is still in force
 * afterwards. No function may return an array, which is how one is refused as T. */
#define SPARR_BEGIN_PACKED_(name, T) \
    SPARR_QUIET_ \
    SPARR_MAY_REPEAT_ typedef struct name name; \
    typedef T name##_item; \
    typedef name##_item name##_item_must_not_be_an_array_(void); \
    SPARR_STATIC_ASSERT_(sizeof(name##_item) > 0, name##_item_must_not_be_empty_); \
    SPARR_STATIC_ASSERT_(SPARR_TRIVIAL_(name##_item), name##_item_must_be_trivially_copyable_)

/* The same, but it lifts any #pragma pack. */
#define SPARR_BEGIN_(name, T) \
    SPARR_BEGIN_PACKED_(name, T); \
    SPARR_UNPACK_ \
    typedef struct { \
        char before; \
        name##_item item; \
    } name##_probe_

/* C99 has no alignof, so this measures the padding that the probe needs before its item. */
#define SPARR_ITEM_ALIGN_(name) (sizeof(name##_probe_) - sizeof(name##_item))

/* Declares name##_capacity_. N is expanded only here, at file scope, where a name in it cannot be
 * mistaken for a local of ours. */
#define SPARR_CAPACITY_(name, N) \
    SPARR_STATIC_ASSERT_((N) >= 1 && (uint64_t)(N) <= SPARR_MAX_CAPACITY_, \
                         name##_capacity_must_be_from_1_to_INT_MAX_); \
    enum { name##_capacity_ = (int)(N) }

/* Defines a function, such as name##_slots_(a), that gives one part of an array. The expression may
 * use the array as `a_`. Every fixed array has slots_ and generations_. */
#define SPARR_PART_(name, type, part_, expression) \
    SPARR_INLINE_ type name##_##part_(const name *array_) { \
        name *const a_ = (name *)array_; \
        (void)a_; \
        return expression; \
    }

#define SPARR_GENERATIONS_(name, any, expression) \
    enum { name##_generational_ = any }; \
    SPARR_PART_(name, sparr_generations_, generations_, expression)
#define SPARR_NO_GENERATIONS_(name) \
    SPARR_GENERATIONS_(name, false, sparr_generations_of_(NULL, NULL))

/* The same for a part that depends on a slot, `slot_`. Every fixed array has place_, which says
 * where the storage keeps that. */
#define SPARR_AT_SLOT_(name, type, part_, expression) \
    SPARR_INLINE_ type name##_##part_(const name *array_, size_t slot_) { \
        name *const a_ = (name *)array_; \
        (void)a_, (void)slot_; \
        return expression; \
    }

/* Closes a generator. The typedef is there to take the user's semicolon. */
#define SPARR_END_(name) \
    SPARR_RESTORE_ \
    typedef name name##_end_

/* ======== api/poison.h ======== */

/* Under SPARR_POISON, a deleted row is poisoned for AddressSanitizer. Every array supplies
 * name##_poison_(a, first, count, on), which does nothing unless it has rows. Only such a build
 * generates the rest, and calls it. */

#if SPARR_POISONING_
#define SPARR_IF_POISONING_(call) call

/* AddressSanitizer works in groups of 8 bytes, and can poison only the end of a group. A new hole
 * may complete such an end, so name##_guard_ poisons it together with the holes within 8 bytes on
 * either side. */
#define SPARR_DEFINE_POISON_(name, slots) \
    SPARR_FN_ void name##_guard_(name *a_, size_t first_, uint64_t lanes_) { \
        while (lanes_) { \
            const size_t slot_ = first_ + sparr_pop_lowest_(&lanes_), \
                         near_ = 7 / sizeof(name##_item) + 1; \
            size_t low_ = slot_, high_ = slot_; \
            while (slot_ - low_ < near_ && low_ > 0 && !name##_live_(a_, low_ - 1)) low_--; \
            while (high_ - slot_ < near_ && high_ + 1 < name##_capacity(a_) && \
                   !name##_live_(a_, high_ + 1)) \
                high_++; \
            name##_poison_(a_, low_, high_ + 1 - low_, true); \
        } \
    } \
    SPARR_FN_ void name##_unguard_(name *a_, size_t first_, uint64_t lanes_) { \
        while (lanes_) name##_poison_(a_, first_ + sparr_pop_lowest_(&lanes_), 1, false); \
    } \
    SPARR_FN_ void name##_poison_items_(name *a_, bool on_) { \
        for (size_t slot_ = name##_next(a_, 0), end_; slot_ != SPARR_NONE; \
             slot_ = name##_next(a_, end_)) { \
            end_ = slots##run_end_(name##_slots_(a_), slot_); \
            name##_poison_(a_, slot_, end_ - slot_, on_); \
        } \
    }
#else
#define SPARR_IF_POISONING_(call) ((void)0)
#define SPARR_DEFINE_POISON_(name, slots)
#endif

/* The poison_ of a storage whose holes are read and written along with its items. */
#define SPARR_NO_POISON_(name) \
    SPARR_FN_ void name##_poison_(name *a_, size_t first_, size_t count_, bool on_) { \
        (void)a_, (void)first_, (void)count_, (void)on_; \
    }

/* ======== api/items.h ======== */

/* The functions that add, find and delete one item: by pointer on rows, and by slot on the storages
 * whose items have no address. `slots` and `storage` are prefixes; see base/block.h. */

/* What every array has. `bytes_held` is an expression for the memory that the array `a_` holds.
 *
 *     name##_block_    gives the slots' next block, together with the storage's bytes
 *     name##_single_   gives a block of one slot
 *     name##_taken_    tells generations, notes and poison of slots that were just taken
 *     name##_put_      stores an item in such a slot, and passes SPARR_NONE through
 *     name##_release_  makes a live slot a hole, and moves an item if the slots ask for that */
#define SPARR_DEFINE_CORE_(name, slots, storage, bytes_held) \
    SPARR_INLINE_ sparr_block_ name##_block_(const name *a_, size_t from_, size_t limit_) { \
        sparr_block_ b_ = slots##block_(name##_slots_(a_), from_, limit_); \
        if (b_.live) b_.bytes = name##_place_(a_, b_.first); \
        return b_; \
    } \
    SPARR_INLINE_ sparr_block_ name##_single_(const name *a_, size_t slot_) { \
        const sparr_block_ b_ = {slot_, slot_ + 1, 1, name##_place_(a_, slot_)}; \
        return b_; \
    } \
    SPARR_INLINE_ bool name##_live_(const name *a_, size_t slot_) { \
        SPARR_OBSERVE_(name); \
        return slots##live_(name##_slots_(a_), slot_); \
    } \
    /* The number of items. */ \
    SPARR_FN_ size_t name##_count(const name *a_) { \
        SPARR_OBSERVE_(name); \
        return name##_slots_(a_).head->count; \
    } \
    /* The number of slots. */ \
    SPARR_FN_ size_t name##_capacity(const name *a_) { return name##_slots_(a_).capacity; } \
    /* The bytes of memory that the array holds, including any on the heap. */ \
    SPARR_FN_ size_t name##_bytes(const name *a_) { return bytes_held; } \
    /* The lowest live slot >= slot, or SPARR_NONE. */ \
    SPARR_FN_ size_t name##_next(const name *a_, size_t slot_) { \
        SPARR_OBSERVE_(name); \
        return slots##next_(name##_slots_(a_), slot_); \
    } \
    /* Whether every internal invariant holds. */ \
    SPARR_FN_ bool name##_check(const name *a_) { return slots##check_(name##_slots_(a_)); } \
    SPARR_DEFINE_POISON_(name, slots) \
    /* Deletes every item. */ \
    SPARR_FN_ void name##_clear(name *a_) { \
        slots##clear_(name##_slots_(a_)); \
        SPARR_IF_POISONING_(name##_poison_(a_, 0, name##_capacity(a_), false)); \
    } \
    SPARR_INLINE_ void name##_taken_(name *a_, size_t first_, uint64_t lanes_) { \
        if (name##_generational_) \
            sparr_generations_bump_(name##_generations_(a_), first_, lanes_); \
        sparr_tile_written_(name##_has_tiles_, name##_note_(a_, first_)); \
        SPARR_IF_POISONING_(name##_unguard_(a_, first_, lanes_)); \
    } \
    SPARR_INLINE_ void name##_store_(name *a_, size_t slot_, const name##_item *item_) { \
        void *const copy_ = sparr_visited_copy_(name##_visits_(a_, slot_), slot_); \
        uint8_t *const note_ = name##_note_(a_, slot_); \
        if (copy_) SPARR_MEMCPY_(copy_, item_, sizeof *item_); \
        sparr_check_unvisited_(!name##_has_tiles_ || *note_ != SPARR_VISITED_ + slot_ % 64); \
        sparr_tile_written_(name##_has_tiles_, note_); \
        storage##store_(name##_single_(a_, slot_), 0, 1, item_, sizeof *item_); \
    } \
    SPARR_INLINE_ size_t name##_put_(name *a_, size_t slot_, const name##_item *item_) { \
        if (slot_ == SPARR_NONE) return slot_; \
        name##_taken_(a_, slot_, 1); \
        name##_store_(a_, slot_, item_); \
        return slot_; \
    } \
    SPARR_INLINE_ void name##_release_(name *a_, size_t slot_) { \
        const size_t hole_ = slots##release_(name##_slots_(a_), slot_); \
        if (hole_ != slot_) \
            storage##move_(name##_single_(a_, slot_), name##_single_(a_, hole_), 1, \
                           sizeof(name##_item)); \
        SPARR_IF_POISONING_(name##_guard_(a_, hole_, 1)); \
    }

/* The functions of an array of rows, which name an item by a pointer. delete is out of line, so
 * that a loop's common path compiles as if it were not there. */
#define SPARR_DEFINE_POINTERS_(name, slots) \
    SPARR_INLINE_ name##_item *name##_new_in_(name *a_, size_t slot_) { \
        if (slot_ == SPARR_NONE) return NULL; \
        name##_taken_(a_, slot_, 1); \
        return (name##_item *)name##_place_(a_, slot_); \
    } \
    /* Makes a hole live, and returns its item unset. Gives NULL when the array is full. */ \
    SPARR_FN_ name##_item *name##_new(name *a_) { \
        return name##_new_in_(a_, slots##take_(name##_slots_(a_))); \
    } \
    /* The same, and stores the value there. */ \
    SPARR_FN_ name##_item *name##_add(name *a_, name##_item value_) { \
        name##_item *const p_ = name##_new_in_(a_, slots##take_(name##_slots_(a_))); \
        if (p_) SPARR_MEMCPY_(p_, SPARR_ADDRESS_(value_), sizeof value_); \
        return p_; \
    } \
    /* Deletes a live item of this array. NULL does nothing. */ \
    SPARR_RARE_ void name##_delete(name *a_, name##_item *p_) { \
        if (!p_) return; \
        const size_t slot_ = name##_locate_(a_, p_); \
        if (sparr_may_delete_(slot_, name##_live_(a_, slot_))) name##_release_(a_, slot_); \
    } \
    /* These two give the item in a slot, or NULL for a hole or a slot out of range. */ \
    SPARR_FN_ name##_item *name##_at(name *a_, size_t slot_) { \
        return name##_live_(a_, slot_) ? (name##_item *)name##_place_(a_, slot_) : NULL; \
    } \
    SPARR_FN_ const name##_item *name##_at_const(const name *a_, size_t slot_) { \
        return name##_at((name *)a_, slot_); \
    } \
    /* The slot of a live item of this array, and SPARR_NONE for any other pointer. */ \
    SPARR_FN_ size_t name##_index(const name *a_, const name##_item *p_) { \
        const size_t slot_ = name##_locate_(a_, p_); \
        return name##_live_(a_, slot_) ? slot_ : SPARR_NONE; \
    }

#define SPARR_DEFINE_NEW_AT_(name, slots) \
    /* new, in a given slot. Gives NULL unless that is a hole. */ \
    SPARR_FN_ name##_item *name##_new_at(name *a_, size_t slot_) { \
        if (slot_ >= name##_capacity(a_) || name##_live_(a_, slot_)) return NULL; \
        return name##_new_in_(a_, slots##take_at_(name##_slots_(a_), slot_)); \
    }

/* The functions of tiles and columns, which name an item by its slot. They need the bitmap. */
#define SPARR_DEFINE_VALUES_(name, storage) \
    /* Whether a slot has an item. Any slot is safe. */ \
    SPARR_FN_ bool name##_live(const name *a_, size_t slot_) { return name##_live_(a_, slot_); } \
    /* Adds an item and returns its slot, which may be 0, or SPARR_NONE if the array is full. */ \
    SPARR_FN_ size_t name##_add(name *a_, name##_item value_) { \
        return name##_put_(a_, sparr_bitmap_take_(name##_slots_(a_)), SPARR_ADDRESS_(value_)); \
    } \
    /* Adds an item in a given slot. Gives false unless that is a hole. */ \
    SPARR_FN_ bool name##_add_at(name *a_, size_t slot_, name##_item value_) { \
        if (slot_ >= name##_capacity(a_) || name##_live_(a_, slot_)) return false; \
        return name##_put_(a_, sparr_bitmap_take_at_(name##_slots_(a_), slot_), \
                           SPARR_ADDRESS_(value_)) != SPARR_NONE; \
    } \
    /* Deletes the item in a live slot. SPARR_NONE does nothing. */ \
    SPARR_RARE_ void name##_delete(name *a_, size_t slot_) { \
        if (slot_ != SPARR_NONE && sparr_may_delete_slot_(slot_ < name##_capacity(a_)) && \
            sparr_may_delete_(slot_, name##_live_(a_, slot_))) \
            name##_release_(a_, slot_); \
    } \
    /* A copy of the item in a live slot. */ \
    SPARR_FN_ name##_item name##_get(const name *a_, size_t slot_) { \
        name##_room_ room_; \
        SPARR_MEMSET_(&room_, 0, sizeof room_); \
        if (sparr_may_use_slot_(name##_live_(a_, slot_))) { \
            const sparr_block_ b_ = name##_single_(a_, slot_); \
            const void *const copy_ = sparr_visited_copy_(name##_visits_(a_, slot_), slot_); \
            if (copy_) \
                SPARR_MEMCPY_(&room_, copy_, sizeof(name##_item)); \
            else \
                name##_peek_(&b_, 0, &room_); \
        } \
        return SPARR_OUT_OF_(name##_item, room_); \
    } \
    /* Overwrites the item in a live slot. */ \
    SPARR_FN_ void name##_set(name *a_, size_t slot_, name##_item value_) { \
        if (!sparr_may_use_slot_(name##_live_(a_, slot_))) return; \
        name##_store_(a_, slot_, SPARR_ADDRESS_(value_)); \
    }

/* ======== api/bulk.h ======== */

/* Work on many items at once, block by block. A full block is copied in one go. */

/* add_many tests n only to spare a short array GCC's warning of a read past its end.
 *
 * copy takes a block's holes along, which is faster, unless they may be poisoned. hash and mismatch
 * are out of line, so that a large room does not stay in their caller's frame. */
#define SPARR_DEFINE_BULK_(name, slots, storage) \
    /* Adds as many of n items as fit, in the slots that add would take. Returns how many. */ \
    SPARR_FN_ size_t name##_add_many(name *a_, const name##_item *src_, size_t n_) { \
        size_t added_ = 0; \
        while (added_ < n_) { \
            sparr_block_ b_ = slots##take_block_(name##_slots_(a_), n_ - added_); \
            if (!b_.live) break; \
            b_.bytes = name##_place_(a_, b_.first); \
            name##_taken_(a_, b_.first, b_.live); \
            if (n_ >= 64 && b_.live == SPARR_ALL_) \
                storage##store_(b_, 0, 64, src_ + added_, sizeof *src_), added_ += 64; \
            else \
                while (b_.live) \
                    storage##store_(b_, sparr_pop_lowest_(&b_.live), 1, src_ + added_++, \
                                    sizeof *src_); \
        } \
        return added_; \
    } \
    /* Copies up to max items to dst, in slot order and without holes. Returns how many. */ \
    SPARR_FN_ size_t name##_pack(const name *a_, name##_item *dst_, size_t max_) { \
        size_t packed_ = 0; \
        SPARR_OBSERVE_(name); \
        SPARR_EACH_BLOCK_(name, a_, b_, 0, packed_ < max_ ? SPARR_NONE : 0) { \
            if (b_.live == SPARR_ALL_ && max_ - packed_ >= 64) \
                storage##load_(b_, 0, 64, dst_ + packed_, sizeof *dst_), packed_ += 64; \
            else \
                for (uint64_t live_ = b_.live; live_ && packed_ < max_;) \
                    storage##load_(b_, sparr_pop_lowest_(&live_), 1, dst_ + packed_++, \
                                   sizeof *dst_); \
        } \
        return packed_; \
    } \
    /* Makes dst equal to src. Gives false, and changes nothing, if dst is too small. */ \
    SPARR_FN_ bool name##_copy(name *dst_, const name *src_) { \
        SPARR_OBSERVE_(name); \
        if (dst_ == src_) return true; \
        SPARR_IF_POISONING_(name##_poison_items_(dst_, true)); \
        const bool copied_ = slots##copy_(name##_slots_(dst_), name##_slots_(src_)); \
        SPARR_IF_POISONING_(name##_poison_items_(dst_, false)); \
        if (!copied_) return false; \
        if (name##_generational_) \
            sparr_generations_copy_(name##_generations_(dst_), name##_capacity(dst_), \
                                    name##_generations_(src_), name##_capacity(src_)); \
        SPARR_EACH_BLOCK_(name, src_, b_, 0, SPARR_NONE) { \
            sparr_tile_written_(name##_has_tiles_, name##_note_(dst_, b_.first)); \
            for (uint64_t rest_ = b_.live; rest_; \
                 rest_ = SPARR_POISONING_ ? rest_ & (rest_ - 1) : 0) { \
                const size_t lane_ = sparr_lowest_(rest_), \
                             count_ = SPARR_POISONING_ ? 1 : sparr_highest_(rest_) + 1 - lane_; \
                storage##move_(name##_single_(dst_, b_.first + lane_), \
                               name##_single_(src_, b_.first + lane_), count_, \
                               sizeof(name##_item)); \
            } \
        } \
        return true; \
    } \
    /* A hash of the live slots and their bytes, which is the same in every release. */ \
    SPARR_OUTLINE_ uint64_t name##_hash(const name *a_) { \
        SPARR_ROOM_(name##_item) room_; \
        uint64_t sum_ = 0; \
        SPARR_OBSERVE_(name); \
        SPARR_EACH_BLOCK_(name, a_, b_, 0, SPARR_NONE) { \
            for (uint64_t live_ = b_.live; live_; live_ &= live_ - 1) { \
                const size_t lane_ = sparr_lowest_(live_); \
                storage##load_(b_, lane_, 1, &room_, sizeof(name##_item)); \
                SPARR_CLEAR_PADDING_(SPARR_IN_(name##_item, room_)); \
                sum_ += sparr_hash_item_(&room_, sizeof(name##_item), b_.first + lane_); \
            } \
        } \
        return sum_; \
    } \
    /* The first slot that is live in only one array or whose bytes differ, or SPARR_NONE. */ \
    SPARR_OUTLINE_ size_t name##_mismatch(const name *a_, const name *b_) { \
        SPARR_ROOM_(name##_item) room_; \
        for (size_t from_ = 0;;) { \
            const size_t in_a_ = name##_next(a_, from_), in_b_ = name##_next(b_, from_); \
            if (in_a_ != in_b_ || in_a_ == SPARR_NONE) return sparr_min_(in_a_, in_b_); \
            storage##load_(name##_single_(a_, in_a_), 0, 1, &room_, sizeof(name##_item)); \
            storage##xor_(name##_single_(b_, in_a_), &room_, sizeof(name##_item)); \
            SPARR_CLEAR_PADDING_(SPARR_IN_(name##_item, room_)); \
            if (!sparr_is_zero_(&room_, sizeof(name##_item))) return in_a_; \
            from_ = in_a_ + 1; \
        } \
    }

/* ======== storage/closing.h ======== */

/* Closing the gaps in a block: the lanes in the mask `kept` move to its front, in their order. */

SPARR_FN_ uint64_t sparr_close_bits_(uint64_t bits, uint64_t kept) {
    uint64_t closed = 0;
    for (bits &= kept; bits;)
        closed |= sparr_bit_(sparr_popcount_(kept & sparr_bits_below_(sparr_pop_lowest_(&bits))));
    return closed;
}

SPARR_INLINE_ void sparr_close_rows_(void *rows, uint64_t kept, size_t size) {
    unsigned char *const bytes = (unsigned char *)rows;
    for (size_t to = 0; kept;) {
        const size_t from = sparr_lowest_(kept), count = sparr_pop_run_(&kept) + 1 - from;
        if (to != from) SPARR_LIBC_(memmove)(bytes + to * size, bytes + from * size, count * size);
        to += count;
    }
}

#if SPARR_VECTOR_BYTES_
typedef int sparr_eight_ __attribute__((__vector_size__(32), __may_alias__, __aligned__(4)));

/* Fills the holes after a tile's items, up to a multiple of eight lanes, with copies of an item. */
SPARR_INLINE_ void sparr_pad_tile_(uint32_t *tile, size_t count, size_t cells) {
    static const int ones_then_zeros[15] = {-1, -1, -1, -1, -1, -1, -1, -1};
    const sparr_eight_ live = *(const sparr_eight_ *)(ones_then_zeros + (0 - count) % 8);
    uint32_t *const first = tile + (count - 1) / 8 * 8;
    SPARR_UNROLL_MORE_
    for (size_t k = 0; k < cells; k++) {
        sparr_eight_ *const row = (sparr_eight_ *)(void *)(first + 64 * k);
        *row = (*row & live) | ((int)first[64 * k] & ~live);
    }
}
#endif

/* MemorySanitizer cannot follow a permutation, and would blame an item for its neighbour. */
#if SPARR_CLANG_
#define SPARR_PERMUTES_ (SPARR_VECTOR_BYTES_ == 32 && !__has_feature(memory_sanitizer))
#else
#define SPARR_PERMUTES_ (SPARR_VECTOR_BYTES_ == 32)
#endif

#if SPARR_PERMUTES_
/* Copies eight cells of each row, in the order that the hexadecimal digits of `places` give. Before
 * that it may fill eight others, at `pad`, with copies of the first of those. */
static inline SPARR_SIMD_TARGET_ void sparr_permute_(void *to, const void *from, size_t rows,
                                                     uint32_t places, void *pad) {
    const sparr_eight_ digits = {0, 4, 8, 12, 16, 20, 24, 28}, zeros = {0},
                       order = (int)places >> digits, first = zeros + (int)places;
    SPARR_UNROLL_MORE_
    for (size_t k = 0; k < rows; k++) {
        const sparr_eight_ row = ((const sparr_eight_ *)from)[8 * k];
        if (pad) ((sparr_eight_ *)pad)[8 * k] = __builtin_ia32_permvarsi256(row, first);
        ((sparr_eight_ *)to)[8 * k] = __builtin_ia32_permvarsi256(row, order);
    }
}

/* Each store ends within the lanes that were just loaded, and so destroys nothing. The last step
 * also pads the tile, since a load after these stores would have to wait for them. */
SPARR_APART_ SPARR_SIMD_TARGET_ size_t sparr_close_in_avx2_(uint32_t *tile, uint64_t *ids,
                                                            uint64_t kept, size_t cells) {
    /* The places of the set bits of a number below 16, and the same for lanes of two cells. */
    static const uint16_t places[16] = {0, 0,    1,    0x10,  2,    0x20,  0x21,  0x210,
                                        3, 0x30, 0x31, 0x310, 0x32, 0x320, 0x321, 0x3210};
    static const uint32_t pairs[16] = {0,      0x10,     0x32,     0x3210,    0x54,   0x5410,
                                       0x5432, 0x543210, 0x76,     0x7610,    0x7632, 0x763210,
                                       0x7654, 0x765410, 0x765432, 0x76543210};
    size_t to = sparr_lowest_(~kept) / 8 * 8, from = to;
    for (kept >>= from; kept; from += 8) {
        const size_t low = kept & 15, high = kept >> 4 & 15, lows = sparr_popcount_(low),
                     count = lows + sparr_popcount_(high);
        uint32_t order = (uint32_t)(places[low] | (places[high] + UINT64_C(0x4444)) << 4 * lows);
        if (ids) sparr_permute_(ids + to, ids + from, 1, pairs[low], NULL);
        if (ids) sparr_permute_(ids + to + lows, ids + from + 4, 1, pairs[high], NULL);
        if (kept >>= 8) {
            sparr_permute_(tile + to, tile + from, cells, order, NULL);
        } else {
            const uint32_t used = (uint32_t)sparr_low_bits_(4 * count);
            order = (order & used) | ((order & 7) * 0x11111111 & ~used);
            sparr_permute_(tile + to, tile + from, cells, order,
                           tile + sparr_max_(to, (to + count - 1) / 8 * 8));
        }
        to += count;
    }
    __builtin_ia32_vzeroupper();
    return to;
}
#endif

/* Closes a tile and any ids, of which some lane is dropped. Returns its note: the number of
 * items if the holes up to a multiple of eight lanes now hold copies of one, and 0 if not. */
SPARR_INLINE_ size_t sparr_close_tile_(uint32_t *tile, uint64_t *ids, uint64_t kept, size_t cells) {
#if SPARR_PERMUTES_
    if (sparr_has_simd_()) return sparr_close_in_avx2_(tile, ids, kept, cells);
#endif
    for (size_t k = 0; k < cells; k++) sparr_close_rows_(tile + 64 * k, kept, 4);
    if (ids) sparr_close_rows_(ids, kept, 8);
    return 0;
}

/* ======== simd/lanes.h ======== */

/* Loading the lanes of a block. Each SIMD loop is a plain loop over those, which the compiler
 * vectorises once the kernel is inlined. An item then lives in registers, and the cells that the
 * kernel does not use are never loaded.
 *
 * A kernel may see only the values of live items. So a lane that is a hole takes those of the
 * donor, which is the block's first item, and chooses between the two without a branch. */

#if SPARR_VECTOR_BYTES_
/* The cells of an item that is not bulky, and a room for it. GCC would break a struct up into its
 * bytes. */
typedef struct {
    uint32_t at[SPARR_CELLS_(SPARR_MOST_IN_CELLS_)];
} sparr_cells_;
typedef union {
    unsigned char bytes[SPARR_MOST_IN_CELLS_] __attribute__((__aligned__(SPARR_MOST_IN_CELLS_)));
} sparr_room_;

/* 1 << lane, for a lane below 32. SSE2 cannot shift each lane by its own count. */
SPARR_INLINE_ uint32_t sparr_lane_bit_(size_t lane) {
#define SPARR_4_BITS_(lowest) lowest, 2 * lowest, 4 * lowest, UINT32_C(8) * lowest
    SPARR_LINE_ALIGNED_ static const uint32_t bits[32] = {
        SPARR_4_BITS_(0x1),       SPARR_4_BITS_(0x10),      SPARR_4_BITS_(0x100),
        SPARR_4_BITS_(0x1000),    SPARR_4_BITS_(0x10000),   SPARR_4_BITS_(0x100000),
        SPARR_4_BITS_(0x1000000), SPARR_4_BITS_(0x10000000)};
    return bits[lane];
}

/* Turns 64 lanes, each 0 or all ones, into a mask. One that was never written spoils only its own
 * bit. */
SPARR_ALLOW_UNWRITTEN_
SPARR_INLINE_ uint64_t sparr_mask_of_(const uint32_t *lanes) {
    uint32_t low = 0, high = 0;
    for (size_t lane = 0; lane < 32; lane++) {
        low |= lanes[lane] & sparr_lane_bit_(lane);
        high |= lanes[lane + 32] & sparr_lane_bit_(lane);
    }
    return (uint64_t)high << 32 | low;
}
SPARR_END_QUIET_

/* -1 if a lane takes the donor's values, and otherwise 0. There may be no donor. */
SPARR_INLINE_ int32_t sparr_hole_(const sparr_donor_ *donor, size_t lane) {
    return donor ? -(int32_t)(donor->live[lane] == 0) : 0;
}

/* A hole may never have been written. In this form, unlike one with XOR, MemorySanitizer and
 * valgrind can tell that its bits do not reach the result. */
#define SPARR_UNLESS_HOLE_(own, hole, donor) (((own) & ~(hole)) | ((donor) & (hole)))

/* The first cell of a tile's lane. GCC can tell a lane's cells apart only if they all come from one
 * such pointer. */
SPARR_INLINE_ uint32_t *sparr_cells_of_(const sparr_block_ *b, size_t lane) {
    return (uint32_t *)b->bytes + lane;
}

/* Copies the cells of a tile's lane, or the donor's if there is one and the lane is a hole. */
SPARR_INLINE_ void sparr_load_cells_(sparr_cells_ *to, const uint32_t *cells, size_t lane,
                                     const sparr_donor_ *donor, size_t size) {
    const uint32_t hole = (uint32_t)sparr_hole_(donor, lane);
    SPARR_EACH_CELL_(size,
                     to->at[k_] = donor ? SPARR_UNLESS_HOLE_(cells[64 * k_], hole,
                                                             ((const uint32_t *)donor->item)[k_])
                                        : cells[64 * k_])
}

/* Makes a block's donor, in the caller's `cells` and `live`. */
SPARR_INLINE_ sparr_donor_ sparr_donor_of_(const sparr_job_ *job, const sparr_block_ *b,
                                           sparr_cells_ *cells, uint32_t *live) {
    const sparr_donor_ donor = {job->storage.columns_size ? job->room : cells, live};
    if (job->storage.columns_size)
        job->storage.peek(b, sparr_lowest_(b->live), job->room);
    else
        sparr_load_cells_(cells, sparr_cells_of_(b, sparr_lowest_(b->live)), 0, NULL,
                          job->storage.item_size);
    for (size_t lane = 0; lane < 32; lane++) {
        live[lane] = (uint32_t)b->live & sparr_lane_bit_(lane);
        live[lane + 32] = (uint32_t)(b->live >> 32) & sparr_lane_bit_(lane);
    }
    return donor;
}

/* Puts an item together from its cells. GCC 11 cannot have the flags for bit-fields. */
SPARR_INLINE_ void sparr_join_cells_(void *room, const sparr_cells_ *cells,
                                     const sparr_storage_ *storage) {
    const bool guarded = SPARR_GCC_ == 11;
    if (guarded || (SPARR_TRICK_PAIRS_ && storage->item_align >= 8))
        sparr_cells_join_(cells->at, 1, room, storage->item_size, guarded);
    else
        SPARR_EACH_CELL_(storage->item_size, sparr_cell_set_(room, k_, cells->at[k_]))
}
#endif

/* ======== simd/wide_members.h ======== */

/* Finding the members of 64 bits that a kernel uses, such as ids and doubles, for pieces.h.
 *
 * GCC can prove a part of two copies of an unknown item to be the same only if it has already seen
 * a load or a store of that part. So around a run of the kernel, those proofs tell what it loads
 * and stores. None of this is left in the code. */

#if SPARR_TRICK_WIDE_MEMBERS_ && SPARR_VECTOR_BYTES_
/* Gives a bit for each pair of cells that is provably the same in two rooms. With `unless_halves`,
 * not for one of which that also holds for a cell. */
SPARR_INLINE_ uint32_t sparr_same_pairs_(const void *a, const void *b, size_t size,
                                         bool unless_halves) {
    uint32_t pairs = 0;
    SPARR_UNROLL_ALL_
    for (size_t k = 0; k < size / 4; k++) { /* GCC 12 would not unroll a loop over one pair */
        if (k % 2 == 0) continue;
        const bool whole = sparr_proven_zero_(((const sparr_pair_ *)a)[k / 2] ^
                                              ((const sparr_pair_ *)b)[k / 2]),
                   halves = unless_halves && (sparr_proven_same_(a, b, 4 * k - 4, 4) |
                                              sparr_proven_same_(a, b, 4 * k, 4));
        pairs |= (uint32_t)(whole & !halves) << k / 2;
    }
    return pairs;
}

/* Adds to the pieces of the item and of the kernel's target, which for an update are the same. */
SPARR_INLINE_ void sparr_find_wide_members_(sparr_pieces_ *of_item, sparr_pieces_ *of_target,
                                            const sparr_job_ *job, sparr_kernel_ fn,
                                            const void *tile) {
    sparr_room_ item, element, before, before_too, after,
        after_too, *const target = of_item == of_target ? &item : &element;
    if (!sparr_may_have_wide_members_(&job->storage) || !job->pure) return;
    /* GCC might copy just an item in one register, and then know all its parts. */
    SPARR_MEMCPY_(&item, tile, sizeof item);
    SPARR_MEMSET_(&element, 0, job->size);
    before = item, before_too = item;
    uint32_t sum = fn(target, NULL, &item, 0, job->ctx);
    after = *target, after_too = *target;
    of_item->may_be_wide = true;
    of_item->loaded_whole = sparr_same_pairs_(&before, &before_too, job->storage.item_size, true);
    of_target->stored_whole =
        of_item->loaded_whole ? sparr_same_pairs_(&after, &after_too, job->size, false) : 0;
    /* Until it has answered this, GCC cannot drop the run and its loads. */
    SPARR_EACH_CELL_(job->size, sum += sparr_cell_get_(target, job->size, k_))
    if (__builtin_constant_p(sum)) __asm__ volatile("");
}
#else
#define sparr_find_wide_members_(of_item, of_target, job, fn, tile) ((void)0)
#endif

/* ======== simd/updating.h ======== */

/* The SIMD loop of SPARR_UPDATE. */

#if SPARR_VECTOR_BYTES_
/* Whether a hole keeps all the cells of the donor, and not just those that changed. */
SPARR_INLINE_ bool sparr_fills_holes_(const sparr_storage_ *storage) {
    return !storage->columns_size && storage->item_size <= 40;
}

/* Runs the kernel on one lane, and stores the cells that are not proven unchanged. */
SPARR_INLINE_ bool sparr_update_lane_(const sparr_job_ *job, sparr_kernel_ fn,
                                      const sparr_block_ *b, size_t lane, const sparr_donor_ *donor,
                                      const sparr_pieces_ *pieces) {
    if (job->storage.columns_size) return job->storage.update(b, lane, donor, fn, job->ctx);
    const size_t size = job->size;
    const bool fills = donor && sparr_fills_holes_(&job->storage);
    uint32_t *const cells = sparr_cells_of_(b, lane);
    sparr_cells_ before;
    sparr_room_ item, twin;
    sparr_load_cells_(&before, cells, lane, donor, size);
    sparr_join_cells_(&item, &before, &job->storage);
    sparr_split_cells_(&item, size, pieces);
    const bool dies = fn(&item, pieces ? &twin : NULL, NULL, 0, job->ctx);
    SPARR_UNROLL_ALL_
    for (size_t k = 0; k < SPARR_CELLS_(size); k++) {
        const uint32_t after = sparr_cell_after_(&item, &twin, size, k, before.at[k], pieces);
        if (fills || !sparr_proven_zero_(after ^ before.at[k])) cells[64 * k] = after;
    }
    return dies;
}

/* The loop that vectorises. It runs the lanes [0, count), and gives the mask of the dead. */
SPARR_INLINE_ uint64_t sparr_update_lanes_(const sparr_job_ *job, sparr_kernel_ fn,
                                           const sparr_block_ *b, size_t count,
                                           const sparr_donor_ *donor, const sparr_pieces_ *pieces) {
    SPARR_LINE_ALIGNED_ uint32_t dies[64];
    SPARR_LANE_LOOP_
    for (size_t lane = 0; lane < count; lane++)
        dies[lane] = 0 - (uint32_t)sparr_update_lane_(job, fn, b, lane, donor, pieces);
    /* Most blocks lose no item. That is quick to tell if all 64 lanes have run. */
    if (job->storage.holes == SPARR_HOLES_ANYWHERE_) {
        uint32_t any = 0;
        for (size_t lane = 0; lane < 64; lane++) any |= dies[lane];
        if (SPARR_LIKELY_(!any)) return 0;
    }
    return sparr_mask_of_(dies) & b->live;
}

/* Finds the pieces of an item from a run on a copy of the block's first, or gives NULL. */
SPARR_INLINE_ const sparr_pieces_ *sparr_update_pieces_(const sparr_job_ *job, sparr_kernel_ fn,
                                                        const sparr_block_ *b,
                                                        sparr_pieces_ *pieces) {
    if (!SPARR_TRICK_PIECES_ || job->size > 128 || job->storage.columns_size) return NULL;
    sparr_cells_ cells;
    sparr_room_ before, one, twin, other;
    sparr_load_cells_(&cells, sparr_cells_of_(b, sparr_lowest_(b->live)), 0, NULL, job->size);
    sparr_join_cells_(&before, &cells, &job->storage);
    sparr_join_cells_(&one, &cells, &job->storage);
    sparr_join_cells_(&other, &cells, &job->storage);
    if (sparr_may_try_(job->pure)) {
        fn(&one, NULL, NULL, 0, job->ctx);
        fn(&other, NULL, NULL, 0, job->ctx);
    }
    if (job->storage.copy_twice) job->storage.copy_twice(&one, &twin);
    sparr_find_pieces_(pieces, &before, &one, job->storage.copy_twice ? &twin : &one, &other,
                       job->size);
    sparr_find_wide_members_(pieces, pieces, job, fn, b->bytes);
    return pieces;
}

/* Runs some lanes one by one, and gives the mask of those that die. */
SPARR_INLINE_ uint64_t sparr_update_singly_(const sparr_job_ *job, sparr_kernel_ fn,
                                            const sparr_block_ *b, uint64_t lanes,
                                            const sparr_pieces_ *pieces) {
    uint64_t dead = 0;
    while (lanes) {
        const size_t lane = sparr_pop_lowest_(&lanes);
        if (SPARR_LIKELY_(!sparr_update_lane_(job, fn, b, lane, NULL, pieces))) continue;
        dead |= sparr_bit_(lane);
    }
    return dead;
}

/* Whether a block has enough items to run all its lanes. The limits are a little above where one by
 * one stops being faster, to spare the kernels that do not vectorise. They are lower where the
 * holes stay filled for the next frame. */
SPARR_INLINE_ bool sparr_worth_a_donor_(size_t count, bool fills_holes) {
    return count >
           (SPARR_VECTOR_BYTES_ == 32 ? (fills_holes ? 8U : 12U) : (fills_holes ? 16U : 28U));
}

/* The next two run the kernel on a block's items, and give the mask of those that die. A pure
 * kernel changes a copy of an item just as it changes the item. So holes that hold copies can run
 * like items, as long as the tile's note says so; see storage/tiles.h. */

/* The items are at the front. Those that fill no vector go one by one, but in birth order that
 * would be so in every tile, which is therefore padded to a multiple of eight lanes. */
SPARR_INLINE_ uint64_t sparr_update_front_(const sparr_job_ *job, sparr_kernel_ fn, sparr_block_ b,
                                           uint8_t *note) {
    sparr_pieces_ found;
    const sparr_pieces_ *const pieces = sparr_update_pieces_(job, fn, &b, &found);
    const bool birth = job->storage.holes == SPARR_HOLES_AFTER_EACH_BLOCK_,
               pads = job->pure && birth;
    const size_t count = sparr_popcount_(b.live);
    if (pads && !*note) sparr_pad_tile_(sparr_cells_of_(&b, 0), count, SPARR_CELLS_(job->size));
    if (birth) *note = (uint8_t)(pads ? count : 0);
    const size_t lanes = pads ? sparr_round_up_(count, 8) : count - count % 8;
    const uint64_t rest = pads || lanes == 64 ? 0 : b.live & sparr_bits_from_(lanes);
    const uint64_t dead = sparr_update_lanes_(job, fn, &b, lanes, NULL, pieces) & ~rest;
    return dead | sparr_update_singly_(job, fn, &b, rest, pieces);
}

/* The items may be anywhere. */
SPARR_INLINE_ uint64_t sparr_update_scattered_(const sparr_job_ *job, sparr_kernel_ fn,
                                               sparr_block_ b, uint8_t *note) {
    sparr_pieces_ found;
    const sparr_pieces_ *const pieces = sparr_update_pieces_(job, fn, &b, &found);
    const size_t count = sparr_popcount_(b.live);
    const bool fills = sparr_fills_holes_(&job->storage);
    const bool borrows = job->pure && sparr_worth_a_donor_(count, fills);
    if (count == 64 || (borrows && fills && *note == count))
        return sparr_update_lanes_(job, fn, &b, 64, NULL, pieces);
    if (fills) *note = (uint8_t)(borrows ? count : 0);
    if (!borrows) return sparr_update_singly_(job, fn, &b, b.live, pieces);
    sparr_cells_ cells;
    SPARR_LINE_ALIGNED_ uint32_t live[64];
    const sparr_donor_ donor = sparr_donor_of_(job, &b, &cells, live);
    return sparr_update_lanes_(job, fn, &b, 64, &donor, pieces);
}

#define SPARR_UPDATE_STRETCH_(name, job, fn, pass) \
    SPARR_EACH_BLOCK_IN_(name, job, pass, b_) { \
        uint8_t *const note_ = name##_note_((name *)(pass).array, b_.first); \
        const uint64_t dead_ = (int)name##_holes_ == SPARR_HOLES_ANYWHERE_ \
                                   ? sparr_update_scattered_(job, fn, b_, note_) \
                                   : sparr_update_front_(job, fn, b_, note_); \
        name##_condemn_(&(pass), b_.first, dead_, sparr_popcount_(dead_)); \
    }
#endif

/* ======== simd/checks.h ======== */

/* What may keep a kernel out of its SIMD loop in one call, even though it has its proof. */

#if SPARR_VECTOR_BYTES_
/* Whether this thread has unmasked a floating-point exception. Vector code works out both sides of
 * a branch, and so could trap on the side that an item does not take. */
SPARR_INLINE_ bool sparr_floats_may_trap_(void) {
#if SPARR_X86_
    const uint32_t masks = 0x1f80;
    return (__builtin_ia32_stmxcsr() & masks) != masks;
#elif defined(__ARM_NEON)
    const uintptr_t traps = 0x9f00;
    uintptr_t control;
#ifdef __arm__
    __asm__ volatile("vmrs %0, fpscr" : "=r"(control));
#else
    __asm__ volatile("mrs %0, fpcr" : "=r"(control));
#endif
    return (control & traps) != 0;
#else
    return false;
#endif
}

/* The loop keeps the context in registers, so that must not lie in what it writes. */
SPARR_INLINE_ bool sparr_overlap_(const void *a, size_t a_size, const void *b, size_t b_size) {
    const uintptr_t x = (uintptr_t)a, y = (uintptr_t)b;
    return a_size && b_size && (x < y ? y - x < a_size : x - y < b_size);
}
#endif

/* ======== simd/context.h ======== */

/* What a SIMD loop knows of the user's context. No compiler loads through a pointer for a lane that
 * may not take the branch that asks for it, unless it knows that the load cannot fault. Without
 * that the branch stays, and the loop is scalar. */

#if SPARR_VECTOR_BYTES_
/* Defines f##_typed_, which is false for a `void` context, and f##_known_, which has the size and
 * the alignment of any other. */
#define SPARR_DEFINE_CONTEXT_(f) \
    enum { f##_typed_ = !SPARR_IS_VOID_(f##_context_) }; \
    typedef struct { \
        unsigned char bytes[sizeof(SPARR_CHAR_IF_VOID_(f##_context_))] \
            __attribute__((__aligned__(__alignof__(SPARR_CHAR_IF_VOID_(f##_context_))))); \
    } f##_known_;

#ifdef __cplusplus
extern "C++" {
template <class T> struct sparr_context_ {
    typedef T type;
    enum { is_void = false };
};
template <> struct sparr_context_<const void> {
    typedef char type;
    enum { is_void = true };
};
}
#define SPARR_IS_VOID_(C) sparr_context_<const C>::is_void
#define SPARR_CHAR_IF_VOID_(C) typename sparr_context_<const C>::type
#else
#define SPARR_IS_VOID_(C) __builtin_types_compatible_p(C, void)
#define SPARR_CHAR_IF_VOID_(C) \
    __typeof__(*__builtin_choose_expr(SPARR_IS_VOID_(C), (char *)NULL, (C *)NULL))
#endif

/* Clang learns it from the form of a parameter. */
#if !(SPARR_TRICK_READ_AHEAD_ && SPARR_CLANG_)
#define SPARR_CONTEXT_PARAMETER_(f, known) const void *SPARR_RESTRICT_ known
#elif defined(__cplusplus)
#define SPARR_CONTEXT_PARAMETER_(f, known) const f##_known_ &SPARR_RESTRICT_ known
#else
#define SPARR_CONTEXT_PARAMETER_(f, known) const f##_known_ known[SPARR_RESTRICT_ static 1]
#endif
#if SPARR_TRICK_READ_AHEAD_ && SPARR_CLANG_ && defined(__cplusplus)
#define SPARR_CONTEXT_ARGUMENT_(f, ctx) *(const f##_known_ *)(ctx)
#define SPARR_CONTEXT_IN_(known) (const void *)&known
#else
#define SPARR_CONTEXT_ARGUMENT_(f, ctx) (const f##_known_ *)(ctx)
#define SPARR_CONTEXT_IN_(known) (const void *)known
#endif

/* GCC learns it from a load of the same size before the loop, which the kernel then takes over.
 * Nothing uses these loads, so no instruction comes of the others. Those of small members are many,
 * and feed a question to the compiler, so that it soon drops them. */
SPARR_ALLOW_UNWRITTEN_ /* the bytes may be padding */
SPARR_INLINE_ void sparr_read_ahead_(const void *ctx, size_t size) {
#if SPARR_TRICK_READ_AHEAD_ && SPARR_GCC_
    uint32_t sum = 0;
    if (size == 0 || size > 2048) return;
#define SPARR_READ_ALL_AS_(type, use) \
    SPARR_PRAGMA_(GCC unroll 2048) \
    for (size_t i = 0; i < size / sizeof(type); i++) { \
        typedef type any __attribute__((__may_alias__, __aligned__(1))); \
        const type value = ((const any *)ctx)[i]; \
        use; \
    }
    SPARR_READ_ALL_AS_(uint64_t, __asm__ volatile("" : : "X"(value)))
    SPARR_READ_ALL_AS_(float, __asm__ volatile("" : : "X"(value)))
    SPARR_READ_ALL_AS_(uint16_t, sum += value)
    SPARR_READ_ALL_AS_(uint8_t, sum += value)
    SPARR_READ_ALL_AS_(bool, sum += value)
    if (__builtin_constant_p(sum)) __asm__ volatile("");
#else
    (void)ctx, (void)size;
#endif
}
SPARR_END_QUIET_
#endif

/* ======== simd/flags.h ======== */

/* The flags with which the two loops of a kernel are compiled. */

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
    float own_float_; \
    __asm__ volatile("" : "=r"(own_float_));
#else
#define SPARR_PLAIN_FLAGS_
#define SPARR_SIMD_FLAGS_
#define SPARR_OWN_FLOAT_
#endif

/* These head the two loops. GCC would forget that a parameter is `restrict` if it inlined one. */
#define SPARR_PLAIN_LOOP_ SPARR_APART_ SPARR_FLATTEN_ SPARR_PLAIN_FLAGS_
#define SPARR_SIMD_LOOP_ SPARR_APART_ SPARR_FLATTEN_ SPARR_SIMD_FLAGS_ SPARR_SIMD_TARGET_

/* ======== simd/wide_calls.h ======== */

/* A wide call passes or returns a vector of over 16 bytes, and is not inlined. Code for AVX2 keeps
 * that vector in other places than the function expects, so a kernel that makes such a call must
 * not be dispatched. To find one, the kernel is compiled into a probe, which never runs it. */

#if SPARR_DISPATCHES_ && SPARR_GCC_ && SPARR_VECTOR_BYTES_ && !defined(__AVX__)
/* GCC tells nothing while compiling. But code that is not for AVX2 aligns its stack to 32 bytes for
 * a wide call, and for little else, so the probe reports its stack pointer. The kernel's result
 * must be used, or a call that gives only that would be dropped. */
#define SPARR_DEFINE_PROBE_(f) \
    SPARR_APART_ SPARR_FLATTEN_ __attribute__((__optimize__("no-shrink-wrap"))) \
    uintptr_t f##_probe_(void) { \
        uintptr_t stack_; \
        void *const never_ = (void *)sparr_unknown_(NULL); \
        if (never_ && f##_bare_call_(never_, sparr_unknown_(NULL), (uint32_t)(uintptr_t)never_, \
                                     sparr_unknown_(NULL))) \
            sparr_unknown_(NULL); \
        __asm__ volatile("{movl %%esp, %k0|mov %k0, esp}" : "=r"(stack_)); \
        return stack_; \
    }
#define SPARR_PROBE_OF_(f) f##_probe_

typedef uintptr_t (*sparr_probe_)(void);

SPARR_ALLOW_UNWRITTEN_ /* under a pragma for -O0, g++ thinks that the room is read */
SPARR_OUTLINE_ __attribute__((__noclone__)) uintptr_t sparr_probe_below_(sparr_probe_ probe,
                                                                         size_t depth) {
    const void *const below = sparr_unknown_(__builtin_alloca(depth));
    const uintptr_t stack = probe();
    sparr_unknown_(below);
    return stack;
}
SPARR_END_QUIET_

/* Only a stack that is aligned anew is aligned at two depths that are 16 bytes apart. */
SPARR_RARE_ bool sparr_may_dispatch_(sparr_probe_ probe) {
    return sparr_has_simd_() &&
           (sparr_probe_below_(probe, 16) | sparr_probe_below_(probe, 32)) % 32 != 0;
}
#elif SPARR_DISPATCHES_ && SPARR_CLANG_ && !defined(__AVX__)
/* Unless it is forced to, Clang inlines no function with a wide call into code for AVX2. Before
 * version 23 it also refuses some other calls, which keep a loop scalar anyway. The probe gives
 * f##_differ_ two equal pointers, and can prove that they do not differ only if that was inlined.
 * The kernel is dead code then, so its length does not prevent the inlining. */
#define SPARR_DEFINE_PROBE_(f) \
    SPARR_FN_ bool f##_differ_(void *a_, void *b_) { \
        if (a_ == b_) return false; \
        if (f##_simd_call_(a_, b_, sparr_unknown_(NULL), (uint32_t)(uintptr_t)a_, \
                           sparr_unknown_(NULL))) \
            sparr_unknown_(NULL); \
        return true; \
    } \
    SPARR_APART_ SPARR_SIMD_TARGET_ bool f##_probe_(void) { \
        void *const any_ = (void *)sparr_unknown_(NULL); \
        return sparr_proven_zero_(f##_differ_(any_, any_)); \
    }
#define SPARR_PROBE_OF_(f) f##_probe_

SPARR_RARE_ bool sparr_may_dispatch_(bool (*probe)(void)) { return sparr_has_simd_() && probe(); }
#else
#define SPARR_DEFINE_PROBE_(f)
#define SPARR_PROBE_OF_(f)
SPARR_RARE_ bool sparr_may_dispatch_(void) { return sparr_has_simd_(); }
#endif

/* ======== simd/loop.h ======== */

/* A kernel's SIMD loop, which runs only where it is proven to give what the plain loop would. */

#if SPARR_VECTOR_BYTES_
/* Defines the SIMD side of a kernel, which is used if the constant `fits` is true.
 *
 *     must_be_pure               sends a kernel with side effects to the plain loop
 *     call                       calls the user's function, on those of target_, item_, i_ and ctx_
 *                                that it takes
 *     next(&pass)                is name##_stretch_ or its like
 *     loop(name, job, fn, pass)  runs that call, as a sparr_kernel_, on the pass's stretch */
#define SPARR_DEFINE_SIMD_(f, name, fits, must_be_pure, call, next, loop) \
    enum { f##_must_be_pure_ = (must_be_pure) || name##_has_columns_ }; \
    enum { f##_fits_ = (fits), f##_size_ = f##_fits_ ? sizeof(f##_target_) : 4 }; \
    SPARR_THUNK_ bool f##_bare_call_(void *place_, const void *item_, uint32_t i_, \
                                     const void *any_) { \
        f##_target_ *const target_ = (f##_target_ *)place_; \
        const f##_context_ *const ctx_ = (const f##_context_ *)any_; \
        (void)item_, (void)i_; \
        return call; \
    } \
    SPARR_DEFINE_SIMD_CALL_(f, SPARR_TRICK_LOCAL_COPY_ && !name##_has_rows_) \
    SPARR_DEFINE_PROOF_(f) \
    SPARR_DEFINE_CONTEXT_(f) \
    SPARR_DEFINE_PROBE_(f) \
    SPARR_DEFINE_SIMD_LOOP_(f, name, loop) \
    SPARR_DEFINE_TRY_SIMD_(f, name, next)

/* f##_simd_ gives false if it has no proof, which a call with an empty stretch finds out. A kernel
 * with side effects gets its context by a path that is not `restrict`, and stays off columns, to
 * which it might write. */
#define SPARR_DEFINE_SIMD_LOOP_(f, name, loop) \
    SPARR_SIMD_LOOP_ bool f##_simd_(name##_memory_ memory_, void *SPARR_RESTRICT_ out_, \
                                    SPARR_CONTEXT_PARAMETER_(f, known_), sparr_pass_ *pass_) { \
        SPARR_OWN_FLOAT_ \
        const sparr_proof_ proof_ = f##_proof_(&pass_->done); \
        const bool pure_ = proof_ == SPARR_PURE_; \
        SPARR_NOTE_PROOF_(pure_) \
        if (!pure_ && (f##_must_be_pure_ || proof_ != SPARR_ISOLATED_)) return false; \
        if (pass_->begin == pass_->stretch_end) return true; \
        sparr_read_ahead_(SPARR_CONTEXT_IN_(known_), f##_typed_ * sizeof(f##_known_)); \
        const bool known_is_safe_ = pure_ && f##_typed_; \
        const void *const ctx_ = known_is_safe_ ? SPARR_CONTEXT_IN_(known_) : pass_->ctx; \
        name##_room_ room_; \
        SPARR_LINE_ALIGNED_ uint32_t stage_[16 * f##_size_]; \
        const sparr_job_ job_ = {name##_storage_(), f##_size_, pure_,  ctx_, \
                                 memory_,           out_,      &room_, stage_}; \
        sparr_pass_ own_ = *pass_; \
        loop(name, &job_, f##_simd_call_, own_); \
        pass_->done = own_.done; \
        SPARR_LEAVE_SIMD_(); \
        return true; \
    }

/* SPARR_TRY_SIMD_ either runs a whole pass in that loop, or gives false and has done nothing. */
#define SPARR_TRY_SIMD_(f, pass, out, out_size) f##_try_simd_loop_(pass, out, out_size)
#define SPARR_DEFINE_TRY_SIMD_(f, name, next) \
    SPARR_INLINE_ bool f##_try_simd_loop_(sparr_pass_ *pass_, void *out_, size_t out_size_) { \
        static uint32_t may_run_; \
        const void *const known_ = f##_typed_ ? pass_->ctx : pass_; \
        const size_t size_ = f##_typed_ * sizeof(f##_known_); \
        if (!f##_fits_ || !known_ || pass_->cut || sparr_floats_may_trap_()) return false; \
        if (sparr_overlap_(known_, size_, out_, out_size_)) return false; \
        if (sparr_overlap_(known_, size_, pass_->array, name##_storage_().columns_size)) \
            return false; \
        if (!SPARR_ASK_ONCE_( \
                &may_run_, sparr_may_dispatch_(SPARR_PROBE_OF_(f)) && \
                               f##_simd_(NULL, NULL, SPARR_CONTEXT_ARGUMENT_(f, known_), pass_))) \
            return false; \
        for (void *memory_; (memory_ = next(pass_)) != NULL;) \
            f##_simd_(memory_, out_, SPARR_CONTEXT_ARGUMENT_(f, known_), pass_); \
        return true; \
    }
#else
#define SPARR_DEFINE_SIMD_(f, name, fits, must_be_pure, call, next, loop)
#define SPARR_TRY_SIMD_(f, pass, out, out_size) false
#endif

/* ======== kernel/plain.h ======== */

/* The plain loop, which defines what a kernel does. Callbacks, rows, bulky items, debug builds and
 * unknown compilers all take it. */

/* Does `step` for each `lane` of the mask `live`, which it uses up. Rows gain from counting along
 * the runs of a mask that has few holes. */
#define SPARR_EACH_LANE_(name, live, lane, step) \
    if (name##_has_rows_ && !SPARR_TRICK_NO_CALLS_ && live == SPARR_ALL_) { \
        SPARR_UNROLL_MORE_ \
        for (size_t lane = 0; lane < 64; lane++) step \
    } else if (name##_has_rows_ && !SPARR_TRICK_NO_CALLS_ && sparr_dense_(live)) { \
        while (live) { \
            const size_t low_ = sparr_lowest_(live), high_ = sparr_pop_run_(&live); \
            SPARR_UNROLL_ \
            for (size_t lane = low_; lane <= high_; lane++) step \
        } \
    } else { \
        while (live) { \
            const size_t lane = SPARR_LOWEST_(live); \
            live &= live - 1; \
            step \
        } \
    }

/* For each item of a pass over `a`, which is lane `lane_` of the block `b_`, sets `result_` to the
 * user's `call` and does `then`. The call may delete later items of its block. So each is looked up
 * again, unless the compiler can tell that the call leaves the count alone. */
#define SPARR_EACH_ITEM_(name, a, pass, call, then) \
    const size_t *const count_ = name##_counter_(a); \
    SPARR_EACH_BLOCK_(name, a, b_, (pass)->begin, (pass)->end) { \
        uint64_t live_ = sparr_lanes_below_(b_, (pass)->end); \
        bool may_delete_ = false; \
        SPARR_EACH_LANE_(name, live_, lane_, { \
            if (may_delete_ && !name##_still_live_(a, b_.first + lane_)) continue; \
            const size_t before_ = *count_; \
            const bool result_ = call; \
            may_delete_ = may_delete_ || !SPARR_PROVEN_ZERO_(before_ ^ *count_); \
            then \
        }) \
    }

/* That loop for an update, which condemns the items for which `fn` is true. */
#define SPARR_DEFINE_UPDATE_SINGLY_(name) \
    SPARR_DEFINE_IS_ISOLATED_(name) \
    SPARR_INLINE_ void name##_update_singly_(sparr_pass_ *pass_, name##_callback_ fn_, \
                                             sparr_visiting_ how_) { \
        name *const a_ = (name *)pass_->array; \
        void *const ctx_ = (void *)pass_->ctx; \
        SPARR_EACH_ITEM_(name, a_, pass_, name##_visit_(a_, &b_, lane_, how_, fn_, ctx_), { \
            if (SPARR_LIKELY_(!result_)) continue; \
            if (may_delete_ && !name##_still_live_(a_, b_.first + lane_)) continue; \
            name##_condemn_(pass_, b_.first, (uint64_t)1 << lane_, 1); \
        }) \
    }

#define SPARR_DEFINE_DELETE_IF_(name) \
    /* Calls `bool fn(name_item *, void *ctx)` once on each item, which it may change. */ \
    /* Deletes those for which it returns true, and says how many. */ \
    SPARR_INLINE_ size_t name##_delete_if(name *a_, name##_callback_ fn_, void *ctx_) { \
        sparr_pass_ pass_ = sparr_pass_of_(SPARR_DELETING_, a_, ctx_); \
        if (!name##_open_(&pass_)) return 0; \
        SPARR_ON_THROW_(name##_update_each_(&pass_, fn_), name##_close_(&pass_)); \
        return name##_close_(&pass_); \
    }

/* ======== kernel/kernel.h ======== */

/* What the kernels' macros share. Each compiles the user's function into two
 * loops. f_plain_ defines the result. f_simd_ is one that the compiler can vectorise, and it runs
 * only where that is proven to give the same. */

/* Opens a kernel's macro. Its function writes to an object of the type `target`. */
#define SPARR_BEGIN_KERNEL_(f, target, C, fn, result, parameters) \
    SPARR_QUIET_ \
    SPARR_UNPACK_ \
    typedef target f##_target_; \
    typedef C f##_context_; \
    typedef result(*f##_signature_) parameters; \
    SPARR_STATIC_ASSERT_(SPARR_FUNCTION_IS_(fn, f##_signature_), f##_function_has_the_wrong_type_)

/* The same for an output or a reduction, whose function fills in a target from an item. */
#define SPARR_BEGIN_READING_(f, name, target, C, fn) \
    SPARR_BEGIN_KERNEL_(f, target, C, fn, bool, \
                        (f##_target_ *, const name##_item *, const f##_context_ *)); \
    SPARR_STATIC_ASSERT_(SPARR_TRIVIAL_(f##_target_), f##_element_must_be_trivially_copyable_)

/* Their plain loop. For each item of `pass_` it fills in the room `element_`, and does `then`. */
#define SPARR_READ_EACH_(f, name, fn, then) \
    const name *const a_ = (const name *)pass_->array; \
    const f##_context_ *const ctx_ = (const f##_context_ *)pass_->ctx; \
    name##_room_ room_; \
    SPARR_ROOM_(f##_target_) element_; \
    SPARR_EACH_ITEM_( \
        name, a_, pass_, \
        fn(SPARR_START_(f##_target_, element_), name##_peek_(&b_, lane_, &room_), ctx_), then)

/* Ends a function by running `pass` in one of the two loops, and returning its result. It closes
 * the pass even if the loop throws. The loops get a copy, so that the compiler still knows the
 * pass's purpose at the end. `out` is an output's buffer. */
#define SPARR_RUN_(f, name, pass, out, out_size) \
    SPARR_OBSERVE_(name); \
    if (!name##_open_(&pass)) return 0; \
    sparr_pass_ rest_ = pass; \
    SPARR_ON_THROW_(if (!SPARR_TRY_SIMD_(f, &rest_, out, out_size)) f##_plain_(&rest_, out), \
                    name##_close_(&rest_)); \
    pass.done = rest_.done; \
    return name##_close_(&pass);

#define SPARR_END_KERNEL_(f, name) \
    SPARR_NOTE_KERNEL_(f, name) \
    SPARR_RESTORE_ \
    typedef name f##_declared_

/* ======== kernel/update.h ======== */

/* SPARR_UPDATE, which changes each item and says whether it is to be deleted. */

/* Takes `bool fn(name_item *, const C *)`, which may change its item and returns true to delete it.
 *
 *     size_t f(name *, const C *);
 *     void f_mark(name *, const C *, size_t part, size_t parts);
 *     void f_range(name *, size_t begin, size_t end, const C *, uint64_t *marks);
 *
 * f runs fn on each item, and returns how many it deleted. The other two mark instead, so that
 * threads may share the work. f_mark runs one of `parts` shares of a swarm, and f_range the slots
 * [begin, end) of an ordered fixed array, by the rules of mark_if. */
#define SPARR_UPDATE(f, name, C, fn) \
    SPARR_BEGIN_KERNEL_(f, name##_item, C, fn, bool, (name##_item *, const f##_context_ *)); \
    SPARR_THUNK_ bool f##_plain_call_(name##_item *item_, void *ctx_) { \
        return fn(item_, (const f##_context_ *)ctx_); \
    } \
    SPARR_PLAIN_LOOP_ void f##_plain_(sparr_pass_ *pass_, void *out_) { \
        (void)out_; \
        name##_update_each_(pass_, f##_plain_call_); \
    } \
    SPARR_DEFINE_SIMD_(f, name, name##_vectorises_, SPARR_PIECES_NEED_PURITY_, fn(target_, ctx_), \
                       name##_stretch_, SPARR_UPDATE_STRETCH_) \
    SPARR_OUTLINE_ size_t f(name *a_, const f##_context_ *ctx_) { \
        sparr_pass_ pass_ = sparr_pass_of_(SPARR_DELETING_, a_, ctx_); \
        SPARR_RUN_(f, name, pass_, NULL, 0) \
    } \
    SPARR_INLINE_ size_t f##_marking_(sparr_pass_ pass_) { SPARR_RUN_(f, name, pass_, NULL, 0) } \
    SPARR_FN_ void f##_mark(name##_for_mark_ a_, const f##_context_ *ctx_, size_t part_, \
                            size_t parts_) { \
        f##_marking_(sparr_part_(SPARR_MARKING_, sparr_pointer_in_(&a_), ctx_, part_, parts_)); \
    } \
    SPARR_FN_ void f##_range(name##_for_range_ a_, size_t begin_, size_t end_, \
                             const f##_context_ *ctx_, uint64_t *marks_) { \
        f##_marking_(sparr_range_(sparr_pointer_in_(&a_), ctx_, begin_, end_, marks_)); \
    } \
    SPARR_END_KERNEL_(f, name)

SPARR_INLINE_ sparr_pass_ sparr_range_(void *array, const void *ctx, size_t begin, size_t end,
                                       uint64_t *marks) {
    sparr_pass_ pass = sparr_pass_of_(SPARR_MARKING_, array, ctx);
    pass.begin = pass.stretch_end = begin;
    pass.is_range = true;
    pass.end = end;
    pass.marks = marks;
    return pass;
}

/* ======== api/loops.h ======== */

/* The loops, each of which takes the place of a `for (...)` and evaluates `a` once.
 *
 * Each declares its state with a type that only a variant with that loop has. The type's name is
 * therefore the compiler's error for a loop on the wrong variant. */

/* These two declare p as a pointer to each item of an array of rows. The body may add, and may
 * delete the current item. In an ordered array it may delete any. */
#define SPARR_FOREACH(name, a, p) \
    SPARR_ROW_LOOP_(name, sparr_loop##p, name##_begin_mutable_(a), name##_item *, p)
#define SPARR_FOREACH_CONST(name, a, p) \
    SPARR_ROW_LOOP_(name, sparr_loop##p, name##_begin_(a), const name##_item *, p)
#define SPARR_ROW_LOOP_(name, loop, begin, type, p) \
    SPARR_LOOP_(name##_must_be_stored_in_rows_, loop, begin, \
                name##_on_bitmap_ ? SPARR_SEE_MASK_(loop.at) : name##_aim_(&loop), type, p, \
                p = SPARR_AS_POINTER_(type, loop.at.position), name##_advance_)

/* Declares i as each live slot of a TileSA or a ColumnSA. The body may add and delete. */
#define SPARR_FOREACH_SLOT(name, a, i) \
    SPARR_LOOP_(name##_must_be_a_ColumnSA_or_a_TileSA_, sparr_loop##i, name##_begin_(a), \
                SPARR_SEE_MASK_(sparr_loop##i.at), size_t, i, i = sparr_loop##i.at.position, \
                name##_advance_)

/* Declares `id` as that of each item of a swarm, in loop order. The body may add, and may delete
 * the current item, or any item of a stable swarm. */
#define SPARR_FOREACH_ID(name, a, id) \
    SPARR_LOOP_(name##_must_be_a_swarm_, sparr_loop##id, name##_begin_ids_(a), \
                SPARR_SEE_MASK_(sparr_loop##id.at), name##_id, id, \
                id.bits = *SPARR_AS_POINTER_(const uint64_t *, sparr_loop##id.at.position), \
                name##_advance_ids_)

/* The same, but it also declares `item` as a const copy of each item. A third `for` runs once to
 * declare that, and a `break` shows in that it leaves `in_body` set. */
#define SPARR_FOREACH_VALUE(name, a, id, item) SPARR_VALUE_LOOP_(name, a, sparr_loop##id, id, item)
#define SPARR_VALUE_LOOP_(name, a, loop, id, item) \
    for (name##_must_be_a_swarm_ loop = name##_begin_(a); loop.at.more; loop.at.more = false) \
        for (name##_id id; \
             loop.at.more && (SPARR_SEE_MASK_(loop.at), id = name##_id_at_(&loop), (void)id, \
                                                        loop.in_body = true, true); \
             loop.in_body ? (void)(loop.at.more = false) : name##_advance_(&loop)) \
            for (const name##_item item = name##_value_at_(&loop); (void)item, loop.in_body; \
                 loop.in_body = false)

/* Declares s as each span of rows: the s.count items from the pointer s.items and the slot s.first
 * on. The body must not add or delete. */
#define SPARR_FOREACH_SPAN(name, a, s) \
    for (name##_must_be_a_fixed_array_of_rows_ s = name##_spans_(a); s.count; name##_next_span_(&s))

/* Declares b as each block of a ColumnSA that has an item. Bit k of b.live says whether the slot
 * b.first + k is live. */
#define SPARR_FOREACH_BLOCK(name, a, b) \
    for (name##_must_be_a_ColumnSA_for_blocks_ b = name##_block_from_(a, 0); b.live; \
         b = name##_after_(b))

/* One `for` cannot declare two types, so there are two. The outer runs once, which lets `break`
 * leave both. SPARR_FOREACH(rain, &drops, d) comes to this:
 *
 *     for (rain_loop_ loop = rain_begin_(&drops); loop.at.more; loop.at.more = false)
 *         for (drop *d; loop.at.more && (d = (drop *)loop.at.position, true); rain_advance_(&loop))
 */
#define SPARR_LOOP_(state_type, loop, begin, aim, type, variable, assignment, advance) \
    for (state_type loop = begin; loop.at.more; loop.at.more = false) \
        for (type variable; loop.at.more && (aim, (void)(assignment), (void)variable, true); \
             (void)(SPARR_TRY_ADVANCE_(loop.at) || (advance(&loop), true)))

/* Defines the state of those loops, for slots that move a cursor with begin_ and step_. Other slots
 * work the position out in name##_aim_, just before the body. */
#define SPARR_DEFINE_CURSOR_(name, slots, origin, stride) \
    typedef struct { \
        sparr_cursor_ at; \
        slots view; \
    } name##_loop_; \
    SPARR_INLINE_ name##_loop_ name##_begin_(const name *a_) { \
        SPARR_OBSERVE_(name); \
        name##_loop_ loop_ = {sparr_cursor_of_((uintptr_t)(origin), stride), name##_slots_(a_)}; \
        slots##begin_(&loop_.view, &loop_.at); \
        return loop_; \
    } \
    SPARR_INLINE_ void name##_aim_(name##_loop_ *loop_) { (void)loop_; } \
    SPARR_INLINE_ void name##_advance_(name##_loop_ *loop_) { \
        slots##step_(&loop_->view, &loop_->at); \
    }

/* A span keeps its own end, since the loop's body might change the members that it sees. The first
 * typedef is for an array that has the name of one of the members, which C++ would confuse. */
#define SPARR_DEFINE_ROW_LOOPS_(name, slots) \
    typedef const name name##_viewed_; \
    typedef name##_loop_ name##_must_be_stored_in_rows_; \
    typedef struct { \
        name##_item *items; \
        size_t count, first; \
        name##_viewed_ *array_; \
        size_t end_, count_at_start_; \
    } name##_span_, name##_must_be_a_fixed_array_of_rows_; \
    SPARR_INLINE_ name##_loop_ name##_begin_mutable_(name *a_) { return name##_begin_(a_); } \
    SPARR_FN_ void name##_next_span_(name##_span_ *s_) { \
        const bool whole_ = sparr_may_span_(name##_count(s_->array_) == s_->count_at_start_); \
        s_->first = s_->end_ = whole_ ? name##_next(s_->array_, s_->end_) : SPARR_NONE; \
        if (s_->first != SPARR_NONE) { \
            s_->end_ = slots##run_end_(name##_slots_(s_->array_), s_->first); \
            s_->items = (name##_item *)name##_place_(s_->array_, s_->first); \
        } \
        s_->count = s_->end_ - s_->first; \
    } \
    SPARR_FN_ name##_span_ name##_spans_(const name *a_) { \
        name##_span_ s_ = {NULL, 0, 0, a_, 0, name##_count(a_)}; \
        name##_next_span_(&s_); \
        return s_; \
    }

/* ======== api/passes.h ======== */

/* The passes over a fixed array: what kernel/pass.h asks of it, and marks. A condemned item is
 * deleted at once, or gets a bit in the user's marks. Those are an array of
 * SPARR_MARK_WORDS(capacity) words. They let threads run ranges of one array, and one thread delete
 * afterwards. */

/* Declares i as each slot that is marked and live, in an ordered array. The body may add and
 * delete. */
#define SPARR_FOREACH_MARKED(name, a, marks, i) \
    for (name##_must_be_ordered_ sparr_loop##i = name##_first_marked_(a, marks); \
         sparr_loop##i.slot_ != SPARR_NONE; sparr_loop##i.slot_ = SPARR_NONE) \
        for (size_t i; (i = sparr_loop##i.slot_) != SPARR_NONE; \
             name##_seek_marked_(&sparr_loop##i, sparr_loop##i.slot_ + 1))

/* A range's marks start out zero. Two threads whose ranges shared a word of those would overwrite
 * each other's, so such a range is refused. */
SPARR_INLINE_ bool sparr_fixed_open_(sparr_pass_ *pass, size_t capacity, bool idle) {
    if (pass->purpose == SPARR_READING_) return true;
    if (!sparr_may_update_tiles_(idle)) return false;
    if (pass->purpose == SPARR_DELETING_) return true;
    pass->end = sparr_min_(pass->end, capacity);
    if (pass->begin >= pass->end) return false;
    if (!sparr_may_mark_(pass->begin % 64 == 0 && (pass->end % 64 == 0 || pass->end == capacity)))
        return false;
    if (pass->marks)
        SPARR_MEMSET_(pass->marks + pass->begin / 64, 0,
                      SPARR_WORD_BYTES_(pass->end - pass->begin));
    return true;
}

/* The whole array is one stretch. */
#define SPARR_DEFINE_FIXED_PASSES_(name, slots) \
    typedef sparr_f_mark_and_f_part_need_a_swarm_ name##_for_mark_, name##_for_part_; \
    SPARR_PART_(name, bool, is_idle_, name##_has_rows_ || !*name##_visits_(a_, 0)) \
    SPARR_INLINE_ bool name##_open_(sparr_pass_ *pass_) { \
        const name *const a_ = (const name *)pass_->array; \
        return sparr_fixed_open_(pass_, name##_capacity(a_), name##_is_idle_(a_)); \
    } \
    SPARR_INLINE_ size_t name##_close_(const sparr_pass_ *pass_) { return pass_->done; } \
    SPARR_INLINE_ void *name##_stretch_(sparr_pass_ *pass_) { \
        if (pass_->stretch_end == pass_->end) return NULL; \
        pass_->stretch_end = pass_->end; \
        return name##_place_((const name *)pass_->array, pass_->begin); \
    } \
    SPARR_PART_(name, const size_t *, counter_, &name##_slots_(a_).head->count) \
    SPARR_AT_SLOT_(name, bool, still_live_, slots##live_(name##_slots_(a_), slot_))

/* The plain loop of an array that is built on the bitmap. */
#define SPARR_DEFINE_UPDATE_BY_BLOCKS_(name) \
    SPARR_INLINE_ void name##_condemn_(sparr_pass_ *pass_, size_t first_, uint64_t lanes_, \
                                       size_t count_) { \
        name *const a_ = (name *)pass_->array; \
        if (!lanes_) return; \
        if (pass_->purpose == SPARR_DELETING_) { \
            sparr_bitmap_release_bits_(name##_slots_(a_), first_ / 64, lanes_, count_); \
            SPARR_IF_POISONING_(name##_guard_(a_, first_, lanes_)); \
            pass_->done += count_; \
        } else if (pass_->marks) { \
            pass_->marks[first_ / 64] |= lanes_; \
        } \
    } \
    SPARR_DEFINE_UPDATE_SINGLY_(name) \
    SPARR_INLINE_ void name##_update_each_(sparr_pass_ *pass_, name##_callback_ fn_) { \
        const sparr_visiting_ seen_ = pass_->is_range ? SPARR_IN_A_RANGE_ : SPARR_LISTED_; \
        const bool isolated_ = name##_is_isolated_((name *)pass_->array, fn_); \
        name##_update_singly_(pass_, fn_, isolated_ ? SPARR_UNSEEN_ : seen_); \
    }

#define SPARR_DEFINE_MARK_IF_(name) \
    /* As delete_if on the slots [begin, end), but it writes their marks and deletes nothing. */ \
    /* Both ends are multiples of 64, unless `end` is the capacity. `marks` may be NULL. */ \
    SPARR_INLINE_ void name##_mark_if(name *a_, size_t begin_, size_t end_, name##_callback_ fn_, \
                                      void *ctx_, uint64_t *marks_) { \
        sparr_pass_ pass_ = sparr_range_(a_, ctx_, begin_, end_, marks_); \
        if (name##_open_(&pass_)) name##_update_each_(&pass_, fn_); \
    }

/* The plain loop of other slots, for which SPARR_FOREACH is faster than blocks, or has another
 * order. The function may have deleted its own item, which is the only one that it may delete from
 * an array that is not ordered. */
#define SPARR_DEFINE_UPDATE_BY_LOOP_(name) \
    SPARR_INLINE_ void name##_condemn_(sparr_pass_ *pass_, size_t first_, uint64_t lanes_, \
                                       size_t count_) { \
        if (count_ && pass_->marks) pass_->marks[first_ / 64] |= lanes_; \
    } \
    SPARR_INLINE_ void name##_update_each_(sparr_pass_ *pass_, name##_callback_ fn_) { \
        name *const a_ = (name *)pass_->array; \
        void *const ctx_ = (void *)pass_->ctx; \
        if (pass_->purpose == SPARR_MARKING_) { \
            for (size_t i_ = pass_->begin; i_ < pass_->end; i_++) \
                if (name##_live_(a_, i_) && fn_((name##_item *)name##_place_(a_, i_), ctx_)) \
                    name##_condemn_(pass_, i_, sparr_bit_(i_), 1); \
            return; \
        } \
        SPARR_FOREACH(name, a_, p_) { \
            const size_t before_ = *name##_counter_(a_); \
            if (!fn_(p_, ctx_)) continue; \
            if (*name##_counter_(a_) < before_ && \
                (!name##_is_ordered_ || name##_index(a_, p_) == SPARR_NONE)) \
                continue; \
            name##_delete(a_, p_); \
            pass_->done++; \
        } \
    }

/* How an ordered array marks, deletes by a mask, and finds marked slots. It reads no word of the
 * marks that its slots know to have no item. */
#define SPARR_DEFINE_MARKS_(name, slots) \
    enum { name##_is_ordered_ = true }; \
    typedef name *name##_for_range_; \
    typedef struct { \
        const name *array_; \
        const uint64_t *marks_; \
        size_t slot_; \
    } name##_must_be_ordered_; \
    SPARR_INLINE_ size_t name##_release_lanes_(name *a_, size_t first_, uint64_t lanes_) { \
        lanes_ = slots##release_block_(name##_slots_(a_), first_, lanes_); \
        SPARR_IF_POISONING_(name##_guard_(a_, first_, lanes_)); \
        return sparr_popcount_(lanes_); \
    } \
    /* Deletes the marked items, and returns how many. Marks on holes are ignored. */ \
    SPARR_FN_ size_t name##_delete_marked(name *a_, const uint64_t *marks_) { \
        size_t deleted_ = 0; \
        for (size_t i_ = 0; (i_ = slots##used_word_(name##_slots_(a_), i_)) != SPARR_NONE; i_++) \
            if (marks_[i_]) deleted_ += name##_release_lanes_(a_, 64 * i_, marks_[i_]); \
        return deleted_; \
    } \
    SPARR_FN_ void name##_seek_marked_(name##_must_be_ordered_ *loop_, size_t from_) { \
        for (size_t i_ = from_ / 64; \
             (i_ = slots##used_word_(name##_slots_(loop_->array_), i_)) != SPARR_NONE; i_++) { \
            for (uint64_t rest_ = loop_->marks_[i_] & sparr_bits_between_(i_, from_, SPARR_NONE); \
                 rest_;) \
                if (name##_live_(loop_->array_, \
                                 loop_->slot_ = 64 * i_ + sparr_pop_lowest_(&rest_))) \
                    return; \
        } \
        loop_->slot_ = SPARR_NONE; \
    } \
    SPARR_FN_ name##_must_be_ordered_ name##_first_marked_(const name *a_, \
                                                           const uint64_t *marks_) { \
        name##_must_be_ordered_ loop_ = {a_, marks_, 0}; \
        name##_seek_marked_(&loop_, 0); \
        return loop_; \
    }

/* ======== api/families.h ======== */

/* The sets of functions that generators share. Each set takes only the slots that it works with, so
 * another combination of parts does not compile. */

/* The members and the slots of an array whose bitmap is in its struct. */
#define SPARR_BITMAP_MEMBERS_(name) \
    sparr_bitmap_head_ head_; \
    uint64_t words_[SPARR_BITMAP_WORDS_(name##_capacity_)]

#define SPARR_FIXED_BITMAP_(name) \
    SPARR_PART_(name, sparr_bitmap_, slots_, \
                sparr_bitmap_of_(&a_->head_, a_->words_, name##_capacity_))

/* The storage of an array whose rows all lie side by side, from the expression `rows` on. */
#define SPARR_ROWS_AT_(name, rows) \
    SPARR_DEFINE_ON_ROWS_(name) \
    SPARR_AT_SLOT_(name, void *, place_, (name##_item *)(rows) + slot_) \
    SPARR_INLINE_ size_t name##_locate_(const name *a_, const name##_item *p_) { \
        return sparr_rows_locate_(name##_place_(a_, 0), name##_slots_(a_).capacity, p_, \
                                  sizeof *p_); \
    } \
    SPARR_FN_ void name##_poison_(name *a_, size_t first_, size_t count_, bool on_) { \
        sparr_poison_(name##_place_(a_, first_), count_ * sizeof(name##_item), on_); \
    }

/* What all fixed arrays of rows have. */
#define SPARR_ROWS_(name, slots, bytes_held) \
    SPARR_DEFINE_CORE_(name, slots, sparr_rows_, bytes_held) \
    SPARR_DEFINE_POINTERS_(name, slots) \
    SPARR_DEFINE_ROW_LOOPS_(name, slots) \
    SPARR_DEFINE_BULK_(name, slots, sparr_rows_) \
    SPARR_DEFINE_FIXED_PASSES_(name, slots)

/* `looping` is SPARR_DEFINE_UPDATE_BY_BLOCKS_ or SPARR_DEFINE_UPDATE_BY_LOOP_. */
#define SPARR_ORDERED_ROWS_(name, slots, looping, bytes_held) \
    SPARR_ROWS_(name, slots, bytes_held) \
    SPARR_DEFINE_NEW_AT_(name, slots) \
    SPARR_DEFINE_MARKS_(name, slots) \
    looping(name) \
    SPARR_DEFINE_DELETE_IF_(name) \
    SPARR_DEFINE_MARK_IF_(name)

#define SPARR_UNORDERED_ROWS_(name, slots) \
    enum { name##_on_bitmap_ = false, name##_is_ordered_ = false }; \
    SPARR_ROWS_(name, slots, sizeof *a_) \
    typedef sparr_f_range_needs_an_ordered_fixed_array_ name##_for_range_; \
    SPARR_DEFINE_UPDATE_BY_LOOP_(name) \
    SPARR_DEFINE_DELETE_IF_(name)

#define SPARR_BITMAP_ROWS_(name, bytes_held) \
    SPARR_DEFINE_CURSOR_(name, sparr_bitmap_, name##_place_(a_, 0), sizeof(name##_item)) \
    SPARR_ORDERED_ROWS_(name, sparr_bitmap_, SPARR_DEFINE_UPDATE_BY_BLOCKS_, bytes_held) \
    SPARR_ON_BITMAP_(name, sparr_rows_)

/* What tiles and columns have, whose items have no address. */
#define SPARR_BITMAP_VALUES_(name, storage, bytes_held) \
    SPARR_NO_GENERATIONS_(name) \
    SPARR_NO_POISON_(name) \
    SPARR_DEFINE_CURSOR_(name, sparr_bitmap_, 0, 1) \
    typedef name##_loop_ name##_must_be_a_ColumnSA_or_a_TileSA_; \
    SPARR_DEFINE_CORE_(name, sparr_bitmap_, storage, bytes_held) \
    SPARR_DEFINE_VALUES_(name, storage) \
    SPARR_DEFINE_BULK_(name, sparr_bitmap_, storage) \
    SPARR_DEFINE_FIXED_PASSES_(name, sparr_bitmap_) \
    SPARR_DEFINE_MARKS_(name, sparr_bitmap_) \
    SPARR_DEFINE_UPDATE_BY_BLOCKS_(name) \
    SPARR_ON_BITMAP_(name, storage)

/* What SPARR_ORDERING asks of an array. */
#define SPARR_ON_BITMAP_(name, storage) \
    enum { name##_on_bitmap_ = true }; \
    SPARR_INLINE_ void name##_move_(name *a_, size_t to_, size_t from_) { \
        storage##move_(name##_single_(a_, to_), name##_single_(a_, from_), 1, \
                       sizeof(name##_item)); \
    }

/* ======== api/ordering.h ======== */

/* SPARR_ORDERING, which gives an array that is built on the bitmap append, compact, prev and
 * sort_slots. */

typedef void (*sparr_moved_)(size_t from, size_t to, void *ctx);

/* Takes the slot above the highest live one. With no item, SPARR_NONE + 1 wraps round to slot 0. */
SPARR_INLINE_ size_t sparr_take_above_(sparr_bitmap_ v) {
    const size_t slot = sparr_bitmap_prev_(v, SPARR_NONE) + 1;
    return slot < v.capacity ? sparr_bitmap_take_at_(v, slot) : SPARR_NONE;
}

/* Both ways to compact move the items above the lowest hole and return the new end. The one leaves
 * the array whole after each move, so that the user's function may read it. The other empties each
 * block as it goes, and takes all the new slots at the end.
 *
 * compact and sort_slots are out of line, or GCC at -Og would find an always_inline callback too
 * late to inline it, which is an error. */
#define SPARR_ORDERING(name) \
    SPARR_QUIET_ \
    SPARR_STATIC_ASSERT_(name##_on_bitmap_, name##_must_be_built_on_the_bitmap_); \
    SPARR_INLINE_ size_t name##_compact_singly_(name *a_, size_t to_, sparr_moved_ moved_, \
                                                void *ctx_) { \
        for (size_t from_ = name##_next(a_, to_); from_ != SPARR_NONE && !name##_live_(a_, to_); \
             from_ = name##_next(a_, from_), to_++) { \
            name##_taken_(a_, sparr_bitmap_take_at_(name##_slots_(a_), to_), 1); \
            name##_move_(a_, to_, from_); \
            name##_release_(a_, from_); \
            if (moved_) moved_(from_, to_, ctx_); \
        } \
        return to_; \
    } \
    SPARR_INLINE_ size_t name##_compact_blocks_(name *a_, size_t first_) { \
        size_t to_ = first_; \
        SPARR_EACH_BLOCK_(name, a_, b_, first_ / 64 * 64, SPARR_NONE) { \
            uint64_t moving_ = b_.live & sparr_bits_between_(b_.first / 64, first_, SPARR_NONE); \
            name##_release_lanes_(a_, b_.first, moving_); \
            while (moving_) name##_move_(a_, to_++, b_.first + sparr_pop_lowest_(&moving_)); \
        } \
        sparr_bitmap_take_run_(name##_slots_(a_), first_, to_ - first_); \
        for (size_t i_ = first_ / 64; i_ < SPARR_WORDS_(to_); i_++) \
            name##_taken_(a_, 64 * i_, sparr_bits_between_(i_, first_, to_)); \
        return to_; \
    } \
    /* Adds in the slot above the highest live one. Returns it, or SPARR_NONE if it has none. */ \
    SPARR_FN_ size_t name##_append(name *a_, name##_item value_) { \
        return name##_put_(a_, sparr_take_above_(name##_slots_(a_)), SPARR_ADDRESS_(value_)); \
    } \
    /* Moves the items to the lowest slots, in order, and returns how many moved. */ \
    /* Calls `void moved(size_t from, size_t to, void *ctx)` after each, unless that is NULL. */ \
    SPARR_OUTLINE_ size_t name##_compact(name *a_, sparr_moved_ moved_, void *ctx_) { \
        const size_t count_ = name##_count(a_), \
                     first_ = \
                         name##_live_(a_, 0) ? sparr_bitmap_run_end_(name##_slots_(a_), 0) : 0; \
        if (first_ == count_) return 0; \
        const size_t end_ = moved_ || SPARR_POISONING_ \
                                ? name##_compact_singly_(a_, first_, moved_, ctx_) \
                                : name##_compact_blocks_(a_, first_); \
        sparr_check_callback_(name##_count(a_) == count_); \
        return end_ - first_; \
    } \
    /* The highest live slot below `slot`, or SPARR_NONE. */ \
    SPARR_FN_ size_t name##_prev(const name *a_, size_t slot_) { \
        SPARR_OBSERVE_(name); \
        return sparr_bitmap_prev_(name##_slots_(a_), slot_); \
    } \
    /* Writes the live slots to `slots` by rising key, and returns the count. */ \
    /* `slots` must have space for twice the count, since the sort works in the second half. */ \
    SPARR_OUTLINE_ size_t name##_sort_slots(const name *a_, \
                                            float (*key_)(const name##_item *, const void *), \
                                            const void *ctx_, uint64_t *slots_) { \
        const size_t most_ = name##_count(a_); \
        size_t count_ = 0; \
        name##_room_ room_; \
        SPARR_EACH_BLOCK_(name, a_, b_, 0, SPARR_NONE) { \
            for (uint64_t live_ = b_.live; live_ && count_ < most_; live_ &= live_ - 1) { \
                const size_t lane_ = sparr_lowest_(live_); \
                slots_[count_++] = sparr_radix_entry_( \
                    key_(name##_peek_(&b_, lane_, &room_), ctx_), b_.first + lane_); \
            } \
        } \
        sparr_check_callback_(name##_count(a_) == most_); \
        sparr_radix_sort_(slots_, count_); \
        return count_; \
    } \
    SPARR_END_QUIET_ \
    typedef name name##_ordering_

/* ======== api/handles.h ======== */

/* Handles, which name an item for as long as it lives. They need generations. A handle holds the
 * generation in its high half and slot + 1 in its low half, so it is never 0. */

typedef uint64_t sparr_handle;

/* resolve, for a const array. The parentheses keep C from taking a missing function for one that is
 * declared elsewhere, so its name is the compiler's error. */
#define SPARR_RESOLVE_CONST(name, a, h) ((name##_must_be_a_SlotMapSA_)(a, h))

#define SPARR_DEFINE_HANDLES_(name) \
    SPARR_STATIC_ASSERT_((int)name##_generational_ &(int)name##_on_bitmap_, \
                         name##_handles_need_generations_and_the_bitmap_); \
    SPARR_INLINE_ sparr_handle name##_handle_of_(const name *a_, size_t slot_) { \
        return name##_live_(a_, slot_) \
                   ? (uint64_t)name##_generations_(a_).values[slot_] << 32 | (slot_ + 1) \
                   : 0; \
    } \
    /* The handle of a live item, and 0 for any other pointer. */ \
    SPARR_FN_ sparr_handle name##_handle(const name *a_, const name##_item *p_) { \
        return name##_handle_of_(a_, name##_locate_(a_, p_)); \
    } \
    /* The item that a handle names, or NULL once that is gone. Any handle is safe. */ \
    SPARR_FN_ name##_item *name##_resolve(name *a_, sparr_handle h_) { \
        const size_t slot_ = (size_t)(uint32_t)h_ - 1; \
        return h_ && name##_handle_of_(a_, slot_) == h_ ? (name##_item *)name##_place_(a_, slot_) \
                                                        : NULL; \
    } \
    SPARR_FN_ const name##_item *name##_must_be_a_SlotMapSA_(const name *a_, sparr_handle h_) { \
        return name##_resolve((name *)a_, h_); \
    } \
    /* How often a slot was taken, or 0 if it is out of range. */ \
    SPARR_FN_ uint32_t name##_generation(const name *a_, size_t slot_) { \
        return slot_ < name##_capacity(a_) ? name##_generations_(a_).values[slot_] : 0; \
    } \
    /* Sets that number, as when loading a saved array. */ \
    SPARR_FN_ void name##_set_generation(name *a_, size_t slot_, uint32_t g_) { \
        if (sparr_may_set_generation_(slot_ < name##_capacity(a_))) \
            sparr_generations_set_(name##_generations_(a_), slot_, g_); \
    }

/* ======== base/alloc.h ======== */

/* The heap is malloc and free, unless the user defines two macros before the include:
 * SPARR_ALLOC(size, align) gives aligned memory or NULL, and SPARR_FREE(memory, size, align) frees
 * it. */

#if defined(SPARR_ALLOC) != defined(SPARR_FREE)
#error "sparsearray.h: define both SPARR_ALLOC and SPARR_FREE, or neither"
#endif

#ifdef SPARR_ALLOC
SPARR_FN_ void *sparr_alloc_(size_t size, size_t align) {
    (void)size, (void)align;
    return SPARR_ALLOC(size, align);
}

SPARR_FN_ void sparr_free_(void *memory, size_t size, size_t align) {
    (void)memory, (void)size, (void)align;
    sparr_poison_(memory, size, false);
    SPARR_FREE(memory, size, align);
}
#elif SPARR_GNU_ && (defined(__linux__) || defined(__APPLE__))
#include <stdlib.h>
#ifndef __cplusplus
int posix_memalign(void **, size_t, size_t); /* NOLINT(readability-redundant-declaration) */
#endif

/* A leak detector knows that memory is in use only from a pointer to its start. */
SPARR_FN_ void *sparr_alloc_(size_t size, size_t align) {
    void *memory;
    return posix_memalign(&memory, align < sizeof memory ? sizeof memory : align, size) ? NULL
                                                                                        : memory;
}

SPARR_FN_ void sparr_free_(void *memory, size_t size, size_t align) {
    (void)size, (void)align;
    free(memory);
}
#else
#include <stdlib.h>

/* C99 has no aligned_alloc, so this asks for more and notes malloc's pointer below the result. */
SPARR_FN_ void *sparr_alloc_(size_t size, size_t align) {
    unsigned char *const start = (unsigned char *)malloc(sizeof start + align - 1 + size);
    if (!start) return NULL;
    unsigned char *memory = start + sizeof start;
    memory += (align - (uintptr_t)memory % align) % align;
    SPARR_MEMCPY_(memory - sizeof start, &start, sizeof start);
    return memory;
}

SPARR_FN_ void sparr_free_(void *memory, size_t size, size_t align) {
    void *start;
    (void)size, (void)align;
    SPARR_MEMCPY_(&start, (unsigned char *)memory - sizeof start, sizeof start);
    free(start);
}
#endif

/* ======== storage/buffer.h ======== */

/* A buffer is the memory of an array whose capacity is chosen at run time. It holds what a fixed
 * array has as members of its struct, and finds each part by its offset, so it needs no pointers:
 *
 *     header | the bitmap's words | generations, if any | notes, if any | items */

/* The header. */
typedef struct {
    sparr_bitmap_head_ head;
    size_t capacity, items_offset;
} sparr_buffer_;

/* What a generator says about its buffers. */
typedef struct {
    size_t item_size, item_align;
    size_t slot_multiple;    /* the items have room for a multiple of this many slots */
    size_t best_align;       /* of the items within the buffer, and of a buffer that we allocate */
    bool generations, notes; /* tiles keep a byte for each block, and a list of visits */
} sparr_layout_;

SPARR_INLINE_ sparr_layout_ sparr_rows_layout_(size_t item_size, size_t item_align,
                                               bool generations) {
    const sparr_layout_ layout = {item_size, item_align, 1, item_align, generations, false};
    return layout;
}

/* Tiles start on a cache line if the buffer does, but need not. */
SPARR_INLINE_ sparr_layout_ sparr_tiles_layout_(size_t item_size) {
    const sparr_layout_ layout = {sparr_round_up_(item_size, 4), 1, 64, 64, false, true};
    return layout;
}

/* Raises an alignment to that of the bitmap's words. */
SPARR_INLINE_ size_t sparr_buffer_align_(size_t align) {
    typedef struct {
        char before;
        uint64_t word;
    } probe;
    return sparr_max_(align, sizeof(probe) - sizeof(uint64_t));
}

SPARR_INLINE_ size_t sparr_buffer_generations_offset_(size_t capacity) {
    return sizeof(sparr_buffer_) + SPARR_BITMAP_WORDS_(capacity) * sizeof(uint64_t);
}

SPARR_INLINE_ size_t sparr_buffer_items_offset_(sparr_layout_ layout, size_t capacity) {
    const size_t generations =
        layout.generations ? sizeof(sparr_generations_head_) + capacity * sizeof(uint32_t) : 0;
    return sparr_round_up_(sparr_buffer_generations_offset_(capacity) + generations +
                               (layout.notes ? SPARR_WORDS_(capacity) + sizeof(void *) : 0),
                           layout.best_align);
}

/* Gives 0 when there can be no such buffer. No object may be larger than PTRDIFF_MAX, which is half
 * of what a size_t holds, so the sum cannot overflow once the slots alone are known to fit. */
SPARR_FN_ size_t sparr_buffer_bytes_(sparr_layout_ layout, size_t capacity) {
    const size_t slot_size = layout.item_size + (layout.generations ? sizeof(uint32_t) : 0);
    if (capacity == 0 || capacity > SPARR_MAX_CAPACITY_) return 0;
    const size_t room = sparr_round_up_(capacity, layout.slot_multiple);
    if (room > (size_t)PTRDIFF_MAX / slot_size) return 0;
    const size_t size =
        sparr_round_up_(sparr_buffer_items_offset_(layout, capacity) + room * layout.item_size,
                        sparr_buffer_align_(layout.best_align));
    return size <= (size_t)PTRDIFF_MAX ? size : 0;
}

SPARR_FN_ void *sparr_buffer_init_(sparr_layout_ layout, void *memory, size_t size,
                                   size_t capacity) {
    const size_t needed = sparr_buffer_bytes_(layout, capacity);
    if (!memory || needed == 0 || size < needed ||
        (uintptr_t)memory % sparr_buffer_align_(layout.item_align) != 0)
        return NULL;
    const size_t items_offset = sparr_buffer_items_offset_(layout, capacity);
    sparr_buffer_ *const buffer = (sparr_buffer_ *)memory;
    sparr_poison_(memory, needed, false);
    SPARR_MEMSET_(memory, 0, items_offset);
    buffer->capacity = capacity;
    buffer->items_offset = items_offset;
    return buffer;
}

SPARR_FN_ void *sparr_buffer_create_(sparr_layout_ layout, size_t capacity) {
    const size_t size = sparr_buffer_bytes_(layout, capacity);
    if (size == 0) return NULL;
    return sparr_buffer_init_(layout, sparr_alloc_(size, sparr_buffer_align_(layout.best_align)),
                              size, capacity);
}

SPARR_FN_ void sparr_buffer_destroy_(sparr_layout_ layout, sparr_buffer_ *buffer) {
    if (buffer)
        sparr_free_(buffer, sparr_buffer_bytes_(layout, buffer->capacity),
                    sparr_buffer_align_(layout.best_align));
}

/* A buffer's parts. */

SPARR_INLINE_ void *sparr_buffer_at_(sparr_buffer_ *buffer, size_t offset) {
    return (unsigned char *)buffer + offset;
}

SPARR_INLINE_ sparr_bitmap_ sparr_buffer_bitmap_(sparr_buffer_ *buffer) {
    return sparr_bitmap_of_(&buffer->head, (uint64_t *)sparr_buffer_at_(buffer, sizeof *buffer),
                            buffer->capacity);
}

SPARR_INLINE_ sparr_generations_ sparr_buffer_generations_(sparr_buffer_ *buffer) {
    const size_t offset = sparr_buffer_generations_offset_(buffer->capacity);
    sparr_generations_head_ *const head =
        (sparr_generations_head_ *)sparr_buffer_at_(buffer, offset);
    return sparr_generations_of_((uint32_t *)sparr_buffer_at_(buffer, offset + sizeof *head), head);
}

SPARR_INLINE_ void *sparr_buffer_items_(sparr_buffer_ *buffer) {
    return sparr_buffer_at_(buffer, buffer->items_offset);
}

/* The array `a_` as a buffer. */
#define SPARR_BUFFER_ ((sparr_buffer_ *)a_)

/* Defines the functions that make and free an array in a buffer, and gives it the buffer's bitmap.
 * Its struct stays incomplete, so that declaring a variable of it fails to compile. The debuggers'
 * printers know it by the name of the enum, which reaches the debug information because a function
 * mentions it. */
#define SPARR_DEFINE_BUFFER_(name, storage, layout) \
    enum name##_is_a_buffer_of_##storage##_{name##_mention_}; \
    SPARR_PART_(name, sparr_bitmap_, slots_, \
                ((void)name##_mention_, sparr_buffer_bitmap_(SPARR_BUFFER_))) \
    /* The size of a buffer, or 0 if there can be none of that capacity. */ \
    SPARR_FN_ size_t name##_bytes_for(size_t capacity_) { \
        return sparr_buffer_bytes_(layout, capacity_); \
    } \
    /* Makes an empty array in your memory. Gives NULL if that has fewer than bytes_for bytes, */ \
    /* or is not aligned for a uint64_t and, in an array of rows, for the item. */ \
    SPARR_FN_ name *name##_init(void *memory_, size_t size_, size_t capacity_) { \
        return (name *)sparr_buffer_init_(layout, memory_, size_, capacity_); \
    } \
    /* Makes an empty array on the heap, or gives NULL. */ \
    SPARR_FN_ name *name##_create(size_t capacity_) { \
        return (name *)sparr_buffer_create_(layout, capacity_); \
    } \
    /* Frees what create made. NULL does nothing. */ \
    SPARR_FN_ void name##_destroy(name *a_) { sparr_buffer_destroy_(layout, SPARR_BUFFER_); }

/* ======== bitmap.h ======== */

/* BitmapSA and its relatives: a bitmap and rows. An item keeps its address, the lowest hole fills
 * first, and a loop's cost follows the live items. Their functions are declared, each with its
 * contract, in api/: those on one item, such as name##_add, in items.h; those on many in bulk.h;
 * marks in passes.h; and SPARR_FOREACH in loops.h. kernel/plain.h has delete_if. */

/* BitmapSA: declares the type `name`, an array of N items of type T, which is empty when all zero
 * bytes. */
#define SPARR_BITMAP(name, T, N) \
    SPARR_BEGIN_(name, T); \
    SPARR_CAPACITY_(name, N); \
    struct name { \
        SPARR_BITMAP_MEMBERS_(name); \
        name##_item items_[name##_capacity_]; \
    }; \
    SPARR_FIXED_BITMAP_(name) \
    SPARR_ROWS_AT_(name, a_->items_) \
    SPARR_NO_GENERATIONS_(name) \
    SPARR_BITMAP_ROWS_(name, sizeof *a_) \
    SPARR_END_(name)

/* SlotMapSA: BitmapSA with handles, for 4 more bytes a slot. */
#define SPARR_SLOT_MAP(name, T, N) \
    SPARR_BEGIN_(name, T); \
    SPARR_CAPACITY_(name, N); \
    struct name { \
        SPARR_BITMAP_MEMBERS_(name); \
        sparr_generations_head_ generations_head_; \
        name##_item items_[name##_capacity_]; \
        uint32_t generations_[name##_capacity_]; \
    }; \
    SPARR_FIXED_BITMAP_(name) \
    SPARR_ROWS_AT_(name, a_->items_) \
    SPARR_GENERATIONS_(name, true, \
                       sparr_generations_of_(a_->generations_, &a_->generations_head_)) \
    SPARR_BITMAP_ROWS_(name, sizeof *a_) \
    SPARR_DEFINE_HANDLES_(name) \
    SPARR_END_(name)

/* RuntimeSA: BitmapSA with a capacity that is given to name_create or name_init. */
#define SPARR_RUNTIME(name, T) \
    SPARR_BEGIN_(name, T); \
    SPARR_NO_GENERATIONS_(name) \
    SPARR_RUNTIME_ROWS_(name) \
    SPARR_END_(name)

/* RuntimeSA with handles. */
#define SPARR_RUNTIME_SLOT_MAP(name, T) \
    SPARR_BEGIN_(name, T); \
    SPARR_GENERATIONS_(name, true, sparr_buffer_generations_(SPARR_BUFFER_)) \
    SPARR_RUNTIME_ROWS_(name) \
    SPARR_DEFINE_HANDLES_(name) \
    SPARR_END_(name)

#define SPARR_RUNTIME_ROWS_(name) \
    SPARR_DEFINE_BUFFER_( \
        name, rows, \
        sparr_rows_layout_(sizeof(name##_item), SPARR_ITEM_ALIGN_(name), name##_generational_)) \
    SPARR_ROWS_AT_(name, sparr_buffer_items_(SPARR_BUFFER_)) \
    SPARR_BITMAP_ROWS_(name, name##_bytes_for(name##_capacity(a_)))

/* ======== storage/columns.h ======== */

/* Storage as columns: one array for each field of the item, in the member `col`. An item has no
 * address, and is gathered into a row on the stack. Each column is 64-byte aligned and a whole
 * number of blocks long, so that a loop over a block needs no tail. */

/* The slots in a column: an odd number of blocks. A cache picks a line's set from the low bits of
 * its address, so columns whose length is a multiple of a large power of two would all compete for
 * one set. With an odd length, which columns share a set does not depend on the capacity. */
#define SPARR_COLUMN_LENGTH_(capacity) ((SPARR_WORDS_(capacity) | 1) * 64)

/* Macros to pass as the X of the user's FIELDS(X) list. Each uses the locals of the function that
 * it stands in. */
#define SPARR_FIELD_MEMBER_(type, field) type field;
#define SPARR_FIELD_COLUMN_(type, field) SPARR_LINE_ALIGNED_ type field
#define SPARR_FIELD_LOAD_(type, field) \
    SPARR_MEMCPY_(SPARR_ADDRESS_(row_->field), SPARR_ADDRESS_(a_->col.field[slot_]), \
                  sizeof row_->field);
#define SPARR_FIELD_STORE_(type, field) a_->col.field[slot_] = row_->field;
#define SPARR_FIELD_XOR_(type, field) \
    sparr_xor_(SPARR_ADDRESS_(row_->field), SPARR_ADDRESS_(a_->col.field[b_.first]), sizeof(type));
#define SPARR_FIELD_MOVE_(type, field) \
    SPARR_MEMCPY_(SPARR_ADDRESS_(a_->col.field[one_.first]), \
                  SPARR_ADDRESS_(b_->col.field[other_.first]), count_ * sizeof a_->col.field[0]);

/* Refuses a field that is an array. The typedef fails for an array type, which no function may
 * return, and the assertion for X(float, p[3]), since the offset of p[3] is not 0. The check stands
 * in store_, because tcc reads only the inline functions that a program uses. */
#define SPARR_FIELD_CHECK_(type, field) \
    { \
        typedef type field_must_not_be_an_array_type_(void); \
        struct alone_ { \
            type field; \
        }; \
        SPARR_STATIC_ASSERT_(offsetof(struct alone_, field) == 0, field_must_not_be_an_array_); \
    }

/* Declares one array of `length` for each field. The user's X(type, field) has no place for the
 * length, so the "[length];" that ends one column is passed in as the start of the next one's X. A
 * bit-field of width 0, which takes no room, absorbs the first. With two fields, the result is:
 *
 *     unsigned : 0 * sizeof ""[length];
 *     float x[length];
 *     float y[length]; */
#define SPARR_COLUMN_MEMBERS_(FIELDS, length) \
    unsigned : 0 * sizeof "" FIELDS([length]; SPARR_FIELD_COLUMN_) \
    [length];

/* Defines the functions of a storage, which base/block.h explains, under the prefix
 * name##_by_field_. A block's bytes are the array itself. load_ zeroes a row's padding. */
#define SPARR_DEFINE_COLUMN_STORAGE_(name, FIELDS) \
    SPARR_INLINE_ void name##_by_field_load_(sparr_block_ b_, size_t lane_, size_t count_, \
                                             void *items_, size_t size_) { \
        const name *const a_ = (const name *)b_.bytes; \
        name##_item *row_ = (name##_item *)items_; \
        for (size_t slot_ = b_.first + lane_; count_--; slot_++, row_++) { \
            SPARR_MEMSET_(row_, 0, size_); \
            FIELDS(SPARR_FIELD_LOAD_) \
        } \
    } \
    SPARR_INLINE_ const name##_item *name##_peek_(const sparr_block_ *b_, size_t lane_, \
                                                  void *room_) { \
        const name *const a_ = (const name *)b_->bytes; \
        const size_t slot_ = b_->first + lane_; \
        name##_item *const row_ = (name##_item *)room_; \
        FIELDS(SPARR_FIELD_LOAD_) \
        return row_; \
    } \
    SPARR_INLINE_ void name##_by_field_store_(sparr_block_ b_, size_t lane_, size_t count_, \
                                              const void *items_, size_t size_) { \
        FIELDS(SPARR_FIELD_CHECK_) \
        name *const a_ = (name *)b_.bytes; \
        (void)size_; \
        const name##_item *row_ = (const name##_item *)items_; \
        for (size_t slot_ = b_.first + lane_; count_--; slot_++, row_++) { \
            FIELDS(SPARR_FIELD_STORE_) \
        } \
    } \
    SPARR_INLINE_ void name##_by_field_move_(sparr_block_ one_, sparr_block_ other_, \
                                             size_t count_, size_t size_) { \
        name *const a_ = (name *)one_.bytes, *const b_ = (name *)other_.bytes; \
        (void)size_; \
        FIELDS(SPARR_FIELD_MOVE_) \
    } \
    SPARR_INLINE_ void name##_by_field_xor_(sparr_block_ b_, void *item_, size_t size_) { \
        const name *const a_ = (const name *)b_.bytes; \
        (void)size_; \
        name##_item *const row_ = (name##_item *)item_; \
        FIELDS(SPARR_FIELD_XOR_) \
    }

/* ======== simd/fields.h ======== */

/* One lane of columns, in a SIMD loop. Each field is copied by name, so that the compiler can tell
 * the columns apart. */

#if SPARR_VECTOR_BYTES_
/* Copies a field from the donor if `hole` is -1, and from its own slot if 0. A number is chosen
 * whole, and a small struct cell by cell, which may overwrite the four bytes after `out`. */
SPARR_INLINE_ void sparr_field_choose_(void *out, const void *own, int32_t hole, const void *donor,
                                       size_t size, size_t align) {
#define SPARR_CHOOSE_AS_(type) \
    if (size == sizeof(type)) { \
        type a, b; \
        SPARR_MEMCPY_(&a, own, sizeof a), SPARR_MEMCPY_(&b, donor, sizeof b); \
        a = (type)SPARR_UNLESS_HOLE_(a, hole, b); \
        SPARR_MEMCPY_(out, &a, sizeof a); \
        return; \
    }
#define SPARR_CHOSEN_(k) \
    ((size_t)4 * (k) < size ? SPARR_UNLESS_HOLE_(sparr_cell_get_(own, size, k), (uint32_t)hole, \
                                                 sparr_cell_get_(donor, size, k)) \
                            : 0)
    if (align == 4 && size > 4 && size <= 16) {
        if (size > 8) sparr_pair_set_(out, 1, SPARR_CHOSEN_(2), SPARR_CHOSEN_(3), true);
        sparr_pair_set_(out, 0, SPARR_CHOSEN_(0), SPARR_CHOSEN_(1), true);
        return;
    }
    SPARR_CHOOSE_AS_(int8_t)
    SPARR_CHOOSE_AS_(int16_t)
    SPARR_CHOOSE_AS_(int32_t)
    SPARR_CHOOSE_AS_(int64_t)
    SPARR_MEMCPY_(out, hole ? donor : own, size);
}

/* The bits that differ in any cell of two values of up to 128 bytes. */
SPARR_INLINE_ uint32_t sparr_differ_(const void *a, const void *b, size_t size) {
    uint32_t bits = 0;
    SPARR_32_CELLS_(size, bits |= sparr_cell_get_(a, size, k_) ^ sparr_cell_get_(b, size, k_))
    return bits;
}

/* The same for up to 256 bytes. A double is compared whole, so that it can stay in a register. */
SPARR_INLINE_ uint64_t sparr_differ_wide_(const void *a, const void *b, size_t size) {
    uint64_t x, y;
    if (size == 8) {
        SPARR_MEMCPY_(&x, a, 8);
        SPARR_MEMCPY_(&y, b, 8);
        return x ^ y;
    }
    if (size <= 128) return sparr_differ_(a, b, size);
    return sparr_differ_(a, b, 128) |
           sparr_differ_((const char *)a + 128, (const char *)b + 128, size - 128);
}

/* Whether the compiler can tell that a kernel left a field as it was. It then drops the field's
 * store, and so its load. The comparison is only reasoned about, and never runs. */
#define SPARR_UNTOUCHED_(a, b) sparr_proven_zero_(SPARR_DIFFERENCE_(a, b))
#define SPARR_DIFFERENCE_(a, b) \
    (sizeof(a) <= 4 ? sparr_cell_get_(SPARR_ADDRESS_(a), sizeof(a), 0) ^ \
                          sparr_cell_get_(SPARR_ADDRESS_(b), sizeof(a), 0) \
                    : sparr_differ_wide_(SPARR_ADDRESS_(a), SPARR_ADDRESS_(b), sizeof(a)))

/* `row_` is loaded first, or GCC would read a struct's first float as the integer that
 * SPARR_UNTOUCHED_ compares, and could not vectorise it along with the others. */
#define SPARR_FIELD_BORROW_(type, field) \
    if (donor_) \
        sparr_field_choose_(SPARR_ADDRESS_(row_->field), SPARR_ADDRESS_(a_->col.field[slot_]), \
                            sparr_hole_(donor_, lane_), SPARR_ADDRESS_(donors_row_->field), \
                            sizeof(type), SPARR_ALIGN_OF_(type)); \
    else \
        row_->field = a_->col.field[slot_]; \
    before_->field = row_->field;
#define SPARR_FIELD_RETURN_(type, field) \
    if (!SPARR_UNTOUCHED_(before_->field, row_->field)) SPARR_FIELD_STORE_(type, field)

#define SPARR_DEFINE_COLUMNS_FOR_SIMD_(name, FIELDS) \
    SPARR_THUNK_ void name##_load_row_(const sparr_block_ *b_, size_t lane_, void *room_) { \
        name##_peek_(b_, lane_, room_); \
    } \
    SPARR_THUNK_ bool name##_update_row_(const sparr_block_ *b_, size_t lane_, \
                                         const sparr_donor_ *donor_, sparr_kernel_ fn_, \
                                         const void *ctx_) { \
        name *const a_ = (name *)b_->bytes; \
        const size_t slot_ = b_->first + lane_; \
        const name##_item *const donors_row_ = donor_ ? (const name##_item *)donor_->item : NULL; \
        SPARR_ROOM_OF_(name##_item, sizeof(name##_item) + 4) one_, other_; \
        name##_item *const row_ = SPARR_IN_(name##_item, one_); \
        name##_item *const before_ = SPARR_IN_(name##_item, other_); \
        FIELDS(SPARR_FIELD_BORROW_) \
        const bool dies_ = fn_(row_, NULL, NULL, 0, ctx_); \
        FIELDS(SPARR_FIELD_RETURN_) \
        return dies_; \
    } \
    SPARR_INLINE_ sparr_storage_ name##_storage_(void) { \
        sparr_storage_ storage_ = SPARR_STORAGE_OF_(name); \
        storage_.columns_size = sizeof(name); \
        storage_.peek = name##_load_row_; \
        storage_.update = name##_update_row_; \
        return storage_; \
    }
#endif

/* ======== kernel/on_columns.h ======== */

/* Columns, as a pass sees them. A function gets a row that is gathered from the columns, and the
 * fields that it has changed are stored again. */

/* Macros to pass as the X of the user's FIELDS(X) list, which use the locals of the function that
 * they stand in. They name a column as a member of the array, so the compiler knows its true
 * alignment, even under #pragma pack. A field of over 256 bytes is bulky. It is stored even if it
 * is unchanged, which spares the stack a second copy of it. */
#define SPARR_OR_BULKY_(type, field) || sizeof(type) > 256
#define SPARR_FIELD_BYTES_(type, field) unsigned char field[sizeof(type) > 256 ? 1 : sizeof(type)];
#define SPARR_FIELD_REMEMBER_(type, field) \
    SPARR_MEMCPY_(before_.field, SPARR_ADDRESS_(row_->field), sizeof before_.field);
#define SPARR_FIELD_KEEP_(type, field) \
    if (sizeof(type) > 256 || \
        SPARR_MEMCMP_(before_.field, SPARR_ADDRESS_(row_->field), sizeof before_.field) != 0) \
        SPARR_FIELD_STORE_(type, field)

#define SPARR_END_COLUMN_VISIT_(FIELDS) \
    if (how_ == SPARR_LISTED_) a_->visits_ = NULL; \
    FIELDS(SPARR_FIELD_KEEP_)

/* The function may write to the columns itself, even in its own slot. */
#define SPARR_DEFINE_ON_COLUMNS_(name, FIELDS) \
    SPARR_DESCRIBE_STORAGE_(name, SPARR_IN_COLUMNS_, SPARR_HOLES_ANYWHERE_, \
                            false FIELDS(SPARR_OR_BULKY_)); \
    typedef SPARR_ROOM_(name##_item) name##_room_; \
    typedef void *name##_memory_; \
    SPARR_AT_SLOT_(name, uint8_t *, note_, (uint8_t *)NULL) \
    SPARR_AT_SLOT_(name, const sparr_visit_ **, visits_, &a_->visits_) \
    SPARR_INLINE_ bool name##_visit_(name *a_, const sparr_block_ *b_, size_t lane_, \
                                     sparr_visiting_ how_, name##_callback_ fn_, void *ctx_) { \
        const size_t slot_ = b_->first + lane_; \
        name##_room_ room_; \
        name##_item *const row_ = SPARR_IN_(name##_item, room_); \
        const sparr_visit_ visit_ = {slot_, 1, row_, 0, NULL}; \
        struct { \
            FIELDS(SPARR_FIELD_BYTES_) \
        } before_; \
        bool result_; \
        FIELDS(SPARR_FIELD_LOAD_) \
        FIELDS(SPARR_FIELD_REMEMBER_) \
        if (how_ == SPARR_LISTED_) a_->visits_ = &visit_; \
        SPARR_ON_THROW_(result_ = fn_(row_, ctx_), SPARR_END_COLUMN_VISIT_(FIELDS)); \
        SPARR_END_COLUMN_VISIT_(FIELDS) \
        return result_; \
    } \
    SPARR_IF_SIMD_(SPARR_DEFINE_COLUMNS_FOR_SIMD_(name, FIELDS))

/* ======== columns.h ======== */

/* ColumnSA: a bitmap and columns, at BitmapSA's costs, with an update that runs in SIMD. */

/* Declares the type `name`, which has the array col.field of N slots for each X(type, field) of
 * FIELDS(X), and `name_item`, a struct of those fields. It is empty when all zero bytes, and needs
 * an alignment of 64.
 *
 * Unlike an array of rows, the struct stays under the user's #pragma pack, if any. It may then be a
 * member of a packed struct, where vector loads that need alignment would crash. */
#define SPARR_COLUMNS(name, FIELDS, N) \
    SPARR_BEGIN_PACKED_( \
        name, struct name##_item { FIELDS(SPARR_FIELD_MEMBER_) }); \
    SPARR_CAPACITY_(name, N); \
    struct SPARR_ALIGNED_TO_4_ name { \
        SPARR_BITMAP_MEMBERS_(name); \
        const sparr_visit_ *visits_; \
        struct { \
            SPARR_COLUMN_MEMBERS_(FIELDS, SPARR_COLUMN_LENGTH_(name##_capacity_)) \
        } col; \
    }; \
    SPARR_UNPACK_ \
    SPARR_FIXED_BITMAP_(name) \
    SPARR_AT_SLOT_(name, void *, place_, a_) \
    SPARR_DEFINE_COLUMN_STORAGE_(name, FIELDS) \
    SPARR_DEFINE_ON_COLUMNS_(name, FIELDS) \
    SPARR_BITMAP_VALUES_(name, name##_by_field_, sizeof *a_) \
    SPARR_DEFINE_BLOCK_LOOP_(name) \
    SPARR_END_(name)

/* The state of SPARR_FOREACH_BLOCK. */
#define SPARR_DEFINE_BLOCK_LOOP_(name) \
    typedef sparr_block_ name##_must_be_a_ColumnSA_for_blocks_; \
    SPARR_INLINE_ sparr_block_ name##_block_from_(const name *a_, size_t from_) { \
        SPARR_OBSERVE_(name); \
        return name##_block_(a_, from_, SPARR_NONE); \
    } \
    SPARR_INLINE_ sparr_block_ name##_after_(sparr_block_ b_) { \
        return name##_block_from_((const name *)b_.bytes, b_.end); \
    }

/* ======== simd/filling.h ======== */

/* The SIMD loop of SPARR_SPAWN, and what an output shares with it: filling in an element. */

#if SPARR_VECTOR_BYTES_
SPARR_INLINE_ void sparr_start_element_(sparr_room_ *element, size_t size) {
    SPARR_MEMSET_(element, 0, sparr_round_up_(size, 4));
}

/* Runs the kernel on a spare element, which the compiler drops. That gives the element's pieces, or
 * NULL, and tells whether the kernel is sure to keep every item. */
SPARR_INLINE_ const sparr_pieces_ *sparr_element_pieces_(const sparr_job_ *job, sparr_kernel_ fn,
                                                         const void *item, uint32_t i,
                                                         sparr_pieces_ *pieces, bool *keeps_all) {
    sparr_room_ zeros, element, twin, other;
    bool kept = true;
    sparr_start_element_(&zeros, job->size);
    sparr_start_element_(&element, job->size);
    sparr_start_element_(&twin, job->size);
    sparr_start_element_(&other, job->size);
    if (sparr_may_try_(job->pure)) {
        kept = fn(&element, &twin, item, i, job->ctx);
        if (SPARR_TRICK_PIECES_) fn(&other, NULL, item, i, job->ctx);
    }
    *keeps_all = sparr_proven_zero_(!kept);
    if (!SPARR_TRICK_PIECES_ || SPARR_CELLS_(job->size) > SPARR_MOST_IN_PIECES_) return NULL;
    sparr_find_pieces_(pieces, &zeros, &element, &twin, &other, job->size);
    return pieces;
}

/* As SPARR_EACH_CELL_, but Clang sees from the start that each cell is read alone. */
#if SPARR_TRICK_CELLS_ALONE_
#define SPARR_EACH_CELL_ALONE_(size, step) \
    SPARR_32_CELLS_(size, step) \
    SPARR_UNROLL_ALL_ \
    for (size_t k_ = 32; k_ < SPARR_CELLS_(size); k_++) step;
#else
#define SPARR_EACH_CELL_ALONE_ SPARR_EACH_CELL_
#endif

/* Fills one element, and stores its cells `stride` cells apart. Says whether it is to be kept. */
SPARR_INLINE_ bool sparr_fill_(const sparr_job_ *job, sparr_kernel_ fn, const void *item,
                               uint32_t i, const sparr_pieces_ *pieces, void *out, size_t stride) {
    const size_t size = job->size;
    sparr_room_ element, twin;
    sparr_start_element_(&element, size);
    sparr_start_element_(&twin, size);
    const bool kept = fn(&element, &twin, item, i, job->ctx);
    if (stride == 1 && size % 4 != 0) {
        SPARR_MEMCPY_(out, &element, size);
        return kept;
    }
    SPARR_EACH_CELL_ALONE_(
        size,
        sparr_cell_set_(out, stride * k_, sparr_cell_after_(&element, &twin, size, k_, 0, pieces)))
    return kept;
}

/* Fills in the new items of a spawn's stretch, which lies in one block. */
#define SPARR_SPAWN_STRETCH_(name, job, fn, pass) sparr_spawn_stretch_(job, fn, &(pass))
SPARR_INLINE_ void sparr_spawn_stretch_(const sparr_job_ *job, sparr_kernel_ fn,
                                        sparr_pass_ *pass) {
    const size_t count = pass->stretch_end - pass->begin;
    uint32_t i = (uint32_t)pass->done;
    pass->done += count;
    if (job->storage.rows) {
        for (size_t at = 0; at < count * job->size; at += job->size)
            fn(SPARR_MEMSET_((unsigned char *)job->memory + at, 0, job->size), NULL, NULL, i++,
               job->ctx);
        return;
    }
    sparr_pieces_ found;
    bool keeps_all;
    const sparr_pieces_ *const pieces = sparr_element_pieces_(job, fn, NULL, i, &found, &keeps_all);
    SPARR_LANE_LOOP_
    for (size_t lane = 0; lane < count; lane++)
        sparr_fill_(job, fn, NULL, i++, pieces, (uint32_t *)job->memory + lane, 64);
}
#endif

/* ======== simd/outputting.h ======== */

/* The SIMD loop of SPARR_OUTPUT.
 *
 * Compilers vectorise a loop that stores whole elements only if those are small, each lane has one,
 * and they are stored cell by cell. Any other loop fills a stage, which is laid out as a tile, and
 * the elements that are kept are then copied out of that. */

#if SPARR_VECTOR_BYTES_
/* The size of the largest element that is filled in SIMD. */
#define SPARR_MOST_IN_ELEMENTS_ 256

/* What the compiler has found out about an output. */
typedef struct {
    const sparr_pieces_ *element, *item; /* either may be NULL */
    bool keeps_all;                      /* every item has an element */
    bool direct;                         /* and that needs no stage */
} sparr_output_;

/* Gives the item in a lane, or the donor if there is one and the lane is a hole. */
SPARR_INLINE_ const void *sparr_read_lane_(const sparr_job_ *job, const sparr_block_ *b,
                                           size_t lane, const sparr_donor_ *donor,
                                           const sparr_pieces_ *pieces, sparr_room_ *room) {
    sparr_cells_ cells;
    if (job->storage.columns_size) {
        job->storage.peek(b, lane, job->room);
        return job->room;
    }
    sparr_load_cells_(&cells, sparr_cells_of_(b, lane), lane, donor, job->storage.item_size);
    sparr_join_cells_(room, &cells, &job->storage);
    sparr_split_cells_(room, job->storage.item_size, pieces);
    return room;
}

/* Learns about an output from a run on the block's first item. `pieces` has room for two. */
SPARR_INLINE_ sparr_output_ sparr_output_of_(const sparr_job_ *job, sparr_kernel_ fn,
                                             const sparr_block_ *b, sparr_pieces_ *pieces) {
    sparr_output_ found = {NULL, NULL, false, false};
    sparr_room_ room, twin;
    const void *const item = sparr_read_lane_(job, b, sparr_lowest_(b->live), NULL, NULL, &room);
    if (job->storage.copy_twice) job->storage.copy_twice(&room, &twin);
    if (job->storage.copy_twice || sparr_may_have_wide_members_(&job->storage)) {
        sparr_find_pieces_(pieces + 1, &room, &room, job->storage.copy_twice ? &twin : &room, &room,
                           job->storage.item_size);
        found.item = pieces + 1;
    }
    if (job->size % 4 == 0)
        found.element = sparr_element_pieces_(job, fn, item, 0, pieces, &found.keeps_all);
    sparr_find_wide_members_(pieces + 1, pieces, job, fn, b->bytes);
    found.direct = found.keeps_all & (!SPARR_TURNS_ || (job->size <= 16 && job->size != 12));
    return found;
}

SPARR_INLINE_ bool sparr_output_lane_(const sparr_job_ *job, sparr_kernel_ fn, sparr_output_ how,
                                      const sparr_block_ *b, size_t lane, const sparr_donor_ *donor,
                                      void *out, size_t stride) {
    sparr_room_ room;
    const void *const item = sparr_read_lane_(job, b, lane, donor, how.item, &room);
    return sparr_fill_(job, fn, item, 0, how.element, out, stride);
}

/* Fills an element from each of `count` lanes that lie side by side. */
SPARR_INLINE_ size_t sparr_output_directly_(const sparr_job_ *job, sparr_kernel_ fn,
                                            sparr_output_ how, const sparr_block_ *b, size_t first,
                                            size_t count, unsigned char *out) {
    SPARR_LANE_LOOP_
    for (size_t i = 0; i < count; i++)
        sparr_output_lane_(job, fn, how, b, first + i, NULL, out + i * job->size, 1);
    return count;
}

/* Whether `count` items can go through the stage, which overshoots, to room for `max`. */
SPARR_INLINE_ bool sparr_can_stage_(const sparr_job_ *job, size_t count, size_t max) {
    return SPARR_TURNS_ && job->size % 4 == 0 && count + 1 + 15 / job->size <= max;
}

/* Runs the lanes [0, count) through the stage, and returns how many elements that filled. */
SPARR_INLINE_ size_t sparr_output_staged_(const sparr_job_ *job, sparr_kernel_ fn,
                                          sparr_output_ how, const sparr_block_ *b, size_t count,
                                          const sparr_donor_ *donor, unsigned char *out) {
    SPARR_LINE_ALIGNED_ uint32_t steps[64 + 8];
    uint32_t bytes = 0;
    SPARR_LANE_LOOP_
    for (size_t lane = 0; lane < count; lane++) {
        const uint32_t hole = (uint32_t)sparr_hole_(donor, lane);
        const bool kept = sparr_output_lane_(job, fn, how, b, lane, donor, job->stage + lane, 64);
        bytes += steps[lane] = (0 - (uint32_t)kept) & ~hole & (uint32_t)job->size;
    }
    SPARR_MEMSET_(steps + count, 0, 8 * sizeof *steps);
    if (bytes) sparr_turn_out_(out, job->stage, steps, count, job->size / 4);
    return (size_t)(bytes / job->size);
}

SPARR_INLINE_ size_t sparr_output_singly_(const sparr_job_ *job, sparr_kernel_ fn,
                                          sparr_output_ how, sparr_block_ b, unsigned char *out,
                                          size_t max) {
    size_t filled = 0;
    while (b.live && filled < max)
        filled += sparr_output_lane_(job, fn, how, &b, sparr_pop_lowest_(&b.live), NULL,
                                     out + filled * job->size, 1);
    return filled;
}

/* The next two fill up to `max` elements from one block, and return how many. */

/* The items are at the front. The holes of a padded tile can run too, and so fill a vector. */
SPARR_INLINE_ size_t sparr_output_front_(const sparr_job_ *job, sparr_kernel_ fn, sparr_block_ b,
                                         const uint8_t *note, unsigned char *out, size_t max) {
    sparr_pieces_ pieces[2];
    const sparr_output_ how = sparr_output_of_(job, fn, &b, pieces);
    const size_t count = sparr_popcount_(b.live);
    const bool padded = job->pure && job->storage.holes == SPARR_HOLES_AFTER_EACH_BLOCK_ && *note;
    const size_t lanes = sparr_min_(padded ? sparr_round_up_(count, 8) : count, max);
    if (how.direct)
        return sparr_min_(count, sparr_output_directly_(job, fn, how, &b, 0, lanes, out));
    if (sparr_can_stage_(job, count, max))
        return sparr_output_staged_(job, fn, how, &b, count, NULL, out);
    return sparr_output_singly_(job, fn, how, b, out, max);
}

/* The items may be anywhere. A block with few holes goes run by run. A tile with more takes a
 * donor, until it is so empty that one by one is faster. */
SPARR_INLINE_ size_t sparr_output_scattered_(const sparr_job_ *job, sparr_kernel_ fn,
                                             sparr_block_ b, unsigned char *out, size_t max) {
    sparr_pieces_ pieces[2];
    const sparr_output_ how = sparr_output_of_(job, fn, &b, pieces);
    const size_t count = sparr_popcount_(b.live);
    const bool gaps = (b.live & (b.live + 1)) != 0;
    const bool borrows = job->pure && !job->storage.columns_size;
    if (how.direct && count <= max && (!gaps || count >= 60)) {
        while (b.live) {
            const size_t first = sparr_lowest_(b.live),
                         length = sparr_pop_run_(&b.live) + 1 - first;
            out += job->size * sparr_output_directly_(job, fn, how, &b, first, length, out);
        }
        return count;
    }
    if (!sparr_can_stage_(job, count, max) || (borrows ? count < 32 : how.direct || gaps))
        return sparr_output_singly_(job, fn, how, b, out, max);
    if (!borrows) return sparr_output_staged_(job, fn, how, &b, count, NULL, out);
    sparr_cells_ cells;
    SPARR_LINE_ALIGNED_ uint32_t live[64];
    const sparr_donor_ donor = sparr_donor_of_(job, &b, &cells, live);
    return sparr_output_staged_(job, fn, how, &b, 64, &donor, out);
}

#define SPARR_OUTPUT_STRETCH_(name, job, fn, pass) \
    SPARR_EACH_BLOCK_IN_(name, job, pass, b_) { \
        unsigned char *const next_ = (unsigned char *)(job)->out + (pass).done * (job)->size; \
        const size_t left_ = (pass).max - (pass).done; \
        (pass).done += \
            (int)name##_holes_ == SPARR_HOLES_ANYWHERE_ \
                ? sparr_output_scattered_(job, fn, b_, next_, left_) \
                : sparr_output_front_(job, fn, b_, name##_note_((name *)(pass).array, b_.first), \
                                      next_, left_); \
        if ((pass).done == (pass).max) break; \
    }
#endif

/* ======== kernel/output.h ======== */

/* SPARR_OUTPUT, which fills an element of the user's buffer from each item. */

/* Takes `bool fn(V *out, const name_item *, const C *)`, which returns false to leave an item out.
 * Its element starts as zeros, or in C++ as V().
 *
 *     size_t f(const name *, V *out, size_t max, const C *);
 *     size_t f_part(const name *, V *out, size_t max, const C *, size_t part, size_t parts);
 *
 * f fills one V for each of the other items, in loop order and up to max, and returns how many. It
 * never reads `out`. Elements past that count are unspecified. f_part does the same for one of
 * `parts` shares of a swarm. */
#define SPARR_OUTPUT(f, name, V, C, fn) \
    SPARR_BEGIN_READING_(f, name, V, C, fn); \
    SPARR_PLAIN_LOOP_ void f##_plain_(sparr_pass_ *pass_, void *out_) { \
        const size_t max_ = pass_->max; \
        size_t filled_ = 0; \
        SPARR_READ_EACH_(f, name, fn, { \
            SPARR_COPY_WHOLE_((f##_target_ *)out_ + filled_, &element_, sizeof(f##_target_)) \
            if ((filled_ += result_) == max_) goto full_; \
        }) \
    full_: \
        pass_->done = filled_; \
    } \
    SPARR_DEFINE_SIMD_(f, name, \
                       name##_vectorises_ && sizeof(f##_target_) <= SPARR_MOST_IN_ELEMENTS_, \
                       false, fn(SPARR_CONSTRUCT_(target_), (const name##_item *)item_, ctx_), \
                       name##_stretch_, SPARR_OUTPUT_STRETCH_) \
    SPARR_INLINE_ size_t f##_filling_(sparr_pass_ pass_, f##_target_ *out_, size_t max_, \
                                      bool shared_) { \
        const size_t most_ = sparr_min_(max_, *name##_counter_((const name *)pass_.array)); \
        pass_.max = shared_ ? most_ : max_; \
        if (!most_) return 0; \
        SPARR_RUN_(f, name, pass_, out_, most_ * sizeof *out_) \
    } \
    SPARR_OUTLINE_ size_t f(const name *a_, f##_target_ *out_, size_t max_, \
                            const f##_context_ *ctx_) { \
        return f##_filling_(sparr_pass_of_(SPARR_READING_, a_, ctx_), out_, max_, false); \
    } \
    SPARR_FN_ size_t f##_part(name##_for_part_ a_, f##_target_ *out_, size_t max_, \
                              const f##_context_ *ctx_, size_t part_, size_t parts_) { \
        return f##_filling_( \
            sparr_part_(SPARR_READING_, sparr_pointer_in_(&a_), ctx_, part_, parts_), out_, max_, \
            true); \
    } \
    SPARR_END_KERNEL_(f, name)

/* ======== simd/reducing.h ======== */

/* The SIMD loop of SPARR_REDUCE. Its results are laid out as a tile with eight lanes more. It
 * starts with the partials in the lowest eight, and each value's result is its merger with the
 * result that lies eight lanes before. So eight lanes can run at once, and the last eight are the
 * new partials.
 *
 * The kernel stands for both of the user's functions, so that one proof covers them. */

#if SPARR_VECTOR_BYTES_
/* The `i` with which the kernel merges `item` into its target. The proof passes the item's address
 * as `i`, so this is a number that the compiler cannot rule out by that item's alignment. */
#define SPARR_MERGING_ 4096

#define SPARR_RESULT_LANES_ ((size_t)8 + 64)

/* Runs the lanes [0, count), and gives the mask of those whose values are kept. */
SPARR_INLINE_ uint64_t sparr_stage_values_(const sparr_job_ *job, sparr_kernel_ fn,
                                           sparr_output_ how, const sparr_block_ *b, size_t count,
                                           const sparr_donor_ *donor) {
    SPARR_LINE_ALIGNED_ uint32_t kept[64];
    if (!how.keeps_all && count < 64) SPARR_MEMSET_(kept, 0, sizeof kept);
    SPARR_LANE_LOOP_
    for (size_t lane = 0; lane < count; lane++)
        kept[lane] =
            0 - (uint32_t)sparr_output_lane_(job, fn, how, b, lane, donor, job->stage + lane, 64);
    return how.keeps_all ? b->live : sparr_mask_of_(kept) & b->live;
}

/* Leaves a block's values at the front of the stage, and gives how many there are. */
SPARR_INLINE_ size_t sparr_gather_values_(const sparr_job_ *job, sparr_kernel_ fn,
                                          sparr_output_ how, sparr_block_ b) {
    const size_t count = sparr_popcount_(b.live);
    uint64_t kept;
    if (job->storage.holes != SPARR_HOLES_ANYWHERE_ || !(b.live & (b.live + 1))) {
        kept = sparr_stage_values_(job, fn, how, &b, count, NULL);
    } else if (count >= 24 && !job->storage.columns_size) {
        sparr_cells_ cells;
        SPARR_LINE_ALIGNED_ uint32_t live[64];
        const sparr_donor_ donor = sparr_donor_of_(job, &b, &cells, live);
        kept = sparr_stage_values_(job, fn, how, &b, 64, &donor);
    } else {
        size_t filled = 0;
        while (b.live)
            filled += sparr_output_lane_(job, fn, how, &b, sparr_pop_lowest_(&b.live), NULL,
                                         job->stage + filled, 64);
        return filled;
    }
    if (kept & (kept + 1)) sparr_close_tile_(job->stage, NULL, kept, job->size / 4);
    return sparr_popcount_(kept);
}

/* Whether each lane of a block has a value, so that none need go through the stage. */
SPARR_INLINE_ bool sparr_merges_directly_(const sparr_job_ *job, sparr_output_ how) {
    return how.keeps_all && job->storage.holes != SPARR_HOLES_ANYWHERE_;
}

/* Puts a block's value number `lane` into a room. */
SPARR_INLINE_ void sparr_take_value_(const sparr_job_ *job, sparr_kernel_ fn, sparr_output_ how,
                                     const sparr_block_ *b, size_t lane, sparr_room_ *value,
                                     size_t size) {
    if (sparr_merges_directly_(job, how)) {
        sparr_output_lane_(job, fn, how, b, lane, NULL, value, 1);
        return;
    }
    SPARR_EACH_CELL_ALONE_(size, sparr_cell_set_(value, k_, (job->stage + lane)[(size_t)64 * k_]))
}

/* Merges a value with the result at `cells`, into the one that lies eight lanes on. */
SPARR_INLINE_ void sparr_merge_lane_(sparr_kernel_ fn, const void *merger, const sparr_room_ *value,
                                     uint32_t *cells, size_t size) {
    sparr_room_ into;
    SPARR_EACH_CELL_ALONE_(size, sparr_cell_set_(&into, k_, cells[SPARR_RESULT_LANES_ * k_]))
    fn(&into, NULL, value, SPARR_MERGING_, merger);
    SPARR_EACH_CELL_ALONE_(size,
                           cells[SPARR_RESULT_LANES_ * k_ + 8] = sparr_cell_get_(&into, size, k_))
}

/* Merges the values of a block, after those that the pass has done, and gives how many it has. */
SPARR_INLINE_ size_t sparr_reduce_block_(const sparr_job_ *job, sparr_kernel_ fn, sparr_block_ b,
                                         const sparr_pass_ *pass, uint32_t *results, size_t size) {
    sparr_pieces_ pieces[2];
    const sparr_output_ how = sparr_output_of_(job, fn, &b, pieces);
    const size_t count = sparr_merges_directly_(job, how) ? sparr_popcount_(b.live)
                                                          : sparr_gather_values_(job, fn, how, b),
                 firsts = sparr_min_(count, 8 - sparr_min_(pass->done, 8));
    for (size_t lane = 0; lane < firsts; lane++) {
        sparr_room_ value;
        sparr_take_value_(job, fn, how, &b, lane, &value, size);
        SPARR_EACH_CELL_(size, results[SPARR_RESULT_LANES_ * k_ + 8 + lane] =
                                   sparr_cell_get_(&value, size, k_))
    }
    SPARR_LANE_LOOP_
    for (size_t lane = firsts; lane < count; lane++) {
        sparr_room_ value;
        sparr_take_value_(job, fn, how, &b, lane, &value, size);
        sparr_merge_lane_(fn, pass->merger, &value, results + lane, size);
    }
    SPARR_EACH_CELL_(size, *(sparr_eight_ *)(void *)(results + SPARR_RESULT_LANES_ * k_) = *(
                               sparr_eight_ *)(void *)(results + SPARR_RESULT_LANES_ * k_ + count))
    return count;
}

/* Between stretches, the partials are rows. This fetches them, or stores them `back`. */
SPARR_INLINE_ void sparr_turn_partials_(void *rows, size_t done, uint32_t *results, size_t size,
                                        bool back) {
    for (size_t lane = 8 - sparr_min_(done, 8); lane < 8; lane++) {
        for (size_t k = 0; k < size / 4; k++) {
            void *const in_row = (char *)rows + (done + lane) % 8 * size + 4 * k,
                        *const in_lane = results + SPARR_RESULT_LANES_ * k + lane;
            SPARR_MEMCPY_(back ? in_row : in_lane, back ? in_lane : in_row, 4);
        }
    }
}

#define SPARR_REDUCE_STRETCH_(name, job, fn, pass) \
    enum { size_ = sizeof stage_ / 64 }; \
    SPARR_LINE_ALIGNED_ uint32_t results_[size_ / 4 * SPARR_RESULT_LANES_]; \
    sparr_turn_partials_((job)->out, (pass).done, results_, size_, false); \
    SPARR_EACH_BLOCK_IN_(name, job, pass, b_) \
        (pass).done += sparr_reduce_block_(job, fn, b_, &(pass), results_, size_); \
    sparr_turn_partials_((job)->out, (pass).done, results_, size_, true)
#endif

/* ======== kernel/reduce.h ======== */

/* SPARR_REDUCE, which merges a value from each item into one. */

/* Takes `bool fn(R *value, const name_item *, const C *)`, which returns false to leave an item
 * out, and `void merge(R *into, const R *value)`. The value starts as zeros, or in C++ as R().
 *
 *     size_t f(const name *, R *total, const C *);
 *
 * f returns how many values there were, and sets *total unless there were none. Value number k is
 * merged into partial result k % 8, which starts as its first value. The partials are then merged
 * into the first in order, and so floats round alike in SIMD and without. */
#define SPARR_REDUCE(f, name, R, C, fn, merge) \
    SPARR_BEGIN_READING_(f, name, R, C, fn); \
    typedef void (*f##_merger_)(f##_target_ *, const f##_target_ *); \
    SPARR_STATIC_ASSERT_(SPARR_FUNCTION_IS_(merge, f##_merger_), f##_merge_has_the_wrong_type_); \
    SPARR_THUNK_ void f##_merge_(f##_target_ *into_, const f##_target_ *value_, \
                                 const void *merger_) { \
        (void)merger_; \
        merge(into_, value_); \
    } \
    SPARR_DEFINE_REDUCE_(f, name, fn, f##_merge_) \
    SPARR_OUTLINE_ size_t f(const name *a_, f##_target_ *total_, const f##_context_ *ctx_) { \
        return f##_reduce_(a_, total_, ctx_, NULL); \
    } \
    SPARR_END_KERNEL_(f, name)

/* Clang's analyser forgets how many partials were written, and would blame the user's `merge`. */
#ifdef __clang_analyzer__
#define SPARR_SEEM_WRITTEN_(room) __asm__("" : "=m"(room));
#else
#define SPARR_SEEM_WRITTEN_(room)
#endif

/* Here `merge` has a context too, which is how it reaches a C++ function object. */
#define SPARR_DEFINE_REDUCE_(f, name, fn, merge) \
    SPARR_PLAIN_LOOP_ void f##_plain_(sparr_pass_ *pass_, void *SPARR_RESTRICT_ out_) { \
        f##_target_ *const partials_ = (f##_target_ *)out_; \
        size_t kept_ = 0; \
        SPARR_READ_EACH_(f, name, fn, { \
            if (!result_) continue; \
            if (SPARR_LIKELY_(kept_ >= 8)) \
                merge(partials_ + kept_ % 8, SPARR_IN_(f##_target_, element_), pass_->merger); \
            else \
                SPARR_COPY_WHOLE_(partials_ + kept_, &element_, sizeof(f##_target_)) \
            kept_++; \
        }) \
        pass_->done = kept_; \
    } \
    SPARR_DEFINE_SIMD_(f, name, \
                       name##_vectorises_ && sizeof(f##_target_) % 4 == 0 && \
                           sizeof(f##_target_) <= SPARR_MOST_IN_ELEMENTS_, \
                       true, \
                       i_ == SPARR_MERGING_ \
                           ? (merge(target_, (const f##_target_ *)item_, any_), true) \
                           : fn(SPARR_CONSTRUCT_(target_), (const name##_item *)item_, ctx_), \
                       name##_stretch_, SPARR_REDUCE_STRETCH_) \
    SPARR_INLINE_ size_t f##_gather_(sparr_pass_ pass_, void *partials_) { \
        SPARR_RUN_(f, name, pass_, partials_, 0) \
    } \
    SPARR_PLAIN_LOOP_ void f##_fold_(f##_target_ *partials_, size_t count_, const void *merger_) { \
        for (size_t i_ = 1; i_ < count_; i_++) merge(partials_, partials_ + i_, merger_); \
    } \
    SPARR_INLINE_ size_t f##_reduce_(const name *a_, f##_target_ *total_, \
                                     const f##_context_ *ctx_, const void *merger_) { \
        SPARR_ROOM_OF_(f##_target_, 8 * sizeof(f##_target_)) partials_; \
        SPARR_SEEM_WRITTEN_(partials_) \
        sparr_pass_ pass_ = sparr_pass_of_(SPARR_READING_, a_, ctx_); \
        pass_.merger = merger_; \
        if (!*name##_counter_(a_)) return 0; \
        const size_t kept_ = f##_gather_(pass_, &partials_); \
        if (!kept_) return 0; \
        f##_fold_(SPARR_IN_(f##_target_, partials_), sparr_min_(kept_, 8), merger_); \
        SPARR_MEMCPY_(total_, &partials_, sizeof *total_); \
        return kept_; \
    }

/* ======== slots/last_delete.h ======== */

/* A loop over an unordered or a packed array cannot tell from the slots what its body deleted, so
 * those kinds of slots keep a record of their last delete. */

typedef struct {
    uint64_t number; /* how many deletes there have been, but see sparr_stable_filled_ */
    size_t slot;     /* SPARR_NONE after a clear or a copy */
} sparr_last_delete_;

SPARR_INLINE_ void sparr_last_delete_record_(sparr_last_delete_ *last, size_t slot) {
    last->number++;
    last->slot = slot;
}

/* For a loop that finds last->number past the number that it has seen. Catches up, and says whether
 * the loop may go on: it may if its body deleted just one item, and that was the current one. */
SPARR_INLINE_ bool sparr_last_delete_accept_(const sparr_last_delete_ *last, uint64_t *seen,
                                             size_t current) {
    ++*seen;
    return sparr_may_go_on_(last->number == *seen && last->slot == current);
}

/* ======== swarm/state.h ======== */

/* What a swarm is made of. The functions in this folder know nothing of the item's type. They take
 * the swarm `s` and its kind `k`, which is a constant once they are inlined.
 *
 * Slots come in segments, which never move, so an add moves no item. Each block of 64 slots has a
 * page that says where its bytes are. Only the tables of growth.h are copied to grow. */

/* A slot or an index as it is stored. It is never wider than a size_t. */
#if SIZE_MAX < UINT32_MAX
typedef size_t sparr_small_;
#else
typedef uint32_t sparr_small_;
#endif

/* The orders, as an image numbers them. */
enum { SPARR_PACKED_ = 1, SPARR_BIRTH_, SPARR_STABLE_ };

typedef struct {
    int order;
    bool tiled;
    size_t size, align; /* of an item */
    void (*clear_padding)(void *item);
    /* NULL but in C++: for rows that are more than bytes, and in place of sparr_swarm_heap_. */
    void (*relocate)(void *s, void *to, void *from), (*destroy)(void *s, void *row);
    void *(*heap)(void *s, void *memory, size_t size, size_t align);
    bool iterated; /* C++ iterators may be kept; see cxx/row_walk.hpp */
} sparr_kind_;
#define SPARR_NO_HOOKS_ NULL, NULL, NULL, false

typedef struct {
    unsigned char *items;
    uint64_t *ids;              /* one for each slot */
    uint64_t marks, doomed;     /* a bit for each item that f_mark has marked, and that is to go */
    const sparr_visit_ *visits; /* this and the next are for tiles; see storage/tiles.h */
    uint8_t note;
    sparr_small_ segment_end; /* the slot at which the block's segment ends */
} sparr_page_;

/* In packed order the live slots are [0, count). The other two orders have a bitmap, which lies
 * after the pages. In birth order, a block's items are all at its front. */
typedef struct {
    sparr_bitmap_head_ head;
    sparr_page_ *pages;
    uint64_t *words;      /* of the bitmap */
    sparr_small_ *links;  /* see ids.h */
    size_t capacity;      /* a multiple of 64 */
    size_t barred;        /* SPARR_MAX_CAPACITY_ less the limit, so that 0 is no limit */
    uint64_t adds;        /* how many there have been */
    sparr_small_ arena;   /* 0, or 1 + the most items that the user's memory was laid out for */
    sparr_small_ indices; /* see ids.h */
    sparr_small_ loans, loan_room;     /* see loans.h */
    sparr_small_ end;                  /* in stable order, the slot after the last item */
    sparr_small_ merge_to, merge_from; /* for these and `end`, see birth.h */
    uint32_t pass, marked, parts_left, shared_end; /* see passes.h */
    bool doomed;                                   /* a delete waits for the end of this pass */
    bool fitted;                                   /* see growth.h */
    sparr_last_delete_ last_delete; /* this and the next let a loop go on; see loop.h */
    size_t follower;
} sparr_swarm_;

SPARR_INLINE_ size_t sparr_swarm_limit_(const sparr_swarm_ *s) {
    return SPARR_MAX_CAPACITY_ - s->barred;
}

/* The swarm must have slots. */
SPARR_INLINE_ sparr_bitmap_ sparr_swarm_bitmap_(const sparr_swarm_ *s) {
    return sparr_bitmap_of_((sparr_bitmap_head_ *)&s->head, s->words, s->capacity);
}

SPARR_INLINE_ size_t sparr_block_bytes_(const sparr_kind_ *k) {
    return 64 * (k->tiled ? 4 * SPARR_CELLS_(k->size) : k->size);
}

/* A block of one slot. */
SPARR_INLINE_ sparr_block_ sparr_swarm_single_(const sparr_swarm_ *s, const sparr_kind_ *k,
                                               size_t slot) {
    const sparr_block_ b = {slot, slot + 1, 1,
                            s->pages[slot / 64].items + slot % 64 * (k->tiled ? 4 : k->size)};
    return b;
}

/* The live lanes of the block that has a slot. */
SPARR_INLINE_ uint64_t sparr_swarm_lanes_(const sparr_swarm_ *s, const sparr_kind_ *k,
                                          size_t slot) {
    if (k->order != SPARR_PACKED_) return sparr_swarm_bitmap_(s).words[slot / 64];
    return slot / 64 * 64 < s->head.count ? sparr_bits_between_(slot / 64, 0, s->head.count) : 0;
}

/* As block_ in base/block.h, with the block's bytes. */
SPARR_INLINE_ sparr_block_ sparr_swarm_block_(const sparr_swarm_ *s, const sparr_kind_ *k,
                                              size_t from, size_t limit) {
    sparr_block_ b = sparr_no_block_();
    if (k->order == SPARR_PACKED_) {
        const size_t end = sparr_min_(s->head.count, limit);
        if (from < end)
            b = sparr_block_of_(from, from + 64,
                                SPARR_LIKELY_(end - from >= 64) ? SPARR_ALL_
                                                                : sparr_low_bits_(end - from));
    } else if (from < limit && s->capacity) {
        b = sparr_bitmap_block_(sparr_swarm_bitmap_(s), from, limit);
    }
    if (b.live) b.bytes = s->pages[b.first / 64].items;
    return b;
}

#define SPARR_EACH_SWARM_BLOCK_(s, k, b) \
    for (sparr_block_ b = sparr_block_of_(0, 0, 0); \
         (b = sparr_swarm_block_(s, k, b.end, SPARR_NONE)).live;)

/* The lowest live slot >= slot, or SPARR_NONE. */
SPARR_INLINE_ size_t sparr_swarm_next_(const sparr_swarm_ *s, const sparr_kind_ *k, size_t slot) {
    if (k->order == SPARR_PACKED_) return slot < s->head.count ? slot : SPARR_NONE;
    return s->head.count ? sparr_bitmap_next_(sparr_swarm_bitmap_(s), slot) : SPARR_NONE;
}

#define SPARR_EACH_SLOT_(s, k, slot) \
    for (size_t slot = 0; (slot = sparr_swarm_next_(s, k, slot)) != SPARR_NONE; slot++)

/* The highest live slot < end, or SPARR_NONE. */
SPARR_INLINE_ size_t sparr_swarm_prev_(const sparr_swarm_ *s, const sparr_kind_ *k, size_t end) {
    if (k->order == SPARR_PACKED_ || !s->head.count) return sparr_min_(end, s->head.count) - 1;
    return sparr_bitmap_prev_(sparr_swarm_bitmap_(s), end);
}

/* The slot after the last item. */
SPARR_INLINE_ size_t sparr_swarm_end_(const sparr_swarm_ *s, const sparr_kind_ *k) {
    if (k->order == SPARR_STABLE_) return s->end;
    if (k->order == SPARR_PACKED_ || !s->head.count) return s->head.count;
    return sparr_bitmap_prev_(sparr_swarm_bitmap_(s), SPARR_NONE) + 1;
}

/* These two copy the items of `count` slots of one block out, and in. */
SPARR_INLINE_ void sparr_swarm_read_(const sparr_swarm_ *s, const sparr_kind_ *k, size_t slot,
                                     size_t count, void *items) {
    if (k->tiled)
        sparr_tiles_load_(sparr_swarm_single_(s, k, slot), 0, count, items, k->size);
    else
        sparr_rows_load_(sparr_swarm_single_(s, k, slot), 0, count, items, k->size);
}

SPARR_INLINE_ void sparr_swarm_store_(sparr_block_ b, const sparr_kind_ *k, size_t count,
                                      const void *items) {
    if (k->tiled)
        sparr_tiles_store_(b, 0, count, items, k->size);
    else
        sparr_rows_store_(b, 0, count, items, k->size);
}

/* Notes that a tile's holes no longer hold copies of its items. */
SPARR_INLINE_ void sparr_swarm_written_(sparr_swarm_ *s, const sparr_kind_ *k, size_t slot) {
    if (k->tiled && k->order != SPARR_PACKED_) s->pages[slot / 64].note = 0;
}

SPARR_INLINE_ void sparr_swarm_write_(sparr_swarm_ *s, const sparr_kind_ *k, size_t slot,
                                      size_t count, const void *items) {
    sparr_swarm_written_(s, k, slot);
    sparr_swarm_store_(sparr_swarm_single_(s, k, slot), k, count, items);
}

/* These two copy one item out and in, where that may be the current one of a pass. */
SPARR_INLINE_ void sparr_swarm_get_(const sparr_swarm_ *s, const sparr_kind_ *k, size_t slot,
                                    void *item) {
    const void *const copy =
        k->tiled ? sparr_visited_copy_(&s->pages[slot / 64].visits, slot) : NULL;
    if (!copy)
        sparr_swarm_read_(s, k, slot, 1, item);
    else if (copy != item)
        SPARR_MEMCPY_(item, copy, k->size);
}

SPARR_INLINE_ void sparr_swarm_set_(sparr_swarm_ *s, const sparr_kind_ *k, size_t slot,
                                    const void *item) {
    void *const copy = k->tiled ? sparr_visited_copy_(&s->pages[slot / 64].visits, slot) : NULL;
    if (copy) SPARR_MEMCPY_(copy, item, k->size);
    sparr_swarm_write_(s, k, slot, 1, item);
}

/* Under SPARR_POISON, the rows in holes are poisoned. */
SPARR_INLINE_ void sparr_swarm_poison_(sparr_swarm_ *s, const sparr_kind_ *k, size_t slot,
                                       size_t count, bool on) {
    if (SPARR_POISONING_ && !k->tiled && count)
        sparr_poison_(sparr_swarm_single_(s, k, slot).bytes, count * k->size, on);
}

/* Whether items may have marks or be doomed when they move. Otherwise none has or is. */
SPARR_INLINE_ bool sparr_swarm_flags_move_(const sparr_swarm_ *s, const sparr_kind_ *k) {
    return k->destroy || !SPARR_LIKELY_(!s->marked);
}

/* Takes an item's mark and doom along to another slot, or drops them if that is its own. */
SPARR_OUTLINE_ void sparr_swarm_move_flags_(sparr_swarm_ *dst, size_t to, const sparr_swarm_ *src,
                                            size_t from) {
    sparr_page_ *const a = &dst->pages[to / 64], *const b = &src->pages[from / 64];
    sparr_bits_set_(&a->marks, to % 64, sparr_bits_get_(&b->marks, from % 64));
    sparr_bits_set_(&a->doomed, to % 64, sparr_bits_get_(&b->doomed, from % 64));
    b->marks &= ~sparr_bit_(from);
    b->doomed &= ~sparr_bit_(from);
}

/* ======== swarm/loans.h ======== */

/* After a trim there are only as many links as items. An item whose index lies beyond them keeps
 * its id, and borrows the link of an index that no item has. The lower its own, the higher it
 * borrows.
 *
 * The table of loans follows the links, and has an entry for each of the first s->loans of those.
 * That is twice the borrower's index plus one, or an even number if the link is not lent. The
 * entries never rise, so that they can be searched. */

/* How many links there are for that many slots, with birth order's stack. */
SPARR_INLINE_ size_t sparr_links_for_(int order, size_t length) {
    return order == SPARR_PACKED_ ? length : order == SPARR_BIRTH_ ? 2 * length : 0;
}

SPARR_INLINE_ sparr_small_ *sparr_swarm_loans_(const sparr_swarm_ *s, int order) {
    return s->links + sparr_links_for_(order, s->capacity);
}

SPARR_FN_ void sparr_swarm_copy_loans_(sparr_swarm_ *dst, const sparr_swarm_ *src, int order) {
    dst->loans = src->loans;
    for (size_t link = 0; link < src->loans; link++)
        sparr_swarm_loans_(dst, order)[link] = sparr_swarm_loans_(src, order)[link];
}

/* Makes the table, if it is called for each link from the last down, with the index that has it. */
SPARR_FN_ void sparr_swarm_lend_(sparr_swarm_ *s, int order, size_t link, size_t index) {
    sparr_small_ *const loans = sparr_swarm_loans_(s, order);
    if (index != link && !s->loans) s->loans = (sparr_small_)(link + 1);
    if (s->loans)
        loans[link] =
            (sparr_small_)(index != link ? 2 * index + 1 : loans[link + 1] + loans[link + 1] % 2);
}

/* The link that an index has borrowed, or SPARR_NONE. */
SPARR_RARE_ SPARR_READS_ONLY_ size_t sparr_swarm_borrowed_(const sparr_swarm_ *s, int order,
                                                           size_t index) {
    for (size_t low = 0, high = s->loans; low < high;) {
        const size_t link = low + (high - low) / 2, entry = sparr_swarm_loans_(s, order)[link];
        if (entry % 2 && entry / 2 == index) return link;
        if (entry / 2 > index)
            low = link + 1;
        else
            high = link;
    }
    return SPARR_NONE;
}

/* Adds a link, and gives the index that a new item is to take. If a borrower has that link's index,
 * it moves there, and leaves the new item what it had borrowed. */
SPARR_INLINE_ size_t sparr_swarm_new_index_(sparr_swarm_ *s, int order) {
    const size_t index = s->indices++;
    while (!SPARR_LIKELY_(!s->loans) && sparr_swarm_loans_(s, order)[s->loans - 1] / 2 <= index) {
        if (sparr_swarm_loans_(s, order)[--s->loans] % 2 == 0) continue;
        s->links[index] = s->links[s->loans];
        return s->loans;
    }
    return index;
}

/* ======== swarm/ids.h ======== */

/* Ids, which docs/formats.md defines. An id has an index, which is reused, and the number of the
 * add that made it, which is not. Each slot keeps its item's whole id, so any other bits are stale.
 *
 * In stable order the index is the slot. In the others, each of the indices [0, s->indices) has a
 * link, and that of a live item leads to its slot. The rest are spare. They form a stack, in the
 * places [count, s->indices), whose top is at `count`. In packed order those places are the holes'
 * ids. In birth order they follow the links. */

/* The lowest five bits say how wide the index is, so a small one leaves more bits to the number. */
SPARR_INLINE_ uint64_t sparr_make_id_(uint64_t number, size_t index) {
    const size_t width = sparr_highest_(index | 63) + 1;
    return (number << width | index) << 5 | width;
}

SPARR_INLINE_ size_t sparr_index_of_(uint64_t id) {
    return (size_t)(id >> 5 & sparr_bits_below_((size_t)(id & 31)));
}

SPARR_INLINE_ uint64_t *sparr_swarm_id_(const sparr_swarm_ *s, size_t slot) {
    return s->pages[slot / 64].ids + slot % 64;
}

/* The index under which an id is kept, which is its own unless it has borrowed one. */
SPARR_INLINE_ size_t sparr_swarm_link_(const sparr_swarm_ *s, const sparr_kind_ *k, uint64_t id) {
    const size_t index = sparr_index_of_(id);
    return k->order == SPARR_STABLE_ || SPARR_LIKELY_(index < s->indices)
               ? index
               : sparr_swarm_borrowed_(s, k->order, index);
}

/* The same for an item that is leaving, which ends any loan. */
SPARR_INLINE_ size_t sparr_swarm_unlink_(sparr_swarm_ *s, const sparr_kind_ *k, uint64_t id) {
    const size_t link = sparr_swarm_link_(s, k, id);
    if (!SPARR_LIKELY_(sparr_index_of_(id) < s->indices)) sparr_swarm_loans_(s, k->order)[link]--;
    return link;
}

/* Puts an id into a slot. */
SPARR_INLINE_ void sparr_swarm_rename_(sparr_swarm_ *s, const sparr_kind_ *k, size_t slot,
                                       uint64_t id) {
    *sparr_swarm_id_(s, slot) = id;
    if (k->order != SPARR_STABLE_) s->links[sparr_swarm_link_(s, k, id)] = (sparr_small_)slot;
}

SPARR_INLINE_ sparr_small_ *sparr_birth_stack_(const sparr_swarm_ *s) {
    return s->links + s->capacity;
}

/* The index in a place of the stack. */
SPARR_INLINE_ size_t sparr_swarm_spare_(const sparr_swarm_ *s, const sparr_kind_ *k, size_t place) {
    return k->order == SPARR_PACKED_ ? (size_t)*sparr_swarm_id_(s, place)
                                     : sparr_birth_stack_(s)[place];
}

/* Puts a spare index into a place of the stack, and gives its link a defined value. */
SPARR_INLINE_ void sparr_swarm_set_spare_(sparr_swarm_ *s, const sparr_kind_ *k, size_t place,
                                          size_t index) {
    s->links[index] = 0;
    if (k->order == SPARR_PACKED_)
        *sparr_swarm_id_(s, place) = index;
    else
        sparr_birth_stack_(s)[place] = (sparr_small_)index;
}

/* Gives ids to the items that are about to fill some slots of one block. */
SPARR_INLINE_ void sparr_swarm_name_(sparr_swarm_ *s, const sparr_kind_ *k, size_t first,
                                     size_t count) {
    uint64_t *const ids = sparr_swarm_id_(s, first);
    const uint64_t number = s->adds;
    const size_t top = s->head.count;
    s->adds = number + count;
    if (k->order == SPARR_STABLE_) { /* the indices of one block are equally wide */
        const uint64_t id = sparr_make_id_(number, first),
                       step = sparr_make_id_(number + 1, first) - id + 32;
        for (size_t i = 0; i < count; i++) ids[i] = id + i * step;
        return;
    }
    for (size_t i = 0; i < count; i++) { /* sparr_swarm_spare_ would look up the page each time */
        const size_t index = top + i == s->indices       ? sparr_swarm_new_index_(s, k->order)
                             : k->order == SPARR_PACKED_ ? (size_t)ids[i]
                                                         : sparr_birth_stack_(s)[top + i];
        s->links[index] = (sparr_small_)(first + i);
        ids[i] = sparr_make_id_(number + i, index);
    }
}

/* The slot of an id's item, or SPARR_NONE. In birth order an item moves down within its block
 * without a change to its link, so the search goes down from there. */
SPARR_INLINE_ size_t sparr_swarm_find_(const sparr_swarm_ *s, const sparr_kind_ *k, uint64_t id) {
    size_t slot = sparr_swarm_link_(s, k, id);
    if (k->order != SPARR_STABLE_) slot = slot < s->indices ? s->links[slot] : SPARR_NONE;
    if (slot >= (k->order == SPARR_PACKED_ ? s->head.count : s->capacity)) return SPARR_NONE;
    for (;; slot--) {
        const bool live =
            k->order == SPARR_PACKED_ || sparr_swarm_lanes_(s, k, slot) >> slot % 64 & 1;
        if (live && *sparr_swarm_id_(s, slot) == id) return slot;
        if (k->order != SPARR_BIRTH_ || slot % 64 == 0) return SPARR_NONE;
    }
}

/* The id in a live slot, or 0 for SPARR_NONE. */
SPARR_INLINE_ uint64_t sparr_swarm_id_in_(const sparr_swarm_ *s, size_t slot) {
    return slot == SPARR_NONE ? 0 : *sparr_swarm_id_(s, slot);
}

/* The slot of a live row, or SPARR_NONE for any other pointer. */
SPARR_INLINE_ size_t sparr_swarm_locate_(const sparr_swarm_ *s, const sparr_kind_ *k,
                                         const void *row) {
    for (size_t first = 0; first < s->capacity; first = s->pages[first / 64].segment_end) {
        const sparr_page_ *const page = &s->pages[first / 64];
        const size_t slot =
            sparr_rows_locate_(page->items, page->segment_end - first, row, k->size);
        if (slot < SPARR_MISALIGNED_)
            return sparr_swarm_lanes_(s, k, first + slot) >> slot % 64 & 1 ? first + slot
                                                                           : SPARR_NONE;
    }
    return SPARR_NONE;
}

/* Moves `count` items with their ids, from slots of one block to other slots of one block. */
SPARR_INLINE_ void sparr_swarm_move_(sparr_swarm_ *dst, size_t to, const sparr_swarm_ *src,
                                     size_t from, size_t count, const sparr_kind_ *k) {
    const sparr_block_ a = sparr_swarm_single_(dst, k, to), b = sparr_swarm_single_(src, k, from);
    const uint64_t *const ids = sparr_swarm_id_(src, from);
    for (size_t i = 0; i < count; i++) sparr_swarm_rename_(dst, k, to + i, ids[i]);
    if (k->tiled)
        sparr_tiles_move_(a, b, count, k->size);
    else if (k->relocate)
        for (size_t i = 0; i < count * k->size; i += k->size)
            k->relocate(dst, (char *)a.bytes + i, (char *)b.bytes + i);
    else
        sparr_rows_move_(a, b, count, k->size);
}

/* ======== swarm/birth.h ======== */

/* Birth order. An add goes to the slot s->end, and a delete closes the gap within its block, so
 * that holes are found only at the backs of blocks.
 *
 * Once there is a hole for every two items, a merge passes over the swarm and fills the blocks up
 * again. Each delete takes it one block further, so that none takes long. It has filled the blocks
 * below s->merge_to, and goes on with s->merge_from, which is 0 between merges. A merge is over
 * within capacity / 64 deletes, which bounds the holes. */

SPARR_INLINE_ size_t sparr_birth_count_(const sparr_swarm_ *s, size_t block) {
    const uint64_t live = sparr_swarm_bitmap_(s).words[block];
    return live ? sparr_highest_(live) + 1 : 0;
}

/* Changes a block's number of items. No add looks for a hole, so the bitmap's summary of those is
 * not kept. */
SPARR_INLINE_ void sparr_birth_recount_(sparr_swarm_ *s, size_t block, size_t old, size_t count) {
    const sparr_bitmap_ v = sparr_swarm_bitmap_(s);
    v.words[block] = count ? sparr_low_bits_(count) : 0;
    if (!SPARR_LIKELY_(old && count))
        sparr_summary_set_(v.used, v.word_count, 0, block, count != 0);
}

/* Drops `gone` live lanes of a block, and moves the others down. */
SPARR_INLINE_ void sparr_birth_close_(sparr_swarm_ *s, const sparr_kind_ *k, size_t block,
                                      uint64_t dead, size_t gone) {
    const uint64_t kept = sparr_swarm_bitmap_(s).words[block] & ~dead;
    const size_t count = sparr_birth_count_(s, block) - gone;
    sparr_page_ *const page = &s->pages[block];
    if (k->tiled) {
        page->note = (uint8_t)sparr_close_tile_((uint32_t *)(void *)page->items, page->ids, kept,
                                                SPARR_CELLS_(k->size));
    } else {
        if (!k->relocate) sparr_close_rows_(page->items, kept, k->size);
        for (uint64_t rest = kept, to = 0; k->relocate && rest; to += k->size)
            k->relocate(s, page->items + to, page->items + sparr_pop_lowest_(&rest) * k->size);
        sparr_close_rows_(page->ids, kept, 8);
    }
    if (sparr_swarm_flags_move_(s, k)) {
        page->marks = sparr_close_bits_(page->marks, kept);
        page->doomed = sparr_close_bits_(page->doomed, kept);
    }
    sparr_swarm_poison_(s, k, 64 * block + count, gone, true);
    sparr_birth_recount_(s, block, count + gone, count);
    if ((s->end - 1) / 64 == block) s->end = (sparr_small_)(64 * block + count);
}

/* Moves as many of the next block's items as fit to the backs of earlier ones. */
SPARR_INLINE_ void sparr_birth_merge_block_(sparr_swarm_ *s, const sparr_kind_ *k) {
    const size_t from = s->merge_from, all = sparr_birth_count_(s, from);
    size_t moved = 0;
    while (moved < all && s->merge_to < from) {
        const size_t to = s->merge_to, had = sparr_birth_count_(s, to),
                     count = sparr_min_(all - moved, 64 - had);
        if (had + count == 64) s->merge_to++;
        if (!count) continue;
        sparr_swarm_poison_(s, k, 64 * to + had, count, false);
        sparr_swarm_move_(s, 64 * to + had, s, 64 * from + moved, count, k);
        for (size_t i = 0; i < count && sparr_swarm_flags_move_(s, k); i++)
            sparr_swarm_move_flags_(s, 64 * to + had + i, s, 64 * from + moved + i);
        sparr_swarm_written_(s, k, 64 * to);
        sparr_birth_recount_(s, to, had, had + count);
        moved += count;
    }
    if (moved) sparr_birth_close_(s, k, from, sparr_low_bits_(moved), moved);
}

SPARR_INLINE_ bool sparr_birth_must_merge_(const sparr_swarm_ *s) {
    return s->merge_from || s->end - s->head.count > s->head.count / 2;
}

/* Does the share of merging that falls to some deletes. They may have left holes behind a merge
 * that was under way, and what is left of their share then goes to the next. */
SPARR_INLINE_ void sparr_birth_merge_(sparr_swarm_ *s, const sparr_kind_ *k, size_t deletes) {
    for (; deletes && sparr_birth_must_merge_(s); deletes--) {
        sparr_birth_merge_block_(s, k);
        if (++s->merge_from < SPARR_WORDS_(s->end)) continue;
        s->end = (sparr_small_)(sparr_swarm_prev_(s, k, s->end) + 1);
        s->merge_to = s->merge_from = 0;
    }
}

/* ======== swarm/growth.h ======== */

/* A swarm's memory, from the heap or from the user. A segment has its blocks' items side by side,
 * then their ids, and in C++ a word for an anchor. The tables are the pages, the bitmap, the links
 * and the loans, in one piece of memory. No item, id or link is touched before it is used. */

/* Frees some memory, or allocates it if it is NULL. */
SPARR_INLINE_ void *sparr_swarm_heap_(sparr_swarm_ *s, const sparr_kind_ *k, void *memory,
                                      size_t size, size_t align) {
    if (k->heap) return k->heap(s, memory, size, align);
    if (memory) sparr_free_(memory, size, align);
    return memory ? NULL : sparr_alloc_(size, align);
}

SPARR_INLINE_ size_t sparr_segment_align_(const sparr_kind_ *k) { return sparr_max_(64, k->align); }

SPARR_FN_ size_t sparr_segment_bytes_(const sparr_kind_ *k, size_t length) {
    return sparr_round_up_(length / 64 * (sparr_block_bytes_(k) + 64 * sizeof(uint64_t)) +
                               (k->iterated ? 8 : 0),
                           sparr_segment_align_(k));
}

SPARR_FN_ size_t sparr_pages_bytes_(const sparr_kind_ *k, size_t length) {
    const size_t words = k->order == SPARR_PACKED_ ? 0 : SPARR_BITMAP_WORDS_(length);
    return sparr_round_up_(length / 64 * sizeof(sparr_page_) + words * 8, 8);
}

SPARR_FN_ size_t sparr_tables_bytes_(const sparr_kind_ *k, size_t length, size_t loans) {
    return sparr_pages_bytes_(k, length) +
           sparr_round_up_((sparr_links_for_(k->order, length) + loans) * sizeof(sparr_small_), 8);
}

/* The most slots whose bytes are sure to fit a size_t. */
SPARR_INLINE_ size_t sparr_most_slots_(const sparr_kind_ *k) {
    return SPARR_NONE / 2 / (k->size + 24);
}

/* How many slots can always hold n items, or 0 if their bytes would not fit a size_t. birth.h
 * explains the holes that its order needs room for. */
SPARR_FN_ size_t sparr_slots_for_(const sparr_kind_ *k, size_t n) {
    const uint64_t holes = k->order == SPARR_BIRTH_ ? n / 2 + n / 32 + 4 : 0;
    const uint64_t length = (sparr_max_(n, 1) + holes + 63) / 64 * 64;
    return n <= SPARR_MAX_CAPACITY_ && length <= sparr_most_slots_(k) ? (size_t)length : 0;
}

/* The word that leads from the first segment to the swarm, wherever that has moved. */
SPARR_INLINE_ sparr_swarm_ **sparr_swarm_anchor_(const sparr_swarm_ *s) {
    return (sparr_swarm_ **)(void *)(s->pages->ids + s->pages->segment_end);
}

/* Moves the tables to a new place. Any slots that it gains are in the segment at `items`. */
SPARR_FN_ void sparr_swarm_lay_out_(sparr_swarm_ *s, const sparr_kind_ *k, size_t capacity,
                                    size_t loans, void *tables, unsigned char *items) {
    const sparr_swarm_ old = *s;
    s->pages = (sparr_page_ *)tables, s->capacity = capacity, s->loan_room = (sparr_small_)loans;
    s->words = (uint64_t *)(void *)(s->pages + capacity / 64);
    s->links = (sparr_small_ *)(void *)((char *)tables + sparr_pages_bytes_(k, capacity));
    SPARR_MEMSET_(tables, 0, sparr_pages_bytes_(k, capacity));
    const size_t kept = sparr_min_(old.capacity, capacity) / 64, gained = capacity / 64 - kept;
    for (size_t i = 0; i < kept; i++) s->pages[i] = old.pages[i];
    for (size_t i = 0; i < gained; i++) {
        sparr_page_ *const page = &s->pages[kept + i];
        page->items = items + i * sparr_block_bytes_(k);
        page->ids = (uint64_t *)(void *)(items + gained * sparr_block_bytes_(k)) + 64 * i;
        page->segment_end = (sparr_small_)capacity;
    }
    if (k->iterated) *sparr_swarm_anchor_(s) = s;
    if (!old.capacity) return;
    if (k->order != SPARR_PACKED_)
        sparr_bitmap_copy_(sparr_swarm_bitmap_(s), sparr_swarm_bitmap_(&old));
    s->head.first_open = sparr_min_(s->head.first_open, capacity / 64 - 1);
    SPARR_MEMCPY_(s->links, old.links, old.indices * sizeof *s->links);
    sparr_swarm_copy_loans_(s, &old, k->order);
    for (size_t place = old.head.count; k->order == SPARR_BIRTH_ && place < old.indices; place++)
        sparr_birth_stack_(s)[place] = sparr_birth_stack_(&old)[place];
}

/* Frees the tables that `s` had when it was as `old`, and its segments from a slot on. */
SPARR_FN_ void sparr_swarm_give_back_(sparr_swarm_ *s, const sparr_kind_ *k, sparr_swarm_ *old,
                                      size_t slot) {
    for (; slot < old->capacity; slot = old->pages[slot / 64].segment_end) {
        const size_t length = old->pages[slot / 64].segment_end - slot;
        sparr_swarm_poison_(old, k, slot, length, false);
        if (!old->arena)
            sparr_swarm_heap_(s, k, old->pages[slot / 64].items, sparr_segment_bytes_(k, length),
                              sparr_segment_align_(k));
    }
    if (old->pages && !old->arena)
        sparr_swarm_heap_(s, k, old->pages, sparr_tables_bytes_(k, old->capacity, old->loan_room),
                          8);
}

/* Changes the number of slots by whole segments, and the room for loans. Gives false, and changes
 * nothing, if memory runs out. */
SPARR_RARE_ bool sparr_swarm_resize_(sparr_swarm_ *s, const sparr_kind_ *k, size_t length,
                                     size_t loans) {
    sparr_swarm_ old = *s;
    const size_t gained = length - sparr_min_(length, old.capacity),
                 size = sparr_segment_bytes_(k, gained);
    void *const segment =
        gained ? sparr_swarm_heap_(s, k, NULL, size, sparr_segment_align_(k)) : NULL;
    if (gained && !segment) return false;
    void *tables;
    SPARR_ON_THROW_(tables =
                        sparr_swarm_heap_(s, k, NULL, sparr_tables_bytes_(k, length, loans), 8),
                    if (segment) sparr_swarm_heap_(s, k, segment, size, sparr_segment_align_(k)));
    if (!tables) {
        if (segment) sparr_swarm_heap_(s, k, segment, size, sparr_segment_align_(k));
        return false;
    }
    sparr_swarm_lay_out_(s, k, length, loans, tables, (unsigned char *)segment);
    sparr_swarm_poison_(s, k, old.capacity, gained, true);
    sparr_swarm_give_back_(s, k, &old, length);
    return true;
}

/* Sees to it that there is room for that many slots and loans, where 0 slots stand for too many.
 * Gives false, and changes nothing, if it cannot. It doubles the slots, but once stops short at
 * what the limit leaves a use for. If it must grow again after that, the limit is one that rises.
 */
SPARR_RARE_ bool sparr_swarm_grow_(sparr_swarm_ *s, const sparr_kind_ *k, size_t length,
                                   size_t loans) {
    const size_t had = s->capacity;
    if (length && length <= had)
        return loans <= s->loan_room || sparr_swarm_resize_(s, k, had, loans);
    if (!length || length > sparr_most_slots_(k) || s->arena) return false;
    const size_t useful =
        sparr_slots_for_(k, s->fitted ? SPARR_MAX_CAPACITY_ : sparr_swarm_limit_(s));
    length =
        sparr_max_(sparr_round_up_(length, 64), useful ? sparr_min_(2 * had, useful) : 2 * had);
    if (!sparr_swarm_resize_(s, k, length, sparr_max_(loans, s->loans))) return false;
    s->fitted |= length < 2 * had;
    return true;
}

/* Makes `fresh` an empty swarm with room for that many slots and loans, which can take the place of
 * `s`. Gives false if memory runs out. The heap is asked through `s`, which leads to an allocator.
 */
SPARR_FN_ bool sparr_swarm_afresh_(sparr_swarm_ *s, const sparr_kind_ *k, sparr_swarm_ *fresh,
                                   size_t length, size_t loans) {
    const sparr_swarm_ old = *s;
    SPARR_MEMSET_(s, 0, sizeof *s);
    s->barred = old.barred, s->adds = old.adds, s->last_delete = old.last_delete;
    const bool made = !length || sparr_swarm_grow_(s, k, length, loans);
    *fresh = *s;
    *s = old;
    return made;
}

SPARR_FN_ bool sparr_swarm_reserve_(sparr_swarm_ *s, const sparr_kind_ *k, size_t n) {
    if (s->arena) return n < s->arena;
    return !n || sparr_swarm_grow_(s, k, sparr_slots_for_(k, n), 0);
}

SPARR_FN_ void sparr_swarm_set_limit_(sparr_swarm_ *s, size_t n) {
    s->barred = SPARR_MAX_CAPACITY_ - sparr_min_(n, s->arena ? s->arena - 1 : SPARR_MAX_CAPACITY_);
}

SPARR_FN_ size_t sparr_swarm_bytes_(const sparr_swarm_ *s, const sparr_kind_ *k) {
    size_t bytes =
        sizeof *s + (s->capacity ? sparr_tables_bytes_(k, s->capacity, s->loan_room) : 0);
    for (size_t slot = 0; slot < s->capacity; slot = s->pages[slot / 64].segment_end)
        bytes += sparr_segment_bytes_(k, s->pages[slot / 64].segment_end - slot);
    return bytes;
}

/* Keeps the number of adds, which is what makes the old ids stale. */
SPARR_FN_ void sparr_swarm_free_(sparr_swarm_ *s, const sparr_kind_ *k) {
    const uint64_t adds = s->adds;
    if (!sparr_may_change_swarm_(!s->pass)) return;
    sparr_swarm_give_back_(s, k, s, 0);
    SPARR_MEMSET_(s, 0, sizeof *s);
    s->adds = adds;
}

/* The user's memory has some bytes to align it with, one segment, and the tables, which can lend
 * every link. */
SPARR_INLINE_ size_t sparr_most_loans_(const sparr_kind_ *k, size_t length) {
    return k->order == SPARR_STABLE_ ? 0 : length;
}

SPARR_FN_ size_t sparr_swarm_bytes_for_(const sparr_kind_ *k, size_t n) {
    const size_t length = sparr_slots_for_(k, n);
    if (!length) return 0;
    return sparr_segment_align_(k) + sparr_segment_bytes_(k, length) +
           sparr_tables_bytes_(k, length, sparr_most_loans_(k, length));
}

SPARR_FN_ bool sparr_swarm_init_(sparr_swarm_ *s, const sparr_kind_ *k, void *memory, size_t size,
                                 size_t n) {
    const size_t length = sparr_slots_for_(k, n), needed = sparr_swarm_bytes_for_(k, n);
    if (!memory || !length || size < needed) return false;
    unsigned char *const segment =
        (unsigned char *)memory + (0 - (uintptr_t)memory) % sparr_segment_align_(k);
    sparr_poison_(memory, needed, false);
    SPARR_MEMSET_(s, 0, sizeof *s);
    sparr_swarm_lay_out_(s, k, length, sparr_most_loans_(k, length),
                         segment + sparr_segment_bytes_(k, length), segment);
    s->arena = (sparr_small_)(n + 1);
    sparr_swarm_set_limit_(s, n);
    return true;
}

/* ======== swarm/visits.h ======== */

/* Visits to a whole tile. A function of which nothing is proven needs its item in memory, and the
 * cheapest way to put it there is to turn all of the tile's items into rows at once. None of them
 * can leave during a pass, and the rows are the items until they are turned back. */

/* The size of the largest item that is visited so, which bounds the stack that this takes. */
#define SPARR_MOST_TO_TURN_ 128

SPARR_OUTLINE_ void sparr_swarm_begin_visit_(sparr_swarm_ *s, sparr_visit_ *visit, size_t size) {
    sparr_page_ *const page = &s->pages[visit->slot / 64];
    visit->outer = page->visits;
    page->visits = visit;
    page->note = 0;
    sparr_turn_visit_(page->items, visit, size, false);
}

SPARR_OUTLINE_ void sparr_swarm_store_visit_(const sparr_swarm_ *s, const sparr_visit_ *visit,
                                             size_t size) {
    sparr_turn_visit_(s->pages[visit->slot / 64].items, visit, size, true);
}

SPARR_INLINE_ void sparr_swarm_end_visit_(sparr_swarm_ *s, const sparr_visit_ *visit, size_t size) {
    s->pages[visit->slot / 64].visits = visit->outer;
    sparr_swarm_store_visit_(s, visit, size);
}

/* Stores the visits to the tiles of the slots [first, end). */
SPARR_OUTLINE_ void sparr_swarm_store_visits_(const sparr_swarm_ *s, size_t first, size_t end,
                                              size_t size) {
    for (size_t block = first / 64; block < SPARR_WORDS_(end); block++)
        for (const sparr_visit_ *visit = s->pages[block].visits; visit; visit = visit->outer)
            sparr_swarm_store_visit_(s, visit, size);
}

/* Brings the tiles up to date for a function that reads them all, and may be called in a pass. */
SPARR_INLINE_ void sparr_swarm_settle_(const sparr_swarm_ *s, const sparr_kind_ *k) {
    if (k->tiled && sparr_shared_get_(&s->pass))
        sparr_swarm_store_visits_(s, 0, s->capacity, k->size);
}

/* The same for one slot of a tile that is being visited, which a loop must therefore read slot by
 * slot. Gives that slot's bit. */
SPARR_RARE_ uint64_t sparr_swarm_settle_one_(const sparr_swarm_ *s, size_t slot, size_t size) {
    const sparr_page_ *const page = &s->pages[slot / 64];
    const void *const copy = sparr_visited_copy_(&page->visits, slot);
    if (copy) sparr_cells_store_((uint32_t *)(void *)page->items + slot % 64, copy, size);
    return sparr_bit_(slot);
}

/* ======== swarm/slots.h ======== */

/* Taking and releasing a swarm's slots, in each of the three orders. */

/* Notes that the slots [first, first + count) of a stable swarm have been filled. A C++ iterator
 * hears of that as of a delete, or as of this many for each slot by which the end has moved. */
#define SPARR_NEWS_OF_GROWTH_ (UINT64_C(1) << 30)
SPARR_INLINE_ void sparr_stable_filled_(sparr_swarm_ *s, const sparr_kind_ *k, size_t first,
                                        size_t count) {
    if (first < s->end) {
        s->last_delete.number += k->iterated;
    } else {
        s->last_delete.number += k->iterated ? count * SPARR_NEWS_OF_GROWTH_ : 0;
        s->end = (sparr_small_)(first + count);
    }
}

/* The slots that up to `max` adds would fill, as far as they lie side by side in one block. It
 * grows the swarm if need be. The block is empty at the limit, or if memory runs out. */
SPARR_INLINE_ sparr_block_ sparr_swarm_vacancy_(sparr_swarm_ *s, const sparr_kind_ *k, size_t max) {
    const size_t count = s->head.count, limit = sparr_swarm_limit_(s);
    size_t first = k->order == SPARR_BIRTH_ ? s->end : count, length = 1;
    if (count >= limit) return sparr_no_block_();
    if (!SPARR_LIKELY_(first < s->capacity) && !sparr_swarm_grow_(s, k, first + 1, 0))
        return sparr_no_block_();
    if (k->order == SPARR_STABLE_) first = sparr_bitmap_lowest_hole_(sparr_swarm_bitmap_(s));
    if (max > 1) {
        const uint64_t above =
            k->order == SPARR_STABLE_ ? sparr_swarm_lanes_(s, k, first) >> first % 64 : 0;
        length = sparr_min_(sparr_min_(max, limit - count),
                            above ? sparr_lowest_(above) : 64 - first % 64);
    }
    sparr_block_ b = sparr_swarm_single_(s, k, first);
    b.end = first + length, b.live = sparr_low_bits_(length);
    return b;
}

/* Makes `count` holes of one block live, and leaves their ids and items to the caller. */
SPARR_INLINE_ void sparr_swarm_occupy_(sparr_swarm_ *s, const sparr_kind_ *k, size_t first,
                                       size_t count) {
    if (k->order == SPARR_STABLE_) {
        sparr_bitmap_set_word_(sparr_swarm_bitmap_(s), first / 64,
                               s->words[first / 64] | sparr_low_bits_(count) << first % 64);
        sparr_stable_filled_(s, k, first, count);
    }
    if (k->order == SPARR_BIRTH_) {
        sparr_birth_recount_(s, first / 64, first % 64, first % 64 + count);
        s->end = (sparr_small_)(first + count);
    }
    sparr_swarm_written_(s, k, first);
    s->head.count += count;
    sparr_swarm_poison_(s, k, first, count, false);
}

/* Makes a vacancy live, with new ids. */
SPARR_INLINE_ void sparr_swarm_take_(sparr_swarm_ *s, const sparr_kind_ *k, size_t first,
                                     size_t count) {
    sparr_swarm_name_(s, k, first, count);
    sparr_swarm_occupy_(s, k, first, count);
}

/* The slot that one add has taken. */
typedef struct {
    sparr_block_ at; /* empty if there was no room */
    uint64_t id;
} sparr_taken_;

SPARR_INLINE_ sparr_taken_ sparr_swarm_take_vacancy_(sparr_swarm_ *s, const sparr_kind_ *k) {
    sparr_taken_ taken = {sparr_swarm_vacancy_(s, k, 1), 0};
    if (!taken.at.live) return taken;
    const uint64_t *const id = sparr_swarm_id_(s, taken.at.first);
    sparr_swarm_take_(s, k, taken.at.first, 1);
    taken.id = *id;
    return taken;
}

/* The test tells the compiler that it needs no code for the other orders. */
SPARR_OUTLINE_ size_t sparr_stable_take_slowly_(sparr_swarm_ *s, const sparr_kind_ *k) {
    return k->order == SPARR_STABLE_ ? sparr_swarm_take_vacancy_(s, k).at.first : SPARR_NONE;
}

/* Makes one more slot live, with a new id, and leaves its item to the caller. In stable order that
 * is mostly a hole in a word that neither was empty nor becomes full, and then no summary changes.
 */
SPARR_INLINE_ sparr_taken_ sparr_swarm_take_one_(sparr_swarm_ *s, const sparr_kind_ *k) {
    if (k->order != SPARR_STABLE_) return sparr_swarm_take_vacancy_(s, k);
    const size_t count = s->head.count, block = s->head.first_open;
    const uint64_t old =
                       SPARR_LIKELY_(count && count < sparr_swarm_limit_(s)) ? s->words[block] : 0,
                   word = old | (old + 1);
    sparr_taken_ taken = {sparr_no_block_(), 0};
    const bool was_empty_or_is_full = word + 1 <= 2;
    if (!SPARR_LIKELY_(!was_empty_or_is_full)) {
        const size_t slot = sparr_stable_take_slowly_(s, k);
        if (slot != SPARR_NONE)
            taken.at = sparr_swarm_single_(s, k, slot), taken.id = *sparr_swarm_id_(s, slot);
        return taken;
    }
    const sparr_page_ *const page = &s->pages[block];
    const size_t lane = sparr_lowest_(word ^ old), slot = 64 * block + lane;
    taken.at = sparr_block_of_(slot, slot + 1, 1);
    taken.at.bytes = page->items + lane * (k->tiled ? 4 : k->size);
    page->ids[lane] = taken.id = sparr_make_id_(s->adds++, slot);
    s->words[block] = word;
    s->head.count = count + 1;
    sparr_stable_filled_(s, k, slot, 1);
    sparr_swarm_written_(s, k, slot);
    sparr_swarm_poison_(s, k, slot, 1, false);
    return taken;
}

SPARR_INLINE_ uint64_t sparr_swarm_add_(sparr_swarm_ *s, const sparr_kind_ *k, const void *item) {
    const sparr_taken_ taken = sparr_swarm_take_one_(s, k);
    if (taken.at.live) sparr_swarm_store_(taken.at, k, 1, item);
    return taken.id;
}

SPARR_OUTLINE_ void sparr_stable_find_end_(sparr_swarm_ *s) {
    s->end = (sparr_small_)(sparr_bitmap_prev_(sparr_swarm_bitmap_(s), s->end) + 1);
}

/* Makes holes of `count` live lanes of a block in stable order. */
SPARR_INLINE_ void sparr_stable_release_(sparr_swarm_ *s, const sparr_kind_ *k, size_t block,
                                         uint64_t dead, size_t count) {
    sparr_bitmap_release_bits_(sparr_swarm_bitmap_(s), block, dead, count);
    if (!SPARR_LIKELY_(64 * block + 64 < s->end)) sparr_stable_find_end_(s);
    while (SPARR_POISONING_ && dead)
        sparr_swarm_poison_(s, k, 64 * block + sparr_pop_lowest_(&dead), 1, true);
}

/* The same in birth or stable order, for lanes that may be doomed. The order in which their indices
 * become spare decides later ids, and so is fixed. */
SPARR_INLINE_ void sparr_swarm_release_lanes_(sparr_swarm_ *s, const sparr_kind_ *k, size_t block,
                                              uint64_t dead) {
    sparr_page_ *const page = &s->pages[block];
    page->doomed &= ~dead;
    if (sparr_swarm_flags_move_(s, k)) page->marks &= ~dead;
    if (k->order == SPARR_BIRTH_) {
        const uint64_t *const ids = page->ids;
        sparr_small_ *top = sparr_birth_stack_(s) + s->head.count;
        size_t gone = 0;
        for (uint64_t rest = dead; rest; gone++)
            *--top = (sparr_small_)sparr_swarm_unlink_(s, k, ids[sparr_pop_lowest_(&rest)]);
        s->head.count -= gone;
        sparr_birth_close_(s, k, block, dead, gone);
    } else {
        sparr_stable_release_(s, k, block, dead, sparr_popcount_(dead));
    }
}

/* Makes a hole of one live lane. In packed order the last item moves there, and leaves the hole. */
SPARR_INLINE_ void sparr_swarm_release_(sparr_swarm_ *s, const sparr_kind_ *k, size_t block,
                                        size_t lane) {
    if (k->order == SPARR_BIRTH_) {
        sparr_swarm_release_lanes_(s, k, block, sparr_bit_(lane));
        return;
    }
    if (k->order == SPARR_STABLE_) {
        if (sparr_swarm_flags_move_(s, k)) {
            s->pages[block].doomed &= ~sparr_bit_(lane);
            s->pages[block].marks &= ~sparr_bit_(lane);
        }
        sparr_stable_release_(s, k, block, sparr_bit_(lane), 1);
        return;
    }
    sparr_page_ *const page = &s->pages[block];
    const size_t slot = 64 * block + lane, last = --s->head.count,
                 index = sparr_swarm_unlink_(s, k, page->ids[lane]);
    uint64_t *const spare = sparr_swarm_id_(s, last);
    page->doomed &= ~sparr_bit_(lane);
    if (slot != last) sparr_swarm_move_(s, slot, s, last, 1, k);
    *spare = index;
    if (sparr_swarm_flags_move_(s, k)) sparr_swarm_move_flags_(s, slot, s, last);
    sparr_swarm_poison_(s, k, last, 1, true);
}

/* ======== swarm/deleting.h ======== */

/* Deleting from a swarm. During a pass nothing may move, so an item is only doomed, and the doomed
 * items are reaped afterwards in a fixed order. The result is then the same however the pass was
 * run or shared out. A C++ destructor is the user's code too, and runs as if in a pass. */

/* Dooms some live lanes of a block, and gives false if they were doomed already. During f_mark,
 * they wait for delete_marked. */
SPARR_FN_ bool sparr_swarm_doom_lanes_(sparr_swarm_ *s, size_t block, uint64_t lanes) {
    uint64_t *const doomed = &s->pages[block].doomed;
    if (!(lanes & ~*doomed)) return false;
    *doomed |= lanes;
    s->doomed |= s->pass != SPARR_MARKING_ && !s->parts_left;
    return true;
}

SPARR_INLINE_ bool sparr_swarm_doom_(sparr_swarm_ *s, size_t slot) {
    return sparr_swarm_doom_lanes_(s, slot / 64, sparr_bit_(slot));
}

/* Destroys a doomed item and frees its slot, before any other destructor can come upon it. */
SPARR_INLINE_ void sparr_swarm_destroy_(sparr_swarm_ *s, const sparr_kind_ *k, size_t slot) {
    s->pass = SPARR_DELETING_;
    k->destroy(s, sparr_swarm_single_(s, k, slot).bytes);
    s->pass = 0;
    sparr_swarm_release_(s, k, slot / 64, slot % 64);
}

/* Packed order goes down, so that the last item, which fills each hole, is never doomed. */
SPARR_INLINE_ size_t sparr_swarm_first_to_go_(const sparr_kind_ *k, uint64_t bits) {
    return k->order == SPARR_PACKED_ ? sparr_highest_(bits) : sparr_lowest_(bits);
}

/* Deletes a block's doomed items, and says how many. A destructor may doom more. */
SPARR_INLINE_ size_t sparr_swarm_reap_block_(sparr_swarm_ *s, const sparr_kind_ *k, size_t block) {
    const size_t before = s->head.count;
    size_t destroyed = 0;
    for (uint64_t doomed; (doomed = s->pages[block].doomed) != 0; destroyed++) {
        if (!k->destroy) {
            sparr_swarm_release_lanes_(s, k, block, doomed);
            return before - s->head.count;
        }
        sparr_swarm_destroy_(s, k, 64 * block + sparr_swarm_first_to_go_(k, doomed));
    }
    return destroyed;
}

/* Reaps the 64 blocks from `first` on, as far as they are below `end`. It makes a mask of those
 * with doomed items, since a processor would often guess wrong whether the next has any. */
SPARR_INLINE_ size_t sparr_swarm_reap_blocks_(sparr_swarm_ *s, const sparr_kind_ *k, size_t first,
                                              size_t end) {
    uint64_t blocks = 0;
    size_t deleted = 0;
    for (size_t block = sparr_min_(end, first + 64); block-- > first;)
        blocks = 2 * blocks + (k->destroy || s->pages[block].doomed);
    while (blocks) {
        const size_t i = sparr_swarm_first_to_go_(k, blocks);
        if (k->order == SPARR_PACKED_ && !k->destroy) {
            const uint64_t doomed = s->pages[first + i].doomed, is_last = !(doomed & (doomed - 1));
            blocks ^= is_last << i;
            sparr_swarm_release_(s, k, first + i, sparr_highest_(doomed));
            deleted++;
        } else {
            blocks ^= sparr_bit_(i);
            deleted += sparr_swarm_reap_block_(s, k, first + i);
        }
    }
    return deleted;
}

/* Deletes the doomed items, which lie in the slots [first, limit), and those that their destructors
 * doom. `first` is a multiple of 64. Returns how many. It follows the bitmap if most blocks may be
 * empty, or if a destructor may fill later ones. */
SPARR_INLINE_ size_t sparr_swarm_reap_in_(sparr_swarm_ *s, const sparr_kind_ *k, size_t first,
                                          size_t limit) {
    size_t deleted = 0;
    do {
        s->doomed = false;
        if (k->order == SPARR_STABLE_ || (k->order == SPARR_BIRTH_ && k->destroy)) {
            for (sparr_block_ b; (b = sparr_swarm_block_(s, k, first, limit)).live; first = b.end)
                deleted += sparr_swarm_reap_block_(s, k, b.first / 64);
        } else {
            const size_t end = SPARR_WORDS_(sparr_min_(sparr_swarm_end_(s, k), limit)),
                         words = SPARR_WORDS_(end - first / 64);
            for (size_t i = 0; i < words; i++)
                deleted += sparr_swarm_reap_blocks_(
                    s, k, first / 64 + 64 * (k->order == SPARR_PACKED_ ? words - 1 - i : i), end);
        }
        first = 0, limit = SPARR_NONE;
    } while (k->destroy && s->doomed);
    if (!deleted) return 0;
    if (k->order == SPARR_BIRTH_) sparr_birth_merge_(s, k, deleted);
    sparr_last_delete_record_(&s->last_delete, SPARR_NONE);
    return deleted;
}

SPARR_INLINE_ size_t sparr_swarm_reap_(sparr_swarm_ *s, const sparr_kind_ *k) {
    return sparr_swarm_reap_in_(s, k, 0, SPARR_NONE);
}

/* Deletes the item in a live slot, and notes for a loop where it must go on. Gives false if the
 * item was doomed already. */
SPARR_INLINE_ bool sparr_swarm_delete_(sparr_swarm_ *s, const sparr_kind_ *k, size_t slot) {
    if (!SPARR_LIKELY_(!(s->pass | s->marked)) || k->destroy) {
        if (!sparr_swarm_doom_(s, slot)) return false;
        if (s->pass || s->parts_left) return true;
        s->doomed = false;
    }
    if (k->destroy)
        sparr_swarm_destroy_(s, k, slot);
    else
        sparr_swarm_release_(s, k, slot / 64, slot % 64);
    sparr_last_delete_record_(&s->last_delete, slot);
    if (k->order != SPARR_STABLE_) s->follower = k->order == SPARR_PACKED_ ? s->head.count : slot;
    if (k->order == SPARR_BIRTH_ && sparr_birth_must_merge_(s)) {
        const uint64_t next = sparr_swarm_id_in_(s, sparr_swarm_next_(s, k, slot));
        sparr_birth_merge_(s, k, 1);
        s->follower = sparr_swarm_find_(s, k, next);
    }
    if (k->destroy && s->doomed) sparr_swarm_reap_(s, k);
    return true;
}

/* Forgets that f_mark has run. */
SPARR_INLINE_ void sparr_swarm_drop_marks_(sparr_swarm_ *s, const sparr_kind_ *k) {
    if (s->marked)
        SPARR_EACH_SWARM_BLOCK_(s, k, b) s->pages[b.first / 64].marks = 0;
    s->marked = s->parts_left = s->shared_end = 0;
}

/* Keeps the memory, and the number of adds, which is what makes the old ids stale. It runs no
 * destructor. The user's own memory is left without poison, so that it may be used again. */
SPARR_FN_ void sparr_swarm_clear_(sparr_swarm_ *s, const sparr_kind_ *k) {
    if (!sparr_may_change_swarm_(!s->pass) || !s->capacity) return;
    if (s->marked || SPARR_POISONING_)
        SPARR_EACH_SWARM_BLOCK_(s, k, b) {
            s->pages[b.first / 64].marks = s->pages[b.first / 64].doomed = 0;
            sparr_swarm_poison_(s, k, b.first, 64, true);
        }
    if (s->arena) sparr_swarm_poison_(s, k, 0, s->capacity, false);
    if (k->order != SPARR_PACKED_) sparr_bitmap_clear_(sparr_swarm_bitmap_(s));
    s->head.count = s->indices = s->loans = s->end = s->merge_to = s->merge_from = 0;
    s->marked = s->parts_left = s->shared_end = 0;
    sparr_last_delete_record_(&s->last_delete, SPARR_NONE);
}

/* ======== swarm/passes.h ======== */

/* The swarm's side of kernel/pass.h. These of its members keep track of passes:
 *
 *     pass         is the purpose of the outermost one that is running, or 0
 *     marked       says whether f_mark has run since the last delete_marked
 *     parts_left   is 0 unless some parts of f_mark have run and others have not
 *     shared_end   is then 1 + the end of the slots that they share, and otherwise 0
 *
 * Threads may run outputs or parts at once. Only one that finds `pass` at 0 sets and clears it. */

/* A swarm is the first member of the user's type. */
SPARR_INLINE_ sparr_swarm_ *sparr_swarm_of_(const sparr_pass_ *pass) {
    return (sparr_swarm_ *)pass->array;
}

/* The slot at which a share of the slots [0, end) starts. The shares are whole blocks, so no two
 * threads write to one word. */
SPARR_INLINE_ size_t sparr_share_start_(size_t end, size_t part, size_t parts) {
    const size_t blocks = SPARR_WORDS_(end);
    return 64 * (blocks / parts * part + sparr_min_(part, blocks % parts));
}

/* The number of items in the slots [first, end), where both are multiples of 64. */
SPARR_INLINE_ size_t sparr_swarm_count_in_(const sparr_swarm_ *s, const sparr_kind_ *k,
                                           size_t first, size_t end) {
    size_t count = 0;
    if (k->order == SPARR_PACKED_)
        return sparr_min_(end, s->head.count) - sparr_min_(first, s->head.count);
    for (; first < end; first += 64) count += sparr_popcount_(sparr_swarm_lanes_(s, k, first));
    return count;
}

SPARR_INLINE_ size_t sparr_swarm_part_start_(const sparr_swarm_ *s, const sparr_kind_ *k,
                                             size_t part, size_t parts) {
    if (part == parts || !sparr_may_run_part_(part < parts)) return s->head.count;
    return sparr_swarm_count_in_(s, k, 0, sparr_share_start_(sparr_swarm_end_(s, k), part, parts));
}

/* Narrows an output to its part's share. That writes no more elements than the share has items, and
 * so leaves those of the next alone. */
SPARR_INLINE_ void sparr_swarm_share_output_(sparr_pass_ *pass, const sparr_kind_ *k) {
    const size_t end = sparr_share_start_(pass->end, pass->part + 1, pass->parts);
    pass->begin = pass->stretch_end = sparr_share_start_(pass->end, pass->part, pass->parts);
    pass->end = sparr_min_(pass->end, end);
    pass->max =
        sparr_min_(pass->max, sparr_swarm_count_in_(sparr_swarm_of_(pass), k, pass->begin, end));
}

/* The same for f_mark, whose shares an add between two parts does not shift. Gives false if the
 * share is being visited, as when the kernel of one f_mark calls another. */
SPARR_INLINE_ bool sparr_swarm_share_(sparr_pass_ *pass, const sparr_kind_ *k) {
    sparr_swarm_ *const s = sparr_swarm_of_(pass);
    const size_t shared_end = pass->parts > 1 ? (size_t)sparr_shared_get_(&s->shared_end) : 0;
    const size_t end = shared_end ? shared_end - 1 : pass->end;
    pass->cut = k->order != SPARR_PACKED_ && end < pass->end;
    pass->begin = pass->stretch_end = sparr_share_start_(end, pass->part, pass->parts);
    pass->end = sparr_min_(end, sparr_share_start_(end, pass->part + 1, pass->parts));
    for (size_t slot = pass->begin; k->tiled && pass->nested && slot < pass->end; slot += 64)
        if (s->pages[slot / 64].visits) return false;
    if (pass->parts > 1) sparr_shared_set_(&s->shared_end, (uint32_t)(end + 1));
    sparr_shared_set_(&s->marked, true);
    return true;
}

/* A pass visits no slot past the last item that was there at its start. */
SPARR_INLINE_ bool sparr_swarm_open_(sparr_pass_ *pass, const sparr_kind_ *k) {
    sparr_swarm_ *const s = sparr_swarm_of_(pass);
    const uint32_t outer = sparr_shared_get_(&s->pass);
    bool allowed = !outer || pass->purpose == SPARR_READING_ || pass->purpose == SPARR_SPAWNING_;
    pass->nested = outer != 0;
    if (pass->purpose != SPARR_SPAWNING_) pass->end = sparr_swarm_end_(s, k);
    if (pass->purpose == SPARR_DELETING_) allowed = allowed && !s->parts_left;
    /* The first test follows from the second, but Clang's analyser would see a division by 0. */
    if (!sparr_may_run_part_(pass->parts > 0 && pass->part < pass->parts)) return false;
    if (pass->purpose == SPARR_READING_ && pass->parts > 1) sparr_swarm_share_output_(pass, k);
    if (pass->purpose == SPARR_MARKING_)
        allowed = (allowed || (outer == SPARR_MARKING_ && pass->parts > 1)) &&
                  sparr_swarm_share_(pass, k);
    if (!sparr_may_change_swarm_(allowed) || !pass->max) return false;
    if (pass->purpose == SPARR_DELETING_MARKED_) s->parts_left = 0;
    if (k->tiled && outer && pass->purpose == SPARR_READING_)
        sparr_swarm_store_visits_(s, pass->begin, pass->end, k->size);
    if (!outer) sparr_shared_set_(&s->pass, (uint32_t)pass->purpose);
    return true;
}

/* Says whether there are items to reap. Part 0 counts all the parts in, and each counts itself out,
 * so the sum is 0 again just when all have run, in any order. */
SPARR_INLINE_ bool sparr_swarm_close_(const sparr_pass_ *pass, const sparr_kind_ *k) {
    sparr_swarm_ *const s = sparr_swarm_of_(pass);
    if (pass->purpose == SPARR_MARKING_ && pass->parts > 1 &&
        !sparr_shared_add_(&s->parts_left, pass->part ? UINT32_MAX : (uint32_t)(pass->parts - 1)))
        sparr_shared_set_(&s->shared_end, 0);
    if (pass->nested) return false;
    sparr_shared_set_(&s->pass, 0);
    if (pass->purpose == SPARR_DELETING_MARKED_) sparr_swarm_drop_marks_(s, k);
    return s->doomed || pass->purpose == SPARR_DELETING_MARKED_ ||
           (pass->purpose == SPARR_DELETING_ && pass->done);
}

SPARR_INLINE_ void sparr_swarm_condemn_(sparr_pass_ *pass, const sparr_kind_ *k, size_t first,
                                        uint64_t lanes, size_t count) {
    if (k->order == SPARR_STABLE_ && SPARR_LIKELY_(!lanes)) return;
    sparr_page_ *const page = &sparr_swarm_of_(pass)->pages[first / 64];
    *(pass->purpose == SPARR_MARKING_ ? &page->marks : &page->doomed) |= lanes;
    pass->done += count;
}

/* A stretch lies in one segment. A processor does not foresee the reading of a tile. So beyond 4 MB
 * a stretch is one tile, and this asks for another further on. That does not pay if a kernel may
 * well leave most of it unread, nor for an output from tiles that have no scattered holes. */
SPARR_INLINE_ void *sparr_swarm_stretch_(sparr_pass_ *pass, const sparr_kind_ *k) {
    const sparr_swarm_ *const s = sparr_swarm_of_(pass);
    if (pass->stretch_end >= pass->end || pass->done >= pass->max) return NULL;
    const sparr_block_ b = sparr_swarm_block_(s, k, pass->stretch_end, pass->end);
    if (!b.live) return NULL;
    pass->begin = b.first;
    pass->stretch_end = sparr_min_(s->pages[b.first / 64].segment_end, pass->end);
    const bool pays =
        k->size <= 64 && (pass->purpose != SPARR_READING_ || k->order == SPARR_STABLE_);
    if (pays && s->head.count > UINT32_C(4000000) / k->size && b.first + 128 < pass->stretch_end) {
        pass->stretch_end = b.first + 64;
        sparr_prefetch_(s->pages[b.first / 64 + 2].items, sparr_block_bytes_(k));
    }
    return b.bytes;
}

/* The same for a spawn. It adds the next items that lie side by side, and leaves them to be filled
 * in. */
SPARR_OUTLINE_ void *sparr_swarm_next_vacancy_(sparr_pass_ *pass, const sparr_kind_ *k) {
    sparr_swarm_ *const s = sparr_swarm_of_(pass);
    const sparr_block_ b = sparr_swarm_vacancy_(s, k, pass->max - pass->done);
    if (!b.live) return NULL;
    sparr_swarm_take_(s, k, b.first, b.end - b.first);
    pass->begin = b.first;
    pass->stretch_end = b.end;
    return b.bytes;
}

/* Adds an item, as zeros if it is in a tile. Its block is empty if there is no room. */
SPARR_OUTLINE_ sparr_block_ sparr_swarm_add_zeros_(sparr_swarm_ *s, const sparr_kind_ *k) {
    const sparr_block_ b = sparr_swarm_take_one_(s, k).at;
    if (!b.live) return b;
    for (size_t cell = 0; k->tiled && cell < SPARR_CELLS_(k->size); cell++)
        ((uint32_t *)b.bytes)[64 * cell] = 0;
    return b;
}

/* ======== api/swarm_passes.h ======== */

/* The passes over a swarm: what kernel/pass.h asks of it, and those that take a callback. */

/* The first two arguments of the functions in swarm/. */
#define SPARR_OF_(name, a) &(a)->swarm_, name##_kind_()

/* The plain loop visits whole tiles where it can, unless the function is isolated. Clang keeps an
 * item in registers only if it knows from the start that a visit is unseen, as name##_turns_ tells.
 */
#define SPARR_DEFINE_SWARM_UPDATE_EACH_(name) \
    SPARR_DEFINE_UPDATE_SINGLY_(name) \
    enum { name##_turns_ = name##_vectorises_ && sizeof(name##_item) <= SPARR_MOST_TO_TURN_ }; \
    SPARR_INLINE_ void name##_update_turned_(sparr_pass_ *pass_, name##_callback_ fn_) { \
        name *const a_ = (name *)pass_->array; \
        void *const ctx_ = (void *)pass_->ctx; \
        name##_room_ rows_[name##_turns_ ? 64 : 1]; \
        SPARR_EACH_BLOCK_(name, a_, b_, pass_->begin, pass_->end) { \
            uint64_t live_ = sparr_lanes_below_(b_, pass_->end); \
            sparr_visit_ visit_ = {b_.first, live_, rows_, sizeof *rows_, NULL}; \
            sparr_swarm_begin_visit_(&a_->swarm_, &visit_, sizeof(name##_item)); \
            while (live_) { \
                const size_t lane_ = sparr_pop_lowest_(&live_); \
                SPARR_ON_THROW_( \
                    if (SPARR_LIKELY_(!fn_(SPARR_IN_(name##_item, rows_[lane_]), ctx_))) continue, \
                    sparr_swarm_end_visit_(&a_->swarm_, &visit_, sizeof(name##_item))); \
                name##_condemn_(pass_, b_.first, sparr_bit_(lane_), 1); \
            } \
            sparr_swarm_end_visit_(&a_->swarm_, &visit_, sizeof(name##_item)); \
        } \
    } \
    SPARR_INLINE_ void name##_update_each_(sparr_pass_ *pass_, name##_callback_ fn_) { \
        const bool isolated_ = name##_is_isolated_((name *)pass_->array, fn_); \
        if (name##_turns_ && !isolated_) \
            name##_update_turned_(pass_, fn_); \
        else \
            name##_update_singly_(pass_, fn_, \
                                  name##_turns_ || isolated_ ? SPARR_UNSEEN_ : SPARR_LISTED_); \
    }

/* An item that is deleted during a pass stays live until that ends. delete_marked is out of line
 * for the reason that compact is; see ordering.h. */
#define SPARR_DEFINE_SWARM_PASSES_(name) \
    typedef name *name##_for_mark_; \
    typedef const name *name##_for_part_; \
    typedef sparr_f_range_needs_an_ordered_fixed_array_ name##_for_range_; \
    SPARR_INLINE_ bool name##_open_(sparr_pass_ *pass_) { \
        return sparr_swarm_open_(pass_, name##_kind_()); \
    } \
    SPARR_OUTLINE_ size_t name##_reap_(name *a_) { \
        return sparr_swarm_reap_(SPARR_OF_(name, a_)); \
    } \
    SPARR_INLINE_ size_t name##_close_(const sparr_pass_ *pass_) { \
        const size_t deleted_ = \
            sparr_swarm_close_(pass_, name##_kind_()) ? name##_reap_((name *)pass_->array) : 0; \
        return pass_->purpose == SPARR_READING_ || pass_->purpose == SPARR_SPAWNING_ ? pass_->done \
                                                                                     : deleted_; \
    } \
    SPARR_INLINE_ sparr_block_ name##_block_(const name *a_, size_t from_, size_t limit_) { \
        return sparr_swarm_block_(SPARR_OF_(name, a_), from_, limit_); \
    } \
    SPARR_INLINE_ void *name##_stretch_(sparr_pass_ *pass_) { \
        return sparr_swarm_stretch_(pass_, name##_kind_()); \
    } \
    SPARR_INLINE_ void *name##_next_vacancy_(sparr_pass_ *pass_) { \
        return pass_->done < pass_->max ? sparr_swarm_next_vacancy_(pass_, name##_kind_()) : NULL; \
    } \
    SPARR_PART_(name, const size_t *, counter_, &a_->swarm_.head.count) \
    SPARR_AT_SLOT_(name, bool, still_live_, true) \
    SPARR_INLINE_ void name##_condemn_(sparr_pass_ *pass_, size_t first_, uint64_t lanes_, \
                                       size_t count_) { \
        sparr_swarm_condemn_(pass_, name##_kind_(), first_, lanes_, count_); \
    } \
    SPARR_DEFINE_SWARM_UPDATE_EACH_(name) \
    SPARR_DEFINE_DELETE_IF_(name) \
    /* How many items come before one of `parts` shares. */ \
    SPARR_FN_ size_t name##_part_start(const name *a_, size_t part_, size_t parts_) { \
        SPARR_SPOIL_PROOF_(); \
        return sparr_swarm_part_start_(SPARR_OF_(name, a_), part_, parts_); \
    } \
    /* As delete_if, on the marked items. If `then` is NULL they all go. No marks are left. */ \
    SPARR_OUTLINE_ size_t name##_delete_marked(name *a_, name##_callback_ then_, void *ctx_) { \
        sparr_pass_ pass_ = sparr_pass_of_(SPARR_DELETING_MARKED_, a_, ctx_); \
        if (!name##_open_(&pass_)) return 0; \
        SPARR_EACH_BLOCK_(name, a_, b_, 0, pass_.end) { \
            uint64_t marks_ = a_->swarm_.pages[b_.first / 64].marks; \
            while (then_ && marks_) { \
                const size_t lane_ = sparr_pop_lowest_(&marks_); \
                SPARR_ON_THROW_(if (name##_visit_(a_, &b_, lane_, SPARR_LISTED_, then_, ctx_)) \
                                    name##_condemn_(&pass_, b_.first, sparr_bit_(lane_), 1), \
                                name##_close_(&pass_)); \
            } \
            name##_condemn_(&pass_, b_.first, marks_, sparr_popcount_(marks_)); \
        } \
        return name##_close_(&pass_); \
    }

/* ======== kernel/on_tiles.h ======== */

/* Tiles, as a pass sees them. A function gets a copy of its item, which is put together from the
 * cells and then stored again. */

/* Stores the cells of a room again, unless the compiler can prove them unchanged. */
SPARR_INLINE_ void sparr_cells_store_changed_(uint32_t *cells, const void *room, const void *before,
                                              size_t size) {
    SPARR_UNROLL_ALL_
    for (size_t k = 0; k < SPARR_CELLS_(size); k++)
        if (!SPARR_PROVEN_ZERO_(sparr_cell_get_(room, size, k) ^ sparr_cell_get_(before, size, k)))
            SPARR_CELL_STORE_(cells + 64 * k, (const unsigned char *)room + 4 * k,
                              sparr_min_(4, size - 4 * k));
}

/* The array gives name##_visits_(a, slot) and name##_note_(a, slot), which may move while the
 * user's function runs. In an unseen visit the item stays in registers. */
#define SPARR_DEFINE_ON_TILES_(name, holes) \
    SPARR_DESCRIBE_STORAGE_(name, SPARR_IN_TILES_, holes, \
                            sizeof(name##_item) > SPARR_MOST_IN_CELLS_); \
    typedef SPARR_ROOM_(name##_item) name##_room_; \
    typedef void *SPARR_RESTRICT_ name##_memory_; \
    SPARR_INLINE_ const name##_item *name##_peek_(const sparr_block_ *b_, size_t lane_, \
                                                  void *room_) { \
        SPARR_FETCH_CELLS_((const uint32_t *)b_->bytes + lane_, room_, sizeof(name##_item)) \
        return (const name##_item *)room_; \
    } \
    SPARR_INLINE_ void name##_end_visit_(name *a_, const sparr_visit_ *visit_, \
                                         sparr_visiting_ how_, uint32_t *cells_) { \
        if (how_ == SPARR_LISTED_) *name##_visits_(a_, visit_->slot) = visit_->outer; \
        if (how_ == SPARR_IN_A_RANGE_) *name##_note_(a_, visit_->slot) = 0; \
        SPARR_STORE_CELLS_(cells_, visit_->copies, sizeof(name##_item)) \
    } \
    SPARR_INLINE_ bool name##_visit_(name *a_, const sparr_block_ *b_, size_t lane_, \
                                     sparr_visiting_ how_, name##_callback_ fn_, void *ctx_) { \
        const size_t slot_ = b_->first + lane_; \
        uint32_t *const cells_ = (uint32_t *)b_->bytes + lane_; \
        const sparr_visit_ **const visits_ = name##_visits_(a_, slot_); \
        name##_room_ room_; \
        SPARR_ROOM_OF_(name##_item, name##_vectorises_ ? sizeof(name##_item) : 1) before_; \
        const sparr_visit_ visit_ = {slot_, 1, &room_, 0, *visits_}; \
        bool result_; \
        if ((holes) != SPARR_HOLES_AT_THE_END_) \
            *name##_note_(a_, slot_) = \
                (uint8_t)(how_ == SPARR_IN_A_RANGE_ ? SPARR_VISITED_ + lane_ : 0); \
        SPARR_FETCH_CELLS_(cells_, &room_, sizeof(name##_item)) \
        if (how_ == SPARR_UNSEEN_) name##_peek_(b_, lane_, &before_); \
        if (how_ == SPARR_LISTED_) *visits_ = &visit_; \
        SPARR_ON_THROW_(result_ = fn_(SPARR_IN_(name##_item, room_), ctx_), \
                        name##_end_visit_(a_, &visit_, how_, cells_)); \
        if (how_ == SPARR_UNSEEN_) \
            sparr_cells_store_changed_(cells_, &room_, &before_, sizeof(name##_item)); \
        else \
            name##_end_visit_(a_, &visit_, how_, cells_); \
        return result_; \
    } \
    SPARR_IF_SIMD_(SPARR_DEFINE_TILES_FOR_SIMD_(name))

#define SPARR_DEFINE_TILES_FOR_SIMD_(name) \
    SPARR_THUNK_ void name##_copy_twice_(void *item_, void *twin_) { \
        SPARR_WITH_LOCAL_COPY_(name##_item, sizeof(name##_item), item_, twin_, ) \
    } \
    SPARR_INLINE_ sparr_storage_ name##_storage_(void) { \
        sparr_storage_ storage_ = SPARR_STORAGE_OF_(name); \
        if (SPARR_KNOWS_MEMBERS_ && sizeof(name##_item) <= 128) \
            storage_.copy_twice = name##_copy_twice_; \
        return storage_; \
    }

/* ======== swarm/bulk.h ======== */

/* Work on a swarm's items in loop order, and the check of its invariants. */

/* Loops over the runs of live slots that lie side by side in a block. */
#define SPARR_EACH_RUN_(s, k, run) \
    for (sparr_block_ run = sparr_block_of_(0, 0, 0); (run = sparr_swarm_run_(s, k, run.end)).live;)

SPARR_INLINE_ sparr_block_ sparr_swarm_run_(const sparr_swarm_ *s, const sparr_kind_ *k,
                                            size_t from) {
    const size_t first = sparr_swarm_next_(s, k, from);
    if (first == SPARR_NONE) return sparr_no_block_();
    const uint64_t holes = ~(sparr_swarm_lanes_(s, k, first) >> first % 64);
    return sparr_full_block_(first, first + (holes ? sparr_lowest_(holes) : 64));
}

SPARR_INLINE_ size_t sparr_swarm_add_many_(sparr_swarm_ *s, const sparr_kind_ *k, const void *items,
                                           size_t n) {
    size_t added = 0;
    for (sparr_block_ b; added < n && (b = sparr_swarm_vacancy_(s, k, n - added)).live;
         added += b.end - b.first) {
        sparr_swarm_take_(s, k, b.first, b.end - b.first);
        sparr_swarm_write_(s, k, b.first, b.end - b.first,
                           (const unsigned char *)items + added * k->size);
    }
    return added;
}

SPARR_INLINE_ size_t sparr_swarm_pack_(const sparr_swarm_ *s, const sparr_kind_ *k, void *items,
                                       size_t max) {
    size_t packed = 0;
    sparr_swarm_settle_(s, k);
    SPARR_EACH_RUN_(s, k, run) {
        const size_t count = sparr_min_(run.end - run.first, max - packed);
        if (!count) break;
        sparr_swarm_read_(s, k, run.first, count, (unsigned char *)items + packed * k->size);
        packed += count;
    }
    return packed;
}

/* How many indices matter. In stable order those are the slots up to the last item. */
SPARR_FN_ size_t sparr_swarm_indices_(const sparr_swarm_ *s, const sparr_kind_ *k) {
    return k->order == SPARR_STABLE_ ? sparr_swarm_end_(s, k) : s->indices;
}

SPARR_INLINE_ bool sparr_swarm_may_take_(const sparr_swarm_ *s, size_t count) {
    return sparr_may_change_swarm_(!s->pass) && count <= sparr_swarm_limit_(s);
}

/* Empties a swarm for the items of a copy or an image. Gives false, and changes nothing, if they do
 * not fit. */
SPARR_FN_ bool sparr_swarm_make_way_(sparr_swarm_ *s, const sparr_kind_ *k, size_t indices,
                                     size_t loans, uint64_t adds) {
    if (indices && !sparr_swarm_grow_(s, k, indices, loans)) return false;
    sparr_swarm_clear_(s, k);
    s->adds = adds;
    s->indices = k->order == SPARR_STABLE_ ? 0 : (sparr_small_)indices;
    return true;
}

/* Fills an empty swarm that has links for the items. In birth order it leaves no holes, so a run
 * may be split between two blocks. */
SPARR_INLINE_ void sparr_swarm_move_all_(sparr_swarm_ *dst, const sparr_swarm_ *src,
                                         const sparr_kind_ *k) {
    SPARR_EACH_RUN_(src, k, run) {
        const size_t to = k->order == SPARR_STABLE_ ? run.first : dst->head.count,
                     count = sparr_min_(run.end - run.first, 64 - to % 64);
        sparr_swarm_occupy_(dst, k, to, count);
        sparr_swarm_move_(dst, to, src, run.first, count, k);
        for (size_t i = 0; dst->marked && i < count; i++)
            sparr_swarm_move_flags_(dst, to + i, src, run.first + i);
        run.end = run.first + count;
    }
}

SPARR_INLINE_ bool sparr_swarm_copy_(sparr_swarm_ *dst, const sparr_swarm_ *src,
                                     const sparr_kind_ *k) {
    if (dst == src) return true;
    sparr_swarm_settle_(src, k);
    if (!sparr_swarm_may_take_(dst, src->head.count) ||
        !sparr_swarm_make_way_(dst, k, sparr_swarm_indices_(src, k), src->loans, src->adds))
        return false;
    sparr_swarm_copy_loans_(dst, src, k->order);
    for (size_t place = src->head.count; place < src->indices; place++)
        sparr_swarm_set_spare_(dst, k, place, sparr_swarm_spare_(src, k, place));
    sparr_swarm_move_all_(dst, src, k);
    return true;
}

/* Copies an item into a room, with zeros for its padding. */
SPARR_INLINE_ const void *sparr_swarm_unpadded_(const sparr_swarm_ *s, const sparr_kind_ *k,
                                                size_t slot, void *room) {
    sparr_swarm_read_(s, k, slot, 1, room);
    k->clear_padding(room);
    return room;
}

/* An item counts by its slot in stable order, and otherwise by how many come before it. */
SPARR_INLINE_ uint64_t sparr_swarm_hash_(const sparr_swarm_ *s, const sparr_kind_ *k, void *room) {
    uint64_t sum = 0;
    size_t before = 0;
    sparr_swarm_settle_(s, k);
    SPARR_EACH_SWARM_BLOCK_(s, k, b) {
        for (; b.live; before++) {
            const size_t slot = b.first + sparr_pop_lowest_(&b.live);
            sum += sparr_hash_item_(sparr_swarm_unpadded_(s, k, slot, room), k->size,
                                    k->order == SPARR_STABLE_ ? slot : before);
        }
    }
    return sum;
}

SPARR_INLINE_ uint64_t sparr_swarm_mismatch_(const sparr_swarm_ *a, const sparr_swarm_ *b,
                                             const sparr_kind_ *k, void *room) {
    sparr_swarm_settle_(a, k);
    sparr_swarm_settle_(b, k);
    for (size_t in_a = 0, in_b = 0;; in_a++, in_b++) {
        in_a = sparr_swarm_next_(a, k, in_a), in_b = sparr_swarm_next_(b, k, in_b);
        if (in_a == SPARR_NONE || in_b == SPARR_NONE || (k->order == SPARR_STABLE_ && in_a != in_b))
            return in_a < in_b ? sparr_swarm_id_in_(a, in_a) : sparr_swarm_id_in_(b, in_b);
        sparr_swarm_read_(a, k, in_a, 1, room);
        if (k->tiled)
            sparr_tiles_xor_(sparr_swarm_single_(b, k, in_b), room, k->size);
        else
            sparr_rows_xor_(sparr_swarm_single_(b, k, in_b), room, k->size);
        k->clear_padding(room);
        if (!sparr_is_zero_(room, k->size)) return sparr_swarm_id_in_(a, in_a);
    }
}

SPARR_FN_ bool sparr_swarm_check_(const sparr_swarm_ *s, const sparr_kind_ *k) {
    if (s->head.count > s->capacity || s->indices > s->capacity || s->end > s->capacity ||
        s->loans > sparr_min_(s->loan_room, s->indices))
        return false;
    if (!s->capacity) return true;
    if (s->head.first_open >= s->capacity / 64) return false;
    if (k->order == SPARR_STABLE_ && (!sparr_bitmap_check_(sparr_swarm_bitmap_(s)) ||
                                      s->end != sparr_swarm_prev_(s, k, SPARR_NONE) + 1))
        return false;
    if (k->order == SPARR_BIRTH_ && !sparr_bitmap_check_items_(sparr_swarm_bitmap_(s)))
        return false;
    size_t lent = 0;
    for (size_t link = 0; link < s->loans; link++)
        lent += sparr_swarm_loans_(s, k->order)[link] % 2;
    SPARR_EACH_RUN_(s, k, run) {
        if (k->order == SPARR_BIRTH_ && (run.first % 64 || run.end > s->end)) return false;
        for (size_t slot = run.first; slot < run.end; slot++) {
            const uint64_t id = *sparr_swarm_id_(s, slot);
            if (sparr_swarm_find_(s, k, id) != slot) return false;
            lent -= sparr_swarm_link_(s, k, id) != sparr_index_of_(id);
        }
    }
    for (size_t place = s->head.count; place < s->indices; place++)
        if (sparr_swarm_spare_(s, k, place) >= s->indices) return false;
    return lent == 0;
}

/* ======== swarm/image.h ======== */

/* The image of a swarm, which docs/formats.md defines, and how save writes it. */

/* The offsets of the header's members. */
enum {
    SPARR_AT_VERSION_ = 8,
    SPARR_AT_ORDER_ = 12,
    SPARR_AT_ITEM_SIZE_ = 16,
    SPARR_AT_ADDS_ = 24,
    SPARR_AT_COUNT_ = 32,
    SPARR_AT_INDICES_ = 36,
    SPARR_AT_LIST_ = 40
};

SPARR_INLINE_ void sparr_store_bytes_(unsigned char *bytes, uint64_t number, size_t size) {
    for (size_t i = 0; i < size; i++) bytes[i] = (unsigned char)(number >> 8 * i);
}

SPARR_INLINE_ uint64_t sparr_load64_(const unsigned char *bytes) {
    return sparr_load32_(bytes) | sparr_load32_(bytes + 4) << 32;
}

SPARR_INLINE_ uint64_t sparr_image_size_(uint64_t item_size, uint64_t count, uint64_t indices) {
    return SPARR_AT_LIST_ + 12 * indices + count * item_size + 8;
}

SPARR_INLINE_ void sparr_image_list_(unsigned char *list, size_t indices, size_t place,
                                     uint64_t entry, size_t index) {
    sparr_store_bytes_(list + 8 * place, entry, 8);
    sparr_store_bytes_(list + 8 * indices + 4 * index, place, 4);
}

SPARR_INLINE_ size_t sparr_swarm_save_(const sparr_swarm_ *s, const sparr_kind_ *k, void *out,
                                       size_t max, void *room) {
    const size_t count = s->head.count, indices = sparr_swarm_indices_(s, k),
                 size = (size_t)sparr_image_size_(k->size, count, indices);
    if (size > max || !out) return size;
    unsigned char *const image = (unsigned char *)out, *const list = image + SPARR_AT_LIST_;
    sparr_swarm_settle_(s, k);
    SPARR_MEMCPY_(image, "SPRSWARM", 8);
    sparr_store_bytes_(image + SPARR_AT_VERSION_, 1, 4);
    sparr_store_bytes_(image + SPARR_AT_ORDER_, (uint64_t)k->order, 4);
    sparr_store_bytes_(image + SPARR_AT_ITEM_SIZE_, k->size, 8);
    sparr_store_bytes_(image + SPARR_AT_ADDS_, s->adds, 8);
    sparr_store_bytes_(image + SPARR_AT_COUNT_, count, 4);
    sparr_store_bytes_(image + SPARR_AT_INDICES_, indices, 4);

    size_t place = 0;
    SPARR_EACH_RUN_(s, k, run) {
        for (size_t slot = run.first; slot < run.end; slot++, place++) {
            const uint64_t id = *sparr_swarm_id_(s, slot);
            const size_t link = sparr_swarm_link_(s, k, id);
            if (link != sparr_index_of_(id)) image[SPARR_AT_VERSION_] = 2;
            sparr_image_list_(list, indices, place, id, link);
            SPARR_MEMCPY_(list + 12 * indices + place * k->size,
                          sparr_swarm_unpadded_(s, k, slot, room), k->size);
        }
    }
    for (size_t slot = 0; place < indices; slot++) {
        const size_t index = k->order == SPARR_STABLE_ ? slot : sparr_swarm_spare_(s, k, place);
        if (k->order != SPARR_STABLE_ || !sparr_bitmap_live_(sparr_swarm_bitmap_(s), slot))
            sparr_image_list_(list, indices, place++, index, index);
    }
    sparr_store_bytes_(image + size - 8, sparr_hash_item_(image, size - 8, 0), 8);
    return size;
}

/* ======== swarm/loading.h ======== */

/* Loading an image. That lists every index with its place in the list, so all of it can be checked
 * before anything is allocated or changed, and its size bounds the memory that it asks for. */

typedef struct {
    const unsigned char *list, *items;
    size_t count, indices, loans, item_size;
    uint64_t adds;
} sparr_image_;

/* The id or the spare index in a place of the list. */
SPARR_INLINE_ uint64_t sparr_image_entry_(const sparr_image_ *image, size_t place) {
    return sparr_load64_(image->list + 8 * place);
}

SPARR_INLINE_ uint64_t sparr_image_place_(const sparr_image_ *image, size_t link) {
    return sparr_load32_(image->list + 8 * image->indices + 4 * link);
}

SPARR_INLINE_ uint64_t sparr_image_index_(const sparr_image_ *image, size_t place) {
    const uint64_t entry = sparr_image_entry_(image, place);
    return place < image->count ? sparr_index_of_(entry) : entry;
}

SPARR_INLINE_ size_t sparr_image_slot_(const sparr_image_ *image, const sparr_kind_ *k,
                                       size_t place) {
    return k->order == SPARR_STABLE_ ? (size_t)sparr_image_index_(image, place) : place;
}

/* Counts the loans, and says whether save could have written the list. No two links then lead to
 * one index, and so each place has its link. In stable order the slots rise, and the last is live.
 */
SPARR_FN_ bool sparr_image_check_list_(sparr_image_ *image, int order) {
    size_t next_item = image->count, next_spare = image->indices;
    uint64_t least_borrower = image->indices;
    for (size_t link = image->indices; link--;) {
        if (sparr_image_place_(image, link) >= image->indices) return false;
        const size_t place = (size_t)sparr_image_place_(image, link);
        const uint64_t index = sparr_image_index_(image, place);
        const bool live = place < image->count;
        if (live && (sparr_image_entry_(image, place) ^ sparr_make_id_(0, (size_t)index)) & 31)
            return false;
        if (order == SPARR_STABLE_ &&
            (place != (live ? --next_item : --next_spare) || next_item == image->count))
            return false;
        if (index == link) continue;
        if (order == SPARR_STABLE_ || !live || index < least_borrower ||
            index >= SPARR_MAX_CAPACITY_)
            return false;
        least_borrower = index + 1;
        image->loans = sparr_max_(image->loans, link + 1);
    }
    return true;
}

/* Gives false unless the bytes are a whole image of that order. */
SPARR_FN_ bool sparr_image_open_(sparr_image_ *image, int order, const void *from, size_t size) {
    const unsigned char *const bytes = (const unsigned char *)from;
    if (!bytes || size < sparr_image_size_(0, 0, 0) || SPARR_MEMCMP_(bytes, "SPRSWARM", 8) != 0 ||
        sparr_load32_(bytes + SPARR_AT_ORDER_) != (uint64_t)order)
        return false;
    const uint64_t item_size = sparr_load64_(bytes + SPARR_AT_ITEM_SIZE_),
                   count = sparr_load32_(bytes + SPARR_AT_COUNT_),
                   indices = sparr_load32_(bytes + SPARR_AT_INDICES_);
    if (item_size == 0 || item_size > UINT32_MAX || count > indices ||
        indices > SPARR_MAX_CAPACITY_ || size != sparr_image_size_(item_size, count, indices) ||
        sparr_load64_(bytes + size - 8) != sparr_hash_item_(bytes, size - 8, 0))
        return false;
    image->count = (size_t)count, image->indices = (size_t)indices, image->loans = 0;
    image->item_size = (size_t)item_size, image->adds = sparr_load64_(bytes + SPARR_AT_ADDS_);
    image->list = bytes + SPARR_AT_LIST_, image->items = image->list + 12 * image->indices;
    return sparr_image_check_list_(image, order) &&
           sparr_load32_(bytes + SPARR_AT_VERSION_) == (image->loans ? 2 : 1);
}

/* Gives a swarm all of an image but its items' bytes. False, and no change, if there is no room. */
SPARR_INLINE_ bool sparr_swarm_load_ids_(sparr_swarm_ *s, const sparr_kind_ *k,
                                         const sparr_image_ *image) {
    if (!sparr_swarm_make_way_(s, k, image->indices, image->loans, image->adds)) return false;
    for (size_t link = image->loans; link--;)
        sparr_swarm_lend_(
            s, k->order, link,
            (size_t)sparr_image_index_(image, (size_t)sparr_image_place_(image, link)));
    for (size_t place = 0; place < image->count; place++) {
        const size_t slot = sparr_image_slot_(image, k, place);
        sparr_swarm_occupy_(s, k, slot, 1);
        sparr_swarm_rename_(s, k, slot, sparr_image_entry_(image, place));
    }
    for (size_t place = image->count; place < s->indices; place++)
        sparr_swarm_set_spare_(s, k, place, (size_t)sparr_image_entry_(image, place));
    return true;
}

SPARR_INLINE_ bool sparr_swarm_load_(sparr_swarm_ *s, const sparr_kind_ *k, const void *from,
                                     size_t size) {
    sparr_image_ image;
    if (!sparr_image_open_(&image, k->order, from, size) || image.item_size != k->size ||
        !sparr_swarm_may_take_(s, image.count) || !sparr_swarm_load_ids_(s, k, &image))
        return false;
    for (size_t place = 0; place < image.count; place++)
        sparr_swarm_write_(s, k, sparr_image_slot_(&image, k, place), 1,
                           image.items + place * k->size);
    return true;
}

/* The user's function for load_with, behind one that knows its type, and a room for its item. */
typedef struct {
    bool (*call)(void *item, const void *old, size_t old_size, void *typed);
    void *typed, *room;
} sparr_conversion_;

/* Converts each item, and stores it in its slot of `to` unless that is NULL. The function gets an
 * aligned copy of an old item that is not bulky. It finds `s` without memory, and in a pass. */
SPARR_INLINE_ bool sparr_swarm_convert_(sparr_swarm_ *s, const sparr_kind_ *k, sparr_swarm_ *to,
                                        const sparr_image_ *image, sparr_conversion_ how) {
    SPARR_LINE_ALIGNED_ uint64_t aligned[SPARR_MOST_IN_CELLS_ / 8];
    const sparr_swarm_ was = *s;
    bool done = true;
    SPARR_MEMSET_(s, 0, sizeof *s);
    s->arena = 1, s->pass = SPARR_READING_;
    for (size_t place = 0; done && place < image->count; place++) {
        const void *old = image->items + place * image->item_size;
        if (image->item_size <= sizeof aligned) old = SPARR_MEMCPY_(aligned, old, image->item_size);
        SPARR_MEMSET_(how.room, 0, k->size);
        SPARR_ON_THROW_(done = how.call(how.room, old, image->item_size, how.typed), *s = was);
        if (!to) continue;
        sparr_swarm_poison_(to, k, sparr_image_slot_(image, k, place), 1, false);
        sparr_swarm_write_(to, k, sparr_image_slot_(image, k, place), 1, how.room);
    }
    *s = was;
    return done;
}

/* The old items must outlast the last conversion, so the new ones go to new memory. The user's own
 * memory has no room for both, and there a trial comes first. */
SPARR_INLINE_ bool sparr_swarm_load_with_(sparr_swarm_ *s, const sparr_kind_ *k, const void *from,
                                          size_t size, sparr_conversion_ how) {
    sparr_image_ image;
    if (!sparr_image_open_(&image, k->order, from, size) || !sparr_swarm_may_take_(s, image.count))
        return false;
    const bool fits = image.indices <= s->capacity && image.loans <= s->loan_room;
    if (s->arena && !fits) return false;
    if (s->arena && s->head.count) {
        if (!sparr_swarm_convert_(s, k, NULL, &image, how)) return false;
        sparr_swarm_clear_(s, k);
    }
    const bool moves = !fits || s->head.count;
    sparr_swarm_ to = *s;
    bool done;
    if (moves &&
        !sparr_swarm_afresh_(s, k, &to, sparr_max_(image.indices, s->capacity), image.loans))
        return false;
    SPARR_ON_THROW_(done = sparr_swarm_convert_(s, k, &to, &image, how),
                    if (moves) sparr_swarm_give_back_(s, k, &to, 0));
    if (moves) sparr_swarm_give_back_(s, k, done ? s : &to, 0);
    if (done) *s = to;
    return done && sparr_swarm_load_ids_(s, k, &image);
}

/* ======== swarm/loop.h ======== */

/* The state of a loop over a swarm, which walks either its items or its ids. It visits no slot past
 * the last item that was there at the start, so a body that always adds does not keep it going. */

typedef struct {
    sparr_cursor_ at;
    const sparr_swarm_ *s;
    size_t first, end; /* the slot of the cursor's lane 0, and the one at which the loop ends */
    uint64_t last_id;  /* in birth order, that of the item before the end */
    bool in_body;      /* see SPARR_FOREACH_VALUE */
} sparr_swarm_loop_;

/* Moves to the lowest live slot >= from, or ends the loop. */
SPARR_INLINE_ void sparr_swarm_enter_(sparr_swarm_loop_ *loop, const sparr_kind_ *k, bool ids,
                                      size_t from) {
    const size_t slot = from < loop->end ? sparr_swarm_next_(loop->s, k, from) : SPARR_NONE;
    loop->at.singles = loop->at.runs = 0;
    loop->at.more = slot < loop->end;
    if (!loop->at.more) return;
    const sparr_page_ *const page = &loop->s->pages[slot / 64];
    const uint64_t live = k->tiled && !ids && !SPARR_LIKELY_(!page->visits)
                              ? sparr_swarm_settle_one_(loop->s, slot, k->size)
                              : sparr_swarm_lanes_(loop->s, k, slot) &
                                    sparr_bits_between_(slot / 64, slot, loop->end);
    const uintptr_t base = ids ? (uintptr_t)page->ids : (uintptr_t)page->items;
    loop->first = slot / 64 * 64;
    if (k->order == SPARR_STABLE_ || SPARR_TRICK_NO_CALLS_) {
        sparr_cursor_enter_(&loop->at, live, base);
    } else {
        loop->at.base = base;
        loop->at.last = base + sparr_highest_(live) * loop->at.stride;
        loop->at.position = base + slot % 64 * loop->at.stride;
    }
}

SPARR_INLINE_ sparr_swarm_loop_ sparr_swarm_begin_(const sparr_swarm_ *s, const sparr_kind_ *k,
                                                   bool ids) {
    const size_t last = sparr_swarm_end_(s, k) - 1;
    sparr_swarm_loop_ loop = {
        sparr_cursor_of_(0, ids ? 8 : k->tiled ? 4 : k->size),      s,    0, last + 1,
        k->order == SPARR_BIRTH_ ? sparr_swarm_id_in_(s, last) : 0, false};
    loop.at.word = &s->last_delete.number;
    sparr_swarm_enter_(&loop, k, ids, 0);
    return loop;
}

SPARR_INLINE_ size_t sparr_swarm_slot_at_(const sparr_swarm_loop_ *loop) {
    return loop->first + (size_t)(loop->at.position - loop->at.base) / loop->at.stride;
}

/* Where to go on after the body has deleted. In packed order, s->follower is the slot whose item
 * filled the hole. In birth order it is where the next item now lies. */
SPARR_INLINE_ size_t sparr_swarm_resume_(sparr_swarm_loop_ *loop, const sparr_kind_ *k) {
    const sparr_swarm_ *const s = loop->s;
    const size_t slot = sparr_swarm_slot_at_(loop);
    if (k->order == SPARR_STABLE_) return slot + 1;
    if (!sparr_last_delete_accept_(&s->last_delete, &loop->at.seen, slot)) return SPARR_NONE;
    if (k->order == SPARR_BIRTH_) {
        loop->end = sparr_swarm_find_(s, k, loop->last_id) + 1;
        return s->follower;
    }
    if (s->follower >= loop->end) return slot + 1;
    loop->end = s->follower;
    return slot;
}

SPARR_INLINE_ void sparr_swarm_step_(sparr_swarm_loop_ *loop, const sparr_kind_ *k, bool ids) {
    const bool unchanged = *loop->at.word == loop->at.seen;
    if (SPARR_LIKELY_(unchanged) && sparr_cursor_advance_(&loop->at)) return;
    const size_t next = k->tiled && !ids ? sparr_swarm_slot_at_(loop) + 1 : loop->first + 64;
    sparr_swarm_enter_(loop, k, ids, unchanged ? next : sparr_swarm_resume_(loop, k));
}

/* ======== swarm/trimming.h ======== */

/* Giving back the memory that a swarm's items do not need. */

/* Gives `s` a link for each item of `old`, and lends those that no item's index has. The two may
 * share their memory. The old links serve as scratch: bit 0 of each says whether an item has its
 * index, and the other bits list the borrowers' indices, which rise. */
SPARR_FN_ void sparr_swarm_renumber_(sparr_swarm_ *s, const sparr_swarm_ *old,
                                     const sparr_kind_ *k) {
    const size_t count = old->head.count;
    sparr_small_ *const scratch = old->links, *next = scratch;
    for (size_t index = 0; index < old->indices; index++) scratch[index] = 0;
    SPARR_EACH_SLOT_(old, k, slot) {
        const size_t index = sparr_index_of_(*sparr_swarm_id_(old, slot));
        if (index < old->indices) scratch[index] = 1;
    }
    for (size_t index = count; index < old->indices; index++)
        if (scratch[index] % 2) *next++ |= (sparr_small_)(2 * index);
    for (size_t link = old->loans; link--;) {
        const sparr_small_ loan = sparr_swarm_loans_(old, k->order)[link];
        if (loan % 2) *next++ |= (sparr_small_)(loan - 1);
    }

    s->indices = (sparr_small_)count, s->loans = 0;
    next = scratch;
    for (size_t link = count; link--;)
        sparr_swarm_lend_(s, k->order, link, scratch[link] % 2 ? link : *next++ / 2);
}

/* The most loans that a trim can make. */
SPARR_FN_ size_t sparr_swarm_loans_to_come_(const sparr_swarm_ *s, const sparr_kind_ *k) {
    if (k->order == SPARR_STABLE_) return 0;
    SPARR_EACH_SLOT_(s, k, slot)
        if (sparr_index_of_(*sparr_swarm_id_(s, slot)) >= s->head.count) return s->head.count;
    return 0;
}

/* Stable rows never move, and so lose only whole segments. Other items move to new memory, if they
 * need fewer slots. The indices change in any case, so that future ids do not depend on the
 * capacity. It keeps at least `least` of the slots that it has. */
SPARR_INLINE_ bool sparr_swarm_trim_(sparr_swarm_ *s, const sparr_kind_ *k, size_t least) {
    if (!sparr_may_change_swarm_(!s->pass && !s->parts_left)) return false;
    const bool stable = k->order == SPARR_STABLE_;
    const size_t end = sparr_max_(stable ? s->end : s->head.count, sparr_min_(least, s->capacity));
    if (stable && !k->tiled && end) {
        const size_t length = s->pages[(end - 1) / 64].segment_end;
        return length == s->capacity || sparr_swarm_resize_(s, k, length, 0);
    }

    const size_t length = sparr_round_up_(end, 64), loans = sparr_swarm_loans_to_come_(s, k);
    const bool moves = !s->arena && length < s->capacity;
    if (!moves && loans > s->loan_room && !sparr_swarm_resize_(s, k, length, loans)) return false;
    sparr_swarm_ old = *s, fresh = old;
    if (moves && !sparr_swarm_afresh_(s, k, &fresh, length, loans)) return false;
    *s = fresh;
    sparr_last_delete_record_(&s->last_delete, SPARR_NONE);
    if (!stable) sparr_swarm_renumber_(s, &old, k);
    if (moves) {
        s->marked = old.marked;
        sparr_swarm_move_all_(s, &old, k);
        sparr_swarm_give_back_(s, k, &old, 0);
    } else {
        SPARR_EACH_SLOT_(s, k, slot) sparr_swarm_rename_(s, k, slot, *sparr_swarm_id_(s, slot));
    }
    return true;
}

/* ======== swarm.h ======== */

/* The swarm: an array that grows, and names its items by ids that know when their item is gone. */

SPARR_STATIC_ASSERT_((int)SPARR_PACKED_ == SPARR_HOLES_AT_THE_END_ &&
                         (int)SPARR_STABLE_ == SPARR_HOLES_ANYWHERE_,
                     sparr_an_order_says_where_the_holes_are_);

/* The kinds. Loops run in no promised order if PACKED, which is the fastest, and oldest first if
 * BIRTH. If STABLE, items never move, the lowest hole fills first, and loops run in slot order.
 * ROWS are whole structs, which have addresses, and TILES run kernels in SIMD. */
#define SPARR_PACKED_ROWS 1
#define SPARR_BIRTH_ROWS 2
#define SPARR_STABLE_ROWS 3
#define SPARR_PACKED_TILES 4
#define SPARR_BIRTH_TILES 5
#define SPARR_STABLE_TILES 6

/* Declares the type `name`, a swarm of items of type T, which is empty when all zero bytes and may
 * be moved by assignment. A `name_id` names an item while that lives, and any other id is stale. */
#define SPARR_SWARM(name, T, kind) SPARR_JOIN_(SPARR_JOIN_(SPARR_SWARM_OF_KIND_, kind), _)(name, T)

#define SPARR_SWARM_OF_KIND_1_(name, T) \
    SPARR_SWARM_OF_(name, T, SPARR_SWARM_ROWS_, false, SPARR_PACKED_)
#define SPARR_SWARM_OF_KIND_2_(name, T) \
    SPARR_SWARM_OF_(name, T, SPARR_SWARM_ROWS_, false, SPARR_BIRTH_)
#define SPARR_SWARM_OF_KIND_3_(name, T) \
    SPARR_SWARM_OF_(name, T, SPARR_SWARM_ROWS_, false, SPARR_STABLE_)
#define SPARR_SWARM_OF_KIND_4_(name, T) \
    SPARR_SWARM_OF_(name, T, SPARR_SWARM_TILES_, true, SPARR_PACKED_)
#define SPARR_SWARM_OF_KIND_5_(name, T) \
    SPARR_SWARM_OF_(name, T, SPARR_SWARM_TILES_, true, SPARR_BIRTH_)
#define SPARR_SWARM_OF_KIND_6_(name, T) \
    SPARR_SWARM_OF_(name, T, SPARR_SWARM_TILES_, true, SPARR_STABLE_)

#define SPARR_SWARM_OF_(name, T, functions, tiled, order) \
    SPARR_BEGIN_(name, T); \
    struct name { \
        sparr_swarm_ swarm_; \
    }; \
    typedef struct name##_id { \
        uint64_t bits; \
    } name##_id; \
    enum name##_layout_{name##_order_ = order, name##_tiled_ = tiled}; \
    SPARR_FN_ void name##_clear_padding_(void *item_) { \
        SPARR_CLEAR_PADDING_((name##_item *)item_); \
    } \
    SPARR_INLINE_ const sparr_kind_ *name##_kind_(void) { \
        static const struct { \
            sparr_kind_ kind; \
            enum name##_layout_ layout; /* these two bring their types to the debuggers */ \
            const name##_item *item; \
        } shape_ = {{name##_order_, name##_tiled_, sizeof(name##_item), SPARR_ITEM_ALIGN_(name), \
                     name##_clear_padding_, SPARR_NO_HOOKS_}, \
                    name##_order_, \
                    NULL}; \
        return &shape_.kind; \
    } \
    SPARR_DEFINE_SWARM_ITEMS_(name) \
    SPARR_DEFINE_SWARM_BULK_(name) \
    SPARR_DEFINE_SWARM_MEMORY_(name) \
    functions(name) \
    SPARR_END_(name)

/* SPARR_OF_, for a function that could tell a kernel's SIMD loop from its plain one; see
 * simd/proof.h. On rows only a spawn has such a loop, and that cannot know its items' ids. */
#define SPARR_OBSERVING_(name, a) (SPARR_SPOIL_PROOF_(), &(a)->swarm_), name##_kind_()

#define SPARR_DEFINE_SWARM_ITEMS_(name) \
    SPARR_INLINE_ name##_id name##_named_(uint64_t bits_) { \
        const name##_id id_ = {bits_}; \
        return id_; \
    } \
    /* Adds an item, and moves no other. Gives zero bits at the limit, or if memory runs out. */ \
    SPARR_FN_ name##_id name##_add(name *a_, name##_item value_) { \
        return name##_named_(sparr_swarm_add_(SPARR_OF_(name, a_), SPARR_ADDRESS_(value_))); \
    } \
    SPARR_INLINE_ size_t name##_find_(const name *a_, name##_id id_) { \
        if (name##_tiled_) SPARR_SPOIL_PROOF_(); \
        return sparr_swarm_find_(SPARR_OF_(name, a_), id_.bits); \
    } \
    /* These four give false, and change nothing, for a stale id. */ \
    SPARR_RARE_ bool name##_delete(name *a_, name##_id id_) { \
        const size_t slot_ = name##_find_(a_, id_); \
        return slot_ != SPARR_NONE && sparr_swarm_delete_(SPARR_OF_(name, a_), slot_); \
    } \
    SPARR_FN_ bool name##_live(const name *a_, name##_id id_) { \
        return name##_find_(a_, id_) != SPARR_NONE; \
    } \
    SPARR_FN_ bool name##_get(const name *a_, name##_id id_, name##_item *out_) { \
        const size_t slot_ = name##_find_(a_, id_); \
        if (slot_ != SPARR_NONE) sparr_swarm_get_(SPARR_OF_(name, a_), slot_, out_); \
        return slot_ != SPARR_NONE; \
    } \
    SPARR_FN_ bool name##_set(name *a_, name##_id id_, name##_item value_) { \
        const size_t slot_ = name##_find_(a_, id_); \
        if (slot_ != SPARR_NONE) \
            sparr_swarm_set_(SPARR_OF_(name, a_), slot_, SPARR_ADDRESS_(value_)); \
        return slot_ != SPARR_NONE; \
    } \
    /* The first item in loop order, or zero bits. */ \
    SPARR_FN_ name##_id name##_first(const name *a_) { \
        return name##_named_( \
            sparr_swarm_id_in_(&a_->swarm_, sparr_swarm_next_(SPARR_OBSERVING_(name, a_), 0))); \
    } \
    /* The number of items. */ \
    SPARR_FN_ size_t name##_count(const name *a_) { \
        SPARR_SPOIL_PROOF_(); \
        return a_->swarm_.head.count; \
    }

#define SPARR_DEFINE_SWARM_LOOPS_(name) \
    typedef sparr_swarm_loop_ name##_must_be_a_swarm_; \
    SPARR_INLINE_ sparr_swarm_loop_ name##_begin_ids_(const name *a_) { \
        return sparr_swarm_begin_(SPARR_OBSERVING_(name, a_), true); \
    } \
    SPARR_INLINE_ void name##_advance_ids_(sparr_swarm_loop_ *loop_) { \
        sparr_swarm_step_(loop_, name##_kind_(), true); \
    } \
    SPARR_INLINE_ sparr_swarm_loop_ name##_begin_(const name *a_) { \
        return sparr_swarm_begin_(SPARR_OBSERVING_(name, a_), false); \
    } \
    SPARR_INLINE_ void name##_advance_(sparr_swarm_loop_ *loop_) { \
        sparr_swarm_step_(loop_, name##_kind_(), false); \
    } \
    SPARR_INLINE_ name##_id name##_id_at_(const sparr_swarm_loop_ *loop_) { \
        return name##_named_(*sparr_swarm_id_(loop_->s, sparr_swarm_slot_at_(loop_))); \
    } \
    SPARR_INLINE_ const name##_item *name##_item_at_(const sparr_swarm_loop_ *loop_, \
                                                     void *room_) { \
        const sparr_block_ b_ = {0, 1, 1, SPARR_AS_POINTER_(void *, loop_->at.position)}; \
        return name##_peek_(&b_, 0, room_); \
    } \
    SPARR_INLINE_ name##_item name##_value_at_(const sparr_swarm_loop_ *loop_) { \
        name##_room_ room_; \
        return SPARR_OUT_OF_(name##_item, *(name##_item *)name##_item_at_(loop_, &room_)); \
    }

#define SPARR_DEFINE_SWARM_BULK_(name) \
    /* Deletes every item, and keeps the memory. Every id is then stale. */ \
    SPARR_FN_ void name##_clear(name *a_) { sparr_swarm_clear_(SPARR_OF_(name, a_)); } \
    /* Whether every internal invariant holds. */ \
    SPARR_FN_ bool name##_check(const name *a_) { \
        return sparr_swarm_check_(SPARR_OBSERVING_(name, a_)); \
    } \
    /* Adds as many of n items as fit, as add would. Returns how many. */ \
    SPARR_FN_ size_t name##_add_many(name *a_, const name##_item *src_, size_t n_) { \
        return sparr_swarm_add_many_(SPARR_OF_(name, a_), src_, n_); \
    } \
    /* Copies up to max items to dst, in loop order. Returns how many. */ \
    SPARR_FN_ size_t name##_pack(const name *a_, name##_item *dst_, size_t max_) { \
        return sparr_swarm_pack_(SPARR_OBSERVING_(name, a_), dst_, max_); \
    } \
    /* Gives dst the items, the order, and the past and future ids of src. It keeps its limit. */ \
    /* Gives false, and changes nothing, if they do not fit. */ \
    SPARR_FN_ bool name##_copy(name *dst_, const name *src_) { \
        return sparr_swarm_copy_(&dst_->swarm_, SPARR_OF_(name, src_)); \
    } \
    /* A hash of the items' bytes and their order, which is the same in every release. */ \
    SPARR_OUTLINE_ uint64_t name##_hash(const name *a_) { \
        SPARR_ROOM_(name##_item) room_; \
        return sparr_swarm_hash_(SPARR_OBSERVING_(name, a_), &room_); \
    } \
    /* The first item that differs, or zero bits. It is a's, unless only b has one there. */ \
    SPARR_OUTLINE_ name##_id name##_mismatch(const name *a_, const name *b_) { \
        SPARR_ROOM_(name##_item) room_; \
        return name##_named_( \
            sparr_swarm_mismatch_(&a_->swarm_, SPARR_OBSERVING_(name, b_), &room_)); \
    } \
    /* Gives the size of the swarm's image, and writes the image if that is at most max. */ \
    SPARR_OUTLINE_ size_t name##_save(const name *a_, void *out_, size_t max_) { \
        SPARR_ROOM_(name##_item) room_; \
        return sparr_swarm_save_(SPARR_OBSERVING_(name, a_), out_, max_, &room_); \
    } \
    /* As copy, from an image. It also refuses one that is damaged or of another swarm's shape. */ \
    SPARR_FN_ bool name##_load(name *a_, const void *image_, size_t size_) { \
        return sparr_swarm_load_(SPARR_OF_(name, a_), image_, size_); \
    } \
    typedef struct { \
        bool (*convert)(name##_item *, const void *, size_t, void *); \
        void *ctx; \
    } name##_conversion_; \
    SPARR_FN_ bool name##_convert_(void *item_, const void *old_, size_t size_, void *any_) { \
        const name##_conversion_ *const how_ = (const name##_conversion_ *)any_; \
        return how_->convert((name##_item *)item_, old_, size_, how_->ctx); \
    } \
    /* As load, from an image of another item type. `convert` fills in each item, or refuses. */ \
    SPARR_OUTLINE_ bool name##_load_with( \
        name *a_, const void *image_, size_t size_, \
        bool (*convert_)(name##_item *, const void *, size_t, void *), void *ctx_) { \
        name##_conversion_ typed_ = {convert_, ctx_}; \
        SPARR_ROOM_(name##_item) room_; \
        const sparr_conversion_ how_ = {name##_convert_, &typed_, &room_}; \
        return sparr_swarm_load_with_(SPARR_OF_(name, a_), image_, size_, how_); \
    }

#define SPARR_DEFINE_SWARM_MEMORY_(name) \
    /* The number of slots that it has so far. */ \
    SPARR_FN_ size_t name##_capacity(const name *a_) { return a_->swarm_.capacity; } \
    /* The bytes of memory that it holds. */ \
    SPARR_FN_ size_t name##_bytes(const name *a_) { \
        return sparr_swarm_bytes_(SPARR_OF_(name, a_)); \
    } \
    /* After this, holding up to n items allocates nothing. Gives false if memory runs out. */ \
    SPARR_FN_ bool name##_reserve(name *a_, size_t n_) { \
        return sparr_swarm_reserve_(SPARR_OF_(name, a_), n_); \
    } \
    /* Gives back the memory that the items do not need. Gives false if memory runs out. */ \
    SPARR_OUTLINE_ bool name##_trim(name *a_) { \
        return sparr_swarm_trim_(SPARR_OF_(name, a_), 0); \
    } \
    /* Makes adds fail while it holds n items or more. */ \
    SPARR_FN_ void name##_set_limit(name *a_, size_t n_) { \
        sparr_swarm_set_limit_(&a_->swarm_, n_); \
    } \
    /* Deletes every item, gives the memory back and lifts the limit. Every id is then stale. */ \
    SPARR_FN_ void name##_free(name *a_) { sparr_swarm_free_(SPARR_OF_(name, a_)); } \
    /* The size of the memory that init needs for n items, or 0 if n is too large. */ \
    SPARR_FN_ size_t name##_bytes_for(size_t n_) { \
        return sparr_swarm_bytes_for_(name##_kind_(), n_); \
    } \
    /* Makes *a an empty swarm of at most n items, in your memory. False if that is too small. */ \
    SPARR_FN_ bool name##_init(name *a_, void *memory_, size_t size_, size_t n_) { \
        return sparr_swarm_init_(SPARR_OF_(name, a_), memory_, size_, n_); \
    }

/* What depends on the storage. */
#define SPARR_SWARM_ROWS_(name) \
    /* These two give an id's item, or NULL. It stays there until a delete or a trim, or in a */ \
    /* stable swarm until its own delete. */ \
    SPARR_FN_ name##_item *name##_ptr(name *a_, name##_id id_) { \
        const size_t slot_ = name##_find_(a_, id_); \
        return slot_ == SPARR_NONE \
                   ? NULL \
                   : (name##_item *)sparr_swarm_single_(SPARR_OF_(name, a_), slot_).bytes; \
    } \
    SPARR_FN_ const name##_item *name##_ptr_const(const name *a_, name##_id id_) { \
        return name##_ptr((name *)a_, id_); \
    } \
    /* The id of a live item of this swarm, and zero bits for any other pointer. */ \
    SPARR_FN_ name##_id name##_id_of(const name *a_, const name##_item *p_) { \
        return name##_named_( \
            sparr_swarm_id_in_(&a_->swarm_, sparr_swarm_locate_(SPARR_OBSERVING_(name, a_), p_))); \
    } \
    typedef sparr_swarm_loop_ name##_must_be_stored_in_rows_; \
    SPARR_DEFINE_ON_ROWS_(name) \
    enum { name##_on_bitmap_ = false }; \
    SPARR_DEFINE_SWARM_LOOPS_(name) \
    SPARR_INLINE_ sparr_swarm_loop_ name##_begin_mutable_(name *a_) { return name##_begin_(a_); } \
    SPARR_INLINE_ void name##_aim_(sparr_swarm_loop_ *loop_) { SPARR_SEE_MASK_(loop_->at); } \
    SPARR_DEFINE_SWARM_PASSES_(name)

/* A C compiler only warns of a call to a function that was never declared. So on tiles the
 * functions of pointers take a struct, and a call of one is an error that names it. */
#define SPARR_SWARM_TILES_(name) \
    SPARR_FN_ void name##_ptr(sparr_tiles_have_no_pointers_ no_, name##_id id_) { \
        (void)no_, (void)id_; \
    } \
    SPARR_FN_ void name##_ptr_const(sparr_tiles_have_no_pointers_ no_, name##_id id_) { \
        (void)no_, (void)id_; \
    } \
    SPARR_FN_ void name##_id_of(sparr_tiles_have_no_pointers_ no_, const name##_item *p_) { \
        (void)no_, (void)p_; \
    } \
    SPARR_AT_SLOT_(name, const sparr_visit_ **, visits_, &a_->swarm_.pages[slot_ / 64].visits) \
    SPARR_AT_SLOT_(name, uint8_t *, note_, &a_->swarm_.pages[slot_ / 64].note) \
    SPARR_DEFINE_ON_TILES_(name, (int)name##_order_) \
    SPARR_DEFINE_SWARM_LOOPS_(name) \
    SPARR_DEFINE_SWARM_PASSES_(name)

typedef struct sparr_tiles_have_no_pointers_ {
    char use_get_and_set;
} sparr_tiles_have_no_pointers_;

/* ======== kernel/spawn.h ======== */

/* SPARR_SPAWN, which adds a batch of items to a swarm. */

/* Takes `void fn(name_item *, uint32_t i, const C *)`, which fills in item i of a batch. The item
 * starts as zeros, or in C++ as T().
 *
 *     size_t f(name *, size_t n, const C *);
 *
 * f adds as many of n items as fit, and returns how many. Rows have no SIMD, but they too gain from
 * the second loop, which takes its slots a block at a time. */
#define SPARR_SPAWN(f, name, C, fn) \
    typedef name##_must_be_a_swarm_ f##_array_; \
    SPARR_BEGIN_KERNEL_(f, name##_item, C, fn, void, \
                        (name##_item *, uint32_t, const f##_context_ *)); \
    SPARR_THUNK_ bool f##_plain_call_(name##_item *item_, void *any_pass_) { \
        const sparr_pass_ *const pass_ = (const sparr_pass_ *)any_pass_; \
        fn(SPARR_START_(name##_item, *item_), (uint32_t)pass_->done, \
           (const f##_context_ *)pass_->ctx); \
        return false; \
    } \
    SPARR_PLAIN_LOOP_ void f##_plain_(sparr_pass_ *pass_, void *out_) { \
        name *const a_ = (name *)pass_->array; \
        (void)out_; \
        for (; pass_->done < pass_->max; pass_->done++) { \
            const sparr_block_ b_ = sparr_swarm_add_zeros_(SPARR_OF_(name, a_)); \
            if (!b_.live) return; \
            SPARR_ON_THROW_(name##_visit_(a_, &b_, 0, SPARR_LISTED_, f##_plain_call_, pass_), \
                            sparr_swarm_doom_(&a_->swarm_, b_.first)); \
        } \
    } \
    SPARR_DEFINE_SIMD_(f, name, sizeof(name##_item) <= SPARR_MOST_IN_CELLS_, false, \
                       (fn(SPARR_CONSTRUCT_(target_), i_, ctx_), true), name##_next_vacancy_, \
                       SPARR_SPAWN_STRETCH_) \
    SPARR_OUTLINE_ size_t f(name *a_, size_t n_, const f##_context_ *ctx_) { \
        sparr_pass_ pass_ = sparr_pass_of_(SPARR_SPAWNING_, a_, ctx_); \
        pass_.max = n_; \
        SPARR_RUN_(f, name, pass_, NULL, 0) \
    } \
    SPARR_END_KERNEL_(f, name)

/* ======== maths/select.h ======== */

/* sparr_select, sparr_min, sparr_max and sparr_clamp, for every type of number. Each converts its
 * arguments as + would, and calls the function for that type. */

SPARR_INLINE_ uint32_t sparr_float_bits_(float x) {
    uint32_t bits;
    SPARR_MEMCPY_(&bits, &x, sizeof x);
    return bits;
}

SPARR_INLINE_ float sparr_float_of_(uint32_t bits) {
    float x;
    SPARR_MEMCPY_(&x, &bits, sizeof x);
    return x;
}

/* Each blend is c ? a : b. Given that operator, GCC would move the work for a and b into branches,
 * and then not vectorise it. */
SPARR_INLINE_ float sparr_blend_(bool c, float a, float b) {
    const uint32_t mask = 0 - (uint32_t)c;
    return sparr_float_of_((sparr_float_bits_(a) & mask) | (sparr_float_bits_(b) & ~mask));
}

SPARR_INLINE_ double sparr_blend_doubles_(bool c, double a, double b) {
    const uint64_t mask = 0 - (uint64_t)c;
    uint64_t first = 0, second = 0;
    SPARR_MEMCPY_(&first, &a, sizeof a);
    SPARR_MEMCPY_(&second, &b, sizeof b);
    first = (first & mask) | (second & ~mask);
    SPARR_MEMCPY_(&a, &first, sizeof a);
    return a;
}

#define SPARR_BLEND_INTEGERS_(T, c, a, b) (((a) & (T)(-(int)(c))) | ((b) & ~(T)(-(int)(c))))

/* The name of one type's function. C++ overloads it instead. */
#ifdef __cplusplus
#define SPARR_FOR_(function, type) function
#else
#define SPARR_FOR_(function, type) function##type
#endif

/* The functions for T. `blend` and `compared` both mean c ? a : b, the second where c compares a
 * and b. Beside each number goes whether its own type was signed, so that a negative one is still
 * the lesser once it has wrapped round in an unsigned T. */
#define SPARR_SELECTIONS_(T, type, blend, compared) \
    SPARR_INLINE_ T SPARR_FOR_(sparr_select_, type)(bool c, T a, T b) { return blend; } \
    SPARR_INLINE_ bool SPARR_FOR_(sparr_below_, type)(T a, bool a_signed, T b, bool b_signed) { \
        if ((T)-1 < 1) return a < b; \
        const bool a_wrapped = a_signed & (a > (T)-1 / 2), b_wrapped = b_signed & (b > (T)-1 / 2); \
        return (a_wrapped & !b_wrapped) | ((a_wrapped | !b_wrapped) & (a < b)); \
    } \
    SPARR_INLINE_ T SPARR_FOR_(sparr_lesser_, type)(T a, bool a_signed, T b, bool b_signed) { \
        const bool c = SPARR_FOR_(sparr_below_, type)(a, a_signed, b, b_signed); \
        return compared; \
    } \
    SPARR_INLINE_ T SPARR_FOR_(sparr_greater_, type)(T a, bool a_signed, T b, bool b_signed) { \
        const bool c = SPARR_FOR_(sparr_below_, type)(b, b_signed, a, a_signed); \
        return compared; \
    } \
    SPARR_INLINE_ T SPARR_FOR_(sparr_clamp_, type)(T a, bool a_signed, T b, bool b_signed, T high, \
                                                   bool high_signed) { \
        const bool c = SPARR_FOR_(sparr_below_, type)(b, b_signed, a, a_signed); \
        const bool raised_signed = (c & a_signed) | (!c & b_signed); \
        return SPARR_FOR_(sparr_lesser_, type)(compared, raised_signed, high, high_signed); \
    }
#define SPARR_INTEGER_SELECTIONS_(T, type) \
    SPARR_SELECTIONS_(T, type, SPARR_BLEND_INTEGERS_(T, c, a, b), SPARR_BLEND_INTEGERS_(T, c, a, b))

#ifdef __cplusplus
extern "C++" {
#endif
SPARR_INTEGER_SELECTIONS_(int, int_)
SPARR_INTEGER_SELECTIONS_(long, long_)
SPARR_INTEGER_SELECTIONS_(long long, llong_)
SPARR_INTEGER_SELECTIONS_(unsigned, uint_)
SPARR_INTEGER_SELECTIONS_(unsigned long, ulong_)
SPARR_INTEGER_SELECTIONS_(unsigned long long, ullong_)
SPARR_SELECTIONS_(float, float_, sparr_blend_(c, a, b), sparr_blend_(c, a, b))
/* With only SSE2, GCC 12 cannot make a mask from a comparison of doubles. */
SPARR_SELECTIONS_(double, double_, sparr_blend_doubles_(c, a, b), (c ? a : b))
SPARR_SELECTIONS_(long double, ldouble_, (c ? a : b), (c ? a : b))
#ifdef __cplusplus
}
#endif

/* The public functions, for floats. What follows them extends each name to the other types. */

/* c ? a : b, with both computed. */
SPARR_INLINE_ float sparr_select(bool c, float a, float b) { return sparr_blend_(c, a, b); }

/* The lesser and the greater. Each gives b if the two are equal, or if either is NaN. */
SPARR_INLINE_ float sparr_min(float a, float b) { return sparr_blend_(a < b, a, b); }
SPARR_INLINE_ float sparr_max(float a, float b) { return sparr_blend_(a > b, a, b); }

/* The value in [low, high] that is nearest to x. NaN gives low. */
SPARR_INLINE_ float sparr_clamp(float x, float low, float high) {
    return sparr_min(sparr_max(x, low), high);
}

#ifdef __cplusplus
extern "C++" {

/* The type in which a sum of the arguments is chosen. If they have no sum, or one cannot be copied,
 * the templates drop out and leave the call to the function for floats. */
#define SPARR_COMMON_(sum) decltype(sparr_select_(true, sum, sum))

template <class T> SPARR_INLINE_ bool sparr_is_signed_(T x) {
    return static_cast<SPARR_COMMON_(x)>(-1) < 1;
}

template <class A, class B>
SPARR_INLINE_ auto sparr_select(bool c, A a, B b) -> SPARR_COMMON_(+A(a) + +B(b)) {
    typedef SPARR_COMMON_(+a + +b) T;
    return sparr_select_(c, (T)a, (T)b);
}

template <class A, class B> SPARR_INLINE_ auto sparr_min(A a, B b) -> SPARR_COMMON_(+A(a) + +B(b)) {
    typedef SPARR_COMMON_(+a + +b) T;
    return sparr_lesser_((T)a, sparr_is_signed_(+a), (T)b, sparr_is_signed_(+b));
}

template <class A, class B> SPARR_INLINE_ auto sparr_max(A a, B b) -> SPARR_COMMON_(+A(a) + +B(b)) {
    typedef SPARR_COMMON_(+a + +b) T;
    return sparr_greater_((T)a, sparr_is_signed_(+a), (T)b, sparr_is_signed_(+b));
}

template <class A, class B, class C>
SPARR_INLINE_ auto sparr_clamp(A x, B low, C high) -> SPARR_COMMON_(+A(x) + +B(low) + +C(high)) {
    typedef SPARR_COMMON_(+x + +low + +high) T;
    return sparr_clamp_((T)x, sparr_is_signed_(+x), (T)low, sparr_is_signed_(+low), (T)high,
                        sparr_is_signed_(+high));
}

} /* extern "C++" */
#else

#if SPARR_GCC_ >= 5 || defined(__clang__) || defined(__TINYC__) || \
    (defined(__STDC_VERSION__) && __STDC_VERSION__ >= 201112L)
/* clang-format off */
#define SPARR_TYPED_(function, sum) \
    _Generic(sum, int: function##int_, long: function##long_, long long: function##llong_, \
             unsigned: function##uint_, unsigned long: function##ulong_, \
             unsigned long long: function##ullong_, float: function##float_, \
             double: function##double_, default: function##ldouble_)
#define SPARR_IS_SIGNED_(x) _Generic((x) + 0, int: 1, long: 1, long long: 1, default: 0)
/* clang-format on */
#else
/* Plain C99 cannot ask for a type, so it uses the widest. */
#define SPARR_TYPED_(function, sum) function##ldouble_
#define SPARR_IS_SIGNED_(x) 1
#endif

#if SPARR_GCC_ >= 5 || defined(__clang__) || defined(__TINYC__)
/* Each argument goes into a variable, so that its text appears once however deep the calls nest.
 * tcc lacks __auto_type, and needs the text twice. */
#ifdef __TINYC__
#define SPARR_HOLD_(name, x) __typeof__((x) + 0) name = (x)
#else
#define SPARR_HOLD_(name, x) __auto_type name = +(x)
#endif

/* Unique names keep an inner call's variables from shadowing an outer one's. Clang 23 warns of
 * __COUNTER__ under -Wpedantic, so Clang gets a pragma instead. */
#ifdef __clang__
#define SPARR_UNIQUE_ 0
#define SPARR_UNSHADOWED_(variables) \
    SPARR_PRAGMA_(GCC diagnostic push) \
    SPARR_IGNORE_("-Wshadow") \
    variables SPARR_PRAGMA_(GCC diagnostic pop)
#else
#define SPARR_UNIQUE_ __COUNTER__
#define SPARR_UNSHADOWED_(variables) variables
#endif

/* GCC gives a bit-field of over 32 bits a type of its own, which adding a long undoes. */
#define SPARR_COMMON_(sum) \
    __typeof__(sum + __builtin_choose_expr(sizeof(sum) > sizeof(int32_t), 0L, 0))

/* Gives a macro the names for three variables and a type, each ending in n. */
#define SPARR_NAMED_(macro, n, ...) \
    macro(SPARR_JOIN_(sparr_a_, n), SPARR_JOIN_(sparr_b_, n), SPARR_JOIN_(sparr_c_, n), \
          SPARR_JOIN_(sparr_type_, n), __VA_ARGS__)
#define SPARR_SELECT_(...) SPARR_NAMED_(SPARR_HELD_SELECT_, SPARR_UNIQUE_, __VA_ARGS__)
#define SPARR_EXTREME_(...) SPARR_NAMED_(SPARR_HELD_EXTREME_, SPARR_UNIQUE_, __VA_ARGS__)
#define SPARR_CLAMP_(...) SPARR_NAMED_(SPARR_HELD_CLAMP_, SPARR_UNIQUE_, __VA_ARGS__)

#define SPARR_HELD_SELECT_(a, b, c, T, condition, x, y) \
    (__extension__({ \
        SPARR_UNSHADOWED_(const bool c = (condition); SPARR_HOLD_(a, x); SPARR_HOLD_(b, y); \
                          typedef SPARR_COMMON_(a + b) T;) \
        SPARR_TYPED_(sparr_select_, (T)0)(c, (T)a, (T)b); \
    }))
#define SPARR_HELD_EXTREME_(a, b, c, T, function, x, y) \
    (__extension__({ \
        SPARR_UNSHADOWED_(SPARR_HOLD_(a, x); SPARR_HOLD_(b, y); typedef SPARR_COMMON_(a + b) T;) \
        SPARR_TYPED_(function, (T)0)((T)a, SPARR_IS_SIGNED_(a), (T)b, SPARR_IS_SIGNED_(b)); \
    }))
#define SPARR_HELD_CLAMP_(a, b, c, T, x, low, high) \
    (__extension__({ \
        SPARR_UNSHADOWED_(SPARR_HOLD_(a, x); SPARR_HOLD_(b, low); SPARR_HOLD_(c, high); \
                          typedef SPARR_COMMON_(a + b + c) T;) \
        SPARR_TYPED_(sparr_clamp_, (T)0) \
        ((T)a, SPARR_IS_SIGNED_(a), (T)b, SPARR_IS_SIGNED_(b), (T)c, SPARR_IS_SIGNED_(c)); \
    }))
#else
#define SPARR_SELECT_(c, a, b) SPARR_TYPED_(sparr_select_, (a) + (b))(c, a, b)
#define SPARR_EXTREME_(function, a, b) \
    SPARR_TYPED_(function, (a) + (b))(a, SPARR_IS_SIGNED_(a), b, SPARR_IS_SIGNED_(b))
#define SPARR_CLAMP_(a, b, c) \
    SPARR_TYPED_(sparr_clamp_, (a) + (b) + (c)) \
    (a, SPARR_IS_SIGNED_(a), b, SPARR_IS_SIGNED_(b), c, SPARR_IS_SIGNED_(c))
#endif
#define SPARR_MIN_(a, b) SPARR_EXTREME_(sparr_lesser_, a, b)
#define SPARR_MAX_(a, b) SPARR_EXTREME_(sparr_greater_, a, b)

/* The preprocessor splits an argument at a comma in braces, as in (float[]){1, 2}[i]. Such a call
 * goes to the function for floats. SPARR_IF_THREE_(macro, function, ...) gives `macro` if three
 * arguments follow, since the fourth is then SPARR_NO_MORE_, which shifts `macro` into place. */
#define SPARR_IF_THREE_(macro, function, ...) \
    SPARR_FOURTH_OF_( \
        (~, ~, SPARR_FOURTH_OF_((__VA_ARGS__, SPARR_NO_MORE_, ~))(macro), (function), ~))
#define SPARR_NO_MORE_(macro) ~, macro
#define SPARR_FOURTH_OF_(list) SPARR_FOURTH_ list
#define SPARR_FOURTH_(a, b, c, d, ...) d
#define SPARR_APPLY_(callee, list) callee list

#define sparr_select(...) \
    SPARR_APPLY_(SPARR_IF_THREE_(SPARR_SELECT_, sparr_select, __VA_ARGS__), (__VA_ARGS__))
#define sparr_min(...) \
    SPARR_APPLY_(SPARR_IF_THREE_(SPARR_MIN_, sparr_min, ~, __VA_ARGS__), (__VA_ARGS__))
#define sparr_max(...) \
    SPARR_APPLY_(SPARR_IF_THREE_(SPARR_MAX_, sparr_max, ~, __VA_ARGS__), (__VA_ARGS__))
#define sparr_clamp(...) \
    SPARR_APPLY_(SPARR_IF_THREE_(SPARR_CLAMP_, sparr_clamp, __VA_ARGS__), (__VA_ARGS__))

#endif /* __cplusplus */

/* ======== maths/functions.h ======== */

/* Maths for kernels. There is no branch, and no call to libm, so each function vectorises. There is
 * no estimate instruction either, so each gives the same bits on every processor. The polynomials
 * are minimax fits. Rounding is done by conversion, which -ffast-math cannot remove. */

#define SPARR_SIGN_ UINT32_C(0x80000000)
#define SPARR_INFINITY_ UINT32_C(0x7f800000)

SPARR_INLINE_ float sparr_abs_(float x) {
    return sparr_float_of_(sparr_float_bits_(x) & ~SPARR_SIGN_);
}

/* Negates x if the highest bit of `sign` is set. */
SPARR_INLINE_ float sparr_flip_(float x, uint32_t sign) {
    return sparr_float_of_(sparr_float_bits_(x) ^ (sign & SPARR_SIGN_));
}

/* Clamps to [0, 1]. The parentheses, here and below, pick the function for floats. */
SPARR_INLINE_ float sparr_saturate_(float x) { return (sparr_clamp)(x, 0.0f, 1.0f); }

/* Goes from a to b as t goes from 0 to 1, and on past them. At 1 it may miss b by a rounding. */
SPARR_INLINE_ float sparr_lerp(float a, float b, float t) { return a + (b - a) * t; }

/* The greatest whole number that is not above x. It keeps -0, infinities and NaN. */
SPARR_INLINE_ float sparr_floor(float x) {
    const bool fits = sparr_abs_(x) < 8388608.0f;
    const float part = sparr_blend_(fits, x, 0);
    const int32_t cut = (int32_t)part;
    const float whole = (float)(cut - (int32_t)((float)cut > part));
    return sparr_blend_(fits, sparr_flip_(sparr_abs_(whole), sparr_float_bits_(x)), x);
}

/* Whether x is above 0 and finite. */
SPARR_INLINE_ bool sparr_has_root_(float x) {
    return sparr_float_bits_(x) - 1 < SPARR_INFINITY_ - 1;
}

/* Halving the exponent guesses 1 / sqrt(x) at most 9% too high, and exactly at each power of 4. */
SPARR_INLINE_ float sparr_guess_rsqrt_(float x) {
    return sparr_float_of_(UINT32_C(0x5f400000) - (sparr_float_bits_(x) >> 1));
}

/* 1 / sqrt(x), with a relative error under 1e-6. It gives 0 for x <= 0, infinity and NaN. */
SPARR_INLINE_ float sparr_rsqrt(float x) {
    const bool usual = sparr_has_root_(x);
    /* Scaling makes a denormal normal, and keeps the square of the guess so. */
    const float scale = sparr_blend_(x < 1, 4096.0f, 1 / 4096.0f);
    const float s = sparr_blend_(usual, x, 0) * scale * scale;
    const float guess = sparr_guess_rsqrt_(s), e = s * guess * guess - 1;
    const float p = -0.49998658f + e * (0.37427784f + e * (-0.30019511f + e * 0.18702627f));
    return sparr_blend_(s > 0, guess * scale * (1 + e * p), 0);
}

/* The square root, which is exact if a float can hold it, and otherwise has a relative error under
 * 1e-6. It gives 0 for x <= 0 and NaN. */
SPARR_INLINE_ float sparr_sqrt(float x) {
    /* Scaling by 2^64 or 2^-64 keeps each step clear of denormals and of overflow. */
    const float big = 4294967296.0f, scale = sparr_blend_(x < 1, big * big, 1 / (big * big));
    const float s = sparr_blend_(sparr_has_root_(x), x, 0) * scale;
    const float guess = sparr_guess_rsqrt_(s), rough = s * guess, w = rough * guess;
    const float p = 1.7972302f + w * (-1.0993323f + w * 0.30205427f), near_root = rough * p;
    /* That is within 5e-5, from where a step of Newton's method leaves less than a rounding. */
    const float root = near_root + (s - near_root * near_root) * (guess * 0.5f * p);
    const float unscaled = root * sparr_blend_(x < 1, 1 / big, big);
    return sparr_blend_(sparr_float_bits_(x) == SPARR_INFINITY_, x, unscaled);
}

/* The sine of x, or its cosine, from a sine within a quarter turn of 0. Pi is taken off in two
 * parts, of which the first is short enough to multiply exactly. */
SPARR_INLINE_ float sparr_wave_(float x, bool cosine) {
    const float angle = sparr_blend_(sparr_abs_(x) < 4194304.0f, x, 0), a = sparr_abs_(angle);
    const int32_t n = (int32_t)(cosine ? a * 0.31830989f : a * 0.31830989f + 0.5f);
    const float halves = cosine ? (float)n + 0.5f : (float)n;
    const float r = a - halves * 3.140625f - halves * 9.6765359e-4f, q = r * r;
    const float s = r + r * q * (-0.16665681f + q * (8.3123627e-3f + q * -1.8487e-4f));
    const uint32_t sign = (uint32_t)n << 31 ^ (cosine ? SPARR_SIGN_ : sparr_float_bits_(angle));
    return sparr_flip_((sparr_min)(sparr_abs_(s), 1.0f), sparr_float_bits_(s) ^ sign);
}

/* Each takes radians, stays in [-1, 1], and has an error under 1e-5 for |x| <= 100. An angle of
 * 2^22 or more in size, or NaN, counts as 0. */
SPARR_INLINE_ float sparr_sin(float x) { return sparr_wave_(x, false); }
SPARR_INLINE_ float sparr_cos(float x) { return sparr_wave_(x, true); }

/* The angle of the point (x, y), in [-pi, pi], with an error under 1e-5. Zeros and infinities give
 * what they do in atan2, and NaN gives 0. */
SPARR_INLINE_ float sparr_atan2(float y, float x) {
    const float across = sparr_abs_(x), up = sparr_abs_(y);
    const bool steep = up > across, flat = up < across, apart = steep | flat;
    const float low = sparr_blend_(steep, across, up), high = sparr_blend_(steep, up, across);
    /* A tie is not divided, since it may be of zeros or of infinities. */
    const float tie = sparr_blend_(low > 0, 1, 0);
    const float z = sparr_blend_(apart, low, tie) / sparr_blend_(apart, high, 1), q = z * z;
    const float p = 0.19518233f + q * (-0.11981721f + q * (0.055804082f + q * -0.012807477f));
    const float eighth = z + z * q * (-0.33296591f + q * p);
    const float quarter = sparr_abs_(sparr_blend_(steep, 1.5707963f, 0) - eighth);
    const float half =
        sparr_abs_(sparr_blend_(sparr_float_bits_(x) >> 31, 3.1415927f, 0) - quarter);
    return sparr_blend_(steep | (up <= across), sparr_flip_(half, sparr_float_bits_(y)), 0);
}

/* e to the x, with a relative error under 1e-5. It overflows to infinity, and gives 0 for NaN and
 * in place of a denormal, which would be slow. */
SPARR_INLINE_ float sparr_exp(float x) {
    const bool over = x > 88.722832f, usual = (x >= -87.336541f) & !over;
    const float a = sparr_blend_(usual, x, 0);
    const int32_t n = (int32_t)(a * 1.442695f + 128.5f) - 128;
    const float r = a - (float)n * 0.69314718f;
    const float p = 1 + r * (0.99996677f + r * (0.50003018f + r * (0.16787594f + r * 0.04151392f)));
    const float power = sparr_float_of_(sparr_float_bits_(p) + ((uint32_t)n << 23));
    return sparr_blend_(usual, power, sparr_float_of_(SPARR_INFINITY_ & (0 - (uint32_t)over)));
}

/* A random number in [0, 1). It steps the seed, which may start at any value. Neighbouring seeds
 * give unrelated streams. It is not for secrets. */
SPARR_INLINE_ float sparr_random(uint32_t *seed) {
    /* All seeds lie on one cycle. The step is the inverse of 2^32 over the golden ratio, which
     * spreads neighbours evenly round it. The factors are the fractions of the roots of 2 and 3. */
    uint32_t bits = *seed += UINT32_C(0x144cbc89);
    bits = (bits ^ bits >> 16) * UINT32_C(0x6a09e667);
    bits = (bits ^ bits >> 15) * UINT32_C(0xbb67ae85);
    return (float)(int32_t)((bits ^ bits << 13) >> 8) * (1 / 16777216.0f);
}

/* Interpolates `count` evenly spaced keys, from the first at t <= 0 or NaN to the last at t >= 1.
 * It gives 0, and reads no key, if count < 1. It uses only the first 2^24 keys. */
SPARR_INLINE_ float sparr_curve(const float *keys, int count, float t) {
    static const float none = 0;
    const float *const from = count > 0 ? keys : &none;
    const float at = sparr_saturate_(t) * ((sparr_clamp)((float)count, 1.0f, 16777216.0f) - 1);
    const int32_t i = (int32_t)at, next = i + (int32_t)(at > (float)i);
    return sparr_lerp(from[i], from[next], at - (float)i);
}

SPARR_INLINE_ uint32_t sparr_channel_(float x) {
    return (uint32_t)(int32_t)(sparr_saturate_(x) * 255 + 0.5f);
}

/* Clamps each channel to [0, 1] and rounds it to a byte, with red the lowest. NaN gives 0. */
SPARR_INLINE_ uint32_t sparr_rgba(float r, float g, float b, float a) {
    return sparr_channel_(r) | sparr_channel_(g) << 8 | sparr_channel_(b) << 16 |
           sparr_channel_(a) << 24;
}

/* ======== slots/packed.h ======== */

/* Slots without holes: the live ones are always [0, count), so a mask has no gaps. A take appends,
 * and a release frees the last slot, whose item must move into the place of the deleted one. */

typedef struct {
    size_t count;
    size_t moved_from; /* the slot that the last delete emptied */
    sparr_last_delete_ last_delete;
} sparr_packed_head_;

typedef struct {
    sparr_packed_head_ *head;
    size_t capacity;
} sparr_packed_;

SPARR_INLINE_ sparr_packed_ sparr_packed_of_(sparr_packed_head_ *head, size_t capacity) {
    const sparr_packed_ v = {head, capacity};
    return v;
}

SPARR_INLINE_ size_t sparr_packed_take_(sparr_packed_ v) {
    return v.head->count == v.capacity ? SPARR_NONE : v.head->count++;
}

SPARR_INLINE_ sparr_block_ sparr_packed_take_block_(sparr_packed_ v, size_t max) {
    if (v.head->count == v.capacity) return sparr_no_block_();
    const sparr_block_ b = sparr_full_block_(
        v.head->count, v.head->count + sparr_min_(v.capacity - v.head->count, max));
    v.head->count = b.end;
    return b;
}

SPARR_INLINE_ size_t sparr_packed_release_(sparr_packed_ v, size_t slot) {
    sparr_last_delete_record_(&v.head->last_delete, slot);
    return v.head->moved_from = --v.head->count;
}

SPARR_INLINE_ bool sparr_packed_live_(sparr_packed_ v, size_t slot) {
    return slot < v.capacity && slot < v.head->count;
}

SPARR_INLINE_ size_t sparr_packed_next_(sparr_packed_ v, size_t slot) {
    return slot < v.head->count ? slot : SPARR_NONE;
}

SPARR_INLINE_ size_t sparr_packed_run_end_(sparr_packed_ v, size_t slot) {
    (void)slot;
    return v.head->count;
}

SPARR_INLINE_ sparr_block_ sparr_packed_block_(sparr_packed_ v, size_t from, size_t limit) {
    const size_t end = sparr_min_(v.head->count, limit);
    return from < end ? sparr_full_block_(from, end) : sparr_no_block_();
}

SPARR_INLINE_ void sparr_packed_clear_(sparr_packed_ v) {
    v.head->count = 0;
    sparr_last_delete_record_(&v.head->last_delete, SPARR_NONE);
}

SPARR_INLINE_ bool sparr_packed_copy_(sparr_packed_ dst, sparr_packed_ src) {
    dst.head->count = src.head->count;
    sparr_last_delete_record_(&dst.head->last_delete, SPARR_NONE);
    return true;
}

SPARR_INLINE_ bool sparr_packed_check_(sparr_packed_ v) { return v.head->count <= v.capacity; }

/* A cursor visits the items up to `last` that were there at the start. Skipping new ones keeps a
 * body that always deletes and adds from holding the loop at one slot for ever. */
SPARR_INLINE_ void sparr_packed_begin_(const sparr_packed_ *v, sparr_cursor_ *c) {
    c->last = c->origin + v->head->count * c->stride;
    c->seen = v->head->last_delete.number;
    c->more = c->position < c->last;
}

SPARR_INLINE_ void sparr_packed_step_(const sparr_packed_ *v, sparr_cursor_ *c) {
    if (SPARR_LIKELY_(v->head->last_delete.number == c->seen)) {
        c->position += c->stride;
    } else if (sparr_last_delete_accept_(&v->head->last_delete, &c->seen,
                                         (size_t)(c->position - c->origin) / c->stride)) {
        const uintptr_t moved_from = c->origin + v->head->moved_from * c->stride;
        if (moved_from < c->last) /* this slot now holds an item that is still to visit */
            c->last = moved_from;
        else
            c->position += c->stride;
    } else {
        c->last = c->position;
    }
    c->more = c->position < c->last;
}

/* ======== reordering.h ======== */

/* ReorderingSA: packed slots and rows. */

/* new appends, and delete moves the last item into the hole. All is O(1), but an item's address
 * lasts only until the next delete. */
#define SPARR_REORDERING(name, T, N) \
    SPARR_BEGIN_(name, T); \
    SPARR_CAPACITY_(name, N); \
    struct name { \
        sparr_packed_head_ head_; \
        name##_item items_[name##_capacity_]; \
    }; \
    SPARR_PART_(name, sparr_packed_, slots_, sparr_packed_of_(&a_->head_, name##_capacity_)) \
    SPARR_ROWS_AT_(name, a_->items_) \
    SPARR_NO_GENERATIONS_(name) \
    SPARR_DEFINE_CURSOR_(name, sparr_packed_, name##_place_(a_, 0), sizeof(name##_item)) \
    SPARR_UNORDERED_ROWS_(name, sparr_packed_) \
    SPARR_END_(name)

/* ======== study/adapter.h ======== */

/* The study's slots, the chunks and the lists, work on one slot at a time. This adapter makes
 * blocks of them, and lets a loop follow their own cursors. Beside take_, release_, live_, next_,
 * clear_, copy_ and check_, such a kind has:
 *
 *     take_more_(s, from, max)   follows a take_ that gave from - 1, and takes up to max more
 *                                slots if take_ would give those next; it says how many
 *     edge_(s, slot)             gives the end of the slots whose rows adjoin this one's
 *     cursor_                    is a type for a loop's place
 *     begin_(&s, &c)             puts a cursor at the first item, and says whether there is one
 *     step_(&s, &c)              moves it on, allowing for what the loop's body changed */

/* Defines the rest of what base/block.h asks of a kind. next_ might search far past a limit. */
#define SPARR_ADAPT_(slots) \
    SPARR_INLINE_ size_t slots##run_end_(slots s, size_t slot) { \
        const size_t edge = slots##edge_(s, slot); \
        while (slot < edge && slots##live_(s, slot)) slot++; \
        return slot; \
    } \
    SPARR_INLINE_ sparr_block_ slots##block_(slots s, size_t from, size_t limit) { \
        size_t first = limit == SPARR_NONE ? slots##next_(s, from) : from; \
        while (first < limit && !slots##live_(s, first)) first++; \
        if (first >= limit) return sparr_no_block_(); \
        sparr_block_ b = sparr_full_block_(first, slots##edge_(s, first)); \
        b.live = 0; \
        for (size_t slot = b.end; slot-- > first;) \
            b.live = b.live << 1 | (uint64_t)slots##live_(s, slot); \
        return b; \
    } \
    SPARR_INLINE_ sparr_block_ slots##take_block_(slots s, size_t max) { \
        const size_t first = slots##take_(s); \
        if (first == SPARR_NONE) return sparr_no_block_(); \
        return sparr_full_block_( \
            first, \
            first + 1 + slots##take_more_(s, first + 1, sparr_min_(max - 1, 63 - first % 64))); \
    }

/* The same for an ordered kind, which also has take_at_. */
#define SPARR_ADAPT_ORDERED_(slots) \
    SPARR_ADAPT_(slots) \
    SPARR_INLINE_ uint64_t slots##release_block_(slots s, size_t first, uint64_t mask) { \
        for (uint64_t rest = mask; rest;) { \
            const size_t lane = sparr_pop_lowest_(&rest); \
            if (slots##live_(s, first + lane)) \
                slots##release_(s, first + lane); \
            else \
                mask &= ~sparr_bit_(lane); \
        } \
        return mask; \
    } \
    SPARR_INLINE_ size_t slots##used_word_(slots s, size_t index) { \
        return index < SPARR_WORDS_(s.capacity) ? index : SPARR_NONE; \
    }

/* Defines the state of an array's loops. `row` is an expression for the item at `loop_->own`. */
#define SPARR_DEFINE_STUDY_CURSOR_(name, slots, row) \
    typedef struct { \
        sparr_cursor_ at; \
        slots view; \
        slots##cursor_ own; \
        name##_item *rows; \
    } name##_loop_; \
    SPARR_INLINE_ name##_loop_ name##_begin_(const name *a_) { \
        name##_loop_ loop_; \
        loop_.at = sparr_cursor_of_(0, 0); \
        loop_.view = name##_slots_(a_); \
        loop_.rows = (name##_item *)name##_rows_(a_); \
        loop_.at.more = slots##begin_(&loop_.view, &loop_.own); \
        return loop_; \
    } \
    SPARR_INLINE_ void name##_aim_(name##_loop_ *loop_) { loop_->at.position = (uintptr_t)(row); } \
    SPARR_INLINE_ void name##_advance_(name##_loop_ *loop_) { \
        loop_->at.more = slots##step_(&loop_->view, &loop_->own); \
    }

/* The parts of an array whose slots are the expression `view`, and whose rows are its member
 * items_. `slot` says where a cursor is, from one of its members on. */
#define SPARR_STUDY_PARTS_(name, slots, view, slot) \
    SPARR_PART_(name, slots, slots_, view) \
    SPARR_PART_(name, void *, rows_, a_->items_) \
    SPARR_ROWS_AT_(name, a_->items_) \
    SPARR_NO_GENERATIONS_(name) \
    SPARR_DEFINE_STUDY_CURSOR_(name, slots, loop_->rows + (loop_->own.slot))

#define SPARR_STUDY_ROWS_(name, slots, bytes_held) \
    enum { name##_on_bitmap_ = false }; \
    SPARR_ORDERED_ROWS_(name, slots, SPARR_DEFINE_UPDATE_BY_LOOP_, bytes_held)

/* ======== study/chunks.h ======== */

/* StaticChunkSA. Its slots are in chunks, with a count for each chunk and a flag bit for each slot.
 * A search skips full or empty chunks by their counts, then tests slot by slot, so take and next
 * cost O(chunks + chunk size). The flags of an empty chunk are never read, so they need not exist:
 * see heap_chunks.h. */

/* How many chunks the slots make. The last may be short. */
#define SPARR_CHUNK_COUNT_(capacity, chunk_size) \
    (((size_t)(capacity) + (size_t)(chunk_size)-1) / (size_t)(chunk_size))

typedef struct {
    size_t count;
    size_t top; /* no chunk from here on has an item, which bounds next and copy */
} sparr_chunks_head_;

typedef struct {
    sparr_chunks_head_ *head;
    size_t capacity, chunk_size, chunk_count;
    uint32_t *counts;
    bool apart;  /* whether each chunk's flags are in memory of their own */
    void *flags; /* if apart, a pointer for each chunk; if not, the words of all chunks in a row */
} sparr_chunks_;

SPARR_INLINE_ sparr_chunks_ sparr_chunks_of_(sparr_chunks_head_ *head, size_t capacity,
                                             size_t chunk_size, uint32_t *counts, bool apart,
                                             void *flags) {
    const sparr_chunks_ v = {head,   capacity, chunk_size, SPARR_CHUNK_COUNT_(capacity, chunk_size),
                             counts, apart,    flags};
    return v;
}

SPARR_INLINE_ size_t sparr_chunks_length_(sparr_chunks_ v, size_t chunk) {
    return sparr_min_(v.chunk_size, v.capacity - chunk * v.chunk_size);
}

SPARR_INLINE_ size_t sparr_chunks_edge_(sparr_chunks_ v, size_t slot) {
    return sparr_min_((slot / v.chunk_size + 1) * v.chunk_size, v.capacity);
}

/* NULL for a chunk whose flags do not exist. */
SPARR_INLINE_ uint64_t *sparr_chunks_flags_(sparr_chunks_ v, size_t chunk) {
    return v.apart ? ((uint64_t **)v.flags)[chunk]
                   : (uint64_t *)v.flags + chunk * SPARR_WORDS_(v.chunk_size);
}

SPARR_INLINE_ bool sparr_chunks_live_(sparr_chunks_ v, size_t slot) {
    const size_t chunk = slot / v.chunk_size;
    return slot < v.capacity && v.counts[chunk] &&
           sparr_bits_get_(sparr_chunks_flags_(v, chunk), slot % v.chunk_size);
}

/* The lowest hole of an array that is not full. */
SPARR_INLINE_ size_t sparr_chunks_first_hole_(sparr_chunks_ v) {
    size_t chunk = 0, index = 0;
    while (v.counts[chunk] == v.chunk_size) chunk++;
    if (v.counts[chunk])
        while (sparr_bits_get_(sparr_chunks_flags_(v, chunk), index)) index++;
    return chunk * v.chunk_size + index;
}

SPARR_INLINE_ size_t sparr_chunks_take_at_(sparr_chunks_ v, size_t slot) {
    const size_t chunk = slot / v.chunk_size;
    sparr_bits_set_(sparr_chunks_flags_(v, chunk), slot % v.chunk_size, true);
    v.counts[chunk]++;
    v.head->count++;
    v.head->top = sparr_max_(v.head->top, chunk + 1);
    return slot;
}

SPARR_INLINE_ size_t sparr_chunks_take_(sparr_chunks_ v) {
    if (v.head->count == v.capacity) return SPARR_NONE;
    return sparr_chunks_take_at_(v, sparr_chunks_first_hole_(v));
}

/* Takes the rest of a chunk that has no item above the one that was just taken. */
SPARR_INLINE_ size_t sparr_chunks_take_more_(sparr_chunks_ v, size_t from, size_t max) {
    const size_t chunk = (from - 1) / v.chunk_size, index = from - chunk * v.chunk_size;
    if (v.counts[chunk] != index) return 0;
    const size_t count = sparr_min_(sparr_chunks_length_(v, chunk) - index, max);
    sparr_bits_fill_(sparr_chunks_flags_(v, chunk), index, index + count);
    v.counts[chunk] += (uint32_t)count;
    v.head->count += count;
    return count;
}

SPARR_INLINE_ size_t sparr_chunks_release_(sparr_chunks_ v, size_t slot) {
    const size_t chunk = slot / v.chunk_size;
    sparr_bits_set_(sparr_chunks_flags_(v, chunk), slot % v.chunk_size, false);
    v.counts[chunk]--;
    v.head->count--;
    return slot;
}

/* The loop's body may empty the current chunk, so each step looks its flags up afresh. */
typedef struct {
    size_t slot;
    size_t chunk, index; /* the same slot, as its chunk and its index in that */
} sparr_chunks_cursor_;

/* Moves the cursor to the first item at or after it. */
SPARR_INLINE_ bool sparr_chunks_seek_(sparr_chunks_ v, sparr_chunks_cursor_ *c) {
    for (; c->chunk < v.chunk_count; c->chunk++, c->index = 0) {
        if (!SPARR_LIKELY_(v.counts[c->chunk])) continue;
        for (; SPARR_LIKELY_(c->index < v.chunk_size); c->index++) {
            if (!sparr_bits_get_(sparr_chunks_flags_(v, c->chunk), c->index)) continue;
            c->slot = c->chunk * v.chunk_size + c->index;
            return true;
        }
    }
    return false;
}

SPARR_INLINE_ bool sparr_chunks_begin_(const sparr_chunks_ *v, sparr_chunks_cursor_ *c) {
    c->slot = c->chunk = c->index = 0;
    return sparr_chunks_seek_(*v, c);
}

SPARR_INLINE_ bool sparr_chunks_step_(const sparr_chunks_ *v, sparr_chunks_cursor_ *c) {
    c->index++;
    return sparr_chunks_seek_(*v, c);
}

SPARR_INLINE_ size_t sparr_chunks_next_(sparr_chunks_ v, size_t slot) {
    sparr_chunks_cursor_ c = {slot, slot / v.chunk_size, slot % v.chunk_size};
    v.chunk_count = v.head->top;
    return sparr_chunks_seek_(v, &c) ? c.slot : SPARR_NONE;
}

/* Gives a chunk its count and flags. With a count of 0, `flags` is not read. */
SPARR_INLINE_ void sparr_chunks_assign_(sparr_chunks_ v, size_t chunk, uint32_t count,
                                        const uint64_t *flags) {
    if (count)
        SPARR_MEMCPY_(sparr_chunks_flags_(v, chunk), flags, SPARR_WORD_BYTES_(v.chunk_size));
    else if (v.counts[chunk])
        SPARR_MEMSET_(sparr_chunks_flags_(v, chunk), 0, SPARR_WORD_BYTES_(v.chunk_size));
    v.head->count = (size_t)(v.head->count - v.counts[chunk] + count);
    v.counts[chunk] = count;
}

SPARR_INLINE_ void sparr_chunks_clear_(sparr_chunks_ v) {
    while (v.head->top) sparr_chunks_assign_(v, --v.head->top, 0, NULL);
}

SPARR_INLINE_ bool sparr_chunks_copy_(sparr_chunks_ dst, sparr_chunks_ src) {
    for (size_t chunk = sparr_max_(dst.head->top, src.head->top); chunk--;)
        sparr_chunks_assign_(dst, chunk, src.counts[chunk], sparr_chunks_flags_(src, chunk));
    dst.head->top = src.head->top;
    return true;
}

SPARR_FN_ bool sparr_chunks_check_(sparr_chunks_ v) {
    size_t total = 0;
    for (size_t chunk = 0; chunk < v.chunk_count; chunk++) {
        const uint64_t *const flags = sparr_chunks_flags_(v, chunk);
        const bool exists = !v.apart || flags;
        size_t count = 0;
        for (size_t index = 0; exists && index < SPARR_WORDS_(v.chunk_size) * 64; index++) {
            if (!sparr_bits_get_(flags, index)) continue;
            if (index >= sparr_chunks_length_(v, chunk)) return false;
            count++;
        }
        if (count != v.counts[chunk] || (count && chunk >= v.head->top)) return false;
        total += count;
    }
    return total == v.head->count;
}

SPARR_ADAPT_ORDERED_(sparr_chunks_)

/* Opens a generator of chunks of S slots. A chunk is never longer than the array. The debuggers'
 * printers read the first enum. */
#define SPARR_BEGIN_CHUNKS_(name, T, N, S) \
    SPARR_BEGIN_(name, T); \
    SPARR_CAPACITY_(name, N); \
    SPARR_STATIC_ASSERT_((S) >= 1 && (uint64_t)(S) <= SPARR_MAX_CAPACITY_, \
                         name##_chunk_size_must_be_from_1_to_INT_MAX_); \
    enum name##_chunking_{name##_chunk_size_ = \
                              (int)(S) < (int)name##_capacity_ ? (int)(S) : (int)name##_capacity_, \
                          name##_item_align_ = (int)SPARR_ITEM_ALIGN_(name)}; \
    enum { name##_chunk_count_ = (int)SPARR_CHUNK_COUNT_(name##_capacity_, name##_chunk_size_) }

/* Both are used like SPARR_BITMAP. S is the number of slots in a chunk. */
#define SPARR_STATIC_CHUNK(name, T, N) SPARR_STATIC_CHUNK_SIZED(name, T, N, 500)
#define SPARR_STATIC_CHUNK_SIZED(name, T, N, S) \
    SPARR_BEGIN_CHUNKS_(name, T, N, S); \
    struct name { \
        sparr_chunks_head_ head_; \
        uint32_t counts_[name##_chunk_count_]; \
        uint64_t flags_[name##_chunk_count_ * SPARR_WORDS_(name##_chunk_size_)]; \
        name##_item items_[name##_capacity_]; \
    }; \
    SPARR_STUDY_PARTS_(name, sparr_chunks_, \
                       sparr_chunks_of_(&a_->head_, name##_capacity_, name##_chunk_size_, \
                                        a_->counts_, false, a_->flags_), \
                       slot) \
    SPARR_STUDY_ROWS_(name, sparr_chunks_, sizeof *a_) \
    SPARR_END_(name)

/* ======== study/heap_chunks.h ======== */

/* ChunkSA: the slots of chunks.h, with chunks that are on the heap and exist only while they have
 * an item. One allocation holds a chunk's flags and then its rows, so these slots are also the
 * storage: taking a slot may have to allocate, and releasing one may free. Finding the slot of a
 * pointer is O(chunks). */

typedef struct {
    sparr_chunks_head_ *head;
    size_t capacity;
    sparr_chunks_ chunks;
    uint64_t **memory; /* of each chunk, or NULL */
    size_t *bytes;     /* the total size of the chunks that exist */
    size_t item_size, align;
} sparr_heap_;

SPARR_INLINE_ sparr_heap_ sparr_heap_of_(sparr_chunks_ chunks, size_t *bytes, size_t item_size,
                                         size_t item_align) {
    const sparr_heap_ v = {chunks.head,
                           chunks.capacity,
                           chunks,
                           (uint64_t **)chunks.flags,
                           bytes,
                           item_size,
                           sparr_max_(item_align, sizeof(uint64_t))};
    return v;
}

SPARR_INLINE_ size_t sparr_heap_rows_offset_(sparr_heap_ v) {
    return sparr_round_up_(SPARR_WORD_BYTES_(v.chunks.chunk_size), v.align);
}

SPARR_INLINE_ size_t sparr_heap_chunk_bytes_(sparr_heap_ v, size_t chunk) {
    return sparr_heap_rows_offset_(v) +
           sparr_round_up_(sparr_chunks_length_(v.chunks, chunk) * v.item_size, v.align);
}

/* A row of a chunk that exists. */
SPARR_INLINE_ void *sparr_heap_row_(const sparr_heap_ *v, size_t chunk, size_t index) {
    return (unsigned char *)v->memory[chunk] + sparr_heap_rows_offset_(*v) + index * v->item_size;
}

SPARR_INLINE_ void *sparr_heap_place_(sparr_heap_ v, size_t slot) {
    return sparr_heap_row_(&v, slot / v.chunks.chunk_size, slot % v.chunks.chunk_size);
}

SPARR_INLINE_ size_t sparr_heap_locate_(sparr_heap_ v, const void *item) {
    for (size_t chunk = 0; chunk < v.chunks.chunk_count; chunk++) {
        if (!v.memory[chunk]) continue;
        const size_t index =
            sparr_rows_locate_(sparr_heap_row_(&v, chunk, 0), sparr_chunks_length_(v.chunks, chunk),
                               item, v.item_size);
        if (index == SPARR_MISALIGNED_) return index;
        if (index != SPARR_FOREIGN_) return chunk * v.chunks.chunk_size + index;
    }
    return SPARR_FOREIGN_;
}

/* Skips the slots whose chunk does not exist. */
SPARR_INLINE_ void sparr_heap_poison_(sparr_heap_ v, size_t first, size_t end, bool on) {
    for (size_t edge; first < end; first = edge) {
        edge = sparr_min_(sparr_chunks_edge_(v.chunks, first), end);
        if (v.memory[first / v.chunks.chunk_size])
            sparr_poison_(sparr_heap_place_(v, first), (edge - first) * v.item_size, on);
    }
}

/* Makes a chunk exist, with its flags zero if it is new. Gives false when out of memory. */
SPARR_INLINE_ bool sparr_heap_provide_(sparr_heap_ v, size_t chunk) {
    if (v.memory[chunk]) return true;
    v.memory[chunk] = (uint64_t *)sparr_alloc_(sparr_heap_chunk_bytes_(v, chunk), v.align);
    if (!v.memory[chunk]) return false;
    SPARR_MEMSET_(v.memory[chunk], 0, SPARR_WORD_BYTES_(v.chunks.chunk_size));
    *v.bytes += sparr_heap_chunk_bytes_(v, chunk);
    return true;
}

/* Frees those of the chunks [first, end) that exist and have no item. */
SPARR_INLINE_ void sparr_heap_trim_(sparr_heap_ v, size_t first, size_t end) {
    for (size_t chunk = end; chunk-- > first;) {
        if (v.chunks.counts[chunk] || !v.memory[chunk]) continue;
        sparr_free_(v.memory[chunk], sparr_heap_chunk_bytes_(v, chunk), v.align);
        v.memory[chunk] = NULL;
        *v.bytes -= sparr_heap_chunk_bytes_(v, chunk);
    }
}

SPARR_INLINE_ size_t sparr_heap_take_at_(sparr_heap_ v, size_t slot) {
    return sparr_heap_provide_(v, slot / v.chunks.chunk_size)
               ? sparr_chunks_take_at_(v.chunks, slot)
               : SPARR_NONE;
}

SPARR_INLINE_ size_t sparr_heap_take_(sparr_heap_ v) {
    return v.head->count == v.capacity ? SPARR_NONE
                                       : sparr_heap_take_at_(v, sparr_chunks_first_hole_(v.chunks));
}

SPARR_INLINE_ size_t sparr_heap_release_(sparr_heap_ v, size_t slot) {
    const size_t chunk = sparr_chunks_release_(v.chunks, slot) / v.chunks.chunk_size;
    sparr_heap_trim_(v, chunk, chunk + 1);
    return slot;
}

SPARR_INLINE_ void sparr_heap_clear_(sparr_heap_ v) {
    const size_t top = v.head->top;
    sparr_chunks_clear_(v.chunks);
    sparr_heap_trim_(v, 0, top);
}

/* Allocates first, so that running out of memory can be undone. */
SPARR_INLINE_ bool sparr_heap_copy_(sparr_heap_ dst, sparr_heap_ src) {
    const size_t top = sparr_max_(dst.head->top, src.head->top);
    bool provided = true;
    for (size_t chunk = 0; provided && chunk < top; chunk++)
        provided = !src.chunks.counts[chunk] || sparr_heap_provide_(dst, chunk);
    if (provided) sparr_chunks_copy_(dst.chunks, src.chunks);
    sparr_heap_trim_(dst, 0, top);
    return provided;
}

SPARR_FN_ bool sparr_heap_check_(sparr_heap_ v) {
    size_t bytes = 0;
    for (size_t chunk = 0; chunk < v.chunks.chunk_count; chunk++) {
        if (!v.memory[chunk]) continue;
        if (!v.chunks.counts[chunk]) return false;
        bytes += sparr_heap_chunk_bytes_(v, chunk);
    }
    return bytes == *v.bytes && sparr_chunks_check_(v.chunks);
}

/* These neither allocate nor free, and are those of chunks.h. */
typedef sparr_chunks_cursor_ sparr_heap_cursor_;
#define sparr_heap_take_more_(v, from, max) sparr_chunks_take_more_((v).chunks, from, max)
#define sparr_heap_live_(v, slot) sparr_chunks_live_((v).chunks, slot)
#define sparr_heap_next_(v, slot) sparr_chunks_next_((v).chunks, slot)
#define sparr_heap_edge_(v, slot) sparr_chunks_edge_((v).chunks, slot)
#define sparr_heap_begin_(v, c) sparr_chunks_begin_(&(v)->chunks, c)
#define sparr_heap_step_(v, c) sparr_chunks_step_(&(v)->chunks, c)

SPARR_ADAPT_ORDERED_(sparr_heap_)

/* Both are used like SPARR_BITMAP, but an array must be cleared to free its chunks. S is the number
 * of slots in one. */
#define SPARR_CHUNK(name, T, N) SPARR_CHUNK_SIZED(name, T, N, 500)
#define SPARR_CHUNK_SIZED(name, T, N, S) \
    SPARR_BEGIN_CHUNKS_(name, T, N, S); \
    struct name { \
        sparr_chunks_head_ head_; \
        size_t heap_bytes_; \
        uint32_t counts_[name##_chunk_count_]; \
        uint64_t *chunks_[name##_chunk_count_]; \
    }; \
    SPARR_PART_(name, sparr_heap_, slots_, \
                sparr_heap_of_(sparr_chunks_of_(&a_->head_, name##_capacity_, name##_chunk_size_, \
                                                a_->counts_, true, a_->chunks_), \
                               &a_->heap_bytes_, sizeof(name##_item), name##_item_align_)) \
    SPARR_PART_(name, void *, rows_, (void *)NULL) \
    SPARR_DEFINE_ON_ROWS_(name) \
    SPARR_AT_SLOT_(name, void *, place_, sparr_heap_place_(name##_slots_(a_), slot_)) \
    SPARR_INLINE_ size_t name##_locate_(const name *a_, const name##_item *p_) { \
        return sparr_heap_locate_(name##_slots_(a_), p_); \
    } \
    SPARR_FN_ void name##_poison_(name *a_, size_t first_, size_t count_, bool on_) { \
        sparr_heap_poison_(name##_slots_(a_), first_, first_ + count_, on_); \
    } \
    SPARR_NO_GENERATIONS_(name) \
    SPARR_DEFINE_STUDY_CURSOR_(name, sparr_heap_, \
                               sparr_heap_row_(&loop_->view, loop_->own.chunk, loop_->own.index)) \
    SPARR_STUDY_ROWS_(name, sparr_heap_, sizeof *a_ + a_->heap_bytes_) \
    SPARR_END_(name)

/* ======== study/links.h ======== */

/* What list.h and unordered.h share: a list of live slots and a list of holes threaded through one
 * array of links, and a flag for each slot. A link is slot + 1, so 0 ends a list. Slots from `top`
 * up were never used and are on neither list, which makes zero bytes an empty array. */

typedef struct {
    size_t count, top;
    uint32_t first[2]; /* of the holes, and of the live slots: indexed by the flag */
} sparr_links_head_;

typedef struct {
    sparr_links_head_ *head;
    size_t capacity;
    uint32_t *next;
    uint32_t *back; /* used only if `doubly` */
    void *flags;    /* uint64_t words if bit_flags, else a byte a slot */
    bool bit_flags, doubly;
} sparr_links_;

SPARR_INLINE_ sparr_links_ sparr_links_of_(sparr_links_head_ *head, size_t capacity, uint32_t *next,
                                           uint32_t *back, void *flags, bool bit_flags,
                                           bool doubly) {
    const sparr_links_ v = {head, capacity, next, back, flags, bit_flags, doubly};
    return v;
}

/* The end of a list gives SPARR_NONE. */
SPARR_INLINE_ size_t sparr_link_slot_(uint32_t link) { return (size_t)link - 1; }
SPARR_INLINE_ uint32_t sparr_link_to_(size_t slot) { return (uint32_t)(slot + 1); }

SPARR_INLINE_ bool sparr_links_flag_(sparr_links_ v, size_t slot) {
    return v.bit_flags ? sparr_bits_get_((const uint64_t *)v.flags, slot)
                       : ((const uint8_t *)v.flags)[slot] != 0;
}

SPARR_INLINE_ size_t sparr_links_flag_bytes_(sparr_links_ v, size_t count) {
    return v.bit_flags ? SPARR_WORD_BYTES_(count) : count;
}

SPARR_INLINE_ bool sparr_links_live_(sparr_links_ v, size_t slot) {
    return slot < v.capacity && sparr_links_flag_(v, slot);
}

/* The link that follows `before` on a list; with SPARR_NONE, the list's first. */
SPARR_INLINE_ uint32_t *sparr_links_after_(sparr_links_ v, bool live, size_t before) {
    return before == SPARR_NONE ? &v.head->first[live] : &v.next[before];
}

SPARR_INLINE_ void sparr_links_join_(sparr_links_ v, bool live, size_t before, size_t after) {
    *sparr_links_after_(v, live, before) = sparr_link_to_(after);
    if (v.doubly && after != SPARR_NONE) v.back[after] = sparr_link_to_(before);
}

SPARR_INLINE_ void sparr_links_insert_(sparr_links_ v, bool live, size_t before, size_t slot) {
    sparr_links_join_(v, live, slot, sparr_link_slot_(*sparr_links_after_(v, live, before)));
    sparr_links_join_(v, live, before, slot);
}

/* Moves a slot from behind `old_before` on its list to behind `new_before` on the other. */
SPARR_INLINE_ void sparr_links_move_(sparr_links_ v, size_t slot, bool live, size_t old_before,
                                     size_t new_before) {
    sparr_links_join_(v, !live, old_before, sparr_link_slot_(v.next[slot]));
    sparr_links_insert_(v, live, new_before, slot);
    if (v.bit_flags)
        sparr_bits_set_((uint64_t *)v.flags, slot, live);
    else
        ((uint8_t *)v.flags)[slot] = live;
    v.head->count = live ? v.head->count + 1 : v.head->count - 1;
}

/* The first hole on the list, which gets a fresh slot if it has none. SPARR_NONE when full. */
SPARR_INLINE_ size_t sparr_links_first_hole_(sparr_links_ v) {
    if (!v.head->first[false] && v.head->top < v.capacity)
        sparr_links_insert_(v, false, SPARR_NONE, v.head->top++);
    return sparr_link_slot_(v.head->first[false]);
}

/* For take_more_: makes slots that were never used live, if they come next, and returns how many.
 * The caller links them. */
SPARR_INLINE_ size_t sparr_links_take_fresh_(sparr_links_ v, size_t from, size_t max) {
    if (from >= v.capacity || v.head->count != from || v.head->top != from) return 0;
    const size_t count = sparr_min_(v.capacity - from, max);
    if (v.bit_flags)
        sparr_bits_fill_((uint64_t *)v.flags, from, from + count);
    else
        SPARR_MEMSET_((uint8_t *)v.flags + from, true, count);
    v.head->count = v.head->top = from + count;
    return count;
}

/* Points `count` links at `slot`, `slot + 1` and so on. */
SPARR_INLINE_ void sparr_links_count_up_(uint32_t *links, size_t count, size_t slot) {
    SPARR_UNROLL_
    for (size_t i = 0; i < count; i++) links[i] = sparr_link_to_(slot + i);
}

SPARR_INLINE_ size_t sparr_links_next_(sparr_links_ v, size_t slot) {
    for (; slot < v.head->top; slot++)
        if (sparr_links_flag_(v, slot)) return slot;
    return SPARR_NONE;
}

SPARR_INLINE_ size_t sparr_links_edge_(sparr_links_ v, size_t slot) {
    (void)slot;
    return v.capacity;
}

SPARR_INLINE_ void sparr_links_clear_(sparr_links_ v) {
    SPARR_MEMSET_(v.flags, 0, sparr_links_flag_bytes_(v, v.head->top));
    SPARR_MEMSET_(v.head, 0, sizeof *v.head);
}

SPARR_INLINE_ bool sparr_links_copy_(sparr_links_ dst, sparr_links_ src) {
    const size_t top = src.head->top;
    SPARR_MEMCPY_(dst.flags, src.flags,
                  sparr_links_flag_bytes_(src, sparr_max_(top, dst.head->top)));
    SPARR_MEMCPY_(dst.next, src.next, top * sizeof *src.next);
    if (src.doubly) SPARR_MEMCPY_(dst.back, src.back, top * sizeof *src.back);
    *dst.head = *src.head;
    return true;
}

/* Whether a list has just `length` slots, all flagged as its own, with matching back links. */
SPARR_FN_ bool sparr_links_check_list_(sparr_links_ v, bool live, size_t length, bool ascending) {
    size_t before = SPARR_NONE, slot = sparr_link_slot_(v.head->first[live]);
    for (; length; length--, before = slot, slot = sparr_link_slot_(v.next[slot])) {
        if (slot >= v.head->top || sparr_links_flag_(v, slot) != live) return false;
        if (ascending && slot < before + 1) return false;
        if (v.doubly && sparr_link_slot_(v.back[slot]) != before) return false;
    }
    return slot == SPARR_NONE;
}

SPARR_FN_ bool sparr_links_check_(sparr_links_ v, bool ascending) {
    const size_t count = v.head->count, top = v.head->top;
    if (count > top || top > v.capacity) return false;
    for (size_t slot = top; slot < v.capacity; slot++)
        if (sparr_links_flag_(v, slot)) return false;
    return sparr_links_check_list_(v, true, count, ascending) &&
           sparr_links_check_list_(v, false, top - count, ascending);
}

/* ======== study/list.h ======== */

/* LinkedListSA, LinkedListBitmapSA and DoubleLinkedListBitmapSA. Their slots are the two lists of
 * links.h, both kept in slot order. A loop follows links, and a take is O(1). A release is O(N) at
 * worst: it searches the flags backwards for the slot's place on each list. Back links save one of
 * the two searches. */

typedef sparr_links_ sparr_list_;

#define sparr_list_live_ sparr_links_live_
#define sparr_list_edge_ sparr_links_edge_
#define sparr_list_clear_ sparr_links_clear_
#define sparr_list_copy_ sparr_links_copy_

/* The nearest slot below this one that is on the given list, or SPARR_NONE. */
SPARR_INLINE_ size_t sparr_list_before_(sparr_list_ v, bool live, size_t slot) {
    if (sparr_link_slot_(v.head->first[live]) >= slot) return SPARR_NONE;
    do slot--;
    while (sparr_links_flag_(v, slot) != live);
    return slot;
}

SPARR_INLINE_ void sparr_list_move_(sparr_list_ v, size_t slot, bool live) {
    const size_t old_before =
        v.doubly ? sparr_link_slot_(v.back[slot]) : sparr_list_before_(v, !live, slot);
    sparr_links_move_(v, slot, live, old_before, sparr_list_before_(v, live, slot));
}

/* Every slot below the lowest hole is live, so there is nothing to search for. */
SPARR_INLINE_ size_t sparr_list_take_(sparr_list_ v) {
    const size_t slot = sparr_links_first_hole_(v);
    if (slot != SPARR_NONE) sparr_links_move_(v, slot, true, SPARR_NONE, slot - 1);
    return slot;
}

SPARR_INLINE_ size_t sparr_list_take_more_(sparr_list_ v, size_t from, size_t max) {
    const size_t count = sparr_links_take_fresh_(v, from, max);
    if (count == 0) return 0;
    sparr_links_count_up_(v.next + from - 1, count, from);
    if (v.doubly) sparr_links_count_up_(v.back + from, count, from - 1);
    sparr_links_join_(v, true, from + count - 1, SPARR_NONE);
    return count;
}

SPARR_INLINE_ size_t sparr_list_take_at_(sparr_list_ v, size_t slot) {
    for (; v.head->top <= slot; v.head->top++)
        sparr_links_insert_(v, false, sparr_list_before_(v, false, v.head->top), v.head->top);
    sparr_list_move_(v, slot, true);
    return slot;
}

SPARR_INLINE_ size_t sparr_list_release_(sparr_list_ v, size_t slot) {
    sparr_list_move_(v, slot, false);
    return slot;
}

/* Follows the link of the slot below if that is live, and searches the flags if not. */
SPARR_INLINE_ size_t sparr_list_next_(sparr_list_ v, size_t slot) {
    if (SPARR_LIKELY_(sparr_links_live_(v, slot - 1))) return sparr_link_slot_(v.next[slot - 1]);
    return slot == 0 ? sparr_link_slot_(v.head->first[true]) : sparr_links_next_(v, slot);
}

SPARR_INLINE_ bool sparr_list_check_(sparr_list_ v) { return sparr_links_check_(v, true); }

/* The cursor holds the link to the current slot. Were it the slot, each step would have to subtract
 * one before it could start to load the next link. */
typedef struct {
    size_t link;
} sparr_list_cursor_;

SPARR_INLINE_ bool sparr_list_begin_(const sparr_list_ *v, sparr_list_cursor_ *c) {
    c->link = (size_t)v->head->first[true];
    return SPARR_LIKELY_(c->link != 0);
}

/* If the body deleted the current item, its link now leads to a hole, so the flags are searched. */
SPARR_INLINE_ bool sparr_list_step_(const sparr_list_ *v, sparr_list_cursor_ *c) {
    const bool live = sparr_links_flag_(*v, c->link - 1);
    c->link =
        SPARR_LIKELY_(live) ? (size_t)v->next[c->link - 1] : sparr_links_next_(*v, c->link) + 1;
    return SPARR_LIKELY_(c->link != 0);
}

SPARR_ADAPT_ORDERED_(sparr_list_)

/* Each is used like SPARR_BITMAP. They differ in whether a flag is a byte or a bit, and in whether
 * there are back links. */
#define SPARR_LINKED_LIST(name, T, N) SPARR_LIST_(name, T, N, uint8_t, 1, 1)
#define SPARR_LINKED_LIST_BITMAP(name, T, N) SPARR_LIST_(name, T, N, uint64_t, 64, 1)
#define SPARR_DOUBLE_LINKED_LIST(name, T, N) SPARR_LIST_(name, T, N, uint64_t, 64, 2)

#define SPARR_LIST_(name, T, N, flag_type, slots_per_flag, directions) \
    SPARR_BEGIN_(name, T); \
    SPARR_CAPACITY_(name, N); \
    struct name { \
        sparr_links_head_ head_; \
        flag_type flags_[(name##_capacity_ - 1) / (slots_per_flag) + 1]; \
        uint32_t links_[directions][name##_capacity_]; \
        name##_item items_[name##_capacity_]; \
    }; \
    SPARR_STUDY_PARTS_(name, sparr_list_, \
                       sparr_links_of_(&a_->head_, name##_capacity_, a_->links_[0], \
                                       a_->links_[(directions)-1], a_->flags_, \
                                       (slots_per_flag) == 64, (directions) == 2), \
                       link - 1) \
    SPARR_STUDY_ROWS_(name, sparr_list_, sizeof *a_) \
    SPARR_END_(name)

/* ======== study/unordered.h ======== */

/* UnorderedLinkedListSA. Its slots are the two lists of links.h, each pushed at its front. A take
 * is O(1). A release walks the list of live slots to find the link to its own, which is O(count). A
 * loop runs from the newest item to the oldest, and so never meets one that its body added. */

typedef struct {
    sparr_links_head_ *head;
    size_t capacity;
    sparr_links_ links;
    sparr_last_delete_ *last_delete;
} sparr_unordered_;

SPARR_INLINE_ sparr_unordered_ sparr_unordered_of_(sparr_links_ links,
                                                   sparr_last_delete_ *last_delete) {
    const sparr_unordered_ v = {links.head, links.capacity, links, last_delete};
    return v;
}

SPARR_INLINE_ size_t sparr_unordered_take_(sparr_unordered_ v) {
    const size_t slot = sparr_links_first_hole_(v.links);
    if (slot != SPARR_NONE) sparr_links_move_(v.links, slot, true, SPARR_NONE, SPARR_NONE);
    return slot;
}

SPARR_INLINE_ size_t sparr_unordered_take_more_(sparr_unordered_ v, size_t from, size_t max) {
    const size_t count = sparr_links_take_fresh_(v.links, from, max);
    if (count == 0) return 0;
    sparr_links_count_up_(v.links.next + from, count, from - 1);
    sparr_links_join_(v.links, true, SPARR_NONE, from + count - 1);
    return count;
}

SPARR_INLINE_ size_t sparr_unordered_release_(sparr_unordered_ v, size_t slot) {
    size_t before = 0;
    for (size_t link = (size_t)v.head->first[true]; link != slot + 1;
         link = (size_t)v.links.next[link - 1])
        before = link;
    sparr_links_move_(v.links, slot, false, before - 1, SPARR_NONE);
    sparr_last_delete_record_(v.last_delete, slot);
    return slot;
}

#define sparr_unordered_live_(v, slot) sparr_links_live_((v).links, slot)
#define sparr_unordered_next_(v, slot) sparr_links_next_((v).links, slot)
#define sparr_unordered_edge_(v, slot) sparr_links_edge_((v).links, slot)
#define sparr_unordered_check_(v) sparr_links_check_((v).links, false)

SPARR_INLINE_ void sparr_unordered_clear_(sparr_unordered_ v) {
    sparr_last_delete_record_(v.last_delete, SPARR_NONE);
    sparr_links_clear_(v.links);
}

SPARR_INLINE_ bool sparr_unordered_copy_(sparr_unordered_ dst, sparr_unordered_ src) {
    sparr_last_delete_record_(dst.last_delete, SPARR_NONE);
    return sparr_links_copy_(dst.links, src.links);
}

typedef struct {
    size_t slot;
    size_t following; /* the next link, read before the body can delete the slot that holds it */
    uint64_t seen;    /* the number of the last delete that the loop knows of */
} sparr_unordered_cursor_;

SPARR_INLINE_ bool sparr_unordered_step_(const sparr_unordered_ *v, sparr_unordered_cursor_ *c) {
    if (!SPARR_LIKELY_(v->last_delete->number == c->seen) &&
        !sparr_last_delete_accept_(v->last_delete, &c->seen, c->slot))
        return false;
    if (!SPARR_LIKELY_(c->following)) return false;
    c->slot = c->following - 1;
    c->following = (size_t)v->links.next[c->slot];
    return true;
}

SPARR_INLINE_ bool sparr_unordered_begin_(const sparr_unordered_ *v, sparr_unordered_cursor_ *c) {
    const sparr_unordered_cursor_ start = {SPARR_NONE, (size_t)v->head->first[true],
                                           v->last_delete->number};
    *c = start;
    return sparr_unordered_step_(v, c);
}

SPARR_ADAPT_(sparr_unordered_)

/* Used like SPARR_BITMAP, but new takes the hole that was freed last. */
#define SPARR_UNORDERED_LINKED_LIST(name, T, N) \
    SPARR_BEGIN_(name, T); \
    SPARR_CAPACITY_(name, N); \
    struct name { \
        sparr_links_head_ head_; \
        sparr_last_delete_ last_delete_; \
        uint8_t flags_[name##_capacity_]; \
        uint32_t links_[name##_capacity_]; \
        name##_item items_[name##_capacity_]; \
    }; \
    SPARR_STUDY_PARTS_( \
        name, sparr_unordered_, \
        sparr_unordered_of_(sparr_links_of_(&a_->head_, name##_capacity_, a_->links_, NULL, \
                                            a_->flags_, false, false), \
                            &a_->last_delete_), \
        slot) \
    SPARR_UNORDERED_ROWS_(name, sparr_unordered_) \
    SPARR_END_(name)

/* ======== tiles.h ======== */

/* TileSA: a bitmap and tiles, at BitmapSA's costs. Its kernels run in SIMD on the user's own
 * struct. */

/* Declares the type `name`, an array of N items of type T, which is empty when all zero bytes. Its
 * items are named by slot. It asks for no more alignment than its words do, so it works wherever
 * calloc or `new` puts it. */
#define SPARR_TILES(name, T, N) \
    SPARR_BEGIN_(name, T); \
    SPARR_CAPACITY_(name, N); \
    struct name { \
        SPARR_BITMAP_MEMBERS_(name); \
        uint8_t notes_[SPARR_PADDED_NOTES_(name##_capacity_)]; \
        const sparr_visit_ *visits_; \
        uint32_t cells_[SPARR_WORDS_(name##_capacity_) * 64 * SPARR_CELLS_(sizeof(name##_item))]; \
    }; \
    SPARR_FIXED_BITMAP_(name) \
    SPARR_TILES_AT_(name, offsetof(name, cells_), sizeof *a_) \
    SPARR_END_(name)

/* TileSA with a capacity that is given to name_create or name_init. */
#define SPARR_RUNTIME_TILES(name, T) \
    SPARR_BEGIN_(name, T); \
    SPARR_DEFINE_BUFFER_(name, tiles, sparr_tiles_layout_(sizeof(name##_item))) \
    SPARR_TILES_AT_(name, SPARR_BUFFER_->items_offset, name##_bytes_for(name##_capacity(a_))) \
    SPARR_END_(name)

/* One note for each tile, and as many more as make the tiles start at a multiple of 64. */
#define SPARR_BESIDE_NOTES_(capacity) \
    (sizeof(sparr_bitmap_head_) + SPARR_BITMAP_WORDS_(capacity) * sizeof(uint64_t) + sizeof(void *))
#define SPARR_PADDED_NOTES_(capacity) \
    ((SPARR_BESIDE_NOTES_(capacity) + SPARR_WORDS_(capacity) + 63) / 64 * 64 - \
     SPARR_BESIDE_NOTES_(capacity))

/* The tiles start `offset` bytes into the array. Before them is the list of visits, and before that
 * are their notes in reverse order, so that finding one needs no capacity. */
#define SPARR_TILES_AT_(name, offset, bytes_held) \
    SPARR_AT_SLOT_(name, void *, place_, \
                   sparr_tiles_place_(a_, offset, slot_, sizeof(name##_item))) \
    SPARR_AT_SLOT_(name, const sparr_visit_ **, visits_, \
                   (const sparr_visit_ **)name##_place_(a_, 0) - 1) \
    SPARR_AT_SLOT_(name, uint8_t *, note_, (uint8_t *)name##_visits_(a_, 0) - 1 - slot_ / 64) \
    SPARR_DEFINE_ON_TILES_(name, SPARR_HOLES_ANYWHERE_) \
    SPARR_BITMAP_VALUES_(name, sparr_tiles_, bytes_held) \
    SPARR_DEFINE_DELETE_IF_(name)

SPARR_RESTORE_
SPARR_REJOIN_REGION_
#undef SPARR_TARGET_
#define SPARR_TARGET_

#endif /* SPARSEARRAY_H_ */

/* The C++ templates have a guard of their own, so that a later include can still ask for them. */
#if defined(SPARR_CXX) && defined(__cplusplus) && !defined(SPARSEARRAY_CXX_H_)
#define SPARSEARRAY_CXX_H_

SPARR_LEAVE_REGION_
#undef SPARR_TARGET_
#define SPARR_TARGET_ SPARR_PLAIN_TARGET_
/* A leak detector may have made `new` a macro. */
#pragma push_macro("new")
#undef new
SPARR_QUIET_
SPARR_UNPACK_
extern "C++" {

/* ======== cxx/iterator.hpp ======== */

/* The iterator of every template. Its Walk has a `category`, step(), more(), which says whether it
 * has an item, that item's position(), and precedes(end), which says whether it has yet to reach a
 * walk that has none. */

#include <iterator>
#include <type_traits>

namespace sparr {

/* What a walk has come to, unless another function of this name is for that walk. */
template <class Walk, class T> SPARR_INLINE_ T &read_(const Walk &walk, T *) {
    return *SPARR_AS_POINTER_(T *, walk.position());
}

/* T is const in a const_iterator. One that is made with no arguments is the end. */
template <class T, class Walk, class Reference = T &> struct iterator_ {
    typedef typename Walk::category iterator_category;
    typedef typename std::remove_const<T>::type value_type;
    typedef ptrdiff_t difference_type;
    typedef T *pointer;
    typedef Reference reference;

    Walk walk_;

    SPARR_ALWAYS_INLINE_ iterator_() noexcept : walk_() {}
    SPARR_ALWAYS_INLINE_ explicit iterator_(const Walk &walk) noexcept : walk_(walk) {}
    template <class U, class = typename std::enable_if<std::is_same<const U, T>::value>::type>
    SPARR_ALWAYS_INLINE_ iterator_(const iterator_<U, Walk> &other) noexcept : walk_(other.walk_) {}

    /* NOLINTBEGIN(cert-dcl21-cpp) */
    SPARR_ALWAYS_INLINE_ Reference operator*() const
        noexcept(std::is_nothrow_copy_constructible<Reference>::value) {
        return read_(walk_, (T *)nullptr);
    }
    SPARR_ALWAYS_INLINE_ T *operator->() const noexcept {
        static_assert(std::is_reference<decltype(read_(walk_, (T *)nullptr))>::value,
                      "a copy has no address");
        return SPARR_AS_POINTER_(T *, walk_.position());
    }

    SPARR_ALWAYS_INLINE_ iterator_ &operator++() noexcept { return walk_.step(), *this; }
    SPARR_ALWAYS_INLINE_ iterator_ operator++(int) noexcept {
        const iterator_ before = *this;
        return ++*this, before;
    }

    /* These two are only for a walk that has step_back(). */
    template <int = 0> SPARR_ALWAYS_INLINE_ iterator_ &operator--() noexcept {
        return walk_.step_back(), *this;
    }
    template <int = 0> SPARR_ALWAYS_INLINE_ iterator_ operator--(int) noexcept {
        const iterator_ before = *this;
        return --*this, before;
    }
    /* NOLINTEND(cert-dcl21-cpp) */

    friend SPARR_ALWAYS_INLINE_ bool operator==(const iterator_ &a, const iterator_ &b) noexcept {
        return !(a != b);
    }
    friend SPARR_ALWAYS_INLINE_ bool operator!=(const iterator_ &a, const iterator_ &b) noexcept {
        if (!b.walk_.more()) return a.walk_.precedes(b.walk_);
        if (!a.walk_.more()) return b.walk_.precedes(a.walk_);
        return a.walk_.position() != b.walk_.position();
    }
};

/* The walk of sparr::pool is the loop of SPARR_FOREACH, and so keeps the same rules. */
template <class C> struct bitmap_walk_ {
    typedef std::forward_iterator_tag category;
    sparr_cursor_ at;
    sparr_bitmap_ view;

    SPARR_ALWAYS_INLINE_ bool more() const { return at.more; }
    SPARR_ALWAYS_INLINE_ uintptr_t position() const { return at.position; }
    SPARR_ALWAYS_INLINE_ bool precedes(const bitmap_walk_ &) const { return at.more; }
    SPARR_ALWAYS_INLINE_ void step() {
        if (!SPARR_TRY_ADVANCE_(at)) sparr_bitmap_step_(&view, &at);
        SPARR_SEE_MASK_(at);
    }
};

} // namespace sparr

/* ======== cxx/objects.hpp ======== */

/* The C side of sparr::pool, as owner.hpp describes it: a BitmapSA or a RuntimeSA whose rows are
 * bare memory, in which objects are constructed and destroyed. */

#include <new>
#include <type_traits>
#include <utility>

namespace sparr {

template <class T> struct room_for_ { alignas(T) unsigned char bytes[sizeof(T)]; };

template <class T, size_t N> struct rows_ {
    struct array;
    SPARR_BITMAP(array, room_for_<T>, N);
    static constexpr size_t items_offset() { return offsetof(array, items_); }
};

template <class T> struct rows_<T, SPARR_NONE> {
    struct array;
    SPARR_RUNTIME(array, room_for_<T>);
};

template <class T, size_t N> struct objects_ : rows_<T, N> {
    typedef rows_<T, N> rows;
    typedef typename rows::array array;
    typedef room_for_<T> room;

    static SPARR_ALWAYS_INLINE_ T *object(const room *p) { return (T *)const_cast<room *>(p); }

    /* Before C++20, only braces can initialise a plain struct from its members. A literal is no
     * longer a constant here, so its conversion must not be held against it. */
    SPARR_ALLOW_NARROWING_
    template <class... Args> static T *place(std::true_type, void *p, Args &&...args) {
        return ::new (p) T(std::forward<Args>(args)...);
    }
    template <class... Args> static T *place(std::false_type, void *p, Args &&...args) {
        return ::new (p) T{std::forward<Args>(args)...};
    }
    SPARR_END_QUIET_

    /* Gives a slot back if its object's constructor throws. This needs no `try`, and so compiles
     * with exceptions off. */
    struct claim {
        array *a;
        room *p;
        ~claim() {
            if (p) rows::array_delete(a, p);
        }
    };

    /* The slot is taken first, so that the constructor may add to the same array. */
    template <class... Args> static T *construct(array *a, room *taken, Args &&...args) {
        claim pending = {a, taken};
        T *const made =
            place(std::is_constructible<T, Args...>(), taken, std::forward<Args>(args)...);
        pending.p = nullptr;
        return made;
    }

    /* The slot is released last, so that nothing that the destructor adds can land in it. */
    SPARR_RARE_ void destroy(array *a, room *p) {
        if (!is_plain() && rows::array_index(a, p) != SPARR_NONE) object(p)->~T();
        rows::array_delete(a, p);
    }

    static void clear(array *a) {
        while (!is_plain() && rows::array_count(a) > 0)
            destroy(a, rows::array_at(a, rows::array_next(a, 0)));
        rows::array_clear(a);
    }

    /* Source is `const T &` to copy, and `T &&` to move. */
    template <class Source> static void fill(array *to, const array *from) {
        if (std::is_trivially_copyable<T>::value) {
            rows::array_copy(to, from);
            return;
        }
        for (size_t slot = rows::array_next(from, 0);
             const room *const p = rows::array_at_const(from, slot);
             slot = rows::array_next(from, slot + 1))
            construct(to, rows::array_new_at(to, slot), static_cast<Source>(*object(p)));
    }

    static void copy(array *to, const array *from) { fill<const T &>(to, from); }
    static void move(array *to, array *from) { fill<T &&>(to, from); }
    static constexpr bool moves_safely() { return std::is_nothrow_move_constructible<T>::value; }
    static constexpr bool copies() { return std::is_copy_constructible<T>::value; }
    static constexpr bool is_plain() { return std::is_trivially_destructible<T>::value; }
};

} // namespace sparr

/* ======== cxx/owner.hpp ======== */

/* The base of both templates. An owner holds one C array, and makes, copies, moves and frees it.
 *
 * The C array comes from an ordinary generator that stands in a class, `C`, under the name `array`.
 * Its functions are thus static members, such as C::array_count. Beside them, C has these:
 *
 *     items_offset()      is where an inline array's items start, and so how much must be zero
 *     clear(a)            destroys every item
 *     copy(to, from)      fills an empty array from one of the same capacity, slot for slot
 *     move(to, from)      does the same, but may plunder the items of `from`
 *     moves_safely()      says whether move never throws
 *     copies()            says whether copy would compile
 *     is_plain()          says whether the items have no destructor, and so own nothing
 *
 * In this folder, a function is static unless its name has the item's type in it. Otherwise the
 * linker could hand every file the copy from one that was built for a newer processor. */

#include <new>
#include <type_traits>
#include <utility>

namespace sparr {

/* Zero, but a constant only where it has to be one. GCC would clear the whole of a local object
 * whose constructor is constant, items and all. Before version 14 this would spoil a global. */
#if SPARR_GCC_ >= 14
SPARR_FN_ bool run_time_zero_() { return false; }
#define SPARR_ZERO_ (__builtin_is_constant_evaluated() ? false : run_time_zero_())
#else
#define SPARR_ZERO_ 0
#endif

/* The type as which a function of the user's is a context. An object stays where it is, and a plain
 * function gives a pointer, which lasts until the end of the statement. */
template <class F, class Bare = typename std::remove_reference<F>::type>
using callee_ = typename std::conditional<std::is_function<Bare>::value, Bare *, Bare>::type;
template <class F> SPARR_INLINE_ callee_<F> *context_(const callee_<F> &f) {
    return (callee_<F> *)SPARR_ADDRESS_(f);
}

/* With a capacity N, the array is inline. Its items' memory is left as it was. A global one is
 * ready before any static initialiser runs. */
template <class C, size_t N> class owner_ {
    /* Without the copy members, a growing std::vector knows to move items that cannot be copied. */
    struct no_copy_;
    typedef typename std::conditional<C::copies(), owner_, no_copy_>::type original_;

  public:
    constexpr owner_() noexcept : zeros_{SPARR_ZERO_} {}
    owner_(const original_ &other) : owner_() { *this = other; }
    owner_(owner_ &&other) noexcept(C::moves_safely()) : owner_() { *this = std::move(other); }
    ~owner_() { clear(); }

    owner_ &operator=(const original_ &other) {
        if (this == &other) return *this;
        clear();
        C::copy(&array_, &other.array_);
        return *this;
    }

    owner_ &operator=(owner_ &&other) noexcept(C::moves_safely()) {
        if (this == &other) return *this;
        clear();
        C::move(&array_, &other.array_);
        other.clear();
        return *this;
    }

    size_t size() const noexcept { return C::array_count(&array_); }
    bool empty() const noexcept { return size() == 0; }
    size_t capacity() const noexcept { return N; }
    void clear() noexcept { C::clear(&array_); }

  protected:
    SPARR_ALWAYS_INLINE_ typename C::array *c_() const noexcept {
        return const_cast<typename C::array *>(&array_);
    }

  private:
    union {
        unsigned char zeros_[C::items_offset()];
        typename C::array array_;
    };
};

/* Stands in for the buffer of an owner that has none. It has no slots, and is never written to. */
SPARR_RARE_ void *no_buffer_() {
    static struct {
        sparr_buffer_ header;
        uint64_t words[SPARR_BITMAP_WORDS_(0)];
    } none;
    return &none;
}

#if SPARR_EXCEPTIONS_
SPARR_RARE_ void report_no_memory_() { throw std::bad_alloc(); }
#else
SPARR_RARE_ void report_no_memory_() {
    SPARR_MISUSE_("sparsearray: there is no memory for an array of that capacity");
}
#endif

SPARR_DEFINE_CHECK_(check_capacity_, "sparsearray: adding to a pool or tiles with no capacity; its "
                                     "constructor was given none, or it was moved from")

/* Without N, the array is in a buffer on the heap. No declaration here looks into C, so the item's
 * type may still be incomplete, as when an item has a pool of its own kind. */
template <class C> class owner_<C, SPARR_NONE> {
  public:
    owner_() noexcept = default;
    explicit owner_(size_t capacity) : buffer_((sparr_buffer_ *)C::array_create(capacity)) {
        if (capacity && !buffer_) report_no_memory_();
    }
    owner_(const owner_ &other) : owner_(other.capacity()) {
        if (buffer_) C::copy(c_(), other.c_());
    }
    owner_(owner_ &&other) noexcept : buffer_(other.buffer_) { other.buffer_ = nullptr; }
    ~owner_() {
        clear();
        C::array_destroy((typename C::array *)buffer_);
    }

    /* An item may own `other`, so only plain ones can be cleared away before the copy is made. */
    owner_ &operator=(const owner_ &other) {
        if (this == &other) return *this;
        if (capacity() != other.capacity() || !C::is_plain()) {
            owner_ copy(other);
            if (copy.capacity() == other.capacity()) *this = std::move(copy);
        } else if (buffer_) {
            clear();
            C::copy(c_(), other.c_());
        }
        return *this;
    }

    owner_ &operator=(owner_ &&other) noexcept {
        if (buffer_ && !sparr_may_update_tiles_(C::array_is_idle_(c_()))) return *this;
        owner_ taken(std::move(other));
        clear();
        C::array_destroy((typename C::array *)buffer_);
        buffer_ = taken.buffer_;
        taken.buffer_ = nullptr;
        return *this;
    }

    size_t size() const noexcept { return buffer_ ? C::array_count(c_()) : 0; }
    bool empty() const noexcept { return size() == 0; }
    size_t capacity() const noexcept { return buffer_ ? buffer_->capacity : 0; }
    void clear() noexcept {
        if (buffer_) C::clear(c_());
    }

  protected:
    template <class Same = C> SPARR_ALWAYS_INLINE_ typename Same::array *c_() const noexcept {
        return (typename Same::array *)(buffer_ ? buffer_ : no_buffer_());
    }

  private:
    sparr_buffer_ *buffer_ = nullptr;
};

} // namespace sparr

/* ======== cxx/pool.hpp ======== */

/* sparr::pool: BitmapSA for any C++ type, or RuntimeSA if there is no N. It never grows. */

namespace sparr {

template <class T, size_t N = SPARR_NONE> class pool : public owner_<objects_<T, N>, N> {
    typedef objects_<T, N> C_;

  public:
    typedef typename std::remove_const<T>::type value_type;
    typedef T &reference;
    typedef const T &const_reference;
    typedef size_t size_type;
    typedef ptrdiff_t difference_type;
    typedef iterator_<T, bitmap_walk_<C_>> iterator;
    typedef iterator_<const T, bitmap_walk_<C_>> const_iterator;

    using owner_<C_, N>::owner_;

    /* Not `= default`, or `pool p{}` would zero the memory of every item. */
    constexpr pool() noexcept {}

    /* Constructs an item in the lowest hole and returns it, or nullptr when the pool is full. */
    template <class... Args> T *emplace(Args &&...args) {
        room_for_<T> *const taken = C_::array_new(this->c_());
        if (!taken) check_capacity_(this->capacity() != 0);
        return taken ? C_::construct(this->c_(), taken, std::forward<Args>(args)...) : nullptr;
    }

    /* Destroys a live item of this pool. nullptr does nothing. */
    void erase(const T *item) noexcept { C_::destroy(this->c_(), room_of_(item)); }

    /* The same, and returns the iterator of the next item. */
    SPARR_ALWAYS_INLINE_ iterator erase(const_iterator at) noexcept {
        erase(at.operator->());
        return iterator((++at).walk_);
    }

    /* Calls dies(T &) once on each item, erases those for which it is true, and returns how many.
     * delete_if releases a block's slots together. An item with a destructor must go at once, or an
     * exception or another item's destructor could find it destroyed but live. */
    template <class F> SPARR_ALWAYS_INLINE_ size_t erase_if(F &&dies) {
        if (C_::is_plain())
            return C_::array_delete_if(this->c_(), ask_<callee_<F>>, (void *)context_<F>(dies));
        size_t erased = 0;
        for (iterator at = begin(), stop = end(); at != stop; ++at) {
            if (!dies(*at)) continue;
            erase(at.operator->());
            erased++;
        }
        return erased;
    }

    /* These two give the item in a slot, or nullptr for a hole or a slot out of range. */
    T *at(size_t slot) noexcept { return C_::object(C_::array_at(this->c_(), slot)); }
    const T *at(size_t slot) const noexcept { return C_::object(C_::array_at(this->c_(), slot)); }
    /* The slot of a live item of this pool, and SPARR_NONE for any other pointer. */
    size_t index(const T *item) const noexcept {
        return C_::array_index(this->c_(), room_of_(item));
    }

    /* A loop goes in slot order, and its body may add and erase. */
    SPARR_ALWAYS_INLINE_ iterator begin() noexcept { return first_<iterator>(); }
    SPARR_ALWAYS_INLINE_ const_iterator begin() const noexcept { return first_<const_iterator>(); }
    SPARR_ALWAYS_INLINE_ const_iterator cbegin() const noexcept { return begin(); }
    SPARR_ALWAYS_INLINE_ iterator end() noexcept { return iterator(); }
    SPARR_ALWAYS_INLINE_ const_iterator end() const noexcept { return const_iterator(); }
    SPARR_ALWAYS_INLINE_ const_iterator cend() const noexcept { return end(); }

  private:
    static room_for_<T> *room_of_(const T *item) {
        return (room_for_<T> *)const_cast<value_type *>(item);
    }

    template <class F> SPARR_FN_ bool ask_(room_for_<T> *item, void *dies) {
        return static_cast<bool>((*static_cast<F *>(dies))(*(T *)item));
    }

    template <class Iterator> SPARR_ALWAYS_INLINE_ Iterator first_() const noexcept {
        auto loop = C_::array_begin_(this->c_());
        if (loop.at.more) SPARR_SEE_MASK_(loop.at);
        return Iterator(bitmap_walk_<C_>{loop.at, loop.view});
    }
};

} // namespace sparr

/* ======== cxx/erasing.hpp ======== */

/* Erasing rows in C++, where a destructor may erase and add others. All item types share this code,
 * so that a file with many compiles quickly. */

namespace sparr {

SPARR_INLINE_ sparr_kind_ rows_in_(int order, sparr_kind_ k) {
    k.order = order, k.tiled = false;
    return k;
}

template <int order>
SPARR_OUTLINE_ SPARR_READS_ONLY_ size_t next_slot_(const sparr_swarm_ *s, size_t from) {
    const sparr_kind_ k = rows_in_(order, sparr_kind_());
    return sparr_swarm_next_(s, &k, from);
}

template <int order>
SPARR_OUTLINE_ SPARR_READS_ONLY_ size_t previous_slot_(const sparr_swarm_ *s, size_t end) {
    const sparr_kind_ k = rows_in_(order, sparr_kind_());
    return sparr_swarm_prev_(s, &k, end);
}

/* Gives back a slot whose item was never made. Only the items that its constructor added can move,
 * and they may be doomed, which the core expects only of a kind with a destructor. */
template <int order> SPARR_RARE_ void abandon_slot_(sparr_swarm_ *s, sparr_kind_ k, size_t slot) {
    k = rows_in_(order, k);
    k.destroy = [](void *, void *) {};
    sparr_swarm_release_(s, &k, slot / 64, slot % 64);
    s->last_delete.number += order == SPARR_STABLE_;
}

/* The number of the add that made the item in a live slot. */
SPARR_INLINE_ uint64_t birthday_(const sparr_swarm_ *s, size_t slot) {
    return *sparr_swarm_id_(s, slot) >> 5 >> (*sparr_swarm_id_(s, slot) & 31);
}

/* Erases the items of the slots [first, end), of which the last is live. The blocks in the middle
 * may need no more than their bits cleared. */
SPARR_INLINE_ void erase_between_(sparr_swarm_ *s, const sparr_kind_ *k, size_t first, size_t end) {
    const size_t low = first / 64 + 1, high = (end - 1) / 64;
    if (k->order == SPARR_STABLE_ && !k->destroy && !s->pass && !s->marked && !SPARR_POISONING_ &&
        low < high)
        sparr_bitmap_release_words_(sparr_swarm_bitmap_(s), low, high);
    for (sparr_block_ b = sparr_block_of_(0, first / 64 * 64, 0);
         (b = sparr_swarm_block_(s, k, b.end, end)).live;)
        sparr_swarm_doom_lanes_(s, b.first / 64,
                                b.live & sparr_bits_between_(b.first / 64, first, end));
    if (!s->pass && !s->parts_left) sparr_swarm_reap_in_(s, k, first / 64 * 64, end);
}

/* Erases the items from a live slot up to `end`, and gives the slot from which a loop meets every
 * later one. Packed order has no such slot once a destructor has erased more, which may lie
 * anywhere. */
template <int order>
SPARR_OUTLINE_ size_t erase_slots_(sparr_swarm_ *s, const sparr_kind_ *kind, size_t slot,
                                   size_t end) {
    const sparr_kind_ k = rows_in_(order, *kind);
    const uint64_t born = birthday_(s, slot), gone = s->adds - s->head.count;
    end = sparr_swarm_prev_(s, &k, end) + 1;
    const bool single = end == slot + 1, were_last = end == s->head.count;
    if (single)
        sparr_swarm_delete_(s, &k, slot);
    else
        erase_between_(s, &k, slot, end);

    const uint64_t erased = s->adds - s->head.count - gone;
    if (order == SPARR_STABLE_ || !erased) return next_slot_<order>(s, end);
    if (order == SPARR_PACKED_)
        return sparr_may_go_on_(erased <= end - slot || were_last) ? next_slot_<order>(s, slot)
                                                                   : SPARR_NONE;
    if (erased == 1 && single) return next_slot_<order>(s, s->follower);
    for (size_t p; (p = sparr_swarm_prev_(s, &k, slot)) != SPARR_NONE && birthday_(s, p) > born;)
        slot = p;
    return next_slot_<order>(s, slot);
}

/* Destroys every item, even those that destructors add, in an order in which none moves. */
template <int order> SPARR_OUTLINE_ void destroy_all_(sparr_swarm_ *s, const sparr_kind_ *kind) {
    const sparr_kind_ k = rows_in_(order, *kind);
    while (s->head.count) {
        const size_t slot = order == SPARR_STABLE_ ? sparr_swarm_next_(s, &k, 0)
                                                   : sparr_swarm_prev_(s, &k, SPARR_NONE);
        sparr_swarm_doom_(s, slot);
        sparr_swarm_destroy_(s, &k, slot);
    }
}

} // namespace sparr

/* ======== cxx/row_walk.hpp ======== */

/* The walk of a swarm's rows. An iterator may be kept, so unlike a C loop it outlives a move of the
 * swarm, and finds the items added since. A range-for still ends, since an end() notes where the
 * items ended when it was made. */

namespace sparr {

SPARR_DEFINE_CHECK_(may_step_on_, "sparsearray: incrementing an iterator that is at the end")
SPARR_DEFINE_CHECK_(may_step_back_,
                    "sparsearray: decrementing an iterator that has no item before it")
SPARR_DEFINE_CHECK_(may_erase_, "sparsearray: erasing through an iterator that is at the end, "
                                "whose item was erased already, or that is another swarm's")
SPARR_DEFINE_CHECK_(may_erase_range_,
                    "sparsearray: erasing a range that ends before it begins, or in another swarm")

/* Stands in for the anchor of a swarm that has no memory. It is never written to. */
SPARR_FN_ sparr_swarm_ *const *no_anchor_() {
    static sparr_swarm_ none;
    static sparr_swarm_ *const anchor = &none;
    return &anchor;
}

/* A spawn takes a block of rows before it fills them, if its kernel is proven not to change a
 * count. A step could reach those rows, and so must seem to change one. The write never happens.
 * Unlike SPARR_SPOIL_PROOF_, it lets the compiler keep a loop's state in registers. */
SPARR_INLINE_ void spoil_a_spawn_(sparr_swarm_ *s) {
    if (!SPARR_LIKELY_(s->head.count <= s->capacity)) s->head.count = 0;
}

/* Its item lies at an offset from a pivot, which is a row of the same block. It counts along items
 * that lie side by side from below zero, and scans any others with the block's first row as its
 * pivot. Only functions may look into C, because an item may have an iterator as a member. */
template <class C> struct row_walk_ {
    typedef std::bidirectional_iterator_tag category;
    sparr_swarm_ *const *anchor = no_anchor_();
    /* An end of a stable swarm keeps here the slot at which the items ended when it was made. */
    uintptr_t pivot = SPARR_MAX_CAPACITY_ + 1;
    uint64_t seen = 0; /* last_delete.number at the last step */
    union {
        /* In stable order, if positive, the lanes after the pivot that are still to scan. If
         * negative, adds have moved the end, which lay at ~ahead or later when the walk began. */
        int64_t ahead;
        uint64_t adds = UINT64_MAX; /* in the others, the number of adds when the walk began */
    };
    uint32_t pivot_slot = UINT32_MAX; /* UINT32_MAX in an end */
    int16_t offset = 0;
    bool inside = false; /* it has an item, and not one beyond where they ended when it began */

    SPARR_INLINE_ const sparr_kind_ *k() {
        static_assert(!C::array_tiled_, "tiles have no pointers or iterators; use ids()");
        return C::array_kind_();
    }
    static constexpr bool stable() { return (int)C::array_order_ == SPARR_STABLE_; }
    /* An offset counts bytes where those fit, and otherwise rows. */
    static constexpr int size() { return (int)sizeof(typename C::array_item); }
    static constexpr int stride() { return size() < 512 ? size() : 1; }

    SPARR_ALWAYS_INLINE_ bool more() const { return pivot_slot != UINT32_MAX; }
    SPARR_ALWAYS_INLINE_ uintptr_t position() const {
        return pivot + (uintptr_t)offset * (uintptr_t)(size() / stride());
    }
    SPARR_ALWAYS_INLINE_ uint32_t slot() const {
        return pivot_slot - 64 + (uint32_t)(offset + 64 * stride()) / (uint32_t)stride();
    }
    SPARR_ALWAYS_INLINE_ size_t slot_or_none() const { return more() ? slot() : SPARR_NONE; }
    SPARR_ALWAYS_INLINE_ uint64_t lanes(const sparr_swarm_ *s) const {
        return sparr_swarm_lanes_(s, k(), pivot_slot);
    }
    SPARR_ALWAYS_INLINE_ bool precedes(const row_walk_ &end) const {
        if (stable()) return inside || slot() < end.pivot;
        return inside || (more() && birthday_(*anchor, slot()) < end.adds);
    }

    /* These begin at a live slot, or at the end for SPARR_NONE. */
    SPARR_INLINE_ row_walk_ at(const sparr_swarm_ *s, size_t slot) {
        row_walk_ walk;
        walk.begin(s, slot);
        return walk.anchored_to(s);
    }
    /* A reverse loop asks for the first item at each step. */
    SPARR_INLINE_ row_walk_ first(const sparr_swarm_ *s) {
        const uint64_t lanes = SPARR_LIKELY_(s->capacity) ? sparr_swarm_lanes_(s, k(), 0) : 0;
        row_walk_ walk;
        SPARR_LIKELY_(lanes) ? walk.begin(s, sparr_lowest_(lanes) % 64)
                             : walk.begin(s, next_slot_<C::array_order_>(s, 64));
        return walk.anchored_to(s);
    }
    /* Reading `seen` as a step does lets the compiler drop that step's check of it. */
    SPARR_ALWAYS_INLINE_ row_walk_ &anchored_to(const sparr_swarm_ *s) {
        if (s->capacity) anchor = sparr_swarm_anchor_(s);
        return seen = (*anchor)->last_delete.number, *this;
    }
    SPARR_ALWAYS_INLINE_ void begin(const sparr_swarm_ *s, size_t slot) {
        renew(s);
        slot != SPARR_NONE ? go(s, slot) : stop(s->end);
    }
    SPARR_ALWAYS_INLINE_ void renew(const sparr_swarm_ *s) {
        adds = stable() ? 0 : s->adds, seen = s->last_delete.number, inside = true;
    }
    /* Makes a block's first row the pivot, and goes to a slot of that block. */
    SPARR_ALWAYS_INLINE_ void go(const sparr_swarm_ *s, size_t slot) {
        pivot = (uintptr_t)sparr_swarm_single_(s, k(), slot / 64 * 64).bytes;
        pivot_slot = (uint32_t)slot / 64 * 64;
        point_at(slot % 64);
    }
    SPARR_ALWAYS_INLINE_ void point_at(size_t lane) { offset = (int16_t)((int)lane * stride()); }
    SPARR_ALWAYS_INLINE_ void stop(size_t end) {
        pivot = end, pivot_slot = UINT32_MAX, offset = 0, inside = false;
    }

    /* Whether a live slot is sure not to lie beyond where the items ended when the walk began. */
    SPARR_ALWAYS_INLINE_ bool is_inside(const sparr_swarm_ *s, size_t slot) const {
        if (stable()) return ahead >= 0 || slot < (uint64_t)~ahead;
        return adds == s->adds || birthday_(s, slot) < adds;
    }
    /* From the lowest of some live lanes, takes in those that follow if they are inside. */
    SPARR_ALWAYS_INLINE_ void look_ahead(const sparr_swarm_ *s, uint64_t later) {
        if (stable() && ahead >= 0 && !sparr_dense_(lanes(s))) {
            ahead = (int64_t)((later & (later - 1)) >> 1), inside = true;
            return;
        }
        const size_t last = sparr_pop_run_(&later);
        if (stable() && ahead > 0) ahead = 0;
        inside = is_inside(s, pivot_slot + last);
        if (!inside) return;
        pivot += last * (size_t)size(), pivot_slot += (uint32_t)last;
        offset = (int16_t)(offset - (int)last * stride());
    }
    /* Goes to the lowest live slot >= from. An end that is reached lies after any later add. */
    SPARR_ALWAYS_INLINE_ void enter(const sparr_swarm_ *s, size_t from) {
        uint64_t later =
            from < s->capacity ? sparr_swarm_lanes_(s, k(), from) & sparr_bits_from_(from) : 0;
        if (!later) {
            from = next_slot_<C::array_order_>(s, from);
            if (from == SPARR_NONE) return adds = UINT64_MAX, stop(SPARR_MAX_CAPACITY_ + 1);
            later = sparr_swarm_lanes_(s, k(), from) & sparr_bits_from_(from);
        }
        go(s, from), point_at(sparr_lowest_(later));
        look_ahead(s, later);
    }

    /* Where items move, an erase of this one leaves the next in another slot. In packed order, an
     * item that is newer than the walk may have filled this one's place. */
    SPARR_ALWAYS_INLINE_ size_t successor(const sparr_swarm_ *s) {
        if (!sparr_last_delete_accept_(&s->last_delete, &seen, slot())) return SPARR_NONE;
        if (k()->order == SPARR_BIRTH_) return s->follower;
        return slot() + (adds != s->adds && slot() < s->head.count && birthday_(s, slot()) >= adds);
    }

    /* Saying `inside` again lets the compiler skip the loop's test for its end. */
    SPARR_ALWAYS_INLINE_ bool step_as_foreseen() {
        if (SPARR_ODDS_(offset < 0, 0.9))
            offset = (int16_t)(offset + stride());
        else if (stable() && SPARR_ODDS_(ahead > 0, 0.95))
            point_at(sparr_lowest_((uint64_t)ahead) + 1), ahead &= ahead - 1;
        else
            return false;
        return inside = true;
    }
    SPARR_ALWAYS_INLINE_ void step() {
        sparr_swarm_ *const s = *anchor;
        if (!SPARR_LIKELY_(seen == s->last_delete.number) || !step_as_foreseen()) look_on(s);
        seen = s->last_delete.number;
    }
    /* Nothing was foreseen, or the swarm has changed; see sparr_stable_filled_. */
    SPARR_ALWAYS_INLINE_ void look_on(sparr_swarm_ *s) {
        if (!may_step_on_(more())) return;
        spoil_a_spawn_(s);
        const uint64_t news = s->last_delete.number - seen, grown = news / SPARR_NEWS_OF_GROWTH_;
        if (stable() && grown && ahead >= 0)
            ahead = ~(int64_t)(grown < s->end ? s->end - grown : 0);
        enter(s, !stable() && news ? successor(s) : slot() + 1);
    }
    /* The quick way needs the block's first row as the pivot, which an end does not have. */
    SPARR_ALWAYS_INLINE_ void step_back() {
        sparr_swarm_ *const s = *anchor;
        const uint64_t live = pivot_slot % 64 ? 0 : lanes(s);
        if (live == SPARR_ALL_ && SPARR_LIKELY_(offset))
            return offset = (int16_t)(offset - stride()), renew(s);
        const uint64_t below = live & sparr_bits_below_((uint16_t)offset / (size_t)stride());
        if (SPARR_LIKELY_(below)) return point_at(sparr_highest_(below)), renew(s);
        spoil_a_spawn_(s);
        const size_t before = previous_slot_<C::array_order_>(s, slot_or_none());
        may_step_back_(before != SPARR_NONE);
        begin(s, before);
    }

    /* Whether it is at an item of `s`. Where items move, another may have taken its place. */
    SPARR_ALWAYS_INLINE_ bool is_live_in(const sparr_swarm_ *s) const {
        return pivot_slot < s->capacity && *anchor == s && lanes(s) >> slot() % 64 & 1 &&
               (stable() || seen == s->last_delete.number || s->last_delete.slot != slot());
    }
    SPARR_ALWAYS_INLINE_ bool may_end_a_range_in(const sparr_swarm_ *s) const {
        return more() ? is_live_in(s) : *anchor == s;
    }
    /* Erases its item, and goes to where a loop goes on. */
    SPARR_ALWAYS_INLINE_ void erase(sparr_swarm_ *s) {
        if (!stable()) return begin(s, erase_slots_<C::array_order_>(s, k(), slot(), slot() + 1));
        if (k()->destroy || !SPARR_LIKELY_(!(s->pass | s->marked))) {
            C::array_delete((typename C::array *)s, {*sparr_swarm_id_(s, slot())});
        } else {
            sparr_stable_release_(s, k(), pivot_slot / 64, sparr_bit_(slot()), 1);
            if (seen++ == s->last_delete.number++ && step_as_foreseen()) return;
        }
        begin(s, next_slot_<C::array_order_>(s, slot() + 1));
    }
};

/* Programs call these without std::, which works on the iterators of std::hive and plf::colony. */
using std::advance;
using std::distance;
using std::next;
using std::prev;

template <class T, class C> using row_iterator_ = iterator_<T, row_walk_<C>>;

template <class A, class B, class C>
bool operator<(const row_iterator_<A, C> &a, const row_iterator_<B, C> &b) noexcept {
    return a.walk_.slot() < b.walk_.slot() && a != b;
}
template <class A, class B, class C>
bool operator>(const row_iterator_<A, C> &a, const row_iterator_<B, C> &b) noexcept {
    return b < a;
}
template <class A, class B, class C>
bool operator<=(const row_iterator_<A, C> &a, const row_iterator_<B, C> &b) noexcept {
    return !(b < a);
}
template <class A, class B, class C>
bool operator>=(const row_iterator_<A, C> &a, const row_iterator_<B, C> &b) noexcept {
    return !(a < b);
}
#ifdef __cpp_lib_three_way_comparison
template <class A, class B, class C>
std::strong_ordering operator<=>(const row_iterator_<A, C> &a,
                                 const row_iterator_<B, C> &b) noexcept {
    return (int)(b < a) <=> (int)(a < b);
}
#endif

} // namespace sparr

/* ======== cxx/hooks.hpp ======== */

/* The hooks through which a swarm's C functions reach the items' class and the allocator. */

#include <memory>

namespace sparr {

/* The default allocator, which is the heap of the C arrays. */
template <class T> struct heap_ {
    typedef T value_type;
    heap_() = default;
    template <class U> constexpr heap_(const heap_<U> &) noexcept {}
    T *allocate(size_t n) {
        void *const memory =
            n < SPARR_NONE / 2 / sizeof(T) ? sparr_alloc_(n * sizeof(T), alignof(T)) : nullptr;
        if (!memory) report_no_memory_();
        return static_cast<T *>(memory);
    }
    void deallocate(T *memory, size_t n) noexcept {
        sparr_free_(memory, n * sizeof(T), alignof(T));
    }
    template <class U> bool operator==(const heap_<U> &) const noexcept { return true; }
    template <class U> bool operator!=(const heap_<U> &) const noexcept { return false; }
};

/* The swarm comes first, so that its address leads to the allocator. Even a pass that only reads
 * notes itself there. */
template <class Allocator> struct home_ {
    mutable sparr_swarm_ swarm_;
    Allocator allocator;
};

/* Many allocators ignore a large alignment, so this asks for more, and notes where that starts. */
template <class A, bool throws>
SPARR_FN_ void *ask_allocator_(void *s, void *memory, size_t size, size_t align) {
    typename std::allocator_traits<A>::template rebind_alloc<char> a(((home_<A> *)s)->allocator);
    char *start;
    if (memory) {
        SPARR_MEMCPY_(&start, (char *)memory + size, sizeof start);
        return a.deallocate(start, align + size + sizeof start), nullptr;
    }
    SPARR_ON_THROW_(start = a.allocate(align + size + sizeof start), if (!throws) return nullptr);
    memory = start + (0 - (uintptr_t)start) % align;
    if (start) SPARR_MEMCPY_((char *)memory + size, &start, sizeof start);
    return memory;
}

/* Whether an allocator has a construct or a destroy of its own. */
template <class A, class T>
auto watches_(A *a, T *p, int) -> decltype((void)a->construct(p, std::move(*p)), std::true_type());
template <class A, class T>
auto watches_(A *a, T *p, long) -> decltype((void)a->destroy(p), std::true_type());
std::false_type watches_(...);

template <class T, class A> SPARR_FN_ void destroy_(void *s, void *row) noexcept {
    std::allocator_traits<A>::destroy(((home_<A> *)s)->allocator, static_cast<T *>(row));
}

/* The swarm is not whole while an item moves, so the item finds it empty, full and in a pass. */
template <class T, class A> SPARR_FN_ void relocate_(void *swarm, void *to, void *from) noexcept {
    if (to == from) return;
    sparr_swarm_ *const s = (sparr_swarm_ *)swarm;
    const sparr_swarm_ was = *s;
    s->head.count = s->indices = 0;
    s->barred = SPARR_MAX_CAPACITY_;
    s->pass = SPARR_DELETING_;
    std::allocator_traits<A>::construct(((home_<A> *)swarm)->allocator, static_cast<T *>(to),
                                        std::move(*static_cast<T *>(from)));
    destroy_<T, A>(s, from);
    s->head.count = was.head.count, s->indices = was.indices;
    s->barred = was.barred, s->pass = was.pass;
}

template <class T> SPARR_FN_ void clear_padding_(void *item) {
    SPARR_CLEAR_PADDING_(static_cast<T *>(item));
}

/* GCC would give a member function's static a unique symbol, which keeps a plug-in loaded. If
 * `throws`, an allocator's exception passes through the C functions, and is otherwise a failure. */
template <class C, class T, class A, bool throws> SPARR_INLINE_ const sparr_kind_ *kind_of_() {
    constexpr bool moves = !C::plain && (int)C::array_order_ != SPARR_STABLE_,
                   heap = std::is_same<A, heap_<T>>::value;
    static const sparr_kind_ kind = {
        C::array_order_,
        C::array_tiled_,
        sizeof(T),
        alignof(T),
        clear_padding_<typename std::conditional<SPARR_TRIVIAL_(T), T, char>::type>,
        moves ? relocate_<typename std::conditional<moves, T, room_for_<T>>::type,
                          typename std::conditional<moves, A, heap_<T>>::type>
              : nullptr,
        C::plain ? nullptr : destroy_<T, A>,
        heap ? nullptr
             : ask_allocator_<typename std::conditional<heap, std::allocator<T>, A>::type, throws>,
        !C::array_tiled_};
    return &kind;
}

} // namespace sparr

/* ======== cxx/sorting.hpp ======== */

/* Sorting a swarm's rows. The slots that are live stay so, and their items are swapped. */

#include <algorithm>

namespace sparr {

SPARR_DEFINE_CHECK_(may_sort_on_,
                    "sparsearray: the comparison of sort added to or erased from its swarm")

template <class T> struct ranked_ {
    T *row;
    size_t rank; /* how many items came before it */
};

/* Puts the item of sorted[i] where the item of rank i was, one cycle at a time. */
template <class T> SPARR_FN_ void permute_(ranked_<T> *sorted, size_t count) {
    using std::swap;
    for (size_t start = 0; start < count; start++) {
        T *to = sorted[start].row;
        for (size_t i = sorted[start].rank; i != start;) {
            const ranked_<T> from = sorted[i];
            swap(*to, *from.row);
            sorted[i].rank = i;
            to = from.row, i = from.rank;
        }
    }
}

/* The ids change before any item does, so that no old one names another item if a swap throws. */
template <class T, class Less>
SPARR_FN_ void sort_rows_(sparr_swarm_ *s, const sparr_kind_ *k, Less &less) {
    const size_t count = s->head.count, bytes = count * sizeof(ranked_<T>);
    const uint64_t adds = s->adds;
    const auto give_back = [=](ranked_<T> *list) {
        sparr_swarm_heap_(s, k, list, bytes, alignof(ranked_<T>));
    };
    const std::unique_ptr<ranked_<T>[], decltype(give_back)> list(
        (ranked_<T> *)sparr_swarm_heap_(s, k, nullptr, bytes, alignof(ranked_<T>)), give_back);
    if (!list) return report_no_memory_();
    size_t rank = 0;
    SPARR_EACH_SLOT_(s, k, slot)
        list[rank] = {(T *)sparr_swarm_single_(s, k, slot).bytes, rank}, rank++;
    std::sort(list.get(), list.get() + count, [&less](const ranked_<T> &a, const ranked_<T> &b) {
        return bool(less(*a.row, *b.row));
    });
    if (!may_sort_on_(s->adds == adds && !s->doomed)) return;
    SPARR_EACH_SLOT_(s, k, slot) {
        uint64_t *const id = sparr_swarm_id_(s, slot);
        *id = sparr_make_id_(s->adds++, sparr_index_of_(*id));
    }
    permute_(list.get(), count);
}

} // namespace sparr

/* ======== cxx/tiles.hpp ======== */

/* sparr::tiles: TileSA, with its capacity chosen at run time if there is no N. */

/* SPARR_THUNK_ for a template, and the start of its statement that calls the user's function
 * object. A newer Clang refuses to flatten a call to a lambda that a pragma has given another
 * target. */
#if defined(__clang__) && __clang_major__ >= 20 && defined(__OPTIMIZE__)
#define SPARR_CALLER_ SPARR_INLINE_
#define SPARR_INLINED_ [[clang::always_inline]]
#else
#define SPARR_CALLER_ SPARR_THUNK_
#define SPARR_INLINED_
#endif

namespace sparr {

/* An update, an output and a reduction for each type of function object, in a class that has an
 * `array` of Ts. That object is the `ctx`, which it may change. An update sees its item as a U. */
#define SPARR_DEFINE_KERNEL_TEMPLATES_(T) \
    template <class U, class F> struct updater { \
        SPARR_CALLER_ bool call(array_item *p, const F *f) { \
            SPARR_INLINED_ return bool((*const_cast<F *>(f))(*(U *)p)); \
        } \
        SPARR_UPDATE(run, array, F, call); \
    }; \
    template <class V, class F> struct outputter { \
        SPARR_CALLER_ bool call(V *out, const array_item *p, const F *f) { \
            SPARR_INLINED_ return bool((*const_cast<F *>(f))(*out, *(const T *)p)); \
        } \
        SPARR_OUTPUT(run, array, V, F, call); \
    }; \
    template <class R, class Merge, class F> struct reducer { \
        static_assert(std::is_void<decltype(std::declval<Merge &>()( \
                          std::declval<R &>(), std::declval<const R &>()))>::value, \
                      "merge must change its first argument, and return nothing"); \
        SPARR_CALLER_ bool call(R *value, const array_item *p, const F *f) { \
            SPARR_INLINED_ return bool((*const_cast<F *>(f))(*value, *(const T *)p)); \
        } \
        SPARR_CALLER_ void merge(R *into, const R *value, const void *f) { \
            SPARR_INLINED_ (*(Merge *)f)(*into, *value); \
        } \
        SPARR_BEGIN_READING_(run, array, R, F, call); \
        SPARR_DEFINE_REDUCE_(run, array, call, merge) \
        SPARR_END_KERNEL_(run, array); \
    };

/* What both forms add to their generator: those, and the members that owner.hpp asks for. */
#define SPARR_DEFINE_TILE_MEMBERS_(T) \
    static void clear(array *a) { array_clear(a); } \
    static void copy(array *to, const array *from) { array_copy(to, from); } \
    static void move(array *to, array *from) { array_copy(to, from); } \
    static constexpr bool moves_safely() { return true; } \
    static constexpr bool copies() { return true; } \
    static constexpr bool is_plain() { return true; } \
    SPARR_DEFINE_KERNEL_TEMPLATES_(T)

template <class T, size_t N> struct tiled_ {
    struct array;
    SPARR_TILES(array, T, N);
    SPARR_DEFINE_TILE_MEMBERS_(T)
    static constexpr size_t items_offset() { return offsetof(array, cells_); }
};

template <class T> struct tiled_<T, SPARR_NONE> {
    struct array;
    SPARR_RUNTIME_TILES(array, T);
    SPARR_DEFINE_TILE_MEMBERS_(T)
};

/* Whether F has the signature R(Args...), as a function or as a lambda, even a generic one. */
template <class F, class R, class... Args>
auto has_signature_(int)
    -> decltype((void)static_cast<R (F::*)(Args...) const>(&F::operator()), std::true_type());
template <class F, class R, class... Args>
auto has_signature_(long)
    -> decltype((void)static_cast<R (F::*)(Args...)>(&F::operator()), std::true_type());
template <class F, class R, class... Args>
std::is_convertible<F, R (*)(Args...)> has_signature_(...);

/* Whether F, called with a First and then any Rest, takes a copy of the first. */
template <class F, class First, class... Rest> constexpr bool takes_copy_() {
    typedef decltype(std::declval<F &>()(std::declval<First &>(),
                                         std::declval<const Rest &>()...)) R;
    return !std::is_array<First>::value &&
           decltype(has_signature_<typename std::decay<F>::type, R, First, Rest...>(0))::value;
}
template <class F, class V, class T> constexpr bool fills_copy_() {
    return takes_copy_<F, V, const T &>() || takes_copy_<F, V, T>();
}

#define SPARR_REFUSE_A_COPY_(copies) \
    static_assert(!(copies), "the function changes only a copy of its first argument; add &")

template <class T, size_t N = SPARR_NONE> class tiles : public owner_<tiled_<T, N>, N> {
    typedef tiled_<T, N> C_;

  public:
    typedef T value_type;
    typedef size_t size_type;

    using owner_<C_, N>::owner_;

    /* Not `= default`, or `tiles t{}` would zero the memory of every item. */
    constexpr tiles() noexcept {}

    /* Adds an item and returns its slot, which may be 0. Gives SPARR_NONE if the array is full. */
    size_t add(const T &item) {
        check_capacity_(this->capacity() != 0);
        return C_::array_add(this->c_(), item);
    }
    /* Deletes the item in a live slot. SPARR_NONE does nothing. */
    void erase(size_t slot) { C_::array_delete(this->c_(), slot); }
    /* Whether a slot has an item. Any slot is safe. */
    bool live(size_t slot) const { return C_::array_live(this->c_(), slot); }
    /* These two copy the item in a live slot out, and in. */
    T get(size_t slot) const { return C_::array_get(this->c_(), slot); }
    void set(size_t slot, const T &item) { C_::array_set(this->c_(), slot, item); }
    /* The lowest live slot >= slot, or SPARR_NONE. */
    size_t next(size_t slot) const { return C_::array_next(this->c_(), slot); }

    /* Runs bool f(T &) on each item, as SPARR_UPDATE does, and returns how many it deleted. */
    template <class F> size_t update(F &&f) {
        SPARR_REFUSE_A_COPY_((takes_copy_<F, T>()));
        if (!this->capacity()) return 0;
        return C_::template updater<T, callee_<F>>::run(this->c_(), context_<F>(f));
    }

    /* Runs bool f(V &, const T &) as SPARR_OUTPUT does, and returns how many it filled. */
    template <class V, class F> size_t output(V *out, size_t max, F &&f) const {
        SPARR_REFUSE_A_COPY_((fills_copy_<F, V, T>()));
        return C_::template outputter<V, callee_<F>>::run(this->c_(), out, max, context_<F>(f));
    }

    /* Runs bool f(R &, const T &) and void merge(R &, const R &) as SPARR_REDUCE does. */
    template <class R, class F, class Merge> size_t reduce(R *total, F &&f, Merge &&merge) const {
        SPARR_REFUSE_A_COPY_((fills_copy_<F, R, T>() || fills_copy_<Merge, R, R>()));
        return C_::template reducer<R, callee_<Merge>, callee_<F>>::run_reduce_(
            this->c_(), total, context_<F>(f), context_<Merge>(merge));
    }
};

} // namespace sparr

/* ======== cxx/swarm_core.hpp ======== */

/* The C side of sparr::swarm: the generator's functions as static members, as in owner.hpp, and its
 * loops as ranges. */

namespace sparr {

/* While one of these lives, the user's code runs as if in a pass, and so moves no item. */
template <class C> struct hold_ {
    typename C::array *const a; /* nullptr if there is nothing to undo */

    SPARR_ALWAYS_INLINE_ hold_(const typename C::array *of, bool wanted)
        : a(wanted && !sparr_shared_get_(&of->swarm_.pass) ? const_cast<typename C::array *>(of)
                                                           : nullptr) {
        if (a) sparr_shared_set_(&a->swarm_.pass, SPARR_READING_);
    }
    SPARR_ALWAYS_INLINE_ ~hold_() {
        if (a) sparr_shared_set_(&a->swarm_.pass, 0);
        if (a && a->swarm_.doomed) C::array_reap_(a);
    }
};

/* The C functions see an item as its bytes. A function object is the context of its kernel.
 * `plain` items need no call to make, move or destroy them. */
#define SPARR_DEFINE_SWARM_CORE_(functions) \
    typedef room_for_<T> array_item; \
    typedef home_<A> array; \
    struct array_id { \
        uint64_t bits; \
    }; \
    enum { array_order_ = (Kind - 1) % 3 + 1, array_tiled_ = Kind > SPARR_STABLE_ROWS }; \
    enum { \
        watched = !std::is_same<A, std::allocator<T>>::value && \
                  decltype(watches_((A *)nullptr, (T *)nullptr, 0))::value, \
        plain = array_tiled_ || (SPARR_TRIVIAL_(T) && !watched) \
    }; \
    SPARR_INLINE_ const sparr_kind_ *array_kind_() { return kind_of_<core_, T, A, false>(); } \
    SPARR_DEFINE_SWARM_ITEMS_(array) \
    functions(array) \
    SPARR_DEFINE_KERNEL_TEMPLATES_(T) \
    template <class F> struct spawner { \
        SPARR_CALLER_ void call(array_item *p, uint32_t i, const F *f) { \
            SPARR_INLINED_ (*const_cast<F *>(f))(*SPARR_CONSTRUCT_((T *)p), i); \
        } \
        SPARR_SPAWN(run, array, F, call); \
    };

template <class T, int Kind, class A, bool tiled = (Kind > SPARR_STABLE_ROWS)> struct core_ {
    static_assert(Kind == SPARR_STABLE_ROWS || std::is_move_constructible<T>::value,
                  "only SPARR_STABLE_ROWS holds an item that cannot move");
    SPARR_DEFINE_SWARM_CORE_(SPARR_SWARM_ROWS_)
};

template <class T, int Kind, class A> struct core_<T, Kind, A, true> {
    static_assert(SPARR_TRIVIAL_(T), "an item in tiles must be trivially copyable");
    SPARR_DEFINE_SWARM_CORE_(SPARR_SWARM_TILES_)
};

/* The loops of SPARR_FOREACH_ID and SPARR_FOREACH_VALUE, as ranges. */
template <class C> struct loop_walk_ : sparr_swarm_loop_ {
    typedef std::input_iterator_tag category;
    SPARR_ALWAYS_INLINE_ bool more() const { return at.more; }
    SPARR_ALWAYS_INLINE_ uintptr_t position() const { return at.position; }
    SPARR_ALWAYS_INLINE_ bool precedes(const loop_walk_ &) const { return at.more; }
};

template <class C, class Id> struct id_walk_ : loop_walk_<C> {
    typedef Id value;
    SPARR_INLINE_ sparr_swarm_loop_ begin(const void *a) {
        return C::array_begin_ids_((const typename C::array *)a);
    }
    SPARR_ALWAYS_INLINE_ void step() { C::array_advance_ids_(this), SPARR_SEE_MASK_(this->at); }
};

template <class C, class Id, class T> struct value_walk_ : loop_walk_<C> {
    struct value {
        Id id;
        const T item;
    };
    SPARR_INLINE_ sparr_swarm_loop_ begin(const void *a) {
        return C::array_begin_((const typename C::array *)a);
    }
    SPARR_ALWAYS_INLINE_ void step() { C::array_advance_(this), SPARR_SEE_MASK_(this->at); }
};

template <class C, class Id, class T, class Value>
SPARR_INLINE_ Value read_(const value_walk_<C, Id, T> &walk, const Value *) {
    typename C::array_room_ room;
    return {Id(C::array_id_at_(&walk).bits), *(const T *)C::array_item_at_(&walk, &room)};
}

template <class Walk> struct loop_range_ {
    typedef iterator_<const typename Walk::value, Walk, typename Walk::value> iterator;
    const sparr_swarm_ *s;

    SPARR_ALWAYS_INLINE_ iterator end() const noexcept { return iterator(); }
    SPARR_ALWAYS_INLINE_ iterator begin() const noexcept {
        iterator first;
        (sparr_swarm_loop_ &)first.walk_ = Walk::begin(s);
        return SPARR_SEE_MASK_(first.walk_.at), first;
    }
};

} // namespace sparr

/* ======== cxx/swarm.hpp ======== */

/* sparr::swarm: the swarm of swarm.h, for any C++ type.
 *
 * A member that is not noexcept says what it leaves if it throws. "Strong" is the items as they
 * were, and "basic" is a valid swarm that has leaked nothing. There is "no room" at the limit or
 * when memory runs out. An item's constructor, assignment and destructor run as if in a pass. Its
 * destructor, and its move constructor where items move, must not throw. */

/* <memory> brings std::less and std::equal_to, and <functional> would be half as much again. */
#include <stdexcept>
#ifdef __cpp_lib_ranges
#include <version>
#endif
#ifdef __cpp_lib_ranges_to_container
#include <ranges>
#endif

namespace sparr {

#if SPARR_EXCEPTIONS_
SPARR_RARE_ void report_too_many_() {
    throw std::length_error("sparsearray: more than max_size()");
}
#else
SPARR_RARE_ void report_too_many_() { SPARR_MISUSE_("sparsearray: more than max_size()"); }
#endif

/* Names an item while that lives. It is false, and names nothing, if its bits are zero. */
template <class Swarm> struct swarm_id_ {
    uint64_t bits;
    constexpr swarm_id_() noexcept : bits(0) {}
    constexpr explicit swarm_id_(uint64_t from) noexcept : bits(from) {}
    constexpr explicit operator bool() const noexcept { return bits != 0; }
    constexpr bool operator==(swarm_id_ other) const noexcept { return bits == other.bits; }
    constexpr bool operator!=(swarm_id_ other) const noexcept { return bits != other.bits; }
    constexpr bool operator<(swarm_id_ other) const noexcept { return bits < other.bits; }
};

template <class T, int Kind = SPARR_STABLE_ROWS,
          class Allocator = heap_<typename std::remove_const<T>::type>>
class swarm {
    static_assert(Kind >= SPARR_PACKED_ROWS && Kind <= SPARR_STABLE_TILES, "there is no such kind");
    typedef core_<typename std::remove_const<T>::type, Kind, Allocator> C_;
    typedef std::allocator_traits<Allocator> traits_;
    typedef typename traits_::is_always_equal always_equal_;
    template <bool value> using flag_ = std::integral_constant<bool, value>;
    typedef flag_<always_equal_::value || traits_::propagate_on_container_move_assignment::value>
        moves_whole_;
    template <class It> using if_iterator_ = typename std::iterator_traits<It>::iterator_category;

  public:
    typedef typename std::remove_const<T>::type value_type;
    typedef T &reference, *pointer;
    typedef const T &const_reference, *const_pointer;
    typedef size_t size_type;
    typedef ptrdiff_t difference_type;
    typedef Allocator allocator_type;
    typedef swarm_id_<swarm> id;
    typedef iterator_<T, row_walk_<C_>> iterator;
    typedef iterator_<const T, row_walk_<C_>> const_iterator;
    typedef std::reverse_iterator<iterator> reverse_iterator;
    typedef std::reverse_iterator<const_iterator> const_reverse_iterator;

    /* An empty swarm allocates nothing, and a global one is ready before any code runs. */
    constexpr swarm() noexcept(noexcept(Allocator())) : a_() {}
    constexpr explicit swarm(const Allocator &heap) noexcept : a_{{}, heap} {}
    /* These start with what insert would add, or with n of T(). One that throws leaks nothing. */
    explicit swarm(size_t n, const Allocator &heap = Allocator()) : swarm(heap) { repeat_(n); }
    swarm(size_t n, const T &item, const Allocator &heap = Allocator()) : swarm(heap) {
        repeat_(n, item);
    }
#ifdef __cpp_lib_ranges_to_container
    template <class Range>
    swarm(std::from_range_t, Range &&range, const Allocator &heap = Allocator()) : swarm(heap) {
        insert_range(range);
    }
#endif
    template <class It, class = if_iterator_<It>>
    swarm(It first, It last, const Allocator &heap = Allocator()) : swarm(heap) {
        insert(first, last);
    }
    swarm(std::initializer_list<value_type> items, const Allocator &heap = Allocator())
        : swarm(items.begin(), items.end(), heap) {}

    /* A copy has the same order, limit and ids, past and future. */
    swarm(const swarm &other)
        : swarm(other, traits_::select_on_container_copy_construction(other.a_.allocator)) {}
    swarm(const swarm &other, const Allocator &heap) : swarm(heap) { fill_<const T &>(other); }
    /* A move takes the memory and the iterators, and leaves an empty swarm with its limit, in which
     * the old ids are stale. Unequal allocators make it move each item. */
    swarm(swarm &&other) noexcept : swarm(other.a_.allocator) { take_(other, std::true_type()); }
    swarm(swarm &&other, const Allocator &heap) : swarm(heap) { take_(other, always_equal_()); }
    ~swarm() { free_(); }

    /* These two are strong for the target. An item may own `other`. The old items are destroyed
     * while their ids still name them. */
    swarm &operator=(const swarm &other) {
        typedef typename traits_::propagate_on_container_copy_assignment propagates;
        if (this == &other || !idle_(*this)) return *this;
        swarm copy(other, propagates::value ? other.a_.allocator : a_.allocator);
        free_();
        assign_if_(propagates(), static_cast<const Allocator &>(copy.a_.allocator));
        trade_(copy);
        return *this;
    }
    /* Later adds revive no id of either swarm. A source that is new, as {} is, brings no limit. */
    swarm &operator=(swarm &&other) noexcept(moves_whole_::value) {
        typedef typename traits_::propagate_on_container_move_assignment propagates;
        if (!idle_(other)) return *this;
        swarm taken(propagates::value ? other.a_.allocator : a_.allocator);
        taken.take_(other, moves_whole_());
        sparr_swarm_ *const next = taken.s_();
        if (!next->adds && !next->barred) next->barred = s_()->barred;
        free_();
        if (next->adds < s_()->adds) next->adds = s_()->adds;
        assign_if_(propagates(), std::move(taken.a_.allocator));
        trade_(taken);
        return *this;
    }
    /* As assign. It is a template so that {} needs no copy constructor. */
    template <class U,
              class = typename std::enable_if<std::is_convertible<const U &, T>::value>::type>
    swarm &operator=(std::initializer_list<U> items) {
        return assign(items.begin(), items.end()), *this;
    }
    /* Moves no item. Allocators that do not propagate must be equal. */
    void swap(swarm &other) noexcept {
        typedef typename traits_::propagate_on_container_swap propagates;
        if (idle_(other) && swap_allocators_(other, propagates(), always_equal_())) trade_(other);
    }

    Allocator get_allocator() const noexcept { return a_.allocator; }
    size_t size() const noexcept { return seen_()->head.count; }
    bool empty() const noexcept { return size() == 0; }
    /* The slots that it has so far, and the bytes of memory that it holds. */
    size_t capacity() const noexcept { return s_()->capacity; }
    size_t bytes() const noexcept { return sparr_swarm_bytes_(s_(), k_()); }
    size_t max_size() const noexcept {
        const size_t slots = sparr_min_(sparr_most_slots_(k_()), traits_::max_size(a_.allocator));
        return sparr_min_(SPARR_MAX_CAPACITY_,
                          (int)order_ == SPARR_BIRTH_ ? slots / 2 : slots / 64 * 64);
    }
    /* After this, holding up to n items allocates nothing. Throws as emplace does, or
     * std::length_error above max_size(). Strong. */
    void reserve(size_t n) {
        if (n > max_size()) return report_too_many_();
        if (!sparr_swarm_reserve_(s_(), throwing_(), n)) report_no_memory_();
    }
    /* Gives back the memory that the items do not need, or gives false if memory runs out. */
    bool trim() noexcept { return trim_(0); }
    /* These two are that, as std::hive spells it. The first keeps at least n slots. */
    void trim_capacity(size_t n = 0) noexcept {
        if (n < capacity()) trim_(n);
    }
    void shrink_to_fit() noexcept { trim(); }
    /* Leaves no room while it holds n items or more. */
    void set_limit(size_t n) noexcept { sparr_swarm_set_limit_(s_(), n); }
    /* Erases every item, and keeps the memory. Every id is then stale. */
    void clear() noexcept {
        if (k_()->destroy && !s_()->pass) destroy_all_<order_>(s_(), k_());
        sparr_swarm_clear_(s_(), k_());
    }

    /* These two add an item, and move no other. The id is false if there is no room. Strong. */
    id add(const T &item) { return add_(item); }
    id add(value_type &&item) { return add_(std::move(item)); }
    /* These four give false for a stale id. get and set throw only as T's assignment does. */
    bool erase(id which) noexcept { return C_::array_delete(&a_, {which.bits}); }
    bool live(id which) const noexcept { return find_(which) != SPARR_NONE; }
    bool get(id which, value_type *out) const {
        if (C_::array_tiled_) return C_::array_get(&a_, {which.bits}, (bytes_ *)out);
        const size_t slot = find_(which);
        if (slot != SPARR_NONE) *out = *row_(slot);
        return slot != SPARR_NONE;
    }
    bool set(id which, value_type item) {
        if (C_::array_tiled_)
            return C_::array_set(&a_, {which.bits}, *(bytes_ *)SPARR_ADDRESS_(item));
        const hold_<C_> held(&a_, !SPARR_TRIVIAL_(T));
        const size_t slot = find_(which);
        if (slot != SPARR_NONE) *(T *)row_(slot) = std::move(item);
        return slot != SPARR_NONE;
    }
    /* The ids in loop order, for a range-for with the rules of SPARR_FOREACH_ID. */
    loop_range_<id_walk_<C_, id>> ids() const noexcept { return {s_()}; }
    /* The same with a copy of each item, in a struct whose members are `id` and `item`. */
    loop_range_<value_walk_<C_, id, T>> values() const noexcept { return {s_()}; }

    /* These five are passes that erase items and say how many. Basic: a throw ends the pass, and
     * drops its marks. erase_if calls bool f(T &) once on each item. */
    template <class F> SPARR_ALWAYS_INLINE_ size_t erase_if(F &&f) {
        return erase_if_(flag_<C_::array_tiled_>(), context_<F>(f));
    }
    /* Runs the kernel bool f(T &) as SPARR_UPDATE does. Destructors run after it has ended. */
    template <class F> size_t update(F &&f) {
        SPARR_REFUSE_A_COPY_((takes_copy_<F, T>()));
        return erase_if_(std::true_type(), context_<F>(f));
    }
    /* The same as mark(f, 0, 1) and erase_marked(then). */
    template <class F, class Then> size_t update(F &&f, Then &&then) {
        if (!idle_(*this)) return 0;
        SPARR_ON_THROW_(mark(f, 0, 1), erase_marked([](const T &) { return false; }));
        return erase_marked(then);
    }
    /* Erases the marked items, or those for which bool then(T &) is true. */
    size_t erase_marked() noexcept { return C_::array_delete_marked(&a_, nullptr, nullptr); }
    template <class Then> size_t erase_marked(Then &&then) {
        SPARR_REFUSE_A_COPY_((takes_copy_<Then, T>()));
        return C_::array_delete_marked(&a_, ask_<callee_<Then>>, (void *)context_<Then>(then));
    }
    /* As update on one of `parts` shares, but only marks. Threads may run different parts at once.
     * Basic: erase_marked must follow even if f throws. */
    template <class F> void mark(F &&f, size_t part, size_t parts) {
        SPARR_REFUSE_A_COPY_((takes_copy_<F, T>()));
        C_::template updater<T, callee_<F>>::run_mark(&a_, context_<F>(f), part, parts);
    }
    /* Runs bool f(V &, const T &) as SPARR_OUTPUT does, and says how many it filled. Strong. */
    template <class V, class F> size_t output(V *out, size_t max, F &&f) const {
        SPARR_REFUSE_A_COPY_((fills_copy_<F, V, T>()));
        return C_::template outputter<V, callee_<F>>::run(&a_, out, max, context_<F>(f));
    }
    /* The same for one of `parts` shares. Threads may fill one buffer, each from its part_start. */
    template <class V, class F>
    size_t output_part(V *out, size_t max, F &&f, size_t part, size_t parts) const {
        SPARR_REFUSE_A_COPY_((fills_copy_<F, V, T>()));
        return C_::template outputter<V, callee_<F>>::run_part(&a_, out, max, context_<F>(f), part,
                                                               parts);
    }
    size_t part_start(size_t part, size_t parts) const noexcept {
        return C_::array_part_start(&a_, part, parts);
    }
    /* Runs bool f(R &, const T &) and void merge(R &, const R &) as SPARR_REDUCE does. Strong. */
    template <class R, class F, class Merge> size_t reduce(R *total, F &&f, Merge &&merge) const {
        SPARR_REFUSE_A_COPY_((fills_copy_<F, R, T>() || fills_copy_<Merge, R, R>()));
        return C_::template reducer<R, callee_<Merge>, callee_<F>>::run_reduce_(
            &a_, total, context_<F>(f), context_<Merge>(merge));
    }
    /* Adds as many of n items as fit, each as T(), fills each with void f(T &, uint32_t i), and
     * says how many. Basic: the item on which f throws is erased. */
    template <class F> size_t spawn(size_t n, F &&f) {
        SPARR_REFUSE_A_COPY_((takes_copy_<F, T, uint32_t>() || takes_copy_<F, T, size_t>()));
        return spawn_(flag_<C_::plain>(), n, context_<F>(f));
    }

    /* These three are the C functions of those names, for a trivially copyable T. */
    uint64_t hash() const noexcept {
        bytes_ room;
        return sparr_swarm_hash_(seen_(), of_bytes_(), &room);
    }
    size_t save(void *out, size_t max) const noexcept {
        bytes_ room;
        return sparr_swarm_save_(seen_(), of_bytes_(), out, max, &room);
    }
    bool load(const void *image, size_t size) noexcept {
        return load_(
            [=](sparr_swarm_ *s) { return sparr_swarm_load_(s, of_bytes_(), image, size); });
    }
    /* As load_with in C, with bool convert(T &, const void *old, size_t old_size). Each item starts
     * as T(). Strong. */
    template <class F> bool load_with(const void *image, size_t size, F &&convert) {
        SPARR_REFUSE_A_COPY_((takes_copy_<F, T, const void *, size_t>()));
        bytes_ room;
        const sparr_conversion_ how = {convert_<callee_<F>>, (void *)context_<F>(convert), &room};
        return load_([=](sparr_swarm_ *s) {
            return sparr_swarm_load_with_(s, of_bytes_(), image, size, how);
        });
    }

    /* The rest is only for rows. These give nullptr, a false id or end() where there is no item. */
    T *ptr(id which) noexcept { return ptr_(find_(which)); }
    const T *ptr(id which) const noexcept { return ptr_(find_(which)); }
    id id_of(const T *item) const noexcept { return id(sparr_swarm_id_in_(s_(), locate_(item))); }
    iterator get_iterator(const T *item) noexcept { return at_(locate_(item)); }
    const_iterator get_iterator(const T *item) const noexcept { return at_(locate_(item)); }

    /* These six add an item, and ignore a hint. If there is no room they throw what the allocator
     * threw, or else std::bad_alloc. Strong. */
    template <class... Args> SPARR_ALWAYS_INLINE_ iterator emplace(Args &&...args) {
        const sparr_taken_ taken = sparr_swarm_take_one_(s_(), throwing_());
        if (!taken.at.live) return report_no_memory_(), end();
        make_(taken, std::forward<Args>(args)...);
        return at_(runs_no_code_<Args...>() ? taken.at.first : find_(id(taken.id)));
    }
    SPARR_ALWAYS_INLINE_ iterator insert(const T &item) { return emplace(item); }
    SPARR_ALWAYS_INLINE_ iterator insert(value_type &&item) { return emplace(std::move(item)); }
    template <class... Args> iterator emplace_hint(const_iterator, Args &&...args) {
        return emplace(std::forward<Args>(args)...);
    }
    iterator insert(const_iterator, const T &item) { return emplace(item); }
    iterator insert(const_iterator, value_type &&item) { return emplace(std::move(item)); }

    /* These four add items one by one in that way, even its own. Basic: the earlier ones stay. */
    void insert(size_t n, const T &item) { repeat_(n, item); }
    void insert(std::initializer_list<value_type> items) { insert_range(items); }
    template <class It, class = if_iterator_<It>> void insert(It first, It last) {
        add_all_(first, last, false);
    }
    template <class Range> void insert_range(Range &&range) { add_range_(range, false); }

    /* These four are the same after clear. */
    void assign(size_t n, const T &item) {
        if (id_of(SPARR_ADDRESS_(item))) return assign(n, value_type(item));
        if (n > max_size()) return report_too_many_();
        if (idle_(*this)) clear(), repeat_(n, item);
    }
    void assign(std::initializer_list<value_type> items) { assign_range(items); }
    template <class It, class = if_iterator_<It>> void assign(It first, It last) {
        add_all_(first, last, true);
    }
    template <class Range> void assign_range(Range &&range) { add_range_(range, true); }

    /* Erases each item for which bool same(item, the one before it) is true, as erase_if would. */
    template <class Same = std::equal_to<value_type>> size_t unique(Same same = Same()) {
        T *before = nullptr;
        return erase_if([&](T &item) {
            T *const other = before;
            before = SPARR_ADDRESS_(item);
            return other && bool(same(item, *other));
        });
    }
    /* Sorts the items by swapping them, and gives each a new id. Basic, but strong unless a swap
     * throws. */
    template <class Less = std::less<value_type>> void sort(Less less = Less()) {
        if (!sparr_may_change_swarm_(!s_()->pass && !s_()->marked) || empty()) return;
        const hold_<C_> held(&a_, true);
        sort_rows_<value_type>(s_(), (row_walk_<C_>::k(), throwing_()), less);
    }

    /* These two erase, and give the iterator from which a loop meets every later item. */
    SPARR_ALWAYS_INLINE_ iterator erase(const_iterator at) noexcept {
        if (!may_erase_(at.walk_.is_live_in(s_()))) return end();
        at.walk_.erase(s_());
        return iterator(at.walk_);
    }
    iterator erase(const_iterator first, const_iterator last) noexcept {
        if (first == last) return iterator(first.walk_);
        if (!may_erase_(first.walk_.is_live_in(s_())) ||
            !may_erase_range_(first < last && last.walk_.may_end_a_range_in(s_())))
            return end();
        return at_(erase_slots_<order_>(s_(), k_(), first.walk_.slot(), last.walk_.slot_or_none()));
    }

    /* A loop's body may add, and may erase the current item, or any item of a stable swarm. A
     * range-for ends where SPARR_FOREACH would. */
    SPARR_ALWAYS_INLINE_ iterator begin() noexcept { return iterator(row_walk_<C_>::first(s_())); }
    SPARR_ALWAYS_INLINE_ iterator end() noexcept { return at_(SPARR_NONE); }
    SPARR_ALWAYS_INLINE_ const_iterator begin() const noexcept {
        return iterator(row_walk_<C_>::first(s_()));
    }
    SPARR_ALWAYS_INLINE_ const_iterator end() const noexcept { return at_(SPARR_NONE); }
    const_iterator cbegin() const noexcept { return begin(); }
    const_iterator cend() const noexcept { return end(); }
    reverse_iterator rbegin() noexcept { return reverse_iterator(end()); }
    reverse_iterator rend() noexcept { return reverse_iterator(begin()); }
    const_reverse_iterator rbegin() const noexcept { return const_reverse_iterator(end()); }
    const_reverse_iterator rend() const noexcept { return const_reverse_iterator(begin()); }
    const_reverse_iterator crbegin() const noexcept { return rbegin(); }
    const_reverse_iterator crend() const noexcept { return rend(); }

  private:
    typedef room_for_<value_type> bytes_;
    enum { order_ = (Kind - 1) % 3 + 1 };
    home_<Allocator> a_;

    SPARR_ALWAYS_INLINE_ sparr_swarm_ *s_() const { return &a_.swarm_; }
    /* The same for a member that could tell a kernel's SIMD loop from its plain one. */
    SPARR_ALWAYS_INLINE_ sparr_swarm_ *seen_() const { return SPARR_SPOIL_PROOF_(), s_(); }
    bool idle_(const swarm &other) const {
        return sparr_may_change_swarm_(!seen_()->pass && !other.s_()->pass);
    }
    SPARR_INLINE_ const sparr_kind_ *k_() { return C_::array_kind_(); }
    /* The same for a member that passes on its allocator's exceptions. */
    SPARR_INLINE_ const sparr_kind_ *throwing_() {
        return kind_of_<C_, value_type, Allocator,
                        !std::is_same<Allocator, heap_<value_type>>::value>();
    }
    SPARR_INLINE_ const sparr_kind_ *of_bytes_() {
        static_assert(SPARR_TRIVIAL_(T), "hash, save and load need a trivially copyable item");
        return k_();
    }
    bool trim_(size_t least) { return sparr_swarm_trim_(seen_(), k_(), least); }
    size_t find_(id which) const { return C_::array_find_(&a_, {which.bits}); }
    size_t next_(size_t slot) const { return next_slot_<order_>(s_(), slot); }
    size_t locate_(const T *p) const { return sparr_swarm_locate_(seen_(), row_walk_<C_>::k(), p); }
    SPARR_ALWAYS_INLINE_ value_type *row_(size_t slot) const {
        return (value_type *)sparr_swarm_single_(s_(), k_(), slot).bytes;
    }
    T *ptr_(size_t slot) const {
        if (slot == SPARR_NONE) return nullptr;
        return (T *)sparr_swarm_single_(s_(), row_walk_<C_>::k(), slot).bytes;
    }
    SPARR_ALWAYS_INLINE_ iterator at_(size_t slot) const {
        return iterator(row_walk_<C_>::at(s_(), slot));
    }

    template <class F> SPARR_CALLER_ bool ask_(bytes_ *item, void *f) {
        SPARR_INLINED_ return bool((*static_cast<F *>(f))(*(T *)item));
    }
    template <class F> SPARR_ALWAYS_INLINE_ size_t erase_if_(std::false_type, F *f) {
        return C_::array_delete_if(&a_, ask_<F>, (void *)f);
    }
    template <class F> size_t erase_if_(std::true_type, F *kernel) {
        return C_::template updater<T, F>::run(&a_, kernel);
    }

    template <class F> static bool convert_(void *item, const void *old, size_t old_size, void *f) {
        return bool((*static_cast<F *>(f))(*SPARR_CONSTRUCT_((value_type *)item), old, old_size));
    }
    template <class Loader> bool load_(const Loader &load_bytes) {
        if (C_::plain) return load_bytes(s_());
        swarm bytes(a_.allocator); /* whose items the allocator has yet to make */
        bytes.s_()->barred = s_()->barred;
        if (!idle_(*this) || !load_bytes(bytes.s_())) return false;
        for (size_t slot = 0; (slot = bytes.next_(slot)) != SPARR_NONE; slot++)
            bytes.place_(std::true_type(), bytes.row_(slot),
                         value_type(std::move(*bytes.row_(slot))));
        clear();
        trade_(bytes);
        return true;
    }

    template <class Item> id add_(Item &&item) {
        if (C_::array_tiled_) return id(sparr_swarm_add_(s_(), k_(), SPARR_ADDRESS_(item)));
        const sparr_taken_ taken = sparr_swarm_take_one_(s_(), k_());
        if (taken.at.live) make_(taken, std::forward<Item>(item));
        return id(taken.id);
    }
    template <class... Args> static constexpr bool runs_no_code_() {
        return C_::plain && std::is_trivially_constructible<T, Args...>::value;
    }
    /* The slot is taken first, so that the constructor may add. */
    template <class... Args>
    SPARR_ALWAYS_INLINE_ void make_(const sparr_taken_ &taken, Args &&...args) {
        const hold_<C_> held(&a_, !runs_no_code_<Args...>());
        typedef flag_<std::is_constructible<T, Args...>::value ||
                      std::uses_allocator<value_type, Allocator>::value>
            has_constructor;
        SPARR_ON_THROW_(
            place_(has_constructor(), (value_type *)taken.at.bytes, std::forward<Args>(args)...),
            abandon_slot_<order_>(s_(), *k_(), taken.at.first));
    }
    template <class... Args> void place_(std::true_type, value_type *row, Args &&...args) {
        traits_::construct(a_.allocator, row, std::forward<Args>(args)...);
    }
    /* An allocator's construct cannot use braces, so it gets an aggregate to move. */
    template <class... Args> void place_(std::false_type, value_type *row, Args &&...args) {
        brace_(flag_<C_::watched>(), row, std::forward<Args>(args)...);
    }
    SPARR_ALLOW_NARROWING_
    template <class... Args> void brace_(std::true_type, value_type *row, Args &&...args) {
        traits_::construct(a_.allocator, row, value_type{std::forward<Args>(args)...});
    }
    template <class... Args> void brace_(std::false_type, void *row, Args &&...args) {
        ::new (row) T{std::forward<Args>(args)...};
    }
    SPARR_END_QUIET_

    /* With exceptions off, a failure gives end(), and is reported only once. */
    template <class... Item> void repeat_(size_t n, const Item &...item) {
        if (n > max_size() - size()) return report_too_many_();
        while (n-- && emplace(item...) != end()) continue;
    }
    template <class Range> void add_range_(Range &range, bool replaces) {
        using std::begin;
        using std::end;
        auto first = begin(range);
        add_all_(first, end(range), replaces);
    }
    /* A range of this swarm's own items would meet what is added, or be cleared away. So those go
     * to another swarm first. */
    template <class It, class End> void add_all_(It &first, const End &last, bool replaces) {
        typedef decltype(*first) Item;
        typedef flag_<std::is_reference<Item>::value &&
                      std::is_same<typename std::decay<Item>::type, value_type>::value>
            may_be_own;
        if (replaces && !idle_(*this)) return;
        swarm copies(a_.allocator), *to = nullptr;
        for (; first != last; ++first) {
            Item &&item = *first;
            if (!to) to = owns_(item, may_be_own()) ? &copies : this;
            if (replaces && to == this) clear(), replaces = false;
            if (to->emplace(std::forward<Item>(item)) == end()) return;
        }
        if (replaces) clear();
        add_copies_<Item>(copies, may_be_own());
    }
    bool owns_(const T &item, std::true_type) const { return bool(id_of(SPARR_ADDRESS_(item))); }
    template <class Item> bool owns_(Item &, std::false_type) const { return false; }
    template <class Item> void add_copies_(swarm &copies, std::true_type) {
        for (T &item : copies) emplace(static_cast<Item>(item));
    }
    template <class Item> void add_copies_(swarm &, std::false_type) {}

    template <class F> size_t spawn_(std::true_type, size_t n, F *f) {
        return C_::template spawner<F>::run(&a_, n, f);
    }
    template <class F> size_t spawn_(std::false_type, size_t n, F *f) {
        const hold_<C_> held(&a_, true);
        size_t i = 0;
        for (sparr_taken_ taken; i < n && (taken = sparr_swarm_take_one_(s_(), k_())).at.live;
             i++) {
            make_(taken);
            SPARR_ON_THROW_((*f)(*(value_type *)taken.at.bytes, (uint32_t)i), erase(id(taken.id)));
        }
        return i;
    }

    /* Copies the slots and the ids into a new swarm, and then makes each item from a Source. */
    template <class Source> void fill_(const swarm &other) {
        const hold_<C_> held(&other.a_, !C_::plain);
        sparr_kind_ k = *throwing_();
        if (!C_::plain) k.relocate = [](void *, void *, void *) {};
        if (!sparr_swarm_copy_(s_(), other.seen_(), &k)) return report_no_memory_();
        s_()->barred = other.s_()->barred;
        for (size_t to = 0, from = 0; !C_::plain && (to = next_(to)) != SPARR_NONE; to++, from++) {
            from = Kind == SPARR_BIRTH_ROWS ? other.next_(from) : to;
            SPARR_ON_THROW_(
                place_(std::true_type(), row_(to), static_cast<Source>(*other.row_(from))),
                abandon_from_(to));
        }
    }
    void abandon_from_(size_t slot) {
        for (size_t end; (end = sparr_swarm_end_(s_(), k_())) > slot;)
            abandon_slot_<order_>(s_(), *k_(), end - 1);
    }

    /* Swaps all but the allocators, and leads the iterators to their new homes. */
    void trade_(swarm &other) {
        const sparr_swarm_ mine = *s_();
        *s_() = *other.s_();
        *other.s_() = mine;
        anchor_(), other.anchor_();
    }
    void anchor_() {
        if (k_()->iterated && capacity()) *sparr_swarm_anchor_(s_()) = s_();
    }
    void free_() {
        if (k_()->destroy) clear();
        sparr_swarm_free_(s_(), k_());
    }
    template <class From> void assign_if_(std::true_type, From &&heap) {
        a_.allocator = std::forward<From>(heap);
    }
    void assign_if_(std::false_type, const Allocator &) {}
    bool swap_allocators_(swarm &other, std::true_type, bool) {
        using std::swap;
        return swap(a_.allocator, other.a_.allocator), true;
    }
    bool swap_allocators_(swarm &, std::false_type, std::true_type) const { return true; }
    bool swap_allocators_(swarm &other, std::false_type, std::false_type) const {
        if (a_.allocator == other.a_.allocator) return true;
        SPARR_MISUSE_("sparsearray: swapping swarms whose allocators are not equal");
        return false;
    }
    void take_(swarm &other, std::true_type) {
        if (!idle_(other)) return;
        trade_(other);
        other.s_()->adds = s_()->adds;
        other.s_()->barred = s_()->barred;
    }
    void take_(swarm &other, std::false_type) {
        if (a_.allocator == other.a_.allocator) return take_(other, std::true_type());
        if (!idle_(other)) return;
        fill_<T &&>(other);
        other.clear();
    }
};

#ifdef __cpp_deduction_guides
template <class It, class T = typename std::iterator_traits<It>::value_type, class A = heap_<T>,
          class = typename A::value_type>
swarm(It, It, A = A()) -> swarm<T, SPARR_STABLE_ROWS, A>;
template <class T, class A = heap_<T>>
swarm(std::initializer_list<T>, A = A()) -> swarm<T, SPARR_STABLE_ROWS, A>;
#endif
#ifdef __cpp_lib_ranges_to_container
template <class Range, class T = std::ranges::range_value_t<Range>, class A = heap_<T>>
swarm(std::from_range_t, Range &&, A = A()) -> swarm<T, SPARR_STABLE_ROWS, A>;
#endif

/* These three are the members, as std::hive spells them. */
template <class T, int Kind, class A>
void swap(swarm<T, Kind, A> &a, swarm<T, Kind, A> &b) noexcept {
    a.swap(b);
}
template <class T, int Kind, class A, class F> size_t erase_if(swarm<T, Kind, A> &a, F &&f) {
    return a.erase_if(f);
}
template <class T, int Kind, class A, class U = typename std::remove_const<T>::type>
size_t erase(swarm<T, Kind, A> &a, const U &value) {
    return a.erase_if([&value](const T &item) { return item == value; });
}

} // namespace sparr

template <class Swarm> struct std::hash<sparr::swarm_id_<Swarm>> {
    size_t operator()(sparr::swarm_id_<Swarm> id) const noexcept { return (size_t)(id.bits >> 5); }
};

} /* extern "C++" */
SPARR_RESTORE_
#pragma pop_macro("new")
SPARR_REJOIN_REGION_
#undef SPARR_TARGET_
#define SPARR_TARGET_

#endif /* SPARSEARRAY_CXX_H_ */
