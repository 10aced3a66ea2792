/* Each function of bench/idioms.h as a kernel, for the test of tools/check-simd. */
#include "../../../bench/idioms.h"

#ifndef KIND
#define KIND SPARR_PACKED_TILES
#endif

SPARR_SWARM(motes, mote, KIND);
SPARR_SWARM(stars, star, KIND);
SPARR_SWARM(darts, dart, KIND);
SPARR_SWARM(balls, ball, KIND);
SPARR_SWARM(streaks, streak, KIND);

#define UPDATE(fn, item)                          \
    SPARR_UPDATE(fn##_all, item##s, weather, fn); \
    size_t run_##fn(item##s *a, const weather *w) { return fn##_all(a, w); }
#define OUTPUT(fn, element)                                                 \
    SPARR_OUTPUT(fn##_all, motes, element, weather, fn);                    \
    size_t run_##fn(motes *a, element *out, size_t max, const weather *w) { \
        return fn##_all(a, out, max, w);                                    \
    }
#define SPAWN(fn, item)                          \
    SPARR_SPAWN(fn##_all, item##s, weather, fn); \
    size_t run_##fn(item##s *a, size_t n, const weather *w) { return fn##_all(a, n, w); }

UPDATES(UPDATE)
OUTPUTS(OUTPUT)
SPAWNS(SPAWN)
