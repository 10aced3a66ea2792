/* Side effects that a compiler may drop when nothing uses a kernel's result, or that lie outside
 * the kernel. It is valid C and C++, and is linked with --wrap=malloc. */
#include "sparsearray.h"

#include <stdio.h>
#include <stdlib.h>

enum { ADDED = 128, KEPT = 96 };

#ifdef __cplusplus
extern "C" {
#endif
/* NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp) */
volatile size_t mallocs;
void *__real_malloc(size_t size);
void *__wrap_malloc(size_t size);
void *__wrap_malloc(size_t size) {
    mallocs = mallocs + 1;
    return __real_malloc(size);
}
/* NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp) */
#ifdef __cplusplus
}
#endif

typedef struct {
    void *trail;
    uint32_t number;
} comet;
SPARR_SWARM(comets, comet, SPARR_STABLE_TILES);
static comets sky;

static bool is_a_fourth(comet *c, void *ctx) { return (void)ctx, c->number % 4 == 0; }

static int expect(const char *what, size_t got, size_t wanted) {
    if (got != wanted) printf("%s: %zu, not %zu\n", what, got, wanted);
    return got != wanted;
}

static inline bool grow_a_trail(comet *c, const void *ctx) {
    if (!c->trail) c->trail = malloc(16);
    return (void)ctx, false;
}
SPARR_UPDATE(grow_trails, comets, void, grow_a_trail);

static int a_kernel_allocates_once_for_each_item(void) {
    const size_t before = mallocs;
    grow_trails(&sky, NULL);
    return expect("allocations", mallocs - before, KEPT);
}

#ifdef __cplusplus
static size_t serials;
struct ticket {
    uint32_t serial = static_cast<uint32_t>(serials++), number;
};

static inline bool issue(ticket *t, const comet *c, const void *) { return t->number = c->number; }
SPARR_OUTPUT(issue_tickets, comets, ticket, void, issue);

static inline void print(ticket *t, uint32_t i, const void *) { t->number = i; }
SPARR_SWARM(tickets, ticket, SPARR_PACKED_TILES);
SPARR_SPAWN(print_tickets, tickets, void, print);

static int each_element_and_item_is_constructed_once() {
    static ticket out[ADDED];
    static tickets roll;
    serials = 0;
    issue_tickets(&sky, out, ADDED, nullptr);
    print_tickets(&roll, 100, nullptr);
    return expect("constructions", serials, KEPT + 100);
}
#endif

int main(void) {
    for (uint32_t i = 0; i < ADDED; i++) {
        const comet c = {NULL, i};
        comets_add(&sky, c);
    }
    comets_delete_if(&sky, is_a_fourth, NULL);
#ifdef __cplusplus
    if (each_element_and_item_is_constructed_once()) return 1;
#endif
    return a_kernel_allocates_once_for_each_item();
}
