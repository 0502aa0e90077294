/* The table of actions, and those that are one call of the engine. */
#include "kit/handlers/actions.h"

typedef struct {
    keel_node node;
} keel_destroy_action, keel_camera_action;

typedef struct {
    const char *name;
    keel_node node;
    uint32_t layer;
    bool once;
} keel_clip_action;

typedef struct {
    const char *name;
} keel_scene_action;

typedef struct {
    bool paused;
} keel_pause_action, keel_resume_action, keel_toggle_pause_action;

typedef struct {
    int status;
} keel_quit_action;

/* clang-format off */
KEEL_TYPE(keel_set_action,
    KEEL_MAP(values, .shorthand = true, .doc = "New values, by symbol, parameter or field."));
KEEL_TYPE(keel_tween_action,
    KEEL_MAP(to, .doc = "Where each value ends, by symbol, parameter or field."),
    KEEL_FIELD(seconds, .initial = 1, .min = 0, .doc = "How long it takes."),
    KEEL_FIELD_AS(ease, keel_ease, .doc = "How its speed changes on the way."),
    KEEL_FIELD(wait, .initial = true, .doc = "Whether the next action waits for its end."));
KEEL_TYPE(keel_wait_action,
    KEEL_FIELD(seconds, .min = 0, .shorthand = true, .doc = "Simulated seconds."));
KEEL_TYPE(keel_send_action,
    KEEL_FIELD(event, .shorthand = true, .doc = "Its word."),
    KEEL_FIELD(to, .doc = "The node that hears it. Unless this is set, all do."),
    KEEL_MAP(with, .doc = "Its fields."));

#define PLACING                                                                                   \
    KEEL_MAP(with, .doc = "Its arguments."),                                                      \
    KEEL_FIELD(at, .doc = "Its position. Unless this or a parent is set, it is where self is."), \
    KEEL_FIELD(rotation, .doc = "In place of its own."),                                          \
    KEEL_FIELD(parent, .doc = "Unless this is set, the scene.")

KEEL_TYPE(keel_spawn_action,
    KEEL_FIELD(name, .name = "actor", .shorthand = true, .doc = "An actor's name."), PLACING);
KEEL_TYPE(keel_effect_action,
    KEEL_FIELD(name, .shorthand = true, .doc = "An effect's name."), PLACING);
KEEL_TYPE(keel_destroy_action,
    KEEL_FIELD(node, .shorthand = true, .doc = "A path, other or self, which is the default."));
KEEL_TYPE(keel_camera_action,
    KEEL_FIELD(node, .shorthand = true, .doc = "A node with a camera; by default, self."));
KEEL_TYPE(keel_clip_action,
    KEEL_FIELD(name, .shorthand = true, .doc = "The clip. With none, the layer fades out."),
    KEEL_FIELD(node, .doc = "A node with an animation; by default, self."),
    KEEL_FIELD(layer, .max = 3, .doc = "0 is the animation, and 1 the first of its layers."),
    KEEL_FIELD(once, .doc = "Whether it holds its last pose, and does not loop."));
KEEL_TYPE(keel_scene_action, KEEL_FIELD(name, .shorthand = true, .doc = "A scene's name."));
KEEL_TYPE(keel_pause_action,
    KEEL_FIELD(paused, .initial = true, .shorthand = true, .doc = "False resumes."));
KEEL_TYPE(keel_resume_action, );
KEEL_TYPE(keel_toggle_pause_action, );
KEEL_TYPE(keel_quit_action,
    KEEL_FIELD(status, .min = 0, .max = 255, .shorthand = true, .doc = "The exit status."));
/* clang-format on */

bool keel_deed_names(const keel_deed *deed, const char *const *written, const char *name,
                     const char *kind) {
    keel_origin origin = keel_deed_origin(deed, (const void *)written);
    if (origin.written) return keel_occasion_require(deed->occasion, kind, name, origin.where);
    keel_report(keel_world_diag(deed->occasion->world), KEEL_ERROR, origin.where,
                "this action needs the name of its %s", kind);
    return false;
}

/* Adds the action's place to what the engine has said. */
static bool explained(const keel_deed *deed, const void *field, bool good) {
    if (!good)
        keel_report(keel_world_diag(deed->occasion->world), KEEL_NOTE,
                    keel_deed_origin(deed, field).where, "in this action");
    return good;
}

static bool do_destroy(const keel_deed *deed) {
    const keel_destroy_action *action = deed->action;
    return !deed->handling ||
           explained(deed, deed->written, keel_destroy(deed->occasion->world, action->node));
}

static bool do_camera(const keel_deed *deed) {
    const keel_camera_action *action = deed->action;
    keel_world *world = deed->occasion->world;
    keel_origin origin = keel_deed_origin(deed, deed->written);
    keel_node node = origin.written ? action->node : deed->occasion->node;
    if (!keel_scope_exists(keel_world_tree(world), node)) return true;
    return explained(deed, deed->written, keel_choose_camera(world, node));
}

static bool do_clip(const keel_deed *deed) {
    const keel_clip_action *action = deed->action, *written = deed->written;
    keel_world *world = deed->occasion->world;
    keel_node node = action->node;
    if (!deed->handling) {
        /* An inspection tries it, on a placed node whose model has been loaded. */
        if (!keel_deed_origin(deed, &written->node).written) node = deed->occasion->node;
        if (!keel_scope_exists(keel_world_tree(world), node) || !keel_node_model(world, node, NULL))
            return true;
    }
    keel_play_desc desc = {action->name, action->layer, action->once};
    return explained(deed, written, keel_play(world, node, &desc));
}

static bool do_scene(const keel_deed *deed) {
    const keel_scene_action *action = deed->action, *written = deed->written;
    if (!deed->handling) return keel_deed_names(deed, &written->name, action->name, "scene");
    return explained(deed, written, keel_change_scene(deed->occasion->world, action->name));
}

static keel_loop *loop_of(const keel_deed *deed) {
    return keel_get(deed->context, KEEL_TYPE_OF(keel_loop));
}

static bool do_pause(const keel_deed *deed) {
    const keel_pause_action *action = deed->action;
    if (deed->handling) keel_loop_set_paused(loop_of(deed), action->paused);
    return true;
}

static bool do_resume(const keel_deed *deed) {
    if (deed->handling) keel_loop_set_paused(loop_of(deed), false);
    return true;
}

static bool do_toggle_pause(const keel_deed *deed) {
    if (deed->handling)
        keel_loop_set_paused(loop_of(deed), !keel_loop_get_state(loop_of(deed))->paused);
    return true;
}

static bool do_quit(const keel_deed *deed) {
    const keel_quit_action *action = deed->action;
    if (deed->handling)
        keel_app_quit(keel_get(deed->context, KEEL_TYPE_OF(keel_app)), action->status);
    return true;
}

typedef struct {
    const char *word;
    const keel_type *(*type)(void);
    keel_deed_fn *perform;
    bool may_end_a_pause;
} own_action;

static const own_action own_actions[] = {
    {"set", keel_type_of_keel_set_action, keel_do_set, false},
    {"tween", keel_type_of_keel_tween_action, keel_do_tween, false},
    {"wait", keel_type_of_keel_wait_action, keel_do_wait, false},
    {"send", keel_type_of_keel_send_action, keel_do_send, false},
    {"spawn", keel_type_of_keel_spawn_action, keel_do_spawn, false},
    {"effect", keel_type_of_keel_effect_action, keel_do_effect, false},
    {"destroy", keel_type_of_keel_destroy_action, do_destroy, false},
    {"clip", keel_type_of_keel_clip_action, do_clip, false},
    {"camera", keel_type_of_keel_camera_action, do_camera, false},
    {"scene", keel_type_of_keel_scene_action, do_scene, false},
    {"pause", keel_type_of_keel_pause_action, do_pause, true},
    {"resume", keel_type_of_keel_resume_action, do_resume, true},
    {"toggle_pause", keel_type_of_keel_toggle_pause_action, do_toggle_pause, true},
    {"quit", keel_type_of_keel_quit_action, do_quit, true},
};

static const own_action *find_own(const keel_type *type) {
    for (size_t i = 0; type && i < KEEL_COUNT(own_actions); i++) {
        if (own_actions[i].type == type->self) return &own_actions[i];
    }
    return NULL;
}

/* The command of them all. Only a handler can dispatch one, as their types are not public. */
static void perform(keel_context *context, void *self, const void *action) {
    (void)self;
    keel_handling *handling =
        keel_world_plugin(keel_get(context, KEEL_TYPE_OF(keel_world)), KEEL_TYPE_OF(keel_handling));
    const keel_acting *acting = handling->acting;
    keel_deed deed = {&acting->occasion, action, acting->written.data, handling, context};
    if (!find_own(acting->written.type)->perform(&deed))
        keel_command_fail(context, keel_command_current(context));
}

void keel_actions_bind(keel_context *context) {
    for (const own_action *at = own_actions; at < own_actions + KEEL_COUNT(own_actions); at++)
        keel_bind_action(context,
                         &(keel_action_desc){.word = at->word, .type = at->type(), .run = perform});
}

void keel_action_inspect(const keel_occasion *occasion, keel_variant written,
                         const void *computed) {
    const own_action *own = find_own(written.type);
    if (own) own->perform(&(keel_deed){occasion, computed, written.data, NULL, NULL});
}

bool keel_action_may_end_a_pause(const keel_type *type) {
    const own_action *own = find_own(type);
    return own && own->may_end_a_pause;
}
