/* Under SPARR_POISON, AddressSanitizer guards each row of a swarm that has no item, and no other.
 */
#include "../unit/swarm/kinds.h"

#include <sanitizer/asan_interface.h>
#include <stdlib.h>

enum { COUNT = 200 };

/* The first byte of a row is always guarded, since these items are longer than ASan's groups of 8.
 */
static void expect_guards(const kind *k, const void *a, item *const *rows) {
    for (size_t i = 0; i < COUNT; i++)
        EXPECT(k->id_of(a, rows[i]) ? !__asan_region_is_poisoned(rows[i], sizeof(item))
                                    : __asan_address_is_poisoned(rows[i]));
}

static bool is_odd(item *value, void *ctx) { return (void)ctx, id_of(*value) % 2; }

static void a_row_past_the_count_is_guarded(const kind *k, void *a) {
    uint64_t ids[COUNT];
    item *rows[COUNT];
    if (!k->ptr) return;
    swarm_fill(k, a, COUNT, ids);
    for (size_t i = 0; i < COUNT; i++) rows[i] = k->ptr(a, ids[i]);
    const image full = image_of(k, a);
    for (size_t means = 0; means < 9; means++) {
        if (means == 0) k->remove(a, ids[70]);
        if (means == 1) k->delete_if(a, is_odd, NULL);
        if (means == 2) k->update(a, &(ruling){{1, 30}, NULL, 0});
        if (means == 3) k->spawn(a, 9, &means);
        if (means == 4) swarm_fill(k, a, 9, NULL);
        if (means == 5)
            k->mark(a, &(ruling){{2, 30}, NULL, 0}, 0, 1), k->delete_marked(a, NULL, NULL);
        if (means == 6) k->update_by(a, &(errand){is_odd, NULL});
        if (means == 7) EXPECT(k->load(a, full.bytes, full.size));
        if (means == 8)
            while (k->remove(a, k->first(a))) expect_guards(k, a, rows);
        expect_guards(k, a, rows);
    }
    free(full.bytes);
}

int main(void) {
    RUN_ON_SWARMS(a_row_past_the_count_is_guarded);
    return 0;
}
