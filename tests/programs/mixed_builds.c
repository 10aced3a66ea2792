/* Two files share tiles, and only one is optimised. This is both, and that one has OPTIMISED.
 * Neither may give a kernel what the other left in the holes. */
#include "../unit/check.h"

typedef struct {
    int32_t fuse, share;
} bomb;

/* Each live fuse is above zero, so the division is safe on live items alone. */
static inline bool burns(bomb *b, const int32_t *step) {
    b->share = 1000 / b->fuse;
    return (b->fuse -= *step) <= 0;
}

static inline bool shares(int32_t *out, const bomb *b, const void *ctx) {
    *out = 1000 / b->fuse;
    return (void)ctx, true;
}

enum { COUNT = 200 };
SPARR_SWARM(packed, bomb, SPARR_PACKED_TILES);
SPARR_SWARM(birth, bomb, SPARR_BIRTH_TILES);
SPARR_SWARM(stable, bomb, SPARR_STABLE_TILES);
SPARR_TILES(fixed, bomb, COUNT);
#define SWARMS(X) \
    X(packed)     \
    X(birth)      \
    X(stable)
#define ARRAYS(X) \
    SWARMS(X)     \
    X(fixed)

#ifdef OPTIMISED
#define OWN(name) name##_optimised
#else
#define OWN(name) name##_unoptimised
#endif

/* A frame gives how many bombs are left. */
#define DEFINE_FRAME(name)                                                                     \
    size_t name##_optimised(name *a, int32_t step), name##_unoptimised(name *a, int32_t step); \
    SPARR_UPDATE(name##_burn, name, int32_t, burns);                                           \
    SPARR_OUTPUT(name##_share, name, int32_t, void, shares);                                   \
    size_t OWN(name)(name * a, int32_t step) {                                                 \
        int32_t out[COUNT];                                                                    \
        name##_burn(a, &step);                                                                 \
        return name##_share(a, out, COUNT, NULL);                                              \
    }
ARRAYS(DEFINE_FRAME)

#ifndef OPTIMISED
/* The first frame leaves holes. Then one file lengthens the fuses as fast as the other burns them,
 * so a copy in a hole would reach zero if only the burning were to touch it. */
#define PLAY_IN_TURNS(name, burner, lengthener)                                            \
    {                                                                                      \
        static name a;                                                                     \
        for (int32_t i = 0; i < COUNT; i++) name##_add(&a, (bomb){i % 8 == 3 ? 1 : 3, 0}); \
        for (int frame = 0; frame < 9; frame++) {                                          \
            EXPECT_EQ(name##_##burner(&a, 1), COUNT - COUNT / 8);                          \
            EXPECT_EQ(name##_##lengthener(&a, -1), COUNT - COUNT / 8);                     \
        }                                                                                  \
    }
#define PLAY(name) \
    PLAY_IN_TURNS(name, optimised, unoptimised) PLAY_IN_TURNS(name, unoptimised, optimised)

/* Bombs are added, defused and deleted between frames. A copy of one as it was would burn down. */
#define MEDDLE(name)                                                                            \
    {                                                                                           \
        static name a;                                                                          \
        name##_id ids[COUNT] = {{0}};                                                           \
        uint64_t random = 1;                                                                    \
        for (int frame = 0; frame < 3000; frame++) {                                            \
            name##_id *const id = &ids[random_below(&random, COUNT)];                           \
            const bomb fresh = {1 + (int32_t)random_below(&random, 400), 0};                    \
            if (frame % 5 == 0)                                                                 \
                name##_delete(&a, *id);                                                         \
            else if (!name##_set(&a, *id, fresh))                                               \
                *id = name##_add(&a, fresh);                                                    \
            const size_t left =                                                                 \
                random_below(&random, 9) ? name##_optimised(&a, 1) : name##_unoptimised(&a, 1); \
            EXPECT_EQ(left, name##_count(&a));                                                  \
        }                                                                                       \
        name##_free(&a);                                                                        \
    }

int main(void) {
    begin_test("files_of_different_optimisation_may_share_tiles");
    ARRAYS(PLAY)
    begin_test("no_hole_keeps_an_item_that_has_changed_or_gone");
    SWARMS(MEDDLE)
    return 0;
}
#endif
