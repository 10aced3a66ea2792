/* The first include of a container file. It gives the shape that the file is being compiled for:
 *
 *     CAPACITY                                the most particles that the pool may hold
 *     particle, PARTICLE_FIELDS(X)            the item, and its fields as X(type, name)
 *     bool particle_step(particle *)          one frame's update; true when the particle dies
 *     vertex particle_draw(const particle *)  what a draw pass writes for it
 *
 * The build picks the kind with -DPXS, -DGAME, -DEMBER, -DDRIFTER=bytes or -DOWN_PARTICLE, and
 * sets CAPACITY. The user's own particle has no PARTICLE_FIELDS. */
#ifndef PARTICLE_H
#define PARTICLE_H

#include "simulation/scenario.h"

#include <stdlib.h>
#include <string.h>

#ifndef CAPACITY
#define CAPACITY 10000
#endif

/* A kind's types stand between these, or in C++ the linker would merge different shapes' instances
 * of a template. Its includes stand outside. */
#ifdef __cplusplus
#define BEGIN_PRIVATE_TYPES namespace { /* NOLINT(cert-dcl59-cpp) */
#define END_PRIVATE_TYPES }
#else
#define BEGIN_PRIVATE_TYPES
#define END_PRIVATE_TYPES
#endif

/* A container that makes its own struct of the fields may declare `particle` as that. */
#ifndef DECLARE_PARTICLE
#define PARTICLE_MEMBER(type, field) type field;
#define DECLARE_PARTICLE                 \
    typedef struct {                     \
        PARTICLE_FIELDS(PARTICLE_MEMBER) \
    } particle
#endif

/* A kind also has these, for the simulation and the reference:
 *
 *     PARTICLE_KIND, DRAWN_EVERY_FRAME
 *     STEPPED_FIELDS(X)                           the fields that a step writes
 *     particle particle_spawn(uint64_t *random, const scenario *)
 *     int64_t vertex_sum(vertex)                  its share of the sum
 *     int64_t particle_weight(const particle *)   times its slot, its share of the order */
#if defined(OWN_PARTICLE)
#include "simulation/particles/own.h"
#elif defined(GAME)
#include "simulation/particles/game.h"
#elif defined(EMBER)
#include "simulation/particles/ember.h"
#elif defined(DRIFTER)
#include "simulation/particles/drifter.h"
#else
#include "simulation/particles/pxs.h"
#endif

#define PARTICLE_SHAPE \
    { PARTICLE_KIND, CAPACITY }

#endif
