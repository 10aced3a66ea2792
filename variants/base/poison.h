/* Poisoning tells AddressSanitizer to report any use of some bytes. */
#pragma once

#include "attributes.h"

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
/* These take a pointer to const, so GCC thinks that they read the memory. */
SPARR_ALLOW_UNWRITTEN_
SPARR_FN_ void sparr_poison_(void *memory, size_t size, bool on) {
    (on ? __asan_poison_memory_region : __asan_unpoison_memory_region)(memory, size);
}
SPARR_END_QUIET_
#else
SPARR_INLINE_ void sparr_poison_(void *memory, size_t size, bool on) {
    (void)memory, (void)size, (void)on;
}
#endif
