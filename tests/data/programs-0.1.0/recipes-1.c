#include "sparsearray.h"
#include <assert.h>

typedef struct { int health; } enemy;
SPARR_BITMAP(enemies, enemy, 64);
static enemies all;

int main(void) {
    enemies_add(&all, (enemy){10});
    enemies_add(&all, (enemy){30});
    SPARR_FOREACH(enemies, &all, e)
        if ((e->health -= 20) <= 0) enemies_delete(&all, e);
    assert(!enemies_at(&all, 0) && enemies_at(&all, 1)->health == 10);
}
