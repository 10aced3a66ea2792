/* A stable radix sort of numbers by float keys, in O(count). An entry is one uint64_t, with the
 * key's rank in its high half and the number in its low half. */
#pragma once

#include "hints.h"
#include "memory.h"

/* Ranks rise as keys do, with -0 as 0 and every NaN last. This looks only at the key's bits,
 * because under -ffast-math a comparison cannot find a NaN. */
SPARR_INLINE_ uint64_t sparr_radix_entry_(float key, size_t number) {
    const uint32_t sign = UINT32_C(1) << 31, infinity = UINT32_C(0x7f800000);
    uint32_t bits;
    SPARR_MEMCPY_(&bits, &key, sizeof bits);
    const uint32_t size = bits & ~sign, rank = bits & sign ? sign - size : sign + size;
    return (uint64_t)(size > infinity ? UINT32_MAX : rank) << 32 | number;
}

/* Sorts the entries, and leaves just their numbers. `entries` has room for twice the count, and
 * each of four passes moves them to its other half, in the order of one byte of the rank. */
SPARR_OUTLINE_ void sparr_radix_sort_(uint64_t *entries, size_t count) {
    uint32_t places[4][256];
    if (count == 0) return;
    SPARR_MEMSET_(places, 0, sizeof places);
    for (size_t i = 0; i < count; i++) {
        const uint32_t rank = (uint32_t)(entries[i] >> 32);
        SPARR_UNROLL_
        for (unsigned pass = 0; pass < 4; pass++) places[pass][rank >> 8 * pass & 255]++;
    }
    for (unsigned pass = 0; pass < 4; pass++) {
        const uint64_t *const from = entries + pass % 2 * count;
        uint64_t *const to = entries + (pass + 1) % 2 * count;
        const uint64_t kept = pass == 3 ? UINT32_MAX : UINT64_MAX;
        uint32_t *const place = places[pass], before = 0;
        for (size_t byte = 0; byte < 256; byte++) {
            const uint32_t with_this_byte = place[byte];
            place[byte] = before;
            before += with_this_byte;
        }
        for (size_t i = 0; i < count; i++)
            to[place[from[i] >> (32 + 8 * pass) & 255]++] = from[i] & kept;
    }
}

/* Lists 0 to n - 1 in `order` by rising key. The keys lie `stride` bytes apart, and `scratch` has
 * room for 2 * n. */
SPARR_FN_ void sparr_sort_order(const float *keys, size_t stride, size_t n, uint32_t *order,
                                uint64_t *scratch) {
    for (size_t i = 0; i < n; i++) {
        float key;
        SPARR_MEMCPY_(&key, (const unsigned char *)keys + i * stride, sizeof key);
        scratch[i] = sparr_radix_entry_(key, i);
    }
    sparr_radix_sort_(scratch, n);
    for (size_t i = 0; i < n; i++) order[i] = (uint32_t)scratch[i];
}
