/* The typed kernels: SPARR_UPDATE, SPARR_OUTPUT and SPARR_SPAWN. Each wraps a function of the
 * user's in a loop. That function has no side effects, and may be given copies of the item and of
 * *ctx, whose type is C. `ctx` may be NULL if the function does not look at it. */
#ifndef SPARR_API_TYPED_H_
#define SPARR_API_TYPED_H_

#include "kernels.h"

/* Takes `bool fn(name_item *, const C *)`, which may change its item and returns true to delete it.
 *
 *     size_t f(name *, const C *);
 *     void f_mark(name *, const C *, size_t part, size_t parts);
 *
 * f runs fn on each item, and returns how many it deleted. f_mark, which is only for swarms, runs
 * it on one of `parts` shares and marks instead. Threads may run different parts at once. */
#define SPARR_UPDATE(f, name, C, fn)                                                       \
    SPARR_BEGIN_TYPED_(f, name, C, fn, bool, (name##_item *, const f##_context_ *));       \
    SPARR_THUNK_ bool f##_call_(name##_item *item_, name##_context_ *ctx_) {               \
        enum {                                                                             \
            copies_ = SPARR_SPLITS_CELLS_ && name##_vectorised_,                           \
            size_ = copies_ ? sizeof *item_ : 1                                            \
        };                                                                                 \
        SPARR_OWN_(name##_item, size_) own_;                                               \
        if (copies_) SPARR_COPY_OWN_(name##_item, &own_, item_, size_)                     \
        const bool verdict_ =                                                              \
            fn(copies_ ? SPARR_IN_(name##_item, own_) : item_, SPARR_CONTEXT_(f));         \
        if (copies_) SPARR_COPY_OWN_(name##_item, item_, &own_, size_)                     \
        return verdict_;                                                                   \
    }                                                                                      \
    SPARR_DEFINE_RUNNER_(f, name,                                                          \
                         (void *SPARR_RESTRICT_ memory_, const void *SPARR_RESTRICT_ ctx_, \
                          const sparr_pass_ *pass_),                                       \
                         (memory_, ctx_, pass_),                                           \
                         name##_updating_((name##_memory_ *)memory_, SPARR_PASS_(name),    \
                                          vector_bytes_, f##_call_, ctx_))                 \
    SPARR_NOTE_KERNEL_(f, name, uint32_t)                                                  \
    SPARR_FN_ size_t f(name *a_, const f##_context_ *ctx_) {                               \
        return name##_update_by_(a_, SPARR_RUNNER_(f, name), SPARR_READABLE_(f));          \
    }                                                                                      \
    SPARR_FN_ void f##_mark(name##_marker_ a_, const f##_context_ *ctx_, size_t part_,     \
                            size_t parts_) {                                               \
        name##_mark_by_(a_, SPARR_RUNNER_(f, name), SPARR_READABLE_(f), part_, parts_);    \
    }                                                                                      \
    SPARR_FN_ void f##_range(name##_ordered_ a_, size_t begin_, size_t end_,               \
                             const f##_context_ *ctx_, uint64_t *marks_) {                 \
        const sparr_pass_ range_ =                                                         \
            sparr_marking_(begin_, end_, name##_capacity(name##_unwrap_(a_)), marks_);     \
        SPARR_RUNNER_(f, name)(name##_unwrap_(a_), SPARR_READABLE_(f), &range_);           \
    }                                                                                      \
    SPARR_END_TYPED_(f, name)

/* Takes `bool fn(V *out, const name_item *, const C *)`, which returns false to leave an item out.
 *
 *     size_t f(const name *, V *out, size_t max, const C *);
 *
 * f fills one V for each of the other items, in loop order and up to max, and returns how many. It
 * never reads `out`. Elements past that count, and members that fn leaves unset, are unspecified.
 */
#define SPARR_OUTPUT(f, name, V, C, fn)                                                          \
    typedef V f##_element_;                                                                      \
    SPARR_BEGIN_TYPED_(f, name, C, fn, bool,                                                     \
                       (f##_element_ *, const name##_item *, const f##_context_ *));             \
    SPARR_STATIC_ASSERT_(SPARR_TRIVIAL_(f##_element_), f##_element_must_be_trivially_copyable_); \
    SPARR_DEFINE_OUTPUT_(f, name, false, fn(out_, item_, SPARR_CONTEXT_(f)))                     \
    SPARR_DEFINE_RUNNER_(f, name,                                                                \
                         (const void *SPARR_RESTRICT_ memory_, void *SPARR_RESTRICT_ out_,       \
                          size_t max_, const void *SPARR_RESTRICT_ ctx_,                         \
                          const sparr_pass_ *pass_),                                             \
                         (memory_, out_, max_, ctx_, pass_),                                     \
                         f##_work_(memory_, out_, max_, ctx_, SPARR_PASS_(name), vector_bytes_)) \
    SPARR_NOTE_KERNEL_(f, name, f##_element_)                                                    \
    SPARR_FN_ size_t f(const name *a_, f##_element_ *out_, size_t max_,                          \
                       const f##_context_ *ctx_) {                                               \
        return name##_output_by_(a_, SPARR_RUNNER_(f, name), out_, sizeof *out_, max_,           \
                                 SPARR_READABLE_(f));                                            \
    }                                                                                            \
    SPARR_END_TYPED_(f, name)

/* Takes `void fn(name_item *, uint32_t i, const C *)`, which fills in item i of a batch. The item
 * starts as zero bytes. This is only for swarms.
 *
 *     size_t f(name *, size_t n, const C *);
 *
 * f adds as many of n items as fit, and returns how many. */
#define SPARR_SPAWN(f, name, C, fn)                                                               \
    SPARR_STATIC_ASSERT_(name##_is_swarm_, f##_needs_a_swarm_);                                   \
    SPARR_BEGIN_TYPED_(f, name, C, fn, void, (name##_item *, uint32_t, const f##_context_ *));    \
    typedef name##_item f##_element_;                                                             \
    enum { f##_in_cells_ = name##_vectorised_ };                                                  \
    SPARR_DEFINE_FILLER_(                                                                         \
        f, true, ((void)b_, (void)donor_, (void)(f##_in_cells_ || SPARR_MEMSET_(to_, 0, size_))), \
        (fn(out_, (uint32_t)lane_, SPARR_CONTEXT_(f)), true))                                     \
    SPARR_INLINE_ size_t f##_work_(void *slots_, uint32_t first_, size_t count_,                  \
                                   const void *ctx_) {                                            \
        sparr_job_ job_ = {sizeof(name##_item), 0, 0, f##_in_cells_, false, false, true};         \
        SPARR_ROOM_OF_(name##_item, name##_tiled_ && !f##_in_cells_ ? sizeof(name##_item) : 1)    \
        room_;                                                                                    \
        sparr_pieces_ pieces_;                                                                    \
        sparr_study_(&job_, &pieces_, NULL, NULL, (size_t)first_, f##_call_, ctx_);               \
        SPARR_ONE_VECTOR_A_TURN_                                                                  \
        for (size_t i_ = 0; i_ < count_; i_++) {                                                  \
            void *const to_ = (unsigned char *)slots_ + i_ * (name##_tiled_ ? 4 : job_.size);     \
            const bool bulky_ = name##_tiled_ && !f##_in_cells_;                                  \
            sparr_fill_(bulky_ ? &room_ : to_, 64, NULL, (size_t)first_++, NULL, &job_, &pieces_, \
                        f##_call_, ctx_);                                                         \
            if (bulky_) sparr_cells_store_((uint32_t *)to_, &room_, job_.size);                   \
        }                                                                                         \
        return count_;                                                                            \
    }                                                                                             \
    SPARR_DEFINE_RUNNER_(f, name,                                                                 \
                         (void *SPARR_RESTRICT_ slots_, uint32_t first_, size_t count_,           \
                          const void *SPARR_RESTRICT_ ctx_),                                      \
                         (slots_, first_, count_, ctx_), f##_work_(slots_, first_, count_, ctx_)) \
    SPARR_NOTE_KERNEL_(f, name, uint32_t)                                                         \
    SPARR_FN_ size_t f(name *a_, size_t n_, const f##_context_ *ctx_) {                           \
        return name##_spawn_by_(a_, SPARR_RUNNER_(f, name), n_, SPARR_READABLE_(f));              \
    }                                                                                             \
    SPARR_END_TYPED_(f, name)

/* No compiler will load through `ctx` for a lane that may not take the branch that asks for it, and
 * so the branch stays. They do load from a local. So a context of up to this size is copied, and a
 * NULL one is replaced by zeros. */
enum { SPARR_COPIED_CONTEXT_ = 2048 };

SPARR_INLINE_ const void *sparr_readable_(const void *ctx, size_t copied) {
    static const unsigned char zeros[SPARR_COPIED_CONTEXT_] = {0};
    return ctx || !copied ? ctx : zeros;
}

#define SPARR_READABLE_(f) sparr_readable_(ctx_, f##_copied_)
#define SPARR_CONTEXT_(f) (const f##_context_ *)ctx_
#define SPARR_PASS_(name) name##_is_swarm_ || pass_ ? *pass_ : sparr_whole_(true)

#define SPARR_BEGIN_TYPED_(f, name, C, fn, result, parameters)                         \
    SPARR_QUIET_                                                                       \
    SPARR_UNPACK_                                                                      \
    typedef C f##_context_;                                                            \
    typedef result(*f##_signature_) parameters;                                        \
    enum {                                                                             \
        f##_copied_ = SPARR_CAN_PROVE_ && name##_vectorised_ &&                        \
                              SPARR_PLAIN_SIZE_(f##_context_) <= SPARR_COPIED_CONTEXT_ \
                          ? SPARR_PLAIN_SIZE_(f##_context_)                            \
                          : 0                                                          \
    };                                                                                 \
    SPARR_STATIC_ASSERT_(SPARR_FUNCTION_IS_(fn, f##_signature_), f##_function_has_the_wrong_type_)

#define SPARR_END_TYPED_(f, name) \
    SPARR_RESTORE_                \
    typedef name f##_declared_

/* Defines the runner, which returns `work` with ctx_ pointing to the copy. */
#define SPARR_DEFINE_RUNNER_(f, name, parameters, arguments, work)                   \
    SPARR_DISPATCH_BOLDLY_(f##_dispatch_, name##_vectorised_, parameters, arguments, \
                           SPARR_WITH_COPY_(f, work))
#if SPARR_CAN_PROVE_
#define SPARR_WITH_COPY_(f, work)                                                  \
    __extension__({                                                                \
        SPARR_LINE_ALIGNED_ unsigned char copy_[f##_copied_ + (f##_copied_ == 0)]; \
        if (f##_copied_ != 0) ctx_ = SPARR_MEMCPY_(copy_, ctx_, sizeof copy_);     \
        work;                                                                      \
    })
#else
#define SPARR_WITH_COPY_(f, work) work
#endif
#define SPARR_RUNNER_(f, name) SPARR_BOLD_IF_(name##_vectorised_, f##_dispatch_)

#endif /* SPARR_API_TYPED_H_ */
