#include "sparsearray.h"
#include <assert.h>

SPARR_SWARM(rocks, float, SPARR_STABLE_ROWS);

int main(void) {
    static rocks all;
    rocks_add_many(&all, (float[]){0, 50, 1}, 3);
    SPARR_FOREACH(rocks, &all, a) SPARR_FOREACH(rocks, &all, b) {
        if (a == b || (*a - *b) * (*a - *b) > 4) continue;
        rocks_delete(&all, rocks_id_of(&all, a));
        rocks_delete(&all, rocks_id_of(&all, b));
        break; /* `a` is gone */
    }
    assert(rocks_count(&all) == 1);
    rocks_free(&all);
}
