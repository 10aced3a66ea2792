/* The limit for ColumnSA: the PXS step in hand-written AVX2. It runs holes too, whose values do not
 * matter, so it needs neither a donor nor a mask. */
#define NAME "ColumnSA AVX2 by hand"

#if defined(GAME) || defined(EMBER) || defined(DRIFTER) || !defined(__x86_64__)
#include "particle.h"

#define KIND "library"
#ifdef __x86_64__
#define MISSING "written for PXS particles only"
#else
#define MISSING "no AVX2"
#endif
#include "simulation.h"
#else
#define NOT_RUN (__builtin_cpu_init(), __builtin_cpu_supports("avx2") ? NULL : "no AVX2")
#define UPDATE update_by_hand
#define AVX2 __attribute__((target("avx2")))
struct items;
static inline AVX2 void update_by_hand(struct items *particles);
#include "column_pool.h"

#include <immintrin.h>

/* Moves eight coordinates and returns them. */
static inline AVX2 __m256i move(int32_t *position, const int32_t *speed) {
    const __m256i moved = _mm256_add_epi32(_mm256_load_si256((const __m256i *)position),
                                           _mm256_load_si256((const __m256i *)speed));
    _mm256_store_si256((__m256i *)position, moved);
    return moved;
}

static inline AVX2 void update_by_hand(pool *particles) {
    SPARR_FOREACH_BLOCK(items, particles, block) {
        uint64_t dead = 0;
#pragma GCC unroll 8
        for (size_t lane = 0; lane < 64; lane += 8) {
            const size_t slot = block.first + lane;
            const __m256i x = move(particles->col.x + slot, particles->col.xdir + slot);
            const __m256i y = move(particles->col.y + slot, particles->col.ydir + slot);
            const __m256i gone = _mm256_cmpgt_epi32(_mm256_abs_epi32(_mm256_add_epi32(x, y)),
                                                    _mm256_set1_epi32(PXS_RANGE));
            dead |= (uint64_t)_mm256_movemask_ps(_mm256_castsi256_ps(gone)) << lane;
        }
        for (dead &= block.live; dead; dead &= dead - 1)
            items_delete(particles, block.first + (size_t)__builtin_ctzll(dead));
    }
    _mm256_zeroupper(); /* GCC 12 leaves this out, which slows the SSE code of later containers */
}
#endif
