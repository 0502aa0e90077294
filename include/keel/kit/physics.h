/* Bodies, characters, areas and queries. See docs/physics.md.
 *
 * The three structs are components: get one with keel_node_component, and read or write its fields
 * at any time. Vectors are in the world's axes.
 *
 * These calls are for the app's thread, and report to the world's messages. The world owns the
 * components, and no call keeps a pointer that it is given. */
#ifndef KEEL_KIT_PHYSICS_H
#define KEEL_KIT_PHYSICS_H

#include <keel/scene.h>

typedef enum keel_solid_shape {
    KEEL_SOLID_AUTO,
    KEEL_SOLID_BOX,
    KEEL_SOLID_SPHERE,
    KEEL_SOLID_CAPSULE,
    KEEL_SOLID_MESH
} keel_solid_shape;

/* The space that a body, a character or an area takes up. */
typedef struct keel_solid {
    keel_solid_shape shape;
    keel_vec3 size, offset; /* In the node's own axes and units. A size of {0} fits the model. */
    const char *layer;
    KEEL_LIST_OF(const char *) ignores;
    bool enabled;
} keel_solid;

typedef enum keel_body_type {
    KEEL_BODY_DYNAMIC,
    KEEL_BODY_STATIC,
    KEEL_BODY_KINEMATIC
} keel_body_type;

/* The actor key `body`. */
typedef struct keel_body {
    keel_solid solid;
    keel_body_type type;
    float mass, friction, bounce, drag, spin_drag;
    keel_vec3 velocity, spin; /* Metres and degrees a second. */
    keel_vec3 gravity, force;
    bool upright;
} keel_body;

/* The actor key `character`: an upright capsule that goes where it is steered. */
typedef struct keel_character {
    keel_solid solid;
    keel_vec3 walk; /* The velocity that it wants; y is ignored. It holds until it is changed. */
    bool jump;
    float jump_height, step_height, max_slope, acceleration, turn_speed, gravity, mass, strength;
    keel_vec3 velocity;
    bool grounded;
    float pace; /* How fast it really went in the last tick, over the ground. */
} keel_character;

/* The actor key `area`. */
typedef struct keel_area {
    keel_solid solid;
    KEEL_LIST_OF(const char *) tags;
    int occupants;
} keel_area;

/* `contact`: two things have begun to touch. Each is told, as `node`. */
typedef struct keel_contact {
    keel_node node, other;
    keel_vec3 point, normal; /* The normal points from `other` to `node`. */
    float speed;             /* At which they met. */
} keel_contact;

/* `enter` and `leave`, on an area's node. After a leave, `other` may no longer exist. */
typedef struct keel_entered {
    keel_node node, other;
} keel_entered;

typedef struct keel_left {
    keel_node node, other;
} keel_left;

KEEL_API const keel_type *keel_type_of_keel_body(void);
KEEL_API const keel_type *keel_type_of_keel_character(void);
KEEL_API const keel_type *keel_type_of_keel_area(void);
KEEL_API const keel_type *keel_type_of_keel_contact(void);
KEEL_API const keel_type *keel_type_of_keel_entered(void);
KEEL_API const keel_type *keel_type_of_keel_left(void);

/* For a dynamic body or a character. An impulse, in newton-seconds, changes its velocity at once; a
 * force, in newtons, lasts for one tick. `at` is a point in the world, or NULL for its middle. */
KEEL_API bool keel_add_impulse(keel_world *world, keel_node node, keel_vec3 impulse,
                               const keel_vec3 *at);
KEEL_API bool keel_add_force(keel_world *world, keel_node node, keel_vec3 force,
                             const keel_vec3 *at);

/* Makes the node solid in these static boxes, in place of any that it was given before. They are in
 * its own space, and on the layer "default". They are copied, are saved, and end with the node. */
KEEL_API bool keel_set_static_boxes(keel_world *world, keel_node node, const keel_bounds *boxes,
                                    size_t count);

/* Queries find bodies, characters and static boxes, where the last tick or their spawning left
 * them. {0} and NULL let all be found. */
typedef struct keel_solid_filter {
    keel_node ignore;  /* Leaves out this node and all below it. */
    const char *tag;   /* Leaves out the nodes without this tag. */
    const char *layer; /* Leaves out the other layers. */
} keel_solid_filter;

/* As keel_cast_ray, but it meets shapes, seen or not, in place of triangles that are drawn. */
KEEL_API bool keel_cast_solid_ray(keel_world *world, keel_ray ray, const keel_solid_filter *filter,
                                  keel_hit *hit);

typedef struct keel_overlap_desc {
    keel_solid_shape shape;   /* A box, which is the default, a sphere or a capsule. */
    keel_vec3 position, size; /* Its middle; its full width, height and depth. */
    keel_vec3 rotation;       /* As a node's. */
    keel_solid_filter filter;
} keel_overlap_desc;

/* Returns how many nodes the shape touches, and writes the first `capacity` of them. */
KEEL_API size_t keel_find_overlaps(keel_world *world, const keel_overlap_desc *desc,
                                   keel_node *nodes, size_t capacity);

#endif
