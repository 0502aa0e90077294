#include "menu.h"

#include "base/text.h"

static char events[1024];

static void note(const char *event) {
    size_t used = strlen(events);
    snprintf(events + used, sizeof events - used, "%s;", event);
}

typedef struct {
    keel_widget *view;
    keel_world *world;
} Watcher;
KEEL_TYPE(Watcher, KEEL_INJECT(view, keel_widget), KEEL_INJECT(world, keel_world));

static void hear_click(keel_context *context, void *self, const void *event) {
    (void)context;
    const keel_tree *tree = keel_world_tree(((Watcher *)self)->world);
    note(test_format("click %s", keel_scope_name(tree, ((const keel_click *)event)->node)));
}

static void hear_change(keel_context *context, void *self, const void *event) {
    (void)context, (void)self;
    const keel_change *change = event;
    note(test_format("change %g %d %s", change->value, change->checked, change->text));
}

static void hear_submit(keel_context *context, void *self, const void *event) {
    (void)context, (void)self;
    note(test_format("submit %s", ((const keel_submit *)event)->text));
}

static void watch(keel_context *context, void *self) {
    Watcher *watcher = self;
    keel_listen_to_view(context, watcher->view, KEEL_TYPE_OF(keel_click), hear_click, self);
    keel_listen_to_view(context, watcher->view, KEEL_TYPE_OF(keel_change), hear_change, self);
    keel_listen_to_view(context, watcher->view, KEEL_TYPE_OF(keel_submit), hear_submit, self);
}

static void bind_watcher(keel_context *context) {
    keel_bind_mediator(context, &(keel_mediator_desc){.view = KEEL_TYPE_OF(keel_widget),
                                                      .type = KEEL_TYPE_OF(Watcher),
                                                      .on_register = watch});
}

play *menu_start(const char *folder, const char *renderer) {
    play *game = play_app((keel_app_desc){folder, .renderer = renderer, .game = bind_watcher});
    events[0] = 0;
    play_run(game, 1);
    return game;
}

play *menu_open(const char *config) {
    return menu_start(play_project("symbols: {n: 1}", config), "null");
}

const char *menu_events(void) {
    const char *taken = test_format("%s", events);
    events[0] = 0;
    return taken;
}

keel_rect menu_rect(play *game, const char *path) {
    return keel_widget_rect(game->world, play_node(game, path));
}

const char *menu_text(play *game, const char *path) {
    return keel_node_get(game->world, play_node(game, path), "interface.text").text;
}

const char *menu_focus(play *game) {
    keel_node focus = keel_focus(game->world);
    return focus.slot ? keel_scope_name(game->tree, focus) : "";
}

void menu_do(play *game, keel_gesture_kind kind) {
    require(keel_app_add_gesture(game->app, (keel_gesture){.kind = kind}));
    play_run(game, 1);
}

void menu_type(play *game, const char *text) {
    while (*text) {
        keel_app_add_gesture(game->app, (keel_gesture){KEEL_GESTURE_TYPE, keel_utf8_next(&text)});
        play_run(game, 1);
    }
}

void menu_point(play *game, const char *path, float across) {
    keel_rect rect = menu_rect(game, path);
    keel_app_set_pointer(game->app,
                         (keel_vec2){rect.x + rect.width * across, rect.y + rect.height / 2});
    play_run(game, 1);
}

void menu_click(play *game, const char *path) {
    menu_point(game, path, 0.5F);
    menu_do(game, KEEL_GESTURE_PRESS);
    menu_do(game, KEEL_GESTURE_RELEASE);
}

void menu_add_chinese(const char *folder) {
    enum { ROOM = 8 << 20 };
    FILE *file = fopen(CHINESE_FONT, "rb");
    if (!file) {
        skip();
        return;
    }
    char *bytes = keel_alloc(ROOM, 1);
    test_write_bytes(folder, "chinese.ttf", bytes, fread(bytes, 1, ROOM, file));
    fclose(file);
    free(bytes);
}
