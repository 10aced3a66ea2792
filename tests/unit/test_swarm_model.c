#include "suites.h"
#include "swarm/player.h"

#ifdef EVERY_CAPACITY
enum { SEEDS = 10 };
#else
enum { SEEDS = 2 };
#endif

static void swarms_of_one_order_follow_the_model_and_each_other(void) {
    for (size_t i = 0; i < (size_t)SEEDS * ORDERS; i++)
        play_side_by_side((order)(i % ORDERS),
                          (script){.seed = i + 1, .operations = 100, .short_of_memory = true});
}

void test_swarm_model(void) { RUN(swarms_of_one_order_follow_the_model_and_each_other); }
