/* Work on many items at once, written over a table of one array type's primitives. The table is a
 * constant, so an optimising compiler turns its calls into inlined code. */
#ifndef SPARR_BULK_H_
#define SPARR_BULK_H_

#include "base/hash.h"
#include "core.h"

typedef struct {
    size_t item_size;

    /* Slots. `piece` is the family's run_, or a faster one that may give runs with holes. */
    size_t (*take)(void *array);
    size_t (*take_more)(void *array, size_t from, size_t max);
    size_t (*next)(const void *array, size_t slot);
    sparr_run_ (*piece)(const void *array, size_t slot);
    bool (*copy_slots)(void *dst, const void *src);

    /* Items. `peek` gives an item's bytes, gathered into scratch if they do not lie together. */
    const void *(*peek)(const void *array, size_t slot, void *scratch);
    bool (*same)(const void *a, const void *b, size_t slot);
    void (*read_rows)(const void *array, size_t first, size_t count, void *out);
    void (*write_rows)(void *array, size_t first, size_t count, const void *items);
    void (*transfer)(void *dst, const void *src, size_t first, size_t count);
    void (*poison)(void *array, size_t first, size_t count, bool on);
} sparr_ops_;

SPARR_INLINE_ sparr_run_ sparr_piece_after_(const sparr_ops_ *ops, const void *array,
                                            sparr_run_ run) {
    return ops->piece(array, run.first + run.count);
}

SPARR_INLINE_ size_t sparr_add_many_(const sparr_ops_ *ops, void *array, const void *items,
                                     size_t count) {
    size_t added = 0;
    while (added < count) {
        const size_t first = ops->take(array);
        if (first == SPARR_NONE) break;
        const size_t more = ops->take_more(array, first + 1, count - added - 1);
        const void *const next_items = (const unsigned char *)items + added * ops->item_size;
        if (more)
            ops->write_rows(array, first, 1 + more, next_items);
        else /* among scattered holes, a constant size spares each item a call of memcpy */
            ops->write_rows(array, first, 1, next_items);
        added += 1 + more;
    }
    return added;
}

SPARR_INLINE_ size_t sparr_pack_(const sparr_ops_ *ops, const void *array, void *items,
                                 size_t max) {
    unsigned char *const out = (unsigned char *)items;
    size_t packed = 0;
    for (sparr_run_ run = ops->piece(array, 0); run.count && packed < max;
         run = sparr_piece_after_(ops, array, run)) {
        if (run.holes) {
            for (uint64_t live = ~run.holes; live && packed < max;)
                ops->read_rows(array, run.first + sparr_pop_lowest_(&live), 1,
                               out + packed++ * ops->item_size);
        } else {
            const size_t count = sparr_min_(run.count, max - packed);
            ops->read_rows(array, run.first, count, out + packed * ops->item_size);
            packed += count;
        }
    }
    return packed;
}

/* A piece to work on as a whole. Its holes come along, which is faster, unless they are poisoned.
 */
SPARR_INLINE_ sparr_run_ sparr_solid_piece_(const sparr_ops_ *ops, const void *array, size_t slot) {
    sparr_run_ run = ops->piece(array, slot);
    if (SPARR_POISONING_ && run.holes) run.count = sparr_lowest_(run.holes);
    return run;
}

SPARR_INLINE_ void sparr_poison_live_(const sparr_ops_ *ops, void *array, bool on) {
    for (sparr_run_ run = sparr_solid_piece_(ops, array, 0); run.count;
         run = sparr_solid_piece_(ops, array, run.first + run.count))
        ops->poison(array, run.first, run.count, on);
}

SPARR_INLINE_ bool sparr_copy_(const sparr_ops_ *ops, void *dst, const void *src) {
    if (dst == src) return true;
    if (SPARR_POISONING_) sparr_poison_live_(ops, dst, true);
    const bool copied = ops->copy_slots(dst, src);
    if (SPARR_POISONING_) sparr_poison_live_(ops, dst, false);
    if (!copied) return false;
    for (sparr_run_ run = sparr_solid_piece_(ops, src, 0); run.count;
         run = sparr_solid_piece_(ops, src, run.first + run.count))
        ops->transfer(dst, src, run.first, run.count);
    return true;
}

SPARR_INLINE_ uint64_t sparr_hash_slot_(const sparr_ops_ *ops, const void *array, size_t slot,
                                        void *scratch) {
    return sparr_hash_item_(ops->peek(array, slot, scratch), ops->item_size, slot);
}

SPARR_INLINE_ uint64_t sparr_hash_(const sparr_ops_ *ops, const void *array, void *scratch) {
    uint64_t sum = 0;
    for (sparr_run_ run = ops->piece(array, 0); run.count;
         run = sparr_piece_after_(ops, array, run)) {
        if (run.holes) {
            for (uint64_t live = ~run.holes; live;)
                sum += sparr_hash_slot_(ops, array, run.first + sparr_pop_lowest_(&live), scratch);
        } else {
            for (size_t i = 0; i < run.count; i++)
                sum += sparr_hash_slot_(ops, array, run.first + i, scratch);
        }
    }
    return sum;
}

SPARR_INLINE_ size_t sparr_mismatch_(const sparr_ops_ *ops, const void *a, const void *b) {
    for (size_t from = 0;;) {
        const size_t in_a = ops->next(a, from), in_b = ops->next(b, from);
        if (in_a != in_b || in_a == SPARR_NONE) return sparr_min_(in_a, in_b);
        if (!ops->same(a, b, in_a)) return in_a;
        from = in_a + 1;
    }
}

/* The item primitives of an array that has name##_address_. Its peek needs no scratch. */
#define SPARR_ROW_OPS_(name)                                                                      \
    typedef char name##_scratch_;                                                                 \
    SPARR_FN_ const void *name##_peek_(const void *a_, size_t slot_, void *scratch_) {            \
        (void)scratch_;                                                                           \
        return name##_address_(a_, slot_);                                                        \
    }                                                                                             \
    SPARR_FN_ bool name##_same_(const void *a_, const void *b_, size_t slot_) {                   \
        return SPARR_MEMCMP_(name##_address_(a_, slot_), name##_address_(b_, slot_),              \
                             sizeof(name##_item)) == 0;                                           \
    }                                                                                             \
    SPARR_FN_ void name##_read_(const void *a_, size_t first_, size_t count_, void *out_) {       \
        SPARR_MEMCPY_(out_, name##_address_(a_, first_), count_ * sizeof(name##_item));           \
    }                                                                                             \
    SPARR_FN_ void name##_write_(void *a_, size_t first_, size_t count_, const void *items_) {    \
        SPARR_MEMCPY_(name##_address_(a_, first_), items_, count_ * sizeof(name##_item));         \
    }                                                                                             \
    SPARR_FN_ void name##_transfer_(void *dst_, const void *src_, size_t first_, size_t count_) { \
        name##_read_(src_, first_, count_, name##_address_(dst_, first_));                        \
    }                                                                                             \
    SPARR_FN_ void name##_poison_(void *a_, size_t first_, size_t count_, bool on_) {             \
        sparr_poison_(name##_address_(a_, first_), count_ * sizeof(name##_item), on_);            \
    }

/* The table is inside a function so that it costs nothing in a program that does not use it. */
#define SPARR_OPS_(name, family, piece)                                                            \
    SPARR_FN_ size_t name##_take_(void *a_) { return family##take_(name##_view_(a_)); }            \
    SPARR_FN_ size_t name##_take_more_(void *a_, size_t from_, size_t max_) {                      \
        return family##take_more_(name##_view_(a_), from_, max_);                                  \
    }                                                                                              \
    SPARR_FN_ size_t name##_next_(const void *a_, size_t slot_) {                                  \
        return family##next_(name##_view_(a_), slot_);                                             \
    }                                                                                              \
    SPARR_FN_ sparr_run_ name##_piece_(const void *a_, size_t slot_) {                             \
        return piece(name##_view_(a_), slot_);                                                     \
    }                                                                                              \
    SPARR_FN_ bool name##_copy_slots_(void *dst_, const void *src_) {                              \
        return family##copy_(name##_view_(dst_), name##_view_(src_));                              \
    }                                                                                              \
    SPARR_INLINE_ const sparr_ops_ *name##_ops_(void) {                                            \
        static const sparr_ops_ ops_ = {sizeof(name##_item), name##_take_,     name##_take_more_,  \
                                        name##_next_,        name##_piece_,    name##_copy_slots_, \
                                        name##_peek_,        name##_same_,     name##_read_,       \
                                        name##_write_,       name##_transfer_, name##_poison_};    \
        return &ops_;                                                                              \
    }

/* hash is out of line, so that a large scratch row does not stay in its caller's frame. */
#define SPARR_BULK_(name, family, piece)                                             \
    SPARR_OPS_(name, family, piece)                                                  \
    SPARR_FN_ size_t name##_add_many(name *a_, const name##_item *src_, size_t n_) { \
        return sparr_add_many_(name##_ops_(), a_, src_, n_);                         \
    }                                                                                \
    SPARR_FN_ size_t name##_pack(const name *a_, name##_item *dst_, size_t max_) {   \
        return sparr_pack_(name##_ops_(), a_, dst_, max_);                           \
    }                                                                                \
    SPARR_FN_ bool name##_copy(name *dst_, const name *src_) {                       \
        return sparr_copy_(name##_ops_(), dst_, src_);                               \
    }                                                                                \
    SPARR_OUTLINE_ uint64_t name##_hash(const name *a_) {                            \
        name##_scratch_ scratch_;                                                    \
        return sparr_hash_(name##_ops_(), a_, &scratch_);                            \
    }                                                                                \
    SPARR_FN_ size_t name##_mismatch(const name *a_, const name *b_) {               \
        return sparr_mismatch_(name##_ops_(), a_, b_);                               \
    }

#define SPARR_FOREACH_SPAN(name, a, s)                                                \
    for (name##_must_not_be_a_ColumnSA_for_spans_ s = name##_first_span_(a); s.count; \
         name##_next_span_(&s))

#define SPARR_SPANS_(name, family)                                                  \
    typedef struct {                                                                \
        name##_item *items;                                                         \
        size_t count, first;                                                        \
        const struct name *array_;                                                  \
        size_t total_, end_;                                                        \
    } name##_span_, name##_must_not_be_a_ColumnSA_for_spans_;                       \
    SPARR_FN_ void name##_next_span_(name##_span_ *s_) {                            \
        const bool whole_ = sparr_may_span_(name##_count(s_->array_), s_->total_);  \
        const sparr_run_ run_ =                                                     \
            family##run_(name##_view_(s_->array_), whole_ ? s_->end_ : SPARR_NONE); \
        s_->items = name##_item_or_null_(s_->array_, run_.first);                   \
        s_->count = run_.count;                                                     \
        s_->first = run_.first;                                                     \
        s_->end_ = run_.first + run_.count;                                         \
    }                                                                               \
    SPARR_FN_ name##_span_ name##_first_span_(const name *a_) {                     \
        name##_span_ s_ = {NULL, 0, 0, a_, name##_count(a_), 0};                    \
        name##_next_span_(&s_);                                                     \
        return s_;                                                                  \
    }

/* All that every array of addressable items has, but for delete_if. */
#define SPARR_ARRAY_(name, family, piece) \
    SPARR_CORE_(name, family)             \
    SPARR_ROW_OPS_(name)                  \
    SPARR_BULK_(name, family, piece)      \
    SPARR_SPANS_(name, family)

#endif /* SPARR_BULK_H_ */
