/* Deleting from a swarm. During a pass nothing may move, so an item is only doomed, and the doomed
 * items are reaped afterwards in a fixed order. The result is then the same however the pass was
 * run or shared out. A C++ destructor is the user's code too, and runs as if in a pass. */
#pragma once

#include "../kernel/pass.h"
#include "slots.h"

/* Dooms some live lanes of a block, and gives false if they were doomed already. During f_mark,
 * they wait for delete_marked. */
SPARR_FN_ bool sparr_swarm_doom_lanes_(sparr_swarm_ *s, size_t block, uint64_t lanes) {
    uint64_t *const doomed = &s->pages[block].doomed;
    if (!(lanes & ~*doomed)) return false;
    *doomed |= lanes;
    s->doomed |= s->pass != SPARR_MARKING_ && !s->parts_left;
    return true;
}

SPARR_INLINE_ bool sparr_swarm_doom_(sparr_swarm_ *s, size_t slot) {
    return sparr_swarm_doom_lanes_(s, slot / 64, sparr_bit_(slot));
}

/* Destroys a doomed item and frees its slot, before any other destructor can come upon it. */
SPARR_INLINE_ void sparr_swarm_destroy_(sparr_swarm_ *s, const sparr_kind_ *k, size_t slot) {
    s->pass = SPARR_DELETING_;
    k->destroy(s, sparr_swarm_single_(s, k, slot).bytes);
    s->pass = 0;
    sparr_swarm_release_(s, k, slot / 64, slot % 64);
}

/* Packed order goes down, so that the last item, which fills each hole, is never doomed. */
SPARR_INLINE_ size_t sparr_swarm_first_to_go_(const sparr_kind_ *k, uint64_t bits) {
    return k->order == SPARR_PACKED_ ? sparr_highest_(bits) : sparr_lowest_(bits);
}

/* Deletes a block's doomed items, and says how many. A destructor may doom more. */
SPARR_INLINE_ size_t sparr_swarm_reap_block_(sparr_swarm_ *s, const sparr_kind_ *k, size_t block) {
    const size_t before = s->head.count;
    size_t destroyed = 0;
    for (uint64_t doomed; (doomed = s->pages[block].doomed) != 0; destroyed++) {
        if (!k->destroy) {
            sparr_swarm_release_lanes_(s, k, block, doomed);
            return before - s->head.count;
        }
        sparr_swarm_destroy_(s, k, 64 * block + sparr_swarm_first_to_go_(k, doomed));
    }
    return destroyed;
}

/* Reaps the 64 blocks from `first` on, as far as they are below `end`. It makes a mask of those
 * with doomed items, since a processor would often guess wrong whether the next has any. */
SPARR_INLINE_ size_t sparr_swarm_reap_blocks_(sparr_swarm_ *s, const sparr_kind_ *k, size_t first,
                                              size_t end) {
    uint64_t blocks = 0;
    size_t deleted = 0;
    for (size_t block = sparr_min_(end, first + 64); block-- > first;)
        blocks = 2 * blocks + (k->destroy || s->pages[block].doomed);
    while (blocks) {
        const size_t i = sparr_swarm_first_to_go_(k, blocks);
        if (k->order == SPARR_PACKED_ && !k->destroy) {
            const uint64_t doomed = s->pages[first + i].doomed, is_last = !(doomed & (doomed - 1));
            blocks ^= is_last << i;
            sparr_swarm_release_(s, k, first + i, sparr_highest_(doomed));
            deleted++;
        } else {
            blocks ^= sparr_bit_(i);
            deleted += sparr_swarm_reap_block_(s, k, first + i);
        }
    }
    return deleted;
}

/* Deletes the doomed items, which lie in the slots [first, limit), and those that their destructors
 * doom. `first` is a multiple of 64. Returns how many. It follows the bitmap if most blocks may be
 * empty, or if a destructor may fill later ones. */
SPARR_INLINE_ size_t sparr_swarm_reap_in_(sparr_swarm_ *s, const sparr_kind_ *k, size_t first,
                                          size_t limit) {
    size_t deleted = 0;
    do {
        s->doomed = false;
        if (k->order == SPARR_STABLE_ || (k->order == SPARR_BIRTH_ && k->destroy)) {
            for (sparr_block_ b; (b = sparr_swarm_block_(s, k, first, limit)).live; first = b.end)
                deleted += sparr_swarm_reap_block_(s, k, b.first / 64);
        } else {
            const size_t end = SPARR_WORDS_(sparr_min_(sparr_swarm_end_(s, k), limit)),
                         words = SPARR_WORDS_(end - first / 64);
            for (size_t i = 0; i < words; i++)
                deleted += sparr_swarm_reap_blocks_(
                    s, k, first / 64 + 64 * (k->order == SPARR_PACKED_ ? words - 1 - i : i), end);
        }
        first = 0, limit = SPARR_NONE;
    } while (k->destroy && s->doomed);
    if (!deleted) return 0;
    if (k->order == SPARR_BIRTH_) sparr_birth_merge_(s, k, deleted);
    sparr_last_delete_record_(&s->last_delete, SPARR_NONE);
    return deleted;
}

SPARR_INLINE_ size_t sparr_swarm_reap_(sparr_swarm_ *s, const sparr_kind_ *k) {
    return sparr_swarm_reap_in_(s, k, 0, SPARR_NONE);
}

/* Deletes the item in a live slot, and notes for a loop where it must go on. Gives false if the
 * item was doomed already. */
SPARR_INLINE_ bool sparr_swarm_delete_(sparr_swarm_ *s, const sparr_kind_ *k, size_t slot) {
    if (!SPARR_LIKELY_(!(s->pass | s->marked)) || k->destroy) {
        if (!sparr_swarm_doom_(s, slot)) return false;
        if (s->pass || s->parts_left) return true;
        s->doomed = false;
    }
    if (k->destroy)
        sparr_swarm_destroy_(s, k, slot);
    else
        sparr_swarm_release_(s, k, slot / 64, slot % 64);
    sparr_last_delete_record_(&s->last_delete, slot);
    if (k->order != SPARR_STABLE_) s->follower = k->order == SPARR_PACKED_ ? s->head.count : slot;
    if (k->order == SPARR_BIRTH_ && sparr_birth_must_merge_(s)) {
        const uint64_t next = sparr_swarm_id_in_(s, sparr_swarm_next_(s, k, slot));
        sparr_birth_merge_(s, k, 1);
        s->follower = sparr_swarm_find_(s, k, next);
    }
    if (k->destroy && s->doomed) sparr_swarm_reap_(s, k);
    return true;
}

/* Forgets that f_mark has run. */
SPARR_INLINE_ void sparr_swarm_drop_marks_(sparr_swarm_ *s, const sparr_kind_ *k) {
    if (s->marked)
        SPARR_EACH_SWARM_BLOCK_(s, k, b) s->pages[b.first / 64].marks = 0;
    s->marked = s->parts_left = s->shared_end = 0;
}

/* Keeps the memory, and the number of adds, which is what makes the old ids stale. It runs no
 * destructor. The user's own memory is left without poison, so that it may be used again. */
SPARR_FN_ void sparr_swarm_clear_(sparr_swarm_ *s, const sparr_kind_ *k) {
    if (!sparr_may_change_swarm_(!s->pass) || !s->capacity) return;
    if (s->marked || SPARR_POISONING_)
        SPARR_EACH_SWARM_BLOCK_(s, k, b) {
            s->pages[b.first / 64].marks = s->pages[b.first / 64].doomed = 0;
            sparr_swarm_poison_(s, k, b.first, 64, true);
        }
    if (s->arena) sparr_swarm_poison_(s, k, 0, s->capacity, false);
    if (k->order != SPARR_PACKED_) sparr_bitmap_clear_(sparr_swarm_bitmap_(s));
    s->head.count = s->indices = s->loans = s->end = s->merge_to = s->merge_from = 0;
    s->marked = s->parts_left = s->shared_end = 0;
    sparr_last_delete_record_(&s->last_delete, SPARR_NONE);
}
