/* Taking and releasing a swarm's slots, in each of the three orders. */
#pragma once

#include "birth.h"
#include "growth.h"
#include "visits.h"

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
    if (k->order == SPARR_STABLE_)
        sparr_bitmap_set_word_(sparr_swarm_bitmap_(s), first / 64,
                               sparr_swarm_lanes_(s, k, first) | sparr_low_bits_(count)
                                                                     << first % 64);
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

SPARR_INLINE_ uint64_t sparr_swarm_add_(sparr_swarm_ *s, const sparr_kind_ *k, const void *item) {
    const sparr_block_ b = sparr_swarm_vacancy_(s, k, 1);
    if (!b.live) return 0;
    const uint64_t *const id = sparr_swarm_id_(s, b.first);
    sparr_swarm_poison_(s, k, b.first, 1, false);
    sparr_swarm_store_(b, k, 1, item);
    sparr_swarm_take_(s, k, b.first, 1);
    return *id;
}

/* Makes holes of some live lanes of a block, in birth or stable order. The order in which their
 * indices become spare decides later ids, and so is fixed. */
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
        sparr_bitmap_release_block_(sparr_swarm_bitmap_(s), 64 * block, dead);
        while (SPARR_POISONING_ && dead)
            sparr_swarm_poison_(s, k, 64 * block + sparr_pop_lowest_(&dead), 1, true);
    }
}

/* Makes a hole of one live lane. In packed order the last item moves there, and leaves the hole. */
SPARR_INLINE_ void sparr_swarm_release_(sparr_swarm_ *s, const sparr_kind_ *k, size_t block,
                                        size_t lane) {
    if (k->order != SPARR_PACKED_) {
        sparr_swarm_release_lanes_(s, k, block, sparr_bit_(lane));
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
