/* Maths for kernels. There is no branch, and no call to libm, so each function vectorises. There is
 * no estimate instruction either, so each gives the same bits on every processor. The polynomials
 * are minimax fits. Rounding is done by conversion, which -ffast-math cannot remove. */
#pragma once

#include "select.h"

#define SPARR_SIGN_ UINT32_C(0x80000000)
#define SPARR_INFINITY_ UINT32_C(0x7f800000)

SPARR_INLINE_ float sparr_abs_(float x) {
    return sparr_float_of_(sparr_float_bits_(x) & ~SPARR_SIGN_);
}

/* Negates x if the highest bit of `sign` is set. */
SPARR_INLINE_ float sparr_flip_(float x, uint32_t sign) {
    return sparr_float_of_(sparr_float_bits_(x) ^ (sign & SPARR_SIGN_));
}

/* Clamps to [0, 1]. The parentheses, here and below, pick the function for floats. */
SPARR_INLINE_ float sparr_saturate_(float x) { return (sparr_clamp)(x, 0.0f, 1.0f); }

/* Goes from a to b as t goes from 0 to 1, and on past them. At 1 it may miss b by a rounding. */
SPARR_INLINE_ float sparr_lerp(float a, float b, float t) { return a + (b - a) * t; }

/* The greatest whole number that is not above x. It keeps -0, infinities and NaN. */
SPARR_INLINE_ float sparr_floor(float x) {
    const bool fits = sparr_abs_(x) < 8388608.0f;
    const float part = sparr_blend_(fits, x, 0);
    const int32_t cut = (int32_t)part;
    const float whole = (float)(cut - (int32_t)((float)cut > part));
    return sparr_blend_(fits, sparr_flip_(sparr_abs_(whole), sparr_float_bits_(x)), x);
}

/* Whether x is above 0 and finite. */
SPARR_INLINE_ bool sparr_has_root_(float x) {
    return sparr_float_bits_(x) - 1 < SPARR_INFINITY_ - 1;
}

/* Halving the exponent guesses 1 / sqrt(x) at most 9% too high, and exactly at each power of 4. */
SPARR_INLINE_ float sparr_guess_rsqrt_(float x) {
    return sparr_float_of_(UINT32_C(0x5f400000) - (sparr_float_bits_(x) >> 1));
}

/* 1 / sqrt(x), with a relative error under 1e-6. It gives 0 for x <= 0, infinity and NaN. */
SPARR_INLINE_ float sparr_rsqrt(float x) {
    const bool usual = sparr_has_root_(x);
    /* Scaling makes a denormal normal, and keeps the square of the guess so. */
    const float scale = sparr_blend_(x < 1, 4096.0f, 1 / 4096.0f);
    const float s = sparr_blend_(usual, x, 0) * scale * scale;
    const float guess = sparr_guess_rsqrt_(s), e = s * guess * guess - 1;
    const float p = -0.49998658f + e * (0.37427784f + e * (-0.30019511f + e * 0.18702627f));
    return sparr_blend_(s > 0, guess * scale * (1 + e * p), 0);
}

/* The square root, which is exact if a float can hold it, and otherwise has a relative error under
 * 1e-6. It gives 0 for x <= 0 and NaN. */
SPARR_INLINE_ float sparr_sqrt(float x) {
    /* Scaling by 2^64 or 2^-64 keeps each step clear of denormals and of overflow. */
    const float big = 4294967296.0f, scale = sparr_blend_(x < 1, big * big, 1 / (big * big));
    const float s = sparr_blend_(sparr_has_root_(x), x, 0) * scale;
    const float guess = sparr_guess_rsqrt_(s), rough = s * guess, w = rough * guess;
    const float p = 1.7972302f + w * (-1.0993323f + w * 0.30205427f), near_root = rough * p;
    /* That is within 5e-5, from where a step of Newton's method leaves less than a rounding. */
    const float root = near_root + (s - near_root * near_root) * (guess * 0.5f * p);
    const float unscaled = root * sparr_blend_(x < 1, 1 / big, big);
    return sparr_blend_(sparr_float_bits_(x) == SPARR_INFINITY_, x, unscaled);
}

/* The sine of x, or its cosine, from a sine within a quarter turn of 0. Pi is taken off in two
 * parts, of which the first is short enough to multiply exactly. */
SPARR_INLINE_ float sparr_wave_(float x, bool cosine) {
    const float angle = sparr_blend_(sparr_abs_(x) < 4194304.0f, x, 0), a = sparr_abs_(angle);
    const int32_t n = (int32_t)(cosine ? a * 0.31830989f : a * 0.31830989f + 0.5f);
    const float halves = cosine ? (float)n + 0.5f : (float)n;
    const float r = a - halves * 3.140625f - halves * 9.6765359e-4f, q = r * r;
    const float s = r + r * q * (-0.16665681f + q * (8.3123627e-3f + q * -1.8487e-4f));
    const uint32_t sign = (uint32_t)n << 31 ^ (cosine ? SPARR_SIGN_ : sparr_float_bits_(angle));
    return sparr_flip_((sparr_min)(sparr_abs_(s), 1.0f), sparr_float_bits_(s) ^ sign);
}

/* Each takes radians, stays in [-1, 1], and has an error under 1e-5 for |x| <= 100. An angle of
 * 2^22 or more in size, or NaN, counts as 0. */
SPARR_INLINE_ float sparr_sin(float x) { return sparr_wave_(x, false); }
SPARR_INLINE_ float sparr_cos(float x) { return sparr_wave_(x, true); }

/* The angle of the point (x, y), in [-pi, pi], with an error under 1e-5. Zeros and infinities give
 * what they do in atan2, and NaN gives 0. */
SPARR_INLINE_ float sparr_atan2(float y, float x) {
    const float across = sparr_abs_(x), up = sparr_abs_(y);
    const bool steep = up > across, flat = up < across, apart = steep | flat;
    const float low = sparr_blend_(steep, across, up), high = sparr_blend_(steep, up, across);
    /* A tie is not divided, since it may be of zeros or of infinities. */
    const float tie = sparr_blend_(low > 0, 1, 0);
    const float z = sparr_blend_(apart, low, tie) / sparr_blend_(apart, high, 1), q = z * z;
    const float p = 0.19518233f + q * (-0.11981721f + q * (0.055804082f + q * -0.012807477f));
    const float eighth = z + z * q * (-0.33296591f + q * p);
    const float quarter = sparr_abs_(sparr_blend_(steep, 1.5707963f, 0) - eighth);
    const float half =
        sparr_abs_(sparr_blend_(sparr_float_bits_(x) >> 31, 3.1415927f, 0) - quarter);
    return sparr_blend_(steep | (up <= across), sparr_flip_(half, sparr_float_bits_(y)), 0);
}

/* e to the x, with a relative error under 1e-5. It overflows to infinity, and gives 0 for NaN and
 * in place of a denormal, which would be slow. */
SPARR_INLINE_ float sparr_exp(float x) {
    const bool over = x > 88.722832f, usual = (x >= -87.336541f) & !over;
    const float a = sparr_blend_(usual, x, 0);
    const int32_t n = (int32_t)(a * 1.442695f + 128.5f) - 128;
    const float r = a - (float)n * 0.69314718f;
    const float p = 1 + r * (0.99996677f + r * (0.50003018f + r * (0.16787594f + r * 0.04151392f)));
    const float power = sparr_float_of_(sparr_float_bits_(p) + ((uint32_t)n << 23));
    return sparr_blend_(usual, power, sparr_float_of_(SPARR_INFINITY_ & (0 - (uint32_t)over)));
}

/* A random number in [0, 1). It steps the seed, which may start at any value. Neighbouring seeds
 * give unrelated streams. It is not for secrets. */
SPARR_INLINE_ float sparr_random(uint32_t *seed) {
    /* All seeds lie on one cycle. The step is the inverse of 2^32 over the golden ratio, which
     * spreads neighbours evenly round it. The factors are the fractions of the roots of 2 and 3. */
    uint32_t bits = *seed += UINT32_C(0x144cbc89);
    bits = (bits ^ bits >> 16) * UINT32_C(0x6a09e667);
    bits = (bits ^ bits >> 15) * UINT32_C(0xbb67ae85);
    return (float)(int32_t)((bits ^ bits << 13) >> 8) * (1 / 16777216.0f);
}

/* Interpolates `count` evenly spaced keys, from the first at t <= 0 or NaN to the last at t >= 1.
 * It gives 0, and reads no key, if count < 1. It uses only the first 2^24 keys. */
SPARR_INLINE_ float sparr_curve(const float *keys, int count, float t) {
    static const float none = 0;
    const float *const from = count > 0 ? keys : &none;
    const float at = sparr_saturate_(t) * ((sparr_clamp)((float)count, 1.0f, 16777216.0f) - 1);
    const int32_t i = (int32_t)at, next = i + (int32_t)(at > (float)i);
    return sparr_lerp(from[i], from[next], at - (float)i);
}

SPARR_INLINE_ uint32_t sparr_channel_(float x) {
    return (uint32_t)(int32_t)(sparr_saturate_(x) * 255 + 0.5f);
}

/* Clamps each channel to [0, 1] and rounds it to a byte, with red the lowest. NaN gives 0. */
SPARR_INLINE_ uint32_t sparr_rgba(float r, float g, float b, float a) {
    return sparr_channel_(r) | sparr_channel_(g) << 8 | sparr_channel_(b) << 16 |
           sparr_channel_(a) << 24;
}
