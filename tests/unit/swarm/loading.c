/* What load and load_with must do with any bytes at all. */
#include "kinds.h"

#include <stdlib.h>
#include <string.h>

/* load_with also takes an image of another item size, if that has no item to refuse. */
static void expect_load_with_to_agree(const kind *k, image before, image given, bool loads) {
    void *const twin = swarm_open(k);
    EXPECT(k->load(twin, before.bytes, before.size));
    const bool loaded = k->load_with(twin, given.bytes, given.size, convert_as_is, NULL);
    EXPECT(k->check(twin) && (loaded == loads || (loaded && k->count(twin) == 0)));
    const image after = image_of(k, twin), wanted = loaded ? given : before;
    EXPECT(loaded != loads ||
           (after.size == wanted.size && memcmp(after.bytes, wanted.bytes, after.size) == 0));
    free(after.bytes);
    swarm_close(k, twin);
}

bool try_to_load(const kind *k, void *a, const unsigned char *bytes, size_t size) {
    /* In memory of just its size, so that a sanitizer sees a read past its end. */
    const image given = {memcpy(malloc(size + !size), bytes, size), size};
    const image before = image_of(k, a);
    const size_t bytes_before = k->bytes(a);
    const bool loaded = k->load(a, given.bytes, size);
    EXPECT(k->check(a));
    expect_load_with_to_agree(k, before, given, loaded);
    expect_image(k, a, loaded ? given : before);
    free(loaded ? before.bytes : given.bytes);

    /* An index takes 12 bytes of an image. Slots come in blocks, and may double. */
    const size_t slots = 2 * (size / 12 + 64);
    EXPECT(k->bytes(a) <= bytes_before + (loaded ? slots * (sizeof(item) + 3 + 17) : 0));
    return loaded;
}
