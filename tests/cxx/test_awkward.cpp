// Item types that a container easily gets wrong, in the templates and in the generators.
#include "check.hpp"

#include <string>

namespace {
int births;

struct counted {
    int number = ++births;
    void operator&() const = delete;
};

struct older {
    bool operator()(counted &c) const { return ++c.number > 1000; }
    void operator&() const = delete;
};

#define COUNTED_FIELDS(X) X(counted, one)
SPARR_COLUMNS(columns, COUNTED_FIELDS, 100);
SPARR_TILES(tiles, counted, 100);
SPARR_BITMAP(rows, counted, 100);
SPARR_ORDERING(columns);
SPARR_ORDERING(tiles);

bool grow(columns_item *row, const void *) { return older()(row->one); }
template <class T> bool show(T *out, const T *item, const void *) { return *out = *item, true; }
template <class T> float level(const T *, const void *) { return 0; }

SPARR_UPDATE(columns_grow, columns, void, grow);
SPARR_OUTPUT(columns_show, columns, columns_item, void, show<columns_item>);
} // namespace

static void only_an_output_runs_a_default_initialiser_in_a_template() {
    static counted out[100];
    sparr::tiles<counted, 100> a;
    for (const counted &c : out) a.add(c);
    births = 0;
    a.erase(5);
    a.set(0, a.get(1));
    EXPECT(a.update(older()) == 0 && a.get(0).number == out[1].number + 1);
    EXPECT_EQ(births, 0);
    EXPECT_EQ(a.output(out, 100, [](counted &, const counted &) { return true; }), 99);
    EXPECT(births == 99 && out[98].number == 99);
}

static void only_an_output_runs_a_default_initialiser_in_a_generator() {
    static columns_item out[100];
    static columns a;
    static tiles b;
    static rows c;
    uint64_t slots[200];
    births = 0;
    for (const columns_item &row : out)
        columns_add(&a, row), tiles_append(&b, row.one), rows_add(&c, row.one);
    columns_delete(&a, 5);
    EXPECT(columns_grow(&a, nullptr) == 0 && columns_grow(&a, nullptr) == 0);
    EXPECT_EQ(columns_get(&a, 0).one.number, out[0].one.number + 2);
    EXPECT(columns_hash(&a) != tiles_hash(&b));
    EXPECT_EQ(tiles_delete_if(
                  &b, [](counted *item, void *) { return older()(*item); }, nullptr),
              0);
    EXPECT_EQ(columns_sort_slots(&a, level, nullptr, slots) +
                  tiles_sort_slots(&b, level, nullptr, slots),
              199);
    EXPECT_EQ(births, 0);
    EXPECT(columns_show(&a, out, 100, nullptr) == 99 && births == 99);
}

template <class Pool> static void expect_to_hold_constants(Pool &&a) {
    const std::string *const first = a.emplace(99U, 'x');
    a.emplace("y");
    Pool copy(a), moved(std::move(copy));
    a.erase(first);
    EXPECT(*a.begin() == "y" && a.erase(a.cbegin()) == a.end() && moved.at(0)->size() == 99);
    EXPECT_EQ(moved.erase_if([](const std::string &text) { return text == "y"; }), 1);
}

static void a_pool_holds_const_items() {
    expect_to_hold_constants(sparr::pool<const std::string, 2>());
    expect_to_hold_constants(sparr::pool<const std::string>(2));
    sparr::pool<counted, 1> one;
    EXPECT(one.emplace() && one.erase_if(older()) == 0);
}

// As if from another file, this runs before the arrays' own initialisers would.
extern sparr::pool<std::string, 9> early_pool;
extern sparr::tiles<int, 9> early_tiles;
extern sparr::tiles<int> early_heap_tiles;
static bool add_early() noexcept { // NOLINT(bugprone-exception-escape)
    allocations_left = 1;
    early_heap_tiles = sparr::tiles<int>(9);
    return early_pool.emplace("early") && early_tiles.add(1) == 0 && early_heap_tiles.add(1) == 0;
}
static const bool added_early = add_early();
sparr::pool<std::string, 9> early_pool;
sparr::tiles<int, 9> early_tiles;
sparr::tiles<int> early_heap_tiles;

static void what_a_static_initialiser_adds_to_a_global_stays() {
    EXPECT(added_early && early_pool.size() == 1 && early_tiles.size() == 1 &&
           early_heap_tiles.size() == 1);
    early_heap_tiles = sparr::tiles<int>();
}

void test_awkward() {
    RUN(what_a_static_initialiser_adds_to_a_global_stays);
    RUN(only_an_output_runs_a_default_initialiser_in_a_template);
    RUN(only_an_output_runs_a_default_initialiser_in_a_generator);
    RUN(a_pool_holds_const_items);
}
