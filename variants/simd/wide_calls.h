/* A wide call passes or returns a vector of over 16 bytes, and is not inlined. Code for AVX2 keeps
 * that vector in other places than the function expects, so a kernel that makes such a call must
 * not be dispatched. To find one, the kernel is compiled into a probe, which never runs it. */
#pragma once

#include "proof.h"

#if SPARR_DISPATCHES_ && SPARR_GCC_ && SPARR_VECTOR_BYTES_ && !defined(__AVX__)
/* GCC tells nothing while compiling. But code that is not for AVX2 aligns its stack to 32 bytes for
 * a wide call, and for little else, so the probe reports its stack pointer. The kernel's result
 * must be used, or a call that gives only that would be dropped. */
#define SPARR_DEFINE_PROBE_(f)                                                                  \
    SPARR_APART_ SPARR_FLATTEN_ __attribute__((__optimize__("no-shrink-wrap")))                 \
    uintptr_t f##_probe_(void) {                                                                \
        uintptr_t stack_;                                                                       \
        void *const never_ = (void *)sparr_unknown_(NULL);                                      \
        if (never_ && f##_bare_call_(never_, sparr_unknown_(NULL), (uint32_t)(uintptr_t)never_, \
                                     sparr_unknown_(NULL)))                                     \
            sparr_unknown_(NULL);                                                               \
        __asm__ volatile("{movl %%esp, %k0|mov %k0, esp}" : "=r"(stack_));                      \
        return stack_;                                                                          \
    }
#define SPARR_PROBE_OF_(f) f##_probe_

typedef uintptr_t (*sparr_probe_)(void);

SPARR_ALLOW_UNWRITTEN_ /* under a pragma for -O0, g++ thinks that the room is read */
SPARR_OUTLINE_ __attribute__((__noclone__)) uintptr_t sparr_probe_below_(sparr_probe_ probe,
                                                                         size_t depth) {
    const void *const below = sparr_unknown_(__builtin_alloca(depth));
    const uintptr_t stack = probe();
    sparr_unknown_(below);
    return stack;
}
SPARR_END_QUIET_

/* Only a stack that is aligned anew is aligned at two depths that are 16 bytes apart. */
SPARR_RARE_ bool sparr_may_dispatch_(sparr_probe_ probe) {
    return sparr_has_simd_() &&
           (sparr_probe_below_(probe, 16) | sparr_probe_below_(probe, 32)) % 32 != 0;
}
#elif SPARR_DISPATCHES_ && SPARR_CLANG_ && !defined(__AVX__)
/* Unless it is forced to, Clang inlines no function with a wide call into code for AVX2. Before
 * version 23 it also refuses some other calls, which keep a loop scalar anyway. The probe gives
 * f##_differ_ two equal pointers, and can prove that they do not differ only if that was inlined.
 * The kernel is dead code then, so its length does not prevent the inlining. */
#define SPARR_DEFINE_PROBE_(f)                                                    \
    SPARR_FN_ bool f##_differ_(void *a_, void *b_) {                              \
        if (a_ == b_) return false;                                               \
        if (f##_simd_call_(a_, b_, sparr_unknown_(NULL), (uint32_t)(uintptr_t)a_, \
                           sparr_unknown_(NULL)))                                 \
            sparr_unknown_(NULL);                                                 \
        return true;                                                              \
    }                                                                             \
    SPARR_APART_ SPARR_SIMD_TARGET_ bool f##_probe_(void) {                       \
        void *const any_ = (void *)sparr_unknown_(NULL);                          \
        return sparr_proven_zero_(f##_differ_(any_, any_));                       \
    }
#define SPARR_PROBE_OF_(f) f##_probe_

SPARR_RARE_ bool sparr_may_dispatch_(bool (*probe)(void)) { return sparr_has_simd_() && probe(); }
#else
#define SPARR_DEFINE_PROBE_(f)
#define SPARR_PROBE_OF_(f)
SPARR_RARE_ bool sparr_may_dispatch_(void) { return sparr_has_simd_(); }
#endif
