#include "kit/effect/effect.h"

KEEL_ENUM(keel_emitter_shape, "point", "sphere", "disc", "ring", "box");
KEEL_ENUM(keel_effect_space, "world", "local");

KEEL_TYPE(keel_particle, KEEL_FIELD(position), KEEL_FIELD(velocity), KEEL_FIELD(age),
          KEEL_FIELD(lifespan), KEEL_FIELD(serial));
KEEL_TYPE(keel_cloud, KEEL_FIELD(layer), KEEL_FIELD(owed), KEEL_FIELD(emitted),
          KEEL_LIST_AS(particles, keel_particle, .owned = true));
KEEL_TYPE(keel_effect_state, KEEL_FIELD(age), KEEL_FIELD(seed), KEEL_FIELD(origin),
          KEEL_LIST_AS(clouds, keel_cloud, .owned = true));
KEEL_TYPE(keel_effects, KEEL_FIELD(particle_count, .min = INT32_MIN, .max = INT32_MAX),
          KEEL_FIELD(recount, .min = 0, .max = INT32_MAX));

#define AT_BIRTH .per_item = KEEL_BIRTH_INPUTS
#define FOR_LIFE .per_item = KEEL_LIFE_INPUTS

/* clang-format off */
KEEL_TYPE(keel_effect,
    KEEL_FIELD(rate, .min = 0, .max = 1e9, .doc = "Particles a second."),
    KEEL_FIELD(burst, .min = 0, .doc = "Particles all at once, when it starts."),
    KEEL_FIELD(every, .min = 0, .doc = "Seconds between bursts; 0 for only one."),
    KEEL_FIELD(delay, .min = 0, .doc = "Seconds before it starts."),
    KEEL_FIELD(duration, .min = 0, .doc = "Seconds for which it emits; 0 for no end."),
    KEEL_FIELD(stopped, .doc = "While true, neither it nor its layers emit."),
    KEEL_FIELD(limit, .initial = 10000, .min = 1, .max = KEEL_MOST_PARTICLES,
        .doc = "The most particles that it has at once, not counting its layers'."),

    KEEL_FIELD_AS(shape, keel_emitter_shape,
        .doc = "Where particles are born. A disc or a ring faces +Y."),
    KEEL_FIELD(extent, .initial = 1, .fills = true, .min = 0,
        .doc = "The shape's full width, height and depth."),
    KEEL_FIELD(offset, AT_BIRTH, .doc = "The shape's middle, from the node."),
    KEEL_FIELD(direction, AT_BIRTH, .initial_text = "[0, 1, 0]", .doc = "The way they set off."),
    KEEL_FIELD(spread, .min = 0, .max = 180,
        .doc = "How far from that they may stray, in degrees; 180 is every way."),
    KEEL_FIELD(speed, AT_BIRTH, .initial = 1, .doc = "Metres a second, at birth."),
    KEEL_FIELD(inherit, .doc = "The share of the node's velocity that they take, in world space."),
    KEEL_FIELD(lifespan, AT_BIRTH, .initial = 1, .min = 0, .doc = "Seconds that each lives."),

    KEEL_FIELD_AS(space, keel_effect_space,
        .doc = "Whether they are left behind by the node, or move and turn with it."),
    KEEL_FIELD(gravity, .doc = "An acceleration: [0, -9.8, 0] on Earth."),
    KEEL_FIELD(wind, .doc = "The velocity of the air, which acts through drag."),
    KEEL_FIELD(drag, .min = 0, .max = 100, .doc = "How quickly they take the air's velocity, per second."),

    KEEL_FIELD(size, FOR_LIFE, .initial = 0.2, .min = 0, .doc = "Each one's width, in metres."),
    KEEL_FIELD(color, FOR_LIFE, .initial = 1, .doc = "Multiplies the texture."),
    KEEL_FIELD(angle, FOR_LIFE, .doc = "Degrees that the texture is turned, anticlockwise."),
    KEEL_FIELD(sway, FOR_LIFE, .doc = "Is added to each one's position as it is drawn."),
    KEEL_FIELD(stretch, .min = 0, .doc = "Draws each as a streak, this many seconds of travel long."),
    KEEL_FIELD(additive, .min = 0, .max = 1,
        .doc = "From 0, which covers what is behind, to 1, which only adds light."),
    KEEL_TEXTURE(texture, .doc = "Each one's image. Unless this is set, a soft dot."),
    KEEL_FIELD(sorted, .doc = "Draws them from far to near, and not from old to young."),

    KEEL_REF_MAP(layers, keel_effect, .doc = "More effects that play with it, drawn in this order."),
    KEEL_FIELD(warm_up, .min = 0, .max = 60, .doc = "Starts it as it would be after this many seconds."),
    KEEL_FIELD(seed, .doc = "Nodes with the same one play alike. With 0, each has its own."),
    KEEL_FIELD(keep, .doc = "Whether its node stays when it has finished."),
    KEEL_STATE(state, keel_effect_state));
/* clang-format on */
