/* The benchmark's hand-written tiles are a fair limit only if they do all that a swarm does. */
#include "../unit/check.h"

#ifndef BIRTH
#define BIRTH true
#endif
#include "particle.h"

#include "hand_tiles.h"

#if BIRTH
SPARR_SWARM(swarm, particle, SPARR_BIRTH_TILES);
#else
SPARR_SWARM(swarm, particle, SPARR_PACKED_TILES);
#endif
static inline bool step(particle *p, const void *ctx) { return (void)ctx, particle_step(p); }
SPARR_UPDATE(step_all, swarm, void, step);

static pool hand;
static swarm library;

static void expect_the_same_ids_and_vertices(void) {
    static vertex drawn[CAPACITY + 7];
    size_t slot = 0, i = 0;
    EXPECT_EQ(pool_draw(&hand, drawn), swarm_count(&library));
    SPARR_FOREACH_ID(swarm, &library, id) {
        particle p = {0};
        while (BIRTH && !(hand.live[slot / 64] >> slot % 64 & 1)) slot++;
        EXPECT_EQ(hand.ids[slot], id.bits);
        EXPECT_EQ(hand.slot_of[index_of(id.bits)], slot++);
        EXPECT(swarm_get(&library, id, &p));
        const vertex wanted = particle_draw(&p);
        EXPECT_EQ(vertex_sum(drawn[i++]), vertex_sum(wanted));
    }
}

int main(void) {
    uint64_t random = 1;
    begin_test("hand_written_tiles_have_a_swarms_ids_and_order");
    swarm_set_limit(&library, CAPACITY);
    for (int frame = 0; frame < 1500; frame++) {
        for (int i = frame % 500 ? frame % 3 : CAPACITY; i > 0; i--) {
            const particle p = particle_spawn(&random, NULL);
            EXPECT_EQ(pool_add(&hand, p), swarm_add(&library, p).bits != 0);
        }
        pool_update(&hand);
        step_all(&library, NULL);
        expect_the_same_ids_and_vertices();
    }
    swarm_free(&library);
    return 0;
}
