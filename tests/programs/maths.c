/* The maths for kernels. Each argument names a test. One kernel calls every function, since that is
 * quick to compile; with -DAPART each function has a kernel of its own. */
#include "sparsearray.h"

#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(condition) expect(condition, #condition, __LINE__)
#define SAME(got, wanted) EXPECT(bits_of(got) == bits_of(wanted))

static void expect(bool holds, const char *what, int line) {
    if (holds) return;
    printf("line %d: %s\n", line, what);
    exit(1);
}

static uint32_t bits_of(float x) {
    uint32_t bits;
    memcpy(&bits, &x, sizeof x);
    return bits;
}

static float float_of(uint32_t bits) {
    float x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

static uint64_t state;
static uint32_t draw(void) {
    state = state * UINT64_C(6364136223846793005) + 1;
    return (uint32_t)(state >> 32);
}

/* In (-limit, limit). It is rounded once, so it is the same everywhere. */
static float within(int limit) { return (float)(((double)draw() / 2147483648.0 - 1) * limit); }
static float positive(void) { return float_of(1 + draw() % 0x7f7fffff); }

static const float keys[] = {1, 4, -2, 0.1f, 0.1f};

static void near(const char *name, float x, float got, double wanted, double error) {
    if (fabs((double)got - wanted) <= error) return;
    printf("%s of %.9g is %.9g, not %.9g\n", name, (double)x, (double)got, wanted);
    exit(1);
}

static void errors_are_within_bounds(void) {
    for (int i = 0; i < 50000; i++) {
        /* -ffast-math takes denormals for 0. */
        const float x = within(100), y = within(100), any = fmaxf(positive(), FLT_MIN);
        const float power = within(88) + 0.7f, t = fabsf(within(1)), tall = y * sparr_rsqrt(any);
        const double root = sqrt((double)any), grown = exp((double)power), at = (double)t * 4;
        near("floor", x, sparr_floor(x), floor((double)x), 0);
        near("floor", -any, sparr_floor(-any), floor((double)-any), 0);
        near("sqrt", any, sparr_sqrt(any), root, 1e-6 * root);
        near("rsqrt", any, sparr_rsqrt(any), 1 / root, 1e-6 / root);
        near("sin", x, sparr_sin(x), sin((double)x), 1e-5);
        near("cos", x, sparr_cos(x), cos((double)x), 1e-5);
        near("atan2", y, sparr_atan2(y, x), atan2((double)y, (double)x), 1e-5);
        near("atan2", tall, sparr_atan2(tall, x), atan2((double)tall, (double)x), 1e-5);
        near("exp", power, sparr_exp(power), grown, 1e-5 * grown);
        near("rgba", t, (float)sparr_rgba(t, 0, 0, 0), (double)t * 255, 0.5001);
        const double from = (double)keys[(int)at], to = (double)keys[(int)ceil(at)];
        near("curve", t, sparr_curve(keys, 5, t), from + (to - from) * (at - floor(at)), 1e-6);
        EXPECT(fabsf(sparr_sin(any)) <= 1 && fabsf(sparr_cos(any)) <= 1);
    }
}

/* A float holds the square of a whole number only if that number's odd part is under 4096. */
static void roots_of_squares_are_exact(void) {
    for (int odd = 1; odd < 4096; odd += 2)
        for (int power = -74; ldexp(odd, power) < 0x1p64; power++) {
            const float root = ldexpf((float)odd, power), square = root * root;
            near("sqrt", square, sparr_sqrt(square), (double)root, 0);
        }
}

static void functions_of_zero_are_exact(void) {
    const volatile float zero = 0;
    SAME(sparr_sin(zero), 0), SAME(sparr_cos(zero), 1), SAME(sparr_exp(zero), 1);
}

/* Each has both signs. tcc takes neither NAN nor INFINITY for a constant. */
enum { SPECIALS = 20 };
static float special(size_t i) {
    const float sizes[SPECIALS / 2] = {0,          1e-45f, 1e-40f,  FLT_MIN,  1,
                                       8388607.5f, 3e9f,   FLT_MAX, INFINITY, NAN};
    return float_of(bits_of(sizes[i / 2]) ^ (uint32_t)i << 31);
}

static void special_values_give_what_is_documented(void) {
    for (size_t i = 0; i < SPECIALS; i++) {
        const volatile float x = special(i);
        const bool usual = x > 0 && x <= FLT_MAX, low = !(x > 0);
        const double root = sqrt((double)x);
        SAME(sparr_select(true, x, 2), x), SAME(sparr_select(false, 2, x), x);
        SAME(sparr_min(NAN, x), x), SAME(sparr_max(NAN, x), x);
        SAME(sparr_min(x, NAN), NAN), SAME(sparr_max(x, NAN), NAN);
        SAME(sparr_clamp(x, 0, 1), low ? 0 : fminf(x, 1));
        SAME(sparr_floor(x), isnan(x) ? x : floorf(x));
        if (usual) near("sqrt", x, sparr_sqrt(x), root, 1e-6 * root);
        if (usual) near("rsqrt", x, sparr_rsqrt(x), 1 / root, 1e-6 / root);
        if (!usual) SAME(sparr_sqrt(x), low ? 0 : x), SAME(sparr_rsqrt(x), 0);
        if (fabsf(x) < 1) SAME(sparr_sin(x), x), SAME(sparr_cos(x), 1), SAME(sparr_exp(x), 1);
        if (!(fabsf(x) <= 1)) SAME(sparr_sin(x), 0), SAME(sparr_cos(x), 1);
        if (!(fabsf(x) <= 1)) SAME(sparr_exp(x), low ? 0 : INFINITY);
        SAME(sparr_curve(keys, 4, x), keys[x >= 1 ? 3 : 0]),
            SAME(sparr_curve(keys + 4, 1, x), keys[4]);
        SAME(sparr_curve(NULL, 0, x), 0), SAME(sparr_curve(NULL, INT_MIN, x), 0);
        EXPECT(sparr_rgba(x, x, x, x) == (x >= 1 ? UINT32_MAX : 0));
        for (size_t j = 0; j < SPECIALS; j++) {
            const float y = special(j);
            const double angle = isnan(x) || isnan(y) ? 0 : atan2((double)y, (double)x);
            near("atan2", y, sparr_atan2(y, x), angle, 1e-5);
            EXPECT(!signbit(sparr_atan2(y, x)) == !signbit(angle));
        }
    }
    SAME(sparr_sqrt(1), 1), SAME(sparr_sqrt(16), 4), SAME(sparr_rsqrt(0.25f), 2);
    SAME(sparr_min(0, -0.0f), -0.0f), SAME(sparr_clamp(2.0f, 3, 1), 1),
        SAME(sparr_lerp(2, 4, 2), 6);
    SAME(sparr_exp(-87.33655f), 0), SAME(sparr_exp(88.72284f), INFINITY);
    EXPECT(isnormal(sparr_exp(-87.33654f)) && isnormal(sparr_exp(88.72283f)));
    EXPECT(sparr_rgba(0.2f, 0.4f, 0.5f, 0.8f) == 0xcc806633);
}

enum { STREAMS = 256, DRAWS = 256, LAGS = 4, SIDE = 16 };
static float streams[STREAMS][DRAWS];

/* Pairs of numbers, `apart` seeds and `lag` draws from each other, must be uncorrelated and fill a
 * square evenly. Each bound is five standard deviations. */
static void pairs_are_unrelated(int apart, int lag, float magnify) {
    int cells[SIDE * SIDE] = {0};
    double pairs = 0, product = 0, chi = 0;
    for (int s = 0; s + apart < STREAMS; s++)
        for (int d = LAGS; d < DRAWS - LAGS; d++) {
            float a = streams[s][d] * magnify, b = streams[s + apart][d + lag] * magnify;
            a -= (float)(int32_t)a, b -= (float)(int32_t)b;
            cells[(int)(a * (float)SIDE) * SIDE + (int)(b * (float)SIDE)]++;
            pairs++, product += ((double)a - 0.5) * ((double)b - 0.5);
        }
    const double each = pairs / (SIDE * SIDE), freedom = SIDE * SIDE - 1;
    for (int c = 0; c < SIDE * SIDE; c++) chi += (cells[c] - each) * (cells[c] - each) / each;
    EXPECT(fabs(product) * 12 < 5 * sqrt(pairs));
    EXPECT(fabs(chi - freedom) < 5 * sqrt(2 * freedom));
}

static void neighbouring_seeds_give_unrelated_streams(void) {
    double from_zero = 0;
    for (uint32_t s = 0; s < STREAMS; s++) {
        uint32_t seed = s;
        for (int d = 0; d < DRAWS; d++) {
            streams[s][d] = sparr_random(&seed);
            EXPECT(streams[s][d] >= 0 && streams[s][d] < 1);
        }
    }
    for (int d = 0; d < DRAWS; d++) from_zero += (double)streams[0][d] - 0.5;
    EXPECT(fabs(from_zero) < 5 * sqrt((double)DRAWS / 12));
    for (int apart = 0; apart < 3; apart++)
        for (int lag = apart ? -LAGS : 1; lag <= LAGS; lag++) pairs_are_unrelated(apart, lag, 1);
    pairs_are_unrelated(1, 0, 65536), pairs_are_unrelated(0, 1, 65536);
}

#define FUNCTIONS(X)                                             \
    X(select, sparr_select(s->x < s->t, s->x * s->y, s->t))      \
    X(min, sparr_min(s->x, s->y))                                \
    X(max, sparr_max(s->x, s->y))                                \
    X(clamp, sparr_clamp(s->x, s->t, s->y))                      \
    X(lerp, sparr_lerp(s->x, s->y, s->t))                        \
    X(floor, sparr_floor(s->x))                                  \
    X(sqrt, sparr_sqrt(s->x))                                    \
    X(rsqrt, sparr_rsqrt(s->x))                                  \
    X(sin, sparr_sin(s->x))                                      \
    X(cos, sparr_cos(s->x))                                      \
    X(atan2, sparr_atan2(s->y, s->x))                            \
    X(exp, sparr_exp(s->x))                                      \
    X(random, sparr_random(&s->seed))                            \
    X(curve, sparr_curve(keys, 5, s->t))                         \
    X(given_curve, sparr_curve(given->keys, given->count, s->t)) \
    X(rgba, float_of(sparr_rgba(s->t, s->x, s->y, 0) | 0x3f000000))

/* Selections of other types than float. Each has a kernel of its own. */
#define OTHER_TYPES(X)                                                                            \
    X(integers, (float)(sparr_max((int32_t)s->seed, -20000001) % 4096 +                           \
                        (int32_t)(sparr_select(s->x < 0, s->seed, 0xff8040c1) & 255) +            \
                        (int32_t)(sparr_clamp((int32_t)s->seed, 0, bits_of(s->y)) & 255) +        \
                        sparr_select(s->t < 0, 1, 0)))                                            \
    X(doubles, (float)(sparr_clamp(s->x, 0.1, 70.7) + sparr_min(s->y, 0.5) +                      \
                       sparr_select(s->t < 0, -0.7, 1)))                                          \
    X(wide_integers,                                                                              \
      (float)(int32_t)((sparr_max((int64_t)s->seed << 9, INT64_C(1) << 40) & 0xffff) +            \
                       (int64_t)(sparr_min(s->seed * UINT64_C(0x100000000), UINT64_C(1) << 63) >> \
                                 48)))

#define RESULT(name, call) float name##_result;
typedef struct {
    float x, y, t;
    uint32_t seed, mark;
    FUNCTIONS(RESULT)
    OTHER_TYPES(RESULT)
} sample;

typedef struct {
    const float *keys;
    int count;
} curve;

enum { SAMPLES = 8192 };
SPARR_SWARM(samples, sample, SPARR_STABLE_TILES);

/* Nothing else shifts by 27, so that shift on a vector shows that the loop was vectorised. */
#define KERNEL(name, work)                                \
    static bool name##_step(sample *s, const void *ctx) { \
        const curve *const given = (const curve *)ctx;    \
        (void)given, s->mark <<= 27;                      \
        work return false;                                \
    }                                                     \
    SPARR_UPDATE(name##_lanes, samples, void, name##_step);
#define CALL(name, call) s->name##_result = (call);
#define OWN_KERNEL(name, call) KERNEL(name, CALL(name, call))
OTHER_TYPES(OWN_KERNEL)
#ifdef APART
FUNCTIONS(OWN_KERNEL)
#define KERNELS_TO_RUN(X) FUNCTIONS(X) OTHER_TYPES(X)
#else
KERNEL(every, FUNCTIONS(CALL))
#define KERNELS_TO_RUN(X) \
    X(every, )            \
    OTHER_TYPES(X)
#endif

/* Processors differ in the NaN that arithmetic makes. */
static uint32_t settled(float x) { return isnan(x) ? UINT32_MAX : bits_of(x); }

static float input(int limit) {
    const uint32_t kind = draw() % 8;
    if (kind == 0) return special(draw() % SPECIALS);
    return kind == 1 ? float_of(draw()) : within(limit);
}

static void lanes_and_scalar_code_give_the_pinned_bits(void) {
    static samples pool;
    static sample scalar[SAMPLES];
    static samples_id ids[SAMPLES];
    static volatile int count = 4;
    const curve given = {keys, count};
    uint32_t digest = 0;
    for (size_t i = 0; i < SAMPLES; i++) {
        sample *const s = &scalar[i];
        s->x = input(100), s->y = input(100), s->t = input(1), s->seed = draw();
        ids[i] = samples_add(&pool, *s);
#define STEP(name, call) name##_step(s, &given);
        KERNELS_TO_RUN(STEP)
    }
    /* Half of the tiles have holes. */
    for (size_t i = 0; i < SAMPLES / 2; i += 9) samples_delete(&pool, ids[i]);
#define RUN(name, call) name##_lanes(&pool, &given);
    KERNELS_TO_RUN(RUN)
    for (size_t i = 0; i < SAMPLES; i++) {
        sample lane;
        if (!samples_get(&pool, ids[i], &lane)) continue;
#define COMPARE(name, call)                                                  \
    EXPECT(settled(lane.name##_result) == settled(scalar[i].name##_result)); \
    digest = (digest ^ digest >> 15 ^ settled(lane.name##_result)) * 0x9e3779b9;
        FUNCTIONS(COMPARE)
        OTHER_TYPES(COMPARE)
    }
    samples_free(&pool);
    printf("digest %08lx\n", (unsigned long)digest);
    EXPECT(digest == 0x96338f2a);
}

int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++) {
        state = 1;
        if (!strcmp(argv[i], "bits"))
            lanes_and_scalar_code_give_the_pinned_bits();
        else if (!strcmp(argv[i], "errors"))
            errors_are_within_bounds();
        else if (!strcmp(argv[i], "exact"))
            roots_of_squares_are_exact(), functions_of_zero_are_exact();
        else if (!strcmp(argv[i], "specials"))
            special_values_give_what_is_documented();
        else if (!strcmp(argv[i], "random"))
            neighbouring_seeds_give_unrelated_streams();
        else
            return 2;
    }
    return 0;
}
