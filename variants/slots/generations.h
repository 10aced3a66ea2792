/* A slot's generation counts how often the slot was taken, which lets a handle tell its own item
 * from a later one in the same slot. Counting takes rather than deletes leaves every way of
 * deleting as fast as it is without generations. */
#pragma once

#include "../base/block.h"

/* A copy from a larger array has no room for the generations past its capacity. It keeps their
 * highest as `dropped`, and a copy back gives that to them all, so stale handles stay stale. */
typedef struct {
    size_t top;       /* every generation from here on is 0, which bounds the cost of a copy */
    uint32_t dropped; /* stands for the generations from the capacity up to `top`, if any */
} sparr_generations_head_;

typedef struct {
    uint32_t *values; /* NULL in an array that keeps none */
    sparr_generations_head_ *head;
} sparr_generations_;

SPARR_INLINE_ sparr_generations_ sparr_generations_of_(uint32_t *values,
                                                       sparr_generations_head_ *head) {
    const sparr_generations_ g = {values, head};
    return g;
}

SPARR_INLINE_ void sparr_generations_set_(sparr_generations_ g, size_t slot, uint32_t value) {
    g.values[slot] = value;
    if (value && slot >= g.head->top) g.head->top = slot + 1;
}

/* Counts a take of each live lane of a block. */
SPARR_INLINE_ void sparr_generations_bump_(sparr_generations_ g, size_t first, uint64_t live) {
    g.head->top = sparr_max_(g.head->top, first + sparr_highest_(live) + 1);
    if (live == SPARR_ALL_)
        for (size_t lane = 0; lane < 64; lane++) (g.values + first)[lane]++;
    else
        while (live) g.values[first + sparr_pop_lowest_(&live)]++;
}

SPARR_INLINE_ void sparr_generations_copy_(sparr_generations_ dst, size_t dst_capacity,
                                           sparr_generations_ src, size_t src_capacity) {
    sparr_generations_head_ head = *src.head;
    const size_t held = sparr_min_(head.top, src_capacity),
                 fit = sparr_min_(head.top, dst_capacity);
    const size_t used = sparr_min_(dst.head->top, dst_capacity);
    SPARR_MEMCPY_(dst.values, src.values, sparr_min_(held, fit) * sizeof *dst.values);
    for (size_t slot = held; slot < fit; slot++) dst.values[slot] = head.dropped;
    if (used > fit) SPARR_MEMSET_(dst.values + fit, 0, (used - fit) * sizeof *dst.values);
    for (size_t slot = fit; slot < held; slot++)
        if (src.values[slot] > head.dropped) head.dropped = src.values[slot];
    *dst.head = head;
}
