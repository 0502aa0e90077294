#include "stage.h"

#include "base/text.h"

static void write_scene(const char *folder, const char *children) {
    keel_text text = {0};
    keel_text_add(&text, "scene:\n  Main:\n    children:\n");
    while (*children) {
        int size = (int)strcspn(children, "\n");
        keel_text_format(&text, "      %.*s\n", size, children);
        children += size + (children[size] == '\n');
    }
    test_write(folder, "config/main.yaml", keel_text_get(&text));
    keel_text_free(&text);
}

const char *project_with(const char *children, const char *actors) {
    const char *folder = test_folder();
    write_scene(folder, children);
    if (actors) test_write(folder, "config/actors.yaml", actors);
    return folder;
}

stage *stage_open(const char *folder) {
    stage *s = calloc(1, sizeof *s);
    require(s);
    s->folder = folder;
    s->app =
        keel_app_create(&(keel_app_desc){.project = folder, .renderer = "null", .diag = &s->diag});
    assert_silent(&s->diag);
    require(s->app);
    s->world = keel_app_world(s->app);
    s->tree = keel_world_tree(s->world);
    return s;
}

void stage_close(stage *s) {
    assert_silent(&s->diag);
    keel_app_destroy(s->app);
    keel_diag_clear(&s->diag);
    free(s);
}

void stage_tick(stage *s, int ticks) {
    for (int i = 0; i < ticks; i++) require(keel_loop_advance(keel_app_loop(s->app)));
}

void stage_edit(stage *s, const char *children) {
    write_scene(s->folder, children);
    bool taken = keel_app_reload(s->app, (const char *[]){"config/main.yaml"}, 1);
    assert_silent(&s->diag);
    require(taken);
}

keel_node node_at(const stage *s, const char *path) {
    keel_node node = keel_find(s->world, (keel_node){0}, path);
    require(node.slot);
    return node;
}

keel_value symbol_of(const stage *s, const char *path, const char *name) {
    return keel_scope_get(s->tree, node_at(s, path), name, (keel_value){0});
}

double number_of(const stage *s, const char *path, const char *name) {
    keel_value value = symbol_of(s, path, name);
    require(value.type == KEEL_NUMBER || value.type == KEEL_BOOL);
    return value.number;
}

double x_of(const stage *s, const char *path) {
    return keel_node_world_position(s->world, node_at(s, path)).x;
}
