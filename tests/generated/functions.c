#include "functions.h"

#include <stdio.h>
#include <string.h>

/* The places $a, $b and $c of the item `r`, and $d of the element `out`. */
static const place *places[4];

/* A field that overhangs gets four chances. */
static const place *any_number(const layout *in) {
    for (int chances = 4;;) {
        const place *const p = &in->places[below(in->count)];
        if (p->sort != POINTER && (p->overhangs || --chances == 0)) return p;
    }
}

static void choose_places(const layout *item) {
    for (size_t i = 0; i < 3; i++) places[i] = any_number(item);
}

/* Prints a number from 0 to 127 that depends on a place of `r`, and on an integer's highest bits.
 */
static void print_small(const place *p) {
    if (p->sort == POINTER)
        printf("*r->%s", p->path);
    else if (p->width < 8)
        printf("WHOLE(r->%s)", p->path);
    else
        printf("WHOLE(r->%s ^ r->%s >> %u)", p->path, p->path, p->width - 7);
}

/* Prints a statement in which $a to $d stand for the places, $A to $C for small numbers made from
 * them, $T for the type of $a, and $n for a small constant. */
static void print_statement(const char *pattern) {
    printf("    { ");
    for (; *pattern; pattern++) {
        if (*pattern != '$')
            putchar(*pattern);
        else if (*++pattern == 'T')
            printf("%s", places[0]->type);
        else if (*pattern == 'n')
            printf("%u", (unsigned)below(9) + 1);
        else if (*pattern < 'a')
            print_small(places[*pattern - 'A']);
        else
            printf("%s->%s", *pattern == 'd' ? "out" : "r", places[*pattern - 'a']->path);
    }
    printf(" }\n");
}

/* Floats only ever grow by a little, and $A is small, so nothing overflows. */
static const char *const arithmetic[] = {
    "$a = ($T)($B * $n + w->shift);",
    "$a = ($T)($A + $B - $C / $n + 200);",
    "const uint8_t byte = (uint8_t)($B + 250); $a = ($T)(byte >> 1);",
};
static const char *const bit_work[] = {
    "$a = ($T)~(uint64_t)$a;",
    "$a = ($T)((uint64_t)$a + w->large);",
    "$a = ($T)w->large;",
    "if ($B & 1) $a = ($T)((uint64_t)$a - $n);",
    "$a = ($T)((uint64_t)$a * 5 + (uint64_t)$B * 0x0101010101010101);",
};
static const char *const float_arithmetic[] = {
    "$a = $a * w->drag + $n;",
    "$a += ($T)$B * 0.25F;",
};
static const char *const plain_floats[] = {
    "$a = $a * w->drag + $b * 0.25F;",
    "$a -= w->drag * $n;",
};
static const char *const tangles[] = {
    /* Local arrays, indexed by the row. */
    "$T pair[2]; const int swap = $B > $C; pair[swap] = $a; pair[1 - swap] = $n; "
    "$a = pair[0];",
    "int32_t pair[2]; const int swap = $A > $B; pair[swap] = $A; "
    "pair[1 - swap] = $B; $a = ($T)pair[0]; $b = pair[1];",
    "$T three[3] = {$n, $a, $n}; three[$B & 1] = ($T)$C; $a = three[0] + three[1];",
    "int32_t four[4] = {$B, $n, $C, w->shift}; $a = ($T)four[$A & 3];",
    "int32_t sums[3] = {0, 0, 0}; for (int j = 0; j < 3; j++) sums[j] = $B * j + $n; "
    "$a = ($T)(sums[0] + sums[2]);",
    /* Pointers to locals, and into the row. */
    "int32_t x = $B, y = $n; int32_t *p = $C & 1 ? &x : &y; *p += 7; "
    "$a = ($T)(x + 2 * y);",
    "$T spare = $n; $T *p = $B & 2 ? &$a : &spare; *p = ($T)$C; $b = WHOLE(spare);",
    "int32_t x = $B; bump(&x, $n); $a = ($T)x;",
    /* Branches. */
    "if ($B > w->limit / 2) $a = $n; else $c = $A;",
    "if ($B % 3 == 1) $a = ($T)$C;",
    "if ($A == $n) return $B & 1;",
    "switch ($B & 3) { case 0: $a = $n; break; case 2: $c = $n; break; default: break; }",
    /* Tables, and a division that a hole's zeros would not survive. */
    "$a = ($T)primes[$B & 7];",
    "$a = ($T)w->ramp[$B & 7];",
    "$a = ($T)(100 / r->never_zero + $B);",
};

static const char *const verdicts[] = {"return $B > w->limit;", "return ($A & 3) == 1;",
                                       "return ($B & 3) == 1;", "return false;"};
static const char *const integer_looks[] = {
    "$d = $a;",
    "$d = $a;",
    "$d = (uint64_t)0x0101010101010101 * $A;",
    "if ($B & 1) $d = (uint64_t)$a + w->large;",
};
static const char *const integer_births[] = {
    "$a = i + w->large;",
    "$a = w->large - i * $n;",
    "$a = (uint64_t)w->large * i;",
    "$a = i * UINT64_C(0x9e3779b97f4a7c15);",
    "if (i & 2) $a = ~(uint64_t)i;",
};

/* Five functions in eight are pure. */
static void print_any_effect(void) {
    static const char *const effects[] = {"calls++;", "calls++;", "notice(r);", "notice(r);",
                                          "notice(NULL);"};
    if (below(8) < 3) print_statement(PICK(effects));
}

static const char *any_arithmetic(void) {
    if (places[0]->sort == FLOATING) return PICK(float_arithmetic);
    return places[0]->has_address && below(4) ? PICK(arithmetic) : PICK(bit_work);
}

static const char *any_tangle(const layout *item) {
    for (;;) {
        const char *const pattern = PICK(tangles);
        if (strstr(pattern, "&$a") && !places[0]->has_address) continue;
        if (item->has_divisor || !strstr(pattern, "never_zero")) return pattern;
    }
}

/* Little comes before a tangle, since one statement that cannot be vectorised would hide the rest.
 * A plain step has only arithmetic on floats. */
static void print_step(unsigned id, const char *name, const layout *item, bool tangled) {
    const bool plain = item->only_floats && below(2);
    printf("INLINED bool pool_%u_%s(pool_%u_item *r, const world *w) {\n", id, name, id);
    choose_places(item);
    places[0] = &item->places[below(item->count)];
    if (places[0]->sort == POINTER) print_statement("$b = $A; $a = primes + ($B & 7);");
    choose_places(item);
    for (size_t left = below(4) ? 1 + below(2) : 0; left--;) {
        choose_places(item);
        print_statement(plain ? PICK(plain_floats) : any_arithmetic());
    }
    print_any_effect();
    if (tangled && !plain) print_statement(any_tangle(item));
    print_statement(plain ? "return $b > 120;" : PICK(verdicts));
    printf("}\n");
}

static void print_look(unsigned id, const layout *item, const layout *element) {
    const bool copies = element == item && below(4);
    const size_t culling = below(4);
    printf("INLINED bool pool_%u_look(pool_%u_element *out, const pool_%u_item *r, "
           "const world *w) {\n",
           id, id, id);
    choose_places(item);
    if (culling == 0) print_statement("if (($A & 3) == 1) return false;");
    if (copies) print_statement("*out = *r;");
    for (size_t left = (copies ? 0U : 1U) + (below(3) == 0); left--;) {
        choose_places(item);
        places[3] = any_number(element);
        const bool integers = places[0]->sort == INTEGER && places[3]->sort == INTEGER;
        print_statement(integers ? PICK(integer_looks) : "$d = $A;");
    }
    print_any_effect();
    print_statement(culling == 1 ? "return ($B & 3) != 1;" : "return true;");
    printf("}\n");
}

static void print_birth(const place *p, const char *integer_birth) {
    places[0] = p;
    print_statement(p->sort == INTEGER    ? integer_birth
                    : p->sort == FLOATING ? "$a = i % 128;"
                                          : "$a = primes + i % 8;");
}

/* It sets every place alike, or just one or two, perhaps in a copy of a whole item. */
static void print_born(unsigned id, const layout *item) {
    printf("INLINED void pool_%u_born(pool_%u_item *r, uint32_t i, const world *w) {\n", id, id);
    if (below(3)) {
        const char *const birth = PICK(integer_births);
        for (size_t i = 0; i < item->count; i++) print_birth(&item->places[i], birth);
    } else {
        if (below(3) == 0) printf("    *r = ((const pool_%u_item *)w->samples)[i];\n", id);
        for (size_t left = 1 + below(2); left--;) {
            const place *const p = any_number(item);
            print_birth(p, PICK(integer_births));
        }
    }
    print_any_effect();
    printf("}\n");
}

void print_functions(unsigned id, const layout *item, const layout *element, bool tangled) {
    print_step(id, "step", item, tangled);
    print_step(id, "then", item, false);
    print_look(id, item, element);
    print_born(id, item);
    printf("INLINED float pool_%u_rank(const pool_%u_item *r, const void *ctx) {\n", id, id);
    choose_places(item);
    print_statement("return $A;");
    printf("}\n");
}
