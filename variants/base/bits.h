/* Slots, and sets of them as bits: slot s is bit s % 64 of word s / 64. */
#pragma once

#include "ctz.h"
#include "hints.h"
#include "memory.h"

/* The slot that a function gives when there is none. */
#define SPARR_NONE SPARR_AS_SIZE_(-1)

/* How many uint64_t the marks of an array need. */
#define SPARR_MARK_WORDS(capacity) SPARR_WORDS_(capacity)

#define SPARR_WORDS_(bits) ((SPARR_AS_SIZE_(bits) + 63) / 64)
#define SPARR_WORD_BYTES_(bits) (SPARR_WORDS_(bits) * sizeof(uint64_t))
#define SPARR_ALL_ (~(uint64_t)0)

/* A capacity is kept in an enum, and so must fit an int. */
#define SPARR_MAX_CAPACITY_ (sizeof(int) < 4 ? (size_t)32767 : (size_t)2147483647)

SPARR_INLINE_ size_t sparr_min_(size_t a, size_t b) { return a < b ? a : b; }
SPARR_INLINE_ size_t sparr_max_(size_t a, size_t b) { return a > b ? a : b; }

SPARR_INLINE_ size_t sparr_round_up_(size_t size, size_t power_of_two) {
    return (size + power_of_two - 1) & ~(power_of_two - 1);
}

/* The index of the lowest set bit of a word that is not zero. */
SPARR_INLINE_ size_t sparr_lowest_(uint64_t word) { return (size_t)SPARR_CTZ(word); }

/* The same for a loop that runs once an item, which in a debug build must not make a call. */
#if SPARR_TRICK_NO_CALLS_ && SPARR_BUILTINS_ && SPARR_CTZ_IS_NATIVE_
#define SPARR_LOWEST_(word) SPARR_AS_SIZE_(__builtin_ctzll(word))
#else
#define SPARR_LOWEST_(word) sparr_lowest_(word)
#endif

/* Clears the lowest set bit of a word that is not zero, and returns its index. */
SPARR_INLINE_ size_t sparr_pop_lowest_(uint64_t *word) {
    const uint64_t before = *word;
    *word &= before - 1;
    return sparr_lowest_(before);
}

/* GCC knows this sum of neighbours, and uses one instruction where the target has it, while its
 * builtin would call a function where not. Clang 14 does that for its builtin only. */
SPARR_INLINE_ size_t sparr_popcount_(uint64_t word) {
#if SPARR_BUILTINS_ && defined(__clang__)
    return (size_t)__builtin_popcountll(word);
#else
    word -= word >> 1 & UINT64_C(0x5555555555555555);
    word = (word & UINT64_C(0x3333333333333333)) + (word >> 2 & UINT64_C(0x3333333333333333));
    word = (word + (word >> 4)) & UINT64_C(0x0f0f0f0f0f0f0f0f);
    return (size_t)(word * UINT64_C(0x0101010101010101) >> 56);
#endif
}

/* The index of the highest set bit of a word that is not zero. */
SPARR_INLINE_ size_t sparr_highest_(uint64_t word) {
#if SPARR_TRICK_TZCNT_ && SPARR_BUILTINS_ && defined(__x86_64__) && !defined(__LZCNT__)
    /* bsr waits for the last value of its result's register, which may come from a cache miss. */
    __asm__("bsr %0, %0" : "+r"(word) : : "cc");
    if (word > 63) __builtin_unreachable();
    return (size_t)word;
#elif SPARR_BUILTINS_
    return 63 - (size_t)__builtin_clzll(word);
#else
    for (unsigned shift = 1; shift < 64; shift *= 2) word |= word >> shift;
    return sparr_popcount_(word) - 1;
#endif
}

/* A slot's bit within its word; that and all the higher bits; and all the lower ones. */
SPARR_INLINE_ uint64_t sparr_bit_(size_t slot) { return (uint64_t)1 << slot % 64; }
SPARR_INLINE_ uint64_t sparr_bits_from_(size_t slot) { return SPARR_ALL_ << slot % 64; }
SPARR_INLINE_ uint64_t sparr_bits_below_(size_t slot) { return ~sparr_bits_from_(slot); }

/* The lowest 1 to 64 bits. */
SPARR_INLINE_ uint64_t sparr_low_bits_(size_t count) { return SPARR_ALL_ >> (64 - count) % 64; }

SPARR_INLINE_ bool sparr_bits_get_(const uint64_t *words, size_t slot) {
    return (words[slot / 64] >> slot % 64 & 1) != 0;
}

SPARR_INLINE_ void sparr_bits_set_(uint64_t *words, size_t slot, bool on) {
    uint64_t *const word = &words[slot / 64];
    *word = on ? *word | sparr_bit_(slot) : *word & ~sparr_bit_(slot);
}

/* The bits of word `index` that stand for the slots [first, end), of which it has at least one. */
SPARR_INLINE_ uint64_t sparr_bits_between_(size_t index, size_t first, size_t end) {
    const uint64_t from_first = index == first / 64 ? sparr_bits_from_(first) : SPARR_ALL_;
    return index == end / 64 ? from_first & sparr_bits_below_(end) : from_first;
}

/* The lowest `max` set bits of a word, or all of them. */
SPARR_INLINE_ uint64_t sparr_lowest_bits_(uint64_t word, size_t max) {
    uint64_t rest = max < 64 ? word : 0;
    for (; rest && max; max--) rest &= rest - 1;
    return word ^ rest;
}

/* Sets the bits of the slots [first, end). */
SPARR_INLINE_ void sparr_bits_fill_(uint64_t *words, size_t first, size_t end) {
    for (size_t i = first / 64; i < SPARR_WORDS_(end); i++)
        words[i] |= sparr_bits_between_(i, first, end);
}

/* Whether no two holes are neighbours. That is the cheapest sign of a word with so few holes that
 * stepping through its runs beats one bit scan an item. */
SPARR_INLINE_ bool sparr_dense_(uint64_t word) { return (~word & ~word >> 1) == 0; }

/* Clears the lowest run of set bits in a word that is not zero, and returns the run's last bit. */
SPARR_INLINE_ size_t sparr_pop_run_(uint64_t *word) {
    const uint64_t beyond = (*word | (*word - 1)) + 1;
    *word &= beyond;
    return beyond ? sparr_lowest_(beyond) - 1 : 63;
}
