/* A swarm's memory, from the heap or from the user. A segment has its blocks' items side by side,
 * and then their ids. The tables are the pages, the bitmap and the links, in one piece of memory.
 * No item, id or link is touched before it is used. */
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
    return sparr_round_up_(length / 64 * (sparr_block_bytes_(k) + 64 * sizeof(uint64_t)),
                           sparr_segment_align_(k));
}

SPARR_FN_ size_t sparr_pages_bytes_(const sparr_kind_ *k, size_t length) {
    const size_t words = k->order == SPARR_PACKED_ ? 0 : SPARR_BITMAP_WORDS_(length);
    return sparr_round_up_(length / 64 * sizeof(sparr_page_) + words * 8, 8);
}

SPARR_FN_ size_t sparr_tables_bytes_(const sparr_kind_ *k, size_t length) {
    const size_t links = k->order == SPARR_PACKED_  ? length
                         : k->order == SPARR_BIRTH_ ? 2 * length
                                                    : 0;
    return sparr_pages_bytes_(k, length) + links * sizeof(sparr_small_);
}

/* The most slots whose bytes are sure to fit a size_t. */
SPARR_INLINE_ size_t sparr_most_slots_(const sparr_kind_ *k) {
    return SPARR_NONE / 2 / (k->size + 16);
}

/* How many slots can always hold n items, or 0 if their bytes would not fit a size_t. birth.h
 * explains the holes that its order needs room for. */
SPARR_FN_ size_t sparr_slots_for_(const sparr_kind_ *k, size_t n) {
    const uint64_t holes = k->order == SPARR_BIRTH_ ? n / 2 + n / 32 + 4 : 0;
    const uint64_t length = (sparr_max_(n, 1) + holes + 63) / 64 * 64;
    return n <= SPARR_MAX_CAPACITY_ && length <= sparr_most_slots_(k) ? (size_t)length : 0;
}

/* Moves the tables to a larger place, and adds the pages of a new segment. */
SPARR_FN_ void sparr_swarm_extend_(sparr_swarm_ *s, const sparr_kind_ *k, size_t capacity,
                                   void *tables, unsigned char *items) {
    const sparr_swarm_ old = *s;
    unsigned char *ids = items + (capacity - old.capacity) / 64 * sparr_block_bytes_(k);
    s->pages = (sparr_page_ *)tables, s->capacity = capacity;
    s->links = (sparr_small_ *)(void *)((char *)tables + sparr_pages_bytes_(k, capacity));
    SPARR_MEMSET_(tables, 0, sparr_pages_bytes_(k, capacity));
    for (size_t i = 0; i < old.capacity / 64; i++) s->pages[i] = old.pages[i];
    for (size_t i = old.capacity / 64; i < capacity / 64; i++) {
        s->pages[i].items = items, items += sparr_block_bytes_(k);
        s->pages[i].ids = (uint64_t *)(void *)ids, ids += 64 * sizeof(uint64_t);
        s->pages[i].segment_end = (sparr_small_)capacity;
    }
    if (!old.capacity) return;
    if (k->order != SPARR_PACKED_)
        sparr_bitmap_copy_(sparr_swarm_bitmap_(s), sparr_swarm_bitmap_(&old));
    SPARR_MEMCPY_(s->links, old.links, old.indices * sizeof *s->links);
    for (size_t place = old.head.count; k->order == SPARR_BIRTH_ && place < old.indices; place++)
        sparr_birth_stack_(s)[place] = sparr_birth_stack_(&old)[place];
}

/* Sees to it that there are at least that many slots, where 0 stands for too many. Gives false, and
 * changes nothing, if it cannot. It doubles them, but once stops short at what the limit leaves a
 * use for. If it must grow again after that, the limit is one that rises. */
SPARR_RARE_ bool sparr_swarm_grow_(sparr_swarm_ *s, const sparr_kind_ *k, size_t length) {
    if (length && length <= s->capacity) return true;
    if (!length || length > sparr_most_slots_(k) || s->arena) return false;
    const size_t useful =
        sparr_slots_for_(k, s->fitted ? SPARR_MAX_CAPACITY_ : sparr_swarm_limit_(s));
    const size_t old_capacity = s->capacity;
    const size_t doubled = useful ? sparr_min_(2 * old_capacity, useful) : 2 * old_capacity;
    length = sparr_max_(sparr_round_up_(length, 64), doubled);

    const size_t size = sparr_segment_bytes_(k, length - old_capacity);
    void *const segment = sparr_swarm_heap_(s, k, NULL, size, sparr_segment_align_(k));
    void *const tables =
        segment ? sparr_swarm_heap_(s, k, NULL, sparr_tables_bytes_(k, length), 8) : NULL;
    if (!tables) {
        if (segment) sparr_swarm_heap_(s, k, segment, size, sparr_segment_align_(k));
        return false;
    }
    sparr_page_ *const old_tables = s->pages;
    sparr_swarm_extend_(s, k, length, tables, (unsigned char *)segment);
    s->fitted |= length < 2 * old_capacity;
    sparr_swarm_poison_(s, k, old_capacity, length - old_capacity, true);
    if (old_tables) sparr_swarm_heap_(s, k, old_tables, sparr_tables_bytes_(k, old_capacity), 8);
    return true;
}

SPARR_FN_ bool sparr_swarm_reserve_(sparr_swarm_ *s, const sparr_kind_ *k, size_t n) {
    if (s->arena) return n < s->arena;
    return !n || sparr_swarm_grow_(s, k, sparr_slots_for_(k, n));
}

SPARR_FN_ void sparr_swarm_set_limit_(sparr_swarm_ *s, size_t n) {
    s->barred = SPARR_MAX_CAPACITY_ - sparr_min_(n, s->arena ? s->arena - 1 : SPARR_MAX_CAPACITY_);
}

SPARR_FN_ size_t sparr_swarm_bytes_(const sparr_swarm_ *s, const sparr_kind_ *k) {
    size_t bytes = sizeof *s + (s->capacity ? sparr_tables_bytes_(k, s->capacity) : 0);
    for (size_t slot = 0; slot < s->capacity; slot = s->pages[slot / 64].segment_end)
        bytes += sparr_segment_bytes_(k, s->pages[slot / 64].segment_end - slot);
    return bytes;
}

/* Keeps the number of adds, which is what makes the old ids stale. */
SPARR_FN_ void sparr_swarm_free_(sparr_swarm_ *s, const sparr_kind_ *k) {
    const uint64_t adds = s->adds;
    if (!sparr_may_change_swarm_(!s->pass)) return;
    for (size_t slot = 0; slot < s->capacity; slot = s->pages[slot / 64].segment_end) {
        const size_t length = s->pages[slot / 64].segment_end - slot;
        sparr_swarm_poison_(s, k, slot, length, false);
        if (!s->arena)
            sparr_swarm_heap_(s, k, s->pages[slot / 64].items, sparr_segment_bytes_(k, length),
                              sparr_segment_align_(k));
    }
    if (s->pages && !s->arena)
        sparr_swarm_heap_(s, k, s->pages, sparr_tables_bytes_(k, s->capacity), 8);
    SPARR_MEMSET_(s, 0, sizeof *s);
    s->adds = adds;
}

/* The user's memory has some bytes to align it with, one segment, and the tables. */
SPARR_FN_ size_t sparr_swarm_bytes_for_(const sparr_kind_ *k, size_t n) {
    const size_t length = sparr_slots_for_(k, n);
    if (!length) return 0;
    return sparr_segment_align_(k) + sparr_segment_bytes_(k, length) +
           sparr_tables_bytes_(k, length);
}

SPARR_FN_ bool sparr_swarm_init_(sparr_swarm_ *s, const sparr_kind_ *k, void *memory, size_t size,
                                 size_t n) {
    const size_t length = sparr_slots_for_(k, n), needed = sparr_swarm_bytes_for_(k, n);
    if (!memory || !length || size < needed) return false;
    unsigned char *const segment =
        (unsigned char *)memory + (0 - (uintptr_t)memory) % sparr_segment_align_(k);
    sparr_poison_(memory, needed, false);
    SPARR_MEMSET_(s, 0, sizeof *s);
    sparr_swarm_extend_(s, k, length, segment + sparr_segment_bytes_(k, length), segment);
    s->arena = n + 1;
    sparr_swarm_set_limit_(s, n);
    return true;
}
