/* The loop over a bitmap. It plans its way through one word at a time: it steps a pointer along the
 * runs of a dense word and scans any other, so that its branches predict well in both. The plan
 * holds for as long as the body leaves the word alone. */
#ifndef SPARR_CURSOR_H_
#define SPARR_CURSOR_H_

#include "occupancy.h"

typedef struct {
    unsigned char *item;
    unsigned char *last; /* stepping goes on up to this item */
    unsigned char *base; /* the item of the word's bit 0 */
    uint64_t singles;    /* the bits that are still to scan */
    uint64_t runs;       /* the bits of the runs that are still to step through */
    const uint64_t *word;
    uint64_t seen; /* the word as the body found it */
} sparr_bitmap_cursor_;

SPARR_INLINE_ void sparr_cursor_scan_(sparr_bitmap_ v, sparr_bitmap_cursor_ *c) {
    c->item = c->base + sparr_pop_lowest_(&c->singles) * v.rows.size;
}

SPARR_INLINE_ void sparr_cursor_start_run_(sparr_bitmap_ v, sparr_bitmap_cursor_ *c) {
    const size_t first = sparr_lowest_(c->runs);
    c->last = c->base + sparr_pop_run_(&c->runs) * v.rows.size;
    c->item = c->base + first * v.rows.size;
}

/* Moves to the first item of the lowest used word >= index, if there is one. Each way ends by
 * setting `item`: Clang merges the last stores, and if they differ it keeps the cursor in memory.
 */
SPARR_INLINE_ bool sparr_cursor_enter_(sparr_bitmap_ v, sparr_bitmap_cursor_ *c, size_t index) {
    index = sparr_bitmap_used_word_(v, index);
    if (index == SPARR_NONE) return false;
    c->word = &v.words[index];
    c->last = c->base = (unsigned char *)sparr_rows_at_(v.rows, index * 64);
    if (*c->word == SPARR_ALL_) {
        c->last += 63 * v.rows.size;
        c->item = c->base;
    } else if (sparr_dense_(*c->word)) {
        c->runs = *c->word;
        sparr_cursor_start_run_(v, c);
    } else {
        c->singles = *c->word;
        sparr_cursor_scan_(v, c);
    }
    return true;
}

SPARR_INLINE_ bool sparr_bitmap_begin_(sparr_bitmap_ v, sparr_bitmap_cursor_ *c) {
    const sparr_bitmap_cursor_ start = {NULL, NULL, NULL, 0, 0, v.words, 0};
    *c = start;
    return sparr_cursor_enter_(v, c, 0);
}

/* Reading the word afresh, just before the body, lets the compiler drop the check in step_ from
 * every path on which the body cannot have changed it. */
SPARR_INLINE_ void *sparr_bitmap_item_(sparr_bitmap_cursor_ *c) {
    c->seen = *c->word;
    return c->item;
}

SPARR_INLINE_ bool sparr_bitmap_step_(sparr_bitmap_ v, sparr_bitmap_cursor_ *c) {
    if (!SPARR_LIKELY_(*c->word == c->seen)) {
        c->singles = *c->word & sparr_bits_from_((size_t)(c->item - c->base) / v.rows.size) << 1;
        c->runs = 0;
        c->last = c->base;
    }
    if (SPARR_ODDS_(c->item < c->last, 0.9))
        c->item += v.rows.size;
    else if (SPARR_ODDS_(c->singles, 0.95))
        sparr_cursor_scan_(v, c);
    else if (c->runs)
        sparr_cursor_start_run_(v, c);
    else
        return sparr_cursor_enter_(v, c, (size_t)(c->word - v.words) + 1);
    return true;
}

#endif /* SPARR_CURSOR_H_ */
