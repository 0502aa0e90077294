/* The scene of examples/swarm, for the peers: 100 groups of cubes that bob and spin. */
#ifndef KEEL_BENCH_SWARM_H
#define KEEL_BENCH_SWARM_H

#include "../swarm/call.h"
#include "picture.h"

#include <math.h>
#include <stdint.h>

enum { WIDTH = 320, HEIGHT = 180, GROUPS = 100, MATERIALS = 4 };
enum { CUBE_VERTICES = 24, CUBE_INDICES = 36 };

static const float FOV_DEGREES = 45, NEAR_PLANE = 1;
static const float COLOURS[MATERIALS][3] = {
    {1, 0.2F, 0.2F}, {0.2F, 1, 0.2F}, {0.3F, 0.4F, 1}, {1, 1, 0.2F}};

/* One directional light, applied at each vertex. `world` is an instance's three matrix rows. */
#define VERTEX_SHADER(inputs, world)                                                \
    "#version 330\n" inputs "uniform mat4 view_projection; uniform vec3 colour;\n"  \
    "out vec3 lit;\n"                                                               \
    "void main() {\n"                                                               \
    "    gl_Position = view_projection * vec4(vertex * " world ", 1);\n"            \
    "    float facing = dot(vec4(normal, 0) * " world ", vec3(0.36, 0.8, 0.48));\n" \
    "    lit = colour * (0.25 + 0.75 * max(facing, 0.0));\n"                        \
    "}\n"
#define FRAGMENT_SHADER \
    "#version 330\nin vec3 lit; out vec4 pixel; void main() { pixel = vec4(lit, 1); }\n"

/* What follows from the number of cubes. A group is a square of them. */
typedef struct swarm_layout {
    int group_size, group_side;
    float eye[3], look_at[3], far_plane;
} swarm_layout;

static inline swarm_layout swarm_lay_out(int cubes) {
    int size = cubes / GROUPS;
    float side = ceilf(sqrtf((float)size));
    swarm_layout layout = {size, (int)side, {0, 7.4F * side, 7.4F * side}, {0, 0, side}, 40 * side};
    return layout;
}

/* x and z are from the middle of the cube's group. */
typedef struct swarm_cube {
    float x, z, speed, phase, amplitude, spin;
    int material;
} swarm_cube;

static inline double swarm_hash(double key, double number) {
    uint64_t salt, bits;
    memcpy(&salt, &key, sizeof salt);
    memcpy(&bits, &number, sizeof bits);
    bits ^= salt * 0x9e3779b97f4a7c15U + 0x632be59bd9b4e019U;
    for (int i = 0; i < 2; i++) bits = (bits ^ bits >> 32) * 0xd6e8feb86659fd93U;
    return ldexp((double)((bits ^ bits >> 32) >> 12), -52);
}

/* Keel's random(item, stream) with seed 0, so that each cube is in the same place on both sides. */
static inline float swarm_random(int item, int stream) {
    return (float)swarm_hash(swarm_hash(swarm_hash(0, 0), item), stream);
}

/* The middle of cell `index` in a centred row of `count` cells, each 2 wide. */
static inline float swarm_cell(int index, int count) { return (float)(2 * index - count + 1); }

static inline float swarm_group_x(const swarm_layout *layout, int group) {
    return swarm_cell(group % 10, 10) * (float)layout->group_side;
}

static inline float swarm_group_z(const swarm_layout *layout, int group) {
    return swarm_cell(group / 10, 10) * (float)layout->group_side;
}

/* Frame 0 shows the first tick. */
static inline float swarm_time(int frame) { return (float)(frame + 1) / 60; }

static inline swarm_cube swarm_cube_at(const swarm_layout *layout, int group, int index) {
    int id = group * layout->group_size + index, side = layout->group_side;
    swarm_cube cube = {swarm_cell(index % side, side),
                       swarm_cell(index / side, side),
                       1 + 2 * swarm_random(id, 0),
                       6.2831853F * swarm_random(id, 1),
                       0.5F + swarm_random(id, 2),
                       0.5F + swarm_random(id, 3),
                       index % MATERIALS};
    return cube;
}

typedef struct swarm_vertex {
    float position[3], normal[3];
} swarm_vertex;

typedef struct swarm_mesh {
    swarm_vertex vertices[CUBE_VERTICES];
    uint16_t indices[CUBE_INDICES];
} swarm_mesh;

/* A unit cube, counter-clockwise from outside. */
static inline swarm_mesh swarm_cube_mesh(void) {
    static const int quad[6] = {0, 1, 2, 0, 2, 3};
    swarm_mesh mesh;
    memset(&mesh, 0, sizeof mesh);
    for (int face = 0; face < 6; face++) {
        int axis = face / 2;
        float sign = face % 2 ? -1.0F : 1.0F;
        for (int corner = 0; corner < 4; corner++) {
            swarm_vertex *vertex = &mesh.vertices[face * 4 + corner];
            vertex->position[axis] = sign / 2;
            vertex->position[(axis + 1) % 3] = (corner == 1 || corner == 2 ? sign : -sign) / 2;
            vertex->position[(axis + 2) % 3] = corner >= 2 ? 0.5F : -0.5F;
            vertex->normal[axis] = sign;
        }
        for (int i = 0; i < 6; i++) mesh.indices[face * 6 + i] = (uint16_t)(face * 4 + quad[i]);
    }
    return mesh;
}

#endif
