#include "sparsearray.h"
#include <assert.h>

typedef struct { uint64_t born; int kind; } decal;
SPARR_BITMAP(decals, decal, 3);

static decal *add_or_replace(decals *a, decal fresh) {
    decal *oldest = decals_add(a, fresh);
    if (oldest) return oldest;
    SPARR_FOREACH(decals, a, d)
        if (!oldest || d->born < oldest->born) oldest = d;
    *oldest = fresh;
    return oldest;
}

int main(void) {
    static decals wall;
    for (uint64_t frame = 0; frame < 5; frame++) add_or_replace(&wall, (decal){frame, 0});
    SPARR_FOREACH_CONST(decals, &wall, d) assert(d->born >= 2);
}
