/* The loop rules, by the cases that containers of this kind have got wrong. */
#include "subject.h"
#include "suites.h"

#include <stdio.h>
#include <string.h>

/* Lists the ids that a loop visits, and acts when it comes to the id `at`. */
typedef struct tour tour;
struct tour {
    const subject *s;
    void *a;
    uint32_t at;
    void (*act)(const tour *t, size_t slot);
    char ids[64];
};

static bool visit(size_t slot, void *ctx) {
    tour *const t = ctx;
    item value;
    EXPECT(t->s->get(t->a, slot, &value));
    const size_t used = strlen(t->ids);
    snprintf(t->ids + used, sizeof t->ids - used, used ? " %u" : "%u", (unsigned)id_of(value));
    if (t->act && id_of(value) == t->at) t->act(t, slot);
    return true;
}

static bool visits(const subject *s, void *a, uint32_t at, void (*act)(const tour *, size_t),
                   const char *wanted) {
    tour t = {s, a, at, act, ""};
    s->loop(a, visit, &t);
    snprintf(context, sizeof context, "%s visited '%s'", s->name, t.ids);
    return strcmp(t.ids, wanted) == 0;
}

static void delete_current(const tour *t, size_t slot) { t->s->remove(t->a, slot); }
static void delete_next(const tour *t, size_t slot) { t->s->remove(t->a, slot + 1); }

static void delete_both(const tour *t, size_t slot) {
    delete_current(t, slot);
    delete_next(t, slot);
}

static void add_another(const tour *t, size_t slot) {
    (void)slot;
    t->s->add(t->a, item_with(99));
}

static void replace_current(const tour *t, size_t slot) {
    delete_current(t, slot);
    add_another(t, slot);
}

static void clear_and_add_above(const tour *t, size_t slot) {
    t->s->clear(t->a);
    t->s->add_at(t->a, slot + 3, item_with(99));
}

static void place(const subject *s, void *a, size_t slot) {
    EXPECT(s->add_at(a, slot, item_with(slot)));
}

static void an_empty_array_has_no_visits(const subject *s, void *a) {
    EXPECT(visits(s, a, 0, NULL, ""));
    s->remove(a, s->add(a, item_with(1)));
    EXPECT(visits(s, a, 0, NULL, ""));
    fill(s, a, s->slots);
    s->clear(a);
    EXPECT(visits(s, a, 0, NULL, ""));
}

static void a_loop_goes_on_from_the_last_bit_of_a_word(const subject *s, void *a) {
    place(s, a, 63);
    place(s, a, 70);
    EXPECT(visits(s, a, 0, NULL, "63 70"));
    EXPECT(visits(s, a, 63, delete_current, "63 70"));
}

static void a_lone_item_is_found_in_either_half_of_a_word(const subject *s, void *a) {
    static const size_t slots[] = {31, 32, 63};
    static const char *const wanted[] = {"31", "32", "63"};
    for (size_t i = 0; i < LENGTH(slots); i++) {
        place(s, a, slots[i]);
        EXPECT(visits(s, a, (uint32_t)slots[i], delete_current, wanted[i]));
    }
}

static void deleting_a_later_item_skips_it(const subject *s, void *a) {
    fill(s, a, 6);
    EXPECT(visits(s, a, 1, delete_next, "0 1 3 4 5"));
    place(s, a, 2);
    EXPECT(visits(s, a, 1, delete_both, "0 1 3 4 5"));
}

static void an_item_added_above_is_visited(const subject *s, void *a) {
    for (uint32_t at = 1; at <= 3; at += 2) {
        s->clear(a);
        fill(s, a, 4);
        EXPECT(visits(s, a, at, add_another, "0 1 2 3 99"));
    }
}

static void an_item_added_here_or_below_is_not_visited(const subject *s, void *a) {
    fill(s, a, 4);
    EXPECT(visits(s, a, 2, replace_current, "0 1 2 3"));
    s->remove(a, 0);
    EXPECT(visits(s, a, 3, add_another, "1 99 3"));
}

static void a_loop_survives_a_clear(const subject *s, void *a) {
    fill(s, a, 8);
    EXPECT(visits(s, a, 1, clear_and_add_above, "0 1 99"));
}

static void replacing_a_packed_item_visits_each_old_one_once(const subject *s, void *a) {
    fill(s, a, 5);
    EXPECT(visits(s, a, 2, replace_current, "0 1 2 4 3"));
}

static void deleting_the_last_item_of_a_chunk_goes_on(const subject *s, void *a) {
    place(s, a, 499);
    place(s, a, 500);
    EXPECT(visits(s, a, 499, delete_current, "499 500"));
}

static bool count_and_delete(size_t slot, void *ctx) {
    tour *const t = ctx;
    t->at++;
    delete_current(t, slot);
    return true;
}

static void deleting_each_item_of_a_full_array_visits_them_all(const subject *s, void *a) {
    tour t = {s, a, 0, NULL, ""};
    fill(s, a, s->slots);
    s->loop(a, count_and_delete, &t);
    EXPECT_EQ(t.at, s->slots);
    EXPECT_EQ(s->count(a), 0);
}

static bool add_then_delete(size_t slot, void *ctx) {
    tour *const t = ctx;
    add_another(t, slot);
    delete_current(t, slot);
    return ++t->at < 100;
}

static void a_body_that_replaces_every_item_comes_to_an_end(const subject *s, void *a) {
    tour t = {s, a, 0, NULL, ""};
    fill(s, a, 5);
    s->loop(a, add_then_delete, &t);
    EXPECT_EQ(t.at, 5);
}

void test_loops(void) {
    RUN_ON(ANY, 1, an_empty_array_has_no_visits);
    RUN_ON(ORDERED, 71, a_loop_goes_on_from_the_last_bit_of_a_word);
    RUN_ON(ORDERED, 64, a_lone_item_is_found_in_either_half_of_a_word);
    RUN_ON(ORDERED, 6, deleting_a_later_item_skips_it);
    RUN_ON(ORDERED, 5, an_item_added_above_is_visited);
    RUN_ON(ORDERED, 4, an_item_added_here_or_below_is_not_visited);
    RUN_ON(ORDERED, 8, a_loop_survives_a_clear);
    RUN_ON(PACKED, 5, replacing_a_packed_item_visits_each_old_one_once);
    RUN_ON(UNORDERED | PACKED, 6, a_body_that_replaces_every_item_comes_to_an_end);
    RUN_ON(ORDERED, 501, deleting_the_last_item_of_a_chunk_goes_on);
    RUN_ON(ANY, 1, deleting_each_item_of_a_full_array_visits_them_all);
}
