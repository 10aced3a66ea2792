/* The swarm's side of kernel/pass.h. These of its members keep track of passes:
 *
 *     pass         is the purpose of the outermost one that is running, or 0
 *     marked       says whether f_mark has run since the last delete_marked
 *     parts_left   is 0 unless some parts of f_mark have run and others have not
 *     shared_end   is then 1 + the end of the slots that they share, and otherwise 0
 *
 * Threads may run outputs or parts at once. Only one that finds `pass` at 0 sets and clears it. */
#pragma once

#include "deleting.h"

/* A swarm is the first member of the user's type. */
SPARR_INLINE_ sparr_swarm_ *sparr_swarm_of_(const sparr_pass_ *pass) {
    return (sparr_swarm_ *)pass->array;
}

/* The slot at which a share of the slots [0, end) starts. The shares are whole blocks, so no two
 * threads write to one word. */
SPARR_INLINE_ size_t sparr_share_start_(size_t end, size_t part, size_t parts) {
    const size_t blocks = SPARR_WORDS_(end);
    return 64 * (blocks / parts * part + sparr_min_(part, blocks % parts));
}

/* The number of items in the slots [first, end), where both are multiples of 64. */
SPARR_INLINE_ size_t sparr_swarm_count_in_(const sparr_swarm_ *s, const sparr_kind_ *k,
                                           size_t first, size_t end) {
    size_t count = 0;
    if (k->order == SPARR_PACKED_)
        return sparr_min_(end, s->head.count) - sparr_min_(first, s->head.count);
    for (; first < end; first += 64) count += sparr_popcount_(sparr_swarm_lanes_(s, k, first));
    return count;
}

SPARR_INLINE_ size_t sparr_swarm_part_start_(const sparr_swarm_ *s, const sparr_kind_ *k,
                                             size_t part, size_t parts) {
    if (part == parts || !sparr_may_run_part_(part < parts)) return s->head.count;
    return sparr_swarm_count_in_(s, k, 0, sparr_share_start_(sparr_swarm_end_(s, k), part, parts));
}

/* Narrows an output to its part's share. That writes no more elements than the share has items, and
 * so leaves those of the next alone. */
SPARR_INLINE_ void sparr_swarm_share_output_(sparr_pass_ *pass, const sparr_kind_ *k) {
    const size_t end = sparr_share_start_(pass->end, pass->part + 1, pass->parts);
    pass->begin = pass->stretch_end = sparr_share_start_(pass->end, pass->part, pass->parts);
    pass->end = sparr_min_(pass->end, end);
    pass->max =
        sparr_min_(pass->max, sparr_swarm_count_in_(sparr_swarm_of_(pass), k, pass->begin, end));
}

/* The same for f_mark, whose shares an add between two parts does not shift. Gives false if the
 * share is being visited, as when the kernel of one f_mark calls another. */
SPARR_INLINE_ bool sparr_swarm_share_(sparr_pass_ *pass, const sparr_kind_ *k) {
    sparr_swarm_ *const s = sparr_swarm_of_(pass);
    const size_t shared_end = pass->parts > 1 ? (size_t)sparr_shared_get_(&s->shared_end) : 0;
    const size_t end = shared_end ? shared_end - 1 : pass->end;
    pass->cut = k->order != SPARR_PACKED_ && end < pass->end;
    pass->begin = pass->stretch_end = sparr_share_start_(end, pass->part, pass->parts);
    pass->end = sparr_min_(end, sparr_share_start_(end, pass->part + 1, pass->parts));
    for (size_t slot = pass->begin; k->tiled && pass->nested && slot < pass->end; slot += 64)
        if (s->pages[slot / 64].visits) return false;
    if (pass->parts > 1) sparr_shared_set_(&s->shared_end, (uint32_t)(end + 1));
    sparr_shared_set_(&s->marked, true);
    return true;
}

/* A pass visits no slot past the last item that was there at its start. */
SPARR_INLINE_ bool sparr_swarm_open_(sparr_pass_ *pass, const sparr_kind_ *k) {
    sparr_swarm_ *const s = sparr_swarm_of_(pass);
    const uint32_t outer = sparr_shared_get_(&s->pass);
    bool allowed = !outer || pass->purpose == SPARR_READING_ || pass->purpose == SPARR_SPAWNING_;
    pass->nested = outer != 0;
    if (pass->purpose != SPARR_SPAWNING_) pass->end = sparr_swarm_end_(s, k);
    if (pass->purpose == SPARR_DELETING_) allowed = allowed && !s->parts_left;
    /* The first test follows from the second, but Clang's analyser would see a division by 0. */
    if (!sparr_may_run_part_(pass->parts > 0 && pass->part < pass->parts)) return false;
    if (pass->purpose == SPARR_READING_ && pass->parts > 1) sparr_swarm_share_output_(pass, k);
    if (pass->purpose == SPARR_MARKING_)
        allowed = (allowed || (outer == SPARR_MARKING_ && pass->parts > 1)) &&
                  sparr_swarm_share_(pass, k);
    if (!sparr_may_change_swarm_(allowed) || !pass->max) return false;
    if (pass->purpose == SPARR_DELETING_MARKED_) s->parts_left = 0;
    if (k->tiled && outer && pass->purpose == SPARR_READING_)
        sparr_swarm_store_visits_(s, pass->begin, pass->end, k->size);
    if (!outer) sparr_shared_set_(&s->pass, (uint32_t)pass->purpose);
    return true;
}

/* Says whether there are items to reap. Part 0 counts all the parts in, and each counts itself out,
 * so the sum is 0 again just when all have run, in any order. */
SPARR_INLINE_ bool sparr_swarm_close_(const sparr_pass_ *pass, const sparr_kind_ *k) {
    sparr_swarm_ *const s = sparr_swarm_of_(pass);
    if (pass->purpose == SPARR_MARKING_ && pass->parts > 1 &&
        !sparr_shared_add_(&s->parts_left, pass->part ? UINT32_MAX : (uint32_t)(pass->parts - 1)))
        sparr_shared_set_(&s->shared_end, 0);
    if (pass->nested) return false;
    sparr_shared_set_(&s->pass, 0);
    if (pass->purpose == SPARR_DELETING_MARKED_) sparr_swarm_drop_marks_(s, k);
    return s->doomed || pass->purpose == SPARR_DELETING_MARKED_ ||
           (pass->purpose == SPARR_DELETING_ && pass->done);
}

SPARR_INLINE_ void sparr_swarm_condemn_(sparr_pass_ *pass, const sparr_kind_ *k, size_t first,
                                        uint64_t lanes, size_t count) {
    if (k->order == SPARR_STABLE_ && SPARR_LIKELY_(!lanes)) return;
    sparr_page_ *const page = &sparr_swarm_of_(pass)->pages[first / 64];
    *(pass->purpose == SPARR_MARKING_ ? &page->marks : &page->doomed) |= lanes;
    pass->done += count;
}

/* A stretch lies in one segment. A processor does not foresee the reading of a tile. So beyond 4 MB
 * a stretch is one tile, and this asks for another further on. That does not pay if a kernel may
 * well leave most of it unread, nor for an output from tiles that have no scattered holes. */
SPARR_INLINE_ void *sparr_swarm_stretch_(sparr_pass_ *pass, const sparr_kind_ *k) {
    const sparr_swarm_ *const s = sparr_swarm_of_(pass);
    if (pass->stretch_end >= pass->end || pass->done >= pass->max) return NULL;
    const sparr_block_ b = sparr_swarm_block_(s, k, pass->stretch_end, pass->end);
    if (!b.live) return NULL;
    pass->begin = b.first;
    pass->stretch_end = sparr_min_(s->pages[b.first / 64].segment_end, pass->end);
    const bool pays =
        k->size <= 64 && (pass->purpose != SPARR_READING_ || k->order == SPARR_STABLE_);
    if (pays && s->head.count > UINT32_C(4000000) / k->size && b.first + 128 < pass->stretch_end) {
        pass->stretch_end = b.first + 64;
        sparr_prefetch_(s->pages[b.first / 64 + 2].items, sparr_block_bytes_(k));
    }
    return b.bytes;
}

/* The same for a spawn. It adds the next items that lie side by side, and leaves them to be filled
 * in. */
SPARR_OUTLINE_ void *sparr_swarm_next_vacancy_(sparr_pass_ *pass, const sparr_kind_ *k) {
    sparr_swarm_ *const s = sparr_swarm_of_(pass);
    const sparr_block_ b = sparr_swarm_vacancy_(s, k, pass->max - pass->done);
    if (!b.live) return NULL;
    sparr_swarm_take_(s, k, b.first, b.end - b.first);
    pass->begin = b.first;
    pass->stretch_end = b.end;
    return b.bytes;
}

/* Adds an item, as zeros if it is in a tile. Its block is empty if there is no room. */
SPARR_OUTLINE_ sparr_block_ sparr_swarm_add_zeros_(sparr_swarm_ *s, const sparr_kind_ *k) {
    const sparr_block_ b = sparr_swarm_take_one_(s, k).at;
    if (!b.live) return b;
    for (size_t cell = 0; k->tiled && cell < SPARR_CELLS_(k->size); cell++)
        ((uint32_t *)b.bytes)[64 * cell] = 0;
    return b;
}
