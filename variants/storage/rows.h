/* Storage as rows: each item is a whole struct, and so has an address. base/block.h explains the
 * functions. */
#pragma once

#include "../base/block.h"
#include "../base/misuse.h"
#include "../base/poison.h"

SPARR_INLINE_ void sparr_rows_load_(sparr_block_ b, size_t lane, size_t count, void *items,
                                    size_t size) {
    SPARR_MEMCPY_(items, (unsigned char *)b.bytes + lane * size, count * size);
}

SPARR_INLINE_ void sparr_rows_store_(sparr_block_ b, size_t lane, size_t count, const void *items,
                                     size_t size) {
    SPARR_MEMCPY_((unsigned char *)b.bytes + lane * size, items, count * size);
}

SPARR_INLINE_ void sparr_rows_move_(sparr_block_ to, sparr_block_ from, size_t count, size_t size) {
    SPARR_MEMCPY_(to.bytes, from.bytes, count * size);
}

SPARR_INLINE_ void sparr_rows_xor_(sparr_block_ b, void *item, size_t size) {
    sparr_xor_(item, b.bytes, size);
}

/* Which of `count` rows a pointer points to, or SPARR_FOREIGN_ or SPARR_MISALIGNED_. This compares
 * integers, because C gives no order to pointers into different objects. */
SPARR_INLINE_ size_t sparr_rows_locate_(const void *rows, size_t count, const void *item,
                                        size_t size) {
    const size_t offset = (size_t)((uintptr_t)item - (uintptr_t)rows);
    if (offset >= count * size) return SPARR_FOREIGN_;
    return offset % size == 0 ? offset / size : SPARR_MISALIGNED_;
}
