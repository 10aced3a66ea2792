/* name_check must be able to say no. These tests damage private members on purpose. */
#include "check.h"
#include "suites.h"

SPARR_BITMAP(bitmap, char, 5000);
SPARR_CHUNK_SIZED(chunk, char, 25, 10);
SPARR_STATIC_CHUNK_SIZED(static_chunk, char, 25, 10);
SPARR_DOUBLE_LINKED_LIST(double_list, char, 20);
SPARR_LINKED_LIST(list, char, 20);
SPARR_REORDERING(reordering, char, 20);

/* Starts from slots 0, 1, 3 and 5 and does the damage, which names the array `a`. */
#define EXPECT_NOTICED(name, damage)                    \
    do {                                                \
        static name whole, a;                           \
        for (int n = 0; n < 6; n++) name##_new(&whole); \
        name##_delete(&whole, name##_at(&whole, 4));    \
        name##_delete(&whole, name##_at(&whole, 2));    \
        a = whole;                                      \
        EXPECT(name##_check(&a));                       \
        damage;                                         \
        EXPECT(!name##_check(&a));                      \
        name##_clear(&whole);                           \
    } while (0)

#ifndef SPARR_POISON /* which forbids copying an array by assignment */
static void check_notices_a_damaged_bitmap(void) {
    enum { words = 79, used = words, open = used + SPARR_SUMMARY_WORDS_(words) };
    EXPECT_NOTICED(bitmap, a.head_.count++);
    EXPECT_NOTICED(bitmap, a.head_.first_open = 1);
    EXPECT_NOTICED(bitmap, a.words_[words - 1] = (uint64_t)1 << 63);
    EXPECT_NOTICED(bitmap, a.words_[used] = 0);
    EXPECT_NOTICED(bitmap, a.words_[used + 2] = 3);
    EXPECT_NOTICED(bitmap, a.words_[open] = 1);
}

static void check_notices_damaged_chunks(void) {
    static uint64_t empty_chunk[8];
    EXPECT_NOTICED(static_chunk, a.head_.count++);
    EXPECT_NOTICED(static_chunk, a.counts_[1]++);
    EXPECT_NOTICED(static_chunk, a.head_.top = 0);
    EXPECT_NOTICED(static_chunk, a.flags_[2] = 1 << 5);
    EXPECT_NOTICED(chunk, a.head_.count++);
    EXPECT_NOTICED(chunk, a.heap_bytes_++);
    EXPECT_NOTICED(chunk, a.chunks_[1] = empty_chunk);
}

static void check_notices_damaged_lists(void) {
    EXPECT_NOTICED(list, a.head_.count = 7);
    EXPECT_NOTICED(list, a.head_.count--);
    EXPECT_NOTICED(list, a.head_.top = 21);
    EXPECT_NOTICED(list, a.flags_[10] = 1);
    EXPECT_NOTICED(list, a.flags_[2] = 1);
    EXPECT_NOTICED(list, a.links_[0][1] = 0);
    EXPECT_NOTICED(list, (a.head_.first[0] = 5, a.links_[0][4] = 3, a.links_[0][2] = 0));
    EXPECT_NOTICED(double_list, a.links_[1][3] = 1);
}

static void check_notices_a_packed_count_past_the_capacity(void) {
    EXPECT_NOTICED(reordering, a.head_.count = 21);
}
#endif

void test_invariants(void) {
#ifndef SPARR_POISON
    RUN(check_notices_a_damaged_bitmap);
    RUN(check_notices_damaged_chunks);
    RUN(check_notices_damaged_lists);
    RUN(check_notices_a_packed_count_past_the_capacity);
#endif
}
