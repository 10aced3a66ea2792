/* Storage as tiles. An item is cut into 32-bit cells, whatever its fields are. A tile holds 64
 * slots: the first cell of each, then their second cell, and so on. So one vector load gets the
 * same field of neighbouring items, at an offset that does not depend on the capacity. A block's
 * bytes are the first cell of its lane 0, and base/block.h explains the functions. */
#pragma once

#include "../base/block.h"
#include "turning.h"

/* Each tile has a byte, its note, which is one of these:
 *
 *     1 to 64                  it had so many items when its holes were filled with copies of one;
 *                              in birth order, only those up to a multiple of eight lanes
 *     SPARR_VISITED_ + lane    a range is visiting that lane
 *     0                        neither; any store makes the first kind of note 0 */
enum { SPARR_VISITED_ = 128 };

/* Only tiles have a note. A test for NULL would make Clang's analyser doubt the array's address. */
SPARR_INLINE_ void sparr_tile_written_(bool tiled, uint8_t *note) {
    if (tiled && *note < SPARR_VISITED_) *note = 0;
}

/* A slot's first cell, where the tiles start `offset` bytes into the array. This is one step from
 * the array's address, because Clang follows only six steps back from a cell to learn which object
 * it is in. */
SPARR_INLINE_ void *sparr_tiles_place_(void *array, size_t offset, size_t slot, size_t size) {
    return (unsigned char *)array +
           (offset + 4 * (slot / 64 * 64 * SPARR_CELLS_(size) + slot % 64));
}

SPARR_INLINE_ void sparr_tiles_load_(sparr_block_ b, size_t lane, size_t count, void *items,
                                     size_t size) {
    for (size_t i = 0; i < count; i++)
        sparr_cells_load_((const uint32_t *)b.bytes + lane + i, (unsigned char *)items + i * size,
                          size);
}

SPARR_INLINE_ void sparr_tiles_store_(sparr_block_ b, size_t lane, size_t count, const void *items,
                                      size_t size) {
    for (size_t i = 0; i < count; i++)
        sparr_cells_store_((uint32_t *)b.bytes + lane + i, (const unsigned char *)items + i * size,
                           size);
}

/* Copies a constant number of lanes, from lane `first` on. */
SPARR_INLINE_ void sparr_lanes_move_(sparr_block_ to, sparr_block_ from, size_t first, size_t lanes,
                                     size_t size) {
    SPARR_UNROLL_MORE_
    for (size_t k = 0; k < SPARR_CELLS_(size); k++)
        SPARR_MEMCPY_((uint32_t *)to.bytes + first + 64 * k,
                      (const uint32_t *)from.bytes + first + 64 * k, 4 * lanes);
}

SPARR_INLINE_ void sparr_tiles_move_(sparr_block_ to, sparr_block_ from, size_t count,
                                     size_t size) {
    if (count == 64)
        SPARR_MEMCPY_(to.bytes, from.bytes, SPARR_CELLS_(size) * 64 * 4);
    else if (count < 4)
        for (size_t i = 0; i < count; i++) sparr_lanes_move_(to, from, i, 1, size);
    else
        for (size_t i = 0; i < count; i += 4)
            sparr_lanes_move_(to, from, sparr_min_(i, count - 4), 4, size);
}

SPARR_INLINE_ void sparr_tiles_xor_(sparr_block_ b, void *item, size_t size) {
    for (size_t at = 0; at < size; at += 4)
        sparr_xor_((unsigned char *)item + at, (const uint32_t *)b.bytes + 16 * at,
                   sparr_min_(4, size - at));
}
