/* The study's particle: it flies in a straight line until it is too far away. */
#define PARTICLE_KIND "pxs"
#define DRAWN_EVERY_FRAME false
#define PARTICLE_FIELDS(X) \
    X(int32_t, mat)        \
    X(int32_t, x)          \
    X(int32_t, y)          \
    X(int32_t, xdir)       \
    X(int32_t, ydir)
#define STEPPED_FIELDS(X) \
    X(int32_t, x)         \
    X(int32_t, y)

enum { PXS_RANGE = 10000 };

BEGIN_PRIVATE_TYPES
DECLARE_PARTICLE;
typedef struct {
    int32_t x, y;
} vertex;
END_PRIVATE_TYPES

static inline particle particle_spawn(uint64_t *random, const scenario *scene) {
    (void)scene;
    particle p = {1, 0, 0, 0, 0};
    p.xdir = (int32_t)(bench_draw(random) % 100) - 50;
    p.ydir = (int32_t)(bench_draw(random) % 100) - 50;
    return p;
}

static inline bool particle_step(particle *p) {
    p->x += p->xdir;
    p->y += p->ydir;
    return abs(p->x + p->y) > PXS_RANGE;
}

static inline vertex particle_draw(const particle *p) {
    const vertex v = {p->x, p->y};
    return v;
}

static inline int64_t vertex_sum(vertex v) { return (int64_t)v.x + v.y; }
static inline int64_t particle_weight(const particle *p) { return p->xdir; }
