// Plays the members of std::hive on a swarm of rows, beside a std::list. Each construction,
// assignment, comparison and allocation is a step that may throw, and the list then shows what the
// member's guarantee leaves.
#ifndef HIVE_MODEL_HPP
#define HIVE_MODEL_HPP

#include "check.hpp"

#include <algorithm>
#include <cstdio>
#include <list>
#include <map>
#include <set>
#include <vector>

namespace hive_model {

struct failure {};
static size_t steps_left = SIZE_MAX, objects;
static bool assigning_failed;

static bool step() {
#ifdef __cpp_exceptions
    if (steps_left-- == 0) throw failure();
#endif
    return true;
}

// NOLINTBEGIN(bugprone-exception-escape, performance-noexcept-move-constructor): a swap may throw
// It knows its own address, so a move as bytes and a second destruction both show.
struct unique_item {
    const unique_item *self = this;
    int value;

    unique_item(int from = 0) : value(from) { step(), objects++; }
    unique_item(unique_item &&other) noexcept : value(other.read()) { objects++, other.value = -1; }
    unique_item &operator=(unique_item &&other) {
        assigning_failed = !steps_left;
        return step(), value = other.read(), *this;
    }
    ~unique_item() { read(), self = nullptr, objects--; }
    int read() const { return EXPECT(self == this), value; }
    bool operator<(const unique_item &other) const { return step() && read() < other.read(); }
    bool operator==(const unique_item &other) const { return step() && read() == other.read(); }
};

struct copyable_item : unique_item {
    copyable_item(int from = 0) : unique_item(from) {}
    copyable_item(const copyable_item &other) : unique_item(other.read()) {}
    copyable_item(copyable_item &&) = default;
    copyable_item &operator=(copyable_item &&) = default;
};
// NOLINTEND(bugprone-exception-escape, performance-noexcept-move-constructor)

// Which allocator owns each block of memory, and each item.
static std::map<const void *, int> blocks, items;

template <class T, bool propagates> struct numbered {
    using value_type = T;
    using propagate_on_container_copy_assignment = std::integral_constant<bool, propagates>;
    using propagate_on_container_move_assignment = propagate_on_container_copy_assignment;
    using propagate_on_container_swap = propagate_on_container_copy_assignment;
    template <class U> struct rebind { using other = numbered<U, propagates>; };
    int number;

    explicit numbered(int called) : number(called) {}
    template <class U> numbered(const numbered<U, propagates> &other) : number(other.number) {}
    T *allocate(size_t n) {
        T *const memory = (step(), std::allocator<T>().allocate(n));
        return blocks[memory] = number, memory;
    }
    void deallocate(T *memory, size_t n) {
        EXPECT(blocks.at(memory) == number && blocks.erase(memory));
        std::allocator<T>().deallocate(memory, n);
    }
    template <class... Args> void construct(T *p, Args &&...args) {
        EXPECT(items.emplace(new (p) T(std::forward<Args>(args)...), number).second);
    }
    void destroy(T *p) { EXPECT(items.at(p) == number && items.erase(p)), p->~T(); }
    bool operator==(const numbered &other) const { return number == other.number; }
    bool operator!=(const numbered &other) const { return number != other.number; }
};

template <class T, int Kind, class Allocator> class player {
    using swarm = sparr::swarm<T, Kind, Allocator>;
    using id = typename swarm::id;
    using iterator = typename swarm::iterator;
    struct entry {
        int value;
        id name;
        iterator at;
    };

    const Allocator other_heap;
    swarm a;
    std::list<entry> model; // in loop order
    std::vector<int> added; // what the step adds, of which a throw leaves the first few
    std::vector<id> stale;
    bool may_be_cleared = false, may_be_thinned = false;
    uint64_t seed = Kind;
    size_t batch = 0;

    size_t below(size_t limit) { return random_below(&seed, limit); }
    const std::vector<int> &adding(size_t n, size_t kinds = 9) {
        for (added.clear(); n--;) added.push_back(static_cast<int>(below(kinds)));
        return added;
    }
    template <class Dies> size_t forget_if(Dies dies) {
        const size_t before = model.size();
        model.remove_if([&](const entry &e) { return dies(e) && (stale.push_back(e.name), true); });
        return before - model.size();
    }
    void forget_all() {
        forget_if([](const entry &) { return true; });
    }
    template <class Assign> void replace(Assign assign) {
        may_be_cleared = true;
        assign();
        forget_all();
    }
    iterator nth(size_t n) { return std::next(a.begin(), static_cast<ptrdiff_t>(n)); }
    // Items that have gone to other memory keep their ids, but not their iterators.
    void moved() {
        for (entry &e : model) e.at = a.get_iterator(a.ptr(e.name));
    }

    void erase_range(size_t first, size_t count) {
        const iterator next =
            count == 1 && below(2) ? a.erase(nth(first)) : a.erase(nth(first), nth(first + count));
        EXPECT(next == nth(first));
        size_t i = 0;
        forget_if([&](const entry &) { return i++ >= first && i <= first + count; });
    }

    void sort() {
        std::vector<int> wanted;
        for (const entry &e : model) wanted.push_back(e.value);
        const bool rising = below(2);
        std::sort(wanted.begin(), wanted.end(),
                  [=](int x, int y) { return rising ? x < y : y < x; });
        rising ? a.sort() : a.sort([](const T &x, const T &y) { return y < x; });
        forget_all();
        added = wanted;
    }

    void unique() {
        may_be_thinned = true;
        const size_t erased = a.unique();
        int before = -1;
        EXPECT_EQ(erased, forget_if([&](const entry &e) {
                      return e.value == before || (before = e.value, false);
                  }));
    }

    // The items go to another swarm and back, whose allocator is another too.
    void travel(size_t means) {
        const Allocator mine = a.get_allocator();
        using traits = std::allocator_traits<Allocator>;
        const bool swaps = traits::propagate_on_container_swap::value;
        swarm b(means == 0 && swaps ? other_heap : mine);
        if (means == 0) swap(a, b), EXPECT(a.empty() && b.get_allocator() == mine), a.swap(b);
        if (means == 1) b = swarm(std::move(a)), a = std::move(b);
        if (means == 2) {
            swarm far(other_heap);
            may_be_cleared = true;
            far = std::move(a);
            EXPECT(far.get_allocator() == (swaps ? mine : other_heap));
            a = std::move(far);
            if (!swaps && mine != other_heap) moved();
        }
        EXPECT(a.get_allocator() == mine);
    }

    void copying(size_t, std::false_type) {}
    void copying(size_t operation, std::true_type) {
        const T item(7);
        if (operation == 0) added = {7}, EXPECT_EQ(a.insert(a.cend(), item)->value, 7);
        if (operation == 1) added.assign(below(batch), 7), a.insert(added.size(), item);
        if (operation == 2)
            added.assign(below(batch), 7), replace([&] { a.assign(added.size(), item); });
        if (operation == 3) added = {7, 8}, replace([&] { a.assign({item, T(8)}); });
        if (operation == 4) {
            for (const entry &e : model) added.push_back(e.value);
            replace([&] { a.assign_range(a); });
        }
        if (operation == 5) {
            const swarm b(batch, item, other_heap);
            EXPECT(b.size() == batch && b.rbegin()->value == 7 && b.get_allocator() == other_heap);
            swarm c(batch, other_heap);
            c = a;
            const bool follows =
                std::allocator_traits<Allocator>::propagate_on_container_copy_assignment::value;
            EXPECT(c.get_allocator() == (follows ? a.get_allocator() : other_heap));
            EXPECT(c.size() == a.size() && std::equal(a.begin(), a.end(), c.begin()));
        }
    }

    enum { operations = 21 };
    void play(size_t operation) {
        const size_t n = a.size(), first = below(n + 1), capacity = a.capacity();
        switch (operation) {
        case 0:
            return adding(batch), a.insert(added.begin(), added.end());
        case 1:
            return a.insert_range(adding(batch, 2));
        case 2:
            return added = {2}, EXPECT_EQ(a.emplace_hint(nth(first), 2)->value, 2);
        case 3:
            return added = {3}, EXPECT_EQ(a.insert(nth(first), T(3))->value, 3);
        case 4:
            return erase_range(first, below(n - first + 1));
        case 5:
            return erase_range(first, first < n);
        case 6:
            return sort();
        case 7:
            return unique();
        case 8: {
            may_be_thinned = true;
            const size_t erased = erase(a, T(1));
            return EXPECT_EQ(erased, forget_if([](const entry &e) { return e.value == 1; }));
        }
        case 9:
            return travel(below(3));
        case 10:
            a.reserve(n + 200);
            return EXPECT(a.capacity() >= n + 200);
        case 11: {
            const size_t least = below(2 * capacity + 1) * below(2), left = steps_left;
            steps_left = SIZE_MAX;
            least ? a.trim_capacity(least) : below(2) ? a.trim_capacity() : a.shrink_to_fit();
            steps_left = left;
            EXPECT(a.capacity() <= capacity && a.capacity() >= std::min(least, capacity));
            return Kind == SPARR_STABLE_ROWS ? void() : moved();
        }
        case 12:
            return adding(batch), replace([&] { a.assign(added.begin(), added.end()); });
        case 13:
            return replace([&] { a.assign_range(adding(below(2) * batch)); });
        case 14: {
            const swarm b(batch, other_heap);
            return EXPECT(b.size() == batch && b.begin()->value == 0);
        }
        default:
            return copying(operation - 15, std::is_copy_constructible<T>());
        }
    }

    // Checks the swarm against the list, and then enters the new items there.
    void compare(bool threw) {
        const auto gone = [this](const entry &e) { return !a.live(e.name); };
        if (threw &&
            (may_be_thinned || (may_be_cleared && std::all_of(model.begin(), model.end(), gone))))
            forget_if(gone);
        std::set<id> known;
        for (const entry &e : model) {
            EXPECT(a.live(e.name) && a.ptr(e.name)->read() == e.value &&
                   known.insert(e.name).second);
            EXPECT(Kind != SPARR_STABLE_ROWS || &*e.at == a.ptr(e.name));
        }
        for (const id name : stale) EXPECT(!a.live(name));

        std::list<entry> now;
        auto old = model.begin();
        size_t fresh = 0;
        for (iterator at = a.begin(); at != a.end(); ++at) {
            const id name = a.id_of(&*at);
            if (!known.count(name)) {
                EXPECT(fresh < added.size() && at->value == added[fresh++]);
                EXPECT(Kind != SPARR_BIRTH_ROWS || old == model.end());
            } else if (Kind != SPARR_PACKED_ROWS) {
                const iterator kept = old->at;
                EXPECT(old++->name == name);
                EXPECT(Kind != SPARR_STABLE_ROWS ||
                       (kept == at && std::next(kept) == std::next(at)));
            }
            EXPECT(now.empty() || (now.back().at < at && std::prev(at) == now.back().at));
            now.push_back({at->value, name, at});
        }
        EXPECT(threw || fresh == added.size());
        EXPECT(a.size() == now.size() && objects == now.size());
        model.swap(now);
    }

    // Gives false if the step threw.
    bool attempt(size_t operation, size_t steps) {
        std::snprintf(context, sizeof context, "kind %d, operation %zu, %zu steps", Kind, operation,
                      steps);
        bool threw = false;
        added.clear();
        may_be_cleared = may_be_thinned = assigning_failed = false;
        steps_left = steps;
#ifdef __cpp_exceptions
        try {
            play(operation);
        } catch (failure) {
            threw = true;
        }
#else
        play(operation);
#endif
        steps_left = SIZE_MAX;
        if (threw && assigning_failed) { // in a sort, which leaves as many items of any value
            EXPECT_EQ(a.size(), model.size());
            forget_all();
            for (const T &item : a) added.push_back(item.value);
        }
        compare(threw);
        return !threw;
    }

  public:
    player(const Allocator &heap, const Allocator &another) : other_heap(another), a(heap) {}

    void each_step_throws_in_turn() {
        batch = 6;
        for (size_t operation = 0; operation < operations; operation++) {
            attempt(12, SIZE_MAX), attempt(1, SIZE_MAX), attempt(5, SIZE_MAX);
            const uint64_t same = seed;
            for (size_t steps = 0; !attempt(operation, steps); steps++) seed = same;
        }
    }
    void at_random() {
        for (int round = 0; round < 300; round++) {
            batch = 1 + below(200);
            stale.resize(std::min<size_t>(stale.size(), 50));
            const size_t operation = a.size() > 600 ? 4 : below(below(4) ? 12 : operations);
            attempt(operation, below(4) ? SIZE_MAX : below(300));
        }
    }
};

template <class T, int Kind, class Allocator>
void play(const Allocator &heap, const Allocator &another) {
    player<T, Kind, Allocator>(heap, another).each_step_throws_in_turn();
    player<T, Kind, Allocator>(heap, another).at_random();
    EXPECT(!objects && blocks.empty() && items.empty());
}

} // namespace hive_model

#endif
