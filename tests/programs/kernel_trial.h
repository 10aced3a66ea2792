/* What the programs of kernel_writer.c stand on. A trial runs a kernel on blocks of every density,
 * and compares each row with a call of the kernel alone. It goes through ColumnSA's update, or with
 * -DON_COLUMNS or -DON_TILES through SPARR_KERNEL. */
#include "sparsearray.h"

#include <stdio.h>
#include <string.h>

/* Block b starts with b items. */
enum { SLOTS = 65 * 64, FRAMES = 4 };

typedef struct {
    float x, y;
} vec2;
typedef struct {
    float x, y, z;
} vec3;
typedef struct {
    uint8_t at[43];
} label;
typedef struct {
    uint8_t at[300];
} essay;
typedef struct {
    float drag;
    int32_t shift, limit, ramp[8];
} world;

static const int32_t primes[8] = {2, 3, 5, 7, 11, 13, 17, 19};
static const world the_world = {0.75F, 3, 120, {80, 70, 60, 50, 40, 30, 20, 10}};
static const world *const volatile unknown_world = &the_world;

/* Inlined whatever its length, so that it meets the vectoriser. */
#define KERNEL static inline __attribute__((always_inline))
#define WHOLE(number) ((int32_t)(number)&127)

static inline void bump(int32_t *number, int32_t by) { *number += by; }

/* From 0 to 127. */
static inline uint8_t draw(void) {
    static uint32_t state = 1;
    state = state * 1664525 + 1013904223;
    return (uint8_t)(state >> 25);
}

static inline void choose_live_slots(bool live[SLOTS]) {
    for (size_t slot = 0, wanted = 0; slot < SLOTS; slot++) {
        if (slot % 64 == 0) wanted = slot / 64;
        live[slot] = draw() % (64 - slot % 64) < wanted;
        wanted -= live[slot];
    }
}

static inline bool wrong(const char *name, int frame, size_t slot, const char *what) {
    printf("%s, frame %d, slot %u: %s is wrong\n", name, frame, (unsigned)slot, what);
    return false;
}

#define DIFFERENT_FIELD(type, field) memcmp(&got.field, &rows[slot].field, sizeof(type)) ? #field:

#ifdef ON_TILES
#define MEMBER(type, field) type field;
#define POOL(name, FIELDS) \
    SPARR_TILES(           \
        name, struct name##_row { FIELDS(MEMBER) }, SLOTS)
#else
#define POOL(name, FIELDS) SPARR_COLUMNS(name, FIELDS, SLOTS)
#endif

#if defined(ON_TILES) || defined(ON_COLUMNS)
#define PREPARE(name) SPARR_KERNEL(name##_step, name, name##_kernel);
#define STEP(name, a, ctx) name##_step(a, ctx)
#define STEP_RANGE(name, a, ctx, marks) name##_step_range(a, 0, SLOTS, ctx, marks)
#else
#define PREPARE(name)
#define STEP(name, a, ctx) name##_update(a, name##_kernel, ctx)
#define STEP_RANGE(name, a, ctx, marks) name##_update_range(a, 0, SLOTS, name##_kernel, ctx, marks)
#endif

#define TRIAL(name, FIELDS, by_marks)                                                          \
    PREPARE(name)                                                                              \
    static bool name##_alone(name##_item *row, const void *ctx) {                              \
        return name##_kernel(row, ctx);                                                        \
    }                                                                                          \
    static __attribute__((noinline)) size_t name##_frame(name *a) {                            \
        static uint64_t marks[SPARR_MARK_WORDS(SLOTS)];                                        \
        if (!(by_marks)) return STEP(name, a, unknown_world);                                  \
        STEP_RANGE(name, a, &the_world, marks);                                                \
        return name##_delete_marked(a, marks);                                                 \
    }                                                                                          \
    static bool name##_trial(void) {                                                           \
        static bool (*const volatile alone)(name##_item *, const void *) = name##_alone;       \
        static name all;                                                                       \
        static name##_item rows[SLOTS];                                                        \
        static bool live[SLOTS];                                                               \
        for (int frame = 0; frame < FRAMES; frame++) {                                         \
            if (frame % 2 == 0) { /* an odd frame meets the holes that the last made */        \
                memset(&all, 0, sizeof all);                                                   \
                choose_live_slots(live);                                                       \
                for (size_t slot = 0; slot < SLOTS; slot++) {                                  \
                    name##_spawn(&rows[slot]);                                                 \
                    if (live[slot]) name##_add_at(&all, slot, rows[slot]);                     \
                }                                                                              \
            }                                                                                  \
            size_t deleted = name##_frame(&all);                                               \
            for (size_t slot = 0; slot < SLOTS; slot++) {                                      \
                if (live[slot] && alone(&rows[slot], &the_world)) live[slot] = 0, deleted--;   \
                const name##_item got =                                                        \
                    name##_live(&all, slot) ? name##_get(&all, slot) : rows[slot];             \
                const char *const what = name##_live(&all, slot) != live[slot] ? "the verdict" \
                                         : !live[slot]                         ? NULL          \
                                                       : FIELDS(DIFFERENT_FIELD)               \
                NULL;                                                                          \
                if (what) return wrong(#name, frame, slot, what);                              \
            }                                                                                  \
            if (deleted) return wrong(#name, frame, 0, "the number deleted");                  \
        }                                                                                      \
        return printf("ok %s\n", #name), true;                                                 \
    }
