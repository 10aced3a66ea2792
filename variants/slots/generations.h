/* A slot's generation counts how often the slot was taken, which lets a handle tell its own item
 * from a later one in the same slot. Counting takes rather than deletes leaves every way of
 * deleting as fast as it is without generations. */
#ifndef SPARR_SLOTS_GENERATIONS_H_
#define SPARR_SLOTS_GENERATIONS_H_

#include "../base/bits.h"
#include "../base/parts.h"

typedef struct {
    uint32_t *values; /* NULL in an array that keeps none */
    size_t *top;      /* every value from here on is 0, which bounds the cost of a copy */
} sparr_generations_;

SPARR_INLINE_ sparr_generations_ sparr_generations_of_(uint32_t *values, size_t *top) {
    const sparr_generations_ g = {values, top};
    return g;
}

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

/* `capacity` is that of dst. Generations past it are dropped. */
SPARR_INLINE_ void sparr_generations_copy_(sparr_generations_ dst, sparr_generations_ src,
                                           size_t capacity) {
    if (!dst.values) return;
    const size_t top = sparr_min_(*src.top, capacity);
    SPARR_MEMCPY_(dst.values, src.values, top * sizeof *dst.values);
    if (*dst.top > top) SPARR_MEMSET_(dst.values + top, 0, (*dst.top - top) * sizeof *dst.values);
    *dst.top = top;
}

/* Gives an array its generations, or says that it has none. */
#define SPARR_USE_GENERATIONS_(name, view) \
    enum { name##_generational_ = true };  \
    SPARR_VIEW_(name, sparr_generations_, name##_generations_, view)
#define SPARR_USE_NO_GENERATIONS_(name)                        \
    enum { name##_generational_ = false };                     \
    SPARR_VIEW_(name, sparr_generations_, name##_generations_, \
                ((void)a_, sparr_generations_of_(NULL, NULL)))

#endif /* SPARR_SLOTS_GENERATIONS_H_ */
