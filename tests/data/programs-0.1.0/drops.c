#include "sparsearray.h"
#include <stdio.h>

typedef struct {
    float y, dy;
} drop;
SPARR_BITMAP(rain, drop, 10000); /* declares the type `rain` and its rain_* functions */

static rain drops; /* all zero bytes: a valid, empty array */

int main(void) {
    for (int frame = 0; frame < 100; frame++) {
        rain_add(&drops, (drop){.dy = 4});
        SPARR_FOREACH(rain, &drops, d) {
            d->y += d->dy;
            if (d->y > 100) rain_delete(&drops, d);
        }
    }
    printf("%zu drops in the air\n", rain_count(&drops)); /* 25 */
}
