/* Birth order. An add goes to the slot s->end, and a delete closes the gap within its block, so
 * that holes are found only at the backs of blocks.
 *
 * Once there is a hole for every two items, a merge passes over the swarm and fills the blocks up
 * again. Each delete takes it one block further, so that none takes long. It has filled the blocks
 * below s->merge_to, and goes on with s->merge_from, which is 0 between merges. A merge is over
 * within capacity / 64 deletes, which bounds the holes. */
#pragma once

#include "../storage/closing.h"
#include "ids.h"

SPARR_INLINE_ size_t sparr_birth_count_(const sparr_swarm_ *s, size_t block) {
    const uint64_t live = sparr_swarm_bitmap_(s).words[block];
    return live ? sparr_highest_(live) + 1 : 0;
}

/* Changes a block's number of items. No add looks for a hole, so the bitmap's summary of those is
 * not kept. */
SPARR_INLINE_ void sparr_birth_recount_(sparr_swarm_ *s, size_t block, size_t old, size_t count) {
    const sparr_bitmap_ v = sparr_swarm_bitmap_(s);
    v.words[block] = count ? sparr_low_bits_(count) : 0;
    if (!SPARR_LIKELY_(old && count))
        sparr_summary_set_(v.used, v.word_count, 0, block, count != 0);
}

/* Drops `gone` live lanes of a block, and moves the others down. */
SPARR_INLINE_ void sparr_birth_close_(sparr_swarm_ *s, const sparr_kind_ *k, size_t block,
                                      uint64_t dead, size_t gone) {
    const uint64_t kept = sparr_swarm_bitmap_(s).words[block] & ~dead;
    const size_t count = sparr_birth_count_(s, block) - gone;
    sparr_page_ *const page = &s->pages[block];
    if (k->tiled) {
        page->note = (uint8_t)sparr_close_tile_((uint32_t *)(void *)page->items, page->ids, kept,
                                                SPARR_CELLS_(k->size));
    } else {
        if (!k->relocate) sparr_close_rows_(page->items, kept, k->size);
        for (uint64_t rest = kept, to = 0; k->relocate && rest; to += k->size)
            k->relocate(s, page->items + to, page->items + sparr_pop_lowest_(&rest) * k->size);
        sparr_close_rows_(page->ids, kept, 8);
    }
    if (sparr_swarm_flags_move_(s, k)) {
        page->marks = sparr_close_bits_(page->marks, kept);
        page->doomed = sparr_close_bits_(page->doomed, kept);
    }
    sparr_swarm_poison_(s, k, 64 * block + count, gone, true);
    sparr_birth_recount_(s, block, count + gone, count);
    if ((s->end - 1) / 64 == block) s->end = (sparr_small_)(64 * block + count);
}

/* Moves as many of the next block's items as fit to the backs of earlier ones. */
SPARR_INLINE_ void sparr_birth_merge_block_(sparr_swarm_ *s, const sparr_kind_ *k) {
    const size_t from = s->merge_from, all = sparr_birth_count_(s, from);
    size_t moved = 0;
    while (moved < all && s->merge_to < from) {
        const size_t to = s->merge_to, had = sparr_birth_count_(s, to),
                     count = sparr_min_(all - moved, 64 - had);
        if (had + count == 64) s->merge_to++;
        if (!count) continue;
        sparr_swarm_poison_(s, k, 64 * to + had, count, false);
        sparr_swarm_move_(s, 64 * to + had, s, 64 * from + moved, count, k);
        for (size_t i = 0; i < count && sparr_swarm_flags_move_(s, k); i++)
            sparr_swarm_move_flags_(s, 64 * to + had + i, s, 64 * from + moved + i);
        sparr_swarm_written_(s, k, 64 * to);
        sparr_birth_recount_(s, to, had, had + count);
        moved += count;
    }
    if (moved) sparr_birth_close_(s, k, from, sparr_low_bits_(moved), moved);
}

SPARR_INLINE_ bool sparr_birth_must_merge_(const sparr_swarm_ *s) {
    return s->merge_from || s->end - s->head.count > s->head.count / 2;
}

/* Does the share of merging that falls to some deletes. They may have left holes behind a merge
 * that was under way, and what is left of their share then goes to the next. */
SPARR_INLINE_ void sparr_birth_merge_(sparr_swarm_ *s, const sparr_kind_ *k, size_t deletes) {
    for (; deletes && sparr_birth_must_merge_(s); deletes--) {
        sparr_birth_merge_block_(s, k);
        if (++s->merge_from < SPARR_WORDS_(s->end)) continue;
        s->end = (sparr_small_)(sparr_swarm_prev_(s, k, s->end) + 1);
        s->merge_to = s->merge_from = 0;
    }
}
