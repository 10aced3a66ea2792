#include "sparsearray.h"
#include <assert.h>

typedef struct { float x, y; } mote;
SPARR_RUNTIME(dust, mote);

int main(void) {
    dust *const on_heap = dust_create(50000);
    if (!on_heap) return 1;
    dust_add(on_heap, (mote){1, 2});

    static uint64_t arena[1000]; /* at least dust_bytes_for(500) */
    dust *const in_arena = dust_init(arena, sizeof arena, 500);
    if (!in_arena || !dust_copy(in_arena, on_heap)) return 1;
    dust_destroy(on_heap);
    assert(dust_count(in_arena) == 1);
}
