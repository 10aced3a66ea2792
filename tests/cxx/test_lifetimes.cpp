// Each object in a sparr::pool is destroyed exactly once, whatever goes wrong.
#include "check.hpp"

#include <functional>

static int alive;
#ifdef __cpp_exceptions
static int constructions_left = -1;
#endif

struct counted {
    std::function<void()> last_words;

    counted() {
#ifdef __cpp_exceptions
        if (constructions_left-- == 0) throw 7;
#endif
        alive++;
    }
    counted(const counted &) : counted() {}
    ~counted() {
        if (last_words) last_words();
        alive--;
    }
};

static void erasing_what_is_not_an_item_is_reported_and_destroys_nothing() {
    sparr::pool<counted, 9> a;
    counted foreign, *const gone = a.emplace();
    a.erase(gone);
    a.erase(nullptr);
    a.erase(gone);
    EXPECT_MISUSE("deleting a hole");
    a.erase(&foreign);
    EXPECT_MISUSE("foreign pointer");
    EXPECT_EQ(alive, 1);
}

static void a_destructor_may_erase_and_add_other_items() {
    for (int means = 0; means < 3; means++) {
        sparr::pool<counted> a(9);
        counted *const parent = a.emplace(), *const child = a.emplace();
        parent->last_words = [&] {
            a.erase(child);
            EXPECT(a.emplace() != parent);
        };
        if (means == 0) a.erase(parent);
        if (means == 1) a.erase_if([&](counted &item) { return &item == parent; });
        if (means == 2) a.clear();
        EXPECT(a.size() == (means == 2 ? 0 : 1) && a.size() == static_cast<size_t>(alive));
    }
    EXPECT_EQ(alive, 0);
}

struct splitting {
    splitting(sparr::pool<splitting> &home, int first) : depth(first) {
        if (depth) home.emplace(home, depth - 1);
    }
    int depth;
};

static void a_constructor_may_add_to_its_own_pool() {
    sparr::pool<splitting> a(9);
    a.emplace(a, 2);
    EXPECT(a.size() == 3 && a.at(0)->depth == 2 && a.at(2)->depth == 0);
}

#ifdef __cpp_exceptions
template <class Exception, class F> static bool throws(F f) {
    try {
        f();
    } catch (const Exception &) {
        return true;
    }
    return false;
}

/* `left` is the size of a pool of five after an assignment to it that threw at the fourth item. */
template <class Pool> static void throw_at_every_turn(Pool &&a, size_t left) {
    for (int i = 0; i < 5; i++) a.emplace();
    a.erase(a.at(1));
    constructions_left = 0;
    EXPECT(throws<int>([&] { a.emplace(); }));
    EXPECT(a.size() == 4 && alive == 4 && a.index(a.emplace()) == 1);

    constructions_left = 3;
    EXPECT(throws<int>([&] { Pool(a).clear(); }) && alive == 5);
    Pool other(a);
    constructions_left = 3;
    EXPECT(throws<int>([&] { other = a; }) && other.size() == left);
    EXPECT_EQ(alive, 5 + left);
    other.clear();

    const auto fail_at_the_third = [&](counted &item) {
        return a.index(&item) < 2 ? true : throw 7;
    };
    EXPECT(throws<int>([&] { a.erase_if(fail_at_the_third); }) && a.size() == 3 && alive == 3);
}

static void an_exception_leaves_no_object_behind() {
    throw_at_every_turn(sparr::pool<counted, 9>(), 3);
    throw_at_every_turn(sparr::pool<counted>(9), 5);
    EXPECT_EQ(alive, 0);
}

static void no_memory_throws_and_changes_nothing() {
    sparr::pool<counted> a(3), larger(9);
    a.emplace();
    allocations_left = 0;
    EXPECT(throws<std::bad_alloc>([&] { a = larger; }) && a.size() == 1 && a.capacity() == 3);
    allocations_left = SIZE_MAX;
    EXPECT(throws<std::bad_alloc>([] { sparr::tiles<int>(SIZE_MAX).clear(); }));
}
#else
static void no_memory_is_reported_and_changes_nothing() {
    sparr::pool<counted> a(3), larger(9);
    a.emplace();
    allocations_left = 0;
    a = larger;
    EXPECT_MISUSE("no memory");
    sparr::pool<counted> none(9);
    EXPECT_MISUSE("no memory");
    EXPECT(a.size() == 1 && a.capacity() == 3 && none.capacity() == 0 && !none.emplace());
    EXPECT_MISUSE("no capacity");
}
#endif

void test_lifetimes() {
    RUN(erasing_what_is_not_an_item_is_reported_and_destroys_nothing);
    RUN(a_destructor_may_erase_and_add_other_items);
    RUN(a_constructor_may_add_to_its_own_pool);
#ifdef __cpp_exceptions
    RUN(an_exception_leaves_no_object_behind);
    RUN(no_memory_throws_and_changes_nothing);
#else
    RUN(no_memory_is_reported_and_changes_nothing);
#endif
}
