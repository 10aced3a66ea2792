/* libFuzzer's entry for load and load_with. Random bytes would seldom get past the header, so the
 * input makes a true image and then damages it. Its bytes are the kind, whether to trim and whether
 * to mend the checksum, a count of items, a share to delete, a change of length, and then edits of
 * three bytes each. */
#include "../unit/swarm/kinds.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

/* An edit writes a byte, or swaps 8 bytes with some before them, which may reorder the list. */
static void edit(image damaged, const uint8_t *how) {
    const size_t at = (how[0] + 256U * (how[1] / 2U)) % damaged.size, back = 4 * (size_t)how[2];
    if (how[1] % 2 == 0) damaged.bytes[at] = how[2];
    for (size_t i = at; how[1] % 2 && back <= at && i < at + 8 && i < damaged.size; i++) {
        const unsigned char moved = damaged.bytes[i];
        damaged.bytes[i] = damaged.bytes[i - back];
        damaged.bytes[i - back] = moved;
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    if (size < 4) return 0;
    const kind *const k = (bytes[0] % 2 ? tile_kinds : row_kinds)[bytes[0] / 2 % ORDERS];
    begin_test("fuzz");
    void *const a = swarm_open(k);
    swarm_fill(k, a, bytes[1] % 80, NULL);
    k->update(a, &(ruling){{bytes[2], bytes[2] % 101U}, NULL, 0});
    if (bytes[0] / 6 % 2) {
        EXPECT(k->trim(a));
        k->update(a, &(ruling){{bytes[1], bytes[1] % 32U}, NULL, 0});
    }
    const image saved = image_of(k, a);
    const size_t length = bytes[3] < 128 ? saved.size : saved.size + bytes[3] - 128 - 40;
    const image damaged = {zeroed(length), length};
    memcpy(damaged.bytes, saved.bytes, length < saved.size ? length : saved.size);
    for (size_t i = 4; i + 3 <= size; i += 3) edit(damaged, bytes + i);
    if (bytes[0] < 240) seal(damaged);

    if (bytes[1] < 128) k->release(a);
    if (try_to_load(k, a, damaged.bytes, length)) {
        swarm_fill(k, a, 70, NULL);
        k->update(a, &(ruling){{0, 50}, NULL, 0});
        EXPECT(k->check(a) && k->trim(a) && k->check(a));
    }
    try_to_load(k, a, bytes, size);
    zeroed_free(damaged.bytes);
    free(saved.bytes);
    swarm_close(k, a);
    expect_nothing_left();
    return 0;
}
