/* Large items beside small ones, so that the library's helpers see more than one size. */
#include "sparsearray.h"

#define DEFINE_SWARM(name, bytes)                                       \
    typedef struct {                                                    \
        float x, dx, unused[(bytes) / 4 - 2];                           \
    } name##_mote;                                                      \
    static inline bool name##_moves(name##_mote *m, const float *end) { \
        return (m->x += m->dx) > *end;                                  \
    }                                                                   \
    SPARR_SWARM(name, name##_mote, SPARR_PACKED_TILES);                 \
    SPARR_UPDATE(name##_update, name, float, name##_moves);             \
    size_t name##_frame(name *a, const float *end) { return name##_update(a, end); }

DEFINE_SWARM(small, 16)
DEFINE_SWARM(large, 256)
DEFINE_SWARM(largest, 512)
