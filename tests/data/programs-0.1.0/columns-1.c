#include "sparsearray.h"
#include <assert.h>

#define SPARK_FIELDS(X) X(float, y) X(float, dy) X(int32_t, life)
SPARR_COLUMNS(sparks, SPARK_FIELDS, 100000); /* also declares the struct sparks_item */

static sparks all;

static inline bool fall(sparks_item *s, const void *gravity) {
    s->dy += *(const float *)gravity;
    s->y += s->dy;
    return --s->life <= 0; /* true deletes it */
}

int main(void) {
    const float gravity = -1;
    const size_t slot = sparks_add(&all, (sparks_item){.y = 10, .life = 60});
    sparks_update(&all, fall, &gravity);
    assert(all.col.y[slot] == 9);
}
