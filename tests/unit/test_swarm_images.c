/* Saving a swarm, and loading bytes that cannot be trusted. */
#include "suites.h"
#include "swarm/kinds.h"

#include <stdlib.h>

static bool trimmed; /* so that two of the items have borrowed an index */

/* Leaves three items and two other indices in the image, and other items in the swarm. */
static image small_image(const kind *k, void *a) {
    uint64_t ids[7];
    swarm_fill(k, a, trimmed ? 7 : 5, ids);
    if (trimmed) EXPECT(k->remove(a, ids[1]) && k->remove(a, ids[4]) && k->trim(a));
    k->remove(a, ids[2]);
    k->remove(a, ids[0]);
    const image saved = image_of(k, a);
    k->clear(a);
    swarm_fill(k, a, 1, NULL);
    return saved;
}

static void save_writes_nothing_unless_the_image_fits(const kind *k, void *a) {
    unsigned char out[200] = {0};
    swarm_fill(k, a, 3, NULL);
    const size_t size = k->save(a, NULL, sizeof out);
    EXPECT(k->save(a, out, size - 1) == size && out[0] == 0);
    EXPECT(k->save(a, out + 1, sizeof out - 1) == size && out[size + 1] == 0);
    EXPECT(k->load(a, out + 1, size) && !k->load(a, NULL, size) && !k->load(a, out + 1, size + 1));
}

static void every_cut_of_an_image_is_refused(const kind *k, void *a) {
    const image saved = small_image(k, a);
    for (size_t size = 0; size <= saved.size; size++)
        EXPECT_EQ(try_to_load(k, a, saved.bytes, size), size == saved.size);
    free(saved.bytes);
}

static void flip(image saved, size_t bit) { saved.bytes[bit / 8] ^= (uint8_t)(1U << bit % 8); }

static void every_flipped_bit_is_refused(const kind *k, void *a) {
    const image saved = small_image(k, a), before = image_of(k, a);
    for (size_t bit = 0; bit < 8 * saved.size; bit++) {
        flip(saved, bit);
        EXPECT(!k->load(a, saved.bytes, saved.size));
        flip(saved, bit);
    }
    expect_image(k, a, before);
    free(saved.bytes);
}

/* The first 24 bytes have the version, the order and the size of an item. */
static void a_forged_image_is_refused_or_gives_a_whole_swarm(const kind *k, void *a) {
    const image saved = small_image(k, a);
    for (size_t bit = 0; bit < 8 * (saved.size - 8 - 3 * sizeof(item)); bit++) {
        flip(saved, bit);
        seal(saved);
        EXPECT(!try_to_load(k, a, saved.bytes, saved.size) || bit / 8 >= 24);
        flip(saved, bit);
    }
    free(saved.bytes);
}

/* Lists the three indices in another order, as save would if it were its own. The first two are
 * live. */
static void list_in_order(image saved, const uint8_t order[3]) {
    for (size_t place = 0; place < 3; place++) {
        const size_t index = order[place];
        const uint64_t entry = place < 2 ? sparr_make_id_(index, index) : index;
        sparr_image_list_(saved.bytes + SPARR_AT_LIST_, 3, place, entry, index);
    }
    seal(saved);
}

/* In stable order an index is a slot. So the live ones ascend, and the last is live. */
static void a_list_that_stable_order_cannot_have_is_refused(const kind *k, void *a) {
    static const uint8_t orders[][3] = {{1, 2, 0}, {2, 0, 1}, {0, 1, 2}};
    uint64_t ids[3];
    swarm_fill(k, a, LENGTH(ids), ids);
    k->remove(a, ids[1]);
    const image saved = image_of(k, a);
    for (size_t i = 0; i < LENGTH(orders); i++) {
        list_in_order(saved, orders[i]);
        EXPECT_EQ(try_to_load(k, a, saved.bytes, saved.size), i == 0 || k->loops_in != SLOT_ORDER);
    }
    free(saved.bytes);
}

/* The three items have the indices 0, 1 and 2, and the last two of those are forged. */
static void borrowers_must_differ_and_fit_the_version(const kind *k, void *a) {
    static const struct {
        uint32_t second, third;
        uint8_t version;
        bool whole;
    } cases[] = {{9, 3, 2, true},  {1, 3, 2, true},  {9, 3, 1, false},
                 {1, 2, 2, false}, {9, 3, 3, false}, {9, 9, 2, false},
                 {3, 9, 2, false}, {9, 1, 2, false}, {1, INT32_MAX, 2, false}};
    swarm_fill(k, a, 3, NULL);
    const image saved = image_of(k, a);
    for (size_t i = 0; i < LENGTH(cases); i++) {
        saved.bytes[SPARR_AT_VERSION_] = cases[i].version;
        sparr_image_list_(saved.bytes + SPARR_AT_LIST_, 3, 1, sparr_make_id_(1, cases[i].second),
                          1);
        sparr_image_list_(saved.bytes + SPARR_AT_LIST_, 3, 2, sparr_make_id_(1, cases[i].third), 2);
        seal(saved);
        EXPECT_EQ(try_to_load(k, a, saved.bytes, saved.size),
                  cases[i].whole && k->loops_in != SLOT_ORDER);
    }
    free(saved.bytes);
}

static void an_image_suits_the_rows_and_tiles_of_its_order_alone(const kind *k, void *a) {
    const image saved = small_image(k, a);
    for (size_t i = 0; i < (size_t)2 * ORDERS; i++) {
        const kind *const other = (i % 2 ? tile_kinds : row_kinds)[i / 2];
        void *const b = swarm_open(other);
        EXPECT_EQ(try_to_load(other, b, saved.bytes, saved.size), other->loops_in == k->loops_in);
        swarm_close(other, b);
    }
    free(saved.bytes);
}

SPARR_SWARM(letters, char, SPARR_PACKED_ROWS);

/* An empty swarm's image has the same length whatever its items. */
static void an_image_of_another_item_size_is_refused(const kind *k, void *a) {
    static letters other;
    unsigned char bytes[100];
    EXPECT(!try_to_load(k, a, bytes, letters_save(&other, bytes, sizeof bytes)));
}

void test_swarm_images(void) {
    RUN_ON_SWARMS(save_writes_nothing_unless_the_image_fits);
    for (int version = 1; version <= 2; version++) {
        trimmed = version == 2;
        RUN_ON_SWARMS(every_cut_of_an_image_is_refused);
        RUN_ON_SWARMS(every_flipped_bit_is_refused);
        RUN_ON_SWARMS(a_forged_image_is_refused_or_gives_a_whole_swarm);
    }
    RUN_ON_SWARMS(borrowers_must_differ_and_fit_the_version);
    RUN_ON_SWARMS(a_list_that_stable_order_cannot_have_is_refused);
    RUN_ON_SWARMS(an_image_suits_the_rows_and_tiles_of_its_order_alone);
    RUN_ON_SWARMS(an_image_of_another_item_size_is_refused);
}
