/* The cursor of a bitmap. It picks its way through one word at a time: it counts along the runs of
 * a word with few holes, and scans the bits of any other, so that its branches predict well in
 * both. The choice holds for as long as the loop's body leaves the word alone. A debug build
 * always scans, because it can do that without a call. */
#ifndef SPARR_SLOTS_BITMAP_CURSOR_H_
#define SPARR_SLOTS_BITMAP_CURSOR_H_

#include "bitmap.h"

typedef struct {
    sparr_scale_ scale;
    uintptr_t position;
    uintptr_t last;   /* counting goes on up to this position */
    uintptr_t base;   /* the position of the word's bit 0 */
    uint64_t singles; /* the bits that are still to scan */
    uint64_t runs;    /* the bits of the runs that are still to count along */
    const uint64_t *word;
    uint64_t seen; /* the word as the body found it */
} sparr_bitmap_cursor_;

SPARR_INLINE_ void sparr_bitmap_scan_(sparr_bitmap_cursor_ *c) {
    c->position = c->base + sparr_pop_lowest_(&c->singles) * c->scale.stride;
}

SPARR_INLINE_ void sparr_bitmap_start_run_(sparr_bitmap_cursor_ *c) {
    const size_t first = sparr_lowest_(c->runs);
    c->last = c->base + sparr_pop_run_(&c->runs) * c->scale.stride;
    c->position = c->base + first * c->scale.stride;
}

/* Moves to the first item of the lowest used word >= index, if there is one. Every branch sets
 * `position` last. Clang merges the branches' last stores, and if those went to different members
 * it would keep the whole cursor in memory. */
SPARR_INLINE_ bool sparr_bitmap_enter_(const sparr_bitmap_ *v, sparr_bitmap_cursor_ *c,
                                       size_t index) {
    index = sparr_bitmap_used_word_(*v, index);
    if (index == SPARR_NONE) return false;
    c->word = &v->words[index];
    c->last = c->base = sparr_position_of_(c->scale, index * 64);
    if (!SPARR_DEBUG_BUILD_ && *c->word == SPARR_ALL_) {
        c->last += 63 * c->scale.stride;
        c->position = c->base;
    } else if (!SPARR_DEBUG_BUILD_ && sparr_dense_(*c->word)) {
        c->runs = *c->word;
        sparr_bitmap_start_run_(c);
    } else {
        c->singles = *c->word;
        sparr_bitmap_scan_(c);
    }
    return true;
}

SPARR_INLINE_ bool sparr_bitmap_begin_(sparr_bitmap_ v, sparr_bitmap_cursor_ *c,
                                       sparr_scale_ scale) {
    const sparr_bitmap_cursor_ start = {scale, 0, 0, 0, 0, 0, v.words, 0};
    *c = start;
    return sparr_bitmap_enter_(&v, c, 0);
}

/* Reading the word afresh, just before the body, lets the compiler drop the check in step_ from
 * every path on which the body cannot have changed it. */
#define SPARR_BITMAP_POSITION_(c) ((c)->seen = *(c)->word, (c)->position)

SPARR_INLINE_ uintptr_t sparr_bitmap_position_(sparr_bitmap_cursor_ *c) {
    return SPARR_BITMAP_POSITION_(c);
}

SPARR_INLINE_ bool sparr_bitmap_step_(const sparr_bitmap_ *v, sparr_bitmap_cursor_ *c) {
    if (!SPARR_LIKELY_(*c->word == c->seen)) {
        const size_t bit = (size_t)(c->position - c->base) / c->scale.stride;
        c->singles = *c->word & sparr_bits_from_(bit) << 1;
        c->runs = 0;
        c->last = c->base;
    }
    if (SPARR_ODDS_(c->position < c->last, 0.9))
        c->position += c->scale.stride;
    else if (SPARR_ODDS_(c->singles, 0.95))
        sparr_bitmap_scan_(c);
    else if (c->runs)
        sparr_bitmap_start_run_(c);
    else
        return sparr_bitmap_enter_(v, c, (size_t)(c->word - v->words) + 1);
    return true;
}

/* The usual case of step_, without a call, for a debug build. It is false, and has done nothing, if
 * the word has changed or has nothing more to scan. */
#define SPARR_BITMAP_TRY_STEP_(c)                                                  \
    ((c)->singles && *(c)->word == (c)->seen &&                                    \
     ((c)->position = (c)->base + SPARR_LOWEST_((c)->singles) * (c)->scale.stride, \
      (c)->singles &= (c)->singles - 1, true))

#endif /* SPARR_SLOTS_BITMAP_CURSOR_H_ */
