/* What the macros must get right: odd item types, loops as statements, and sizes. */
#include "check.h"
#include "suites.h"

#define ROW_GENERATORS(X)                            \
    X(bitmap, SPARR_BITMAP, 1400)                    \
    X(chunk, SPARR_CHUNK, 2000)                      \
    X(static_chunk, SPARR_STATIC_CHUNK, 2000)        \
    X(list, SPARR_LINKED_LIST, 50100)                \
    X(list_bitmap, SPARR_LINKED_LIST_BITMAP, 41400)  \
    X(double_list, SPARR_DOUBLE_LINKED_LIST, 81400)  \
    X(unordered, SPARR_UNORDERED_LINKED_LIST, 50100) \
    X(reordering, SPARR_REORDERING, 64)              \
    X(slot_map, SPARR_SLOT_MAP, 41400)

typedef struct {
    int32_t fields[5];
} particle;
typedef struct {
    SPARR_LINE_ALIGNED_ char byte;
} cache_line;

/* Capacities named like the locals of a careless macro. */
enum { i = 10, slot = 3, a = 1 };

#define GENERATE(name, generator, overhead)       \
    generator(name##_particles, particle, 10000); \
    generator(name##_lines, cache_line, slot);    \
    generator(name##_strings, char *, a ? i : slot);
ROW_GENERATORS(GENERATE)
SPARR_RUNTIME(runtime_lines, cache_line);

static void overhead_is_within_its_limit(void) {
#define EXPECT_SMALL(name, generator, overhead)                                          \
    {                                                                                    \
        static name##_particles array;                                                   \
        while (name##_particles_new(&array)) continue;                                   \
        EXPECT(name##_particles_bytes(&array) - 10000 * sizeof(particle) <= (overhead)); \
        name##_particles_clear(&array);                                                  \
    }
    ROW_GENERATORS(EXPECT_SMALL)
}

static void items_keep_their_alignment(void) {
#define EXPECT_ALIGNED(name, generator, overhead)                                              \
    {                                                                                          \
        static name##_lines array;                                                             \
        for (int n = 0; n < slot; n++) EXPECT_EQ((uintptr_t)name##_lines_new(&array) % 64, 0); \
        name##_lines_clear(&array);                                                            \
    }
    ROW_GENERATORS(EXPECT_ALIGNED)

    runtime_lines *const lines = runtime_lines_create(3);
    unsigned char *const memory = zeroed(1024);
    EXPECT_EQ((uintptr_t)runtime_lines_new(lines) % 64, 0);
    EXPECT(!runtime_lines_init(memory + 32, 512, 3));
    runtime_lines_destroy(lines);
    zeroed_free(memory);
}

static void an_item_may_be_a_pointer(void){
#define EXPECT_POINTER_KEPT(name, generator, overhead)                   \
    {                                                                    \
        static name##_strings array;                                     \
        char text[] = "a";                                               \
        name##_strings_add(&array, text);                                \
        SPARR_FOREACH_CONST(name##_strings, &array, p) **p = 'b';        \
        EXPECT(text[0] == 'b' && name##_strings_capacity(&array) == 10); \
        name##_strings_clear(&array);                                    \
    }
    ROW_GENERATORS(EXPECT_POINTER_KEPT)}

SPARR_BITMAP(numbers, int, 100);

static size_t evaluations;

/* 0 to 4, and 6 to 9. */
static numbers *digits(void) {
    static numbers array;
    evaluations++;
    if (numbers_count(&array)) return &array;
    for (int n = 0; n < 10; n++) numbers_add(&array, n);
    numbers_delete(&array, numbers_at(&array, 5));
    return &array;
}

static int first_above(int limit) {
    SPARR_FOREACH(numbers, digits(), p)
        if (*p > limit) return *p;
    return -1;
}

static void a_loop_is_a_statement_like_any_for(void) {
    int sum = 0, pairs = 0;
    SPARR_FOREACH(numbers, digits(), p) {
        if (*p == 2) continue;
        if (*p == 7) break;
        sum += *p;
    }
    EXPECT_EQ(sum, 14);

    SPARR_FOREACH(numbers, digits(), p)
        SPARR_FOREACH_CONST(numbers, digits(), q) {
            if (q == p) break;
            pairs++;
        }
    EXPECT_EQ(pairs, 36);
    EXPECT_EQ(first_above(4), 6);

    if (sum == 0)
        SPARR_FOREACH(numbers, digits(), p) sum = -1;
    else
        sum = 1;
    EXPECT_EQ(sum, 1);
}

static void a_loop_evaluates_its_array_once(void) {
    size_t visits = evaluations = 0;
    SPARR_FOREACH(numbers, digits(), p) visits++;
    SPARR_FOREACH_CONST(numbers, digits(), p) visits++;
    SPARR_FOREACH_SPAN(numbers, digits(), span) visits += span.count;
    EXPECT_EQ(visits, 27);
    EXPECT_EQ(evaluations, 3);
}

void test_types(void) {
    RUN(overhead_is_within_its_limit);
    RUN(items_keep_their_alignment);
    RUN(an_item_may_be_a_pointer);
    RUN(a_loop_is_a_statement_like_any_for);
    RUN(a_loop_evaluates_its_array_once);
}
