#define SPARR_CXX
#include "sparsearray.h"

#include <cassert>
#include <string>

struct Enemy { std::string name; int health; };
struct Spark { float y, speed; };

int main() {
    sparr::swarm<Enemy> enemies;                    // items keep their address
    sparr::swarm<Spark, SPARR_PACKED_TILES> sparks; // items update in SIMD

    const auto rat = enemies.add({"rat", 5});
    const Enemy &ogre = *enemies.emplace("ogre", 50);
    enemies.update([](Enemy &e) { return (e.health -= 10) <= 0; },
                   [&](Enemy &) { sparks.add({0, 10}); return true; });
    assert(!enemies.live(rat) && ogre.health == 40);

    const float seconds = 0.5F;
    sparks.update([=](Spark &s) { return (s.y += s.speed * seconds) > 100; });
    float heights[9];
    sparks.output(heights, 9, [](float &y, const Spark &s) { y = s.y; return true; });
    assert(heights[0] == 5);
}
