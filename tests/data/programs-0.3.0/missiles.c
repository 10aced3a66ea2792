/* A small game's objects: missiles that home on ships by id. The game is saved while they are in
 * flight, and a second game that loads it plays on just as the first does. */
#include "sparsearray.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
    float x, y, dx, dy;
} ship;

SPARR_SWARM(ships, ship, SPARR_STABLE_ROWS);

/* An id may be kept anywhere, and knows when its ship is gone. */
typedef struct {
    ships_id target;
    float x, y;
} missile;

SPARR_SWARM(missiles, missile, SPARR_PACKED_ROWS);

typedef struct {
    ships fleet;
    missiles salvo;
} game;

static bool sail(ship *s, const void *unused) {
    s->x += s->dx, s->y += s->dy;
    return (void)unused, false;
}

SPARR_UPDATE(ships_sail, ships, void, sail);

/* Deleting a ship is a side effect, so this is a callback for delete_if, and not a kernel. A
 * missile whose ship another has hit takes the first one that is left. */
static bool home(missile *m, void *fleet) {
    if (!ships_live(fleet, m->target)) m->target = ships_first(fleet);
    const ship *const s = ships_ptr(fleet, m->target);
    if (!s) return true;

    const float speed = 3, dx = s->x - m->x, dy = s->y - m->y,
                distance = sparr_sqrt(dx * dx + dy * dy);
    if (distance <= speed) return ships_delete(fleet, m->target);
    m->x += dx / distance * speed, m->y += dy / distance * speed;
    return false;
}

static void play(game *g, int frames) {
    while (frames--) {
        ships_sail(&g->fleet, NULL);
        missiles_delete_if(&g->salvo, home, &g->fleet);
    }
}

/* Every other ship gets two missiles. */
static void begin(game *g) {
    uint32_t seed = 7;
    for (int i = 0; i < 40; i++) {
        ship s = {0, 0, 0, 1};
        s.x = 400 * sparr_random(&seed), s.y = 100 * sparr_random(&seed);
        const ships_id id = ships_add(&g->fleet, s);
        if (i % 2) continue;
        missiles_add(&g->salvo, (missile){id, 0, 0});
        missiles_add(&g->salvo, (missile){id, 400, 0});
    }
}

static void report(const char *when, const game *g) {
    printf("%s: %zu ships and %zu missiles\n", when, ships_count(&g->fleet),
           missiles_count(&g->salvo));
}

/* The images could as well go through a file. Given no room, save says how much it needs. */
static bool save_and_load(const game *from, game *to) {
    const size_t fleet_size = ships_save(&from->fleet, NULL, 0),
                 salvo_size = missiles_save(&from->salvo, NULL, 0);
    unsigned char *const images = malloc(fleet_size + salvo_size); /* NOLINT: it is never 0 */
    if (!images) return false;
    ships_save(&from->fleet, images, fleet_size);
    missiles_save(&from->salvo, images + fleet_size, salvo_size);
    const bool loaded = ships_load(&to->fleet, images, fleet_size) &&
                        missiles_load(&to->salvo, images + fleet_size, salvo_size);
    free(images);
    return loaded;
}

int main(void) {
    static game first, second;
    begin(&first);
    play(&first, 60);
    report("saved", &first);
    if (!save_and_load(&first, &second))
        return fputs("missiles: the game did not load\n", stderr), 1;

    play(&first, 60), play(&second, 60);
    report("played on", &first);
    report("loaded and played on", &second);
    const bool same = !ships_mismatch(&first.fleet, &second.fleet).bits &&
                      !missiles_mismatch(&first.salvo, &second.salvo).bits;
    puts(same ? "the two games agree" : "the two games differ");

    ships_free(&first.fleet), missiles_free(&first.salvo);
    ships_free(&second.fleet), missiles_free(&second.salvo);
    return !same;
}
