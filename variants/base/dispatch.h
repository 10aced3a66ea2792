/* Dispatch: on x86 a SIMD loop is compiled for AVX2, whatever the build's own target is, and the
 * processor is asked at run time whether it may run. */
#pragma once

#include "shared.h"

/* Whether the compiler's proofs can be trusted. An older one may answer __builtin_constant_p anew
 * for each path that leads to it, and GCC 9 so "proves" what holds for only one item. Under
 * Clang 13, the probe of simd/wide_calls.h finds nothing. */
#define SPARR_CAN_PROVE_ (SPARR_OPTIMISED_ && (SPARR_GCC_ >= 11 || SPARR_CLANG_ >= 14))

/* There is no dispatch in these builds:
 *
 *  - Floats are not computed with SSE, so vectors would round differently.
 *  - The program is freestanding, and may be a kernel that must leave AVX's registers alone.
 *  - GCC for Windows does not align the stack for AVX's registers, and crashes when it spills one.
 *  - The user defines SPARR_NO_DISPATCH before the include. */
#if SPARR_CAN_PROVE_ && SPARR_X86_ && defined(__SSE2_MATH__) && __STDC_HOSTED__ &&     \
    !(SPARR_GCC_ && (defined(_WIN32) || defined(__CYGWIN__))) && !defined(__AVX2__) && \
    !defined(SPARR_NO_DISPATCH)
#define SPARR_DISPATCHES_ 1
#else
#define SPARR_DISPATCHES_ 0
#endif

/* The size of a SIMD loop's vectors, or 0 in a build that has no such loops. GCC 11 cannot
 * be kept from fusing a multiply and an add in one loop and not in another. */
#if !SPARR_CAN_PROVE_ || (SPARR_GCC_ == 11 && defined(__FP_FAST_FMAF) && !defined(__STRICT_ANSI__))
#define SPARR_VECTOR_BYTES_ 0
#elif SPARR_DISPATCHES_ || (SPARR_X86_ && defined(__AVX2__) && defined(__SSE2_MATH__))
#define SPARR_VECTOR_BYTES_ 32
#elif (SPARR_X86_ && defined(__SSE2_MATH__)) || defined(__ARM_NEON) || defined(__wasm_simd128__)
#define SPARR_VECTOR_BYTES_ 16
#else
#define SPARR_VECTOR_BYTES_ 0
#endif

/* SPARR_SIMD_TARGET_ heads a function that may be called if sparr_has_simd_ says so. That ends with
 * SPARR_LEAVE_SIMD_, since GCC 12 may leave vzeroupper out, to the cost of all later SSE code. */
#if SPARR_DISPATCHES_
#define SPARR_SIMD_TARGET_ __attribute__((__target__("avx2,bmi")))
#define SPARR_LEAVE_SIMD_() __builtin_ia32_vzeroupper()

/* Asks the processor itself, since __builtin_cpu_supports needs a library that `zig cc` and
 * clang-cl do not link. The target implies SSE3, SSSE3, SSE4.1, SSE4.2, POPCNT, XSAVE and AVX,
 * which are in leaf 1. The system must also have turned on xgetbv and AVX's registers. */
SPARR_RARE_ bool sparr_ask_for_avx2_(void) {
    const uint32_t implied = 1 | 1 << 9 | 1 << 19 | 1 << 20 | 1 << 23 | 1 << 26 | 1 << 28,
                   xgetbv = 1 << 27, bmi_and_avx2 = 1 << 3 | 1 << 5, sse_and_avx_state = 6;
    uint32_t a, b, c, d;
#define SPARR_CPUID_(leaf) \
    __asm__ volatile("cpuid" : "=a"(a), "=b"(b), "=c"(c), "=d"(d) : "0"(leaf), "2"(0))
    SPARR_CPUID_(0);
    if (a < 7) return false;
    SPARR_CPUID_(1);
    if (~c & (implied | xgetbv)) return false;
    __asm__ volatile("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
    if (~a & sse_and_avx_state) return false;
    SPARR_CPUID_(7);
    return !(~b & bmi_and_avx2);
}

SPARR_FN_ bool sparr_has_simd_(void) {
    static uint32_t answer;
    return SPARR_ASK_ONCE_(&answer, sparr_ask_for_avx2_());
}
#else
#define SPARR_SIMD_TARGET_
#define SPARR_LEAVE_SIMD_() ((void)0)
SPARR_INLINE_ bool sparr_has_simd_(void) { return SPARR_VECTOR_BYTES_ != 0; }
#endif
