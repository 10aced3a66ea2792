/* ColumnSA: BitmapSA's bookkeeping, at the same costs, then one array for each field. Each column
 * is 64-byte aligned and a whole number of 64-slot blocks long, so that no loop needs a tail. */
#ifndef SPARR_COLUMNS_H_
#define SPARR_COLUMNS_H_

#include "cursor.h"
#include "plans.h"

#define SPARR_FOREACH_SLOT(name, a, i) \
    SPARR_LOOP_(name, name##_must_be_a_ColumnSA_, size_t, name##_begin_(a), i)
#define SPARR_FOREACH_BLOCK(name, a, b)                                                     \
    for (name##_must_be_a_ColumnSA_for_blocks_ b = sparr_block_from_(name##_bitmap_(a), 0); \
         b.live; b = sparr_block_from_(b.bitmap_, b.first / 64 + 1))

typedef struct {
    size_t first;
    uint64_t live;
    sparr_bitmap_ bitmap_;
} sparr_block_;

/* The first block with an item, from the given word on. At the end, `live` is 0. */
SPARR_INLINE_ sparr_block_ sparr_block_from_(sparr_bitmap_ v, size_t index) {
    index = sparr_bitmap_used_word_(v, index);
    const sparr_block_ block = {index * 64, index == SPARR_NONE ? 0 : v.words[index], v};
    return block;
}

/* The slots in a column: an odd number of blocks. A cache picks a line's set from the low bits of
 * its address, so columns whose length is a multiple of a large power of two would all compete for
 * one set. With an odd length, which columns share a set does not depend on the capacity. */
#define SPARR_COLUMN_LENGTH_(capacity) ((SPARR_WORDS_(capacity) | 1) * 64)

/* Macros to pass as the X of the user's FIELDS(X) list. Each uses the locals of the function that
 * it stands in. */
#define SPARR_FIELD_MEMBER_(type, field) type field;
#define SPARR_FIELD_COLUMN_(type, field) SPARR_LINE_ALIGNED_ type field
#define SPARR_FIELD_LOAD_(type, field) \
    SPARR_MEMCPY_(&row_->field, &a_->col.field[slot_], sizeof row_->field);
#define SPARR_FIELD_STORE_(type, field) a_->col.field[slot_] = row_->field;
#define SPARR_FIELD_SAME_(type, field) \
    &&SPARR_MEMCMP_(&a_->col.field[slot_], &b_->col.field[slot_], sizeof(type)) == 0
#define SPARR_FIELD_TRANSFER_(type, field) \
    SPARR_MEMCPY_(&a_->col.field[first_], &b_->col.field[first_], count_ * sizeof a_->col.field[0]);

/* Refuses a field that is an array. The typedef fails for an array type, which no function may
 * return, and the assertion for X(float, p[3]), since the offset of p[3] is not 0. The check stands
 * in name##_store_, because tcc reads only the inline functions that a program uses. */
#define SPARR_FIELD_CHECK_(type, field)                                                         \
    {                                                                                           \
        typedef type field_must_not_be_an_array_type_(void);                                    \
        struct alone_ {                                                                         \
            type field;                                                                         \
        };                                                                                      \
        SPARR_STATIC_ASSERT_(offsetof(struct alone_, field) == 0, field_must_not_be_an_array_); \
    }

/* X(type, field) cannot be told a column's length, so each column is ended by the tokens that come
 * before the next. A bit-field of width 0, which takes no room, absorbs the first such ending. */
#define SPARR_COLUMN_MEMBERS_(FIELDS, length)                      \
    unsigned : 0 * sizeof "" FIELDS([length]; SPARR_FIELD_COLUMN_) \
    [length];

/* Rows by slot, unchecked, and bulk.h's item primitives. A gathered row's padding is zero, so that
 * hash works whatever the mix of fields. */
#define SPARR_COLUMN_OPS_(name, FIELDS)                                                           \
    typedef name##_item name##_scratch_;                                                          \
    SPARR_INLINE_ void name##_gather_(const name *a_, size_t slot_, name##_item *row_) {          \
        FIELDS(SPARR_FIELD_LOAD_)                                                                 \
    }                                                                                             \
    SPARR_INLINE_ void name##_store_(name *a_, size_t slot_, const name##_item *row_) {           \
        FIELDS(SPARR_FIELD_CHECK_)                                                                \
        FIELDS(SPARR_FIELD_STORE_)                                                                \
    }                                                                                             \
    SPARR_FN_ const void *name##_peek_(const void *a_, size_t slot_, void *scratch_) {            \
        name##_gather_((const name *)a_, slot_,                                                   \
                       (name##_item *)SPARR_MEMSET_(scratch_, 0, sizeof(name##_item)));           \
        return scratch_;                                                                          \
    }                                                                                             \
    SPARR_FN_ bool name##_same_(const void *first_, const void *second_, size_t slot_) {          \
        const name *const a_ = (const name *)first_, *const b_ = (const name *)second_;           \
        return true FIELDS(SPARR_FIELD_SAME_);                                                    \
    }                                                                                             \
    SPARR_FN_ void name##_read_(const void *a_, size_t first_, size_t count_, void *out_) {       \
        for (size_t i_ = 0; i_ < count_; i_++)                                                    \
            name##_peek_(a_, first_ + i_, (name##_item *)out_ + i_);                              \
    }                                                                                             \
    SPARR_FN_ void name##_write_(void *a_, size_t first_, size_t count_, const void *items_) {    \
        for (size_t i_ = 0; i_ < count_; i_++)                                                    \
            name##_store_((name *)a_, first_ + i_, (const name##_item *)items_ + i_);             \
    }                                                                                             \
    SPARR_FN_ void name##_transfer_(void *dst_, const void *src_, size_t first_, size_t count_) { \
        name *const a_ = (name *)dst_;                                                            \
        const name *const b_ = (const name *)src_;                                                \
        FIELDS(SPARR_FIELD_TRANSFER_)                                                             \
    }                                                                                             \
    SPARR_FN_ void name##_poison_(void *a_, size_t first_, size_t count_, bool on_) {             \
        (void)a_, (void)first_, (void)count_, (void)on_;                                          \
    }

#define SPARR_COLUMN_ITEMS_(name)                                                          \
    SPARR_FN_ bool name##_live(const name *a_, size_t slot_) {                             \
        return sparr_bitmap_live_(name##_view_(a_), slot_);                                \
    }                                                                                      \
    SPARR_FN_ size_t name##_add(name *a_, name##_item v_) {                                \
        const size_t slot_ = sparr_bitmap_take_(name##_view_(a_));                         \
        if (slot_ != SPARR_NONE) name##_store_(a_, slot_, &v_);                            \
        return slot_;                                                                      \
    }                                                                                      \
    SPARR_FN_ bool name##_add_at(name *a_, size_t slot_, name##_item v_) {                 \
        const bool hole_ = slot_ < (size_t)name##_capacity_ && !name##_live(a_, slot_);    \
        if (hole_) name##_store_(a_, sparr_bitmap_take_at_(name##_view_(a_), slot_), &v_); \
        return hole_;                                                                      \
    }                                                                                      \
    SPARR_RARE_ void name##_delete(name *a_, size_t slot_) {                               \
        if (slot_ != SPARR_NONE &&                                                         \
            sparr_may_delete_slot_(slot_, name##_capacity_, name##_live(a_, slot_)))       \
            sparr_bitmap_release_(name##_view_(a_), slot_);                                \
    }                                                                                      \
    SPARR_FN_ name##_item name##_get(const name *a_, size_t slot_) {                       \
        name##_item row_;                                                                  \
        SPARR_MEMSET_(&row_, 0, sizeof row_);                                              \
        if (sparr_may_use_slot_(name##_live(a_, slot_))) name##_gather_(a_, slot_, &row_); \
        return row_;                                                                       \
    }                                                                                      \
    SPARR_FN_ void name##_set(name *a_, size_t slot_, name##_item v_) {                    \
        if (sparr_may_use_slot_(name##_live(a_, slot_))) name##_store_(a_, slot_, &v_);    \
    }

/* The slot loop is BitmapSA's, run over the bytes of `col` as if each were an item. */
#define SPARR_COLUMN_LOOPS_(name)                                                           \
    typedef name##_loop_ name##_must_be_a_ColumnSA_;                                        \
    typedef sparr_block_ name##_must_be_a_ColumnSA_for_blocks_;                             \
    SPARR_INLINE_ sparr_bitmap_ name##_bitmap_(const name *a_) { return name##_view_(a_); } \
    SPARR_INLINE_ name##_loop_ name##_begin_(const name *a_) {                              \
        name##_loop_ loop_;                                                                 \
        loop_.view = name##_view_(a_);                                                      \
        loop_.view.rows = sparr_rows_of_(sparr_unconst_(&a_->col), 1, name##_capacity_);    \
        loop_.more = sparr_bitmap_begin_(loop_.view, &loop_.cursor);                        \
        return loop_;                                                                       \
    }                                                                                       \
    SPARR_INLINE_ size_t name##_current_(name##_loop_ *loop_) {                             \
        return (size_t)((unsigned char *)sparr_bitmap_item_(&loop_->cursor) -               \
                        loop_->view.rows.bytes);                                            \
    }

/* Unlike an array of rows, the struct stays under the user's #pragma pack, if any. It may then be a
 * member of a packed struct, where vector loads that need alignment would crash. */
#define SPARR_COLUMNS(name, FIELDS, N)                                            \
    SPARR_BEGIN_(                                                                 \
        name, struct name##_item { FIELDS(SPARR_FIELD_MEMBER_) });                \
    SPARR_CAPACITY_(name, N);                                                     \
    struct SPARR_WORD_ALIGNED_ name {                                             \
        sparr_bitmap_head_ head_;                                                 \
        uint64_t words_[SPARR_BITMAP_WORDS_(name##_capacity_)];                   \
        struct {                                                                  \
            SPARR_COLUMN_MEMBERS_(FIELDS, SPARR_COLUMN_LENGTH_(name##_capacity_)) \
        } col;                                                                    \
    };                                                                            \
    SPARR_UNPACK_                                                                 \
    SPARR_VIEW_(name, sparr_bitmap_) {                                            \
        return sparr_bitmap_of_(&a_->head_, a_->words_,                           \
                                sparr_rows_of_(NULL, 0, name##_capacity_));       \
    }                                                                             \
    SPARR_SELF_CONTAINED_(name)                                                   \
    SPARR_SLOTS_(name, sparr_bitmap_)                                             \
    SPARR_COLUMN_OPS_(name, FIELDS)                                               \
    SPARR_COLUMN_ITEMS_(name)                                                     \
    SPARR_COLUMN_LOOPS_(name)                                                     \
    SPARR_BULK_(name, sparr_bitmap_, sparr_bitmap_piece_)                         \
    SPARR_DELETE_MARKED_(name)                                                    \
    SPARR_UPDATE_(name, FIELDS)                                                   \
    SPARR_END_(name)

#endif /* SPARR_COLUMNS_H_ */
