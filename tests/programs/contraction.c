/* Built for a processor with fused multiply-add, which the compiler may use where it likes. Equal
 * items must still get equal results, however many share a tile. */
#include "plain_loop.h"

/* GCC fuses a product whose uses lie in one basic block, which these do only in vector code. */
static inline bool flies(mote *m, const float *dt) {
    const float pull = m->mass * *dt;
    if (m->life > 2)
        m->x += pull;
    else
        m->mass -= pull;
    return false;
}

static inline bool flies_out(float *out, const mote *m, const float *dt) {
    mote copy = *m;
    flies(&copy, dt);
    *out = m->life > 2 ? copy.x : copy.mass;
    return true;
}

static inline mote sample(const float *dt) {
    const mote m = {NULL, 0, *dt > 0 ? 3 : 0, 0.1F, 1 + *dt};
    return m;
}

static inline void flies_in(mote *m, uint32_t i, const float *dt) {
    *m = sample(dt);
    m->life += (int32_t)(i % 4);
    m->mass += (float)(int32_t)(i >> 20);
    flies(m, dt);
}

static mote items[MOST];
static float floats[MOST];

static void expect_alike(size_t (*run)(size_t count, float dt)) {
    static const size_t counts[] = {1, 2, 3, 5, 8, 9, 17, 31, 40, 63, 64, 65, 130, 259};
    for (int step = 1; step < 40; step++) {
        const float dt = 0.0173F * (float)step;
        run(1, dt);
        const float alone = floats[0];
        for (size_t i = 0; i < LENGTH(counts); i++) {
            EXPECT_EQ(run(counts[i], dt), counts[i]);
            for (size_t j = 0; j < counts[i]; j++) EXPECT(floats[j] == alone);
        }
    }
}

static size_t list_xs(size_t count) {
    for (size_t i = 0; i < count; i++) floats[i] = items[i].x;
    return count;
}

#define DEFINE_FLIGHT(family, name, unused)                                         \
    SPARR_UPDATE(name##_fly, name, float, flies);                                   \
    SPARR_OUTPUT(name##_show, name, float, float, flies_out);                       \
    static name *fill_##name(size_t count, float dt) {                              \
        name *const a = name##_all();                                               \
        snprintf(context, sizeof context, #name " with %u items", (unsigned)count); \
        name##_clear(a);                                                            \
        while (count--) name##_add(a, sample(&dt));                                 \
        return a;                                                                   \
    }                                                                               \
    static size_t update_##name(size_t count, float dt) {                           \
        name##_fly(fill_##name(count, dt), &dt);                                    \
        return list_xs(name##_pack(name##_all(), items, MOST));                     \
    }                                                                               \
    static size_t output_##name(size_t count, float dt) {                           \
        return name##_show(fill_##name(count, dt), floats, count, &dt);             \
    }
#define DEFINE_LAUNCH(family, name, unused)                     \
    SPARR_SPAWN(name##_launch, name, float, flies_in);          \
    static size_t spawn_##name(size_t count, float dt) {        \
        name##_launch(fill_##name(0, dt), count, &dt);          \
        return list_xs(name##_pack(name##_all(), items, MOST)); \
    }
ALL_TILES(DEFINE_FLIGHT, )
SWARM_TILES(DEFINE_LAUNCH, )
#define EXPECT_ALIKE(family, name, kernel) expect_alike(kernel##_##name);

static void an_update_does_not_depend_on_how_full_a_tile_is(void) {
    ALL_TILES(EXPECT_ALIKE, update)
}
static void an_output_does_not_depend_on_how_full_a_tile_is(void) {
    ALL_TILES(EXPECT_ALIKE, output)
}
static void a_spawn_does_not_depend_on_how_full_a_tile_is(void) { SWARM_TILES(EXPECT_ALIKE, spawn) }

int main(void) {
    RUN_KEEPING_MEMORY(an_update_does_not_depend_on_how_full_a_tile_is);
    RUN_KEEPING_MEMORY(an_output_does_not_depend_on_how_full_a_tile_is);
    RUN_KEEPING_MEMORY(a_spawn_does_not_depend_on_how_full_a_tile_is);
    return 0;
}
