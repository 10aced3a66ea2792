/* A pass is one call of a kernel's macro, of delete_if or of delete_marked. Updates and outputs
 * reach any array, fixed or a swarm, through these:
 *
 *     name##_open_(&pass)              starts a pass, or refuses to
 *     name##_close_(&pass)             ends it, and gives its result
 *     name##_block_(a, from, limit)    gives the next block that has an item; see base/block.h
 *     name##_stretch_(&pass)           moves on to the next stretch, and gives its memory or NULL
 *     name##_counter_(a)               points to the array's count
 *     name##_still_live_(a, slot)      says whether a slot of the current block has its item
 *     name##_condemn_(&pass, ...)      deletes or marks some lanes of one block
 *     name##_update_each_(&pass, ...)  is an update's plain loop; see plain.h
 *
 * The array's storage adds these; see on_rows.h, on_tiles.h and on_columns.h:
 *
 *     name##_peek_(&b, lane, &room)    points to an item, which it may copy into a name##_room_
 *     name##_visit_(a, &b, lane, ...)  calls a function on an item, and keeps what that changes
 *     name##_note_(a, slot)            points to a tile's note, or is NULL
 *     name##_storage_()                describes the storage to the SIMD loops
 *     name##_memory_                   is the type in which those take a stretch */
#pragma once

#include "../base/block.h"
#include "../base/dispatch.h"
#include "../storage/visits.h"

typedef enum {
    SPARR_DELETING_ = 1, /* an update, or delete_if */
    SPARR_MARKING_,      /* f_mark, f_range or mark_if */
    SPARR_DELETING_MARKED_,
    SPARR_READING_, /* an output or a reduction */
    SPARR_SPAWNING_
} sparr_purpose_;

/* The flags are not bools, since Clang is slow to copy the padding that those would leave. */
typedef struct {
    sparr_purpose_ purpose;
    uint32_t is_range;
    uint32_t nested; /* it runs within another pass over the same swarm */
    uint32_t cut;    /* `end` may lie among a block's items, where no SIMD loop can stop */
    void *array;
    const void *ctx, *merger; /* the second is the context of a reduction's merge */
    size_t begin, end;        /* it has yet to visit the slots [begin, end) */
    size_t stretch_end;
    size_t done, max;   /* how many items it has condemned, or has made and may make */
    uint64_t *marks;    /* those of f_range and mark_if */
    size_t part, parts; /* those of f_mark and f_part */
} sparr_pass_;

SPARR_INLINE_ sparr_pass_ sparr_pass_of_(sparr_purpose_ purpose, const void *array,
                                         const void *ctx) {
    sparr_pass_ pass;
    SPARR_MEMSET_(&pass, 0, sizeof pass);
    pass.purpose = purpose;
    pass.array = (void *)array;
    pass.ctx = ctx;
    pass.end = pass.max = SPARR_NONE;
    pass.parts = 1;
    return pass;
}

SPARR_INLINE_ sparr_pass_ sparr_part_(sparr_purpose_ purpose, const void *swarm, const void *ctx,
                                      size_t part, size_t parts) {
    sparr_pass_ pass = sparr_pass_of_(purpose, swarm, ctx);
    pass.part = part;
    pass.parts = parts;
    return pass;
}

/* Every array says what f_mark, f_part and f_range take: a pointer to it if they work on it, and
 * otherwise one of these, so that a call fails to compile and names the reason. */
typedef struct sparr_f_mark_and_f_part_need_a_swarm_ {
    void *array;
} sparr_f_mark_and_f_part_need_a_swarm_;

typedef struct sparr_f_range_needs_an_ordered_fixed_array_ {
    void *array;
} sparr_f_range_needs_an_ordered_fixed_array_;

enum { SPARR_IN_ROWS_, SPARR_IN_TILES_, SPARR_IN_COLUMNS_ };

/* Where the holes of an array may be, numbered as a swarm's orders are. */
enum { SPARR_HOLES_AT_THE_END_ = 1, SPARR_HOLES_AFTER_EACH_BLOCK_, SPARR_HOLES_ANYWHERE_ };

/* Declares what the loops know of a storage while they are compiled. */
#define SPARR_DESCRIBE_STORAGE_(name, storage, holes, bulky)                                 \
    typedef bool (*name##_callback_)(name##_item *, void *);                                 \
    enum {                                                                                   \
        name##_has_rows_ = storage == SPARR_IN_ROWS_,                                        \
        name##_has_tiles_ = storage == SPARR_IN_TILES_,                                      \
        name##_has_columns_ = storage == SPARR_IN_COLUMNS_,                                  \
        name##_bulky_ = bulky,                                                               \
        name##_holes_ = holes,                                                               \
        name##_vectorises_ = SPARR_VECTOR_BYTES_ != 0 && !name##_has_rows_ && !name##_bulky_ \
    }
