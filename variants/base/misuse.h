/* The checks for misuse, and every message that SPARR_ASSERT can show. Each sparr_may_ says whether
 * the caller may go on. */
#pragma once

#include "bits.h"

#ifndef SPARR_ASSERT
#include <assert.h>
#define SPARR_ASSERT(condition) assert(condition) /* NOLINT(cert-dcl03-c) */
#endif

/* Reports misuse. The user's hook may return, so the caller must go on to leave the array whole. */
#define SPARR_MISUSE_(message) SPARR_ASSERT(0 && message) /* NOLINT(cert-dcl03-c) */

/* These stand in for the slot of a pointer that has none. Both are out of range, so never live. */
#define SPARR_FOREIGN_ SPARR_NONE
#define SPARR_MISALIGNED_ (SPARR_NONE - 1)

SPARR_OUTLINE_ void sparr_report_delete_(size_t slot) {
    if (slot == SPARR_FOREIGN_) {
        SPARR_MISUSE_("sparsearray: deleting a foreign pointer, which is not in this array");
    } else if (slot == SPARR_MISALIGNED_) {
        SPARR_MISUSE_("sparsearray: deleting a misaligned pointer, which is inside an item");
    } else {
        SPARR_MISUSE_("sparsearray: deleting a hole; was the item deleted twice?");
    }
}

SPARR_INLINE_ bool sparr_may_delete_(size_t slot, bool live) {
    if (!SPARR_LIKELY_(live)) sparr_report_delete_(slot);
    return live;
}

/* Defines a check that takes whether all is well. */
#define SPARR_DEFINE_CHECK_(function, message)  \
    SPARR_INLINE_ bool function(bool allowed) { \
        if (!SPARR_LIKELY_(allowed)) {          \
            SPARR_MISUSE_(message);             \
        }                                       \
        return allowed;                         \
    }

SPARR_DEFINE_CHECK_(sparr_may_delete_slot_, "sparsearray: deleting a slot that is out of range")
SPARR_DEFINE_CHECK_(sparr_may_use_slot_, "sparsearray: using a slot that is a hole or out of range")
SPARR_DEFINE_CHECK_(sparr_may_set_generation_,
                    "sparsearray: setting the generation of a slot that is out of range")
SPARR_DEFINE_CHECK_(
    sparr_may_mark_,
    "sparsearray: a range must begin and end on a multiple of 64, or end at the capacity")
SPARR_DEFINE_CHECK_(sparr_may_span_,
                    "sparsearray: the body of SPARR_FOREACH_SPAN added or deleted an item")
SPARR_DEFINE_CHECK_(sparr_may_go_on_,
                    "sparsearray: a loop over an unordered or packed array, or over a swarm that "
                    "is not stable, deleted another item than its current one")
SPARR_DEFINE_CHECK_(sparr_may_change_swarm_,
                    "sparsearray: a swarm cannot be cleared, freed, replaced, sorted, trimmed or "
                    "updated during one of its own passes, nor trimmed or updated while "
                    "parts of f_mark are still to run, nor sorted while it has marks")
SPARR_DEFINE_CHECK_(
    sparr_may_update_tiles_,
    "sparsearray: a TileSA or a ColumnSA cannot be updated during one of its own updates")
SPARR_DEFINE_CHECK_(sparr_check_unvisited_,
                    "sparsearray: the kernel of f_range on a TileSA must change its own item "
                    "through its pointer, and not with set")
SPARR_DEFINE_CHECK_(sparr_may_run_part_,
                    "sparsearray: the part that f_mark or f_part runs must be from 0 to parts - 1")
SPARR_DEFINE_CHECK_(
    sparr_check_callback_,
    "sparsearray: a callback of compact or sort_slots added to or deleted from its array")
