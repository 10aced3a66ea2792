/* The particle workloads. A program runs those whose shape it was linked with. */
#include "scenario.h"

static const struct {
    const char *name;
    shape form;
    uint64_t period, batch, frames[SIZES];
} workloads[] = {
    {"high", {"pxs", 20, 10000}, 1, 10, {300, 10000, 100000}},
    {"low", {"pxs", 20, 10000}, 50, 10, {3000, 100000, 1000000}},
    {"burst", {"pxs", 20, 10000}, 2000, 10000, {500, 10000, 100000}},
    {"large", {"pxs", 20, 1000000}, 1, 1000, {120, 500, 3000}},
    {"game", {"game", 32, 100000}, 1, 500, {100, 400, 4000}},
};

static uint64_t chosen_or(uint64_t chosen, uint64_t own) { return chosen ? chosen : own; }

static void plan(const options *chosen) {
    for (size_t i = 0; i < LENGTH(workloads); i++) {
        const scenario scene = {.name = workloads[i].name,
                                .form = workloads[i].form,
                                .seed = chosen->seed,
                                .frames =
                                    chosen_or(chosen->frames, workloads[i].frames[chosen->size]),
                                .period = chosen_or(chosen->period, workloads[i].period),
                                .batch = chosen_or(chosen->batch, workloads[i].batch)};
        scenario_plan(&scene, chosen);
    }
}

BEFORE_MAIN void announce(void) { bench_suite(plan); }
