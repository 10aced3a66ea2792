/* While a function of the user's works on a copy of an item, that copy is the item, and `get` and
 * `set` go there. They find it in a list of visits, which has several if passes have nested. */
#pragma once

#include "../base/hints.h"

typedef struct sparr_visit_ {
    size_t slot;
    void *copy;
    const struct sparr_visit_ *outer;
    uint8_t outer_stamp;
} sparr_visit_;

/* The copy of a slot's item that is being visited, or NULL. */
SPARR_INLINE_ void *sparr_visited_copy_(const sparr_visit_ *visit, size_t slot) {
    for (; !SPARR_LIKELY_(!visit); visit = visit->outer)
        if (visit->slot == slot) return visit->copy;
    return NULL;
}
