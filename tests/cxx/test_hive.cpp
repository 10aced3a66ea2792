// sparr::swarm as std::hive: the model test, and the parts of the wording that it does not try.
#include "hive_model.hpp"

#include <functional>
#include <iterator>
#include <numeric>
#include <sstream>
#include <string>

#if __cplusplus >= 202002L
#include <memory_resource>
#include <ranges>
#endif

using namespace hive_model;
using ints = sparr::swarm<int>;
using list = std::vector<int>;

template <class Swarm> static list values(const Swarm &a) { return list(a.begin(), a.end()); }

template <class Swarm> static Swarm counting_to(int n) {
    Swarm a;
    for (int i = 0; i < n; i++) a.insert(i);
    return a;
}

static void the_members_agree_with_a_list() {
    play<copyable_item, SPARR_STABLE_ROWS>(numbered<copyable_item, true>(1),
                                           numbered<copyable_item, true>(2));
    play<copyable_item, SPARR_BIRTH_ROWS>(numbered<copyable_item, false>(1),
                                          numbered<copyable_item, false>(2));
    play<unique_item, SPARR_PACKED_ROWS>(sparr::swarm<unique_item>().get_allocator(), {});
#if __cplusplus >= 202002L
    std::pmr::unsynchronized_pool_resource near, far;
    play<unique_item, SPARR_STABLE_ROWS, std::pmr::polymorphic_allocator<unique_item>>(&near, &far);
#endif
}

static_assert(sizeof(ints::iterator) <= 40, "an iterator is small enough to keep");
static_assert(std::is_trivially_copyable<ints::const_iterator>::value, "and to pass");
static_assert(!std::is_convertible<size_t, ints>::value, "a count is explicit");
static_assert(noexcept(ints().trim_capacity(1)) &&noexcept(ints().max_size()), "as in std::hive");
static_assert(
    std::is_nothrow_move_assignable<sparr::swarm<int, 1, numbered<int, true>>>::value &&
        !std::is_nothrow_move_assignable<sparr::swarm<int, 1, numbered<int, false>>>::value,
    "only a move between unequal allocators goes item by item");

static void two_integers_are_a_count_and_a_value_and_two_iterators_a_range() {
    ints a(2, 7);
    a.insert(1, 8);
    EXPECT(values(a) == list({7, 7, 8}) && values(ints(2)) == list({0, 0}));
    a.assign(2, *a.rbegin());
    EXPECT(values(a) == list({8, 8}));
    const list more = {1, 2, 3};
    a = {more.begin(), more.end()};
    EXPECT(values(a) == more);
}

static void an_input_iterator_is_read_once_for_each_item() {
    struct reader : std::istream_iterator<int> {
        using std::istream_iterator<int>::istream_iterator;
        const int &operator*() const { return step(), std::istream_iterator<int>::operator*(); }
    };
    std::istringstream text("2 3 4");
    ints a{1};
    steps_left = 3;
    a.insert(reader(text), reader());
    steps_left = SIZE_MAX;
    const int more[] = {5, 6};
    a.insert_range(more);
    EXPECT(values(a) == list({1, 2, 3, 4, 5, 6}));
}

template <int Kind> static void iterators_are_ordered_and_follow_a_move_or_a_swap() {
    using swarm = sparr::swarm<int, Kind>;
    swarm a = counting_to<swarm>(200), other{-1};
    const typename swarm::iterator first = a.begin(), late = std::next(first, 130);
    const typename swarm::const_iterator same = late, foreign = other.begin();
    EXPECT(first < same && same > first && late <= same && same >= late && late < a.cend());
    EXPECT(!(late < same) && !(first >= late) && !(late <= first) && !(a.end() < a.end()));

    std::unique_ptr<swarm> moved(new swarm(std::move(a)));
    moved->swap(other);
    EXPECT(moved->erase(foreign) == moved->end() && *std::next(late) == 131);
    moved.reset();
    for (int i = 200; i < 900; i++) other.insert(i);
    EXPECT(std::distance(late, other.end()) == 770 && *std::prev(late, 100) == 30);
    a = std::move(other);
    EXPECT(std::next(same, 770) == a.end() && a.erase(same) != a.end() && a.size() == 899);
}

template <int Kind> static void only_an_old_end_comes_before_a_new_item() {
    sparr::swarm<int, Kind> a{1, 2};
    auto kept = a.begin();
    for (const int item : a) EXPECT(item == 2 || (item == 1 && a.add(3)));
    advance(kept, 2);
    EXPECT(*kept == 3 && kept != a.end() && kept != decltype(kept)() &&
           next(kept) == decltype(kept)());
}

template <int Kind> static void a_wrong_iterator_is_misuse_and_erases_nothing() {
    using swarm = sparr::swarm<int, Kind>;
    swarm a{1, 2, 3, 4}, other{5}, none;
    const auto second = std::next(a.begin());
    a.erase(second);
    for (const auto wrong :
         {second, a.end(), other.begin(), none.end(), typename swarm::iterator()}) {
        EXPECT(a.erase(wrong) == a.end());
        EXPECT_MISUSE("sparsearray: erasing through an iterator");
    }
    a.erase(second, a.end());
    EXPECT_MISUSE("sparsearray: erasing through an iterator");
    a.erase(std::next(a.begin()), a.begin());
    EXPECT_MISUSE("ends before it begins");
    for (const auto wrong : {other.begin(), other.end(), none.end()}) {
        a.erase(a.begin(), wrong);
        EXPECT_MISUSE("in another swarm");
    }
    for (auto end : {a.end(), std::next(a.begin(), 3), none.end(), typename swarm::iterator()}) {
        EXPECT(++end == a.end());
        EXPECT_MISUSE("sparsearray: incrementing");
    }
    for (auto first : {a.begin(), none.end()}) {
        --first;
        EXPECT_MISUSE("sparsearray: decrementing");
    }
    EXPECT(a.size() == 3 && other.size() == 1);
}

// Plain items take short cuts that the model's do not.
static void erasing_plain_rows_leaves_the_right_holes() {
    uint64_t seed = 1;
    for (int round = 0; round < 40; round++) {
        ints a = counting_to<ints>(round % 8 ? 700 : 9000);
        list model = values(a);
        const size_t all = a.size();
        const int divisor = 2 + round * round;
        for (auto at = a.begin(); at != a.end();)
            at = *at % divisor == 1 ? a.erase(at) : std::next(at);
        model.erase(
            std::remove_if(model.begin(), model.end(), [=](int i) { return i % divisor == 1; }),
            model.end());
        const ptrdiff_t first = random_below(&seed, model.size() / 4),
                        spared = round % 2 ? random_below(&seed, 99) : 0;
        const auto next = a.erase(std::next(a.begin(), first), std::prev(a.end(), spared));
        model.erase(model.begin() + first, model.end() - spared);
        EXPECT(values(a) == model && a.size() == model.size() &&
               next == std::prev(a.end(), spared));
        EXPECT(list(a.rbegin(), a.rend()) == list(model.rbegin(), model.rend()));
        for (int i = 0; a.size() < all; i++)
            if (!std::binary_search(model.begin(), model.end(), i)) a.insert(i);
        EXPECT(values(a) == values(counting_to<ints>(static_cast<int>(all))));
    }
}

// Each item's value is its slot. An iterator's offset counts bytes in small items, and rows in
// large.
template <size_t size> struct walker {
    struct item {
        unsigned char low, high, rest[size - 2];
        int slot() const { return 256 * high + low; }
    };
    sparr::swarm<item> a;
    std::set<int> live;
    uint64_t seed = size;

    void add() {
        int slot = 0;
        for (const int taken : live) slot += taken == slot;
        live.insert(slot);
        a.insert({static_cast<unsigned char>(slot), static_cast<unsigned char>(slot / 256), {}});
    }
    void erase_one_from(int slot, int spared) {
        const auto found = live.lower_bound(slot);
        if (found == live.end() || *found == spared) return;
        a.erase(std::next(a.begin(), std::distance(live.begin(), found)));
        live.erase(found);
    }
    void refill(size_t holes) {
        while (live.size() < 200) add();
        while (holes--) erase_one_from(static_cast<int>(random_below(&seed, 200)), -1);
    }
    void meddle(int at, int spared, size_t rarity) {
        if (random_below(&seed, rarity) == 0) add();
        if (random_below(&seed, 2 * rarity) == 0)
            erase_one_from(at + static_cast<int>(random_below(&seed, 9)) - 4, spared);
    }

    void a_range_for_ends_where_the_items_did(size_t rarity) {
        const int end = *live.rbegin() + 1;
        auto wanted = live.begin();
        for (const item &i : a) {
            const int at = i.slot();
            EXPECT(wanted != live.end() && at == *wanted && at < end);
            meddle(at, -1, rarity);
            wanted = live.upper_bound(at);
        }
        EXPECT(wanted == live.end() || *wanted >= end);
    }
    void a_kept_iterator_meets_what_is_there_now(size_t rarity) {
        auto wanted = live.begin();
        for (auto at = a.begin(); at != a.end();) {
            EXPECT(wanted != live.end() && at->slot() == *wanted);
            meddle(*wanted, *wanted, rarity);
            const uint32_t choice = random_below(&seed, 12);
            if (choice == 0 && wanted != live.begin())
                --at, --wanted;
            else if (choice < 3)
                at = a.erase(at), wanted = live.erase(wanted);
            else
                ++at, ++wanted;
        }
        EXPECT(wanted == live.end());
    }
};

template <size_t size> static void a_loop_over_stable_rows_follows_every_change() {
    for (size_t round = 0; round < 12; round++) {
        walker<size> w;
        w.seed += round;
        w.refill(round % 4 * (round % 4) * 9);
        w.a_range_for_ends_where_the_items_did(round < 8 ? 2 + 5 * round : 1);
        w.a_kept_iterator_meets_what_is_there_now(3 + 4 * round);
    }
}

static void an_erased_item_leaves_no_mark_for_the_next() {
    ints a = counting_to<ints>(300);
    a.mark([](int &) { return true; }, 0, 1);
    a.erase(a.begin());
    a.erase(a.begin(), std::prev(a.end()));
    a.insert(299, 0);
    EXPECT_EQ(a.erase_marked(), 1);
}

static void the_standard_algorithms_work() {
    ints a = counting_to<ints>(300);
    erase_if(a, [](int i) { return i % 3 == 0; });
    std::reverse(a.begin(), a.end());
    EXPECT(std::is_sorted(a.rbegin(), a.rend()) && std::accumulate(a.begin(), a.end(), 0) == 30000);
    const auto odd = std::stable_partition(a.begin(), a.end(), [](int i) { return i % 2 == 0; });
    std::inplace_merge(a.begin(), odd, a.end(), std::greater<int>());
    EXPECT(*std::lower_bound(a.crbegin(), a.crend(), 99) == 100);
    a.erase(std::remove_if(a.begin(), a.end(), [](int i) { return i > 4; }), a.end());
    std::fill_n(std::inserter(a, a.end()), 2, 9);
    EXPECT(values(a) == list({9, 4, 2, 9, 1}));
    a.sort();
    EXPECT(a.unique([](int later, int earlier) { return later - earlier < 2; }) == 2 &&
           values(a) == list({1, 4, 9}));
}

static void sort_may_look_at_its_swarm_but_not_change_it() {
    ints a{3, 1, 2};
    const ints::id three = *a.ids().begin();
    a.sort([&](int x, int y) { return a.erase(three), x < y; });
    EXPECT_MISUSE("the comparison of sort");
    a.mark([](int &i) { return i == 1; }, 0, 1);
    a.sort(std::greater<int>());
    EXPECT_MISUSE("sorted while it has marks");
    a.erase_marked([](int &) { return false; });
    const ints::id one = *a.ids().begin();
    a.sort([&](int x, int y) { return x * *a.ptr(one) > y; });
    EXPECT(values(a) == list({2, 1}) && !a.live(one));
}

static void a_pass_may_not_replace_sort_or_update_its_swarm() {
    ints a{2, 1}, none;
    const auto all = [](int &) { return true; };
    const std::function<void()> calls[] = {[&] { a.assign(1, 7); }, [&] { a.assign({7}); },
                                           [&] { a.sort(); }, [&] { a.update(all, all); }};
    for (const auto &call : calls) {
        a.erase_if([&](int i) { return i == 1 && (call(), false); });
        EXPECT_MISUSE("during one of its own passes");
    }
    none.sort();
    EXPECT(values(a) == list({2, 1}) && none.empty());
}

// Each range takes in whole blocks.
static void a_range_may_be_erased_in_a_pass_or_among_marks() {
    ints a = counting_to<ints>(500);
    const auto erase_200 = [&] { a.erase(std::next(a.begin()), std::next(a.begin(), 201)); };
    a.erase_if([&](int i) { return i == 0 && (erase_200(), a.size() != 500); });
    EXPECT(a.size() == 300 && *a.begin() == 0 && *std::next(a.begin()) == 201);
    a.mark([](int &i) { return i == 300 || i == 499; }, 0, 1);
    erase_200();
    EXPECT(a.size() == 100 && a.erase_marked() == 1 && *a.rbegin() == 498);
}

#ifdef __cpp_exceptions
static void sort_and_the_allocator_throw_without_memory() {
    ints a{2, 1};
    const std::function<void()> calls[] = {[&] { a.sort(); },
                                           [&] { a.get_allocator().allocate(1); },
                                           [&] { a.get_allocator().allocate(SIZE_MAX); }};
    allocations_left = 0;
    for (const auto &call : calls) {
        try {
            call();
            EXPECT(false);
        } catch (const std::bad_alloc &) {
        }
    }
    EXPECT(values(a) == list({2, 1}));
}
#endif

template <int Kind> static void trimming_gives_back_what_was_reserved() {
    sparr::swarm<int, Kind> a{1};
    const size_t at_first = a.capacity();
    a.reserve(1000), a.reserve(10000);
    a.trim_capacity(500);
    EXPECT(a.capacity() >= 500 && a.capacity() < 10000);
    a.shrink_to_fit();
    EXPECT(a.capacity() == at_first && *a.begin() == 1);
    a.clear(), a.trim_capacity();
    EXPECT_EQ(a.capacity(), 0);
}

static void more_than_max_size_is_a_length_error() {
    ints a{1};
    const std::function<void()> calls[] = {
        [&] { a.reserve(a.max_size() + 1); }, [&] { a.insert(a.max_size(), 0); },
        [&] { a.assign(SIZE_MAX, 0); }, [] { return void(ints(SIZE_MAX)); }};
    for (const auto &call : calls) {
#ifdef __cpp_exceptions
        try {
            call();
            EXPECT(false);
        } catch (const std::length_error &) {
        }
#else
        call();
        EXPECT_MISUSE("max_size");
#endif
    }
    EXPECT(values(a) == list{1} && a.max_size() > 1000000);
}

static void the_default_allocator_is_one() {
    const std::vector<long, std::allocator_traits<ints::allocator_type>::rebind_alloc<long>> v(
        9, 0, ints().get_allocator());
    EXPECT(heap_bytes == 9 * sizeof(long) && v.get_allocator() == ints().get_allocator());
}

#if __cplusplus >= 202002L
static_assert(
    std::bidirectional_iterator<ints::iterator> &&
    std::bidirectional_iterator<ints::const_reverse_iterator> && std::permutable<ints::iterator> &&
    !std::random_access_iterator<ints::iterator> &&
    std::totally_ordered_with<ints::iterator, ints::const_iterator> &&
    std::three_way_comparable_with<ints::iterator, ints::const_iterator, std::strong_ordering> &&
    std::ranges::common_range<ints>);

static void an_item_may_need_its_allocator() {
    struct needy {
        using allocator_type = std::pmr::polymorphic_allocator<needy>;
        allocator_type heap;
        needy(int, allocator_type given) : heap(given) {}
    };
    std::pmr::monotonic_buffer_resource arena;
    sparr::swarm<needy, SPARR_STABLE_ROWS, needy::allocator_type> a(&arena);
    EXPECT(a.emplace(1)->heap.resource() == &arena);
}

static void ranges_and_deduction_work() {
    const list source = {1, 2};
    sparr::swarm a(source.begin(), source.end());
    static_assert(std::is_same_v<decltype(a), ints> &&
                  std::is_same_v<decltype(sparr::swarm{1, 2}), ints> &&
                  std::is_same_v<decltype(sparr::swarm(2, 7)), ints> &&
                  std::is_same_v<decltype(sparr::swarm(a)), ints>);
#if !defined(__clang__) || __clang_major__ >= 16 // An older Clang cannot compile libstdc++'s views.
    std::istringstream text("3 4 9");
    a.insert_range(std::views::istream<int>(text) | std::views::take(2));
    EXPECT(values(a) == list({1, 2, 3, 4}));
#endif
    std::ranges::reverse(a);
    EXPECT(std::ranges::max_element(a) == a.begin() && (a.begin() <=> a.cend()) < 0 &&
           (a.end() <=> a.begin()) > 0);
}
#endif

#ifdef __cpp_lib_ranges_to_container
static void a_swarm_is_made_from_a_range() {
    const list source = {1, 2};
    EXPECT(values(sparr::swarm(std::from_range, source)) == source);
    EXPECT(values(std::views::iota(1, 3) | std::ranges::to<ints>()) == source);
}
#endif

template <int Kind> static void test_kind() {
    RUN(iterators_are_ordered_and_follow_a_move_or_a_swap<Kind>);
    RUN(only_an_old_end_comes_before_a_new_item<Kind>);
    RUN(a_wrong_iterator_is_misuse_and_erases_nothing<Kind>);
    RUN(trimming_gives_back_what_was_reserved<Kind>);
}

// libstdc++ asks for the loop of std::remove_if to be unrolled, and Clang 23 warns here that it was
// not.
#ifdef __clang__
#pragma clang diagnostic ignored "-Wpass-failed"
#endif
void test_hive() {
    RUN(the_members_agree_with_a_list);
    test_kind<SPARR_PACKED_ROWS>();
    test_kind<SPARR_BIRTH_ROWS>();
    test_kind<SPARR_STABLE_ROWS>();
    RUN(two_integers_are_a_count_and_a_value_and_two_iterators_a_range);
    RUN(an_input_iterator_is_read_once_for_each_item);
    RUN(erasing_plain_rows_leaves_the_right_holes);
    RUN(a_loop_over_stable_rows_follows_every_change<3>);
    RUN(a_loop_over_stable_rows_follows_every_change<511>);
    RUN(a_loop_over_stable_rows_follows_every_change<600>);
    RUN(an_erased_item_leaves_no_mark_for_the_next);
    RUN(the_standard_algorithms_work);
    RUN(sort_may_look_at_its_swarm_but_not_change_it);
    RUN(a_pass_may_not_replace_sort_or_update_its_swarm);
    RUN(a_range_may_be_erased_in_a_pass_or_among_marks);
#ifdef __cpp_exceptions
    RUN(sort_and_the_allocator_throw_without_memory);
#endif
    RUN(more_than_max_size_is_a_length_error);
    RUN(the_default_allocator_is_one);
#if __cplusplus >= 202002L
    RUN(an_item_may_need_its_allocator);
    RUN(ranges_and_deduction_work);
#endif
#ifdef __cpp_lib_ranges_to_container
    RUN(a_swarm_is_made_from_a_range);
#endif
}
