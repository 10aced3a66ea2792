/* The heap is malloc and free, unless the user defines two macros before the include:
 * SPARR_ALLOC(size, align) gives aligned memory or NULL, and SPARR_FREE(memory, size, align) frees
 * it. */
#pragma once

#include "memory.h"
#include "poison.h"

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
#elif SPARR_GNU_ && (defined(__linux__) || defined(__APPLE__))
#include <stdlib.h>
#ifndef __cplusplus
int posix_memalign(void **, size_t, size_t); /* NOLINT(readability-redundant-declaration) */
#endif

/* A leak detector knows that memory is in use only from a pointer to its start. */
SPARR_FN_ void *sparr_alloc_(size_t size, size_t align) {
    void *memory;
    return posix_memalign(&memory, align < sizeof memory ? sizeof memory : align, size) ? NULL
                                                                                        : memory;
}

SPARR_FN_ void sparr_free_(void *memory, size_t size, size_t align) {
    (void)size, (void)align;
    free(memory);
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
