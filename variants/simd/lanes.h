/* Loading the lanes of a block. Each SIMD loop is a plain loop over those, which the compiler
 * vectorises once the kernel is inlined. An item then lives in registers, and the cells that the
 * kernel does not use are never loaded.
 *
 * A kernel may see only the values of live items. So a lane that is a hole takes those of the
 * donor, which is the block's first item, and chooses between the two without a branch. */
#pragma once

#include "job.h"

#if SPARR_VECTOR_BYTES_
/* The cells of an item that is not bulky, and a room for it. GCC would break a struct up into its
 * bytes. */
typedef struct {
    uint32_t at[SPARR_CELLS_(SPARR_MOST_IN_CELLS_)];
} sparr_cells_;
typedef union {
    unsigned char bytes[SPARR_MOST_IN_CELLS_] __attribute__((__aligned__(SPARR_MOST_IN_CELLS_)));
} sparr_room_;

/* 1 << lane, for a lane below 32. SSE2 cannot shift each lane by its own count. */
SPARR_INLINE_ uint32_t sparr_lane_bit_(size_t lane) {
#define SPARR_4_BITS_(lowest) lowest, 2 * lowest, 4 * lowest, UINT32_C(8) * lowest
    SPARR_LINE_ALIGNED_ static const uint32_t bits[32] = {
        SPARR_4_BITS_(0x1),       SPARR_4_BITS_(0x10),      SPARR_4_BITS_(0x100),
        SPARR_4_BITS_(0x1000),    SPARR_4_BITS_(0x10000),   SPARR_4_BITS_(0x100000),
        SPARR_4_BITS_(0x1000000), SPARR_4_BITS_(0x10000000)};
    return bits[lane];
}

/* Turns 64 lanes, each 0 or all ones, into a mask. One that was never written spoils only its own
 * bit. */
SPARR_ALLOW_UNWRITTEN_
SPARR_INLINE_ uint64_t sparr_mask_of_(const uint32_t *lanes) {
    uint32_t low = 0, high = 0;
    for (size_t lane = 0; lane < 32; lane++) {
        low |= lanes[lane] & sparr_lane_bit_(lane);
        high |= lanes[lane + 32] & sparr_lane_bit_(lane);
    }
    return (uint64_t)high << 32 | low;
}
SPARR_END_QUIET_

/* -1 if a lane takes the donor's values, and otherwise 0. There may be no donor. */
SPARR_INLINE_ int32_t sparr_hole_(const sparr_donor_ *donor, size_t lane) {
    return donor ? -(int32_t)(donor->live[lane] == 0) : 0;
}

/* A hole may never have been written. In this form, unlike one with XOR, MemorySanitizer and
 * valgrind can tell that its bits do not reach the result. */
#define SPARR_UNLESS_HOLE_(own, hole, donor) (((own) & ~(hole)) | ((donor) & (hole)))

/* The first cell of a tile's lane. GCC can tell a lane's cells apart only if they all come from one
 * such pointer. */
SPARR_INLINE_ uint32_t *sparr_cells_of_(const sparr_block_ *b, size_t lane) {
    return (uint32_t *)b->bytes + lane;
}

/* Copies the cells of a tile's lane, or the donor's if there is one and the lane is a hole. */
SPARR_INLINE_ void sparr_load_cells_(sparr_cells_ *to, const uint32_t *cells, size_t lane,
                                     const sparr_donor_ *donor, size_t size) {
    const uint32_t hole = (uint32_t)sparr_hole_(donor, lane);
    SPARR_EACH_CELL_(size,
                     to->at[k_] = donor ? SPARR_UNLESS_HOLE_(cells[64 * k_], hole,
                                                             ((const uint32_t *)donor->item)[k_])
                                        : cells[64 * k_])
}

/* Makes a block's donor, in the caller's `cells` and `live`. */
SPARR_INLINE_ sparr_donor_ sparr_donor_of_(const sparr_job_ *job, const sparr_block_ *b,
                                           sparr_cells_ *cells, uint32_t *live) {
    const sparr_donor_ donor = {job->storage.columns_size ? job->room : cells, live};
    if (job->storage.columns_size)
        job->storage.peek(b, sparr_lowest_(b->live), job->room);
    else
        sparr_load_cells_(cells, sparr_cells_of_(b, sparr_lowest_(b->live)), 0, NULL,
                          job->storage.item_size);
    for (size_t lane = 0; lane < 32; lane++) {
        live[lane] = (uint32_t)b->live & sparr_lane_bit_(lane);
        live[lane + 32] = (uint32_t)(b->live >> 32) & sparr_lane_bit_(lane);
    }
    return donor;
}

/* Puts an item together from its cells. GCC 11 cannot have the flags for bit-fields. */
SPARR_INLINE_ void sparr_join_cells_(void *room, const sparr_cells_ *cells,
                                     const sparr_storage_ *storage) {
    const bool guarded = SPARR_GCC_ == 11;
    if (guarded || (SPARR_TRICK_PAIRS_ && storage->item_align >= 8))
        sparr_cells_join_(cells->at, 1, room, storage->item_size, guarded);
    else
        SPARR_EACH_CELL_(storage->item_size, sparr_cell_set_(room, k_, cells->at[k_]))
}
#endif
