/* With floating-point exceptions unmasked, a kernel traps only where a plain loop would. */
#define _GNU_SOURCE
#include "plain_loop.h"

#include <fenv.h>

static inline bool pushed(mote *m, const float *force) {
    if (m->mass != 0) m->x += *force / m->mass;
    return m->life < 2;
}
TRIALS(pushed, float, ALL_TILES);

static void a_guarded_division_does_not_trap(void) {
    const float force = 4, none = 0;
    feenableexcept(FE_DIVBYZERO);
    try_pushed(&force);
    fedisableexcept(FE_ALL_EXCEPT);
    feenableexcept(FE_INVALID);
    try_pushed(&none);
    fedisableexcept(FE_ALL_EXCEPT);
}

static inline bool scaled(mote *m, const float *scale) {
    if (m->mass < 2) m->x = m->mass * *scale;
    return m->life < 2;
}
TRIALS(scaled, float, SOME_ARRAYS);

static void a_guarded_product_does_not_trap(void) {
    const float scale = 3e38F;
    feenableexcept(FE_OVERFLOW);
    try_scaled(&scale);
    fedisableexcept(FE_ALL_EXCEPT);
}

int main(void) {
    RUN_KEEPING_MEMORY(a_guarded_division_does_not_trap);
    RUN_KEEPING_MEMORY(a_guarded_product_does_not_trap);
    return 0;
}
