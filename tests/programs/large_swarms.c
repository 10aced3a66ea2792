/* A swarm of over 4 MB is walked a tile at a time, so that it can ask for the tiles ahead. Every
 * item must still be visited once. */
#include "../unit/check.h"

#include <string.h>

enum { COUNT = 150001 };

typedef struct {
    uint32_t number, age, unused[14];
} mote;

static inline bool ages(mote *m, const uint32_t *mask) {
    return m->age++, (m->number & *mask) == 0;
}
static inline bool shows(uint32_t *out, const mote *m, const void *ctx) {
    return (void)ctx, *out = m->number * 4 + m->age, true;
}

/* The first update deletes every eighth item, and the second the rest of every fourth. */
static void expect_the_survivors(const uint32_t *shown, size_t count) {
    static bool seen[COUNT];
    memset(seen, 0, sizeof seen);
    EXPECT_EQ(count, COUNT - (COUNT + 3) / 4);
    for (size_t i = 0; i < count; i++) {
        const uint32_t number = shown[i] / 4;
        EXPECT(number < COUNT && number % 4 != 0 && !seen[number]);
        EXPECT_EQ(shown[i] % 4, 2);
        seen[number] = true;
    }
}

#define DEFINE_TEST(name, kind)                                                   \
    SPARR_SWARM(name, mote, kind);                                                \
    SPARR_UPDATE(name##_age, name, uint32_t, ages);                               \
    SPARR_OUTPUT(name##_show, name, uint32_t, void, shows);                       \
    static void large_##name##_visit_each_item_once(void) {                       \
        static name a;                                                            \
        static uint32_t shown[COUNT];                                             \
        const uint32_t eighth = 7, fourth = 3;                                    \
        for (uint32_t i = 0; i < COUNT; i++) name##_add(&a, (mote){.number = i}); \
        EXPECT_EQ(name##_age(&a, &eighth), (COUNT + 7) / 8);                      \
        EXPECT_EQ(name##_age(&a, &fourth), (COUNT + 3) / 4 - (COUNT + 7) / 8);    \
        expect_the_survivors(shown, name##_show(&a, shown, COUNT, NULL));         \
        name##_free(&a);                                                          \
    }
DEFINE_TEST(packed_tiles, SPARR_PACKED_TILES)
DEFINE_TEST(birth_tiles, SPARR_BIRTH_TILES)
DEFINE_TEST(stable_tiles, SPARR_STABLE_TILES)

int main(void) {
    RUN(large_packed_tiles_visit_each_item_once);
    RUN(large_birth_tiles_visit_each_item_once);
    RUN(large_stable_tiles_visit_each_item_once);
    return 0;
}
