/* The six kinds of swarm behind one interface, so that a test is written once and runs on them all.
 * An id is given as its bits. */
#ifndef SWARM_KINDS_H
#define SWARM_KINDS_H

#include "../subject.h"

typedef enum { ANY_ORDER, BIRTH_ORDER, SLOT_ORDER, ORDERS } order;

/* Returns false to break. */
typedef bool id_body(uint64_t id, void *ctx);
typedef bool item_callback(item *value, void *ctx);

/* The context of a kernel that hands its work to a callback, and so may have any side effect. */
typedef struct {
    item_callback *fn;
    void *ctx;
} errand;

typedef bool converter(item *value, const void *old, size_t old_size, void *ctx);

/* A reduction's value. Merging in any other order than the promised one changes both members. */
typedef struct {
    uint32_t mixed;
    float sum;
} digest;

static inline digest digest_of(uint32_t number) {
    const digest value = {number, 1.0F / (float)(int32_t)(number % 1000 + 1)};
    return value;
}

static inline void merge_digests(digest *into, const digest *value) {
    into->mixed = (into->mixed ^ into->mixed >> 7) * 31 + value->mixed;
    into->sum += value->sum;
}

/* Holds a total to that of the items with those numbers, or to digest_of(0) if there are none. */
void expect_total(digest total, const uint32_t *numbers, size_t count);

typedef struct {
    const char *name;
    order loops_in;
    size_t struct_size;

    uint64_t (*add)(void *a, item value);
    bool (*remove)(void *a, uint64_t id), (*live)(const void *a, uint64_t id);
    bool (*get)(const void *a, uint64_t id, item *out), (*set)(void *a, uint64_t id, item value);
    uint64_t (*first)(const void *a), (*hash)(const void *a);
    uint64_t (*mismatch)(const void *a, const void *b);
    size_t (*count)(const void *a), (*capacity)(const void *a), (*bytes)(const void *a);
    void (*clear)(void *a), (*release)(void *a), (*set_limit)(void *a, size_t n);
    bool (*check)(const void *a), (*copy)(void *dst, const void *src);
    bool (*reserve)(void *a, size_t n), (*init)(void *a, void *memory, size_t size, size_t n);
    bool (*trim)(void *a);
    size_t (*bytes_for)(size_t n), (*part_start)(const void *a, size_t part, size_t parts);
    size_t (*add_many)(void *a, const item *items, size_t count);
    size_t (*pack)(const void *a, item *items, size_t max);
    size_t (*save)(const void *a, void *out, size_t max);
    bool (*load)(void *a, const void *image, size_t size);
    bool (*load_with)(void *a, const void *image, size_t size, converter *convert, void *ctx);
    size_t (*delete_if)(void *a, item_callback *fn, void *ctx);
    size_t (*delete_marked)(void *a, item_callback *then, void *ctx);
    void (*loop_ids)(const void *a, id_body *body, void *ctx);
    /* This one holds each value to what get gives. */
    void (*loop_values)(const void *a, id_body *body, void *ctx);

    /* These have no side effects, and act as judge does. The output has the number of each item
     * that the rule would spare, and the reduction its digest. */
    size_t (*update)(void *a, const ruling *ctx);
    void (*mark)(void *a, const ruling *ctx, size_t part, size_t parts);
    size_t (*output)(const void *a, uint32_t *out, size_t max, const ruling *ctx);
    size_t (*output_part)(const void *a, uint32_t *out, size_t max, const ruling *ctx, size_t part,
                          size_t parts);
    size_t (*reduce)(const void *a, digest *total, const ruling *ctx);
    /* Item i is item_with(*first + i). */
    size_t (*spawn)(void *a, size_t count, const size_t *first);

    /* These run an errand. The output has the number of each item for which that gives false, and
     * its errand must not write through the pointer. Item i of the spawn has the number i. */
    size_t (*update_by)(void *a, const errand *ctx);
    void (*mark_by)(void *a, const errand *ctx, size_t part, size_t parts);
    size_t (*output_by)(const void *a, uint32_t *out, size_t max, const errand *ctx);
    size_t (*reduce_by)(const void *a, digest *total, const errand *ctx);
    size_t (*spawn_by)(void *a, size_t count, const errand *ctx);

    /* NULL on tiles */
    item *(*ptr)(void *a, uint64_t id);
    const item *(*ptr_const)(const void *a, uint64_t id);
    uint64_t (*id_of)(const void *a, const item *p);
    void (*loop_rows)(void *a, id_body *body, void *ctx);
    void (*loop_const_rows)(const void *a, id_body *body, void *ctx);
} kind;

extern const kind *const row_kinds[ORDERS], *const tile_kinds[ORDERS];

void *swarm_open(const kind *k);
void swarm_close(const kind *k, void *a);

/* Adds item_with(i) for each i below count, and gives their ids unless `ids` is NULL. */
void swarm_fill(const kind *k, void *a, size_t count, uint64_t *ids);

typedef struct {
    unsigned char *bytes; /* for free */
    size_t size;
} image;
image image_of(const kind *k, const void *a);

/* Frees `wanted`. */
void expect_image(const kind *k, const void *a, image wanted);

/* Refuses an old item of another size, and copies any other. */
converter convert_as_is;

/* Makes an image's checksum right. */
void seal(image damaged);

/* Gives what load gives, with which load_with must agree. A refusal must change nothing. Otherwise
 * the swarm must be whole, save the same bytes, and take no more memory than their number
 * justifies. */
bool try_to_load(const kind *k, void *a, const unsigned char *bytes, size_t size);

/* Runs a test on an empty swarm of each kind, which must be whole afterwards. */
#define RUN_ON_SWARMS(test) run_on_swarms(test, #test)
void run_on_swarms(void (*test)(const kind *, void *), const char *name);

#endif
