#include "fuzz/playground.h"

#include "fuzz/support/fuzz.h"
#include "reflect/code.h"
#include "snapshot/encoding.h"

#include <keel/keel.h>

typedef struct {
    unsigned value;
    const char *word;
} Rung;
KEEL_TYPE(Rung, KEEL_FIELD(value), KEEL_FIELD(word));

typedef struct {
    unsigned rings;
    keel_timer timer;
    keel_command_id held;
    KEEL_MAP_OF(double) scores;
} Bell;
KEEL_TYPE(Bell, KEEL_FIELD(rings, .scoped = true), KEEL_FIELD_AS(timer, keel_timer),
          KEEL_FIELD_AS(held, keel_command_id), KEEL_MAP(scores));

typedef struct {
    int notes;
} Pad;
KEEL_TYPE(Pad, KEEL_FIELD(notes));

typedef struct {
    double pace;
    unsigned steps;
    float wind;
    keel_node friend;
    const char *note;
    KEEL_LIST_OF(int) history;
    Bell *bell;
    keel_world *world;
    keel_context *context;
} Mover;
KEEL_TYPE(Mover, KEEL_FIELD(pace), KEEL_FIELD(steps, .scoped = true),
          KEEL_FIELD(wind, .bound = "wind"), KEEL_FIELD(friend), KEEL_FIELD(note),
          KEEL_LIST(history), KEEL_INJECT(bell, Bell), KEEL_INJECT(world, keel_world),
          KEEL_INJECT(context, keel_context));

typedef struct {
    Mover *view;
    Pad *pad;
    int seen;
} Watcher;
KEEL_TYPE(Watcher, KEEL_INJECT(view, Mover), KEEL_INJECT(pad, Pad), KEEL_FIELD(seen));

typedef struct {
    int size;
} Room;
KEEL_TYPE(Room, KEEL_FIELD(size));

typedef struct {
    unsigned ticks;
} Director;
KEEL_TYPE(Director, KEEL_FIELD(ticks));

/* The callbacks that a save names. Each ignores its arguments. */

static unsigned calls;

static void called_as_hook(keel_context *context, void *self) {
    (void)context, (void)self;
    calls += 1;
}

static void called_for_event(keel_context *context, void *self, const void *event) {
    (void)context, (void)self, (void)event;
    calls += 2;
}

static void called_for_stage(void *owner, const keel_loop_message *message) {
    (void)owner, (void)message;
    calls += 3;
}

static void called_for_symbol(void *owner, const char *name, keel_value value) {
    (void)owner, (void)name, (void)value;
    calls += 4;
}

static void called_by_timer(void *owner, keel_timer timer) {
    (void)owner, (void)timer;
    calls += 5;
}

static void hold(keel_context *context, void *self, const void *event) {
    (void)self, (void)event;
    Bell *bell = keel_get(context, KEEL_TYPE_OF(Bell));
    keel_command_id held = keel_command_retain(context);
    if (bell) bell->held = held;
}

static void move(keel_world *world, keel_node node, void *component) {
    (void)node;
    Mover *mover = component;
    require(!mover->world || mover->world == world);
    mover->steps += (unsigned)(mover->note ? strlen(mover->note) : 1);
    for (size_t i = 0; i < mover->history.count; i++)
        mover->steps += (unsigned)mover->history.items[i];
    if (mover->bell) mover->bell->rings += keel_scope_exists(keel_world_tree(world), mover->friend);
}

static void bind_more(keel_world *world) {
    keel_context *root = keel_world_context(world);
    keel_loop *loop = keel_app_loop(keel_world_app(world));
    Bell *bell = keel_get(root, KEEL_TYPE_OF(Bell));
    if (!bell) return;
    static const char *keys[] = {"best"};
    static double scores[] = {9};
    bell->scores.keys = keys, bell->scores.items = scores, bell->scores.count = 1;
    bell->timer = keel_loop_every(loop, 60, called_by_timer, bell);
    keel_loop_after(loop, 0.1, called_by_timer, NULL);
    keel_loop_listen(loop, KEEL_STAGE_POSTFRAME, called_for_stage, bell);
    keel_scope_listen(keel_world_tree(world), keel_world_scene(world), "wind", called_for_symbol,
                      bell);

    keel_context *nested = keel_context_create(&(keel_context_desc){.parent = root});
    keel_bind(nested, &(keel_bind_desc){.type = KEEL_TYPE_OF(Room),
                                        .named = "spare",
                                        .post_construct = {{.call = called_as_hook}},
                                        .on_destroy = called_as_hook,
                                        .on_restore = called_as_hook});
    keel_bind(nested, &(keel_bind_desc){.type = KEEL_TYPE_OF(Bell), .named = "own", .value = bell});
    keel_bind(nested, &(keel_bind_desc){.type = KEEL_TYPE_OF(Room),
                                        .same_as = {KEEL_TYPE_OF(Room), "spare"}});
    keel_bind_mediator(nested, &(keel_mediator_desc){KEEL_TYPE_OF(Mover), KEEL_TYPE_OF(Watcher),
                                                     .on_register = called_as_hook});
    keel_bind_commands(
        nested,
        &(keel_commands_desc){KEEL_TYPE_OF(Rung), {called_for_event}, .state = KEEL_TYPE_OF(Pad)});
    keel_context_start(nested);
    keel_listen(nested, KEEL_TYPE_OF(Rung), called_for_event, keel_get(nested, KEEL_TYPE_OF(Room)));
    keel_bridge(root, KEEL_TYPE_OF(Rung));
}

static void meddle(keel_world *world) {
    keel_tree *tree = keel_world_tree(world);
    keel_node ball = keel_spawn(
        world, &(keel_spawn_desc){.actor = "Ball",
                                  .arguments = &(keel_argument){"Size", keel_string("Big")},
                                  .argument_count = 1});
    Mover *mover = keel_node_component(world, ball, KEEL_TYPE_OF(Mover));
    if (!mover) return;
    static int history[] = {1, -2};
    mover->history.items = history, mover->history.count = KEEL_COUNT(history);
    mover->friend = keel_scope_create(tree, &(keel_scope_desc){.name = "plain", .parent = ball});
    mover->note = "met";
    keel_scope_put(tree, mover->friend, "friend", keel_node_value(ball));
    keel_scope_remove(tree, ball, "mark");
    keel_scope_put(tree, ball, "name", keel_string("written"));
    keel_node_set(world, ball, "rotation.y", keel_number(30));
    keel_destroy(world, keel_spawn(world, &(keel_spawn_desc){0}));
}

static void direct(keel_world *world, void *state) {
    unsigned ticks = ++((Director *)state)->ticks;
    keel_context *root = keel_world_context(world);
    if (ticks == 1) bind_more(world);
    if (ticks == 2) meddle(world);
    if (ticks == 12) keel_change_scene(world, "Other");
    if (ticks % 3 == 1) KEEL_DISPATCH(root, Rung, ticks, "ding");
    Bell *bell = keel_get(root, KEEL_TYPE_OF(Bell));
    if (bell && ticks % 3 == 0) keel_command_release(root, bell->held);
    if (bell && ticks == 9) keel_loop_cancel(keel_app_loop(keel_world_app(world)), bell->timer);
}

static void furnish(keel_context *context) { keel_bind_singleton(context, KEEL_TYPE_OF(Bell)); }

static void game(keel_context *context) {
    keel_bind_singleton(context, KEEL_TYPE_OF(Bell));
    keel_bind_factory(context, KEEL_TYPE_OF(Pad));
    keel_bind_component(context, &(keel_component_desc){.type = KEEL_TYPE_OF(Mover), .tick = move});
    keel_bind_component(context, &(keel_component_desc){.type = KEEL_TYPE_OF(Room)});
    keel_bind_node_context(context, KEEL_TYPE_OF(Room), furnish);
    keel_bind_mediator(context, &(keel_mediator_desc){KEEL_TYPE_OF(Mover), KEEL_TYPE_OF(Watcher),
                                                      .on_remove = called_as_hook,
                                                      .on_restore = called_as_hook});
    keel_bind_commands(context, &(keel_commands_desc){KEEL_TYPE_OF(Rung),
                                                      {hold, called_for_event},
                                                      KEEL_TYPE_OF(Pad),
                                                      .in_sequence = true});
    keel_listen(context, KEEL_TYPE_OF(Rung), called_for_event, NULL);
    keel_bind_plugin(context, &(keel_plugin_desc){.type = KEEL_TYPE_OF(Director), .tick = direct});
}

static void lay_in_mod(const char *path, const uint8_t *bytes, size_t size) {
    bool is_model = keel_has_extension(path, ".kmesh");
    test_write_bytes(fuzz_folder(), is_model ? "mod/banner.kmesh" : "mod/short.ogg", bytes, size);
}

keel_app_desc playground_desc(keel_diag *diag) {
    static char folder[4096];
    static const char *const mods[] = {folder};
    if (!*folder) {
        snprintf(folder, sizeof folder, "%s/mod", fuzz_folder());
        require(fuzz_each_file("tests/{import/samples/banner-1.kmesh,sound/samples/short.ogg}",
                               lay_in_mod) == 2);
    }
    return (keel_app_desc){KEEL_CHECKOUT "/tests/fuzz/playground",
                           mods,
                           KEEL_COUNT(mods),
                           .game = game,
                           .renderer = "null",
                           .threads = 1,
                           .diag = diag};
}

void playground_step(keel_app *app) {
    uint64_t tick = keel_loop_get_state(app->loop)->tick;
    keel_app_set_action(app, "jump", tick == 2);
    keel_app_set_axis(app, "move_x", tick % 2 ? 1 : 0.5);
    if (tick < 2) {
        keel_app_set_pointer(app, (keel_vec2){640, 360});
        keel_app_add_gesture(app,
                             (keel_gesture){.kind = tick ? KEEL_GESTURE_RIGHT : KEEL_GESTURE_NEXT});
    }
    keel_loop_advance(app->loop);
}

/* `hold` uses its first argument, which is a context for every command. */
static bool names_only_callbacks(keel_code *code, const keel_datum *datum, const char *within) {
    const char *text = keel_get_text(datum, NULL);
    if (text && keel_code_function(code, text))
        return strstr(text, "called_") ||
               (keel_same(within, "commands") &&
                keel_code_function(code, text) == (keel_any_fn *)hold && !datum->name);
    KEEL_EACH_MEMBER (member, datum) {
        if (!names_only_callbacks(code, member, datum->name)) return false;
    }
    return true;
}

bool playground_may_load(const keel_snapshot *save) {
    static keel_code *code;
    if (!code) code = keel_code_open(NULL);
    bool may = true;
    KEEL_EACH_MEMBER (part, save ? &save->root : NULL)
        may &= keel_same(part->name, "world") || names_only_callbacks(code, part, NULL);
    return may;
}
