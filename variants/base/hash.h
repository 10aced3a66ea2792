/* The hash of one item; an array's hash is the sum over its live items. Users store and exchange
 * these values, so they never change: docs/formats.md defines them. */
#pragma once

#include "bits.h"

/* Little-endian on every machine. Compilers make one load of it. */
SPARR_INLINE_ uint64_t sparr_load32_(const unsigned char *bytes) {
    return (uint32_t)bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 |
           (uint32_t)bytes[3] << 24;
}

/* The last 1 to 7 bytes of an item, filled up with zeros. */
SPARR_INLINE_ uint64_t sparr_load_tail_(const unsigned char *bytes, size_t size) {
    uint64_t word = size >= 4 ? sparr_load32_(bytes) : 0;
    for (size_t i = size / 4 * 4; i < size; i++) word |= (uint64_t)bytes[i] << 8 * i;
    return word;
}

/* SplitMix64's output function. It is one-to-one, so a change within a word always shows. */
SPARR_INLINE_ uint64_t sparr_mix_(uint64_t x) {
    x = (x ^ x >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    x = (x ^ x >> 27) * UINT64_C(0x94d049bb133111eb);
    return x ^ x >> 31;
}

/* Each 8 bytes are mixed with a key made from their place in the array. No step waits for the one
 * before, so the processor can overlap the multiplies. */
SPARR_INLINE_ uint64_t sparr_hash_item_(const void *item, size_t size, size_t slot) {
    const uint64_t stride = UINT64_C(0x9e3779b97f4a7c15);
    const unsigned char *bytes = (const unsigned char *)item;
    uint64_t key = (uint64_t)slot * ((size + 7) / 8) * stride, sum = 0;
    for (; size >= 8; size -= 8, bytes += 8) {
        key += stride;
        sum += sparr_mix_(key + (sparr_load32_(bytes) | sparr_load32_(bytes + 4) << 32));
    }
    return size ? sum + sparr_mix_(key + stride + sparr_load_tail_(bytes, size)) : sum;
}
