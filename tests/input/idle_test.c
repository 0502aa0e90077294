/* By the real clock, a picture is drawn only when it would differ from the last. */
#include "game.h"

#include "app/app.h"

#include <SDL.h>

#define SETTINGS \
    GAME_INPUT "symbols: {sky: 0, far: 5, glow: 1, slide: 0, speed: 0, red: 0, shown: 1}\n"

static game *with_shape(game *g, const char *shape) {
    test_write(g->folder, "config/main.yaml",
               test_format("scene:\n  Main:\n    background: = rgb(sky, 0, 0)\n"
                           "    children:\n"
                           "      eye: {position: '= vec3(0.3, 0.7, far)', camera: {}}\n"
                           "      sun: {light: {intensity: = glow}}\n"
                           "      box:\n"
                           "        position: = vec3(slide + time * speed, 0, 0)\n"
                           "        visible: = shown > 0\n"
                           "        model: {shape: %s, material: {color: '= rgb(red, 1, 1)'}}",
                           shape));
    require(keel_app_reload(g->app, (const char *[]){"config/main.yaml"}, 1));
    return g;
}

/* How many pictures are drawn in the frames that cover a few ticks. */
static uint64_t pictures_in_a_while(game *g) {
    const keel_loop_state *state = keel_loop_get_state(g->loop);
    uint64_t before = g->app->pictures, end = state->tick + 3;
    for (int frames = 0; frames < 3 || (!state->paused && state->tick < end); frames++) {
        require(keel_loop_step(g->loop));
        keel_loop_wait(g->loop);
    }
    return g->app->pictures - before;
}

static void put(game *g, const char *symbol, double number) {
    keel_tree *tree = keel_world_tree(g->world);
    require(keel_scope_put(tree, keel_tree_root(tree), symbol, keel_number(number)));
}

TEST(a_still_scene_is_drawn_again_only_for_a_change) {
    static const char *const symbols[] = {"sky", "far", "glow", "slide", "red", "shown"};
    game *g = with_shape(game_open(SETTINGS, NULL), "box");
    assert_true(pictures_in_a_while(g) > 0);
    assert_int_equal(pictures_in_a_while(g), 0);
    with_shape(g, "sphere");
    assert_true(pictures_in_a_while(g) > 0);
    for (size_t i = 0; i < KEEL_COUNT(symbols); i++) {
        assert_int_equal(pictures_in_a_while(g), 0);
        put(g, symbols[i], keel_same(symbols[i], "shown") ? 0 : 0.5);
        assert_true(pictures_in_a_while(g) > 0);
    }
    game_close(g);
}

TEST(a_paused_game_draws_nothing_new_but_every_virtual_frame_is_drawn) {
    game *g = with_shape(game_open(SETTINGS, NULL), "box");
    put(g, "speed", 0.1);
    assert_true(pictures_in_a_while(g) > 1);
    keel_loop_set_paused(g->loop, true);
    pictures_in_a_while(g);
    assert_int_equal(pictures_in_a_while(g), 0);
    put(g, "red", 1);
    assert_int_equal(pictures_in_a_while(g), 1);

    uint64_t before = g->app->pictures;
    for (int i = 0; i < 5; i++) keel_loop_advance(g->loop);
    assert_int_equal(g->app->pictures - before, 5);
    game_close(g);
}

TEST(a_window_is_drawn_again_when_it_is_uncovered_or_gets_a_new_renderer) {
    game *g = game_open_window(SETTINGS);
    while (pictures_in_a_while(g)) continue;
    SDL_PushEvent(&(SDL_Event){.window = {.type = SDL_WINDOWEVENT,
                                          .windowID = SDL_GetWindowID(SDL_GL_GetCurrentWindow()),
                                          .event = SDL_WINDOWEVENT_EXPOSED}});
    assert_true(pictures_in_a_while(g) > 0);
    require(game_reload(g, "window: {samples: 4}\n" SETTINGS));
    assert_true(pictures_in_a_while(g) > 0);
    game_close(g);
}
