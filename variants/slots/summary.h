/* A summary is a set of bits in which the next set bit is found in O(log64 n). Its words are
 * followed by a second level with one bit for each word that is not empty, and so on up to a level
 * of one word. */
#pragma once

#include "../base/bits.h"

/* Room for every level: bits/64 + bits/64^2 + ..., rounded up at each of at most five. */
#define SPARR_SUMMARY_WORDS_(bits) ((size_t)(bits) / 63 + 5)

/* Each word is stored XORed with `flip`, which is 0 or SPARR_ALL_. The second suits a summary whose
 * bits must all start out set, since a new array is all zero bytes. */

/* Sets or clears some bits of one word. */
SPARR_OUTLINE_ void sparr_summary_change_(uint64_t *level, size_t bits, uint64_t flip, size_t index,
                                          uint64_t mask, bool on) {
    for (;;) {
        const uint64_t old = level[index];
        level[index] = on != (flip != 0) ? old | mask : old & ~mask;
        if (bits <= 64 || (old == flip) == (level[index] == flip)) return;
        bits = SPARR_WORDS_(bits);
        level += bits;
        mask = sparr_bit_(index);
        index /= 64;
    }
}

SPARR_INLINE_ void sparr_summary_set_(uint64_t *level, size_t bits, uint64_t flip, size_t index,
                                      bool on) {
    sparr_summary_change_(level, bits, flip, index / 64, sparr_bit_(index), on);
}

/* The lowest set bit >= from, or SPARR_NONE. */
SPARR_OUTLINE_ SPARR_READS_ONLY_ size_t sparr_summary_next_(const uint64_t *level, size_t bits,
                                                            uint64_t flip, size_t from) {
    if (from >= bits) return SPARR_NONE;
    size_t index = from / 64;
    uint64_t word = (level[index] ^ flip) & sparr_bits_from_(from);
    if (!word) {
        const size_t words = SPARR_WORDS_(bits);
        if (words == 1) return SPARR_NONE;
        index = sparr_summary_next_(level + words, words, flip, index + 1);
        if (index == SPARR_NONE) return SPARR_NONE;
        word = level[index] ^ flip;
    }
    const size_t found = index * 64 + sparr_lowest_(word);
    return found < bits ? found : SPARR_NONE;
}

/* The highest set bit < end, or SPARR_NONE. The flip must be 0, and `end` at most `bits`. */
SPARR_FN_ SPARR_READS_ONLY_ size_t sparr_summary_prev_(const uint64_t *level, size_t bits,
                                                       size_t end) {
    if (end == 0) return SPARR_NONE;
    const size_t last = end - 1, words = SPARR_WORDS_(bits);
    const uint64_t rest = level[last / 64] << (63 - last % 64);
    if (rest) return last - 63 + sparr_highest_(rest);
    const size_t index = sparr_summary_prev_(level + words, words, last / 64);
    return index == SPARR_NONE ? SPARR_NONE : index * 64 + sparr_highest_(level[index]);
}

/* Whether the summary has a bit for just those of the `count` words that differ from flip. */
SPARR_FN_ bool sparr_summary_check_(const uint64_t *level, const uint64_t *words, size_t count,
                                    uint64_t flip) {
    for (size_t i = 0; i < SPARR_WORDS_(count) * 64; i++) {
        const bool set = sparr_bits_get_(level, i) != (flip != 0);
        if (set != (i < count ? words[i] != flip : flip != 0)) return false;
    }
    count = SPARR_WORDS_(count);
    return count == 1 || sparr_summary_check_(level + count, level, count, flip);
}
