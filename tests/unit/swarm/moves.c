/* The moves that work by id, and those that copy a whole swarm. */
#include "player.h"

#include <stdlib.h>
#include <string.h>

uint32_t pick(player *p, size_t limit) { return script_choose(&p->plan, &p->random, limit); }
size_t pick_amount(player *p) { return pick(p, pick(p, 2) ? 20 : MOST_ITEMS + 3); }

entry *pick_entry(player *p) {
    roster *const r = &p->now;
    const size_t first = pick(p, MOST_ITEMS);
    for (size_t i = 0; i < r->end; i++) {
        entry *const e = &r->entries[(first + i) % r->end];
        if (e->id && e->id != UNKNOWN_ID) return e;
    }
    return NULL;
}

/* Lets a call have one more allocation than at its last try. The call must do with a few. */
static void ration(const player *p, size_t *tries) {
    EXPECT(*tries < 12);
    allocations_left = p->plan.short_of_memory ? *tries : SIZE_MAX;
    ++*tries;
}

void add_item(player *p) {
    roster *const r = &p->now;
    const item value = item_with(p->items_made++);
    uint64_t id = 0;
    for (size_t tries = 0; !id && roster_room(r); id = r->k->add(r->swarm, value)) {
        EXPECT(tries == 0 || r->count >= p->reserved);
        ration(p, &tries);
        if (r->count < p->reserved) allocations_left = 0;
    }
    if (id)
        roster_add(r, id, value);
    else
        EXPECT_EQ(r->k->add(r->swarm, value), 0);
}

void add_some(player *p) {
    for (size_t left = pick(p, 80); left--;) add_item(p);
}

void add_in_bulk(player *p) {
    roster *const r = &p->now;
    const size_t wanted = pick_amount(p), fit = wanted < roster_room(r) ? wanted : roster_room(r);
    const bool spawning = pick(p, 2);
    item items[MOST_ITEMS + 3];
    for (size_t i = 0; i < wanted; i++) items[i] = item_with(p->items_made + i);
    for (size_t done = 0, tries = 0; !tries || done < fit;) {
        ration(p, &tries);
        size_t added = spawning ? r->k->spawn(r->swarm, wanted - done, &p->items_made)
                                : r->k->add_many(r->swarm, items + done, wanted - done);
        EXPECT(added <= fit - done);
        for (done += added; added--;) roster_add(r, UNKNOWN_ID, item_with(p->items_made++));
    }
}

void delete_some(player *p) {
    entry *e;
    for (size_t left = pick_amount(p) / 2; left-- && (e = pick_entry(p)) != NULL;) {
        EXPECT(p->now.k->remove(p->now.swarm, e->id));
        roster_delete(&p->now, e);
    }
}

/* Deleting the oldest sets off merges in birth order, and then a frame deletes many at once. */
void evict_and_refill(player *p) {
    roster *const r = &p->now;
    while (roster_room(r)) add_item(p);
    for (size_t left = pick_amount(p); left-- && r->count;) {
        entry *const e = roster_find(r, r->k->first(r->swarm));
        EXPECT(e && r->k->remove(r->swarm, e->id));
        roster_delete(r, e);
        add_item(p);
    }
    roster_verify(r);
    run_a_frame(p);
    roster_verify(r);
    allocations_left = 0;
    EXPECT(r->k->reserve(r->swarm, p->reserved));
    while (roster_room(r)) add_item(p);
}

void read_and_write(player *p) {
    const kind *const k = p->now.k;
    void *const a = p->now.swarm;
    entry *e;
    for (size_t left = pick(p, 20); left-- && (e = pick_entry(p)) != NULL;) {
        e->value = item_with(p->items_made++);
        EXPECT(k->live(a, e->id) && k->set(a, e->id, e->value));
        if (!k->ptr) continue;
        const item *const row = k->ptr(a, e->id);
        EXPECT(row && row == k->ptr_const(a, e->id) && id_of(*row) == id_of(e->value));
        EXPECT_EQ(k->id_of(a, row), e->id);
        EXPECT_EQ(k->id_of(a, (const item *)((const char *)row + 1)), 0);
        EXPECT_EQ(k->id_of(a, &e->value) | k->id_of(a, NULL), 0);
    }
}

/* A copy gives the ids that are still to come. */
static void try_future_ids(player *p) {
    roster *const r = &p->now;
    void *const ahead = swarm_open(r->k);
    uint64_t future[3];
    EXPECT(r->k->copy(ahead, r->swarm));
    swarm_fill(r->k, ahead, LENGTH(future), future);
    swarm_close(r->k, ahead);
    for (size_t i = 0; i < LENGTH(future) && roster_room(r); i++) {
        roster_expect_stale(r, future[i]);
        add_item(p);
        EXPECT(roster_find(r, future[i]));
    }
}

void try_other_ids(player *p) {
    roster *const r = &p->now;
    const entry *const e = pick_entry(p);
    for (size_t i = 0; i < LENGTH(r->stale); i++) roster_expect_stale(r, r->stale[i]);
    roster_expect_stale(r, 0);
    for (unsigned bit = 0; bit < 64; bit++) {
        const uint64_t near = (e ? e->id : 0) ^ (uint64_t)1 << bit,
                       far = (p->items_made + bit) * UINT64_C(0x9e3779b97f4a7c15) >> bit;
        if (!roster_find(r, near)) roster_expect_stale(r, near);
        if (!roster_find(r, far)) roster_expect_stale(r, far);
    }
    try_future_ids(p);
}

void clear_all(player *p) {
    p->now.k->clear(p->now.swarm);
    EACH_ENTRY(&p->now, e) roster_delete(&p->now, e);
}

void change_the_limit(player *p) {
    p->now.limit = pick(p, 2) ? MOST_ITEMS : pick(p, MOST_ITEMS);
    p->now.k->set_limit(p->now.swarm, p->now.limit);
}

static void reserve(player *p) {
    size_t tries = 0;
    do ration(p, &tries);
    while (!p->now.k->reserve(p->now.swarm, p->reserved));
}

/* A try that fails must change nothing. */
void trim_it(player *p) {
    roster *const r = &p->now;
    for (size_t tries = 0;;) {
        const image before = image_of(r->k, r->swarm);
        ration(p, &tries);
        if (r->k->trim(r->swarm)) {
            free(before.bytes);
            break;
        }
        EXPECT(!p->arena);
        expect_image(r->k, r->swarm, before);
    }
    if (!p->arena && r->k->loops_in != SLOT_ORDER) EXPECT(r->k->capacity(r->swarm) < r->count + 64);
    reserve(p);
}

/* By copy or through an image. A try that fails must change nothing. */
static void transfer(player *p, roster *to, const roster *from) {
    const kind *const k = to->k;
    const image saved = pick(p, 2) ? image_of(k, from->swarm) : (image){NULL, 0};
    const bool fits = from->count <= to->limit, converting = pick(p, 2);
    bool done;
    size_t tries = 0;
    do {
        ration(p, &tries);
        done = !saved.bytes ? k->copy(to->swarm, from->swarm)
               : converting ? k->load_with(to->swarm, saved.bytes, saved.size, convert_as_is, NULL)
                            : k->load(to->swarm, saved.bytes, saved.size);
        if (!done) roster_verify(to);
    } while (fits && !done);
    free(saved.bytes);
    EXPECT_EQ(done, fits);
    if (!done) return;
    roster_copy(to, from);
    expect_image(k, to->swarm, image_of(k, from->swarm));
}

void take_a_snapshot(player *p) { transfer(p, &p->saved, &p->now); }
void go_back(player *p) { transfer(p, &p->now, &p->saved); }

/* Starts again in the least memory, so that the swarm has to grow once more. */
void move_house(player *p) {
    roster *const r = &p->now;
    const kind *const k = r->k;
    take_a_snapshot(p);
    k->release(r->swarm);
    *r = (roster){.k = k, .swarm = r->swarm, .limit = MOST_ITEMS};
    if (p->arena) EXPECT(k->init(r->swarm, p->arena, k->bytes_for(MOST_ITEMS), MOST_ITEMS));
    reserve(p);
    k->set_limit(r->swarm, MOST_ITEMS);
    go_back(p);
    EXPECT(k->copy(r->swarm, r->swarm));
}
