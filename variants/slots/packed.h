/* Slots without holes: the live ones are always [0, count), so a mask has no gaps. A take appends,
 * and a release frees the last slot, whose item must move into the place of the deleted one. */
#pragma once

#include "cursor.h"
#include "last_delete.h"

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

SPARR_INLINE_ sparr_block_ sparr_packed_take_block_(sparr_packed_ v, size_t max) {
    if (v.head->count == v.capacity) return sparr_no_block_();
    const sparr_block_ b = sparr_full_block_(
        v.head->count, v.head->count + sparr_min_(v.capacity - v.head->count, max));
    v.head->count = b.end;
    return b;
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

SPARR_INLINE_ size_t sparr_packed_run_end_(sparr_packed_ v, size_t slot) {
    (void)slot;
    return v.head->count;
}

SPARR_INLINE_ sparr_block_ sparr_packed_block_(sparr_packed_ v, size_t from, size_t limit) {
    const size_t end = sparr_min_(v.head->count, limit);
    return from < end ? sparr_full_block_(from, end) : sparr_no_block_();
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

/* A cursor visits the items up to `last` that were there at the start. Skipping new ones keeps a
 * body that always deletes and adds from holding the loop at one slot for ever. */
SPARR_INLINE_ void sparr_packed_begin_(const sparr_packed_ *v, sparr_cursor_ *c) {
    c->last = c->origin + v->head->count * c->stride;
    c->seen = v->head->last_delete.number;
    c->more = c->position < c->last;
}

SPARR_INLINE_ void sparr_packed_step_(const sparr_packed_ *v, sparr_cursor_ *c) {
    if (SPARR_LIKELY_(v->head->last_delete.number == c->seen)) {
        c->position += c->stride;
    } else if (sparr_last_delete_accept_(&v->head->last_delete, &c->seen,
                                         (size_t)(c->position - c->origin) / c->stride)) {
        const uintptr_t moved_from = c->origin + v->head->moved_from * c->stride;
        if (moved_from < c->last) /* this slot now holds an item that is still to visit */
            c->last = moved_from;
        else
            c->position += c->stride;
    } else {
        c->last = c->position;
    }
    c->more = c->position < c->last;
}
