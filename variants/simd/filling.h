/* The SIMD loop of SPARR_SPAWN, and what an output shares with it: filling in an element. */
#pragma once

#include "lanes.h"

#if SPARR_VECTOR_BYTES_
SPARR_INLINE_ void sparr_start_element_(sparr_room_ *element, size_t size) {
    SPARR_MEMSET_(element, 0, sparr_round_up_(size, 4));
}

/* Runs the kernel on a spare element, which the compiler drops. That gives the element's pieces, or
 * NULL, and tells whether the kernel is sure to keep every item. */
SPARR_INLINE_ const sparr_pieces_ *sparr_element_pieces_(const sparr_job_ *job, sparr_kernel_ fn,
                                                         const void *item, uint32_t i,
                                                         sparr_pieces_ *pieces, bool *keeps_all) {
    sparr_room_ zeros, element, twin, other;
    bool kept = true;
    sparr_start_element_(&zeros, job->size);
    sparr_start_element_(&element, job->size);
    sparr_start_element_(&twin, job->size);
    sparr_start_element_(&other, job->size);
    if (sparr_may_try_(job->pure)) {
        kept = fn(&element, &twin, item, i, job->ctx);
        if (SPARR_TRICK_PIECES_) fn(&other, NULL, item, i, job->ctx);
    }
    *keeps_all = sparr_proven_zero_(!kept);
    if (!SPARR_TRICK_PIECES_ || SPARR_CELLS_(job->size) > SPARR_MOST_IN_PIECES_) return NULL;
    sparr_find_pieces_(pieces, &zeros, &element, &twin, &other, job->size);
    return pieces;
}

/* As SPARR_EACH_CELL_, but Clang sees from the start that each cell is read alone. */
#if SPARR_TRICK_CELLS_ALONE_
#define SPARR_EACH_CELL_ALONE_(size, step) \
    SPARR_32_CELLS_(size, step)            \
    SPARR_UNROLL_ALL_                      \
    for (size_t k_ = 32; k_ < SPARR_CELLS_(size); k_++) step;
#else
#define SPARR_EACH_CELL_ALONE_ SPARR_EACH_CELL_
#endif

/* Fills one element, and stores its cells `stride` cells apart. Says whether it is to be kept. */
SPARR_INLINE_ bool sparr_fill_(const sparr_job_ *job, sparr_kernel_ fn, const void *item,
                               uint32_t i, const sparr_pieces_ *pieces, void *out, size_t stride) {
    const size_t size = job->size;
    sparr_room_ element, twin;
    sparr_start_element_(&element, size);
    sparr_start_element_(&twin, size);
    const bool kept = fn(&element, &twin, item, i, job->ctx);
    if (stride == 1 && size % 4 != 0) {
        SPARR_MEMCPY_(out, &element, size);
        return kept;
    }
    SPARR_EACH_CELL_ALONE_(
        size,
        sparr_cell_set_(out, stride * k_, sparr_cell_after_(&element, &twin, size, k_, 0, pieces)))
    return kept;
}

/* Fills in the new items of a spawn's stretch, which lies in one block. */
#define SPARR_SPAWN_STRETCH_(name, job, fn, pass) sparr_spawn_stretch_(job, fn, &(pass))
SPARR_INLINE_ void sparr_spawn_stretch_(const sparr_job_ *job, sparr_kernel_ fn,
                                        sparr_pass_ *pass) {
    const size_t count = pass->stretch_end - pass->begin;
    uint32_t i = (uint32_t)pass->done;
    pass->done += count;
    if (job->storage.rows) {
        for (size_t at = 0; at < count * job->size; at += job->size)
            fn(SPARR_MEMSET_((unsigned char *)job->memory + at, 0, job->size), NULL, NULL, i++,
               job->ctx);
        return;
    }
    sparr_pieces_ found;
    bool keeps_all;
    const sparr_pieces_ *const pieces = sparr_element_pieces_(job, fn, NULL, i, &found, &keeps_all);
    SPARR_LANE_LOOP_
    for (size_t lane = 0; lane < count; lane++)
        sparr_fill_(job, fn, NULL, i++, pieces, (uint32_t *)job->memory + lane, 64);
}
#endif
