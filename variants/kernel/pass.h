/* A pass is one call of a kernel's macro, of delete_if or of delete_marked. This is all that the
 * loops in this folder know of an array, whether that is fixed or a swarm:
 *
 *     name##_open_(&pass)                  starts a pass, or refuses to
 *     name##_close_(&pass)                 ends it, and gives how many items it has deleted
 *     name##_block_(a, from, limit)        gives a block; see base/block.h
 *     name##_counter_(a)                   points to the array's count
 *     name##_still_live_(a, slot)          says whether a slot of that block still has its item
 *     name##_peek_(&b, lane, room)         points to an item, which it may copy into the room
 *     name##_visit_(a, &b, lane, ...)      calls a function on an item, keeps its changes, and
 *                                          gives its verdict: true if it is to be deleted
 *     name##_condemn_(&pass, first, ...)   deletes or marks some lanes of one block
 *     name##_part_, name##_range_          give the pass of f_mark, and of f_range
 *
 * Tiles and columns have name##_has_simd_ set. Their SIMD loops take one stretch at a time, which
 * is some blocks that lie side by side, and so can be a `restrict` parameter:
 *
 *     name##_stretch_(&pass)                 moves the pass on to the next, and gives its memory
 *     name##_block_in_(memory, &pass, from)  gives a block of that
 *     name##_verdicts_(a, b, pure, fn, ctx)  runs an update on the block */
#pragma once

#include "../base/block.h"
#include "../base/dispatch.h"

typedef enum {
    SPARR_DELETING_ = 1, /* an update, or delete_if */
    SPARR_MARKING_,      /* f_mark, f_range or mark_if */
    SPARR_DELETING_MARKED_,
    SPARR_READING_, /* an output */
    SPARR_SPAWNING_
} sparr_purpose_;

/* How `get` and `set` are to learn of a visit; see storage/visits.h. Threads that run ranges cannot
 * share a list, and a function that calls neither needs nothing. */
typedef enum { SPARR_IN_THE_LIST_, SPARR_IN_THE_STAMP_, SPARR_UNNOTICED_ } sparr_notice_;

typedef struct {
    sparr_purpose_ purpose;
    bool nested; /* it is an output or a spawn within another pass */
    bool is_range;
    void *array;
    size_t begin, end; /* it has yet to visit the slots [begin, end) */
    const void *ctx;
    size_t stretch_end;
    size_t done, max;   /* how many items it has condemned, or has made and may make */
    uint64_t *marks;    /* those of a fixed array, if it keeps any */
    size_t part, parts; /* of a swarm */
} sparr_pass_;

SPARR_INLINE_ sparr_pass_ sparr_pass_of_(sparr_purpose_ purpose, const void *array,
                                         const void *ctx) {
    sparr_pass_ pass;
    SPARR_MEMSET_(&pass, 0, sizeof pass);
    pass.purpose = purpose;
    pass.array = sparr_unconst_(array);
    pass.ctx = ctx;
    pass.end = pass.max = SPARR_NONE;
    return pass;
}

/* What the loops know of an array's storage. One that `borrows` is tiles that may have gaps. */
enum { SPARR_IN_ROWS_, SPARR_IN_TILES_, SPARR_IN_COLUMNS_ };
#define SPARR_DESCRIBE_STORAGE_(name, storage, bulky, borrows)                              \
    typedef bool (*name##_callback_)(name##_item *, void *);                                \
    typedef bool (*name##_kernel_)(name##_item *, const void *);                            \
    enum {                                                                                  \
        name##_has_rows_ = storage == SPARR_IN_ROWS_,                                       \
        name##_has_columns_ = storage == SPARR_IN_COLUMNS_,                                 \
        name##_bulky_ = bulky,                                                              \
        name##_has_simd_ = SPARR_VECTOR_BYTES_ != 0 && !name##_has_rows_ && !name##_bulky_, \
        name##_borrows_ = borrows                                                           \
    }

/* SPARR_UPDATE always declares f_mark and f_range. Where an array lacks one, that takes a struct in
 * place of the array, so that a call fails to compile and names the reason. */
typedef struct sparr_f_mark_needs_a_swarm_ {
    void *array;
} sparr_f_mark_needs_a_swarm_;

typedef struct sparr_f_range_needs_an_ordered_fixed_array_ {
    void *array;
} sparr_f_range_needs_an_ordered_fixed_array_;

#define SPARR_NO_RANGES_(name)                                                                    \
    typedef sparr_f_range_needs_an_ordered_fixed_array_ name##_if_ordered_;                       \
    SPARR_INLINE_ sparr_pass_ name##_range_(name##_if_ordered_ a_, const void *ctx_,              \
                                            size_t begin_, size_t end_, const uint64_t *marks_) { \
        (void)begin_, (void)end_, (void)marks_;                                                   \
        return sparr_pass_of_(SPARR_MARKING_, a_.array, ctx_);                                    \
    }
