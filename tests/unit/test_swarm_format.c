/* A swarm's ids, loop order, hash and image are a format: the same on every machine and in every
 * release. So the numbers here, and the images in tests/data/, never change. */
#include "suites.h"
#include "swarm/kinds.h"

#include <stdio.h>
#include <stdlib.h>

/* A frame adds and deletes by each means. Its history spans several blocks. */
static uint64_t play_a_frame(const kind *k, void *a, uint32_t frame) {
    const size_t first = (size_t)1000 * frame;
    const ruling few = {{frame, 10}, NULL, 0}, many = {{frame + 99, frame % 4 * 20}, NULL, 0};
    k->spawn(a, frame < 6 ? 70 : 5, &first);
    k->update(a, &few);
    const uint64_t id = k->add(a, item_with(first + 999));
    k->remove(a, k->first(a));
    k->mark(a, &many, 0, 1);
    k->delete_marked(a, NULL, NULL);
    return id;
}

enum { FRAMES = 9 };

static const struct {
    const char *file;
    uint64_t ids[FRAMES + 1], hash, hash_of_hashes;
} pinned[ORDERS] = {
    {"tests/data/swarm-packed.image",
     {0x23006, 0x46826, 0x6a026, 0x237288, 0xb10a6, 0xd48a6, 0x35f0e8, 0xdae26, 0x1bbf47, 0x1c1c87},
     UINT64_C(0x36a5d51ff5dcada8),
     UINT64_C(0xf6463b3c205e428d)},
    {"tests/data/swarm-birth.image",
     {0x23746, 0x8df47, 0x1a92c8, 0x8dc66, 0x162f67, 0x353668, 0x35f608, 0x36b628, 0x377668,
      0x1c1ec7},
     UINT64_C(0xe1f6ae3a0c9efb3b),
     UINT64_C(0x5fbd07cf251ea624)},
    {"tests/data/swarm-stable.image",
     {0x23006, 0x46826, 0x6a026, 0x8d866, 0xb10a6, 0xd4866, 0xd7906, 0xda926, 0xdd926, 0xe0986},
     UINT64_C(0x8b10acadb8613d00),
     UINT64_C(0x8398d0944af2998e)},
};

static void ids_and_hashes_are_as_pinned(const kind *k, void *a) {
    uint64_t hashes = 0;
    for (uint32_t frame = 0; frame <= FRAMES; frame++) {
        EXPECT_EQ(play_a_frame(k, a, frame), pinned[k->loops_in].ids[frame]);
        hashes = hashes * 31 + k->hash(a);
    }
    EXPECT_EQ(hashes, pinned[k->loops_in].hash_of_hashes);
}

static image stored_image(const char *path) {
    enum { ROOM = 8000 };
    FILE *const file = fopen(path, "rb");
    image stored = {malloc(ROOM), 0};
    if (!file || !stored.bytes) perror(path), abort();
    stored.size = fread(stored.bytes, 1, ROOM, file);
    fclose(file);
    return stored;
}

static void save_writes_the_stored_image(const kind *k, void *a) {
    for (uint32_t frame = 0; frame < FRAMES; frame++) play_a_frame(k, a, frame);
    expect_image(k, a, stored_image(pinned[k->loops_in].file));
}

static void a_game_goes_on_from_the_stored_image(const kind *k, void *a) {
    const image stored = stored_image(pinned[k->loops_in].file);
    EXPECT(try_to_load(k, a, stored.bytes, stored.size));
    free(stored.bytes);
    EXPECT_EQ(k->hash(a), pinned[k->loops_in].hash);
    EXPECT_EQ(play_a_frame(k, a, FRAMES), pinned[k->loops_in].ids[FRAMES]);
}

/* The same game, trimmed before its last frame. Only stable order's image is then still of
 * version 1. */
static const struct {
    const char *file;
    uint8_t version;
    uint64_t hash_of_ids;
} trimmed[ORDERS] = {{"tests/data/swarm-packed-trimmed.image", 2, UINT64_C(0x26bbc465314c3807)},
                     {"tests/data/swarm-birth-trimmed.image", 2, UINT64_C(0x3faa7ef0f1008698)},
                     {"tests/data/swarm-stable-trimmed.image", 1, UINT64_C(0x65880fc19f940fc2)}};

static void a_trimmed_game_is_saved_and_goes_on_as_stored(const kind *k, void *a) {
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        if (frame == FRAMES - 1) EXPECT(k->trim(a));
        play_a_frame(k, a, frame);
    }
    expect_image(k, a, stored_image(trimmed[k->loops_in].file));
    const image stored = stored_image(trimmed[k->loops_in].file);
    void *const loaded = swarm_open(k);
    uint64_t ids = 0;
    EXPECT(stored.bytes[8] == trimmed[k->loops_in].version &&
           try_to_load(k, loaded, stored.bytes, stored.size));
    for (size_t i = 0; i < 400; i++) {
        const uint64_t id = k->add(loaded, item_with(i));
        EXPECT_EQ(k->add(a, item_with(i)), id);
        ids = ids * 31 + id;
    }
    EXPECT_EQ(ids, trimmed[k->loops_in].hash_of_ids);
    swarm_close(k, loaded);
    free(stored.bytes);
}

void test_swarm_format(void) {
    RUN_ON_SWARMS(ids_and_hashes_are_as_pinned);
    RUN_ON_SWARMS(save_writes_the_stored_image);
    RUN_ON_SWARMS(a_game_goes_on_from_the_stored_image);
    RUN_ON_SWARMS(a_trimmed_game_is_saved_and_goes_on_as_stored);
}
