/* The attributes and builtins beyond ISO C99 and C++11, each with its portable twin. */
#ifndef SPARR_COMPILER_H_
#define SPARR_COMPILER_H_

#include "pragmas.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* SPARR_FN_ heads an ordinary function. SPARR_INLINE_ heads one that needs its caller's constants
 * or callbacks to be fast; never take its address. SPARR_OUTLINE_ keeps rare work
 * out of loops. */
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

/* Stands before a typedef that the user may have made already, which C99 would not allow. */
#if SPARR_GNU_
#define SPARR_MAY_REPEAT_ __extension__
#else
#define SPARR_MAY_REPEAT_
#endif

/* Keeps a struct under #pragma pack aligned enough for 32-bit processors that insist on it. */
#if SPARR_GNU_
#define SPARR_WORD_ALIGNED_ __attribute__((__aligned__(4)))
#else
#define SPARR_WORD_ALIGNED_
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

/* The builtin memory functions need no <string.h>, which a freestanding target may lack. */
#if SPARR_BUILTINS_
#define SPARR_LIKELY_(condition) __builtin_expect(!!(condition), 1)
#define SPARR_LIBC_(function) __builtin_##function
#else
#include <string.h>
#define SPARR_LIKELY_(condition) (condition)
#define SPARR_LIBC_(function) function
#endif

/* The casts tell GCC that a C++ item with a constructor is meant to be written as bytes. */
#define SPARR_MEMCPY_(to, from, size) SPARR_LIBC_(memcpy)((void *)(to), from, size)
#define SPARR_MEMSET_(to, byte, size) SPARR_LIBC_(memset)((void *)(to), byte, size)
#define SPARR_MEMCMP_(a, b, size) SPARR_LIBC_(memcmp)(a, b, size)

/* For a choice in which both sides must stay fast. */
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

/* The bit scans give the index of the lowest set bit. The word is never zero. */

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

#endif /* SPARR_COMPILER_H_ */
