#include "sparsearray.h"
#include <assert.h>

SPARR_SWARM(decals, int, SPARR_BIRTH_ROWS);

int main(void) {
    static decals wall;
    for (int born = 0; born < 250; born++) {
        if (decals_count(&wall) == 100) decals_delete(&wall, decals_first(&wall));
        decals_add(&wall, born);
    }
    assert(*decals_ptr(&wall, decals_first(&wall)) == 150);
    decals_free(&wall);
}
