/* Kernels on ColumnSA, for tools/check-simd. */
#include "sparsearray.h"

#include <math.h>

typedef struct {
    float x, y, z;
} vec3;

#define FLAT(X) \
    X(float, y) \
    X(float, dy)
#define NESTED(X) \
    X(vec3, pos)  \
    X(vec3, vel)
SPARR_COLUMNS(flat, FLAT, 1024);
SPARR_COLUMNS(nested, NESTED, 1024);

static inline bool fall(flat_item *s, const float *dt) {
    return (s->y += s->dy * *dt) < 0;
}

static inline bool fly(nested_item *s, const float *step) {
    const float dt = *step;
    s->pos = (vec3){s->pos.x + s->vel.x * dt, s->pos.y + s->vel.y * dt, s->pos.z + s->vel.z * dt};
    return s->pos.y < 0;
}

SPARR_UPDATE(flat_step, flat, float, fall);
void wholly(flat *a, float dt) { flat_step(a, &dt); }

SPARR_UPDATE(nested_step, nested, float, fly);
void partly(nested *a, float dt) { nested_step(a, &dt); }

/* GCC copies the loop for each side of the option, and vectorises the copy without the call. */
static inline bool swing(flat_item *s, const int *swings) {
    if (*swings) s->dy = sinf(s->y);
    return (s->y += s->dy) < 0;
}
SPARR_UPDATE(flat_swing, flat, int, swing);
void optionally(flat *a, int swings) { flat_swing(a, &swings); }
