/* What a kernel's loops need to know of the target's vectors and of the compiler's vectoriser.
 * A lane is one pass of a loop that the compiler may run side by side with its neighbours. */
#ifndef SPARR_BASE_SIMD_H_
#define SPARR_BASE_SIMD_H_

#include "hints.h"
#include "memory.h"

#if SPARR_X86_ && defined(__AVX2__)
#define SPARR_VECTOR_BYTES_ 32
#define SPARR_MOVEMASK_ __builtin_ia32_movmskps256
#elif SPARR_X86_ && defined(__SSE2__)
#define SPARR_VECTOR_BYTES_ 16
#define SPARR_MOVEMASK_ __builtin_ia32_movmskps
#elif SPARR_BUILTINS_ && (defined(__ARM_NEON) || defined(__wasm_simd128__))
#define SPARR_VECTOR_BYTES_ 16
#else
#define SPARR_VECTOR_BYTES_ 0
#endif

/* SPARR_STAGED_ is whether a kernel's results must wait in local memory for its loop to vectorise;
 * kernel/stage.h says why. GCC before 12 does not vectorise at -O2, and needs no help at -O3. */
#if SPARR_VECTOR_BYTES_ && SPARR_GCC_ >= 12 && defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#define SPARR_STAGED_ 1
#define SPARR_UNROLL_STAGED_(times) SPARR_PRAGMA_(GCC unroll times)
#define SPARR_IS_FLOAT_(value) (sizeof(value) == 4 && __builtin_classify_type(value) == 8)
#define SPARR_IS_PAIR_(type) (sizeof(type) == 8 && __alignof__(type) == 4)
#define SPARR_CLEAR_PADDING_(pointer) __builtin_clear_padding(pointer)

/* Copies in whole vectors if it can, at any alignment. GCC would split a memcpy into other pieces
 * than the vectors that were just stored, and so could not keep those in registers. */
SPARR_INLINE_ void sparr_copy_vectors_(void *to, const void *from, size_t size) {
    typedef int32_t vector
        __attribute__((__vector_size__(SPARR_VECTOR_BYTES_), __may_alias__, __aligned__(1)));
    if (size % sizeof(vector)) {
        SPARR_MEMCPY_(to, from, size);
        return;
    }
    SPARR_UNROLL_STAGED_(8)
    for (size_t i = 0; i < size / sizeof(vector); i++)
        ((vector *)to)[i] = ((const vector *)from)[i];
}

/* False, but the optimiser cannot tell. */
SPARR_INLINE_ bool sparr_never_(void) {
    bool never = false;
    __asm__("" : "+r"(never));
    return never;
}
#else
#define SPARR_STAGED_ 0
#define SPARR_UNROLL_STAGED_(times)
#define SPARR_IS_FLOAT_(value) false
#define SPARR_IS_PAIR_(type) false
#define SPARR_CLEAR_PADDING_(pointer) ((void)0)
SPARR_INLINE_ void sparr_copy_vectors_(void *to, const void *from, size_t size) {
    SPARR_MEMCPY_(to, from, size);
}
SPARR_INLINE_ bool sparr_never_(void) { return false; }
#endif

/* Clang 14 uses aligned vector loads only once it is reminded that an object has its type's
 * alignment. */
#if SPARR_BUILTINS_ && defined(__clang__)
#define SPARR_ALIGNED_AS_(type, pointer) \
    ((type *)__builtin_assume_aligned(pointer, __alignof__(type)))
#else
#define SPARR_ALIGNED_AS_(type, pointer) (pointer)
#endif

/* sparr_verdict_mask_ turns verdicts, each 0 or -1, into the bits of a word. They fill a whole
 * number of vectors, and are aligned to one. */
#if SPARR_VECTOR_BYTES_
typedef int32_t sparr_vector_ __attribute__((__vector_size__(SPARR_VECTOR_BYTES_), __may_alias__));

SPARR_INLINE_ uint64_t sparr_movemask_(sparr_vector_ lanes) {
#ifdef SPARR_MOVEMASK_
    typedef float floats __attribute__((__vector_size__(SPARR_VECTOR_BYTES_)));
    return (uint32_t)SPARR_MOVEMASK_((floats)lanes);
#else
    const sparr_vector_ weights = {1, 2, 4, 8}, bits = lanes & weights;
    return (uint32_t)(bits[0] + bits[1] + bits[2] + bits[3]);
#endif
}

/* Most blocks lose no item in a frame, which ORing the vectors together shows cheaply. */
SPARR_INLINE_ uint64_t sparr_verdict_mask_(const int32_t *verdicts, size_t count) {
    enum { lanes = SPARR_VECTOR_BYTES_ / 4 };
    const sparr_vector_ *const vectors = (const sparr_vector_ *)(const void *)verdicts;
    sparr_vector_ any = vectors[0];
    SPARR_UNROLL_STAGED_(16)
    for (size_t i = 1; i < count / lanes; i++) any |= vectors[i];
    if (SPARR_LIKELY_(!sparr_movemask_(any))) return 0;
    uint64_t mask = 0;
    SPARR_UNROLL_STAGED_(16)
    for (size_t i = 0; i < count / lanes; i++) mask |= sparr_movemask_(vectors[i]) << i * lanes;
    return mask;
}
#else
SPARR_INLINE_ uint64_t sparr_verdict_mask_(const int32_t *verdicts, size_t count) {
    uint64_t mask = 0;
    for (size_t i = 0; i < count; i++) mask |= (uint64_t)(verdicts[i] & 1) << i;
    return mask;
}
#endif

#endif /* SPARR_BASE_SIMD_H_ */
