/* The core interface, built once over a family's primitives.
 *
 * A family such as `sparr_list_` is a view type, which points into one array and carries its sizes,
 * and these functions on slots, each named family##primitive:
 *
 *     take_(v)              makes a hole live and returns it, or SPARR_NONE
 *     take_more_(v, from, max)    after take_ gave from - 1, may take up to max slots from there
 *                           on, if take_ would give those next; returns how many it took
 *     take_at_(v, slot)     take_ for a given hole; ordered families only
 *     release_(v, slot)     makes a live slot a hole
 *     live_(v, slot)        any slot is valid
 *     next_(v, slot)        the lowest live slot >= slot, or SPARR_NONE
 *     run_(v, slot)         the first run without holes from there
 *     clear_(v), check_(v)
 *     copy_(dst, src)       everything but the items; false, with dst unchanged, when it cannot
 *     begin_(v, cursor), step_(v, cursor)     a loop; each says whether there is an item
 *     item_(cursor)         that item, asked for once before each run of the body
 *
 * A view has `head->count` and `rows`. A generator declares the array's struct
 * and name##_view_, then names its family to the macros of the shared layer. All but the generator
 * should only add types. Their parameters end in an underscore so that no user's name is hidden. */
#ifndef SPARR_CORE_H_
#define SPARR_CORE_H_

#include "misuse.h"

#define SPARR_FOREACH(name, a, p) \
    SPARR_LOOP_(name, name##_must_not_be_a_ColumnSA_, name##_item *, name##_begin_(a), p)
#define SPARR_FOREACH_CONST(name, a, p)                                                            \
    SPARR_LOOP_(name, name##_must_not_be_a_ColumnSA_, const name##_item *, name##_begin_const_(a), \
                p)

/* One `for` cannot declare two types. The outer runs once, so `break` leaves both. Only a variant
 * that has the loop declares its state_type, whose name is therefore the error for any other. */
#define SPARR_LOOP_(name, state_type, type, begin, p)                                            \
    for (state_type sparr_loop##p = begin; sparr_loop##p.more; sparr_loop##p.more = false)       \
        for (type p;                                                                             \
             sparr_loop##p.more && ((void)(p = name##_current_(&sparr_loop##p)), (void)p, true); \
             name##_advance_(&sparr_loop##p))

/* Opens a generator, which SPARR_END_ closes. T is under the user's #pragma pack, if any. */
#define SPARR_BEGIN_(name, T)                                                      \
    SPARR_QUIET_                                                                   \
    SPARR_MAY_REPEAT_ typedef struct name name;                                    \
    typedef T name##_item;                                                         \
    typedef name##_item name##_item_must_not_be_an_array_(void);                   \
    SPARR_STATIC_ASSERT_(sizeof(name##_item) > 0, name##_item_must_not_be_empty_); \
    SPARR_STATIC_ASSERT_(SPARR_TRIVIAL_(name##_item), name##_item_must_be_trivially_copyable_)

/* Opens a generator of rows. They are never packed, since pointers to them are handed out. */
#define SPARR_ITEM_(name, T) \
    SPARR_BEGIN_(name, T);   \
    SPARR_UNPACK_            \
    typedef struct {         \
        char before;         \
        name##_item item;    \
    } name##_probe_

/* C99 has no alignof. */
#define SPARR_ITEM_ALIGN_(name) (sizeof(name##_probe_) - sizeof(name##_item))

/* N is expanded here alone, at file scope, where no local can capture it. */
#define SPARR_CAPACITY_(name, N)                                           \
    SPARR_STATIC_ASSERT_((N) >= 1 && (uint64_t)(N) <= SPARR_MAX_CAPACITY_, \
                         name##_capacity_must_be_from_1_to_INT_MAX_);      \
    enum { name##_capacity_ = (int)(N) }

/* Takes the user's semicolon. */
#define SPARR_END_(name) \
    SPARR_RESTORE_       \
    typedef name name##_end_

/* Heads the function that makes a view of the array `a_`. */
#define SPARR_VIEW_(name, family)                           \
    SPARR_INLINE_ family name##_view_of_(name *a_);         \
    SPARR_INLINE_ family name##_view_(const void *a_) {     \
        return name##_view_of_((name *)sparr_unconst_(a_)); \
    }                                                       \
    SPARR_INLINE_ family name##_view_of_(name *a_)

/* The rows of a struct that has them inline, as `items_`. */
#define SPARR_ROWS_(name, a) sparr_rows_of_((a)->items_, sizeof(name##_item), name##_capacity_)

/* For an array whose items are all in one set of rows. */
#define SPARR_FLAT_(name)                                                        \
    SPARR_INLINE_ name##_item *name##_address_(const void *a_, size_t slot_) {   \
        return (name##_item *)sparr_rows_at_(name##_view_(a_).rows, slot_);      \
    }                                                                            \
    SPARR_INLINE_ size_t name##_locate_(const name *a_, const name##_item *p_) { \
        return sparr_rows_locate_(name##_view_(a_).rows, p_);                    \
    }

/* For an array that holds nothing outside its struct. */
#define SPARR_SELF_CONTAINED_(name) \
    SPARR_FN_ size_t name##_bytes(const name *a_) { return sizeof *a_; }

/* The functions that need no item addresses. */
#define SPARR_SLOTS_(name, family)                                                              \
    SPARR_FN_ size_t name##_count(const name *a_) { return name##_view_(a_).head->count; }      \
    SPARR_FN_ size_t name##_capacity(const name *a_) { return name##_view_(a_).rows.capacity; } \
    SPARR_FN_ size_t name##_next(const name *a_, size_t slot_) {                                \
        return family##next_(name##_view_(a_), slot_);                                          \
    }                                                                                           \
    SPARR_FN_ void name##_clear(name *a_) { family##clear_(name##_view_(a_)); }                 \
    SPARR_FN_ bool name##_check(const name *a_) { return family##check_(name##_view_(a_)); }    \
    typedef struct {                                                                            \
        family view;                                                                            \
        family##cursor_ cursor;                                                                 \
        bool more;                                                                              \
    } name##_loop_;                                                                             \
    SPARR_INLINE_ void name##_advance_(name##_loop_ *loop_) {                                   \
        loop_->more = family##step_(loop_->view, &loop_->cursor);                               \
    }

/* delete is out of line, so that a loop's common path compiles as if it were not there. */
#define SPARR_POINTERS_(name, family)                                                      \
    SPARR_INLINE_ name##_item *name##_item_or_null_(const name *a_, size_t slot_) {        \
        return slot_ == SPARR_NONE ? NULL : name##_address_(a_, slot_);                    \
    }                                                                                      \
    SPARR_FN_ name##_item *name##_new(name *a_) {                                          \
        return name##_item_or_null_(a_, family##take_(name##_view_(a_)));                  \
    }                                                                                      \
    SPARR_FN_ name##_item *name##_add(name *a_, name##_item value_) {                      \
        name##_item *const p_ = name##_new(a_);                                            \
        if (p_) SPARR_MEMCPY_(p_, &value_, sizeof value_);                                 \
        return p_;                                                                         \
    }                                                                                      \
    SPARR_RARE_ void name##_delete(name *a_, name##_item *p_) {                            \
        const size_t slot_ = name##_locate_(a_, p_);                                       \
        if (p_ && sparr_may_delete_(slot_, family##live_(name##_view_(a_), slot_)))        \
            family##release_(name##_view_(a_), slot_);                                     \
    }                                                                                      \
    SPARR_FN_ name##_item *name##_at(name *a_, size_t slot_) {                             \
        return family##live_(name##_view_(a_), slot_) ? name##_address_(a_, slot_) : NULL; \
    }                                                                                      \
    SPARR_FN_ const name##_item *name##_at_const(const name *a_, size_t slot_) {           \
        return name##_at((name *)sparr_unconst_(a_), slot_);                               \
    }                                                                                      \
    SPARR_FN_ size_t name##_index(const name *a_, const name##_item *p_) {                 \
        const size_t slot_ = name##_locate_(a_, p_);                                       \
        return family##live_(name##_view_(a_), slot_) ? slot_ : SPARR_NONE;                \
    }

#define SPARR_LOOPS_(name, family)                                                         \
    typedef name##_loop_ name##_must_not_be_a_ColumnSA_;                                   \
    SPARR_INLINE_ name##_loop_ name##_begin_const_(const name *a_) {                       \
        name##_loop_ loop_;                                                                \
        loop_.view = name##_view_(a_);                                                     \
        loop_.more = family##begin_(loop_.view, &loop_.cursor);                            \
        return loop_;                                                                      \
    }                                                                                      \
    SPARR_INLINE_ name##_loop_ name##_begin_(name *a_) { return name##_begin_const_(a_); } \
    SPARR_INLINE_ name##_item *name##_current_(name##_loop_ *loop_) {                      \
        return (name##_item *)family##item_(&loop_->cursor);                               \
    }

#define SPARR_CORE_(name, family) \
    SPARR_SLOTS_(name, family)    \
    SPARR_POINTERS_(name, family) \
    SPARR_LOOPS_(name, family)

/* For ordered families. */
#define SPARR_NEW_AT_(name, family)                                                  \
    SPARR_FN_ name##_item *name##_new_at(name *a_, size_t slot_) {                   \
        const family v_ = name##_view_(a_);                                          \
        const bool hole_ = slot_ < v_.rows.capacity && !family##live_(v_, slot_);    \
        return hole_ ? name##_item_or_null_(a_, family##take_at_(v_, slot_)) : NULL; \
    }

/* delete_if for a family that has no faster way than its loop. */
#define SPARR_DELETE_IF_(name)                                                              \
    SPARR_INLINE_ size_t name##_delete_if(name *a_, bool (*fn_)(name##_item *, void *),     \
                                          void *ctx_) {                                     \
        const size_t before_ = name##_count(a_);                                            \
        size_t deleted_ = 0;                                                                \
        SPARR_FOREACH(name, a_, p_) {                                                       \
            if (!fn_(p_, ctx_)) continue;                                                   \
            if (name##_count(a_) != before_ - deleted_) break; /* p_ may be gone already */ \
            name##_delete(a_, p_);                                                          \
            deleted_++;                                                                     \
        }                                                                                   \
        return sparr_deleted_(deleted_, before_, name##_count(a_));                         \
    }

#endif /* SPARR_CORE_H_ */
