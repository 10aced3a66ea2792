// Plays random operations on a template beside a std::map from slot to value. The choices come from
// a seed, or from the fuzzer's bytes for as long as they last.
#ifndef MODEL_HPP
#define MODEL_HPP

#include "check.hpp"

#include <map>
#include <string>
#include <vector>

struct choices {
    uint64_t random;
    const uint8_t *bytes;
    size_t size;

    size_t below(size_t limit) {
        if (!size) return random_below(&random, limit);
        size--;
        return *bytes++ % limit;
    }
};

typedef std::map<size_t, uint32_t> slot_map;

inline size_t lowest_hole(const slot_map &model, size_t capacity) {
    size_t slot = 0;
    while (model.count(slot)) slot++;
    return slot < capacity ? slot : SPARR_NONE;
}

// Ages each value, and drops those that then divide by `divisor`. Returns how many.
inline size_t age(slot_map &model, uint32_t divisor) {
    const size_t before = model.size();
    for (auto at = model.begin(); at != model.end();)
        at = ++at->second % divisor == 0 ? model.erase(at) : std::next(at);
    return before - model.size();
}

// An item that owns memory, so that the sanitizers see a missed or repeated destructor.
struct owning {
    uint32_t value;
    std::string text;
    explicit owning(uint32_t first) : value(first), text(40, 'x') {}
};

struct plain {
    uint32_t value;
};

// The steps in which the two templates differ.

template <class T, size_t N> size_t add(sparr::pool<T, N> &a, uint32_t value) {
    return a.index(a.emplace(value));
}
template <size_t N> size_t add(sparr::tiles<plain, N> &a, uint32_t value) { return a.add({value}); }

template <class T, size_t N> void remove_slot(sparr::pool<T, N> &a, size_t slot) {
    a.erase(a.at(slot));
}
template <size_t N> void remove_slot(sparr::tiles<plain, N> &a, size_t slot) {
    if (a.live(slot)) a.erase(slot);
}

template <class T, size_t N> size_t age(sparr::pool<T, N> &a, uint32_t divisor) {
    return a.erase_if([&](T &item) { return ++item.value % divisor == 0; });
}
template <size_t N> size_t age(sparr::tiles<plain, N> &a, uint32_t divisor) {
    return a.update([&](plain &item) { return ++item.value % divisor == 0; });
}

template <class T, size_t N> slot_map contents(const sparr::pool<T, N> &a) {
    slot_map found;
    for (const T &item : a) {
        EXPECT(found.empty() || found.rbegin()->first < a.index(&item));
        EXPECT(a.at(a.index(&item)) == &item);
        found[a.index(&item)] = item.value;
    }
    return found;
}
template <size_t N> slot_map contents(const sparr::tiles<plain, N> &a) {
    slot_map found;
    std::vector<uint32_t> values(a.size() + 1);
    const auto read = [](uint32_t &out, const plain &item) { return out = item.value, true; };
    EXPECT_EQ(a.output(values.data(), values.size(), read), a.size());
    for (size_t slot = a.next(0); slot != SPARR_NONE; slot = a.next(slot + 1)) {
        EXPECT_EQ(a.get(slot).value, values[found.size()]);
        found[slot] = a.get(slot).value;
    }
    return found;
}

// A loop whose body adds and erases must next visit the lowest live slot above its own.
template <class T, size_t N> void meddle(sparr::pool<T, N> &a, slot_map &model, choices &c) {
    size_t from = 0;
    for (auto at = a.begin(); at != a.end();) {
        const size_t slot = a.index(&*at), what = c.below(12), near = slot + c.below(5) - 1;
        EXPECT(model.lower_bound(from) != model.end() && model.lower_bound(from)->first == slot);
        from = slot + 1;
        if (what == 0 && model.size() < a.capacity()) model[add(a, 1)] = 1;
        if (what == 1) remove_slot(a, near), model.erase(near);
        if (what == 2) model.erase(slot);
        at = what == 2 ? a.erase(at) : std::next(at);
    }
    EXPECT(model.lower_bound(from) == model.end());
}
template <size_t N> void meddle(sparr::tiles<plain, N> &a, slot_map &model, choices &c) {
    for (auto &entry : model)
        if (c.below(12) == 0) a.set(entry.first, {entry.second += 5});
}

template <class Array> void play(Array &a, choices c, size_t operations) {
    const size_t capacity = a.capacity();
    Array saved(a);
    slot_map model, saved_model;
    for (size_t step = 0; step < operations && (!c.bytes || c.size); step++) {
        const size_t what = c.below(12);
        for (size_t n = what < 3 ? c.below(100) : 0; n; n--) {
            const size_t slot = lowest_hole(model, capacity);
            const uint32_t value = static_cast<uint32_t>(c.below(256));
            EXPECT_EQ(add(a, value), slot);
            if (slot != SPARR_NONE) model[slot] = value;
        }
        for (size_t n = what == 3 ? c.below(30) : 0; n; n--) {
            const size_t slot = c.below(capacity + 2);
            remove_slot(a, slot), model.erase(slot);
        }
        if (what == 4 || what == 5) {
            const uint32_t divisor = static_cast<uint32_t>(c.below(40) + 1);
            EXPECT_EQ(age(a, divisor), age(model, divisor));
        }
        if (what == 6 || what == 7) meddle(a, model, c);
        if (what == 8) saved = a, saved_model = model;
        if (what == 9) a = saved, model = saved_model;
        if (what == 10) std::swap(a, saved), std::swap(model, saved_model);
        if (what == 11 && c.below(3) == 0) a.clear(), model.clear();
        EXPECT(contents(a) == model && contents(saved) == saved_model);
        EXPECT(a.size() == model.size() && a.empty() == model.empty() && a.capacity() == capacity);
    }
}

enum { TEMPLATE_SUBJECTS = 6 };

inline void play_subject(size_t subject, choices c, size_t operations) {
    const size_t capacity = 200;
    if (subject == 0) play(*in_dirty_memory<sparr::pool<owning, 130>>(), c, operations);
    if (subject == 1) play(*in_dirty_memory<sparr::pool<owning>>(capacity), c, operations);
    if (subject == 2) play(*in_dirty_memory<sparr::pool<plain, 128>>(), c, operations);
    if (subject == 3) play(*in_dirty_memory<sparr::pool<plain>>(capacity), c, operations);
    if (subject == 4) play(*in_dirty_memory<sparr::tiles<plain, 130>>(), c, operations);
    if (subject == 5) play(*in_dirty_memory<sparr::tiles<plain>>(capacity), c, operations);
}

#endif
