/* Asking the compiler what a kernel does. Take a snapshot, call the kernel in a branch that is
 * never taken, and ask what can have changed since. The compiler finds that nothing has only if it
 * has seen all of the kernel, and it then drops the code of the question. */
#ifndef SPARR_KERNEL_PROOF_H_
#define SPARR_KERNEL_PROOF_H_

#include "../base/dispatch.h"
#include "../base/hints.h"

#if SPARR_VECTOR_BYTES_
typedef struct {
    bool isolated; /* it uses none of our arrays, so it cannot tell how its loop is written */
    bool pure;     /* nor does it write to anything but its item, so it may run extra times */
} sparr_proof_;

/* Adding and deleting change an array's count, so a kernel does neither if it changes no size_t
 * that might be one. Our other functions that could observe a SIMD loop start with this. */
#define SPARR_SPOIL_PROOF_() sparr_spoil_proof_()
SPARR_INLINE_ void sparr_spoil_proof_(void) { __asm__ volatile("" : : : "memory"); }

/* A null pointer, of which the compiler knows nothing. */
SPARR_INLINE_ void *sparr_unknown_(void) {
    void *pointer = NULL;
    __asm__ volatile("" : "+r"(pointer));
    return pointer;
}

/* As far as the compiler can tell, even at link time, this depends on all memory. */
SPARR_OUTLINE_ __attribute__((__pure__)) size_t sparr_memory_state_(void) {
    size_t state = 0;
    __asm__ volatile("" : "+r"(state) : : "memory");
    return state;
}

typedef struct {
    const void *never, *item, *ctx; /* the branch's condition, and the kernel's arguments */
    const size_t *any_count;
    size_t count, state;
} sparr_snapshot_;

SPARR_INLINE_ sparr_snapshot_ sparr_snapshot_now_(const size_t *some_size) {
    sparr_snapshot_ now = {sparr_unknown_(), sparr_unknown_(), sparr_unknown_(), some_size, 0, 0};
    __asm__ volatile("" : "+r"(now.any_count));
    now.count = *now.any_count;
    now.state = sparr_memory_state_();
    return now;
}

SPARR_INLINE_ sparr_proof_ sparr_proof_since_(sparr_snapshot_ before) {
    const sparr_proof_ proof = {sparr_proven_zero_(before.count ^ *before.any_count),
                                sparr_proven_zero_(before.state ^ sparr_memory_state_())};
    return proof;
}

/* Makes the call that is never made. What a kernel does before it throws must count too. */
#if SPARR_EXCEPTIONS_
#define SPARR_NEVER_CALL_(before, call) \
    try {                               \
        if ((before).never) call;       \
    } catch (...) {                     \
    }
#else
#define SPARR_NEVER_CALL_(before, call) \
    if ((before).never) call;
#endif
#else
#define SPARR_SPOIL_PROOF_() ((void)0)
#endif

#endif /* SPARR_KERNEL_PROOF_H_ */
