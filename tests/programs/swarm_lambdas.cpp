// A swarm of glm's vectors, with lambdas that capture by value and by reference. It passes the
// fussiest warnings, so any warning is the header's.
#define SPARR_CXX
#include "sparsearray.h"

#include <glm/vec3.hpp>

#ifndef KIND
#define KIND SPARR_PACKED_TILES
#endif

struct spark {
    glm::vec3 at, speed;
    float life;
    float size = 2;
};

static bool tiles_work(const glm::vec3 &gravity, const float &seconds) {
    sparr::swarm<spark, KIND> sparks;
    sparks.spawn(100, [=](spark &s, uint32_t i) {
        s.life = static_cast<float>(static_cast<int>(i)) * seconds;
    });
    const size_t first = sparks.update([=](spark &s) {
        if ((s.life -= seconds) < 0) return true;
        s.speed += gravity * seconds;
        s.at += s.speed * seconds;
        return false;
    });
    const size_t second = sparks.update([&](spark &s) {
        s.at += s.speed * seconds;
        return (s.life -= seconds) < 0;
    });
    float heights[100];
    const size_t drawn = sparks.output(heights, 100, [&](float &height, const spark &s) {
        height = s.at.y * s.size * seconds;
        return true;
    });
    return first == 1 && second == 1 && drawn == 98 && heights[97] > 3;
}

static bool rows_work() {
    sparr::swarm<int> numbers{1, 2, 3};
    numbers.erase(numbers.begin());
    for (const auto id : numbers.ids()) numbers.set(id, *numbers.ptr(id) * 2);
    const sparr::swarm<int> copy = numbers;
    return *copy.rbegin() == 6;
}

int main(int argc, char **) { // NOLINT(bugprone-exception-escape)
    return !(tiles_work(glm::vec3(0, argc, 0), static_cast<float>(argc + 1)) && rows_work());
}
