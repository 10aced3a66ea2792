/* A loop over an unordered or a packed array cannot tell from the slots what its body deleted, so
 * those arrays keep a trail of their last delete. */
#ifndef SPARR_TRAIL_H_
#define SPARR_TRAIL_H_

#include "misuse.h"

typedef struct {
    size_t deletes; /* may wrap */
    size_t slot;    /* of the last delete; SPARR_NONE after a clear or a copy */
} sparr_trail_;

SPARR_INLINE_ void sparr_trail_record_(sparr_trail_ *trail, size_t slot) {
    trail->deletes++;
    trail->slot = slot;
}

/* For a loop that finds trail->deletes past *seen: catches up, and says whether it may go on. */
SPARR_INLINE_ bool sparr_trail_follow_(const sparr_trail_ *trail, size_t *seen, bool was_current) {
    ++*seen;
    return sparr_may_go_on_(trail->deletes == *seen && was_current);
}

#endif /* SPARR_TRAIL_H_ */
