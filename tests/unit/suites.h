/* Each test_NAME.c has one of these, which runs its tests. */
#ifndef SUITES_H
#define SUITES_H

#define SUITES(X)     \
    X(model)          \
    X(loops)          \
    X(slots)          \
    X(misuse)         \
    X(saving)         \
    X(handles)        \
    X(ordering)       \
    X(runtime)        \
    X(columns)        \
    X(tiles)          \
    X(kernels)        \
    X(bits)           \
    X(types)          \
    X(invariants)     \
    X(swarm_model)    \
    X(swarm_memory)   \
    X(swarm_edges)    \
    X(swarm_passes)   \
    X(swarm_trimming) \
    X(swarm_upgrades) \
    X(swarm_images)   \
    X(swarm_format)

#define DECLARE_SUITE(name) void test_##name(void);
SUITES(DECLARE_SUITE)

#endif
