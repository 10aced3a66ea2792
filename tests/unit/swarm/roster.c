#include "roster.h"

#include <string.h>

size_t roster_room(const roster *r) { return r->count < r->limit ? r->limit - r->count : 0; }

static void expect_new(const roster *r, uint64_t id) {
    bool known = id == 0;
    for (size_t i = 0; i < LENGTH(r->stale); i++) known |= id == r->stale[i];
    EXPECT(!known);
}

entry *roster_add(roster *r, uint64_t id, item value) {
    size_t place = r->k->loops_in == SLOT_ORDER && r->count < r->end ? 0 : r->end;
    while (place < r->end && r->entries[place].id) place++;
    EXPECT(roster_room(r) > 0 && place < LENGTH(r->entries));
    if (id != UNKNOWN_ID) expect_new(r, id);
    r->entries[place] = (entry){.id = id, .value = value, .recent = true};
    r->end += place == r->end;
    r->count++;
    return &r->entries[place];
}

void roster_delete(roster *r, entry *e) {
    r->stale[r->deletes++ % LENGTH(r->stale)] = e->id;
    e->id = 0;
    r->count--;
}

size_t roster_end_pass(roster *r) {
    const size_t before = r->count;
    for (size_t place = r->end; place--;) {
        entry *const e = &r->entries[place];
        if (!e->id || !e->going) continue;
        roster_delete(r, e);
        if (r->k->loops_in == ANY_ORDER) *e = r->entries[--r->end];
    }
    return before - r->count;
}

entry *roster_find(roster *r, uint64_t id) {
    for (size_t place = r->end; id && place--;)
        if (r->entries[place].id == id) return &r->entries[place];
    return NULL;
}

void roster_copy(roster *r, const roster *from) {
    void *const swarm = r->swarm;
    const size_t limit = r->limit;
    *r = *from;
    r->swarm = swarm, r->limit = limit;
    EACH_ENTRY(r, e) e->address = NULL;
}

void roster_expect_stale(roster *r, uint64_t id) {
    const kind *const k = r->k;
    item out = item_with(7);
    EXPECT(!k->live(r->swarm, id) && !k->get(r->swarm, id, &out) && id_of(out) == 7);
    EXPECT(!k->set(r->swarm, id, out) && !k->remove(r->swarm, id));
    EXPECT(!k->ptr || (!k->ptr(r->swarm, id) && !k->ptr_const(r->swarm, id)));
}

typedef struct {
    roster *r;
    size_t next, visits;
    uint64_t first, hash;
} walk;

/* Finds the entry that must come next, and brings it to its place. */
static entry *entry_for(walk *w, uint64_t id) {
    roster *const r = w->r;
    if (r->k->loops_in == ANY_ORDER) {
        const uint64_t there = r->entries[w->visits].id;
        const entry *const e = there == id || there == UNKNOWN_ID ? NULL : roster_find(r, id);
        w->next = e ? (size_t)(e - r->entries) : w->visits;
    }
    while (w->next < r->end && !r->entries[w->next].id) w->next++;
    EXPECT(w->next >= w->visits && w->next < r->end);
    const size_t from = w->next++, to = r->k->loops_in == SLOT_ORDER ? from : w->visits;
    const entry moved = r->entries[from];
    r->entries[from] = r->entries[to];
    r->entries[to] = moved;
    return &r->entries[to];
}

static bool visit(uint64_t id, void *ctx) {
    walk *const w = ctx;
    const kind *const k = w->r->k;
    entry *const e = entry_for(w, id);
    item got;
    if (e->id == UNKNOWN_ID) expect_new(w->r, e->id = id);
    EXPECT_EQ(id, e->id);
    EXPECT(k->get(w->r->swarm, id, &got) && memcmp(&got, &e->value, sizeof got) == 0);
    if (k->ptr && k->loops_in == SLOT_ORDER) {
        const item *const address = k->ptr(w->r->swarm, id);
        EXPECT(!e->address || e->address == address);
        e->address = address;
    }
    w->hash += sparr_hash_item_(&got, sizeof got, (size_t)(e - w->r->entries));
    if (w->visits++ == 0) w->first = id;
    return true;
}

void roster_verify(roster *r) {
    walk w = {.r = r};
    EXPECT(r->k->check(r->swarm));
    EXPECT_EQ(r->k->count(r->swarm), r->count);
    EXPECT(r->k->capacity(r->swarm) >= r->count);
    r->k->loop_ids(r->swarm, visit, &w);
    EXPECT_EQ(w.visits, r->count);
    EXPECT_EQ(r->k->first(r->swarm), w.first);
    EXPECT_EQ(r->k->hash(r->swarm), w.hash);
    if (r->k->loops_in != SLOT_ORDER) r->end = r->count;
}
