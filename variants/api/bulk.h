/* Work on many items at once: add_many, pack, copy, hash and mismatch. */
#ifndef SPARR_API_BULK_H_
#define SPARR_API_BULK_H_

#include "../base/hash.h"
#include "core.h"

/* A piece is what bulk work handles in one go: the slots [first, first + count), of which the first
 * and the last are live. Bit i of `holes` is set if slot first + i is a hole. A piece without holes
 * is a run, of any length, and one with holes lies within a block. */
typedef struct {
    size_t first, count;
    uint64_t holes;
} sparr_piece_;

/* The first piece from a slot on; at the end, its count is 0. Among scattered holes, finding each
 * short run would cost more than the work on its items, so a bitmap gives the rest of the block. */
SPARR_INLINE_ sparr_piece_ sparr_piece_from_(sparr_array_ a, size_t slot) {
    const sparr_run_ run = a.slots_->run_(a.self, slot);
    sparr_piece_ piece = {run.first, run.count, 0};
    if (!a.slots_->bitmap_ || run.count == 0 || run.first % 64 + run.count >= 64) return piece;
    piece.holes = ~(a.slots_->bitmap_(a.self).words[run.first / 64] >> run.first % 64);
    piece.count = 64 - run.first % 64;
    while (piece.holes >> (piece.count - 1) & 1) piece.count--;
    return piece;
}

SPARR_INLINE_ size_t sparr_add_many_(sparr_array_ a, const void *items, size_t count) {
    size_t added = 0;
    while (added < count) {
        const size_t first = a.slots_->take_(a.self);
        if (first == SPARR_NONE) break;
        const size_t more = a.slots_->take_more_(a.self, first + 1, count - added - 1);
        const void *const next_items = (const unsigned char *)items + added * a.item_size;
        sparr_ready_(a, first, 1 + more);
        if (more)
            a.storage_->write_(a.self, first, 1 + more, next_items);
        else /* among scattered holes, a constant size spares each item a call of memcpy */
            a.storage_->write_(a.self, first, 1, next_items);
        added += 1 + more;
    }
    return added;
}

SPARR_INLINE_ size_t sparr_pack_(sparr_array_ a, void *items, size_t max) {
    unsigned char *const out = (unsigned char *)items;
    size_t packed = 0;
    for (sparr_piece_ piece = sparr_piece_from_(a, 0); piece.count && packed < max;
         piece = sparr_piece_from_(a, piece.first + piece.count)) {
        if (piece.holes) {
            for (uint64_t live = ~piece.holes; live && packed < max;)
                a.storage_->read_(a.self, piece.first + sparr_pop_lowest_(&live), 1,
                                  out + packed++ * a.item_size);
        } else {
            const size_t count = sparr_min_(piece.count, max - packed);
            a.storage_->read_(a.self, piece.first, count, out + packed * a.item_size);
            packed += count;
        }
    }
    return packed;
}

/* Poisons every live item, or lifts its poison. */
SPARR_INLINE_ void sparr_poison_live_(sparr_array_ a, bool on) {
    for (sparr_run_ run = a.slots_->run_(a.self, 0); run.count;
         run = a.slots_->run_(a.self, run.first + run.count))
        a.storage_->poison_(a.self, run.first, run.count, on);
}

/* A piece is copied whole, holes and all, which is faster. Poisoned holes must be left out. */
SPARR_INLINE_ void sparr_copy_items_(sparr_array_ dst, sparr_array_ src) {
    for (sparr_piece_ piece = sparr_piece_from_(src, 0); piece.count;
         piece = sparr_piece_from_(src, piece.first + piece.count)) {
        if (SPARR_POISONING_ && piece.holes) piece.count = sparr_lowest_(piece.holes);
        dst.storage_->transfer_(dst.self, piece.first, src.self, piece.first, piece.count);
    }
}

SPARR_INLINE_ bool sparr_copy_(sparr_array_ dst, sparr_array_ src) {
    if (dst.self == src.self) return true;
    if (SPARR_POISONING_) sparr_poison_live_(dst, true);
    const bool copied = dst.slots_->copy_(dst.self, src.self);
    if (SPARR_POISONING_) sparr_poison_live_(dst, false);
    if (!copied) return false;
    sparr_generations_copy_(dst.generations, dst.capacity, src.generations, src.capacity);
    sparr_copy_items_(dst, src);
    return true;
}

SPARR_INLINE_ uint64_t sparr_hash_slot_(sparr_array_ a, size_t slot, void *scratch) {
    return sparr_hash_item_(a.storage_->peek_(a.self, slot, scratch), a.item_size, slot);
}

SPARR_INLINE_ uint64_t sparr_hash_(sparr_array_ a, void *scratch) {
    uint64_t sum = 0;
    for (sparr_piece_ piece = sparr_piece_from_(a, 0); piece.count;
         piece = sparr_piece_from_(a, piece.first + piece.count)) {
        if (piece.holes) {
            for (uint64_t live = ~piece.holes; live;)
                sum += sparr_hash_slot_(a, piece.first + sparr_pop_lowest_(&live), scratch);
        } else {
            for (size_t i = 0; i < piece.count; i++)
                sum += sparr_hash_slot_(a, piece.first + i, scratch);
        }
    }
    return sum;
}

SPARR_INLINE_ size_t sparr_mismatch_(sparr_array_ a, sparr_array_ b) {
    for (size_t from = 0;;) {
        const size_t in_a = a.slots_->next_(a.self, from), in_b = b.slots_->next_(b.self, from);
        if (in_a != in_b || in_a == SPARR_NONE) return sparr_min_(in_a, in_b);
        if (!a.storage_->same_(a.self, b.self, in_a)) return in_a;
        from = in_a + 1;
    }
}

/* hash is out of line, so that a large scratch row does not stay in its caller's frame. */
#define SPARR_DEFINE_BULK_(name)                                                     \
    SPARR_FN_ size_t name##_add_many(name *a_, const name##_item *src_, size_t n_) { \
        return sparr_add_many_(name##_array_(a_), src_, n_);                         \
    }                                                                                \
    SPARR_FN_ size_t name##_pack(const name *a_, name##_item *dst_, size_t max_) {   \
        return sparr_pack_(name##_array_(a_), dst_, max_);                           \
    }                                                                                \
    SPARR_FN_ bool name##_copy(name *dst_, const name *src_) {                       \
        return sparr_copy_(name##_array_(dst_), name##_array_(src_));                \
    }                                                                                \
    SPARR_OUTLINE_ uint64_t name##_hash(const name *a_) {                            \
        name##_scratch_ scratch_;                                                    \
        return sparr_hash_(name##_array_(a_), &scratch_);                            \
    }                                                                                \
    SPARR_FN_ size_t name##_mismatch(const name *a_, const name *b_) {               \
        return sparr_mismatch_(name##_array_(a_), name##_array_(b_));                \
    }

#endif /* SPARR_API_BULK_H_ */
