/* The SIMD loops of SPARR_OUTPUT and SPARR_SPAWN, whose functions each fill an element.
 *
 * Compilers vectorise a loop that stores whole elements only if those are small, each lane has one,
 * and they are stored cell by cell. Any other loop fills a stage, which is laid out as a tile, and
 * the elements that are kept are then copied out of that. */
#pragma once

#include "../storage/turning.h"
#include "tile_lanes.h"

#if SPARR_VECTOR_BYTES_
/* The user's function, wrapped so that it needs no types. It fills an element from a lane, copies
 * that to `twin` too unless that is NULL, and says whether to keep it. With a donor, the lane may
 * be a hole. */
typedef bool (*sparr_filler_)(void *element, void *twin, const sparr_block_ *b, size_t lane,
                              const sparr_cells_ *donor, const void *ctx);

/* Defines such a function, f##_fill_. `prepare` comes first, and `call` fills *out_ and says
 * whether to keep it. */
#define SPARR_DEFINE_FILLER_(f, prepare, call)                                                \
    SPARR_THUNK_ bool f##_fill_(void *to_, void *twin_, const sparr_block_ *b_, size_t lane_, \
                                const sparr_cells_ *donor_, const void *ctx_) {               \
        SPARR_OWN_(f##_element_, f##_size_) own_;                                             \
        f##_element_ *const out_ = SPARR_IN_(f##_element_, own_);                             \
        prepare;                                                                              \
        SPARR_COPY_OWN_(f##_element_, &own_, to_, f##_size_)                                  \
        SPARR_CONSTRUCT_(out_);                                                               \
        const bool kept_ = call;                                                              \
        SPARR_COPY_OWN_(f##_element_, to_, &own_, f##_size_)                                  \
        if (twin_) SPARR_COPY_OWN_(f##_element_, twin_, &own_, f##_size_)                     \
        return kept_;                                                                         \
    }

/* What the compiler knows of one such function. */
typedef struct {
    size_t size, item_size;
    bool in_cells; /* its loops are meant to vectorise */
    bool pure;
    bool borrows;   /* it may run on the holes of a tile */
    bool keeps_all; /* it leaves no item out */
} sparr_job_;

/* Room for an element that is not bulky. GCC would break a struct up into its bytes. */
typedef union {
    SPARR_LINE_ALIGNED_ unsigned char bytes[SPARR_MOST_IN_CELLS_];
} sparr_draft_;

SPARR_INLINE_ void sparr_draft_start_(sparr_draft_ *draft, size_t size) {
    SPARR_MEMSET_(draft, 0, sparr_round_up_(size, 4));
}

/* Learns what it can from runs that the compiler drops, as in pieces.h. */
SPARR_INLINE_ const sparr_pieces_ *sparr_study_(sparr_job_ *job, sparr_pieces_ *pieces,
                                                const sparr_block_ *b, size_t lane,
                                                sparr_filler_ fn, const void *ctx) {
    sparr_draft_ zeros, one, twin, other;
    if (!job->in_cells) return NULL;
    sparr_draft_start_(&zeros, job->size), sparr_draft_start_(&one, job->size);
    sparr_draft_start_(&twin, job->size), sparr_draft_start_(&other, job->size);
    bool kept = true;
    if (sparr_may_try_(job->pure)) {
        kept = fn(&one, &twin, b, lane, NULL, ctx);
        if (SPARR_SPLITS_CELLS_) fn(&other, NULL, b, lane, NULL, ctx);
    }
    job->keeps_all = sparr_proven_zero_(!kept);
    sparr_find_pieces_(pieces, &zeros, &one, &other, &one, &twin, job->size);
    return pieces;
}

/* Clang 23 would keep a draft of structs of floats in pairs, which it cannot vectorise, unless it
 * sees from the start that each cell is read alone. */
#ifdef __clang__
#define SPARR_EACH_DRAFT_CELL_(size, step) \
    SPARR_32_CELLS_(size, step)            \
    SPARR_UNROLL_ALL_                      \
    for (size_t k_ = 32; k_ < SPARR_CELLS_(size); k_++) step;
#else
#define SPARR_EACH_DRAFT_CELL_ SPARR_EACH_CELL_
#endif

/* Fills one element, whose cells lie `stride` cells apart. */
SPARR_INLINE_ bool sparr_fill_(void *out, size_t stride, const sparr_block_ *b, size_t lane,
                               const sparr_cells_ *donor, const sparr_job_ *job,
                               const sparr_pieces_ *pieces, sparr_filler_ fn, const void *ctx) {
    sparr_draft_ draft, twin;
    sparr_draft_start_(&draft, job->size), sparr_draft_start_(&twin, job->size);
    const bool kept = fn(&draft, &twin, b, lane, donor, ctx);
    if (!job->in_cells) return SPARR_MEMCPY_(out, &draft, job->size), kept;
    SPARR_EACH_DRAFT_CELL_(
        job->size, sparr_cell_set_(out, stride * k_,
                                   sparr_cell_after_(&draft, &twin, job->size, k_, 0, pieces)))
    return kept;
}

/* Makes the items `first` on of a batch, in `count` lanes of a tile. */
SPARR_INLINE_ void sparr_spawn_lanes_(uint32_t *cells, uint32_t first, size_t count, sparr_job_ job,
                                      sparr_filler_ fn, const void *ctx) {
    sparr_pieces_ found;
    const sparr_pieces_ *const pieces = sparr_study_(&job, &found, NULL, first, fn, ctx);
    SPARR_ONE_VECTOR_A_TURN_
    for (size_t i = 0; i < count; i++)
        sparr_fill_(cells + i, 64, NULL, first++, NULL, &job, pieces, fn, ctx);
}

/* Runs the lanes [0, count) through the stage, and returns how many elements that filled. */
SPARR_INLINE_ size_t sparr_output_staged_(sparr_block_ b, size_t count, const sparr_cells_ *donor,
                                          unsigned char *out, uint32_t *stage,
                                          const sparr_job_ *job, const sparr_pieces_ *pieces,
                                          sparr_filler_ fn, const void *ctx) {
    SPARR_LINE_ALIGNED_ uint32_t steps[64 + 8];
    uint32_t bytes = 0;
    SPARR_ONE_VECTOR_A_TURN_
    for (size_t i = 0; i < count; i++) {
        const uint32_t kept = 0 - (uint32_t)sparr_fill_(stage + i, 64, &b, i, donor, job, pieces,
                                                        fn, ctx),
                       hole = donor ? (uint32_t)sparr_hole_(b.live, i, 64) : 0;
        bytes += steps[i] = kept & ~hole & (uint32_t)job->size;
    }
    SPARR_MEMSET_(steps + count, 0, 8 * sizeof *steps);
    if (bytes) sparr_turn_out_(out, stage, steps, count, job->size / 4);
    return (size_t)(bytes / job->size);
}

/* Fills up to `max` elements from one block, and returns how many. A block with few holes goes run
 * by run. A tile with more takes a donor, until it is so empty that one by one is faster. */
SPARR_INLINE_ size_t sparr_output_block_(sparr_block_ b, unsigned char *out, size_t max,
                                         uint32_t *stage, sparr_job_ job, sparr_filler_ fn,
                                         const void *ctx) {
    const size_t count = sparr_popcount_(b.live), size = job.size;
    sparr_pieces_ found;
    const sparr_pieces_ *const pieces =
        sparr_study_(&job, &found, &b, sparr_lowest_(b.live), fn, ctx);
    const bool gaps = (b.live & (b.live + 1)) != 0, stages = SPARR_TURNS_ && job.in_cells,
               direct = !stages || (job.keeps_all && size <= 16 && size != 12);
    size_t filled = 0;
    uint64_t live = b.live;
    while (direct && count <= max && (!gaps || count >= 60) && live) {
        const size_t start = sparr_lowest_(live), length = sparr_pop_run_(&live) + 1 - start;
        SPARR_ONE_VECTOR_A_TURN_
        for (size_t i = 0; i < length; i++)
            filled +=
                sparr_fill_(out + filled * size, 1, &b, start + i, NULL, &job, pieces, fn, ctx);
    }
    if (live && stages && count + 1 + 15 / size <= max &&
        (job.borrows ? count >= 32 : !direct && !gaps)) {
        sparr_cells_ donor;
        if (job.borrows)
            sparr_cells_choose_((const uint32_t *)b.bytes + sparr_lowest_(live), NULL, 0, &donor,
                                job.item_size);
        return sparr_output_staged_(b, job.borrows ? 64 : count, job.borrows ? &donor : NULL, out,
                                    stage, &job, pieces, fn, ctx);
    }
    while (live && filled < max)
        filled += sparr_fill_(out + filled * size, 1, &b, sparr_pop_lowest_(&live), NULL, &job,
                              pieces, fn, ctx);
    return filled;
}
#endif
