/* Functions whose bodies a kernel's compiler cannot see, unless it optimises at link time. */
#include "elsewhere.h"

static uint32_t sounds;

void play_a_sound(uint32_t number) { sounds = sounds * 31 + number; }

uint32_t take_sounds(void) {
    const uint32_t so_far = sounds;
    sounds = 0;
    return so_far;
}

float sum_elsewhere(eight_floats v) { return v[0] + v[3] + v[4] + v[7]; }

float sum_loudly(eight_floats v) {
    play_a_sound(1);
    return sum_elsewhere(v);
}

eight_floats count_from(float first) { return first + (eight_floats){0, 1, 2, 3, 4, 5, 6, 7}; }
