/* Who is in each area, and who has come or gone. */
#include "base/text.h"
#include "kit/physics/physics.h"
#include "kit/physics/pieces.h"

/* A tag's run in `tagged` starts with one of these that counts the rest. */
struct keel_tagged {
    const char *tag;
    size_t count;
    keel_node node;
    keel_v3 position;
};

/* The nodes that have a tag and no shape, found once a tick for all areas. */
static const struct keel_tagged *shapeless_with(keel_physics *physics, const char *tag) {
    size_t first = 0;
    for (; first < physics->tagged.count; first += physics->tagged.items[first].count + 1) {
        if (keel_same(physics->tagged.items[first].tag, tag)) return &physics->tagged.items[first];
    }
    KEEL_PUSH(physics->tagged, (struct keel_tagged){.tag = tag});
    for (keel_node at = {0}; tag && (at = keel_find_tagged(physics->world, tag, at)).slot;) {
        if (keel_collider_on(physics, at, false)) continue;
        keel_v3 position = v3_of(keel_node_world_position(physics->world, at));
        KEEL_PUSH(physics->tagged, (struct keel_tagged){.node = at, .position = position});
        physics->tagged.items[first].count++;
    }
    return &physics->tagged.items[first];
}

static bool notices(const keel_physics *physics, const keel_area *area,
                    const keel_collider *other) {
    for (size_t i = 0; i < area->tags.count; i++) {
        const char *tag = area->tags.items[i];
        if (other->solid && tag && keel_node_has_tag(physics->world, other->node, tag)) return true;
    }
    return !area->tags.count && other->type != KEEL_BODY_STATIC;
}

static void find_visitors(keel_physics *physics, uint32_t index) {
    const keel_collider *own = keel_collider_at(physics, index);
    const keel_area *area = (const keel_area *)own->solid;
    keel_colliders_in_box(physics, &own->bounds);
    for (size_t i = 0; i < physics->near.count; i++) {
        const keel_collider *other = keel_collider_at(physics, physics->near.items[i]);
        if (notices(physics, area, other) && keel_can_touch(own, other) &&
            keel_figures_overlap(physics->ode, &own->figure, &other->figure))
            KEEL_PUSH(physics->next_visits, (keel_visit){index, other->node});
    }
    keel_piece piece = keel_piece_of(&own->figure);
    for (size_t t = 0; t < area->tags.count; t++) {
        const struct keel_tagged *run = shapeless_with(physics, area->tags.items[t]);
        for (const struct keel_tagged *at = run + 1; at <= run + run->count; at++) {
            if (at->node.slot != own->node.slot &&
                aabb_meet(&own->bounds, &(keel_aabb){at->position, at->position}) &&
                keel_piece_gap(&piece, at->position).distance <= 1e-6)
                KEEL_PUSH(physics->next_visits, (keel_visit){index, at->node});
        }
    }
}

static int by_visit(const void *left, const void *right) {
    const keel_visit *a = left, *b = right;
    if (a->area != b->area) return a->area < b->area ? -1 : 1;
    if (a->other.slot != b->other.slot) return a->other.slot < b->other.slot ? -1 : 1;
    return (a->other.generation > b->other.generation) -
           (a->other.generation < b->other.generation);
}

/* Leaves the visits of the tick before in `next_visits`. */
static void find_visits(keel_physics *physics) {
    keel_visits *found = &physics->next_visits;
    found->count = physics->tagged.count = 0;
    for (uint32_t i = 0; i < physics->colliders.count; i++) {
        const keel_collider *collider = keel_collider_at(physics, i);
        if (collider->role != KEEL_AS_AREA || collider->gone) continue;
        size_t first = found->count, kept = first;
        if (collider->present) find_visitors(physics, i);
        if (found->count > first)
            qsort(found->items + first, found->count - first, sizeof *found->items, by_visit);
        for (size_t at = first; at < found->count; at++) {
            if (kept == first || by_visit(&found->items[kept - 1], &found->items[at]))
                found->items[kept++] = found->items[at];
        }
        found->count = kept;
        ((keel_area *)collider->solid)->occupants = (int)(kept - first);
    }
    keel_visits old = physics->visits;
    physics->visits = *found;
    *found = old;
}

/* Of each visit in `these` that is not in `those`. */
static void tell(keel_physics *physics, const keel_visits *these, const keel_visits *those,
                 bool entered) {
    size_t at = 0;
    for (size_t i = 0; i < these->count; i++) {
        const keel_visit *visit = &these->items[i];
        while (at < those->count && by_visit(&those->items[at], visit) < 0) at++;
        if (at < those->count && !by_visit(&those->items[at], visit)) continue;
        keel_node node = keel_collider_at(physics, visit->area)->node;
        keel_scope_refresh(keel_world_tree(physics->world), node); /* For `occupants`. */
        if (entered) {
            keel_node_send(physics->world, node, KEEL_TYPE_OF(keel_entered),
                           &(keel_entered){node, visit->other});
        } else {
            keel_node_send(physics->world, node, KEEL_TYPE_OF(keel_left),
                           &(keel_left){node, visit->other});
        }
    }
}

void keel_areas_tell(keel_physics *physics) {
    /* One may ride on a node that has just moved. */
    for (size_t i = 0; i < physics->colliders.count; i++) {
        keel_collider *collider = keel_collider_at(physics, i);
        if (collider->role == KEEL_AS_AREA && !collider->gone)
            keel_collider_read_node(physics, collider);
    }
    find_visits(physics);
    tell(physics, &physics->next_visits, &physics->visits, false);
    tell(physics, &physics->visits, &physics->next_visits, true);
}
