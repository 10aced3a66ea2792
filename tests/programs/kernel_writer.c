/* Writes a C program of random item layouts and pure kernels, which kernel_trial.h then holds to
 * their scalar results. The same seed gives the same program everywhere.
 * Usage: kernel_writer SEED COUNT */
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#define LENGTH(array) (sizeof(array) / sizeof *(array))

typedef struct {
    const char *name;
    const char *members[3]; /* the ways from a field to one of its numbers */
    const char *number;     /* the type of those */
    bool floating;
} field_type;

/* A layout draws from the first few of these, so some have only floats, some only 4-byte fields,
 * some only fields that fit a lane, and the rest a mix of everything. */
static const field_type types[] = {
    {"float", {""}, "float", true},
    {"int32_t", {""}, "int32_t", false},
    {"uint32_t", {""}, "uint32_t", false},
    {"uint8_t", {""}, "uint8_t", false},
    {"int16_t", {""}, "int16_t", false},
    {"uint64_t", {""}, "uint64_t", false},
    {"double", {""}, "double", true},
    {"vec2", {".x", ".y"}, "float", true},
    {"vec3", {".x", ".y", ".z"}, "float", true},
    {"label", {".at[0]", ".at[21]", ".at[42]"}, "uint8_t", false},
    {"essay", {".at[0]", ".at[299]"}, "uint8_t", false},
};
static const size_t type_limits[] = {1, 3, 3, 3, 7, 8, 9, LENGTH(types)};

typedef struct {
    char text[32];
    const field_type *type;
} place;

static uint64_t random_state;
static const field_type *fields[8];
static size_t field_count;

static size_t below(size_t limit) {
    random_state = random_state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (size_t)((random_state >> 32) * limit >> 32);
}

static place place_of(size_t field, const char *member) {
    place p = {"", fields[field]};
    snprintf(p.text, sizeof p.text, "r->f%u%s", (unsigned)field, member);
    return p;
}

/* One of the row's numbers. */
static place any_place(void) {
    const size_t field = below(field_count);
    size_t member = below(3);
    while (!fields[field]->members[member]) member--;
    return place_of(field, fields[field]->members[member]);
}

/* Prints a statement in which $a, $b and $c stand for three of the row's numbers, $T for the type
 * of $a, and $n for a small constant. */
static void print_statement(const char *pattern, const place places[3]) {
    printf("    { ");
    for (; *pattern; pattern++) {
        if (*pattern != '$')
            putchar(*pattern);
        else if (*++pattern == 'T')
            printf("%s", places[0].type->number);
        else if (*pattern == 'n')
            printf("%u", (unsigned)below(9) + 1);
        else
            printf("%s", places[*pattern - 'a'].text);
    }
    printf(" }\n");
}

/* Floats only ever grow by a little, and WHOLE gives a small number, so nothing overflows. */
static const char *const arithmetic[] = {
    "$a = ($T)(WHOLE($b) * $n + w->shift);",
    "$a = ($T)(WHOLE($a) + WHOLE($b) - WHOLE($c) / $n + 200);",
    "const uint8_t byte = (uint8_t)(WHOLE($b) + 250); $a = ($T)(byte >> 1);",
};
static const char *const float_arithmetic[] = {
    "$a = $a * w->drag + $n;",
    "$a += ($T)WHOLE($b) * 0.25F;",
};
static const char *const plain_floats[] = {
    "$a = $a * w->drag + $b * 0.25F;",
    "$a -= w->drag * $n;",
};
static const char *const tangles[] = {
    /* Local arrays, indexed by the row. */
    "$T pair[2]; const int swap = WHOLE($b) > WHOLE($c); pair[swap] = $a; pair[1 - swap] = $n; "
    "$a = pair[0];",
    "int32_t pair[2]; const int swap = WHOLE($a) > WHOLE($b); pair[swap] = WHOLE($a); "
    "pair[1 - swap] = WHOLE($b); $a = ($T)pair[0]; $b = pair[1];",
    "$T three[3] = {$n, $a, $n}; three[WHOLE($b) & 1] = ($T)WHOLE($c); $a = three[0] + three[1];",
    "int32_t four[4] = {WHOLE($b), $n, WHOLE($c), w->shift}; $a = ($T)four[WHOLE($a) & 3];",
    "int32_t sums[3] = {0, 0, 0}; for (int j = 0; j < 3; j++) sums[j] = WHOLE($b) * j + $n; "
    "$a = ($T)(sums[0] + sums[2]);",
    /* Pointers to locals, and into the row. */
    "int32_t x = WHOLE($b), y = $n; int32_t *p = WHOLE($c) & 1 ? &x : &y; *p += 7; "
    "$a = ($T)(x + 2 * y);",
    "$T spare = $n; $T *p = WHOLE($b) & 2 ? &$a : &spare; *p = ($T)WHOLE($c); $b = WHOLE(spare);",
    "int32_t x = WHOLE($b); bump(&x, $n); $a = ($T)x;",
    /* Branches. */
    "if (WHOLE($b) > w->limit / 2) $a = $n; else $c = WHOLE($a);",
    "if (WHOLE($b) % 3 == 1) $a = ($T)WHOLE($c);",
    "if (WHOLE($a) == $n) return WHOLE($b) & 1;",
    "switch (WHOLE($b) & 3) { case 0: $a = $n; break; case 2: $c = $n; break; default: break; }",
    /* Tables, and a division that a hole's zeros would not survive. */
    "$a = ($T)primes[WHOLE($b) & 7];",
    "$a = ($T)w->ramp[WHOLE($b) & 7];",
    "$a = ($T)(100 / r->never_zero + WHOLE($b));",
};
#define PICK(patterns) (patterns)[below(LENGTH(patterns))]

static void print_layout(unsigned id, size_t type_limit) {
    field_count = below(LENGTH(fields) - 1) + 2;
    printf("\n#define FIELDS_%u(X) X(int32_t, never_zero)", id);
    for (size_t i = 0; i < field_count; i++) {
        fields[i] = &types[below(type_limit)];
        printf(" X(%s, f%u)", fields[i]->name, (unsigned)i);
    }
    printf("\nPOOL(pool_%u, FIELDS_%u);\n", id, id);

    printf("static void pool_%u_spawn(pool_%u_item *r) {\n    r->never_zero = 1 + draw();\n", id,
           id);
    for (size_t i = 0; i < field_count; i++)
        for (size_t m = 0; m < 3 && fields[i]->members[m]; m++)
            printf("    %s = draw();\n", place_of(i, fields[i]->members[m]).text);
    printf("}\n");
}

/* Each kernel ends in the tangle whose turn it is. Little comes before that, since one statement
 * that cannot be vectorised would hide the rest. A plain kernel has only arithmetic on floats
 * instead, which takes a path of its own. */
static void print_kernel(unsigned id, bool plain) {
    printf("KERNEL bool pool_%u_kernel(pool_%u_item *r, const void *ctx) {\n", id, id);
    printf("    const world *const w = ctx;\n");
    place places[3];
    for (size_t left = below(3) + 1; left--;) {
        for (size_t i = 0; i < LENGTH(places); i++) places[i] = any_place();
        if (plain)
            print_statement(PICK(plain_floats), places);
        else if (left == 0)
            print_statement(tangles[id % LENGTH(tangles)], places);
        else if (below(4) == 0)
            print_statement(PICK(tangles), places);
        else
            print_statement(places[0].type->floating ? PICK(float_arithmetic) : PICK(arithmetic),
                            places);
    }
    print_statement(plain ? "return $b > 120;" : "return WHOLE($b) > w->limit;", places);
    printf("}\nTRIAL(pool_%u, FIELDS_%u, %s)\n", id, id, below(4) ? "false" : "true");
}

int main(int argc, char **argv) {
    if (argc != 3) return fputs("Usage: kernel_writer SEED COUNT\n", stderr), 2;
    random_state = strtoull(argv[1], NULL, 10);
    const unsigned count = (unsigned)strtoul(argv[2], NULL, 10);

    printf("#include \"kernel_trial.h\"\n");
    for (unsigned id = 0; id < count; id++) {
        const size_t type_limit = PICK(type_limits);
        print_layout(id, type_limit);
        print_kernel(id, type_limit == 1 && below(2));
    }
    printf("\nint main(void) {\n    int failures = 0;\n");
    for (unsigned id = 0; id < count; id++) printf("    failures += !pool_%u_trial();\n", id);
    printf("    return failures != 0;\n}\n");
    return 0;
}
