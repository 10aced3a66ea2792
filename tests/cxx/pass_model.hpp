// Kernels, callbacks and destructors that use their own swarm at random, beside a std::map from id
// to value on which a plain loop does the same.
#ifndef PASS_MODEL_HPP
#define PASS_MODEL_HPP

#include "model.hpp"

#include <algorithm>
#include <functional>
#include <set>

namespace pass_model {

static std::function<void(uint32_t)> *last_words;

struct bare {
    uint32_t serial = 0, value = 7;
};

// It owns memory, so the sanitizers see a missed or repeated destructor. Only the object that is in
// the swarm has last words.
struct mortal : bare {
    std::string text = std::string(40, 'x');
    bool placed = false;

    mortal() = default;
    mortal(const mortal &other) : bare(other), text(other.text) {}
    mortal(mortal &&other) noexcept
        : bare(other), text(std::move(other.text)), placed(other.placed) {
        other.placed = false;
    }
    mortal &operator=(const mortal &other) {
        if (this != &other) bare::operator=(other);
        return *this;
    }
    ~mortal() {
        if (placed) (*last_words)(serial);
    }
};

inline void place(bare &) {}
inline void place(mortal &item) { item.placed = true; }

template <class T, int Kind> class player {
    using swarm = sparr::swarm<T, Kind>;
    using id = typename swarm::id;
    struct entry {
        id name;
        uint32_t value;
        bool going;
    };
    enum { destructs = std::is_same<T, mortal>::value, stable = Kind % 3 == 0 };

    swarm a;
    choices c;
    std::map<uint32_t, entry> model; // by serial, and so oldest first
    std::vector<id> stale;
    uint32_t serials = 0;
    size_t gone = 0;
    bool meddling = true;

    entry &any() { return model.lower_bound(serial_below(model.rbegin()->first + 1))->second; }
    uint32_t serial_below(size_t limit) { return static_cast<uint32_t>(c.below(limit)); }

    T read(id which) const {
        T item;
        EXPECT(a.get(which, &item));
        return item;
    }

    void add() {
        T item;
        item.serial = ++serials;
        place(item);
        model[serials] = {a.add(std::move(item)), 7, false};
    }

    void forget(uint32_t serial) {
        stale.push_back(model.at(serial).name);
        model.erase(serial);
        gone++;
    }

    // What the user's code may do during a pass, in which nothing leaves.
    void meddle(uint32_t current) {
        EXPECT_EQ(a.size(), model.size());
        if (!meddling || model.empty()) return;
        entry &other = c.below(4) == 0 && model.count(current) ? model[current] : any();
        T item = read(other.name);
        EXPECT(a.live(other.name) && item.value == other.value);
        const size_t what = c.below(16);
        if (what == 1 && model.size() < 300) add();
        if (what == 2) {
            EXPECT_EQ(a.erase(other.name), !other.going);
            other.going = true;
        }
        if (what == 3) {
            item.value = other.value += 100;
            EXPECT(a.set(other.name, item));
        }
    }

    // The items that a pass must visit, in order. In stable order it may also meet a new one once.
    struct route {
        std::vector<uint32_t> serials;
        size_t next;
        uint32_t newest;
        std::set<uint32_t> extras;

        void visit(uint32_t serial) {
            if (serial > newest) return EXPECT(stable && extras.insert(serial).second);
            EXPECT(next < serials.size() && serials[next++] == serial);
        }
    };
    route plan() const {
        route r = {{}, 0, serials, {}};
        for (const id which : a.ids()) r.serials.push_back(read(which).serial);
        return r;
    }

    bool judge(T &item) {
        EXPECT_EQ(item.value++, model.at(item.serial).value++);
        meddle(item.serial);
        return c.below(8) == 1;
    }

    void condemning_pass(size_t how) {
        route r = plan();
        const size_t before = gone;
        std::set<uint32_t> marked;
        size_t calls = 0, erased = 0;
        auto kernel = [&, calls](T &item) mutable {
            EXPECT_EQ(calls++, r.next + r.extras.size());
            r.visit(item.serial);
            if (!judge(item)) return false;
            return how == 2 ? marked.insert(item.serial).second
                            : (model.at(item.serial).going = true);
        };
        if (how == 0) erased = a.erase_if(kernel);
        if (how == 1) erased = a.update(kernel);
        if (how == 2)
            erased = a.update(kernel, [&](T &item) {
                EXPECT(marked.erase(item.serial));
                return judge(item) && (model.at(item.serial).going = true);
            });
        EXPECT(r.next == r.serials.size() && marked.empty());
        settle();
        EXPECT_EQ(erased, gone - before);
    }

    void output() {
        route r = plan();
        std::vector<bare> out(1000);
        std::vector<uint32_t> wanted;
        const size_t filled = a.output(out.data(), out.size(), [&](bare &to, const T &item) {
            r.visit(to.serial = item.serial);
            meddle(to.serial);
            if (c.below(2)) return false;
            wanted.push_back(to.serial);
            return true;
        });
        EXPECT(r.next == r.serials.size() && filled == wanted.size());
        for (size_t i = 0; i < filled; i++) EXPECT(out[i].serial == wanted[i] && out[i].value == 7);
    }

    // Each new item is live while it is filled, and is the one whose id the model lacks.
    void spawn() {
        uint32_t calls = 0;
        const size_t n = c.below(9);
        EXPECT_EQ(a.spawn(n,
                          [&](T &item, uint32_t i) {
                              EXPECT(i == calls++ && item.value == 7);
                              for (const id which : a.ids())
                                  if (read(which).serial == 0)
                                      model[serials + 1] = {which, 7, false};
                              item.serial = ++serials;
                              place(item);
                              meddle(item.serial);
                          }),
                  n);
    }

    void erase_one() {
        if (model.empty()) return;
        entry &victim = any();
        victim.going = true;
        EXPECT(a.erase(victim.name));
    }

    void empty_it(size_t how) {
        meddling = false;
        for (auto &pair : model) pair.second.going = true;
        if (how == 0) a.clear();
        if (how == 1) a = {};
        meddling = true;
    }

    // An item with a destructor has left the model by now.
    void settle() {
        for (auto at = model.begin(); at != model.end();) {
            const auto pair = *at++;
            EXPECT(!destructs || !pair.second.going);
            if (pair.second.going) forget(pair.first);
        }
    }

    void compare() {
        EXPECT_EQ(a.size(), model.size());
        for (const id which : stale) EXPECT(!a.live(which));
        for (const auto &pair : model) EXPECT_EQ(read(pair.second.name).value, pair.second.value);
        const std::vector<uint32_t> order = plan().serials;
        EXPECT(Kind % 3 != 2 || std::is_sorted(order.begin(), order.end()));
    }

  public:
    explicit player(choices from) : c(from) {}

    void play(size_t operations) {
        std::function<void(uint32_t)> dying = [this](uint32_t serial) {
            EXPECT(model.at(serial).going);
            meddle(serial);
            forget(serial);
        };
        last_words = &dying;
        for (size_t step = 0; step < operations && (!c.bytes || c.size); step++) {
            const size_t what = c.below(9);
            if (what < 3) condemning_pass(what);
            if (what == 3) output();
            if (what == 4) spawn();
            if (what == 5) erase_one();
            if (what == 6 && c.below(4) == 0) empty_it(c.below(2));
            for (size_t n = what > 6 && model.size() < 200 ? c.below(70) : 0; n; n--) add();
            settle();
            compare();
        }
        empty_it(0);
        last_words = nullptr;
    }
};

enum { SUBJECTS = 9 };

inline void play_subject(size_t subject, choices c, size_t operations) {
    if (subject == 0) player<bare, SPARR_PACKED_ROWS>(c).play(operations);
    if (subject == 1) player<bare, SPARR_BIRTH_ROWS>(c).play(operations);
    if (subject == 2) player<bare, SPARR_STABLE_ROWS>(c).play(operations);
    if (subject == 3) player<bare, SPARR_PACKED_TILES>(c).play(operations);
    if (subject == 4) player<bare, SPARR_BIRTH_TILES>(c).play(operations);
    if (subject == 5) player<bare, SPARR_STABLE_TILES>(c).play(operations);
    if (subject == 6) player<mortal, SPARR_PACKED_ROWS>(c).play(operations);
    if (subject == 7) player<mortal, SPARR_BIRTH_ROWS>(c).play(operations);
    if (subject == 8) player<mortal, SPARR_STABLE_ROWS>(c).play(operations);
}

} // namespace pass_model

#endif
