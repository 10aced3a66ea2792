/* Every generator, as a program's shared header would hold them. It is valid C and C++. */
#ifndef EVERY_GENERATOR_H
#define EVERY_GENERATOR_H

#include "sparsearray.h"

#define MOTE_FIELDS(X) \
    X(float, x)        \
    X(int16_t, life)   \
    X(uint8_t, kind)   \
    X(uint8_t, layer)
#define MOTE_MEMBER(type, field) type field;
typedef struct {
    MOTE_FIELDS(MOTE_MEMBER)
} mote;

#define GENERATE_WITHOUT_HEAP(prefix)                                   \
    SPARR_BITMAP(prefix##bitmap, mote, 100);                            \
    SPARR_STATIC_CHUNK(prefix##static_chunk, mote, 600);                \
    SPARR_STATIC_CHUNK_SIZED(prefix##small_static_chunk, mote, 100, 8); \
    SPARR_LINKED_LIST(prefix##list, mote, 100);                         \
    SPARR_LINKED_LIST_BITMAP(prefix##list_bitmap, mote, 100);           \
    SPARR_DOUBLE_LINKED_LIST(prefix##double_list, mote, 100);           \
    SPARR_UNORDERED_LINKED_LIST(prefix##unordered, mote, 100);          \
    SPARR_REORDERING(prefix##reordering, mote, 100);                    \
    SPARR_SLOT_MAP(prefix##slot_map, mote, 100);                        \
    SPARR_RUNTIME(prefix##runtime, mote);                               \
    SPARR_RUNTIME_SLOT_MAP(prefix##runtime_map, mote);                  \
    SPARR_TILES(prefix##tiles, mote, 100);                              \
    SPARR_RUNTIME_TILES(prefix##runtime_tiles, mote);                   \
    SPARR_COLUMNS(prefix##columns, MOTE_FIELDS, 100)

#define GENERATE_ALL(prefix)               \
    GENERATE_WITHOUT_HEAP(prefix);         \
    SPARR_CHUNK(prefix##chunk, mote, 600); \
    SPARR_CHUNK_SIZED(prefix##small_chunk, mote, 100, 8)

GENERATE_ALL(shared_);
SPARR_ORDERING(shared_slot_map);
SPARR_ORDERING(shared_columns);
SPARR_ORDERING(shared_tiles);

/* In every_generator.c: calls every public function, and returns how many results were wrong. */
int use_every_generator(shared_bitmap *from_another_file);

#endif
