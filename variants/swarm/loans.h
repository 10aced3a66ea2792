/* After a trim there are only as many links as items. An item whose index lies beyond them keeps
 * its id, and borrows the link of an index that no item has. The lower its own, the higher it
 * borrows.
 *
 * The table of loans follows the links, and has an entry for each of the first s->loans of those.
 * That is twice the borrower's index plus one, or an even number if the link is not lent. The
 * entries never rise, so that they can be searched. */
#pragma once

#include "state.h"

/* How many links there are for that many slots, with birth order's stack. */
SPARR_INLINE_ size_t sparr_links_for_(int order, size_t length) {
    return order == SPARR_PACKED_ ? length : order == SPARR_BIRTH_ ? 2 * length : 0;
}

SPARR_INLINE_ sparr_small_ *sparr_swarm_loans_(const sparr_swarm_ *s, int order) {
    return s->links + sparr_links_for_(order, s->capacity);
}

SPARR_FN_ void sparr_swarm_copy_loans_(sparr_swarm_ *dst, const sparr_swarm_ *src, int order) {
    dst->loans = src->loans;
    for (size_t link = 0; link < src->loans; link++)
        sparr_swarm_loans_(dst, order)[link] = sparr_swarm_loans_(src, order)[link];
}

/* Makes the table, if it is called for each link from the last down, with the index that has it. */
SPARR_FN_ void sparr_swarm_lend_(sparr_swarm_ *s, int order, size_t link, size_t index) {
    sparr_small_ *const loans = sparr_swarm_loans_(s, order);
    if (index != link && !s->loans) s->loans = (sparr_small_)(link + 1);
    if (s->loans)
        loans[link] =
            (sparr_small_)(index != link ? 2 * index + 1 : loans[link + 1] + loans[link + 1] % 2);
}

/* The link that an index has borrowed, or SPARR_NONE. */
SPARR_RARE_ SPARR_READS_ONLY_ size_t sparr_swarm_borrowed_(const sparr_swarm_ *s, int order,
                                                           size_t index) {
    for (size_t low = 0, high = s->loans; low < high;) {
        const size_t link = low + (high - low) / 2, entry = sparr_swarm_loans_(s, order)[link];
        if (entry % 2 && entry / 2 == index) return link;
        if (entry / 2 > index)
            low = link + 1;
        else
            high = link;
    }
    return SPARR_NONE;
}

/* Adds a link, and gives the index that a new item is to take. If a borrower has that link's index,
 * it moves there, and leaves the new item what it had borrowed. */
SPARR_INLINE_ size_t sparr_swarm_new_index_(sparr_swarm_ *s, int order) {
    const size_t index = s->indices++;
    while (!SPARR_LIKELY_(!s->loans) && sparr_swarm_loans_(s, order)[s->loans - 1] / 2 <= index) {
        if (sparr_swarm_loans_(s, order)[--s->loans] % 2 == 0) continue;
        s->links[index] = s->links[s->loans];
        return s->loans;
    }
    return index;
}
