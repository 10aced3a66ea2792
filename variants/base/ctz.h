/* The bit scans, which count trailing zeros: each gives the index of the lowest set bit of a word
 * that is not zero. SPARR_CTZ is the one in use, which the user may choose before the include. */
#pragma once

#include "attributes.h"

/* Multiplying by a de Bruijn sequence leaves a different top six bits for each single bit. */
SPARR_FN_ unsigned sparr_ctz_portable(uint64_t word) {
    static const unsigned char index[64] = {
        0,  1,  48, 2,  57, 49, 28, 3,  61, 58, 50, 42, 38, 29, 17, 4,  62, 55, 59, 36, 53, 51,
        43, 22, 45, 39, 33, 30, 24, 18, 12, 5,  63, 47, 56, 27, 60, 41, 37, 16, 54, 35, 52, 21,
        44, 32, 23, 11, 46, 26, 40, 15, 34, 20, 31, 10, 25, 14, 19, 9,  13, 8,  7,  6};
    return index[(word & (~word + 1)) * UINT64_C(0x03f79d71b4cb0a89) >> 58];
}

/* By the compiler's ffsll, as the study does it. */
SPARR_FN_ unsigned sparr_ctz_ffsll(uint64_t word) {
#if SPARR_BUILTINS_
    return (unsigned)__builtin_ffsll((long long)word) - 1;
#else
    return sparr_ctz_portable(word);
#endif
}

#if defined(_MSC_VER) && !defined(SPARR_PORTABLE)
/* Declared here because <intrin.h> is slow to compile. */
#ifdef _WIN64
SPARR_C_LINKAGE_ unsigned char _BitScanForward64(unsigned long *, unsigned long long);
#pragma intrinsic(_BitScanForward64)
#else
SPARR_C_LINKAGE_ unsigned char _BitScanForward(unsigned long *, unsigned long);
#pragma intrinsic(_BitScanForward)
#endif

SPARR_INLINE_ size_t sparr_ctz_native_(uint64_t word) {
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
#elif SPARR_TRICK_TZCNT_ && defined(__x86_64__) && !defined(__BMI__)
/* `rep bsf` is tzcnt, and runs as bsf on a CPU that lacks it. Spelled out because Clang 14 turns
 * the builtin into plain bsf, which is slow on AMD, and GCC widens the builtin's int result. */
SPARR_INLINE_ size_t sparr_ctz_native_(uint64_t word) {
    __asm__("rep; bsf %0, %0" : "+r"(word) : : "cc");
    if (word > 63) __builtin_unreachable();
    return (size_t)word;
}
#elif SPARR_BUILTINS_
SPARR_INLINE_ size_t sparr_ctz_native_(uint64_t word) { return (size_t)__builtin_ctzll(word); }
#else
SPARR_INLINE_ size_t sparr_ctz_native_(uint64_t word) { return sparr_ctz_portable(word); }
#endif

#ifdef SPARR_CTZ
#define SPARR_CTZ_IS_NATIVE_ 0
#else
#define SPARR_CTZ_IS_NATIVE_ 1
#define SPARR_CTZ(word) sparr_ctz_native_(word)
#endif
