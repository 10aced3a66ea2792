/* What the kernels' macros share. Each compiles the user's function into two
 * loops. f_plain_ defines the result. f_simd_ is one that the compiler can vectorise, and it runs
 * only where that is proven to give the same. */
#pragma once

#include "../simd/loop.h"
#include "plain.h"

/* Opens a kernel's macro. Its function writes to an object of the type `target`. */
#define SPARR_BEGIN_KERNEL_(f, target, C, fn, result, parameters) \
    SPARR_QUIET_                                                  \
    SPARR_UNPACK_                                                 \
    typedef target f##_target_;                                   \
    typedef C f##_context_;                                       \
    typedef result(*f##_signature_) parameters;                   \
    SPARR_STATIC_ASSERT_(SPARR_FUNCTION_IS_(fn, f##_signature_), f##_function_has_the_wrong_type_)

/* The same for an output or a reduction, whose function fills in a target from an item. */
#define SPARR_BEGIN_READING_(f, name, target, C, fn)                                 \
    SPARR_BEGIN_KERNEL_(f, target, C, fn, bool,                                      \
                        (f##_target_ *, const name##_item *, const f##_context_ *)); \
    SPARR_STATIC_ASSERT_(SPARR_TRIVIAL_(f##_target_), f##_element_must_be_trivially_copyable_)

/* Their plain loop. For each item of `pass_` it fills in the room `element_`, and does `then`. */
#define SPARR_READ_EACH_(f, name, fn, then)                            \
    const name *const a_ = (const name *)pass_->array;                 \
    const f##_context_ *const ctx_ = (const f##_context_ *)pass_->ctx; \
    name##_room_ room_;                                                \
    SPARR_ROOM_(f##_target_) element_;                                 \
    SPARR_EACH_ITEM_(                                                  \
        name, a_, pass_,                                               \
        fn(SPARR_START_(f##_target_, element_), name##_peek_(&b_, lane_, &room_), ctx_), then)

/* Ends a function by running `pass` in one of the two loops, and returning its result. It closes
 * the pass even if the loop throws. The loops get a copy, so that the compiler still knows the
 * pass's purpose at the end. `out` is an output's buffer. */
#define SPARR_RUN_(f, name, pass, out, out_size)                                             \
    SPARR_OBSERVE_(name);                                                                    \
    if (!name##_open_(&pass)) return 0;                                                      \
    sparr_pass_ rest_ = pass;                                                                \
    SPARR_ON_THROW_(if (!SPARR_TRY_SIMD_(f, &rest_, out, out_size)) f##_plain_(&rest_, out), \
                    name##_close_(&rest_));                                                  \
    pass.done = rest_.done;                                                                  \
    return name##_close_(&pass);

#define SPARR_END_KERNEL_(f, name) \
    SPARR_NOTE_KERNEL_(f, name)    \
    SPARR_RESTORE_                 \
    typedef name f##_declared_
