/* sparr_select, sparr_min, sparr_max and sparr_clamp keep their arguments' types, in C and in C++.
 * -DUNTYPED is for a compiler that cannot ask for a type, where only the values are right. */
#include "sparsearray.h"

#ifdef __cplusplus
#include <atomic>
#include <type_traits>
#define HAS_TYPE(x, T) std::is_same<decltype(x), T>::value
#elif defined(UNTYPED)
#define HAS_TYPE(x, T) true
#elif defined(__GNUC__) || defined(__TINYC__)
#define HAS_TYPE(x, T) __builtin_types_compatible_p(__typeof__(x), T)
#else
#define HAS_TYPE(x, T) _Generic(x, T : true, default : false)
#endif

/* The exit status is the first line that failed. No library header is used, since those do not
 * compile when the compiler hides its name. */
static int failed_line;
static void expect(bool holds, int line) {
    if (!holds && !failed_line) failed_line = line;
}
#define EXPECT(condition) expect(condition, __LINE__)
#define GIVES(call, T, wanted) (EXPECT((HAS_TYPE(call, T))), EXPECT((call) == (wanted)))

/* No narrower type can tell `low` from `high`. */
#define KEEPS(T, low_value, high_value)                 \
    do {                                                \
        const T low = low_value, high = high_value;     \
        GIVES(sparr_select(true, low, high), T, low);   \
        GIVES(sparr_select(false, low, high), T, high); \
        GIVES(sparr_min(low, high), T, low);            \
        GIVES(sparr_min(high, low), T, low);            \
        GIVES(sparr_max(low, high), T, high);           \
        GIVES(sparr_max(high, 0), T, high);             \
        GIVES(sparr_clamp(high, 0, low), T, low);       \
        GIVES(sparr_clamp(low, high, high), T, high);   \
        GIVES(sparr_clamp(low, 0, high), T, low);       \
    } while (0)

static void each_type_is_kept(void) {
    KEEPS(int32_t, INT32_MAX - 1, INT32_MAX);
    KEEPS(uint32_t, INT32_MAX, UINT32_C(0x80000000));
    KEEPS(int64_t, INT64_MAX - 1, INT64_MAX);
    KEEPS(uint64_t, UINT64_MAX - 1, UINT64_MAX);
    KEEPS(long long, INT64_MAX - 1, INT64_MAX);
    KEEPS(unsigned long long, UINT64_MAX - 1, UINT64_MAX);
    KEEPS(float, 0.5F, 0.75F);
    KEEPS(double, 1e300, 1.000000000000001e300);
    KEEPS(long double, 0.5L, 0.75L);
    GIVES(sparr_min(INT32_MIN, 1), int32_t, INT32_MIN);
    GIVES(sparr_max(INT64_MIN, -1), int64_t, -1);
}

static void mixed_types_convert_as_in_a_sum(void) {
    enum { THREE = 3 };
    const volatile float x = 0.75F;
    const uint8_t byte = 200;
    const int16_t small = -7;
    GIVES(sparr_select(x > 0, 1, 0), int, 1);
    GIVES(sparr_select(x > 0, -0.5F, 1), float, -0.5F);
    GIVES(sparr_max(x, 0), float, 0.75F);
    GIVES(sparr_min(x, 0.1), double, 0.1);
    GIVES(sparr_clamp(small, 0.5F, 1), float, 0.5F);
    GIVES(sparr_clamp(byte, 0, 1.5), double, 1.5);
    GIVES(sparr_min(byte, small), int, -7);
    GIVES(sparr_max(true, THREE), int, 3);
}

static void a_negative_number_is_less_than_an_unsigned_one(void) {
    const int32_t minus = -5;
    const uint32_t ten = 10, most = UINT32_MAX;
    const uint64_t wide = UINT64_MAX;
    GIVES(sparr_max(minus, ten), uint32_t, ten);
    GIVES(sparr_max(ten, minus), uint32_t, ten);
    GIVES(sparr_max(minus, most - 9), uint32_t, most - 9);
    GIVES(sparr_max(minus, wide - 9), uint64_t, wide - 9);
    GIVES(sparr_clamp(minus, 0, ten), uint32_t, 0);
    GIVES(sparr_clamp(most, minus, ten), uint32_t, ten);
    GIVES(sparr_clamp(ten, minus, 20), uint32_t, ten);
#ifndef UNTYPED
    GIVES(sparr_min(minus, ten), uint32_t, most - 4);
    GIVES(sparr_clamp(minus, -9, ten), uint32_t, most - 4);
    GIVES(sparr_clamp(minus, -3, ten), uint32_t, most - 2);
#endif
}

static void any_scalar_is_a_condition(void) {
    const uint64_t high_bit = UINT64_C(1) << 40;
    const int *volatile some = &failed_line;
    GIVES(sparr_select(high_bit, 1, 2), int, 1);
    GIVES(sparr_select(high_bit & 1, 1, 2), int, 2);
    GIVES(sparr_select(some, 1, 2), int, 1);
}

static void bit_fields_are_numbers(void) {
    static struct {
        unsigned flag : 1, whole : 32;
        signed int few : 5;
    } bits = {1, UINT32_MAX, -3};
    GIVES(sparr_select(bits.flag, bits.few, 0), int, -3);
    GIVES(sparr_max(bits.whole, bits.few), uint32_t, UINT32_MAX);
#ifdef __GNUC__
    static struct { __extension__ int64_t ticks : 40; } clock = {INT64_C(0x7000000001)};
    GIVES(sparr_max(clock.ticks, 0), int64_t, INT64_C(0x7000000001));
#endif
}

static int calls;
static int counted(int x) { return calls++, x; }

static void each_argument_is_evaluated_once(void) {
    EXPECT(sparr_select(counted(1), counted(2), counted(3)) == 2 && calls == 3);
    EXPECT(sparr_min(counted(1), counted(2)) == 1 && calls == 5);
    EXPECT(sparr_max(counted(1), counted(2)) == 2 && calls == 7);
    EXPECT(sparr_clamp(counted(1), counted(2), counted(3)) == 2 && calls == 10);
}

static void calls_nest(void) {
    const int a = 1, b = 2, c = 3;
    GIVES(sparr_clamp(sparr_max(a, sparr_min(b, c)), sparr_select(sparr_min(a, 0), c, a),
                      sparr_clamp(c, a, sparr_max(b, c))),
          int, 2);
}

static void the_functions_for_floats_remain(void) {
    float (*const lesser)(float, float) = sparr_min;
    EXPECT(lesser(1, 2) == 1);
#ifdef __cplusplus
    struct metres {
        operator float() const { return 2.5F; }
    };
    const std::atomic<float> shared(1.5F);
    GIVES(sparr_max(metres(), 0), float, 2.5F);
    GIVES(sparr_max(shared, 0), float, 1.5F);
    GIVES(sparr_max({}, 1), float, 1);
#else
    EXPECT(sparr_min((float[]){1, 2}[1], 3) == 2 && sparr_max(0, (float[]){1, 2, 3, 4}[3]) == 4);
    EXPECT(sparr_select((int[]){1, 0}[1], 1, 2) == 2 && sparr_clamp((float[]){1, 2}[1], 0, 1) == 1);
    GIVES(sparr_max(((int32_t[]){1, 20000001}[1]), 0), int32_t, 20000001);
#endif
}

int main(void) {
    each_type_is_kept();
    mixed_types_convert_as_in_a_sum();
    a_negative_number_is_less_than_an_unsigned_one();
    any_scalar_is_a_condition();
    bit_fields_are_numbers();
    each_argument_is_evaluated_once();
    calls_nest();
    the_functions_for_floats_remain();
    return failed_line;
}
