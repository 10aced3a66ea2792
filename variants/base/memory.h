/* Copying, filling and comparing bytes. */
#pragma once

#include "language.h"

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

/* Two items are equal if the XOR of their bytes is zero outside the padding. Comparing them so
 * takes room for only one. */
SPARR_INLINE_ void sparr_xor_(void *to, const void *from, size_t size) {
    for (size_t i = 0; i < size; i++) ((unsigned char *)to)[i] ^= ((const unsigned char *)from)[i];
}

SPARR_INLINE_ bool sparr_is_zero_(const void *bytes, size_t size) {
    unsigned char any = 0;
    for (size_t i = 0; i < size; i++) any |= ((const unsigned char *)bytes)[i];
    return any == 0;
}

/* Gives an object of zero bytes the value of T(), if T is a C++ class in which that differs, and
 * gives its pointer back. */
#ifdef __cplusplus
extern "C++" {
template <class T, class = decltype(T())> SPARR_INLINE_ T *sparr_construct_(T *object, int) {
    if (__is_trivially_constructible(T)) return object;
    const T fresh = T();
    return (T *)SPARR_MEMCPY_(object, SPARR_ADDRESS_(fresh), sizeof fresh);
}
template <class T> SPARR_INLINE_ T *sparr_construct_(T *object, long) { return object; }
}
#define SPARR_CONSTRUCT_(object) sparr_construct_(object, 0)
#else
#define SPARR_CONSTRUCT_(object) (object)
#endif

/* Starts a new item or element in a room or a row, and points to it. */
#define SPARR_START_(T, room) \
    (SPARR_MEMSET_(SPARR_ADDRESS_(room), 0, sizeof(room)), SPARR_CONSTRUCT_(SPARR_IN_(T, room)))

/* Zeroes the padding of an object, where the compiler can name that. */
#if SPARR_GNU_ && defined(__has_builtin)
#if __has_builtin(__builtin_clear_padding)
#define SPARR_CLEAR_PADDING_(pointer) __builtin_clear_padding(pointer)
#endif
#endif
#ifndef SPARR_CLEAR_PADDING_
#define SPARR_CLEAR_PADDING_(pointer) ((void)(pointer))
#endif

/* The pointer that an object starts with. */
SPARR_INLINE_ void *sparr_pointer_in_(const void *object) {
    void *pointer;
    SPARR_MEMCPY_(&pointer, object, sizeof pointer);
    return pointer;
}
