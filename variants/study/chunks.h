/* StaticChunkSA. Its slots are in chunks, with a count for each chunk and a flag bit for each slot.
 * A search skips full or empty chunks by their counts, then tests slot by slot, so take and next
 * cost O(chunks + chunk size). The flags of an empty chunk are never read, so they need not exist:
 * see heap_chunks.h. */
#pragma once

#include "adapter.h"

/* How many chunks the slots make. The last may be short. */
#define SPARR_CHUNK_COUNT_(capacity, chunk_size) \
    (((size_t)(capacity) + (size_t)(chunk_size)-1) / (size_t)(chunk_size))

typedef struct {
    size_t count;
    size_t top; /* no chunk from here on has an item, which bounds next and copy */
} sparr_chunks_head_;

typedef struct {
    sparr_chunks_head_ *head;
    size_t capacity, chunk_size, chunk_count;
    uint32_t *counts;
    bool apart;  /* whether each chunk's flags are in memory of their own */
    void *flags; /* if apart, a pointer for each chunk; if not, the words of all chunks in a row */
} sparr_chunks_;

SPARR_INLINE_ sparr_chunks_ sparr_chunks_of_(sparr_chunks_head_ *head, size_t capacity,
                                             size_t chunk_size, uint32_t *counts, bool apart,
                                             void *flags) {
    const sparr_chunks_ v = {head,   capacity, chunk_size, SPARR_CHUNK_COUNT_(capacity, chunk_size),
                             counts, apart,    flags};
    return v;
}

SPARR_INLINE_ size_t sparr_chunks_length_(sparr_chunks_ v, size_t chunk) {
    return sparr_min_(v.chunk_size, v.capacity - chunk * v.chunk_size);
}

SPARR_INLINE_ size_t sparr_chunks_edge_(sparr_chunks_ v, size_t slot) {
    return sparr_min_((slot / v.chunk_size + 1) * v.chunk_size, v.capacity);
}

/* NULL for a chunk whose flags do not exist. */
SPARR_INLINE_ uint64_t *sparr_chunks_flags_(sparr_chunks_ v, size_t chunk) {
    return v.apart ? ((uint64_t **)v.flags)[chunk]
                   : (uint64_t *)v.flags + chunk * SPARR_WORDS_(v.chunk_size);
}

SPARR_INLINE_ bool sparr_chunks_live_(sparr_chunks_ v, size_t slot) {
    const size_t chunk = slot / v.chunk_size;
    return slot < v.capacity && v.counts[chunk] &&
           sparr_bits_get_(sparr_chunks_flags_(v, chunk), slot % v.chunk_size);
}

/* The lowest hole of an array that is not full. */
SPARR_INLINE_ size_t sparr_chunks_first_hole_(sparr_chunks_ v) {
    size_t chunk = 0, index = 0;
    while (v.counts[chunk] == v.chunk_size) chunk++;
    if (v.counts[chunk])
        while (sparr_bits_get_(sparr_chunks_flags_(v, chunk), index)) index++;
    return chunk * v.chunk_size + index;
}

SPARR_INLINE_ size_t sparr_chunks_take_at_(sparr_chunks_ v, size_t slot) {
    const size_t chunk = slot / v.chunk_size;
    sparr_bits_set_(sparr_chunks_flags_(v, chunk), slot % v.chunk_size, true);
    v.counts[chunk]++;
    v.head->count++;
    v.head->top = sparr_max_(v.head->top, chunk + 1);
    return slot;
}

SPARR_INLINE_ size_t sparr_chunks_take_(sparr_chunks_ v) {
    if (v.head->count == v.capacity) return SPARR_NONE;
    return sparr_chunks_take_at_(v, sparr_chunks_first_hole_(v));
}

/* Takes the rest of a chunk that has no item above the one that was just taken. */
SPARR_INLINE_ size_t sparr_chunks_take_more_(sparr_chunks_ v, size_t from, size_t max) {
    const size_t chunk = (from - 1) / v.chunk_size, index = from - chunk * v.chunk_size;
    if (v.counts[chunk] != index) return 0;
    const size_t count = sparr_min_(sparr_chunks_length_(v, chunk) - index, max);
    sparr_bits_fill_(sparr_chunks_flags_(v, chunk), index, index + count);
    v.counts[chunk] += (uint32_t)count;
    v.head->count += count;
    return count;
}

SPARR_INLINE_ size_t sparr_chunks_release_(sparr_chunks_ v, size_t slot) {
    const size_t chunk = slot / v.chunk_size;
    sparr_bits_set_(sparr_chunks_flags_(v, chunk), slot % v.chunk_size, false);
    v.counts[chunk]--;
    v.head->count--;
    return slot;
}

/* The loop's body may empty the current chunk, so each step looks its flags up afresh. */
typedef struct {
    size_t slot;
    size_t chunk, index; /* the same slot, as its chunk and its index in that */
} sparr_chunks_cursor_;

/* Moves the cursor to the first item at or after it. */
SPARR_INLINE_ bool sparr_chunks_seek_(sparr_chunks_ v, sparr_chunks_cursor_ *c) {
    for (; c->chunk < v.chunk_count; c->chunk++, c->index = 0) {
        if (!SPARR_LIKELY_(v.counts[c->chunk])) continue;
        for (; SPARR_LIKELY_(c->index < v.chunk_size); c->index++) {
            if (!sparr_bits_get_(sparr_chunks_flags_(v, c->chunk), c->index)) continue;
            c->slot = c->chunk * v.chunk_size + c->index;
            return true;
        }
    }
    return false;
}

SPARR_INLINE_ bool sparr_chunks_begin_(const sparr_chunks_ *v, sparr_chunks_cursor_ *c) {
    c->slot = c->chunk = c->index = 0;
    return sparr_chunks_seek_(*v, c);
}

SPARR_INLINE_ bool sparr_chunks_step_(const sparr_chunks_ *v, sparr_chunks_cursor_ *c) {
    c->index++;
    return sparr_chunks_seek_(*v, c);
}

SPARR_INLINE_ size_t sparr_chunks_next_(sparr_chunks_ v, size_t slot) {
    sparr_chunks_cursor_ c = {slot, slot / v.chunk_size, slot % v.chunk_size};
    v.chunk_count = v.head->top;
    return sparr_chunks_seek_(v, &c) ? c.slot : SPARR_NONE;
}

/* Gives a chunk its count and flags. With a count of 0, `flags` is not read. */
SPARR_INLINE_ void sparr_chunks_assign_(sparr_chunks_ v, size_t chunk, uint32_t count,
                                        const uint64_t *flags) {
    if (count)
        SPARR_MEMCPY_(sparr_chunks_flags_(v, chunk), flags, SPARR_WORD_BYTES_(v.chunk_size));
    else if (v.counts[chunk])
        SPARR_MEMSET_(sparr_chunks_flags_(v, chunk), 0, SPARR_WORD_BYTES_(v.chunk_size));
    v.head->count = (size_t)(v.head->count - v.counts[chunk] + count);
    v.counts[chunk] = count;
}

SPARR_INLINE_ void sparr_chunks_clear_(sparr_chunks_ v) {
    while (v.head->top) sparr_chunks_assign_(v, --v.head->top, 0, NULL);
}

SPARR_INLINE_ bool sparr_chunks_copy_(sparr_chunks_ dst, sparr_chunks_ src) {
    for (size_t chunk = sparr_max_(dst.head->top, src.head->top); chunk--;)
        sparr_chunks_assign_(dst, chunk, src.counts[chunk], sparr_chunks_flags_(src, chunk));
    dst.head->top = src.head->top;
    return true;
}

SPARR_FN_ bool sparr_chunks_check_(sparr_chunks_ v) {
    size_t total = 0;
    for (size_t chunk = 0; chunk < v.chunk_count; chunk++) {
        const uint64_t *const flags = sparr_chunks_flags_(v, chunk);
        const bool exists = !v.apart || flags;
        size_t count = 0;
        for (size_t index = 0; exists && index < SPARR_WORDS_(v.chunk_size) * 64; index++) {
            if (!sparr_bits_get_(flags, index)) continue;
            if (index >= sparr_chunks_length_(v, chunk)) return false;
            count++;
        }
        if (count != v.counts[chunk] || (count && chunk >= v.head->top)) return false;
        total += count;
    }
    return total == v.head->count;
}

SPARR_ADAPT_ORDERED_(sparr_chunks_)

/* Opens a generator of chunks of S slots. A chunk is never longer than the array. The debuggers'
 * printers read the first enum. */
#define SPARR_BEGIN_CHUNKS_(name, T, N, S)                                                         \
    SPARR_BEGIN_(name, T);                                                                         \
    SPARR_CAPACITY_(name, N);                                                                      \
    SPARR_STATIC_ASSERT_((S) >= 1 && (uint64_t)(S) <= SPARR_MAX_CAPACITY_,                         \
                         name##_chunk_size_must_be_from_1_to_INT_MAX_);                            \
    enum name##_chunking_{name##_chunk_size_ =                                                     \
                              (int)(S) < (int)name##_capacity_ ? (int)(S) : (int)name##_capacity_, \
                          name##_item_align_ = (int)SPARR_ITEM_ALIGN_(name)};                      \
    enum { name##_chunk_count_ = (int)SPARR_CHUNK_COUNT_(name##_capacity_, name##_chunk_size_) }

/* Both are used like SPARR_BITMAP. S is the number of slots in a chunk. */
#define SPARR_STATIC_CHUNK(name, T, N) SPARR_STATIC_CHUNK_SIZED(name, T, N, 500)
#define SPARR_STATIC_CHUNK_SIZED(name, T, N, S)                                           \
    SPARR_BEGIN_CHUNKS_(name, T, N, S);                                                   \
    struct name {                                                                         \
        sparr_chunks_head_ head_;                                                         \
        uint32_t counts_[name##_chunk_count_];                                            \
        uint64_t flags_[name##_chunk_count_ * SPARR_WORDS_(name##_chunk_size_)];          \
        name##_item items_[name##_capacity_];                                             \
    };                                                                                    \
    SPARR_STUDY_PARTS_(name, sparr_chunks_,                                               \
                       sparr_chunks_of_(&a_->head_, name##_capacity_, name##_chunk_size_, \
                                        a_->counts_, false, a_->flags_),                  \
                       slot)                                                              \
    SPARR_STUDY_ROWS_(name, sparr_chunks_, sizeof *a_)                                    \
    SPARR_END_(name)
