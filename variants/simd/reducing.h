/* The SIMD loop of SPARR_REDUCE. Its results are laid out as a tile with eight lanes more. It
 * starts with the partials in the lowest eight, and each value's result is its merger with the
 * result that lies eight lanes before. So eight lanes can run at once, and the last eight are the
 * new partials.
 *
 * The kernel stands for both of the user's functions, so that one proof covers them. */
#pragma once

#include "../storage/closing.h"
#include "outputting.h"

#if SPARR_VECTOR_BYTES_
/* The `i` with which the kernel merges `item` into its target. The proof passes the item's address
 * as `i`, so this is a number that the compiler cannot rule out by that item's alignment. */
#define SPARR_MERGING_ 4096

#define SPARR_RESULT_LANES_ ((size_t)8 + 64)

/* Runs the lanes [0, count), and gives the mask of those whose values are kept. */
SPARR_INLINE_ uint64_t sparr_stage_values_(const sparr_job_ *job, sparr_kernel_ fn,
                                           sparr_output_ how, const sparr_block_ *b, size_t count,
                                           const sparr_donor_ *donor) {
    SPARR_LINE_ALIGNED_ uint32_t kept[64];
    if (!how.keeps_all && count < 64) SPARR_MEMSET_(kept, 0, sizeof kept);
    SPARR_LANE_LOOP_
    for (size_t lane = 0; lane < count; lane++)
        kept[lane] =
            0 - (uint32_t)sparr_output_lane_(job, fn, how, b, lane, donor, job->stage + lane, 64);
    return how.keeps_all ? b->live : sparr_mask_of_(kept) & b->live;
}

/* Leaves a block's values at the front of the stage, and gives how many there are. */
SPARR_INLINE_ size_t sparr_gather_values_(const sparr_job_ *job, sparr_kernel_ fn,
                                          sparr_output_ how, sparr_block_ b) {
    const size_t count = sparr_popcount_(b.live);
    uint64_t kept;
    if (job->storage.holes != SPARR_HOLES_ANYWHERE_ || !(b.live & (b.live + 1))) {
        kept = sparr_stage_values_(job, fn, how, &b, count, NULL);
    } else if (count >= 24 && !job->storage.columns_size) {
        sparr_cells_ cells;
        SPARR_LINE_ALIGNED_ uint32_t live[64];
        const sparr_donor_ donor = sparr_donor_of_(job, &b, &cells, live);
        kept = sparr_stage_values_(job, fn, how, &b, 64, &donor);
    } else {
        size_t filled = 0;
        while (b.live)
            filled += sparr_output_lane_(job, fn, how, &b, sparr_pop_lowest_(&b.live), NULL,
                                         job->stage + filled, 64);
        return filled;
    }
    if (kept & (kept + 1)) sparr_close_tile_(job->stage, NULL, kept, job->size / 4);
    return sparr_popcount_(kept);
}

/* Whether each lane of a block has a value, so that none need go through the stage. */
SPARR_INLINE_ bool sparr_merges_directly_(const sparr_job_ *job, sparr_output_ how) {
    return how.keeps_all && job->storage.holes != SPARR_HOLES_ANYWHERE_;
}

/* Puts a block's value number `lane` into a room. */
SPARR_INLINE_ void sparr_take_value_(const sparr_job_ *job, sparr_kernel_ fn, sparr_output_ how,
                                     const sparr_block_ *b, size_t lane, sparr_room_ *value,
                                     size_t size) {
    if (sparr_merges_directly_(job, how)) {
        sparr_output_lane_(job, fn, how, b, lane, NULL, value, 1);
        return;
    }
    SPARR_EACH_CELL_ALONE_(size, sparr_cell_set_(value, k_, (job->stage + lane)[(size_t)64 * k_]))
}

/* Merges a value with the result at `cells`, into the one that lies eight lanes on. */
SPARR_INLINE_ void sparr_merge_lane_(sparr_kernel_ fn, const void *merger, const sparr_room_ *value,
                                     uint32_t *cells, size_t size) {
    sparr_room_ into;
    SPARR_EACH_CELL_ALONE_(size, sparr_cell_set_(&into, k_, cells[SPARR_RESULT_LANES_ * k_]))
    fn(&into, NULL, value, SPARR_MERGING_, merger);
    SPARR_EACH_CELL_ALONE_(size,
                           cells[SPARR_RESULT_LANES_ * k_ + 8] = sparr_cell_get_(&into, size, k_))
}

/* Merges the values of a block, after those that the pass has done, and gives how many it has. */
SPARR_INLINE_ size_t sparr_reduce_block_(const sparr_job_ *job, sparr_kernel_ fn, sparr_block_ b,
                                         const sparr_pass_ *pass, uint32_t *results, size_t size) {
    sparr_pieces_ pieces[2];
    const sparr_output_ how = sparr_output_of_(job, fn, &b, pieces);
    const size_t count = sparr_merges_directly_(job, how) ? sparr_popcount_(b.live)
                                                          : sparr_gather_values_(job, fn, how, b),
                 firsts = sparr_min_(count, 8 - sparr_min_(pass->done, 8));
    for (size_t lane = 0; lane < firsts; lane++) {
        sparr_room_ value;
        sparr_take_value_(job, fn, how, &b, lane, &value, size);
        SPARR_EACH_CELL_(size, results[SPARR_RESULT_LANES_ * k_ + 8 + lane] =
                                   sparr_cell_get_(&value, size, k_))
    }
    SPARR_LANE_LOOP_
    for (size_t lane = firsts; lane < count; lane++) {
        sparr_room_ value;
        sparr_take_value_(job, fn, how, &b, lane, &value, size);
        sparr_merge_lane_(fn, pass->merger, &value, results + lane, size);
    }
    SPARR_EACH_CELL_(size, *(sparr_eight_ *)(void *)(results + SPARR_RESULT_LANES_ * k_) = *(
                               sparr_eight_ *)(void *)(results + SPARR_RESULT_LANES_ * k_ + count))
    return count;
}

/* Between stretches, the partials are rows. This fetches them, or stores them `back`. */
SPARR_INLINE_ void sparr_turn_partials_(void *rows, size_t done, uint32_t *results, size_t size,
                                        bool back) {
    for (size_t lane = 8 - sparr_min_(done, 8); lane < 8; lane++) {
        for (size_t k = 0; k < size / 4; k++) {
            void *const in_row = (char *)rows + (done + lane) % 8 * size + 4 * k,
                        *const in_lane = results + SPARR_RESULT_LANES_ * k + lane;
            SPARR_MEMCPY_(back ? in_row : in_lane, back ? in_lane : in_row, 4);
        }
    }
}

#define SPARR_REDUCE_STRETCH_(name, job, fn, pass)                                 \
    enum { size_ = sizeof stage_ / 64 };                                           \
    SPARR_LINE_ALIGNED_ uint32_t results_[size_ / 4 * SPARR_RESULT_LANES_];        \
    sparr_turn_partials_((job)->out, (pass).done, results_, size_, false);         \
    SPARR_EACH_BLOCK_IN_(name, job, pass, b_)                                      \
        (pass).done += sparr_reduce_block_(job, fn, b_, &(pass), results_, size_); \
    sparr_turn_partials_((job)->out, (pass).done, results_, size_, true)
#endif
