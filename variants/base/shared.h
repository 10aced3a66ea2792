/* Numbers that threads may use at once. They order nothing else. */
#pragma once

#include "attributes.h"

#if (SPARR_GNU_ && defined(__GCC_ATOMIC_INT_LOCK_FREE) && __GCC_ATOMIC_INT_LOCK_FREE == 2 && \
     __SIZEOF_INT__ == 4) ||                                                                 \
    (defined(__clang__) && defined(_MSC_VER))
SPARR_INLINE_ uint32_t sparr_shared_get_(const uint32_t *number) {
    return __atomic_load_n(number, __ATOMIC_RELAXED);
}
SPARR_INLINE_ void sparr_shared_set_(uint32_t *number, uint32_t value) {
    __atomic_store_n(number, value, __ATOMIC_RELAXED);
}
SPARR_INLINE_ uint32_t sparr_shared_add_(uint32_t *number, uint32_t value) {
    return __atomic_add_fetch(number, value, __ATOMIC_RELAXED);
}
#else
SPARR_INLINE_ uint32_t sparr_shared_get_(const volatile uint32_t *number) { return *number; }
SPARR_INLINE_ void sparr_shared_set_(volatile uint32_t *number, uint32_t value) { *number = value; }

#ifdef _MSC_VER
/* Declared here because <intrin.h> is slow to compile. */
SPARR_C_LINKAGE_ long _InterlockedExchangeAdd(volatile long *, long);
#pragma intrinsic(_InterlockedExchangeAdd)
SPARR_INLINE_ uint32_t sparr_shared_add_(uint32_t *number, uint32_t value) {
    return (uint32_t)_InterlockedExchangeAdd((volatile long *)number, (long)value) + value;
}
#else
/* Plain C99 cannot do this in one step, so the caller must bear the loss of an addition. */
SPARR_INLINE_ uint32_t sparr_shared_add_(volatile uint32_t *number, uint32_t value) {
    const uint32_t sum = *number + value;
    *number = sum;
    return sum;
}
#endif
#endif

/* Gives a truth value that is slow to find, and keeps it in a number that starts as 0. Threads that
 * race here store the same. */
#define SPARR_ASK_ONCE_(kept, question)                                               \
    (sparr_shared_get_(kept) ? (void)0 : sparr_shared_set_(kept, (question) ? 2 : 1), \
     sparr_shared_get_(kept) == 2)
