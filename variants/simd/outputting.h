/* The SIMD loop of SPARR_OUTPUT.
 *
 * Compilers vectorise a loop that stores whole elements only if those are small, each lane has one,
 * and they are stored cell by cell. Any other loop fills a stage, which is laid out as a tile, and
 * the elements that are kept are then copied out of that. */
#pragma once

#include "../storage/turning.h"
#include "filling.h"
#include "wide_members.h"

#if SPARR_VECTOR_BYTES_
/* The size of the largest element that is filled in SIMD. */
#define SPARR_MOST_IN_ELEMENTS_ 256

/* What the compiler has found out about an output. */
typedef struct {
    const sparr_pieces_ *element, *item; /* either may be NULL */
    bool keeps_all;                      /* every item has an element */
    bool direct;                         /* and that needs no stage */
} sparr_output_;

/* Gives the item in a lane, or the donor if there is one and the lane is a hole. */
SPARR_INLINE_ const void *sparr_read_lane_(const sparr_job_ *job, const sparr_block_ *b,
                                           size_t lane, const sparr_donor_ *donor,
                                           const sparr_pieces_ *pieces, sparr_room_ *room) {
    sparr_cells_ cells;
    if (job->storage.columns_size) {
        job->storage.peek(b, lane, job->room);
        return job->room;
    }
    sparr_load_cells_(&cells, sparr_cells_of_(b, lane), lane, donor, job->storage.item_size);
    sparr_join_cells_(room, &cells, &job->storage);
    sparr_split_cells_(room, job->storage.item_size, pieces);
    return room;
}

/* Learns about an output from a run on the block's first item. `pieces` has room for two. */
SPARR_INLINE_ sparr_output_ sparr_output_of_(const sparr_job_ *job, sparr_kernel_ fn,
                                             const sparr_block_ *b, sparr_pieces_ *pieces) {
    sparr_output_ found = {NULL, NULL, false, false};
    sparr_room_ room, twin;
    const void *const item = sparr_read_lane_(job, b, sparr_lowest_(b->live), NULL, NULL, &room);
    if (job->storage.copy_twice) job->storage.copy_twice(&room, &twin);
    if (job->storage.copy_twice || sparr_may_have_wide_members_(&job->storage)) {
        sparr_find_pieces_(pieces + 1, &room, &room, job->storage.copy_twice ? &twin : &room, &room,
                           job->storage.item_size);
        found.item = pieces + 1;
    }
    if (job->size % 4 == 0)
        found.element = sparr_element_pieces_(job, fn, item, 0, pieces, &found.keeps_all);
    sparr_find_wide_members_(pieces + 1, pieces, job, fn, b->bytes);
    found.direct = found.keeps_all & (!SPARR_TURNS_ || (job->size <= 16 && job->size != 12));
    return found;
}

SPARR_INLINE_ bool sparr_output_lane_(const sparr_job_ *job, sparr_kernel_ fn, sparr_output_ how,
                                      const sparr_block_ *b, size_t lane, const sparr_donor_ *donor,
                                      void *out, size_t stride) {
    sparr_room_ room;
    const void *const item = sparr_read_lane_(job, b, lane, donor, how.item, &room);
    return sparr_fill_(job, fn, item, 0, how.element, out, stride);
}

/* Fills an element from each of `count` lanes that lie side by side. */
SPARR_INLINE_ size_t sparr_output_directly_(const sparr_job_ *job, sparr_kernel_ fn,
                                            sparr_output_ how, const sparr_block_ *b, size_t first,
                                            size_t count, unsigned char *out) {
    SPARR_LANE_LOOP_
    for (size_t i = 0; i < count; i++)
        sparr_output_lane_(job, fn, how, b, first + i, NULL, out + i * job->size, 1);
    return count;
}

/* Whether `count` items can go through the stage, which overshoots, to room for `max`. */
SPARR_INLINE_ bool sparr_can_stage_(const sparr_job_ *job, size_t count, size_t max) {
    return SPARR_TURNS_ && job->size % 4 == 0 && count + 1 + 15 / job->size <= max;
}

/* Runs the lanes [0, count) through the stage, and returns how many elements that filled. */
SPARR_INLINE_ size_t sparr_output_staged_(const sparr_job_ *job, sparr_kernel_ fn,
                                          sparr_output_ how, const sparr_block_ *b, size_t count,
                                          const sparr_donor_ *donor, unsigned char *out) {
    SPARR_LINE_ALIGNED_ uint32_t steps[64 + 8];
    uint32_t bytes = 0;
    SPARR_LANE_LOOP_
    for (size_t lane = 0; lane < count; lane++) {
        const uint32_t hole = (uint32_t)sparr_hole_(donor, lane);
        const bool kept = sparr_output_lane_(job, fn, how, b, lane, donor, job->stage + lane, 64);
        bytes += steps[lane] = (0 - (uint32_t)kept) & ~hole & (uint32_t)job->size;
    }
    SPARR_MEMSET_(steps + count, 0, 8 * sizeof *steps);
    if (bytes) sparr_turn_out_(out, job->stage, steps, count, job->size / 4);
    return (size_t)(bytes / job->size);
}

SPARR_INLINE_ size_t sparr_output_singly_(const sparr_job_ *job, sparr_kernel_ fn,
                                          sparr_output_ how, sparr_block_ b, unsigned char *out,
                                          size_t max) {
    size_t filled = 0;
    while (b.live && filled < max)
        filled += sparr_output_lane_(job, fn, how, &b, sparr_pop_lowest_(&b.live), NULL,
                                     out + filled * job->size, 1);
    return filled;
}

/* The next two fill up to `max` elements from one block, and return how many. */

/* The items are at the front. The holes of a padded tile can run too, and so fill a vector. */
SPARR_INLINE_ size_t sparr_output_front_(const sparr_job_ *job, sparr_kernel_ fn, sparr_block_ b,
                                         const uint8_t *note, unsigned char *out, size_t max) {
    sparr_pieces_ pieces[2];
    const sparr_output_ how = sparr_output_of_(job, fn, &b, pieces);
    const size_t count = sparr_popcount_(b.live);
    const bool padded = job->pure && job->storage.holes == SPARR_HOLES_AFTER_EACH_BLOCK_ && *note;
    const size_t lanes = sparr_min_(padded ? sparr_round_up_(count, 8) : count, max);
    if (how.direct)
        return sparr_min_(count, sparr_output_directly_(job, fn, how, &b, 0, lanes, out));
    if (sparr_can_stage_(job, count, max))
        return sparr_output_staged_(job, fn, how, &b, count, NULL, out);
    return sparr_output_singly_(job, fn, how, b, out, max);
}

/* The items may be anywhere. A block with few holes goes run by run. A tile with more takes a
 * donor, until it is so empty that one by one is faster. */
SPARR_INLINE_ size_t sparr_output_scattered_(const sparr_job_ *job, sparr_kernel_ fn,
                                             sparr_block_ b, unsigned char *out, size_t max) {
    sparr_pieces_ pieces[2];
    const sparr_output_ how = sparr_output_of_(job, fn, &b, pieces);
    const size_t count = sparr_popcount_(b.live);
    const bool gaps = (b.live & (b.live + 1)) != 0;
    const bool borrows = job->pure && !job->storage.columns_size;
    if (how.direct && count <= max && (!gaps || count >= 60)) {
        while (b.live) {
            const size_t first = sparr_lowest_(b.live),
                         length = sparr_pop_run_(&b.live) + 1 - first;
            out += job->size * sparr_output_directly_(job, fn, how, &b, first, length, out);
        }
        return count;
    }
    if (!sparr_can_stage_(job, count, max) || (borrows ? count < 32 : how.direct || gaps))
        return sparr_output_singly_(job, fn, how, b, out, max);
    if (!borrows) return sparr_output_staged_(job, fn, how, &b, count, NULL, out);
    sparr_cells_ cells;
    SPARR_LINE_ALIGNED_ uint32_t live[64];
    const sparr_donor_ donor = sparr_donor_of_(job, &b, &cells, live);
    return sparr_output_staged_(job, fn, how, &b, 64, &donor, out);
}

#define SPARR_OUTPUT_STRETCH_(name, job, fn, pass)                                               \
    SPARR_EACH_BLOCK_IN_(name, job, pass, b_) {                                                  \
        unsigned char *const next_ = (unsigned char *)(job)->out + (pass).done * (job)->size;    \
        const size_t left_ = (pass).max - (pass).done;                                           \
        (pass).done +=                                                                           \
            (int)name##_holes_ == SPARR_HOLES_ANYWHERE_                                          \
                ? sparr_output_scattered_(job, fn, b_, next_, left_)                             \
                : sparr_output_front_(job, fn, b_, name##_note_((name *)(pass).array, b_.first), \
                                      next_, left_);                                             \
        if ((pass).done == (pass).max) break;                                                    \
    }
#endif
