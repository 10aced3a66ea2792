#include "sparsearray.h"
#include <assert.h>

enum { MOST = 1000 };
typedef struct { float x, z; } puff;
typedef struct { float x, key; } sprite;

static inline bool project(sprite *out, const puff *p, const float *camera_z) {
    *out = (sprite){p->x, *camera_z - p->z};
    return out->key < 0; /* it is in front of the camera */
}

SPARR_SWARM(smoke, puff, SPARR_PACKED_TILES);
SPARR_OUTPUT(smoke_project, smoke, sprite, float, project);

int main(void) {
    static smoke all;
    static sprite sprites[MOST];
    static uint32_t order[MOST];
    static uint64_t scratch[2 * MOST];
    smoke_add_many(&all, (puff[]){{1, 5}, {2, -3}, {3, 9}}, 3);

    const size_t count = smoke_project(&all, sprites, MOST, &(float){0});
    sparr_sort_order(&sprites[0].key, sizeof(sprite), count, order, scratch);
    assert(count == 2 && sprites[order[0]].x == 3 && sprites[order[1]].x == 1);
    smoke_free(&all);
}
