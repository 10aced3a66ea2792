/* Cutting an item into 32-bit cells, and putting it together again. A slot's cell k lies 64 * k
 * cells after its first.
 *
 * GCC 12 to 16 misjudge a bit-field that starts inside a byte: get_inner_reference_aff may take its
 * last byte to be outside it. A load or a store that starts at that byte then seems unrelated to
 * the field, and two optimisations act on that: one drops dead stores in loops, and the other moves
 * stores out of loops. A SIMD loop is compiled without both, by SPARR_BIT_FIELD_FLAGS_. All other
 * code is inlined into the user's, and so copies items only with sparr_cells_store_,
 * sparr_cells_load_ and sparr_cells_join_. In each of those, an access that GCC can see to overlap
 * the field keeps it in its place. */
#pragma once

#include "../base/hints.h"
#include "../base/memory.h"

#define SPARR_CELLS_(item_size) (((item_size) + 3) / 4)

#define SPARR_BIT_FIELD_FLAGS_ "no-expensive-optimizations", "no-move-loop-stores"

#if SPARR_GCC_ && defined(__OPTIMIZE__)
#define SPARR_GUARDS_BIT_FIELDS_ 1
#else
#define SPARR_GUARDS_BIT_FIELDS_ 0
#endif

/* Copies 1 to 4 bytes of an item into a cell. GCC never moves a struct's copy out of a loop. */
#if SPARR_GUARDS_BIT_FIELDS_
SPARR_ALLOW_UNWRITTEN_ /* the bytes may be padding */
SPARR_INLINE_ void sparr_cell_store_(void *cell, const void *from, size_t size) {
#define SPARR_STORE_IF_(bytes)                          \
    if (size == bytes) {                                \
        typedef struct __attribute__((__may_alias__)) { \
            unsigned char at[bytes];                    \
        } part;                                         \
        *(part *)cell = *(const part *)from;            \
    }
    SPARR_STORE_IF_(1)
    SPARR_STORE_IF_(2)
    SPARR_STORE_IF_(3)
    SPARR_STORE_IF_(4)
}
SPARR_END_QUIET_
#define SPARR_CELL_STORE_ sparr_cell_store_
#else
#define SPARR_CELL_STORE_ SPARR_MEMCPY_
#endif

/* Copies an item into its cells. The last cell is filled up with zeros. */
SPARR_INLINE_ void sparr_cells_store_(uint32_t *cells, const void *item, size_t size) {
    const unsigned char *const bytes = (const unsigned char *)item;
    SPARR_UNROLL_MORE_
    for (size_t k = 0; k < size / 4; k++) SPARR_CELL_STORE_(cells + 64 * k, bytes + 4 * k, 4);
    if (size % 4 == 0) return;
    cells[size / 4 * 64] = 0;
    SPARR_CELL_STORE_(cells + size / 4 * 64, bytes + size / 4 * 4, size % 4);
}

/* Copies an item out of its cells into memory. GCC is told that all of it is then read. */
SPARR_INLINE_ void sparr_cells_load_(const uint32_t *cells, void *item, size_t size) {
    unsigned char *const bytes = (unsigned char *)item;
    SPARR_UNROLL_MORE_
    for (size_t k = 0; k < size / 4; k++) SPARR_MEMCPY_(bytes + 4 * k, cells + 64 * k, 4);
    if (size % 4) SPARR_MEMCPY_(bytes + size / 4 * 4, cells + size / 4 * 64, size % 4);
#if SPARR_GUARDS_BIT_FIELDS_
    __asm__("" : : "r"(item) : "memory");
#endif
}

/* The size of the largest item that can live in registers. A larger one is bulky. */
#define SPARR_MOST_IN_CELLS_ 512

/* Does `step` for each cell k_ of an item that is not bulky. */
#define SPARR_EACH_CELL_(size, step) \
    SPARR_UNROLL_ALL_                \
    for (size_t k_ = 0; k_ < SPARR_CELLS_(SPARR_AS_SIZE_(size)); k_++) step;

/* The same without a loop, for up to 32 cells. */
#define SPARR_32_CELLS_(size, step) \
    SPARR_8_CELLS_(size, step, 0)   \
    SPARR_8_CELLS_(size, step, 8)   \
    SPARR_8_CELLS_(size, step, 16)  \
    SPARR_8_CELLS_(size, step, 24)
#define SPARR_8_CELLS_(size, step, k) \
    SPARR_2_CELLS_(size, step, k)     \
    SPARR_2_CELLS_(size, step, k + 2) \
    SPARR_2_CELLS_(size, step, k + 4) \
    SPARR_2_CELLS_(size, step, k + 6)
#define SPARR_2_CELLS_(size, step, k) \
    SPARR_1_CELL_(size, step, k)      \
    SPARR_1_CELL_(size, step, k + 1)
#define SPARR_1_CELL_(size, step, index) \
    if ((size_t)4 * (index) < (size)) {  \
        enum { k_ = index };             \
        step;                            \
    }

/* A whole cell is copied with a literal size, so that it is a plain load or store from the start.
 * Clang loses a long double's exponent when it splits a memcpy across the number's end. */
SPARR_ALLOW_UNWRITTEN_ /* under a pragma for -O0, g++ checks the cells that no item has */
SPARR_INLINE_ uint32_t sparr_cell_get_(const void *item, size_t size, size_t k) {
    uint32_t whole, last = 0;
    if (k < size / 4) {
        SPARR_MEMCPY_(&whole, (const unsigned char *)item + 4 * k, 4);
        return whole;
    }
    SPARR_MEMCPY_(&last, (const unsigned char *)item + 4 * k, size % 4);
    return last;
}
SPARR_END_QUIET_

SPARR_INLINE_ void sparr_cell_set_(void *item, size_t k, uint32_t cell) {
    SPARR_MEMCPY_((unsigned char *)item + 4 * k, &cell, 4);
}

/* Stores the cells 2 * pair and 2 * pair + 1 in a room, as one, so that a double need not wait for
 * its halves. If `guarded`, the pairs go from the highest down, and under GCC each store starts a
 * pair too early, so that it covers any bit-field that ends in its own pair. */
SPARR_INLINE_ void sparr_pair_set_(void *room, size_t pair, uint32_t low, uint32_t high,
                                   bool guarded) {
#if SPARR_GUARDS_BIT_FIELDS_
    typedef uint32_t two __attribute__((__vector_size__(8), __may_alias__, __aligned__(1)));
    typedef uint32_t four __attribute__((__vector_size__(16), __may_alias__, __aligned__(1)));
    two alone = {0, 0};
    four covering = {0, 0, 0, 0};
    alone[0] = covering[2] = low; /* GCC can look into these, but not into an initialiser */
    alone[1] = covering[3] = high;
    if (pair == 0 || !guarded)
        ((two *)room)[pair] = alone;
    else
        *(four *)((unsigned char *)room + 8 * pair - 8) = covering;
#else
    (void)guarded;
    sparr_cell_set_(room, 2 * pair, low);
    sparr_cell_set_(room, 2 * pair + 1, high);
#endif
}

/* Puts an item that is not bulky together in a room, from cells that lie `stride` cells apart. The
 * optimiser sees through this, and loads only the cells that are used. */
SPARR_INLINE_ void sparr_cells_join_(const uint32_t *cells, size_t stride, void *room, size_t size,
                                     bool guarded) {
    const size_t pairs = (size + 7) / 8;
    SPARR_UNROLL_ALL_
    for (size_t i = 0; i < pairs; i++) {
        const size_t k = 2 * (pairs - 1 - i);
        sparr_pair_set_(room, k / 2, cells[stride * k],
                        4 * k + 4 < size ? cells[stride * (k + 1)] : 0, guarded);
    }
}

/* These two copy a slot's cells into a room, and back. A debug build spells the copies out, since a
 * call and a loop take three times as long. */
#if SPARR_TRICK_NO_CALLS_
#define SPARR_SPELLED_(size) ((size) <= 128 && (size) % 4 == 0 ? (size) : 0)
#define SPARR_FETCH_CELLS_(cells, room, size)                        \
    if (!SPARR_SPELLED_(size)) sparr_cells_load_(cells, room, size); \
    SPARR_32_CELLS_(SPARR_SPELLED_(size),                            \
                    SPARR_MEMCPY_((char *)(room) + (size_t)4 * k_, (cells) + (size_t)64 * k_, 4))
#define SPARR_STORE_CELLS_(cells, room, size)                         \
    if (!SPARR_SPELLED_(size)) sparr_cells_store_(cells, room, size); \
    SPARR_32_CELLS_(SPARR_SPELLED_(size),                             \
                    SPARR_MEMCPY_((cells) + (size_t)64 * k_, (char *)(room) + (size_t)4 * k_, 4))
#else
#define SPARR_FETCH_CELLS_(cells, room, size)                     \
    if ((size) > (SPARR_OPTIMISED_ ? SPARR_MOST_IN_CELLS_ : 128)) \
        sparr_cells_load_(cells, room, size);                     \
    else                                                          \
        sparr_cells_join_(cells, 64, room, size, true);
#define SPARR_STORE_CELLS_(cells, room, size) sparr_cells_store_(cells, room, size);
#endif
