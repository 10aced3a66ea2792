#include "layouts.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

uint64_t random_state;

size_t below(size_t limit) {
    random_state = random_state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (size_t)((random_state >> 32) * limit >> 32);
}

/* A layout draws from the first few of these, so some have only floats, some only 4-byte members,
 * and some only members that fit a lane. The types that are not C's own are in trial.h. */
static const struct {
    const char *name, *ways[3], *number; /* the ways from a member to its numbers, and their type */
    unsigned width;                      /* of an integer; a pointer has 1 */
} members[] = {
    {"float", {""}, "float", 0},
    {"int32_t", {""}, "int32_t", 32},
    {"uint32_t", {""}, "uint32_t", 32},
    {"uint8_t", {""}, "uint8_t", 8},
    {"int16_t", {""}, "int16_t", 16},
    {"uint64_t", {""}, "uint64_t", 64},
    {"double", {""}, "double", 0},
    {"vec2", {".x", ".y"}, "float", 0},
    {"vec3", {".x", ".y", ".z"}, "float", 0},
    {"prime_pointer", {""}, "prime_pointer", 1},
    {"overlay", {".bytes[3]", ".bytes[4]", ".bytes[7]"}, "uint8_t", 8},
    {"overlay", {".whole"}, "uint64_t", 64},
    {"label", {".at[0]", ".at[21]", ".at[42]"}, "uint8_t", 8},
    {"essay", {".at[0]", ".at[299]"}, "uint8_t", 8},
};
enum { SMALL_MEMBERS = LENGTH(members) - 2 };

static const struct {
    const char *name;
    unsigned width;
} bit_field_types[] = {{"bool", 1},      {"uint8_t", 8},   {"int8_t", 8},    {"uint16_t", 16},
                       {"int16_t", 16},  {"unsigned", 32}, {"int", 32},      {"shade", 32},
                       {"uint64_t", 64}, {"int64_t", 64},  {"uint64_t", 64}, {"int64_t", 64}};

/* The text of one struct's members, and their places. */
typedef struct {
    char text[1024];
    layout inside;
    size_t kinds;       /* how many of `members` it draws from */
    size_t messy_share; /* in eighths, of members that are bit-fields or structs */
    bool in_columns, tight;
} record;

static unsigned type_count;

static void append(record *r, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(r->text + strlen(r->text), sizeof r->text - strlen(r->text), format, arguments);
    va_end(arguments);
}

static void declare(record *r, const char *type, unsigned number) {
    append(r, r->in_columns ? " X(%s, f%u)" : " %s f%u;", type, number);
}

static void list(record *r, unsigned number, const char *way, place p) {
    char path[sizeof p.path + 16];
    snprintf(path, sizeof path, "f%u%s", number, way);
    memcpy(p.path, path, sizeof p.path - 1);
    r->inside.places[r->inside.count++] = p;
}

static void add_plain_member(record *r, unsigned number) {
    const size_t kind = below(r->kinds);
    const unsigned width = members[kind].width;
    place p = {.type = members[kind].number, .width = width, .has_address = true};
    p.sort = width > 1 ? INTEGER : width ? POINTER : FLOATING;
    declare(r, members[kind].name, number);
    for (size_t i = 0; i < 3 && members[kind].ways[i]; i++)
        list(r, number, members[kind].ways[i], p);
}

/* GCC goes wrong on a field that starts inside a byte, and so needs one more byte than its width
 * does, if that byte begins a cell. This gives such a width for a field at that bit, or 0. */
static unsigned overhanging_width(unsigned start) {
    return start % 8 ? 32 - start % 32 + 1 + (unsigned)below(start % 8) : 0;
}

static void add_bits(record *r, unsigned number, const char *type, unsigned width, bool overhangs) {
    append(r, " %s f%u : %u;", type, number, width);
    list(r, number, "", (place){.type = type, .width = width, .overhangs = overhangs});
}

/* Half of the widest fields overhang, after an unnamed one. */
static void add_bit_field(record *r, unsigned number) {
    const size_t kind = below(LENGTH(bit_field_types));
    const unsigned most = bit_field_types[kind].width, start = (unsigned)below(32);
    const unsigned width = most == 64 && below(2) ? overhanging_width(start) : 0;
    if (width) append(r, " uint64_t : 0; uint64_t : %u;", start);
    add_bits(r, number, bit_field_types[kind].name, width ? width : 1 + (unsigned)below(most),
             width != 0);
}

static void add_word(record *r, unsigned number) {
    r->kinds = 3;
    add_plain_member(r, number);
}

/* The last field but one overhangs if it can. GCC's faults show most if it reaches into a last cell
 * that is not whole, and if no bit is spare, so the last field mostly ends on a byte of that cell.
 */
static void add_tight_members(record *r) {
    static const char *const types[] = {"uint32_t", "int32_t", "uint64_t", "int64_t"};
    const bool word_is_first = below(8), mixed = below(4) == 0;
    const unsigned last = 3 + (unsigned)below(2);
    size_t kind = below(LENGTH(types));
    r->tight = true;
    if (word_is_first) add_word(r, 0);
    for (unsigned number = 1, start = 0; number <= last; number++) {
        if (mixed) kind = below(LENGTH(types));
        const unsigned most = kind < 2 ? 32 : 64;
        unsigned width = overhanging_width(start);
        if (width && width + 32 <= most && below(4) == 0) width += 32;
        const bool overhangs = width && width <= most && (number == last - 1 || below(8) == 0);
        if (!overhangs) width = 1 + (unsigned)below(below(4) ? 31 : most);
        if (!overhangs && number == last && below(8))
            width = 8 * (1 + (unsigned)below(3)) - start % 8;
        add_bits(r, number, types[kind], width, overhangs);
        start += width;
    }
    if (!word_is_first) add_word(r, 0);
}

static void add_members(record *r, size_t count, int depth);

/* Prints a struct or a union, packed in one of several ways or not at all, and returns its number.
 * Only the last member of a union is used. */
static unsigned print_type(record *r, bool is_union) {
    static const struct {
        const char *attribute;
        int pragma;
    } packings[] = {{" __attribute__((packed))", 0},
                    {"", 1},
                    {"", 2},
                    {"", 4},
                    {" __attribute__((packed, aligned(4)))", 0},
                    {"", 0}};
    enum { TO_THE_BYTE = 2, UNPACKED = LENGTH(packings) - 1 };
    size_t how = UNPACKED;
    if (r->tight)
        how = below(below(4) ? TO_THE_BYTE : LENGTH(packings));
    else if (r->messy_share && below(2))
        how = below(UNPACKED);

    if (packings[how].pragma) printf("#pragma pack(push, %d)\n", packings[how].pragma);
    printf("typedef %s%s {%s%s } type_%u;\n", is_union ? "union" : "struct",
           packings[how].attribute, is_union ? " double unused;" : "", r->text, type_count);
    if (packings[how].pragma) printf("#pragma pack(pop)\n");
    for (size_t i = 0; how != UNPACKED && i < r->inside.count; i++)
        r->inside.places[i].has_address = false;
    return type_count++;
}

static void nest(record *r, unsigned number, record *inner, bool is_union) {
    char text[sizeof inner->inside.places[0].path + 1];
    snprintf(text, sizeof text, "type_%u", print_type(inner, is_union));
    declare(r, text, number);
    for (size_t i = 0; i < inner->inside.count; i++) {
        snprintf(text, sizeof text, ".%s", inner->inside.places[i].path);
        list(r, number, text, inner->inside.places[i]);
    }
}

static void add_inner_type(record *r, unsigned number, int depth) { /* NOLINT(misc-no-recursion) */
    record inner = {.kinds = SMALL_MEMBERS, .messy_share = 6};
    const bool is_union = below(5) == 0;
    if (!is_union && below(2))
        add_tight_members(&inner);
    else
        add_members(&inner, is_union ? 1 : 2 + below(3), depth + 1);
    nest(r, number, &inner, is_union);
}

/* A column cannot be a bit-field, but it may be a struct that has some. */
static void add_members(record *r, size_t count, int depth) { /* NOLINT(misc-no-recursion) */
    for (unsigned number = 0; number < count; number++) {
        if (below(8) >= r->messy_share)
            add_plain_member(r, number);
        else if (r->in_columns || (depth < 2 && below(4) == 0))
            add_inner_type(r, number, depth);
        else
            add_bit_field(r, number);
    }
}

/* The last plain member ensures that there is a number to work on, even among pointers. */
static void add_any_members(record *r, bool large) {
    static const size_t tame_kinds[] = {1, 3, 3, 7, 8, 9, LENGTH(members)};
    static const size_t messy_shares[] = {0, 0, 3, 6, 8, 8};
    r->messy_share = large ? PICK(messy_shares) : 6;
    r->kinds = r->messy_share ? SMALL_MEMBERS : PICK(tame_kinds);
    add_members(r, 1 + below(!large ? 2 : r->in_columns && r->messy_share ? 3 : 7), large ? 0 : 1);

    r->inside.only_floats = r->kinds == 1;
    r->kinds = r->inside.only_floats ? 1 : 5;
    add_plain_member(r, 9);

    r->inside.has_divisor = large;
    if (large)
        append(r, r->in_columns ? " X(%s, never_zero)" : " %s never_zero;",
               r->messy_share && below(2) ? "int16_t" : "int32_t");
}

unsigned print_struct(shape s, layout *inside) {
    record r = {.in_columns = false};
    if (s == TIGHT)
        add_tight_members(&r);
    else if (s == ONE_WORD)
        add_word(&r, 0);
    else
        add_any_members(&r, s == LARGE);
    const unsigned type = print_type(&r, false);
    *inside = r.inside;
    return type;
}

void print_fields(unsigned id, shape s, layout *inside) {
    record r = {.in_columns = true}, inner = {.in_columns = false};
    if (s == TIGHT) {
        if (below(2)) add_word(&r, 0);
        add_tight_members(&inner);
        nest(&r, 1, &inner, false);
    } else {
        add_any_members(&r, s == LARGE);
    }
    printf("#define FIELDS_%u(X)%s\n", id, r.text);
    *inside = r.inside;
}
