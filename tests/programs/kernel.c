/* A kernel as users write it: it reads its context, mixes field widths and leaves a large field
 * alone. Optimised, it must vectorise and not touch that column, which main makes unreadable. */
#define _POSIX_C_SOURCE 200809L
#include "sparsearray.h"

#include <sys/mman.h>

typedef struct {
    char text[200];
} label;

#define SPARK_FIELDS(X) \
    X(float, y)         \
    X(float, dy)        \
    X(int16_t, life)    \
    X(label, name)
SPARR_COLUMNS(sparks, SPARK_FIELDS, 100000);

static inline bool fall(sparks_item *s, const float *gravity) {
    s->dy = (s->dy + *gravity) * 0.99F;
    s->y += s->dy;
    return --s->life <= 0;
}
SPARR_UPDATE(sparks_fall, sparks, float, fall);

int main(void) {
    static sparks all;
    const size_t page = 65536;
    const float gravity = -1;
    char *const names = all.col.name[0].text;
    while (sparks_add(&all, (sparks_item){.life = 1}) != SPARR_NONE) continue;
    if (mprotect(names + page - (uintptr_t)names % page, 100 * page, PROT_NONE) != 0) return 2;
    return sparks_fall(&all, &gravity) != 100000;
}
