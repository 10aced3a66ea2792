/* What SPARR_TRANSFORM writes to, and the user's function that fills it. */
#ifndef SPARR_KERNEL_OUTPUT_H_
#define SPARR_KERNEL_OUTPUT_H_

#include "../base/attributes.h"

/* The user's function, wrapped so that it needs no types. `in_lanes` says that the call is in a
 * loop that is meant to vectorise. */
typedef void (*sparr_transform_)(void *out, const void *item, const void *ctx, bool in_lanes);

typedef struct {
    unsigned char *elements;
    size_t size;       /* of one element */
    size_t count, max; /* how many are filled, and how many may be */
} sparr_output_;

SPARR_INLINE_ sparr_output_ sparr_output_of_(void *elements, size_t size, size_t max) {
    const sparr_output_ out = {(unsigned char *)elements, size, 0, max};
    return out;
}

/* The element that is `ahead` places past the last filled one. */
SPARR_INLINE_ void *sparr_output_at_(const sparr_output_ *out, size_t ahead) {
    return out->elements + (out->count + ahead) * out->size;
}

#endif /* SPARR_KERNEL_OUTPUT_H_ */
