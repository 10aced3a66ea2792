/* What a SIMD loop knows of the user's context. No compiler loads through a pointer for a lane that
 * may not take the branch that asks for it, unless it knows that the load cannot fault. Without
 * that the branch stays, and the loop is scalar. */
#pragma once

#include "../base/dispatch.h"
#include "../base/hints.h"
#include "../base/memory.h"

#if SPARR_VECTOR_BYTES_
/* Defines f##_typed_, which is false for a `void` context, and f##_known_, which has the size and
 * the alignment of any other. */
#define SPARR_DEFINE_CONTEXT_(f)                                                          \
    enum { f##_typed_ = !SPARR_IS_VOID_(f##_context_) };                                  \
    typedef struct {                                                                      \
        unsigned char bytes[sizeof(SPARR_CHAR_IF_VOID_(f##_context_))]                    \
            __attribute__((__aligned__(__alignof__(SPARR_CHAR_IF_VOID_(f##_context_))))); \
    } f##_known_;

#ifdef __cplusplus
extern "C++" {
template <class T> struct sparr_context_ {
    typedef T type;
    enum { is_void = false };
};
template <> struct sparr_context_<const void> {
    typedef char type;
    enum { is_void = true };
};
}
#define SPARR_IS_VOID_(C) sparr_context_<const C>::is_void
#define SPARR_CHAR_IF_VOID_(C) typename sparr_context_<const C>::type
#else
#define SPARR_IS_VOID_(C) __builtin_types_compatible_p(C, void)
#define SPARR_CHAR_IF_VOID_(C) \
    __typeof__(*__builtin_choose_expr(SPARR_IS_VOID_(C), (char *)NULL, (C *)NULL))
#endif

/* Clang learns it from the form of a parameter. */
#if !(SPARR_TRICK_READ_AHEAD_ && SPARR_CLANG_)
#define SPARR_CONTEXT_PARAMETER_(f, known) const void *SPARR_RESTRICT_ known
#elif defined(__cplusplus)
#define SPARR_CONTEXT_PARAMETER_(f, known) const f##_known_ &SPARR_RESTRICT_ known
#else
#define SPARR_CONTEXT_PARAMETER_(f, known) const f##_known_ known[SPARR_RESTRICT_ static 1]
#endif
#if SPARR_TRICK_READ_AHEAD_ && SPARR_CLANG_ && defined(__cplusplus)
#define SPARR_CONTEXT_ARGUMENT_(f, ctx) *(const f##_known_ *)(ctx)
#define SPARR_CONTEXT_IN_(known) (const void *)&known
#else
#define SPARR_CONTEXT_ARGUMENT_(f, ctx) (const f##_known_ *)(ctx)
#define SPARR_CONTEXT_IN_(known) (const void *)known
#endif

/* GCC learns it from a load of the same size before the loop, which the kernel then takes over.
 * Nothing uses these loads, so no instruction comes of the others. Those of small members are many,
 * and feed a question to the compiler, so that it soon drops them. */
SPARR_ALLOW_UNWRITTEN_ /* the bytes may be padding */
SPARR_INLINE_ void sparr_read_ahead_(const void *ctx, size_t size) {
#if SPARR_TRICK_READ_AHEAD_ && SPARR_GCC_
    uint32_t sum = 0;
    if (size == 0 || size > 2048) return;
#define SPARR_READ_ALL_AS_(type, use)                                    \
    SPARR_PRAGMA_(GCC unroll 2048)                                       \
    for (size_t i = 0; i < size / sizeof(type); i++) {                   \
        typedef type any __attribute__((__may_alias__, __aligned__(1))); \
        const type value = ((const any *)ctx)[i];                        \
        use;                                                             \
    }
    SPARR_READ_ALL_AS_(uint64_t, __asm__ volatile("" : : "X"(value)))
    SPARR_READ_ALL_AS_(float, __asm__ volatile("" : : "X"(value)))
    SPARR_READ_ALL_AS_(uint16_t, sum += value)
    SPARR_READ_ALL_AS_(uint8_t, sum += value)
    SPARR_READ_ALL_AS_(bool, sum += value)
    if (__builtin_constant_p(sum)) __asm__ volatile("");
#else
    (void)ctx, (void)size;
#endif
}
SPARR_END_QUIET_
#endif
