/* Turning a tile into rows and back, four cells of four lanes at a time, or of eight with wide
 * vectors. */
#pragma once

#include "../base/dispatch.h"
#include "cells.h"
#include "visits.h"

#if SPARR_VECTOR_BYTES_ && SPARR_GCC_ != 11
#define SPARR_TURNS_ true
#define SPARR_SHUFFLE_(a, b, order) __builtin_shufflevector(a, b, SPARR_UNWRAP_ order)
#define SPARR_ROW_(j) *(const vector *)(tile + 64 * sparr_min_(k + j, cells - 1))

/* Declares `turned`, the four vectors LINE(0) to LINE(3) with each square of 4 by 4 transposed. */
#define SPARR_TURN_LINES_(vector, LINE, low, high, evens, odds)                        \
    const vector a = SPARR_SHUFFLE_(LINE(0), LINE(1), low),                            \
                 b = SPARR_SHUFFLE_(LINE(2), LINE(3), low),                            \
                 c = SPARR_SHUFFLE_(LINE(0), LINE(1), high),                           \
                 d = SPARR_SHUFFLE_(LINE(2), LINE(3), high);                           \
    const vector turned[4] = {SPARR_SHUFFLE_(a, b, evens), SPARR_SHUFFLE_(a, b, odds), \
                              SPARR_SHUFFLE_(c, d, evens), SPARR_SHUFFLE_(c, d, odds)}
#define SPARR_TURN_FOURS_(vector, LINE) \
    SPARR_TURN_LINES_(vector, LINE, (0, 4, 1, 5), (2, 6, 3, 7), (0, 1, 4, 5), (2, 3, 6, 7))
#define SPARR_TURN_EIGHTS_(vector, LINE)                                                      \
    SPARR_TURN_LINES_(vector, LINE, (0, 8, 1, 9, 4, 12, 5, 13), (2, 10, 3, 11, 6, 14, 7, 15), \
                      (0, 1, 8, 9, 4, 5, 12, 13), (2, 3, 10, 11, 6, 7, 14, 15))

/* Defines a function that turns the first `lanes` lanes of a tile, and gives the next place. */
#define SPARR_DEFINE_TURN_(function, lanes, turn)                                               \
    SPARR_INLINE_ unsigned char *function(unsigned char *out, const uint32_t *tile,             \
                                          const uint32_t *steps, size_t cells) {                \
        typedef uint32_t vector __attribute__((__vector_size__(4 * lanes), __may_alias__));     \
        typedef uint32_t four __attribute__((__vector_size__(16)));                             \
        unsigned char *places[lanes];                                                           \
        SPARR_UNROLL_ALL_                                                                       \
        for (size_t i = 0; i < lanes; i++) places[i] = out, out += steps[i];                    \
        SPARR_UNROLL_ALL_                                                                       \
        for (size_t next = 0; next < cells; next += 4) {                                        \
            const size_t k = cells < 4 ? 0 : sparr_min_(next, cells - 4);                       \
            turn(vector, SPARR_ROW_);                                                           \
            SPARR_UNROLL_ALL_                                                                   \
            for (size_t i = 0; i < lanes; i++) {                                                \
                const vector v = turned[i % 4];                                                 \
                const four part =                                                               \
                    i < 4 ? SPARR_SHUFFLE_(v, v, (0, 1, 2, 3))                                  \
                          : SPARR_SHUFFLE_(v, v, (lanes - 4, lanes - 3, lanes - 2, lanes - 1)); \
                SPARR_MEMCPY_(places[i] + 4 * k, &part, 16);                                    \
            }                                                                                   \
        }                                                                                       \
        return out;                                                                             \
    }
SPARR_DEFINE_TURN_(sparr_turn_four_, 4, SPARR_TURN_FOURS_)
SPARR_DEFINE_TURN_(sparr_turn_eight_, 8, SPARR_TURN_EIGHTS_)

/* Copies the first `count` lanes out. After each it moves on by that lane's step, so one whose step
 * is 0 is overwritten. It may write one row too many, or 16 bytes if that is more. */
SPARR_INLINE_ void sparr_turn_out_(unsigned char *out, const uint32_t *tile, const uint32_t *steps,
                                   size_t count, size_t cells) {
    for (size_t lane = 0; lane < count; lane += SPARR_VECTOR_BYTES_ / 4)
        out = SPARR_VECTOR_BYTES_ == 32 ? sparr_turn_eight_(out, tile + lane, steps + lane, cells)
                                        : sparr_turn_four_(out, tile + lane, steps + lane, cells);
}

/* Copies four lines of four cells, and makes their columns the lines. The steps are in bytes. */
SPARR_INLINE_ void sparr_transpose_(char *to, size_t to_step, const char *from, size_t from_step) {
    typedef uint32_t four __attribute__((__vector_size__(16), __may_alias__, __aligned__(4)));
#define SPARR_LINE_(i) *(const four *)(from + i * from_step)
    SPARR_TURN_FOURS_(four, SPARR_LINE_);
    SPARR_UNROLL_ALL_
    for (size_t i = 0; i < 4; i++) *(four *)(to + i * to_step) = turned[i];
}
#else
#define SPARR_TURNS_ false
#define sparr_turn_out_(out, tile, steps, count, cells) ((void)(out))
#define sparr_transpose_(to, to_step, from, from_step) ((void)(to), (void)(from))
#endif

/* Makes a visit's copies from a tile, or stores them `back`. An item's last four cells may overlap
 * the four before. */
SPARR_INLINE_ void sparr_turn_visit_(void *tile, const sparr_visit_ *visit, size_t size,
                                     bool back) {
    const size_t stride = visit->stride, cells = SPARR_CELLS_(size);
    for (uint64_t rest = visit->lanes; rest;) {
        const size_t lane = sparr_lowest_(rest), count = sparr_pop_run_(&rest) + 1 - lane,
                     fours = cells >= 4 && SPARR_TURNS_ ? count - count % 4 : 0;
        uint32_t *const lanes = (uint32_t *)tile + visit->slot % 64 + lane;
        char *const rows = (char *)visit->copies + lane * stride;
        for (size_t next = 0; fours && next < cells; next += 4) {
            const size_t k = sparr_min_(next, cells - 4);
            for (size_t i = 0; i < fours; i += 4)
                if (back)
                    sparr_transpose_((char *)(lanes + i + 64 * k), 256, rows + i * stride + 4 * k,
                                     stride);
                else
                    sparr_transpose_(rows + i * stride + 4 * k, stride,
                                     (char *)(lanes + i + 64 * k), 256);
        }
        for (size_t i = fours; i < count; i++)
            if (back)
                sparr_cells_store_(lanes + i, rows + i * stride, size);
            else
                sparr_cells_load_(lanes + i, rows + i * stride, size);
    }
}
