/* Finding the members of 64 bits that a kernel uses, such as ids and doubles, for pieces.h.
 *
 * GCC can prove a part of two copies of an unknown item to be the same only if it has already seen
 * a load or a store of that part. So around a run of the kernel, those proofs tell what it loads
 * and stores. None of this is left in the code. */
#pragma once

#include "lanes.h"

#if SPARR_TRICK_WIDE_MEMBERS_ && SPARR_VECTOR_BYTES_
/* Gives a bit for each pair of cells that is provably the same in two rooms. With `unless_halves`,
 * not for one of which that also holds for a cell. */
SPARR_INLINE_ uint32_t sparr_same_pairs_(const void *a, const void *b, size_t size,
                                         bool unless_halves) {
    uint32_t pairs = 0;
    SPARR_UNROLL_ALL_
    for (size_t k = 0; k < size / 4; k++) { /* GCC 12 would not unroll a loop over one pair */
        if (k % 2 == 0) continue;
        const bool whole = sparr_proven_zero_(((const sparr_pair_ *)a)[k / 2] ^
                                              ((const sparr_pair_ *)b)[k / 2]),
                   halves = unless_halves && (sparr_proven_same_(a, b, 4 * k - 4, 4) |
                                              sparr_proven_same_(a, b, 4 * k, 4));
        pairs |= (uint32_t)(whole & !halves) << k / 2;
    }
    return pairs;
}

/* Adds to the pieces of the item and of the kernel's target, which for an update are the same. */
SPARR_INLINE_ void sparr_find_wide_members_(sparr_pieces_ *of_item, sparr_pieces_ *of_target,
                                            const sparr_job_ *job, sparr_kernel_ fn,
                                            const void *tile) {
    sparr_room_ item, element, before, before_too, after,
        after_too, *const target = of_item == of_target ? &item : &element;
    if (!sparr_may_have_wide_members_(&job->storage) || !job->pure) return;
    /* GCC might copy just an item in one register, and then know all its parts. */
    SPARR_MEMCPY_(&item, tile, sizeof item);
    SPARR_MEMSET_(&element, 0, job->size);
    before = item, before_too = item;
    uint32_t sum = fn(target, NULL, &item, 0, job->ctx);
    after = *target, after_too = *target;
    of_item->may_be_wide = true;
    of_item->loaded_whole = sparr_same_pairs_(&before, &before_too, job->storage.item_size, true);
    of_target->stored_whole =
        of_item->loaded_whole ? sparr_same_pairs_(&after, &after_too, job->size, false) : 0;
    /* Until it has answered this, GCC cannot drop the run and its loads. */
    SPARR_EACH_CELL_(job->size, sum += sparr_cell_get_(target, job->size, k_))
    if (__builtin_constant_p(sum)) __asm__ volatile("");
}
#else
#define sparr_find_wide_members_(of_item, of_target, job, fn, tile) ((void)0)
#endif
