/* ChunkSA: the slots of chunks.h, with chunks that are on the heap and exist only while they have
 * an item. One allocation holds a chunk's flags and then its rows, so these slots are also the
 * storage: taking a slot may have to allocate, and releasing one may free. Finding the slot of a
 * pointer is O(chunks). */
#pragma once

#include "../base/alloc.h"
#include "chunks.h"

typedef struct {
    sparr_chunks_head_ *head;
    size_t capacity;
    sparr_chunks_ chunks;
    uint64_t **memory; /* of each chunk, or NULL */
    size_t *bytes;     /* the total size of the chunks that exist */
    size_t item_size, align;
} sparr_heap_;

SPARR_INLINE_ sparr_heap_ sparr_heap_of_(sparr_chunks_ chunks, size_t *bytes, size_t item_size,
                                         size_t item_align) {
    const sparr_heap_ v = {chunks.head,
                           chunks.capacity,
                           chunks,
                           (uint64_t **)chunks.flags,
                           bytes,
                           item_size,
                           sparr_max_(item_align, sizeof(uint64_t))};
    return v;
}

SPARR_INLINE_ size_t sparr_heap_rows_offset_(sparr_heap_ v) {
    return sparr_round_up_(SPARR_WORD_BYTES_(v.chunks.chunk_size), v.align);
}

SPARR_INLINE_ size_t sparr_heap_chunk_bytes_(sparr_heap_ v, size_t chunk) {
    return sparr_heap_rows_offset_(v) +
           sparr_round_up_(sparr_chunks_length_(v.chunks, chunk) * v.item_size, v.align);
}

/* A row of a chunk that exists. */
SPARR_INLINE_ void *sparr_heap_row_(const sparr_heap_ *v, size_t chunk, size_t index) {
    return (unsigned char *)v->memory[chunk] + sparr_heap_rows_offset_(*v) + index * v->item_size;
}

SPARR_INLINE_ void *sparr_heap_place_(sparr_heap_ v, size_t slot) {
    return sparr_heap_row_(&v, slot / v.chunks.chunk_size, slot % v.chunks.chunk_size);
}

SPARR_INLINE_ size_t sparr_heap_locate_(sparr_heap_ v, const void *item) {
    for (size_t chunk = 0; chunk < v.chunks.chunk_count; chunk++) {
        if (!v.memory[chunk]) continue;
        const size_t index =
            sparr_rows_locate_(sparr_heap_row_(&v, chunk, 0), sparr_chunks_length_(v.chunks, chunk),
                               item, v.item_size);
        if (index == SPARR_MISALIGNED_) return index;
        if (index != SPARR_FOREIGN_) return chunk * v.chunks.chunk_size + index;
    }
    return SPARR_FOREIGN_;
}

/* Skips the slots whose chunk does not exist. */
SPARR_INLINE_ void sparr_heap_poison_(sparr_heap_ v, size_t first, size_t end, bool on) {
    for (size_t edge; first < end; first = edge) {
        edge = sparr_min_(sparr_chunks_edge_(v.chunks, first), end);
        if (v.memory[first / v.chunks.chunk_size])
            sparr_poison_(sparr_heap_place_(v, first), (edge - first) * v.item_size, on);
    }
}

/* Makes a chunk exist, with its flags zero if it is new. Gives false when out of memory. */
SPARR_INLINE_ bool sparr_heap_provide_(sparr_heap_ v, size_t chunk) {
    if (v.memory[chunk]) return true;
    v.memory[chunk] = (uint64_t *)sparr_alloc_(sparr_heap_chunk_bytes_(v, chunk), v.align);
    if (!v.memory[chunk]) return false;
    SPARR_MEMSET_(v.memory[chunk], 0, SPARR_WORD_BYTES_(v.chunks.chunk_size));
    *v.bytes += sparr_heap_chunk_bytes_(v, chunk);
    return true;
}

/* Frees those of the chunks [first, end) that exist and have no item. */
SPARR_INLINE_ void sparr_heap_trim_(sparr_heap_ v, size_t first, size_t end) {
    for (size_t chunk = end; chunk-- > first;) {
        if (v.chunks.counts[chunk] || !v.memory[chunk]) continue;
        sparr_free_(v.memory[chunk], sparr_heap_chunk_bytes_(v, chunk), v.align);
        v.memory[chunk] = NULL;
        *v.bytes -= sparr_heap_chunk_bytes_(v, chunk);
    }
}

SPARR_INLINE_ size_t sparr_heap_take_at_(sparr_heap_ v, size_t slot) {
    return sparr_heap_provide_(v, slot / v.chunks.chunk_size)
               ? sparr_chunks_take_at_(v.chunks, slot)
               : SPARR_NONE;
}

SPARR_INLINE_ size_t sparr_heap_take_(sparr_heap_ v) {
    return v.head->count == v.capacity ? SPARR_NONE
                                       : sparr_heap_take_at_(v, sparr_chunks_first_hole_(v.chunks));
}

SPARR_INLINE_ size_t sparr_heap_release_(sparr_heap_ v, size_t slot) {
    const size_t chunk = sparr_chunks_release_(v.chunks, slot) / v.chunks.chunk_size;
    sparr_heap_trim_(v, chunk, chunk + 1);
    return slot;
}

SPARR_INLINE_ void sparr_heap_clear_(sparr_heap_ v) {
    const size_t top = v.head->top;
    sparr_chunks_clear_(v.chunks);
    sparr_heap_trim_(v, 0, top);
}

/* Allocates first, so that running out of memory can be undone. */
SPARR_INLINE_ bool sparr_heap_copy_(sparr_heap_ dst, sparr_heap_ src) {
    const size_t top = sparr_max_(dst.head->top, src.head->top);
    bool provided = true;
    for (size_t chunk = 0; provided && chunk < top; chunk++)
        provided = !src.chunks.counts[chunk] || sparr_heap_provide_(dst, chunk);
    if (provided) sparr_chunks_copy_(dst.chunks, src.chunks);
    sparr_heap_trim_(dst, 0, top);
    return provided;
}

SPARR_FN_ bool sparr_heap_check_(sparr_heap_ v) {
    size_t bytes = 0;
    for (size_t chunk = 0; chunk < v.chunks.chunk_count; chunk++) {
        if (!v.memory[chunk]) continue;
        if (!v.chunks.counts[chunk]) return false;
        bytes += sparr_heap_chunk_bytes_(v, chunk);
    }
    return bytes == *v.bytes && sparr_chunks_check_(v.chunks);
}

/* These neither allocate nor free, and are those of chunks.h. */
typedef sparr_chunks_cursor_ sparr_heap_cursor_;
#define sparr_heap_take_more_(v, from, max) sparr_chunks_take_more_((v).chunks, from, max)
#define sparr_heap_live_(v, slot) sparr_chunks_live_((v).chunks, slot)
#define sparr_heap_next_(v, slot) sparr_chunks_next_((v).chunks, slot)
#define sparr_heap_edge_(v, slot) sparr_chunks_edge_((v).chunks, slot)
#define sparr_heap_begin_(v, c) sparr_chunks_begin_(&(v)->chunks, c)
#define sparr_heap_step_(v, c) sparr_chunks_step_(&(v)->chunks, c)

SPARR_ADAPT_ORDERED_(sparr_heap_)

/* Both are used like SPARR_BITMAP, but an array must be cleared to free its chunks. S is the number
 * of slots in one. */
#define SPARR_CHUNK(name, T, N) SPARR_CHUNK_SIZED(name, T, N, 500)
#define SPARR_CHUNK_SIZED(name, T, N, S)                                                          \
    SPARR_BEGIN_CHUNKS_(name, T, N, S);                                                           \
    struct name {                                                                                 \
        sparr_chunks_head_ head_;                                                                 \
        size_t heap_bytes_;                                                                       \
        uint32_t counts_[name##_chunk_count_];                                                    \
        uint64_t *chunks_[name##_chunk_count_];                                                   \
    };                                                                                            \
    SPARR_PART_(name, sparr_heap_, slots_,                                                        \
                sparr_heap_of_(sparr_chunks_of_(&a_->head_, name##_capacity_, name##_chunk_size_, \
                                                a_->counts_, true, a_->chunks_),                  \
                               &a_->heap_bytes_, sizeof(name##_item), name##_item_align_))        \
    SPARR_PART_(name, void *, rows_, (void *)NULL)                                                \
    SPARR_DEFINE_ON_ROWS_(name)                                                                   \
    SPARR_AT_SLOT_(name, void *, place_, sparr_heap_place_(name##_slots_(a_), slot_))             \
    SPARR_INLINE_ size_t name##_locate_(const name *a_, const name##_item *p_) {                  \
        return sparr_heap_locate_(name##_slots_(a_), p_);                                         \
    }                                                                                             \
    SPARR_FN_ void name##_poison_(name *a_, size_t first_, size_t count_, bool on_) {             \
        sparr_heap_poison_(name##_slots_(a_), first_, first_ + count_, on_);                      \
    }                                                                                             \
    SPARR_NO_GENERATIONS_(name)                                                                   \
    SPARR_DEFINE_STUDY_CURSOR_(name, sparr_heap_,                                                 \
                               sparr_heap_row_(&loop_->view, loop_->own.chunk, loop_->own.index)) \
    SPARR_STUDY_ROWS_(name, sparr_heap_, sizeof *a_ + a_->heap_bytes_)                            \
    SPARR_END_(name)
