/* A member of a packed struct may lie across two cells. If it is signed and negative, its sign must
 * not reach the member that comes next. */
#include "sparsearray.h"

#include <stdio.h>

enum { COUNT = 128 };

/* Items of `lead` bytes and then two members, which are stored in a branch. */
#define DEFINE_TRIAL(name, lead)                                                              \
    typedef struct __attribute__((packed, aligned(4))) {                                      \
        uint8_t before[lead];                                                                 \
        int32_t first, second;                                                                \
    } name##_pair;                                                                            \
    SPARR_SWARM(name, name##_pair, SPARR_PACKED_TILES);                                       \
    static inline void name##_born(name##_pair *p, uint32_t i, const void *ctx) {             \
        (void)ctx;                                                                            \
        if (i & 2) p->first = ~(int32_t)i, p->second = ~(int32_t)i;                           \
    }                                                                                         \
    static inline bool name##_step(name##_pair *p, const void *ctx) {                         \
        if (p->second & 1) p->first -= 3, p->second -= 5;                                     \
        return (void)ctx, false;                                                              \
    }                                                                                         \
    static inline bool name##_look(name##_pair *out, const name##_pair *p, const void *ctx) { \
        out->first = p->second - 1, out->second = p->first - 2;                               \
        return (void)ctx, true;                                                               \
    }                                                                                         \
    SPARR_SPAWN(name##_burst, name, void, name##_born);                                       \
    SPARR_UPDATE(name##_run, name, void, name##_step);                                        \
    SPARR_OUTPUT(name##_draw, name, name##_pair, void, name##_look);                          \
    static int name##_fails(void) {                                                           \
        static name pairs;                                                                    \
        static name##_pair drawn[COUNT];                                                      \
        name##_burst(&pairs, COUNT, NULL);                                                    \
        name##_run(&pairs, NULL);                                                             \
        size_t wrong = COUNT - name##_draw(&pairs, drawn, COUNT, NULL);                       \
        for (uint32_t i = 0; i < COUNT; i++) {                                                \
            const int born = i & 2 ? -1 - (int)i : 0, stepped = born & 1;                     \
            wrong += drawn[i].first != born - 5 * stepped - 1 ||                              \
                     drawn[i].second != born - 3 * stepped - 2;                               \
        }                                                                                     \
        name##_free(&pairs);                                                                  \
        if (wrong) printf("at byte %d: %zu items are wrong\n", lead, wrong);                  \
        return wrong != 0;                                                                    \
    }

DEFINE_TRIAL(ints_at_1, 1)
DEFINE_TRIAL(ints_at_2, 2)
DEFINE_TRIAL(ints_at_3, 3)

int main(void) { return ints_at_1_fails() | ints_at_2_fails() | ints_at_3_fails(); }
