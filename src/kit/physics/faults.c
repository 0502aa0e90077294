/* What physics cannot take, and saying so. */
#include "base/text.h"
#include "kit/physics/physics.h"

static void add_path(keel_text *text, const keel_world *world, keel_node node) {
    const keel_tree *tree = keel_world_tree(world);
    keel_node parent = keel_scope_parent(tree, node);
    const char *name = keel_scope_name(tree, node);
    if (parent.slot && !keel_node_equal(parent, keel_world_scene(world)) &&
        !keel_node_equal(parent, keel_tree_root(tree))) {
        add_path(text, world, parent);
        keel_text_add(text, "/");
    }
    keel_text_add(text, name ? name : "");
    const char *key = NULL;
    keel_value value;
    for (size_t i = 0; keel_scope_symbol(tree, node, i, &key, &value); i++) {
        if (keel_same(key, "index") && value.type == KEEL_NUMBER)
            keel_text_format(text, "[%.0f]", value.number);
    }
}

void keel_report_fault(const keel_world *world, const keel_collider *collider, const char *fault) {
    static const char *const roles[] = {"the body", "the character", "the area", "a static box"};
    keel_text path = {0};
    add_path(&path, world, collider->node);
    keel_location where = {0};
    if (collider->solid)
        where = keel_node_origin(world, collider->node, &collider->solid->size).where;
    keel_report(keel_world_diag(world), KEEL_ERROR, where, "%s of \"%s\" %s", roles[collider->role],
                keel_text_get(&path), fault);
    keel_text_free(&path);
}

static bool within(float number, double least, double most) {
    return number >= (float)least && number <= (float)most;
}

static const char *fault_in_body(const keel_body *body) {
    if ((unsigned)body->type > KEEL_BODY_KINEMATIC) return "has an unknown type";
    if (!within(body->mass, KEEL_LIGHTEST, KEEL_HEAVIEST))
        return "has a mass that is NaN, or not from 0.001 to 1e9";
    if (!within(body->friction, 0, 100) || !within(body->bounce, 0, 1) ||
        !within(body->drag, 0, FLT_MAX) || !within(body->spin_drag, 0, FLT_MAX))
        return "has a friction, bounce or drag that is NaN or out of range";
    if (!v3_within(v3_of(body->gravity), 1e6) || !v3_within(v3_of(body->force), 1e6 * body->mass))
        return "has a gravity or force that is NaN, or far too great for its mass";
    return NULL;
}

static const char *fault_in_character(const keel_character *character) {
    if (!v3_within(v3_of(character->walk), KEEL_FASTEST))
        return "has a \"walk\" that is NaN or faster than 10 km/s";
    keel_solid_shape shape = character->solid.shape;
    if (shape != KEEL_SOLID_AUTO && shape != KEEL_SOLID_CAPSULE)
        return "must be a capsule; remove its \"shape\"";
    bool good = within(character->jump_height, 0, 1000) &&
                within(character->step_height, 0, 1000) && within(character->max_slope, 0, 89) &&
                within(character->acceleration, 0, FLT_MAX) &&
                within(character->turn_speed, 0, FLT_MAX) && within(character->gravity, 0, 1000) &&
                within(character->mass, KEEL_LIGHTEST, KEEL_HEAVIEST) &&
                within(character->strength, 0, FLT_MAX);
    return good ? NULL : "has a field that is NaN or out of range";
}

const char *keel_fault_in_fields(const keel_collider *collider) {
    if (!collider->solid) return NULL;
    if ((unsigned)collider->solid->shape > KEEL_SOLID_MESH) return "has an unknown shape";
    if (collider->role == KEEL_AS_BODY) return fault_in_body(keel_body_of(collider));
    if (collider->role == KEEL_AS_CHARACTER) return fault_in_character(keel_character_of(collider));
    if (collider->solid->shape != KEEL_SOLID_MESH) return NULL;
    return "cannot be a mesh, which has no inside; use a box, a sphere or a capsule";
}

const char *keel_fault_in_size(keel_v3 half) {
    if (isnan(half.x + half.y + half.z)) return "has a size that is NaN";
    if (v3_least(half) < KEEL_SMALLEST)
        return "has a size of zero or less; its \"size\" and its node's \"scale\" must be above 0";
    return v3_most(half) > KEEL_LARGEST ? "is more than 200 km across" : NULL;
}

const char *keel_fault_in_place(keel_v3 position) {
    if (isnan(position.x + position.y + position.z)) return "is at a place that is NaN";
    if (v3_within(position, KEEL_FARTHEST)) return NULL;
    return "is more than 1,000 km from the origin; destroy what falls out of the world";
}

void keel_stop_if_too_fast(const keel_physics *physics, keel_collider *collider) {
    keel_body *body = keel_body_of(collider);
    keel_vec3 *velocity = body ? &body->velocity : &keel_character_of(collider)->velocity;
    if (v3_within(v3_of(*velocity), KEEL_FASTEST) &&
        (!body || v3_within(v3_of(body->spin), FLT_MAX)))
        return;
    keel_report_fault(physics->world, collider,
                      "has a velocity or spin that is NaN or over 10 km/s, and was stopped");
    *velocity = (keel_vec3){0};
    if (body) body->spin = (keel_vec3){0};
}
