#include "scene/ray/triangles.h"

#include "base/memory.h"

#include <stdlib.h>

/* A mesh with no more than this is searched from end to end. */
enum { FEW_TRIANGLES = 16 };

/* Triangles overlap by this share of their size, so that no ray slips between two. */
static const double seam = 1e-9;

typedef struct {
    const keel_ray_target *target;
    const keel_line *ray;
    keel_nearest *nearest;
    bool mirrored;
} search;

static double dot(const double *a, const double *b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static void cross(const double *a, const double *b, double *out) {
    out[0] = a[1] * b[2] - a[2] * b[1];
    out[1] = a[2] * b[0] - a[0] * b[2];
    out[2] = a[0] * b[1] - a[1] * b[0];
}

static keel_vec3 corner_of(const keel_mesh *mesh, uint32_t triangle, int corner) {
    return mesh->vertices[mesh->indices[(size_t)triangle * 3 + (size_t)corner]].position;
}

static bool comes_first(const keel_nearest *a, const keel_nearest *b) {
    if (a->distance != b->distance) return a->distance < b->distance;
    return !b->slot || (a->slot != b->slot ? a->slot < b->slot : a->face < b->face);
}

/* Moller and Trumbore's test, made in the world so that it holds for a flattened node too. */
static void try_triangle(void *user, uint32_t triangle) {
    const search *s = user;
    const keel_ray_target *target = s->target;
    keel_vec3 a = corner_of(target->mesh, triangle, 0), b = corner_of(target->mesh, triangle, 1),
              c = corner_of(target->mesh, triangle, 2);
    const double first[3] = {a.x, a.y, a.z};
    const double to_b[3] = {b.x - first[0], b.y - first[1], b.z - first[2]};
    const double to_c[3] = {c.x - first[0], c.y - first[1], c.z - first[2]};
    double edge_b[3], edge_c[3], to_origin[3], swept[3];
    for (int axis = 0; axis < 3; axis++) {
        const double *row = target->to_world[axis];
        edge_b[axis] = dot(row, to_b);
        edge_c[axis] = dot(row, to_c);
        to_origin[axis] = s->ray->origin[axis] - row[3] - dot(row, first);
    }
    keel_nearest hit = {.slot = target->slot, .face = (uint64_t)target->part << 32 | triangle};
    cross(edge_b, edge_c, hit.normal);
    double facing = -dot(hit.normal, s->ray->direction);
    if (facing == 0 || (!target->double_sided && (facing < 0) != s->mirrored)) return;
    cross(to_origin, s->ray->direction, swept);
    double u = dot(edge_c, swept) / facing, v = -dot(edge_b, swept) / facing;
    hit.distance = dot(to_origin, hit.normal) / facing;
    bool inside = u >= -seam && v >= -seam && u + v <= 1 + seam;
    if (!inside || !(hit.distance >= 0) || !comes_first(&hit, s->nearest)) return;
    double length = copysign(sqrt(dot(hit.normal, hit.normal)), facing);
    for (int axis = 0; axis < 3; axis++) hit.normal[axis] /= length;
    *s->nearest = hit;
}

static keel_box_tree *tree_of(const keel_mesh *mesh) {
    uint32_t count = mesh->index_count / 3;
    keel_boxed *items = keel_alloc(count, sizeof *items);
    for (uint32_t i = 0; i < count; i++) {
        keel_vec3 a = corner_of(mesh, i, 0), b = corner_of(mesh, i, 1), c = corner_of(mesh, i, 2);
        const float axes[3][3] = {{a.x, b.x, c.x}, {a.y, b.y, c.y}, {a.z, b.z, c.z}};
        for (int axis = 0; axis < 3; axis++) {
            const float *at = axes[axis];
            items[i].sides[0][axis] = KEEL_MIN(KEEL_MIN(at[0], at[1]), at[2]);
            items[i].sides[1][axis] = KEEL_MAX(KEEL_MAX(at[0], at[1]), at[2]);
        }
        items[i].id = i;
    }
    keel_box_tree *tree = keel_box_tree_create(items, count);
    free(items);
    return tree;
}

/* Gives the transform's determinant; unless that is 0, `own` is the ray as the mesh sees it. */
static double into_mesh(const double (*to_world)[4], const keel_line *ray, keel_line *own) {
    double cofactors[3][3];
    for (int row = 0; row < 3; row++)
        cross(to_world[(row + 1) % 3], to_world[(row + 2) % 3], cofactors[row]);
    double determinant = dot(to_world[0], cofactors[0]);
    *own = (keel_line){0};
    for (int row = 0; determinant != 0 && row < 3; row++) {
        for (int axis = 0; axis < 3; axis++) {
            double inverse = cofactors[row][axis] / determinant;
            own->origin[axis] += inverse * (ray->origin[row] - to_world[row][3]);
            own->direction[axis] += inverse * ray->direction[row];
        }
    }
    return determinant;
}

static bool meets(keel_bounds bounds, const keel_box_probe *probe, double reach) {
    keel_boxes box = {{{{bounds.min.x}, {bounds.min.y}, {bounds.min.z}},
                       {{bounds.max.x}, {bounds.max.y}, {bounds.max.z}}}};
    keel_f32x4 entries;
    return keel_boxes_met(&box, probe, reach, &entries) & 1;
}

keel_ray_target keel_ray_target_of(const keel_look_part *part, uint32_t slot,
                                   const keel_affine *outer, const keel_affine *inner) {
    keel_ray_target target = {.mesh = part->mesh,
                              .tree = &part->group->triangles,
                              .double_sided = part->coat.surface.double_sided,
                              .slot = slot,
                              .part = (uint32_t)(part - part->look->parts)};
    for (int row = 0; row < 3; row++) {
        target.to_world[row][3] = outer->rows[row][3];
        for (int column = 0; column < 4; column++) {
            for (int k = 0; k < 3; k++)
                target.to_world[row][column] +=
                    (double)outer->rows[row][k] * inner->rows[k][column];
        }
    }
    return target;
}

bool keel_ray_may_meet(const keel_ray_target *target, const keel_line *ray, double reach) {
    keel_line own;
    if (into_mesh(target->to_world, ray, &own) == 0) return true;
    keel_box_probe probe = keel_box_probe_of(&own);
    return meets(target->mesh->bounds, &probe, reach);
}

void keel_ray_triangles(const keel_ray_target *target, const keel_line *ray,
                        keel_nearest *nearest) {
    const keel_mesh *mesh = target->mesh;
    keel_line own;
    double determinant = into_mesh(target->to_world, ray, &own);
    search s = {target, ray, nearest, (determinant < 0) != target->clockwise};
    if (determinant != 0) {
        keel_box_probe probe = keel_box_probe_of(&own);
        if (!meets(mesh->bounds, &probe, nearest->distance)) return;
        if (target->tree && mesh->index_count / 3 > FEW_TRIANGLES) {
            if (!*target->tree) *target->tree = tree_of(mesh);
            keel_box_tree_walk(*target->tree, &probe, &nearest->distance, try_triangle, &s);
            return;
        }
    }
    for (uint32_t i = 0; i < mesh->index_count / 3; i++) try_triangle(&s, i);
}
