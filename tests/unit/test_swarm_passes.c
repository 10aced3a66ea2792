/* What a function may and may not do to its own swarm during a pass, and between those of f_mark
 * and delete_marked. The model test has the rest. */
#include "suites.h"
#include "swarm/kinds.h"

#include <stdlib.h>

enum { COUNT = 150 };
static const ruling all_die = {{0, 100}, NULL, 0}, none_dies = {{0, 0}, NULL, 0};

typedef enum { UPDATE, MARK, OUTPUT, SPAWN, DELETE_IF, DELETE_MARKED, PASSES } pass;
typedef enum { CLEAR = PASSES, FREE, LOAD, LOAD_WITH, COPY, TRIM, CALLS } other_call;

typedef struct {
    const kind *k;
    void *a, *other;
    uint64_t ids[COUNT];
    size_t calls;
    int choice; /* of a call or a reader */
} scene;

static scene set_scene(const kind *k, void *a) {
    scene now = {.k = k, .a = a};
    k->clear(a);
    swarm_fill(k, a, COUNT, now.ids);
    return now;
}

/* Calls `fn` COUNT times, and gives what the pass gives. */
static size_t run(scene *now, pass how, item_callback *fn) {
    const kind *const k = now->k;
    const errand task = {fn, now};
    uint32_t out[COUNT];
    if (how == UPDATE) return k->update_by(now->a, &task);
    if (how == OUTPUT) return k->output_by(now->a, out, COUNT, &task);
    if (how == SPAWN) return k->spawn_by(now->a, COUNT, &task);
    if (how == DELETE_IF) return k->delete_if(now->a, fn, now);
    if (how == MARK) k->mark_by(now->a, &task, 0, 1);
    if (how == DELETE_MARKED) k->mark(now->a, &all_die, 0, 1);
    return k->delete_marked(now->a, how == MARK ? NULL : fn, now);
}

static bool condemn(item *value, void *ctx) { return (void)value, (void)ctx, true; }
static bool spare(item *value, void *ctx) { return (void)value, (void)ctx, false; }

/* Each of these calls would change the swarm if it were not refused. */
static bool call_the_forbidden(item *value, void *ctx) {
    scene *const now = ctx;
    const kind *const k = now->k;
    if (now->calls++ != 70) return spare(value, ctx);
    const image empty = image_of(k, now->other);
    if (now->choice == UPDATE) EXPECT_EQ(k->update(now->a, &all_die), 0);
    if (now->choice == MARK) k->mark(now->a, &all_die, 0, 1);
    if (now->choice == DELETE_IF) EXPECT_EQ(k->delete_if(now->a, condemn, NULL), 0);
    if (now->choice == DELETE_MARKED) EXPECT_EQ(k->delete_marked(now->a, NULL, NULL), 0);
    if (now->choice == CLEAR) k->clear(now->a);
    if (now->choice == FREE) k->release(now->a);
    if (now->choice == LOAD) EXPECT(!k->load(now->a, empty.bytes, empty.size));
    if (now->choice == LOAD_WITH)
        EXPECT(!k->load_with(now->a, empty.bytes, empty.size, convert_as_is, NULL));
    if (now->choice == TRIM) EXPECT(!k->trim(now->a));
    if (now->choice == COPY) EXPECT(!k->copy(now->a, now->other));
    EXPECT_MISUSE("its own passes");
    free(empty.bytes);
    return false;
}

static void a_call_that_would_upset_a_pass_is_refused(const kind *k, void *a) {
    void *const empty = swarm_open(k);
    for (pass how = UPDATE; how < PASSES; how++) {
        scene now = set_scene(k, a);
        const size_t result = run(&now, how, spare);
        const uint64_t hash = k->hash(a);
        for (int call = 0; call < CALLS; call++) {
            if (call == OUTPUT || call == SPAWN) continue;
            now = set_scene(k, a);
            now.other = empty, now.choice = call;
            EXPECT_EQ(run(&now, how, call_the_forbidden), result);
            EXPECT(now.calls == COUNT && k->hash(a) == hash && k->check(a));
            EXPECT_EQ(k->delete_marked(a, NULL, NULL), 0);
        }
    }
    swarm_close(k, empty);
}

static bool read_the_whole(item *value, void *ctx) {
    scene *const now = ctx;
    const kind *const k = now->k;
    item items[2 * COUNT];
    uint32_t numbers[2 * COUNT];
    if (now->calls++ != 70) return spare(value, ctx);
    EXPECT(k->remove(now->a, now->ids[3]));
    const size_t count = k->count(now->a);
    EXPECT_EQ(k->pack(now->a, items, LENGTH(items)), count);
    EXPECT_EQ(k->output(now->a, numbers, LENGTH(numbers), &none_dies), count);
    for (size_t i = 0; i < COUNT; i++) EXPECT(numbers[i] == i && id_of(items[i]) == i);
    EXPECT(k->copy(now->other, now->a) && k->hash(now->other) == k->hash(now->a));
    expect_image(k, now->other, image_of(k, now->a));
    EXPECT(k->live(now->a, now->ids[3]) && !k->remove(now->a, now->ids[3]));
    return false;
}

/* The copy is in no pass, and none of its items is going. */
static void a_pass_may_read_its_whole_swarm_and_sees_the_items_that_are_going(const kind *k,
                                                                              void *a) {
    void *const copy = swarm_open(k);
    for (pass how = UPDATE; how < PASSES; how++) {
        scene now = set_scene(k, a);
        now.other = copy;
        run(&now, how, read_the_whole);
        EXPECT(now.calls == COUNT && !k->live(a, now.ids[3]));
        EXPECT_EQ(k->delete_marked(copy, NULL, NULL), 0);
        EXPECT(k->remove(copy, now.ids[3]) && !k->live(copy, now.ids[3]));
    }
    swarm_close(k, copy);
}

typedef enum {
    BY_PACK,
    BY_OUTPUT,
    BY_COPY,
    BY_HASH,
    BY_SAVE,
    BY_MISMATCH,
    BY_MISMATCH_OF_OTHER,
    READERS
} reader;

/* Gives each item a new number, here and in the other swarm, and then reads in one way. */
static bool renumber_and_read(item *value, void *ctx) {
    scene *const now = ctx;
    const kind *const k = now->k;
    const size_t i = now->calls++;
    item items[COUNT];
    uint32_t numbers[COUNT];
    EXPECT(k->set(now->other, now->ids[i], *value = item_with(1000 + i)));
    if (i % 37 != 9) return false;
    const uint64_t hash = k->hash(now->other);
    switch (now->choice) {
    case BY_PACK:
        EXPECT_EQ(k->pack(now->a, items, COUNT), COUNT);
        for (size_t j = 0; j <= i; j++) EXPECT_EQ(id_of(items[j]), 1000 + j);
        break;
    case BY_OUTPUT:
        EXPECT_EQ(k->output(now->a, numbers, COUNT, &none_dies), COUNT);
        for (size_t j = 0; j <= i; j++) EXPECT_EQ(numbers[j], 1000 + j);
        break;
    case BY_COPY:
        EXPECT(k->copy(now->other, now->a) && k->hash(now->other) == hash);
        break;
    case BY_HASH:
        EXPECT_EQ(k->hash(now->a), hash);
        break;
    case BY_SAVE:
        expect_image(k, now->a, image_of(k, now->other));
        break;
    case BY_MISMATCH:
        EXPECT_EQ(k->mismatch(now->a, now->other), 0);
        break;
    default:
        EXPECT_EQ(k->mismatch(now->other, now->a), 0);
    }
    return false;
}

static void what_a_pass_has_changed_is_seen_at_once(const kind *k, void *a) {
    void *const twin = swarm_open(k);
    for (reader way = BY_PACK; way < READERS; way++) {
        scene now = set_scene(k, a);
        now.other = twin, now.choice = (int)way;
        EXPECT(k->copy(twin, a));
        run(&now, UPDATE, renumber_and_read);
        EXPECT(now.calls == COUNT && k->mismatch(a, twin) == 0);
    }
    swarm_close(k, twin);
}

/* The child lies in the same tile as its parent, which is the last item. */
static bool rename_the_parent(item *child, void *ctx) {
    scene *const now = ctx;
    EXPECT(now->k->set(now->a, now->ids[COUNT - 1], item_with(777)));
    *child = item_with(888);
    return false;
}

static bool spawn_from_the_last(item *value, void *ctx) {
    scene *const now = ctx;
    const errand task = {rename_the_parent, now};
    if (++now->calls < COUNT) return false;
    EXPECT_EQ(now->k->spawn_by(now->a, 1, &task), 1);
    EXPECT_EQ(id_of(*value), 777);
    EXPECT(now->k->set(now->a, now->ids[COUNT - 1], item_with(778)));
    return false;
}

static void a_pass_may_spawn_and_keeps_hold_of_its_own_item(const kind *k, void *a) {
    for (pass how = UPDATE; how < PASSES; how++) {
        if (how == OUTPUT || how == SPAWN) continue;
        scene now = set_scene(k, a);
        item items[COUNT + 2];
        run(&now, how, spawn_from_the_last);
        EXPECT_EQ(k->pack(a, items, LENGTH(items)), COUNT + 1);
        EXPECT(id_of(items[COUNT - 1]) == 778 && id_of(items[COUNT]) == 888);
    }
}

static bool is_a_third(item *value, void *ctx) { return (void)ctx, id_of(*value) % 3 == 0; }

static bool delete_the_thirds_in_disorder(item *value, void *ctx) {
    scene *const now = ctx;
    const size_t victim = now->calls++ * 7 % COUNT;
    if (victim % 3 == 0) EXPECT(now->k->remove(now->a, now->ids[victim]));
    return spare(value, ctx);
}

/* The image has the loop order, and the order in which adds will take the indices. */
static void deletes_in_a_pass_go_as_if_they_were_its_verdicts(const kind *k, void *a) {
    void *const twin = swarm_open(k);
    for (pass how = UPDATE; how < PASSES; how++) {
        if (how == SPAWN) continue;
        scene now = set_scene(k, a);
        EXPECT(k->copy(twin, a));
        if (how == DELETE_MARKED) k->update(twin, &none_dies);
        EXPECT_EQ(k->delete_if(twin, is_a_third, NULL), COUNT / 3);
        EXPECT_EQ(run(&now, how, delete_the_thirds_in_disorder), how == OUTPUT ? COUNT : COUNT / 3);
        expect_image(k, a, image_of(k, twin));
    }
    swarm_close(k, twin);
}

static bool delete_in_a_nested_output(item *value, void *ctx) {
    scene *const now = ctx;
    if (now->calls == 0) run(now, OUTPUT, delete_the_thirds_in_disorder);
    EXPECT_EQ(now->k->count(now->a), COUNT);
    return spare(value, ctx);
}

static void nothing_leaves_before_the_outermost_pass_ends(const kind *k, void *a) {
    scene now = set_scene(k, a);
    EXPECT_EQ(run(&now, UPDATE, delete_in_a_nested_output), COUNT / 3);
}

static bool add_one(item *value, void *ctx) {
    scene *const now = ctx;
    EXPECT(now->calls++ < (size_t)2 * COUNT && now->k->add(now->a, *value));
    return false;
}

static void a_pass_ends_though_its_function_always_adds(const kind *k, void *a) {
    for (pass how = UPDATE; how < PASSES; how++) {
        scene now = set_scene(k, a);
        run(&now, how, add_one);
        EXPECT_EQ(now.calls, COUNT);
    }
}

static void no_part_visits_what_another_has_added(const kind *k, void *a) {
    for (size_t parts = 1; parts <= 4; parts++) {
        scene now = set_scene(k, a);
        const errand task = {add_one, &now};
        for (size_t part = 0; part < parts; part++) k->mark_by(a, &task, part, parts);
        EXPECT_EQ(now.calls, COUNT);
    }
}

static void no_part_touches_what_was_added_since_the_first(const kind *k, void *a) {
    uint64_t late[20];
    swarm_fill(k, a, COUNT, NULL);
    k->mark(a, &all_die, 0, 2);
    swarm_fill(k, a, LENGTH(late), late);
    k->mark(a, &all_die, 1, 2);
    EXPECT_EQ(k->delete_marked(a, NULL, NULL), COUNT);
    for (size_t i = 0; i < LENGTH(late); i++) {
        const item wanted = item_with(i);
        item got;
        EXPECT(k->get(a, late[i], &got) && compare_items(&got, &wanted) == 0);
    }
}

static bool count_the_call(item *value, void *ctx) {
    ((scene *)ctx)->calls++;
    return spare(value, ctx);
}

static void the_shares_follow_the_swarm_as_it_grows(const kind *k, void *a) {
    scene now = set_scene(k, a);
    const errand task = {count_the_call, &now};
    for (size_t part = 0; part < 2; part++) k->mark_by(a, &task, part, 2);
    swarm_fill(k, a, 1024 - COUNT, NULL);
    now.calls = 0;
    k->mark_by(a, &task, 0, 2);
    EXPECT_EQ(now.calls, 512);
}

static void an_update_or_a_trim_between_parts_is_refused(const kind *k, void *a) {
    swarm_fill(k, a, COUNT, NULL);
    k->mark(a, &all_die, 1, 2);
    EXPECT_EQ(k->update(a, &all_die), 0);
    EXPECT_MISUSE("parts of f_mark");
    EXPECT_EQ(k->delete_if(a, condemn, NULL), 0);
    EXPECT_MISUSE("parts of f_mark");
    EXPECT(!k->trim(a));
    EXPECT_MISUSE("parts of f_mark");
    k->mark(a, &all_die, 0, 2);
    EXPECT_EQ(k->delete_marked(a, NULL, NULL), COUNT);
}

static void an_output_has_the_shares_of_f_mark(const kind *k, void *a) {
    scene now = set_scene(k, a);
    const errand task = {count_the_call, &now};
    for (size_t part = 0; part < 5; part++) {
        EXPECT_EQ(k->part_start(a, part, 5), now.calls);
        k->mark_by(a, &task, part, 5);
    }
}

static void a_part_writes_no_more_elements_than_its_share_has_items(const kind *k, void *a) {
    uint32_t out[COUNT];
    swarm_fill(k, a, 69, NULL);
    for (size_t parts = 1; parts <= 2; parts++) {
        const size_t items = k->part_start(a, 1, parts);
        out[items] = 777;
        EXPECT(k->output_part(a, out, COUNT, &none_dies, 0, parts) == items && out[items] == 777);
    }
}

static void a_part_that_does_not_exist_is_refused(const kind *k, void *a) {
    uint32_t out[COUNT];
    swarm_fill(k, a, COUNT, NULL);
    for (size_t parts = 0; parts < 3; parts++) {
        EXPECT_EQ(k->output_part(a, out, COUNT, &none_dies, parts, parts), 0);
        EXPECT_MISUSE("from 0 to parts - 1");
        EXPECT_EQ(k->part_start(a, parts + 1, parts), COUNT);
        EXPECT_MISUSE("from 0 to parts - 1");
    }
}

static void a_swarm_that_starts_afresh_forgets_its_marks(const kind *k, void *a) {
    void *const other = swarm_open(k);
    swarm_fill(k, other, COUNT, NULL);
    const image saved = image_of(k, other);
    for (size_t parts = 1; parts <= 2; parts++) {
        for (other_call call = CLEAR; call < TRIM; call++) {
            const scene now = set_scene(k, a);
            k->mark(a, &all_die, 0, parts);
            EXPECT(k->remove(a, now.ids[9]));
            if (call == CLEAR) k->clear(a);
            if (call == FREE) k->release(a);
            if (call == LOAD) EXPECT(k->load(a, saved.bytes, saved.size));
            if (call == LOAD_WITH)
                EXPECT(k->load_with(a, saved.bytes, saved.size, convert_as_is, NULL));
            if (call == COPY) EXPECT(k->copy(a, other));
            swarm_fill(k, a, COUNT - k->count(a), NULL);
            EXPECT(k->remove(a, k->first(a)) && k->count(a) == COUNT - 1);
            EXPECT(k->update(a, &none_dies) == 0 && k->delete_marked(a, NULL, NULL) == 0);
        }
    }
    free(saved.bytes);
    swarm_close(k, other);
}

void test_swarm_passes(void) {
    RUN_ON_SWARMS(a_call_that_would_upset_a_pass_is_refused);
    RUN_ON_SWARMS(a_pass_may_read_its_whole_swarm_and_sees_the_items_that_are_going);
    RUN_ON_SWARMS(deletes_in_a_pass_go_as_if_they_were_its_verdicts);
    RUN_ON_SWARMS(nothing_leaves_before_the_outermost_pass_ends);
    RUN_ON_SWARMS(what_a_pass_has_changed_is_seen_at_once);
    RUN_ON_SWARMS(a_pass_may_spawn_and_keeps_hold_of_its_own_item);
    RUN_ON_SWARMS(a_pass_ends_though_its_function_always_adds);
    RUN_ON_SWARMS(no_part_visits_what_another_has_added);
    RUN_ON_SWARMS(no_part_touches_what_was_added_since_the_first);
    RUN_ON_SWARMS(the_shares_follow_the_swarm_as_it_grows);
    RUN_ON_SWARMS(an_update_or_a_trim_between_parts_is_refused);
    RUN_ON_SWARMS(an_output_has_the_shares_of_f_mark);
    RUN_ON_SWARMS(a_part_writes_no_more_elements_than_its_share_has_items);
    RUN_ON_SWARMS(a_part_that_does_not_exist_is_refused);
    RUN_ON_SWARMS(a_swarm_that_starts_afresh_forgets_its_marks);
}
