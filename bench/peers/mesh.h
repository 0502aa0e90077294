/* The grid of 999,698 triangles that Keel and OGRE both load, in C and C++. */
#ifndef KEEL_BENCH_MESH_H
#define KEEL_BENCH_MESH_H

#include <math.h>

enum {
    GRID_SIDE = 708,
    GRID_VERTICES = GRID_SIDE * GRID_SIDE,
    GRID_INDICES = (GRID_SIDE - 1) * (GRID_SIDE - 1) * 6,
    GRID_LOADS = 20,

    /* glibc is told not to reuse blocks this large, so that every load pays as a first one does. */
    FRESH_MEMORY_SIZE = 128 * 1024
};

static inline float grid_height(float x, float z) { return sinf(x * 0.1F + z * 0.2F); }

#endif
