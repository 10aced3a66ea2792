// Kernels that look at their own array through one member each, and call nothing else. Built with
// optimisation, each must still see what it would in a plain loop. It prints those that do not.
#define SPARR_CXX
#include "sparsearray.h"

#include <cstdio>

static int failures;

#define EXPECT(condition) \
    if (!(condition)) failures += std::puts(#condition) >= 0

// Whether each item of a spawn sees that i + 1 items are there, as `count` tells.
template <class Swarm, class F> static bool counts(Swarm &a, F count) {
    a = {};
    a.spawn(9, [&](uint32_t &item, uint32_t i) { item = count() == i + 1; });
    return a.erase_if([](uint32_t item) { return item == 1; }) == 9;
}

template <class Range> static size_t length(const Range &range) {
    size_t n = 0;
    for (auto at = range.begin(); at != range.end(); ++at) n++;
    return n;
}

template <int Kind> static void rows_see_a_spawn_so_far() {
    sparr::swarm<uint32_t, Kind> a;
    EXPECT(counts(a, [&] { return a.size(); }));
    EXPECT(counts(a, [&] { return length(a); }));
    EXPECT(counts(a, [&] { return length(a.ids()); }));
    EXPECT(counts(a, [&] { return (a.save(nullptr, 0) - 48) / 16; }));
    a.spawn(1, [&](uint32_t &item, uint32_t) { item = !a.empty(); });
    a.spawn(1, [&](uint32_t &item, uint32_t) { item = bool(a.id_of(&item)); });
    a.spawn(2, [&](uint32_t &item, uint32_t) { item = &*a.rbegin() == &item; });
    const auto kept = std::next(a.begin(), 3), end = a.end();
    a.spawn(2, [&](uint32_t &item, uint32_t i) { item = (std::next(kept, 2) == a.end()) == !i; });
    a.spawn(2, [&](uint32_t &item, uint32_t) { item = &*--decltype(a.end())(end) == &item; });
    for (const uint32_t item : a) EXPECT(item == 1);
}

// Each item adds the first to itself, which has doubled by the time that the others see it.
template <class Array, class F> static bool sees_the_first_change(Array &a, F first) {
    a.update([&](uint32_t &item) {
        item += first();
        return false;
    });
    return a.update([](uint32_t &item) { return item == 3; }) == 63;
}

static void tiles_see_an_update_so_far() {
    sparr::swarm<uint32_t, SPARR_PACKED_TILES> a;
    EXPECT(counts(a, [&] { return a.size(); }));
    const auto first = a.add(1);
    for (int i = 1; i < 64; i++) a.add(1);
    EXPECT(sees_the_first_change(a, [&] {
        uint32_t item = 0;
        a.get(first, &item);
        return item;
    }));

    sparr::tiles<uint32_t> b(64);
    for (int i = 0; i < 64; i++) b.add(1);
    EXPECT(sees_the_first_change(b, [&] { return b.get(0); }));
    uint32_t calls = 0;
    b.update([calls](uint32_t &item) mutable { return (item = ++calls) > 1; });
    EXPECT(b.size() == 1 && b.get(0) == 1);
}

static void a_throw_keeps_what_a_pass_has_changed() {
    struct quad {
        int at[4];
    };
    sparr::swarm<quad, SPARR_PACKED_TILES> a;
    for (int i = 0; i < 64; i++) a.add({{i, 0, 0, 0}});
    try {
        a.update([](quad &q) { return q.at[3] = 1, q.at[0] == 9 ? throw 0 : false; });
    } catch (int) {
        EXPECT(a.update([](quad &q) { return q.at[3] == 1; }) == 10);
    }
    EXPECT(a.size() == 54);
}

int main() { // NOLINT(bugprone-exception-escape)
    rows_see_a_spawn_so_far<SPARR_PACKED_ROWS>();
    rows_see_a_spawn_so_far<SPARR_STABLE_ROWS>();
    tiles_see_an_update_so_far();
    a_throw_keeps_what_a_pass_has_changed();
    return failures;
}
