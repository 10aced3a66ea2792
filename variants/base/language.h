/* What C99 and C++11 spell differently, since the header is compiled as both. */
#pragma once

#include "attributes.h"

/* Stands before a typedef that the user may have made already, which C99 would not allow. */
#if SPARR_GNU_
#define SPARR_MAY_REPEAT_ __extension__
#else
#define SPARR_MAY_REPEAT_
#endif

/* For the macros that expand in the user's own code, where a C cast may draw a warning. */
/* NOLINTBEGIN(performance-no-int-to-ptr) */
#ifdef __cplusplus
#define SPARR_AS_SIZE_(value) static_cast<size_t>(value)
#define SPARR_AS_POINTER_(type, value) reinterpret_cast<type>(value)
#else
#define SPARR_AS_SIZE_(value) ((size_t)(value))
#define SPARR_AS_POINTER_(type, value) ((type)(value))
#endif
/* NOLINTEND(performance-no-int-to-ptr) */

/* Joins two names, either of which may come from a macro. */
#define SPARR_JOIN_(a, b) SPARR_JOIN_AS_IS_(a, b)
#define SPARR_JOIN_AS_IS_(a, b) a##b

/* Takes the parentheses off a list. */
#define SPARR_UNWRAP_(...) __VA_ARGS__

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

#if SPARR_GNU_ || defined(_MSC_VER)
#define SPARR_RESTRICT_ __restrict
#elif defined(__cplusplus)
#define SPARR_RESTRICT_
#else
#define SPARR_RESTRICT_ restrict
#endif

/* Whether a function has the type that `type` points to. A C compiler would only warn of a call
 * through the wrong one. Plain C99 has no way to ask. */
#if defined(__cplusplus)
extern "C++" {
template <class Wanted> char sparr_matches_(Wanted);
template <class Wanted> long long sparr_matches_(...);
}
#define SPARR_FUNCTION_IS_(function, type) (sizeof(sparr_matches_<type>(function)) == 1)
#elif SPARR_GNU_ || defined(__TINYC__)
#define SPARR_FUNCTION_IS_(function, type) \
    __builtin_types_compatible_p(__typeof__(&*function), type)
#elif defined(__STDC_VERSION__) && __STDC_VERSION__ >= 201112L
#define SPARR_FUNCTION_IS_(function, type) _Generic(&*function, type : 1, default : 0)
#else
#define SPARR_FUNCTION_IS_(function, type) 1
#endif

/* The address of an object of the user's, whose class may give & another meaning. */
#if defined(__cplusplus) && (SPARR_GCC_ >= 7 || defined(__clang__) || defined(_MSC_VER))
#define SPARR_ADDRESS_(object) __builtin_addressof(object)
#else
#define SPARR_ADDRESS_(object) (&(object))
#endif

/* C99 has no way to ask for a type's alignment, but for the padding that a struct gives it. */
#ifdef __cplusplus
#define SPARR_ALIGN_OF_(T) alignof(T)
#elif SPARR_GNU_ || defined(_MSC_VER)
#define SPARR_ALIGN_OF_(T) __alignof(T)
#else
#define SPARR_ALIGN_OF_(T) \
    (sizeof(struct {       \
         char before;      \
         T item;           \
     }) -                  \
     sizeof(T))
#endif

/* A room is a local variable in which an item is put together as bytes. No constructor runs for it,
 * and it is rounded up to 8 bytes. SPARR_IN_(T, room) points to its item. */
#define SPARR_IN_(T, room) ((T *)(void *)SPARR_ADDRESS_(room))
#define SPARR_ROOM_(T) SPARR_ROOM_OF_(T, sizeof(T))
#ifdef __cplusplus
#define SPARR_ROOM_OF_(T, size)                               \
    struct {                                                  \
        alignas(T) unsigned char bytes[((size) + 7) / 8 * 8]; \
    }
#elif SPARR_GNU_
#define SPARR_ROOM_OF_(T, size)                                                                 \
    struct {                                                                                    \
        unsigned char bytes[((size) + 7) / 8 * 8] __attribute__((__aligned__(__alignof__(T)))); \
    }
#else
#define SPARR_ROOM_OF_(T, size)                    \
    union {                                        \
        unsigned char bytes[((size) + 7) / 8 * 8]; \
        T item;                                    \
    }
#endif

/* A room's item as a value, even if its class can only be moved. */
#ifdef __cplusplus
#define SPARR_OUT_OF_(T, room) static_cast<T &&>(*SPARR_IN_(T, room))
#else
#define SPARR_OUT_OF_(T, room) (*SPARR_IN_(T, room))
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

/* Does the statement `work`, and also `undo` if that throws. */
#if defined(__cplusplus) && \
    (defined(__cpp_exceptions) || defined(__EXCEPTIONS) || defined(_CPPUNWIND))
#define SPARR_EXCEPTIONS_ 1
#define SPARR_ON_THROW_(work, undo) \
    try {                           \
        work;                       \
    } catch (...) {                 \
        undo;                       \
        throw;                      \
    }
#else
#define SPARR_EXCEPTIONS_ 0
#define SPARR_ON_THROW_(work, undo) work
#endif
