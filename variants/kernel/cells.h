/* Copying between cells and a local item, in a way that the optimiser can see through. A lane
 * fetches a slot's cells, calls the user's function, and puts back the cells that may have changed.
 * Once all is inlined, the item lives in registers, unused cells are never loaded, and a loop of
 * lanes vectorises. */
#ifndef SPARR_KERNEL_CELLS_H_
#define SPARR_KERNEL_CELLS_H_

#include "../storage/tiles.h"

/* Whether an item is too large for that, or the build cannot do it. It is then copied whole. */
#define SPARR_CELLS_BULKY_(item_size) ((item_size) > 128 || !SPARR_CAN_PROVE_)

/* Does `step` for each cell k_ of an item that is not bulky. A loop would be unrolled too late for
 * the compiler to keep the item in registers, so all 32 steps are spelled out. */
#define SPARR_EACH_CELL_(size, step) \
    SPARR_8_CELLS_(size, step, 0)    \
    SPARR_8_CELLS_(size, step, 8)    \
    SPARR_8_CELLS_(size, step, 16)   \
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
SPARR_INLINE_ uint32_t sparr_cell_get_(const void *item, size_t size, size_t k) {
    uint32_t whole, last = 0;
    if (k < size / 4) {
        SPARR_MEMCPY_(&whole, (const unsigned char *)item + 4 * k, 4);
        return whole;
    }
    SPARR_MEMCPY_(&last, (const unsigned char *)item + 4 * k, size % 4);
    return last;
}

SPARR_INLINE_ void sparr_cell_set_(void *item, size_t size, size_t k, uint32_t cell) {
    const uint32_t last = cell;
    if (k < size / 4)
        SPARR_MEMCPY_((unsigned char *)item + 4 * k, &cell, 4);
    else
        SPARR_MEMCPY_((unsigned char *)item + 4 * k, &last, size % 4);
}

/* Copies a slot's cells into `item`. */
SPARR_INLINE_ void sparr_cells_fetch_(const uint32_t *cells, void *item, size_t size) {
    if (SPARR_CELLS_BULKY_(size)) {
        sparr_cells_load_(cells, item, size);
        return;
    }
    SPARR_EACH_CELL_(size, sparr_cell_set_(item, size, k_, cells[(size_t)64 * k_]))
}

/* Copies an object that is not bulky, one cell at a time. */
SPARR_INLINE_ void sparr_copy_by_cells_(void *to, const void *from, size_t size) {
    SPARR_EACH_CELL_(size, sparr_cell_set_(to, size, k_, sparr_cell_get_(from, size, k_)))
}

/* What a lane was given. It is never read at run time, but only reasoned about. */
typedef struct {
    uint32_t cells[32];
} sparr_cells_before_;

SPARR_INLINE_ void sparr_cells_remember_(sparr_cells_before_ *before, const uint32_t *cells,
                                         size_t size) {
    if (SPARR_CELLS_BULKY_(size)) return;
    SPARR_EACH_CELL_(size, before->cells[k_] = cells[(size_t)64 * k_])
}

SPARR_INLINE_ void sparr_cell_put_back_(uint32_t *cell, uint32_t before, uint32_t after) {
    if (!sparr_proven_zero_(before ^ after)) *cell = after;
}

/* Copies `item` back into its cells, but for those that the compiler can prove unchanged. */
SPARR_INLINE_ void sparr_cells_put_back_(uint32_t *cells, const sparr_cells_before_ *before,
                                         const void *item, size_t size) {
    if (SPARR_CELLS_BULKY_(size)) {
        sparr_cells_store_(cells, item, size);
        return;
    }
    SPARR_EACH_CELL_(size, sparr_cell_put_back_(&cells[(size_t)64 * k_], before->cells[k_],
                                                sparr_cell_get_(item, size, k_)))
}

/* A lane's two copies, of the variable `item`. SPARR_CELLS_BORROW_ declares what
 * SPARR_CELLS_RETURN_ needs. A debug build spells the copies out, since a call and a loop take
 * three times as long. */
#if SPARR_DEBUG_BUILD_
#define SPARR_CELLS_SPELLED_(size) ((size) <= 128 && (size) % 4 == 0 ? (size) : 0)
#define SPARR_CELLS_FETCH_(cells, item, size)                              \
    if (!SPARR_CELLS_SPELLED_(size)) sparr_cells_load_(cells, item, size); \
    SPARR_EACH_CELL_(SPARR_CELLS_SPELLED_(size),                           \
                     SPARR_MEMCPY_((char *)(item) + (size_t)4 * k_, (cells) + (size_t)64 * k_, 4))
#define SPARR_CELLS_BORROW_(cells, item) SPARR_CELLS_FETCH_(cells, &item, sizeof item)
#define SPARR_CELLS_RETURN_(cells, item)                                                   \
    if (!SPARR_CELLS_SPELLED_(sizeof item)) sparr_cells_store_(cells, &item, sizeof item); \
    SPARR_EACH_CELL_(SPARR_CELLS_SPELLED_(sizeof item),                                    \
                     SPARR_MEMCPY_((cells) + (size_t)64 * k_, (char *)&item + (size_t)4 * k_, 4))
#else
#define SPARR_CELLS_FETCH_(cells, item, size) sparr_cells_fetch_(cells, item, size);
#define SPARR_CELLS_BORROW_(cells, item)                 \
    sparr_cells_before_ before_;                         \
    sparr_cells_remember_(&before_, cells, sizeof item); \
    sparr_cells_fetch_(cells, &item, sizeof item);
#define SPARR_CELLS_RETURN_(cells, item) sparr_cells_put_back_(cells, &before_, &item, sizeof item);
#endif

#endif /* SPARR_KERNEL_CELLS_H_ */
