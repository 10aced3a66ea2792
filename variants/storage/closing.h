/* Closing the gaps in a block: the lanes in the mask `kept` move to its front, in their order. */
#pragma once

#include "../base/bits.h"
#include "../base/dispatch.h"
#include "cells.h"

SPARR_FN_ uint64_t sparr_close_bits_(uint64_t bits, uint64_t kept) {
    uint64_t closed = 0;
    for (bits &= kept; bits;)
        closed |= sparr_bit_(sparr_popcount_(kept & sparr_bits_below_(sparr_pop_lowest_(&bits))));
    return closed;
}

SPARR_INLINE_ void sparr_close_rows_(void *rows, uint64_t kept, size_t size) {
    unsigned char *const bytes = (unsigned char *)rows;
    for (size_t to = 0; kept;) {
        const size_t from = sparr_lowest_(kept), count = sparr_pop_run_(&kept) + 1 - from;
        if (to != from) SPARR_LIBC_(memmove)(bytes + to * size, bytes + from * size, count * size);
        to += count;
    }
}

#if SPARR_VECTOR_BYTES_
typedef int sparr_eight_ __attribute__((__vector_size__(32), __may_alias__, __aligned__(4)));

/* Fills the holes after a tile's items, up to a multiple of eight lanes, with copies of an item. */
SPARR_INLINE_ void sparr_pad_tile_(uint32_t *tile, size_t count, size_t cells) {
    static const int ones_then_zeros[15] = {-1, -1, -1, -1, -1, -1, -1, -1};
    const sparr_eight_ live = *(const sparr_eight_ *)(ones_then_zeros + (0 - count) % 8);
    uint32_t *const first = tile + (count - 1) / 8 * 8;
    SPARR_UNROLL_MORE_
    for (size_t k = 0; k < cells; k++) {
        sparr_eight_ *const row = (sparr_eight_ *)(void *)(first + 64 * k);
        *row = (*row & live) | ((int)first[64 * k] & ~live);
    }
}
#endif

/* MemorySanitizer cannot follow a permutation, and would blame an item for its neighbour. */
#if SPARR_CLANG_
#define SPARR_PERMUTES_ (SPARR_VECTOR_BYTES_ == 32 && !__has_feature(memory_sanitizer))
#else
#define SPARR_PERMUTES_ (SPARR_VECTOR_BYTES_ == 32)
#endif

#if SPARR_PERMUTES_
/* Copies eight cells of each row, in the order that the hexadecimal digits of `places` give. Before
 * that it may fill eight others, at `pad`, with copies of the first of those. */
static inline SPARR_SIMD_TARGET_ void sparr_permute_(void *to, const void *from, size_t rows,
                                                     uint32_t places, void *pad) {
    const sparr_eight_ digits = {0, 4, 8, 12, 16, 20, 24, 28}, zeros = {0},
                       order = (int)places >> digits, first = zeros + (int)places;
    SPARR_UNROLL_MORE_
    for (size_t k = 0; k < rows; k++) {
        const sparr_eight_ row = ((const sparr_eight_ *)from)[8 * k];
        if (pad) ((sparr_eight_ *)pad)[8 * k] = __builtin_ia32_permvarsi256(row, first);
        ((sparr_eight_ *)to)[8 * k] = __builtin_ia32_permvarsi256(row, order);
    }
}

/* Each store ends within the lanes that were just loaded, and so destroys nothing. The last step
 * also pads the tile, since a load after these stores would have to wait for them. */
SPARR_APART_ SPARR_SIMD_TARGET_ size_t sparr_close_in_avx2_(uint32_t *tile, uint64_t *ids,
                                                            uint64_t kept, size_t cells) {
    /* The places of the set bits of a number below 16, and the same for lanes of two cells. */
    static const uint16_t places[16] = {0, 0,    1,    0x10,  2,    0x20,  0x21,  0x210,
                                        3, 0x30, 0x31, 0x310, 0x32, 0x320, 0x321, 0x3210};
    static const uint32_t pairs[16] = {0,      0x10,     0x32,     0x3210,    0x54,   0x5410,
                                       0x5432, 0x543210, 0x76,     0x7610,    0x7632, 0x763210,
                                       0x7654, 0x765410, 0x765432, 0x76543210};
    size_t to = sparr_lowest_(~kept) / 8 * 8, from = to;
    for (kept >>= from; kept; from += 8) {
        const size_t low = kept & 15, high = kept >> 4 & 15, lows = sparr_popcount_(low),
                     count = lows + sparr_popcount_(high);
        uint32_t order = (uint32_t)(places[low] | (places[high] + UINT64_C(0x4444)) << 4 * lows);
        if (ids) sparr_permute_(ids + to, ids + from, 1, pairs[low], NULL);
        if (ids) sparr_permute_(ids + to + lows, ids + from + 4, 1, pairs[high], NULL);
        if (kept >>= 8) {
            sparr_permute_(tile + to, tile + from, cells, order, NULL);
        } else {
            const uint32_t used = (uint32_t)sparr_low_bits_(4 * count);
            order = (order & used) | ((order & 7) * 0x11111111 & ~used);
            sparr_permute_(tile + to, tile + from, cells, order,
                           tile + sparr_max_(to, (to + count - 1) / 8 * 8));
        }
        to += count;
    }
    __builtin_ia32_vzeroupper();
    return to;
}
#endif

/* Closes a tile and any ids, of which some lane is dropped. Returns its note: the number of
 * items if the holes up to a multiple of eight lanes now hold copies of one, and 0 if not. */
SPARR_INLINE_ size_t sparr_close_tile_(uint32_t *tile, uint64_t *ids, uint64_t kept, size_t cells) {
#if SPARR_PERMUTES_
    if (sparr_has_simd_()) return sparr_close_in_avx2_(tile, ids, kept, cells);
#endif
    for (size_t k = 0; k < cells; k++) sparr_close_rows_(tile + 64 * k, kept, 4);
    if (ids) sparr_close_rows_(ids, kept, 8);
    return 0;
}
