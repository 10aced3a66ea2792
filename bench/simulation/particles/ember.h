/* A particle of twelve floats, all of which an update writes, so that columns which compete for the
 * cache show it. It never dies. */
#define PARTICLE_KIND "ember"
#define DRAWN_EVERY_FRAME false
#define PARTICLE_FIELDS(X) STEPPED_FIELDS(X)
#define STEPPED_FIELDS(X) \
    X(float, x)           \
    X(float, y)           \
    X(float, z)           \
    X(float, dx)          \
    X(float, dy)          \
    X(float, dz)          \
    X(float, red)         \
    X(float, green)       \
    X(float, blue)        \
    X(float, alpha)       \
    X(float, size)        \
    X(float, age)

BEGIN_PRIVATE_TYPES
DECLARE_PARTICLE;
END_PRIVATE_TYPES
typedef uint32_t vertex;

static inline particle particle_spawn(uint64_t *random, const scenario *scene) {
    particle p;
    (void)scene;
#define DRAW_FIELD(type, field) p.field = (type)bench_below(random, 256);
    PARTICLE_FIELDS(DRAW_FIELD)
    return p;
}

static inline bool particle_step(particle *p) {
    const float dt = 1.0F / 60;
    p->dx += dt;
    p->dy -= dt;
    p->dz += dt;
    p->x += p->dx * dt;
    p->y += p->dy * dt;
    p->z += p->dz * dt;
    p->red -= dt;
    p->green -= dt;
    p->blue -= dt;
    p->alpha -= dt;
    p->size += dt;
    p->age += dt;
    return p->age < 0;
}

/* The sum of the fields' bit patterns, which is exact in any order. */
static inline vertex particle_draw(const particle *p) {
    uint32_t words[sizeof *p / 4], sum = 0;
    memcpy(words, p, sizeof words);
    for (size_t i = 0; i < LENGTH(words); i++) sum += words[i];
    return sum;
}

static inline int64_t vertex_sum(vertex v) { return v; }
static inline int64_t particle_weight(const particle *p) { return particle_draw(p) % 256; }
