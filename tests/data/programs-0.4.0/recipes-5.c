#include "sparsearray.h"
#include <assert.h>

typedef struct { float x; } old_ship;
typedef struct { float x, shield; } ship;
SPARR_SWARM(old_fleet, old_ship, SPARR_BIRTH_ROWS);
SPARR_SWARM(fleet, ship, SPARR_BIRTH_TILES);

static bool upgrade(ship *s, const void *old, size_t old_size, void *unused) {
    (void)unused;
    if (old_size != sizeof(old_ship)) return false;
    *s = (ship){((const old_ship *)old)->x, 100};
    return true;
}

int main(void) {
    static old_fleet before;
    static fleet now;
    unsigned char image[200];
    const fleet_id flagship = {old_fleet_add(&before, (old_ship){7}).bits};
    const size_t size = old_fleet_save(&before, image, sizeof image);

    if (!fleet_load(&now, image, size) && !fleet_load_with(&now, image, size, upgrade, NULL)) return 1;
    ship s;
    if (!fleet_get(&now, flagship, &s)) return 1;
    assert(s.x == 7 && s.shield == 100);
    old_fleet_free(&before);
    fleet_free(&now);
}
