/* What SPARR_UPDATE, SPARR_OUTPUT and SPARR_SPAWN share. Each compiles the user's function into two
 * loops. f_plain_ defines the result. f_simd_ has a loop that the compiler can vectorise, and
 * refuses to run unless that is proven to give the same. */
#pragma once

#include "../storage/cells.h"
#include "context.h"
#include "pass.h"
#include "proof.h"
#include "wide_calls.h"

/* From version 12, GCC can give a function flags of its own. No macro tells -Og from -O2, so they
 * apply there too.
 *
 *  - O3 unrolls a kernel's short loops, such as one over a float[3], before it vectorises.
 *  - With ipa-ra, GCC 14 calls a function of the same file without vzeroupper, which costs 60 ns.
 *  - A loop that is distributed may be vectorised only in part.
 *  - GCC fuses multiplies and adds differently in each loop, so an item's result would depend on
 *    which loop it fell to.
 *
 * A SIMD loop also has the flags of storage/cells.h, and may work out both sides of a branch. Only
 * `flatten` inlines across such flags, and it passes over a clone of either function. The loop must
 * hold a float of its own, or it would take over the flags of the first function with floats that
 * it inlines. */
#if SPARR_GCC_ >= 12 && defined(__OPTIMIZE__)
#define SPARR_LOOP_FLAGS_ "O3", "no-ipa-ra", "no-tree-loop-distribution", "fp-contract=off"
#define SPARR_PLAIN_FLAGS_ __attribute__((__optimize__(SPARR_LOOP_FLAGS_), __noclone__))
#define SPARR_SIMD_FLAGS_                                                                       \
    __attribute__((__optimize__(SPARR_LOOP_FLAGS_, SPARR_BIT_FIELD_FLAGS_, "no-trapping-math"), \
                   __noclone__))
#define SPARR_OWN_FLOAT_ \
    float own_;          \
    __asm__ volatile("" : "=r"(own_));
#else
#define SPARR_PLAIN_FLAGS_
#define SPARR_SIMD_FLAGS_
#define SPARR_OWN_FLOAT_
#endif

/* These head the two loops. GCC would forget that a parameter is `restrict` if it inlined one. */
#define SPARR_PLAIN_LOOP_ SPARR_APART_ SPARR_FLATTEN_ SPARR_PLAIN_FLAGS_
#define SPARR_SIMD_LOOP_ SPARR_APART_ SPARR_FLATTEN_ SPARR_SIMD_FLAGS_ SPARR_SIMD_TARGET_

#define SPARR_BEGIN_KERNEL_(f, C, fn, result, parameters) \
    SPARR_QUIET_                                          \
    SPARR_UNPACK_                                         \
    typedef C f##_context_;                               \
    typedef result(*f##_signature_) parameters;           \
    SPARR_STATIC_ASSERT_(SPARR_FUNCTION_IS_(fn, f##_signature_), f##_function_has_the_wrong_type_)

#define SPARR_END_KERNEL_(f, name) \
    SPARR_RESTORE_                 \
    typedef name f##_declared_

/* Does `work` on a copy of an open pass, and closes the pass even if that throws. Since no loop
 * gets the address of the pass itself, the compiler still knows its purpose at the end. */
#define SPARR_RUN_PASS_(name, pass, copy, work)  \
    sparr_pass_ copy = pass;                     \
    SPARR_ON_THROW_(work, name##_close_(&copy)); \
    (pass).done = copy.done;

#if SPARR_VECTOR_BYTES_
/* Defines f##_simd_, which runs the statement `loop` on one stretch. A kernel with side effects
 * gets its context by a path that is not `restrict`, and stays off columns, to which it might
 * write. f##_try_ says whether it has run the whole pass. `next` is name##_stretch_ or its like,
 * and `call` is for SPARR_DEFINE_PROOF_. */
#define SPARR_DEFINE_SIMD_(f, name, wanted, next, call, loop)                                  \
    SPARR_DEFINE_PROOF_(f, call)                                                               \
    SPARR_DEFINE_CONTEXT_(f)                                                                   \
    SPARR_DEFINE_WIDE_CALLS_(f)                                                                \
    SPARR_SIMD_LOOP_ bool f##_simd_(name##_memory_ memory_, void *SPARR_RESTRICT_ out_,        \
                                    SPARR_CONTEXT_PARAMETER_(f, known_), sparr_pass_ *pass_) { \
        SPARR_OWN_FLOAT_                                                                       \
        const sparr_proof_ proof_ = f##_proof_(&pass_->done);                                  \
        const bool pure_ = proof_ == SPARR_PURE_;                                              \
        SPARR_NOTE_PROOF_(pure_)                                                               \
        if (!pure_ && (name##_has_columns_ || proof_ != SPARR_ISOLATED_)) return false;        \
        const bool readable_ = f##_typed_ && pure_;                                            \
        const void *const ctx_ = readable_ ? SPARR_CONTEXT_IN_(known_) : pass_->ctx;           \
        sparr_read_ahead_(SPARR_CONTEXT_IN_(known_), f##_typed_ * sizeof(f##_known_));         \
        (void)out_, loop;                                                                      \
        SPARR_LEAVE_SIMD_();                                                                   \
        return true;                                                                           \
    }                                                                                          \
    SPARR_INLINE_ bool f##_try_(sparr_pass_ *pass_, void *out_, size_t out_bytes_) {           \
        static uint32_t may_run_;                                                              \
        const void *const known_ = f##_typed_ ? pass_->ctx : pass_;                            \
        const size_t size_ = f##_typed_ * sizeof(f##_known_);                                  \
        if (!(wanted) || !known_ ||                                                            \
            !SPARR_ASK_ONCE_(&may_run_, sparr_has_simd_() && !f##_makes_wide_calls_()) ||      \
            sparr_floats_may_trap_() || sparr_overlap_(known_, size_, out_, out_bytes_) ||     \
            sparr_overlap_(known_, size_, pass_->array,                                        \
                           name##_has_columns_ * sizeof(name##_exposed_)))                     \
            return false;                                                                      \
        for (void *memory_; (memory_ = next(pass_)) != NULL;)                                  \
            if (!f##_simd_(memory_, out_, SPARR_CONTEXT_ARGUMENT_(f, known_), pass_))          \
                return false;                                                                  \
        return true;                                                                           \
    }
#else
#define SPARR_DEFINE_SIMD_(f, name, wanted, next, call, loop)                        \
    SPARR_INLINE_ bool f##_try_(sparr_pass_ *pass_, void *out_, size_t out_bytes_) { \
        return (void)pass_, (void)out_, (void)out_bytes_, false;                     \
    }
#endif
