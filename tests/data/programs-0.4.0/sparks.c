/* A million sparks, which OpenMP's threads update and draw into one vertex buffer. The output is
 * the same for any OMP_NUM_THREADS. */
#include "sparsearray.h"

#include <inttypes.h>
#include <stdio.h>

enum { COUNT = 1000000, PARTS = 64, FRAMES = 120 };

typedef struct {
    float x, y, dx, dy;
    int32_t life;
} spark;

typedef struct {
    float x, y;
} vertex;

static inline bool fly(spark *s, const float *gravity) {
    s->dy += *gravity;
    s->x += s->dx;
    s->y += s->dy;
    return --s->life <= 0;
}

static inline bool place(vertex *out, const spark *s, const void *unused) {
    (void)unused;
    *out = (vertex){s->x, s->y};
    return true;
}

SPARR_SWARM(sparks, spark, SPARR_PACKED_TILES);
SPARR_UPDATE(sparks_fly, sparks, float, fly);
SPARR_OUTPUT(sparks_place, sparks, vertex, void, place);

static sparks all;
static vertex vertices[COUNT];

/* The threads only mark the sparks that die, and one of them then deletes those. */
static void update(float gravity) {
#ifdef _OPENMP
#pragma omp parallel for
#endif
    for (size_t part = 0; part < PARTS; part++) sparks_fly_mark(&all, &gravity, part, PARTS);
    sparks_delete_marked(&all, NULL, NULL);
}

/* Every spark has a vertex, so the parts leave no gaps in the buffer. */
static void draw(void) {
#ifdef _OPENMP
#pragma omp parallel for
#endif
    for (size_t part = 0; part < PARTS; part++) {
        const size_t first = sparks_part_start(&all, part, PARTS);
        sparks_place_part(&all, vertices + first, COUNT - first, NULL, part, PARTS);
    }
}

int main(void) {
    if (!sparks_reserve(&all, COUNT)) return 1;
    for (int32_t i = 0; i < COUNT; i++)
        sparks_add(&all, (spark){.dx = (float)(i % 201 - 100) / 64,
                                 .dy = (float)(i % 97) / 32,
                                 .life = 30 + i % 100});

    for (int frame = 1; frame <= FRAMES; frame++) {
        update(-1.0F / 16);
        draw();
        const size_t count = sparks_count(&all);
        if (frame % 30 == 0)
            printf("frame %3d: %6zu vertices, the last at y = %7.2f, hash %016" PRIx64 "\n", frame,
                   count, (double)vertices[count - 1].y, sparks_hash(&all));
    }
    sparks_free(&all);
    return 0;
}
