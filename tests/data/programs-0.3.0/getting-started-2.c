#include "sparsearray.h"
#include <stdio.h>
#include <stdlib.h>

typedef struct { float x, y, dx, dy, life; int embers; } spark;
typedef struct { float x, y, alpha; } vertex;
typedef struct { float x, y; int embers; uint32_t seed; } source;
enum { MAX = 20000 };

static inline void launch(spark *s, uint32_t i, const source *from) {
    uint32_t seed = from->seed + i;
    s->x = from->x, s->y = from->y, s->embers = from->embers;
    s->dx = sparr_random(&seed) * 4 - 2;
    s->dy = sparr_random(&seed) * 9;
    s->life = 1 + sparr_random(&seed) * 2;
}

static inline bool fly(spark *s, const float *dt) {
    s->dy -= 9.8F * *dt;
    s->x += s->dx * *dt;
    s->y += s->dy * *dt;
    if (s->y < 0) s->y = 0, s->dy *= -0.6F;
    return (s->life -= *dt) <= 0;
}

static inline bool shade(vertex *out, const spark *s, const void *unused) {
    (void)unused;
    *out = (vertex){s->x, s->y, s->life / 3};
    return true; /* false would cull it */
}

SPARR_SWARM(sparks, spark, SPARR_PACKED_TILES);
SPARR_SPAWN(sparks_launch, sparks, source, launch);
SPARR_UPDATE(sparks_fly, sparks, float, fly);
SPARR_OUTPUT(sparks_draw, sparks, vertex, void, shade);

static sparks all;

static void emit(int n, float x, float y, int embers) {
    static uint32_t born;
    born += (uint32_t)sparks_launch(&all, (size_t)n, &(source){x, y, embers, born});
}

static bool burst(spark *s, void *unused) {
    (void)unused;
    if (s->embers) emit(s->embers, s->x, s->y, 0);
    return true; /* false would spare it */
}

vertex buffer[MAX];

int main(int argc, char **argv) {
    const float dt = 1.0F / 60;
    size_t drawn = 0;
    for (int frames = argc > 1 ? atoi(argv[1]) : 100; frames > 0; frames--) {
        emit(60, 0, 0, 0);
        emit(1, 0, 0, 40);
        sparks_fly_mark(&all, &dt, 0, 1); /* part 0 of 1 */
        sparks_delete_marked(&all, burst, NULL);
        drawn = sparks_draw(&all, buffer, MAX, NULL);
    }
    printf("%zu sparks\n", drawn);
    sparks_free(&all);
}
