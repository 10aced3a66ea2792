/* An output that keeps its first item need not keep the others. GCC 9 "proves" that it does. */
#include "sparsearray.h"

#include <stdio.h>

typedef struct {
    float x;
    int hidden;
} dot;
SPARR_SWARM(dots, dot, SPARR_PACKED_TILES);

static inline bool show(float *out, const dot *d, const float *scale) {
    if (d->hidden) return false;
    *out = d->x * *scale;
    return true;
}
SPARR_OUTPUT(show_all, dots, float, float, show);

int main(void) {
    static dots all;
    const float scale = 1;
    float out[200];
    for (int i = 0; i < 64; i++) dots_add(&all, (dot){2, i % 2});
    printf("%zu\n", show_all(&all, out, 200, &scale));
    return 0;
}
