/* The state of a world's physics, and the steps of its tick.
 *
 * All that one tick hands to the next is reflected, and everything is visited in the order of the
 * colliders. That is what keeps saves and replays exact. */
#ifndef KEEL_KIT_PHYSICS_PHYSICS_H
#define KEEL_KIT_PHYSICS_PHYSICS_H

#include "base/map.h"
#include "kit/physics/ode.h"

#define KEEL_NO_COLLIDER UINT32_MAX

typedef enum keel_collider_role {
    KEEL_AS_BODY,
    KEEL_AS_CHARACTER,
    KEEL_AS_AREA,
    KEEL_AS_STATIC_BOX
} keel_collider_role;

/* What a character remembers. */
typedef struct keel_footing {
    uint32_t ground; /* The collider that it stands on, or KEEL_NO_COLLIDER. */
    keel_v3 anchor;  /* Its own middle, in that one's axes. */
    double height;   /* At which it touches that one, above its own lowest point. */
    double grace;    /* Seconds for which it may still jump. */
} keel_footing;

/* What a figure was fitted from. */
typedef struct keel_fitting {
    const keel_model *model; /* Retained. */
    keel_solid_shape shape;
    keel_vec3 size, offset;
    bool sized; /* Its size is given, so zeros do not mean the model's. */
    bool is_dynamic, done;
} keel_fitting;

/* A body, a character, an area or a static box. */
typedef struct keel_collider {
    keel_node node;
    keel_collider_role role;
    keel_body_type type; /* Characters and areas are kinematic. */
    keel_figure figure;
    keel_v3 scale;                /* The node's, in the world. */
    keel_v3 middle;               /* The figure's, from the node, in the figure's axes. */
    keel_v3 stretch;              /* Of a mesh's model. */
    keel_vec3 position, rotation; /* The node's own, as physics left them. */
    keel_vec3 min, max;           /* A static box's. */
    keel_v3 pull;                 /* Its acceleration from gravity and `force`. */
    double rest;                  /* Seconds for which it has hardly moved. */
    keel_footing footing;
    bool present;   /* It is enabled, and has nothing wrong with it. */
    bool faulty;    /* What is wrong has been reported. */
    bool fresh;     /* It has not yet been through a tick. */
    bool disturbed; /* What rests on it must wake. */
    bool asleep, gone;

    /* The rest is rebuilt after a load, or lasts for one tick. */
    keel_solid *solid; /* The start of its component; NULL for a static box. */
    keel_aabb bounds;
    keel_fitting fitting;
    keel_affine seen;   /* The last transform of its node or, if physics moves that, its parent. */
    keel_motion target; /* Where a kinematic body is going in this tick, and how fast. */
    int in_solver;      /* Its number there, or KEEL_IMMOVABLE. */
    bool turned;        /* Its node needs a new rotation. */
    bool gliding, active, queued, searched, supported;
} keel_collider;

/* Two colliders that touch, the earlier first. */
typedef struct keel_touch {
    uint32_t a, b;
    uint32_t lapse; /* Ticks since they last did. */
} keel_touch;

typedef struct keel_meeting {
    uint32_t a, b, order;
    keel_vec3 point, normal; /* From b to a. */
    float speed;
} keel_meeting;

typedef struct keel_visit {
    uint32_t area;
    keel_node other;
} keel_visit;

typedef KEEL_ARRAY(keel_touch) keel_touches;
typedef KEEL_ARRAY(keel_visit) keel_visits;

typedef struct keel_physics {
    KEEL_ARRAY(keel_collider) colliders; /* The oldest first. */
    keel_touches touches;                /* Sorted, as are the visits. */
    keel_visits visits;
    uint32_t steps;

    keel_world *world;
    keel_ode *ode;                            /* NULL until there is a collider. */
    keel_indices solid_by_slot, area_by_slot; /* Each node's colliders. */
    keel_bvh fixed, moving;
    bool fixed_is_built, moving_is_built, has_gone;
    keel_map shells;

    /* Room to work in. */
    keel_indices near, queue;
    KEEL_ARRAY(keel_neighbors) neighbors; /* Among those that move, by collider, within a step. */
    KEEL_ARRAY(keel_meeting) meetings;
    keel_touches next_touches;
    keel_visits next_visits;
    KEEL_ARRAY(struct keel_tagged) tagged;
    KEEL_ARRAY(struct keel_piece) pieces;
} keel_physics;

KEEL_DECLARE_TYPE(keel_physics);

static inline keel_physics *keel_physics_of(const keel_world *world) {
    return keel_world_plugin(world, KEEL_TYPE_OF(keel_physics));
}

static inline keel_collider *keel_collider_at(const keel_physics *physics, size_t index) {
    return &physics->colliders.items[index];
}

static inline keel_body *keel_body_of(const keel_collider *collider) {
    return collider->role == KEEL_AS_BODY ? (keel_body *)collider->solid : NULL;
}

static inline keel_character *keel_character_of(const keel_collider *collider) {
    return collider->role == KEEL_AS_CHARACTER ? (keel_character *)collider->solid : NULL;
}

static inline bool keel_is_dynamic(const keel_collider *collider) {
    return collider->type == KEEL_BODY_DYNAMIC;
}

/* Whether physics moves its node, and not the other way round. */
static inline bool keel_is_simulated(const keel_collider *collider) {
    return keel_is_dynamic(collider) || collider->role == KEEL_AS_CHARACTER;
}

/* colliders.c. Adding one moves the others in memory, and sweeping changes their indices. */
void keel_collider_add(keel_physics *physics, keel_collider collider);
void keel_collider_remove(keel_physics *physics, keel_collider *collider);
void keel_colliders_sweep(keel_physics *physics);
void keel_colliders_restore(keel_physics *physics);
void keel_colliders_free(keel_physics *physics);
void keel_collider_place(keel_physics *physics, keel_collider *collider, keel_v3 position,
                         keel_turn turn);

/* The node's body or character, or its area. NULL if it has none. */
keel_collider *keel_collider_on(const keel_physics *physics, keel_node node, bool area);

/* Sets `near` to the solid colliders that may meet a box or a line, in order. */
void keel_colliders_in_box(keel_physics *physics, const keel_aabb *box);
void keel_colliders_on_line(keel_physics *physics, keel_v3 from, keel_v3 way);

/* The same for a collider's bounds, perhaps without itself. Finding all neighbours first saves
 * time when many are to be searched for. */
void keel_colliders_find_neighbors(keel_physics *physics);
void keel_colliders_beside(keel_physics *physics, uint32_t index);

const char *keel_layer_of(const keel_collider *collider);

/* Whether they are on different nodes, and their layers meet. */
bool keel_can_touch(const keel_collider *a, const keel_collider *b);

/* faults.c. A fault is text that follows "the body of crate"; NULL is none. */
void keel_report_fault(const keel_world *world, const keel_collider *collider, const char *fault);
const char *keel_fault_in_fields(const keel_collider *collider);
const char *keel_fault_in_size(keel_v3 half);
const char *keel_fault_in_place(keel_v3 position);
void keel_stop_if_too_fast(const keel_physics *physics, keel_collider *collider);

/* fit.c. Brings the figure's shape and size up to date, and returns any fault. */
const char *keel_collider_fit(keel_physics *physics, keel_collider *collider, keel_v3 scale);
void keel_collider_find_shell(keel_physics *physics, keel_collider *collider);
void keel_collider_drop_shell(keel_physics *physics, keel_collider *collider);

/* nodes.c */
void keel_collider_read_node(keel_physics *physics, keel_collider *collider);
void keel_physics_write_nodes(keel_physics *physics);

/* bodies.c */
void keel_bodies_step(keel_physics *physics, double dt);

/* Of the point of a collider that is at `point`. */
keel_v3 keel_velocity_at(const keel_collider *collider, keel_v3 point);

/* characters.c */
void keel_characters_step(keel_physics *physics, double dt);

/* touches.c. The normal points from b to a. */
void keel_touch_note(keel_physics *physics, uint32_t a, uint32_t b, keel_v3 point, keel_v3 normal);
void keel_touches_wake(keel_physics *physics);
void keel_touches_tell(keel_physics *physics);

/* areas.c */
void keel_areas_tell(keel_physics *physics);

/* draw.c */
void keel_physics_draw(const keel_world *world, void *state, const keel_frame *frame);

#endif
