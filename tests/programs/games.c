/* Runs each kernel of bench/game_kernels.h on tiles of every density, until its items have died,
 * and holds each item to a call of the kernel alone. Prints a sum of the array's hashes for each.
 */
#include "../../bench/game_kernels.h"
#include "sparsearray.h"

#include <stdio.h>
#include <string.h>

enum { SLOTS = 65 * 64 };

static const world *const volatile unknown_world = &the_world;

/* A quarter of a second a frame, so that the items soon die. */
static world hasty(void) {
    world w = *unknown_world;
    w.dt = 0.25F;
    return w;
}

#define TRIAL(kernel)                                                                          \
    SPARR_TILES(kernel##_pool, kernel, SLOTS);                                                 \
    SPARR_UPDATE(kernel##_update, kernel##_pool, world, kernel##_step);                        \
    static bool kernel##_trial(void) {                                                         \
        static bool (*const volatile alone)(kernel *, const world *) = kernel##_step;          \
        static kernel##_pool a;                                                                \
        static kernel items[SLOTS], packed[SLOTS];                                             \
        const world w = hasty();                                                               \
        uint64_t random = 1, hashes = 0;                                                       \
        for (size_t slot = 0; slot < SLOTS; slot++) {                                          \
            random = random * 6364136223846793005U + 1442695040888963407U;                     \
            kernel##_pool_add(&a, kernel##_spawn(random));                                     \
        }                                                                                      \
        SPARR_FOREACH_SLOT(kernel##_pool, &a, slot)                                            \
            if (slot * 37 % 64 >= slot / 64) kernel##_pool_delete(&a, slot);                   \
        for (size_t count = kernel##_pool_pack(&a, items, SLOTS), kept; count; count = kept) { \
            kept = 0;                                                                          \
            for (size_t i = 0; i < count; i++)                                                 \
                if (!alone(&items[i], &w)) memmove(&items[kept++], &items[i], sizeof *items);  \
            if (kernel##_update(&a, &w) != count - kept ||                                     \
                kernel##_pool_pack(&a, packed, SLOTS) != kept ||                               \
                memcmp((const char *)packed, (const char *)items, kept * sizeof *items) != 0)  \
                return printf("%s is wrong\n", #kernel), false;                                \
            hashes += kernel##_pool_hash(&a);                                                  \
        }                                                                                      \
        return printf("ok %s %016llx\n", #kernel, (unsigned long long)hashes), true;           \
    }
KERNELS(TRIAL)

int main(void) {
    int failures = 0;
#define RUN(kernel) failures += !kernel##_trial();
    KERNELS(RUN)
    return failures != 0;
}
