#include "components/probe.h"

#include <stdio.h>

KEEL_TYPE(Probe, KEEL_FIELD(added), KEEL_FIELD(tick), KEEL_FIELD(removed), KEEL_FIELD(poked),
          KEEL_INJECT(app, keel_app), KEEL_INJECT(context, keel_context));
KEEL_OPAQUE(Poke);
KEEL_TYPE(Stats, KEEL_FIELD(health, .scoped = true, .initial = 1), KEEL_FIELD(speed, .max = 100),
          KEEL_FIELD(wind, .bound = "wind"), KEEL_FIELD(title));
KEEL_TYPE(Score, KEEL_FIELD(points, .scoped = true));
KEEL_TYPE(Purse, KEEL_FIELD(gold));
KEEL_TYPE(Earner, KEEL_INJECT(purse, Purse));

typedef struct {
    int number;
} Team;
KEEL_TYPE(Team, KEEL_FIELD(number));

typedef struct {
    Probe *view;
    keel_world *world;
} Watcher;
KEEL_TYPE(Watcher, KEEL_INJECT(view, Probe), KEEL_INJECT(world, keel_world));

static char notes[1 << 16];

static void note(const char *mark, const keel_world *world, keel_node node) {
    size_t used = strlen(notes);
    snprintf(notes + used, sizeof notes - used, "%s%s%s", used ? " " : "", mark,
             keel_scope_name(keel_world_tree(world), node));
}

const char *probe_notes(void) {
    const char *taken = test_format("%s", notes);
    notes[0] = 0;
    return taken;
}

static void obey(const Probe *probe, keel_node node, const char *order) {
    keel_world *world = keel_app_world(probe->app);
    const char *space = order ? strchr(order, ' ') : NULL;
    if (!space) return;
    const char *what = space + 1;
    keel_node found = keel_find(world, node, what);
    if (strstr(order, "destroy ") && found.slot) keel_destroy(world, found);
    if (strstr(order, "spawn ")) keel_spawn(world, &(keel_spawn_desc){.actor = what});
    if (strstr(order, "scene ")) keel_change_scene(world, what);
    if (strstr(order, "hide ")) keel_node_set(world, found, "visible", keel_bool(false));
    if (strstr(order, "find ") && found.slot) note("found:", world, found);
    if (strstr(order, "reload ")) keel_app_reload(probe->app, &what, 1);
}

static void on_added(keel_world *world, keel_node node, void *probe) {
    note("+", world, node);
    obey(probe, node, ((Probe *)probe)->added);
}

static void on_tick(keel_world *world, keel_node node, void *probe) {
    note(".", world, node);
    obey(probe, node, ((Probe *)probe)->tick);
}

static void on_removed(keel_world *world, keel_node node, void *probe) {
    note("-", world, node);
    obey(probe, node, ((Probe *)probe)->removed);
}

static void note_view(const char *mark, keel_context *context, const Watcher *watcher) {
    note(mark, watcher->world, keel_scope_of(context, watcher));
}

static void on_poke(keel_context *context, void *self, const void *event) {
    (void)event;
    const Watcher *watcher = self;
    obey(watcher->view, keel_scope_of(context, watcher), watcher->view->poked);
    note_view("!", context, watcher);
}

static void on_register(keel_context *context, void *self) {
    note_view("<", context, self);
    keel_listen(context, KEEL_TYPE_OF(Poke), on_poke, self);
}

static void on_remove(keel_context *context, void *self) { note_view(">", context, self); }

static void on_enable(keel_context *context, void *self) { note_view("on:", context, self); }

static void on_disable(keel_context *context, void *self) { note_view("off:", context, self); }

static void earn(keel_world *world, keel_node node, void *earner) {
    (void)world, (void)node;
    ((Earner *)earner)->purse->gold++;
}

static void bind_team(keel_context *context) { keel_bind_singleton(context, KEEL_TYPE_OF(Purse)); }

static void bind_game(keel_context *context) {
    keel_bind_component(context, &(keel_component_desc){KEEL_TYPE_OF(Probe), .tick = on_tick,
                                                        .added = on_added, .removed = on_removed});
    keel_bind_component(context, &(keel_component_desc){.type = KEEL_TYPE_OF(Stats)});
    keel_bind_component(context, &(keel_component_desc){KEEL_TYPE_OF(Earner), .tick = earn});
    keel_bind_node_context(context, KEEL_TYPE_OF(Team), bind_team);
    keel_bind_singleton(context, KEEL_TYPE_OF(Score));
    keel_bind_mediator(context,
                       &(keel_mediator_desc){KEEL_TYPE_OF(Probe), KEEL_TYPE_OF(Watcher),
                                             .on_register = on_register, .on_enable = on_enable,
                                             .on_disable = on_disable, .on_remove = on_remove});
}

play *probe_open(const char *settings, const char *config) {
    notes[0] = 0;
    const char *folder = play_project(test_format("scene: Main\n%s", settings), config);
    return play_app(
        (keel_app_desc){folder, .renderer = "null", .headless = true, .game = bind_game});
}

keel_node probe_spawn(const play *game, const char *actor) {
    return keel_spawn(game->world, &(keel_spawn_desc){.actor = actor});
}

Stats *probe_stats(const play *game, const char *path) {
    Stats *stats = keel_node_component(game->world, play_node(game, path), KEEL_TYPE_OF(Stats));
    require(stats);
    return stats;
}

void probe_put(const play *game, const char *root_symbol, double number) {
    require(
        keel_scope_put(game->tree, keel_tree_root(game->tree), root_symbol, keel_number(number)));
}
