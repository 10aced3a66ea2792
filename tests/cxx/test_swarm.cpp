// sparr::swarm: its model test, and what that does not try.
#include "swarm_model.hpp"

#include <plf_colony.h>
#include <set>

#include <algorithm>
#include <string>
#include <vector>

#if __cplusplus >= 202002L
#include <memory_resource>
#include <ranges>
#define CONSTINIT constinit
#else
#define CONSTINIT
#endif

namespace {
struct unit {
    std::string name;
    int health;
    unit(std::string called, int points) : name(std::move(called)), health(points) {}
};

// A program for plf::colony. The two fill holes in different orders, so after the first erase it
// notes nothing that depends on the order.
template <class Colony> std::vector<long> battle() {
    std::vector<long> notes;
    const auto note = [&notes](const Colony &of) {
        long forth = 0, back = 0;
        for (const unit &u : of) forth += u.health * static_cast<long>(u.name.size());
        for (auto at = of.cend(); at != of.cbegin();) back += (--at)->health;
        notes.insert(notes.end(), {forth, back, static_cast<long>(of.size()), of.empty()});
    };
    const unit scout("a scout, whose name is on the heap", 7);
    Colony army{scout, {"cook", 3}};
    army.reserve(100);
    const typename Colony::iterator king = army.emplace("king", 1000);
    const unit *const queen = &*army.insert(unit("queen", 901));
    for (int i = 0; i < 300; i++) army.insert({"pawn", i});
    notes.push_back(std::prev(army.end())->health);
    notes.push_back((++army.rbegin())->health);
    notes.push_back(std::next(king, 200)->health);
    notes.push_back(army.erase(std::next(king, 50), std::next(king, 150))->health);

    for (auto at = army.begin(); at != army.end();)
        at = at->health % 3 ? std::next(at) : army.erase(at);
    for (auto at = army.begin(); at != army.end();)
        at->health % 11 ? (void)++at : (void)army.erase(at++);
    note(army);
    const std::vector<unit> recruits(200, scout);
    army.insert(recruits.begin(), recruits.end());
    army.insert({scout, scout});
    notes.insert(notes.end(), {king->health, queen->health, army.get_iterator(&*king) == king});
    army.erase(army.get_iterator(const_cast<unit *>(queen)));
    notes.push_back(static_cast<long>(erase_if(army, [](const unit &u) { return u.health == 7; })));

    Colony copy(army), guard(recruits.begin(), recruits.begin() + 5);
    army.erase(king);
    std::swap(copy, guard);
    army.swap(copy);
    note(army), note(copy), note(guard);
    copy = guard;
    army = std::move(guard);
    copy.clear();
    note(army), note(copy);
    return notes;
}

struct alignas(256) awkward {
    const int value;
    explicit awkward(int from) : value(from) {}
    awkward(awkward &&) = delete;
    void operator&() const = delete;
};

struct tree {
    sparr::swarm<tree> children;
    sparr::swarm<tree>::id favourite;
    sparr::swarm<tree>::iterator eldest;
    int value = 0;
};

struct dot {
    int x, speed;
};
SPARR_SWARM(c_dots, dot, SPARR_BIRTH_ROWS);

extern sparr::swarm<int> global;
const bool limited_early = (global.set_limit(0), true);
CONSTINIT sparr::swarm<int> global;
} // namespace

static void a_program_for_plf_colony_gives_the_same_results() {
    EXPECT(battle<plf::colony<unit>>() == battle<sparr::swarm<unit>>());
}

static void a_kept_iterator_sees_later_adds_and_erases() {
    sparr::swarm<int> a{0, 1, 2, 3, 4, 5};
    a.erase(std::next(a.begin(), 2), std::next(a.begin(), 4));
    const auto kept = std::next(a.begin());
    a.spawn(1, [](int &item, uint32_t) { item = 20; });
    const auto later = std::next(kept);
    a.insert(30);
    EXPECT(*later == 20 && *std::next(later) == 30);
    for (int i = 0; i < 500; i++) a.insert(i);
    a.erase(later);
    EXPECT_EQ(std::distance(a.crbegin(), a.crend()), a.size());
    EXPECT(*std::next(kept) == 30 && std::distance(kept, a.end()) == 504);
    EXPECT(a.get_iterator(nullptr) == a.end() && !a.id_of(nullptr) &&
           a.erase(a.end(), a.end()) == a.end());
}

static void erasing_another_item_in_a_packed_loop_is_misuse() {
    sparr::swarm<int, SPARR_PACKED_ROWS> a{1, 2, 3};
    for (const int item : a)
        if (item == 2) a.erase(a.begin());
    EXPECT_MISUSE("another item than its current one");
}

static void rows_hold_awkward_types() {
    sparr::swarm<awkward> fixed;
    for (int i = 0; i < 70; i++)
        EXPECT_EQ(reinterpret_cast<uintptr_t>(std::addressof(*fixed.emplace(i))) % 256, 0);
    sparr::swarm<awkward> moved;
    moved = std::move(fixed);
    EXPECT_EQ(erase_if(moved, [](awkward &item) { return item.value < 69; }), 69);

    sparr::swarm<std::unique_ptr<int>, SPARR_PACKED_ROWS> owners;
    const auto first = owners.add(nullptr), second = owners.add(nullptr);
    EXPECT(owners.set(second, std::unique_ptr<int>(new int(2))) && owners.erase(first));
    EXPECT(**owners.ptr(second) == 2 && !owners.set(first, nullptr));

    sparr::swarm<const std::string, SPARR_BIRTH_ROWS> words{"one", "two"};
    std::string word;
    words.erase(words.begin());
    EXPECT(words.get(*words.ids().begin(), &word) && word == "two");

    EXPECT_EQ(sparr::swarm<dot>().emplace(1, 2)->speed, 2);
}

static void an_item_may_own_the_swarm_that_is_assigned() {
    tree root;
    root.children.emplace()->children.emplace()->children.emplace()->value = 3;
    root.children = root.children.begin()->children;
    root.children = std::move(root.children.begin()->children);
    EXPECT_EQ(root.children.begin()->value, 3);
}

static void there_is_no_room_at_the_limit() {
    sparr::swarm<int> a{1};
    a.set_limit(1);
    EXPECT(!a.add(2) && !sparr::swarm<int>(a).add(2));
#ifdef __cpp_exceptions
    try {
        a.insert(2);
    } catch (const std::bad_alloc &) {
        return;
    }
    EXPECT(false);
#else
    EXPECT(a.insert(2) == a.end());
    EXPECT_MISUSE("no memory");
#endif
}

static void a_reserve_that_fails_leaves_the_items() {
    sparr::swarm<int> a{1};
    allocations_left = 0;
#ifdef __cpp_exceptions
    try {
        a.reserve(1000);
        EXPECT(false);
    } catch (const std::bad_alloc &) {
    }
#else
    a.reserve(1000);
    EXPECT_MISUSE("no memory");
#endif
    EXPECT(a.size() == 1 && *a.begin() == 1);
}

static void a_loop_that_erases_by_id_visits_each_packed_row_once() {
    sparr::swarm<int, SPARR_PACKED_ROWS> a{1, 2, 4, 8};
    int sum = 0, stale = 0;
    for (const auto id : a.ids()) {
        sum += *a.ptr(id);
        EXPECT(a.erase(id) && !a.get(id, &stale));
    }
    a = {1, 2, 4, 8};
    for (const int &item : a) sum += 16 * item, a.erase(a.id_of(&item));
    EXPECT(sum == 255 && stale == 0 && a.empty());
}

static void tiles_have_the_ids_and_the_image_of_the_c_swarm() {
    using dots = sparr::swarm<dot, SPARR_BIRTH_TILES>;
    dots a, loaded;
    c_dots twin = {};
    a.spawn(100, [](dot &d, uint32_t i) { d.x = static_cast<int>(i); });
    for (int i = 0; i < 100; i++) c_dots_add(&twin, {i, 0});
    for (size_t part = 0; part < 2; part++) a.mark([](dot &d) { return d.x % 2 == 0; }, part, 2);
    EXPECT_EQ(a.erase_marked(), c_dots_delete_if(
                                    &twin, [](dot *d, void *) { return d->x % 2 == 0; }, nullptr));
    const dots::id last = a.add({7, 8});
    EXPECT_EQ(last.bits, c_dots_add(&twin, {7, 8}).bits);

    std::vector<char> image(a.save(nullptr, 0));
    c_dots_save(&twin, image.data(), image.size());
    EXPECT(loaded.load(image.data(), image.size()) && loaded.hash() == a.hash());
    c_dots_free(&twin);
    dot d = {};
    EXPECT(loaded.set(last, {1, 9}) && loaded.get(last, &d) && d.speed == 9 && !a.get({}, &d));
    EXPECT(std::hash<dots::id>()(last) != std::hash<dots::id>()(*a.ids().begin()));
    const std::set<dots::id> keys = {last, {}, *a.ids().begin(), last};
    EXPECT(keys.size() == 3 && !*keys.begin());

    size_t visits = 0;
    for (const dots::id id : a.ids()) visits += a.add({}) && a.erase(id);
    EXPECT_EQ(visits, 51);
}

static void a_global_swarm_is_ready_before_any_static_initialiser() {
    EXPECT(limited_early && !global.add(1));
}

#if __cplusplus >= 202002L
static_assert(std::ranges::bidirectional_range<const sparr::swarm<int>> &&
              std::ranges::sized_range<sparr::swarm<int>> &&
              std::ranges::input_range<decltype(global.ids())>);

static void views_and_memory_resources_work() {
    using names = sparr::swarm<std::pmr::string, SPARR_STABLE_ROWS,
                               std::pmr::polymorphic_allocator<std::pmr::string>>;
    char memory[9000];
    std::pmr::monotonic_buffer_resource arena(memory, sizeof memory,
                                              std::pmr::null_memory_resource());
    names a({"a", "bb", "c"}, &arena), elsewhere;
#if !defined(__clang__) || __clang_major__ >= 16 // An older Clang cannot compile libstdc++'s views.
    auto short_ones =
        a | std::views::reverse | std::views::filter([](auto &s) { return s.size() == 1; });
    EXPECT(short_ones.front() == "c");
#endif
    EXPECT(a.begin()->get_allocator() == a.get_allocator());
    const names::id id = a.add("d");
    EXPECT(heap_bytes == 0 &&
           reinterpret_cast<uintptr_t>(a.ptr(id)) - reinterpret_cast<uintptr_t>(memory) <
               sizeof memory);
#ifdef __cpp_exceptions
    EXPECT(a.spawn(1000, [](std::pmr::string &, uint32_t) {}) < 1000);
#endif
    a.swap(elsewhere);
    EXPECT_MISUSE("allocators are not equal");
    elsewhere = std::move(a);
    EXPECT(*elsewhere.ptr(id) == "d" && elsewhere.ptr(id)->get_allocator().resource() != &arena);
}
#endif

void test_swarm() {
    RUN(a_global_swarm_is_ready_before_any_static_initialiser);
    RUN(swarm_model::every_object_is_destroyed_once_whatever_throws<SPARR_PACKED_ROWS>);
    RUN(swarm_model::every_object_is_destroyed_once_whatever_throws<SPARR_BIRTH_ROWS>);
    RUN(swarm_model::every_object_is_destroyed_once_whatever_throws<SPARR_STABLE_ROWS>);
    RUN(a_program_for_plf_colony_gives_the_same_results);
    RUN(a_kept_iterator_sees_later_adds_and_erases);
    RUN(erasing_another_item_in_a_packed_loop_is_misuse);
    RUN(rows_hold_awkward_types);
    RUN(an_item_may_own_the_swarm_that_is_assigned);
    RUN(there_is_no_room_at_the_limit);
    RUN(a_reserve_that_fails_leaves_the_items);
    RUN(a_loop_that_erases_by_id_visits_each_packed_row_once);
    RUN(tiles_have_the_ids_and_the_image_of_the_c_swarm);
#if __cplusplus >= 202002L
    RUN(views_and_memory_resources_work);
#endif
}
