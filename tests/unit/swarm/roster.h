/* The model of a swarm: a plain list of its items and their ids, in loop order. */
#ifndef SWARM_ROSTER_H
#define SWARM_ROSTER_H

#include "kinds.h"

enum { MOST_ITEMS = 330 };

typedef struct {
    uint64_t id; /* 0 where there is no item */
    item value;
    const item *address; /* on stable rows, once it is known */
    bool pending;        /* the pass or loop has yet to visit it */
    bool recent;         /* added since the pass began, and not yet visited */
    bool marked, going;
} entry;

/* In slot order an entry's place is its slot. In the others, roster_verify closes the gaps. */
typedef struct {
    const kind *k;
    void *swarm;
    size_t count, limit, end;
    entry entries[3 * MOST_ITEMS];
    uint64_t stale[32];
    size_t deletes;
} roster;

#define EACH_ENTRY(r, e)                                            \
    for (entry *e = (r)->entries; e < (r)->entries + (r)->end; e++) \
        if (e->id)

size_t roster_room(const roster *r);

/* Notes an add. UNKNOWN_ID leaves it to roster_verify to learn the id. */
#define UNKNOWN_ID UINT64_MAX
entry *roster_add(roster *r, uint64_t id, item value);
void roster_delete(roster *r, entry *e);

/* Deletes the items that are going, as the end of a pass does, and gives how many. In packed order
 * the list must have no gaps. */
size_t roster_end_pass(roster *r);

/* Gives NULL for a stale id. */
entry *roster_find(roster *r, uint64_t id);

/* Takes on the items and ids of another, as copy and load do. */
void roster_copy(roster *r, const roster *from);

/* Holds the swarm to the model. Where no order is promised, the model takes on the swarm's. */
void roster_verify(roster *r);
void roster_expect_stale(roster *r, uint64_t id);

#endif
