/* Taking and releasing a swarm's slots, in each of the three orders. */
#pragma once

#include "birth.h"
#include "growth.h"
#include "visits.h"

/* Notes that the slots [first, first + count) of a stable swarm have been filled. A C++ iterator
 * hears of that as of a delete, or as of this many for each slot by which the end has moved. */
#define SPARR_NEWS_OF_GROWTH_ (UINT64_C(1) << 30)
SPARR_INLINE_ void sparr_stable_filled_(sparr_swarm_ *s, const sparr_kind_ *k, size_t first,
                                        size_t count) {
    if (first < s->end) {
        s->last_delete.number += k->iterated;
    } else {
        s->last_delete.number += k->iterated ? count * SPARR_NEWS_OF_GROWTH_ : 0;
        s->end = (sparr_small_)(first + count);
    }
}

/* The slots that up to `max` adds would fill, as far as they lie side by side in one block. It
 * grows the swarm if need be. The block is empty at the limit, or if memory runs out. */
SPARR_INLINE_ sparr_block_ sparr_swarm_vacancy_(sparr_swarm_ *s, const sparr_kind_ *k, size_t max) {
    const size_t count = s->head.count, limit = sparr_swarm_limit_(s);
    size_t first = k->order == SPARR_BIRTH_ ? s->end : count, length = 1;
    if (count >= limit) return sparr_no_block_();
    if (!SPARR_LIKELY_(first < s->capacity) && !sparr_swarm_grow_(s, k, first + 1, 0))
        return sparr_no_block_();
    if (k->order == SPARR_STABLE_) first = sparr_bitmap_lowest_hole_(sparr_swarm_bitmap_(s));
    if (max > 1) {
        const uint64_t above =
            k->order == SPARR_STABLE_ ? sparr_swarm_lanes_(s, k, first) >> first % 64 : 0;
        length = sparr_min_(sparr_min_(max, limit - count),
                            above ? sparr_lowest_(above) : 64 - first % 64);
    }
    sparr_block_ b = sparr_swarm_single_(s, k, first);
    b.end = first + length, b.live = sparr_low_bits_(length);
    return b;
}

/* Makes `count` holes of one block live, and leaves their ids and items to the caller. */
SPARR_INLINE_ void sparr_swarm_occupy_(sparr_swarm_ *s, const sparr_kind_ *k, size_t first,
                                       size_t count) {
    if (k->order == SPARR_STABLE_) {
        sparr_bitmap_set_word_(sparr_swarm_bitmap_(s), first / 64,
                               s->words[first / 64] | sparr_low_bits_(count) << first % 64);
        sparr_stable_filled_(s, k, first, count);
    }
    if (k->order == SPARR_BIRTH_) {
        sparr_birth_recount_(s, first / 64, first % 64, first % 64 + count);
        s->end = (sparr_small_)(first + count);
    }
    sparr_swarm_written_(s, k, first);
    s->head.count += count;
    sparr_swarm_poison_(s, k, first, count, false);
}

/* Makes a vacancy live, with new ids. */
SPARR_INLINE_ void sparr_swarm_take_(sparr_swarm_ *s, const sparr_kind_ *k, size_t first,
                                     size_t count) {
    sparr_swarm_name_(s, k, first, count);
    sparr_swarm_occupy_(s, k, first, count);
}

/* The slot that one add has taken. */
typedef struct {
    sparr_block_ at; /* empty if there was no room */
    uint64_t id;
} sparr_taken_;

SPARR_INLINE_ sparr_taken_ sparr_swarm_take_vacancy_(sparr_swarm_ *s, const sparr_kind_ *k) {
    sparr_taken_ taken = {sparr_swarm_vacancy_(s, k, 1), 0};
    if (!taken.at.live) return taken;
    const uint64_t *const id = sparr_swarm_id_(s, taken.at.first);
    sparr_swarm_take_(s, k, taken.at.first, 1);
    taken.id = *id;
    return taken;
}

/* The test tells the compiler that it needs no code for the other orders. */
SPARR_OUTLINE_ size_t sparr_stable_take_slowly_(sparr_swarm_ *s, const sparr_kind_ *k) {
    return k->order == SPARR_STABLE_ ? sparr_swarm_take_vacancy_(s, k).at.first : SPARR_NONE;
}

/* Makes one more slot live, with a new id, and leaves its item to the caller. In stable order that
 * is mostly a hole in a word that neither was empty nor becomes full, and then no summary changes.
 */
SPARR_INLINE_ sparr_taken_ sparr_swarm_take_one_(sparr_swarm_ *s, const sparr_kind_ *k) {
    if (k->order != SPARR_STABLE_) return sparr_swarm_take_vacancy_(s, k);
    const size_t count = s->head.count, block = s->head.first_open;
    const uint64_t old =
                       SPARR_LIKELY_(count && count < sparr_swarm_limit_(s)) ? s->words[block] : 0,
                   word = old | (old + 1);
    sparr_taken_ taken = {sparr_no_block_(), 0};
    const bool was_empty_or_is_full = word + 1 <= 2;
    if (!SPARR_LIKELY_(!was_empty_or_is_full)) {
        const size_t slot = sparr_stable_take_slowly_(s, k);
        if (slot != SPARR_NONE)
            taken.at = sparr_swarm_single_(s, k, slot), taken.id = *sparr_swarm_id_(s, slot);
        return taken;
    }
    const sparr_page_ *const page = &s->pages[block];
    const size_t lane = sparr_lowest_(word ^ old), slot = 64 * block + lane;
    taken.at = sparr_block_of_(slot, slot + 1, 1);
    taken.at.bytes = page->items + lane * (k->tiled ? 4 : k->size);
    page->ids[lane] = taken.id = sparr_make_id_(s->adds++, slot);
    s->words[block] = word;
    s->head.count = count + 1;
    sparr_stable_filled_(s, k, slot, 1);
    sparr_swarm_written_(s, k, slot);
    sparr_swarm_poison_(s, k, slot, 1, false);
    return taken;
}

SPARR_INLINE_ uint64_t sparr_swarm_add_(sparr_swarm_ *s, const sparr_kind_ *k, const void *item) {
    const sparr_taken_ taken = sparr_swarm_take_one_(s, k);
    if (taken.at.live) sparr_swarm_store_(taken.at, k, 1, item);
    return taken.id;
}

SPARR_OUTLINE_ void sparr_stable_find_end_(sparr_swarm_ *s) {
    s->end = (sparr_small_)(sparr_bitmap_prev_(sparr_swarm_bitmap_(s), s->end) + 1);
}

/* Makes holes of `count` live lanes of a block in stable order. */
SPARR_INLINE_ void sparr_stable_release_(sparr_swarm_ *s, const sparr_kind_ *k, size_t block,
                                         uint64_t dead, size_t count) {
    sparr_bitmap_release_bits_(sparr_swarm_bitmap_(s), block, dead, count);
    if (!SPARR_LIKELY_(64 * block + 64 < s->end)) sparr_stable_find_end_(s);
    while (SPARR_POISONING_ && dead)
        sparr_swarm_poison_(s, k, 64 * block + sparr_pop_lowest_(&dead), 1, true);
}

/* The same in birth or stable order, for lanes that may be doomed. The order in which their indices
 * become spare decides later ids, and so is fixed. */
SPARR_INLINE_ void sparr_swarm_release_lanes_(sparr_swarm_ *s, const sparr_kind_ *k, size_t block,
                                              uint64_t dead) {
    sparr_page_ *const page = &s->pages[block];
    page->doomed &= ~dead;
    if (sparr_swarm_flags_move_(s, k)) page->marks &= ~dead;
    if (k->order == SPARR_BIRTH_) {
        const uint64_t *const ids = page->ids;
        sparr_small_ *top = sparr_birth_stack_(s) + s->head.count;
        size_t gone = 0;
        for (uint64_t rest = dead; rest; gone++)
            *--top = (sparr_small_)sparr_swarm_unlink_(s, k, ids[sparr_pop_lowest_(&rest)]);
        s->head.count -= gone;
        sparr_birth_close_(s, k, block, dead, gone);
    } else {
        sparr_stable_release_(s, k, block, dead, sparr_popcount_(dead));
    }
}

/* Makes a hole of one live lane. In packed order the last item moves there, and leaves the hole. */
SPARR_INLINE_ void sparr_swarm_release_(sparr_swarm_ *s, const sparr_kind_ *k, size_t block,
                                        size_t lane) {
    if (k->order == SPARR_BIRTH_) {
        sparr_swarm_release_lanes_(s, k, block, sparr_bit_(lane));
        return;
    }
    if (k->order == SPARR_STABLE_) {
        if (sparr_swarm_flags_move_(s, k)) {
            s->pages[block].doomed &= ~sparr_bit_(lane);
            s->pages[block].marks &= ~sparr_bit_(lane);
        }
        sparr_stable_release_(s, k, block, sparr_bit_(lane), 1);
        return;
    }
    sparr_page_ *const page = &s->pages[block];
    const size_t slot = 64 * block + lane, last = --s->head.count,
                 index = sparr_swarm_unlink_(s, k, page->ids[lane]);
    uint64_t *const spare = sparr_swarm_id_(s, last);
    page->doomed &= ~sparr_bit_(lane);
    if (slot != last) sparr_swarm_move_(s, slot, s, last, 1, k);
    *spare = index;
    if (sparr_swarm_flags_move_(s, k)) sparr_swarm_move_flags_(s, slot, s, last);
    sparr_swarm_poison_(s, k, last, 1, true);
}
