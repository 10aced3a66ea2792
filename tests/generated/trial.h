/* What a program from writer.c stands on. It gives each of its types to trial.c as a `trial`. */
#ifndef TRIAL_H
#define TRIAL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { SLOTS = 65 * 64 };

typedef struct {
    float x, y;
} vec2;
typedef struct {
    float x, y, z;
} vec3;
typedef struct {
    uint8_t at[43];
} label;
typedef struct {
    uint8_t at[300];
} essay;
typedef union {
    uint64_t whole;
    uint8_t bytes[8];
} overlay;
typedef enum { DARK, LIGHT } shade;
typedef const int32_t *prime_pointer;
typedef struct {
    float drag;
    int32_t shift, limit, ramp[8];
    uint32_t large;
    const void *samples; /* SLOTS random items */
} world;

extern world the_world;
extern const int32_t primes[8];

/* Inlined whatever its length, so that it meets the vectoriser. */
#define INLINED static inline __attribute__((always_inline))
#define WHOLE(number) ((int32_t)(number)&127)

static inline void bump(int32_t *number, int32_t by) { *number += by; }

/* The side effects: a counter that the compiler sees, and a call that it cannot see into. */
extern uint32_t calls;
void notice(const void *item_or_null);

uint64_t draw(void);

/* A `lister` gives each member to one of the two functions. */
typedef void lister(const void *object);
void take_in(const char *member, uint64_t number);
void take_in_float(const char *member, double number);

/* A path takes the items through one part of the library. A key is an id's bits or a slot, and
 * `keys` lists the n items in loop order. A path that adds items adds n. */
typedef size_t path(void *a, void *buffer, const uint64_t *keys, size_t n);
enum {
    UPDATE,
    MARK,
    OUTPUT,
    SPAWN,
    GET,
    SET,
    EDIT,
    ADD,
    ADD_MANY,
    PACK,
    DELETE_IF,
    SORT,
    VALUES,
    PATHS
};

/* Only the paths are optimised, so the rest is cheap to compile and safe from the optimiser. */
typedef struct {
    const char *name;
    path *const *paths; /* NULL for those that the type does not take */
    bool has_then;      /* in delete_marked */
    size_t item_size, element_size, array_size;
    lister *list_item, *list_element;
    void (*randomise)(void *item);

    /* The type's random functions. */
    bool (*step)(void *item), (*then)(void *item), (*look)(void *element, const void *item);
    void (*born)(void *item, uint32_t i);
    float (*rank)(const void *item);

    /* What sets an array up, and reads it back. */
    uint64_t (*add)(void *a, const void *item);
    bool (*get)(const void *a, uint64_t key, void *item);
    size_t (*list_keys)(const void *a, uint64_t *keys);
    void (*remove)(void *a, uint64_t key), (*release)(void *a);
} trial;

/* The list ends with NULL. */
extern const trial *const trials[];

#endif
