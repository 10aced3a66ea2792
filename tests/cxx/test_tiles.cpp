// sparr::tiles, beyond what the model test tries.
#include "check.hpp"

#include <vector>

namespace {
struct vec2 {
    float x = 0, y = 0;
    vec2() = default;
    vec2(float across, float up) : x(across), y(up) {}
    vec2 operator*(float scale) const { return {x * scale, y * scale}; }
    void operator+=(vec2 other) { x += other.x, y += other.y; }
};

struct alignas(32) spark {
    vec2 at, speed;
    float life;
};

bool is_spent(spark &s) { return s.life < 100; }

class emitter {
  public:
    sparr::tiles<spark> sparks{300};

    size_t step() {
        return sparks.update([this](spark &s) {
            s.at += s.speed * seconds;
            return (s.life -= seconds) <= 0;
        });
    }

  private:
    float seconds = 2;
};
} // namespace

static void tiles_work_as_a_member_with_capturing_lambdas() {
    emitter e;
    for (int i = 0; i < 200; i++) e.sparks.add({{0, 0}, {1, 3}, static_cast<float>(i)});
    EXPECT_EQ(e.step(), 3);
    EXPECT_EQ(e.sparks.update(is_spent), 99);

    const emitter copy = e;
    std::vector<vec2> out(100);
    const float zoom = 10;
    const auto draw = [zoom](vec2 &vertex, const spark &s) { return vertex = s.at * zoom, true; };
    EXPECT_EQ(copy.sparks.output(out.data(), 90, draw), 90);
    EXPECT(out[89].y == 60 && out[90].y == 0 && copy.sparks.next(0) == 102);
}

static void adding_to_tiles_without_a_capacity_is_misuse() {
    sparr::tiles<spark> a;
    EXPECT(a.add(spark()) == SPARR_NONE && !a.live(0) && a.next(0) == SPARR_NONE);
    EXPECT_MISUSE("sparsearray: adding to a pool or tiles with no capacity");
    EXPECT_EQ(a.update(is_spent), 0);
    a.erase(0);
    EXPECT_MISUSE("out of range");
}

static void tiles_keep_their_memory_during_their_update() {
    sparr::tiles<int> a(9);
    a.add(1);
    a.update([&a](int &) {
        a = sparr::tiles<int>(3);
        return false;
    });
    EXPECT_MISUSE("its own updates");
    EXPECT(a.capacity() == 9 && a.get(0) == 1);
}

#ifdef __cpp_exceptions
// The first update fills the holes. In the second, the last item's turn comes before theirs, and
// they are left with an age that no item has.
static void a_kernel_sees_only_live_values_after_another_threw() {
    struct mote {
        bool throws;
        int age;
    };
    sparr::tiles<mote, 64> a;
    for (int i = 0; i < 40; i++) a.add({i == 39, -1});
    a.update([](mote &m) { return ++m.age > 9; });
    try {
        a.update([](mote &m) { return m.throws ? throw 0 : ++m.age > 9; });
        EXPECT(false);
    } catch (int) {
    }
    a.update([](mote &m) { return EXPECT(m.throws || m.age == 1), false; });
}
#endif

void test_tiles() {
#ifdef __cpp_exceptions
    RUN(a_kernel_sees_only_live_values_after_another_threw);
#endif
    RUN(tiles_keep_their_memory_during_their_update);
    RUN(tiles_work_as_a_member_with_capturing_lambdas);
    RUN(adding_to_tiles_without_a_capacity_is_misuse);
}
