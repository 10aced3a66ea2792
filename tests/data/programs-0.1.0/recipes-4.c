#include "sparsearray.h"
#include <assert.h>

typedef struct { int born, age; } cell;
SPARR_BITMAP(culture, cell, 100);

int main(void) {
    static culture dish;
    culture_add(&dish, (cell){0, 0});
    for (int frame = 1; frame <= 3; frame++) {
        SPARR_FOREACH(culture, &dish, c) {
            if (c->born == frame) continue;
            c->age++;
            culture_add(&dish, (cell){frame, 0});
        }
    }
    assert(culture_count(&dish) == 8 && culture_at(&dish, 7)->age == 0);
}
