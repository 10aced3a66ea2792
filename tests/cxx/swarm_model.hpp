// Plays a seeded script on a swarm of counted objects, beside a list of what it should hold. It is
// played again with each construction throwing in turn, and with each allocation failing.
#ifndef SWARM_MODEL_HPP
#define SWARM_MODEL_HPP

#include "check.hpp"

#include <cstdio>
#include <set>
#include <vector>

namespace swarm_model {

static int objects;
static size_t constructions_left;

// It knows its own address, so a move as bytes and a second destruction both show.
struct counted {
    const counted *self = this;
    int value;

    explicit counted(int from = 0) : value(from) {
#ifdef __cpp_exceptions
        if (constructions_left-- == 0) throw 0;
#endif
        objects++;
    }
    counted(const counted &other) : counted(other.read()) {}
    counted(counted &&other) noexcept : value(other.read()) { objects++, other.value = -1; }
    // Adds a child first, and so may throw after the swarm has changed.
    template <class Adder> counted(int from, Adder add_child) : counted((add_child(), from)) {}
    ~counted() { read(), self = nullptr, objects--; }
    int read() const { return EXPECT(self == this), value; }
};

template <int Kind> class player {
    using swarm = sparr::swarm<counted, Kind>;
    using id = typename swarm::id;
    struct entry {
        id name;
        int value;
        const counted *address;
    };

    swarm a;
    std::vector<entry> model; // oldest first
    std::vector<id> stale;
    uint64_t seed = Kind;
    int serial = 0;
    std::set<int> condemned;

    uint32_t below(size_t limit) { return random_below(&seed, limit); }
    void added(const counted &item) { model.push_back({a.id_of(&item), item.value, &item}); }

    template <class F> size_t forget_if(F dies) {
        size_t kept = 0;
        const size_t before = model.size();
        for (const entry &e : model)
            dies(e.value) ? stale.push_back(e.name) : (void)(model[kept++] = e);
        model.resize(kept);
        return before - kept;
    }

    void step(int operation) {
        const int divisor = 2 + static_cast<int>(below(5));
        const auto dies = [divisor](int value) { return value % divisor == 0; };
        // It makes a copy, and so throws in its turn too.
        const auto judge = [this, dies](counted &item) {
            return dies(counted(item).value) && condemned.insert(item.value).second;
        };
        size_t erased = 0;
        switch (operation) {
        case 0:
            for (int i = 0; i < 40; i++) added(*a.emplace(++serial));
            return;
        case 1:
            if (const id made = a.add(counted(++serial))) added(*a.ptr(made));
            return;
        case 2:
            return parent();
        case 3:
            a.spawn(9, [this](counted &item, uint32_t) { item.value = ++serial, added(item); });
            return;
        case 4:
            a = swarm(a);
            for (entry &e : model) e.address = a.ptr(e.name);
            return;
        case 5:
            return erase_a_range();
        case 6:
            erased = a.erase_if(judge);
            break;
        case 7:
            erased = a.update(judge);
            break;
        case 8:
            erased = a.update([](counted &item) { return item.value > 0; }, judge);
            break;
        case 9:
            for (auto at = a.begin(); at != a.end();)
                at = dies(at->value) ? (erased++, a.erase(at)) : ++at;
            break;
        case 11:
            a.reserve(a.size() + 200);
            EXPECT(a.trim() || allocations_left == 0);
            return;
        default:
            for (counted &item : a) erased += dies(item.value) && a.erase(a.id_of(&item));
        }
        EXPECT_EQ(erased, forget_if(dies));
    }

    // The parent is older than its child, and is known only if its constructor returns.
    void parent() {
        const auto place = static_cast<ptrdiff_t>(model.size());
        const counted &made = *a.emplace(++serial, [this] { added(*a.emplace(++serial)); });
        model.insert(model.begin() + place, {a.id_of(&made), made.value, &made});
    }

    void erase_a_range() {
        const size_t before = below(a.size() + 1), count = below((a.size() - before) / 2 + 1);
        const auto first = std::next(a.begin(), static_cast<ptrdiff_t>(before));
        auto last = first;
        for (size_t i = 0; i < count; i++, ++last)
            forget_if([&](int value) { return value == last->value; });
        const auto rest = a.erase(first, last);
        EXPECT_EQ(std::distance(a.begin(), rest), before);
    }

    void compare() {
        EXPECT_EQ(a.size(), model.size());
        EXPECT_EQ(objects, model.size());
        for (const id gone : stale) EXPECT(!a.live(gone) && !a.ptr(gone));
        auto at = a.cbegin();
        for (const entry &e : model) {
            EXPECT_EQ(a.ptr(e.name)->read(), e.value);
            EXPECT(Kind != SPARR_STABLE_ROWS || a.ptr(e.name) == e.address);
            EXPECT(Kind != SPARR_BIRTH_ROWS || at->value == e.value);
            ++at;
        }
        EXPECT(at == a.cend());
    }

    bool throws(int operation) {
#ifdef __cpp_exceptions
        try {
            step(operation);
        } catch (int) {
            return true;
        } catch (const std::bad_alloc &) {
            return true;
        }
#else
        step(operation);
#endif
        return false;
    }

  public:
    // A pass that throws erases what it has condemned so far. One more update shows whether it left
    // any marks behind.
    void play(bool comparing_each_step) {
        for (const int operation : {0, 2, 0, 1, 3, 7, 10, 11, 4, 0, 5, 6, 11, 2, 9, 8}) {
            if (throws(operation)) {
                forget_if([this](int value) { return condemned.count(value) != 0; });
                EXPECT_EQ(a.update([](counted &item) { return item.value == 1; }),
                          forget_if([](int value) { return value == 1; }));
                break;
            }
            if (comparing_each_step) compare();
        }
        compare();
    }
};

template <int Kind> static void play(size_t constructions, size_t allocations) {
    std::snprintf(context, sizeof context, "kind %d, %zu constructions, %zu allocations", Kind,
                  constructions, allocations);
    constructions_left = constructions, allocations_left = allocations;
    player<Kind>().play(constructions == allocations);
    EXPECT_EQ(objects, 0);
    expect_nothing_left();
}

template <int Kind> static void every_object_is_destroyed_once_whatever_throws() {
    play<Kind>(SIZE_MAX, SIZE_MAX);
#ifdef __cpp_exceptions
    const size_t constructions = SIZE_MAX - constructions_left,
                 allocations = SIZE_MAX - allocations_left;
    EXPECT(constructions > 250 && allocations >= 4);
    for (size_t i = 0; i < constructions; i++) play<Kind>(i, SIZE_MAX);
    for (size_t i = 0; i < allocations; i++) play<Kind>(SIZE_MAX, i);
#endif
}

} // namespace swarm_model

#endif
