/* The moves whose kernels and callbacks use their own swarm. Each call is held to the model at
 * once, so that a pass must act as a plain loop over the list would. */
#include "player.h"

#include <string.h>

typedef enum {
    DELETING, /* an update, a delete_if, or the `then` of delete_marked */
    MARKING,
    OUTPUTTING, /* in which a true verdict hides the item */
    SPAWNING
} purpose;

typedef struct {
    player *p;
    purpose why;
    ruling rule;
    uint32_t deeds_in_8; /* how many calls use the swarm */
    size_t adds_left, calls;
    const entry *last;
    size_t made, max; /* of an output */
    uint32_t shown[MOST_ITEMS];
} pass;

static pass begin_pass(player *p, purpose why) {
    static const uint32_t tempers[] = {0, 1, 3, 8};
    pass now = {.p = p, .why = why, .rule = pick_ruling(p), .max = SIZE_MAX};
    now.deeds_in_8 = tempers[pick(p, LENGTH(tempers))];
    now.adds_left = pick_amount(p);
    EACH_ENTRY(&p->now, e) e->pending = true, e->recent = false;
    return now;
}

/* An output that is full stops early. */
static void expect_all_visited(const pass *now) {
    EACH_ENTRY(&now->p->now, e) {
        EXPECT(!e->pending || (now->made == now->max && (!now->last || e > now->last)));
        e->pending = false;
    }
}

static void delete_for_later(roster *r, entry *e) {
    EXPECT_EQ(r->k->remove(r->swarm, e->id), !e->going);
    e->going = true;
}

static void expect_to_read(roster *r, const entry *e) {
    item got;
    EXPECT(r->k->live(r->swarm, e->id) && r->k->get(r->swarm, e->id, &got));
    EXPECT_EQ(compare_items(&got, &e->value), 0);
    if (r->k->ptr) EXPECT_EQ(compare_items(r->k->ptr(r->swarm, e->id), &e->value), 0);
}

static bool count_one(uint64_t id, void *count) { return ++*(size_t *)count && id; }

static void expect_a_nested_loop_to_see_all(roster *r) {
    size_t count = 0;
    r->k->loop_values(r->swarm, count_one, &count);
    EXPECT_EQ(count, r->count);
}

static void expect_a_nested_output_to_see_all(roster *r) {
    uint32_t numbers[MOST_ITEMS];
    const ruling none_dies = {{0, 0}, NULL, 0};
    EXPECT_EQ(r->k->output(r->swarm, numbers, MOST_ITEMS, &none_dies), r->count);
}

/* Does one thing to the swarm, as often to the current item as to another. */
static void do_a_deed(pass *now, entry *current) {
    player *const p = now->p;
    roster *const r = &p->now;
    entry *const e = pick(p, 2) && current ? current : pick_entry(p);
    const uint32_t deed = pick(p, 18);
    if (deed < 4 && e) {
        expect_to_read(r, e);
    } else if (deed < 8 && e) {
        e->value = item_with(p->items_made++);
        EXPECT(r->k->set(r->swarm, e->id, e->value));
    } else if (deed < 11 && e) {
        delete_for_later(r, e);
    } else if (deed < 16 && now->adds_left) {
        now->adds_left--;
        add_item(p);
    } else if (deed == 16) {
        expect_a_nested_output_to_see_all(r);
    } else if (deed == 17) {
        expect_a_nested_loop_to_see_all(r);
    }
    EXPECT_EQ(r->k->count(r->swarm), r->count);
}

static void do_some_deeds(pass *now, entry *current, const item *value) {
    if (!now->deeds_in_8 || pick(now->p, 8) >= now->deeds_in_8) return;
    for (size_t left = pick(now->p, 3) + 1; left--;) {
        do_a_deed(now, current);
        if (current && now->why != OUTPUTTING) EXPECT_EQ(compare_items(value, &current->value), 0);
    }
}

/* No two items have the same number. */
static entry *entry_with(const pass *now, const item *value) {
    roster *const r = &now->p->now;
    const size_t first = now->last ? (size_t)(now->last - r->entries) : 0;
    for (size_t i = 0; i < r->end; i++) {
        entry *const e = &r->entries[(first + i) % r->end];
        if (e->id && compare_items(value, &e->value) == 0) return e;
    }
    return NULL;
}

/* Writes to its item between the deeds, since the swarm may grow in those. It leaves alone an item
 * that is new, which a pass may or may not visit. */
static bool visit(item *value, void *ctx) {
    pass *const now = ctx;
    roster *const r = &now->p->now;
    entry *const e = entry_with(now, value);
    EXPECT(e && now->made < now->max && (!now->last || e > now->last));
    if (!e) return false;
    if (r->k->ptr) EXPECT(r->k->ptr(r->swarm, e->id) == value);
    now->last = e;
    if (e->recent) {
        EXPECT(r->k->loops_in == SLOT_ORDER || now->why == MARKING);
        e->recent = false;
        return now->why == OUTPUTTING;
    }
    EXPECT(e->pending);
    e->pending = false;

    const uint32_t number = id_of(*value);
    do_some_deeds(now, e, value);
    item changed = e->value;
    const bool verdict = judge(&changed, &now->rule.by);
    if (now->why != OUTPUTTING) e->value.age = ++value->age;
    do_some_deeds(now, e, value);
    if (now->why != OUTPUTTING) e->value.noise.at[7] = ++value->noise.at[7];

    if (now->why == DELETING) e->going |= verdict;
    if (now->why == MARKING) e->marked = verdict;
    if (now->why == OUTPUTTING && !verdict) now->shown[now->made++] = number;
    return verdict;
}

void update_with_effects(player *p) {
    roster *const r = &p->now;
    pass now = begin_pass(p, DELETING);
    const size_t deleted = pick(p, 3) ? r->k->update_by(r->swarm, &(errand){visit, &now})
                                      : r->k->delete_if(r->swarm, visit, &now);
    expect_all_visited(&now);
    EXPECT_EQ(deleted, roster_end_pass(r));
}

void output_with_effects(player *p) {
    roster *const r = &p->now;
    pass now = begin_pass(p, OUTPUTTING);
    uint32_t out[MOST_ITEMS];
    now.max = pick(p, 2) ? MOST_ITEMS : pick(p, r->count + 1);
    const size_t filled = r->k->output_by(r->swarm, out, now.max, &(errand){visit, &now});
    EXPECT_EQ(filled, now.made);
    EXPECT_EQ(memcmp(out, now.shown, now.made * sizeof *out), 0);
    expect_all_visited(&now);
    roster_end_pass(r);
}

void reduce_with_effects(player *p) {
    roster *const r = &p->now;
    pass now = begin_pass(p, OUTPUTTING);
    digest total = digest_of(0);
    const size_t kept = r->k->reduce_by(r->swarm, &total, &(errand){visit, &now});
    EXPECT_EQ(kept, now.made);
    expect_total(total, now.shown, now.made);
    expect_all_visited(&now);
    roster_end_pass(r);
}

/* The item is live already, so it comes before those that the function adds. */
static bool make(item *value, void *ctx) {
    pass *const now = ctx;
    roster *const r = &now->p->now;
    EXPECT_EQ(id_of(*value), now->calls++);
    *value = item_with(now->p->items_made++);
    entry *const e = roster_add(r, UNKNOWN_ID, *value);
    EXPECT_EQ(r->k->count(r->swarm), r->count);
    do_some_deeds(now, NULL, value);
    e->value.age = ++value->age;
    allocations_left = SIZE_MAX;
    return false;
}

void spawn_with_effects(player *p) {
    roster *const r = &p->now;
    pass now = begin_pass(p, SPAWNING);
    const size_t wanted = pick_amount(p);
    const size_t added = r->k->spawn_by(r->swarm, wanted, &(errand){make, &now});
    EXPECT_EQ(added, now.calls);
    EXPECT(now.calls == wanted || (now.calls < wanted && !roster_room(r)));
    roster_end_pass(r);
}

static void add_and_delete_between_parts(player *p) {
    entry *e;
    for (size_t left = pick(p, 30); left--;) add_item(p);
    for (size_t left = pick(p, 4); left-- && (e = pick_entry(p)) != NULL;)
        delete_for_later(&p->now, e);
}

/* Which items a part has may depend on the capacity. So that the players stay alike, the kernel
 * makes choices only if the parts together are one plain loop. */
static void run_the_parts(player *p) {
    roster *const r = &p->now;
    pass now = begin_pass(p, MARKING);
    const size_t parts = pick(p, 7) + 1;
    const bool disturbed = pick(p, 2), backwards = disturbed && pick(p, 2);
    const size_t first = disturbed ? pick(p, parts) : 0;
    if (disturbed) now.deeds_in_8 = 0;
    for (size_t i = 0; i < parts; i++) {
        const size_t part = (backwards ? first + parts - i : first + i) % parts;
        if (disturbed && i > 0) add_and_delete_between_parts(p);
        if (disturbed) now.last = NULL;
        r->k->mark_by(r->swarm, &(errand){visit, &now}, part, parts);
    }
    expect_all_visited(&now);
    roster_verify(r);
}

static void delete_at_once(player *p) {
    roster *const r = &p->now;
    entry *e;
    for (size_t left = pick_amount(p) / 2; left-- && (e = pick_entry(p)) != NULL;) {
        EXPECT_EQ(r->k->remove(r->swarm, e->id), !e->going);
        if (!e->going) roster_delete(r, e);
    }
}

/* The marks must follow their items through whatever moves them. */
static void stir(player *p) {
    static void (*const stirrers[])(player *) = {
        delete_at_once, add_some,    add_in_bulk,         read_and_write,
        trim_it,        run_a_frame, update_with_effects, spawn_with_effects};
    bool any_going = false;
    EACH_ENTRY(&p->now, e) any_going |= e->going;
    for (size_t left = pick(p, 4); left--;) {
        allocations_left = SIZE_MAX;
        stirrers[pick(p, any_going ? 5 : LENGTH(stirrers))](p);
        roster_verify(&p->now);
    }
}

void mark_with_effects(player *p) {
    roster *const r = &p->now;
    run_the_parts(p);
    stir(p);

    pass now = begin_pass(p, DELETING);
    item_callback *const then = pick(p, 4) ? visit : NULL;
    EACH_ENTRY(r, e) {
        e->pending = e->marked && then;
        e->going |= e->marked && !then;
        e->marked = false;
    }
    const size_t deleted = r->k->delete_marked(r->swarm, then, &now);
    expect_all_visited(&now);
    EXPECT_EQ(deleted, roster_end_pass(r));
    EXPECT_EQ(r->k->delete_marked(r->swarm, NULL, NULL), 0);
}
