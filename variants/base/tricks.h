/* The tricks: code that is there only to make some compiler's code faster. None changes a result.
 * Define one's switch as 0 to turn it off, or SPARR_TRICKS_ for them all. docs/development.md says
 * how the gains are measured, and tests/checks/toolchains/tricks.sh has the test of each. */
#pragma once

#include "target.h"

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
