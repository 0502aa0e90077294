#include "game.h"

#include "support/display.h"

const char *game_project(const char *settings) {
    const char *folder = test_folder();
    test_write(folder, "keel.yaml", settings);
    test_write(folder, "config/main.yaml",
               "scene:\n  Main:\n    children:\n      player:\n        position: = vec3(move_x, "
               "if(jump, 1, 0), if(jump_pressed, 1, 0) - if(jump_released, 1, 0))\n");
    return folder;
}

static void count(void *owner, const keel_loop_message *message) {
    game *g = owner;
    sightings *seen = message->stage == KEEL_STAGE_PAUSE ? &g->paused_frames : &g->ticks;
    seen->down += keel_action_down(g->world, "jump");
    seen->pressed += keel_action_pressed(g->world, "jump");
    seen->released += keel_action_released(g->world, "jump");
}

static game *start(const char *settings, keel_app_desc desc) {
    game *g = calloc(1, sizeof *g);
    require(g);
    desc.project = g->folder = game_project(settings);
    desc.diag = &g->diag;
    g->app = keel_app_create(&desc);
    assert_silent(&g->diag);
    g->world = keel_app_world(g->app);
    g->loop = keel_app_loop(g->app);
    keel_loop_listen(g->loop, KEEL_STAGE_PREFRAME | KEEL_STAGE_PAUSE, count, g);
    return g;
}

game *game_open(const char *settings, const char *script) {
    const char *folder = test_folder();
    if (script) test_write(folder, "play.yaml", script);
    const char *path = script ? test_format("%s/play.yaml", folder) : NULL;
    return start(settings, (keel_app_desc){.renderer = "null", .input = path});
}

game *game_open_window(const char *settings) {
    test_display();
    return start(test_format("name: Played\n%s", settings),
                 (keel_app_desc){.width = 101, .height = 101});
}

void game_close(game *g) {
    keel_app_destroy(g->app);
    assert_silent(&g->diag);
    keel_diag_clear(&g->diag);
    free(g);
}

bool game_reload(game *g, const char *settings) {
    test_write(g->folder, "keel.yaml", settings);
    return keel_app_reload(g->app, (const char *[]){"keel.yaml"}, 1);
}

keel_vec3 game_player(const game *g) {
    return keel_node_world_position(g->world, keel_find(g->world, (keel_node){0}, "player"));
}
