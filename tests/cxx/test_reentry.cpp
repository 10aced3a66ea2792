// Constructors, destructors and loops that use their own swarm of rows.
#include "check.hpp"

#include <algorithm>
#include <cstdio>
#include <functional>
#include <set>
#include <vector>

namespace {
typedef std::function<void()> deed;
typedef std::multiset<int> numbers;
std::set<const void *> alive;

// A move takes its last words along.
struct node {
    int value;
    deed last_words;

    explicit node(int from = 0, const deed &first_words = nullptr) : value(from) {
        if (first_words) first_words();
        EXPECT(alive.insert(this).second);
    }
    node(const node &other) : node(other.value) {}
    node(node &&other) noexcept : node(other.value) { last_words.swap(other.last_words); }
    node &operator=(node &&other) noexcept {
        deed old;
        old.swap(last_words);
        if (old) old();
        value = other.value;
        return *this;
    }
    ~node() {
        if (last_words) last_words();
        EXPECT(alive.erase(this));
    }
};

template <int Kind> struct family {
    typedef sparr::swarm<node, Kind> swarm;
    std::vector<typename swarm::id> ids;
    swarm a;

    explicit family(int n) {
        for (int i = 0; i < n; i++) ids.push_back(a.add(node(i)));
    }
    node &operator[](size_t i) { return *a.ptr(ids[i]); }
    void adopt(size_t parent, size_t child) {
        (*this)[parent].last_words = [this, child] {
            values();
            a.erase(ids[child]);
        };
    }
    numbers values() const {
        numbers found;
        for (const node &n : a) {
            EXPECT(alive.count(&n));
            found.insert(n.value);
        }
        return found;
    }
};

template <int Kind> void a_destructor_may_erase_add_and_look_up() {
    for (int means = 0; means < 9; means++) {
        std::snprintf(context, sizeof context, "means %d", means);
        family<Kind> f(5);
        const family<Kind> others(2);
        f.adopt(1, 3), f.adopt(3, 0), f.adopt(0, 1);
        f[4].last_words = [&f] { f.a.emplace(9); };
        if (means == 0) f.a.erase(f.ids[1]);
        if (means == 1) EXPECT_EQ(f.a.update([](node &n) { return n.value % 2 == 1; }), 3);
        if (means == 2) EXPECT_EQ(f.a.erase_if([](node &n) { return n.value == 3; }), 3);
        if (means == 3) f.a.clear();
        if (means == 4) f.a = {};
        if (means == 5) f.a = others.a;
        if (means == 6) f.a = family<Kind>(2).a;
        if (means == 7) f.a = {node(0), node(1)};
        if (means == 8) continue;
        EXPECT(f.values() == (means < 3 ? numbers{2, 4} : means < 5 ? numbers{} : numbers{0, 1}));
        EXPECT_EQ(alive.size(), f.a.size() + 2);
    }
    EXPECT(alive.empty());
}

template <int Kind> void an_assignment_to_an_item_may_erase_others() {
    family<Kind> f(3);
    f.adopt(2, 0);
    EXPECT(f.a.set(f.ids[2], node(7)) && f.values() == (numbers{1, 7}));
}

// It has no move constructor, so the object that an erase leaves behind knows the child too.
template <int Kind> struct copied {
    sparr::swarm<copied, Kind> *home;
    uint64_t child;
    ~copied() {
        if (home) home->erase(typename sparr::swarm<copied, Kind>::id(child));
    }
};

template <int Kind> void an_item_that_only_moves_erases_nothing() {
    sparr::swarm<copied<Kind>, Kind> a;
    const auto first = a.add({nullptr, 0}), child = a.add({nullptr, 0});
    a.emplace(&a, child.bits);
    EXPECT(a.erase(first) && a.size() == 2 && a.live(child));
}

template <int Kind> void a_loop_goes_on_rightly_after_a_destructor_erased_others() {
    family<Kind> f(300);
    for (size_t i = 10; i < 290; i += 5) f.adopt(i, i % 2 ? i - 3 : i + 1);
    numbers seen, wanted;
    for (auto at = f.a.begin(); at != f.a.end();) {
        seen.insert(at->value);
        at = at->value % 5 == 2 ? std::next(at) : f.a.erase(at);
    }
    for (int i = 0; i < 300; i++)
        if (i % 10 != 1 || i < 10 || i > 290) wanted.insert(i);
    EXPECT(seen == wanted);
}

void a_packed_loop_says_that_it_cannot_go_on_after_a_destructor_erased_others() {
    family<SPARR_PACKED_ROWS> f(5);
    f.adopt(2, 0);
    EXPECT(f.a.erase(f.a.get_iterator(&f[2])) == f.a.end());
    EXPECT_MISUSE("another item than its current one");
    EXPECT(f.values() == (numbers{1, 3, 4}));
}

template <int Kind> void erasing_a_range_spares_the_rest_when_destructors_erase_within_it() {
    family<Kind> f(6);
    f.adopt(1, 2), f.adopt(3, 1);
    auto at = f.a.erase(std::next(f.a.begin()), std::next(f.a.begin(), 4));
    EXPECT(std::distance(at, f.a.end()) == 2 && f.values() == (numbers{0, 4, 5}));
}

template <int Kind> void erasing_by_iterator_waits_for_the_end_of_a_pass() {
    family<Kind> f(6);
    const size_t erased = f.a.update([&f](node &n) {
        if (n.value) return false;
        const auto second = f.a.erase(f.a.begin());
        EXPECT(second->value == 1 && f.a.erase(second, std::next(second, 3))->value == 4);
        EXPECT_EQ(f.a.size(), 6);
        return false;
    });
    EXPECT(erased == 4 && f.values() == (numbers{4, 5}));
}

template <int Kind> void a_constructor_may_erase_and_add() {
    family<Kind> f(3);
    const auto made =
        f.a.emplace(7, [&f] { f.a.emplace(8), f.a.erase(f.ids[0]), f.a.erase(f.ids[1]); });
    EXPECT(made->value == 7 && f.values() == (numbers{2, 7, 8}) && alive.size() == 3);
#ifdef __cpp_exceptions
    try {
        f.a.emplace(0, [&f] {
            f.a.emplace(9);
            f.a.erase(f.a.emplace(10));
            f.a.erase(f.ids[2]);
            throw 0;
        });
    } catch (int) {
    }
    EXPECT(f.values() == (numbers{7, 8, 9}) && alive.size() == 3);
#endif
}

template <int Kind> void inserting_its_own_items_doubles_them() {
    sparr::swarm<int, Kind> a{0, 1, 2, 3};
    a.erase(std::next(a.begin()));
    a.insert(a.begin(), a.end());
    a.insert(a.rbegin(), a.rend());
    EXPECT(numbers(a.begin(), a.end()) == (numbers{0, 0, 0, 0, 2, 2, 2, 2, 3, 3, 3, 3}));
}

template <int Kind> void a_range_for_that_adds_for_each_item_ends() {
    sparr::swarm<int, Kind> a;
    for (int i = 0; i < 100; i++) a.insert(0);
    const auto kept = a.begin();
    for (const int item : a) EXPECT(a.add(1) && item == 0);
    EXPECT(a.size() == 200 && std::count(kept, a.end(), 1) == 100);
    EXPECT_EQ(std::distance(kept, std::next(kept, 200)), 200);
    size_t visits = 0;
    for (const int &item : a) {
        EXPECT(item != 2 && a.add(2) && a.erase(a.id_of(&item)));
        visits++;
    }
    EXPECT(visits == 200 && std::count(a.begin(), a.end(), 2) == 200);
}

// That order decides later ids. The item that is added lies in a block that was empty.
template <int Kind> void a_pass_destroys_what_is_doomed_ahead_of_it_before_it_starts_again() {
    family<Kind> f(128);
    std::vector<int> order;
    f.a.ptr(f.ids[0])->last_words = [&] { order.push_back(0); };
    f.a.ptr(f.ids[127])->last_words = [&] {
        const auto late = f.a.add(node(128));
        f.a.ptr(late)->last_words = [&] { order.push_back(128); };
        EXPECT(f.a.erase(late) && f.a.erase(f.ids[0]));
    };
    EXPECT_EQ(f.a.erase_if([](const node &n) { return n.value == 127; }), 3);
    EXPECT(order == std::vector<int>({128, 0}));
}

template <int Kind> void test_kind() {
    RUN(a_destructor_may_erase_add_and_look_up<Kind>);
    RUN(an_assignment_to_an_item_may_erase_others<Kind>);
    RUN(an_item_that_only_moves_erases_nothing<Kind>);
    RUN(erasing_a_range_spares_the_rest_when_destructors_erase_within_it<Kind>);
    RUN(erasing_by_iterator_waits_for_the_end_of_a_pass<Kind>);
    RUN(a_constructor_may_erase_and_add<Kind>);
    RUN(inserting_its_own_items_doubles_them<Kind>);
    RUN(a_range_for_that_adds_for_each_item_ends<Kind>);
}
} // namespace

void test_reentry() {
    test_kind<SPARR_PACKED_ROWS>();
    test_kind<SPARR_BIRTH_ROWS>();
    test_kind<SPARR_STABLE_ROWS>();
    RUN(a_loop_goes_on_rightly_after_a_destructor_erased_others<SPARR_BIRTH_ROWS>);
    RUN(a_loop_goes_on_rightly_after_a_destructor_erased_others<SPARR_STABLE_ROWS>);
    RUN(a_pass_destroys_what_is_doomed_ahead_of_it_before_it_starts_again<SPARR_BIRTH_ROWS>);
    RUN(a_pass_destroys_what_is_doomed_ahead_of_it_before_it_starts_again<SPARR_STABLE_ROWS>);
    RUN(a_packed_loop_says_that_it_cannot_go_on_after_a_destructor_erased_others);
}
