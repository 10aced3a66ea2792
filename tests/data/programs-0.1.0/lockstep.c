/* Two peers play one game. One guesses an input wrong, rolls back and catches up. Then it hits a
 * planted bug, and the hashes show where the two games part. */
#include "sparsearray.h"

#include <stdio.h>

typedef struct {
    int32_t x, dx; /* no padding, which hash needs */
} shot;
SPARR_BITMAP(world, shot, 1000);

enum { LATE_FRAME = 40, LATE_BY = 8, BUG_FRAME = 120, FRAMES = 200 };

/* How many shots the players fire. */
static int input(int frame) { return frame * 7 % 5 + 1; }

static void step(world *w, int frame, int fired, bool buggy) {
    for (int i = 0; i < fired; i++) world_add(w, (shot){0, (frame + i) % 9 + 1});
    SPARR_FOREACH(world, w, s) {
        s->x += s->dx;
        if (buggy && frame >= BUG_FRAME && s->x == 91) s->x++;
        if (s->x > 200) world_delete(w, s);
    }
}

/* Peers send each other this, not their worlds. */
static bool agree(const world *a, const world *b) { return world_hash(a) == world_hash(b); }

int main(void) {
    static world host, guest, snapshot;
    int frame = 0;

    for (; frame < LATE_FRAME + LATE_BY; frame++) {
        if (frame == LATE_FRAME) world_copy(&snapshot, &guest);
        step(&host, frame, input(frame), false);
        step(&guest, frame, frame < LATE_FRAME ? input(frame) : 0, true);
    }
    printf("frame %d: the guest guessed %d inputs, and %s\n", frame, LATE_BY,
           agree(&host, &guest) ? "agrees" : "differs");

    world_copy(&guest, &snapshot);
    for (int again = LATE_FRAME; again < frame; again++) step(&guest, again, input(again), true);
    printf("frame %d: it rolled back to frame %d, replayed, and %s\n", frame, LATE_FRAME,
           agree(&host, &guest) ? "agrees" : "differs");

    for (; frame < FRAMES; frame++) {
        step(&host, frame, input(frame), false);
        step(&guest, frame, input(frame), true);
        if (agree(&host, &guest)) continue;
        printf("frame %d: desync, first at slot %zu\n", frame, world_mismatch(&host, &guest));
        return 0;
    }
    puts("the planted bug was not noticed");
    return 1;
}
