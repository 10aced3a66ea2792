/* ReorderingSA: the items are always slots [0, count). new appends, and delete moves the last item
 * into the hole. All is O(1), but an item's address lasts only until the next delete. */
#ifndef SPARR_REORDERING_H_
#define SPARR_REORDERING_H_

#include "marks.h"
#include "trail.h"

typedef struct {
    size_t count;
    size_t moved_from; /* the slot that the last delete emptied */
    sparr_trail_ trail;
} sparr_packed_head_;

typedef struct {
    sparr_packed_head_ *head;
    sparr_rows_ rows;
} sparr_packed_;

SPARR_INLINE_ size_t sparr_packed_take_(sparr_packed_ v) {
    if (v.head->count == v.rows.capacity) return SPARR_NONE;
    sparr_rows_unpoison_(v.rows, v.head->count, 1);
    return v.head->count++;
}

SPARR_INLINE_ size_t sparr_packed_take_more_(sparr_packed_ v, size_t from, size_t max) {
    const size_t count = sparr_min_(v.rows.capacity - from, max);
    sparr_rows_unpoison_(v.rows, from, count);
    v.head->count += count;
    return count;
}

SPARR_INLINE_ void sparr_packed_release_(sparr_packed_ v, size_t slot) {
    const size_t last = --v.head->count;
    if (slot != last)
        SPARR_MEMCPY_(sparr_rows_at_(v.rows, slot), sparr_rows_at_(v.rows, last), v.rows.size);
    sparr_rows_poison_(v.rows, last, sparr_live_by_count_, &v.head->count);
    v.head->moved_from = last;
    sparr_trail_record_(&v.head->trail, slot);
}

SPARR_INLINE_ bool sparr_packed_live_(sparr_packed_ v, size_t slot) {
    return slot < v.rows.capacity && slot < v.head->count;
}

SPARR_INLINE_ size_t sparr_packed_next_(sparr_packed_ v, size_t slot) {
    return slot < v.head->count ? slot : SPARR_NONE;
}
SPARR_INLINE_ bool sparr_packed_check_(sparr_packed_ v) { return v.head->count <= v.rows.capacity; }

SPARR_INLINE_ sparr_run_ sparr_packed_run_(sparr_packed_ v, size_t slot) {
    return slot < v.head->count ? sparr_run_of_(slot, v.head->count)
                                : sparr_run_of_(SPARR_NONE, SPARR_NONE);
}

SPARR_INLINE_ void sparr_packed_clear_(sparr_packed_ v) {
    v.head->count = 0;
    sparr_trail_record_(&v.head->trail, SPARR_NONE);
    sparr_rows_unpoison_all_(v.rows);
}

SPARR_INLINE_ bool sparr_packed_copy_(sparr_packed_ dst, sparr_packed_ src) {
    dst.head->count = src.head->count;
    sparr_trail_record_(&dst.head->trail, SPARR_NONE);
    return true;
}

/* The items between `item` and `end` were there at the start and are still to visit. Skipping new
 * ones keeps a body that always deletes and adds from holding the loop at one slot for ever. */
typedef struct {
    unsigned char *item, *end;
    size_t seen;
} sparr_packed_cursor_;

SPARR_INLINE_ void *sparr_packed_item_(const sparr_packed_cursor_ *c) { return c->item; }

SPARR_INLINE_ bool sparr_packed_begin_(sparr_packed_ v, sparr_packed_cursor_ *c) {
    c->item = v.rows.bytes;
    c->end = (unsigned char *)sparr_rows_at_(v.rows, v.head->count);
    c->seen = v.head->trail.deletes;
    return c->item < c->end;
}

SPARR_INLINE_ bool sparr_packed_step_(sparr_packed_ v, sparr_packed_cursor_ *c) {
    if (!SPARR_LIKELY_(v.head->trail.deletes == c->seen)) {
        const bool was_current =
            v.head->trail.slot * v.rows.size == (size_t)(c->item - v.rows.bytes);
        if (!sparr_trail_follow_(&v.head->trail, &c->seen, was_current)) return false;
        unsigned char *const moved = (unsigned char *)sparr_rows_at_(v.rows, v.head->moved_from);
        if (moved < c->end) { /* this slot now holds an item that is still to visit */
            c->end = moved;
            return c->item < c->end;
        }
    }
    c->item += v.rows.size;
    return c->item < c->end;
}

#define SPARR_REORDERING(name, T, N)                                  \
    SPARR_ITEM_(name, T);                                             \
    SPARR_CAPACITY_(name, N);                                         \
    struct name {                                                     \
        sparr_packed_head_ head_;                                     \
        name##_item items_[name##_capacity_];                         \
    };                                                                \
    SPARR_VIEW_(name, sparr_packed_) {                                \
        const sparr_packed_ v_ = {&a_->head_, SPARR_ROWS_(name, a_)}; \
        return v_;                                                    \
    }                                                                 \
    SPARR_SELF_CONTAINED_(name)                                       \
    SPARR_FLAT_(name)                                                 \
    SPARR_BASIC_(name, sparr_packed_)                                 \
    SPARR_END_(name)

#endif /* SPARR_REORDERING_H_ */
