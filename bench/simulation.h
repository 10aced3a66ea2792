/* The simulation, and the last include of a container file. docs/benchmark.md lists the macros and
 * the pool_ functions that the file defines first. */

#ifndef KIND
#define KIND "peer"
#endif
#ifndef MOVES
#define MOVES false
#endif
#ifndef YARDSTICK
#define YARDSTICK false
#endif
#ifndef ORDERED
#define ORDERED 0
#endif
#ifndef PEER_VERSION
#define PEER_VERSION ""
#endif
#ifndef NOT_RUN
#define NOT_RUN NULL
#endif

#ifdef MISSING /* the reason why the file has no pool_ functions */
#undef NOT_RUN
#define NOT_RUN MISSING
#define simulate NULL
#else

/* Functions of their own, as in a game, and easy to find in a disassembly. */
static NOINLINE void update_pass(pool *particles) { pool_update(particles); }
static NOINLINE size_t draw_pass(pool *particles, vertex *out) { return pool_draw(particles, out); }

static NOINLINE uint64_t spawn_pass(pool *particles, const scenario *scene, uint64_t random) {
    for (uint64_t tries = scene->batch; tries; tries--) {
        uint64_t drawn = random; /* the draws count only if there is room */
        if (pool_add(particles, particle_spawn(&drawn, scene))) random = drawn;
    }
    return random;
}

static checksums tally(pool *particles, vertex *vertices) {
    checksums checks = {(int64_t)draw_pass(particles, vertices), 0, 0};
    for (int64_t i = 0; i < checks.count; i++) checks.sum += vertex_sum(vertices[i]);
#if ORDERED
    particle p;
    for (size_t slot = 0; slot < CAPACITY; slot++)
        if (pool_get(particles, slot, &p)) checks.order += (int64_t)slot * particle_weight(&p);
#endif
    return checks;
}

static sample simulate(const scenario *scene) {
    sample s = {0, 0, 0, 0, {0, 0, 0}, ""};
    pool *const particles = pool_open();
    /* A draw may end with a whole vector of eight. */
    vertex *const vertices = (vertex *)bench_alloc((CAPACITY + 7) * sizeof *vertices);
    uint64_t random = scene->seed, spawn_frame = 0;
    double start = 0;

#ifdef CLEAR
    /* Filling the pool once pages its memory in. A second call of pool_add in the container's own
     * file would do too, but would change what the compiler inlines into the timed passes. */
    scenario filling = *scene;
    filling.batch = CAPACITY;
    spawn_pass(particles, &filling, random);
    CLEAR(particles);
#endif

    for (uint64_t frame = 0; frame < scene->frames; frame++) {
        if (frame == scene->untimed) {
            s.operations = 0;
            start = bench_start();
        }
        if (frame == spawn_frame) {
            spawn_frame += scene->period;
            random = spawn_pass(particles, scene, random);
            const size_t bytes = pool_bytes(particles);
            if (bytes > s.bytes) s.bytes = bytes;
        }
        s.operations += pool_count(particles);
        update_pass(particles);
        if (DRAWN_EVERY_FRAME) {
            draw_pass(particles, vertices);
            bench_use(vertices);
        }
    }
    s.seconds = bench_stop(start);
#ifdef AFTER_RUN
    AFTER_RUN();
#endif

    s.checks = tally(particles, vertices);
    free(vertices);
    pool_close(particles);
    return s;
}
#endif

BEFORE_MAIN void offer_simulation(void) {
    const simulation offered = {{NAME, KIND, MOVES, YARDSTICK},
                                PARTICLE_SHAPE,
                                sizeof(particle),
                                ORDERED,
                                NOT_RUN,
                                simulate,
                                PEER_VERSION};
    scenario_offer(offered);
}
