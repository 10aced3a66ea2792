/* The hooks of a target without a C library, for -include. Nothing defines the allocator. */
#include <stddef.h>

void *board_alloc(size_t size, size_t align);
void board_free(void *memory);

#define SPARR_ASSERT(condition) ((condition) ? (void)0 : __builtin_trap())
#define SPARR_ALLOC(size, align) board_alloc(size, align)
#define SPARR_FREE(memory, size, align) board_free(memory)
