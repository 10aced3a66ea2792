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

#if SPARR_VECTOR_BYTES_ == 32
typedef int sparr_eight_ __attribute__((__vector_size__(32), __may_alias__, __aligned__(4)));

/* Copies eight cells of each row, in the order that the hexadecimal digits of `places` give. */
static inline SPARR_SIMD_TARGET_ void sparr_permute_(void *to, const void *from, size_t rows,
                                                     uint32_t places) {
    const sparr_eight_ digits = {0, 4, 8, 12, 16, 20, 24, 28}, order = (int)places >> digits;
    SPARR_UNROLL_MORE_
    for (size_t k = 0; k < rows; k++)
        ((sparr_eight_ *)to)[8 * k] =
            __builtin_ia32_permvarsi256(((const sparr_eight_ *)from)[8 * k], order);
}

/* Each store ends within the lanes that were just loaded, and so destroys nothing. The last step
 * fills the last eight lanes up with copies of their first. */
SPARR_APART_ SPARR_SIMD_TARGET_ size_t sparr_close_in_avx2_(uint32_t *tile, uint64_t *ids,
                                                            uint64_t kept, size_t cells) {
    /* The places of the set bits of a number below 16, and the same for lanes of two cells. */
    static const uint16_t places[16] = {0, 0,    1,    0x10,  2,    0x20,  0x21,  0x210,
                                        3, 0x30, 0x31, 0x310, 0x32, 0x320, 0x321, 0x3210};
    static const uint32_t pairs[16] = {0,      0x10,     0x32,     0x3210,    0x54,   0x5410,
                                       0x5432, 0x543210, 0x76,     0x7610,    0x7632, 0x763210,
                                       0x7654, 0x765410, 0x765432, 0x76543210};
    size_t to = sparr_lowest_(~kept) / 8 * 8, from = to;
    for (kept >>= from; kept; kept >>= 8, from += 8) {
        const size_t low = kept & 15, high = kept >> 4 & 15, lows = sparr_popcount_(low);
        sparr_permute_(tile + to, tile + from, cells,
                       (uint32_t)(places[low] | (places[high] + UINT64_C(0x4444)) << 4 * lows));
        sparr_permute_(ids + to, ids + from, 1, pairs[low]);
        sparr_permute_(ids + to + lows, ids + from + 4, 1, pairs[high]);
        to += lows + sparr_popcount_(high);
    }
    if (to % 8)
        sparr_permute_(tile + to / 8 * 8, tile + to / 8 * 8, cells,
                       0x76543210 & (uint32_t)sparr_bits_below_(4 * (to % 8)));
    __builtin_ia32_vzeroupper();
    return to;
}
#endif

/* Closes a tile and its ids, of which some lane is dropped. Returns its note: the number of
 * items if the holes up to a multiple of eight lanes now hold copies of one, and 0 if not. */
SPARR_INLINE_ size_t sparr_close_tile_(uint32_t *tile, uint64_t *ids, uint64_t kept, size_t cells) {
#if SPARR_VECTOR_BYTES_ == 32
    if (sparr_has_simd_()) return sparr_close_in_avx2_(tile, ids, kept, cells);
#endif
    for (size_t k = 0; k < cells; k++) sparr_close_rows_(tile + 64 * k, kept, 4);
    sparr_close_rows_(ids, kept, 8);
    return 0;
}
