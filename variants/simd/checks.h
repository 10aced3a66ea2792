/* What may keep a kernel out of its SIMD loop in one call, even though it has its proof. */
#pragma once

#include "../base/dispatch.h"

#if SPARR_VECTOR_BYTES_
/* Whether this thread has unmasked a floating-point exception. Vector code works out both sides of
 * a branch, and so could trap on the side that an item does not take. */
SPARR_INLINE_ bool sparr_floats_may_trap_(void) {
#if SPARR_X86_
    const uint32_t masks = 0x1f80;
    return (__builtin_ia32_stmxcsr() & masks) != masks;
#elif defined(__ARM_NEON)
    const uintptr_t traps = 0x9f00;
    uintptr_t control;
#ifdef __arm__
    __asm__ volatile("vmrs %0, fpscr" : "=r"(control));
#else
    __asm__ volatile("mrs %0, fpcr" : "=r"(control));
#endif
    return (control & traps) != 0;
#else
    return false;
#endif
}

/* The loop keeps the context in registers, so that must not lie in what it writes. */
SPARR_INLINE_ bool sparr_overlap_(const void *a, size_t a_size, const void *b, size_t b_size) {
    const uintptr_t x = (uintptr_t)a, y = (uintptr_t)b;
    return a_size && b_size && (x < y ? y - x < a_size : x - y < b_size);
}
#endif
