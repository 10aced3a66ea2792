#include "sparsearray.h"
#include <assert.h>
#include <string.h>

typedef struct { float x, dx; } ship;
enum { SHIPS = 500 };
SPARR_BITMAP(fleet, ship, SHIPS);

static fleet ships;
static const char *names[SHIPS];

static ship *launch(const char *name, float speed) {
    ship *const s = fleet_add(&ships, (ship){0, speed});
    if (s) names[fleet_index(&ships, s)] = name;
    return s;
}

int main(void) {
    ship *const ferry = launch("ferry", 1), *const tug = launch("tug", 2);
    fleet_delete(&ships, ferry);
    assert(strcmp(names[fleet_index(&ships, tug)], "tug") == 0);
}
