/* The SIMD loop of SPARR_UPDATE. */
#pragma once

#include "../storage/closing.h"
#include "wide_members.h"

#if SPARR_VECTOR_BYTES_
/* Whether a hole keeps all the cells of the donor, and not just those that changed. */
SPARR_INLINE_ bool sparr_fills_holes_(const sparr_storage_ *storage) {
    return !storage->columns_size && storage->item_size <= 40;
}

/* Runs the kernel on one lane, and stores the cells that are not proven unchanged. */
SPARR_INLINE_ bool sparr_update_lane_(const sparr_job_ *job, sparr_kernel_ fn,
                                      const sparr_block_ *b, size_t lane, const sparr_donor_ *donor,
                                      const sparr_pieces_ *pieces) {
    if (job->storage.columns_size) return job->storage.update(b, lane, donor, fn, job->ctx);
    const size_t size = job->size;
    const bool fills = donor && sparr_fills_holes_(&job->storage);
    uint32_t *const cells = sparr_cells_of_(b, lane);
    sparr_cells_ before;
    sparr_room_ item, twin;
    sparr_load_cells_(&before, cells, lane, donor, size);
    sparr_join_cells_(&item, &before, &job->storage);
    sparr_split_cells_(&item, size, pieces);
    const bool dies = fn(&item, pieces ? &twin : NULL, NULL, 0, job->ctx);
    SPARR_UNROLL_ALL_
    for (size_t k = 0; k < SPARR_CELLS_(size); k++) {
        const uint32_t after = sparr_cell_after_(&item, &twin, size, k, before.at[k], pieces);
        if (fills || !sparr_proven_zero_(after ^ before.at[k])) cells[64 * k] = after;
    }
    return dies;
}

/* The loop that vectorises. It runs the lanes [0, count), and gives the mask of the dead. */
SPARR_INLINE_ uint64_t sparr_update_lanes_(const sparr_job_ *job, sparr_kernel_ fn,
                                           const sparr_block_ *b, size_t count,
                                           const sparr_donor_ *donor, const sparr_pieces_ *pieces) {
    SPARR_LINE_ALIGNED_ uint32_t dies[64];
    SPARR_LANE_LOOP_
    for (size_t lane = 0; lane < count; lane++)
        dies[lane] = 0 - (uint32_t)sparr_update_lane_(job, fn, b, lane, donor, pieces);
    /* Most blocks lose no item. That is quick to tell if all 64 lanes have run. */
    if (job->storage.holes == SPARR_HOLES_ANYWHERE_) {
        uint32_t any = 0;
        for (size_t lane = 0; lane < 64; lane++) any |= dies[lane];
        if (SPARR_LIKELY_(!any)) return 0;
    }
    return sparr_mask_of_(dies) & b->live;
}

/* Finds the pieces of an item from a run on a copy of the block's first, or gives NULL. */
SPARR_INLINE_ const sparr_pieces_ *sparr_update_pieces_(const sparr_job_ *job, sparr_kernel_ fn,
                                                        const sparr_block_ *b,
                                                        sparr_pieces_ *pieces) {
    if (!SPARR_TRICK_PIECES_ || job->size > 128 || job->storage.columns_size) return NULL;
    sparr_cells_ cells;
    sparr_room_ before, one, twin, other;
    sparr_load_cells_(&cells, sparr_cells_of_(b, sparr_lowest_(b->live)), 0, NULL, job->size);
    sparr_join_cells_(&before, &cells, &job->storage);
    sparr_join_cells_(&one, &cells, &job->storage);
    sparr_join_cells_(&other, &cells, &job->storage);
    if (sparr_may_try_(job->pure)) {
        fn(&one, NULL, NULL, 0, job->ctx);
        fn(&other, NULL, NULL, 0, job->ctx);
    }
    if (job->storage.copy_twice) job->storage.copy_twice(&one, &twin);
    sparr_find_pieces_(pieces, &before, &one, job->storage.copy_twice ? &twin : &one, &other,
                       job->size);
    sparr_find_wide_members_(pieces, pieces, job, fn, b->bytes);
    return pieces;
}

/* Runs some lanes one by one, and gives the mask of those that die. */
SPARR_INLINE_ uint64_t sparr_update_singly_(const sparr_job_ *job, sparr_kernel_ fn,
                                            const sparr_block_ *b, uint64_t lanes,
                                            const sparr_pieces_ *pieces) {
    uint64_t dead = 0;
    while (lanes) {
        const size_t lane = sparr_pop_lowest_(&lanes);
        if (SPARR_LIKELY_(!sparr_update_lane_(job, fn, b, lane, NULL, pieces))) continue;
        dead |= sparr_bit_(lane);
    }
    return dead;
}

/* Whether a block has enough items to run all its lanes. The limits are a little above where one by
 * one stops being faster, to spare the kernels that do not vectorise. They are lower where the
 * holes stay filled for the next frame. */
SPARR_INLINE_ bool sparr_worth_a_donor_(size_t count, bool fills_holes) {
    return count >
           (SPARR_VECTOR_BYTES_ == 32 ? (fills_holes ? 8U : 12U) : (fills_holes ? 16U : 28U));
}

/* The next two run the kernel on a block's items, and give the mask of those that die. A pure
 * kernel changes a copy of an item just as it changes the item. So holes that hold copies can run
 * like items, as long as the tile's note says so; see storage/tiles.h. */

/* The items are at the front. Those that fill no vector go one by one, but in birth order that
 * would be so in every tile, which is therefore padded to a multiple of eight lanes. */
SPARR_INLINE_ uint64_t sparr_update_front_(const sparr_job_ *job, sparr_kernel_ fn, sparr_block_ b,
                                           uint8_t *note) {
    sparr_pieces_ found;
    const sparr_pieces_ *const pieces = sparr_update_pieces_(job, fn, &b, &found);
    const bool birth = job->storage.holes == SPARR_HOLES_AFTER_EACH_BLOCK_,
               pads = job->pure && birth;
    const size_t count = sparr_popcount_(b.live);
    if (pads && !*note) sparr_pad_tile_(sparr_cells_of_(&b, 0), count, SPARR_CELLS_(job->size));
    if (birth) *note = (uint8_t)(pads ? count : 0);
    const size_t lanes = pads ? sparr_round_up_(count, 8) : count - count % 8;
    const uint64_t rest = pads || lanes == 64 ? 0 : b.live & sparr_bits_from_(lanes);
    const uint64_t dead = sparr_update_lanes_(job, fn, &b, lanes, NULL, pieces) & ~rest;
    return dead | sparr_update_singly_(job, fn, &b, rest, pieces);
}

/* The items may be anywhere. */
SPARR_INLINE_ uint64_t sparr_update_scattered_(const sparr_job_ *job, sparr_kernel_ fn,
                                               sparr_block_ b, uint8_t *note) {
    sparr_pieces_ found;
    const sparr_pieces_ *const pieces = sparr_update_pieces_(job, fn, &b, &found);
    const size_t count = sparr_popcount_(b.live);
    const bool fills = sparr_fills_holes_(&job->storage);
    const bool borrows = job->pure && sparr_worth_a_donor_(count, fills);
    if (count == 64 || (borrows && fills && *note == count))
        return sparr_update_lanes_(job, fn, &b, 64, NULL, pieces);
    if (fills) *note = (uint8_t)(borrows ? count : 0);
    if (!borrows) return sparr_update_singly_(job, fn, &b, b.live, pieces);
    sparr_cells_ cells;
    SPARR_LINE_ALIGNED_ uint32_t live[64];
    const sparr_donor_ donor = sparr_donor_of_(job, &b, &cells, live);
    return sparr_update_lanes_(job, fn, &b, 64, &donor, pieces);
}

#define SPARR_UPDATE_STRETCH_(name, job, fn, pass)                               \
    SPARR_EACH_BLOCK_IN_(name, job, pass, b_) {                                  \
        uint8_t *const note_ = name##_note_((name *)(pass).array, b_.first);     \
        const uint64_t dead_ = (int)name##_holes_ == SPARR_HOLES_ANYWHERE_       \
                                   ? sparr_update_scattered_(job, fn, b_, note_) \
                                   : sparr_update_front_(job, fn, b_, note_);    \
        name##_condemn_(&(pass), b_.first, dead_, sparr_popcount_(dead_));       \
    }
#endif
