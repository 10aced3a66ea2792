#include "sparsearray.h"
#include <assert.h>
#include <stdio.h>

typedef struct { int32_t x, y; } unit;
typedef struct { uint32_t slot; unit value; } record;
enum { UNITS = 100 };
SPARR_SLOT_MAP(army, unit, UNITS);

static bool save(const army *a, FILE *file) {
    for (size_t slot = 0; slot < UNITS; slot++) {
        const uint32_t generation = army_generation(a, slot);
        fwrite(&generation, sizeof generation, 1, file);
    }
    SPARR_FOREACH_CONST(army, a, u) {
        const record r = {(uint32_t)army_index(a, u), *u};
        fwrite(&r, sizeof r, 1, file);
    }
    return fflush(file) == 0 && !ferror(file);
}

/* Into an empty array. */
static bool load(army *a, FILE *file) {
    uint32_t generations[UNITS];
    record r;
    size_t got;
    if (fread(generations, sizeof generations, 1, file) != 1) return false;
    while ((got = fread(&r, 1, sizeof r, file)) == sizeof r) {
        unit *const u = army_new_at(a, r.slot);
        if (!u) return false; /* a slot that is out of range or listed twice */
        *u = r.value;
    }
    for (size_t slot = 0; slot < UNITS; slot++) army_set_generation(a, slot, generations[slot]);
    return got == 0 && !ferror(file);
}

int main(void) {
    static army before, after;
    const sparr_handle fallen = army_handle(&before, army_add(&before, (unit){1, 2}));
    const sparr_handle scout = army_handle(&before, army_add(&before, (unit){3, 4}));
    army_delete(&before, army_resolve(&before, fallen));

    FILE *const file = tmpfile();
    if (!file || !save(&before, file) || fseek(file, 0, SEEK_SET) || !load(&after, file)) return 1;
    fclose(file);
    assert(army_hash(&after) == army_hash(&before) && army_resolve(&after, scout)->x == 3);
    army_add(&after, (unit){5, 6});
    assert(!army_resolve(&after, fallen));
}
