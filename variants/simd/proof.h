/* Asking the compiler what a kernel does. The proof reads memory, calls the kernel in a branch that
 * is never taken, reads again, and asks whether the two readings are equal. The compiler finds that
 * they are only if it has seen all of the kernel, and it then drops the code of the question. */
#pragma once

#include "pieces.h"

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
SPARR_OUTLINE_ SPARR_READS_ONLY_ size_t sparr_memory_state_(void) {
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

/* Declares proof_, for the expression `trial`, which calls a kernel with the pointers never_,
 * any_item_ and any_ctx_, and whose value is left in result_. `some_size` is the address of any
 * size_t. Even a struct of our own between the two readings would keep GCC from its proof. Clang
 * takes a call of sqrtf to write to all memory if its result is used, so Clang asks about the count
 * around a second trial, whose value is dropped. */
#define SPARR_PROVE_(some_size, trial)                                                        \
    const void *const never_ = sparr_unknown_(NULL), *const any_item_ = sparr_unknown_(NULL), \
                      *const any_ctx_ = sparr_unknown_(NULL);                                 \
    const size_t *const any_count_ = (const size_t *)sparr_unknown_(some_size);               \
    size_t count_ = *any_count_;                                                              \
    const size_t state_ = sparr_memory_state_();                                              \
    uint32_t result_ = 0;                                                                     \
    SPARR_CATCHING_ALL_(if (never_) result_ = (trial))                                        \
    const bool pure_ = sparr_proven_zero_(state_ ^ sparr_memory_state_());                    \
    if (!SPARR_GCC_) {                                                                        \
        count_ = *any_count_;                                                                 \
        SPARR_CATCHING_ALL_(if (any_item_) { (void)(trial); })                                \
    }                                                                                         \
    const bool isolated_ = sparr_proven_zero_(count_ ^ *any_count_);                          \
    const sparr_proof_ proof_ = pure_ ? SPARR_PURE_ : isolated_ ? SPARR_ISOLATED_ : SPARR_UNPROVEN_;

/* A kernel that allocates has a side effect, which a compiler drops if nothing uses the result. So
 * Clang's trial uses it. That would keep GCC from its proof, so GCC is told to drop nothing. */
#if SPARR_GCC_
#define SPARR_TRIAL_ SPARR_THUNK_ __attribute__((__optimize__("no-tree-dce")))
#else
#define SPARR_TRIAL_ SPARR_THUNK_
#endif

SPARR_INLINE_ uint32_t sparr_result_of_(const void *room, size_t size) {
    uint32_t sum = 0;
    if (!SPARR_GCC_) SPARR_EACH_CELL_(size, sum += sparr_cell_get_(room, size, k_))
    return sum;
}

/* Defines f##_proof_, which asks about f##_bare_call_. Each step is a function of its own, so that
 * GCC has the answer before it works out which pointers are `restrict`. The last question only
 * keeps the trial's value in use. */
#define SPARR_DEFINE_PROOF_(f)                                                                   \
    SPARR_TRIAL_ uint32_t f##_trial_(const void *target_, const void *item_, const void *ctx_) { \
        SPARR_ROOM_OF_(f##_target_, f##_size_) room_;                                            \
        SPARR_COPY_WHOLE_(&room_, target_, f##_size_)                                            \
        f##_bare_call_(&room_, item_, (uint32_t)(uintptr_t)item_, ctx_);                         \
        return sparr_result_of_(&room_, f##_size_);                                              \
    }                                                                                            \
    SPARR_THUNK_ sparr_proof_ f##_proof_(const size_t *some_size_) {                             \
        SPARR_PROVE_(some_size_, f##_trial_(never_, any_item_, any_ctx_))                        \
        if (!SPARR_GCC_ && __builtin_constant_p(result_ ^ (uintptr_t)any_ctx_))                  \
            return SPARR_UNPROVEN_;                                                              \
        return proof_;                                                                           \
    }

/* Even in the plain loop, an isolated function keeps a tile's item in registers. */
#define SPARR_DEFINE_IS_ISOLATED_(name)                                                           \
    SPARR_INLINE_ bool name##_is_isolated_(const name *a_, name##_callback_ fn_) {                \
        enum { size_ = name##_vectorises_ ? sizeof(name##_item) : 1 };                            \
        SPARR_ROOM_OF_(name##_item, size_) room_;                                                 \
        if (!name##_vectorises_) return false;                                                    \
        SPARR_PROVE_(name##_counter_(a_), (SPARR_MEMCPY_(&room_, any_item_, size_),               \
                                           fn_(SPARR_IN_(name##_item, room_), (void *)any_ctx_))) \
        (void)result_;                                                                            \
        return proof_ != SPARR_UNPROVEN_;                                                         \
    }
#else
#define SPARR_SPOIL_PROOF_() ((void)0)
#define SPARR_DEFINE_IS_ISOLATED_(name)                                            \
    SPARR_INLINE_ bool name##_is_isolated_(const name *a_, name##_callback_ fn_) { \
        (void)a_, (void)fn_;                                                       \
        return false;                                                              \
    }
#endif

/* Starts each function of an array that tells of its items or its slots. */
#define SPARR_OBSERVE_(name) \
    if (name##_vectorises_) SPARR_SPOIL_PROOF_()
