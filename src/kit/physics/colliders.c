/* The list of colliders, and finding them by node and by place. */
#include "base/text.h"
#include "kit/physics/physics.h"

static void list_by_slot(keel_physics *physics, size_t index) {
    const keel_collider *collider = keel_collider_at(physics, index);
    if (collider->role == KEEL_AS_STATIC_BOX || collider->gone) return;
    keel_indices *list =
        collider->role == KEEL_AS_AREA ? &physics->area_by_slot : &physics->solid_by_slot;
    while (list->count <= collider->node.slot) KEEL_PUSH(*list, KEEL_NO_COLLIDER);
    list->items[collider->node.slot] = (uint32_t)index;
}

keel_collider *keel_collider_on(const keel_physics *physics, keel_node node, bool area) {
    const keel_indices *list = area ? &physics->area_by_slot : &physics->solid_by_slot;
    if (node.slot >= list->count || list->items[node.slot] == KEEL_NO_COLLIDER) return NULL;
    keel_collider *collider = keel_collider_at(physics, list->items[node.slot]);
    return !collider->gone && keel_node_equal(collider->node, node) ? collider : NULL;
}

void keel_collider_add(keel_physics *physics, keel_collider collider) {
    if (!physics->ode) physics->ode = keel_ode_create();
    collider.fresh = true;
    collider.figure.turn.w = 1;
    collider.footing.ground = KEEL_NO_COLLIDER;
    KEEL_PUSH(physics->colliders, collider);
    list_by_slot(physics, physics->colliders.count - 1);
    keel_collider_read_node(physics, &KEEL_LAST(physics->colliders));
}

void keel_collider_remove(keel_physics *physics, keel_collider *collider) {
    keel_collider_drop_shell(physics, collider);
    keel_release(collider->fitting.model);
    collider->fitting.model = NULL;
    collider->solid = NULL;
    collider->present = false;
    collider->gone = collider->disturbed = physics->has_gone = true;
}

void keel_collider_place(keel_physics *physics, keel_collider *collider, keel_v3 position,
                         keel_turn turn) {
    collider->figure.position = position;
    collider->turned |= !keel_same_turn(turn, collider->figure.turn);
    collider->figure.turn = turn;
    collider->figure.axes = keel_axes_of_turn(turn);
    collider->bounds = keel_figure_bounds(&collider->figure);
    if (collider->role == KEEL_AS_AREA) return;
    if (collider->type == KEEL_BODY_STATIC) {
        physics->fixed_is_built = false;
    } else {
        physics->moving_is_built = false;
    }
}

/* `moved_to` has each collider's new index. */
static void renumber(keel_physics *physics, const keel_indices *moved_to) {
    const uint32_t *to = moved_to->items;
    size_t kept = 0;
    for (size_t i = 0; i < physics->touches.count; i++) {
        keel_touch touch = physics->touches.items[i];
        if (to[touch.a] != KEEL_NO_COLLIDER && to[touch.b] != KEEL_NO_COLLIDER)
            physics->touches.items[kept++] = (keel_touch){to[touch.a], to[touch.b], touch.lapse};
    }
    physics->touches.count = kept;
    kept = 0;
    for (size_t i = 0; i < physics->visits.count; i++) {
        keel_visit visit = physics->visits.items[i];
        if (to[visit.area] != KEEL_NO_COLLIDER)
            physics->visits.items[kept++] = (keel_visit){to[visit.area], visit.other};
    }
    physics->visits.count = kept;
    physics->solid_by_slot.count = physics->area_by_slot.count = 0;
    for (size_t i = 0; i < physics->colliders.count; i++) {
        uint32_t *ground = &keel_collider_at(physics, i)->footing.ground;
        if (*ground != KEEL_NO_COLLIDER) *ground = to[*ground];
        list_by_slot(physics, i);
    }
}

void keel_colliders_sweep(keel_physics *physics) {
    if (!physics->has_gone) return;
    keel_indices *moved_to = &physics->queue;
    KEEL_RESERVE(*moved_to, physics->colliders.count);
    uint32_t kept = 0;
    for (size_t i = 0; i < physics->colliders.count; i++) {
        const keel_collider *collider = keel_collider_at(physics, i);
        moved_to->items[i] = collider->gone ? KEEL_NO_COLLIDER : kept;
        if (collider->type == KEEL_BODY_STATIC && (collider->gone || kept != i))
            physics->fixed_is_built = false;
        if (!collider->gone) *keel_collider_at(physics, kept++) = *collider;
    }
    physics->colliders.count = kept;
    physics->has_gone = physics->moving_is_built = false;
    renumber(physics, moved_to);
}

/* A saved game may be damaged, and the project may have changed since. */
static bool can_be_restored(const keel_physics *physics, keel_collider *collider) {
    const keel_type *types[] = {KEEL_TYPE_OF(keel_body), KEEL_TYPE_OF(keel_character),
                                KEEL_TYPE_OF(keel_area)};
    if (collider->gone || !keel_scope_exists(keel_world_tree(physics->world), collider->node))
        return false;
    if (collider->role != KEEL_AS_BODY && keel_is_dynamic(collider)) return false;
    if (collider->role == KEEL_AS_STATIC_BOX) return true;
    if (keel_collider_on(physics, collider->node, collider->role == KEEL_AS_AREA)) return false;
    collider->solid = keel_node_component(physics->world, collider->node, types[collider->role]);
    return collider->solid != NULL;
}

static bool has_sound_figure(const keel_collider *collider) {
    const keel_figure *figure = &collider->figure;
    keel_turn q = figure->turn;
    return !keel_fault_in_place(figure->position) && !keel_fault_in_size(figure->half) &&
           !keel_fault_in_place(collider->middle) && v3_within(collider->stretch, FLT_MAX) &&
           figure->shape != KEEL_SOLID_AUTO &&
           fabs(q.w * q.w + q.x * q.x + q.y * q.y + q.z * q.z - 1) < 1e-6;
}

static void restore(keel_physics *physics, keel_collider *collider) {
    keel_footing *footing = &collider->footing;
    if (footing->ground >= physics->colliders.count) footing->ground = KEEL_NO_COLLIDER;
    if (!v3_within(footing->anchor, 4 * KEEL_FARTHEST) || !(fabs(footing->height) <= KEEL_FARTHEST))
        *footing = (keel_footing){.ground = KEEL_NO_COLLIDER};
    if (!can_be_restored(physics, collider)) {
        keel_collider_remove(physics, collider);
        return;
    }
    keel_figure *figure = &collider->figure;
    if (!has_sound_figure(collider)) {
        *figure = (keel_figure){.turn.w = 1};
        collider->present = false;
    }
    keel_collider_place(physics, collider, figure->position, figure->turn);
    if (collider->present) keel_collider_find_shell(physics, collider);
}

void keel_colliders_restore(keel_physics *physics) {
    size_t count = physics->colliders.capacity = physics->colliders.count;
    physics->touches.capacity = physics->touches.count;
    physics->visits.capacity = physics->visits.count;
    if (count && !physics->ode) physics->ode = keel_ode_create();
    for (size_t i = 0; i < count; i++) {
        restore(physics, keel_collider_at(physics, i));
        list_by_slot(physics, i);
    }
    for (size_t i = 0; i < physics->touches.count; i++) {
        const keel_touch *touch = &physics->touches.items[i];
        if (touch->a >= count || touch->b >= count) physics->touches.count = 0;
    }
    for (size_t i = 0; i < physics->visits.count; i++) {
        uint32_t area = physics->visits.items[i].area;
        if (area >= count || keel_collider_at(physics, area)->role != KEEL_AS_AREA)
            physics->visits.count = 0;
    }
}

void keel_colliders_free(keel_physics *physics) {
    for (size_t i = 0; i < physics->colliders.count; i++)
        keel_collider_remove(physics, keel_collider_at(physics, i));
    KEEL_ARRAY_FREE(physics->colliders);
    KEEL_ARRAY_FREE(physics->solid_by_slot);
    KEEL_ARRAY_FREE(physics->area_by_slot);
    KEEL_ARRAY_FREE(physics->neighbors);
    keel_bvh_free(&physics->fixed);
    keel_bvh_free(&physics->moving);
    keel_map_free(&physics->shells);
}

static void build(const keel_physics *physics, keel_bvh *tree, bool fixed) {
    tree->leaves.count = 0;
    for (uint32_t i = 0; i < physics->colliders.count; i++) {
        const keel_collider *at = keel_collider_at(physics, i);
        if (at->present && at->role != KEEL_AS_AREA && (at->type == KEEL_BODY_STATIC) == fixed)
            KEEL_PUSH(tree->leaves, (keel_bvh_leaf){at->bounds, .id = i});
    }
    keel_bvh_build(tree);
}

static void begin_search(keel_physics *physics) {
    if (!physics->fixed_is_built) build(physics, &physics->fixed, true);
    if (!physics->moving_is_built) build(physics, &physics->moving, false);
    physics->fixed_is_built = physics->moving_is_built = true;
    physics->near.count = 0;
}

static void end_search(keel_physics *physics) {
    keel_indices *near = &physics->near;
    size_t kept = 0;
    for (size_t i = 0; i < near->count; i++) {
        if (keel_collider_at(physics, near->items[i])->present)
            near->items[kept++] = near->items[i];
    }
    near->count = kept;
    keel_indices_sort(near);
}

void keel_colliders_in_box(keel_physics *physics, const keel_aabb *box) {
    begin_search(physics);
    keel_bvh_in_box(&physics->fixed, box, &physics->near);
    keel_bvh_in_box(&physics->moving, box, &physics->near);
    end_search(physics);
}

void keel_colliders_find_neighbors(keel_physics *physics) {
    begin_search(physics);
    size_t count = physics->neighbors.count = physics->colliders.count;
    keel_neighbors *by_id = KEEL_RESERVE(physics->neighbors, count);
    for (size_t i = 0; i < count; i++) by_id[i].count = UINT32_MAX;
    keel_bvh_neighbors(&physics->moving, by_id);
}

void keel_colliders_beside(keel_physics *physics, uint32_t index) {
    const keel_aabb *box = &keel_collider_at(physics, index)->bounds;
    const keel_neighbors *known =
        index < physics->neighbors.count ? &physics->neighbors.items[index] : NULL;
    begin_search(physics);
    keel_bvh_in_box(&physics->fixed, box, &physics->near);
    if (known && known->count <= KEEL_MOST_NEIGHBORS) {
        for (size_t i = 0; i < known->count; i++) KEEL_PUSH(physics->near, known->ids[i]);
    } else {
        keel_bvh_in_box(&physics->moving, box, &physics->near);
    }
    end_search(physics);
}

void keel_colliders_on_line(keel_physics *physics, keel_v3 from, keel_v3 way) {
    begin_search(physics);
    keel_bvh_on_line(&physics->fixed, from, way, &physics->near);
    keel_bvh_on_line(&physics->moving, from, way, &physics->near);
    end_search(physics);
}

const char *keel_layer_of(const keel_collider *collider) {
    return collider->solid && collider->solid->layer ? collider->solid->layer : "default";
}

static bool ignores(const keel_collider *collider, const keel_collider *other) {
    for (size_t i = 0; collider->solid && i < collider->solid->ignores.count; i++) {
        if (keel_same(collider->solid->ignores.items[i], keel_layer_of(other))) return true;
    }
    return false;
}

bool keel_can_touch(const keel_collider *a, const keel_collider *b) {
    return a->node.slot != b->node.slot && !ignores(a, b) && !ignores(b, a);
}
