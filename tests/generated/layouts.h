/* Random item types for writer.c, and the random numbers that both draw. */
#ifndef LAYOUTS_H
#define LAYOUTS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define LENGTH(array) (sizeof(array) / sizeof *(array))
#define PICK(array) (array)[below(LENGTH(array))]

extern uint64_t random_state;
size_t below(size_t limit);

/* One number or pointer within an item. */
typedef struct {
    char path[48]; /* from the item, such as f2.m0[1] */
    const char *type;
    unsigned width; /* in bits, of an integer */
    enum { INTEGER, FLOATING, POINTER } sort;
    bool has_address; /* false for a bit-field, and in a packed struct */
    bool overhangs;   /* see overhanging_width */
} place;

typedef struct {
    place places[256];
    size_t count;
    bool only_floats;
    bool has_divisor; /* the integer never_zero, which is not among the places */
} layout;

typedef enum {
    TIGHT, /* a word and three or four bit-fields */
    SMALL, /* up to three members of any sort */
    LARGE, /* up to nine */
    ONE_WORD
} shape;

/* Prints the types that it needs and then the struct type_N, lists its places, and returns N. */
unsigned print_struct(shape s, layout *inside);

/* The same for the macro FIELDS_ID of a ColumnSA. */
void print_fields(unsigned id, shape s, layout *inside);

#endif
