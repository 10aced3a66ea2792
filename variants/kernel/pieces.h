/* What GCC needs to keep an item in registers, if a function stores to it in a branch, or stores
 * members of 8 or 16 bits. Clang needs none of this.
 *
 * A cell that was stored in pieces must be loaded in the same pieces. To learn those, the function
 * is first run on two copies of one item, and GCC is asked what it can prove of those. Nothing uses
 * the copies, so their code is dropped, and the answers are constants. */
#pragma once

#include "../base/bits.h"
#include "../base/dispatch.h"
#include "../storage/cells.h"

/* Only the first 64 cells are ever split. */
typedef struct {
    bool copies;       /* GCC can see into the item, which so gains from SPARR_COPY_WHOLE_ */
    bool split[64];    /* the cell is in halves */
    bool apart[64][2]; /* that half is in bytes */
    bool kept[64][4];  /* that byte is as it was */
} sparr_pieces_;

#if SPARR_VECTOR_BYTES_ && SPARR_GCC_ >= 12 && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
#define SPARR_SPLITS_CELLS_ true

/* Copies bytes as one object. GCC breaks a local that is filled so into variables, which it cannot
 * do with a room that sparr_cells_join_ has filled. The stores that a function makes in branches
 * then become choices among values. */
#define SPARR_COPY_WHOLE_(to, from, size)                                \
    {                                                                    \
        typedef union __attribute__((__may_alias__)) {                   \
            unsigned char at[size];                                      \
        } bytes_;                                                        \
        *(bytes_ *)(void *)(to) = *(const bytes_ *)(const void *)(from); \
    }

typedef uint16_t sparr_half_ __attribute__((__may_alias__, __aligned__(1)));

SPARR_ALLOW_UNWRITTEN_ /* the bytes may be padding */
SPARR_INLINE_ uint32_t sparr_piece_(const void *room, size_t at, size_t size) {
    const unsigned char *const bytes = (const unsigned char *)room + at;
    return size == 1   ? *bytes
           : size == 2 ? *(const sparr_half_ *)bytes
                       : sparr_cell_get_(bytes, 4, 0);
}
SPARR_LOUD_

SPARR_INLINE_ bool sparr_proven_same_(const void *a, const void *b, size_t at, size_t size) {
    return sparr_proven_zero_(sparr_piece_(a, at, size) ^ sparr_piece_(b, at, size));
}

/* Whether GCC can prove that a byte of some piece is the same in two rooms, but not all of it. */
SPARR_INLINE_ bool sparr_in_parts_(const void *a, const void *b, size_t at, size_t size) {
    bool byte = sparr_proven_same_(a, b, at, 1) | sparr_proven_same_(a, b, at + 1, 1);
    if (size == 4)
        byte = byte | sparr_proven_same_(a, b, at + 2, 1) | sparr_proven_same_(a, b, at + 3, 1);
    return byte & (!sparr_proven_same_(a, b, at, size));
}

/* `one` and `other` come from two runs on rooms that were as `before`. Branches defeat a proof
 * about those, but not one about `a` and `b`, which are two copies of one object. If a call has the
 * item's address, nothing can be proven of the runs, and nothing is gained. */
SPARR_INLINE_ void sparr_find_pieces_(sparr_pieces_ *p, const void *before, const void *one,
                                      const void *other, const void *a, const void *b,
                                      size_t size) {
    const size_t cells = sparr_min_(SPARR_CELLS_(size), 64);
    bool seen = false;
    SPARR_UNROLL_ALL_
    for (size_t k = 0; k < cells; k++) seen |= sparr_proven_same_(one, other, 4 * k, 1);
    SPARR_UNROLL_ALL_
    for (size_t k = 0; k < cells; k++) {
#define SPARR_IN_PARTS_(at, size) \
    (sparr_in_parts_(one, other, 4 * k + at, size) | sparr_in_parts_(a, b, 4 * k + at, size))
#define SPARR_KEPT_(at) p->kept[k][at] = sparr_proven_same_(one, before, 4 * k + at, 1)
        p->split[k] = (seen | (a == one)) & SPARR_IN_PARTS_(0, 4);
        p->apart[k][0] = SPARR_IN_PARTS_(0, 2), p->apart[k][1] = SPARR_IN_PARTS_(2, 2);
        SPARR_KEPT_(0), SPARR_KEPT_(1), SPARR_KEPT_(2), SPARR_KEPT_(3);
    }
    p->copies = seen;
}

/* Stores each split cell of a room again, piece by piece. GCC can vectorise those shifts, but not
 * the load of a part of a cell. */
SPARR_INLINE_ void sparr_split_cells_(void *room, size_t size, const sparr_pieces_ *p) {
    const size_t cells = p ? sparr_min_(SPARR_CELLS_(size), 64) : 0;
    SPARR_UNROLL_ALL_
    for (size_t k = 0; k < cells; k++) {
        unsigned char *const bytes = (unsigned char *)room + 4 * k;
        const uint32_t cell = sparr_piece_(bytes, 0, 4);
        if (!p->split[k]) continue;
        *(sparr_half_ *)bytes = (uint16_t)cell,
                      *(sparr_half_ *)(bytes + 2) = (uint16_t)(cell >> 16);
        if (p->apart[k][0]) bytes[0] = (uint8_t)cell, bytes[1] = (uint8_t)(cell >> 8);
        if (p->apart[k][1]) bytes[2] = (uint8_t)(cell >> 16), bytes[3] = (uint8_t)(cell >> 24);
    }
}

/* A piece in its place within its cell. It is loaded signed and then converted: from the top of a
 * signed member, GCC 14 to 16 vectorise an unsigned load with that member's sign left above it. */
SPARR_INLINE_ uint32_t sparr_placed_(const void *room, size_t k, size_t at, size_t size,
                                     uint32_t before, const sparr_pieces_ *p) {
    typedef int8_t byte __attribute__((__may_alias__));
    typedef int16_t half __attribute__((__may_alias__, __aligned__(1)));
    const unsigned char *const bytes = (const unsigned char *)room + 4 * k + at;
    if (p->kept[k][at] && p->kept[k][at + size - 1])
        return before & (size == 1 ? 0xffU : 0xffffU) << 8 * at;
    if (size == 1) return (uint32_t)(uint8_t)(*(const byte *)bytes) << 8 * at;
    return (uint32_t)(uint16_t)(*(const half *)bytes) << 8 * at;
}

SPARR_INLINE_ uint32_t sparr_placed_half_(const void *room, size_t k, size_t at, uint32_t before,
                                          const sparr_pieces_ *p) {
    if (!p->apart[k][at / 2]) return sparr_placed_(room, k, at, 2, before, p);
    return sparr_placed_(room, k, at, 1, before, p) | sparr_placed_(room, k, at + 1, 1, before, p);
}

/* Cell k of a room, which was `before`. `p` may be NULL. Pieces come from a copy of the room, since
 * GCC 14 breaks the room up before it has dropped the loads that the answers rule out. */
SPARR_INLINE_ uint32_t sparr_cell_after_(const void *room, const void *twin, size_t size, size_t k,
                                         uint32_t before, const sparr_pieces_ *p) {
    if (!p || k >= 64 || !p->split[k]) return sparr_cell_get_(room, size, k);
    const uint32_t cell =
        sparr_placed_half_(twin, k, 0, before, p) | sparr_placed_half_(twin, k, 2, before, p);
    return k < size / 4 ? cell : cell & ~(UINT32_MAX << size % 4 * 8);
}
#else
#define SPARR_SPLITS_CELLS_ false
#define SPARR_COPY_WHOLE_(to, from, size) SPARR_MEMCPY_(to, from, size);
#define sparr_find_pieces_(p, before, one, other, a, b, size) \
    ((void)(p), (void)(before), (void)(one), (void)(other))
#define sparr_split_cells_(room, size, p) ((void)0)
#define sparr_cell_after_(room, twin, size, k, before, p) \
    ((void)(twin), (void)(p), sparr_cell_get_(room, size, k))
#endif

/* The wrapper of a user's function gives that a local copy of its object. In C, GCC breaks a copy
 * of the true type up into all its members, even those that are only copied. */
#if SPARR_SPLITS_CELLS_ && !defined(__cplusplus)
#define SPARR_KNOWS_MEMBERS_ true
#define SPARR_OWN_(T, size) T
#define SPARR_COPY_OWN_(T, to, from, size) *(T *)(void *)(to) = *(const T *)(const void *)(from);
#else
#define SPARR_KNOWS_MEMBERS_ false
#define SPARR_OWN_(T, size)            \
    union {                            \
        SPARR_ROOM_OF_(T, size) room_; \
    }
#define SPARR_COPY_OWN_(T, to, from, size) SPARR_COPY_WHOLE_(to, from, size)
#endif
