/* Thin wrappers that make a generated array a subject. Each group of functions has a twin, ending
 * in _ENTRIES, that puts them into the table. */
#ifndef ADAPTERS_H
#define ADAPTERS_H

#include "subject.h"

#include <string.h>

static bool judge_row(item *value, void *by) { return judge(value, by); }

#define INLINE_STORAGE(name, slots)                                 \
    static void *open_##name(void) { return zeroed(sizeof(name)); } \
    static void close_##name(void *a) { name##_clear(a), zeroed_free(a); }

#define RUNTIME_STORAGE(name, slots)                                \
    static void *open_##name(void) { return name##_create(slots); } \
    static void close_##name(void *a) { name##_destroy(a); }

/* ColumnSA's item is a type of its own with the same fields, so these copy it. */
#define KERNEL_ADAPTERS(name)                                                                    \
    static bool kernel_##name(name##_item *row, const guarded_rule *ctx) {                       \
        item value;                                                                              \
        memcpy(&value, row, sizeof value);                                                       \
        const bool dies = judge_guarded(&value, ctx);                                            \
        memcpy(row, &value, sizeof value);                                                       \
        return dies;                                                                             \
    }                                                                                            \
    static bool make_badge_##name(badge *out, const name##_item *row, const uint32_t *ctx) {     \
        item value;                                                                              \
        memcpy(&value, row, sizeof value);                                                       \
        out->id_plus_ctx = id_of(value) + *ctx;                                                  \
        return true;                                                                             \
    }                                                                                            \
    SPARR_UPDATE(name##_run, name, guarded_rule, kernel_##name);                                 \
    SPARR_OUTPUT(name##_badges, name, badge, uint32_t, make_badge_##name);                       \
    static size_t update_##name(void *a, const guarded_rule *ctx) { return name##_run(a, ctx); } \
    static size_t output_##name(const void *a, badge *out, size_t max, const uint32_t *ctx) {    \
        return name##_badges(a, out, max, ctx);                                                  \
    }

#define COMMON(name)                                                                       \
    KERNEL_ADAPTERS(name)                                                                  \
    static void clear_##name(void *a) { name##_clear(a); }                                 \
    static bool check_##name(const void *a) { return name##_check(a); }                    \
    static size_t count_##name(const void *a) { return name##_count(a); }                  \
    static size_t capacity_##name(const void *a) { return name##_capacity(a); }            \
    static size_t bytes_##name(const void *a) { return name##_bytes(a); }                  \
    static size_t next_##name(const void *a, size_t slot) { return name##_next(a, slot); } \
    static size_t add_many_##name(void *a, const item *items, size_t count) {              \
        return name##_add_many(a, (const name##_item *)items, count);                      \
    }                                                                                      \
    static size_t pack_##name(const void *a, item *items, size_t max) {                    \
        return name##_pack(a, (name##_item *)items, max);                                  \
    }                                                                                      \
    static bool copy_##name(void *dst, const void *src) { return name##_copy(dst, src); }  \
    static uint64_t hash_##name(const void *a) { return name##_hash(a); }                  \
    static size_t mismatch_##name(const void *a, const void *b) { return name##_mismatch(a, b); }
#define COMMON_ENTRIES(name)                                                                      \
    .open = open_##name, .close = close_##name, .clear = clear_##name, .check = check_##name,     \
    .count = count_##name, .capacity = capacity_##name, .bytes = bytes_##name,                    \
    .next = next_##name, .add_many = add_many_##name, .pack = pack_##name, .copy = copy_##name,   \
    .hash = hash_##name, .mismatch = mismatch_##name, .add = add_##name, .remove = remove_##name, \
    .get = get_##name, .set = set_##name, .delete_if = delete_if_##name, .loop = loop_##name,     \
    .loop_const = loop_const_##name, .update = update_##name, .output = output_##name

#define ROWS(name)                                                                            \
    static size_t add_##name(void *a, item value) {                                           \
        return name##_index(a, name##_add(a, value));                                         \
    }                                                                                         \
    static void remove_##name(void *a, size_t slot) { name##_delete(a, name##_at(a, slot)); } \
    static bool get_##name(const void *a, size_t slot, item *out) {                           \
        const item *const p = name##_at_const(a, slot);                                       \
        if (p) *out = *p;                                                                     \
        return p != NULL;                                                                     \
    }                                                                                         \
    static void set_##name(void *a, size_t slot, item value) { *name##_at(a, slot) = value; } \
    static size_t delete_if_##name(void *a, rule by) {                                        \
        return name##_delete_if(a, judge_row, &by);                                           \
    }                                                                                         \
    static void loop_##name(void *a, loop_body *body, void *ctx) {                            \
        SPARR_FOREACH(name, a, p)                                                             \
            if (!body(name##_index(a, p), ctx)) break;                                        \
    }                                                                                         \
    static void loop_const_##name(const void *a, loop_body *body, void *ctx) {                \
        SPARR_FOREACH_CONST(name, a, p)                                                       \
            if (!body(name##_index(a, p), ctx)) break;                                        \
    }                                                                                         \
    static item *at_##name(void *a, size_t slot) { return name##_at(a, slot); }               \
    static size_t index_##name(const void *a, const item *p) { return name##_index(a, p); }   \
    static void delete_pointer_##name(void *a, item *p) { name##_delete(a, p); }              \
    static size_t delete_by_##name(void *a, bool (*fn)(item *, void *), void *ctx) {          \
        return name##_delete_if(a, fn, ctx);                                                  \
    }                                                                                         \
    static void spans_##name(void *a, span_body *body, void *ctx) {                           \
        SPARR_FOREACH_SPAN(name, a, span) body(span.first, span.count, span.items, ctx);      \
    }
#define ROWS_ENTRIES(name)                                                           \
    .at = at_##name, .index = index_##name, .delete_pointer = delete_pointer_##name, \
    .delete_by = delete_by_##name, .spans = spans_##name

#define MARKS(name)                                                                             \
    static void update_range_##name(void *a, size_t begin, size_t end, const guarded_rule *ctx, \
                                    uint64_t *marks) {                                          \
        name##_run_range(a, begin, end, ctx, marks);                                            \
    }                                                                                           \
    static void loop_marked_##name(const void *a, const uint64_t *marks, loop_body *body,       \
                                   void *ctx) {                                                 \
        SPARR_FOREACH_MARKED(name, a, marks, slot)                                              \
            if (!body(slot, ctx)) break;                                                        \
    }                                                                                           \
    static size_t delete_marked_##name(void *a, const uint64_t *marks) {                        \
        return name##_delete_marked(a, marks);                                                  \
    }
#define ORDER_ENTRIES(name)                                                                    \
    .add_at = add_at_##name, .mark_if = mark_if_##name, .delete_marked = delete_marked_##name, \
    .update_range = update_range_##name, .loop_marked = loop_marked_##name

#define ORDERED_ROWS(name)                                                                    \
    ROWS(name)                                                                                \
    MARKS(name)                                                                               \
    static bool add_at_##name(void *a, size_t slot, item value) {                             \
        item *const p = name##_new_at(a, slot);                                               \
        if (p) *p = value;                                                                    \
        return p != NULL;                                                                     \
    }                                                                                         \
    static void mark_if_##name(void *a, size_t begin, size_t end, rule by, uint64_t *marks) { \
        name##_mark_if(a, begin, end, judge_row, &by, marks);                                 \
    }
#define ORDERED_ROWS_ENTRIES(name) ROWS_ENTRIES(name), ORDER_ENTRIES(name)

#define WITH_ORDERING(name)                                                                   \
    SPARR_ORDERING(name);                                                                     \
    static size_t append_##name(void *a, item value) {                                        \
        name##_item row;                                                                      \
        memcpy(&row, &value, sizeof row);                                                     \
        return name##_append(a, row);                                                         \
    }                                                                                         \
    static size_t compact_##name(void *a, void (*moved)(size_t, size_t, void *), void *ctx) { \
        return name##_compact(a, moved, ctx);                                                 \
    }                                                                                         \
    static size_t prev_##name(const void *a, size_t slot) { return name##_prev(a, slot); }    \
    static float key_##name(const name##_item *row, const void *by) {                         \
        item value;                                                                           \
        memcpy(&value, row, sizeof value);                                                    \
        return sort_key(value, by);                                                           \
    }                                                                                         \
    static size_t sort_slots_##name(const void *a, const sorting *by, uint64_t *slots) {      \
        return name##_sort_slots(a, key_##name, by, slots);                                   \
    }
#define WITH_ORDERING_ENTRIES(name)                                          \
    .append = append_##name, .compact = compact_##name, .prev = prev_##name, \
    .sort_slots = sort_slots_##name

#define BITMAP_ROWS(name) \
    ORDERED_ROWS(name)    \
    WITH_ORDERING(name)
#define BITMAP_ROWS_ENTRIES(name) ORDERED_ROWS_ENTRIES(name), WITH_ORDERING_ENTRIES(name)

#define HANDLED_ROWS(name)                                                                \
    BITMAP_ROWS(name)                                                                     \
    static sparr_handle handle_##name(const void *a, const item *p) {                     \
        return name##_handle(a, p);                                                       \
    }                                                                                     \
    static item *resolve_##name(void *a, sparr_handle h) { return name##_resolve(a, h); } \
    static const item *resolve_const_##name(const void *a, sparr_handle h) {              \
        return SPARR_RESOLVE_CONST(name, a, h);                                           \
    }                                                                                     \
    static uint32_t generation_##name(const void *a, size_t slot) {                       \
        return name##_generation(a, slot);                                                \
    }                                                                                     \
    static void set_generation_##name(void *a, size_t slot, uint32_t generation) {        \
        name##_set_generation(a, slot, generation);                                       \
    }
#define HANDLED_ROWS_ENTRIES(name)                                                                 \
    BITMAP_ROWS_ENTRIES(name),                                                                     \
        .handle = handle_##name, .resolve = resolve_##name, .resolve_const = resolve_const_##name, \
        .generation = generation_##name, .set_generation = set_generation_##name

/* What ColumnSA and TileSA share. They have no mark_if, so a kernel stands in. */
#define BY_SLOT(name)                                                                          \
    WITH_ORDERING(name)                                                                        \
    MARKS(name)                                                                                \
    static name##_item row_##name(item value) {                                                \
        name##_item row;                                                                       \
        memcpy(&row, &value, sizeof row);                                                      \
        return row;                                                                            \
    }                                                                                          \
    static size_t add_##name(void *a, item value) { return name##_add(a, row_##name(value)); } \
    static void remove_##name(void *a, size_t slot) { name##_delete(a, slot); }                \
    static bool get_##name(const void *a, size_t slot, item *out) {                            \
        if (!name##_live(a, slot)) return false;                                               \
        const name##_item row = name##_get(a, slot);                                           \
        memcpy(out, &row, sizeof row);                                                         \
        return true;                                                                           \
    }                                                                                          \
    static void set_##name(void *a, size_t slot, item value) {                                 \
        name##_set(a, slot, row_##name(value));                                                \
    }                                                                                          \
    static void loop_##name(void *a, loop_body *body, void *ctx) {                             \
        SPARR_FOREACH_SLOT(name, a, slot)                                                      \
            if (!body(slot, ctx)) break;                                                       \
    }                                                                                          \
    static bool add_at_##name(void *a, size_t slot, item value) {                              \
        return name##_add_at(a, slot, row_##name(value));                                      \
    }                                                                                          \
    static bool judge_##name(name##_item *row, const rule *by) {                               \
        item value;                                                                            \
        memcpy(&value, row, sizeof value);                                                     \
        const bool dies = judge(&value, by);                                                   \
        *row = row_##name(value);                                                              \
        return dies;                                                                           \
    }                                                                                          \
    SPARR_UPDATE(name##_judge_all, name, rule, judge_##name);                                  \
    static void mark_if_##name(void *a, size_t begin, size_t end, rule by, uint64_t *marks) {  \
        name##_judge_all_range(a, begin, end, &by, marks);                                     \
    }

/* ColumnSA has no delete_if either. */
#define COLUMNS(name)                                                                     \
    BY_SLOT(name)                                                                         \
    static size_t delete_if_##name(void *a, rule by) { return name##_judge_all(a, &by); } \
    static void loop_const_##name(const void *a, loop_body *body, void *ctx) {            \
        SPARR_FOREACH_BLOCK(name, a, block)                                               \
            for (size_t lane = 0; lane < 64; lane++)                                      \
                if (block.live >> lane & 1 && !body(block.first + lane, ctx)) return;     \
    }
#define COLUMNS_ENTRIES(name) ORDER_ENTRIES(name), WITH_ORDERING_ENTRIES(name)

#define TILES(name)                                                            \
    BY_SLOT(name)                                                              \
    static size_t delete_if_##name(void *a, rule by) {                         \
        return name##_delete_if(a, judge_row, &by);                            \
    }                                                                          \
    static void loop_const_##name(const void *a, loop_body *body, void *ctx) { \
        SPARR_FOREACH_SLOT(name, a, slot)                                      \
            if (!body(slot, ctx)) break;                                       \
    }
#define TILES_ENTRIES(name) ORDER_ENTRIES(name), WITH_ORDERING_ENTRIES(name)

#define ADAPT(name, slots, storage, adapter) \
    storage##_STORAGE(name, slots) COMMON(name) adapter(name)
#define ENTRIES(name, adapter) COMMON_ENTRIES(name), adapter##_ENTRIES(name)

#endif
