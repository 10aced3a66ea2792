/* Typed particles, as in a shooter of the nineties. The type picks the physics, and a ramp of
 * palette colours that the particle runs down until it dies. frames.h explains CURED. */
#include "dice.h"
#include "sparsearray.h"

#define NAME "ramps"
enum { LIFETIME = 70 };

#ifdef CURED
typedef int32_t ink;
#else
typedef uint8_t ink; /* an index into the palette */
#endif

typedef enum { TRACER, BLOOD, FIRE, BLAST, TYPES } particle_type;

typedef struct {
    float org[3], vel[3];
    float ramp, die;
    particle_type type;
    ink colour;
} particle;

typedef struct {
    float xyz[3], scale;
    uint32_t rgba;
} vertex;

typedef struct {
    float time, frametime, gravity;
    float impact[3], eye[3], forward[3];
    uint32_t palette[256], seed;
} scene;

static const ink fire_ramp[8] = {250, 244, 236, 225, 40, 30, 20, 10};
static const ink blast_ramp[8] = {255, 253, 249, 243, 235, 228, 221, 214};

static void set_up(scene *s) {
    s->frametime = 1.0F / 60, s->gravity = 40;
    s->forward[0] = 0.6F, s->forward[1] = 0.8F;
    for (uint32_t i = 0; i < 256; i++) s->palette[i] = 0xff000000 | i | i * i / 256 << 8;
}

static void advance(scene *s) {
    uint32_t dice = s->seed;
    s->time += s->frametime;
    for (int j = 0; j < 3; j++) s->impact[j] = between(&dice, -100, 400);
}

static inline void spawn(particle *p, uint32_t i, const scene *s) {
    uint32_t dice = dice_for(s->seed, i);
    p->type = (particle_type)(roll(&dice) % TYPES);
    p->die = s->time + between(&dice, 0.5F, 2.5F);
    p->ramp = (float)(roll(&dice) & 3);
    p->colour = (ink)(p->type == BLOOD ? 64 + (roll(&dice) & 7) : 255);
    for (int j = 0; j < 3; j++) {
        p->org[j] = s->impact[j] + between(&dice, -16, 16);
        p->vel[j] = between(&dice, -128, 128);
    }
}

static inline bool update(particle *p, const scene *s) {
#ifndef CURED
    if (p->die < s->time) return true;
#endif
    const float dt = s->frametime, fall = s->gravity * dt;
    for (int j = 0; j < 3; j++) p->org[j] += p->vel[j] * dt;

#ifdef CURED
    const bool blood = p->type == BLOOD, fire = p->type == FIRE, blast = p->type == BLAST;
    p->ramp += dt * (sparr_select(fire, 5.0F, 0) + sparr_select(blast, 7.0F, 0));
    p->colour += fire * (fire_ramp[(int)p->ramp & 7] - p->colour);
    p->colour += blast * (blast_ramp[(int)p->ramp & 7] - p->colour);
    for (int j = 0; j < 3; j++) p->vel[j] -= sparr_select(blast, p->vel[j] * dt, 0);
    p->vel[2] += sparr_select(fire, fall, 0) - sparr_select(blood | blast, fall, 0);
    return (p->die < s->time) | (p->ramp >= 8);
#else
    switch (p->type) {
    case BLOOD:
        p->vel[2] -= fall;
        break;
    case FIRE:
        p->ramp += dt * 5;
        if (p->ramp >= 8) return true;
        p->colour = fire_ramp[(int)p->ramp];
        p->vel[2] += fall;
        break;
    case BLAST:
        p->ramp += dt * 7;
        if (p->ramp >= 8) return true;
        p->colour = blast_ramp[(int)p->ramp];
        for (int j = 0; j < 3; j++) p->vel[j] -= p->vel[j] * dt;
        p->vel[2] -= fall;
        break;
    default:
        break;
    }
    return false;
#endif
}

/* Far particles are drawn larger, so that they do not vanish. */
static inline bool draw(vertex *v, const particle *p, const scene *s) {
    float depth = 0;
    for (int j = 0; j < 3; j++) {
        depth += (p->org[j] - s->eye[j]) * s->forward[j];
        v->xyz[j] = p->org[j];
    }
    v->scale = depth < 20 ? 1 : 1 + depth * 0.004F;
    v->rgba = s->palette[p->colour];
    return true;
}

#include "frames.h"
