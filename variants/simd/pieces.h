/* What GCC needs to keep an item in registers, if a function stores to it in a branch, or uses
 * members of 8 or 16 bits. Clang needs none of this. */
#pragma once

#include "../base/bits.h"
#include "../base/dispatch.h"
#include "../storage/cells.h"

/* Copies bytes as one object. GCC breaks a local that is filled so into variables, which it cannot
 * do with a room that was filled cell by cell. The stores that a function makes in branches then
 * become choices among values. In C it breaks a copy of the true type up into all its members, even
 * those that are only copied. */
#if SPARR_TRICK_LOCAL_COPY_
#define SPARR_COPY_WHOLE_(to, from, size)                                \
    {                                                                    \
        typedef union __attribute__((__may_alias__)) {                   \
            unsigned char at[size];                                      \
        } bytes_;                                                        \
        *(bytes_ *)(void *)(to) = *(const bytes_ *)(const void *)(from); \
    }
#else
#define SPARR_COPY_WHOLE_(to, from, size) SPARR_MEMCPY_(to, from, size);
#endif
#if SPARR_TRICK_LOCAL_COPY_ && !defined(__cplusplus)
#define SPARR_KNOWS_MEMBERS_ true
#define SPARR_LOCAL_(T, size) T
#define SPARR_COPY_LOCAL_(T, to, from, size) *(T *)(void *)(to) = *(const T *)(const void *)(from);
#else
#define SPARR_KNOWS_MEMBERS_ false
#define SPARR_LOCAL_(T, size)          \
    union {                            \
        SPARR_ROOM_OF_(T, size) room_; \
    }
#define SPARR_COPY_LOCAL_(T, to, from, size) SPARR_COPY_WHOLE_(to, from, size)
#endif

/* Without the members, only a run of the kernel shows an item's pieces, and only a pure one may be
 * run for that. The local of any other would stay in memory, and be slower than none. */
#define SPARR_PIECES_NEED_PURITY_ (SPARR_TRICK_LOCAL_COPY_ && !SPARR_KNOWS_MEMBERS_)

/* Does `work` on `local_`, which is such a copy of the T at `place`. It then copies that back, and
 * to `twin` too unless that is NULL. */
#define SPARR_WITH_LOCAL_COPY_(T, size, place, twin, work) \
    SPARR_LOCAL_(T, size) local_;                          \
    SPARR_COPY_LOCAL_(T, &local_, place, size)             \
    work;                                                  \
    SPARR_COPY_LOCAL_(T, place, &local_, size)             \
    if (twin) SPARR_COPY_LOCAL_(T, twin, &local_, size)

/* A cell that was stored in pieces must be loaded in the same pieces. GCC can prove that a piece is
 * the same in two copies of that local only if it has a variable for it, which tells what they are.
 * Nothing uses those copies, so their code is dropped, and the answers are constants. */
enum { SPARR_MOST_IN_PIECES_ = 64 }; /* cells */
typedef struct {
    bool may_be_wide;                     /* this and the next two come from wide_members.h */
    uint32_t loaded_whole, stored_whole;  /* each has a bit for a pair of cells */
    bool split[SPARR_MOST_IN_PIECES_];    /* the cell is in halves */
    bool apart[SPARR_MOST_IN_PIECES_][2]; /* that half is in bytes */
    bool kept[SPARR_MOST_IN_PIECES_][4];  /* the kernel leaves that byte as it was */
} sparr_pieces_;

#if SPARR_TRICK_PIECES_
typedef uint16_t sparr_half_ __attribute__((__may_alias__, __aligned__(1)));
typedef uint64_t sparr_pair_ __attribute__((__may_alias__, __aligned__(1)));

SPARR_ALLOW_UNWRITTEN_ /* the bytes may be padding */
SPARR_INLINE_ uint32_t sparr_piece_(const void *room, size_t at, size_t size) {
    const unsigned char *const bytes = (const unsigned char *)room + at;
    return size == 1   ? *bytes
           : size == 2 ? *(const sparr_half_ *)bytes
                       : sparr_cell_get_(bytes, 4, 0);
}
SPARR_END_QUIET_

SPARR_INLINE_ bool sparr_proven_same_(const void *a, const void *b, size_t at, size_t size) {
    return sparr_proven_zero_(sparr_piece_(a, at, size) ^ sparr_piece_(b, at, size));
}

/* Gives bit 0 if GCC can prove a byte of cell k to be the same in two rooms, but not the whole
 * cell. Bits 1 and 2 say that of the cell's two halves. */
SPARR_INLINE_ unsigned sparr_cuts_(const void *a, const void *b, size_t k) {
#define SPARR_SAME_(at, size) sparr_proven_same_(a, b, 4 * k + at, size)
    const bool low = SPARR_SAME_(0, 1) | SPARR_SAME_(1, 1),
               high = SPARR_SAME_(2, 1) | SPARR_SAME_(3, 1);
    return ((low | high) & !SPARR_SAME_(0, 4)) | (low & !SPARR_SAME_(0, 2)) << 1 |
           (high & !SPARR_SAME_(2, 2)) << 2;
}

/* `one` and `other` come from two runs on rooms that were as `before`. Branches defeat a proof
 * about those, but not one about `one` and its twin. */
SPARR_INLINE_ void sparr_find_pieces_(sparr_pieces_ *p, const void *before, const void *one,
                                      const void *twin, const void *other, size_t size) {
    p->loaded_whole = p->stored_whole = 0, p->may_be_wide = false;
    SPARR_UNROLL_ALL_
    for (size_t k = 0; k < SPARR_CELLS_(size); k++) {
#define SPARR_KEPT_(at) p->kept[k][at] = sparr_proven_same_(one, before, 4 * k + at, 1)
        const unsigned cuts = sparr_cuts_(one, other, k) | sparr_cuts_(one, twin, k);
        p->split[k] = cuts & 1;
        p->apart[k][0] = cuts & 2;
        p->apart[k][1] = cuts & 4;
        SPARR_KEPT_(0), SPARR_KEPT_(1), SPARR_KEPT_(2), SPARR_KEPT_(3);
    }
}

/* Stores each split cell of a room again, piece by piece, and each wide member whole. GCC can
 * vectorise those shifts, but not a load that is narrower or wider than the store. */
SPARR_INLINE_ void sparr_split_cells_(void *room, size_t size, const sparr_pieces_ *p) {
    if (!p) return;
    SPARR_UNROLL_ALL_
    for (size_t k = 0; k < SPARR_CELLS_(size); k++) {
        unsigned char *const bytes = (unsigned char *)room + 4 * k;
        const uint32_t cell = sparr_piece_(bytes, 0, 4);
        if (k % 2 && p->loaded_whole >> k / 2 & 1)
            ((sparr_pair_ *)room)[k / 2] = sparr_piece_(bytes - 4, 0, 4) | (uint64_t)cell << 32;
        if (!p->split[k]) continue;
        *(sparr_half_ *)bytes = (uint16_t)cell;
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
    if (p && p->may_be_wide && p->kept[k][0] && p->kept[k][1] && p->kept[k][2] && p->kept[k][3])
        return before;
    if (p && p->stored_whole >> k / 2 & 1)
        return (uint32_t)(((const sparr_pair_ *)twin)[k / 2] >> k % 2 * 32);
    if (!p || !p->split[k]) return sparr_cell_get_(room, size, k);
    const uint32_t cell =
        sparr_placed_half_(twin, k, 0, before, p) | sparr_placed_half_(twin, k, 2, before, p);
    return k < size / 4 ? cell : cell & (uint32_t)sparr_bits_below_(size % 4 * 8);
}
#else
#define sparr_find_pieces_(p, before, one, twin, other, size) ((void)0)
#define sparr_split_cells_(room, size, p) ((void)(p))
#define sparr_cell_after_(room, twin, size, k, before, p) \
    ((void)(twin), (void)(p), sparr_cell_get_(room, size, k))
#endif
