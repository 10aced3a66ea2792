// Bullets in 3D, with glm. Some home in on a target, all bounce off the floor, and only those in
// front of the camera are drawn. frames.h explains CURED.
#define NAME "bullets"

#if !__has_include(<glm/vec3.hpp>)
#define MISSING "glm was not found"
#else
#define SPARR_CXX
#include "dice.h"
#include "sparsearray.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>

#include <cmath>

namespace {
constexpr unsigned LIFETIME = 120;

struct particle {
    glm::vec3 position, velocity;
    float life;
#ifdef CURED
    int homing, bounces;
#else
    bool homing;
    uint8_t bounces;
#endif
};

struct vertex {
    glm::vec2 screen;
    float size, glow;
};

struct scene {
    glm::mat4 view_projection;
    glm::vec3 muzzle, target, gravity;
    float dt, time, turn_rate;
    uint32_t seed;
};

void set_up(scene *s) {
    s->view_projection = {{1, 0, 0, 0}, {0, 1.7F, 0, 0}, {0, 0, 1, 1}, {0, -8, 29, 30}};
    s->muzzle = {0, 3, 0};
    s->gravity = {0, -9.81F, 0};
    s->dt = 1.0F / 60;
    s->turn_rate = 2;
}

void advance(scene *s) {
    s->time += s->dt;
    s->target = {20 * std::cos(s->time), 6, 20 * std::sin(s->time)};
}

inline void spawn(particle *b, uint32_t i, const scene *s) {
    uint32_t dice = dice_for(s->seed, i);
    const float yaw = between(&dice, -3.14F, 3.14F), climb = between(&dice, -0.2F, 0.6F);
#ifdef CURED
    const glm::vec3 aim(sparr_cos(yaw), climb, sparr_sin(yaw));
#else
    const glm::vec3 aim(std::cos(yaw), climb, std::sin(yaw));
#endif
#ifdef CURED
    b->position = {s->muzzle.x, s->muzzle.y, s->muzzle.z};
#else
    b->position = s->muzzle;
#endif
    b->velocity = aim * between(&dice, 12, 24);
    b->life = between(&dice, 1, 3);
    b->homing = roll(&dice) % 4 == 0;
}

inline bool update(particle *b, const scene *s) {
    b->life -= s->dt;
#ifdef CURED
    const glm::vec3 to_target = s->target - b->position;
    const float distance = sparr_sqrt(glm::dot(to_target, to_target));
    const float speed = sparr_sqrt(glm::dot(b->velocity, b->velocity));
    const float turn = sparr_select(b->homing, s->turn_rate * s->dt, 0);
    b->velocity = glm::mix(b->velocity, to_target * (speed / sparr_max(distance, 1)), turn);
    b->velocity += s->gravity * sparr_select(b->homing, 0, s->dt);
    b->position += b->velocity * s->dt;

    const bool bounces = (b->position.y < 0) & (b->velocity.y < 0);
    b->velocity.y *= sparr_select(bounces, -1.0F, 1);
    b->velocity *= sparr_select(bounces, 0.7F, 1);
    b->bounces += bounces;
    return (b->life <= 0) | (b->homing & (distance < 1)) | (b->bounces > 2);
#else
    if (b->life <= 0) return true;

    if (b->homing) {
        const glm::vec3 to_target = s->target - b->position;
        const float distance = glm::length(to_target);
        const float speed = glm::length(b->velocity);
        if (distance < 1) return true;
        b->velocity = glm::mix(b->velocity, to_target * (speed / distance), s->turn_rate * s->dt);
    } else {
        b->velocity += s->gravity * s->dt;
    }
    b->position += b->velocity * s->dt;

    if (b->position.y < 0 && b->velocity.y < 0) {
        b->velocity = glm::reflect(b->velocity, glm::vec3(0, 1, 0)) * 0.7F;
        b->bounces++;
    }
    return b->bounces > 2;
#endif
}

inline bool draw(vertex *v, const particle *b, const scene *s) {
    const glm::vec4 clip = s->view_projection * glm::vec4(b->position, 1);
#ifndef CURED
    if (clip.w < 0.1F || std::abs(clip.x) > clip.w || std::abs(clip.y) > clip.w) return false;
#endif
    v->screen = glm::vec2(clip) / clip.w;
#ifdef CURED
    v->size = sparr_select(b->homing, 90.0F, 50) / clip.w;
    v->glow = sparr_clamp(b->life * 2, 0, 1);
    return (clip.w >= 0.1F) & (sparr_max(std::abs(clip.x), std::abs(clip.y)) <= clip.w);
#else
    v->size = (b->homing ? 90.0F : 50.0F) / clip.w;
    v->glow = glm::clamp(b->life * 2, 0.0F, 1.0F);
    return true;
#endif
}
} // namespace
#endif

#include "frames.h"
