/* Calls every public function, so that compilers have all the code to warn of. It is valid C and
 * C++, and needs no C library. With NO_HEAP it leaves out what allocates. */
#include "every_generator.h"

/* Generated in a source file and hardly used, which is when Clang warns of unused functions. */
GENERATE_ALL(local_);

static int wrong;
#define WANT(condition) (wrong += !(condition))

static const mote samples[3] = {{0, 1, 0, 0}, {1, 2, 0, 0}, {2, 3, 0, 0}};
static uint64_t marks[SPARR_MARK_WORDS(600)];

static bool ages(mote *m, void *ctx) { return (void)ctx, --m->life == 0; }

/* Leaves two items in a. */
#define USE_COMMON(name, a, b, items, out)                                               \
    WANT(name##_add_many(a, items, 2) == 2 && name##_copy(b, a));                        \
    WANT(name##_hash(a) == name##_hash(b) && name##_mismatch(a, b) == SPARR_NONE);       \
    WANT(name##_pack(a, out, 3) == 2 && name##_next(a, 1) == 1 && name##_count(a) == 2); \
    WANT(name##_capacity(a) >= 100 && name##_bytes(a) > 0 && name##_check(a));           \
    name##_clear(b)

#define USE_ROWS(name)                                                                          \
    static void use_##name(name *a, name *b) {                                                  \
        mote out[3];                                                                            \
        USE_COMMON(name, a, b, samples, out);                                                   \
        name##_delete(a, name##_new(a));                                                        \
        WANT(name##_index(a, name##_add(a, samples[2])) == 2);                                  \
        WANT(name##_at(a, 2) == name##_at_const(a, 2) && name##_delete_if(a, ages, NULL) == 1); \
        SPARR_FOREACH_CONST(name, a, p) WANT(p->life > 0);                                      \
        SPARR_FOREACH_SPAN(name, a, s) WANT(s.first + s.count <= 3 && s.items[0].life > 0);     \
        SPARR_FOREACH(name, a, p) name##_delete(a, p);                                          \
        WANT(name##_count(a) == 0);                                                             \
    }

#define USE_ORDERED(name)                                            \
    USE_ROWS(name)                                                   \
    static void use_ordered_##name(name *a, name *b) {               \
        use_##name(a, b);                                            \
        mote *const p = name##_new_at(a, 70);                        \
        if (p) *p = samples[0];                                      \
        name##_mark_if(a, 0, name##_capacity(a), ages, NULL, marks); \
        WANT(name##_delete_marked(a, marks) == 1);                   \
    }

#define ON_STATICS(use, name) \
    {                         \
        static name a, b;     \
        use##name(&a, &b);    \
    }

USE_ORDERED(shared_bitmap)
USE_ORDERED(shared_static_chunk)
USE_ORDERED(shared_list)
USE_ORDERED(shared_list_bitmap)
USE_ORDERED(shared_double_list)
USE_ORDERED(shared_slot_map)
USE_ORDERED(shared_runtime)
USE_ROWS(shared_unordered)
USE_ROWS(shared_reordering)

static void use_handles(void) {
    static shared_slot_map a;
    mote *const p = shared_slot_map_add(&a, samples[0]);
    shared_slot_map_set_generation(&a, 0, shared_slot_map_generation(&a, 0) + 1);
    const sparr_handle handle = shared_slot_map_handle(&a, p);
    WANT(shared_slot_map_resolve(&a, handle) == p);
    WANT(SPARR_RESOLVE_CONST(shared_slot_map, &a, handle) == p);
}

static void use_arena(void) {
    static uint64_t arena[2][200];
    shared_runtime *const a = shared_runtime_init(arena[0], shared_runtime_bytes_for(100), 100);
    shared_runtime *const b = shared_runtime_init(arena[1], sizeof arena[1], 100);
    WANT(a && b);
    if (a && b) use_ordered_shared_runtime(a, b);
}

static void use_shared_columns(shared_columns *a, shared_columns *b) {
    const shared_columns_item items[4] = {{0, 1, 0, 0}, {1, 2, 0, 0}, {2, 3, 0, 0}, {3, 4, 0, 0}};
    shared_columns_item out[3];
    USE_COMMON(shared_columns, a, b, items, out);
    shared_columns_delete(a, 0), shared_columns_delete(a, 1);
    WANT(shared_columns_add(a, items[1]) == 0 && shared_columns_add_at(a, 5, items[0]));
    shared_columns_set(a, 5, shared_columns_get(a, 0));
    SPARR_FOREACH_BLOCK(shared_columns, a, block) WANT(block.first == 0 && block.live == 0x21);
    SPARR_FOREACH_SLOT(shared_columns, a, slot) shared_columns_delete(a, slot);
    WANT(!shared_columns_live(a, 5));
}

#define USE_KERNELS(name)                                                                      \
    static inline bool name##_step(name##_item *m, const void *ctx) {                          \
        return (void)ctx, --m->life == 0;                                                      \
    }                                                                                          \
    static inline bool name##_look(float *x, const name##_item *m, const void *ctx) {          \
        return (void)ctx, *x = m->x, true;                                                     \
    }                                                                                          \
    SPARR_UPDATE(name##_step_all, name, void, name##_step);                                    \
    SPARR_OUTPUT(name##_look_all, name, float, void, name##_look);                             \
    static void use_kernels_of_##name(name *a) {                                               \
        const name##_item items[4] = {{0, 1, 0, 0}, {1, 2, 0, 0}, {2, 3, 0, 0}, {3, 4, 0, 0}}; \
        float xs[2] = {0, 0};                                                                  \
        WANT(name##_add_many(a, items, 3) == 3 && name##_step_all(a, NULL) == 1);              \
        name##_step_all_range(a, 0, name##_capacity(a), NULL, marks);                          \
        SPARR_FOREACH_MARKED(name, a, marks, slot) WANT(slot == 1);                            \
        WANT(name##_delete_marked(a, marks) == 1 && name##_look_all(a, xs, 2, NULL) == 1 &&    \
             xs[0] > 1);                                                                       \
    }
USE_KERNELS(shared_bitmap)
USE_KERNELS(shared_columns)
USE_KERNELS(shared_tiles)

#define USE_TILES(name)                                                               \
    static void use_##name(name *a, name *b) {                                        \
        mote out[3];                                                                  \
        USE_COMMON(name, a, b, samples, out);                                         \
        WANT(name##_delete_if(a, ages, NULL) == 1 && name##_add(a, samples[1]) == 0); \
        WANT(name##_add_at(a, 5, samples[0]));                                        \
        name##_set(a, 5, name##_get(a, 0));                                           \
        SPARR_FOREACH_SLOT(name, a, slot) name##_delete(a, slot);                     \
        WANT(!name##_live(a, 5));                                                     \
    }
USE_TILES(shared_tiles)
USE_TILES(shared_runtime_tiles)

static void use_tiles_and_kernels(void) {
    static uint64_t arena[2][200];
    static shared_bitmap rows;
    static shared_columns columns;
    static shared_tiles tiles;
    shared_runtime_tiles *const a = shared_runtime_tiles_init(arena[0], sizeof arena[0], 100);
    shared_runtime_tiles *const b = shared_runtime_tiles_init(arena[1], sizeof arena[1], 100);
    WANT(a && b);
    if (a && b) use_shared_runtime_tiles(a, b);
    use_kernels_of_shared_bitmap(&rows);
    use_kernels_of_shared_columns(&columns);
    use_kernels_of_shared_tiles(&tiles);
}

#define USE_ORDERING(name)                                                                        \
    static float name##_depth(const name##_item *m, const void *ctx) { return (void)ctx, -m->x; } \
    static void use_ordering_of_##name(name *a, name *b) {                                        \
        const name##_item near = {0, 1, 0, 0}, far = {1, 1, 0, 0};                                \
        uint64_t slots[4] = {0, 0, 0, 0};                                                         \
        WANT(name##_append(a, near) == 0 && name##_append(a, far) == 1);                          \
        WANT(name##_sort_slots(a, name##_depth, NULL, slots) == 2 && slots[0] == 1);              \
        WANT(name##_compact(a, NULL, NULL) == 0 && name##_prev(b, SPARR_NONE) == SPARR_NONE);     \
    }
USE_ORDERING(shared_slot_map)
USE_ORDERING(shared_columns)
USE_ORDERING(shared_tiles)

#ifdef NO_HEAP
static void use_heap(void) {}
#else
#include "every_swarm.h"

USE_ORDERED(shared_chunk)

static void use_heap(void) {
    ON_STATICS(use_ordered_, shared_chunk)
    shared_runtime *const a = shared_runtime_create(100);
    WANT(a != NULL);
    shared_runtime_destroy(a);
    WANT(every_swarm_works());
}
#endif

int use_every_generator(shared_bitmap *from_another_file) {
    static shared_bitmap spare;
    static local_bitmap local;
    use_ordered_shared_bitmap(from_another_file, &spare);
    ON_STATICS(use_ordered_, shared_static_chunk)
    ON_STATICS(use_ordered_, shared_list)
    ON_STATICS(use_ordered_, shared_list_bitmap)
    ON_STATICS(use_ordered_, shared_double_list)
    ON_STATICS(use_ordered_, shared_slot_map)
    ON_STATICS(use_, shared_unordered)
    ON_STATICS(use_, shared_reordering)
    ON_STATICS(use_, shared_columns)
    ON_STATICS(use_, shared_tiles)
    ON_STATICS(use_ordering_of_, shared_slot_map)
    ON_STATICS(use_ordering_of_, shared_columns)
    ON_STATICS(use_ordering_of_, shared_tiles)
    use_handles();
    use_arena();
    use_heap();
    use_tiles_and_kernels();
    WANT(local_bitmap_count(&local) == 0);
    WANT(sparr_ctz_ffsll(8) == sparr_ctz_portable(8));
    return wrong;
}
