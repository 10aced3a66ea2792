/* A program in four parts, of which those from FIRST to LAST stand in a region of a pragma: one for
 * AVX2, or with -DUNOPTIMISED one that turns optimisation off. TARGET may name another target than
 * AVX2. It is valid C and C++. */
#ifndef TARGET
#define TARGET "avx2"
#endif
#define PRAGMA(text) _Pragma(#text)

#if defined(__clang__) && defined(UNOPTIMISED)
#define ENTER _Pragma("clang optimize off")
#define LEAVE _Pragma("clang optimize on")
#elif defined(__clang__)
#define ENTER PRAGMA(clang attribute push(__attribute__((target(TARGET))), apply_to = function))
#define LEAVE _Pragma("clang attribute pop")
#elif defined(UNOPTIMISED)
#define ENTER _Pragma("GCC push_options") _Pragma("GCC optimize(\"O0\")")
#define LEAVE _Pragma("GCC pop_options")
#else
#define TARGET_PRAGMA(name) PRAGMA(GCC target(name))
#define ENTER _Pragma("GCC push_options") TARGET_PRAGMA(TARGET)
#define LEAVE _Pragma("GCC pop_options")
#endif

#define SPARR_CXX
/* clang-format off */
#if FIRST == 1
ENTER
#endif
#include "sparsearray.h"
#if LAST == 1
LEAVE
#elif FIRST == 2
ENTER
#endif

#define FIELDS(X) X(float, y) X(int, weight)
SPARR_COLUMNS(columns, FIELDS, 100);
SPARR_TILES(tiles, columns_item, 100);
SPARR_BITMAP(rows, columns_item, 100);
SPARR_SWARM(tile_swarm, columns_item, SPARR_PACKED_TILES);
SPARR_SWARM(row_swarm, columns_item, SPARR_BIRTH_ROWS);

#if LAST == 2
LEAVE
#elif FIRST == 3
ENTER
#endif

/* It divides by zero if it sees a slot that was never written. */
static inline bool fall(columns_item *d, const float *by) {
    const int ground = 1 / d->weight;
    return (d->y -= *by) < (float)ground;
}
static inline bool low(columns_item *d, void *under) { return d->y < *(float *)under; }
static inline bool show(float *y, const columns_item *d, const void *ctx) { return (void)ctx, *y = d->y, true; }
SPARR_UPDATE(columns_fall, columns, float, fall);
SPARR_UPDATE(tiles_fall, tiles, float, fall);
SPARR_UPDATE(rows_fall, rows, float, fall);
SPARR_UPDATE(tile_swarm_fall, tile_swarm, float, fall);
SPARR_UPDATE(row_swarm_fall, row_swarm, float, fall);
SPARR_OUTPUT(tiles_show, tiles, float, void, show);

#if LAST == 3
LEAVE
#elif FIRST == 4
ENTER
#endif

int main(void) {
    static columns a;
    static tiles b;
    static rows c;
    static tile_swarm e;
    static row_swarm f;
    float by = 10, shown[100];
    size_t gone = 0;
    for (int i = 0; i < 100; i++) {
        const columns_item d = {(float)i, 2};
        columns_add(&a, d), tiles_add(&b, d), rows_add(&c, d), tile_swarm_add(&e, d), row_swarm_add(&f, d);
    }
    gone += columns_fall(&a, &by) + tiles_fall(&b, &by) + rows_fall(&c, &by);
    gone += tiles_delete_if(&b, low, &by) + rows_delete_if(&c, low, &by);
    SPARR_FOREACH(rows, &c, d) gone += d->y < by;
    gone += tile_swarm_fall(&e, &by) + row_swarm_fall(&f, &by);
    SPARR_FOREACH_VALUE(tile_swarm, &e, id, d) gone += d.y < by;
    SPARR_FOREACH(row_swarm, &f, d) gone += d->y < by;
#ifdef __cplusplus
    sparr::pool<int, 9> pool;
    sparr::tiles<int, 9> numbers;
    sparr::swarm<int> swarm{1};
    pool.emplace(1), numbers.add(1);
    for (const int one : swarm) gone += pool.size() - (size_t)one;
    for (const int one : pool) gone += numbers.update([one](int &i) { return i == one; }) - 1;
#endif
    return gone != 90 || tiles_show(&b, shown, 100, NULL) != 80;
}

#if LAST == 4
LEAVE
#endif
