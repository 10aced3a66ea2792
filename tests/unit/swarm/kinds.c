/* Thin wrappers that put each kind of swarm into its table. */
#include "kinds.h"

#include <string.h>

/* The compiler can prove that the first four kernels have no side effects. */
static inline bool grow_old(item *value, const ruling *ctx) {
    return judge_inline(value, &ctx->by);
}

static inline bool number_if_spared(uint32_t *out, const item *value, const ruling *ctx) {
    item copy = *value;
    *out = id_of(copy);
    return !grow_old(&copy, ctx);
}

static inline bool digest_if_spared(digest *out, const item *value, const ruling *ctx) {
    uint32_t number;
    const bool spared = number_if_spared(&number, value, ctx);
    *out = digest_of(number);
    return spared;
}

/* As item_with, but it leaves the age as it finds it, which must be zero. */
static inline void fill_in(item *value, uint32_t i, const size_t *first) {
    const uint32_t id = (uint32_t)*first + i;
    uint64_t random = id;
    const four_bytes number = {
        {(uint8_t)id, (uint8_t)(id >> 8), (uint8_t)(id >> 16), (uint8_t)(id >> 24)}};
    value->id = number;
#define NOISE(k) value->noise.at[k] = (uint8_t)random_below(&random, 256)
    NOISE(0), NOISE(1), NOISE(2), NOISE(3), NOISE(4), NOISE(5), NOISE(6), NOISE(7);
}

static bool run_errand(item *value, const errand *ctx) { return ctx->fn(value, ctx->ctx); }

static bool number_before_errand(uint32_t *out, const item *value, const errand *ctx) {
    *out = id_of(*value);
    return !run_errand((item *)value, ctx);
}

static bool digest_before_errand(digest *out, const item *value, const errand *ctx) {
    EXPECT(out->mixed == 0 && out->sum == 0);
    *out = digest_of(id_of(*value));
    return !run_errand((item *)value, ctx);
}

static void make_by_errand(item *value, uint32_t i, const errand *ctx) {
    static const item zeros;
    EXPECT_EQ(memcmp(value, &zeros, sizeof zeros), 0);
    *value = item_with(i);
    run_errand(value, ctx);
}

static void expect_value(bool (*get)(const void *, uint64_t, item *), const void *a, uint64_t id,
                         item value) {
    item wanted;
    EXPECT(get(a, id, &wanted) && compare_items(&value, &wanted) == 0);
}

/* X(name, result, member, parameters, statement) */
#define ON_EVERY_KIND(X, s)                                                                       \
    X(s, uint64_t, add, (void *a, item v), return s##_add(a, v).bits)                             \
    X(s, bool, remove, (void *a, uint64_t id), return s##_delete(a, (s##_id){id}))                \
    X(s, bool, live, (const void *a, uint64_t id), return s##_live(a, (s##_id){id}))              \
    X(s, bool, get, (const void *a, uint64_t id, item *v), return s##_get(a, (s##_id){id}, v))    \
    X(s, bool, set, (void *a, uint64_t id, item v), return s##_set(a, (s##_id){id}, v))           \
    X(s, uint64_t, first, (const void *a), return s##_first(a).bits)                              \
    X(s, uint64_t, hash, (const void *a), return s##_hash(a))                                     \
    X(s, uint64_t, mismatch, (const void *a, const void *b), return s##_mismatch(a, b).bits)      \
    X(s, size_t, count, (const void *a), return s##_count(a))                                     \
    X(s, size_t, capacity, (const void *a), return s##_capacity(a))                               \
    X(s, size_t, bytes, (const void *a), return s##_bytes(a))                                     \
    X(s, void, clear, (void *a), s##_clear(a))                                                    \
    X(s, void, release, (void *a), s##_free(a))                                                   \
    X(s, void, set_limit, (void *a, size_t n), s##_set_limit(a, n))                               \
    X(s, bool, check, (const void *a), return s##_check(a))                                       \
    X(s, bool, copy, (void *a, const void *b), return s##_copy(a, b))                             \
    X(s, bool, reserve, (void *a, size_t n), return s##_reserve(a, n))                            \
    X(s, bool, init, (void *a, void *at, size_t size, size_t n), return s##_init(a, at, size, n)) \
    X(s, bool, trim, (void *a), return s##_trim(a))                                               \
    X(s, size_t, part_start, (const void *a, size_t i, size_t n), return s##_part_start(a, i, n)) \
    X(s, size_t, bytes_for, (size_t n), return s##_bytes_for(n))                                  \
    X(s, size_t, add_many, (void *a, const item *v, size_t n), return s##_add_many(a, v, n))      \
    X(s, size_t, pack, (const void *a, item *v, size_t n), return s##_pack(a, v, n))              \
    X(s, size_t, save, (const void *a, void *out, size_t n), return s##_save(a, out, n))          \
    X(s, bool, load, (void *a, const void *in, size_t n), return s##_load(a, in, n))              \
    X(s, bool, load_with, (void *a, const void *in, size_t n, converter *f, void *c),             \
      return s##_load_with(a, in, n, f, c))                                                       \
    X(s, size_t, delete_if, (void *a, item_callback *f, void *c), return s##_delete_if(a, f, c))  \
    X(s, size_t, delete_marked, (void *a, item_callback *f, void *c),                             \
      return s##_delete_marked(a, f, c))                                                          \
    X(s, void, loop_ids, (const void *a, id_body *f, void *c),                                    \
      SPARR_FOREACH_ID(s, a, id) if (!f(id.bits, c)) break)                                       \
    X(s, void, loop_values, (const void *a, id_body *f, void *c),                                 \
      SPARR_FOREACH_VALUE(s, a, id, v) if (expect_value(get_##s, a, id.bits, v),                  \
                                           !f(id.bits, c)) break)                                 \
    X(s, size_t, update, (void *a, const ruling *c), return s##_run(a, c))                        \
    X(s, void, mark, (void *a, const ruling *c, size_t i, size_t n), s##_run_mark(a, c, i, n))    \
    X(s, size_t, output, (const void *a, uint32_t *out, size_t n, const ruling *c),               \
      return s##_numbers(a, out, n, c))                                                           \
    X(s, size_t, output_part,                                                                     \
      (const void *a, uint32_t *out, size_t max, const ruling *c, size_t i, size_t n),            \
      return s##_numbers_part(a, out, max, c, i, n))                                              \
    X(s, size_t, reduce, (const void *a, digest *total, const ruling *c),                         \
      return s##_sum(a, total, c))                                                                \
    X(s, size_t, reduce_by, (const void *a, digest *total, const errand *c),                      \
      return s##_poll(a, total, c))                                                               \
    X(s, size_t, spawn, (void *a, size_t n, const size_t *c), return s##_burst(a, n, c))          \
    X(s, size_t, update_by, (void *a, const errand *c), return s##_do(a, c))                      \
    X(s, void, mark_by, (void *a, const errand *c, size_t i, size_t n), s##_do_mark(a, c, i, n))  \
    X(s, size_t, output_by, (const void *a, uint32_t *out, size_t n, const errand *c),            \
      return s##_tell(a, out, n, c))                                                              \
    X(s, size_t, spawn_by, (void *a, size_t n, const errand *c), return s##_make(a, n, c))

#define ON_TILES(X, s) ON_EVERY_KIND(X, s)
#define ON_ROWS(X, s)                                                                  \
    ON_EVERY_KIND(X, s)                                                                \
    X(s, item *, ptr, (void *a, uint64_t id), return s##_ptr(a, (s##_id){id}))         \
    X(s, const item *, ptr_const, (const void *a, uint64_t id),                        \
      return s##_ptr_const(a, (s##_id){id}))                                           \
    X(s, uint64_t, id_of, (const void *a, const item *p), return s##_id_of(a, p).bits) \
    X(s, void, loop_rows, (void *a, id_body *f, void *c),                              \
      SPARR_FOREACH(s, a, p) if (!f(id_of_##s(a, p), c)) break)                        \
    X(s, void, loop_const_rows, (const void *a, id_body *f, void *c),                  \
      SPARR_FOREACH_CONST(s, a, p) if (!f(id_of_##s(a, p), c)) break)

#define WRAPPER(s, result, member, parameters, statement) \
    static result member##_##s parameters { statement; }
#define ENTRY(s, result, member, parameters, statement) .member = member##_##s,

#define KIND(s, word, loops_in, functions)                                          \
    SPARR_SWARM(s, item, word);                                                     \
    SPARR_UPDATE(s##_run, s, ruling, grow_old);                                     \
    SPARR_OUTPUT(s##_numbers, s, uint32_t, ruling, number_if_spared);               \
    SPARR_REDUCE(s##_sum, s, digest, ruling, digest_if_spared, merge_digests);      \
    SPARR_SPAWN(s##_burst, s, size_t, fill_in);                                     \
    SPARR_UPDATE(s##_do, s, errand, run_errand);                                    \
    SPARR_OUTPUT(s##_tell, s, uint32_t, errand, number_before_errand);              \
    SPARR_REDUCE(s##_poll, s, digest, errand, digest_before_errand, merge_digests); \
    SPARR_SPAWN(s##_make, s, errand, make_by_errand);                               \
    functions(WRAPPER, s)                                                           \
    static const kind kind_##s = {#s, loops_in, sizeof(s), functions(ENTRY, s)}

KIND(packed_rows, SPARR_PACKED_ROWS, ANY_ORDER, ON_ROWS);
KIND(birth_rows, SPARR_BIRTH_ROWS, BIRTH_ORDER, ON_ROWS);
KIND(stable_rows, SPARR_STABLE_ROWS, SLOT_ORDER, ON_ROWS);
KIND(packed_tiles, SPARR_PACKED_TILES, ANY_ORDER, ON_TILES);
KIND(birth_tiles, SPARR_BIRTH_TILES, BIRTH_ORDER, ON_TILES);
KIND(stable_tiles, SPARR_STABLE_TILES, SLOT_ORDER, ON_TILES);

const kind *const row_kinds[] = {&kind_packed_rows, &kind_birth_rows, &kind_stable_rows};
const kind *const tile_kinds[] = {&kind_packed_tiles, &kind_birth_tiles, &kind_stable_tiles};
