/* Work on a swarm's items in loop order, and the check of its invariants. */
#pragma once

#include "../base/hash.h"
#include "deleting.h"

/* Loops over the runs of live slots that lie side by side in a block. */
#define SPARR_EACH_RUN_(s, k, run) \
    for (sparr_block_ run = sparr_block_of_(0, 0, 0); (run = sparr_swarm_run_(s, k, run.end)).live;)

SPARR_INLINE_ sparr_block_ sparr_swarm_run_(const sparr_swarm_ *s, const sparr_kind_ *k,
                                            size_t from) {
    const size_t first = sparr_swarm_next_(s, k, from);
    if (first == SPARR_NONE) return sparr_no_block_();
    const uint64_t holes = ~(sparr_swarm_lanes_(s, k, first) >> first % 64);
    return sparr_full_block_(first, first + (holes ? sparr_lowest_(holes) : 64));
}

SPARR_INLINE_ size_t sparr_swarm_add_many_(sparr_swarm_ *s, const sparr_kind_ *k, const void *items,
                                           size_t n) {
    size_t added = 0;
    for (sparr_block_ b; added < n && (b = sparr_swarm_vacancy_(s, k, n - added)).live;
         added += b.end - b.first) {
        sparr_swarm_take_(s, k, b.first, b.end - b.first);
        sparr_swarm_write_(s, k, b.first, b.end - b.first,
                           (const unsigned char *)items + added * k->size);
    }
    return added;
}

SPARR_INLINE_ size_t sparr_swarm_pack_(const sparr_swarm_ *s, const sparr_kind_ *k, void *items,
                                       size_t max) {
    size_t packed = 0;
    sparr_swarm_settle_(s, k);
    SPARR_EACH_RUN_(s, k, run) {
        const size_t count = sparr_min_(run.end - run.first, max - packed);
        if (!count) break;
        sparr_swarm_read_(s, k, run.first, count, (unsigned char *)items + packed * k->size);
        packed += count;
    }
    return packed;
}

/* How many indices matter. In stable order those are the slots up to the last item. */
SPARR_FN_ size_t sparr_swarm_indices_(const sparr_swarm_ *s, const sparr_kind_ *k) {
    return k->order == SPARR_STABLE_ ? sparr_swarm_end_(s, k) : s->indices;
}

SPARR_INLINE_ bool sparr_swarm_may_take_(const sparr_swarm_ *s, size_t count) {
    return sparr_may_change_swarm_(!s->pass) && count <= sparr_swarm_limit_(s);
}

/* Empties a swarm for the items of a copy or an image. Gives false, and changes nothing, if they do
 * not fit. */
SPARR_FN_ bool sparr_swarm_make_way_(sparr_swarm_ *s, const sparr_kind_ *k, size_t indices,
                                     size_t loans, uint64_t adds) {
    if (indices && !sparr_swarm_grow_(s, k, indices, loans)) return false;
    sparr_swarm_clear_(s, k);
    s->adds = adds;
    s->indices = k->order == SPARR_STABLE_ ? 0 : (sparr_small_)indices;
    return true;
}

/* Fills an empty swarm that has links for the items. In birth order it leaves no holes, so a run
 * may be split between two blocks. */
SPARR_INLINE_ void sparr_swarm_move_all_(sparr_swarm_ *dst, const sparr_swarm_ *src,
                                         const sparr_kind_ *k) {
    SPARR_EACH_RUN_(src, k, run) {
        const size_t to = k->order == SPARR_STABLE_ ? run.first : dst->head.count,
                     count = sparr_min_(run.end - run.first, 64 - to % 64);
        sparr_swarm_occupy_(dst, k, to, count);
        sparr_swarm_move_(dst, to, src, run.first, count, k);
        for (size_t i = 0; dst->marked && i < count; i++)
            sparr_swarm_move_flags_(dst, to + i, src, run.first + i);
        run.end = run.first + count;
    }
}

SPARR_INLINE_ bool sparr_swarm_copy_(sparr_swarm_ *dst, const sparr_swarm_ *src,
                                     const sparr_kind_ *k) {
    if (dst == src) return true;
    sparr_swarm_settle_(src, k);
    if (!sparr_swarm_may_take_(dst, src->head.count) ||
        !sparr_swarm_make_way_(dst, k, sparr_swarm_indices_(src, k), src->loans, src->adds))
        return false;
    sparr_swarm_copy_loans_(dst, src, k->order);
    for (size_t place = src->head.count; place < src->indices; place++)
        sparr_swarm_set_spare_(dst, k, place, sparr_swarm_spare_(src, k, place));
    sparr_swarm_move_all_(dst, src, k);
    return true;
}

/* Copies an item into a room, with zeros for its padding. */
SPARR_INLINE_ const void *sparr_swarm_unpadded_(const sparr_swarm_ *s, const sparr_kind_ *k,
                                                size_t slot, void *room) {
    sparr_swarm_read_(s, k, slot, 1, room);
    k->clear_padding(room);
    return room;
}

/* An item counts by its slot in stable order, and otherwise by how many come before it. */
SPARR_INLINE_ uint64_t sparr_swarm_hash_(const sparr_swarm_ *s, const sparr_kind_ *k, void *room) {
    uint64_t sum = 0;
    size_t before = 0;
    sparr_swarm_settle_(s, k);
    SPARR_EACH_SWARM_BLOCK_(s, k, b) {
        for (; b.live; before++) {
            const size_t slot = b.first + sparr_pop_lowest_(&b.live);
            sum += sparr_hash_item_(sparr_swarm_unpadded_(s, k, slot, room), k->size,
                                    k->order == SPARR_STABLE_ ? slot : before);
        }
    }
    return sum;
}

SPARR_INLINE_ uint64_t sparr_swarm_mismatch_(const sparr_swarm_ *a, const sparr_swarm_ *b,
                                             const sparr_kind_ *k, void *room) {
    sparr_swarm_settle_(a, k);
    sparr_swarm_settle_(b, k);
    for (size_t in_a = 0, in_b = 0;; in_a++, in_b++) {
        in_a = sparr_swarm_next_(a, k, in_a), in_b = sparr_swarm_next_(b, k, in_b);
        if (in_a == SPARR_NONE || in_b == SPARR_NONE || (k->order == SPARR_STABLE_ && in_a != in_b))
            return in_a < in_b ? sparr_swarm_id_in_(a, in_a) : sparr_swarm_id_in_(b, in_b);
        sparr_swarm_read_(a, k, in_a, 1, room);
        if (k->tiled)
            sparr_tiles_xor_(sparr_swarm_single_(b, k, in_b), room, k->size);
        else
            sparr_rows_xor_(sparr_swarm_single_(b, k, in_b), room, k->size);
        k->clear_padding(room);
        if (!sparr_is_zero_(room, k->size)) return sparr_swarm_id_in_(a, in_a);
    }
}

SPARR_FN_ bool sparr_swarm_check_(const sparr_swarm_ *s, const sparr_kind_ *k) {
    if (s->head.count > s->capacity || s->indices > s->capacity || s->end > s->capacity ||
        s->loans > sparr_min_(s->loan_room, s->indices))
        return false;
    if (!s->capacity) return true;
    if (s->head.first_open >= s->capacity / 64) return false;
    if (k->order == SPARR_STABLE_ && (!sparr_bitmap_check_(sparr_swarm_bitmap_(s)) ||
                                      s->end != sparr_swarm_prev_(s, k, SPARR_NONE) + 1))
        return false;
    if (k->order == SPARR_BIRTH_ && !sparr_bitmap_check_items_(sparr_swarm_bitmap_(s)))
        return false;
    size_t lent = 0;
    for (size_t link = 0; link < s->loans; link++)
        lent += sparr_swarm_loans_(s, k->order)[link] % 2;
    SPARR_EACH_RUN_(s, k, run) {
        if (k->order == SPARR_BIRTH_ && (run.first % 64 || run.end > s->end)) return false;
        for (size_t slot = run.first; slot < run.end; slot++) {
            const uint64_t id = *sparr_swarm_id_(s, slot);
            if (sparr_swarm_find_(s, k, id) != slot) return false;
            lent -= sparr_swarm_link_(s, k, id) != sparr_index_of_(id);
        }
    }
    for (size_t place = s->head.count; place < s->indices; place++)
        if (sparr_swarm_spare_(s, k, place) >= s->indices) return false;
    return lent == 0;
}
