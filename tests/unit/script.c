/* What is chosen never depends on the variant, so that ordered ones can be compared in lockstep. */
#include "script.h"

#include "model.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    script plan;
    uint64_t random;
    model now, saved;
    size_t ids;
    size_t loop_from, loop_temper;
    bool loop_broken;
} player;

uint32_t script_choose(script *plan, uint64_t *random, size_t limit) {
    if (!plan->size) return random_below(random, limit);
    uint32_t value = 0;
    for (size_t range = 1; range < limit && plan->size; range *= 256, plan->size--)
        value = value * 256 + *plan->bytes++;
    return (uint32_t)(value % limit);
}

static uint32_t choose(player *p, size_t limit) {
    return script_choose(&p->plan, &p->random, limit);
}

/* Mostly a few, at times up to more than there is room for. */
static size_t choose_amount(player *p) { return choose(p, choose(p, 3) ? 8 : p->now.s->slots + 3); }

static rule choose_rule(player *p) {
    static const uint32_t percents[] = {0, 1, 3, 10, 30, 50, 90, 100};
    rule by;
    by.salt = choose(p, 256);
    by.percent = percents[choose(p, LENGTH(percents))];
    return by;
}

static void add_one(player *p) {
    model *const m = &p->now;
    const item value = item_with(p->ids++);
    size_t wanted = model_next(m, 0, false);
    if (wanted != SPARR_NONE && model_starved(m, wanted)) wanted = SPARR_NONE;
    const size_t slot = m->s->add(m->array, value);
    if (wanted == SPARR_NONE || !(m->s->traits & UNORDERED)) EXPECT_EQ(slot, wanted);
    if (wanted != SPARR_NONE) model_took(m, slot, value);
}

static void add_into(player *p, size_t slot) {
    model *const m = &p->now;
    const item value = item_with(p->ids++);
    const bool fits = slot < m->s->slots && !m->cells[slot].live && !model_starved(m, slot);
    EXPECT_EQ(m->s->add_at(m->array, slot, value), fits);
    if (fits) model_took(m, slot, value);
}

/* The first item from that slot on, if there is one. */
static void delete_from(model *m, size_t slot) {
    slot = model_next(m, slot, true);
    if (slot == SPARR_NONE) return;
    m->s->remove(m->array, slot);
    model_drop(m, slot);
}

static void add(player *p) {
    for (size_t n = choose(p, 70) + 1; n; n--) add_one(p);
}

static void add_at(player *p) {
    for (size_t n = choose(p, 8) + 1; n; n--) add_into(p, choose(p, p->now.s->slots + 2));
}

/* A copy of the array shows which slots that many adds take, and how far the memory lasts. */
static void add_many(player *p) {
    model *const m = &p->now;
    const size_t n = choose_amount(p), allowance = allocations_left;
    item *const items = zeroed(n * sizeof *items);
    for (size_t i = 0; i < n; i++) items[i] = item_with(p->ids++);

    allocations_left = SIZE_MAX;
    void *const twin = m->s->open();
    EXPECT(m->s->copy(twin, m->array));
    allocations_left = allowance;
    const size_t added = m->s->add_many(m->array, items, n);
    allocations_left = allowance;
    for (size_t i = 0; i < added; i++) model_took(m, m->s->add(twin, items[i]), items[i]);
    if (added < n) EXPECT_EQ(m->s->add(twin, items[added]), SPARR_NONE);
    m->s->close(twin);
    zeroed_free(items);
}

static void delete_some(player *p) {
    for (size_t n = choose(p, 8) + 1; n; n--) delete_from(&p->now, choose(p, p->now.s->slots));
}

static void delete_run(player *p) {
    const size_t first = choose(p, p->now.s->slots);
    for (size_t n = choose(p, 200); n; n--) delete_from(&p->now, first);
}

static void overwrite(player *p) {
    model *const m = &p->now;
    const size_t slot = model_next(m, choose(p, m->s->slots), true);
    if (slot == SPARR_NONE) return;
    m->cells[slot].value = item_with(p->ids++);
    m->s->set(m->array, slot, m->cells[slot].value);
}

static void clear(player *p) {
    model *const m = &p->now;
    m->s->clear(m->array);
    for (size_t slot = m->s->slots; slot--;)
        if (m->cells[slot].live) model_drop(m, slot);
}

/* Most frames go through SPARR_UPDATE, since TileSA carries state from one such frame to the next.
 */
static bool by_kernel(rule by) { return by.salt % 4 != 0; }

static void delete_if(player *p) {
    model *const m = &p->now;
    const rule by = choose_rule(p);
    const size_t before = m->count;
    const guarded_rule ctx = guard(m->s, m->array, by);
    for (size_t slot = 0; slot < m->s->slots; slot++)
        while (m->cells[slot].live && judge(&m->cells[slot].value, &by)) model_drop(m, slot);
    EXPECT_EQ(by_kernel(by) ? m->s->update(m->array, &ctx) : m->s->delete_if(m->array, by),
              before - m->count);
    zeroed_free(ctx.allowed);
}

static bool note_slot(size_t slot, void *slots) {
    size_t **const next = slots;
    *(*next)++ = slot;
    return true;
}

static void check_marked_loop(const model *m, const uint64_t *marks) {
    size_t *const visited = zeroed(m->s->slots * sizeof *visited), *end = visited, *next = visited;
    m->s->loop_marked(m->array, marks, note_slot, &end);
    for (size_t slot = 0; slot < m->s->slots; slot++)
        if (m->cells[slot].live && marks[slot / 64] >> slot % 64 & 1)
            EXPECT(next < end && *next++ == slot);
    EXPECT(next == end);
    zeroed_free(visited);
}

/* Marks one range. The other words hold noise, which falls on items, holes and past the end. */
static void mark_and_delete(player *p) {
    model *const m = &p->now;
    const size_t slots = m->s->slots, words = SPARR_MARK_WORDS(slots), before = m->count;
    const size_t first = choose(p, words), beyond = first + choose(p, words - first + 1);
    const size_t end = beyond == words ? slots : beyond * 64;
    const rule by = choose_rule(p);
    const uint64_t noise = UINT64_C(0x0100010001000101) * choose(p, 256);
    uint64_t *const marks = zeroed(words * sizeof *marks);
    for (size_t w = 0; w < words; w++) marks[w] = noise;

    const guarded_rule ctx = guard(m->s, m->array, by);
    if (by_kernel(by))
        m->s->update_range(m->array, first * 64, end, &ctx, marks);
    else
        m->s->mark_if(m->array, first * 64, end, by, marks);
    zeroed_free(ctx.allowed);
    check_marked_loop(m, marks);
    EXPECT_EQ(m->s->count(m->array), before);
    for (size_t slot = 0; slot < words * 64; slot++) {
        const bool live = slot < slots && m->cells[slot].live;
        const bool marked = slot / 64 >= first && slot / 64 < beyond
                                ? live && judge(&m->cells[slot].value, &by)
                                : noise >> slot % 64 & 1;
        EXPECT_EQ(marks[slot / 64] >> slot % 64 & 1, marked);
        if (live && marked) model_drop(m, slot);
    }
    EXPECT_EQ(m->s->delete_marked(m->array, marks), before - m->count);
    zeroed_free(marks);
}

/* What only an ordered loop's body may do. Nearby slots are the ones that a loop has read ahead. */
static void meddle(player *p, size_t slot) {
    const size_t near = slot + choose(p, 9), other = near < 3 ? 0 : near - 3;
    const uint32_t what = choose(p, 200);
    if (what == 0)
        clear(p);
    else if (what < 70)
        add_into(p, other);
    else
        delete_from(&p->now, what < 170 ? other : choose(p, p->now.s->slots));
}

static bool loop_visit(size_t slot, void *ctx) {
    player *const p = ctx;
    model *const m = &p->now;
    const bool ordered = m->s->traits & ORDERED;
    if (ordered) EXPECT_EQ(slot, model_next(m, p->loop_from, true));
    EXPECT(slot < m->s->slots && m->cells[slot].live && !m->cells[slot].visited);
    m->cells[slot].visited = true;
    m->cells[slot].due = false;
    p->loop_from = slot + 1;
    if (choose(p, p->loop_temper)) return true;

    bool deleted = false;
    for (size_t n = choose(p, 3) + 1; n; n--) {
        const uint32_t what = choose(p, 3);
        if (what == 0) {
            add_one(p);
        } else if (what == 1 && !deleted) {
            delete_from(m, slot);
            deleted = true;
        } else if (ordered) {
            meddle(p, slot);
        }
    }
    p->loop_broken = choose(p, 256) == 255;
    return !p->loop_broken;
}

static void loop(player *p) {
    model *const m = &p->now;
    for (size_t slot = 0; slot < m->s->slots; slot++) {
        m->cells[slot].due = m->cells[slot].live;
        m->cells[slot].visited = false;
    }
    p->loop_from = 0;
    p->loop_broken = false;
    p->loop_temper = (size_t)1 << choose(p, 8);
    m->s->loop(m->array, loop_visit, p);
    if (p->loop_broken) return;
    if (m->s->traits & ORDERED) EXPECT_EQ(model_next(m, p->loop_from, true), SPARR_NONE);
    for (size_t slot = 0; slot < m->s->slots; slot++) EXPECT(!m->cells[slot].due);
}

static size_t chunks_missing(const model *dst, const model *src) {
    const size_t size = dst->s->chunk_size;
    size_t missing = 0;
    if (!HOOKED || !(dst->s->traits & CHUNKS_ON_HEAP)) return 0;
    for (size_t first = 0; first < dst->s->slots; first += size)
        missing += model_next(src, first, true) < first + size &&
                   model_next(dst, first, true) >= first + size;
    return missing;
}

static void copy_model(model *dst, const model *src) {
    const bool enough = chunks_missing(dst, src) <= allocations_left;
    EXPECT_EQ(dst->s->copy(dst->array, src->array), enough);
    if (enough) {
        memcpy(dst->cells, src->cells, src->s->slots * sizeof(cell));
        dst->count = src->count;
        model_note_addresses(dst);
    }
    model_verify(dst);
}

static void snapshot(player *p) { copy_model(&p->saved, &p->now); }
static void roll_back(player *p) { copy_model(&p->now, &p->saved); }

/* Runs SPARR_OUTPUT with room for `max`, and one more element that it must not touch. */
static void output(const model *m, size_t max) {
    const uint32_t ctx = 7;
    badge *const out = zeroed((max + 1) * sizeof *out);
    const size_t count = max < m->count ? max : m->count;
    for (size_t i = 0; i <= max; i++) out[i] = (badge){UINT32_MAX, UINT32_MAX};
    EXPECT_EQ(m->s->output(m->array, out, max, &ctx), count);
    for (size_t i = 0, slot = 0; i < count; i++, slot++) {
        slot = model_next(m, slot, true);
        EXPECT_EQ(out[i].id_plus_ctx, id_of(m->cells[slot].value) + ctx);
        EXPECT_EQ(out[i].unset, 0);
    }
    EXPECT(out[max].id_plus_ctx == UINT32_MAX && out[max].unset == UINT32_MAX);
    zeroed_free(out);
}

static void compare(player *p) {
    output(&p->now, p->now.s->slots);
    output(&p->now, p->ids % (p->now.count + 1));
    const cell *const a = p->now.cells, *const b = p->saved.cells;
    size_t wanted = SPARR_NONE;
    for (size_t slot = p->now.s->slots; slot--;)
        if (a[slot].live != b[slot].live ||
            (a[slot].live && memcmp(&a[slot].value, &b[slot].value, sizeof(item)) != 0))
            wanted = slot;
    EXPECT_EQ(p->now.s->mismatch(p->now.array, p->saved.array), wanted);
    EXPECT_EQ(p->now.s->mismatch(p->saved.array, p->now.array), wanted);
}

/* Saves as (slot, value) pairs and loads them into a new array. The model does not change, so all
 * that follows must go as if this had not happened. The strides are primes that divide no capacity,
 * so each gives another order of all the slots. */
static void save_and_load(player *p) {
    static const size_t strides[] = {1, 19, 131, 1009, 8191};
    model *const m = &p->now;
    const size_t stride = strides[choose(p, LENGTH(strides))];
    allocations_left = SIZE_MAX;
    m->s->close(m->array);
    m->array = m->s->open();
    for (size_t i = m->s->slots; i--;) {
        const size_t slot = i * stride % m->s->slots;
        if (m->cells[slot].live) EXPECT(m->s->add_at(m->array, slot, m->cells[slot].value));
    }
    for (size_t slot = 0; m->s->traits & HANDLES && slot < m->s->slots; slot++)
        m->s->set_generation(m->array, slot, m->cells[slot].generation);
    model_note_addresses(m);
}

/* An ordered variant without SPARR_ORDERING appends and compacts by other means, to stay in step.
 */
static void append(player *p) {
    model *const m = &p->now;
    size_t slot = m->s->slots;
    while (slot > 0 && !m->cells[slot - 1].live) slot--;
    for (size_t n = choose(p, 70) + 1; n; n--, slot++) {
        if (!(m->s->traits & ORDERING)) {
            add_into(p, slot);
            continue;
        }
        const item value = item_with(p->ids++);
        EXPECT_EQ(m->s->append(m->array, value), slot < m->s->slots ? slot : SPARR_NONE);
        if (slot < m->s->slots) model_took(m, slot, value);
    }
}

static void move_in_model(model *m, size_t from, size_t to) {
    model_took(m, to, m->cells[from].value);
    model_drop(m, from);
}

/* Moves come lowest first, and the array is whole after each. */
static void note_move(size_t from, size_t to, void *ctx) {
    model *const m = ctx;
    item value;
    EXPECT(to == 0 || m->cells[to - 1].live);
    EXPECT_EQ(from, model_next(m, to, true));
    move_in_model(m, from, to);
    EXPECT(m->s->get(m->array, to, &value) && id_of(value) == id_of(m->cells[to].value));
    EXPECT(!m->s->get(m->array, from, &value) && m->s->count(m->array) == m->count);
    if (m->s->traits & HANDLES) EXPECT_EQ(m->s->generation(m->array, to), m->cells[to].generation);
}

static void compact(player *p) {
    model *const m = &p->now;
    const bool told = choose(p, 2), built_in = m->s->traits & ORDERING;
    const size_t hole = model_next(m, 0, false), first = hole < m->count ? hole : m->count;
    allocations_left = SIZE_MAX;
    if (built_in) EXPECT_EQ(m->s->compact(m->array, told ? note_move : NULL, m), m->count - first);
    if (built_in && told) {
        EXPECT_EQ(model_next(m, m->count, true), SPARR_NONE);
        return;
    }
    for (size_t to = first, from = first; to < m->count; to++) {
        from = model_next(m, from, true);
        if (!built_in) {
            EXPECT(m->s->add_at(m->array, to, m->cells[from].value));
            m->s->remove(m->array, from);
        }
        move_in_model(m, from, to);
    }
}

/* Pairs of key and slot must rise strictly, so no slot comes twice. */
static void sort_slots(player *p) {
    const model *const m = &p->now;
    size_t calls = 0;
    const uint32_t salt = choose(p, 256);
    const sorting by = {salt, (uint32_t)1 << choose(p, 16), &calls};
    if (!(m->s->traits & ORDERING)) return;
    uint64_t *const slots = zeroed((2 * m->count + 1) * sizeof *slots);
    slots[2 * m->count] = UINT64_MAX;
    EXPECT_EQ(m->s->sort_slots(m->array, &by, slots), m->count);
    EXPECT(calls == m->count && slots[2 * m->count] == UINT64_MAX);
    float before = 0;
    for (size_t i = 0; i < m->count; i++) {
        EXPECT(slots[i] < m->s->slots && m->cells[slots[i]].live);
        const float key = sort_key(m->cells[slots[i]].value, &by);
        EXPECT(i == 0 || before < key || (before == key && slots[i - 1] < slots[i]));
        before = key;
    }
    zeroed_free(slots);
}

#define OPERATION(run, traits, weight) \
    { #run, run, traits, weight }
static const struct {
    const char *name;
    void (*run)(player *);
    unsigned traits, weight;
} operations[] = {
    OPERATION(add, ANY, 4),
    OPERATION(add_many, ANY, 9),
    OPERATION(add_at, ORDERED, 2),
    OPERATION(delete_some, ANY, 3),
    OPERATION(delete_run, ANY, 1),
    OPERATION(overwrite, ANY, 1),
    OPERATION(clear, ANY, 1),
    OPERATION(delete_if, ANY, 3),
    OPERATION(mark_and_delete, ORDERED, 2),
    OPERATION(loop, ANY, 7),
    OPERATION(snapshot, ANY, 2),
    OPERATION(roll_back, ANY, 1),
    OPERATION(compare, ANY, 2),
    OPERATION(save_and_load, ORDERED, 1),
    OPERATION(append, ORDERED, 2),
    OPERATION(compact, ORDERED, 2),
    OPERATION(sort_slots, ORDERED, 1),
};

static size_t choose_operation(player *p) {
    size_t total = 0, chosen = 0;
    for (size_t i = 0; i < LENGTH(operations); i++) total += operations[i].weight;
    for (size_t ticket = choose(p, total); ticket >= operations[chosen].weight; chosen++)
        ticket -= operations[chosen].weight;
    return chosen;
}

uint64_t script_run(const subject *s, script plan) {
    player p = {.plan = plan, .random = plan.seed, .now = model_open(s), .saved = model_open(s)};
    uint64_t digest = 0;
    for (size_t step = 0; step < plan.operations && (!plan.bytes || p.plan.size); step++) {
        const size_t chosen = choose_operation(&p);
        if (!(operations[chosen].traits & s->traits)) continue;
        snprintf(context, sizeof context, "%s, seed %" PRIu64 ", operation %u (%s)", s->name,
                 plan.seed, (unsigned)step, operations[chosen].name);
        allocations_left = plan.short_of_memory && choose(&p, 3) == 0 ? choose(&p, 4) : SIZE_MAX;
        operations[chosen].run(&p);
        model_verify(&p.now);
        if (HOOKED && s->traits & CHUNKS_ON_HEAP && p.saved.count == 0)
            EXPECT_EQ(s->bytes(p.now.array), s->bytes(p.saved.array) + heap_bytes);
        digest = digest * 31 + s->hash(p.now.array);
    }
    allocations_left = SIZE_MAX;
    model_close(&p.now);
    model_close(&p.saved);
    return digest;
}
