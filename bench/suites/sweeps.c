/* The time of an update as one thing varies: occupancy, capacity, item size, or whether the
 * capacity is a power of two. */
#include "scenario.h"

enum { MILLION = 1000000 };

/* The first frame fills the pool and thins it out; the timed ones neither add nor delete. */
static void plan_point(const options *chosen, const char *name, double x, shape form,
                       uint32_t survival_ppm) {
    static const uint64_t work[SIZES] = {100000, 10000000, 100000000};
    /* Some containers pay for holes too. */
    const uint64_t work_a_frame = form.capacity * survival_ppm / MILLION + form.capacity / 50;
    const uint64_t frames = chosen->frames ? chosen->frames : work[chosen->size] / work_a_frame + 1;
    const scenario scene = {.name = name,
                            .x = x,
                            .form = form,
                            .seed = chosen->seed,
                            .frames = frames + 1,
                            .untimed = 1,
                            .period = frames + 1,
                            .batch = form.capacity,
                            .survival_ppm = survival_ppm};
    scenario_plan(&scene, chosen);
}

static void plan(const options *chosen) {
    static const uint32_t survivals[] = {1000,   3000,   10000,  30000,  100000, 300000,
                                         500000, 700000, 900000, 990000, MILLION};
    for (size_t i = 0; i < LENGTH(survivals); i++)
        plan_point(chosen, "occupancy", survivals[i] / 1e4, (shape){"drifter", 20, MILLION},
                   survivals[i]);
    for (size_t capacity = 1000; capacity <= 10000000; capacity *= 10)
        plan_point(chosen, "capacity", (double)capacity, (shape){"drifter", 20, capacity}, MILLION);
    for (size_t bytes = 8; bytes <= 256; bytes *= 2)
        plan_point(chosen, "item-size", (double)bytes, (shape){"drifter", bytes, 100000}, MILLION);
    static const size_t rounds[] = {4000, 4096, 4200, 16000, 16384, 16800, 64000, 65536, 67200};
    for (size_t i = 0; i < LENGTH(rounds); i++)
        plan_point(chosen, "round-capacity", (double)rounds[i], (shape){"ember", 48, rounds[i]},
                   MILLION);
}

BEFORE_MAIN void announce(void) { bench_suite(plan); }
