/* sparsearray.h: fixed-capacity arrays with holes, for pools that are walked every frame.
 * Items keep their address, holes fill lowest first, and loops run in memory order.
 *
 *     #include "sparsearray.h"
 *
 *     typedef struct { float x, y, dy; } drop;
 *     SPARR_BITMAP(rain, drop, 10000);   // declares the type `rain` and its rain_* functions
 *
 *     static rain drops;                 // all zero bytes: a valid, empty array
 *
 *     int main(void) {
 *         rain_add(&drops, (drop){.x = 5, .dy = 1});
 *         while (rain_count(&drops) > 0) {
 *             SPARR_FOREACH(rain, &drops, d) {
 *                 d->y += d->dy;
 *                 if (d->y > 100) rain_delete(&drops, d);
 *             }
 *         }
 *         return 0;
 *     }
 *
 * Other generators give other variants behind the same functions. docs/reference.md describes them
 * all. Names that end in an underscore are private.
 *
 * sparsearray.h is joined from the files in variants/: edit those, then run `make header`.
 * BitmapSA, ReorderingSA, the chunks and the lists follow Lukas Werling's study, at
 * github.com/lluchs/sparsearray.
 *
 * Copyright (c) 2026 the sparsearray contributors. SPDX-License-Identifier: MIT */
#ifndef SPARSEARRAY_H_
#define SPARSEARRAY_H_

#define SPARR_VERSION_MAJOR 0
#define SPARR_VERSION_MINOR 1
#define SPARR_VERSION_PATCH 0

/* ==== base/target.h =========================================================================== */

/* Which compiler and processor this is. Each builtin has a portable twin, which SPARR_PORTABLE
 * selects. */

#if defined(__GNUC__) || defined(__clang__)
#define SPARR_GNU_ 1
#else
#define SPARR_GNU_ 0
#endif

#if SPARR_GNU_ && !defined(SPARR_PORTABLE)
#define SPARR_BUILTINS_ 1
#else
#define SPARR_BUILTINS_ 0
#endif

/* The version of GCC, or 0 for the many compilers that only claim to be it. */
#if defined(__GNUC__) && !defined(__clang__) && !defined(__EDG__) && !defined(__NVCC__)
#define SPARR_GCC_ __GNUC__
#else
#define SPARR_GCC_ 0
#endif

/* Whether x86 builtins and assembly work. ARM64EC defines x86's macros on an Arm processor. */
#if SPARR_BUILTINS_ && (defined(__x86_64__) || defined(__i386__)) && !defined(__arm64ec__)
#define SPARR_X86_ 1
#else
#define SPARR_X86_ 0
#endif

/* ==== base/pragmas.h ========================================================================== */

/* The pragmas, each for just those compilers that know it, since the others warn. */

#define SPARR_PRAGMA_(text) _Pragma(#text)

/* Each stands before a loop that gains from unrolling. */
#if SPARR_BUILTINS_ && (SPARR_GCC_ >= 8 || defined(__clang__)) && defined(__OPTIMIZE__) && \
    !defined(__OPTIMIZE_SIZE__)
#define SPARR_UNROLL_ SPARR_PRAGMA_(GCC unroll 4)
#define SPARR_UNROLL_MORE_ SPARR_PRAGMA_(GCC unroll 8)
#else
#define SPARR_UNROLL_
#define SPARR_UNROLL_MORE_
#endif

/* SPARR_QUIET_ turns off the warnings that the library cannot avoid, since it is both C and C++ and
 * cannot know the user's names. SPARR_UNPACK_ lifts a #pragma pack of the user's, which would
 * misalign items and words. SPARR_RESTORE_ undoes both before the user's code goes on. */
#define SPARR_IGNORE_(warning) SPARR_PRAGMA_(GCC diagnostic ignored warning)
#ifdef __cplusplus
#define SPARR_IGNORE_IN_CXX_(warning) SPARR_IGNORE_(warning)
#else
#define SPARR_IGNORE_IN_CXX_(warning)
#endif

#if defined(__clang__)
#define SPARR_IGNORE_OWN_                     \
    SPARR_IGNORE_("-Wunknown-warning-option") \
    SPARR_IGNORE_("-Wreserved-identifier")    \
    SPARR_IGNORE_("-Wtypedef-redefinition")
#elif SPARR_GCC_ >= 5
#define SPARR_IGNORE_OWN_               \
    SPARR_IGNORE_("-Wpragmas")          \
    SPARR_IGNORE_("-Wdouble-promotion") \
    SPARR_IGNORE_IN_CXX_("-Wuseless-cast")
#endif

#ifdef SPARR_IGNORE_OWN_
#define SPARR_QUIET_                           \
    SPARR_PRAGMA_(GCC diagnostic push)         \
    SPARR_IGNORE_OWN_                          \
    SPARR_IGNORE_("-Wshadow")                  \
    SPARR_IGNORE_("-Wunused-local-typedefs")   \
    SPARR_IGNORE_IN_CXX_("-Winvalid-offsetof") \
    SPARR_IGNORE_IN_CXX_("-Wold-style-cast")   \
    SPARR_IGNORE_IN_CXX_("-Wzero-as-null-pointer-constant")
#define SPARR_LOUD_ SPARR_PRAGMA_(GCC diagnostic pop)
#else
#define SPARR_QUIET_
#define SPARR_LOUD_
#endif

#if SPARR_GNU_
#define SPARR_UNPACK_         \
    SPARR_PRAGMA_(pack(push)) \
    SPARR_PRAGMA_(pack())
#define SPARR_RESTORE_       \
    SPARR_PRAGMA_(pack(pop)) \
    SPARR_LOUD_
#elif defined(_MSC_VER)
#define SPARR_UNPACK_ __pragma(pack(push)) __pragma(pack())
#define SPARR_RESTORE_ __pragma(pack(pop))
#else
#define SPARR_UNPACK_
#define SPARR_RESTORE_
#endif

SPARR_QUIET_
SPARR_UNPACK_

/* ==== base/attributes.h ======================================================================= */

/* The attributes beyond ISO C99 and C++11, each with a fallback for compilers that lack it. */

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* SPARR_FN_ heads an ordinary function. SPARR_INLINE_ heads one that is fast only with its caller's
 * constants or callbacks; never take its address. SPARR_OUTLINE_ keeps rare work out of loops. */
#if SPARR_GNU_
#define SPARR_FN_ static inline __attribute__((__unused__))
#else
#define SPARR_FN_ static inline
#endif

#if SPARR_GNU_ && defined(__OPTIMIZE__)
#define SPARR_INLINE_ static inline __attribute__((__unused__, __always_inline__))
#define SPARR_OUTLINE_ static __attribute__((__unused__, __noinline__))
#elif defined(_MSC_VER) && !SPARR_GNU_
#define SPARR_INLINE_ static __forceinline
#define SPARR_OUTLINE_ SPARR_FN_
#else
#define SPARR_INLINE_ SPARR_FN_
#define SPARR_OUTLINE_ SPARR_FN_
#endif

/* SPARR_OUTLINE_, for a function that users call in the rare branch of a loop. Clang needs telling
 * that the branch is rare; GCC guesses it, and would take `cold` as a plea for slow, small code. */
#if defined(__clang__)
#define SPARR_RARE_ SPARR_OUTLINE_ __attribute__((__cold__))
#else
#define SPARR_RARE_ SPARR_OUTLINE_
#endif

/* Aligns a member to a cache line. tcc needs the short spelling: glibc erases the long one. Plain
 * C99 cannot, and the portable code does not rely on it. */
#if SPARR_GNU_ || defined(__TINYC__)
#define SPARR_LINE_ALIGNED_ __attribute((__aligned__(64)))
#elif defined(_MSC_VER)
#define SPARR_LINE_ALIGNED_ __declspec(align(64))
#elif defined(__cplusplus)
#define SPARR_LINE_ALIGNED_ alignas(64)
#elif defined(__STDC_VERSION__) && __STDC_VERSION__ >= 201112L
#define SPARR_LINE_ALIGNED_ _Alignas(64)
#else
#define SPARR_LINE_ALIGNED_
#endif

/* Keeps a struct under #pragma pack aligned enough for 32-bit processors that insist on it. */
#if SPARR_GNU_
#define SPARR_WORD_ALIGNED_ __attribute__((__aligned__(4)))
#else
#define SPARR_WORD_ALIGNED_
#endif

/* ==== base/ctz.h ============================================================================== */

/* The bit scans, which count trailing zeros: each gives the index of the lowest set bit of a word
 * that is not zero. SPARR_CTZ is the one in use, which the user may choose before the include. */

/* Multiplying by a de Bruijn sequence leaves a different top six bits for each single bit. */
SPARR_FN_ unsigned sparr_ctz_portable(uint64_t word) {
    static const unsigned char index[64] = {
        0,  1,  48, 2,  57, 49, 28, 3,  61, 58, 50, 42, 38, 29, 17, 4,  62, 55, 59, 36, 53, 51,
        43, 22, 45, 39, 33, 30, 24, 18, 12, 5,  63, 47, 56, 27, 60, 41, 37, 16, 54, 35, 52, 21,
        44, 32, 23, 11, 46, 26, 40, 15, 34, 20, 31, 10, 25, 14, 19, 9,  13, 8,  7,  6};
    return index[(word & (~word + 1)) * UINT64_C(0x03f79d71b4cb0a89) >> 58];
}

SPARR_FN_ unsigned sparr_ctz_ffsll(uint64_t word) {
#if SPARR_BUILTINS_
    return (unsigned)__builtin_ffsll((long long)word) - 1;
#else
    return sparr_ctz_portable(word);
#endif
}

#if defined(_MSC_VER) && !defined(SPARR_PORTABLE)
/* Declared here because <intrin.h> is slow to compile. */
#ifdef __cplusplus
extern "C" {
#endif
#ifdef _WIN64
unsigned char _BitScanForward64(unsigned long *, unsigned long long);
#pragma intrinsic(_BitScanForward64)
#else
unsigned char _BitScanForward(unsigned long *, unsigned long);
#pragma intrinsic(_BitScanForward)
#endif
#ifdef __cplusplus
}
#endif

SPARR_FN_ size_t sparr_ctz_native_(uint64_t word) {
    unsigned long index = 0;
#ifdef _WIN64
    _BitScanForward64(&index, word);
#else
    if (!_BitScanForward(&index, (unsigned long)word)) {
        _BitScanForward(&index, (unsigned long)(word >> 32));
        index += 32;
    }
#endif
    return index;
}
#elif SPARR_X86_ && defined(__x86_64__) && !defined(__BMI__)
/* `rep bsf` is tzcnt, and runs as bsf on a CPU that lacks it. Spelled out because Clang 14 turns
 * the builtin into plain bsf, which is slow on AMD, and GCC widens the builtin's int result. */
SPARR_FN_ size_t sparr_ctz_native_(uint64_t word) {
    __asm__("rep; bsf %0, %0" : "+r"(word) : : "cc");
    if (word > 63) __builtin_unreachable();
    return (size_t)word;
}
#elif SPARR_BUILTINS_
SPARR_FN_ size_t sparr_ctz_native_(uint64_t word) { return (size_t)__builtin_ctzll(word); }
#else
SPARR_FN_ size_t sparr_ctz_native_(uint64_t word) { return sparr_ctz_portable(word); }
#endif

#ifndef SPARR_CTZ
#define SPARR_CTZ(word) sparr_ctz_native_(word)
#endif

/* ==== base/hints.h ============================================================================ */

/* Hints to the optimiser, and one question for it. None of them changes a result. */

#if SPARR_BUILTINS_
#define SPARR_LIKELY_(condition) __builtin_expect(!!(condition), 1)
#else
#define SPARR_LIKELY_(condition) (condition)
#endif

/* Gives the chance that a condition holds. Unlike SPARR_LIKELY_, it keeps both outcomes fast. */
#if SPARR_BUILTINS_ && defined(__has_builtin)
#if __has_builtin(__builtin_expect_with_probability)
#define SPARR_ODDS_(condition, odds) __builtin_expect_with_probability(!!(condition), 1, odds)
#endif
#endif
#ifndef SPARR_ODDS_
#define SPARR_ODDS_(condition, odds) (condition)
#endif

/* Stands in a rare branch, to keep GCC from working it out every time for a conditional move. */
#if SPARR_BUILTINS_
#define SPARR_KEEP_BRANCH_() __asm__ volatile("")
#else
#define SPARR_KEEP_BRANCH_() ((void)0)
#endif

/* Whether the optimiser can tell, while compiling, that a value is zero. */
#if SPARR_BUILTINS_ && defined(__OPTIMIZE__)
#define SPARR_CAN_PROVE_ 1
SPARR_INLINE_ bool sparr_proven_zero_(uint64_t value) {
    return __builtin_constant_p(value == 0) && value == 0;
}
#else
#define SPARR_CAN_PROVE_ 0
SPARR_INLINE_ bool sparr_proven_zero_(uint64_t value) { return (void)value, false; }
#endif

/* ==== base/language.h ========================================================================= */

/* What C99 and C++11 spell differently, since the header is compiled as both. */

/* Stands before a typedef that the user may have made already, which C99 would not allow. */
#if SPARR_GNU_
#define SPARR_MAY_REPEAT_ __extension__
#else
#define SPARR_MAY_REPEAT_
#endif

/* For the macros that expand in the user's own code, where a C cast may draw a warning. */
#ifdef __cplusplus
#define SPARR_AS_SIZE_(value) static_cast<size_t>(value)
#else
#define SPARR_AS_SIZE_(value) ((size_t)(value))
#endif

/* Joins two names, either of which may come from a macro. */
#define SPARR_JOIN_(a, b) SPARR_JOIN_AS_IS_(a, b)
#define SPARR_JOIN_AS_IS_(a, b) a##b

/* Stops the build unless the condition holds. The reason is an identifier, so that C99, which has
 * no static assertion, can show it too. */
#if defined(__cplusplus)
#define SPARR_STATIC_ASSERT_(condition, reason) static_assert(condition, #reason)
#else
#define SPARR_STATIC_ASSERT_(condition, reason) \
    typedef struct {                            \
        unsigned reason : (condition) ? 1 : -1; \
    } reason
#endif

/* Whether a T may be copied as bytes. */
#if !defined(__cplusplus)
#define SPARR_TRIVIAL_(T) 1
#elif SPARR_BUILTINS_
#define SPARR_TRIVIAL_(T) __is_trivially_copyable(T)
#else
extern "C++" {
#include <type_traits>
}
#define SPARR_TRIVIAL_(T) std::is_trivially_copyable<T>::value
#endif

/* ==== base/memory.h =========================================================================== */

/* Copying, filling and comparing bytes. */

/* The builtin memory functions need no <string.h>, which a freestanding target may lack. */
#if SPARR_BUILTINS_
#define SPARR_LIBC_(function) __builtin_##function
#else
#include <string.h>
#define SPARR_LIBC_(function) function
#endif

/* The casts tell GCC that a C++ item with a constructor is meant to be written as bytes. */
#define SPARR_MEMCPY_(to, from, size) SPARR_LIBC_(memcpy)((void *)(to), from, size)
#define SPARR_MEMSET_(to, byte, size) SPARR_LIBC_(memset)((void *)(to), byte, size)
#define SPARR_MEMCMP_(a, b, size) SPARR_LIBC_(memcmp)(a, b, size)

/* ==== base/bits.h ============================================================================= */

/* Slots, and sets of them as bits: slot s is bit s % 64 of word s / 64. */

#define SPARR_NONE SPARR_AS_SIZE_(-1)
#define SPARR_WORDS_(bits) ((SPARR_AS_SIZE_(bits) + 63) / 64)
#define SPARR_MARK_WORDS(capacity) SPARR_WORDS_(capacity)
#define SPARR_ALL_ (~(uint64_t)0)

/* A capacity is kept in an enum, and so must fit an int. */
#define SPARR_MAX_CAPACITY_ (sizeof(int) < 4 ? (size_t)32767 : (size_t)2147483647)

SPARR_INLINE_ size_t sparr_min_(size_t a, size_t b) { return a < b ? a : b; }
SPARR_INLINE_ size_t sparr_max_(size_t a, size_t b) { return a > b ? a : b; }

SPARR_INLINE_ size_t sparr_round_up_(size_t size, size_t power_of_two) {
    return (size + power_of_two - 1) & ~(power_of_two - 1);
}

/* The word must not be zero. */
SPARR_INLINE_ size_t sparr_lowest_(uint64_t word) { return (size_t)SPARR_CTZ(word); }

/* Clears the lowest set bit of a word that is not zero, and returns its index. */
SPARR_INLINE_ size_t sparr_pop_lowest_(uint64_t *word) {
    const uint64_t before = *word;
    *word &= before - 1;
    return sparr_lowest_(before);
}

/* Compilers know this sum of neighbours, and use one instruction where the target has it. */
SPARR_INLINE_ size_t sparr_popcount_(uint64_t word) {
    word -= word >> 1 & UINT64_C(0x5555555555555555);
    word = (word & UINT64_C(0x3333333333333333)) + (word >> 2 & UINT64_C(0x3333333333333333));
    word = (word + (word >> 4)) & UINT64_C(0x0f0f0f0f0f0f0f0f);
    return (size_t)(word * UINT64_C(0x0101010101010101) >> 56);
}

/* A slot's bit within its word; that bit and the higher ones. */
SPARR_INLINE_ uint64_t sparr_bit_(size_t slot) { return (uint64_t)1 << slot % 64; }
SPARR_INLINE_ uint64_t sparr_bits_from_(size_t slot) { return SPARR_ALL_ << slot % 64; }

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
    return index == end / 64 ? from_first & ~sparr_bits_from_(end) : from_first;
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

/* ==== generations.h =========================================================================== */

/* A counter for each slot, which goes up by one whenever the slot is taken. Counting there rather
 * than at the delete leaves every way of deleting exactly as it is in BitmapSA. */

typedef struct {
    uint32_t *values; /* NULL in an array that keeps none */
    size_t *top;      /* every value from here on is 0, which bounds the cost of a copy */
} sparr_generations_;

SPARR_INLINE_ void sparr_generations_set_(sparr_generations_ g, size_t slot, uint32_t value) {
    g.values[slot] = value;
    if (value && slot >= *g.top) *g.top = slot + 1;
}

/* Counts a take of each of the slots [first, end). */
SPARR_INLINE_ void sparr_generations_bump_(sparr_generations_ g, size_t first, size_t end) {
    if (!g.values) return;
    for (; end - first >= 16; first += 16) /* GCC vectorises a fixed length even at -O2 */
        for (size_t i = 0; i < 16; i++) (g.values + first)[i]++;
    for (; first < end; first++) g.values[first]++;
    if (end > *g.top) *g.top = end;
}

SPARR_INLINE_ void sparr_generations_copy_(sparr_generations_ dst, sparr_generations_ src) {
    if (!dst.values) return;
    SPARR_MEMCPY_(dst.values, src.values, sparr_max_(*dst.top, *src.top) * sizeof *dst.values);
    *dst.top = *src.top;
}

/* ==== base/poison.h =========================================================================== */

/* Poisoning tells AddressSanitizer to report any use of some bytes. */

/* SPARR_POISONING_ is whether SPARR_POISON is set and AddressSanitizer is there to report. */
#if defined(SPARR_POISON) && defined(__SANITIZE_ADDRESS__)
#define SPARR_POISONING_ 1
#elif defined(SPARR_POISON) && defined(__has_feature)
#define SPARR_POISONING_ __has_feature(address_sanitizer)
#else
#define SPARR_POISONING_ 0
#endif

#if SPARR_POISONING_
#include <sanitizer/asan_interface.h>
SPARR_FN_ void sparr_poison_(void *memory, size_t size, bool on) {
    (on ? __asan_poison_memory_region : __asan_unpoison_memory_region)(memory, size);
}
#else
SPARR_INLINE_ void sparr_poison_(void *memory, size_t size, bool on) {
    (void)memory, (void)size, (void)on;
}
#endif

/* ==== rows.h ================================================================================== */

/* Rows are items side by side in memory, without their type. This part turns slots into addresses
 * and back. */

typedef struct {
    unsigned char *bytes;
    size_t size; /* of one item */
    size_t capacity;
} sparr_rows_;

/* Why a pointer has no slot. Both are out of range, so neither is ever live. */
#define SPARR_FOREIGN_ SPARR_NONE
#define SPARR_MISALIGNED_ (SPARR_NONE - 1)

/* Readers and writers share one set of untyped functions; the typed ones put const back. */
SPARR_INLINE_ void *sparr_unconst_(const void *pointer) {
    void *result;
    SPARR_MEMCPY_(&result, &pointer, sizeof result);
    return result;
}

SPARR_INLINE_ sparr_rows_ sparr_rows_of_(void *items, size_t size, size_t capacity) {
    const sparr_rows_ rows = {(unsigned char *)items, size, capacity};
    return rows;
}

SPARR_INLINE_ void *sparr_rows_at_(sparr_rows_ rows, size_t slot) {
    return rows.bytes + slot * rows.size;
}

/* Compares integers, because C gives no order to pointers into different objects. */
SPARR_INLINE_ size_t sparr_rows_locate_(sparr_rows_ rows, const void *item) {
    const size_t offset = (size_t)((uintptr_t)item - (uintptr_t)rows.bytes);
    if (offset >= rows.capacity * rows.size) return SPARR_FOREIGN_;
    return offset % rows.size == 0 ? offset / rows.size : SPARR_MISALIGNED_;
}

/* AddressSanitizer can guard only the end of each aligned 8 bytes, so a new hole is poisoned along
 * with the holes that share those with it. `live` reads a slot from `flags`. */
SPARR_INLINE_ void sparr_rows_poison_(sparr_rows_ rows, size_t slot,
                                      bool (*live)(const void *flags, size_t slot),
                                      const void *flags) {
    if (!SPARR_POISONING_ || !rows.bytes) return;
    size_t first = slot, last = slot;
    while ((slot - first) * rows.size < 8 && first > 0 && !live(flags, first - 1)) first--;
    while ((last - slot) * rows.size < 8 && last + 1 < rows.capacity && !live(flags, last + 1))
        last++;
    sparr_poison_(sparr_rows_at_(rows, first), (last + 1 - first) * rows.size, true);
}

/* The ways to read flags: a bit a slot, a byte a slot, or just the count of a packed array. */
SPARR_FN_ bool sparr_live_by_bit_(const void *words, size_t slot) {
    return sparr_bits_get_((const uint64_t *)words, slot);
}
SPARR_FN_ bool sparr_live_by_byte_(const void *bytes, size_t slot) {
    return ((const uint8_t *)bytes)[slot] != 0;
}
SPARR_FN_ bool sparr_live_by_count_(const void *count, size_t slot) {
    return slot < *(const size_t *)count;
}

SPARR_INLINE_ void sparr_rows_unpoison_(sparr_rows_ rows, size_t first, size_t count) {
    if (SPARR_POISONING_ && rows.bytes)
        sparr_poison_(sparr_rows_at_(rows, first), count * rows.size, false);
}

SPARR_INLINE_ void sparr_rows_unpoison_all_(sparr_rows_ rows) {
    sparr_rows_unpoison_(rows, 0, rows.capacity);
}

/* Slots [first, first + count), which lie side by side. All are live, except that a run of at most
 * 64 may have holes: bit i of `holes` stands for slot first + i. The first slot is always live. */
typedef struct {
    size_t first, count;
    uint64_t holes;
} sparr_run_;

/* With both ends SPARR_NONE, the empty run that ends a walk. */
SPARR_INLINE_ sparr_run_ sparr_run_of_(size_t first, size_t end) {
    const sparr_run_ run = {first, end - first, 0};
    return run;
}

/* ==== summary.h =============================================================================== */

/* A summary is a set of bits in which the next set bit is found in O(log64 n). Its words are
 * followed by a second level with one bit for each word that is not empty, and so on up to a level
 * of one word. */

/* Room for every level: bits/64 + bits/64^2 + ..., rounded up at each of at most five. */
#define SPARR_SUMMARY_WORDS_(bits) ((size_t)(bits) / 63 + 5)

/* Each word is stored XORed with `flip`. With SPARR_ALL_, zero bytes mean that every bit is set. */

SPARR_OUTLINE_ void sparr_summary_set_(uint64_t *level, size_t bits, uint64_t flip, size_t index,
                                       bool on) {
    for (;;) {
        const bool was_empty = level[index / 64] == flip;
        sparr_bits_set_(level, index, on != (flip != 0));
        if (bits <= 64 || was_empty == (level[index / 64] == flip)) return;
        bits = SPARR_WORDS_(bits);
        level += bits;
        index /= 64;
    }
}

/* The lowest set bit >= from, or SPARR_NONE. */
SPARR_OUTLINE_ size_t sparr_summary_next_(const uint64_t *level, size_t bits, uint64_t flip,
                                          size_t from) {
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

/* ==== occupancy.h ============================================================================= */

/* The bookkeeping of the four bitmap variants: one bit a slot, then two summaries with one bit a
 * word. `used` finds the next word that has an item and `open` the next that has a hole, so take,
 * release and next cost O(log64 N) at worst and O(1) within a word. */

#define SPARR_BITMAP_WORDS_(capacity) \
    (SPARR_WORDS_(capacity) + 2 * SPARR_SUMMARY_WORDS_(SPARR_WORDS_(capacity)))

typedef struct {
    size_t count;
    size_t first_open; /* every word below this one is full */
} sparr_bitmap_head_;

typedef struct {
    sparr_bitmap_head_ *head;
    uint64_t *words, *used, *open;
    size_t word_count;
    sparr_rows_ rows; /* ColumnSA has none: only the capacity is set */
    sparr_generations_ generations;
} sparr_bitmap_;

SPARR_INLINE_ sparr_bitmap_ sparr_bitmap_of_(sparr_bitmap_head_ *head, uint64_t *words,
                                             sparr_rows_ rows) {
    const size_t count = SPARR_WORDS_(rows.capacity);
    uint64_t *const used = words + count;
    const sparr_bitmap_ v = {head,  words, used,        used + SPARR_SUMMARY_WORDS_(count),
                             count, rows,  {NULL, NULL}};
    return v;
}

/* Every change to a word goes through here, to keep the summaries in step. */
SPARR_INLINE_ void sparr_bitmap_store_(sparr_bitmap_ v, size_t index, uint64_t word) {
    const uint64_t old = v.words[index];
    v.words[index] = word;
    if ((old == 0) != (word == 0)) sparr_summary_set_(v.used, v.word_count, 0, index, word != 0);
    if ((old == SPARR_ALL_) != (word == SPARR_ALL_))
        sparr_summary_set_(v.open, v.word_count, SPARR_ALL_, index, word != SPARR_ALL_);
}

/* The lowest word >= index that has an item, or SPARR_NONE. */
SPARR_INLINE_ size_t sparr_bitmap_used_word_(sparr_bitmap_ v, size_t index) {
    if (SPARR_LIKELY_(index < v.word_count && v.words[index])) return index;
    return sparr_summary_next_(v.used, v.word_count, 0, index);
}

/* The lowest word >= index that is not all ones, or SPARR_NONE. */
SPARR_INLINE_ size_t sparr_bitmap_open_word_(sparr_bitmap_ v, size_t index) {
    if (SPARR_LIKELY_(index < v.word_count && v.words[index] != SPARR_ALL_)) return index;
    return sparr_summary_next_(v.open, v.word_count, SPARR_ALL_, index);
}

SPARR_INLINE_ bool sparr_bitmap_live_(sparr_bitmap_ v, size_t slot) {
    return slot < v.rows.capacity && sparr_bits_get_(v.words, slot);
}

SPARR_INLINE_ size_t sparr_bitmap_take_at_(sparr_bitmap_ v, size_t slot) {
    sparr_bitmap_store_(v, slot / 64, v.words[slot / 64] | sparr_bit_(slot));
    v.head->count++;
    sparr_generations_bump_(v.generations, slot, slot + 1);
    sparr_rows_unpoison_(v.rows, slot, 1);
    return slot;
}

SPARR_INLINE_ size_t sparr_bitmap_take_(sparr_bitmap_ v) {
    if (v.head->count == v.rows.capacity) return SPARR_NONE;
    const size_t index = sparr_bitmap_open_word_(v, v.head->first_open);
    v.head->first_open = index;
    return sparr_bitmap_take_at_(v, index * 64 + sparr_lowest_(~v.words[index]));
}

/* Makes holes of `count` live slots of one word. */
SPARR_INLINE_ void sparr_bitmap_release_bits_(sparr_bitmap_ v, size_t index, uint64_t bits,
                                              size_t count) {
    sparr_bitmap_store_(v, index, v.words[index] & ~bits);
    v.head->count -= count;
    v.head->first_open = sparr_min_(v.head->first_open, index);
    while (SPARR_POISONING_ && bits)
        sparr_rows_poison_(v.rows, index * 64 + sparr_pop_lowest_(&bits), sparr_live_by_bit_,
                           v.words);
}

SPARR_INLINE_ void sparr_bitmap_release_(sparr_bitmap_ v, size_t slot) {
    sparr_bitmap_release_bits_(v, slot / 64, sparr_bit_(slot), 1);
}

SPARR_INLINE_ size_t sparr_bitmap_next_(sparr_bitmap_ v, size_t slot) {
    if (slot >= v.rows.capacity) return SPARR_NONE;
    const uint64_t rest = v.words[slot / 64] >> slot % 64;
    if (rest) return slot + sparr_lowest_(rest);
    const size_t index = sparr_bitmap_used_word_(v, slot / 64 + 1);
    return index == SPARR_NONE ? SPARR_NONE : index * 64 + sparr_lowest_(v.words[index]);
}

/* A gap that ends within its word is quicker to fill slot by slot. */
SPARR_INLINE_ size_t sparr_bitmap_take_more_(sparr_bitmap_ v, size_t from, size_t max) {
    if (v.words[(from - 1) / 64] >> (from - 1) % 64 != 1) return 0;
    const size_t holes = sparr_min_(sparr_bitmap_next_(v, from), v.rows.capacity) - from;
    const size_t count = sparr_min_(holes, max), end = from + count;
    if (count == 0) return 0;
    for (size_t i = from / 64; i < SPARR_WORDS_(end); i++)
        sparr_bitmap_store_(v, i, v.words[i] | sparr_bits_between_(i, from, end));
    v.head->count += count;
    sparr_generations_bump_(v.generations, from, end);
    sparr_rows_unpoison_(v.rows, from, count);
    return count;
}

SPARR_INLINE_ sparr_run_ sparr_bitmap_run_(sparr_bitmap_ v, size_t slot) {
    const size_t first = sparr_bitmap_next_(v, slot);
    if (first == SPARR_NONE) return sparr_run_of_(first, first);
    const uint64_t holes = ~v.words[first / 64] >> first % 64;
    if (holes) return sparr_run_of_(first, first + sparr_lowest_(holes));
    const size_t index = sparr_bitmap_open_word_(v, first / 64 + 1);
    return sparr_run_of_(first, index == SPARR_NONE ? v.rows.capacity
                                                    : index * 64 + sparr_lowest_(~v.words[index]));
}

/* Like run_, but takes the rest of a word that has holes in one piece: among scattered holes,
 * finding each short run would cost more than the work on its items. */
SPARR_INLINE_ sparr_run_ sparr_bitmap_piece_(sparr_bitmap_ v, size_t slot) {
    sparr_run_ run = sparr_bitmap_run_(v, slot);
    if (run.count == 0 || run.first % 64 + run.count >= 64) return run;
    run.holes = ~(v.words[run.first / 64] >> run.first % 64);
    run.count = 64 - run.first % 64;
    while (run.holes >> (run.count - 1) & 1) run.count--;
    return run;
}

SPARR_INLINE_ void sparr_bitmap_clear_(sparr_bitmap_ v) {
    for (size_t i = sparr_bitmap_used_word_(v, 0); i != SPARR_NONE;
         i = sparr_bitmap_used_word_(v, i + 1))
        sparr_bitmap_store_(v, i, 0);
    v.head->count = v.head->first_open = 0;
    sparr_rows_unpoison_all_(v.rows);
}

/* Visits only the words that either array uses. Their capacities may differ. */
SPARR_INLINE_ bool sparr_bitmap_copy_(sparr_bitmap_ dst, sparr_bitmap_ src) {
    if (sparr_bitmap_next_(src, dst.rows.capacity) != SPARR_NONE) return false;
    for (size_t i = 0;; i++) {
        i = sparr_min_(sparr_bitmap_used_word_(dst, i), sparr_bitmap_used_word_(src, i));
        if (i == SPARR_NONE) break;
        sparr_bitmap_store_(dst, i, i < src.word_count ? src.words[i] : 0);
    }
    *dst.head = *src.head;
    sparr_generations_copy_(dst.generations, src.generations);
    return true;
}

SPARR_FN_ bool sparr_bitmap_check_(sparr_bitmap_ v) {
    size_t count = 0;
    for (size_t i = 0; i < v.word_count; i++) {
        if (i < v.head->first_open && v.words[i] != SPARR_ALL_) return false;
        count += sparr_popcount_(v.words[i]);
    }
    const size_t tail = v.rows.capacity % 64;
    if (tail && v.words[v.word_count - 1] >> tail) return false;
    return count == v.head->count && sparr_summary_check_(v.used, v.words, v.word_count, 0) &&
           sparr_summary_check_(v.open, v.words, v.word_count, SPARR_ALL_);
}

/* ==== cursor.h ================================================================================ */

/* The loop over a bitmap. It plans its way through one word at a time: it steps a pointer along the
 * runs of a dense word and scans any other, so that its branches predict well in both. The plan
 * holds for as long as the body leaves the word alone. */

typedef struct {
    unsigned char *item;
    unsigned char *last; /* stepping goes on up to this item */
    unsigned char *base; /* the item of the word's bit 0 */
    uint64_t singles;    /* the bits that are still to scan */
    uint64_t runs;       /* the bits of the runs that are still to step through */
    const uint64_t *word;
    uint64_t seen; /* the word as the body found it */
} sparr_bitmap_cursor_;

SPARR_INLINE_ void sparr_cursor_scan_(sparr_bitmap_ v, sparr_bitmap_cursor_ *c) {
    c->item = c->base + sparr_pop_lowest_(&c->singles) * v.rows.size;
}

SPARR_INLINE_ void sparr_cursor_start_run_(sparr_bitmap_ v, sparr_bitmap_cursor_ *c) {
    const size_t first = sparr_lowest_(c->runs);
    c->last = c->base + sparr_pop_run_(&c->runs) * v.rows.size;
    c->item = c->base + first * v.rows.size;
}

/* Moves to the first item of the lowest used word >= index, if there is one. Each way ends by
 * setting `item`: Clang merges the last stores, and if they differ it keeps the cursor in memory.
 */
SPARR_INLINE_ bool sparr_cursor_enter_(sparr_bitmap_ v, sparr_bitmap_cursor_ *c, size_t index) {
    index = sparr_bitmap_used_word_(v, index);
    if (index == SPARR_NONE) return false;
    c->word = &v.words[index];
    c->last = c->base = (unsigned char *)sparr_rows_at_(v.rows, index * 64);
    if (*c->word == SPARR_ALL_) {
        c->last += 63 * v.rows.size;
        c->item = c->base;
    } else if (sparr_dense_(*c->word)) {
        c->runs = *c->word;
        sparr_cursor_start_run_(v, c);
    } else {
        c->singles = *c->word;
        sparr_cursor_scan_(v, c);
    }
    return true;
}

SPARR_INLINE_ bool sparr_bitmap_begin_(sparr_bitmap_ v, sparr_bitmap_cursor_ *c) {
    const sparr_bitmap_cursor_ start = {NULL, NULL, NULL, 0, 0, v.words, 0};
    *c = start;
    return sparr_cursor_enter_(v, c, 0);
}

/* Reading the word afresh, just before the body, lets the compiler drop the check in step_ from
 * every path on which the body cannot have changed it. */
SPARR_INLINE_ void *sparr_bitmap_item_(sparr_bitmap_cursor_ *c) {
    c->seen = *c->word;
    return c->item;
}

SPARR_INLINE_ bool sparr_bitmap_step_(sparr_bitmap_ v, sparr_bitmap_cursor_ *c) {
    if (!SPARR_LIKELY_(*c->word == c->seen)) {
        c->singles = *c->word & sparr_bits_from_((size_t)(c->item - c->base) / v.rows.size) << 1;
        c->runs = 0;
        c->last = c->base;
    }
    if (SPARR_ODDS_(c->item < c->last, 0.9))
        c->item += v.rows.size;
    else if (SPARR_ODDS_(c->singles, 0.95))
        sparr_cursor_scan_(v, c);
    else if (c->runs)
        sparr_cursor_start_run_(v, c);
    else
        return sparr_cursor_enter_(v, c, (size_t)(c->word - v.words) + 1);
    return true;
}

/* ==== base/hash.h ============================================================================= */

/* The hash of one item; an array's hash is the sum over its live items. Users store and exchange
 * these values, so they never change: docs/formats.md defines them. */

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

/* Each word is keyed by its place in the array, not chained, so the multiplies overlap. */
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

/* ==== base/assert.h =========================================================================== */

/* The hook that reports misuse, which the user may replace before the include. */

#ifndef SPARR_ASSERT
#include <assert.h>
#define SPARR_ASSERT(condition) assert(condition)
#endif

/* Reports misuse. The hook may return, so the caller must go on to leave the array whole. */
#define SPARR_MISUSE_(message) SPARR_ASSERT(0 && message)

/* ==== misuse.h ================================================================================ */

/* The checks for misuse, and every message that SPARR_ASSERT can show. Each check says whether the
 * caller may go on. */

SPARR_OUTLINE_ void sparr_report_delete_(size_t slot) {
    if (slot == SPARR_FOREIGN_) {
        SPARR_MISUSE_("sparsearray: deleting a foreign pointer, which is not in this array");
    } else if (slot == SPARR_MISALIGNED_) {
        SPARR_MISUSE_("sparsearray: deleting a misaligned pointer, which is inside an item");
    } else {
        SPARR_MISUSE_("sparsearray: deleting a hole; was the item deleted twice?");
    }
}

SPARR_INLINE_ bool sparr_may_delete_(size_t slot, bool live) {
    if (!SPARR_LIKELY_(live)) sparr_report_delete_(slot);
    return live;
}

SPARR_INLINE_ bool sparr_may_delete_slot_(size_t slot, size_t capacity, bool live) {
    if (slot < capacity) return sparr_may_delete_(slot, live);
    SPARR_MISUSE_("sparsearray: deleting a slot that is out of range");
    return false;
}

SPARR_INLINE_ bool sparr_may_use_slot_(bool live) {
    if (!SPARR_LIKELY_(live)) {
        SPARR_MISUSE_("sparsearray: using a slot that is a hole or out of range");
    }
    return live;
}

SPARR_INLINE_ bool sparr_may_set_generation_(size_t slot, size_t capacity) {
    if (slot >= capacity) {
        SPARR_MISUSE_("sparsearray: setting the generation of a slot that is out of range");
    }
    return slot < capacity;
}

/* Two threads whose ranges shared a word of marks would overwrite each other's. */
SPARR_INLINE_ bool sparr_may_mark_(size_t begin, size_t end, size_t capacity) {
    if (begin >= sparr_min_(end, capacity)) return false;
    if (begin % 64 == 0 && (end % 64 == 0 || end >= capacity)) return true;
    SPARR_MISUSE_("sparsearray: a range must begin and end on a multiple of 64, or end at the "
                  "capacity");
    return false;
}

SPARR_INLINE_ bool sparr_may_span_(size_t count, size_t count_at_start) {
    if (count != count_at_start) {
        SPARR_MISUSE_("sparsearray: the body of SPARR_FOREACH_SPAN added or deleted an item");
    }
    return count == count_at_start;
}

SPARR_INLINE_ bool sparr_may_go_on_(bool deleted_only_current) {
    if (!deleted_only_current) {
        SPARR_MISUSE_("sparsearray: a loop over an unordered or packed array deleted another item "
                      "than its current one");
    }
    return deleted_only_current;
}

/* Returns `deleted`, after checking that it explains the change in count. */
SPARR_INLINE_ size_t sparr_deleted_(size_t deleted, size_t count_before, size_t count_after) {
    if (count_before - deleted != count_after) {
        SPARR_MISUSE_(
            "sparsearray: a callback added to or deleted from the array it was called on");
    }
    return deleted;
}

/* ==== core.h ================================================================================== */

/* The core interface, built once over a family's primitives.
 *
 * A family such as `sparr_list_` is a view type, which points into one array and carries its sizes,
 * and these functions on slots, each named family##primitive:
 *
 *     take_(v)              makes a hole live and returns it, or SPARR_NONE
 *     take_more_(v, from, max)    after take_ gave from - 1, may take up to max slots from there
 *                           on, if take_ would give those next; returns how many it took
 *     take_at_(v, slot)     take_ for a given hole; ordered families only
 *     release_(v, slot)     makes a live slot a hole
 *     live_(v, slot)        any slot is valid
 *     next_(v, slot)        the lowest live slot >= slot, or SPARR_NONE
 *     run_(v, slot)         the first run without holes from there
 *     clear_(v), check_(v)
 *     copy_(dst, src)       everything but the items; false, with dst unchanged, when it cannot
 *     begin_(v, cursor), step_(v, cursor)     a loop; each says whether there is an item
 *     item_(cursor)         that item, asked for once before each run of the body
 *
 * A view has `head->count` and `rows`. A generator declares the array's struct
 * and name##_view_, then names its family to the macros of the shared layer. All but the generator
 * should only add types. Their parameters end in an underscore so that no user's name is hidden. */

#define SPARR_FOREACH(name, a, p) \
    SPARR_LOOP_(name, name##_must_not_be_a_ColumnSA_, name##_item *, name##_begin_(a), p)
#define SPARR_FOREACH_CONST(name, a, p)                                                            \
    SPARR_LOOP_(name, name##_must_not_be_a_ColumnSA_, const name##_item *, name##_begin_const_(a), \
                p)

/* One `for` cannot declare two types. The outer runs once, so `break` leaves both. Only a variant
 * that has the loop declares its state_type, whose name is therefore the error for any other. */
#define SPARR_LOOP_(name, state_type, type, begin, p)                                            \
    for (state_type sparr_loop##p = begin; sparr_loop##p.more; sparr_loop##p.more = false)       \
        for (type p;                                                                             \
             sparr_loop##p.more && ((void)(p = name##_current_(&sparr_loop##p)), (void)p, true); \
             name##_advance_(&sparr_loop##p))

/* Opens a generator, which SPARR_END_ closes. T is under the user's #pragma pack, if any. */
#define SPARR_BEGIN_(name, T)                                                      \
    SPARR_QUIET_                                                                   \
    SPARR_MAY_REPEAT_ typedef struct name name;                                    \
    typedef T name##_item;                                                         \
    typedef name##_item name##_item_must_not_be_an_array_(void);                   \
    SPARR_STATIC_ASSERT_(sizeof(name##_item) > 0, name##_item_must_not_be_empty_); \
    SPARR_STATIC_ASSERT_(SPARR_TRIVIAL_(name##_item), name##_item_must_be_trivially_copyable_)

/* Opens a generator of rows. They are never packed, since pointers to them are handed out. */
#define SPARR_ITEM_(name, T) \
    SPARR_BEGIN_(name, T);   \
    SPARR_UNPACK_            \
    typedef struct {         \
        char before;         \
        name##_item item;    \
    } name##_probe_

/* C99 has no alignof. */
#define SPARR_ITEM_ALIGN_(name) (sizeof(name##_probe_) - sizeof(name##_item))

/* N is expanded here alone, at file scope, where no local can capture it. */
#define SPARR_CAPACITY_(name, N)                                           \
    SPARR_STATIC_ASSERT_((N) >= 1 && (uint64_t)(N) <= SPARR_MAX_CAPACITY_, \
                         name##_capacity_must_be_from_1_to_INT_MAX_);      \
    enum { name##_capacity_ = (int)(N) }

/* Takes the user's semicolon. */
#define SPARR_END_(name) \
    SPARR_RESTORE_       \
    typedef name name##_end_

/* Heads the function that makes a view of the array `a_`. */
#define SPARR_VIEW_(name, family)                           \
    SPARR_INLINE_ family name##_view_of_(name *a_);         \
    SPARR_INLINE_ family name##_view_(const void *a_) {     \
        return name##_view_of_((name *)sparr_unconst_(a_)); \
    }                                                       \
    SPARR_INLINE_ family name##_view_of_(name *a_)

/* The rows of a struct that has them inline, as `items_`. */
#define SPARR_ROWS_(name, a) sparr_rows_of_((a)->items_, sizeof(name##_item), name##_capacity_)

/* For an array whose items are all in one set of rows. */
#define SPARR_FLAT_(name)                                                        \
    SPARR_INLINE_ name##_item *name##_address_(const void *a_, size_t slot_) {   \
        return (name##_item *)sparr_rows_at_(name##_view_(a_).rows, slot_);      \
    }                                                                            \
    SPARR_INLINE_ size_t name##_locate_(const name *a_, const name##_item *p_) { \
        return sparr_rows_locate_(name##_view_(a_).rows, p_);                    \
    }

/* For an array that holds nothing outside its struct. */
#define SPARR_SELF_CONTAINED_(name) \
    SPARR_FN_ size_t name##_bytes(const name *a_) { return sizeof *a_; }

/* The functions that need no item addresses. */
#define SPARR_SLOTS_(name, family)                                                              \
    SPARR_FN_ size_t name##_count(const name *a_) { return name##_view_(a_).head->count; }      \
    SPARR_FN_ size_t name##_capacity(const name *a_) { return name##_view_(a_).rows.capacity; } \
    SPARR_FN_ size_t name##_next(const name *a_, size_t slot_) {                                \
        return family##next_(name##_view_(a_), slot_);                                          \
    }                                                                                           \
    SPARR_FN_ void name##_clear(name *a_) { family##clear_(name##_view_(a_)); }                 \
    SPARR_FN_ bool name##_check(const name *a_) { return family##check_(name##_view_(a_)); }    \
    typedef struct {                                                                            \
        family view;                                                                            \
        family##cursor_ cursor;                                                                 \
        bool more;                                                                              \
    } name##_loop_;                                                                             \
    SPARR_INLINE_ void name##_advance_(name##_loop_ *loop_) {                                   \
        loop_->more = family##step_(loop_->view, &loop_->cursor);                               \
    }

/* delete is out of line, so that a loop's common path compiles as if it were not there. */
#define SPARR_POINTERS_(name, family)                                                      \
    SPARR_INLINE_ name##_item *name##_item_or_null_(const name *a_, size_t slot_) {        \
        return slot_ == SPARR_NONE ? NULL : name##_address_(a_, slot_);                    \
    }                                                                                      \
    SPARR_FN_ name##_item *name##_new(name *a_) {                                          \
        return name##_item_or_null_(a_, family##take_(name##_view_(a_)));                  \
    }                                                                                      \
    SPARR_FN_ name##_item *name##_add(name *a_, name##_item value_) {                      \
        name##_item *const p_ = name##_new(a_);                                            \
        if (p_) SPARR_MEMCPY_(p_, &value_, sizeof value_);                                 \
        return p_;                                                                         \
    }                                                                                      \
    SPARR_RARE_ void name##_delete(name *a_, name##_item *p_) {                            \
        const size_t slot_ = name##_locate_(a_, p_);                                       \
        if (p_ && sparr_may_delete_(slot_, family##live_(name##_view_(a_), slot_)))        \
            family##release_(name##_view_(a_), slot_);                                     \
    }                                                                                      \
    SPARR_FN_ name##_item *name##_at(name *a_, size_t slot_) {                             \
        return family##live_(name##_view_(a_), slot_) ? name##_address_(a_, slot_) : NULL; \
    }                                                                                      \
    SPARR_FN_ const name##_item *name##_at_const(const name *a_, size_t slot_) {           \
        return name##_at((name *)sparr_unconst_(a_), slot_);                               \
    }                                                                                      \
    SPARR_FN_ size_t name##_index(const name *a_, const name##_item *p_) {                 \
        const size_t slot_ = name##_locate_(a_, p_);                                       \
        return family##live_(name##_view_(a_), slot_) ? slot_ : SPARR_NONE;                \
    }

#define SPARR_LOOPS_(name, family)                                                         \
    typedef name##_loop_ name##_must_not_be_a_ColumnSA_;                                   \
    SPARR_INLINE_ name##_loop_ name##_begin_const_(const name *a_) {                       \
        name##_loop_ loop_;                                                                \
        loop_.view = name##_view_(a_);                                                     \
        loop_.more = family##begin_(loop_.view, &loop_.cursor);                            \
        return loop_;                                                                      \
    }                                                                                      \
    SPARR_INLINE_ name##_loop_ name##_begin_(name *a_) { return name##_begin_const_(a_); } \
    SPARR_INLINE_ name##_item *name##_current_(name##_loop_ *loop_) {                      \
        return (name##_item *)family##item_(&loop_->cursor);                               \
    }

#define SPARR_CORE_(name, family) \
    SPARR_SLOTS_(name, family)    \
    SPARR_POINTERS_(name, family) \
    SPARR_LOOPS_(name, family)

/* For ordered families. */
#define SPARR_NEW_AT_(name, family)                                                  \
    SPARR_FN_ name##_item *name##_new_at(name *a_, size_t slot_) {                   \
        const family v_ = name##_view_(a_);                                          \
        const bool hole_ = slot_ < v_.rows.capacity && !family##live_(v_, slot_);    \
        return hole_ ? name##_item_or_null_(a_, family##take_at_(v_, slot_)) : NULL; \
    }

/* delete_if for a family that has no faster way than its loop. */
#define SPARR_DELETE_IF_(name)                                                              \
    SPARR_INLINE_ size_t name##_delete_if(name *a_, bool (*fn_)(name##_item *, void *),     \
                                          void *ctx_) {                                     \
        const size_t before_ = name##_count(a_);                                            \
        size_t deleted_ = 0;                                                                \
        SPARR_FOREACH(name, a_, p_) {                                                       \
            if (!fn_(p_, ctx_)) continue;                                                   \
            if (name##_count(a_) != before_ - deleted_) break; /* p_ may be gone already */ \
            name##_delete(a_, p_);                                                          \
            deleted_++;                                                                     \
        }                                                                                   \
        return sparr_deleted_(deleted_, before_, name##_count(a_));                         \
    }

/* ==== bulk.h ================================================================================== */

/* Work on many items at once, written over a table of one array type's primitives. The table is a
 * constant, so an optimising compiler turns its calls into inlined code. */

typedef struct {
    size_t item_size;

    /* Slots. `piece` is the family's run_, or a faster one that may give runs with holes. */
    size_t (*take)(void *array);
    size_t (*take_more)(void *array, size_t from, size_t max);
    size_t (*next)(const void *array, size_t slot);
    sparr_run_ (*piece)(const void *array, size_t slot);
    bool (*copy_slots)(void *dst, const void *src);

    /* Items. `peek` gives an item's bytes, gathered into scratch if they do not lie together. */
    const void *(*peek)(const void *array, size_t slot, void *scratch);
    bool (*same)(const void *a, const void *b, size_t slot);
    void (*read_rows)(const void *array, size_t first, size_t count, void *out);
    void (*write_rows)(void *array, size_t first, size_t count, const void *items);
    void (*transfer)(void *dst, const void *src, size_t first, size_t count);
    void (*poison)(void *array, size_t first, size_t count, bool on);
} sparr_ops_;

SPARR_INLINE_ sparr_run_ sparr_piece_after_(const sparr_ops_ *ops, const void *array,
                                            sparr_run_ run) {
    return ops->piece(array, run.first + run.count);
}

SPARR_INLINE_ size_t sparr_add_many_(const sparr_ops_ *ops, void *array, const void *items,
                                     size_t count) {
    size_t added = 0;
    while (added < count) {
        const size_t first = ops->take(array);
        if (first == SPARR_NONE) break;
        const size_t more = ops->take_more(array, first + 1, count - added - 1);
        const void *const next_items = (const unsigned char *)items + added * ops->item_size;
        if (more)
            ops->write_rows(array, first, 1 + more, next_items);
        else /* among scattered holes, a constant size spares each item a call of memcpy */
            ops->write_rows(array, first, 1, next_items);
        added += 1 + more;
    }
    return added;
}

SPARR_INLINE_ size_t sparr_pack_(const sparr_ops_ *ops, const void *array, void *items,
                                 size_t max) {
    unsigned char *const out = (unsigned char *)items;
    size_t packed = 0;
    for (sparr_run_ run = ops->piece(array, 0); run.count && packed < max;
         run = sparr_piece_after_(ops, array, run)) {
        if (run.holes) {
            for (uint64_t live = ~run.holes; live && packed < max;)
                ops->read_rows(array, run.first + sparr_pop_lowest_(&live), 1,
                               out + packed++ * ops->item_size);
        } else {
            const size_t count = sparr_min_(run.count, max - packed);
            ops->read_rows(array, run.first, count, out + packed * ops->item_size);
            packed += count;
        }
    }
    return packed;
}

/* A piece to work on as a whole. Its holes come along, which is faster, unless they are poisoned.
 */
SPARR_INLINE_ sparr_run_ sparr_solid_piece_(const sparr_ops_ *ops, const void *array, size_t slot) {
    sparr_run_ run = ops->piece(array, slot);
    if (SPARR_POISONING_ && run.holes) run.count = sparr_lowest_(run.holes);
    return run;
}

SPARR_INLINE_ void sparr_poison_live_(const sparr_ops_ *ops, void *array, bool on) {
    for (sparr_run_ run = sparr_solid_piece_(ops, array, 0); run.count;
         run = sparr_solid_piece_(ops, array, run.first + run.count))
        ops->poison(array, run.first, run.count, on);
}

SPARR_INLINE_ bool sparr_copy_(const sparr_ops_ *ops, void *dst, const void *src) {
    if (dst == src) return true;
    if (SPARR_POISONING_) sparr_poison_live_(ops, dst, true);
    const bool copied = ops->copy_slots(dst, src);
    if (SPARR_POISONING_) sparr_poison_live_(ops, dst, false);
    if (!copied) return false;
    for (sparr_run_ run = sparr_solid_piece_(ops, src, 0); run.count;
         run = sparr_solid_piece_(ops, src, run.first + run.count))
        ops->transfer(dst, src, run.first, run.count);
    return true;
}

SPARR_INLINE_ uint64_t sparr_hash_slot_(const sparr_ops_ *ops, const void *array, size_t slot,
                                        void *scratch) {
    return sparr_hash_item_(ops->peek(array, slot, scratch), ops->item_size, slot);
}

SPARR_INLINE_ uint64_t sparr_hash_(const sparr_ops_ *ops, const void *array, void *scratch) {
    uint64_t sum = 0;
    for (sparr_run_ run = ops->piece(array, 0); run.count;
         run = sparr_piece_after_(ops, array, run)) {
        if (run.holes) {
            for (uint64_t live = ~run.holes; live;)
                sum += sparr_hash_slot_(ops, array, run.first + sparr_pop_lowest_(&live), scratch);
        } else {
            for (size_t i = 0; i < run.count; i++)
                sum += sparr_hash_slot_(ops, array, run.first + i, scratch);
        }
    }
    return sum;
}

SPARR_INLINE_ size_t sparr_mismatch_(const sparr_ops_ *ops, const void *a, const void *b) {
    for (size_t from = 0;;) {
        const size_t in_a = ops->next(a, from), in_b = ops->next(b, from);
        if (in_a != in_b || in_a == SPARR_NONE) return sparr_min_(in_a, in_b);
        if (!ops->same(a, b, in_a)) return in_a;
        from = in_a + 1;
    }
}

/* The item primitives of an array that has name##_address_. Its peek needs no scratch. */
#define SPARR_ROW_OPS_(name)                                                                      \
    typedef char name##_scratch_;                                                                 \
    SPARR_FN_ const void *name##_peek_(const void *a_, size_t slot_, void *scratch_) {            \
        (void)scratch_;                                                                           \
        return name##_address_(a_, slot_);                                                        \
    }                                                                                             \
    SPARR_FN_ bool name##_same_(const void *a_, const void *b_, size_t slot_) {                   \
        return SPARR_MEMCMP_(name##_address_(a_, slot_), name##_address_(b_, slot_),              \
                             sizeof(name##_item)) == 0;                                           \
    }                                                                                             \
    SPARR_FN_ void name##_read_(const void *a_, size_t first_, size_t count_, void *out_) {       \
        SPARR_MEMCPY_(out_, name##_address_(a_, first_), count_ * sizeof(name##_item));           \
    }                                                                                             \
    SPARR_FN_ void name##_write_(void *a_, size_t first_, size_t count_, const void *items_) {    \
        SPARR_MEMCPY_(name##_address_(a_, first_), items_, count_ * sizeof(name##_item));         \
    }                                                                                             \
    SPARR_FN_ void name##_transfer_(void *dst_, const void *src_, size_t first_, size_t count_) { \
        name##_read_(src_, first_, count_, name##_address_(dst_, first_));                        \
    }                                                                                             \
    SPARR_FN_ void name##_poison_(void *a_, size_t first_, size_t count_, bool on_) {             \
        sparr_poison_(name##_address_(a_, first_), count_ * sizeof(name##_item), on_);            \
    }

/* The table is inside a function so that it costs nothing in a program that does not use it. */
#define SPARR_OPS_(name, family, piece)                                                            \
    SPARR_FN_ size_t name##_take_(void *a_) { return family##take_(name##_view_(a_)); }            \
    SPARR_FN_ size_t name##_take_more_(void *a_, size_t from_, size_t max_) {                      \
        return family##take_more_(name##_view_(a_), from_, max_);                                  \
    }                                                                                              \
    SPARR_FN_ size_t name##_next_(const void *a_, size_t slot_) {                                  \
        return family##next_(name##_view_(a_), slot_);                                             \
    }                                                                                              \
    SPARR_FN_ sparr_run_ name##_piece_(const void *a_, size_t slot_) {                             \
        return piece(name##_view_(a_), slot_);                                                     \
    }                                                                                              \
    SPARR_FN_ bool name##_copy_slots_(void *dst_, const void *src_) {                              \
        return family##copy_(name##_view_(dst_), name##_view_(src_));                              \
    }                                                                                              \
    SPARR_INLINE_ const sparr_ops_ *name##_ops_(void) {                                            \
        static const sparr_ops_ ops_ = {sizeof(name##_item), name##_take_,     name##_take_more_,  \
                                        name##_next_,        name##_piece_,    name##_copy_slots_, \
                                        name##_peek_,        name##_same_,     name##_read_,       \
                                        name##_write_,       name##_transfer_, name##_poison_};    \
        return &ops_;                                                                              \
    }

/* hash is out of line, so that a large scratch row does not stay in its caller's frame. */
#define SPARR_BULK_(name, family, piece)                                             \
    SPARR_OPS_(name, family, piece)                                                  \
    SPARR_FN_ size_t name##_add_many(name *a_, const name##_item *src_, size_t n_) { \
        return sparr_add_many_(name##_ops_(), a_, src_, n_);                         \
    }                                                                                \
    SPARR_FN_ size_t name##_pack(const name *a_, name##_item *dst_, size_t max_) {   \
        return sparr_pack_(name##_ops_(), a_, dst_, max_);                           \
    }                                                                                \
    SPARR_FN_ bool name##_copy(name *dst_, const name *src_) {                       \
        return sparr_copy_(name##_ops_(), dst_, src_);                               \
    }                                                                                \
    SPARR_OUTLINE_ uint64_t name##_hash(const name *a_) {                            \
        name##_scratch_ scratch_;                                                    \
        return sparr_hash_(name##_ops_(), a_, &scratch_);                            \
    }                                                                                \
    SPARR_FN_ size_t name##_mismatch(const name *a_, const name *b_) {               \
        return sparr_mismatch_(name##_ops_(), a_, b_);                               \
    }

#define SPARR_FOREACH_SPAN(name, a, s)                                                \
    for (name##_must_not_be_a_ColumnSA_for_spans_ s = name##_first_span_(a); s.count; \
         name##_next_span_(&s))

#define SPARR_SPANS_(name, family)                                                  \
    typedef struct {                                                                \
        name##_item *items;                                                         \
        size_t count, first;                                                        \
        const struct name *array_;                                                  \
        size_t total_, end_;                                                        \
    } name##_span_, name##_must_not_be_a_ColumnSA_for_spans_;                       \
    SPARR_FN_ void name##_next_span_(name##_span_ *s_) {                            \
        const bool whole_ = sparr_may_span_(name##_count(s_->array_), s_->total_);  \
        const sparr_run_ run_ =                                                     \
            family##run_(name##_view_(s_->array_), whole_ ? s_->end_ : SPARR_NONE); \
        s_->items = name##_item_or_null_(s_->array_, run_.first);                   \
        s_->count = run_.count;                                                     \
        s_->first = run_.first;                                                     \
        s_->end_ = run_.first + run_.count;                                         \
    }                                                                               \
    SPARR_FN_ name##_span_ name##_first_span_(const name *a_) {                     \
        name##_span_ s_ = {NULL, 0, 0, a_, name##_count(a_), 0};                    \
        name##_next_span_(&s_);                                                     \
        return s_;                                                                  \
    }

/* All that every array of addressable items has, but for delete_if. */
#define SPARR_ARRAY_(name, family, piece) \
    SPARR_CORE_(name, family)             \
    SPARR_ROW_OPS_(name)                  \
    SPARR_BULK_(name, family, piece)      \
    SPARR_SPANS_(name, family)

/* ==== marks.h ================================================================================= */

/* Deleting in two steps, so that threads can share the first: mark_if and delete_marked, slot by
 * slot. The bitmap variants have faster ones in sweep.h. */

/* Zeroes the marks of a range and returns its end, cut to the capacity; 0 for an empty or a bad
 * range. */
SPARR_INLINE_ size_t sparr_marks_open_(uint64_t *marks, size_t begin, size_t end, size_t capacity) {
    if (!sparr_may_mark_(begin, end, capacity)) return 0;
    end = sparr_min_(end, capacity);
    SPARR_MEMSET_(marks + begin / 64, 0, SPARR_WORDS_(end - begin) * sizeof *marks);
    return end;
}

/* `delete_live` deletes a slot if it is live, and says whether it was. */
SPARR_INLINE_ size_t sparr_delete_marked_(void *array, bool (*delete_live)(void *, size_t),
                                          size_t capacity, const uint64_t *marks) {
    size_t deleted = 0;
    for (size_t word = 0; word < SPARR_WORDS_(capacity); word++)
        for (uint64_t rest = marks[word]; rest;)
            if (delete_live(array, word * 64 + sparr_pop_lowest_(&rest))) deleted++;
    return deleted;
}

#define SPARR_MARKS_(name, family)                                                         \
    SPARR_FN_ bool name##_delete_live_(void *a_, size_t slot_) {                           \
        const bool live_ = family##live_(name##_view_(a_), slot_);                         \
        if (live_) family##release_(name##_view_(a_), slot_);                              \
        return live_;                                                                      \
    }                                                                                      \
    SPARR_INLINE_ void name##_mark_if(name *a_, size_t begin_, size_t end_,                \
                                      bool (*fn_)(name##_item *, void *), void *ctx_,      \
                                      uint64_t *marks_) {                                  \
        end_ = sparr_marks_open_(marks_, begin_, end_, name##_capacity(a_));               \
        for (size_t slot_ = begin_; slot_ < end_; slot_++) {                               \
            name##_item *const p_ = name##_at(a_, slot_);                                  \
            if (p_ && fn_(p_, ctx_)) sparr_bits_set_(marks_, slot_, true);                 \
        }                                                                                  \
    }                                                                                      \
    SPARR_FN_ size_t name##_delete_marked(name *a_, const uint64_t *marks_) {              \
        return sparr_delete_marked_(a_, name##_delete_live_, name##_capacity(a_), marks_); \
    }

/* The whole interface of an ordered array, and of any other, that is not built on the bitmap. */
#define SPARR_ORDERED_(name, family) \
    SPARR_BASIC_(name, family)       \
    SPARR_NEW_AT_(name, family)      \
    SPARR_MARKS_(name, family)
#define SPARR_BASIC_(name, family)           \
    SPARR_ARRAY_(name, family, family##run_) \
    SPARR_DELETE_IF_(name)

/* ==== sweep.h ================================================================================= */

/* A sweep walks a bitmap a word at a time and takes one mask of verdicts for each word, which it
 * deletes or writes to marks. delete_if, mark_if, delete_marked and update are sweeps. */

typedef struct {
    size_t index, end; /* words: the sweep goes on while index < end */
    uint64_t *marks;   /* NULL to delete at once */
    size_t deleted, count_before;
} sparr_sweep_;

SPARR_INLINE_ sparr_sweep_ sparr_sweep_all_(sparr_bitmap_ v) {
    const sparr_sweep_ sweep = {sparr_bitmap_used_word_(v, 0), v.word_count, NULL, 0,
                                v.head->count};
    return sweep;
}

SPARR_INLINE_ sparr_sweep_ sparr_sweep_range_(sparr_bitmap_ v, size_t begin, size_t end,
                                              uint64_t *marks) {
    end = sparr_marks_open_(marks, begin, end, v.rows.capacity);
    const sparr_sweep_ sweep = {sparr_bitmap_used_word_(v, begin / 64), SPARR_WORDS_(end), marks, 0,
                                v.head->count};
    return sweep;
}

/* Acts on the current word's verdicts, ignoring any on holes, and moves to the next used word. */
SPARR_INLINE_ void sparr_sweep_settle_(sparr_bitmap_ v, sparr_sweep_ *sweep, uint64_t verdicts) {
    const uint64_t dead = verdicts & v.words[sweep->index];
    if (sweep->marks) {
        sweep->marks[sweep->index] = dead;
    } else if (!SPARR_LIKELY_(dead == 0)) {
        const size_t count = sparr_popcount_(dead);
        sparr_bitmap_release_bits_(v, sweep->index, dead, count);
        sweep->deleted += count;
    }
    sweep->index = sparr_bitmap_used_word_(v, sweep->index + 1);
}

SPARR_INLINE_ size_t sparr_sweep_finish_(sparr_bitmap_ v, sparr_sweep_ sweep) {
    return sparr_deleted_(sweep.deleted, sweep.count_before, v.head->count);
}

SPARR_INLINE_ size_t sparr_sweep_marked_(sparr_bitmap_ v, const uint64_t *marks) {
    sparr_sweep_ sweep = sparr_sweep_all_(v);
    while (sweep.index < sweep.end) sparr_sweep_settle_(v, &sweep, marks[sweep.index]);
    return sweep.deleted;
}

/* Most items live on, so a branch is cheaper than working out the bit each time. */
SPARR_INLINE_ void sparr_note_verdict_(uint64_t *verdicts, size_t bit, bool verdict) {
    if (SPARR_LIKELY_(!verdict)) return;
    SPARR_KEEP_BRANCH_();
    *verdicts |= sparr_bit_(bit);
}

/* Calls fn on each of a word's items, in the kind of loop that suits its holes. The callback is
 * called from typed code: through an untyped go-between, GCC at -Og finds it too late to inline it,
 * which is an error if it is always_inline. */
#define SPARR_JUDGE_WORD_(name)                                                                 \
    SPARR_INLINE_ uint64_t name##_judge_word_(name##_item *items_, uint64_t live_,              \
                                              bool (*fn_)(name##_item *, void *), void *ctx_) { \
        uint64_t verdicts_ = 0;                                                                 \
        if (live_ == SPARR_ALL_) {                                                              \
            SPARR_UNROLL_MORE_                                                                  \
            for (size_t bit_ = 0; bit_ < 64; bit_++)                                            \
                sparr_note_verdict_(&verdicts_, bit_, fn_(items_ + bit_, ctx_));                \
        } else if (sparr_dense_(live_)) {                                                       \
            while (live_) {                                                                     \
                const size_t first_ = sparr_lowest_(live_), last_ = sparr_pop_run_(&live_);     \
                SPARR_UNROLL_                                                                   \
                for (size_t bit_ = first_; bit_ <= last_; bit_++)                               \
                    sparr_note_verdict_(&verdicts_, bit_, fn_(items_ + bit_, ctx_));            \
            }                                                                                   \
        } else {                                                                                \
            SPARR_UNROLL_                                                                       \
            while (live_) {                                                                     \
                const size_t bit_ = sparr_pop_lowest_(&live_);                                  \
                sparr_note_verdict_(&verdicts_, bit_, fn_(items_ + bit_, ctx_));                \
            }                                                                                   \
        }                                                                                       \
        return verdicts_;                                                                       \
    }

#define SPARR_DELETE_MARKED_(name)                                            \
    SPARR_FN_ size_t name##_delete_marked(name *a_, const uint64_t *marks_) { \
        return sparr_sweep_marked_(name##_view_(a_), marks_);                 \
    }

#define SPARR_SWEEPS_(name)                                                                       \
    SPARR_JUDGE_WORD_(name)                                                                       \
    SPARR_DELETE_MARKED_(name)                                                                    \
    SPARR_INLINE_ size_t name##_sweep_(name *a_, sparr_sweep_ s_,                                 \
                                       bool (*fn_)(name##_item *, void *), void *ctx_) {          \
        const sparr_bitmap_ v_ = name##_view_(a_);                                                \
        while (s_.index < s_.end) {                                                               \
            name##_item *const items_ = (name##_item *)sparr_rows_at_(v_.rows, s_.index * 64);    \
            sparr_sweep_settle_(v_, &s_,                                                          \
                                name##_judge_word_(items_, v_.words[s_.index], fn_, ctx_));       \
        }                                                                                         \
        return sparr_sweep_finish_(v_, s_);                                                       \
    }                                                                                             \
    SPARR_INLINE_ size_t name##_delete_if(name *a_, bool (*fn_)(name##_item *, void *),           \
                                          void *ctx_) {                                           \
        return name##_sweep_(a_, sparr_sweep_all_(name##_view_(a_)), fn_, ctx_);                  \
    }                                                                                             \
    SPARR_INLINE_ void name##_mark_if(name *a_, size_t begin_, size_t end_,                       \
                                      bool (*fn_)(name##_item *, void *), void *ctx_,             \
                                      uint64_t *marks_) {                                         \
        name##_sweep_(a_, sparr_sweep_range_(name##_view_(a_), begin_, end_, marks_), fn_, ctx_); \
    }

/* ==== bitmap.h ================================================================================ */

/* BitmapSA: the bookkeeping of occupancy.h, then the items. new, delete and next are O(1) within a
 * word and O(log64 N) at worst; a loop's cost follows the live items. */

/* The whole interface of an array of rows on the bitmap. */
#define SPARR_BITMAP_ARRAY_(name)                          \
    SPARR_FLAT_(name)                                      \
    SPARR_ARRAY_(name, sparr_bitmap_, sparr_bitmap_piece_) \
    SPARR_NEW_AT_(name, sparr_bitmap_)                     \
    SPARR_SWEEPS_(name)

#define SPARR_BITMAP(name, T, N)                                                \
    SPARR_ITEM_(name, T);                                                       \
    SPARR_CAPACITY_(name, N);                                                   \
    struct name {                                                               \
        sparr_bitmap_head_ head_;                                               \
        uint64_t words_[SPARR_BITMAP_WORDS_(name##_capacity_)];                 \
        name##_item items_[name##_capacity_];                                   \
    };                                                                          \
    SPARR_VIEW_(name, sparr_bitmap_) {                                          \
        return sparr_bitmap_of_(&a_->head_, a_->words_, SPARR_ROWS_(name, a_)); \
    }                                                                           \
    SPARR_SELF_CONTAINED_(name)                                                 \
    SPARR_BITMAP_ARRAY_(name)                                                   \
    SPARR_END_(name)

/* ==== base/alloc.h ============================================================================ */

/* The heap: the user's SPARR_ALLOC and SPARR_FREE, or else malloc and free. */

#if defined(SPARR_ALLOC) != defined(SPARR_FREE)
#error "sparsearray.h: define both SPARR_ALLOC and SPARR_FREE, or neither"
#endif

#ifdef SPARR_ALLOC
SPARR_FN_ void *sparr_alloc_(size_t size, size_t align) {
    (void)size, (void)align;
    return SPARR_ALLOC(size, align);
}

SPARR_FN_ void sparr_free_(void *memory, size_t size, size_t align) {
    (void)memory, (void)size, (void)align;
    sparr_poison_(memory, size, false);
    SPARR_FREE(memory, size, align);
}
#else
#include <stdlib.h>

/* C99 has no aligned_alloc, so this asks for more and notes malloc's pointer below the result. */
SPARR_FN_ void *sparr_alloc_(size_t size, size_t align) {
    unsigned char *const start = (unsigned char *)malloc(sizeof start + align - 1 + size);
    if (!start) return NULL;
    unsigned char *memory = start + sizeof start;
    memory += (align - (uintptr_t)memory % align) % align;
    SPARR_MEMCPY_(memory - sizeof start, &start, sizeof start);
    return memory;
}

SPARR_FN_ void sparr_free_(void *memory, size_t size, size_t align) {
    void *start;
    (void)size, (void)align;
    SPARR_MEMCPY_(&start, (unsigned char *)memory - sizeof start, sizeof start);
    free(start);
}
#endif

/* ==== chunk.h ================================================================================= */

/* ChunkSA and StaticChunkSA: slots in chunks, with a count for each chunk and a flag bit for each
 * slot. A search skips full or empty chunks by their counts, then tests slot by slot, so new and
 * next cost O(chunks + chunk size).
 *
 * StaticChunkSA has all flags and items inline. ChunkSA has a table of heap blocks, each with one
 * chunk's flags and then its items, and a block exists only while it has an item. Its delete and
 * index search that table for the pointer: O(chunks). */

typedef struct {
    size_t count, heap_bytes;
    size_t top; /* no chunk from here on has an item, which bounds next and copy */
} sparr_chunk_head_;

/* Called through pointers, so that a program with only StaticChunkSA links no allocator. */
typedef struct {
    void *(*alloc)(size_t size, size_t align);
    void (*dealloc)(void *memory, size_t size, size_t align);
    unsigned char **blocks; /* NULL in StaticChunkSA */
    size_t align;
} sparr_chunk_heap_;

typedef struct {
    sparr_chunk_head_ *head;
    uint32_t *counts;
    size_t chunks, chunk_size;
    sparr_rows_ rows; /* ChunkSA has none: only the sizes are set */
    uint64_t *flags;  /* likewise */
    sparr_chunk_heap_ heap;
} sparr_chunk_;

#define SPARR_CHUNKS_(capacity, chunk_size) \
    (((size_t)(capacity) + (size_t)(chunk_size)-1) / (size_t)(chunk_size))

SPARR_INLINE_ sparr_chunk_ sparr_chunk_of_(sparr_chunk_head_ *head, uint32_t *counts,
                                           size_t chunk_size, sparr_rows_ rows, uint64_t *flags) {
    const sparr_chunk_ v = {head,
                            counts,
                            SPARR_CHUNKS_(rows.capacity, chunk_size),
                            chunk_size,
                            rows,
                            flags,
                            {NULL, NULL, NULL, 0}};
    return v;
}

SPARR_INLINE_ sparr_chunk_ sparr_chunk_on_heap_(sparr_chunk_ v, unsigned char **blocks,
                                                size_t item_align) {
    const sparr_chunk_heap_ heap = {sparr_alloc_, sparr_free_, blocks,
                                    sparr_max_(item_align, sizeof(uint64_t))};
    v.heap = heap;
    return v;
}

/* The last chunk may be short. */
SPARR_INLINE_ size_t sparr_chunk_slots_(sparr_chunk_ v, size_t chunk) {
    return sparr_min_(v.chunk_size, v.rows.capacity - chunk * v.chunk_size);
}

SPARR_INLINE_ size_t sparr_chunk_flag_bytes_(sparr_chunk_ v) {
    return SPARR_WORDS_(v.chunk_size) * sizeof(uint64_t);
}

SPARR_INLINE_ size_t sparr_chunk_items_offset_(sparr_chunk_ v) {
    return sparr_round_up_(sparr_chunk_flag_bytes_(v), v.heap.align);
}

SPARR_INLINE_ size_t sparr_chunk_block_bytes_(sparr_chunk_ v, size_t chunk) {
    return sparr_chunk_items_offset_(v) +
           sparr_round_up_(sparr_chunk_slots_(v, chunk) * v.rows.size, v.heap.align);
}

SPARR_INLINE_ bool sparr_chunk_exists_(sparr_chunk_ v, size_t chunk) {
    return !v.heap.alloc || v.heap.blocks[chunk];
}

/* The flags and the items of a chunk that exists. */
SPARR_INLINE_ uint64_t *sparr_chunk_flags_(sparr_chunk_ v, size_t chunk) {
    return v.heap.alloc ? (uint64_t *)(void *)v.heap.blocks[chunk]
                        : v.flags + chunk * SPARR_WORDS_(v.chunk_size);
}

SPARR_INLINE_ sparr_rows_ sparr_chunk_rows_(sparr_chunk_ v, size_t chunk) {
    void *const items = v.heap.alloc ? v.heap.blocks[chunk] + sparr_chunk_items_offset_(v)
                                     : sparr_rows_at_(v.rows, chunk * v.chunk_size);
    return sparr_rows_of_(items, v.rows.size, sparr_chunk_slots_(v, chunk));
}

/* Makes the chunk exist. False when out of memory. The first test is sparr_chunk_exists_, spelled
 * out because clang-tidy's analyser otherwise takes `alloc` for NULL below. */
SPARR_INLINE_ bool sparr_chunk_provide_(sparr_chunk_ v, size_t chunk) {
    if (!v.heap.alloc || v.heap.blocks[chunk]) return true;
    const size_t size = sparr_chunk_block_bytes_(v, chunk);
    v.heap.blocks[chunk] = (unsigned char *)v.heap.alloc(size, v.heap.align);
    if (!v.heap.blocks[chunk]) return false;
    SPARR_MEMSET_(v.heap.blocks[chunk], 0, sparr_chunk_flag_bytes_(v));
    v.head->heap_bytes += size;
    return true;
}

SPARR_INLINE_ void sparr_chunk_free_if_empty_(sparr_chunk_ v, size_t chunk) {
    if (!v.heap.alloc || v.counts[chunk] || !v.heap.blocks[chunk]) return;
    const size_t size = sparr_chunk_block_bytes_(v, chunk);
    v.heap.dealloc(v.heap.blocks[chunk], size, v.heap.align);
    v.heap.blocks[chunk] = NULL;
    v.head->heap_bytes -= size;
}

SPARR_INLINE_ void *sparr_chunk_address_(sparr_chunk_ v, size_t slot) {
    return sparr_rows_at_(sparr_chunk_rows_(v, slot / v.chunk_size), slot % v.chunk_size);
}

SPARR_INLINE_ size_t sparr_chunk_locate_(sparr_chunk_ v, const void *item) {
    for (size_t chunk = 0; chunk < v.chunks; chunk++) {
        if (!sparr_chunk_exists_(v, chunk)) continue;
        const size_t offset = sparr_rows_locate_(sparr_chunk_rows_(v, chunk), item);
        if (offset == SPARR_MISALIGNED_) return offset;
        if (offset != SPARR_FOREIGN_) return chunk * v.chunk_size + offset;
    }
    return SPARR_FOREIGN_;
}

SPARR_INLINE_ bool sparr_chunk_live_(sparr_chunk_ v, size_t slot) {
    const size_t chunk = slot / v.chunk_size;
    return slot < v.rows.capacity && v.counts[chunk] &&
           sparr_bits_get_(sparr_chunk_flags_(v, chunk), slot % v.chunk_size);
}

SPARR_INLINE_ size_t sparr_chunk_take_at_(sparr_chunk_ v, size_t slot) {
    const size_t chunk = slot / v.chunk_size, offset = slot % v.chunk_size;
    if (!sparr_chunk_provide_(v, chunk)) return SPARR_NONE;
    sparr_bits_set_(sparr_chunk_flags_(v, chunk), offset, true);
    sparr_rows_unpoison_(sparr_chunk_rows_(v, chunk), offset, 1);
    v.counts[chunk]++;
    v.head->count++;
    v.head->top = sparr_max_(v.head->top, chunk + 1);
    return slot;
}

SPARR_INLINE_ size_t sparr_chunk_take_(sparr_chunk_ v) {
    if (v.head->count == v.rows.capacity) return SPARR_NONE;
    size_t chunk = 0, offset = 0;
    while (v.counts[chunk] == v.chunk_size) chunk++;
    if (v.counts[chunk])
        while (sparr_bits_get_(sparr_chunk_flags_(v, chunk), offset)) offset++;
    return sparr_chunk_take_at_(v, chunk * v.chunk_size + offset);
}

/* Takes the rest of a chunk that has no item above the one that was just taken. */
SPARR_INLINE_ size_t sparr_chunk_take_more_(sparr_chunk_ v, size_t from, size_t max) {
    const size_t chunk = (from - 1) / v.chunk_size, offset = from - chunk * v.chunk_size;
    if (v.counts[chunk] != offset) return 0;
    const size_t count = sparr_min_(sparr_chunk_slots_(v, chunk) - offset, max);
    sparr_bits_fill_(sparr_chunk_flags_(v, chunk), offset, offset + count);
    sparr_rows_unpoison_(sparr_chunk_rows_(v, chunk), offset, count);
    v.counts[chunk] += (uint32_t)count;
    v.head->count += count;
    return count;
}

SPARR_INLINE_ void sparr_chunk_release_(sparr_chunk_ v, size_t slot) {
    const size_t chunk = slot / v.chunk_size, offset = slot % v.chunk_size;
    sparr_bits_set_(sparr_chunk_flags_(v, chunk), offset, false);
    sparr_rows_poison_(sparr_chunk_rows_(v, chunk), offset, sparr_live_by_bit_,
                       sparr_chunk_flags_(v, chunk));
    v.counts[chunk]--;
    v.head->count--;
    sparr_chunk_free_if_empty_(v, chunk);
}

/* The body may free the current chunk, so each step looks its block up afresh. */
typedef struct {
    unsigned char *item;
    size_t chunk, offset;
} sparr_chunk_cursor_;

SPARR_INLINE_ void *sparr_chunk_item_(const sparr_chunk_cursor_ *c) { return c->item; }

/* Moves the cursor to the first item at or after it. */
SPARR_INLINE_ bool sparr_chunk_seek_(sparr_chunk_ v, sparr_chunk_cursor_ *c) {
    for (; c->chunk < v.chunks; c->chunk++, c->offset = 0) {
        if (!SPARR_LIKELY_(v.counts[c->chunk])) continue;
        for (; SPARR_LIKELY_(c->offset < v.chunk_size); c->offset++) {
            if (!sparr_bits_get_(sparr_chunk_flags_(v, c->chunk), c->offset)) continue;
            c->item = (unsigned char *)sparr_rows_at_(sparr_chunk_rows_(v, c->chunk), c->offset);
            return true;
        }
    }
    return false;
}

SPARR_INLINE_ bool sparr_chunk_begin_(sparr_chunk_ v, sparr_chunk_cursor_ *c) {
    c->item = NULL;
    c->chunk = c->offset = 0;
    return sparr_chunk_seek_(v, c);
}

SPARR_INLINE_ bool sparr_chunk_step_(sparr_chunk_ v, sparr_chunk_cursor_ *c) {
    c->offset++;
    return sparr_chunk_seek_(v, c);
}

SPARR_INLINE_ size_t sparr_chunk_next_(sparr_chunk_ v, size_t slot) {
    sparr_chunk_cursor_ c = {NULL, slot / v.chunk_size, slot % v.chunk_size};
    v.chunks = v.head->top;
    return sparr_chunk_seek_(v, &c) ? c.chunk * v.chunk_size + c.offset : SPARR_NONE;
}

SPARR_INLINE_ sparr_run_ sparr_chunk_run_(sparr_chunk_ v, size_t slot) {
    const size_t first = sparr_chunk_next_(v, slot);
    if (first == SPARR_NONE) return sparr_run_of_(first, first);
    const uint64_t *const flags = sparr_chunk_flags_(v, first / v.chunk_size);
    size_t end = first + 1;
    for (size_t offset = first % v.chunk_size + 1;
         offset < v.chunk_size && sparr_bits_get_(flags, offset); offset++)
        end++;
    return sparr_run_of_(first, end);
}

/* Gives a chunk its count and flags. With a count of 0, flags is not read. */
SPARR_INLINE_ void sparr_chunk_assign_(sparr_chunk_ v, size_t chunk, uint32_t count,
                                       const uint64_t *flags) {
    if (count)
        SPARR_MEMCPY_(sparr_chunk_flags_(v, chunk), flags, sparr_chunk_flag_bytes_(v));
    else if (v.counts[chunk])
        SPARR_MEMSET_(sparr_chunk_flags_(v, chunk), 0, sparr_chunk_flag_bytes_(v));
    v.head->count = (size_t)(v.head->count - v.counts[chunk] + count);
    v.counts[chunk] = count;
    sparr_chunk_free_if_empty_(v, chunk);
}

SPARR_INLINE_ void sparr_chunk_clear_(sparr_chunk_ v) {
    while (v.head->top) sparr_chunk_assign_(v, --v.head->top, 0, NULL);
    sparr_rows_unpoison_all_(v.rows);
}

/* Allocates first, so that running out of memory can be undone. */
SPARR_INLINE_ bool sparr_chunk_copy_(sparr_chunk_ dst, sparr_chunk_ src) {
    for (size_t chunk = 0; chunk < src.head->top; chunk++) {
        if (!src.counts[chunk] || sparr_chunk_provide_(dst, chunk)) continue;
        while (chunk--) sparr_chunk_free_if_empty_(dst, chunk);
        return false;
    }
    for (size_t chunk = sparr_max_(dst.head->top, src.head->top); chunk--;)
        sparr_chunk_assign_(dst, chunk, src.counts[chunk], sparr_chunk_flags_(src, chunk));
    dst.head->top = src.head->top;
    return true;
}

SPARR_FN_ bool sparr_chunk_check_(sparr_chunk_ v) {
    size_t total = 0, heap_bytes = 0;
    for (size_t chunk = 0; chunk < v.chunks; chunk++) {
        size_t count = 0;
        if (sparr_chunk_exists_(v, chunk)) {
            const uint64_t *const flags = sparr_chunk_flags_(v, chunk);
            for (size_t offset = 0; offset < SPARR_WORDS_(v.chunk_size) * 64; offset++) {
                if (!sparr_bits_get_(flags, offset)) continue;
                if (offset >= sparr_chunk_slots_(v, chunk)) return false;
                count++;
            }
            if (v.heap.alloc && count == 0) return false;
            if (v.heap.alloc) heap_bytes += sparr_chunk_block_bytes_(v, chunk);
        }
        if (count != v.counts[chunk] || (count && chunk >= v.head->top)) return false;
        total += count;
    }
    return total == v.head->count && heap_bytes == v.head->heap_bytes;
}

#define SPARR_CHUNK(name, T, N) SPARR_CHUNK_SIZED(name, T, N, 500)
#define SPARR_STATIC_CHUNK(name, T, N) SPARR_STATIC_CHUNK_SIZED(name, T, N, 500)

#define SPARR_CHUNK_SIZES_(name, T, N, S)                                                        \
    SPARR_ITEM_(name, T);                                                                        \
    SPARR_CAPACITY_(name, N);                                                                    \
    SPARR_STATIC_ASSERT_((S) >= 1 && (uint64_t)(S) <= SPARR_MAX_CAPACITY_,                       \
                         name##_chunk_size_must_be_from_1_to_INT_MAX_);                          \
    enum {                                                                                       \
        name##_chunk_size_ = (int)(S) < (int)name##_capacity_ ? (int)(S) : (int)name##_capacity_ \
    };                                                                                           \
    enum { name##_chunks_ = (int)SPARR_CHUNKS_(name##_capacity_, name##_chunk_size_) }

#define SPARR_STATIC_CHUNK_SIZED(name, T, N, S)                                                    \
    SPARR_CHUNK_SIZES_(name, T, N, S);                                                             \
    struct name {                                                                                  \
        sparr_chunk_head_ head_;                                                                   \
        uint32_t counts_[name##_chunks_];                                                          \
        uint64_t flags_[name##_chunks_ * SPARR_WORDS_(name##_chunk_size_)];                        \
        name##_item items_[name##_capacity_];                                                      \
    };                                                                                             \
    SPARR_VIEW_(name, sparr_chunk_) {                                                              \
        return sparr_chunk_of_(&a_->head_, a_->counts_, name##_chunk_size_, SPARR_ROWS_(name, a_), \
                               a_->flags_);                                                        \
    }                                                                                              \
    SPARR_SELF_CONTAINED_(name)                                                                    \
    SPARR_FLAT_(name)                                                                              \
    SPARR_ORDERED_(name, sparr_chunk_)                                                             \
    SPARR_END_(name)

#define SPARR_CHUNK_SIZED(name, T, N, S)                                                        \
    SPARR_CHUNK_SIZES_(name, T, N, S);                                                          \
    struct name {                                                                               \
        sparr_chunk_head_ head_;                                                                \
        uint32_t counts_[name##_chunks_];                                                       \
        unsigned char *blocks_[name##_chunks_];                                                 \
    };                                                                                          \
    SPARR_VIEW_(name, sparr_chunk_) {                                                           \
        const sparr_rows_ sizes_ = sparr_rows_of_(NULL, sizeof(name##_item), name##_capacity_); \
        return sparr_chunk_on_heap_(                                                            \
            sparr_chunk_of_(&a_->head_, a_->counts_, name##_chunk_size_, sizes_, NULL),         \
            a_->blocks_, SPARR_ITEM_ALIGN_(name));                                              \
    }                                                                                           \
    SPARR_FN_ size_t name##_bytes(const name *a_) { return sizeof *a_ + a_->head_.heap_bytes; } \
    SPARR_INLINE_ name##_item *name##_address_(const void *a_, size_t slot_) {                  \
        return (name##_item *)sparr_chunk_address_(name##_view_(a_), slot_);                    \
    }                                                                                           \
    SPARR_FN_ size_t name##_locate_(const name *a_, const name##_item *p_) {                    \
        return sparr_chunk_locate_(name##_view_(a_), p_);                                       \
    }                                                                                           \
    SPARR_ORDERED_(name, sparr_chunk_)                                                          \
    SPARR_END_(name)

/* ==== base/simd.h ============================================================================= */

/* What ColumnSA's update needs to know of the target's vectors and of the compiler's vectoriser.
 * A lane is one pass of a loop that the compiler may run side by side with its neighbours. */

#if SPARR_X86_ && defined(__AVX2__)
#define SPARR_VECTOR_BYTES_ 32
#define SPARR_MOVEMASK_ __builtin_ia32_movmskps256
#elif SPARR_X86_ && defined(__SSE2__)
#define SPARR_VECTOR_BYTES_ 16
#define SPARR_MOVEMASK_ __builtin_ia32_movmskps
#elif SPARR_BUILTINS_ && (defined(__ARM_NEON) || defined(__wasm_simd128__))
#define SPARR_VECTOR_BYTES_ 16
#else
#define SPARR_VECTOR_BYTES_ 0
#endif

/* SPARR_STAGED_ is whether a kernel's results must wait in local memory for its loop to vectorise;
 * stage.h says why. GCC before 12 does not vectorise at -O2, and needs no help at -O3. */
#if SPARR_VECTOR_BYTES_ && SPARR_GCC_ >= 12 && defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#define SPARR_STAGED_ 1
#define SPARR_UNROLL_STAGED_(times) SPARR_PRAGMA_(GCC unroll times)
#define SPARR_IS_FLOAT_(value) (sizeof(value) == 4 && __builtin_classify_type(value) == 8)
#define SPARR_IS_PAIR_(type) (sizeof(type) == 8 && __alignof__(type) == 4)
#define SPARR_CLEAR_PADDING_(pointer) __builtin_clear_padding(pointer)

/* Copies in whole vectors if it can, at any alignment. GCC would split a memcpy into other pieces
 * than the vectors that were just stored, and so could not keep those in registers. */
SPARR_INLINE_ void sparr_copy_vectors_(void *to, const void *from, size_t size) {
    typedef int32_t vector
        __attribute__((__vector_size__(SPARR_VECTOR_BYTES_), __may_alias__, __aligned__(1)));
    if (size % sizeof(vector)) {
        SPARR_MEMCPY_(to, from, size);
        return;
    }
    SPARR_UNROLL_STAGED_(8)
    for (size_t i = 0; i < size / sizeof(vector); i++)
        ((vector *)to)[i] = ((const vector *)from)[i];
}

/* False, but the optimiser cannot tell. */
SPARR_INLINE_ bool sparr_never_(void) {
    bool never = false;
    __asm__("" : "+r"(never));
    return never;
}
#else
#define SPARR_STAGED_ 0
#define SPARR_UNROLL_STAGED_(times)
#define SPARR_IS_FLOAT_(value) false
#define SPARR_IS_PAIR_(type) false
#define SPARR_CLEAR_PADDING_(pointer) ((void)0)
SPARR_INLINE_ void sparr_copy_vectors_(void *to, const void *from, size_t size) {
    SPARR_MEMCPY_(to, from, size);
}
SPARR_INLINE_ bool sparr_never_(void) { return false; }
#endif

/* Clang 14 uses aligned vector loads only once it is reminded that an object has its type's
 * alignment. */
#if SPARR_BUILTINS_ && defined(__clang__)
#define SPARR_ALIGNED_AS_(type, pointer) \
    ((type *)__builtin_assume_aligned(pointer, __alignof__(type)))
#else
#define SPARR_ALIGNED_AS_(type, pointer) (pointer)
#endif

/* sparr_verdict_mask_ turns verdicts, each 0 or -1, into the bits of a word. They fill a whole
 * number of vectors, and are aligned to one. */
#if SPARR_VECTOR_BYTES_
typedef int32_t sparr_vector_ __attribute__((__vector_size__(SPARR_VECTOR_BYTES_), __may_alias__));

SPARR_INLINE_ uint64_t sparr_movemask_(sparr_vector_ lanes) {
#ifdef SPARR_MOVEMASK_
    typedef float floats __attribute__((__vector_size__(SPARR_VECTOR_BYTES_)));
    return (uint32_t)SPARR_MOVEMASK_((floats)lanes);
#else
    const sparr_vector_ weights = {1, 2, 4, 8}, bits = lanes & weights;
    return (uint32_t)(bits[0] + bits[1] + bits[2] + bits[3]);
#endif
}

/* Most blocks lose no item in a frame, and one OR a vector shows that. */
SPARR_INLINE_ uint64_t sparr_verdict_mask_(const int32_t *verdicts, size_t count) {
    enum { lanes = SPARR_VECTOR_BYTES_ / 4 };
    const sparr_vector_ *const vectors = (const sparr_vector_ *)(const void *)verdicts;
    sparr_vector_ any = vectors[0];
    SPARR_UNROLL_STAGED_(16)
    for (size_t i = 1; i < count / lanes; i++) any |= vectors[i];
    if (SPARR_LIKELY_(!sparr_movemask_(any))) return 0;
    uint64_t mask = 0;
    SPARR_UNROLL_STAGED_(16)
    for (size_t i = 0; i < count / lanes; i++) mask |= sparr_movemask_(vectors[i]) << i * lanes;
    return mask;
}
#else
SPARR_INLINE_ uint64_t sparr_verdict_mask_(const int32_t *verdicts, size_t count) {
    uint64_t mask = 0;
    for (size_t i = 0; i < count; i++) mask |= (uint64_t)(verdicts[i] & 1) << i;
    return mask;
}
#endif

/* ==== fields.h ================================================================================ */

/* One field of a ColumnSA row, without its type. A narrow field is one that fits a SIMD lane, and
 * is handled as an integer of its size. A bulky one is too large for the compiler to tell whether a
 * kernel changed it. Sizes are constants here, so the choices cost nothing. */

#define SPARR_NARROW_(size) ((size) <= 8 && ((size) & ((size)-1)) == 0)
#define SPARR_BULKY_(size) ((size) > 256)

/* Copies `width` bytes at the offset `at` from the donor if hole is -1, and from the field's own
 * slot if 0, without a branch. A hole may never have been written. In this form, unlike one with
 * XOR, MemorySanitizer and valgrind can tell that its bits do not reach the result. */
SPARR_INLINE_ void sparr_feed_part_(void *out, const void *own, const void *donor, size_t at,
                                    size_t width, int32_t hole) {
#define SPARR_FEED_AS_(type)                                            \
    if (width == sizeof(type)) {                                        \
        type a, b;                                                      \
        SPARR_MEMCPY_(&a, (const unsigned char *)own + at, sizeof a);   \
        SPARR_MEMCPY_(&b, (const unsigned char *)donor + at, sizeof b); \
        a = (type)((a | hole) & (b | ~hole));                           \
        SPARR_MEMCPY_((unsigned char *)out + at, &a, sizeof a);         \
    }
    SPARR_FEED_AS_(int8_t)
    SPARR_FEED_AS_(int16_t)
    SPARR_FEED_AS_(int32_t)
    SPARR_FEED_AS_(int64_t)
}

/* The same for a whole narrow field. A pair, such as two floats, vectorises only in halves. */
SPARR_INLINE_ void sparr_feed_(void *out, const void *own, const void *donor, size_t size,
                               bool pair, int32_t hole) {
    sparr_feed_part_(out, own, donor, 0, pair ? 4 : size, hole);
    if (pair) sparr_feed_part_(out, own, donor, 4, 4, hole);
}

/* Whether the compiler can tell that a kernel left a field as it was. It then drops the field's
 * store, and so its load. The comparisons below are only reasoned about, and never run. */
#define SPARR_UNTOUCHED_(before, after) \
    (SPARR_CAN_PROVE_ && sparr_proven_zero_(SPARR_DIFFERENCE_(before, after)))

/* Zero just when two values of a field have the same bytes. Not for a bulky field. */
#define SPARR_DIFFERENCE_(a, b)                                                    \
    (SPARR_NARROW_(sizeof(a)) ? sparr_differ_(&(a), &(b), sizeof(a), 0, sizeof(a)) \
                              : sparr_differ_wide_(&(a), &(b), sizeof(a)))

/* The bits that differ in `width` bytes from `at` on; none if those are not all in the field. */
SPARR_INLINE_ uint64_t sparr_differ_(const void *a, const void *b, size_t size, size_t at,
                                     size_t width) {
#define SPARR_DIFFER_AS_(type)                                      \
    if (width == sizeof(type) && at + width <= size) {              \
        type x, y;                                                  \
        SPARR_MEMCPY_(&x, (const unsigned char *)a + at, sizeof x); \
        SPARR_MEMCPY_(&y, (const unsigned char *)b + at, sizeof y); \
        return (uint64_t)(x ^ y);                                   \
    }
    SPARR_DIFFER_AS_(uint8_t)
    SPARR_DIFFER_AS_(uint16_t)
    SPARR_DIFFER_AS_(uint32_t)
    SPARR_DIFFER_AS_(uint64_t)
    return 0;
}

/* A loop would be unrolled too late for the proof, so 256 bytes are four times four times four. */
SPARR_INLINE_ uint64_t sparr_differ_16_(const void *a, const void *b, size_t size, size_t at) {
    return sparr_differ_(a, b, size, at, 4) | sparr_differ_(a, b, size, at + 4, 4) |
           sparr_differ_(a, b, size, at + 8, 4) | sparr_differ_(a, b, size, at + 12, 4);
}

SPARR_INLINE_ uint64_t sparr_differ_64_(const void *a, const void *b, size_t size, size_t at) {
    return sparr_differ_16_(a, b, size, at) | sparr_differ_16_(a, b, size, at + 16) |
           sparr_differ_16_(a, b, size, at + 32) | sparr_differ_16_(a, b, size, at + 48);
}

SPARR_INLINE_ uint64_t sparr_differ_wide_(const void *a, const void *b, size_t size) {
    return sparr_differ_64_(a, b, size, 0) | sparr_differ_64_(a, b, size, 64) |
           sparr_differ_64_(a, b, size, 128) | sparr_differ_64_(a, b, size, 192) |
           sparr_differ_(a, b, size, size / 4 * 4, 2) | sparr_differ_(a, b, size, size / 2 * 2, 1);
}

/* ==== lanes.h ================================================================================= */

/* ColumnSA's kernel on one slot. A lane gathers a row into a local struct, calls the kernel and
 * stores the fields that it changed. Compilers vectorise a loop of lanes once the kernel is
 * inlined. A lane needs the row's type, which is why it is in a macro. */

/* -1 if bit `first + lane` of a block's word is a hole, else 0. The two must lie in the same half
 * of the word. SSE2 cannot shift each lane by its own count, so the lane's bit comes from a table.
 */
SPARR_INLINE_ int32_t sparr_hole_(uint64_t live, size_t first, size_t lane) {
#define SPARR_4_BITS_(from) \
    UINT32_C(1) << (from), UINT32_C(2) << (from), UINT32_C(4) << (from), UINT32_C(8) << (from)
    SPARR_LINE_ALIGNED_ static const uint32_t bits[32] = {
        SPARR_4_BITS_(0),  SPARR_4_BITS_(4),  SPARR_4_BITS_(8),  SPARR_4_BITS_(12),
        SPARR_4_BITS_(16), SPARR_4_BITS_(20), SPARR_4_BITS_(24), SPARR_4_BITS_(28)};
    return -(int32_t)(((uint32_t)(live >> (first & 32)) & bits[first % 32 + lane]) == 0);
}

/* Macros to pass as the X of the user's FIELDS(X) list. Each uses the locals of the function that
 * it stands in: the kernel changes `row_`, and `fed_` keeps what it was given. They name a column
 * as a member of the array, so the compiler knows its true alignment, even under #pragma pack.
 * `row_` is loaded first, or GCC would read a struct's first float as the integer that
 * SPARR_UNTOUCHED_ compares, and could not vectorise it along with the others. */
#define SPARR_LANE_LOAD_(type, field)  \
    row_.field = a_->col.field[slot_]; \
    fed_.field = row_.field;
#define SPARR_LANE_FEED_(type, field)                                             \
    sparr_feed_(&row_.field, &a_->col.field[slot_], &donor_->field, sizeof(type), \
                SPARR_IS_PAIR_(type), hole_);                                     \
    fed_.field = row_.field;
#define SPARR_LANE_STORE_(type, field) \
    if (!SPARR_UNTOUCHED_(fed_.field, row_.field)) a_->col.field[slot_] = row_.field;

/* The kernel's verdict on one live slot. A row with a bulky field is stored whole, which spares the
 * stack a second copy of it, and out of line, so that its caller's frame holds none. */
#define SPARR_LANE_(name, FIELDS)                                                          \
    typedef bool (*name##_kernel_)(name##_item *, const void *);                           \
    SPARR_INLINE_ bool name##_lane_(name *a_, size_t slot_, name##_kernel_ kernel_,        \
                                    const void *ctx_) {                                    \
        name##_item fed_, row_;                                                            \
        FIELDS(SPARR_LANE_LOAD_)                                                           \
        const bool verdict_ = kernel_(&row_, ctx_);                                        \
        FIELDS(SPARR_LANE_STORE_)                                                          \
        return verdict_;                                                                   \
    }                                                                                      \
    SPARR_OUTLINE_ bool name##_bulky_lane_(name *a_, size_t slot_, name##_kernel_ kernel_, \
                                           const void *ctx_) {                             \
        name##_item row_;                                                                  \
        name##_gather_(a_, slot_, &row_);                                                  \
        const bool verdict_ = kernel_(&row_, ctx_);                                        \
        name##_store_(a_, slot_, &row_);                                                   \
        return verdict_;                                                                   \
    }

/* ==== stage.h ================================================================================= */

/* The stage: local arrays in which a kernel's results wait until a group of lanes has run.
 *
 * A kernel reads memory of its own, such as its context. At -O2 GCC vectorises a loop only if it
 * can see that no store in the loop changes what the kernel reads. It cannot see that of a column,
 * but it can of a local array. So the lanes of a group store to the stage, which is then copied to
 * the columns. Clang checks for overlap at run time, and needs no stage.
 *
 * A group has one of two lengths, and either gives the right result for any kernel:
 *
 *     short    one vector of floats. The stage stays in registers, and costs nothing.
 *     long     one vector of bytes. A kernel that works on bytes vectorises only over this many
 *              lanes, and one that stays scalar is slow to read back from a shorter stage. */

#define SPARR_SHORT_GROUP_ (SPARR_VECTOR_BYTES_ / 4)
#define SPARR_LONG_GROUP_ SPARR_VECTOR_BYTES_

/* A field that is larger than a vector of four floats does not vectorise anyway. */
#define SPARR_IS_STAGED_(type) (SPARR_STAGED_ && sizeof(type) <= 16)

/* The names of a field's stage, and of its flag: whether the kernel may have changed it. */
#define SPARR_STAGE_OF_(field) SPARR_JOIN_(sparr_stage_, field)
#define SPARR_CHANGED_(field) SPARR_JOIN_(sparr_changed_, field)

/* Macros to pass as the X of the user's FIELDS(X) list, like those of lanes.h. Every lane writes
 * the stage, since the compiler might prove a field untouched in one lane and not in another. A
 * struct's padding is zeroed there, or the stack's leftovers would reach the column. */
#define SPARR_STAGE_DECLARE_(type, field)                       \
    SPARR_LINE_ALIGNED_ type SPARR_STAGE_OF_(                   \
        field)[SPARR_IS_STAGED_(type) ? SPARR_LONG_GROUP_ : 1]; \
    bool SPARR_CHANGED_(field) = false;
#define SPARR_STAGE_STORE_(type, field)                                              \
    if (SPARR_IS_STAGED_(type)) {                                                    \
        SPARR_STAGE_OF_(field)[lane_] = row_.field;                                  \
        SPARR_CLEAR_PADDING_(&SPARR_STAGE_OF_(field)[lane_]);                        \
        if (!SPARR_UNTOUCHED_(fed_.field, row_.field)) SPARR_CHANGED_(field) = true; \
    } else {                                                                         \
        SPARR_LANE_STORE_(type, field)                                               \
    }
#define SPARR_STAGE_FLUSH_(type, field) \
    if (SPARR_CHANGED_(field))          \
        sparr_copy_vectors_(&a_->col.field[first_], SPARR_STAGE_OF_(field), lanes_ * sizeof(type));
#define SPARR_TWIN_LOAD_(type, field) \
    twin_.field = a_->col.field[SPARR_IS_FLOAT_(row_.field) ? slot_ : slot_ + 1];
#define SPARR_TWIN_COMPARE_(type, field)                                                    \
    difference_ |= SPARR_IS_FLOAT_(row_.field) ? SPARR_DIFFERENCE_(row_.field, twin_.field) \
                                               : SPARR_DIFFERENCE_(row_.field, fed_.field);

/* Whether the compiler can prove that a kernel suits the short group: two rows that agree only in
 * their floats come out with the same floats and verdict, and with nothing else changed. The proof
 * fails for a kernel that uses another field, branches or calls a function. None of this runs. */
#define SPARR_FLOATS_ONLY_(name, FIELDS)                                           \
    SPARR_INLINE_ bool name##_floats_only_(const name *a_, name##_kernel_ kernel_, \
                                           const void *ctx_) {                     \
        uint64_t difference_ = 0;                                                  \
        if (sparr_never_()) {                                                      \
            const size_t slot_ = 0;                                                \
            name##_item fed_, row_, twin_;                                         \
            FIELDS(SPARR_LANE_LOAD_)                                               \
            FIELDS(SPARR_TWIN_LOAD_)                                               \
            difference_ = kernel_(&row_, ctx_) != kernel_(&twin_, ctx_);           \
            FIELDS(SPARR_TWIN_COMPARE_)                                            \
        }                                                                          \
        return sparr_proven_zero_(difference_);                                    \
    }

/* Defines a function that runs all 64 lanes of a block, `lanes` at a time, and returns the verdicts
 * as a mask. Given a donor, the kernel sees that in place of each hole. */
#define SPARR_GROUPS_OF_(name, FIELDS, function, lanes, unroll_groups, unroll_lanes)   \
    SPARR_INLINE_ uint64_t function(name *array_, size_t block_, uint64_t live_,       \
                                    const name##_item *donor_, name##_kernel_ kernel_, \
                                    const void *ctx_) {                                \
        name *const a_ = SPARR_ALIGNED_AS_(name, array_);                              \
        const size_t lanes_ = (lanes);                                                 \
        uint64_t mask_ = 0;                                                            \
        SPARR_UNROLL_STAGED_(unroll_groups)                                            \
        for (size_t bit_ = 0; bit_ < 64; bit_ += lanes_) {                             \
            const size_t first_ = block_ + bit_;                                       \
            SPARR_LINE_ALIGNED_ int32_t verdicts_[64];                                 \
            FIELDS(SPARR_STAGE_DECLARE_)                                               \
            SPARR_UNROLL_STAGED_(unroll_lanes)                                         \
            for (size_t lane_ = 0; lane_ < lanes_; lane_++) {                          \
                const size_t slot_ = first_ + lane_;                                   \
                name##_item fed_, row_;                                                \
                if (donor_) {                                                          \
                    const int32_t hole_ = sparr_hole_(live_, bit_, lane_);             \
                    FIELDS(SPARR_LANE_FEED_)                                           \
                } else {                                                               \
                    FIELDS(SPARR_LANE_LOAD_)                                           \
                }                                                                      \
                verdicts_[lane_] = -(int32_t)kernel_(&row_, ctx_);                     \
                FIELDS(SPARR_STAGE_STORE_)                                             \
            }                                                                          \
            FIELDS(SPARR_STAGE_FLUSH_)                                                 \
            mask_ |= sparr_verdict_mask_(verdicts_, lanes_) << bit_;                   \
        }                                                                              \
        return mask_;                                                                  \
    }

/* The stage stays in registers only if the vectorised loop is unrolled, and the loop vectorises
 * only if it is not unrolled first, which GCC does when it is asked for all of a loop's passes. GCC
 * 16 counts the passes in lanes, and earlier versions in vectors. */
#if SPARR_STAGED_ && SPARR_GCC_ >= 16
#define SPARR_LONG_UNROLL_ (SPARR_LONG_GROUP_ - 1)
#else
#define SPARR_LONG_UNROLL_ 4
#endif

/* Without a stage, a group is as long as can be: a block, or the half that sparr_hole_ covers. */
#define SPARR_GROUPS_(name, FIELDS)                                                          \
    SPARR_FLOATS_ONLY_(name, FIELDS)                                                         \
    SPARR_GROUPS_OF_(name, FIELDS, name##_short_groups_, SPARR_SHORT_GROUP_, 8, 1)           \
    SPARR_GROUPS_OF_(name, FIELDS, name##_long_groups_,                                      \
                     SPARR_STAGED_ ? SPARR_LONG_GROUP_                                       \
                     : donor_      ? 32                                                      \
                                   : 64,                                                          \
                     1, SPARR_LONG_UNROLL_)                                                  \
    SPARR_INLINE_ uint64_t name##_groups_(name *a_, size_t block_, uint64_t live_,           \
                                          const name##_item *donor_, name##_kernel_ kernel_, \
                                          const void *ctx_) {                                \
        if (SPARR_STAGED_ && name##_floats_only_(a_, kernel_, ctx_))                         \
            return name##_short_groups_(a_, block_, live_, donor_, kernel_, ctx_);           \
        return name##_long_groups_(a_, block_, live_, donor_, kernel_, ctx_);                \
    }

/* ==== plans.h ================================================================================= */

/* ColumnSA's update, a block of 64 slots at a time, by the plan that suits the block's holes. The
 * kernel may only see live values, so a hole borrows those of a donor, the block's first item. */

typedef enum {
    SPARR_FILL_, /* few holes or none: store the donor in each, then run all lanes */
    SPARR_MASK_, /* run all lanes, choosing between a slot and the donor in registers */
    SPARR_SCAN_  /* few items: visit them one by one */
} sparr_block_plan_;

/* The limits are where the times crossed in the benchmark. Wide fields cannot be masked, and are
 * often cold, which makes a fill miss the cache. */
SPARR_INLINE_ sparr_block_plan_ sparr_plan_block_(uint64_t live, size_t item_size, bool narrow) {
    if (live == SPARR_ALL_) return SPARR_FILL_;
    const size_t count = sparr_popcount_(live);
    if (count <= (SPARR_VECTOR_BYTES_ == 32 ? 12 : 28)) return SPARR_SCAN_;
    if ((64 - count) * item_size <= (narrow ? 256U : 64U)) return SPARR_FILL_;
    return narrow ? SPARR_MASK_ : SPARR_SCAN_;
}

#define SPARR_AND_NARROW_(type, field) &&SPARR_NARROW_(sizeof(type))
#define SPARR_OR_BULKY_(type, field) || SPARR_BULKY_(sizeof(type))

/* One block, by each plan: the verdicts as a mask. */
#define SPARR_BLOCK_PLANS_(name, FIELDS)                                                           \
    enum {                                                                                         \
        name##_narrow_ = true FIELDS(SPARR_AND_NARROW_),                                           \
        name##_bulky_ = false FIELDS(SPARR_OR_BULKY_)                                              \
    };                                                                                             \
    SPARR_INLINE_ uint64_t name##_fill_(name *a_, size_t first_, uint64_t live_,                   \
                                        name##_kernel_ kernel_, const void *ctx_) {                \
        if (~live_) {                                                                              \
            name##_item donor_;                                                                    \
            name##_gather_(a_, first_ + sparr_lowest_(live_), &donor_);                            \
            for (uint64_t holes_ = ~live_; holes_; holes_ &= holes_ - 1)                           \
                name##_store_(a_, first_ + sparr_lowest_(holes_), &donor_);                        \
        }                                                                                          \
        return name##_groups_(a_, first_, live_, NULL, kernel_, ctx_);                             \
    }                                                                                              \
    SPARR_INLINE_ uint64_t name##_mask_(name *a_, size_t first_, uint64_t live_,                   \
                                        name##_kernel_ kernel_, const void *ctx_) {                \
        name##_item donor_;                                                                        \
        name##_gather_(a_, first_ + sparr_lowest_(live_), &donor_);                                \
        return name##_groups_(a_, first_, live_, &donor_, kernel_, ctx_);                          \
    }                                                                                              \
    SPARR_INLINE_ uint64_t name##_scan_(name *a_, size_t first_, uint64_t live_,                   \
                                        name##_kernel_ kernel_, const void *ctx_) {                \
        uint64_t verdicts_ = 0;                                                                    \
        SPARR_UNROLL_                                                                              \
        while (live_) {                                                                            \
            const size_t i_ = sparr_pop_lowest_(&live_);                                           \
            sparr_note_verdict_(&verdicts_, i_,                                                    \
                                name##_bulky_ ? name##_bulky_lane_(a_, first_ + i_, kernel_, ctx_) \
                                              : name##_lane_(a_, first_ + i_, kernel_, ctx_));     \
        }                                                                                          \
        return verdicts_;                                                                          \
    }

#define SPARR_UPDATE_(name, FIELDS)                                                            \
    SPARR_LANE_(name, FIELDS)                                                                  \
    SPARR_GROUPS_(name, FIELDS)                                                                \
    SPARR_BLOCK_PLANS_(name, FIELDS)                                                           \
    SPARR_INLINE_ uint64_t name##_block_(name *a_, size_t first_, uint64_t live_,              \
                                         name##_kernel_ kernel_, const void *ctx_) {           \
        const sparr_block_plan_ plan_ =                                                        \
            sparr_plan_block_(live_, sizeof(name##_item), name##_narrow_);                     \
        if (!name##_bulky_ && plan_ == SPARR_FILL_)                                            \
            return name##_fill_(a_, first_, live_, kernel_, ctx_);                             \
        if (name##_narrow_ && plan_ == SPARR_MASK_)                                            \
            return name##_mask_(a_, first_, live_, kernel_, ctx_);                             \
        return name##_scan_(a_, first_, live_, kernel_, ctx_);                                 \
    }                                                                                          \
    SPARR_INLINE_ size_t name##_sweep_(name *a_, sparr_sweep_ s_, name##_kernel_ kernel_,      \
                                       const void *ctx_) {                                     \
        const sparr_bitmap_ v_ = name##_view_(a_);                                             \
        while (s_.index < s_.end)                                                              \
            sparr_sweep_settle_(                                                               \
                v_, &s_, name##_block_(a_, s_.index * 64, v_.words[s_.index], kernel_, ctx_)); \
        return sparr_sweep_finish_(v_, s_);                                                    \
    }                                                                                          \
    SPARR_INLINE_ size_t name##_update(name *a_, name##_kernel_ kernel_, const void *ctx_) {   \
        return name##_sweep_(a_, sparr_sweep_all_(name##_view_(a_)), kernel_, ctx_);           \
    }                                                                                          \
    SPARR_INLINE_ void name##_update_range(name *a_, size_t begin_, size_t end_,               \
                                           name##_kernel_ kernel_, const void *ctx_,           \
                                           uint64_t *marks_) {                                 \
        name##_sweep_(a_, sparr_sweep_range_(name##_view_(a_), begin_, end_, marks_), kernel_, \
                      ctx_);                                                                   \
    }

/* ==== columns.h =============================================================================== */

/* ColumnSA: BitmapSA's bookkeeping, at the same costs, then one array for each field. Each column
 * is 64-byte aligned and a whole number of 64-slot blocks long, so that no loop needs a tail. */

#define SPARR_FOREACH_SLOT(name, a, i) \
    SPARR_LOOP_(name, name##_must_be_a_ColumnSA_, size_t, name##_begin_(a), i)
#define SPARR_FOREACH_BLOCK(name, a, b)                                                     \
    for (name##_must_be_a_ColumnSA_for_blocks_ b = sparr_block_from_(name##_bitmap_(a), 0); \
         b.live; b = sparr_block_from_(b.bitmap_, b.first / 64 + 1))

typedef struct {
    size_t first;
    uint64_t live;
    sparr_bitmap_ bitmap_;
} sparr_block_;

/* The first block with an item, from the given word on. At the end, `live` is 0. */
SPARR_INLINE_ sparr_block_ sparr_block_from_(sparr_bitmap_ v, size_t index) {
    index = sparr_bitmap_used_word_(v, index);
    const sparr_block_ block = {index * 64, index == SPARR_NONE ? 0 : v.words[index], v};
    return block;
}

/* The slots in a column: an odd number of blocks. A cache picks a line's set from the low bits of
 * its address, so columns whose length is a multiple of a large power of two would all compete for
 * one set. With an odd length, which columns share a set does not depend on the capacity. */
#define SPARR_COLUMN_LENGTH_(capacity) ((SPARR_WORDS_(capacity) | 1) * 64)

/* Macros to pass as the X of the user's FIELDS(X) list. Each uses the locals of the function that
 * it stands in. */
#define SPARR_FIELD_MEMBER_(type, field) type field;
#define SPARR_FIELD_COLUMN_(type, field) SPARR_LINE_ALIGNED_ type field
#define SPARR_FIELD_LOAD_(type, field) \
    SPARR_MEMCPY_(&row_->field, &a_->col.field[slot_], sizeof row_->field);
#define SPARR_FIELD_STORE_(type, field) a_->col.field[slot_] = row_->field;
#define SPARR_FIELD_SAME_(type, field) \
    &&SPARR_MEMCMP_(&a_->col.field[slot_], &b_->col.field[slot_], sizeof(type)) == 0
#define SPARR_FIELD_TRANSFER_(type, field) \
    SPARR_MEMCPY_(&a_->col.field[first_], &b_->col.field[first_], count_ * sizeof a_->col.field[0]);

/* Refuses a field that is an array. The typedef fails for an array type, which no function may
 * return, and the assertion for X(float, p[3]), since the offset of p[3] is not 0. The check stands
 * in name##_store_, because tcc reads only the inline functions that a program uses. */
#define SPARR_FIELD_CHECK_(type, field)                                                         \
    {                                                                                           \
        typedef type field_must_not_be_an_array_type_(void);                                    \
        struct alone_ {                                                                         \
            type field;                                                                         \
        };                                                                                      \
        SPARR_STATIC_ASSERT_(offsetof(struct alone_, field) == 0, field_must_not_be_an_array_); \
    }

/* X(type, field) cannot be told a column's length, so each column is ended by the tokens that come
 * before the next. A bit-field of width 0, which takes no room, absorbs the first such ending. */
#define SPARR_COLUMN_MEMBERS_(FIELDS, length)                      \
    unsigned : 0 * sizeof "" FIELDS([length]; SPARR_FIELD_COLUMN_) \
    [length];

/* Rows by slot, unchecked, and bulk.h's item primitives. A gathered row's padding is zero, so that
 * hash works whatever the mix of fields. */
#define SPARR_COLUMN_OPS_(name, FIELDS)                                                           \
    typedef name##_item name##_scratch_;                                                          \
    SPARR_INLINE_ void name##_gather_(const name *a_, size_t slot_, name##_item *row_) {          \
        FIELDS(SPARR_FIELD_LOAD_)                                                                 \
    }                                                                                             \
    SPARR_INLINE_ void name##_store_(name *a_, size_t slot_, const name##_item *row_) {           \
        FIELDS(SPARR_FIELD_CHECK_)                                                                \
        FIELDS(SPARR_FIELD_STORE_)                                                                \
    }                                                                                             \
    SPARR_FN_ const void *name##_peek_(const void *a_, size_t slot_, void *scratch_) {            \
        name##_gather_((const name *)a_, slot_,                                                   \
                       (name##_item *)SPARR_MEMSET_(scratch_, 0, sizeof(name##_item)));           \
        return scratch_;                                                                          \
    }                                                                                             \
    SPARR_FN_ bool name##_same_(const void *first_, const void *second_, size_t slot_) {          \
        const name *const a_ = (const name *)first_, *const b_ = (const name *)second_;           \
        return true FIELDS(SPARR_FIELD_SAME_);                                                    \
    }                                                                                             \
    SPARR_FN_ void name##_read_(const void *a_, size_t first_, size_t count_, void *out_) {       \
        for (size_t i_ = 0; i_ < count_; i_++)                                                    \
            name##_peek_(a_, first_ + i_, (name##_item *)out_ + i_);                              \
    }                                                                                             \
    SPARR_FN_ void name##_write_(void *a_, size_t first_, size_t count_, const void *items_) {    \
        for (size_t i_ = 0; i_ < count_; i_++)                                                    \
            name##_store_((name *)a_, first_ + i_, (const name##_item *)items_ + i_);             \
    }                                                                                             \
    SPARR_FN_ void name##_transfer_(void *dst_, const void *src_, size_t first_, size_t count_) { \
        name *const a_ = (name *)dst_;                                                            \
        const name *const b_ = (const name *)src_;                                                \
        FIELDS(SPARR_FIELD_TRANSFER_)                                                             \
    }                                                                                             \
    SPARR_FN_ void name##_poison_(void *a_, size_t first_, size_t count_, bool on_) {             \
        (void)a_, (void)first_, (void)count_, (void)on_;                                          \
    }

#define SPARR_COLUMN_ITEMS_(name)                                                          \
    SPARR_FN_ bool name##_live(const name *a_, size_t slot_) {                             \
        return sparr_bitmap_live_(name##_view_(a_), slot_);                                \
    }                                                                                      \
    SPARR_FN_ size_t name##_add(name *a_, name##_item v_) {                                \
        const size_t slot_ = sparr_bitmap_take_(name##_view_(a_));                         \
        if (slot_ != SPARR_NONE) name##_store_(a_, slot_, &v_);                            \
        return slot_;                                                                      \
    }                                                                                      \
    SPARR_FN_ bool name##_add_at(name *a_, size_t slot_, name##_item v_) {                 \
        const bool hole_ = slot_ < (size_t)name##_capacity_ && !name##_live(a_, slot_);    \
        if (hole_) name##_store_(a_, sparr_bitmap_take_at_(name##_view_(a_), slot_), &v_); \
        return hole_;                                                                      \
    }                                                                                      \
    SPARR_RARE_ void name##_delete(name *a_, size_t slot_) {                               \
        if (slot_ != SPARR_NONE &&                                                         \
            sparr_may_delete_slot_(slot_, name##_capacity_, name##_live(a_, slot_)))       \
            sparr_bitmap_release_(name##_view_(a_), slot_);                                \
    }                                                                                      \
    SPARR_FN_ name##_item name##_get(const name *a_, size_t slot_) {                       \
        name##_item row_;                                                                  \
        SPARR_MEMSET_(&row_, 0, sizeof row_);                                              \
        if (sparr_may_use_slot_(name##_live(a_, slot_))) name##_gather_(a_, slot_, &row_); \
        return row_;                                                                       \
    }                                                                                      \
    SPARR_FN_ void name##_set(name *a_, size_t slot_, name##_item v_) {                    \
        if (sparr_may_use_slot_(name##_live(a_, slot_))) name##_store_(a_, slot_, &v_);    \
    }

/* The slot loop is BitmapSA's, run over the bytes of `col` as if each were an item. */
#define SPARR_COLUMN_LOOPS_(name)                                                           \
    typedef name##_loop_ name##_must_be_a_ColumnSA_;                                        \
    typedef sparr_block_ name##_must_be_a_ColumnSA_for_blocks_;                             \
    SPARR_INLINE_ sparr_bitmap_ name##_bitmap_(const name *a_) { return name##_view_(a_); } \
    SPARR_INLINE_ name##_loop_ name##_begin_(const name *a_) {                              \
        name##_loop_ loop_;                                                                 \
        loop_.view = name##_view_(a_);                                                      \
        loop_.view.rows = sparr_rows_of_(sparr_unconst_(&a_->col), 1, name##_capacity_);    \
        loop_.more = sparr_bitmap_begin_(loop_.view, &loop_.cursor);                        \
        return loop_;                                                                       \
    }                                                                                       \
    SPARR_INLINE_ size_t name##_current_(name##_loop_ *loop_) {                             \
        return (size_t)((unsigned char *)sparr_bitmap_item_(&loop_->cursor) -               \
                        loop_->view.rows.bytes);                                            \
    }

/* Unlike an array of rows, the struct stays under the user's #pragma pack, if any. It may then be a
 * member of a packed struct, where vector loads that need alignment would crash. */
#define SPARR_COLUMNS(name, FIELDS, N)                                            \
    SPARR_BEGIN_(                                                                 \
        name, struct name##_item { FIELDS(SPARR_FIELD_MEMBER_) });                \
    SPARR_CAPACITY_(name, N);                                                     \
    struct SPARR_WORD_ALIGNED_ name {                                             \
        sparr_bitmap_head_ head_;                                                 \
        uint64_t words_[SPARR_BITMAP_WORDS_(name##_capacity_)];                   \
        struct {                                                                  \
            SPARR_COLUMN_MEMBERS_(FIELDS, SPARR_COLUMN_LENGTH_(name##_capacity_)) \
        } col;                                                                    \
    };                                                                            \
    SPARR_UNPACK_                                                                 \
    SPARR_VIEW_(name, sparr_bitmap_) {                                            \
        return sparr_bitmap_of_(&a_->head_, a_->words_,                           \
                                sparr_rows_of_(NULL, 0, name##_capacity_));       \
    }                                                                             \
    SPARR_SELF_CONTAINED_(name)                                                   \
    SPARR_SLOTS_(name, sparr_bitmap_)                                             \
    SPARR_COLUMN_OPS_(name, FIELDS)                                               \
    SPARR_COLUMN_ITEMS_(name)                                                     \
    SPARR_COLUMN_LOOPS_(name)                                                     \
    SPARR_BULK_(name, sparr_bitmap_, sparr_bitmap_piece_)                         \
    SPARR_DELETE_MARKED_(name)                                                    \
    SPARR_UPDATE_(name, FIELDS)                                                   \
    SPARR_END_(name)

/* ==== links.h ================================================================================= */

/* What the four linked lists share: a list of used slots and a list of holes threaded through one
 * array of links, and a flag for each slot. A link is slot + 1, so 0 ends a list. Slots from `top`
 * up were never used and are on neither list, which makes zero bytes an empty array. */

typedef struct {
    size_t count, top;
    uint32_t first[2]; /* of the holes, and of the used slots: indexed by the flag */
} sparr_links_head_;

typedef struct {
    sparr_links_head_ *head;
    sparr_rows_ rows;
    uint32_t *next;
    uint32_t *back; /* if doubly */
    void *flags;    /* uint64_t words if bit_flags, else a byte a slot */
    bool bit_flags, doubly;
} sparr_links_;

/* The end of a list gives SPARR_NONE. */
SPARR_INLINE_ size_t sparr_link_slot_(uint32_t link) { return (size_t)link - 1; }
SPARR_INLINE_ uint32_t sparr_link_to_(size_t slot) { return (uint32_t)(slot + 1); }

SPARR_INLINE_ bool sparr_links_flag_(sparr_links_ v, size_t slot) {
    return v.bit_flags ? sparr_live_by_bit_(v.flags, slot) : sparr_live_by_byte_(v.flags, slot);
}

SPARR_INLINE_ size_t sparr_links_flag_bytes_(sparr_links_ v, size_t count) {
    return v.bit_flags ? SPARR_WORDS_(count) * sizeof(uint64_t) : count;
}

SPARR_INLINE_ bool sparr_links_live_(sparr_links_ v, size_t slot) {
    return slot < v.rows.capacity && sparr_links_flag_(v, slot);
}

/* The link that follows `before` on a list; with SPARR_NONE, the list's first. */
SPARR_INLINE_ uint32_t *sparr_links_after_(sparr_links_ v, bool live, size_t before) {
    return before == SPARR_NONE ? &v.head->first[live] : &v.next[before];
}

SPARR_INLINE_ void sparr_links_join_(sparr_links_ v, bool live, size_t before, size_t after) {
    *sparr_links_after_(v, live, before) = sparr_link_to_(after);
    if (v.doubly && after != SPARR_NONE) v.back[after] = sparr_link_to_(before);
}

SPARR_INLINE_ void sparr_links_insert_(sparr_links_ v, bool live, size_t before, size_t slot) {
    sparr_links_join_(v, live, slot, sparr_link_slot_(*sparr_links_after_(v, live, before)));
    sparr_links_join_(v, live, before, slot);
}

/* Moves a slot from behind `old_before` on its list to behind `new_before` on the other. */
SPARR_INLINE_ void sparr_links_move_(sparr_links_ v, size_t slot, bool live, size_t old_before,
                                     size_t new_before) {
    sparr_links_join_(v, !live, old_before, sparr_link_slot_(v.next[slot]));
    sparr_links_insert_(v, live, new_before, slot);
    if (v.bit_flags)
        sparr_bits_set_((uint64_t *)v.flags, slot, live);
    else
        ((uint8_t *)v.flags)[slot] = live;
    if (live) {
        v.head->count++;
        sparr_rows_unpoison_(v.rows, slot, 1);
    } else {
        v.head->count--;
        sparr_rows_poison_(v.rows, slot, v.bit_flags ? sparr_live_by_bit_ : sparr_live_by_byte_,
                           v.flags);
    }
}

/* The first hole on the list, which gets a fresh slot if it has none. SPARR_NONE when full. */
SPARR_INLINE_ size_t sparr_links_first_hole_(sparr_links_ v) {
    if (!v.head->first[false] && v.head->top < v.rows.capacity)
        sparr_links_insert_(v, false, SPARR_NONE, v.head->top++);
    return sparr_link_slot_(v.head->first[false]);
}

/* For take_more_: makes slots that were never used live, if they come next, and returns how many.
 * The caller links them. */
SPARR_INLINE_ size_t sparr_links_take_fresh_(sparr_links_ v, size_t from, size_t max) {
    if (from >= v.rows.capacity || v.head->count != from || v.head->top != from) return 0;
    const size_t count = sparr_min_(v.rows.capacity - from, max);
    if (v.bit_flags)
        sparr_bits_fill_((uint64_t *)v.flags, from, from + count);
    else
        SPARR_MEMSET_((uint8_t *)v.flags + from, true, count);
    sparr_rows_unpoison_(v.rows, from, count);
    v.head->count = v.head->top = from + count;
    return count;
}

/* Points `count` links at `slot`, `slot + 1` and so on. */
SPARR_INLINE_ void sparr_links_count_up_(uint32_t *links, size_t count, size_t slot) {
    SPARR_UNROLL_
    for (size_t i = 0; i < count; i++) links[i] = sparr_link_to_(slot + i);
}

SPARR_INLINE_ size_t sparr_links_next_(sparr_links_ v, size_t slot) {
    for (; slot < v.head->top; slot++)
        if (sparr_links_flag_(v, slot)) return slot;
    return SPARR_NONE;
}

SPARR_INLINE_ sparr_run_ sparr_links_run_(sparr_links_ v, size_t first) {
    size_t end = first;
    while (sparr_links_live_(v, end)) end++;
    return sparr_run_of_(first, end);
}

SPARR_INLINE_ void sparr_links_clear_(sparr_links_ v) {
    SPARR_MEMSET_(v.flags, 0, sparr_links_flag_bytes_(v, v.head->top));
    SPARR_MEMSET_(v.head, 0, sizeof *v.head);
    sparr_rows_unpoison_all_(v.rows);
}

SPARR_INLINE_ bool sparr_links_copy_(sparr_links_ dst, sparr_links_ src) {
    const size_t top = src.head->top;
    SPARR_MEMCPY_(dst.flags, src.flags,
                  sparr_links_flag_bytes_(src, sparr_max_(top, dst.head->top)));
    SPARR_MEMCPY_(dst.next, src.next, top * sizeof *src.next);
    if (src.doubly) SPARR_MEMCPY_(dst.back, src.back, top * sizeof *src.back);
    *dst.head = *src.head;
    return true;
}

/* Whether a list has just `length` slots, all flagged as its own, with matching back links. */
SPARR_FN_ bool sparr_links_check_list_(sparr_links_ v, bool live, size_t length, bool ascending) {
    size_t before = SPARR_NONE, slot = sparr_link_slot_(v.head->first[live]);
    for (; length; length--, before = slot, slot = sparr_link_slot_(v.next[slot])) {
        if (slot >= v.head->top || sparr_links_flag_(v, slot) != live) return false;
        if (ascending && slot < before + 1) return false;
        if (v.doubly && sparr_link_slot_(v.back[slot]) != before) return false;
    }
    return slot == SPARR_NONE;
}

SPARR_FN_ bool sparr_links_check_(sparr_links_ v, bool ascending) {
    const size_t count = v.head->count, top = v.head->top;
    if (count > top || top > v.rows.capacity) return false;
    for (size_t slot = top; slot < v.rows.capacity; slot++)
        if (sparr_links_flag_(v, slot)) return false;
    return sparr_links_check_list_(v, true, count, ascending) &&
           sparr_links_check_list_(v, false, top - count, ascending);
}

/* ==== list.h ================================================================================== */

/* LinkedListSA, LinkedListBitmapSA and DoubleLinkedListBitmapSA: the lists of links.h, both kept in
 * memory order. A loop follows links, and new is O(1). delete is O(N) at worst: it searches the
 * flags backwards for the slot's place on each list; back links save one of the two searches. */

typedef sparr_links_ sparr_list_;

#define sparr_list_live_ sparr_links_live_
#define sparr_list_clear_ sparr_links_clear_
#define sparr_list_copy_ sparr_links_copy_

/* The nearest slot below this one that is on the given list, or SPARR_NONE. */
SPARR_INLINE_ size_t sparr_list_before_(sparr_list_ v, bool live, size_t slot) {
    if (sparr_link_slot_(v.head->first[live]) >= slot) return SPARR_NONE;
    do slot--;
    while (sparr_links_flag_(v, slot) != live);
    return slot;
}

SPARR_INLINE_ void sparr_list_move_(sparr_list_ v, size_t slot, bool live) {
    const size_t old_before =
        v.doubly ? sparr_link_slot_(v.back[slot]) : sparr_list_before_(v, !live, slot);
    sparr_links_move_(v, slot, live, old_before, sparr_list_before_(v, live, slot));
}

/* Every slot below the lowest hole is live, so there is nothing to search for. */
SPARR_INLINE_ size_t sparr_list_take_(sparr_list_ v) {
    const size_t slot = sparr_links_first_hole_(v);
    if (slot != SPARR_NONE) sparr_links_move_(v, slot, true, SPARR_NONE, slot - 1);
    return slot;
}

SPARR_INLINE_ size_t sparr_list_take_more_(sparr_list_ v, size_t from, size_t max) {
    const size_t count = sparr_links_take_fresh_(v, from, max);
    if (count == 0) return 0;
    sparr_links_count_up_(v.next + from - 1, count, from);
    if (v.doubly) sparr_links_count_up_(v.back + from, count, from - 1);
    sparr_links_join_(v, true, from + count - 1, SPARR_NONE);
    return count;
}

SPARR_INLINE_ size_t sparr_list_take_at_(sparr_list_ v, size_t slot) {
    for (; v.head->top <= slot; v.head->top++)
        sparr_links_insert_(v, false, sparr_list_before_(v, false, v.head->top), v.head->top);
    sparr_list_move_(v, slot, true);
    return slot;
}

SPARR_INLINE_ void sparr_list_release_(sparr_list_ v, size_t slot) {
    sparr_list_move_(v, slot, false);
}

/* Follows the link of the slot below if that is live, and searches the flags if not. */
SPARR_INLINE_ size_t sparr_list_next_(sparr_list_ v, size_t slot) {
    if (SPARR_LIKELY_(sparr_links_live_(v, slot - 1))) return sparr_link_slot_(v.next[slot - 1]);
    return slot == 0 ? sparr_link_slot_(v.head->first[true]) : sparr_links_next_(v, slot);
}

SPARR_INLINE_ sparr_run_ sparr_list_run_(sparr_list_ v, size_t slot) {
    return sparr_links_run_(v, sparr_list_next_(v, slot));
}

SPARR_INLINE_ bool sparr_list_check_(sparr_list_ v) { return sparr_links_check_(v, true); }

typedef struct {
    unsigned char *item;
    size_t link; /* to the current slot: stepping by links keeps the "- 1" off the critical path */
} sparr_list_cursor_;

SPARR_INLINE_ void *sparr_list_item_(const sparr_list_cursor_ *c) { return c->item; }

SPARR_INLINE_ bool sparr_list_visit_(sparr_list_ v, sparr_list_cursor_ *c, size_t link) {
    c->link = link;
    if (!SPARR_LIKELY_(link)) return false;
    c->item = (unsigned char *)sparr_rows_at_(v.rows, link - 1);
    return true;
}

SPARR_INLINE_ bool sparr_list_begin_(sparr_list_ v, sparr_list_cursor_ *c) {
    c->item = NULL;
    return sparr_list_visit_(v, c, (size_t)v.head->first[true]);
}

SPARR_INLINE_ bool sparr_list_step_(sparr_list_ v, sparr_list_cursor_ *c) {
    const bool linked = sparr_links_flag_(v, c->link - 1);
    return sparr_list_visit_(v, c,
                             SPARR_LIKELY_(linked) ? (size_t)v.next[c->link - 1]
                                                   : sparr_links_next_(v, c->link) + 1);
}

#define SPARR_LINKED_LIST(name, T, N) SPARR_LIST_(name, T, N, uint8_t, 1, 1)
#define SPARR_LINKED_LIST_BITMAP(name, T, N) SPARR_LIST_(name, T, N, uint64_t, 64, 1)
#define SPARR_DOUBLE_LINKED_LIST(name, T, N) SPARR_LIST_(name, T, N, uint64_t, 64, 2)

#define SPARR_LIST_(name, T, N, flag_type, slots_per_flag, directions)                        \
    SPARR_ITEM_(name, T);                                                                     \
    SPARR_CAPACITY_(name, N);                                                                 \
    struct name {                                                                             \
        sparr_links_head_ head_;                                                              \
        flag_type flags_[(name##_capacity_ - 1) / (slots_per_flag) + 1];                      \
        uint32_t links_[directions][name##_capacity_];                                        \
        name##_item items_[name##_capacity_];                                                 \
    };                                                                                        \
    SPARR_VIEW_(name, sparr_list_) {                                                          \
        const sparr_list_ v_ = {                                                              \
            &a_->head_, SPARR_ROWS_(name, a_),  a_->links_[0],    a_->links_[(directions)-1], \
            a_->flags_, (slots_per_flag) == 64, (directions) == 2};                           \
        return v_;                                                                            \
    }                                                                                         \
    SPARR_SELF_CONTAINED_(name)                                                               \
    SPARR_FLAT_(name)                                                                         \
    SPARR_ORDERED_(name, sparr_list_)                                                         \
    SPARR_END_(name)

/* ==== trail.h ================================================================================= */

/* A loop over an unordered or a packed array cannot tell from the slots what its body deleted, so
 * those arrays keep a trail of their last delete. */

typedef struct {
    size_t deletes; /* may wrap */
    size_t slot;    /* of the last delete; SPARR_NONE after a clear or a copy */
} sparr_trail_;

SPARR_INLINE_ void sparr_trail_record_(sparr_trail_ *trail, size_t slot) {
    trail->deletes++;
    trail->slot = slot;
}

/* For a loop that finds trail->deletes past *seen: catches up, and says whether it may go on. */
SPARR_INLINE_ bool sparr_trail_follow_(const sparr_trail_ *trail, size_t *seen, bool was_current) {
    ++*seen;
    return sparr_may_go_on_(trail->deletes == *seen && was_current);
}

/* ==== reordering.h ============================================================================ */

/* ReorderingSA: the items are always slots [0, count). new appends, and delete moves the last item
 * into the hole. All is O(1), but an item's address lasts only until the next delete. */

typedef struct {
    size_t count;
    size_t moved_from; /* the slot that the last delete emptied */
    sparr_trail_ trail;
} sparr_packed_head_;

typedef struct {
    sparr_packed_head_ *head;
    sparr_rows_ rows;
} sparr_packed_;

SPARR_INLINE_ size_t sparr_packed_take_(sparr_packed_ v) {
    if (v.head->count == v.rows.capacity) return SPARR_NONE;
    sparr_rows_unpoison_(v.rows, v.head->count, 1);
    return v.head->count++;
}

SPARR_INLINE_ size_t sparr_packed_take_more_(sparr_packed_ v, size_t from, size_t max) {
    const size_t count = sparr_min_(v.rows.capacity - from, max);
    sparr_rows_unpoison_(v.rows, from, count);
    v.head->count += count;
    return count;
}

SPARR_INLINE_ void sparr_packed_release_(sparr_packed_ v, size_t slot) {
    const size_t last = --v.head->count;
    if (slot != last)
        SPARR_MEMCPY_(sparr_rows_at_(v.rows, slot), sparr_rows_at_(v.rows, last), v.rows.size);
    sparr_rows_poison_(v.rows, last, sparr_live_by_count_, &v.head->count);
    v.head->moved_from = last;
    sparr_trail_record_(&v.head->trail, slot);
}

SPARR_INLINE_ bool sparr_packed_live_(sparr_packed_ v, size_t slot) {
    return slot < v.rows.capacity && slot < v.head->count;
}

SPARR_INLINE_ size_t sparr_packed_next_(sparr_packed_ v, size_t slot) {
    return slot < v.head->count ? slot : SPARR_NONE;
}
SPARR_INLINE_ bool sparr_packed_check_(sparr_packed_ v) { return v.head->count <= v.rows.capacity; }

SPARR_INLINE_ sparr_run_ sparr_packed_run_(sparr_packed_ v, size_t slot) {
    return slot < v.head->count ? sparr_run_of_(slot, v.head->count)
                                : sparr_run_of_(SPARR_NONE, SPARR_NONE);
}

SPARR_INLINE_ void sparr_packed_clear_(sparr_packed_ v) {
    v.head->count = 0;
    sparr_trail_record_(&v.head->trail, SPARR_NONE);
    sparr_rows_unpoison_all_(v.rows);
}

SPARR_INLINE_ bool sparr_packed_copy_(sparr_packed_ dst, sparr_packed_ src) {
    dst.head->count = src.head->count;
    sparr_trail_record_(&dst.head->trail, SPARR_NONE);
    return true;
}

/* The items between `item` and `end` were there at the start and are still to visit. Skipping new
 * ones keeps a body that always deletes and adds from holding the loop at one slot for ever. */
typedef struct {
    unsigned char *item, *end;
    size_t seen;
} sparr_packed_cursor_;

SPARR_INLINE_ void *sparr_packed_item_(const sparr_packed_cursor_ *c) { return c->item; }

SPARR_INLINE_ bool sparr_packed_begin_(sparr_packed_ v, sparr_packed_cursor_ *c) {
    c->item = v.rows.bytes;
    c->end = (unsigned char *)sparr_rows_at_(v.rows, v.head->count);
    c->seen = v.head->trail.deletes;
    return c->item < c->end;
}

SPARR_INLINE_ bool sparr_packed_step_(sparr_packed_ v, sparr_packed_cursor_ *c) {
    if (!SPARR_LIKELY_(v.head->trail.deletes == c->seen)) {
        const bool was_current =
            v.head->trail.slot * v.rows.size == (size_t)(c->item - v.rows.bytes);
        if (!sparr_trail_follow_(&v.head->trail, &c->seen, was_current)) return false;
        unsigned char *const moved = (unsigned char *)sparr_rows_at_(v.rows, v.head->moved_from);
        if (moved < c->end) { /* this slot now holds an item that is still to visit */
            c->end = moved;
            return c->item < c->end;
        }
    }
    c->item += v.rows.size;
    return c->item < c->end;
}

#define SPARR_REORDERING(name, T, N)                                  \
    SPARR_ITEM_(name, T);                                             \
    SPARR_CAPACITY_(name, N);                                         \
    struct name {                                                     \
        sparr_packed_head_ head_;                                     \
        name##_item items_[name##_capacity_];                         \
    };                                                                \
    SPARR_VIEW_(name, sparr_packed_) {                                \
        const sparr_packed_ v_ = {&a_->head_, SPARR_ROWS_(name, a_)}; \
        return v_;                                                    \
    }                                                                 \
    SPARR_SELF_CONTAINED_(name)                                       \
    SPARR_FLAT_(name)                                                 \
    SPARR_BASIC_(name, sparr_packed_)                                 \
    SPARR_END_(name)

/* ==== runtime.h =============================================================================== */

/* RuntimeSA: BitmapSA with its capacity chosen at run time, at the same costs. One block holds a
 * header, the bitmap's words and the items, which are found by offset and so need no pointers. */

typedef struct {
    sparr_bitmap_head_ head;
    size_t capacity, items_offset;
} sparr_runtime_;

typedef struct {
    char before;
    uint64_t word;
} sparr_word_probe_;

SPARR_INLINE_ size_t sparr_block_align_(size_t item_align) {
    return sparr_max_(item_align, sizeof(sparr_word_probe_) - sizeof(uint64_t));
}

SPARR_INLINE_ sparr_bitmap_ sparr_runtime_view_(sparr_runtime_ *block, size_t item_size) {
    unsigned char *const bytes = (unsigned char *)block;
    return sparr_bitmap_of_(
        &block->head, (uint64_t *)(void *)(bytes + sizeof *block),
        sparr_rows_of_(bytes + block->items_offset, item_size, block->capacity));
}

SPARR_INLINE_ size_t sparr_runtime_items_offset_(size_t capacity, size_t item_align) {
    return sparr_round_up_(
        sizeof(sparr_runtime_) + SPARR_BITMAP_WORDS_(capacity) * sizeof(uint64_t), item_align);
}

/* 0 when there can be no such block. No object may be larger than PTRDIFF_MAX. */
SPARR_FN_ size_t sparr_runtime_bytes_(size_t capacity, size_t item_size, size_t item_align) {
    if (capacity == 0 || capacity > SPARR_MAX_CAPACITY_) return 0;
    const size_t offset = sparr_runtime_items_offset_(capacity, item_align);
    const size_t align = sparr_block_align_(item_align);
    if (capacity > ((size_t)PTRDIFF_MAX - offset - align) / item_size) return 0;
    return sparr_round_up_(offset + capacity * item_size, align);
}

SPARR_FN_ void *sparr_runtime_init_(void *memory, size_t size, size_t capacity, size_t item_size,
                                    size_t item_align) {
    const size_t needed = sparr_runtime_bytes_(capacity, item_size, item_align);
    if (!memory || needed == 0 || size < needed ||
        (uintptr_t)memory % sparr_block_align_(item_align) != 0)
        return NULL;
    const size_t items_offset = sparr_runtime_items_offset_(capacity, item_align);
    sparr_runtime_ *const block = (sparr_runtime_ *)memory;
    sparr_poison_(memory, needed, false);
    SPARR_MEMSET_(memory, 0, items_offset);
    block->capacity = capacity;
    block->items_offset = items_offset;
    return block;
}

SPARR_FN_ void *sparr_runtime_create_(size_t capacity, size_t item_size, size_t item_align) {
    const size_t size = sparr_runtime_bytes_(capacity, item_size, item_align);
    if (size == 0) return NULL;
    return sparr_runtime_init_(sparr_alloc_(size, sparr_block_align_(item_align)), size, capacity,
                               item_size, item_align);
}

/* The struct stays incomplete, so that declaring a variable of it fails to compile. */
#define SPARR_RUNTIME(name, T)                                                                  \
    SPARR_ITEM_(name, T);                                                                       \
    SPARR_VIEW_(name, sparr_bitmap_) {                                                          \
        return sparr_runtime_view_((sparr_runtime_ *)a_, sizeof(name##_item));                  \
    }                                                                                           \
    SPARR_FN_ size_t name##_bytes_for(size_t capacity_) {                                       \
        return sparr_runtime_bytes_(capacity_, sizeof(name##_item), SPARR_ITEM_ALIGN_(name));   \
    }                                                                                           \
    SPARR_FN_ size_t name##_bytes(const name *a_) {                                             \
        return name##_bytes_for(name##_view_(a_).rows.capacity);                                \
    }                                                                                           \
    SPARR_FN_ name *name##_init(void *memory_, size_t size_, size_t capacity_) {                \
        return (name *)sparr_runtime_init_(memory_, size_, capacity_, sizeof(name##_item),      \
                                           SPARR_ITEM_ALIGN_(name));                            \
    }                                                                                           \
    SPARR_FN_ name *name##_create(size_t capacity_) {                                           \
        return (name *)sparr_runtime_create_(capacity_, sizeof(name##_item),                    \
                                             SPARR_ITEM_ALIGN_(name));                          \
    }                                                                                           \
    SPARR_FN_ void name##_destroy(name *a_) {                                                   \
        if (a_) sparr_free_(a_, name##_bytes(a_), sparr_block_align_(SPARR_ITEM_ALIGN_(name))); \
    }                                                                                           \
    SPARR_BITMAP_ARRAY_(name)                                                                   \
    SPARR_END_(name)

/* ==== slot_map.h ============================================================================== */

/* SlotMapSA: BitmapSA with 4 more bytes a slot for its generation, at the same costs. A handle
 * holds the generation in its high half and slot + 1 in its low half, so it is never 0. */

typedef uint64_t sparr_handle;

SPARR_INLINE_ sparr_bitmap_ sparr_slot_map_of_(sparr_bitmap_ v, uint32_t *generations,
                                               size_t *top) {
    v.generations.values = generations;
    v.generations.top = top;
    return v;
}

/* 0 unless the slot is live. */
SPARR_INLINE_ sparr_handle sparr_slot_map_handle_(sparr_bitmap_ v, size_t slot) {
    return sparr_bitmap_live_(v, slot) ? (uint64_t)v.generations.values[slot] << 32 | (slot + 1)
                                       : 0;
}

SPARR_INLINE_ size_t sparr_slot_map_resolve_(sparr_bitmap_ v, sparr_handle handle) {
    const size_t slot = (size_t)(uint32_t)handle - 1;
    return sparr_slot_map_handle_(v, slot) == handle ? slot : SPARR_NONE;
}

SPARR_INLINE_ uint32_t sparr_slot_map_generation_(sparr_bitmap_ v, size_t slot) {
    return slot < v.rows.capacity ? v.generations.values[slot] : 0;
}

SPARR_INLINE_ void sparr_slot_map_set_generation_(sparr_bitmap_ v, size_t slot, uint32_t value) {
    if (sparr_may_set_generation_(slot, v.rows.capacity))
        sparr_generations_set_(v.generations, slot, value);
}

#define SPARR_HANDLES_(name)                                                            \
    SPARR_FN_ sparr_handle name##_handle(const name *a_, const name##_item *p_) {       \
        return sparr_slot_map_handle_(name##_view_(a_), name##_locate_(a_, p_));        \
    }                                                                                   \
    SPARR_FN_ name##_item *name##_resolve(name *a_, sparr_handle h_) {                  \
        return name##_item_or_null_(a_, sparr_slot_map_resolve_(name##_view_(a_), h_)); \
    }                                                                                   \
    SPARR_FN_ uint32_t name##_generation(const name *a_, size_t slot_) {                \
        return sparr_slot_map_generation_(name##_view_(a_), slot_);                     \
    }                                                                                   \
    SPARR_FN_ void name##_set_generation(name *a_, size_t slot_, uint32_t g_) {         \
        sparr_slot_map_set_generation_(name##_view_(a_), slot_, g_);                    \
    }

#define SPARR_SLOT_MAP(name, T, N)                                                                 \
    SPARR_ITEM_(name, T);                                                                          \
    SPARR_CAPACITY_(name, N);                                                                      \
    struct name {                                                                                  \
        sparr_bitmap_head_ head_;                                                                  \
        size_t generations_top_;                                                                   \
        uint64_t words_[SPARR_BITMAP_WORDS_(name##_capacity_)];                                    \
        name##_item items_[name##_capacity_];                                                      \
        uint32_t generations_[name##_capacity_];                                                   \
    };                                                                                             \
    SPARR_VIEW_(name, sparr_bitmap_) {                                                             \
        return sparr_slot_map_of_(sparr_bitmap_of_(&a_->head_, a_->words_, SPARR_ROWS_(name, a_)), \
                                  a_->generations_, &a_->generations_top_);                        \
    }                                                                                              \
    SPARR_SELF_CONTAINED_(name)                                                                    \
    SPARR_BITMAP_ARRAY_(name)                                                                      \
    SPARR_HANDLES_(name)                                                                           \
    SPARR_END_(name)

/* ==== unordered.h ============================================================================= */

/* UnorderedLinkedListSA: the lists of links.h, each pushed at its front. new is O(1); delete walks
 * the used list to find the link to its item, O(count). A loop runs from the newest item to the
 * oldest, wherever they lie in memory, and so never meets one that its body added. */

typedef struct {
    sparr_links_head_ *head;
    sparr_rows_ rows;
    sparr_links_ links;
    sparr_trail_ *trail;
} sparr_unordered_;

SPARR_INLINE_ size_t sparr_unordered_take_(sparr_unordered_ v) {
    const size_t slot = sparr_links_first_hole_(v.links);
    if (slot != SPARR_NONE) sparr_links_move_(v.links, slot, true, SPARR_NONE, SPARR_NONE);
    return slot;
}

SPARR_INLINE_ size_t sparr_unordered_take_more_(sparr_unordered_ v, size_t from, size_t max) {
    const size_t count = sparr_links_take_fresh_(v.links, from, max);
    if (count == 0) return 0;
    sparr_links_count_up_(v.links.next + from, count, from - 1);
    sparr_links_join_(v.links, true, SPARR_NONE, from + count - 1);
    return count;
}

SPARR_INLINE_ void sparr_unordered_release_(sparr_unordered_ v, size_t slot) {
    size_t before = 0;
    for (size_t link = (size_t)v.head->first[true]; link != slot + 1;
         link = (size_t)v.links.next[link - 1])
        before = link;
    sparr_links_move_(v.links, slot, false, before - 1, SPARR_NONE);
    sparr_trail_record_(v.trail, slot);
}

SPARR_INLINE_ bool sparr_unordered_live_(sparr_unordered_ v, size_t slot) {
    return sparr_links_live_(v.links, slot);
}
SPARR_INLINE_ size_t sparr_unordered_next_(sparr_unordered_ v, size_t slot) {
    return sparr_links_next_(v.links, slot);
}
SPARR_INLINE_ bool sparr_unordered_check_(sparr_unordered_ v) {
    return sparr_links_check_(v.links, false);
}

SPARR_INLINE_ sparr_run_ sparr_unordered_run_(sparr_unordered_ v, size_t slot) {
    return sparr_links_run_(v.links, sparr_links_next_(v.links, slot));
}

SPARR_INLINE_ void sparr_unordered_clear_(sparr_unordered_ v) {
    sparr_trail_record_(v.trail, SPARR_NONE);
    sparr_links_clear_(v.links);
}

SPARR_INLINE_ bool sparr_unordered_copy_(sparr_unordered_ dst, sparr_unordered_ src) {
    sparr_trail_record_(dst.trail, SPARR_NONE);
    return sparr_links_copy_(dst.links, src.links);
}

typedef struct {
    unsigned char *item;
    size_t slot, seen;
    size_t following; /* the next link, read before the body can delete the slot that holds it */
} sparr_unordered_cursor_;

SPARR_INLINE_ void *sparr_unordered_item_(const sparr_unordered_cursor_ *c) { return c->item; }

SPARR_INLINE_ bool sparr_unordered_step_(sparr_unordered_ v, sparr_unordered_cursor_ *c) {
    if (!SPARR_LIKELY_(v.trail->deletes == c->seen) &&
        !sparr_trail_follow_(v.trail, &c->seen, v.trail->slot == c->slot))
        return false;
    if (!SPARR_LIKELY_(c->following)) return false;
    c->slot = c->following - 1;
    c->item = (unsigned char *)sparr_rows_at_(v.rows, c->slot);
    c->following = (size_t)v.links.next[c->slot];
    return true;
}

SPARR_INLINE_ bool sparr_unordered_begin_(sparr_unordered_ v, sparr_unordered_cursor_ *c) {
    const sparr_unordered_cursor_ start = {NULL, SPARR_NONE, v.trail->deletes,
                                           (size_t)v.head->first[true]};
    *c = start;
    return sparr_unordered_step_(v, c);
}

#define SPARR_UNORDERED_LINKED_LIST(name, T, N)                                             \
    SPARR_ITEM_(name, T);                                                                   \
    SPARR_CAPACITY_(name, N);                                                               \
    struct name {                                                                           \
        sparr_links_head_ head_;                                                            \
        sparr_trail_ trail_;                                                                \
        uint8_t flags_[name##_capacity_];                                                   \
        uint32_t links_[name##_capacity_];                                                  \
        name##_item items_[name##_capacity_];                                               \
    };                                                                                      \
    SPARR_VIEW_(name, sparr_unordered_) {                                                   \
        const sparr_links_ l_ = {                                                           \
            &a_->head_, SPARR_ROWS_(name, a_), a_->links_, NULL, a_->flags_, false, false}; \
        const sparr_unordered_ v_ = {l_.head, l_.rows, l_, &a_->trail_};                    \
        return v_;                                                                          \
    }                                                                                       \
    SPARR_SELF_CONTAINED_(name)                                                             \
    SPARR_FLAT_(name)                                                                       \
    SPARR_BASIC_(name, sparr_unordered_)                                                    \
    SPARR_END_(name)

SPARR_RESTORE_

#endif /* SPARSEARRAY_H_ */
