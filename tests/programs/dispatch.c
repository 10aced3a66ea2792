/* Prints the address of the multiply that a function really runs, which it finds by making that
 * overflow. Usage: dispatch tiles|wide|large|runtime|output|columns|swarm|swarm-output|rows COUNT
 */
#define _GNU_SOURCE
#include "../../bench/game_kernels.h"
#include "sparsearray.h"
#include "trap.h"

#ifdef PRAGMA
#pragma GCC optimize("O2", "unroll-loops")
#endif

#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FIELDS(X) \
    X(float, y)   \
    X(float, dy)
SPARR_COLUMNS(columns, FIELDS, 64);
typedef columns_item drop;
SPARR_TILES(tiles, drop, 64);
SPARR_RUNTIME_TILES(runtime, drop);

static inline bool step(drop *d, const float *drag) {
    d->dy *= *drag;
    return (d->y += d->dy) < 0;
}
static inline bool scale(drop *out, const drop *d, const float *by) {
    *out = (drop){d->y, d->dy * *by};
    return true;
}

/* Clang may check at run time whether this many cells overlap, and skip its vector loop. */
SPARR_TILES(sparks, vectors, 4096);
SPARR_UPDATE(step_sparks, sparks, world, vectors_step);
SPARR_UPDATE(step_columns, columns, float, step);
SPARR_UPDATE(step_tiles, tiles, float, step);
SPARR_UPDATE(step_runtime, runtime, float, step);
SPARR_OUTPUT(scale_tiles, tiles, drop, float, scale);

#ifndef KIND
#define KIND SPARR_PACKED_TILES
#endif
SPARR_SWARM(swarm, drop, KIND);
SPARR_SWARM(rows, drop, SPARR_PACKED_ROWS);
SPARR_UPDATE(step_swarm, swarm, float, step);
SPARR_OUTPUT(scale_swarm, swarm, drop, float, scale);
SPARR_UPDATE(step_rows, rows, float, step);

typedef struct {
    char name[504];
    drop body;
} named;
static inline bool step_named(named *n, const float *drag) { return step(&n->body, drag); }
SPARR_TILES(large, named, 64);
SPARR_UPDATE(step_large, large, float, step_named);

int main(int argc, char **argv) {
    static columns a;
    static tiles b;
    static sparks wide;
    static sparks *volatile anywhere = &wide;
    static runtime *c;
    static large d;
    static swarm e;
    static rows f;
    static drop out[64];
    static float huge = FLT_MAX;
    static const world fast = {{0, 0, 0}, FLT_MAX, 0, 1};
    static const world *volatile unknown_world = &fast;
    static const float *volatile unknown = &huge;
    if (argc != 3 || !(c = runtime_create(64))) return 2;
    for (long n = strtol(argv[2], NULL, 10); n > 0; n--) {
        columns_add(&a, (drop){0, 2});
        tiles_add(&b, (drop){0, 2});
        sparks_add(&wide, (vectors){.vel = {n == 1 ? 2 : 0, 0, 0}});
        large_add(&d, (named){"", {0, 2}});
        runtime_add(c, (drop){0, 2});
        swarm_add(&e, (drop){0, 2});
        rows_add(&f, (drop){0, 2});
    }
    watch_for_overflow();
    if (strcmp(argv[1], "columns") == 0) step_columns(&a, unknown);
    if (strcmp(argv[1], "tiles") == 0) step_tiles(&b, unknown);
    if (strcmp(argv[1], "wide") == 0) step_sparks(anywhere, unknown_world);
    if (strcmp(argv[1], "large") == 0) step_large(&d, unknown);
    if (strcmp(argv[1], "runtime") == 0) step_runtime(c, unknown);
    if (strcmp(argv[1], "swarm") == 0) step_swarm(&e, unknown);
    if (strcmp(argv[1], "rows") == 0) step_rows(&f, unknown);
    const bool scales_swarm = strcmp(argv[1], "swarm-output") == 0;
    if (scales_swarm && (scale_swarm(&e, out, 64, unknown) == 0 || out[0].dy < FLT_MAX)) return 1;
    const bool scales = strcmp(argv[1], "output") == 0;
    if (scales && (scale_tiles(&b, out, 64, unknown) == 0 || out[0].dy < FLT_MAX)) return 1;
    printf("%p\n", first_overflow());
    return 0;
}
