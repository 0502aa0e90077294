/* Fitting a figure to a node's model and scale. */
#include "kit/physics/sweep.h"

/* A flat model becomes a slab of this thickness, behind its face. */
static const double slab = 0.2;

typedef struct {
    const keel_model *model;
    keel_v3 stretch;
} shell_key;

void keel_collider_drop_shell(keel_physics *physics, keel_collider *collider) {
    keel_shell *shell = collider->figure.shell;
    if (keel_reference_count(shell) == 1)
        keel_map_remove(&physics->shells, &(shell_key){shell->model, collider->stretch},
                        sizeof(shell_key));
    keel_release(shell);
    collider->figure.shell = NULL;
}

void keel_collider_find_shell(keel_physics *physics, keel_collider *collider) {
    if (collider->figure.shape != KEEL_SOLID_MESH) return;
    shell_key key = {keel_node_model(physics->world, collider->node, NULL), collider->stretch};
    if (!key.model) return;
    keel_map_entry *entry = keel_map_put(&physics->shells, &key, sizeof key);
    entry->value =
        entry->value ? keel_retain(entry->value) : keel_shell_create(key.model, key.stretch);
    collider->figure.shell = entry->value;
}

static keel_solid_shape shape_for(const keel_physics *physics, const keel_collider *collider,
                                  const keel_fitting *fitting) {
    if (collider->role == KEEL_AS_CHARACTER) return KEEL_SOLID_CAPSULE;
    if (fitting->shape != KEEL_SOLID_AUTO) return fitting->shape;
    if (!fitting->model || fitting->sized) return KEEL_SOLID_BOX;
    keel_shape drawn = KEEL_SHAPE_CONE; /* A file is like a cone: only a mesh would fit it. */
    keel_node_model(physics->world, collider->node, &drawn);
    if (drawn == KEEL_SHAPE_SPHERE) return KEEL_SOLID_SPHERE;
    if (drawn == KEEL_SHAPE_CAPSULE) return KEEL_SOLID_CAPSULE;
    if (drawn == KEEL_SHAPE_BOX || drawn == KEEL_SHAPE_PLANE) return KEEL_SOLID_BOX;
    return collider->role == KEEL_AS_AREA || fitting->is_dynamic ? KEEL_SOLID_BOX : KEEL_SOLID_MESH;
}

static void thicken(double *size, double *middle, double scale, bool behind) {
    if (*size != 0 || scale == 0) return;
    *size = slab / fabs(scale);
    if (behind) *middle -= *size / 2;
}

static double ratio(double size, double own) { return own > 0 ? size / own : 1; }

/* A character keeps a gap from all it meets, and must still pass a door of just its own width. */
static keel_v3 slimmed(keel_v3 half) {
    double radius = fmax(half.x - 2 * KEEL_SKIN, half.x / 2);
    return (keel_v3){radius, half.y, radius};
}

static const char *fit(keel_physics *physics, keel_collider *collider, const keel_fitting *fitting,
                       keel_v3 scale) {
    keel_solid_shape shape = shape_for(physics, collider, fitting);
    if (shape == KEEL_SOLID_MESH && !fitting->model)
        return "is a mesh, but its node has no model; add one, or use another \"shape\"";
    keel_aabb own = aabb_round((keel_v3){0}, v3_all(0.5));
    if (!collider->solid) own = (keel_aabb){v3_of(collider->min), v3_of(collider->max)};
    if (fitting->model)
        own = (keel_aabb){v3_of(fitting->model->bounds.min), v3_of(fitting->model->bounds.max)};
    keel_v3 own_size = v3_sub(own.max, own.min), size = v3_of(fitting->size);
    keel_v3 middle = v3_of(fitting->offset);
    if (!fitting->sized) {
        size = own_size;
        middle = v3_add(middle, v3_along(own.min, own_size, 0.5));
    }
    if (fitting->model && !fitting->sized) {
        thicken(&size.x, &middle.x, scale.x, shape == KEEL_SOLID_BOX);
        thicken(&size.y, &middle.y, scale.y, shape == KEEL_SOLID_BOX);
        thicken(&size.z, &middle.z, scale.z, shape == KEEL_SOLID_BOX);
    }
    keel_v3 half = v3_scale(v3_mul(size, v3_abs(scale)), 0.5);
    const char *fault = keel_fault_in_size(half);
    if (!fault) fault = keel_fault_in_place(v3_mul(middle, scale));
    if (fault) return fault;

    keel_collider_drop_shell(physics, collider);
    collider->scale = scale;
    collider->middle = v3_mul(middle, scale);
    collider->stretch =
        v3_mul(scale, (keel_v3){ratio(size.x, own_size.x), ratio(size.y, own_size.y),
                                ratio(size.z, own_size.z)});
    collider->figure.shape = shape;
    collider->figure.half = keel_half_fitted(shape, half);
    if (collider->role == KEEL_AS_CHARACTER) collider->figure.half = slimmed(collider->figure.half);
    keel_collider_find_shell(physics, collider);
    return NULL;
}

static bool same_fitting(const keel_fitting *a, const keel_fitting *b) {
    return a->done == b->done && a->model == b->model && a->shape == b->shape &&
           a->is_dynamic == b->is_dynamic && v3_equal(v3_of(a->size), v3_of(b->size)) &&
           v3_equal(v3_of(a->offset), v3_of(b->offset));
}

/* A scale that is read from a turning transform wavers in its last digits. */
static bool same_scale(keel_v3 a, keel_v3 b) {
    keel_v3 excess = v3_along(v3_abs(v3_sub(a, b)), v3_abs(a), -1e-5);
    return excess.x <= 0 && excess.y <= 0 && excess.z <= 0;
}

const char *keel_collider_fit(keel_physics *physics, keel_collider *collider, keel_v3 scale) {
    const keel_solid *solid = collider->solid;
    keel_fitting fitting = {.is_dynamic = keel_is_dynamic(collider), .done = true};
    if (solid) {
        fitting.model = keel_node_model(physics->world, collider->node, NULL);
        fitting.shape = solid->shape;
        fitting.size = solid->size;
        fitting.offset = solid->offset;
    }
    if (same_scale(collider->scale, scale)) {
        if (same_fitting(&fitting, &collider->fitting)) return NULL;
        scale = collider->scale;
    }
    fitting.sized =
        solid && (!v3_is_zero(v3_of(solid->size)) ||
                  keel_node_origin(physics->world, collider->node, &solid->size).written);
    const char *fault = fit(physics, collider, &fitting, scale);
    keel_retain(fitting.model);
    keel_release(collider->fitting.model);
    collider->fitting = fitting;
    collider->fitting.done = !fault;
    return fault;
}
