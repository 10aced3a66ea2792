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

#include "base/pragmas.h"

SPARR_LEAVE_REGION_
SPARR_QUIET_
SPARR_UNPACK_

#include "api/ordering.h"
#include "bitmap.h"
#include "columns.h"
#include "kernel/output.h"
#include "kernel/reduce.h"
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
