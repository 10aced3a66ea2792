/* An array of any variant, without its type, and the steps that involve more than one of its parts:
 * taking a slot also counts a generation and lifts poison, and releasing one may move an item. */
#ifndef SPARR_API_ARRAY_H_
#define SPARR_API_ARRAY_H_

#include "../base/misuse.h"
#include "../base/poison.h"
#include "../slots/bitmap.h"
#include "../slots/generations.h"
#include "../storage/storage.h"

typedef struct {
    void *self; /* the first argument of each primitive */
    const sparr_slots_table_ *slots_;
    const sparr_storage_table_ *storage_;
    sparr_generations_ generations;
    const size_t *count;
    size_t capacity, item_size;
} sparr_array_;

SPARR_INLINE_ bool sparr_live_(sparr_array_ a, size_t slot) {
    return a.slots_->live_(a.self, slot);
}

/* Readies `count` slots that have just been taken. */
SPARR_INLINE_ void sparr_ready_(sparr_array_ a, size_t first, size_t count) {
    sparr_generations_bump_(a.generations, first, first + count);
    if (SPARR_POISONING_) a.storage_->poison_(a.self, first, count, false);
}

/* Readies what a take gave, which may be SPARR_NONE, and returns it. */
SPARR_INLINE_ size_t sparr_taken_(sparr_array_ a, size_t slot) {
    if (slot != SPARR_NONE) sparr_ready_(a, slot, 1);
    return slot;
}

SPARR_INLINE_ size_t sparr_take_(sparr_array_ a) {
    return sparr_taken_(a, a.slots_->take_(a.self));
}

SPARR_INLINE_ bool sparr_is_hole_(sparr_array_ a, size_t slot) {
    return slot < a.capacity && !sparr_live_(a, slot);
}

/* AddressSanitizer works in groups of 8 bytes, and can poison only the end of a group. A new hole
 * may complete such an end, so it is poisoned together with the holes within 8 bytes on either
 * side. */
SPARR_INLINE_ void sparr_poison_hole_(sparr_array_ a, size_t slot) {
    size_t first = slot, last = slot;
    while ((slot - first) * a.item_size < 8 && first > 0 && !sparr_live_(a, first - 1)) first--;
    while ((last - slot) * a.item_size < 8 && last + 1 < a.capacity && !sparr_live_(a, last + 1))
        last++;
    a.storage_->poison_(a.self, first, last + 1 - first, true);
}

/* Deletes the item of a live slot. */
SPARR_INLINE_ void sparr_release_(sparr_array_ a, size_t slot) {
    const size_t hole = a.slots_->release_(a.self, slot);
    if (hole != slot) a.storage_->transfer_(a.self, slot, a.self, hole, 1);
    if (SPARR_POISONING_) sparr_poison_hole_(a, hole);
}

/* The same for a slot that came from the user, and may not be live. */
SPARR_INLINE_ void sparr_delete_(sparr_array_ a, size_t slot) {
    if (sparr_may_delete_(slot, sparr_live_(a, slot))) sparr_release_(a, slot);
}

SPARR_INLINE_ void sparr_clear_(sparr_array_ a) {
    a.slots_->clear_(a.self);
    if (SPARR_POISONING_) a.storage_->poison_(a.self, 0, a.capacity, false);
}

#endif /* SPARR_API_ARRAY_H_ */
