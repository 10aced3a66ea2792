#include "sparsearray.h"
#include <cassert>
#include <memory>

namespace game {
struct Bullet {
    float x, speed;
    bool fly(float seconds) { return (x += speed * seconds) > 100; }
};
SPARR_BITMAP(Bullets, Bullet, 4096);
}

int main() {
    using namespace game;
    const std::unique_ptr<Bullets> bullets(new Bullets()); // the () zeroes it
    Bullets_add(bullets.get(), {0, 50});
    Bullets_add(bullets.get(), {0, 500});

    float seconds = 1;
    const auto fly = [](Bullet *b, void *ctx) { return b->fly(*static_cast<float *>(ctx)); };
    Bullets_delete_if(bullets.get(), fly, &seconds);
    SPARR_FOREACH_CONST(Bullets, bullets.get(), b) assert(b->x == 50);
}
