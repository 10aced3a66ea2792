/* Rows are items side by side in memory, without their type. This part turns slots into addresses
 * and back. */
#ifndef SPARR_ROWS_H_
#define SPARR_ROWS_H_

#include "base/bits.h"
#include "base/poison.h"

typedef struct {
    unsigned char *bytes;
    size_t size; /* of one item */
    size_t capacity;
} sparr_rows_;

/* Why a pointer has no slot. Both are out of range, so neither is ever live. */
#define SPARR_FOREIGN_ SPARR_NONE
#define SPARR_MISALIGNED_ (SPARR_NONE - 1)

/* Readers and writers share one set of untyped functions; the typed ones put const back. */
SPARR_INLINE_ void *sparr_unconst_(const void *pointer) {
    void *result;
    SPARR_MEMCPY_(&result, &pointer, sizeof result);
    return result;
}

SPARR_INLINE_ sparr_rows_ sparr_rows_of_(void *items, size_t size, size_t capacity) {
    const sparr_rows_ rows = {(unsigned char *)items, size, capacity};
    return rows;
}

SPARR_INLINE_ void *sparr_rows_at_(sparr_rows_ rows, size_t slot) {
    return rows.bytes + slot * rows.size;
}

/* Compares integers, because C gives no order to pointers into different objects. */
SPARR_INLINE_ size_t sparr_rows_locate_(sparr_rows_ rows, const void *item) {
    const size_t offset = (size_t)((uintptr_t)item - (uintptr_t)rows.bytes);
    if (offset >= rows.capacity * rows.size) return SPARR_FOREIGN_;
    return offset % rows.size == 0 ? offset / rows.size : SPARR_MISALIGNED_;
}

/* AddressSanitizer can guard only the end of each aligned 8 bytes, so a new hole is poisoned along
 * with the holes that share those with it. `live` reads a slot from `flags`. */
SPARR_INLINE_ void sparr_rows_poison_(sparr_rows_ rows, size_t slot,
                                      bool (*live)(const void *flags, size_t slot),
                                      const void *flags) {
    if (!SPARR_POISONING_ || !rows.bytes) return;
    size_t first = slot, last = slot;
    while ((slot - first) * rows.size < 8 && first > 0 && !live(flags, first - 1)) first--;
    while ((last - slot) * rows.size < 8 && last + 1 < rows.capacity && !live(flags, last + 1))
        last++;
    sparr_poison_(sparr_rows_at_(rows, first), (last + 1 - first) * rows.size, true);
}

/* The ways to read flags: a bit a slot, a byte a slot, or just the count of a packed array. */
SPARR_FN_ bool sparr_live_by_bit_(const void *words, size_t slot) {
    return sparr_bits_get_((const uint64_t *)words, slot);
}
SPARR_FN_ bool sparr_live_by_byte_(const void *bytes, size_t slot) {
    return ((const uint8_t *)bytes)[slot] != 0;
}
SPARR_FN_ bool sparr_live_by_count_(const void *count, size_t slot) {
    return slot < *(const size_t *)count;
}

SPARR_INLINE_ void sparr_rows_unpoison_(sparr_rows_ rows, size_t first, size_t count) {
    if (SPARR_POISONING_ && rows.bytes)
        sparr_poison_(sparr_rows_at_(rows, first), count * rows.size, false);
}

SPARR_INLINE_ void sparr_rows_unpoison_all_(sparr_rows_ rows) {
    sparr_rows_unpoison_(rows, 0, rows.capacity);
}

/* Slots [first, first + count), which lie side by side. All are live, except that a run of at most
 * 64 may have holes: bit i of `holes` stands for slot first + i. The first slot is always live. */
typedef struct {
    size_t first, count;
    uint64_t holes;
} sparr_run_;

/* With both ends SPARR_NONE, the empty run that ends a walk. */
SPARR_INLINE_ sparr_run_ sparr_run_of_(size_t first, size_t end) {
    const sparr_run_ run = {first, end - first, 0};
    return run;
}

#endif /* SPARR_ROWS_H_ */
