#include "asset/pose.h"

#include "base/memory.h"

#include <cglm/vec3.h>
#include <float.h>
#include <stdlib.h>
#include <string.h>

/* How many vertices are transformed for a tight box. Parts beyond that give their own boxes'
 * corners, so a forest of one tree does not take minutes. */
enum { TIGHT_BOUNDS_BUDGET = 1 << 24 };

static const keel_bounds no_bounds = {{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}};

/* `inner` first, then `outer`. */
static keel_affine compose(const keel_affine *outer, const keel_affine *inner) {
    keel_affine both = {0};
    for (int r = 0; r < 3; r++) {
        both.rows[r][3] = outer->rows[r][3];
        for (int c = 0; c < 4; c++)
            for (int k = 0; k < 3; k++) both.rows[r][c] += outer->rows[r][k] * inner->rows[k][c];
    }
    return both;
}

static keel_vec3 move_point(const keel_affine *by, keel_vec3 point) {
    float moved[3];
    for (int r = 0; r < 3; r++) {
        const float *row = by->rows[r];
        moved[r] = row[0] * point.x + row[1] * point.y + row[2] * point.z + row[3];
    }
    return (keel_vec3){moved[0], moved[1], moved[2]};
}

static float determinant(keel_affine of) {
    vec3 across;
    glm_vec3_cross(of.rows[1], of.rows[2], across);
    return glm_vec3_dot(of.rows[0], across);
}

/* By the cofactors, which keep a normal square to its surface under uneven scale. */
static keel_vec3 turn_normal(keel_affine by, keel_vec3 normal) {
    vec3 turned, cofactors;
    for (int r = 0; r < 3; r++) {
        glm_vec3_cross(by.rows[(r + 1) % 3], by.rows[(r + 2) % 3], cofactors);
        turned[r] = glm_vec3_dot(cofactors, (vec3){normal.x, normal.y, normal.z});
    }
    float length = copysignf(glm_vec3_norm(turned), determinant(by));
    if (!isnormal(length)) return normal;
    return (keel_vec3){turned[0] / length, turned[1] / length, turned[2] / length};
}

keel_affine *keel_pose_nodes(const keel_block *block) {
    const keel_block_node *nodes = keel_block_at(block, block->nodes);
    keel_affine *worlds = keel_alloc(block->nodes.count, sizeof *worlds);
    for (uint32_t i = 0; i < block->nodes.count; i++)
        worlds[i] = nodes[i].parent == KEEL_BLOCK_NONE
                        ? nodes[i].local
                        : compose(&worlds[nodes[i].parent], &nodes[i].local);
    return worlds;
}

static keel_affine blend(const keel_block_influence *influence, const keel_affine *palette,
                         const keel_affine *unweighted) {
    keel_affine sum = {0};
    float total = 0;
    for (int k = 0; k < KEEL_JOINTS_PER_VERTEX; k++) {
        total += influence->weights[k];
        for (int r = 0; r < 3; r++)
            for (int c = 0; c < 4; c++)
                sum.rows[r][c] += influence->weights[k] * palette[influence->joints[k]].rows[r][c];
    }
    return total > 0 ? sum : *unweighted;
}

static keel_vec3 add_scaled(keel_vec3 to, keel_vec3 step, float weight) {
    return (keel_vec3){to.x + step.x * weight, to.y + step.y * weight, to.z + step.z * weight};
}

void keel_pose_morphs(const keel_block *block, const keel_block_mesh *mesh, keel_vertex *out) {
    memcpy(out, keel_block_at(block, mesh->vertices), mesh->vertices.count * sizeof *out);
    const keel_block_morph *morphs = keel_block_at(block, mesh->morphs);
    bool moved = false;
    for (uint32_t m = 0; m < mesh->morphs.count; m++) {
        if (morphs[m].weight == 0) continue;
        moved = true;
        const keel_block_delta *deltas = keel_block_at(block, morphs[m].deltas);
        for (uint32_t i = 0; i < mesh->vertices.count; i++) {
            out[i].position = add_scaled(out[i].position, deltas[i].position, morphs[m].weight);
            out[i].normal = add_scaled(out[i].normal, deltas[i].normal, morphs[m].weight);
        }
    }
    const keel_affine unmoved = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
    for (uint32_t i = 0; moved && i < mesh->vertices.count; i++)
        out[i].normal = turn_normal(unmoved, out[i].normal); /* Back to unit length. */
}

keel_affine keel_pose_skin(const keel_block *block, const keel_block_mesh *mesh,
                           const keel_affine *worlds, uint32_t node, keel_vertex *out) {
    const keel_block_joint *joints = keel_block_at(block, mesh->joints);
    keel_affine *palette = keel_alloc(mesh->joints.count, sizeof *palette);
    for (uint32_t i = 0; i < mesh->joints.count; i++)
        palette[i] = compose(&worlds[joints[i].node], &joints[i].inverse_bind);

    /* A mirror is left in the part's transform, where the renderer sees it and swaps the faces. */
    const keel_block_influence *influences = keel_block_at(block, mesh->influences);
    float hand = determinant(blend(influences, palette, &worlds[node])) < 0 ? -1.0F : 1.0F;
    keel_affine mirror = {{{hand, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};

    keel_pose_morphs(block, mesh, out);
    for (uint32_t i = 0; i < mesh->vertices.count; i++) {
        keel_affine skin = blend(&influences[i], palette, &worlds[node]);
        skin = compose(&mirror, &skin);
        out[i].position = move_point(&skin, out[i].position);
        out[i].normal = turn_normal(skin, out[i].normal);
    }
    free(palette);
    return mirror;
}

static void include(keel_bounds *bounds, keel_vec3 point) {
    keel_vec3 min = bounds->min, max = bounds->max;
    bounds->min =
        (keel_vec3){KEEL_MIN(min.x, point.x), KEEL_MIN(min.y, point.y), KEEL_MIN(min.z, point.z)};
    bounds->max =
        (keel_vec3){KEEL_MAX(max.x, point.x), KEEL_MAX(max.y, point.y), KEEL_MAX(max.z, point.z)};
}

keel_bounds keel_bounds_of_vertices(const keel_vertex *vertices, size_t count) {
    /* The fourth lane is along for the ride, so that each step is one vector instruction. */
    float min[4] = {FLT_MAX, FLT_MAX, FLT_MAX}, max[4] = {-FLT_MAX, -FLT_MAX, -FLT_MAX};
    for (size_t i = 0; i < count; i++) {
        size_t ahead = i + KEEL_SCAN_AHEAD / sizeof *vertices;
        if (ahead < count) __builtin_prefetch(&vertices[ahead]);
        float point[4];
        memcpy(point, &vertices[i], sizeof point);
        for (int k = 0; k < 4; k++) min[k] = KEEL_MIN(min[k], point[k]);
        for (int k = 0; k < 4; k++) max[k] = KEEL_MAX(max[k], point[k]);
    }
    return (keel_bounds){{min[0], min[1], min[2]}, {max[0], max[1], max[2]}};
}

/* If so, the corners of a tight box give a tight box. */
static bool keeps_to_axes(const keel_affine *transform) {
    for (int r = 0; r < 3; r++) {
        const float *row = transform->rows[r];
        if ((row[0] != 0) + (row[1] != 0) + (row[2] != 0) > 1) return false;
    }
    return true;
}

static keel_vec3 corner(const keel_bounds *box, int which) {
    return (keel_vec3){which & 1 ? box->max.x : box->min.x, which & 2 ? box->max.y : box->min.y,
                       which & 4 ? box->max.z : box->min.z};
}

keel_bounds keel_bounds_of_parts(const keel_model_part *parts, size_t count) {
    keel_bounds bounds = count > 0 ? no_bounds : (keel_bounds){0};
    size_t budget = TIGHT_BOUNDS_BUDGET;
    for (size_t p = 0; p < count; p++) {
        const keel_mesh *mesh = parts[p].mesh;
        if (mesh->vertex_count <= budget && !keeps_to_axes(&parts[p].transform)) {
            budget -= mesh->vertex_count;
            for (uint32_t i = 0; i < mesh->vertex_count; i++)
                include(&bounds, move_point(&parts[p].transform, mesh->vertices[i].position));
        } else {
            for (int i = 0; i < 8; i++)
                include(&bounds, move_point(&parts[p].transform, corner(&mesh->bounds, i)));
        }
    }
    return bounds;
}
