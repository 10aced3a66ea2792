#include "sparsearray.h"
#include <stdio.h>

typedef struct {
    float y, dy;
} drop;

static inline bool fall(drop *d, const float *ground) { return (d->y += d->dy) > *ground; }

SPARR_SWARM(rain, drop, SPARR_PACKED_TILES);  /* declares the type `rain` and its functions */
SPARR_UPDATE(rain_update, rain, float, fall); /* runs `fall` on each drop; true deletes it */

int main(void) {
    static rain drops; /* all zero bytes: empty */
    const float ground = 100;
    for (int frame = 0; frame < 100; frame++) {
        rain_add(&drops, (drop){.dy = 4});
        rain_update(&drops, &ground);
    }
    printf("%zu drops in the air\n", rain_count(&drops)); /* 25 */
    rain_free(&drops);
}
