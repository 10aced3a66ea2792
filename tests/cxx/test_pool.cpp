// sparr::pool as a C++ container.
#include "check.hpp"

#include <algorithm>
#include <memory>
#include <numeric>
#include <string>
#include <vector>
#if __cplusplus >= 202002L
#include <ranges>

static_assert(std::ranges::forward_range<sparr::pool<std::string, 9>>);
static_assert(std::ranges::forward_range<const sparr::pool<std::string>>);
static_assert(std::ranges::sized_range<sparr::pool<int>> &&
              std::ranges::common_range<sparr::pool<int>>);
#endif

static_assert(std::is_nothrow_move_constructible<sparr::pool<std::string, 9>>::value, "");
static_assert(!std::is_copy_constructible<sparr::pool<std::unique_ptr<int>, 9>>::value, "");
static_assert(!std::is_convertible<size_t, sparr::pool<int>>::value, "");
static_assert(!std::is_constructible<sparr::pool<int, 9>, size_t>::value, "");
static_assert(
    !std::is_convertible<sparr::pool<int>::const_iterator, sparr::pool<int>::iterator>::value, "");

static void the_standard_algorithms_work() {
    sparr::pool<int, 200> a;
    const auto &view = a;
    EXPECT(a.begin() == a.end() && view.begin() == a.end() && a.cbegin() == view.cend());
    for (int i = 0; i < 200; i++) a.emplace(i);
    const int divisor = 3;
    EXPECT_EQ(a.erase_if([&](int i) { return i % divisor; }), 133);
    EXPECT_EQ(std::accumulate(view.begin(), view.end(), 0), 6633);
    EXPECT_EQ(std::distance(a.begin(), a.end()), 67);
    EXPECT(std::is_sorted(a.begin(), a.end()) && *std::max_element(a.begin(), a.end()) == 198);
    EXPECT_EQ(*a.erase(std::find(a.cbegin(), a.cend(), 63)), 66);
    std::rotate(a.begin(), std::next(a.begin()), a.end());
    const std::vector<int> copied(view.begin(), view.end());
    EXPECT(copied.size() == 66 && copied.front() == 3 && copied.back() == 0);

    auto second = a.begin();
    const sparr::pool<int, 200>::const_iterator first = second++;
    EXPECT(first == a.begin() && first != second && second != first && *second == 6);
#if __cplusplus >= 202002L
    EXPECT_EQ(std::ranges::count_if(a, [](int i) { return i > 190; }), 3);
#endif
}

static void a_move_only_item_keeps_its_slot_through_a_move() {
    typedef sparr::pool<std::unique_ptr<int>, 70> owners;
    std::vector<owners> all(1);
    for (int i = 0; i < 70; i++) all[0].emplace(new int(i));
    std::unique_ptr<int> spare(new int(70));
    EXPECT(!all[0].emplace(std::move(spare)));
    EXPECT(spare != nullptr); // NOLINT(bugprone-use-after-move): a full pool must not take it
    all[0].erase_if([](const std::unique_ptr<int> &p) { return *p < 66; });
    all.resize(all.capacity() + 1);
    const owners moved(std::move(all[0]));
    EXPECT(moved.size() == 4 && **moved.at(69) == 69 && all[0].empty());
}

struct alignas(256) wide {
    std::string name;
};

template <class Pool> static void expect_aligned(Pool &&a) {
    for (int i = 0; i < 3; i++) EXPECT_EQ(reinterpret_cast<uintptr_t>(a.emplace()) % 256, 0);
}

static void an_over_aligned_item_is_aligned() {
    expect_aligned(sparr::pool<wide, 3>());
    expect_aligned(sparr::pool<wide>(3));
}

// It cannot be copied or moved, and has none of the usual operators.
struct awkward {
    explicit awkward(int first) : value(first) {}
    awkward(const awkward &) = delete;
    void operator&() const = delete;
    static void *operator new(size_t) = delete;
    static void operator delete(void *) = delete;
    ~awkward() { value = 0; }
    int value;
};

static void any_constructor_makes_an_item() {
    struct point {
        float x, y;
    };
    sparr::pool<point, 2> points;
    EXPECT(points.emplace(1, 2.0)->y == 2 && points.emplace()->x == 0);
    sparr::pool<std::vector<int>> lists(1);
    EXPECT_EQ(lists.emplace(5U, 1)->size(), 5);
    sparr::pool<awkward, 2> pinned;
    EXPECT(pinned.emplace(1) && pinned.emplace(2) && pinned.erase(pinned.begin())->value == 2);
    EXPECT_EQ(pinned.erase_if([](awkward &item) { return item.value == 2; }), 1);
}

struct node {
    sparr::pool<node> children;
    explicit node(size_t room) : children(room) {}
};

static void an_item_may_hold_a_pool_of_its_own_type() {
    node root(2);
    root.children.emplace(3U)->children.emplace(0U);
    root.children = std::move(root.children.at(0)->children);
    EXPECT(root.children.capacity() == 3 && root.children.size() == 1);
    root.children.emplace(3U)->children.emplace(7U);
    root.children = root.children.at(1)->children;
    EXPECT(root.children.size() == 1 && root.children.at(0)->children.capacity() == 7);
}

static void a_run_time_pool_allocates_once_and_moves_its_memory() {
    allocations_left = 2;
    sparr::pool<int> a(100), same_size(100);
    const int *const item = a.emplace(7);
    same_size = a;
    sparr::pool<int> b(std::move(a));
    EXPECT(b.at(0) == item && *same_size.at(0) == 7);

    // NOLINTBEGIN(bugprone-use-after-move, clang-analyzer-cplusplus.Move): this is the test
    EXPECT(a.capacity() == 0 && a.empty() && a.begin() == a.end() && !a.emplace() && !a.at(0));
    EXPECT_MISUSE("moved from");
    EXPECT(a.index(item) == SPARR_NONE && a.erase_if([](int) { return true; }) == 0);
    a.clear();
    same_size = a;
    // NOLINTEND(bugprone-use-after-move, clang-analyzer-cplusplus.Move)
    allocations_left = 1;
    a = b;
    EXPECT(same_size.capacity() == 0 && a.capacity() == 100 && *a.at(0) == 7);
}

template <class Array> static void expect_to_survive_self_assignment(Array a) {
    Array &same = a;
    a.emplace("a name that is too long to be inline");
    a = same;
    a = std::move(same);
    EXPECT(a.size() == 1 && *a.begin() == "a name that is too long to be inline");
}

static void assigning_an_array_to_itself_changes_nothing() {
    expect_to_survive_self_assignment(sparr::pool<std::string, 2>());
    expect_to_survive_self_assignment(sparr::pool<std::string>(2));
    expect_to_survive_self_assignment(sparr::swarm<std::string>());
}

static void a_pool_without_a_capacity_can_be_assigned() {
    const sparr::pool<int> none;
    sparr::pool<int> a;
    allocations_left = 0;
    a = none;
    EXPECT_EQ(a.capacity(), 0);
}

static void adding_to_a_pool_without_a_capacity_is_misuse() {
    sparr::pool<int> none, full(1);
    EXPECT(full.emplace() && !full.emplace() && !none.emplace());
    EXPECT_MISUSE("sparsearray: adding to a pool or tiles with no capacity");
}

static void a_range_for_that_adds_to_a_pool_ends() {
    sparr::pool<int> a(100);
    a.emplace(0);
    for (const int item : a) a.emplace(item + 1);
    EXPECT_EQ(a.size(), 100);
}

void test_pool() {
    RUN(assigning_an_array_to_itself_changes_nothing);
    RUN(a_pool_without_a_capacity_can_be_assigned);
    RUN(adding_to_a_pool_without_a_capacity_is_misuse);
    RUN(a_range_for_that_adds_to_a_pool_ends);
    RUN(the_standard_algorithms_work);
    RUN(a_move_only_item_keeps_its_slot_through_a_move);
    RUN(an_over_aligned_item_is_aligned);
    RUN(any_constructor_makes_an_item);
    RUN(an_item_may_hold_a_pool_of_its_own_type);
    RUN(a_run_time_pool_allocates_once_and_moves_its_memory);
}
