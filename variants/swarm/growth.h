/* A swarm's memory, from the heap or from the user. A segment has its blocks' items side by side,
 * then their ids, and in C++ a word for an anchor. The tables are the pages, the bitmap, the links
 * and the loans, in one piece of memory. No item, id or link is touched before it is used. */
#pragma once

#include "../base/alloc.h"
#include "ids.h"

/* Frees some memory, or allocates it if it is NULL. */
SPARR_INLINE_ void *sparr_swarm_heap_(sparr_swarm_ *s, const sparr_kind_ *k, void *memory,
                                      size_t size, size_t align) {
    if (k->heap) return k->heap(s, memory, size, align);
    if (memory) sparr_free_(memory, size, align);
    return memory ? NULL : sparr_alloc_(size, align);
}

SPARR_INLINE_ size_t sparr_segment_align_(const sparr_kind_ *k) { return sparr_max_(64, k->align); }

SPARR_FN_ size_t sparr_segment_bytes_(const sparr_kind_ *k, size_t length) {
    return sparr_round_up_(length / 64 * (sparr_block_bytes_(k) + 64 * sizeof(uint64_t)) +
                               (k->iterated ? 8 : 0),
                           sparr_segment_align_(k));
}

SPARR_FN_ size_t sparr_pages_bytes_(const sparr_kind_ *k, size_t length) {
    const size_t words = k->order == SPARR_PACKED_ ? 0 : SPARR_BITMAP_WORDS_(length);
    return sparr_round_up_(length / 64 * sizeof(sparr_page_) + words * 8, 8);
}

SPARR_FN_ size_t sparr_tables_bytes_(const sparr_kind_ *k, size_t length, size_t loans) {
    return sparr_pages_bytes_(k, length) +
           sparr_round_up_((sparr_links_for_(k->order, length) + loans) * sizeof(sparr_small_), 8);
}

/* The most slots whose bytes are sure to fit a size_t. */
SPARR_INLINE_ size_t sparr_most_slots_(const sparr_kind_ *k) {
    return SPARR_NONE / 2 / (k->size + 24);
}

/* How many slots can always hold n items, or 0 if their bytes would not fit a size_t. birth.h
 * explains the holes that its order needs room for. */
SPARR_FN_ size_t sparr_slots_for_(const sparr_kind_ *k, size_t n) {
    const uint64_t holes = k->order == SPARR_BIRTH_ ? n / 2 + n / 32 + 4 : 0;
    const uint64_t length = (sparr_max_(n, 1) + holes + 63) / 64 * 64;
    return n <= SPARR_MAX_CAPACITY_ && length <= sparr_most_slots_(k) ? (size_t)length : 0;
}

/* The word that leads from the first segment to the swarm, wherever that has moved. */
SPARR_INLINE_ sparr_swarm_ **sparr_swarm_anchor_(const sparr_swarm_ *s) {
    return (sparr_swarm_ **)(void *)(s->pages->ids + s->pages->segment_end);
}

/* Moves the tables to a new place. Any slots that it gains are in the segment at `items`. */
SPARR_FN_ void sparr_swarm_lay_out_(sparr_swarm_ *s, const sparr_kind_ *k, size_t capacity,
                                    size_t loans, void *tables, unsigned char *items) {
    const sparr_swarm_ old = *s;
    s->pages = (sparr_page_ *)tables, s->capacity = capacity, s->loan_room = (sparr_small_)loans;
    s->words = (uint64_t *)(void *)(s->pages + capacity / 64);
    s->links = (sparr_small_ *)(void *)((char *)tables + sparr_pages_bytes_(k, capacity));
    SPARR_MEMSET_(tables, 0, sparr_pages_bytes_(k, capacity));
    const size_t kept = sparr_min_(old.capacity, capacity) / 64, gained = capacity / 64 - kept;
    for (size_t i = 0; i < kept; i++) s->pages[i] = old.pages[i];
    for (size_t i = 0; i < gained; i++) {
        sparr_page_ *const page = &s->pages[kept + i];
        page->items = items + i * sparr_block_bytes_(k);
        page->ids = (uint64_t *)(void *)(items + gained * sparr_block_bytes_(k)) + 64 * i;
        page->segment_end = (sparr_small_)capacity;
    }
    if (k->iterated) *sparr_swarm_anchor_(s) = s;
    if (!old.capacity) return;
    if (k->order != SPARR_PACKED_)
        sparr_bitmap_copy_(sparr_swarm_bitmap_(s), sparr_swarm_bitmap_(&old));
    s->head.first_open = sparr_min_(s->head.first_open, capacity / 64 - 1);
    SPARR_MEMCPY_(s->links, old.links, old.indices * sizeof *s->links);
    sparr_swarm_copy_loans_(s, &old, k->order);
    for (size_t place = old.head.count; k->order == SPARR_BIRTH_ && place < old.indices; place++)
        sparr_birth_stack_(s)[place] = sparr_birth_stack_(&old)[place];
}

/* Frees the tables that `s` had when it was as `old`, and its segments from a slot on. */
SPARR_FN_ void sparr_swarm_give_back_(sparr_swarm_ *s, const sparr_kind_ *k, sparr_swarm_ *old,
                                      size_t slot) {
    for (; slot < old->capacity; slot = old->pages[slot / 64].segment_end) {
        const size_t length = old->pages[slot / 64].segment_end - slot;
        sparr_swarm_poison_(old, k, slot, length, false);
        if (!old->arena)
            sparr_swarm_heap_(s, k, old->pages[slot / 64].items, sparr_segment_bytes_(k, length),
                              sparr_segment_align_(k));
    }
    if (old->pages && !old->arena)
        sparr_swarm_heap_(s, k, old->pages, sparr_tables_bytes_(k, old->capacity, old->loan_room),
                          8);
}

/* Changes the number of slots by whole segments, and the room for loans. Gives false, and changes
 * nothing, if memory runs out. */
SPARR_RARE_ bool sparr_swarm_resize_(sparr_swarm_ *s, const sparr_kind_ *k, size_t length,
                                     size_t loans) {
    sparr_swarm_ old = *s;
    const size_t gained = length - sparr_min_(length, old.capacity),
                 size = sparr_segment_bytes_(k, gained);
    void *const segment =
        gained ? sparr_swarm_heap_(s, k, NULL, size, sparr_segment_align_(k)) : NULL;
    if (gained && !segment) return false;
    void *tables;
    SPARR_ON_THROW_(tables =
                        sparr_swarm_heap_(s, k, NULL, sparr_tables_bytes_(k, length, loans), 8),
                    if (segment) sparr_swarm_heap_(s, k, segment, size, sparr_segment_align_(k)));
    if (!tables) {
        if (segment) sparr_swarm_heap_(s, k, segment, size, sparr_segment_align_(k));
        return false;
    }
    sparr_swarm_lay_out_(s, k, length, loans, tables, (unsigned char *)segment);
    sparr_swarm_poison_(s, k, old.capacity, gained, true);
    sparr_swarm_give_back_(s, k, &old, length);
    return true;
}

/* Sees to it that there is room for that many slots and loans, where 0 slots stand for too many.
 * Gives false, and changes nothing, if it cannot. It doubles the slots, but once stops short at
 * what the limit leaves a use for. If it must grow again after that, the limit is one that rises.
 */
SPARR_RARE_ bool sparr_swarm_grow_(sparr_swarm_ *s, const sparr_kind_ *k, size_t length,
                                   size_t loans) {
    const size_t had = s->capacity;
    if (length && length <= had)
        return loans <= s->loan_room || sparr_swarm_resize_(s, k, had, loans);
    if (!length || length > sparr_most_slots_(k) || s->arena) return false;
    const size_t useful =
        sparr_slots_for_(k, s->fitted ? SPARR_MAX_CAPACITY_ : sparr_swarm_limit_(s));
    length =
        sparr_max_(sparr_round_up_(length, 64), useful ? sparr_min_(2 * had, useful) : 2 * had);
    if (!sparr_swarm_resize_(s, k, length, sparr_max_(loans, s->loans))) return false;
    s->fitted |= length < 2 * had;
    return true;
}

/* Makes `fresh` an empty swarm with room for that many slots and loans, which can take the place of
 * `s`. Gives false if memory runs out. The heap is asked through `s`, which leads to an allocator.
 */
SPARR_FN_ bool sparr_swarm_afresh_(sparr_swarm_ *s, const sparr_kind_ *k, sparr_swarm_ *fresh,
                                   size_t length, size_t loans) {
    const sparr_swarm_ old = *s;
    SPARR_MEMSET_(s, 0, sizeof *s);
    s->barred = old.barred, s->adds = old.adds, s->last_delete = old.last_delete;
    const bool made = !length || sparr_swarm_grow_(s, k, length, loans);
    *fresh = *s;
    *s = old;
    return made;
}

SPARR_FN_ bool sparr_swarm_reserve_(sparr_swarm_ *s, const sparr_kind_ *k, size_t n) {
    if (s->arena) return n < s->arena;
    return !n || sparr_swarm_grow_(s, k, sparr_slots_for_(k, n), 0);
}

SPARR_FN_ void sparr_swarm_set_limit_(sparr_swarm_ *s, size_t n) {
    s->barred = SPARR_MAX_CAPACITY_ - sparr_min_(n, s->arena ? s->arena - 1 : SPARR_MAX_CAPACITY_);
}

SPARR_FN_ size_t sparr_swarm_bytes_(const sparr_swarm_ *s, const sparr_kind_ *k) {
    size_t bytes =
        sizeof *s + (s->capacity ? sparr_tables_bytes_(k, s->capacity, s->loan_room) : 0);
    for (size_t slot = 0; slot < s->capacity; slot = s->pages[slot / 64].segment_end)
        bytes += sparr_segment_bytes_(k, s->pages[slot / 64].segment_end - slot);
    return bytes;
}

/* Keeps the number of adds, which is what makes the old ids stale. */
SPARR_FN_ void sparr_swarm_free_(sparr_swarm_ *s, const sparr_kind_ *k) {
    const uint64_t adds = s->adds;
    if (!sparr_may_change_swarm_(!s->pass)) return;
    sparr_swarm_give_back_(s, k, s, 0);
    SPARR_MEMSET_(s, 0, sizeof *s);
    s->adds = adds;
}

/* The user's memory has some bytes to align it with, one segment, and the tables, which can lend
 * every link. */
SPARR_INLINE_ size_t sparr_most_loans_(const sparr_kind_ *k, size_t length) {
    return k->order == SPARR_STABLE_ ? 0 : length;
}

SPARR_FN_ size_t sparr_swarm_bytes_for_(const sparr_kind_ *k, size_t n) {
    const size_t length = sparr_slots_for_(k, n);
    if (!length) return 0;
    return sparr_segment_align_(k) + sparr_segment_bytes_(k, length) +
           sparr_tables_bytes_(k, length, sparr_most_loans_(k, length));
}

SPARR_FN_ bool sparr_swarm_init_(sparr_swarm_ *s, const sparr_kind_ *k, void *memory, size_t size,
                                 size_t n) {
    const size_t length = sparr_slots_for_(k, n), needed = sparr_swarm_bytes_for_(k, n);
    if (!memory || !length || size < needed) return false;
    unsigned char *const segment =
        (unsigned char *)memory + (0 - (uintptr_t)memory) % sparr_segment_align_(k);
    sparr_poison_(memory, needed, false);
    SPARR_MEMSET_(s, 0, sizeof *s);
    sparr_swarm_lay_out_(s, k, length, sparr_most_loans_(k, length),
                         segment + sparr_segment_bytes_(k, length), segment);
    s->arena = (sparr_small_)(n + 1);
    sparr_swarm_set_limit_(s, n);
    return true;
}
