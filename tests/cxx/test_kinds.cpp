// What holds for each kind of sparr::swarm.
#include "check.hpp"

#include <set>
#include <string>
#include <vector>

namespace {
struct tally {
    int calls = 0;
    bool operator()(int &) { return ++calls == 2; }
    bool operator()(int &, const int &) { return ++calls != 0; }
};

template <class Array> void expect_a_call_in_place(Array &&a) {
    for (int i = 0; i < 3; i++) a.add(i);
    tally counter;
    int out[3];
    EXPECT(a.update(counter) == 1 && a.output(out, 3, counter) == 2 && counter.calls == 5);
}

template <int Kind> void a_function_object_is_called_in_place() {
    expect_a_call_in_place(sparr::swarm<int, Kind>());
}

void the_fixed_templates_call_a_function_object_in_place() {
    expect_a_call_in_place(sparr::tiles<int, 9>());
    expect_a_call_in_place(sparr::tiles<int>(9));
    sparr::pool<int, 9> a;
    tally counter;
    EXPECT(a.emplace() && a.emplace() && a.erase_if(counter) == 1 && counter.calls == 2);
}

// NOLINTBEGIN(bugprone-use-after-move, clang-analyzer-cplusplus.Move): this is the test
template <int Kind> void replacing_a_swarm_during_its_pass_is_refused() {
    typedef sparr::swarm<int, Kind> swarm;
    swarm a, b;
    const auto id = a.add(1);
    b.add(2);
    std::vector<char> image(b.save(nullptr, 0));
    b.save(image.data(), image.size());
    for (int means = 0; means < 10; means++)
        a.erase_if([&](int) {
            if (means == 0) a.clear();
            if (means == 1) a.swap(b);
            if (means == 2) b.swap(a);
            if (means == 3) EXPECT(swarm(std::move(a)).empty());
            if (means == 4) a = b;
            if (means == 5) a = std::move(b);
            if (means == 6) b = std::move(a);
            if (means == 7) a = {};
            if (means == 8) EXPECT(!a.load(image.data(), image.size()));
            if (means == 9) EXPECT_EQ(a.erase_if([](int) { return true; }), 0);
            EXPECT_MISUSE("its own passes");
            return false;
        });
    int value = 0;
    EXPECT(a.get(id, &value) && value == 1 && a.size() == 1 && b.size() == 1);
}

void a_spawn_of_objects_is_a_pass() {
    sparr::swarm<std::string, SPARR_PACKED_ROWS> a;
    const auto old = a.add("old");
    a.spawn(1, [&](std::string &item, uint32_t) {
        a.clear();
        EXPECT_MISUSE("its own passes");
        EXPECT(a.erase(old) && a.size() == 2);
        item = "new";
    });
    EXPECT(a.size() == 1 && *a.begin() == "new");
}

template <int Kind> void emptying_or_moving_keeps_old_ids_stale_and_keeps_the_limit() {
    typedef sparr::swarm<int, Kind> swarm;
    for (int means = 0; means < 4; means++) {
        swarm a, b;
        a.set_limit(1);
        const auto old = a.add(1);
        if (means == 0) a = {};
        if (means == 1) a = swarm();
        if (means == 2) EXPECT(swarm(std::move(a)).live(old));
        if (means == 3) EXPECT((b = std::move(a)).live(old) && !b.add(2));
        EXPECT(a.add(2) && !a.live(old) && !a.add(3));
    }
}
// NOLINTEND(bugprone-use-after-move, clang-analyzer-cplusplus.Move)

template <int Kind> void a_move_assignment_keeps_the_sources_ids_and_revives_none_later() {
    sparr::swarm<int, Kind> a, b;
    a.add(0);
    const auto old = a.add(1), brought = b.add(2);
    a = std::move(b);
    EXPECT(a.live(brought) && a.add(3) && !a.live(old));
}

void assigning_a_list_keeps_old_ids_stale() {
    sparr::swarm<int> a;
    const auto old = a.add(1);
    a = {2, 3};
    EXPECT(a.size() == 2 && !a.live(old));
}

struct padded {
    char small;
    int large;
};

template <int Kind> void padding_counts_as_zeros() {
#if defined(__GNUC__) && __GNUC__ >= 11
    std::vector<char> images[2];
    uint64_t hashes[2];
    for (int i = 0; i < 2; i++) {
        sparr::swarm<padded, Kind> a;
        a.spawn(1, [i](padded &item, uint32_t) {
            std::memset(&item, i, sizeof item);
            item.small = 1, item.large = 2;
        });
        images[i].resize(a.save(nullptr, 0));
        a.save(images[i].data(), images[i].size());
        hashes[i] = a.hash();
    }
    EXPECT(hashes[0] == hashes[1] && images[0] == images[1]);
#endif
}

std::set<const void *> built;

template <class T> struct counting {
    typedef T value_type;
    counting() = default;
    template <class U> explicit counting(const counting<U> &) {}
    T *allocate(size_t n) { return std::allocator<T>().allocate(n); }
    void deallocate(T *p, size_t n) { std::allocator<T>().deallocate(p, n); }
    template <class U, class... Args> void construct(U *p, Args &&...args) {
        EXPECT(built.insert(new (p) U(std::forward<Args>(args)...)).second);
    }
    template <class U> void destroy(U *p) {
        EXPECT(built.erase(p));
        p->~U();
    }
};

template <int Kind> void the_allocator_builds_and_destroys_every_row() {
    {
        sparr::swarm<padded, Kind, counting<padded>> a;
        for (int i = 0; i < 200; i++) a.emplace('a', i);
        a.add({'b', 0});
        a.spawn(9, [](padded &, uint32_t) {});
        a.erase(a.begin());
        a.update([](padded &item) { return item.large % 4 != 0; });
        auto b = a;
        std::vector<char> image(a.save(nullptr, 0));
        a.save(image.data(), image.size());
        EXPECT(b.load(image.data(), image.size()) && built.size() == 2 * a.size());
        for (const padded &item : a) EXPECT(built.count(&item));
    }
    EXPECT(built.empty());
}

template <int Kind> void test_kind() {
    RUN(a_function_object_is_called_in_place<Kind>);
    RUN(replacing_a_swarm_during_its_pass_is_refused<Kind>);
    RUN(emptying_or_moving_keeps_old_ids_stale_and_keeps_the_limit<Kind>);
    RUN(a_move_assignment_keeps_the_sources_ids_and_revives_none_later<Kind>);
    RUN(padding_counts_as_zeros<Kind>);
}
} // namespace

void test_kinds() {
    test_kind<SPARR_PACKED_ROWS>();
    test_kind<SPARR_BIRTH_ROWS>();
    test_kind<SPARR_STABLE_ROWS>();
    test_kind<SPARR_PACKED_TILES>();
    test_kind<SPARR_BIRTH_TILES>();
    test_kind<SPARR_STABLE_TILES>();
    RUN(the_fixed_templates_call_a_function_object_in_place);
    RUN(a_spawn_of_objects_is_a_pass);
    RUN(assigning_a_list_keeps_old_ids_stale);
    RUN(the_allocator_builds_and_destroys_every_row<SPARR_PACKED_ROWS>);
    RUN(the_allocator_builds_and_destroys_every_row<SPARR_BIRTH_ROWS>);
    RUN(the_allocator_builds_and_destroys_every_row<SPARR_STABLE_ROWS>);
}
