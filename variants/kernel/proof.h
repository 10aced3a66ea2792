/* Asking the compiler what a kernel does. Read memory, call the kernel in a branch that is
 * never taken, read it again, and ask whether it can have changed. The compiler finds that nothing
 * has only if it has seen all of the kernel, and it then drops the code of the question. */
#ifndef SPARR_KERNEL_PROOF_H_
#define SPARR_KERNEL_PROOF_H_

#include "../base/dispatch.h"
#include "../base/hints.h"

#if SPARR_VECTOR_BYTES_
typedef enum {
    SPARR_UNPROVEN_,
    SPARR_ISOLATED_, /* it uses none of our arrays, and so cannot tell how its loop is written */
    SPARR_PURE_      /* nor does it write to anything but its item, so it may run extra times */
} sparr_proof_;

/* Adding and deleting change an array's count, so a kernel does neither if it changes no size_t
 * that might be one. Our other functions that could observe a SIMD loop start with this. */
#define SPARR_SPOIL_PROOF_() sparr_spoil_proof_()
SPARR_INLINE_ void sparr_spoil_proof_(void) { __asm__ volatile("" : : : "memory"); }

/* Gives a pointer back, of which the compiler then knows nothing. */
SPARR_INLINE_ const void *sparr_unknown_(const void *pointer) {
    __asm__ volatile("" : "+r"(pointer));
    return pointer;
}

/* Guards a run of a kernel whose results are only asked about. The compiler drops that of a pure
 * one, and that of any other is never made. */
SPARR_INLINE_ bool sparr_may_try_(bool pure) { return pure || sparr_unknown_(NULL); }

/* As far as the compiler can tell, even at link time, this depends on all memory. */
SPARR_OUTLINE_ __attribute__((__pure__)) size_t sparr_memory_state_(void) {
    size_t state = 0;
    __asm__ volatile("" : "+r"(state) : : "memory");
    return state;
}

/* What a kernel does before it throws must count too. */
#if SPARR_EXCEPTIONS_
#define SPARR_CATCHING_ALL_(statement) \
    try {                              \
        statement;                     \
    } catch (...) {                    \
    }
#else
#define SPARR_CATCHING_ALL_(statement) statement;
#endif

/* Ends a function that gives the proof for the expression `trial`, whose value is kept in use
 * until then. That calls a kernel with the
 * pointers never_, any_item_ and any_ctx_. `some_size` is the address of any size_t. Even a struct
 * of our own between the two readings would keep GCC from its proof. */
#define SPARR_PROVE_(some_size, trial)                                                        \
    const void *const never_ = sparr_unknown_(NULL), *const any_item_ = sparr_unknown_(NULL), \
                      *const any_ctx_ = sparr_unknown_(NULL);                                 \
    const size_t *const any_count_ = (const size_t *)sparr_unknown_(some_size);               \
    const size_t count_ = *any_count_, state_ = sparr_memory_state_();                        \
    uint32_t result_ = 0;                                                                     \
    SPARR_CATCHING_ALL_(if (never_) result_ = (trial))                                        \
    const bool pure_ = sparr_proven_zero_(state_ ^ sparr_memory_state_()),                    \
               isolated_ = sparr_proven_zero_(count_ ^ *any_count_);                          \
    if (!SPARR_GCC_ && __builtin_constant_p(result_ ^ (uintptr_t)any_ctx_))                   \
        return SPARR_UNPROVEN_;                                                               \
    return pure_ ? SPARR_PURE_ : isolated_ ? SPARR_ISOLATED_ : SPARR_UNPROVEN_;
#else
#define SPARR_SPOIL_PROOF_() ((void)0)
#endif

#endif /* SPARR_KERNEL_PROOF_H_ */
