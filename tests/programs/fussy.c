/* A program that passes the fussiest warnings as C and as C++, so any warning is the header's. Its
 * globals have names that the header gives to its own locals. */
extern int count, size, slot, first, word, v, i;

#include "every_generator.h"

static uint64_t marks[SPARR_MARK_WORDS(100)];

static bool ages(mote *m, void *ctx) { return --m->life == 0 || ctx; }
static bool fades(shared_columns_item *m, const void *ctx) { return --m->life == 0 || ctx; }

size_t use_rows(shared_bitmap *rows, void *ctx) {
    SPARR_FOREACH(shared_bitmap, rows, _p) _p->life++;
    SPARR_FOREACH_CONST(shared_bitmap, rows, p_) count += p_->life;
    SPARR_FOREACH_SPAN(shared_bitmap, rows, span) span.items[0].life++;
    shared_bitmap_mark_if(rows, 0, 100, ages, ctx, marks);
    return shared_bitmap_next(rows, 0) == SPARR_NONE ? 0 : shared_bitmap_delete_if(rows, ages, ctx);
}

SPARR_UPDATE(fade_all, shared_columns, void, fades);

size_t use_columns(shared_columns *columns, const void *ctx) {
    SPARR_FOREACH_SLOT(shared_columns, columns, at) columns->col.life[at]++;
    SPARR_FOREACH_BLOCK(shared_columns, columns, block) marks[0] += SPARR_CTZ(block.live);
    return fade_all(columns, ctx);
}

static bool wanes(mote *m, const void *ctx) { return --m->life == 0 || ctx; }
static bool place(float *x, const mote *m, const void *ctx) {
    *x = m->x;
    return !ctx;
}
SPARR_UPDATE(wane_all, shared_tiles, void, wanes);
SPARR_OUTPUT(place_all, shared_tiles, float, void, place);

size_t use_tiles(shared_tiles *tiles, float *xs, const void *ctx) {
    wane_all_range(tiles, 0, 100, ctx, marks);
    SPARR_FOREACH_MARKED(shared_tiles, tiles, marks, at) shared_tiles_delete(tiles, at);
    return wane_all(tiles, ctx) + place_all(tiles, xs, 100, ctx);
}

static void born(mote *m, uint32_t nth, const void *ctx) { m->x = nth || ctx ? 1.0F : 0.0F; }
static void sum(float *total, const float *x) { *total += *x; }

#define SWARM(name, kind)                                 \
    SPARR_SWARM(name, mote, kind);                        \
    SPARR_UPDATE(name##_wane, name, void, wanes);         \
    SPARR_OUTPUT(name##_place, name, float, void, place); \
    SPARR_SPAWN(name##_spawn, name, void, born);          \
    SPARR_REDUCE(name##_sum, name, float, void, place, sum)
SWARM(row_swarm, SPARR_STABLE_ROWS);
SWARM(tile_swarm, SPARR_BIRTH_TILES);

size_t use_row_swarm(row_swarm *rows, float *xs, const void *ctx) {
    SPARR_FOREACH(row_swarm, rows, p) p->life++;
    SPARR_FOREACH_CONST(row_swarm, rows, p) count += p->life;
    SPARR_FOREACH_ID(row_swarm, rows, id) row_swarm_delete(rows, id);
    return row_swarm_spawn(rows, 9, ctx) + row_swarm_wane(rows, ctx) +
           row_swarm_place(rows, xs, 9, ctx) + row_swarm_sum(rows, xs, ctx);
}

size_t use_tile_swarm(tile_swarm *tiles, float *xs, const void *ctx) {
    SPARR_FOREACH_VALUE(tile_swarm, tiles, id, m) *xs = sparr_clamp(sparr_max(*xs, m.x), 0, 1);
    SPARR_FOREACH_ID(tile_swarm, tiles, id) tile_swarm_delete(tiles, id);
    return tile_swarm_spawn(tiles, 9, ctx) + tile_swarm_wane(tiles, ctx) +
           tile_swarm_place(tiles, xs, 9, ctx) + tile_swarm_sum(tiles, xs, ctx);
}
