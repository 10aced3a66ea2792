/* While a function of the user's works on a copy of an item, that copy is the item, and `get` and
 * `set` go there. They find it in a list of visits, which has several if passes nest. */
#pragma once

#include "../base/bits.h"

/* A visit holds copies of the items in `lanes`, of which bit 0 stands for `slot`. */
typedef struct sparr_visit_ {
    size_t slot;
    uint64_t lanes;
    void *copies;
    size_t stride; /* the bytes from one lane's copy to the next */
    const struct sparr_visit_ *outer;
} sparr_visit_;

/* How `get` and `set` learn of a visit. Threads that run ranges cannot share a list, so there a
 * tile only notes the lane, and `set` reports it. An isolated function calls neither. */
typedef enum { SPARR_LISTED_, SPARR_IN_A_RANGE_, SPARR_UNSEEN_ } sparr_visiting_;

/* The copy of a slot's item that is being visited, or NULL. Rows have no list. */
SPARR_INLINE_ void *sparr_visited_copy_(const sparr_visit_ *const *list, size_t slot) {
    for (const sparr_visit_ *visit = list ? *list : NULL; !SPARR_LIKELY_(!visit);
         visit = visit->outer) {
        const size_t lane = slot - visit->slot;
        if (lane < 64 && visit->lanes >> lane & 1)
            return (char *)visit->copies + lane * visit->stride;
    }
    return NULL;
}
