/* What a swarm is made of. The functions in this folder know nothing of the item's type. They take
 * the swarm `s` and its kind `k`, which is a constant once they are inlined.
 *
 * Slots come in segments, which never move, so an add moves no item. Each block of 64 slots has a
 * page that says where its bytes are. Only the tables of growth.h are copied to grow. */
#pragma once

#include "../slots/bitmap.h"
#include "../slots/last_delete.h"
#include "../storage/rows.h"
#include "../storage/tiles.h"

/* A slot or an index as it is stored. It is never wider than a size_t. */
#if SIZE_MAX < UINT32_MAX
typedef size_t sparr_small_;
#else
typedef uint32_t sparr_small_;
#endif

/* The orders, as an image numbers them. */
enum { SPARR_PACKED_ = 1, SPARR_BIRTH_, SPARR_STABLE_ };

typedef struct {
    int order;
    bool tiled;
    size_t size, align; /* of an item */
    void (*clear_padding)(void *item);
    /* NULL but in C++: for rows that are more than bytes, and in place of sparr_swarm_heap_. */
    void (*relocate)(void *s, void *to, void *from), (*destroy)(void *s, void *row);
    void *(*heap)(void *s, void *memory, size_t size, size_t align);
    bool iterated; /* C++ iterators may be kept; see cxx/row_walk.hpp */
} sparr_kind_;
#define SPARR_NO_HOOKS_ NULL, NULL, NULL, false

typedef struct {
    unsigned char *items;
    uint64_t *ids;              /* one for each slot */
    uint64_t marks, doomed;     /* a bit for each item that f_mark has marked, and that is to go */
    const sparr_visit_ *visits; /* this and the next are for tiles; see storage/tiles.h */
    uint8_t note;
    sparr_small_ segment_end; /* the slot at which the block's segment ends */
} sparr_page_;

/* In packed order the live slots are [0, count). The other two orders have a bitmap, which lies
 * after the pages. In birth order, a block's items are all at its front. */
typedef struct {
    sparr_bitmap_head_ head;
    sparr_page_ *pages;
    uint64_t *words;      /* of the bitmap */
    sparr_small_ *links;  /* see ids.h */
    size_t capacity;      /* a multiple of 64 */
    size_t barred;        /* SPARR_MAX_CAPACITY_ less the limit, so that 0 is no limit */
    uint64_t adds;        /* how many there have been */
    sparr_small_ arena;   /* 0, or 1 + the most items that the user's memory was laid out for */
    sparr_small_ indices; /* see ids.h */
    sparr_small_ loans, loan_room;     /* see loans.h */
    sparr_small_ end;                  /* in stable order, the slot after the last item */
    sparr_small_ merge_to, merge_from; /* for these and `end`, see birth.h */
    uint32_t pass, marked, parts_left, shared_end; /* see passes.h */
    bool doomed;                                   /* a delete waits for the end of this pass */
    bool fitted;                                   /* see growth.h */
    sparr_last_delete_ last_delete; /* this and the next let a loop go on; see loop.h */
    size_t follower;
} sparr_swarm_;

SPARR_INLINE_ size_t sparr_swarm_limit_(const sparr_swarm_ *s) {
    return SPARR_MAX_CAPACITY_ - s->barred;
}

/* The swarm must have slots. */
SPARR_INLINE_ sparr_bitmap_ sparr_swarm_bitmap_(const sparr_swarm_ *s) {
    return sparr_bitmap_of_((sparr_bitmap_head_ *)&s->head, s->words, s->capacity);
}

SPARR_INLINE_ size_t sparr_block_bytes_(const sparr_kind_ *k) {
    return 64 * (k->tiled ? 4 * SPARR_CELLS_(k->size) : k->size);
}

/* A block of one slot. */
SPARR_INLINE_ sparr_block_ sparr_swarm_single_(const sparr_swarm_ *s, const sparr_kind_ *k,
                                               size_t slot) {
    const sparr_block_ b = {slot, slot + 1, 1,
                            s->pages[slot / 64].items + slot % 64 * (k->tiled ? 4 : k->size)};
    return b;
}

/* The live lanes of the block that has a slot. */
SPARR_INLINE_ uint64_t sparr_swarm_lanes_(const sparr_swarm_ *s, const sparr_kind_ *k,
                                          size_t slot) {
    if (k->order != SPARR_PACKED_) return sparr_swarm_bitmap_(s).words[slot / 64];
    return slot / 64 * 64 < s->head.count ? sparr_bits_between_(slot / 64, 0, s->head.count) : 0;
}

/* As block_ in base/block.h, with the block's bytes. */
SPARR_INLINE_ sparr_block_ sparr_swarm_block_(const sparr_swarm_ *s, const sparr_kind_ *k,
                                              size_t from, size_t limit) {
    sparr_block_ b = sparr_no_block_();
    if (k->order == SPARR_PACKED_) {
        const size_t end = sparr_min_(s->head.count, limit);
        if (from < end)
            b = sparr_block_of_(from, from + 64,
                                SPARR_LIKELY_(end - from >= 64) ? SPARR_ALL_
                                                                : sparr_low_bits_(end - from));
    } else if (from < limit && s->capacity) {
        b = sparr_bitmap_block_(sparr_swarm_bitmap_(s), from, limit);
    }
    if (b.live) b.bytes = s->pages[b.first / 64].items;
    return b;
}

#define SPARR_EACH_SWARM_BLOCK_(s, k, b)            \
    for (sparr_block_ b = sparr_block_of_(0, 0, 0); \
         (b = sparr_swarm_block_(s, k, b.end, SPARR_NONE)).live;)

/* The lowest live slot >= slot, or SPARR_NONE. */
SPARR_INLINE_ size_t sparr_swarm_next_(const sparr_swarm_ *s, const sparr_kind_ *k, size_t slot) {
    if (k->order == SPARR_PACKED_) return slot < s->head.count ? slot : SPARR_NONE;
    return s->head.count ? sparr_bitmap_next_(sparr_swarm_bitmap_(s), slot) : SPARR_NONE;
}

#define SPARR_EACH_SLOT_(s, k, slot) \
    for (size_t slot = 0; (slot = sparr_swarm_next_(s, k, slot)) != SPARR_NONE; slot++)

/* The highest live slot < end, or SPARR_NONE. */
SPARR_INLINE_ size_t sparr_swarm_prev_(const sparr_swarm_ *s, const sparr_kind_ *k, size_t end) {
    if (k->order == SPARR_PACKED_ || !s->head.count) return sparr_min_(end, s->head.count) - 1;
    return sparr_bitmap_prev_(sparr_swarm_bitmap_(s), end);
}

/* The slot after the last item. */
SPARR_INLINE_ size_t sparr_swarm_end_(const sparr_swarm_ *s, const sparr_kind_ *k) {
    if (k->order == SPARR_STABLE_) return s->end;
    if (k->order == SPARR_PACKED_ || !s->head.count) return s->head.count;
    return sparr_bitmap_prev_(sparr_swarm_bitmap_(s), SPARR_NONE) + 1;
}

/* These two copy the items of `count` slots of one block out, and in. */
SPARR_INLINE_ void sparr_swarm_read_(const sparr_swarm_ *s, const sparr_kind_ *k, size_t slot,
                                     size_t count, void *items) {
    if (k->tiled)
        sparr_tiles_load_(sparr_swarm_single_(s, k, slot), 0, count, items, k->size);
    else
        sparr_rows_load_(sparr_swarm_single_(s, k, slot), 0, count, items, k->size);
}

SPARR_INLINE_ void sparr_swarm_store_(sparr_block_ b, const sparr_kind_ *k, size_t count,
                                      const void *items) {
    if (k->tiled)
        sparr_tiles_store_(b, 0, count, items, k->size);
    else
        sparr_rows_store_(b, 0, count, items, k->size);
}

/* Notes that a tile's holes no longer hold copies of its items. */
SPARR_INLINE_ void sparr_swarm_written_(sparr_swarm_ *s, const sparr_kind_ *k, size_t slot) {
    if (k->tiled && k->order != SPARR_PACKED_) s->pages[slot / 64].note = 0;
}

SPARR_INLINE_ void sparr_swarm_write_(sparr_swarm_ *s, const sparr_kind_ *k, size_t slot,
                                      size_t count, const void *items) {
    sparr_swarm_written_(s, k, slot);
    sparr_swarm_store_(sparr_swarm_single_(s, k, slot), k, count, items);
}

/* These two copy one item out and in, where that may be the current one of a pass. */
SPARR_INLINE_ void sparr_swarm_get_(const sparr_swarm_ *s, const sparr_kind_ *k, size_t slot,
                                    void *item) {
    const void *const copy =
        k->tiled ? sparr_visited_copy_(&s->pages[slot / 64].visits, slot) : NULL;
    if (!copy)
        sparr_swarm_read_(s, k, slot, 1, item);
    else if (copy != item)
        SPARR_MEMCPY_(item, copy, k->size);
}

SPARR_INLINE_ void sparr_swarm_set_(sparr_swarm_ *s, const sparr_kind_ *k, size_t slot,
                                    const void *item) {
    void *const copy = k->tiled ? sparr_visited_copy_(&s->pages[slot / 64].visits, slot) : NULL;
    if (copy) SPARR_MEMCPY_(copy, item, k->size);
    sparr_swarm_write_(s, k, slot, 1, item);
}

/* Under SPARR_POISON, the rows in holes are poisoned. */
SPARR_INLINE_ void sparr_swarm_poison_(sparr_swarm_ *s, const sparr_kind_ *k, size_t slot,
                                       size_t count, bool on) {
    if (SPARR_POISONING_ && !k->tiled && count)
        sparr_poison_(sparr_swarm_single_(s, k, slot).bytes, count * k->size, on);
}

/* Whether items may have marks or be doomed when they move. Otherwise none has or is. */
SPARR_INLINE_ bool sparr_swarm_flags_move_(const sparr_swarm_ *s, const sparr_kind_ *k) {
    return k->destroy || !SPARR_LIKELY_(!s->marked);
}

/* Takes an item's mark and doom along to another slot, or drops them if that is its own. */
SPARR_OUTLINE_ void sparr_swarm_move_flags_(sparr_swarm_ *dst, size_t to, const sparr_swarm_ *src,
                                            size_t from) {
    sparr_page_ *const a = &dst->pages[to / 64], *const b = &src->pages[from / 64];
    sparr_bits_set_(&a->marks, to % 64, sparr_bits_get_(&b->marks, from % 64));
    sparr_bits_set_(&a->doomed, to % 64, sparr_bits_get_(&b->doomed, from % 64));
    b->marks &= ~sparr_bit_(from);
    b->doomed &= ~sparr_bit_(from);
}
