#include "sparsearray.h"
#include <assert.h>

typedef struct { float life; int children; } spark;

static inline bool age(spark *s, const float *dt) { return (s->life -= *dt) <= 0; }

SPARR_SWARM(sparks, spark, SPARR_PACKED_TILES);
SPARR_UPDATE(sparks_age, sparks, float, age);

static bool burst(spark *s, void *all) {
    for (int i = 0; i < s->children; i++) sparks_add(all, (spark){1, 0});
    return true;
}

int main(void) {
    static sparks all;
    const float dt = 0.5F;
    sparks_add(&all, (spark){0.25F, 100});

    for (size_t part = 0; part < 4; part++) sparks_age_mark(&all, &dt, part, 4); /* threads may share these */
    sparks_delete_marked(&all, burst, &all);
    assert(sparks_count(&all) == 100);
    sparks_free(&all);
}
