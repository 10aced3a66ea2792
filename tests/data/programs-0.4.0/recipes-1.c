#include "sparsearray.h"
#include <assert.h>

typedef struct { float x, y, life; } spark;
typedef struct { float left, right, low, high; } box;

static inline bool box_of(box *out, const spark *s, const void *unused) {
    (void)unused;
    *out = (box){s->x, s->x, s->y, s->y};
    return true;
}

static inline void widen(box *b, const box *by) {
    b->left = sparr_min(b->left, by->left), b->right = sparr_max(b->right, by->right);
    b->low = sparr_min(b->low, by->low), b->high = sparr_max(b->high, by->high);
}

SPARR_SWARM(sparks, spark, SPARR_PACKED_TILES);
SPARR_REDUCE(sparks_bounds, sparks, box, void, box_of, widen);

int main(void) {
    static sparks all;
    box bounds;
    sparks_add_many(&all, (spark[]){{1, 5, 1}, {-2, 7, 1}, {4, 6, 1}}, 3);
    if (!sparks_bounds(&all, &bounds, NULL)) return 1; /* there is no box without an item */
    assert(bounds.left == -2 && bounds.high == 7);
    sparks_free(&all);
}
