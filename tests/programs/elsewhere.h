#ifndef ELSEWHERE_H
#define ELSEWHERE_H

#include <stdint.h>

#pragma GCC diagnostic ignored "-Wpsabi"

void play_a_sound(uint32_t number);
uint32_t take_sounds(void);

/* Passed in a register by code for AVX, and in memory by other code. */
typedef float eight_floats __attribute__((vector_size(32)));
float sum_elsewhere(eight_floats v) __attribute__((const));
float sum_loudly(eight_floats v);
eight_floats count_from(float first) __attribute__((const));

#endif
