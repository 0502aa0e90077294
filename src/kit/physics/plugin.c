#include "kit/physics/plugin.h"

#include <keel/kit/handlers.h>

#include "kit/physics/physics.h"

static void add(keel_world *world, keel_node node, keel_collider_role role, void *component) {
    keel_physics *physics = keel_physics_of(world);
    keel_collider collider = {node, role, KEEL_BODY_KINEMATIC, .solid = component};
    const keel_collider *had = keel_collider_on(physics, node, role == KEEL_AS_AREA);
    if (!had) {
        keel_collider_add(physics, collider);
    } else if (had->role != role) {
        keel_report_fault(world, &collider, "is one too many; keep \"body\" or \"character\"");
    }
}

static void add_body(keel_world *world, keel_node node, void *component) {
    add(world, node, KEEL_AS_BODY, component);
}

static void add_character(keel_world *world, keel_node node, void *component) {
    add(world, node, KEEL_AS_CHARACTER, component);
}

static void add_area(keel_world *world, keel_node node, void *component) {
    add(world, node, KEEL_AS_AREA, component);
}

static void remove_any(keel_world *world, keel_node node, void *component) {
    keel_physics *physics = keel_physics_of(world);
    for (int area = 0; area < 2; area++) {
        keel_collider *collider = keel_collider_on(physics, node, area);
        if (collider && collider->solid == component) keel_collider_remove(physics, collider);
    }
}

static void inspect_solid(const keel_occasion *occasion, const void *component) {
    const keel_solid *solid = component;
    keel_origin size = keel_occasion_origin(occasion, &solid->size);
    if (!size.written || size.varies || v3_least(v3_of(solid->size)) > 0) return;
    const float *sides[] = {&solid->size.x, &solid->size.y, &solid->size.z};
    for (size_t i = 0; i < KEEL_COUNT(sides); i++) {
        if (keel_occasion_origin(occasion, sides[i]).varies) return;
    }
    const char *name = occasion->node.slot
                           ? keel_scope_name(keel_world_tree(occasion->world), occasion->node)
                           : NULL;
    keel_report(keel_world_diag(occasion->world), KEEL_ERROR, size.where,
                "the shape of %s has a size of zero or less; leave \"size\" out to fit the model",
                name ? name : "this actor");
}

static void refuse_shape(const keel_occasion *occasion, const keel_solid *solid, const char *why) {
    keel_report(keel_world_diag(occasion->world), KEEL_ERROR,
                keel_occasion_origin(occasion, &solid->shape).where, "%s", why);
}

static void inspect_character(const keel_occasion *occasion, const void *component) {
    const keel_solid *solid = component;
    inspect_solid(occasion, component);
    if (solid->shape != KEEL_SOLID_AUTO && solid->shape != KEEL_SOLID_CAPSULE)
        refuse_shape(occasion, solid, "a character must be a capsule; remove its \"shape\"");
}

static void inspect_area(const keel_occasion *occasion, const void *component) {
    const keel_area *area = component;
    inspect_solid(occasion, component);
    if (area->solid.shape == KEEL_SOLID_MESH)
        refuse_shape(occasion, &area->solid,
                     "a mesh has no inside; make this area a box, a sphere or a capsule");
    for (size_t i = 0; i < area->tags.count; i++)
        keel_occasion_require(occasion, "tag", area->tags.items[i],
                              keel_occasion_origin(occasion, &area->tags.items[i]).where);
}

static void read_nodes(keel_physics *physics) {
    const keel_tree *tree = keel_world_tree(physics->world);
    for (size_t i = 0; i < physics->colliders.count; i++) {
        keel_collider *collider = keel_collider_at(physics, i);
        collider->gliding = collider->active = false;
        if (!collider->solid && !keel_scope_exists(tree, collider->node))
            keel_collider_remove(physics, collider);
        if (!collider->gone) keel_collider_read_node(physics, collider);
        collider->fresh = false;
    }
}

static void tick(keel_world *world, void *state) {
    keel_physics *physics = state;
    double dt = keel_world_dt(world);
    if (!physics->colliders.count || !(dt > 0)) return;
    read_nodes(physics);
    keel_touches_wake(physics);
    keel_colliders_sweep(physics);
    keel_bodies_step(physics, dt);
    keel_characters_step(physics, dt);
    keel_physics_write_nodes(physics);
    keel_touches_tell(physics);
    keel_areas_tell(physics);
}

static void open_world(keel_world *world, void *state) { ((keel_physics *)state)->world = world; }

static void restored(keel_world *world, void *state) {
    (void)world;
    keel_colliders_restore(state);
}

static void close_world(keel_world *world, void *state) {
    (void)world;
    keel_physics *physics = state;
    keel_colliders_free(physics);
    keel_ode_destroy(physics->ode);
    KEEL_ARRAY_FREE(physics->touches);
    KEEL_ARRAY_FREE(physics->visits);
    KEEL_ARRAY_FREE(physics->near);
    KEEL_ARRAY_FREE(physics->queue);
    KEEL_ARRAY_FREE(physics->meetings);
    KEEL_ARRAY_FREE(physics->next_touches);
    KEEL_ARRAY_FREE(physics->next_visits);
    KEEL_ARRAY_FREE(physics->tagged);
    KEEL_ARRAY_FREE(physics->pieces);
}

void keel_physics_plugin(keel_context *context) {
    const keel_component_desc components[] = {
        {KEEL_TYPE_OF(keel_body), "body", "Makes it solid.", .added = add_body,
         .inspect = inspect_solid},
        {KEEL_TYPE_OF(keel_character), "character", "Makes it walk, climb steps and jump.",
         .added = add_character, .inspect = inspect_character},
        {KEEL_TYPE_OF(keel_area), "area", "A space that notices what enters and leaves it.",
         .added = add_area, .inspect = inspect_area}};
    for (size_t i = 0; i < KEEL_COUNT(components); i++) {
        keel_component_desc component = components[i];
        component.removed = remove_any;
        keel_bind_component(context, &component);
    }
    keel_bind_event(context, "contact", KEEL_TYPE_OF(keel_contact));
    keel_bind_event(context, "enter", KEEL_TYPE_OF(keel_entered));
    keel_bind_event(context, "leave", KEEL_TYPE_OF(keel_left));
    keel_bind_plugin(context, &(keel_plugin_desc){.type = KEEL_TYPE_OF(keel_physics),
                                                  .open = open_world,
                                                  .close = close_world,
                                                  .tick = tick,
                                                  .draw = keel_physics_draw,
                                                  .restored = restored});
}
