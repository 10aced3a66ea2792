/* The part of every_generator.c that has the swarms, which link the heap's hooks even in an arena.
 * The kinds share nearly all their text, so each function is called on one of them. */
#ifndef EVERY_SWARM_H
#define EVERY_SWARM_H

#include "sparsearray.h"

typedef struct {
    float x;
    int16_t life;
} gnat;

SPARR_SWARM(packed_gnat_rows, gnat, SPARR_PACKED_ROWS);
SPARR_SWARM(gnat_rows, gnat, SPARR_BIRTH_ROWS);
SPARR_SWARM(stable_gnat_rows, gnat, SPARR_STABLE_ROWS);
SPARR_SWARM(gnat_tiles, gnat, SPARR_PACKED_TILES);
SPARR_SWARM(birth_gnat_tiles, gnat, SPARR_BIRTH_TILES);
SPARR_SWARM(stable_gnat_tiles, gnat, SPARR_STABLE_TILES);

static inline void hatches(gnat *g, uint32_t i, const int16_t *days) {
    g->life = (int16_t)(*days + (int16_t)i);
}
static inline bool wanes(gnat *g, const int16_t *days) {
    return (g->life = (int16_t)(g->life - *days)) == 0;
}
static inline bool shows(float *x, const gnat *g, const void *ctx) {
    return (void)ctx, *x = g->x, g->life > 1;
}
static inline void adds(float *sum, const float *x) { *sum += *x; }
static bool revives(gnat *g, const void *old, size_t size, void *ctx) {
    return (void)ctx, *g = *(const gnat *)old, size == sizeof *g;
}
static bool is_old(gnat *g, void *ctx) { return (void)ctx, g->life < 2; }

SPARR_SPAWN(hatch, gnat_tiles, int16_t, hatches);
SPARR_UPDATE(wane, gnat_tiles, int16_t, wanes);
SPARR_OUTPUT(show, gnat_tiles, float, void, shows);
SPARR_REDUCE(sum_up, gnat_tiles, float, void, shows, adds);
SPARR_UPDATE(wane_rows, stable_gnat_rows, int16_t, wanes);
SPARR_OUTPUT(show_rows, stable_gnat_rows, float, void, shows);

static bool kernels_work(void) {
    static gnat_tiles a;
    const int16_t days = 1;
    float xs[2];
    bool right = hatch(&a, 3, &days) == 3 && wane(&a, &days) == 1 && show(&a, xs, 2, NULL) == 1;
    right = right && sum_up(&a, xs, NULL) == 1 && show_part(&a, xs, 2, NULL, 0, 2) == 1 &&
            gnat_tiles_part_start(&a, 1, 2) == 2;
    SPARR_FOREACH_VALUE(gnat_tiles, &a, id, g) right = right && g.life > 0;
    wane_mark(&a, &days, 0, 1);
    right = right && gnat_tiles_delete_marked(&a, is_old, NULL) == 1;
    gnat_tiles_free(&a);
    return right;
}

static bool whole_swarms_work(gnat_rows *a) {
    static unsigned char arena[2000], image[200];
    static gnat_rows b;
    return gnat_rows_init(&b, arena, gnat_rows_bytes_for(9), 9) && gnat_rows_copy(&b, a) &&
           gnat_rows_load(&b, image, gnat_rows_save(a, image, sizeof image)) &&
           gnat_rows_load_with(&b, image, gnat_rows_save(a, NULL, 0), revives, NULL) &&
           gnat_rows_trim(a) && gnat_rows_hash(a) == gnat_rows_hash(&b) &&
           !gnat_rows_mismatch(a, &b).bits && gnat_rows_bytes(a) > gnat_rows_capacity(a) &&
           gnat_rows_check(a);
}

static bool ids_work(gnat_rows *a) {
    gnat few[3] = {{0, 1}, {1, 2}, {2, 3}};
    gnat_rows_set_limit(a, 3);
    const gnat_rows_id id = gnat_rows_add(a, few[0]);
    bool right = gnat_rows_add_many(a, few, 3) == 2 && gnat_rows_set(a, id, few[2]) &&
                 gnat_rows_get(a, gnat_rows_first(a), few) && gnat_rows_pack(a, few, 3) == 3 &&
                 gnat_rows_delete_if(a, is_old, NULL) == 1 && gnat_rows_live(a, id);
    SPARR_FOREACH(gnat_rows, a, p) right = right && gnat_rows_ptr(a, gnat_rows_id_of(a, p)) == p;
    SPARR_FOREACH_CONST(gnat_rows, a, p) right = right && p >= gnat_rows_ptr_const(a, id);
    SPARR_FOREACH_ID(gnat_rows, a, each)
        if (each.bits != id.bits) gnat_rows_delete(a, each);
    return right && gnat_rows_count(a) == 1;
}

static bool sorting_works(void) {
    const float keys[2] = {2, 1};
    uint32_t order[2];
    uint64_t scratch[4];
    sparr_sort_order(keys, sizeof *keys, 2, order, scratch);
    return order[0] == 1;
}

bool every_swarm_works(void);
bool every_swarm_works(void) {
    static gnat_rows a;
    const bool right = gnat_rows_reserve(&a, 9) && ids_work(&a) && whole_swarms_work(&a);
    gnat_rows_clear(&a);
    gnat_rows_free(&a);
    return right && kernels_work() && sorting_works();
}

#endif
