/* hash, mismatch and save treat padding as zeros, under a compiler that can name it. */
#include "keeping_memory.h"

#include <stdio.h>
#include <string.h>

/* It has padding between members, in a member, among bits and at its end. */
typedef struct {
    uint8_t kind;
    uint32_t number;
    struct {
        uint16_t count;
        uint8_t flag;
    } inner[2];
    unsigned low : 3;
    double x;
    uint8_t last;
} padded;

enum { COUNT = 70, IMAGE = 100 + COUNT * (sizeof(padded) + 12) };
static padded clean[COUNT], dirty[COUNT], changed[COUNT];

static void make_items(padded *items, int filler) {
    memset(items, filler, COUNT * sizeof *items);
    for (uint8_t i = 0; i < (uint8_t)COUNT; i++) {
        padded *const p = &items[i];
        p->kind = p->last = p->inner[0].flag = p->inner[1].flag = i;
        p->inner[0].count = p->inner[1].count = i;
        p->number = i, p->low = i & 7U, p->x = i;
    }
}

#define SWARM_KINDS(X)                  \
    X(packed_rows, SPARR_PACKED_ROWS)   \
    X(birth_rows, SPARR_BIRTH_ROWS)     \
    X(stable_rows, SPARR_STABLE_ROWS)   \
    X(packed_tiles, SPARR_PACKED_TILES) \
    X(birth_tiles, SPARR_BIRTH_TILES)   \
    X(stable_tiles, SPARR_STABLE_TILES)
#define FIXED_KINDS(X)                        \
    X(bitmap, SPARR_BITMAP)                   \
    X(slot_map, SPARR_SLOT_MAP)               \
    X(tiles, SPARR_TILES)                     \
    X(chunks, SPARR_CHUNK)                    \
    X(static_chunks, SPARR_STATIC_CHUNK)      \
    X(list, SPARR_LINKED_LIST)                \
    X(unordered, SPARR_UNORDERED_LINKED_LIST) \
    X(reordering, SPARR_REORDERING)

/* Three arrays of each type, for the three lists of items */
#define DEFINE_FILLING(name)                                                             \
    static name name##_clean, name##_dirty, name##_changed;                              \
    static void fill_##name(void) {                                                      \
        snprintf(context, sizeof context, #name);                                        \
        name##_clear(&name##_clean), name##_add_many(&name##_clean, clean, COUNT);       \
        name##_clear(&name##_dirty), name##_add_many(&name##_dirty, dirty, COUNT);       \
        name##_clear(&name##_changed), name##_add_many(&name##_changed, changed, COUNT); \
    }
#define DEFINE_SWARM(name, kind)     \
    SPARR_SWARM(name, padded, kind); \
    DEFINE_FILLING(name)
#define DEFINE_FIXED(name, generator) \
    generator(name, padded, COUNT);   \
    DEFINE_FILLING(name)
SWARM_KINDS(DEFINE_SWARM)
FIXED_KINDS(DEFINE_FIXED)

static void hash_ignores_padding(void) {
#define TRY_HASH(name, unused)                                         \
    fill_##name();                                                     \
    EXPECT_EQ(name##_hash(&name##_dirty), name##_hash(&name##_clean)); \
    EXPECT(name##_hash(&name##_changed) != name##_hash(&name##_clean));
    SWARM_KINDS(TRY_HASH)
    FIXED_KINDS(TRY_HASH)
}

static void mismatch_ignores_padding(void) {
#define TRY_SWARM(name, unused)                                       \
    fill_##name();                                                    \
    EXPECT_EQ(name##_mismatch(&name##_dirty, &name##_clean).bits, 0); \
    EXPECT(name##_mismatch(&name##_dirty, &name##_changed).bits);
#define TRY_FIXED(name, unused)                                           \
    fill_##name();                                                        \
    EXPECT_EQ(name##_mismatch(&name##_dirty, &name##_clean), SPARR_NONE); \
    EXPECT_EQ(name##_mismatch(&name##_dirty, &name##_changed), COUNT - 1);
    SWARM_KINDS(TRY_SWARM)
    FIXED_KINDS(TRY_FIXED)
}

/* The items are the last part of an image but for its checksum. */
static void save_writes_padding_as_zeros(void) {
    static unsigned char image[IMAGE];
    size_t size;
#define TRY_SAVE(name, unused)                                                                \
    fill_##name();                                                                            \
    size = name##_save(&name##_dirty, image, IMAGE);                                          \
    EXPECT_EQ(memcmp(image + size - 8 - sizeof clean, (const void *)clean, sizeof clean), 0); \
    EXPECT(name##_load(&name##_changed, image, size));
    SWARM_KINDS(TRY_SAVE)
}

/* A column's field may have padding of its own. */
#define PADDED_FIELDS(X) \
    X(uint8_t, tag)      \
    X(padded, body)
SPARR_COLUMNS(columns, PADDED_FIELDS, COUNT);

static void columns_ignore_the_padding_in_a_field(void) {
    static columns a, b;
    for (size_t i = 0; i < COUNT; i++) {
        const columns_item blank = {0};
        memcpy(&a.col.body[columns_add(&a, blank)], &clean[i], sizeof(padded));
        memcpy(&b.col.body[columns_add(&b, blank)], &dirty[i], sizeof(padded));
    }
    EXPECT_EQ(columns_hash(&a), columns_hash(&b));
    EXPECT_EQ(columns_mismatch(&a, &b), SPARR_NONE);
}

int main(void) {
    make_items(clean, 0), make_items(dirty, 0xee), make_items(changed, 0x11);
    changed[COUNT - 1].low ^= 4;
    RUN_KEEPING_MEMORY(hash_ignores_padding);
    RUN_KEEPING_MEMORY(mismatch_ignores_padding);
    RUN_KEEPING_MEMORY(save_writes_padding_as_zeros);
    RUN_KEEPING_MEMORY(columns_ignore_the_padding_in_a_field);
    return 0;
}
