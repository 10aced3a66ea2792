/* Takes each generated type along its paths, on tiles of every density, beside a plain C array on
 * which the same functions are called one item at a time. It prints "ok" for a type, or the first
 * fault of each sort on each path. */
#define _ISOC11_SOURCE
#include "trial.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

world the_world = {0.75F, 3, 120, {80, 70, 60, 50, 40, 30, 20, 10}, 0xFEDCBA18, NULL};
const int32_t primes[8] = {2, 3, 5, 7, 11, 13, 17, 19};
uint32_t calls;

enum { NEWCOMERS = 300, MOST_MEMBERS = 257 };
enum { WRONG_VALUE, WRONG_EFFECTS, UNSET_MEMBER };
static const char *const fault_names[] = {"wrong value", "wrong side effects", "unset member"};

static const trial *t;
static void *array, *samples, *buffer;
static const char *path_name;
static unsigned faults; /* a bit for each sort that this path has shown */

/* The plain array, in loop order, with room for the newcomers. */
static void *items;
static uint64_t keys[SLOTS];
static bool dead[SLOTS];
static size_t count;

uint64_t draw(void) {
    static uint64_t state = 1;
    state = state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return state ^ state >> 32;
}

static void *nth(void *of, size_t index) { return (char *)of + index * t->item_size; }

static void expect(bool right, unsigned fault, const char *what, size_t index) {
    if (right || faults >> fault & 1) return;
    faults |= 1U << fault;
    printf("%s, %s: %s: %s, at item %zu of %zu\n", t->name, path_name, fault_names[fault], what,
           index, count);
}

typedef struct {
    size_t count;
    const char *names[MOST_MEMBERS];
    uint64_t values[MOST_MEMBERS];
} members;

static members *listing;

void take_in(const char *member, uint64_t number) {
    listing->names[listing->count] = member;
    listing->values[listing->count++] = number;
}

void take_in_float(const char *member, double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    take_in(member, bits);
}

static void list(lister *list_members, const void *object, members *into) {
    listing = into;
    into->count = 0;
    list_members(object);
}

static uint64_t trace; /* of all that `notice` saw, in order */

void notice(const void *item_or_null) {
    static members seen;
    trace++;
    if (!item_or_null) return;
    list(t->list_item, item_or_null, &seen);
    for (size_t i = 0; i < seen.count; i++) trace = trace * 0x100000001b3 + seen.values[i];
}

static void expect_item(const void *item, size_t index) {
    static members got, wanted;
    list(t->list_item, item, &got);
    list(t->list_item, nth(items, index), &wanted);
    for (size_t i = 0; i < got.count; i++)
        expect(got.values[i] == wanted.values[i], WRONG_VALUE, got.names[i], index);
}

/* An add moves no item, so the keys that are not the plain array's are the newcomers', in order. */
static void expect_the_plain_array(size_t newcomers) {
    static uint64_t now[SLOTS + NEWCOMERS];
    const size_t listed = t->list_keys(array, now);
    size_t live = 0;
    for (size_t i = 0; i < count; i++) {
        const bool found = t->get(array, keys[i], buffer);
        expect(found != dead[i], WRONG_VALUE, "whether it lives", i);
        if (found) expect_item(buffer, i);
        live += found;
    }
    expect(listed == live + newcomers, WRONG_VALUE, "the count", count);
    for (size_t i = 0, old = 0, next = count; i < listed && next < count + newcomers; i++) {
        if (old < count && now[i] == keys[old])
            old++;
        else if (t->get(array, now[i], buffer))
            expect_item(buffer, next++);
    }
}

/* With holes, block b keeps b of its items. */
static void populate(size_t added, bool with_holes) {
    memset(array, 0, t->array_size);
    memcpy(items, samples, added * t->item_size);
    for (count = 0; count < added; count++) keys[count] = t->add(array, nth(items, count));
    for (size_t i = 0, left = 0; i < added; i++) {
        if (i % 64 == 0) left = with_holes ? i / 64 : 64;
        dead[i] = draw() % (64 - i % 64) >= left;
        left -= !dead[i];
        if (dead[i]) t->remove(array, keys[i]);
    }
    expect_the_plain_array(0);
    count = t->list_keys(array, keys);
    for (size_t i = 0; i < count; i++) dead[i] = !t->get(array, keys[i], nth(items, i));
}

/* Each model does a path's work on the plain array, and gives what the path should return. */
static size_t update(void) {
    size_t deleted = 0;
    for (size_t i = 0; i < count; i++) deleted += dead[i] = t->step(nth(items, i));
    return deleted;
}

static size_t mark(void) {
    size_t deleted = update();
    for (size_t i = 0; i < count && t->has_then; i++)
        if (dead[i] && !t->then(nth(items, i))) dead[i] = false, deleted--;
    return deleted;
}

static size_t edit(void) {
    for (size_t i = 0; i < count; i++) t->step(nth(items, i));
    return count;
}

/* A member counts as unset if it follows what the element held before. */
static bool look_at(size_t index, const void *element) {
    static members got, wanted, over_ones;
    void *const plain = nth(items, SLOTS);
    if (!t->look(memset(plain, 0, t->element_size), nth(items, index))) return false;
    list(t->list_element, element, &got);
    list(t->list_element, plain, &wanted);

    const uint64_t trace_before = trace;
    const uint32_t calls_before = calls;
    t->look(memset(plain, 0xFF, t->element_size), nth(items, index));
    list(t->list_element, plain, &over_ones);
    trace = trace_before, calls = calls_before;

    for (size_t i = 0; i < got.count; i++)
        expect(got.values[i] == wanted.values[i],
               over_ones.values[i] == wanted.values[i] ? WRONG_VALUE : UNSET_MEMBER, got.names[i],
               index);
    return true;
}

static size_t output(void) {
    size_t shown = 0;
    for (size_t i = 0; i < count; i++)
        shown += look_at(i, (char *)buffer + shown * t->element_size);
    return shown;
}

static size_t spawn(void) {
    memset(nth(items, count), 0, NEWCOMERS * t->item_size);
    for (uint32_t i = 0; i < NEWCOMERS; i++) t->born(nth(items, count + i), i);
    return NEWCOMERS;
}

/* Each item starts as the one before it, and the first as a sample. */
static size_t evolve(size_t first, size_t n) {
    for (uint32_t i = 0; i < n; i++) {
        void *const item = nth(items, first + i);
        t->born(memcpy(item, i ? nth(items, first + i - 1) : samples, t->item_size), i);
    }
    return n;
}

static size_t set(void) { return evolve(0, count); }
static size_t add(void) { return evolve(count, NEWCOMERS); }

static size_t pack(void) {
    for (size_t i = 0; i < count; i++) expect_item(nth(buffer, i), i);
    return count;
}

/* Every rank is a whole number below 128. */
static size_t sort(void) {
    static float ranks[SLOTS];
    const uint64_t *next = buffer;
    for (size_t i = 0; i < count; i++) ranks[i] = t->rank(nth(items, i));
    for (int rank = 0; rank < 128; rank++)
        for (size_t i = 0; i < count; i++)
            if (ranks[i] == (float)rank) expect(*next++ == keys[i], WRONG_VALUE, "its place", i);
    return count;
}

static const struct {
    const char *name;
    size_t (*run)(void);
    size_t newcomers;
} models[PATHS] = {
    [UPDATE] = {"update", update, 0},
    [MARK] = {"mark", mark, 0},
    [OUTPUT] = {"output", output, 0},
    [SPAWN] = {"spawn", spawn, NEWCOMERS},
    [GET] = {"get", output, 0},
    [SET] = {"set", set, 0},
    [EDIT] = {"get and set", edit, 0},
    [ADD] = {"add", add, NEWCOMERS},
    [ADD_MANY] = {"add_many", spawn, NEWCOMERS},
    [PACK] = {"pack", pack, 0},
    [DELETE_IF] = {"delete_if", update, 0},
    [SORT] = {"sort_slots", sort, 0},
    [VALUES] = {"a loop over values", output, 0},
};

static void try_path(size_t p, size_t added, bool with_holes) {
    const size_t newcomers = models[p].newcomers;
    populate(added, with_holes);
    memset(buffer, 0xA5, count * t->element_size);

    trace = calls = 0;
    const size_t result = t->paths[p](array, buffer, keys, newcomers ? newcomers : count);
    const uint64_t path_trace = trace;
    const uint32_t path_calls = calls;

    trace = calls = 0;
    expect(models[p].run() == result, WRONG_VALUE, "the result", count);
    expect(calls == path_calls, WRONG_EFFECTS, "the counter", count);
    expect(trace == path_trace, WRONG_EFFECTS, "the opaque calls", count);
    expect_the_plain_array(newcomers);
    t->release(array);
}

/* The small populations end in a thin, a full and a nearly full tile. */
static bool takes_its_paths(void) {
    static const size_t small_counts[] = {3, 64 + 9, 64 + 64, 64 + 59};
    bool right = true;
    for (size_t i = 0; i < SLOTS; i++) t->randomise(nth(samples, i));
    for (size_t p = 0; p < PATHS; p++) {
        if (!t->paths[p]) continue;
        path_name = models[p].name, faults = 0;
        try_path(p, SLOTS, true);
        for (size_t i = 0; i < 4; i++) try_path(p, small_counts[i], false);
        right &= !faults;
    }
    return right;
}

static void *allocate(size_t size) {
    void *const memory = aligned_alloc(64, (size + 63) / 64 * 64);
    if (!memory) abort();
    return memset(memory, 0x5A, size);
}

int main(void) {
    int failures = 0;
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ); /* so that a crash shows how far it came */
    for (const trial *const *next = trials; (t = *next) != NULL; next++) {
        const size_t room = SLOTS * (t->item_size + t->element_size + 2 * sizeof(uint64_t));
        array = allocate(t->array_size), items = allocate(room), buffer = allocate(room);
        the_world.samples = samples = allocate(room);
        if (takes_its_paths())
            printf("ok %s\n", t->name);
        else
            failures++;
        free(array), free(items), free(buffer), free(samples);
    }
    return failures != 0;
}
