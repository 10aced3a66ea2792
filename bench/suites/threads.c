/* One thread against two on full pools of twelve floats, from work too small to share upwards. */
#include "scenario.h"

static void plan(const options *chosen) {
    for (size_t capacity = 16384; capacity <= 1048576; capacity *= 8) {
        const still point = {"threads",
                             (double)capacity,
                             {"ember", capacity},
                             MILLION,
                             {100000, 100000000, 1000000000}};
        scenario_plan_still(&point, chosen);
    }
}

BEFORE_MAIN void announce(void) { bench_suite(plan); }
