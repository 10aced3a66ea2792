/* Global swarms that a program never frees. A leak checker must find a pointer to the start of each
 * of their blocks. */
#include "sparsearray.h"

typedef struct {
    char bytes[100];
} __attribute__((aligned(128))) bulky;

#define GROW(name, T, kind)                                            \
    SPARR_SWARM(name, T, kind);                                        \
    name all_##name;                                                   \
    static bool grow_##name(void) {                                    \
        static const T blank;                                          \
        for (int i = 0; i < 1000; i++) name##_add(&all_##name, blank); \
        return name##_reserve(&all_##name, 5000);                      \
    }                                                                  \
    struct name

GROW(packed_rows, char, SPARR_PACKED_ROWS);
GROW(birth_rows, bulky, SPARR_BIRTH_ROWS);
GROW(stable_rows, int, SPARR_STABLE_ROWS);
GROW(packed_tiles, int, SPARR_PACKED_TILES);
GROW(birth_tiles, double, SPARR_BIRTH_TILES);
GROW(stable_tiles, char, SPARR_STABLE_TILES);

SPARR_RUNTIME(runtime, bulky);
SPARR_RUNTIME_TILES(runtime_tiles, int);
SPARR_CHUNK(chunks, bulky, 1000);
runtime *all_runtime;
runtime_tiles *all_runtime_tiles;
chunks all_chunks;

int main(void) {
    all_runtime = runtime_create(100);
    all_runtime_tiles = runtime_tiles_create(100);
    return !(all_runtime && all_runtime_tiles && chunks_new(&all_chunks) && grow_packed_rows() &&
             grow_birth_rows() && grow_stable_rows() && grow_packed_tiles() && grow_birth_tiles() &&
             grow_stable_tiles());
}
