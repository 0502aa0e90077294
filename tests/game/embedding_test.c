/* A game that is linked into a program with its own loop. */
#include "game/game.h"

#include <keel/keel.h>

typedef struct {
    int points;
} Score;
KEEL_TYPE(Score, KEEL_FIELD(points, .scoped = true));

typedef struct {
    int rate;
    Score *score;
} Mine;
KEEL_TYPE(Mine, KEEL_FIELD(rate), KEEL_INJECT(score, Score));

static void dig(keel_world *world, keel_node node, void *component) {
    (void)world, (void)node;
    Mine *mine = component;
    mine->score->points += mine->rate;
}

void keel_game(keel_context *context) {
    keel_bind_singleton(context, KEEL_TYPE_OF(Score));
    keel_bind_component(context, &(keel_component_desc){KEEL_TYPE_OF(Mine), .tick = dig});
}

static keel_app *open_app(const char *project, keel_diag *diag) {
    keel_app *app = keel_app_create(
        &(keel_app_desc){.project = project, .renderer = "null", .game = keel_game, .diag = diag});
    assert_silent(diag);
    require(app);
    return app;
}

static int points(const keel_app *app) {
    return ((const Score *)keel_get(keel_app_context(app), KEEL_TYPE_OF(Score)))->points;
}

TEST(two_apps_share_a_game_and_none_of_its_state) {
    const char *project = game_with("mine: {components: {Mine: {rate: 3}}}", "#error not compiled");
    keel_diag diag = {0};
    keel_app *first = open_app(project, &diag), *second = open_app(project, &diag);
    for (int i = 0; i < 4; i++) keel_loop_advance(keel_app_loop(first));
    keel_loop_advance(keel_app_loop(second));
    assert_int_equal(points(first), 12);
    keel_app_destroy(first);
    keel_loop_advance(keel_app_loop(second));
    assert_int_equal(points(second), 6);
    keel_app_destroy(second);
    assert_silent(&diag);
}

TEST(a_component_that_a_reload_adds_is_injected) {
    const char *project = game_with("mine: {}", "");
    keel_diag diag = {0};
    keel_app *app = open_app(project, &diag);
    game_edit(project, "config/main.yaml", "{}", "{components: {Mine: {rate: = points + 1}}}");
    require(keel_app_reload(app, TEST_WORDS("config/main.yaml"), 1));
    for (int i = 0; i < 3; i++) keel_loop_advance(keel_app_loop(app));
    assert_int_equal(points(app), 7);
    keel_app_destroy(app);
    assert_silent(&diag);
}

TEST(a_context_that_is_no_apps_takes_no_components) {
    keel_diag diag = {0};
    keel_context *context = keel_context_create(&(keel_context_desc){.diag = &diag});
    assert_false(keel_bind_component(context, &(keel_component_desc){.type = KEEL_TYPE_OF(Mine)}));
    assert_said(&diag, "keel_bind_component: the context is not an app's");
    keel_context_destroy(context);
    keel_diag_clear(&diag);
}
