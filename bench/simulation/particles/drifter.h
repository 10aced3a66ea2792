/* The sweeps' particle, of DRIFTER bytes, 8 of which an update touches. It dies in its first frame
 * or never, which leaves a pool with a chosen share of scattered holes. */
#define QUOTED(text) #text
#define KIND_OF(bytes) "drifter " QUOTED(bytes)
#define PARTICLE_KIND KIND_OF(DRIFTER)
#define DRAWN_EVERY_FRAME false

BEGIN_PRIVATE_TYPES
#if DRIFTER > 8
typedef struct {
    int32_t words[DRIFTER / 4 - 2];
} ballast;
#define PARTICLE_FIELDS(X) \
    X(int32_t, x)          \
    X(int32_t, dx)         \
    X(ballast, cargo)
#else
#define PARTICLE_FIELDS(X) \
    X(int32_t, x)          \
    X(int32_t, dx)
#endif
#define STEPPED_FIELDS(X) X(int32_t, x)

enum { DRIFTER_RANGE = 1 << 30 };

DECLARE_PARTICLE;
END_PRIVATE_TYPES
typedef int32_t vertex;

static inline particle particle_spawn(uint64_t *random, const scenario *scene) {
    particle p;
    memset(&p, 0, sizeof p);
    p.dx = (int32_t)bench_below(random, 8);
    if (bench_below(random, 1000000) >= scene->survival_ppm) p.dx = DRIFTER_RANGE;
    return p;
}

static inline bool particle_step(particle *p) {
    p->x += p->dx;
    return p->x >= DRIFTER_RANGE;
}

static inline vertex particle_draw(const particle *p) { return p->x; }
static inline int64_t vertex_sum(vertex v) { return v; }
static inline int64_t particle_weight(const particle *p) { return p->dx; }
