/* The world: nodes made from actors, with transforms and components. See docs/scenes.md.
 *
 * A node is a scope, so scope.h reads its symbols, walks its children and reparents it. A world
 * belongs to its app, and to the app's thread. A call that is misused reports an error that names
 * it, and returns false, NULL or zeros. The world owns its nodes and their components, and what a
 * keel_world_* call returns. */
#ifndef KEEL_SCENE_H
#define KEEL_SCENE_H

#include <keel/config.h>
#include <keel/draw.h>
#include <keel/scope.h>

typedef struct keel_world keel_world;
typedef keel_scope keel_node;

static inline bool keel_node_equal(keel_node a, keel_node b) {
    return a.slot == b.slot && a.generation == b.generation;
}

KEEL_API keel_tree *keel_world_tree(const keel_world *world);

/* The node of the running scene, which its children are below. */
KEEL_API keel_node keel_world_scene(const keel_world *world);

/* The simulated seconds at the end of the tick in progress or last done, and its length. */
KEEL_API double keel_world_time(const keel_world *world);
KEEL_API double keel_world_dt(const keel_world *world);

/* Replaces the scene, waiting as keel_destroy does. Root symbols, root singletons and nodes marked
 * `persistent` stay. */
KEEL_API bool keel_change_scene(keel_world *world, const char *name);

typedef void keel_component_fn(keel_world *world, keel_node node, void *component);

/* What a `draw` callback draws on, and for. It may read the world, but must not change it. */
typedef struct keel_frame {
    keel_canvas *canvas;
    const keel_view *view; /* Its size, eye and matrix. */
    float fraction;        /* How far it is from the tick before to the last one. */
} keel_frame;

typedef void keel_component_draw_fn(const keel_world *world, keel_node node, const void *component,
                                    const keel_frame *frame);

typedef struct keel_occasion keel_occasion;

/* A described struct that nodes can have. Only `type` is required; the strings are not copied.
 * See docs/components.md. */
typedef struct keel_component_desc {
    const keel_type *type;
    const char *key; /* Writes it as this key of an actor, and not under `components`. */
    const char *doc;

    keel_component_fn *added;     /* Once its node is evaluated; children before their parents. */
    keel_component_fn *tick;      /* In every tick after the one that made it. */
    keel_component_fn *late_tick; /* In every tick, once expressions and transforms are settled. */
    keel_component_draw_fn *draw; /* In each frame, unless its node is hidden. */
    keel_component_fn *removed;   /* Once, while its node is still there. */

    /* In place of `removed` and `added`, when a saved game or new code replaces the world. They
     * only let go of and rebuild what is not reflected. See docs/saves.md. */
    keel_component_fn *released, *restored;

    /* Checks one against the whole project, for each actor alone and each that a scene places. */
    void (*inspect)(const keel_occasion *occasion, const void *component);
} keel_component_desc;

typedef struct keel_spawn_desc {
    const char *actor; /* As in `use`. NULL makes a plain node. */
    keel_node parent;  /* {0} is the scene. */
    const char *name;  /* NULL takes the last part of the actor's name. */
    const keel_argument *arguments;
    size_t argument_count;
    const void *config; /* In place of `actor`: what a KEEL_ACTOR or KEEL_MODEL field holds. */
    const char *kind; /* Such as "effect": `actor` then names one, and the node has nothing else. */
} keel_spawn_desc;

/* Makes a node and its children. They are evaluated before it returns. While a scene is
 * ending or being reloaded, it makes nothing and returns {0}, which is no error. */
KEEL_API keel_node keel_spawn(keel_world *world, const keel_spawn_desc *desc);

/* Destroys a node and all below it. In a tick, or a callback of a component or a context, that
 * waits until it is over. */
KEEL_API bool keel_destroy(keel_world *world, keel_node node);

/* The node at a path such as `cart/axle[0]` or `../switch`, starting at `from`; with a leading `/`
 * or a `from` of {0}, at the scene. {0}, which is no error, if there is none. */
KEEL_API keel_node keel_find(const keel_world *world, keel_node from, const char *path);

/* The first node with a tag or a component if `after` is {0}, and otherwise the next; {0} at the
 * end. The order is the same in every run, but is not the tree's. `after` may have been destroyed.
 */
KEEL_API keel_node keel_find_tagged(const keel_world *world, const char *tag, keel_node after);
KEEL_API keel_node keel_find_with(const keel_world *world, const keel_type *type, keel_node after);
KEEL_API bool keel_node_has_tag(const keel_world *world, keel_node node, const char *tag);

/* A field, by its path in the actor: `position.y`, `visible`, `model.material.color`,
 * `camera.fov`, `components.Coin.value`. Text is valid until the world next changes. */
KEEL_API keel_value keel_node_get(keel_world *world, keel_node node, const char *path);

/* Writing a field detaches its expression, on this node only, until keel_node_attach. */
KEEL_API bool keel_node_set(keel_world *world, keel_node node, const char *path, keel_value value);
KEEL_API bool keel_node_attach(keel_world *world, keel_node node, const char *path);

/* The same for the three commonest fields, and much quicker. */
KEEL_API keel_vec3 keel_node_position(const keel_world *world, keel_node node);
KEEL_API keel_vec3 keel_node_rotation(const keel_world *world, keel_node node);
KEEL_API keel_vec3 keel_node_scale(const keel_world *world, keel_node node);

/* For the three setters below, since a compiler passes loose numbers faster than a keel_vec3. */
KEEL_API bool keel_node_set_position_(keel_world *world, keel_node node, float x, float y, float z);
KEEL_API bool keel_node_set_rotation_(keel_world *world, keel_node node, float x, float y, float z);
KEEL_API bool keel_node_set_scale_(keel_world *world, keel_node node, float x, float y, float z);

static inline bool keel_node_set_position(keel_world *world, keel_node node, keel_vec3 position) {
    return keel_node_set_position_(world, node, position.x, position.y, position.z);
}

static inline bool keel_node_set_rotation(keel_world *world, keel_node node, keel_vec3 degrees) {
    return keel_node_set_rotation_(world, node, degrees.x, degrees.y, degrees.z);
}

static inline bool keel_node_set_scale(keel_world *world, keel_node node, keel_vec3 scale) {
    return keel_node_set_scale_(world, node, scale.x, scale.y, scale.z);
}

/* Whether it and all above it were `visible` when the world last settled. */
KEEL_API bool keel_node_is_shown(const keel_world *world, keel_node node);

/* Sets the position, and no frame shows the node on its way there. */
KEEL_API bool keel_node_teleport(keel_world *world, keel_node node, keel_vec3 position);

/* Where it was when the world last settled: after the last tick, spawn or draw. */
KEEL_API keel_vec3 keel_node_world_position(const keel_world *world, keel_node node);
KEEL_API keel_affine keel_node_world_transform(const keel_world *world, keel_node node);

/* Where a frame shows it. */
KEEL_API keel_affine keel_node_drawn_transform(const keel_world *world, keel_node node,
                                               const keel_frame *frame);

/* Draws with this node's camera for as long as it lasts. {0} goes back to the scene's first. */
KEEL_API bool keel_choose_camera(keel_world *world, keel_node node);

/* Draws a line that nothing hides, until the next tick. */
KEEL_API void keel_debug_line(keel_world *world, keel_vec3 from, keel_vec3 to, keel_color color);

typedef struct keel_ray {
    keel_vec3 origin;
    keel_vec3 direction; /* Of any length but 0. */
    float length;        /* In metres; 0 has no end. */
} keel_ray;

typedef struct keel_hit {
    keel_node node;
    keel_vec3 point;
    keel_vec3 normal; /* The triangle's, on the side that the ray came from; unit length. */
    float distance;   /* From the ray's origin. */
} keel_hit;

/* {0} lets all nodes be hit. The ray passes through those that are left out. */
typedef struct keel_ray_filter {
    keel_node ignore; /* Leaves out this node and all below it. */
    const char *tag;  /* Leaves out all but the nodes with this tag, and those below them. */
} keel_ray_filter;

/* Whether a ray meets a triangle that would be drawn, and the nearest if so. Nodes are where
 * keel_node_world_transform has them. `filter` and `hit` may be NULL. See docs/cameras.md. */
KEEL_API bool keel_cast_ray(keel_world *world, keel_ray ray, const keel_ray_filter *filter,
                            keel_hit *hit);

/* The node's component of this type, or NULL. Its address stays the same for its life. */
KEEL_API void *keel_node_component(const keel_world *world, keel_node node, const keel_type *type);

/* Dispatches an event on each of the node's components as a view, then in its nearest context, and
 * then gives it to the node's handlers. With {0} for the node, it is dispatched in the root context
 * and given to the handlers of every node. It returns false, which is no error, for a node that is
 * gone. */
KEEL_API bool keel_node_send(keel_world *world, keel_node node, const keel_type *type,
                             const void *event);

/* Playing a model's clips; see docs/animation.md. The node's actor must have an `animation`, which
 * may be `{}`. Layer 0 is that, and layer 1 is the first of its `layers`. */
typedef struct keel_play_desc {
    const char *clip; /* NULL fades the layer out, or starts its `sequence` if it has one. */
    uint32_t layer;
    bool once; /* It holds its last pose, and does not loop. */
} keel_play_desc;

/* Sets the layer's `clip` and `loop`, and cross-fades to the start of that clip, even if it is the
 * one that is playing. An unknown clip is an error that changes nothing. */
KEEL_API bool keel_play(keel_world *world, keel_node node, const keel_play_desc *desc);

typedef struct keel_playing {
    const char *clip;    /* NULL for none. It lasts as long as the world. */
    double time, length; /* In the clip's own seconds. */
    bool finished;       /* It is holding its last pose. */
} keel_playing;

KEEL_API keel_playing keel_node_playing(keel_world *world, keel_node node, uint32_t layer);

/* The event for a clip that reaches its end, each time round. It is dispatched in that tick, on
 * each of the node's components as a view, and then in the node's nearest context. */
typedef struct keel_clip_ended {
    keel_node node;
    const char *clip;
    uint32_t layer;
    bool finished; /* Nothing follows it. */
} keel_clip_ended;

KEEL_API const keel_type *keel_type_of_keel_clip_ended(void);

/* For plug-ins. See docs/plugins.md. */

typedef void keel_plugin_fn(keel_world *world, void *state);

/* What a plug-in does for a world as a whole. Only `type` is required. */
typedef struct keel_plugin_desc {
    const keel_type *type; /* Of its state. Each world has one, which starts with its defaults. */
    keel_plugin_fn *open;  /* Before the first node is made. */
    keel_plugin_fn *close; /* After the last is gone. */

    /* When input has been taken: before each tick, and in each frame where time stands still. */
    keel_plugin_fn *input;
    keel_plugin_fn *tick; /* Once expressions and transforms are settled, before any late_tick. */
    void (*draw)(const keel_world *world, void *state, const keel_frame *frame);

    /* Is given each event of keel_node_send, after the listeners and commands. */
    void (*hear)(keel_world *world, void *state, keel_node node, const keel_type *type,
                 const void *event);

    /* These are given every config of the project, of whatever kind, at each check, start and
     * reload. The second is for a config that names files. */
    void (*check)(const keel_config *config, keel_diag *diag);
    void (*check_files)(const keel_config *config, keel_assets *assets, keel_diag *diag);
    keel_plugin_fn *reloaded; /* Once changed configs or files have been taken in. */

    /* The state's reflected fields are in every snapshot. `save` brings them, and those of the
     * plug-in's components, up to date. `restored` follows `open` once they and all nodes are back.
     */
    keel_plugin_fn *save, *restored;
} keel_plugin_desc;

/* The state of the plug-in with this type, or NULL. */
KEEL_API void *keel_world_plugin(const keel_world *world, const keel_type *type);

/* The project's files. Ask again for one after a reload. */
KEEL_API keel_assets *keel_world_assets(const keel_world *world);

/* Where the world's messages go. */
KEEL_API keel_diag *keel_world_diag(const keel_world *world);

/* Evaluates expressions and transforms now, for a plug-in that needs to see what it has written. */
KEEL_API void keel_world_settle(keel_world *world);

/* The node's model, or NULL; retain it to keep it. If its `format` is "shape", that is written to
 * `shape`, which may be NULL. */
KEEL_API const keel_model *keel_node_model(const keel_world *world, keel_node node,
                                           keel_shape *shape);

/* In the rest, `field` is the address of one in a component of the node, or in what that holds. */

KEEL_API keel_origin keel_node_origin(const keel_world *world, keel_node node, const void *field);

/* Bit i is set if the field's expression reads the i-th of its `per_item` names. With 0, the value
 * in the field holds for every item. */
KEEL_API unsigned keel_node_item_inputs(const keel_world *world, keel_node node, const void *field);

/* Writes `count` values of the field's type to `results`. inputs[i] has `count` numbers for the
 * i-th name, if that is read. Returns false, and writes nothing, if no name is. */
KEEL_API bool keel_node_evaluate(const keel_world *world, keel_node node, const void *field,
                                 const double *const *inputs, size_t count, void *results);

/* Where a component's `deferred` fields are evaluated, and with what names beyond the node's own.
 * In an inspection nothing is evaluated, and only types and names are checked. */
struct keel_occasion {
    keel_world *world;
    keel_node node; /* {0} for an actor that is inspected alone. */
    const keel_argument *names;
    size_t name_count;
    const struct keel_inspection *inspection; /* NULL in a running world. */
};

/* Counted. In an inspection, what varies has its default, or in a keel_value only its type. */
typedef struct keel_outcome {
    keel_value value;     /* Of a plain field; KEEL_NONE if it is not written. */
    keel_variant variant; /* Of a variant: a copy, with every expression in it evaluated. */
} keel_outcome;

/* Evaluates a plain field or a variant now, for the caller to release. NULL, with a message, if
 * that fails. */
KEEL_API keel_outcome *keel_occasion_compute(const keel_occasion *occasion, const void *field);

KEEL_API keel_origin keel_occasion_origin(const keel_occasion *occasion, const void *field);

/* Reports at `where` if the project has no such thing. `what` is "tag", "input action", "symbol" or
 * the name of a kind. It looks only while an actor is inspected alone, and is otherwise true, as it
 * is for a NULL name, which a field that is not set has. */
KEEL_API bool keel_occasion_require(const keel_occasion *occasion, const char *what,
                                    const char *name, keel_location where);

/* Something of a node's that can be written. In an inspection, what is not known is zero. */
typedef struct keel_variable {
    keel_node node;
    const char *name; /* The end of what was written, after any node. */
    keel_value value; /* Text is valid until the world next changes. */
} keel_variable;

/* Finds the nearest declaration of a parameter or symbol, or else a field: `points`, `position.y`,
 * `other.health`, `node("../door").open`. `next`, if given, is converted to its type. */
KEEL_API bool keel_occasion_find(const keel_occasion *occasion, const char *written,
                                 keel_location where, keel_value *next, keel_variable *found);

/* Writes what that found. It returns false, which is no error, if the node has gone. */
KEEL_API bool keel_variable_set(keel_world *world, keel_node node, const char *name,
                                keel_value value);

KEEL_API keel_configs *keel_world_configs(const keel_world *world);

/* Describes a `const keel_texture_config *` member, which holds a config of the kind `texture`.
 * Like the macros of reflect.h, this one and those below are for C only. */
typedef struct keel_texture_config keel_texture_config;
KEEL_API const keel_type *keel_type_of_keel_texture_config(void);
#define KEEL_TEXTURE(...) KEEL_HELD_(keel_texture_config, __VA_ARGS__, .indirect = true)

/* Such a field's texture. The caller releases its image, which is NULL if the field is not set or,
 * with a message, if the file does not load. */
KEEL_API keel_sampler keel_node_texture(const keel_world *world, keel_node node,
                                        const keel_texture_config *const *field);

/* Likewise for a `const keel_actor *` or a `const keel_model_config *`, to be spawned. */
typedef struct keel_actor keel_actor;
typedef struct keel_model_config keel_model_config;
KEEL_API const keel_type *keel_type_of_keel_actor(void);
KEEL_API const keel_type *keel_type_of_keel_model_config(void);
#define KEEL_ACTOR(...) KEEL_HELD_(keel_actor, __VA_ARGS__, .indirect = true)
#define KEEL_MODEL(...) KEEL_HELD_(keel_model_config, __VA_ARGS__, .indirect = true)
/* clang-format off */
/* NOLINTBEGIN(bugprone-macro-parentheses): T is a type. */
#define KEEL_HELD_(T, member, ...)                                   \
    {KEEL_FIELD_HEAD_(KEEL_CONTAINER_NONE, member), .shared_ = true, \
     .type = _Generic(((keel_owner *)0)->member, const T *: keel_type_of_##T), __VA_ARGS__}
/* NOLINTEND(bugprone-macro-parentheses) */
/* clang-format on */

/* A reload does not reach a node that was spawned from such a field. This gives it what the field
 * now holds, as a reload would: only what differs is rewritten. */
KEEL_API bool keel_node_recast(keel_world *world, keel_node node, const void *config);

#endif
