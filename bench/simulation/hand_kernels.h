/* The step and the draw of the PXS and game particles in hand-written AVX2, on eight neighbouring
 * lanes of a tile. */
#include <immintrin.h>

#define AVX2 static inline __attribute__((target("avx2,bmi,bmi2,popcnt,lzcnt")))

/* A field's eight values, where `lanes` points to those of the first field. */
#define FIELD(type, field) (*(type *)(lanes + 64 * (offsetof(particle, field) / 4)))

/* step_eight gives a bit for each particle that dies. */
#ifdef GAME
AVX2 uint32_t step_eight(uint32_t *lanes) {
    const float dt = 1.0F / 60, gravity = -9.81F * dt, drag = 0.99F;
    FIELD(__m256, x) += (FIELD(__m256, dx) *= drag) * dt;
    FIELD(__m256, y) += (FIELD(__m256, dy) = (FIELD(__m256, dy) + gravity) * drag) * dt;
    FIELD(__m256, z) += (FIELD(__m256, dz) *= drag) * dt;
    const __m256 life = FIELD(__m256, life) -= dt;
    return (uint32_t)_mm256_movemask_ps(_mm256_cmp_ps(life, _mm256_setzero_ps(), _CMP_LE_OQ));
}

AVX2 void draw_eight(vertex *out, const uint32_t *lanes) {
    const __m256 x = FIELD(const __m256, x), y = FIELD(const __m256, y), z = FIELD(const __m256, z),
                 colour = FIELD(const __m256, colour);
    const __m256 fronts[2] = {_mm256_unpacklo_ps(x, y), _mm256_unpackhi_ps(x, y)},
                 backs[2] = {_mm256_unpacklo_ps(z, colour), _mm256_unpackhi_ps(z, colour)};
#pragma GCC unroll 2
    for (size_t i = 0; i < 2; i++, out += 2) {
        _mm256_storeu2_m128(&out[4].x, &out[0].x, _mm256_shuffle_ps(fronts[i], backs[i], 0x44));
        _mm256_storeu2_m128(&out[5].x, &out[1].x, _mm256_shuffle_ps(fronts[i], backs[i], 0xee));
    }
}
#else
AVX2 uint32_t step_eight(uint32_t *lanes) {
    const __m256i x = FIELD(__m256i, x) = _mm256_add_epi32(FIELD(__m256i, x), FIELD(__m256i, xdir)),
                  y = FIELD(__m256i, y) = _mm256_add_epi32(FIELD(__m256i, y), FIELD(__m256i, ydir));
    const __m256i distance = _mm256_abs_epi32(_mm256_add_epi32(x, y));
    return (uint32_t)_mm256_movemask_ps(
        _mm256_castsi256_ps(_mm256_cmpgt_epi32(distance, _mm256_set1_epi32(PXS_RANGE))));
}

AVX2 void draw_eight(vertex *out, const uint32_t *lanes) {
    const __m256i x = FIELD(const __m256i, x), y = FIELD(const __m256i, y);
    _mm256_storeu2_m128i((__m128i *)(out + 4), (__m128i *)out, _mm256_unpacklo_epi32(x, y));
    _mm256_storeu2_m128i((__m128i *)(out + 6), (__m128i *)(out + 2), _mm256_unpackhi_epi32(x, y));
}
#endif
