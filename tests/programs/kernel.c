/* A kernel as users write it, for a look at its assembly: it reads its context, mixes field widths
 * and leaves a large field alone. */
#include "sparsearray.h"

typedef struct {
    char text[200];
} label;

#define SPARK_FIELDS(X) X(float, y) X(float, dy) X(int16_t, life) X(label, name)
SPARR_COLUMNS(sparks, SPARK_FIELDS, 100000);

static inline bool fall(sparks_item *s, const void *gravity) {
    s->dy = (s->dy + *(const float *)gravity) * 0.99F;
    s->y += s->dy;
    return --s->life <= 0;
}

size_t frame(sparks *all, const float *gravity);
size_t frame(sparks *all, const float *gravity) { return sparks_update(all, fall, gravity); }
