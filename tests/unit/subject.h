/* Every variant at several capacities, behind one interface on slots, so that a test is written
 * once and runs on them all. */
#ifndef SUBJECT_H
#define SUBJECT_H

#include "check.h"

/* Bytes only, so that hashes are the same on every machine; 13, so that items straddle words. */
typedef struct {
    uint8_t at[4];
} four_bytes;
typedef struct {
    uint8_t at[8];
} eight_bytes;
#define ITEM_FIELDS(X) \
    X(four_bytes, id)  \
    X(uint8_t, age)    \
    X(eight_bytes, noise)
#define ITEM_MEMBER(type, field) type field;
typedef struct {
    ITEM_FIELDS(ITEM_MEMBER)
} item;

item item_with(size_t id);

static inline uint32_t id_of(item value) {
    const uint8_t *const at = value.id.at;
    return (uint32_t)at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

/* A frame ages each item, and kills about `percent` in a hundred. */
typedef struct {
    uint32_t salt, percent;
} rule;

static inline bool judge_inline(item *value, const rule *by) {
    uint64_t random = id_of(*value) ^ by->salt;
    value->age++;
    return random_below(&random, 100) < by->percent;
}

/* The same in another file, so that a kernel that calls it runs in a plain loop. */
bool judge(item *value, const rule *by);

/* The context of a swarm's kernel. If `allowed` is set, the kernel fails the test when it is
 * given an item that is not among those, which are sorted by their bytes. */
typedef struct {
    rule by;
    const item *allowed;
    size_t allowed_count;
} ruling;
bool judge_purely(item *value, const ruling *ctx);
int compare_items(const void *a, const void *b);

/* The context of a subject's kernel. `allowed` is NULL, or has a 1 for each bucket that holds a
 * live item, and a 0 for the others, which are most. */
typedef struct {
    rule by;
    uint8_t *allowed;
    size_t buckets;
} guarded_rule;

static inline size_t bucket_of(const item *value, size_t buckets) {
    uint64_t random = (uint64_t)id_of(*value) << 8 | value->age;
    return random_below(&random, buckets);
}

/* A kernel may run on holes only if it has no side effects, so this cannot report a value that no
 * live item has. It divides by zero instead. */
static inline bool judge_guarded(item *value, const guarded_rule *ctx) {
    if (ctx->allowed)
        value->age = (uint8_t)(value->age / ctx->allowed[bucket_of(value, ctx->buckets)]);
    return judge_inline(value, &ctx->by);
}

/* What a subject's output makes of an item. It does not write `unset`. */
typedef struct {
    uint32_t id_plus_ctx, unset;
} badge;

/* A key for sort_slots: of either sign, with all its bytes in use, and with many ties. */
typedef struct {
    uint32_t salt, distinct;
    size_t *calls;
} sorting;
float sort_key(item value, const sorting *by);

/* Returns false to break. */
typedef bool loop_body(size_t slot, void *ctx);
typedef void span_body(size_t first, size_t count, const item *items, void *ctx);

enum {
    ORDERED = 1,
    UNORDERED = 2,
    PACKED = 4,
    ANY = ORDERED | UNORDERED | PACKED,
    POINTERS = 8, /* all but ColumnSA and TileSA */
    HANDLES = 16,
    CHUNKS_ON_HEAP = 32,
    ORDERING = 64 /* built on the bitmap, and given SPARR_ORDERING */
};

typedef struct {
    const char *name;
    unsigned traits;
    size_t slots, chunk_size;

    void *(*open)(void);
    void (*close)(void *a);
    void (*clear)(void *a);
    bool (*check)(const void *a);
    size_t (*count)(const void *a), (*capacity)(const void *a), (*bytes)(const void *a);
    size_t (*next)(const void *a, size_t slot);
    size_t (*add_many)(void *a, const item *items, size_t count);
    size_t (*pack)(const void *a, item *items, size_t max);
    bool (*copy)(void *dst, const void *src);
    uint64_t (*hash)(const void *a);
    size_t (*mismatch)(const void *a, const void *b);

    size_t (*add)(void *a, item value);
    void (*remove)(void *a, size_t slot);
    bool (*get)(const void *a, size_t slot, item *out);
    void (*set)(void *a, size_t slot, item value);
    size_t (*delete_if)(void *a, rule by);
    size_t (*update)(void *a, const guarded_rule *ctx);
    size_t (*output)(const void *a, badge *out, size_t max, const uint32_t *ctx);
    void (*loop)(void *a, loop_body *body, void *ctx);
    void (*loop_const)(const void *a, loop_body *body, void *ctx);

    /* ORDERED */
    bool (*add_at)(void *a, size_t slot, item value);
    void (*mark_if)(void *a, size_t begin, size_t end, rule by, uint64_t *marks);
    size_t (*delete_marked)(void *a, const uint64_t *marks);
    void (*update_range)(void *a, size_t begin, size_t end, const guarded_rule *ctx,
                         uint64_t *marks);
    void (*loop_marked)(const void *a, const uint64_t *marks, loop_body *body, void *ctx);

    /* ORDERING */
    size_t (*append)(void *a, item value);
    size_t (*compact)(void *a, void (*moved)(size_t from, size_t to, void *ctx), void *ctx);
    size_t (*prev)(const void *a, size_t slot);
    size_t (*sort_slots)(const void *a, const sorting *by, uint64_t *slots);

    /* POINTERS */
    item *(*at)(void *a, size_t slot);
    size_t (*index)(const void *a, const item *p);
    void (*delete_pointer)(void *a, item *p);
    size_t (*delete_by)(void *a, bool (*fn)(item *, void *), void *ctx);
    void (*spans)(void *a, span_body *body, void *ctx);

    /* HANDLES */
    sparr_handle (*handle)(const void *a, const item *p);
    item *(*resolve)(void *a, sparr_handle handle);
    const item *(*resolve_const)(const void *a, sparr_handle handle);
    uint32_t (*generation)(const void *a, size_t slot);
    void (*set_generation)(void *a, size_t slot, uint32_t generation);
} subject;

extern const subject *const subjects[];
extern const size_t subject_count;

/* Runs a test on a fresh array of each subject that has one of the traits and enough slots. The
 * array must be whole afterwards. */
#define RUN_ON(traits, least_slots, test) run_on(traits, least_slots, test, #test)
void run_on(unsigned traits, size_t least_slots, void (*test)(const subject *, void *),
            const char *name);

/* A context that holds a kernel to the values of the live items. The caller frees `allowed`. */
guarded_rule guard(const subject *s, const void *a, rule by);

/* Adds items with the ids 0 to count - 1. */
void fill(const subject *s, void *a, size_t count);

#endif
