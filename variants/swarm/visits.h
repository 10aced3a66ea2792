/* Visits to a whole tile. A function of which nothing is proven needs its item in memory, and the
 * cheapest way to put it there is to turn all of the tile's items into rows at once. None of them
 * can leave during a pass, and the rows are the items until they are turned back. */
#pragma once

#include "state.h"

/* The size of the largest item that is visited so, which bounds the stack that this takes. */
#define SPARR_MOST_TO_TURN_ 128

SPARR_OUTLINE_ void sparr_swarm_begin_visit_(sparr_swarm_ *s, sparr_visit_ *visit, size_t size) {
    sparr_page_ *const page = &s->pages[visit->slot / 64];
    visit->outer = page->visits;
    page->visits = visit;
    page->note = 0;
    sparr_turn_visit_(page->items, visit, size, false);
}

SPARR_OUTLINE_ void sparr_swarm_store_visit_(const sparr_swarm_ *s, const sparr_visit_ *visit,
                                             size_t size) {
    sparr_turn_visit_(s->pages[visit->slot / 64].items, visit, size, true);
}

SPARR_INLINE_ void sparr_swarm_end_visit_(sparr_swarm_ *s, const sparr_visit_ *visit, size_t size) {
    s->pages[visit->slot / 64].visits = visit->outer;
    sparr_swarm_store_visit_(s, visit, size);
}

/* Stores the visits to the tiles of the slots [first, end). */
SPARR_OUTLINE_ void sparr_swarm_store_visits_(const sparr_swarm_ *s, size_t first, size_t end,
                                              size_t size) {
    for (size_t block = first / 64; block < SPARR_WORDS_(end); block++)
        for (const sparr_visit_ *visit = s->pages[block].visits; visit; visit = visit->outer)
            sparr_swarm_store_visit_(s, visit, size);
}

/* Brings the tiles up to date for a function that reads them all, and may be called in a pass. */
SPARR_INLINE_ void sparr_swarm_settle_(const sparr_swarm_ *s, const sparr_kind_ *k) {
    if (k->tiled && sparr_shared_get_(&s->pass))
        sparr_swarm_store_visits_(s, 0, s->capacity, k->size);
}

/* The same for one slot of a tile that is being visited, which a loop must therefore read slot by
 * slot. Gives that slot's bit. */
SPARR_RARE_ uint64_t sparr_swarm_settle_one_(const sparr_swarm_ *s, size_t slot, size_t size) {
    const sparr_page_ *const page = &s->pages[slot / 64];
    const void *const copy = sparr_visited_copy_(&page->visits, slot);
    if (copy) sparr_cells_store_((uint32_t *)(void *)page->items + slot % 64, copy, size);
    return sparr_bit_(slot);
}
