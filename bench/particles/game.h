/* A spark as a game has it: floats, gravity, drag, a random lifetime, and a vertex every frame. */
#define PARTICLE_KIND "game"
#define DRAWN_EVERY_FRAME true
#define PARTICLE_FIELDS(X) STEPPED_FIELDS(X) X(uint32_t, colour)
#define STEPPED_FIELDS(X) \
    X(float, x)           \
    X(float, y)           \
    X(float, z)           \
    X(float, dx)          \
    X(float, dy)          \
    X(float, dz)          \
    X(float, life)

DECLARE_PARTICLE;
typedef struct {
    float x, y, z;
    uint32_t colour;
} vertex;

/* From 0 up to but not including 1, in steps of 1/65536. */
static inline float unit_draw(uint64_t *random) {
    return (float)bench_below(random, 65536) / 65536;
}

static inline particle particle_spawn(uint64_t *random, const scenario *scene) {
    (void)scene;
    particle p = {0, 0, 0, 0, 0, 0, 0, 0};
    p.dx = unit_draw(random) * 16 - 8;
    p.dy = unit_draw(random) * 16;
    p.dz = unit_draw(random) * 16 - 8;
    p.life = unit_draw(random) * 3 + 1;
    p.colour = bench_below(random, 1U << 24);
    return p;
}

static inline bool particle_step(particle *p) {
    const float dt = 1.0F / 60, gravity = -9.81F * dt, drag = 0.99F;
    p->dx *= drag;
    p->dy = (p->dy + gravity) * drag;
    p->dz *= drag;
    p->x += p->dx * dt;
    p->y += p->dy * dt;
    p->z += p->dz * dt;
    p->life -= dt;
    return p->life <= 0;
}

static inline vertex particle_draw(const particle *p) {
    const vertex v = {p->x, p->y, p->z, p->colour};
    return v;
}

/* Adds bit patterns, not floats, so that the total is exact in any order. */
static inline int64_t vertex_sum(vertex v) {
    uint32_t words[4];
    memcpy(words, &v, sizeof words);
    return (int64_t)words[0] + words[1] + words[2] + words[3];
}

static inline int64_t particle_weight(const particle *p) { return p->colour % 256; }
