/* The items that tests put into subjects, and the way to run a test on them all. */
#include "subject.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

item item_with(size_t id) {
    item value = {{{0}}, 0, {{0}}};
    uint64_t random = id;
    for (size_t i = 0; i < 4; i++) value.id.at[i] = (uint8_t)(id >> 8 * i);
    for (size_t i = 0; i < 8; i++) value.noise.at[i] = (uint8_t)random_below(&random, 256);
    return value;
}

bool judge(item *value, const rule *by) { return judge_inline(value, by); }

void fill(const subject *s, void *a, size_t count) {
    for (size_t id = 0; id < count; id++) EXPECT(s->add(a, item_with(id)) != SPARR_NONE);
}

void run_on(unsigned traits, size_t least_slots, void (*test)(const subject *, void *),
            const char *name) {
    size_t runs = 0;
    for (size_t i = 0; i < subject_count; i++) {
        const subject *const s = subjects[i];
        if (!(s->traits & traits) || s->slots < least_slots) continue;
        begin_test(name);
        snprintf(context, sizeof context, "%s", s->name);
        void *const a = s->open();
        test(s, a);
        EXPECT(s->check(a));
        s->close(a);
        expect_nothing_left();
        runs++;
    }
    EXPECT(runs > 0);
    end_test();
}

int compare_items(const void *a, const void *b) { return memcmp(a, b, sizeof(item)); }

bool judge_purely(item *value, const ruling *ctx) {
    if (ctx->allowed)
        EXPECT(bsearch(value, ctx->allowed, ctx->allowed_count, sizeof *value, compare_items));
    return judge(value, &ctx->by);
}

guarded_rule guard(const subject *s, const void *a, rule by) {
    const size_t count = s->count(a), buckets = 16 * count + 1021;
    item *const items = zeroed((count + 1) * sizeof *items);
    const guarded_rule strict = {by, zeroed(buckets), buckets};
    EXPECT_EQ(s->pack(a, items, count), count);
    for (size_t i = 0; i < count; i++) strict.allowed[bucket_of(&items[i], buckets)] = 1;
    zeroed_free(items);
    return strict;
}

float sort_key(item value, const sorting *by) {
    uint64_t random = id_of(value) ^ by->salt;
    random = random_below(&random, by->distinct);
    ++*by->calls;
    return (float)((int32_t)random_below(&random, 1 << 24) - (1 << 23)) / 1024;
}
