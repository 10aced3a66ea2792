/* The moves that pass over every item with a loop, or with a function that has no side effects. */
#include "player.h"

#include <string.h>

ruling pick_ruling(player *p) {
    static const uint32_t percents[] = {0, 1, 3, 10, 30, 50, 90, 100};
    ruling ctx = {{pick(p, 256), 0}, NULL, 0};
    ctx.by.percent = percents[pick(p, LENGTH(percents))];
    return ctx;
}

static bool judge_by(item *value, void *ctx) { return judge_purely(value, ctx); }

void run_a_frame(player *p) {
    roster *const r = &p->now;
    ruling ctx = pick_ruling(p);
    const size_t before = r->count, deleted = pick(p, 3)
                                                  ? r->k->update(r->swarm, &ctx)
                                                  : r->k->delete_if(r->swarm, judge_by, &ctx);
    EACH_ENTRY(r, e)
        if (judge(&e->value, &ctx.by)) roster_delete(r, e);
    EXPECT_EQ(deleted, before - r->count);
}

/* The parts run from any one on. */
void mark_and_reap(player *p) {
    roster *const r = &p->now;
    const ruling ctx = pick_ruling(p);
    const size_t parts = pick(p, 9) + 1, first = pick(p, parts);
    for (size_t i = 0; i < parts; i++) r->k->mark(r->swarm, &ctx, (first + i) % parts, parts);
    EACH_ENTRY(r, e) e->going = judge(&e->value, &ctx.by);
    for (size_t left = pick(p, 3); left--;) add_item(p);
    EXPECT_EQ(r->k->delete_marked(r->swarm, NULL, NULL), roster_end_pass(r));
    EXPECT_EQ(r->k->delete_marked(r->swarm, NULL, NULL), 0);
}

static void expect_output(roster *r, size_t max, const ruling *ctx) {
    uint32_t out[MOST_ITEMS + 70];
    size_t wanted = 0;
    memset(out, 0xff, sizeof out);
    const size_t filled = r->k->output(r->swarm, out, max, ctx);
    EACH_ENTRY(r, e) {
        item copy = e->value;
        if (wanted < max && !judge(&copy, &ctx->by)) EXPECT_EQ(out[wanted++], id_of(copy));
    }
    EXPECT_EQ(filled, wanted);
    for (size_t i = max; i < LENGTH(out); i++) EXPECT_EQ(out[i], UINT32_MAX);
}

/* The parts run from the last down, each with all the room that follows its start. Together they
 * must give the whole output, of which the reduction is the digest. */
static void expect_parts_and_total(const roster *r, size_t parts, const ruling *ctx) {
    uint32_t whole[MOST_ITEMS], shared[MOST_ITEMS];
    size_t filled[9], joined = 0;
    memset(shared, 0xff, sizeof shared);
    const size_t count = r->k->output(r->swarm, whole, MOST_ITEMS, ctx);
    EXPECT(r->k->part_start(r->swarm, 0, parts) == 0 &&
           r->k->part_start(r->swarm, parts, parts) == r->count);
    for (size_t part = parts; part--;) {
        const size_t start = r->k->part_start(r->swarm, part, parts),
                     items = r->k->part_start(r->swarm, part + 1, parts) - start;
        filled[part] =
            r->k->output_part(r->swarm, shared + start, MOST_ITEMS - start, ctx, part, parts);
        EXPECT(ctx->by.percent ? filled[part] <= items : filled[part] == items);
    }
    for (size_t part = 0; part < parts; joined += filled[part++])
        EXPECT_EQ(memcmp(shared + r->k->part_start(r->swarm, part, parts), whole + joined,
                         filled[part] * sizeof *whole),
                  0);
    EXPECT_EQ(joined, count);
    for (size_t i = r->count; i < MOST_ITEMS; i++) EXPECT_EQ(shared[i], UINT32_MAX);

    digest total = digest_of(0);
    EXPECT_EQ(r->k->reduce(r->swarm, &total, ctx), count);
    expect_total(total, whole, count);
}

static void expect_packed(roster *r, size_t max) {
    item out[MOST_ITEMS + 3];
    size_t wanted = 0;
    out[max] = item_with(7);
    const size_t filled = r->k->pack(r->swarm, out, max);
    EACH_ENTRY(r, e)
        if (wanted < max) EXPECT_EQ(compare_items(&out[wanted++], &e->value), 0);
    EXPECT_EQ(filled, wanted);
    EXPECT_EQ(id_of(out[max]), 7);
}

static uint64_t first_difference(const roster *a, const roster *b) {
    for (size_t i = 0; i < a->end || i < b->end; i++) {
        const uint64_t in_a = i < a->end ? a->entries[i].id : 0,
                       in_b = i < b->end ? b->entries[i].id : 0;
        if (!in_a != !in_b) return in_a | in_b;
        if (in_a && compare_items(&a->entries[i].value, &b->entries[i].value)) return in_a;
    }
    return 0;
}

void read_out(player *p) {
    roster *const r = &p->now;
    const ruling ctx = pick_ruling(p);
    expect_output(r, MOST_ITEMS, &ctx);
    expect_output(r, pick(p, r->count + 2), &ctx);
    expect_parts_and_total(r, pick(p, 9) + 1, &ctx);
    expect_packed(r, pick(p, r->count + 2));
    EXPECT_EQ(r->k->mismatch(r->swarm, p->saved.swarm), first_difference(r, &p->saved));
    EXPECT_EQ(r->k->mismatch(p->saved.swarm, r->swarm), first_difference(&p->saved, r));
}

typedef struct {
    player *p;
    uint32_t deletes_in_4, adds_in_4;
    size_t visits_left, adds_left;
    uint64_t first_add; /* the number of the first item that the body adds */
    const entry *last;
} meddling;

/* Leaves alone the items that the body itself has added, which a loop may or may not visit. */
static bool meddle(uint64_t id, void *ctx) {
    meddling *const m = ctx;
    roster *const r = &m->p->now;
    entry *const e = roster_find(r, id);
    EXPECT(e != NULL);
    if (!e || id_of(e->value) >= m->first_add) return true;
    EXPECT(e->pending && (r->k->loops_in == ANY_ORDER || !m->last || e > m->last));
    e->pending = false, m->last = e;

    const uint32_t dice = pick(m->p, 128);
    const bool adds = dice % 4 < m->adds_in_4 && m->adds_left, adds_first = dice & 16;
    m->adds_left -= adds;
    if (adds && adds_first) add_item(m->p);
    if (dice / 4 % 4 < m->deletes_in_4) {
        entry *const other = &r->entries[pick(m->p, r->end)];
        entry *const victim = r->k->loops_in == SLOT_ORDER && dice & 32 && other->id ? other : e;
        EXPECT(r->k->remove(r->swarm, victim->id));
        roster_delete(r, victim);
        victim->pending = false;
    }
    if (adds && !adds_first) add_item(m->p);
    return --m->visits_left != 0;
}

void loop_and_meddle(player *p) {
    roster *const r = &p->now;
    meddling m = {.p = p, .adds_left = MOST_ITEMS, .first_add = p->items_made};
    m.deletes_in_4 = pick(p, 5);
    m.adds_in_4 = pick(p, 5);
    m.visits_left = pick(p, 4) ? SIZE_MAX : pick_amount(p) + 1;
    EACH_ENTRY(r, e) e->pending = true;
    const uint32_t means = pick(p, 5);
    if (means >= 3)
        r->k->loop_values(r->swarm, meddle, &m);
    else if (means == 0 || !r->k->ptr)
        r->k->loop_ids(r->swarm, meddle, &m);
    else if (means == 1)
        r->k->loop_rows(r->swarm, meddle, &m);
    else
        r->k->loop_const_rows(r->swarm, meddle, &m);
    EACH_ENTRY(r, e) {
        EXPECT(!e->pending || m.visits_left == 0);
        e->pending = false;
    }
}
