/* Simulations as the suites see them, without the types of their particles and containers.
 *
 * Each container file is compiled once for each shape, which is a kind of particle and a capacity,
 * so that both are constants in its code, as they would be in a game. */
#ifndef SCENARIO_H
#define SCENARIO_H

#include "harness/bench.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    const char *particle;
    size_t item_size, capacity;
} shape;

typedef struct {
    const char *name;
    double x;
    shape form;
    uint64_t seed, frames, period, batch;
    uint64_t untimed;      /* frames at the start that only set the scene */
    uint32_t survival_ppm; /* for drifters: how many in a million outlive their first frame */
} scenario;

typedef struct {
    contender who;
    shape form;
    bool ordered;
    const char *not_run; /* the reason, or NULL */
    sample (*run)(const scenario *scene);
} simulation;

void scenario_offer(simulation container);
void scenario_offer_reference(simulation reference);

/* Adds a case for each container that was linked with the scenario's shape. */
void scenario_plan(const scenario *scene, const options *chosen);

#ifdef __cplusplus
}
#endif
#endif
