/* The defaults of the settings that a user may define before the include. */
#ifndef SPARR_SETTINGS_H_
#define SPARR_SETTINGS_H_

#include "compiler.h"

#ifndef SPARR_CTZ
#define SPARR_CTZ(word) sparr_ctz_native_(word)
#endif

#ifndef SPARR_ASSERT
#include <assert.h>
#define SPARR_ASSERT(condition) assert(condition)
#endif

/* Reports misuse. The hook may return, so the caller must go on to leave the array whole. */
#define SPARR_MISUSE_(message) SPARR_ASSERT(0 && message)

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
    unsigned char *const block = (unsigned char *)malloc(sizeof block + align - 1 + size);
    if (!block) return NULL;
    unsigned char *memory = block + sizeof block;
    memory += (align - (uintptr_t)memory % align) % align;
    SPARR_MEMCPY_(memory - sizeof block, &block, sizeof block);
    return memory;
}

SPARR_FN_ void sparr_free_(void *memory, size_t size, size_t align) {
    void *block;
    (void)size, (void)align;
    SPARR_MEMCPY_(&block, (unsigned char *)memory - sizeof block, sizeof block);
    free(block);
}
#endif

#endif /* SPARR_SETTINGS_H_ */
