/* Prints the hashes of a large ColumnSA that is updated range by range. */
#include "sparsearray.h"

#include <inttypes.h>
#include <stdio.h>

enum { CAPACITY = 1000000, STRIPE = 128 * 64, FRAMES = 120 };

#define SPARK_FIELDS(X) \
    X(float, x)         \
    X(float, y)         \
    X(float, dx)        \
    X(float, dy)        \
    X(int32_t, life)
SPARR_COLUMNS(sparks, SPARK_FIELDS, CAPACITY);

static sparks all;
static uint64_t marks[SPARR_MARK_WORDS(CAPACITY)];
static sparks_item vertices[CAPACITY];

static inline bool fly(sparks_item *s, const float *gravity) {
    s->dy += *gravity;
    s->x += s->dx;
    s->y += s->dy;
    return --s->life <= 0;
}
SPARR_UPDATE(sparks_fly, sparks, float, fly);

static void update(float gravity) {
    for (size_t begin = 0; begin < CAPACITY; begin += STRIPE) {
        const size_t end = begin + STRIPE < CAPACITY ? begin + STRIPE : CAPACITY;
        sparks_fly_range(&all, begin, end, &gravity, marks);
    }
    sparks_delete_marked(&all, marks);
}

int main(void) {
    for (int32_t i = 0; i < CAPACITY; i++)
        sparks_add(&all, (sparks_item){.dx = (float)(i % 201 - 100) / 64,
                                       .dy = (float)(i % 97) / 32,
                                       .life = 30 + i % 100});

    for (int frame = 1; frame <= FRAMES; frame++) {
        update(-1.0F / 16);
        const size_t count = sparks_pack(&all, vertices, CAPACITY);
        if (frame % 30 == 0)
            printf("frame %3d: %6zu vertices, the first at y = %7.2f, hash %016" PRIx64 "\n", frame,
                   count, (double)vertices[0].y, sparks_hash(&all));
    }
    return 0;
}
