/* Slots without holes: the live ones are always [0, count). A take appends, and a release frees the
 * last slot, whose item must move into the place of the deleted one. */
#ifndef SPARR_SLOTS_PACKED_H_
#define SPARR_SLOTS_PACKED_H_

#include "last_delete.h"
#include "slots.h"

typedef struct {
    size_t count;
    size_t moved_from; /* the slot that the last delete emptied */
    sparr_last_delete_ last_delete;
} sparr_packed_head_;

typedef struct {
    sparr_packed_head_ *head;
    size_t capacity;
} sparr_packed_;

SPARR_INLINE_ sparr_packed_ sparr_packed_of_(sparr_packed_head_ *head, size_t capacity) {
    const sparr_packed_ v = {head, capacity};
    return v;
}

SPARR_INLINE_ size_t sparr_packed_take_(sparr_packed_ v) {
    return v.head->count == v.capacity ? SPARR_NONE : v.head->count++;
}

SPARR_INLINE_ size_t sparr_packed_take_more_(sparr_packed_ v, size_t from, size_t max) {
    const size_t count = sparr_min_(v.capacity - from, max);
    v.head->count += count;
    return count;
}

SPARR_INLINE_ size_t sparr_packed_release_(sparr_packed_ v, size_t slot) {
    sparr_last_delete_record_(&v.head->last_delete, slot);
    return v.head->moved_from = --v.head->count;
}

SPARR_INLINE_ bool sparr_packed_live_(sparr_packed_ v, size_t slot) {
    return slot < v.capacity && slot < v.head->count;
}

SPARR_INLINE_ size_t sparr_packed_next_(sparr_packed_ v, size_t slot) {
    return slot < v.head->count ? slot : SPARR_NONE;
}

SPARR_INLINE_ sparr_run_ sparr_packed_run_(sparr_packed_ v, size_t slot) {
    return slot < v.head->count ? sparr_run_of_(slot, v.head->count)
                                : sparr_run_of_(SPARR_NONE, SPARR_NONE);
}

SPARR_INLINE_ void sparr_packed_clear_(sparr_packed_ v) {
    v.head->count = 0;
    sparr_last_delete_record_(&v.head->last_delete, SPARR_NONE);
}

SPARR_INLINE_ bool sparr_packed_copy_(sparr_packed_ dst, sparr_packed_ src) {
    dst.head->count = src.head->count;
    sparr_last_delete_record_(&dst.head->last_delete, SPARR_NONE);
    return true;
}

SPARR_INLINE_ bool sparr_packed_check_(sparr_packed_ v) { return v.head->count <= v.capacity; }

/* The items from `position` up to `end` were there at the start and are still to visit. Skipping
 * new ones keeps a body that always deletes and adds from holding the loop at one slot for ever. */
typedef struct {
    sparr_scale_ scale;
    uintptr_t position, end;
    size_t seen; /* the number of the last delete that the loop knows of */
} sparr_packed_cursor_;

SPARR_INLINE_ bool sparr_packed_begin_(sparr_packed_ v, sparr_packed_cursor_ *c,
                                       sparr_scale_ scale) {
    const sparr_packed_cursor_ start = {
        scale, scale.origin, sparr_position_of_(scale, v.head->count), v.head->last_delete.number};
    *c = start;
    return c->position < c->end;
}

SPARR_INLINE_ uintptr_t sparr_packed_position_(const sparr_packed_cursor_ *c) {
    return c->position;
}

SPARR_INLINE_ bool sparr_packed_step_(const sparr_packed_ *v, sparr_packed_cursor_ *c) {
    if (!SPARR_LIKELY_(v->head->last_delete.number == c->seen)) {
        if (!sparr_last_delete_accept_(&v->head->last_delete, &c->seen,
                                       sparr_slot_at_(c->scale, c->position)))
            return false;
        const uintptr_t moved_from = sparr_position_of_(c->scale, v->head->moved_from);
        if (moved_from < c->end) { /* this slot now holds an item that is still to visit */
            c->end = moved_from;
            return c->position < c->end;
        }
    }
    c->position += c->scale.stride;
    return c->position < c->end;
}

#endif /* SPARR_SLOTS_PACKED_H_ */
