/* A particle as a game might have it: padding, a pointer, a union, includes, functions that are not static,
 * and names that the benchmark uses too. Its own particle.h lies beside it. */
#include "particle.h"

#include <math.h>

#define CAPACITY 77
enum { SMOKE, FIRE, NAME };

typedef struct {
    float weight;
} shape;

static const shape shapes[2] = {{1}, {3}};
float gravity = -9.8F;

typedef struct particle {
    uint8_t kind;
    double life;
    vertex pos, vel;
    const shape *look;
    unsigned layer : 3;
    uint16_t tags[3];
    union {
        float flame[2], puff;
    } as;
} particle;

inline float draw(uint64_t random) { return (float)(random & 1023) / 1024; }

particle spawn(uint64_t random) {
    particle p;
    /* The padding after `kind` differs from call to call. */
    static unsigned char litter;
    memset(&p, litter++, 8);
    p.kind = random % 2 ? SMOKE : FIRE;
    p.life = 0.1 + draw(random >> 8);
    p.pos.x = p.pos.y = 0;
    p.vel.x = (float)cos(draw(random >> 20) * (float)M_PI);
    p.vel.y = 5;
    p.look = &shapes[p.kind];
    p.layer = 5;
    p.tags[0] = p.tags[1] = p.tags[2] = CAPACITY;
    p.as.puff = 1;
    if (p.kind == FIRE) p.as.flame[1] = 2;
    return p;
}

bool step(particle *p) {
    p->vel.y += gravity * p->look->weight / 60;
    p->pos.x += sqrt(p->vel.x * p->vel.x + 1) / 60 + log1p(p->pos.x); /* in doubles in C, and in floats in C++ */
    return (p->life -= 1.0 / 60) < 0;
}
