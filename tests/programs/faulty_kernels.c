/* Runs kernels on tiles. With the argument "sum" one overflows an int, and with "buffer" its
 * output. */
#include "sparsearray.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    int32_t age;
    float place[3];
} mote;

static inline bool grows(mote *m, const int32_t *years) { return (m->age += *years) < 0; }
static inline bool shown(int32_t *out, const mote *m, const void *unused) {
    return (void)unused, *out = m->age, true;
}

SPARR_SWARM(motes, mote, SPARR_PACKED_TILES);
SPARR_UPDATE(motes_grow, motes, int32_t, grows);
SPARR_OUTPUT(motes_show, motes, int32_t, void, shown);

int main(int argc, char **argv) {
    enum { COUNT = 100 };
    static motes all;
    const char *const fault = argc > 1 ? argv[1] : "";
    const int32_t years = strcmp(fault, "sum") == 0 ? INT32_MAX : 1;
    int32_t *const ages = calloc(strcmp(fault, "buffer") == 0 ? COUNT / 2 : COUNT, sizeof *ages);
    if (!ages) return 1;
    for (int i = 0; i < COUNT; i++) motes_add(&all, (mote){1, {0, 0, 0}});
    motes_grow(&all, &years);
    const bool right = motes_show(&all, ages, COUNT, NULL) == COUNT && ages[0] == 2;
    free(ages);
    motes_free(&all);
    return !right;
}
