/* sparr_select, sparr_min, sparr_max and sparr_clamp, for every type of number. Each converts its
 * arguments as + would, and calls the function for that type. */
#pragma once

#include "../base/memory.h"

SPARR_INLINE_ uint32_t sparr_float_bits_(float x) {
    uint32_t bits;
    SPARR_MEMCPY_(&bits, &x, sizeof x);
    return bits;
}

SPARR_INLINE_ float sparr_float_of_(uint32_t bits) {
    float x;
    SPARR_MEMCPY_(&x, &bits, sizeof x);
    return x;
}

/* Each blend is c ? a : b. Given that operator, GCC would move the work for a and b into branches,
 * and then not vectorise it. */
SPARR_INLINE_ float sparr_blend_(bool c, float a, float b) {
    const uint32_t mask = 0 - (uint32_t)c;
    return sparr_float_of_((sparr_float_bits_(a) & mask) | (sparr_float_bits_(b) & ~mask));
}

SPARR_INLINE_ double sparr_blend_doubles_(bool c, double a, double b) {
    const uint64_t mask = 0 - (uint64_t)c;
    uint64_t first = 0, second = 0;
    SPARR_MEMCPY_(&first, &a, sizeof a);
    SPARR_MEMCPY_(&second, &b, sizeof b);
    first = (first & mask) | (second & ~mask);
    SPARR_MEMCPY_(&a, &first, sizeof a);
    return a;
}

#define SPARR_BLEND_INTEGERS_(T, c, a, b) (((a) & (T)(-(int)(c))) | ((b) & ~(T)(-(int)(c))))

/* The name of one type's function. C++ overloads it instead. */
#ifdef __cplusplus
#define SPARR_FOR_(function, type) function
#else
#define SPARR_FOR_(function, type) function##type
#endif

/* The functions for T. `blend` and `compared` both mean c ? a : b, the second where c compares a
 * and b. Beside each number goes whether its own type was signed, so that a negative one is still
 * the lesser once it has wrapped round in an unsigned T. */
#define SPARR_SELECTIONS_(T, type, blend, compared)                                                \
    SPARR_INLINE_ T SPARR_FOR_(sparr_select_, type)(bool c, T a, T b) { return blend; }            \
    SPARR_INLINE_ bool SPARR_FOR_(sparr_below_, type)(T a, bool a_signed, T b, bool b_signed) {    \
        if ((T)-1 < 1) return a < b;                                                               \
        const bool a_wrapped = a_signed & (a > (T)-1 / 2), b_wrapped = b_signed & (b > (T)-1 / 2); \
        return (a_wrapped & !b_wrapped) | ((a_wrapped | !b_wrapped) & (a < b));                    \
    }                                                                                              \
    SPARR_INLINE_ T SPARR_FOR_(sparr_lesser_, type)(T a, bool a_signed, T b, bool b_signed) {      \
        const bool c = SPARR_FOR_(sparr_below_, type)(a, a_signed, b, b_signed);                   \
        return compared;                                                                           \
    }                                                                                              \
    SPARR_INLINE_ T SPARR_FOR_(sparr_greater_, type)(T a, bool a_signed, T b, bool b_signed) {     \
        const bool c = SPARR_FOR_(sparr_below_, type)(b, b_signed, a, a_signed);                   \
        return compared;                                                                           \
    }                                                                                              \
    SPARR_INLINE_ T SPARR_FOR_(sparr_clamp_, type)(T a, bool a_signed, T b, bool b_signed, T high, \
                                                   bool high_signed) {                             \
        const bool c = SPARR_FOR_(sparr_below_, type)(b, b_signed, a, a_signed);                   \
        const bool raised_signed = (c & a_signed) | (!c & b_signed);                               \
        return SPARR_FOR_(sparr_lesser_, type)(compared, raised_signed, high, high_signed);        \
    }
#define SPARR_INTEGER_SELECTIONS_(T, type) \
    SPARR_SELECTIONS_(T, type, SPARR_BLEND_INTEGERS_(T, c, a, b), SPARR_BLEND_INTEGERS_(T, c, a, b))

#ifdef __cplusplus
extern "C++" {
#endif
SPARR_INTEGER_SELECTIONS_(int, int_)
SPARR_INTEGER_SELECTIONS_(long, long_)
SPARR_INTEGER_SELECTIONS_(long long, llong_)
SPARR_INTEGER_SELECTIONS_(unsigned, uint_)
SPARR_INTEGER_SELECTIONS_(unsigned long, ulong_)
SPARR_INTEGER_SELECTIONS_(unsigned long long, ullong_)
SPARR_SELECTIONS_(float, float_, sparr_blend_(c, a, b), sparr_blend_(c, a, b))
/* With only SSE2, GCC 12 cannot make a mask from a comparison of doubles. */
SPARR_SELECTIONS_(double, double_, sparr_blend_doubles_(c, a, b), (c ? a : b))
SPARR_SELECTIONS_(long double, ldouble_, (c ? a : b), (c ? a : b))
#ifdef __cplusplus
}
#endif

/* The public functions, for floats. What follows them extends each name to the other types. */

/* c ? a : b, with both computed. */
SPARR_INLINE_ float sparr_select(bool c, float a, float b) { return sparr_blend_(c, a, b); }

/* The lesser and the greater. Each gives b if the two are equal, or if either is NaN. */
SPARR_INLINE_ float sparr_min(float a, float b) { return sparr_blend_(a < b, a, b); }
SPARR_INLINE_ float sparr_max(float a, float b) { return sparr_blend_(a > b, a, b); }

/* The value in [low, high] that is nearest to x. NaN gives low. */
SPARR_INLINE_ float sparr_clamp(float x, float low, float high) {
    return sparr_min(sparr_max(x, low), high);
}

#ifdef __cplusplus
extern "C++" {

/* The type in which a sum of the arguments is chosen. If they have no sum, or one cannot be copied,
 * the templates drop out and leave the call to the function for floats. */
#define SPARR_COMMON_(sum) decltype(sparr_select_(true, sum, sum))

template <class T> SPARR_INLINE_ bool sparr_is_signed_(T x) {
    return static_cast<SPARR_COMMON_(x)>(-1) < 1;
}

template <class A, class B>
SPARR_INLINE_ auto sparr_select(bool c, A a, B b) -> SPARR_COMMON_(+A(a) + +B(b)) {
    typedef SPARR_COMMON_(+a + +b) T;
    return sparr_select_(c, (T)a, (T)b);
}

template <class A, class B> SPARR_INLINE_ auto sparr_min(A a, B b) -> SPARR_COMMON_(+A(a) + +B(b)) {
    typedef SPARR_COMMON_(+a + +b) T;
    return sparr_lesser_((T)a, sparr_is_signed_(+a), (T)b, sparr_is_signed_(+b));
}

template <class A, class B> SPARR_INLINE_ auto sparr_max(A a, B b) -> SPARR_COMMON_(+A(a) + +B(b)) {
    typedef SPARR_COMMON_(+a + +b) T;
    return sparr_greater_((T)a, sparr_is_signed_(+a), (T)b, sparr_is_signed_(+b));
}

template <class A, class B, class C>
SPARR_INLINE_ auto sparr_clamp(A x, B low, C high) -> SPARR_COMMON_(+A(x) + +B(low) + +C(high)) {
    typedef SPARR_COMMON_(+x + +low + +high) T;
    return sparr_clamp_((T)x, sparr_is_signed_(+x), (T)low, sparr_is_signed_(+low), (T)high,
                        sparr_is_signed_(+high));
}

} /* extern "C++" */
#else

#if SPARR_GCC_ >= 5 || defined(__clang__) || defined(__TINYC__) || \
    (defined(__STDC_VERSION__) && __STDC_VERSION__ >= 201112L)
/* clang-format off */
#define SPARR_TYPED_(function, sum) \
    _Generic(sum, int: function##int_, long: function##long_, long long: function##llong_, \
             unsigned: function##uint_, unsigned long: function##ulong_, \
             unsigned long long: function##ullong_, float: function##float_, \
             double: function##double_, default: function##ldouble_)
#define SPARR_IS_SIGNED_(x) _Generic((x) + 0, int: 1, long: 1, long long: 1, default: 0)
/* clang-format on */
#else
/* Plain C99 cannot ask for a type, so it uses the widest. */
#define SPARR_TYPED_(function, sum) function##ldouble_
#define SPARR_IS_SIGNED_(x) 1
#endif

#if SPARR_GCC_ >= 5 || defined(__clang__) || defined(__TINYC__)
/* Each argument goes into a variable, so that its text appears once however deep the calls nest.
 * tcc lacks __auto_type, and needs the text twice. */
#ifdef __TINYC__
#define SPARR_HOLD_(name, x) __typeof__((x) + 0) name = (x)
#else
#define SPARR_HOLD_(name, x) __auto_type name = +(x)
#endif

/* Unique names keep an inner call's variables from shadowing an outer one's. Clang 23 warns of
 * __COUNTER__ under -Wpedantic, so Clang gets a pragma instead. */
#ifdef __clang__
#define SPARR_UNIQUE_ 0
#define SPARR_UNSHADOWED_(variables)   \
    SPARR_PRAGMA_(GCC diagnostic push) \
    SPARR_IGNORE_("-Wshadow")          \
    variables SPARR_PRAGMA_(GCC diagnostic pop)
#else
#define SPARR_UNIQUE_ __COUNTER__
#define SPARR_UNSHADOWED_(variables) variables
#endif

/* GCC gives a bit-field of over 32 bits a type of its own, which adding a long undoes. */
#define SPARR_COMMON_(sum) \
    __typeof__(sum + __builtin_choose_expr(sizeof(sum) > sizeof(int32_t), 0L, 0))

/* Gives a macro the names for three variables and a type, each ending in n. */
#define SPARR_NAMED_(macro, n, ...)                                                     \
    macro(SPARR_JOIN_(sparr_a_, n), SPARR_JOIN_(sparr_b_, n), SPARR_JOIN_(sparr_c_, n), \
          SPARR_JOIN_(sparr_type_, n), __VA_ARGS__)
#define SPARR_SELECT_(...) SPARR_NAMED_(SPARR_HELD_SELECT_, SPARR_UNIQUE_, __VA_ARGS__)
#define SPARR_EXTREME_(...) SPARR_NAMED_(SPARR_HELD_EXTREME_, SPARR_UNIQUE_, __VA_ARGS__)
#define SPARR_CLAMP_(...) SPARR_NAMED_(SPARR_HELD_CLAMP_, SPARR_UNIQUE_, __VA_ARGS__)

#define SPARR_HELD_SELECT_(a, b, c, T, condition, x, y)                                     \
    (__extension__({                                                                        \
        SPARR_UNSHADOWED_(const bool c = (condition); SPARR_HOLD_(a, x); SPARR_HOLD_(b, y); \
                          typedef SPARR_COMMON_(a + b) T;)                                  \
        SPARR_TYPED_(sparr_select_, (T)0)(c, (T)a, (T)b);                                   \
    }))
#define SPARR_HELD_EXTREME_(a, b, c, T, function, x, y)                                          \
    (__extension__({                                                                             \
        SPARR_UNSHADOWED_(SPARR_HOLD_(a, x); SPARR_HOLD_(b, y); typedef SPARR_COMMON_(a + b) T;) \
        SPARR_TYPED_(function, (T)0)((T)a, SPARR_IS_SIGNED_(a), (T)b, SPARR_IS_SIGNED_(b));      \
    }))
#define SPARR_HELD_CLAMP_(a, b, c, T, x, low, high)                                        \
    (__extension__({                                                                       \
        SPARR_UNSHADOWED_(SPARR_HOLD_(a, x); SPARR_HOLD_(b, low); SPARR_HOLD_(c, high);    \
                          typedef SPARR_COMMON_(a + b + c) T;)                             \
        SPARR_TYPED_(sparr_clamp_, (T)0)                                                   \
        ((T)a, SPARR_IS_SIGNED_(a), (T)b, SPARR_IS_SIGNED_(b), (T)c, SPARR_IS_SIGNED_(c)); \
    }))
#else
#define SPARR_SELECT_(c, a, b) SPARR_TYPED_(sparr_select_, (a) + (b))(c, a, b)
#define SPARR_EXTREME_(function, a, b) \
    SPARR_TYPED_(function, (a) + (b))(a, SPARR_IS_SIGNED_(a), b, SPARR_IS_SIGNED_(b))
#define SPARR_CLAMP_(a, b, c)                   \
    SPARR_TYPED_(sparr_clamp_, (a) + (b) + (c)) \
    (a, SPARR_IS_SIGNED_(a), b, SPARR_IS_SIGNED_(b), c, SPARR_IS_SIGNED_(c))
#endif
#define SPARR_MIN_(a, b) SPARR_EXTREME_(sparr_lesser_, a, b)
#define SPARR_MAX_(a, b) SPARR_EXTREME_(sparr_greater_, a, b)

/* The preprocessor splits an argument at a comma in braces, as in (float[]){1, 2}[i]. Such a call
 * goes to the function for floats. SPARR_IF_THREE_(macro, function, ...) gives `macro` if three
 * arguments follow, since the fourth is then SPARR_NO_MORE_, which shifts `macro` into place. */
#define SPARR_IF_THREE_(macro, function, ...) \
    SPARR_FOURTH_OF_(                         \
        (~, ~, SPARR_FOURTH_OF_((__VA_ARGS__, SPARR_NO_MORE_, ~))(macro), (function), ~))
#define SPARR_NO_MORE_(macro) ~, macro
#define SPARR_FOURTH_OF_(list) SPARR_FOURTH_ list
#define SPARR_FOURTH_(a, b, c, d, ...) d
#define SPARR_APPLY_(callee, list) callee list

#define sparr_select(...) \
    SPARR_APPLY_(SPARR_IF_THREE_(SPARR_SELECT_, sparr_select, __VA_ARGS__), (__VA_ARGS__))
#define sparr_min(...) \
    SPARR_APPLY_(SPARR_IF_THREE_(SPARR_MIN_, sparr_min, ~, __VA_ARGS__), (__VA_ARGS__))
#define sparr_max(...) \
    SPARR_APPLY_(SPARR_IF_THREE_(SPARR_MAX_, sparr_max, ~, __VA_ARGS__), (__VA_ARGS__))
#define sparr_clamp(...) \
    SPARR_APPLY_(SPARR_IF_THREE_(SPARR_CLAMP_, sparr_clamp, __VA_ARGS__), (__VA_ARGS__))

#endif /* __cplusplus */
