/* A vector as games have it, with helpers that take it by value. */
#ifndef VEC3_H
#define VEC3_H

typedef struct {
    float x, y, z;
} vec3;

#ifdef __cplusplus
#define VEC3(x, y, z) (vec3{x, y, z})
#else
#define VEC3(x, y, z) ((vec3){x, y, z})
#endif

static inline vec3 vec3_add(vec3 a, vec3 b) { return VEC3(a.x + b.x, a.y + b.y, a.z + b.z); }
static inline vec3 vec3_scale(vec3 a, float by) { return VEC3(a.x * by, a.y * by, a.z * by); }

#endif
