/* Writes a C program of random item types and functions, which trial.c then holds to plain calls.
 * The same arguments give the same program everywhere. Each type takes every path that its array
 * has, or in a lean program is small and takes one or two.
 * Usage: writer SEED COUNT full|lean */
#include "functions.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SWARM = 1, TILES = 2, COLUMNS = 4, ANY = 7 };

typedef struct {
    const char *name;
    unsigned families;
} feature;

static const feature arrays[] = {{"PACKED_TILES", SWARM},
                                 {"TILES", TILES},
                                 {"STABLE_TILES", SWARM},
                                 {"COLUMNS", COLUMNS},
                                 {"BIRTH_TILES", SWARM}};
static const feature rows[] = {
    {"PACKED_ROWS", SWARM}, {"BIRTH_ROWS", SWARM}, {"STABLE_ROWS", SWARM}};

/* The kernels come first. Each costs the compiler several times as much as another path. */
static const feature paths[] = {{"UPDATE", ANY},
                                {"MARK", ANY},
                                {"OUTPUT", ANY},
                                {"SPAWN", SWARM},
                                {"GET", ANY},
                                {"SET", ANY},
                                {"EDIT", ANY},
                                {"ADD", ANY},
                                {"ADD_MANY", ANY},
                                {"PACK", ANY},
                                {"DELETE_IF", SWARM | TILES},
                                {"SORT", TILES | COLUMNS},
                                {"VALUES", SWARM}};
enum { KERNELS = 4 };

static bool lean;

/* Gives the bit of a path from `first` up to `end` that the family has. */
static unsigned any_path(size_t first, size_t end, unsigned family) {
    for (;;) {
        const size_t i = first + below(end - first);
        if (paths[i].families & family) return 1U << i;
    }
}

static unsigned choose_paths(unsigned family) {
    unsigned chosen = 0;
    if (lean) {
        if (below(2)) chosen = any_path(0, KERNELS, family);
        if (!chosen || below(4) == 0) chosen |= any_path(KERNELS, LENGTH(paths), family);
        return chosen;
    }
    for (size_t i = 0; i < LENGTH(paths); i++)
        if (paths[i].families & family) chosen |= 1U << i;
    return chosen;
}

static void print_paths(unsigned id, unsigned family) {
    const unsigned chosen = choose_paths(family);
    if (chosen & 3)
        printf("SPARR_UPDATE(pool_%u_run, pool_%u, world, pool_%u_step);\n", id, id, id);
    for (size_t i = 0; i < LENGTH(paths); i++)
        if (chosen >> i & 1)
            printf("TRY_%s(pool_%u, %s)\n", paths[i].name, id, family == SWARM ? "SWARM" : "FIXED");
    printf("path *const pool_%u_paths[PATHS] = {", id);
    for (size_t i = 0; i < LENGTH(paths); i++)
        if (chosen >> i & 1) printf("[%s] = pool_%u_%s, ", paths[i].name, id, paths[i].name);
    printf("};\n");
}

static void print_lister(unsigned id, const char *type, const layout *of) {
    printf("static void pool_%u_list_%s(const void *object) {\n", id, type);
    printf("    const pool_%u_%s *const r = object;\n", id, type);
    if (of->has_divisor) printf("    take_in(\"never_zero\", r->never_zero);\n");
    for (const place *p = of->places; p < of->places + of->count; p++)
        printf("    take_in%s(\"%s\", %sr->%s);\n", p->sort == FLOATING ? "_float" : "", p->path,
               p->sort == POINTER ? "(uintptr_t)" : "", p->path);
    printf("}\n");
}

static void print_randomiser(unsigned id, const layout *item) {
    printf("static void pool_%u_randomise(void *item) {\n    pool_%u_item *const r = item;\n", id,
           id);
    if (item->has_divisor) printf("    r->never_zero = 1 + draw() %% 128;\n");
    for (const place *p = item->places; p < item->places + item->count; p++)
        printf("    r->%s = %s;\n", p->path,
               p->sort == POINTER    ? "primes + draw() % 8"
               : p->sort == FLOATING ? "draw() % 128"
                                     : "draw()");
    printf("}\n");
}

static void print_array(unsigned id, const feature *array, shape s, layout *item) {
    if (array->families == COLUMNS) {
        print_fields(id, s, item);
        printf("SPARR_COLUMNS(pool_%u, FIELDS_%u, SLOTS);\n", id, id);
    } else if (array->families == TILES) {
        printf("SPARR_TILES(pool_%u, type_%u, SLOTS);\n", id, print_struct(s, item));
    } else {
        printf("SPARR_SWARM(pool_%u, type_%u, SPARR_%s);\n", id, print_struct(s, item),
               array->name);
    }
}

/* The arrays take turns. Rows have no cells, so they are rare. */
static void print_trial(unsigned id) {
    static const shape element_shapes[] = {ONE_WORD, ONE_WORD, TIGHT, TIGHT, SMALL};
    static layout item, other;
    const feature *const array =
        !lean && id % 16 == 15 ? &PICK(rows) : &arrays[id % LENGTH(arrays)];
    const char *const family = array->families == SWARM ? "SWARM" : "FIXED";
    const shape s = below(3) ? TIGHT : lean || below(4) == 0 ? SMALL : LARGE;
    const layout *const element = below(4) ? &other : &item;

    print_array(id, array, s, &item);
    if (element == &item)
        printf("typedef pool_%u_item pool_%u_element;\n", id, id);
    else
        printf("typedef type_%u pool_%u_element;\n", print_struct(PICK(element_shapes), &other),
               id);
    print_functions(id, &item, element, s == LARGE || below(8) == 0);

    printf("#ifdef PLAIN\n");
    print_lister(id, "item", &item);
    print_lister(id, "element", element);
    print_randomiser(id, &item);
    printf("TRIAL(pool_%u, %s, \"%s\")\n#else\n", id, family, array->name);
    print_paths(id, array->families);
    printf("#endif\n\n");
}

int main(int argc, char **argv) {
    lean = argc == 4 && strcmp(argv[3], "lean") == 0;
    if (argc != 4 || (!lean && strcmp(argv[3], "full") != 0))
        return fputs("Usage: writer SEED COUNT full|lean\n", stderr), 2;
    const unsigned seed = (unsigned)strtoul(argv[1], NULL, 10),
                   count = (unsigned)strtoul(argv[2], NULL, 10), first = seed * count;
    random_state = seed;

    printf("#include \"sparsearray.h\"\n#include \"paths.h\"\n\n");
    for (unsigned id = first; id < first + count; id++) print_trial(id);
    printf("#ifdef PLAIN\nconst trial *const trials[] = {");
    for (unsigned id = first; id < first + count; id++) printf("&pool_%u_trial, ", id);
    printf("NULL};\n#endif\n");
    return 0;
}
