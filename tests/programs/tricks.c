/* Work that a trick of variants/base/tricks.h is meant to speed up. WORK names one of the functions
 * below, which runs a hundred times on items of the kind KIND. */
#include "bench/idioms.h"

#ifndef WORK
#define WORK under_if_all
#endif
#ifndef KIND
#define KIND SPARR_PACKED_TILES
#endif

enum { ITEMS = 2048 };
static const weather *volatile unknown_weather = &fair_weather;

#define DEFINE_POOL(T)                                                \
    SPARR_SWARM(T##s, T, KIND);                                       \
    static inline T##s *all_##T##s(void) {                            \
        static T##s all;                                              \
        static T items[ITEMS];                                        \
        if (T##s_count(&all) == 0) T##s_add_many(&all, items, ITEMS); \
        return &all;                                                  \
    }

/* A kernel's verdict must cost something, but no item may die. */
#define DEFINE_UPDATE(fn, T)                                                                       \
    static inline bool fn##_kept(T *item, const weather *w) { return fn(item, w) & (w->far < 0); } \
    SPARR_UPDATE(fn##_update, T##s, weather, fn##_kept);                                           \
    static inline size_t fn##_all(void) { return fn##_update(all_##T##s(), unknown_weather); }

DEFINE_POOL(mote)
DEFINE_POOL(star)
DEFINE_POOL(dart)
DEFINE_POOL(streak)
DEFINE_UPDATE(under_if, mote)
DEFINE_UPDATE(ternary, mote)
DEFINE_UPDATE(writes_byte, mote)
DEFINE_UPDATE(compares_ids, dart)
DEFINE_UPDATE(in_doubles, star)
DEFINE_UPDATE(loop_and_branch, streak)

/* GCC breaks no local up into the members of a union or of an array that a loop indexes. */
typedef struct {
    float y;
    union {
        uint32_t whole;
        uint8_t bytes[4];
    } colour;
    int16_t place[2];
} fleck;

static inline bool loops_over_small_members(fleck *f, const weather *w) {
    f->y += w->dt;
    f->colour.bytes[3]--;
    for (int axis = 0; axis < 2; axis++) f->place[axis] = (int16_t)(f->place[axis] + axis + 1);
    return f->y < w->floor;
}
DEFINE_POOL(fleck)
DEFINE_UPDATE(loops_over_small_members, fleck)

typedef struct {
    float x;
    uint8_t colour[4];
} speck;

static inline bool fills_bytes(speck *out, const fleck *f, const weather *w) {
    out->x = f->y * w->dt;
    for (int i = 0; i < 4; i++) out->colour[i] = (uint8_t)(int32_t)(f->y * (float)(i + 1));
    return true;
}
SPARR_OUTPUT(draw_specks, flecks, speck, weather, fills_bytes);

static inline size_t fills_bytes_all(void) {
    static speck out[ITEMS];
    return ITEMS - draw_specks(all_flecks(), out, ITEMS, unknown_weather) + out[9].colour[0];
}

SPARR_BITMAP(fixed, float, ITEMS);

static inline size_t foreach_all(void) {
    static fixed all;
    while (fixed_add(&all, 1)) continue;
    SPARR_FOREACH(fixed, &all, value) {
        if ((*value += 1) < 0) fixed_delete(&all, value);
    }
    return ITEMS - fixed_count(&all);
}

int main(void) {
    size_t deleted = 0;
    for (int frame = 0; frame < 100; frame++) deleted += WORK();
    return deleted != 0;
}
