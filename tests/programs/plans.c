/* Shows how SPARR_UPDATE treats one block of columns that has COUNT items, under each of three
 * kernels. It prints the plan, which shows in what is left in a hole, and the address of the
 * kernel's multiply, which it finds by making that overflow. Usage: plans floats|mixed|pairs COUNT
 */
#define _GNU_SOURCE
#include "sparsearray.h"
#include "trap.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    float gravity, drag, floor;
} world;
typedef struct {
    float x, y;
} vec2;

#define FLOAT_FIELDS(X) \
    X(float, y)         \
    X(float, dy)        \
    X(int32_t, cold)
#define MIXED_FIELDS(X) \
    X(float, dy)        \
    X(int16_t, life)    \
    X(uint8_t, age)     \
    X(int32_t, cold)
#define PAIR_FIELDS(X) \
    X(vec2, place)     \
    X(float, dy)       \
    X(int32_t, cold)
SPARR_COLUMNS(floats, FLOAT_FIELDS, 64);
SPARR_COLUMNS(mixed, MIXED_FIELDS, 64);
SPARR_COLUMNS(pairs, PAIR_FIELDS, 64);

static inline bool floats_step(floats_item *row, const world *w) {
    row->dy = (row->dy + w->gravity) * w->drag;
    row->y += row->dy;
    return row->y < w->floor;
}

static inline bool mixed_step(mixed_item *row, const world *w) {
    row->dy = (row->dy + 1) * w->drag;
    row->age++;
    return --row->life == 0;
}

static inline bool pairs_step(pairs_item *row, const world *w) {
    row->dy = (row->dy + w->gravity) * w->drag;
    row->place.x += w->gravity;
    row->place.y += row->dy;
    return row->place.y < w->floor;
}

static world the_world = {1, 2, 0};
static const world *volatile unknown_world = &the_world;

/* The last slot has an item in a full block. The mask plan leaves there only what it changes. */
#define SHOW(name)                                                                         \
    SPARR_UPDATE(name##_update, name, world, name##_step);                                 \
    static __attribute__((noinline)) void name##_frame(name *a) {                          \
        name##_update(a, unknown_world);                                                   \
    }                                                                                      \
    static void name##_show(int count) {                                                   \
        static name a;                                                                     \
        for (int i = 0; i < count; i++) name##_add(&a, (name##_item){.dy = 1, .cold = 1}); \
        name##_frame(&a);                                                                  \
        printf("%s ", a.col.cold[63] ? "full" : a.col.dy[63] > 0 ? "mask" : "scan");       \
        the_world.drag = FLT_MAX;                                                          \
        watch_for_overflow();                                                              \
        name##_frame(&a);                                                                  \
        printf("%p\n", first_overflow());                                                  \
    }
SHOW(floats)
SHOW(mixed)
SHOW(pairs)

int main(int argc, char **argv) {
    if (argc != 3) return 2;
    const int count = (int)strtol(argv[2], NULL, 10);
    if (strcmp(argv[1], "floats") == 0) floats_show(count);
    if (strcmp(argv[1], "mixed") == 0) mixed_show(count);
    if (strcmp(argv[1], "pairs") == 0) pairs_show(count);
    return 0;
}
