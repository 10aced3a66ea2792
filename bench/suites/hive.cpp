// sparr::swarm beside plf::colony, through the members that both share with std::hive. An operation
// is one game particle that is inserted, erased or visited. The inserts start from nothing, or from
// a random half. The erases take a random half, or the middle half as one range. The loops add up
// one member.
#define GAME
#define SPARR_CXX
#include "particle.h"
#include "sparsearray.h"

#include <cstdio>
#include <iterator>
#include <vector>

#if __has_include(<plf_colony.h>)
#include <plf_colony.h>
#endif
#ifndef COLONY_VERSION
#define COLONY_VERSION ""
#endif

namespace {

size_t items;
uint64_t work;
std::vector<particle> particles; // their colours are 0 to items - 1, in a random order

// A container, and the sum of the colours that it should hold.
template <class Hive> struct fixture {
    Hive hive;
    std::vector<typename Hive::iterator> kept; // by colour
    uint64_t sum = 0;

    // Starts with the given share of the particles, and holes where the others were.
    explicit fixture(size_t percent) : kept(percent ? items : 0) {
        if (!percent) return;
        for (const particle &p : particles) kept[p.colour] = hive.insert(p);
        const size_t live = items * percent / 100;
        for (size_t colour = live; colour < items; colour++) hive.erase(kept[colour]);
        sum = colours_below(live);
    }
    static uint64_t colours_below(uint64_t end) { return end * (end - 1) / 2; }

    NOINLINE void insert() {
        for (size_t i = hive.size(); i < items; i++) {
            particle p = particles[0];
            p.colour = (uint32_t)i;
            hive.insert(p);
        }
        sum = colours_below(items);
    }
    NOINLINE void erase_in_a_loop() {
        const size_t half = items / 2;
        for (auto at = hive.begin(); at != hive.end();) {
            if (at->colour >= half)
                at = hive.erase(at);
            else
                ++at;
        }
        sum = colours_below(half);
    }
    NOINLINE void erase_kept() {
        const size_t all = items;
        for (size_t colour = all / 2; colour < all; colour++) hive.erase(kept[colour]);
        sum = colours_below(all / 2);
    }
    NOINLINE void erase_by_predicate() {
        const size_t half = items / 2;
        erase_if(hive, [half](const particle &p) { return p.colour >= half; });
        sum = colours_below(half);
    }
    NOINLINE void erase_a_range() {
        hive.erase(kept[particles[items / 4].colour], kept[particles[items / 4 * 3].colour]);
    }
    NOINLINE void forwards() {
        uint64_t seen = 0;
        for (const particle &p : hive) seen += p.colour;
        sum = seen == sum ? sum : 0;
    }
    NOINLINE void backwards() {
        uint64_t seen = 0;
        for (auto at = hive.rbegin(); at != hive.rend(); ++at) seen += at->colour;
        sum = seen == sum ? sum : 0;
    }
    // The reverse iterator of colony 7.10 goes astray in a block that starts with a hole.
    NOINLINE void back_from_the_end() {
        uint64_t seen = 0;
        for (auto at = hive.end(), first = hive.begin(); at != first;) seen += (--at)->colour;
        sum = seen == sum ? sum : 0;
    }
};

template <class Hive> struct job {
    const char *workload;
    size_t percent; // of the particles that it starts with
    void (fixture<Hive>::*run)();
};

template <class Hive> const std::vector<job<Hive>> &jobs() {
    using f = fixture<Hive>;
    static const std::vector<job<Hive>> all = {
        {"insert-growing", 0, &f::insert},         {"insert-holes", 50, &f::insert},
        {"erase-loop", 100, &f::erase_in_a_loop},  {"erase-kept", 100, &f::erase_kept},
        {"erase-if", 100, &f::erase_by_predicate}, {"erase-range", 100, &f::erase_a_range},
        {"forwards-full", 100, &f::forwards},      {"forwards-half", 50, &f::forwards},
        {"backwards-full", 100, &f::backwards},    {"backwards-half", 50, &f::back_from_the_end}};
    return all;
}

template <class Hive> sample measure(const bench_case *self) {
    const job<Hive> &chosen = jobs<Hive>()[self->id];
    sample s = {};
    for (uint64_t done = 0; done < work; done += items) {
        fixture<Hive> f(chosen.percent);
        for (size_t i = items / 4; chosen.run == &fixture<Hive>::erase_a_range && i < items / 4 * 3;
             i++)
            f.sum -= particles[i].colour;
        const size_t before = f.hive.size();
        const double start = bench_now();
        (f.*chosen.run)();
        s.seconds += bench_now() - start;
        const size_t after = f.hive.size();
        s.operations += after == before ? after : after > before ? after - before : before - after;
        for (const particle &p : f.hive) f.sum -= p.colour;
        if (f.sum) snprintf(s.error, sizeof s.error, "it holds or visits the wrong items");
    }
    return s;
}

template <class Hive> void offer(contender who, const char *version) {
    for (size_t id = 0; id < jobs<Hive>().size(); id++) {
        bench_case planned = {jobs<Hive>()[id].workload, 0, who, nullptr, "", measure<Hive>, id};
        snprintf(planned.settings, sizeof planned.settings, "%zu items of %zu bytes", items,
                 sizeof(particle));
        bench_add_peer(planned, version);
    }
}

void plan(const options *chosen) {
    static const uint64_t work_by_size[SIZES] = {2000, 1000000, 10000000};
    work = work_by_size[chosen->size];
    items = chosen->size == SMOKE ? 1000 : 16384;
    uint64_t random = chosen->seed;
    uint32_t *const colours = bench_shuffled((uint32_t)items, chosen->seed);
    for (size_t i = 0; i < items; i++) {
        particles.push_back(particle_spawn(&random, nullptr));
        particles.back().colour = colours[i];
    }
    free(colours);
#if __has_include(<plf_colony.h>)
    offer<plf::colony<particle>>({"plf::colony", "peer", false, true}, COLONY_VERSION);
#endif
    offer<sparr::swarm<particle>>({"sparr::swarm", "library", false, false}, "");
}

} // namespace

BEFORE_MAIN void announce() { bench_suite(plan); }
