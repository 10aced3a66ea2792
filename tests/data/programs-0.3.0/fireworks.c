/* Fireworks in an SDL2 window, with a few hundred thousand sparks in a swarm. The title shows how
 * long their update takes. `make fireworks` builds it.
 * Usage: fireworks [FRAMES [PICTURE.bmp]]     With FRAMES it stops by itself, and may save the
 * last. */
#include "sparsearray.h"

#include <SDL.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 960, HEIGHT = 540, MAX_SPARKS = 500000, SPARKS_A_BURST = 24000 };

typedef struct {
    float x, y, z;
} vec3;

static inline vec3 vec3_add(vec3 a, vec3 b) { return (vec3){a.x + b.x, a.y + b.y, a.z + b.z}; }
static inline vec3 vec3_scale(vec3 a, float by) { return (vec3){a.x * by, a.y * by, a.z * by}; }

typedef struct {
    vec3 pos, vel; /* in metres, with y up and z away from the camera */
    float life;    /* in seconds */
    uint32_t colour;
} spark;

typedef struct {
    vec3 gravity;
    float drag, dt;
} world;

typedef struct {
    int32_t x, y;
    uint32_t colour;
    int32_t light; /* 256 is the colour at full strength */
} vertex;

/* Sparks that are thrown from a rocket. */
typedef struct {
    spark rocket;
    float top_speed, longest_life;
    uint32_t seed;
} burst;

static inline bool fly(spark *s, const world *w) {
    if ((s->life -= w->dt) <= 0) return true;
    s->vel = vec3_scale(vec3_add(s->vel, vec3_scale(w->gravity, w->dt)), w->drag);
    s->pos = vec3_add(s->pos, vec3_scale(s->vel, w->dt));
    return false;
}

/* Leaves out the sparks that are off the screen. */
static inline bool project(vertex *out, const spark *s, const float *camera_distance) {
    const float pixels_a_metre = 800 / (s->pos.z + *camera_distance);
    out->x = WIDTH / 2 + (int32_t)(s->pos.x * pixels_a_metre);
    out->y = HEIGHT - (int32_t)(s->pos.y * pixels_a_metre);
    out->colour = s->colour;
    out->light = (int32_t)(s->life * 14);
    return out->x >= 0 && out->x < WIDTH && out->y >= 0 && out->y < HEIGHT;
}

static inline float between(uint32_t *seed, float low, float high) {
    return sparr_lerp(low, high, sparr_random(seed));
}

static inline vec3 any_direction(uint32_t seed) {
    const float y = between(&seed, -1, 1), angle = between(&seed, 0, 6.2831853F),
                radius = sparr_sqrt(1 - y * y);
    return (vec3){radius * sparr_cos(angle), y, radius * sparr_sin(angle)};
}

/* Sparks fly in rays of 128. Most are near the top speed, at the rays' tips. */
static inline void scatter(spark *s, uint32_t i, const burst *b) {
    uint32_t seed = b->seed + i;
    const vec3 ray = vec3_scale(any_direction(b->seed - 1 - i / 128), b->top_speed);
    const float slack = between(&seed, 0, 1);
    *s = b->rocket;
    s->life = between(&seed, 0.4F, 1) * b->longest_life;
    s->vel =
        vec3_add(vec3_scale(ray, 1 - slack * slack), vec3_scale(any_direction(seed), 4 * slack));
}

/* A rocket is a spark that bursts when it dies, so one type serves for both. */
SPARR_SWARM(sparks, spark, SPARR_PACKED_TILES);
SPARR_UPDATE(sparks_update, sparks, world, fly);
SPARR_OUTPUT(sparks_draw, sparks, vertex, float, project);
SPARR_SPAWN(sparks_scatter, sparks, burst, scatter);

static sparks all_sparks, rockets;
static vertex vertices[MAX_SPARKS];
static uint8_t sky[HEIGHT][WIDTH][4]; /* red, green, blue and a spare byte */
static uint32_t show_seed = 2024;

static void launch(void) {
    static const uint32_t colours[] = {0xff4020, 0x30ff60, 0xffa020, 0x4070ff,
                                       0xff30c0, 0x30e0ff, 0xffe0a0};
    static size_t launched;
    spark rocket = {.colour = colours[launched++ % SDL_arraysize(colours)]};
    rocket.pos.x = between(&show_seed, -170, 170);
    rocket.vel.x = between(&show_seed, -15, 15);
    rocket.vel.y = between(&show_seed, 75, 120);
    rocket.life = between(&show_seed, 1.6F, 2.2F);
    sparks_add(&rockets, rocket);
}

static void throw_sparks(spark rocket, size_t count, float top_speed, float longest_life) {
    const burst b = {rocket, top_speed, longest_life, (uint32_t)between(&show_seed, 0, 4e9F)};
    sparks_scatter(&all_sparks, count, &b);
}

static bool explode(spark *rocket, void *unused) {
    throw_sparks(*rocket, SPARKS_A_BURST, between(&show_seed, 60, 120), 3.5F);
    return (void)unused, true;
}

/* A kernel may not add items. So it marks the rockets that die, and `explode` then acts on each. */
static void move_rockets(void) {
    const world thin_air = {{0, -20, 0}, 1, 1.0F / 60};
    sparks_update_mark(&rockets, &thin_air, 0, 1);
    sparks_delete_marked(&rockets, explode, NULL);
    SPARR_FOREACH_ID(sparks, &rockets, id) {
        spark rocket;
        if (sparks_get(&rockets, id, &rocket)) throw_sparks(rocket, 60, 3, 1.2F);
    }
}

/* Dims the sky, which leaves trails, and adds each vertex's light to its pixel. */
static void paint(size_t count) {
    uint8_t *const bytes = (uint8_t *)sky;
    for (size_t i = 0; i < sizeof sky; i++) bytes[i] = (uint8_t)(bytes[i] * 3 / 4);
    for (const vertex *v = vertices; v < vertices + count; v++) {
        for (int channel = 0; channel < 3; channel++) {
            uint8_t *const byte = &sky[v->y][v->x][channel];
            const int sum = *byte + (int)(v->colour >> (16 - 8 * channel) & 255) * v->light / 256;
            *byte = (uint8_t)SDL_min(sum, 255);
        }
    }
}

/* Runs a frame, paints it, and returns the milliseconds that the sparks' update took. */
static double play(long frame) {
    const world air = {{0, -9.81F, 0}, 0.98F, 1.0F / 60};
    const float camera_distance = 380;
    if (frame % 12 == 0) launch();
    move_rockets();

    const uint64_t start = SDL_GetPerformanceCounter();
    sparks_update(&all_sparks, &air);
    const uint64_t ticks = SDL_GetPerformanceCounter() - start;

    paint(sparks_draw(&all_sparks, vertices, MAX_SPARKS, &camera_distance));
    return 1000 * (double)ticks / (double)SDL_GetPerformanceFrequency();
}

static bool asked_to_quit(void) {
    for (SDL_Event event; SDL_PollEvent(&event);)
        if (event.type == SDL_QUIT ||
            (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE))
            return true;
    return false;
}

static void require(bool success) {
    if (success) return;
    fprintf(stderr, "fireworks: %s\n", SDL_GetError());
    SDL_Quit();
    exit(1);
}

int main(int argc, char **argv) {
    char *end = NULL;
    const long frames = argc > 1 ? strtol(argv[1], &end, 10) : 0;
    if (argc > 3 || (end && (*end || frames < 1))) {
        fputs("Usage: fireworks [FRAMES [PICTURE.bmp]], where FRAMES is a whole number above 0\n",
              stderr);
        return 2;
    }

    require(SDL_Init(SDL_INIT_VIDEO) == 0);
    SDL_Window *const window = SDL_CreateWindow("Fireworks", SDL_WINDOWPOS_CENTERED,
                                                SDL_WINDOWPOS_CENTERED, WIDTH, HEIGHT, 0);
    SDL_Surface *const picture = SDL_CreateRGBSurfaceWithFormatFrom(
        sky, WIDTH, HEIGHT, 32, sizeof sky[0], SDL_PIXELFORMAT_RGBA32);
    require(window && picture && SDL_SetSurfaceBlendMode(picture, SDL_BLENDMODE_NONE) == 0);

    char title[100] = "";
    sparks_set_limit(&all_sparks, MAX_SPARKS);
    for (long frame = 0; (!frames || frame < frames) && !asked_to_quit(); frame++) {
        const uint32_t start = SDL_GetTicks();
        const double milliseconds = play(frame);
        snprintf(title, sizeof title, "%zu sparks updated in %.2f ms", sparks_count(&all_sparks),
                 milliseconds);
        if (frame % 15 == 0) SDL_SetWindowTitle(window, title);
        require(SDL_BlitSurface(picture, NULL, SDL_GetWindowSurface(window), NULL) == 0 &&
                SDL_UpdateWindowSurface(window) == 0);
        const uint32_t elapsed = SDL_GetTicks() - start;
        if (!frames && elapsed < 16) SDL_Delay(16 - elapsed);
    }
    puts(title);

    if (argc > 2) require(SDL_SaveBMP(SDL_GetWindowSurface(window), argv[2]) == 0);
    sparks_free(&all_sparks), sparks_free(&rockets);
    SDL_FreeSurface(picture);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return 0;
}
