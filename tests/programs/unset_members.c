/* The members of an output's element that the function leaves unset are zero. */
#include "plain_loop.h"

static unsigned char out[MOST * 300];
static mote items[MOST];

static inline bool is_shown(const mote *m) { return m->life != 4; }
static inline bool sets_the_last(const mote *m) { return m->life % 2; }

/* The first byte is always set, and the last at times. A hidden item sets all three that any does.
 */
#define ELEMENT(bytes)                                                                    \
    typedef struct {                                                                      \
        uint8_t first, middle[bytes - 2], last;                                           \
    } element_##bytes;                                                                    \
    static inline bool draw_##bytes(element_##bytes *e, const mote *m, const void *ctx) { \
        e->first = (uint8_t)m->number;                                                    \
        if (!is_shown(m)) e->middle[0] = e->last = 9;                                     \
        if (sets_the_last(m)) e->last = 7;                                                \
        return (void)ctx, is_shown(m);                                                    \
    }                                                                                     \
    struct element_##bytes
ELEMENT(3);
ELEMENT(12);
ELEMENT(36);
ELEMENT(300);

static void expect_elements(size_t filled, size_t count, size_t size) {
    const unsigned char *e = out;
    for (const mote *m = items; m < items + count; m++) {
        if (!is_shown(m)) continue;
        EXPECT_EQ(e[0], (uint8_t)m->number);
        for (size_t i = 1; i < size - 1; i++) EXPECT_EQ(e[i], 0);
        EXPECT_EQ(e[size - 1], sets_the_last(m) ? 7 : 0);
        e += size;
    }
    EXPECT_EQ(filled * size, e - out);
}

#define DEFINE_OUTPUT(family, name, bytes) \
    SPARR_OUTPUT(name##_draw_##bytes, name, element_##bytes, void, draw_##bytes);
#define TRY_OUTPUT(family, name, bytes)                            \
    snprintf(context, sizeof context, #name ", " #bytes " bytes"); \
    count = name##_pack(name##_refill(), items, MOST);             \
    memset(out, 0xff, sizeof out);                                 \
    expect_elements(name##_draw_##bytes(name##_all(), (void *)out, MOST, NULL), count, bytes);
#define ON_MOST(X, bytes) SWARM_ROWS(X, bytes) ORDERED_FIXED_ROWS(X, bytes) ALL_TILES(X, bytes)
#define CASES(X) SOME_ARRAYS(X, 3) ON_MOST(X, 12) SOME_ARRAYS(X, 36) SOME_ARRAYS(X, 300)
CASES(DEFINE_OUTPUT)

static void unset_members_are_zero(void) {
    size_t count;
    CASES(TRY_OUTPUT)
}

/* Floats, which GCC 14 is apt to think are written out of bounds */
typedef struct {
    float at[9];
} matrix;

static inline bool placed(matrix *to, const mote *m, const void *ctx) {
    to->at[0] = to->at[4] = m->mass, to->at[2] = m->x, to->at[8] = 1;
    return (void)ctx, true;
}

#define DEFINE_PLACING(family, name, unused) SPARR_OUTPUT(name##_place, name, matrix, void, placed);
SOME_TILES(DEFINE_PLACING, )

static void expect_matrices(size_t count, const matrix *all) {
    EXPECT(count > 0);
    for (const matrix *m = all; m < all + count; m++)
        EXPECT(m->at[1] == 0 && m->at[3] == 0 && m->at[5] == 0 && m->at[7] == 0 && m->at[8] == 1);
}

static void unset_floats_are_zero(void) {
    static matrix all[MOST];
#define TRY_PLACING(family, name, unused) \
    expect_matrices(name##_place(name##_refill(), memset(all, 0xff, sizeof all), MOST, NULL), all);
    SOME_TILES(TRY_PLACING, )
}

int main(void) {
    RUN_KEEPING_MEMORY(unset_members_are_zero);
    RUN_KEEPING_MEMORY(unset_floats_are_zero);
    return 0;
}
