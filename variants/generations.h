/* A counter for each slot, which goes up by one whenever the slot is taken. Counting there rather
 * than at the delete leaves every way of deleting exactly as it is in BitmapSA. */
#ifndef SPARR_GENERATIONS_H_
#define SPARR_GENERATIONS_H_

#include "base/bits.h"

typedef struct {
    uint32_t *values; /* NULL in an array that keeps none */
    size_t *top;      /* every value from here on is 0, which bounds the cost of a copy */
} sparr_generations_;

SPARR_INLINE_ void sparr_generations_set_(sparr_generations_ g, size_t slot, uint32_t value) {
    g.values[slot] = value;
    if (value && slot >= *g.top) *g.top = slot + 1;
}

/* Counts a take of each of the slots [first, end). */
SPARR_INLINE_ void sparr_generations_bump_(sparr_generations_ g, size_t first, size_t end) {
    if (!g.values) return;
    for (; end - first >= 16; first += 16) /* GCC vectorises a fixed length even at -O2 */
        for (size_t i = 0; i < 16; i++) (g.values + first)[i]++;
    for (; first < end; first++) g.values[first]++;
    if (end > *g.top) *g.top = end;
}

SPARR_INLINE_ void sparr_generations_copy_(sparr_generations_ dst, sparr_generations_ src) {
    if (!dst.values) return;
    SPARR_MEMCPY_(dst.values, src.values, sparr_max_(*dst.top, *src.top) * sizeof *dst.values);
    *dst.top = *src.top;
}

#endif /* SPARR_GENERATIONS_H_ */
