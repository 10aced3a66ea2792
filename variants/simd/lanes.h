/* What the SIMD loops share. Each is a plain loop over the lanes of one block, which the compiler
 * vectorises once the kernel is inlined. An item then lives in registers, and the cells that the
 * kernel does not use are never loaded.
 *
 * A kernel may see only the values of live items. So a lane that is a hole takes those of the
 * donor, which is the block's first item, and chooses between the two without a branch. */
#pragma once

#include "../kernel/pass.h"
#include "proof.h"

/* Where the holes of an array may be, numbered as a swarm's orders are. */
enum { SPARR_HOLES_AT_THE_END_ = 1, SPARR_HOLES_AFTER_EACH_BLOCK_, SPARR_HOLES_ANYWHERE_ };

/* Hooks that tools/check-simd defines. The first stands right before each `for` that calls the
 * user's function and is meant to vectorise. The others describe the kernel f, and what was proven
 * of it. */
#ifndef SPARR_CHECKING_SIMD_
#define SPARR_LANE_LOOP_
#define SPARR_NOTE_KERNEL_(f, name)
#define SPARR_NOTE_PROOF_(pure)
#endif

#if SPARR_VECTOR_BYTES_
/* Keeps its text only in a build that has SIMD loops. */
#define SPARR_IF_SIMD_(...) __VA_ARGS__

/* The user's function, wrapped so that it needs no types. It writes to `target`, and may leave a
 * copy of that in `twin`, for pieces.h. An output reads `item`, and a spawn `i`. */
typedef bool (*sparr_kernel_)(void *target, void *twin, const void *item, uint32_t i,
                              const void *ctx);

/* Defines one, f##_kernel_, from f##_call_. */
#define SPARR_DEFINE_KERNEL_(f, copies)                                                   \
    SPARR_THUNK_ bool f##_kernel_(void *to_, void *twin_, const void *item_, uint32_t i_, \
                                  const void *ctx_) {                                     \
        if (!(copies)) return f##_call_(to_, item_, i_, ctx_);                            \
        SPARR_WITH_LOCAL_COPY_(f##_target_, f##_size_, to_, twin_,                        \
                               const bool result_ = f##_call_(&local_, item_, i_, ctx_))  \
        return result_;                                                                   \
    }

/* A copy of a block's first item, as cells or as a row of columns, and the lanes that take it. */
typedef struct {
    const void *item;
    const uint32_t *live; /* 0 for a hole */
} sparr_donor_;

/* -1 if a lane takes the donor's values, and otherwise 0. There may be no donor. */
SPARR_INLINE_ int32_t sparr_hole_(const sparr_donor_ *donor, size_t lane) {
    return donor ? -(int32_t)(donor->live[lane] == 0) : 0;
}

/* A storage, as these loops see it. Like a swarm's kind, it is a constant once they are inlined. */
typedef struct {
    int holes; /* 0 for rows */
    size_t item_size, item_align;
    void (*copy_twice)(void *item,
                       void *twin); /* by way of a local; NULL if that shows no pieces */
    /* The rest is for columns, whose fields only typed code can reach. */
    size_t columns_size;
    void (*peek)(const sparr_block_ *b, size_t lane, void *room);
    bool (*update)(const sparr_block_ *b, size_t lane, const sparr_donor_ *donor, sparr_kernel_ fn,
                   const void *ctx);
} sparr_lanes_;

SPARR_INLINE_ sparr_lanes_ sparr_lanes_of_(int holes, size_t item_size, size_t item_align) {
    const sparr_lanes_ lanes = {holes, item_size, item_align, NULL, 0, NULL, NULL};
    return lanes;
}

/* One kernel on one storage. */
typedef struct {
    sparr_lanes_ lanes;
    size_t size; /* of its target */
    bool pure;
    const void *ctx;
    void *memory, *out; /* of the stretch and of an output, which may be `restrict` */
    void *room;         /* for one item of columns */
    uint32_t *stage;    /* for a tile of an output's elements */
} sparr_job_;

/* Loops over the blocks of a pass's stretch, with their bytes taken from the job's memory. */
#define SPARR_EACH_BLOCK_IN_(name, job, pass, b)                                               \
    for (sparr_block_ b = sparr_block_of_(0, (pass).begin, 0);                                 \
         (b = sparr_block_in_(job, (pass).begin,                                               \
                              name##_block_((name *)(pass).array, b.end, (pass).stretch_end))) \
             .live;)

SPARR_INLINE_ sparr_block_ sparr_block_in_(const sparr_job_ *job, size_t begin, sparr_block_ b) {
    const size_t stride = job->lanes.columns_size ? 0 : 4 * SPARR_CELLS_(job->lanes.item_size);
    b.bytes = (unsigned char *)job->memory + (b.live ? (b.first - begin) * stride : 0);
    return b;
}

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
    const sparr_donor_ donor = {job->lanes.columns_size ? job->room : cells, live};
    if (job->lanes.columns_size)
        job->lanes.peek(b, sparr_lowest_(b->live), job->room);
    else
        sparr_load_cells_(cells, sparr_cells_of_(b, sparr_lowest_(b->live)), 0, NULL,
                          job->lanes.item_size);
    for (size_t lane = 0; lane < 32; lane++) {
        live[lane] = (uint32_t)b->live & sparr_lane_bit_(lane);
        live[lane + 32] = (uint32_t)(b->live >> 32) & sparr_lane_bit_(lane);
    }
    return donor;
}

/* Puts an item together from those. GCC before 12 cannot have the flags for bit-fields. */
SPARR_INLINE_ void sparr_join_cells_(void *room, const sparr_cells_ *cells,
                                     const sparr_lanes_ *lanes) {
    const bool guarded = SPARR_GCC_ && SPARR_GCC_ < 12;
    if (guarded || (SPARR_TRICK_PAIRS_ && lanes->item_align >= 8))
        sparr_cells_join_(cells->at, 1, room, lanes->item_size, guarded);
    else
        SPARR_EACH_CELL_(lanes->item_size, sparr_cell_set_(room, k_, cells->at[k_]))
}
#else
#define SPARR_IF_SIMD_(...)
#endif
