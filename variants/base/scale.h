/* A scale maps each slot to a position: origin + slot * stride. A loop's cursor counts in
 * positions, and the loop picks the scale, so that a position is a slot or an item's address.
 * Stepping an address directly is up to a quarter faster than working it out from the slot for each
 * item. */
#ifndef SPARR_BASE_SCALE_H_
#define SPARR_BASE_SCALE_H_

#include "attributes.h"

typedef struct {
    uintptr_t origin;
    size_t stride;
} sparr_scale_;

SPARR_INLINE_ sparr_scale_ sparr_scale_of_(uintptr_t origin, size_t stride) {
    const sparr_scale_ scale = {origin, stride};
    return scale;
}

SPARR_INLINE_ uintptr_t sparr_position_of_(sparr_scale_ scale, size_t slot) {
    return scale.origin + slot * scale.stride;
}

SPARR_INLINE_ size_t sparr_slot_at_(sparr_scale_ scale, uintptr_t position) {
    return (size_t)(position - scale.origin) / scale.stride;
}

#endif /* SPARR_BASE_SCALE_H_ */
