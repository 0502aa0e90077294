#include "kit/physics/figure.h"

#include "kit/physics/ode.h"

static void finish_shell(void *object) {
    keel_shell *shell = object;
    keel_ode_mesh_destroy(shell->ode);
    keel_release(shell->model);
    KEEL_ARRAY_FREE(shell->corners);
    keel_bvh_free(&shell->triangles);
}

/* A sliver has no normal, and ODE aborts on one. */
static void add_triangle(keel_shell *shell, keel_v3 a, keel_v3 b, keel_v3 c) {
    keel_aabb box = {v3_min(a, v3_min(b, c)), v3_max(a, v3_max(b, c))};
    double span = v3_length(v3_sub(box.max, box.min));
    double height = v3_length(v3_cross(v3_sub(b, a), v3_sub(c, a))) / span;
    if (!(height > 1e-5 * fmax(span, 1))) return;
    KEEL_PUSH(shell->triangles.leaves, (keel_bvh_leaf){box, .id = (uint32_t)shell->corners.count});
    KEEL_PUSH(shell->corners, a);
    KEEL_PUSH(shell->corners, b);
    KEEL_PUSH(shell->corners, c);
}

static void add_part(keel_shell *shell, const keel_model_part *part, keel_v3 stretch) {
    keel_bounds bounds = shell->model->bounds;
    keel_v3 middle = v3_scale(v3_add(v3_of(bounds.min), v3_of(bounds.max)), 0.5);
    keel_v3 origin = v3_sub(keel_origin_of(&part->transform), middle);
    keel_axes columns = keel_columns_of(&part->transform);
    bool mirrored = keel_scale_of(&columns).x * stretch.x * stretch.y * stretch.z < 0;
    const keel_mesh *mesh = part->mesh;
    for (uint32_t first = 0; first + 2 < mesh->index_count; first += 3) {
        keel_v3 at[3];
        for (uint32_t i = 0; i < 3; i++) {
            keel_v3 own = v3_of(mesh->vertices[mesh->indices[first + i]].position);
            at[i] = v3_mul(v3_add(origin, v3_out_of(&columns, own)), stretch);
        }
        add_triangle(shell, at[0], at[mirrored ? 2 : 1], at[mirrored ? 1 : 2]);
    }
}

keel_shell *keel_shell_create(const keel_model *model, keel_v3 stretch) {
    keel_shell *shell = keel_counted_create(sizeof *shell, finish_shell);
    shell->model = keel_retain(model);
    for (size_t i = 0; i < model->part_count; i++) add_part(shell, &model->parts[i], stretch);
    keel_bvh_build(&shell->triangles);
    if (shell->corners.count)
        shell->ode = keel_ode_mesh_create(shell->corners.items, shell->corners.count);
    return shell;
}

keel_v3 keel_half_fitted(keel_solid_shape shape, keel_v3 half) {
    if (shape == KEEL_SOLID_SPHERE) return v3_all(v3_most(half));
    if (shape != KEEL_SOLID_CAPSULE) return half;
    double radius = fmin(fmax(half.x, half.z), half.y);
    return (keel_v3){radius, half.y, radius};
}

keel_aabb keel_figure_bounds(const keel_figure *figure) {
    const keel_axes spans = {v3_abs(figure->axes.x), v3_abs(figure->axes.y),
                             v3_abs(figure->axes.z)};
    keel_v3 half = figure->half;
    bool round = figure->shape == KEEL_SOLID_SPHERE || figure->shape == KEEL_SOLID_CAPSULE;
    half = round ? v3_along(v3_all(half.x), spans.y, half.y - half.x) : v3_out_of(&spans, half);
    return aabb_round(figure->position, v3_add(half, v3_all(1e-6)));
}

/* A capsule counts as an ellipsoid, and a mesh as its box. */
keel_v3 keel_figure_inertia(const keel_figure *figure) {
    keel_v3 square = v3_mul(figure->half, figure->half);
    bool round = figure->shape == KEEL_SOLID_SPHERE || figure->shape == KEEL_SOLID_CAPSULE;
    return v3_scale((keel_v3){square.y + square.z, square.x + square.z, square.x + square.y},
                    round ? 1 / 5.0 : 1 / 3.0);
}
