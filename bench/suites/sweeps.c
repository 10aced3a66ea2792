/* The time of an update as one thing varies: occupancy, capacity, item size, or whether the
 * capacity is a power of two. A full pool is thinned at random, and then nothing dies. The update
 * touches 8 bytes, or twelve floats in the sweep of round capacities. */
#include "scenario.h"

static void plan_point(const options *chosen, const char *name, double x, shape form,
                       uint32_t survival_ppm) {
    const still point = {name, x, form, survival_ppm, {100000, 10000000, 100000000}};
    scenario_plan_still(&point, chosen);
}

static void plan(const options *chosen) {
    static const uint32_t survivals[] = {1000,   3000,   10000,  30000,  100000, 300000, 500000,
                                         700000, 800000, 900000, 950000, 990000, MILLION};
    /* Filling the largest pools would be most of a smoke run. */
    const size_t largest = chosen->size == SMOKE ? MILLION : 10 * MILLION;
    for (size_t i = 0; i < LENGTH(survivals); i++)
        plan_point(chosen, "occupancy", survivals[i] / 1e4, (shape){"drifter 20", largest / 10},
                   survivals[i]);
    for (size_t capacity = 1000; capacity <= largest; capacity *= 10)
        plan_point(chosen, "capacity", (double)capacity, (shape){"drifter 20", capacity}, MILLION);
    static const char *const drifters[] = {"drifter 8",  "drifter 16",  "drifter 32",
                                           "drifter 64", "drifter 128", "drifter 256"};
    for (size_t i = 0; i < LENGTH(drifters); i++)
        plan_point(chosen, "item-size", 8 << i, (shape){drifters[i], 100000}, MILLION);
    static const size_t rounds[] = {4000, 4096, 4200, 16000, 16384, 16800, 64000, 65536, 67200};
    for (size_t i = 0; i < LENGTH(rounds); i++)
        plan_point(chosen, "round-capacity", (double)rounds[i], (shape){"ember", rounds[i]},
                   MILLION);
}

BEFORE_MAIN void announce(void) { bench_suite(plan); }
