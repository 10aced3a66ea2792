/* The particle workloads. A program runs those whose shape it was linked with. */
#include "scenario.h"

static const churn workloads[] = {
    {"high", {"pxs", 10000}, 1, 10, {300, 10000, 100000}},
    {"low", {"pxs", 10000}, 50, 10, {3000, 100000, 1000000}},
    {"burst", {"pxs", 10000}, 2000, 10000, {500, 10000, 100000}},
    {"large", {"pxs", 1000000}, 1, 1000, {120, 500, 3000}},
    {"game", {"game", 100000}, 1, 500, {100, 400, 4000}},
};

static void plan(const options *chosen) {
    for (size_t i = 0; i < LENGTH(workloads); i++) scenario_plan_churn(&workloads[i], chosen);
}

BEFORE_MAIN void announce(void) { bench_suite(plan); }
