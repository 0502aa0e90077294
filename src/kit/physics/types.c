#include "kit/physics/physics.h"

KEEL_ENUM(keel_solid_shape, "auto", "box", "sphere", "capsule", "mesh");
KEEL_ENUM(keel_body_type, "dynamic", "static", "kinematic");

/* clang-format off */
KEEL_TYPE(keel_solid,
    KEEL_FIELD_AS(shape, keel_solid_shape, .doc = "Auto goes by the model."),
    KEEL_FIELD(size, .fills = true,
        .doc = "Its full width, height and depth, before the node's scale. Unless this is set, the model's."),
    KEEL_FIELD(offset, .doc = "Its middle, from the model's or, if it has a size, from the node."),
    KEEL_FIELD(layer, .initial_text = "default", .doc = "A word for others to ignore it by."),
    KEEL_LIST(ignores, .or_one = true, .doc = "The layers that it passes through."),
    KEEL_FIELD(enabled, .initial = 1, .doc = "While false, it is as if it were not there."));

KEEL_TYPE(keel_body,
    KEEL_FIELD_AS(type, keel_body_type, .shorthand = true,
        .doc = "Physics moves a dynamic one. You move a kinematic one, and it carries things along."),
    KEEL_BASE(solid, keel_solid),
    KEEL_FIELD(mass, .initial = 1, .min = KEEL_LIGHTEST, .max = KEEL_HEAVIEST, .doc = "In kilograms."),
    KEEL_FIELD(friction, .initial = 0.6, .min = 0, .max = 100, .doc = "0 is ice, and 1 is rubber."),
    KEEL_FIELD(bounce, .min = 0, .max = 1, .doc = "The share of its speed that it rebounds with."),
    KEEL_FIELD(drag, .min = 0, .doc = "How quickly it loses speed, per second."),
    KEEL_FIELD(spin_drag, .initial = 0.2, .min = 0, .doc = "How quickly it loses spin, per second."),
    KEEL_FIELD(velocity, .doc = "Metres a second. Physics keeps it up to date."),
    KEEL_FIELD(spin, .doc = "Degrees a second about the world's axes. Physics keeps it up to date."),
    KEEL_FIELD(gravity, .initial_text = "[0, -9.81, 0]", .doc = "An acceleration."),
    KEEL_FIELD(force, .doc = "A steady push on its middle, in newtons."),
    KEEL_FIELD(upright, .doc = "Whether it keeps its rotation, whatever hits it."));

KEEL_TYPE(keel_character,
    KEEL_BASE(solid, keel_solid),
    KEEL_FIELD(walk, .doc = "The velocity that it wants, in metres a second; y is ignored."),
    KEEL_FIELD(jump, .doc = "While true, it jumps whenever it can."),
    KEEL_FIELD(jump_height, .initial = 1.2, .min = 0, .max = 1000, .doc = "In metres."),
    KEEL_FIELD(step_height, .initial = 0.35, .min = 0, .max = 1000, .doc = "The highest that it walks up."),
    KEEL_FIELD(max_slope, .initial = 46, .min = 0, .max = 89,
        .doc = "The steepest that it can stand on, in degrees."),
    KEEL_FIELD(acceleration, .initial = 50, .min = 0,
        .doc = "How quickly it takes up the velocity that it wants, in metres a second squared."),
    KEEL_FIELD(turn_speed, .min = 0,
        .doc = "Degrees a second at which it turns to face the way it walks; with 0 it does not."),
    KEEL_FIELD(gravity, .initial = 20, .min = 0, .max = 1000, .doc = "Its downward acceleration."),
    KEEL_FIELD(mass, .initial = 70, .min = KEEL_LIGHTEST, .max = KEEL_HEAVIEST,
        .doc = "In kilograms, for impulses and forces."),
    KEEL_FIELD(strength, .initial = 500, .min = 0, .doc = "The most newtons that it pushes bodies with."),
    KEEL_FIELD(velocity, .doc = "Metres a second, before anything stops it. Write it to throw it."),
    KEEL_FIELD(grounded, .scoped = true, .doc = "Physics sets it: whether it stands on something."),
    KEEL_FIELD(pace, .scoped = true, .doc = "Physics sets it: its real speed over the ground."));

KEEL_TYPE(keel_area,
    KEEL_BASE(solid, keel_solid),
    KEEL_LIST(tags, .or_one = true, .doc = "It notices nodes with any of these. With none, characters and bodies that are not static."),
    KEEL_FIELD(occupants, .scoped = true, .doc = "Physics sets it: how many are inside."));
/* clang-format on */

KEEL_TYPE(keel_contact, KEEL_FIELD(node), KEEL_FIELD(other), KEEL_FIELD(point), KEEL_FIELD(normal),
          KEEL_FIELD(speed));
KEEL_TYPE(keel_entered, KEEL_FIELD(node), KEEL_FIELD(other));
KEEL_TYPE(keel_left, KEEL_FIELD(node), KEEL_FIELD(other));

/* The rest is for snapshots. */

#define VECTOR(member) KEEL_FIELD_AS(member, keel_v3)

KEEL_ENUM(keel_collider_role, "body", "character", "area", "static_box");
KEEL_TYPE(keel_v3, KEEL_FIELD(x), KEEL_FIELD(y), KEEL_FIELD(z));
KEEL_TYPE(keel_turn, KEEL_FIELD(w), KEEL_FIELD(x), KEEL_FIELD(y), KEEL_FIELD(z));
KEEL_TYPE(keel_figure, KEEL_FIELD_AS(shape, keel_solid_shape), VECTOR(half), VECTOR(position),
          KEEL_FIELD_AS(turn, keel_turn));
KEEL_TYPE(keel_footing, KEEL_FIELD(ground), VECTOR(anchor), KEEL_FIELD(height), KEEL_FIELD(grace));
KEEL_TYPE(keel_collider, KEEL_FIELD(node), KEEL_FIELD_AS(role, keel_collider_role),
          KEEL_FIELD_AS(type, keel_body_type), KEEL_FIELD_AS(figure, keel_figure), VECTOR(scale),
          VECTOR(middle), VECTOR(stretch), KEEL_FIELD(position), KEEL_FIELD(rotation),
          KEEL_FIELD(min), KEEL_FIELD(max), VECTOR(pull), KEEL_FIELD(rest),
          KEEL_FIELD_AS(footing, keel_footing), KEEL_FIELD(present), KEEL_FIELD(faulty),
          KEEL_FIELD(fresh), KEEL_FIELD(disturbed), KEEL_FIELD(asleep), KEEL_FIELD(gone));
KEEL_TYPE(keel_touch, KEEL_FIELD(a), KEEL_FIELD(b), KEEL_FIELD(lapse));
KEEL_TYPE(keel_visit, KEEL_FIELD(area), KEEL_FIELD(other));
KEEL_TYPE(keel_physics, KEEL_LIST_AS(colliders, keel_collider, .owned = true),
          KEEL_LIST_AS(touches, keel_touch, .owned = true),
          KEEL_LIST_AS(visits, keel_visit, .owned = true), KEEL_FIELD(steps));
