/* The macros that a program from writer.c calls for each type. The program is compiled twice: with
 * the flags under test for the TRY_ macros, and with -O0 -DPLAIN for TRIAL. */
#ifndef PATHS_H
#define PATHS_H

#include "trial.h"

#include <string.h>

/* What differs between the families SWARM and FIXED. */
#define SWARM_HAS_THEN true
#define FIXED_HAS_THEN false
#define SWARM_ADD(name, a, item) name##_add(a, item).bits
#define FIXED_ADD(name, a, item) name##_add(a, item)
#define SWARM_KEY(name, key) ((name##_id){key})
#define FIXED_KEY(name, key) (key)
#define SWARM_GET(name, a, key, item) name##_get(a, SWARM_KEY(name, key), item)
#define FIXED_GET(name, a, key, item) (name##_live(a, key) && (*(item) = name##_get(a, key), true))
#define SWARM_LIST(name, a, keys, n) \
    SPARR_FOREACH_ID(name, a, id) keys[n++] = id.bits
#define FIXED_LIST(name, a, keys, n) \
    SPARR_FOREACH_SLOT(name, a, slot) keys[n++] = slot
#define SWARM_FREE(name, a) name##_free(a)
#define FIXED_FREE(name, a)

#define TRIAL(name, family, array)                                                                \
    static bool name##_step_one(void *r) { return name##_step(r, &the_world); }                   \
    static bool name##_then_one(void *r) { return name##_then(r, &the_world); }                   \
    static bool name##_look_one(void *e, const void *r) { return name##_look(e, r, &the_world); } \
    static void name##_born_one(void *r, uint32_t i) { name##_born(r, i, &the_world); }           \
    static float name##_rank_one(const void *r) { return name##_rank(r, NULL); }                  \
    static uint64_t name##_add_one(void *a, const void *r) {                                      \
        return family##_ADD(name, a, *(const name##_item *)r);                                    \
    }                                                                                             \
    static bool name##_get_one(const void *a, uint64_t key, void *r) {                            \
        return family##_GET(name, a, key, (name##_item *)r);                                      \
    }                                                                                             \
    static size_t name##_list_keys(const void *a, uint64_t *keys) {                               \
        size_t n = 0;                                                                             \
        family##_LIST(name, (const name *)a, keys, n);                                            \
        return n;                                                                                 \
    }                                                                                             \
    static void name##_remove(void *a, uint64_t key) {                                            \
        name##_delete(a, family##_KEY(name, key));                                                \
    }                                                                                             \
    static void name##_release(void *a) { family##_FREE(name, a); }                               \
    extern path *const name##_paths[];                                                            \
    static const trial name##_trial = {                                                           \
        #name " on " array,     name##_paths,    family##_HAS_THEN, sizeof(name##_item),          \
        sizeof(name##_element), sizeof(name),    name##_list_item,  name##_list_element,          \
        name##_randomise,       name##_step_one, name##_then_one,   name##_look_one,              \
        name##_born_one,        name##_rank_one, name##_add_one,    name##_get_one,               \
        name##_list_keys,       name##_remove,   name##_release};

#define PATH(f) static size_t f(void *a, void *buffer, const uint64_t *keys, size_t n)

#define TRY_UPDATE(name, family) \
    PATH(name##_UPDATE) { return name##_run(a, &the_world); }

/* NO_RANGES is for a header whose SPARR_UPDATE has no f_range. That path is then NULL. */
#define TRY_MARK(name, family) TRY_MARK_ON_##family(name)
#define TRY_MARK_ON_SWARM(name)                                                          \
    INLINED bool name##_then_call(name##_item *r, void *w) { return name##_then(r, w); } \
    PATH(name##_MARK) {                                                                  \
        for (size_t part = 0; part < 3; part++) name##_run_mark(a, &the_world, part, 3); \
        return name##_delete_marked(a, name##_then_call, &the_world);                    \
    }
#ifdef NO_RANGES
#define TRY_MARK_ON_FIXED(name) enum { name##_MARK = 0 };
#else
#define TRY_MARK_ON_FIXED(name)                                                       \
    PATH(name##_MARK) {                                                               \
        uint64_t marks[SLOTS / 64];                                                   \
        for (size_t begin = 0; begin < SLOTS; begin += SLOTS / 5)                     \
            name##_run_range((name *)a, begin, begin + SLOTS / 5, &the_world, marks); \
        return name##_delete_marked(a, marks);                                        \
    }
#endif

#define TRY_OUTPUT(name, family)                                         \
    SPARR_OUTPUT(name##_draw, name, name##_element, world, name##_look); \
    PATH(name##_OUTPUT) { return name##_draw(a, buffer, n, &the_world); }

#define TRY_SPAWN(name, family)                          \
    SPARR_SPAWN(name##_burst, name, world, name##_born); \
    PATH(name##_SPAWN) { return name##_burst(a, n, &the_world); }

/* The next five keep the item in a local variable, which the optimiser may take apart. */
#define TRY_VALUES(name, family)                               \
    PATH(name##_VALUES) {                                      \
        size_t count = 0;                                      \
        SPARR_FOREACH_VALUE(name, a, id, item) {               \
            name##_element element;                            \
            memset(&element, 0, sizeof element);               \
            if (name##_look(&element, &item, &the_world))      \
                ((name##_element *)buffer)[count++] = element; \
        }                                                      \
        return count;                                          \
    }

#define TRY_GET(name, family)                                                                      \
    PATH(name##_GET) {                                                                             \
        size_t count = 0;                                                                          \
        for (size_t i = 0; i < n; i++) {                                                           \
            name##_item item;                                                                      \
            name##_element element;                                                                \
            memset(&element, 0, sizeof element);                                                   \
            if (family##_GET(name, a, keys[i], &item) && name##_look(&element, &item, &the_world)) \
                ((name##_element *)buffer)[count++] = element;                                     \
        }                                                                                          \
        return count;                                                                              \
    }

#define TRY_SET(name, family)                                       \
    PATH(name##_SET) {                                              \
        name##_item item = *(const name##_item *)the_world.samples; \
        for (uint32_t i = 0; i < n; i++) {                          \
            name##_born(&item, i, &the_world);                      \
            name##_set(a, family##_KEY(name, keys[i]), item);       \
        }                                                           \
        return n;                                                   \
    }

#define TRY_EDIT(name, family)                                    \
    PATH(name##_EDIT) {                                           \
        for (size_t i = 0; i < n; i++) {                          \
            name##_item item;                                     \
            if (!family##_GET(name, a, keys[i], &item)) return i; \
            name##_step(&item, &the_world);                       \
            name##_set(a, family##_KEY(name, keys[i]), item);     \
        }                                                         \
        return n;                                                 \
    }

#define TRY_ADD(name, family)                                       \
    PATH(name##_ADD) {                                              \
        name##_item item = *(const name##_item *)the_world.samples; \
        for (uint32_t i = 0; i < n; i++) {                          \
            name##_born(&item, i, &the_world);                      \
            name##_add(a, item);                                    \
        }                                                           \
        return n;                                                   \
    }

#define TRY_ADD_MANY(name, family)                 \
    PATH(name##_ADD_MANY) {                        \
        name##_item *const items = buffer;         \
        for (uint32_t i = 0; i < n; i++) {         \
            memset(items + i, 0, sizeof *items);   \
            name##_born(items + i, i, &the_world); \
        }                                          \
        return name##_add_many(a, items, n);       \
    }

#define TRY_PACK(name, family) \
    PATH(name##_PACK) { return name##_pack(a, buffer, n); }

/* Every other run has a function of which nothing can be proven. */
#define TRY_DELETE_IF(name, family)                                                      \
    INLINED bool name##_hidden_call(name##_item *r, void *w) {                           \
        __asm__ volatile("" : : "r"(r) : "memory");                                      \
        return name##_step(r, w);                                                        \
    }                                                                                    \
    INLINED bool name##_step_call(name##_item *r, void *w) { return name##_step(r, w); } \
    PATH(name##_DELETE_IF) {                                                             \
        static unsigned turn;                                                            \
        return turn++ % 2 ? name##_delete_if(a, name##_step_call, &the_world)            \
                          : name##_delete_if(a, name##_hidden_call, &the_world);         \
    }

#define TRY_SORT(name, family) \
    SPARR_ORDERING(name);      \
    PATH(name##_SORT) { return name##_sort_slots(a, name##_rank, NULL, buffer); }

#endif
