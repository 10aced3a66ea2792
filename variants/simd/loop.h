/* A kernel's SIMD loop, which runs only where it is proven to give what the plain loop would. */
#pragma once

#include "checks.h"
#include "context.h"
#include "flags.h"
#include "job.h"
#include "wide_calls.h"

#if SPARR_VECTOR_BYTES_
/* Defines the SIMD side of a kernel, which is used if the constant `fits` is true.
 *
 *     must_be_pure               sends a kernel with side effects to the plain loop
 *     call                       calls the user's function, on those of target_, item_, i_ and ctx_
 *                                that it takes
 *     next(&pass)                is name##_stretch_ or its like
 *     loop(name, job, fn, pass)  runs that call, as a sparr_kernel_, on the pass's stretch */
#define SPARR_DEFINE_SIMD_(f, name, fits, must_be_pure, call, next, loop)          \
    enum { f##_must_be_pure_ = (must_be_pure) || name##_has_columns_ };            \
    enum { f##_fits_ = (fits), f##_size_ = f##_fits_ ? sizeof(f##_target_) : 4 };  \
    SPARR_THUNK_ bool f##_bare_call_(void *place_, const void *item_, uint32_t i_, \
                                     const void *any_) {                           \
        f##_target_ *const target_ = (f##_target_ *)place_;                        \
        const f##_context_ *const ctx_ = (const f##_context_ *)any_;               \
        (void)item_, (void)i_;                                                     \
        return call;                                                               \
    }                                                                              \
    SPARR_DEFINE_SIMD_CALL_(f, SPARR_TRICK_LOCAL_COPY_ && !name##_has_rows_)       \
    SPARR_DEFINE_PROOF_(f)                                                         \
    SPARR_DEFINE_CONTEXT_(f)                                                       \
    SPARR_DEFINE_PROBE_(f)                                                         \
    SPARR_DEFINE_SIMD_LOOP_(f, name, loop)                                         \
    SPARR_DEFINE_TRY_SIMD_(f, name, next)

/* f##_simd_ gives false if it has no proof, which a call with an empty stretch finds out. A kernel
 * with side effects gets its context by a path that is not `restrict`, and stays off columns, to
 * which it might write. */
#define SPARR_DEFINE_SIMD_LOOP_(f, name, loop)                                                 \
    SPARR_SIMD_LOOP_ bool f##_simd_(name##_memory_ memory_, void *SPARR_RESTRICT_ out_,        \
                                    SPARR_CONTEXT_PARAMETER_(f, known_), sparr_pass_ *pass_) { \
        SPARR_OWN_FLOAT_                                                                       \
        const sparr_proof_ proof_ = f##_proof_(&pass_->done);                                  \
        const bool pure_ = proof_ == SPARR_PURE_;                                              \
        SPARR_NOTE_PROOF_(pure_)                                                               \
        if (!pure_ && (f##_must_be_pure_ || proof_ != SPARR_ISOLATED_)) return false;          \
        if (pass_->begin == pass_->stretch_end) return true;                                   \
        sparr_read_ahead_(SPARR_CONTEXT_IN_(known_), f##_typed_ * sizeof(f##_known_));         \
        const bool known_is_safe_ = pure_ && f##_typed_;                                       \
        const void *const ctx_ = known_is_safe_ ? SPARR_CONTEXT_IN_(known_) : pass_->ctx;      \
        name##_room_ room_;                                                                    \
        SPARR_LINE_ALIGNED_ uint32_t stage_[16 * f##_size_];                                   \
        const sparr_job_ job_ = {name##_storage_(), f##_size_, pure_,  ctx_,                   \
                                 memory_,           out_,      &room_, stage_};                \
        sparr_pass_ own_ = *pass_;                                                             \
        loop(name, &job_, f##_simd_call_, own_);                                               \
        pass_->done = own_.done;                                                               \
        SPARR_LEAVE_SIMD_();                                                                   \
        return true;                                                                           \
    }

/* SPARR_TRY_SIMD_ either runs a whole pass in that loop, or gives false and has done nothing. */
#define SPARR_TRY_SIMD_(f, pass, out, out_size) f##_try_simd_loop_(pass, out, out_size)
#define SPARR_DEFINE_TRY_SIMD_(f, name, next)                                                     \
    SPARR_INLINE_ bool f##_try_simd_loop_(sparr_pass_ *pass_, void *out_, size_t out_size_) {     \
        static uint32_t may_run_;                                                                 \
        const void *const known_ = f##_typed_ ? pass_->ctx : pass_;                               \
        const size_t size_ = f##_typed_ * sizeof(f##_known_);                                     \
        if (!f##_fits_ || !known_ || pass_->cut || sparr_floats_may_trap_()) return false;        \
        if (sparr_overlap_(known_, size_, out_, out_size_)) return false;                         \
        if (sparr_overlap_(known_, size_, pass_->array, name##_storage_().columns_size))          \
            return false;                                                                         \
        if (!SPARR_ASK_ONCE_(                                                                     \
                &may_run_, sparr_may_dispatch_(SPARR_PROBE_OF_(f)) &&                             \
                               f##_simd_(NULL, NULL, SPARR_CONTEXT_ARGUMENT_(f, known_), pass_))) \
            return false;                                                                         \
        for (void *memory_; (memory_ = next(pass_)) != NULL;)                                     \
            f##_simd_(memory_, out_, SPARR_CONTEXT_ARGUMENT_(f, known_), pass_);                  \
        return true;                                                                              \
    }
#else
#define SPARR_DEFINE_SIMD_(f, name, fits, must_be_pure, call, next, loop)
#define SPARR_TRY_SIMD_(f, pass, out, out_size) false
#endif
