/* Lambdas for tools/check-simd, of which only `sway` is scalar. */
#define SPARR_CXX
#include "sparsearray.h"

#include <cmath>

struct spark {
    float x;
};

size_t fly(sparr::tiles<spark> &all, float dt) {
    return all.update([dt](spark &s) { return (s.x *= dt) > 9; });
}

size_t sway(sparr::tiles<spark> &all) {
    return all.update([](spark &s) { return (s.x += std::sin(s.x)) > 9; });
}

size_t draw(const sparr::tiles<spark> &all, float *out, size_t max) {
    return all.output(out, max, [](float &x, const spark &s) { return x = s.x * s.x, true; });
}

typedef sparr::swarm<spark, SPARR_PACKED_TILES> sparks;

size_t grow(sparks &all, float dt) {
    return all.update([dt](spark &s) { return (s.x *= dt) > 9; });
}

size_t emit(sparks &all, size_t n, float step) {
    return all.spawn(n, [step](spark &s, uint32_t i) { s.x = step * (float)(int32_t)i; });
}

size_t tally(const sparks &all, float *total, float decay) {
    return all.reduce(
        total, [](float &x, const spark &s) { return x = s.x * s.x, true; },
        [decay](float &sum, const float &x) { sum = sum * decay + x; });
}

struct missile {
    float x;
    sparks::id target;
};

size_t lose(sparr::swarm<missile, SPARR_PACKED_TILES> &all, sparks::id gone) {
    return all.update([gone](missile &m) { return (m.x *= 2) > 9 || m.target == gone; });
}

/* It is on rows, and so is not reported. */
size_t idle(sparr::swarm<spark> &all) {
    return all.update([](spark &s) { return (s.x *= 2) > 9; });
}
