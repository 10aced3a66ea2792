// What an engine needs around its update, on each kind of sparr::swarm.
#include "check.hpp"

#include <memory>
#include <string>
#include <vector>

namespace {
template <class Swarm> std::vector<typename Swarm::id> fill(Swarm &a, int count) {
    std::vector<typename Swarm::id> ids(static_cast<size_t>(count));
    for (auto &id : ids) id = a.add(static_cast<int>(a.size()));
    return ids;
}

template <int Kind> void values_have_their_ids_and_outlive_an_erase() {
    sparr::swarm<int, Kind> a;
    const auto ids = fill(a, 150);
    int sum = 0;
    for (const auto value : a.values()) {
        if (value.item % 3 == 0) EXPECT(a.erase(value.id));
        EXPECT(value.id == ids[static_cast<size_t>(value.item)]);
        sum += value.item;
    }
    EXPECT(sum == 149 * 75 && a.size() == 100);
}

void values_copy_an_object() {
    sparr::swarm<std::string> a{std::string(99, 'a')};
    for (const auto &value : a.values()) EXPECT(a.erase(value.id) && value.item[98] == 'a');
    EXPECT(a.empty());
}

struct extent {
    int low = 1000, high = -1000;
};

template <class Array> void expect_a_reduction(Array &&a) {
    for (int i = 0; i < 150; i++) a.add(i);
    int merges = 0;
    extent total;
    const auto odd = [](extent &e, const int &i) { return e.high = i, i % 2 != 0; };
    const auto widen = [&merges](extent &into, const extent &e) {
        into.high = sparr_max(into.high, e.high), merges++;
    };
    EXPECT(a.reduce(&total, odd, widen) == 75 && merges == 74);
    EXPECT(total.low == 1000 && total.high == 149);
}

template <int Kind> void a_reduction_calls_both_function_objects_in_place() {
    expect_a_reduction(sparr::swarm<int, Kind>());
}

void the_fixed_tiles_reduce_too() {
    extent total;
    expect_a_reduction(sparr::tiles<int, 150>());
    expect_a_reduction(sparr::tiles<int>(150));
    EXPECT_EQ(sparr::tiles<int>().reduce(
                  &total, [](extent &, int) { return true; }, [](extent &, const extent &) {}),
              0);
}

template <int Kind> void the_parts_fill_one_buffer() {
    sparr::swarm<int, Kind> a;
    fill(a, 150);
    int out[150];
    for (size_t part = 2; part--;) {
        const size_t start = a.part_start(part, 2);
        EXPECT_EQ(a.output_part(
                      out + start, 150 - start, [](int &o, int i) { return o = i, true; }, part, 2),
                  part ? 22 : 128);
    }
    for (int i = 0; i < 150; i++) EXPECT_EQ(out[i], i);
}

template <int Kind> void trim_keeps_the_ids() {
    sparr::swarm<int, Kind> a;
    const auto ids = fill(a, 1000);
    a.erase_if([](int i) { return i != 100; });
    int value = 0;
    EXPECT(a.trim() && a.capacity() <= 128 && a.get(ids[100], &value) && value == 100);
    const auto copy = a;
    EXPECT(copy.live(ids[100]) && !copy.live(ids[0]));
}

struct upgraded {
    int number;
    int health = 9;
};

template <class T> struct building : std::allocator<T> {
    template <class U> struct rebind { typedef building<U> other; };
    building() = default;
    template <class U> explicit building(const building<U> &) {}
    template <class... Args> void construct(T *p, Args &&...args) {
        new (p) T(std::forward<Args>(args)...);
    }
};

template <int Kind, class Upgraded> void expect_an_upgrade(Upgraded &&a) {
    sparr::swarm<int, Kind> old;
    const auto ids = fill(old, 70);
    std::vector<char> image(old.save(nullptr, 0));
    old.save(image.data(), image.size());
    const auto own = a.add(upgraded());
    const auto load = [&](int refused, bool by_throwing) {
        return a.load_with(image.data(), image.size(),
                           [=](upgraded &item, const void *from, size_t size) {
                               std::memcpy(&item.number, from, size);
#ifdef __cpp_exceptions
                               if (by_throwing && item.number == refused) throw 0;
#endif
                               return (void)by_throwing, item.number != refused;
                           });
    };
    EXPECT(!load(69, false));
#ifdef __cpp_exceptions
    try {
        EXPECT(load(69, true) && false);
    } catch (int thrown) {
        EXPECT_EQ(thrown, 0);
    }
#endif
    EXPECT(a.size() == 1 && a.live(own) && load(-1, false) && a.size() == 70);
    for (const auto value : a.values())
        EXPECT(value.item.health == 9 &&
               value.id.bits == ids[static_cast<size_t>(value.item.number)].bits);
}

template <int Kind> void load_with_converts_all_or_nothing() {
    expect_an_upgrade<Kind>(sparr::swarm<upgraded, Kind>());
}

void load_with_works_with_an_allocator_that_builds() {
    expect_an_upgrade<SPARR_PACKED_ROWS>(
        sparr::swarm<upgraded, SPARR_PACKED_ROWS, building<upgraded>>());
}

template <int Kind> void test_kind() {
    RUN(values_have_their_ids_and_outlive_an_erase<Kind>);
    RUN(a_reduction_calls_both_function_objects_in_place<Kind>);
    RUN(the_parts_fill_one_buffer<Kind>);
    RUN(trim_keeps_the_ids<Kind>);
    RUN(load_with_converts_all_or_nothing<Kind>);
}
} // namespace

void test_engine() {
    test_kind<SPARR_PACKED_ROWS>();
    test_kind<SPARR_BIRTH_ROWS>();
    test_kind<SPARR_STABLE_ROWS>();
    test_kind<SPARR_PACKED_TILES>();
    test_kind<SPARR_BIRTH_TILES>();
    test_kind<SPARR_STABLE_TILES>();
    RUN(values_copy_an_object);
    RUN(the_fixed_tiles_reduce_too);
    RUN(load_with_works_with_an_allocator_that_builds);
}
