#include "model.h"

#include <string.h>

model model_open(const subject *s) {
    const model m = {s, s->open(), zeroed(s->slots * sizeof(cell)), 0};
    return m;
}

void model_close(model *m) {
    m->s->close(m->array);
    zeroed_free(m->cells);
}

size_t model_next(const model *m, size_t slot, bool live) {
    for (; slot < m->s->slots; slot++)
        if (m->cells[slot].live == live) return slot;
    return SPARR_NONE;
}

void model_took(model *m, size_t slot, item value) {
    EXPECT(slot < m->s->slots && !m->cells[slot].live);
    const cell taken = {.live = true,
                        .generation = m->cells[slot].generation + 1,
                        .value = value,
                        .address = m->s->at ? m->s->at(m->array, slot) : NULL};
    m->cells[slot] = taken;
    m->count++;
}

void model_drop(model *m, size_t slot) {
    m->count--;
    if (m->s->traits & PACKED) {
        const item *const address = m->cells[slot].address;
        m->cells[slot] = m->cells[m->count];
        m->cells[slot].address = address;
        slot = m->count;
    }
    m->cells[slot].live = m->cells[slot].due = false;
}

void model_note_addresses(model *m) {
    for (size_t slot = 0; m->s->at && slot < m->s->slots; slot++)
        m->cells[slot].address = m->s->at(m->array, slot);
}

bool model_starved(const model *m, size_t slot) {
    if (!HOOKED || !(m->s->traits & CHUNKS_ON_HEAP) || allocations_left) return false;
    const size_t first = slot - slot % m->s->chunk_size;
    return model_next(m, first, true) >= first + m->s->chunk_size;
}

static bool same_item(item a, item b) { return memcmp(&a, &b, sizeof a) == 0; }

/* Written from docs/formats.md, a byte at a time. */
static uint64_t plain_hash(const model *m) {
    const size_t words = (sizeof(item) + 7) / 8;
    uint64_t sum = 0;
    for (size_t slot = 0; slot < m->s->slots; slot++) {
        const uint8_t *const bytes = (const uint8_t *)&m->cells[slot].value;
        for (size_t word = 0; m->cells[slot].live && word < words; word++) {
            uint64_t x = UINT64_C(0x9e3779b97f4a7c15) * (slot * words + word + 1);
            for (size_t i = 0; i < 8 && word * 8 + i < sizeof(item); i++)
                x += (uint64_t)bytes[word * 8 + i] << 8 * i;
            x = (x ^ x >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
            x = (x ^ x >> 27) * UINT64_C(0x94d049bb133111eb);
            sum += x ^ x >> 31;
        }
    }
    return sum;
}

static void verify_slots(const model *m) {
    const subject *const s = m->s;
    size_t next = SPARR_NONE;
    for (size_t slot = s->slots; slot--;) {
        const cell *const c = &m->cells[slot];
        item value;
        EXPECT_EQ(s->get(m->array, slot, &value), c->live);
        if (c->live) next = slot;
        /* Some variants search, so a long gap is only sampled. */
        if (next - slot < 70 || slot % 97 == 0) EXPECT_EQ(s->next(m->array, slot), next);
        if (c->live) EXPECT(same_item(value, c->value));
        if (s->at) EXPECT(s->at(m->array, slot) == (c->live ? c->address : NULL));
    }
}

static void verify_prev(const model *m) {
    size_t prev = SPARR_NONE;
    for (size_t slot = 0; slot < m->s->slots + 66; slot++) {
        EXPECT_EQ(m->s->prev(m->array, slot), prev);
        if (slot < m->s->slots && m->cells[slot].live) prev = slot;
    }
    EXPECT_EQ(m->s->prev(m->array, SPARR_NONE), prev);
}

static void verify_handles(const model *m) {
    for (size_t slot = 0; slot < m->s->slots; slot++) {
        const cell *const c = &m->cells[slot];
        const sparr_handle handle = (uint64_t)c->generation << 32 | (slot + 1);
        EXPECT_EQ(m->s->generation(m->array, slot), c->generation);
        EXPECT(m->s->resolve(m->array, handle) == (c->live ? c->address : NULL));
        EXPECT(m->s->resolve_const(m->array, handle) == (c->live ? c->address : NULL));
        EXPECT(!m->s->resolve(m->array, handle - ((uint64_t)1 << 32)));
        if (c->live) EXPECT_EQ(m->s->handle(m->array, c->address), handle);
    }
}

typedef struct {
    const model *m;
    size_t from, seen;
} walk;

static bool verify_visit(size_t slot, void *ctx) {
    walk *const w = ctx;
    EXPECT_EQ(slot, model_next(w->m, w->m->s->traits & UNORDERED ? slot : w->from, true));
    w->from = slot + 1;
    return ++w->seen <= w->m->count;
}

static void verify_span(size_t first, size_t count, const item *items, void *ctx) {
    walk *const w = ctx;
    const subject *const s = w->m->s;
    size_t end = model_next(w->m, first, false);
    if (end > s->slots) end = s->slots;
    if (s->chunk_size && end / s->chunk_size > first / s->chunk_size)
        end = (first / s->chunk_size + 1) * s->chunk_size;
    EXPECT_EQ(first, model_next(w->m, w->from, true));
    EXPECT_EQ(count, end - first);
    for (size_t i = 0; i < count; i++) EXPECT(items + i == w->m->cells[first + i].address);
    w->from = end;
    w->seen += count;
}

static void verify_pack(const model *m, size_t max) {
    const size_t wanted = max < m->count ? max : m->count;
    item *const packed = zeroed((wanted + 1) * sizeof *packed), untouched = item_with(7);
    packed[wanted] = untouched;
    EXPECT_EQ(m->s->pack(m->array, packed, max), wanted);
    for (size_t i = 0, slot = 0; i < wanted; i++, slot++) {
        slot = model_next(m, slot, true);
        EXPECT(same_item(packed[i], m->cells[slot].value));
    }
    EXPECT(same_item(packed[wanted], untouched));
    zeroed_free(packed);
}

void model_verify(const model *m) {
    const subject *const s = m->s;
    EXPECT(s->check(m->array));
    EXPECT_EQ(s->count(m->array), m->count);
    EXPECT_EQ(s->capacity(m->array), s->slots);
    EXPECT_EQ(s->hash(m->array), plain_hash(m));
    verify_slots(m);
    verify_pack(m, SIZE_MAX);
    verify_pack(m, m->count * 2 / 3);
    if (s->traits & ORDERING) verify_prev(m);
    if (s->traits & HANDLES) verify_handles(m);

    walk loop = {m, 0, 0}, spans = loop;
    s->loop_const(m->array, verify_visit, &loop);
    EXPECT_EQ(loop.seen, m->count);
    if (!s->spans) return;
    s->spans(m->array, verify_span, &spans);
    EXPECT_EQ(spans.seen, m->count);
}
