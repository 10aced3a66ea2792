/* Kernels and callbacks that reach the other items of their own array. */
#include "plain_loop.h"

static mote items[MOST];

/* ---- Rows. Each item's `score` points at the life of the first in loop order. */
static inline bool follows(mote *m, const void *ctx) {
    m->life += 5;
    m->number = (int32_t)*m->score - m->life;
    return (void)ctx, false;
}

static inline bool copies_the_leader(mote *m, const mote *leader) {
    m->life += 5;
    m->number = leader->life - m->life;
    return false;
}

/* The leader's life has risen by the time that any item reads it, itself included. */
static void expect_no_gaps(size_t count) {
    EXPECT(count > 0);
    for (size_t i = 0; i < count; i++) EXPECT_EQ(items[i].number, 0);
}

#define DEFINE_ROWS(family, name, unused)                                                  \
    SPARR_UPDATE(name##_follow, name, void, follows);                                      \
    SPARR_UPDATE(name##_copy_leader, name, mote, copies_the_leader);                       \
    static void lead_##name(bool by_context) {                                             \
        name *const a = name##_refill();                                                   \
        mote *leader = NULL;                                                               \
        snprintf(context, sizeof context, #name);                                          \
        SPARR_FOREACH(name, a, m) {                                                        \
            if (!leader) leader = m;                                                       \
            m->life = 0, m->score = (uint32_t *)&leader->life;                             \
        }                                                                                  \
        EXPECT_EQ(by_context ? name##_copy_leader(a, leader) : name##_follow(a, NULL), 0); \
        expect_no_gaps(name##_pack(a, items, MOST));                                       \
    }
ALL_ROWS(DEFINE_ROWS, )
#define LEAD(family, name, by_context) lead_##name(by_context);

static void a_row_may_reach_another_or_itself_through_a_pointer(void) { ALL_ROWS(LEAD, false) }
static void a_context_may_be_a_row(void) { ALL_ROWS(LEAD, true) }

/* ---- Kernels without side effects. Each item's life becomes one more than another's: that of the
 * item before it, or that of the first. The first has its own, which starts as 0. */
static uint64_t previous[MOST]; /* by number: an id or a slot */
#define PREVIOUS(m) previous[(m)->number]
#define FIRST(m) previous[0]
enum { LIFE_AFTER_PREVIOUS = MOST, LIFE_AFTER_FIRST = 2 };

static void expect_lives_to_rise_to(size_t most, size_t count) {
    EXPECT(count > 0);
    for (size_t i = 0; i < count; i++) EXPECT_EQ(items[i].life, i < most ? i + 1 : most);
}

#define DEFINE_COUNTING_SWARM(name, other)                                               \
    static inline bool name##_reads_##other(mote *m, const name *a) {                    \
        mote got = {0};                                                                  \
        name##_get(a, (name##_id){other(m)}, &got);                                      \
        m->life = got.life + 1;                                                          \
        return false;                                                                    \
    }                                                                                    \
    SPARR_UPDATE(name##_read_##other, name, name, name##_reads_##other);                 \
    static void count_on_##name##_##other(kernel_sort sort) {                            \
        name *const a = name##_refill();                                                 \
        uint64_t last = name##_first(a).bits;                                            \
        snprintf(context, sizeof context, #name);                                        \
        SPARR_FOREACH_ID(name, a, id) {                                                  \
            mote m = {0};                                                                \
            name##_get(a, id, &m);                                                       \
            PREVIOUS(&m) = last, last = id.bits;                                         \
        }                                                                                \
        if (sort == UPDATE) name##_read_##other(a, a);                                   \
        if (sort == MARK)                                                                \
            name##_read_##other##_mark(a, a, 0, 1), name##_delete_marked(a, NULL, NULL); \
        expect_lives_to_rise_to(LIFE_AFTER_##other, name##_pack(a, items, MOST));        \
    }

static void note_the_previous_slots(void) {
    for (size_t slot = 0, last = 0; slot < MOST; slot++)
        if (!is_left_out(slot)) previous[slot] = last, last = slot;
}

#define LIFE_BY_GET(name, a, slot) name##_get(a, slot).life
#define LIFE_BY_COLUMN(name, a, slot) (a)->col.life[slot]
#define DEFINE_COUNTING(f, name, other, life_in)                                  \
    static inline bool f##_reads_##other(mote *m, const void *a) {                \
        m->life = life_in(name, (const name *)a, (size_t)other(m)) + 1;           \
        return false;                                                             \
    }                                                                             \
    SPARR_UPDATE(f##_read_##other, name, void, f##_reads_##other);                \
    static void count_on_##f##_##other(kernel_sort sort) {                        \
        name *const a = name##_refill();                                          \
        snprintf(context, sizeof context, #f);                                    \
        note_the_previous_slots();                                                \
        if (sort == UPDATE) f##_read_##other(a, a);                               \
        if (sort == MARK) f##_read_##other##_range(a, 0, MOST, a, NULL);          \
        expect_lives_to_rise_to(LIFE_AFTER_##other, name##_pack(a, items, MOST)); \
    }
#define DEFINE_COUNTING_ORDERED(name, other) DEFINE_COUNTING(name, name, other, LIFE_BY_GET)
#define DEFINE_READER(family, name, other) DEFINE_COUNTING_##family(name, other)
#define READERS(X) ALL_TILES(X, FIRST) SOME_TILES(X, PREVIOUS)
READERS(DEFINE_READER)
DEFINE_COUNTING(bare_columns, columns, FIRST, LIFE_BY_COLUMN)
DEFINE_COUNTING(bare_columns, columns, PREVIOUS, LIFE_BY_COLUMN)
#define COUNT_ON(family, name, other) \
    count_on_##name##_##other(UPDATE), count_on_##name##_##other(MARK);

static void a_kernel_gets_the_new_values_of_earlier_items(void) { READERS(COUNT_ON) }

static void a_kernel_sees_the_new_values_in_a_column(void){
    COUNT_ON(ORDERED, bare_columns, FIRST) COUNT_ON(ORDERED, bare_columns, PREVIOUS)}

#define DEFINE_COUNTING_SPAWN(family, name, unused)                           \
    static inline void name##_counts_up(mote *m, uint32_t i, const name *a) { \
        (void)i, m->life = (int32_t)name##_count(a);                          \
    }                                                                         \
    SPARR_SPAWN(name##_count_up, name, name, name##_counts_up);
SWARM_TILES(DEFINE_COUNTING_SPAWN, )

    static void a_spawn_sees_the_count_rise(void) {
#define COUNT_UP(family, name, unused)                                  \
    name##_clear(name##_all());                                         \
    EXPECT_EQ(name##_count_up(name##_all(), MOST, name##_all()), MOST); \
    expect_lives_to_rise_to(MOST, name##_pack(name##_all(), items, MOST));
    SWARM_TILES(COUNT_UP, )
}

/* ---- Fixed arrays that change under an update or a delete_if. The model is a list of slots. */
typedef struct {
    void *a;
    size_t (*add)(void *a, mote m);
    void (*remove)(void *a, size_t slot), (*set)(void *a, size_t slot, mote m);
    bool (*get)(void *a, size_t slot, mote *m);
    mote model[MOST];
    bool live[MOST];
    size_t next, doomed;
    uint64_t random;
} meddler;

static void add_one(meddler *by) {
    size_t hole = 0;
    while (hole < MOST && by->live[hole]) hole++;
    if (hole == MOST) return;
    by->live[hole] = true, by->model[hole] = mote_with((uint32_t)hole);
    EXPECT_EQ(by->add(by->a, by->model[hole]), hole);
}

/* An item's number is its slot. A new one is visited if it lands above the current slot. */
static bool meddle(mote *m, meddler *by) {
    while (by->next < MOST && !by->live[by->next]) by->next++;
    const size_t slot = by->next++,
                 other = (slot + MOST - 9 + random_below(&by->random, 80)) % MOST;
    EXPECT_EQ(m->number, slot);
    EXPECT_EQ(m->x, by->model[slot].x);
    const uint32_t deed = random_below(&by->random, 8);
    if (deed < 2) add_one(by);
    if (deed == 2 && other != slot && by->live[other])
        by->remove(by->a, other), by->live[other] = false;
    if (deed == 3 && by->live[other])
        by->model[other].x += 9, by->set(by->a, other, by->model[other]);
    if (deed == 4) by->model[slot].x += 9, by->set(by->a, slot, by->model[slot]);
    by->model[slot].life = ++m->life;
    by->live[slot] = random_below(&by->random, 4) != 0;
    by->doomed += !by->live[slot];
    return !by->live[slot];
}

static bool meddle_in_kernel(mote *m, meddler *const *by) { return meddle(m, *by); }
static bool meddle_in_callback(mote *m, void *by) { return meddle(m, by); }

static void expect_the_model(meddler *by, size_t deleted) {
    EXPECT_EQ(deleted, by->doomed);
    for (size_t slot = 0; slot < MOST; slot++) {
        mote m;
        EXPECT(slot < by->next || !by->live[slot]);
        EXPECT_EQ(by->get(by->a, slot, &m), by->live[slot]);
        if (by->live[slot]) EXPECT(m.life == by->model[slot].life && m.x == by->model[slot].x);
    }
}

static void start_the_model(meddler *by) {
    for (uint32_t i = 0; i < MOST; i++) by->model[i] = mote_with(i), by->live[i] = !is_left_out(i);
}

#define DEFINE_MEDDLING(name, add_m, remove_slot, set_slot, is_live, get_slot) \
    static size_t add_to_##name(void *a, mote m) { return add_m; }             \
    static void remove_from_##name(void *a, size_t slot) { remove_slot; }      \
    static void set_in_##name(void *a, size_t slot, mote m) { set_slot; }      \
    static bool get_from_##name(void *a, size_t slot, mote *m) {               \
        if (!(is_live)) return false;                                          \
        *m = get_slot;                                                         \
        return true;                                                           \
    }                                                                          \
    SPARR_UPDATE(name##_meddle, name, meddler *, meddle_in_kernel);            \
    static meddler meddler_of_##name(void) {                                   \
        meddler by = {.a = name##_refill(),                                    \
                      .add = add_to_##name,                                    \
                      .remove = remove_from_##name,                            \
                      .set = set_in_##name,                                    \
                      .get = get_from_##name};                                 \
        snprintf(context, sizeof context, #name);                              \
        start_the_model(&by);                                                  \
        return by;                                                             \
    }
#define DEFINE_MEDDLING_ROWS(family, name, unused)                                                 \
    DEFINE_MEDDLING(name, name##_index(a, name##_add(a, m)), name##_delete(a, name##_at(a, slot)), \
                    *name##_at(a, slot) = m, name##_at(a, slot), *name##_at(a, slot))
#define DEFINE_MEDDLING_TILES(family, name, unused)                                         \
    DEFINE_MEDDLING(name, name##_add(a, m), name##_delete(a, slot), name##_set(a, slot, m), \
                    name##_live(a, slot), name##_get(a, slot))
ORDERED_FIXED_ROWS(DEFINE_MEDDLING_ROWS, )
FIXED_TILES(DEFINE_MEDDLING_TILES, )

#define MEDDLE(family, name, pass)                \
    by = meddler_of_##name();                     \
    expect_the_model(&by, pass(name, by.a, &by)); \
    EXPECT(name##_check(by.a));
#define BY_UPDATE(name, a, by) name##_meddle(a, &(meddler *){by})
#define BY_DELETE_IF(name, a, by) name##_delete_if(a, meddle_in_callback, by)

static void an_update_may_add_delete_and_set_in_an_ordered_array(void) {
    meddler by;
    ORDERED_FIXED_ROWS(MEDDLE, BY_UPDATE)
    FIXED_TILES(MEDDLE, BY_UPDATE)
}

static void a_delete_if_may_add_delete_and_set_in_an_ordered_array(void) {
    meddler by;
    ORDERED_FIXED_ROWS(MEDDLE, BY_DELETE_IF)
    MEDDLE(ORDERED, tiles, BY_DELETE_IF)
}

/* The new item takes the slot of the old one, whose changes must not reach it. */
#define DEFINE_REPLACING(family, name, unused)                     \
    static inline bool name##_replaces(mote *m, const void *ctx) { \
        if (m->number != 0) return false;                          \
        m->life = 7;                                               \
        name##_delete(name##_all(), 0);                            \
        name##_add(name##_all(), mote_with(1000));                 \
        return (void)ctx, false;                                   \
    }                                                              \
    SPARR_UPDATE(name##_replace, name, void, name##_replaces);
FIXED_TILES(DEFINE_REPLACING, )
#define REPLACE(family, name, unused)      \
    name##_replace(name##_refill(), NULL); \
    EXPECT_EQ(name##_get(name##_all(), 0).life, mote_with(1000).life);

static void an_item_may_replace_itself(void) { FIXED_TILES(REPLACE, ) }

int main(void) {
    RUN_KEEPING_MEMORY(an_item_may_replace_itself);
    RUN_KEEPING_MEMORY(a_row_may_reach_another_or_itself_through_a_pointer);
    RUN_KEEPING_MEMORY(a_context_may_be_a_row);
    RUN_KEEPING_MEMORY(a_kernel_gets_the_new_values_of_earlier_items);
    RUN_KEEPING_MEMORY(a_kernel_sees_the_new_values_in_a_column);
    RUN_KEEPING_MEMORY(a_spawn_sees_the_count_rise);
    RUN_KEEPING_MEMORY(an_update_may_add_delete_and_set_in_an_ordered_array);
    RUN_KEEPING_MEMORY(a_delete_if_may_add_delete_and_set_in_an_ordered_array);
    return 0;
}
