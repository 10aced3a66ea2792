/* One swarm in the model test, and the moves that a script makes on it. Every player of a script
 * makes the same choices, since none depends on the storage or on the capacity. */
#ifndef SWARM_PLAYER_H
#define SWARM_PLAYER_H

#include "../script.h"
#include "roster.h"

typedef struct {
    script plan;
    uint64_t random;
    roster now, saved;
    size_t items_made, reserved;
    void *arena;
} player;

uint32_t pick(player *p, size_t limit);
/* Mostly a few, at times more than there is room for. */
size_t pick_amount(player *p);

/* The first entry with a known id from a random place on, or NULL. */
entry *pick_entry(player *p);
ruling pick_ruling(player *p);

/* Adds a new item if there is room, and fails each of its allocations in turn first. Within the
 * player's reserve it may make none. */
void add_item(player *p);

/* X(move, weight), in moves.c, passes.c and effects.c */
#define MOVES(X)              \
    X(add_some, 3)            \
    X(add_in_bulk, 10)        \
    X(delete_some, 5)         \
    X(read_and_write, 2)      \
    X(try_other_ids, 2)       \
    X(clear_all, 1)           \
    X(change_the_limit, 1)    \
    X(trim_it, 5)             \
    X(take_a_snapshot, 2)     \
    X(go_back, 1)             \
    X(move_house, 3)          \
    X(run_a_frame, 4)         \
    X(mark_and_reap, 2)       \
    X(evict_and_refill, 2)    \
    X(update_with_effects, 5) \
    X(mark_with_effects, 6)   \
    X(output_with_effects, 2) \
    X(reduce_with_effects, 2) \
    X(spawn_with_effects, 3)  \
    X(read_out, 3)            \
    X(loop_and_meddle, 5)
#define DECLARE_MOVE(move, weight) void move(player *p);
MOVES(DECLARE_MOVE)

/* Plays a script on swarms of one order side by side, and returns a digest of their images. */
uint64_t play_side_by_side(order loops_in, script plan);

#endif
