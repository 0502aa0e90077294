/* The untidy scene, for Keel and its peer: 50,000 nodes in trees eight deep, each one of 200 actors
 * that move in different ways, on 50 meshes. Actors and parents are chosen at random, the camera
 * flies round, and in each tick 500 childless nodes give way to new ones elsewhere. */
#ifndef KEEL_BENCH_UNTIDY_H
#define KEEL_BENCH_UNTIDY_H

#include "swarm.h"

enum { UNTIDY_NODES = 50000, UNTIDY_LEVELS = 8, UNTIDY_CHURN = UNTIDY_NODES / 100 };
enum { UNTIDY_MESHES = 50, UNTIDY_ROOT = -1 };

/* The first node of each level. */
static const int UNTIDY_LEVEL_STARTS[UNTIDY_LEVELS + 1] = {0,     500,   2000,  5000,        10000,
                                                           17000, 26000, 37000, UNTIDY_NODES};

/* The camera circles the origin and looks at it. */
static const float UNTIDY_FIELD = 400, UNTIDY_ORBIT = 170, UNTIDY_ALTITUDE = 110;
static const float UNTIDY_ORBIT_SPEED = 0.25F, UNTIDY_FAR = 1000;

/* Each actor has its own combination of these, and its own constants. */
enum { UNTIDY_PATHS = 5, UNTIDY_BOBS = 5, UNTIDY_TURNS = 4, UNTIDY_PULSES = 2 };
enum { UNTIDY_ACTORS = UNTIDY_PATHS * UNTIDY_BOBS * UNTIDY_TURNS * UNTIDY_PULSES };

typedef struct untidy_actor {
    int path, bob, turn, pulse, mesh;
    float path_speed, bob_speed, turn_speed, pulse_speed, reach;
} untidy_actor;

static inline untidy_actor untidy_actor_at(int index) {
    untidy_actor actor = {index % UNTIDY_PATHS,
                          index / UNTIDY_PATHS % UNTIDY_BOBS,
                          index / (UNTIDY_PATHS * UNTIDY_BOBS) % UNTIDY_TURNS,
                          index / (UNTIDY_PATHS * UNTIDY_BOBS * UNTIDY_TURNS),
                          index % UNTIDY_MESHES,
                          0.5F + swarm_random(index, 0),
                          1 + 2 * swarm_random(index, 1),
                          0.2F + swarm_random(index, 2),
                          1 + swarm_random(index, 3),
                          0.5F + swarm_random(index, 4)};
    return actor;
}

/* A mesh is a spindle: a ring of 3 to 7 corners between two tips, with flat faces. */
enum { UNTIDY_MOST_VERTICES = 7 * 6 };

typedef struct untidy_mesh {
    swarm_vertex vertices[UNTIDY_MOST_VERTICES]; /* Three to a triangle. */
    int count;
} untidy_mesh;

static inline void untidy_add_triangle(untidy_mesh *mesh, const float *a, const float *b,
                                       const float *c) {
    float normal[3], length = 0;
    for (int x = 0; x < 3; x++) {
        int y = (x + 1) % 3, z = (x + 2) % 3;
        normal[x] = (b[y] - a[y]) * (c[z] - a[z]) - (b[z] - a[z]) * (c[y] - a[y]);
        length = hypotf(length, normal[x]);
    }
    const float *corners[] = {a, b, c};
    for (int corner = 0; corner < 3; corner++) {
        swarm_vertex *vertex = &mesh->vertices[mesh->count++];
        for (int x = 0; x < 3; x++) {
            vertex->position[x] = corners[corner][x];
            vertex->normal[x] = normal[x] / length;
        }
    }
}

static inline untidy_mesh untidy_mesh_at(int index) {
    untidy_mesh mesh;
    memset(&mesh, 0, sizeof mesh);
    int sides = 3 + index % 5;
    float step = 6.2831853F / (float)sides, height = 0.4F + (float)index / 100;
    const float top[] = {0, height, 0}, bottom[] = {0, -height, 0};
    for (int side = 0; side < sides; side++) {
        float from = step * (float)side, to = step * (float)((side + 1) % sides);
        const float a[] = {sinf(from) / 2, 0, cosf(from) / 2},
                    b[] = {sinf(to) / 2, 0, cosf(to) / 2};
        untidy_add_triangle(&mesh, a, b, top);
        untidy_add_triangle(&mesh, b, a, bottom);
    }
    return mesh;
}

typedef struct untidy_node {
    int actor, parent; /* The parent is a node's index, or UNTIDY_ROOT. */
    float x, z, phase;
} untidy_node;

/* The scene at the start, and the state of its churn. */
typedef struct untidy_plan {
    untidy_node nodes[UNTIDY_NODES]; /* Each after its parent. */
    int leaves[UNTIDY_NODES], leaf_count;
    int draws;
} untidy_plan;

static inline float untidy_random(untidy_plan *plan) { return swarm_random(plan->draws++, 5); }

static inline int untidy_choose(untidy_plan *plan, int count) {
    return (int)((double)untidy_random(plan) * count);
}

static inline int untidy_on_level(untidy_plan *plan, int level) {
    int first = UNTIDY_LEVEL_STARTS[level];
    return first + untidy_choose(plan, UNTIDY_LEVEL_STARTS[level + 1] - first);
}

static inline int untidy_level_of(int node) {
    int level = 0;
    while (node >= UNTIDY_LEVEL_STARTS[level + 1]) level++;
    return level;
}

static inline untidy_node untidy_node_under(untidy_plan *plan, int parent) {
    float spread = parent == UNTIDY_ROOT ? UNTIDY_FIELD : 8;
    untidy_node node;
    node.actor = untidy_choose(plan, UNTIDY_ACTORS);
    node.parent = parent;
    node.x = (untidy_random(plan) - 0.5F) * spread;
    node.z = (untidy_random(plan) - 0.5F) * spread;
    node.phase = untidy_random(plan) * 6.2831853F;
    return node;
}

/* The caller frees it. */
static inline untidy_plan *untidy_plan_create(void) {
    untidy_plan *plan = (untidy_plan *)calloc(1, sizeof *plan);
    bool *has_child = (bool *)calloc(UNTIDY_NODES, sizeof *has_child);
    BENCH_CHECK(plan && has_child);
    for (int i = 0; i < UNTIDY_NODES; i++) {
        int level = untidy_level_of(i);
        int parent = level ? untidy_on_level(plan, level - 1) : (int)UNTIDY_ROOT;
        plan->nodes[i] = untidy_node_under(plan, parent);
        if (level) has_child[parent] = true;
    }
    for (int i = 0; i < UNTIDY_NODES; i++) {
        if (!has_child[i]) plan->leaves[plan->leaf_count++] = i;
    }
    free(has_child);
    return plan;
}

/* A childless node is to be destroyed, and a new one on its level takes its index. */
typedef struct untidy_change {
    int index;
    untidy_node node;
} untidy_change;

/* The new parent is that of another node of the level, so the childless stay childless. */
static inline untidy_change untidy_next_change(untidy_plan *plan) {
    untidy_change change;
    change.index = plan->leaves[untidy_choose(plan, plan->leaf_count)];
    int sibling = untidy_on_level(plan, untidy_level_of(change.index));
    change.node = untidy_node_under(plan, plan->nodes[sibling].parent);
    return change;
}

/* The changes of ticks 0 to `frames`, worked out before any is timed. The caller frees them. */
static inline untidy_change *untidy_changes(untidy_plan *plan, int frames) {
    size_t count = ((size_t)frames + 1) * UNTIDY_CHURN;
    untidy_change *changes = (untidy_change *)calloc(count, sizeof *changes);
    BENCH_CHECK(changes);
    for (size_t i = 0; i < count; i++) changes[i] = untidy_next_change(plan);
    return changes;
}

#endif
