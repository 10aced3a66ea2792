/* A job is all that a SIMD loop knows of a kernel and of the storage that it runs on. */
#pragma once

#include "../kernel/pass.h"
#include "proof.h"

/* Hooks that tools/check-simd defines. The first stands right before each `for` that calls the
 * user's function and is meant to vectorise. The others describe the kernel f, and what was proven
 * of it. */
#ifndef SPARR_CHECKING_SIMD_
#define SPARR_LANE_LOOP_
#define SPARR_NOTE_KERNEL_(f, name)
#define SPARR_NOTE_PROOF_(pure)
#endif

#if SPARR_VECTOR_BYTES_
/* Keeps its text only in a build that has SIMD loops. */
#define SPARR_IF_SIMD_(...) __VA_ARGS__

/* The user's function, wrapped so that it needs no types. It writes to `target`, and may leave a
 * copy of that in `twin`, for pieces.h. An output reads `item`, and a spawn `i`. */
typedef bool (*sparr_kernel_)(void *target, void *twin, const void *item, uint32_t i,
                              const void *ctx);

/* Defines one, f##_simd_call_, from f##_bare_call_. */
#define SPARR_DEFINE_SIMD_CALL_(f, copies)                                                    \
    SPARR_THUNK_ bool f##_simd_call_(void *to_, void *twin_, const void *item_, uint32_t i_,  \
                                     const void *ctx_) {                                      \
        if (!(copies)) return f##_bare_call_(to_, item_, i_, ctx_);                           \
        SPARR_WITH_LOCAL_COPY_(f##_target_, f##_size_, to_, twin_,                            \
                               const bool result_ = f##_bare_call_(&local_, item_, i_, ctx_)) \
        return result_;                                                                       \
    }

/* A copy of a block's first item, as cells or as a row of columns, and the lanes that take it. */
typedef struct {
    const void *item;
    const uint32_t *live; /* 0 for a hole */
} sparr_donor_;

/* A storage, as a SIMD loop sees it. Like a swarm's kind, it is a constant once that is inlined. */
typedef struct {
    bool rows;
    int holes;
    size_t item_size, item_align;
    /* Copies an item to itself and a twin by way of a local. NULL if that would show no pieces. */
    void (*copy_twice)(void *item, void *twin);
    /* The rest is for columns, whose fields only typed code can reach. */
    size_t columns_size;
    void (*peek)(const sparr_block_ *b, size_t lane, void *room);
    bool (*update)(const sparr_block_ *b, size_t lane, const sparr_donor_ *donor, sparr_kernel_ fn,
                   const void *ctx);
} sparr_storage_;

#define SPARR_STORAGE_OF_(name)                                             \
    sparr_storage_of_(name##_has_rows_, name##_holes_, sizeof(name##_item), \
                      SPARR_ALIGN_OF_(name##_item))
SPARR_INLINE_ sparr_storage_ sparr_storage_of_(bool rows, int holes, size_t size, size_t align) {
    const sparr_storage_ storage = {rows, holes, size, align, NULL, 0, NULL, NULL};
    return storage;
}

SPARR_INLINE_ bool sparr_may_have_wide_members_(const sparr_storage_ *storage) {
    return SPARR_TRICK_WIDE_MEMBERS_ && !storage->columns_size && storage->item_align >= 8 &&
           storage->item_size <= 128;
}

typedef struct {
    sparr_storage_ storage;
    size_t size; /* of its target */
    bool pure;
    const void *ctx;
    void *memory, *out; /* of the stretch and of an output, which may be `restrict` */
    void *room;         /* for one item of columns */
    uint32_t *stage;    /* for a tile of an output's elements */
} sparr_job_;

/* Loops over the blocks of a pass's stretch, with their bytes taken from the job's memory. */
#define SPARR_EACH_BLOCK_IN_(name, job, pass, b)                                               \
    for (sparr_block_ b = sparr_block_of_(0, (pass).begin, 0);                                 \
         (b = sparr_block_in_(job, (pass).begin,                                               \
                              name##_block_((name *)(pass).array, b.end, (pass).stretch_end))) \
             .live;)

SPARR_INLINE_ sparr_block_ sparr_block_in_(const sparr_job_ *job, size_t begin, sparr_block_ b) {
    const size_t stride = job->storage.columns_size ? 0 : 4 * SPARR_CELLS_(job->storage.item_size);
    b.bytes = (unsigned char *)job->memory + (b.live ? (b.first - begin) * stride : 0);
    return b;
}
#else
#define SPARR_IF_SIMD_(...)
#endif
