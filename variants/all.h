/* sparsearray.h: arrays for particles, and for anything else that a game walks every frame.
 *
 *     typedef struct { float y, dy; } drop;
 *     static inline bool fall(drop *d, const float *ground) { return (d->y += d->dy) > *ground; }
 *
 *     SPARR_SWARM(rain, drop, SPARR_PACKED_TILES);  // declares the type `rain` and its functions
 *     SPARR_UPDATE(rain_update, rain, float, fall); // runs `fall` in SIMD; true deletes the drop
 *
 *     static rain drops;                            // all zero bytes: empty
 *
 *     void frame(float ground) {
 *         rain_add(&drops, (drop){.dy = 4});
 *         rain_update(&drops, &ground);
 *     }
 *
 * docs/swarm.md and docs/kernels.md describe these, and docs/reference.md the fixed arrays, such as
 * SPARR_BITMAP. Names that end in an underscore are private.
 * In C++, define SPARR_CXX before the include to get sparr::swarm and the other templates too.
 *
 * sparsearray.h is joined from the files in variants/: edit those, then run `make header`.
 * BitmapSA, ReorderingSA, the chunks and the lists follow Lukas Werling's study, at
 * github.com/lluchs/sparsearray.
 *
 * Copyright (c) 2026 the sparsearray contributors. SPDX-License-Identifier: MIT */
#ifndef SPARSEARRAY_H_
#define SPARSEARRAY_H_

#define SPARR_VERSION_MAJOR 0
#define SPARR_VERSION_MINOR 3
#define SPARR_VERSION_PATCH 0

#include "base/pragmas.h"

SPARR_LEAVE_REGION_
SPARR_QUIET_
SPARR_UNPACK_

#include "api/ordering.h"
#include "bitmap.h"
#include "columns.h"
#include "kernel/output.h"
#include "kernel/spawn.h"
#include "maths/functions.h"
#include "reordering.h"
#include "study/heap_chunks.h"
#include "study/list.h"
#include "study/unordered.h"
#include "swarm.h"
#include "tiles.h"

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

#include "cxx/pool.hpp"
#include "cxx/swarm.hpp"
#include "cxx/tiles.hpp"

} /* extern "C++" */
SPARR_RESTORE_
#pragma pop_macro("new")
SPARR_REJOIN_REGION_
#undef SPARR_TARGET_
#define SPARR_TARGET_

#endif /* SPARSEARRAY_CXX_H_ */
