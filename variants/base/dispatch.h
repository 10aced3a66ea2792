/* Dispatch: a function is compiled twice, for the build's own target and for AVX2, and the
 * processor is asked at run time which one to call. AVX2 is enabled without fused multiply-add, so
 * that both round alike. */
#ifndef SPARR_BASE_DISPATCH_H_
#define SPARR_BASE_DISPATCH_H_

#include "simd.h"

/* There is no dispatch in these builds:
 *
 *  - Floats are not computed with SSE, so the two versions would round differently.
 *  - There may be no libgcc or compiler-rt to ask, as when freestanding or under MSVC.
 *  - GCC for Windows does not align the stack for AVX's registers, and crashes when it spills one.
 *  - Nothing is vectorised without optimisation. */
#if SPARR_X86_ && (SPARR_GCC_ >= 6 || defined(__clang__)) && defined(__SSE2_MATH__) &&    \
    __STDC_HOSTED__ && !defined(_MSC_VER) &&                                              \
    !(SPARR_GCC_ && (defined(_WIN32) || defined(__CYGWIN__))) && defined(__OPTIMIZE__) && \
    !defined(__AVX2__) && !defined(SPARR_NO_DISPATCH)
#define SPARR_DISPATCHES_ 1
#else
#define SPARR_DISPATCHES_ 0
#endif

/* At -O2, GCC does not unroll a kernel's short loops, such as one over a float[3], before it tries
 * to vectorise. Before version 12 this attribute would also discard the user's other flags. No
 * macro tells -Og from -O2, so it applies there too. */
#if SPARR_STAGED_
#define SPARR_TRY_HARDER_ __attribute__((__optimize__("O3")))
#else
#define SPARR_TRY_HARDER_
#endif

/* SPARR_DISPATCH_ defines `size_t function parameters`, which returns the expression `work`. That
 * may use the constant vector_bytes_. `parameters` and the `arguments` that pass them on are each
 * in parentheses, and AVX2 is used only if the constant `wanted` is true.
 *
 * Each version stays out of line, because GCC forgets that a parameter is `restrict` when it
 * inlines a function. The one for AVX2 ends with vzeroupper, which GCC 12 may leave out, to the
 * cost of all later SSE code. */
#define SPARR_VERSION_(attributes, function, parameters, vector_bytes, work, leave) \
    SPARR_OUTLINE_ SPARR_FLATTEN_ attributes size_t function parameters {           \
        const size_t vector_bytes_ = vector_bytes, result_ = work;                  \
        (void)vector_bytes_, leave;                                                 \
        return result_;                                                             \
    }

#if SPARR_DISPATCHES_
SPARR_FN_ bool sparr_has_avx2_(void) {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi");
}

#define SPARR_DISPATCH_(function, wanted, parameters, arguments, work)                             \
    SPARR_VERSION_(SPARR_TRY_HARDER_, function##own_, parameters, SPARR_VECTOR_BYTES_, work,       \
                   (void)0)                                                                        \
    SPARR_VERSION_(SPARR_TRY_HARDER_ __attribute__((__target__("avx2,bmi"))), function##avx2_,     \
                   parameters, 32, work, __builtin_ia32_vzeroupper())                              \
    SPARR_FN_ size_t function parameters {                                                         \
        return wanted && sparr_has_avx2_() ? function##avx2_ arguments : function##own_ arguments; \
    }
#else
#define SPARR_DISPATCH_(function, wanted, parameters, arguments, work) \
    SPARR_VERSION_(SPARR_TRY_HARDER_, function, parameters, SPARR_VECTOR_BYTES_, work, (void)0)
#endif

#endif /* SPARR_BASE_DISPATCH_H_ */
