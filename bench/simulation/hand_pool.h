/* hand_tiles.h as a container, where it can run. */
#include "particle.h"

#define MOVES true
#if defined(EMBER) || defined(DRIFTER) || defined(OWN_PARTICLE) || !defined(__x86_64__)
#define KIND "baseline"
#ifdef __x86_64__
#define MISSING "written for PXS and game particles only"
#else
#define MISSING "no AVX2"
#endif
#include "simulation.h"
#else
#define NOT_RUN            \
    (__builtin_cpu_init(), \
     __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") ? NULL : "no AVX2")
#include "hand_tiles.h"

#include "by_hand.h"
#endif
