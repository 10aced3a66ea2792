/* The unit tests' assertions, and the header under test with the hooks that they watch.
 * With NDEBUG no hook is set, so that the library's own assert and heap are tested too. */
#ifndef CHECK_H
#define CHECK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

void note_misuse(const char *condition);
void *test_alloc(size_t size, size_t align);
void test_free(void *memory, size_t size, size_t align);

#ifdef NDEBUG
#define HOOKED false
#else
#define HOOKED true
#define SPARR_ASSERT(condition) ((condition) ? (void)0 : note_misuse(#condition))
#define SPARR_ALLOC(size, align) test_alloc(size, align)
#define SPARR_FREE(memory, size, align) test_free(memory, size, align)
#endif

#include "sparsearray.h"

#define LENGTH(array) (sizeof(array) / sizeof *(array))

/* A failure prints both values and `context`, and ends the program. */
#define EXPECT(condition) EXPECT_EQ((condition) != 0, true)
#define EXPECT_EQ(got, wanted) \
    expect_equal((uint64_t)(got), (uint64_t)(wanted), #got, __FILE__, __LINE__)
void expect_equal(uint64_t got, uint64_t wanted, const char *what, const char *file, int line);
extern char context[256];

/* Exactly one misuse was reported since the last call, and its message has these words. */
#define EXPECT_MISUSE(words) EXPECT(took_misuse(words))
bool took_misuse(const char *words);

/* A test fails if it leaks or leaves a misuse report that it did not expect. */
#define RUN(test) (begin_test(#test), test(), end_test())
void begin_test(const char *name);
void end_test(void);
void expect_nothing_left(void);

extern size_t allocations_left; /* before test_alloc fails; SIZE_MAX at the start of a test */
extern size_t heap_bytes;       /* that test_alloc has out */

/* Zeroed and aligned to 64, for zeroed_free. */
void *zeroed(size_t size);
void zeroed_free(void *memory);

/* The next of a seeded sequence, below the limit. */
static inline uint32_t random_below(uint64_t *state, size_t limit) {
    *state = *state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (uint32_t)((*state >> 32) * limit >> 32);
}

#endif
