// Uses both forms of both templates in a way that passes the fussiest warnings, so any warning is
// the header's. Its globals have names that the header gives to its own locals.
extern int count, size, slot, item, other, a;

#ifdef PACKED
#pragma pack(1)
#endif
#define SPARR_CXX
extern "C" {
#include "sparsearray.h"
}

struct dot {
    float x, speed;
};

template <class Pool> static bool pool_works(Pool &&dots) {
    for (int i = 0; i < 100; i++) dots.emplace(0.0F, static_cast<float>(i));
    Pool copy(dots);
    for (dot &d : copy) d.x += d.speed;
    copy.erase(copy.begin());
    copy.erase(copy.at(1));
    dots = static_cast<Pool &&>(copy);
    return dots.erase_if([](dot &d) { return d.x > 9; }) == 90 && dots.index(dots.at(9)) == 9 &&
           reinterpret_cast<uintptr_t>(dots.at(9)) % 4 == 0;
}

template <class Tiles>
static bool tiles_work(Tiles &&dots, const float &seconds, const int &floor) {
    float xs[100];
    for (int i = 0; i < 100; i++) dots.add({0, static_cast<float>(i)});
    dots.set(1, dots.get(2));
    dots.erase(dots.next(0));
    const size_t fallen =
        dots.update([&](dot &d) { return (d.x += d.speed * seconds) > static_cast<float>(floor); });
    const auto scale = [=](float &x, const dot &d) {
        x = d.x * seconds;
        return true;
    };
    return fallen == 9 && !dots.live(0) && Tiles(dots).output(xs, 100, scale) == 90 && xs[0] > 7;
}

int main(int argc, char **) { // NOLINT(bugprone-exception-escape)
    const float seconds = static_cast<float>(argc + 1);
    return !(pool_works(sparr::pool<dot, 100>()) && pool_works(sparr::pool<dot>(100)) &&
             tiles_work(sparr::tiles<dot, 100>(), seconds, 180 * argc) &&
             tiles_work(sparr::tiles<dot>(100), seconds, 180 * argc));
}
