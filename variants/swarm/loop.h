/* The state of a loop over a swarm, which walks either its items or its ids. It visits no slot past
 * the last item that was there at the start, so a body that always adds does not keep it going. */
#pragma once

#include "ids.h"
#include "visits.h"

typedef struct {
    sparr_cursor_ at;
    const sparr_swarm_ *s;
    size_t first, end; /* the slot of the cursor's lane 0, and the one at which the loop ends */
    uint64_t last_id;  /* in birth order, that of the item before the end */
    bool in_body;      /* see SPARR_FOREACH_VALUE */
} sparr_swarm_loop_;

/* Moves to the lowest live slot >= from, or ends the loop. */
SPARR_INLINE_ void sparr_swarm_enter_(sparr_swarm_loop_ *loop, const sparr_kind_ *k, bool ids,
                                      size_t from) {
    const size_t slot = from < loop->end ? sparr_swarm_next_(loop->s, k, from) : SPARR_NONE;
    loop->at.singles = loop->at.runs = 0;
    loop->at.more = slot < loop->end;
    if (!loop->at.more) return;
    const sparr_page_ *const page = &loop->s->pages[slot / 64];
    const uint64_t live = k->tiled && !ids && !SPARR_LIKELY_(!page->visits)
                              ? sparr_swarm_settle_one_(loop->s, slot, k->size)
                              : sparr_swarm_lanes_(loop->s, k, slot) &
                                    sparr_bits_between_(slot / 64, slot, loop->end);
    const uintptr_t base = ids ? (uintptr_t)page->ids : (uintptr_t)page->items;
    loop->first = slot / 64 * 64;
    if (k->order == SPARR_STABLE_ || SPARR_TRICK_NO_CALLS_) {
        sparr_cursor_enter_(&loop->at, live, base);
    } else {
        loop->at.base = base;
        loop->at.last = base + sparr_highest_(live) * loop->at.stride;
        loop->at.position = base + slot % 64 * loop->at.stride;
    }
}

SPARR_INLINE_ sparr_swarm_loop_ sparr_swarm_begin_(const sparr_swarm_ *s, const sparr_kind_ *k,
                                                   bool ids) {
    const size_t last = sparr_swarm_end_(s, k) - 1;
    sparr_swarm_loop_ loop = {
        sparr_cursor_of_(0, ids ? 8 : k->tiled ? 4 : k->size),      s,    0, last + 1,
        k->order == SPARR_BIRTH_ ? sparr_swarm_id_in_(s, last) : 0, false};
    loop.at.word = &s->last_delete.number;
    sparr_swarm_enter_(&loop, k, ids, 0);
    return loop;
}

SPARR_INLINE_ size_t sparr_swarm_slot_at_(const sparr_swarm_loop_ *loop) {
    return loop->first + (size_t)(loop->at.position - loop->at.base) / loop->at.stride;
}

/* Where to go on after the body has deleted. In packed order, s->follower is the slot whose item
 * filled the hole. In birth order it is where the next item now lies. */
SPARR_INLINE_ size_t sparr_swarm_resume_(sparr_swarm_loop_ *loop, const sparr_kind_ *k) {
    const sparr_swarm_ *const s = loop->s;
    const size_t slot = sparr_swarm_slot_at_(loop);
    if (k->order == SPARR_STABLE_) return slot + 1;
    if (!sparr_last_delete_accept_(&s->last_delete, &loop->at.seen, slot)) return SPARR_NONE;
    if (k->order == SPARR_BIRTH_) {
        loop->end = sparr_swarm_find_(s, k, loop->last_id) + 1;
        return s->follower;
    }
    if (s->follower >= loop->end) return slot + 1;
    loop->end = s->follower;
    return slot;
}

SPARR_INLINE_ void sparr_swarm_step_(sparr_swarm_loop_ *loop, const sparr_kind_ *k, bool ids) {
    const bool unchanged = *loop->at.word == loop->at.seen;
    if (SPARR_LIKELY_(unchanged) && sparr_cursor_advance_(&loop->at)) return;
    const size_t next = k->tiled && !ids ? sparr_swarm_slot_at_(loop) + 1 : loop->first + 64;
    sparr_swarm_enter_(loop, k, ids, unchanged ? next : sparr_swarm_resume_(loop, k));
}
