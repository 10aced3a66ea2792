/* ChunkSA and StaticChunkSA: slots in chunks, with a count for each chunk and a flag bit for each
 * slot. A search skips full or empty chunks by their counts, then tests slot by slot, so new and
 * next cost O(chunks + chunk size).
 *
 * StaticChunkSA has all flags and items inline. ChunkSA has a table of heap blocks, each with one
 * chunk's flags and then its items, and a block exists only while it has an item. Its delete and
 * index search that table for the pointer: O(chunks). */
#ifndef SPARR_CHUNK_H_
#define SPARR_CHUNK_H_

#include "base/alloc.h"
#include "marks.h"

typedef struct {
    size_t count, heap_bytes;
    size_t top; /* no chunk from here on has an item, which bounds next and copy */
} sparr_chunk_head_;

/* Called through pointers, so that a program with only StaticChunkSA links no allocator. */
typedef struct {
    void *(*alloc)(size_t size, size_t align);
    void (*dealloc)(void *memory, size_t size, size_t align);
    unsigned char **blocks; /* NULL in StaticChunkSA */
    size_t align;
} sparr_chunk_heap_;

typedef struct {
    sparr_chunk_head_ *head;
    uint32_t *counts;
    size_t chunks, chunk_size;
    sparr_rows_ rows; /* ChunkSA has none: only the sizes are set */
    uint64_t *flags;  /* likewise */
    sparr_chunk_heap_ heap;
} sparr_chunk_;

#define SPARR_CHUNKS_(capacity, chunk_size) \
    (((size_t)(capacity) + (size_t)(chunk_size)-1) / (size_t)(chunk_size))

SPARR_INLINE_ sparr_chunk_ sparr_chunk_of_(sparr_chunk_head_ *head, uint32_t *counts,
                                           size_t chunk_size, sparr_rows_ rows, uint64_t *flags) {
    const sparr_chunk_ v = {head,
                            counts,
                            SPARR_CHUNKS_(rows.capacity, chunk_size),
                            chunk_size,
                            rows,
                            flags,
                            {NULL, NULL, NULL, 0}};
    return v;
}

SPARR_INLINE_ sparr_chunk_ sparr_chunk_on_heap_(sparr_chunk_ v, unsigned char **blocks,
                                                size_t item_align) {
    const sparr_chunk_heap_ heap = {sparr_alloc_, sparr_free_, blocks,
                                    sparr_max_(item_align, sizeof(uint64_t))};
    v.heap = heap;
    return v;
}

/* The last chunk may be short. */
SPARR_INLINE_ size_t sparr_chunk_slots_(sparr_chunk_ v, size_t chunk) {
    return sparr_min_(v.chunk_size, v.rows.capacity - chunk * v.chunk_size);
}

SPARR_INLINE_ size_t sparr_chunk_flag_bytes_(sparr_chunk_ v) {
    return SPARR_WORDS_(v.chunk_size) * sizeof(uint64_t);
}

SPARR_INLINE_ size_t sparr_chunk_items_offset_(sparr_chunk_ v) {
    return sparr_round_up_(sparr_chunk_flag_bytes_(v), v.heap.align);
}

SPARR_INLINE_ size_t sparr_chunk_block_bytes_(sparr_chunk_ v, size_t chunk) {
    return sparr_chunk_items_offset_(v) +
           sparr_round_up_(sparr_chunk_slots_(v, chunk) * v.rows.size, v.heap.align);
}

SPARR_INLINE_ bool sparr_chunk_exists_(sparr_chunk_ v, size_t chunk) {
    return !v.heap.alloc || v.heap.blocks[chunk];
}

/* The flags and the items of a chunk that exists. */
SPARR_INLINE_ uint64_t *sparr_chunk_flags_(sparr_chunk_ v, size_t chunk) {
    return v.heap.alloc ? (uint64_t *)(void *)v.heap.blocks[chunk]
                        : v.flags + chunk * SPARR_WORDS_(v.chunk_size);
}

SPARR_INLINE_ sparr_rows_ sparr_chunk_rows_(sparr_chunk_ v, size_t chunk) {
    void *const items = v.heap.alloc ? v.heap.blocks[chunk] + sparr_chunk_items_offset_(v)
                                     : sparr_rows_at_(v.rows, chunk * v.chunk_size);
    return sparr_rows_of_(items, v.rows.size, sparr_chunk_slots_(v, chunk));
}

/* Makes the chunk exist. False when out of memory. The first test is sparr_chunk_exists_, spelled
 * out because clang-tidy's analyser otherwise takes `alloc` for NULL below. */
SPARR_INLINE_ bool sparr_chunk_provide_(sparr_chunk_ v, size_t chunk) {
    if (!v.heap.alloc || v.heap.blocks[chunk]) return true;
    const size_t size = sparr_chunk_block_bytes_(v, chunk);
    v.heap.blocks[chunk] = (unsigned char *)v.heap.alloc(size, v.heap.align);
    if (!v.heap.blocks[chunk]) return false;
    SPARR_MEMSET_(v.heap.blocks[chunk], 0, sparr_chunk_flag_bytes_(v));
    v.head->heap_bytes += size;
    return true;
}

SPARR_INLINE_ void sparr_chunk_free_if_empty_(sparr_chunk_ v, size_t chunk) {
    if (!v.heap.alloc || v.counts[chunk] || !v.heap.blocks[chunk]) return;
    const size_t size = sparr_chunk_block_bytes_(v, chunk);
    v.heap.dealloc(v.heap.blocks[chunk], size, v.heap.align);
    v.heap.blocks[chunk] = NULL;
    v.head->heap_bytes -= size;
}

SPARR_INLINE_ void *sparr_chunk_address_(sparr_chunk_ v, size_t slot) {
    return sparr_rows_at_(sparr_chunk_rows_(v, slot / v.chunk_size), slot % v.chunk_size);
}

SPARR_INLINE_ size_t sparr_chunk_locate_(sparr_chunk_ v, const void *item) {
    for (size_t chunk = 0; chunk < v.chunks; chunk++) {
        if (!sparr_chunk_exists_(v, chunk)) continue;
        const size_t offset = sparr_rows_locate_(sparr_chunk_rows_(v, chunk), item);
        if (offset == SPARR_MISALIGNED_) return offset;
        if (offset != SPARR_FOREIGN_) return chunk * v.chunk_size + offset;
    }
    return SPARR_FOREIGN_;
}

SPARR_INLINE_ bool sparr_chunk_live_(sparr_chunk_ v, size_t slot) {
    const size_t chunk = slot / v.chunk_size;
    return slot < v.rows.capacity && v.counts[chunk] &&
           sparr_bits_get_(sparr_chunk_flags_(v, chunk), slot % v.chunk_size);
}

SPARR_INLINE_ size_t sparr_chunk_take_at_(sparr_chunk_ v, size_t slot) {
    const size_t chunk = slot / v.chunk_size, offset = slot % v.chunk_size;
    if (!sparr_chunk_provide_(v, chunk)) return SPARR_NONE;
    sparr_bits_set_(sparr_chunk_flags_(v, chunk), offset, true);
    sparr_rows_unpoison_(sparr_chunk_rows_(v, chunk), offset, 1);
    v.counts[chunk]++;
    v.head->count++;
    v.head->top = sparr_max_(v.head->top, chunk + 1);
    return slot;
}

SPARR_INLINE_ size_t sparr_chunk_take_(sparr_chunk_ v) {
    if (v.head->count == v.rows.capacity) return SPARR_NONE;
    size_t chunk = 0, offset = 0;
    while (v.counts[chunk] == v.chunk_size) chunk++;
    if (v.counts[chunk])
        while (sparr_bits_get_(sparr_chunk_flags_(v, chunk), offset)) offset++;
    return sparr_chunk_take_at_(v, chunk * v.chunk_size + offset);
}

/* Takes the rest of a chunk that has no item above the one that was just taken. */
SPARR_INLINE_ size_t sparr_chunk_take_more_(sparr_chunk_ v, size_t from, size_t max) {
    const size_t chunk = (from - 1) / v.chunk_size, offset = from - chunk * v.chunk_size;
    if (v.counts[chunk] != offset) return 0;
    const size_t count = sparr_min_(sparr_chunk_slots_(v, chunk) - offset, max);
    sparr_bits_fill_(sparr_chunk_flags_(v, chunk), offset, offset + count);
    sparr_rows_unpoison_(sparr_chunk_rows_(v, chunk), offset, count);
    v.counts[chunk] += (uint32_t)count;
    v.head->count += count;
    return count;
}

SPARR_INLINE_ void sparr_chunk_release_(sparr_chunk_ v, size_t slot) {
    const size_t chunk = slot / v.chunk_size, offset = slot % v.chunk_size;
    sparr_bits_set_(sparr_chunk_flags_(v, chunk), offset, false);
    sparr_rows_poison_(sparr_chunk_rows_(v, chunk), offset, sparr_live_by_bit_,
                       sparr_chunk_flags_(v, chunk));
    v.counts[chunk]--;
    v.head->count--;
    sparr_chunk_free_if_empty_(v, chunk);
}

/* The body may free the current chunk, so each step looks its block up afresh. */
typedef struct {
    unsigned char *item;
    size_t chunk, offset;
} sparr_chunk_cursor_;

SPARR_INLINE_ void *sparr_chunk_item_(const sparr_chunk_cursor_ *c) { return c->item; }

/* Moves the cursor to the first item at or after it. */
SPARR_INLINE_ bool sparr_chunk_seek_(sparr_chunk_ v, sparr_chunk_cursor_ *c) {
    for (; c->chunk < v.chunks; c->chunk++, c->offset = 0) {
        if (!SPARR_LIKELY_(v.counts[c->chunk])) continue;
        for (; SPARR_LIKELY_(c->offset < v.chunk_size); c->offset++) {
            if (!sparr_bits_get_(sparr_chunk_flags_(v, c->chunk), c->offset)) continue;
            c->item = (unsigned char *)sparr_rows_at_(sparr_chunk_rows_(v, c->chunk), c->offset);
            return true;
        }
    }
    return false;
}

SPARR_INLINE_ bool sparr_chunk_begin_(sparr_chunk_ v, sparr_chunk_cursor_ *c) {
    c->item = NULL;
    c->chunk = c->offset = 0;
    return sparr_chunk_seek_(v, c);
}

SPARR_INLINE_ bool sparr_chunk_step_(sparr_chunk_ v, sparr_chunk_cursor_ *c) {
    c->offset++;
    return sparr_chunk_seek_(v, c);
}

SPARR_INLINE_ size_t sparr_chunk_next_(sparr_chunk_ v, size_t slot) {
    sparr_chunk_cursor_ c = {NULL, slot / v.chunk_size, slot % v.chunk_size};
    v.chunks = v.head->top;
    return sparr_chunk_seek_(v, &c) ? c.chunk * v.chunk_size + c.offset : SPARR_NONE;
}

SPARR_INLINE_ sparr_run_ sparr_chunk_run_(sparr_chunk_ v, size_t slot) {
    const size_t first = sparr_chunk_next_(v, slot);
    if (first == SPARR_NONE) return sparr_run_of_(first, first);
    const uint64_t *const flags = sparr_chunk_flags_(v, first / v.chunk_size);
    size_t end = first + 1;
    for (size_t offset = first % v.chunk_size + 1;
         offset < v.chunk_size && sparr_bits_get_(flags, offset); offset++)
        end++;
    return sparr_run_of_(first, end);
}

/* Gives a chunk its count and flags. With a count of 0, flags is not read. */
SPARR_INLINE_ void sparr_chunk_assign_(sparr_chunk_ v, size_t chunk, uint32_t count,
                                       const uint64_t *flags) {
    if (count)
        SPARR_MEMCPY_(sparr_chunk_flags_(v, chunk), flags, sparr_chunk_flag_bytes_(v));
    else if (v.counts[chunk])
        SPARR_MEMSET_(sparr_chunk_flags_(v, chunk), 0, sparr_chunk_flag_bytes_(v));
    v.head->count = (size_t)(v.head->count - v.counts[chunk] + count);
    v.counts[chunk] = count;
    sparr_chunk_free_if_empty_(v, chunk);
}

SPARR_INLINE_ void sparr_chunk_clear_(sparr_chunk_ v) {
    while (v.head->top) sparr_chunk_assign_(v, --v.head->top, 0, NULL);
    sparr_rows_unpoison_all_(v.rows);
}

/* Allocates first, so that running out of memory can be undone. */
SPARR_INLINE_ bool sparr_chunk_copy_(sparr_chunk_ dst, sparr_chunk_ src) {
    for (size_t chunk = 0; chunk < src.head->top; chunk++) {
        if (!src.counts[chunk] || sparr_chunk_provide_(dst, chunk)) continue;
        while (chunk--) sparr_chunk_free_if_empty_(dst, chunk);
        return false;
    }
    for (size_t chunk = sparr_max_(dst.head->top, src.head->top); chunk--;)
        sparr_chunk_assign_(dst, chunk, src.counts[chunk], sparr_chunk_flags_(src, chunk));
    dst.head->top = src.head->top;
    return true;
}

SPARR_FN_ bool sparr_chunk_check_(sparr_chunk_ v) {
    size_t total = 0, heap_bytes = 0;
    for (size_t chunk = 0; chunk < v.chunks; chunk++) {
        size_t count = 0;
        if (sparr_chunk_exists_(v, chunk)) {
            const uint64_t *const flags = sparr_chunk_flags_(v, chunk);
            for (size_t offset = 0; offset < SPARR_WORDS_(v.chunk_size) * 64; offset++) {
                if (!sparr_bits_get_(flags, offset)) continue;
                if (offset >= sparr_chunk_slots_(v, chunk)) return false;
                count++;
            }
            if (v.heap.alloc && count == 0) return false;
            if (v.heap.alloc) heap_bytes += sparr_chunk_block_bytes_(v, chunk);
        }
        if (count != v.counts[chunk] || (count && chunk >= v.head->top)) return false;
        total += count;
    }
    return total == v.head->count && heap_bytes == v.head->heap_bytes;
}

#define SPARR_CHUNK(name, T, N) SPARR_CHUNK_SIZED(name, T, N, 500)
#define SPARR_STATIC_CHUNK(name, T, N) SPARR_STATIC_CHUNK_SIZED(name, T, N, 500)

#define SPARR_CHUNK_SIZES_(name, T, N, S)                                                        \
    SPARR_ITEM_(name, T);                                                                        \
    SPARR_CAPACITY_(name, N);                                                                    \
    SPARR_STATIC_ASSERT_((S) >= 1 && (uint64_t)(S) <= SPARR_MAX_CAPACITY_,                       \
                         name##_chunk_size_must_be_from_1_to_INT_MAX_);                          \
    enum {                                                                                       \
        name##_chunk_size_ = (int)(S) < (int)name##_capacity_ ? (int)(S) : (int)name##_capacity_ \
    };                                                                                           \
    enum { name##_chunks_ = (int)SPARR_CHUNKS_(name##_capacity_, name##_chunk_size_) }

#define SPARR_STATIC_CHUNK_SIZED(name, T, N, S)                                                    \
    SPARR_CHUNK_SIZES_(name, T, N, S);                                                             \
    struct name {                                                                                  \
        sparr_chunk_head_ head_;                                                                   \
        uint32_t counts_[name##_chunks_];                                                          \
        uint64_t flags_[name##_chunks_ * SPARR_WORDS_(name##_chunk_size_)];                        \
        name##_item items_[name##_capacity_];                                                      \
    };                                                                                             \
    SPARR_VIEW_(name, sparr_chunk_) {                                                              \
        return sparr_chunk_of_(&a_->head_, a_->counts_, name##_chunk_size_, SPARR_ROWS_(name, a_), \
                               a_->flags_);                                                        \
    }                                                                                              \
    SPARR_SELF_CONTAINED_(name)                                                                    \
    SPARR_FLAT_(name)                                                                              \
    SPARR_ORDERED_(name, sparr_chunk_)                                                             \
    SPARR_END_(name)

#define SPARR_CHUNK_SIZED(name, T, N, S)                                                        \
    SPARR_CHUNK_SIZES_(name, T, N, S);                                                          \
    struct name {                                                                               \
        sparr_chunk_head_ head_;                                                                \
        uint32_t counts_[name##_chunks_];                                                       \
        unsigned char *blocks_[name##_chunks_];                                                 \
    };                                                                                          \
    SPARR_VIEW_(name, sparr_chunk_) {                                                           \
        const sparr_rows_ sizes_ = sparr_rows_of_(NULL, sizeof(name##_item), name##_capacity_); \
        return sparr_chunk_on_heap_(                                                            \
            sparr_chunk_of_(&a_->head_, a_->counts_, name##_chunk_size_, sizes_, NULL),         \
            a_->blocks_, SPARR_ITEM_ALIGN_(name));                                              \
    }                                                                                           \
    SPARR_FN_ size_t name##_bytes(const name *a_) { return sizeof *a_ + a_->head_.heap_bytes; } \
    SPARR_INLINE_ name##_item *name##_address_(const void *a_, size_t slot_) {                  \
        return (name##_item *)sparr_chunk_address_(name##_view_(a_), slot_);                    \
    }                                                                                           \
    SPARR_FN_ size_t name##_locate_(const name *a_, const name##_item *p_) {                    \
        return sparr_chunk_locate_(name##_view_(a_), p_);                                       \
    }                                                                                           \
    SPARR_ORDERED_(name, sparr_chunk_)                                                          \
    SPARR_END_(name)

#endif /* SPARR_CHUNK_H_ */
