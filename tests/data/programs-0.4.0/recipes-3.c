#include "sparsearray.h"
#include <assert.h>
#include <string.h>

enum { MOST = 1000, SIDE = 64 };
typedef struct { float x, y; } rock;
SPARR_SWARM(rocks, rock, SPARR_PACKED_TILES);

typedef struct {
    int first[SIDE][SIDE]; /* 0 ends a list, so nodes[0] is not used */
    struct { rock at; rocks_id id; int next; } nodes[1 + MOST];
} grid;

static int cell(float position) { return 1 + (int)sparr_clamp(position, 0, SIDE - 3); }

static void fill(grid *g, const rocks *all) {
    int n = 0;
    memset(g->first, 0, sizeof g->first);
    SPARR_FOREACH_VALUE(rocks, all, id, r) {
        int *const first = &g->first[cell(r.y)][cell(r.x)];
        n++;
        g->nodes[n].at = r, g->nodes[n].id = id, g->nodes[n].next = *first;
        *first = n;
    }
}

static bool hits_another(const grid *g, rocks_id id, rock r) {
    for (int y = cell(r.y) - 1; y <= cell(r.y) + 1; y++)
        for (int x = cell(r.x) - 1; x <= cell(r.x) + 1; x++)
            for (int n = g->first[y][x]; n; n = g->nodes[n].next) {
                const float dx = g->nodes[n].at.x - r.x, dy = g->nodes[n].at.y - r.y;
                if (g->nodes[n].id.bits != id.bits && dx * dx + dy * dy < 1) return true;
            }
    return false;
}

int main(void) {
    static rocks all;
    static grid near;
    rocks_set_limit(&all, MOST);
    rocks_add_many(&all, (rock[]){{4.8F, 9}, {30, 30}, {5.1F, 9}}, 3);

    fill(&near, &all);
    SPARR_FOREACH_VALUE(rocks, &all, id, r) if (hits_another(&near, id, r)) rocks_delete(&all, id);
    assert(rocks_count(&all) == 1);
    rocks_free(&all);
}
