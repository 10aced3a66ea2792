#include "check.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char context[256];
size_t allocations_left, heap_bytes;

static const char *test_name = "", *misuse = "none";
static size_t misuses;

void expect_equal(uint64_t got, uint64_t wanted, const char *what, const char *file, int line) {
    if (got == wanted) return;
    fflush(stdout);
    fprintf(stderr, "%s:%d: %s failed: %s\n", file, line, test_name, context);
    fprintf(stderr, "    %s is %" PRIu64 ", not %" PRIu64 "\n    last misuse: %s\n", what, got,
            wanted, misuse);
    abort();
}

void note_misuse(const char *condition) {
    misuse = condition;
    misuses++;
}

bool took_misuse(const char *words) {
    const bool as_expected = misuses == 1 && strstr(misuse, words);
    misuses = 0;
    return as_expected || !HOOKED;
}

void begin_test(const char *name) {
    test_name = name;
    context[0] = '\0';
    allocations_left = SIZE_MAX;
}

void expect_nothing_left(void) {
    EXPECT_EQ(misuses, 0);
    EXPECT_EQ(heap_bytes, 0);
}

void end_test(void) {
    expect_nothing_left();
    printf("ok %s\n", test_name);
}

/* Lies just below each block. */
typedef struct {
    unsigned char *raw;
    size_t size, align;
} block_note;

/* Aligned as asked and no better, which shows a request for too little. */
static void *aligned_block(size_t size, size_t align) {
    const block_note note = {malloc(sizeof note + 2 * align + size), size, align};
    if (!note.raw) abort();
    unsigned char *memory = note.raw + sizeof note;
    while ((uintptr_t)memory % (2 * align) != align) memory++;
    memcpy(memory - sizeof note, &note, sizeof note);
    return memory;
}

static block_note note_of(const void *memory) {
    block_note note;
    memcpy(&note, (const unsigned char *)memory - sizeof note, sizeof note);
    return note;
}

void *zeroed(size_t size) { return memset(aligned_block(size, 64), 0, size); }
void zeroed_free(void *memory) { free(note_of(memory).raw); }

void *test_alloc(size_t size, size_t align) {
    EXPECT_EQ(size % align, 0); /* as aligned_alloc demands */
    if (allocations_left == 0) return NULL;
    allocations_left--;
    heap_bytes += size;
    return memset(aligned_block(size, align), 0xa5, size);
}

/* Writes to the block, as an arena would on reusing it, which ASan reports if poison was left. */
void test_free(void *memory, size_t size, size_t align) {
    EXPECT_EQ(size, note_of(memory).size);
    EXPECT_EQ(align, note_of(memory).align);
    heap_bytes -= size;
    zeroed_free(memset(memory, 0x5a, size));
}
