/* No finite argument makes the maths raise an exception that a program may have unmasked, in scalar
 * code or in a loop that vectorises. Nothing here wraps, so it also suits -fsanitize=integer. */
#include "sparsearray.h"

#include <fenv.h>
#include <float.h>
#include <stdio.h>

static const volatile float sizes[] = {0,          1e-45f, 1e-40f, FLT_MIN, 1e-20f, 0.3f,
                                       1,          2,      25,     88.7f,   100,    4194303.5f,
                                       8388607.5f, 3e9f,   1e30f,  FLT_MAX};
enum { VALUES = 2 * sizeof sizes / sizeof *sizes, PAIRS = VALUES * VALUES };
static float xs[PAIRS], ys[PAIRS];
static uint32_t seeds[PAIRS];
static const float keys[] = {1, 4, -2};
float results[PAIRS];

/* From version 19 Clang multiplies before it clamps, so a curve and a colour get sizes under 1e30.
 */
#define FUNCTIONS(X)                          \
    X(select, sparr_select(x < y, x, y))      \
    X(clamp, sparr_clamp(x, -1, y))           \
    X(floor, sparr_floor(x))                  \
    X(sqrt, sparr_sqrt(x))                    \
    X(rsqrt, sparr_rsqrt(x))                  \
    X(sin, sparr_sin(x))                      \
    X(cos, sparr_cos(x))                      \
    X(atan2, sparr_atan2(y, x))               \
    X(exp, sparr_exp(x))                      \
    X(random, sparr_random(&seeds[i]))        \
    X(curve, sparr_curve(keys, 3, x * 1e-9f)) \
    X(rgba, (float)(sparr_rgba(x * 1e-9f, y * 1e-9f, 0, 1) >> 8))

#define DEFINE(name, call)                             \
    static inline void name##_one(int i) {             \
        const float x = xs[i], y = ys[i];              \
        (void)x, (void)y, results[i] = (call);         \
    }                                                  \
    static void name##_all(void) {                     \
        for (int i = 0; i < PAIRS; i++) name##_one(i); \
    }
FUNCTIONS(DEFINE)

/* The pointers are volatile so that the work stays between the calls that clear and test the flags.
 */
static int raises(const char *name, void (*volatile one)(int), void (*volatile all)(void)) {
    const int traps = FE_DIVBYZERO | FE_INVALID | FE_OVERFLOW;
    for (int i = 0; i <= PAIRS; i++) {
        feclearexcept(traps);
        if (i < PAIRS)
            one(i);
        else
            all();
        if (!fetestexcept(traps)) continue;
        if (i < PAIRS)
            printf("%s raises %d for x = %g, y = %g\n", name, fetestexcept(traps), (double)xs[i],
                   (double)ys[i]);
        else
            printf("%s raises %d in a loop\n", name, fetestexcept(traps));
        return 1;
    }
    return 0;
}

static float value(int i) { return i % 2 ? -sizes[i / 2] : sizes[i / 2]; }

int main(void) {
    int failures = 0;
    for (int i = 0; i < PAIRS; i++) {
        xs[i] = value(i % VALUES), ys[i] = value(i / VALUES);
        seeds[i] = UINT32_MAX - (uint32_t)i;
    }
#define TRY(name, call) failures += raises(#name, name##_one, name##_all);
    FUNCTIONS(TRY)
    return failures;
}
