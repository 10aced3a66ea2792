/* A loop over an unordered or a packed array cannot tell from the slots what its body deleted, so
 * those kinds of slots keep a record of their last delete. */
#pragma once

#include "../base/misuse.h"

typedef struct {
    uint64_t number; /* how many deletes there have been, but see sparr_stable_filled_ */
    size_t slot;     /* SPARR_NONE after a clear or a copy */
} sparr_last_delete_;

SPARR_INLINE_ void sparr_last_delete_record_(sparr_last_delete_ *last, size_t slot) {
    last->number++;
    last->slot = slot;
}

/* For a loop that finds last->number past the number that it has seen. Catches up, and says whether
 * the loop may go on: it may if its body deleted just one item, and that was the current one. */
SPARR_INLINE_ bool sparr_last_delete_accept_(const sparr_last_delete_ *last, uint64_t *seen,
                                             size_t current) {
    ++*seen;
    return sparr_may_go_on_(last->number == *seen && last->slot == current);
}
