/* Each step of docs/first-game.md does what it says. samples_test.c runs the page's commands. */
#include "docs/page.h"
#include "game/game.h"

/* A new game, with the listings from the top of the page to the end of this section. */
static const char *follow_through(const char *heading) {
    const char *project = game_new();
    page tutorial = page_read("docs/first-game.md");
    bool reached = false;
    for (size_t i = 0; i < tutorial.block_count; i++) {
        const block *listing = &tutorial.blocks[i];
        bool inside = keel_starts_with(listing->heading, heading);
        if (reached && !inside) break;
        reached = inside;
        if (*listing->name) require(block_apply(listing, project));
    }
    require(reached);
    return project;
}

static const char short_walk[] = "ticks: {1: {move_x: 1}, 27: {move_x: 0}}";

static size_t coins_left_after(const char *project, const char *script, int frames) {
    json_t *nodes = game_play(project, script, frames);
    size_t count = game_coins_left(nodes);
    json_decref(nodes);
    return count;
}

/* Where a node is that stands at `expression`, once the script has played. */
static double value_after(const char *project, const char *expression, const char *script,
                          int frames) {
    game_edit(project, "config/main.yaml", "      player: Player\n",
              test_format("      probe: {position: '= vec3(%s, 0, 0)'}\n      player: Player\n",
                          expression));
    json_t *nodes = game_play(project, script, frames);
    double value = game_x_of(nodes, "probe");
    json_decref(nodes);
    return value;
}

TEST(the_magnet_brings_a_coin_that_was_out_of_reach) {
    assert_int_equal(coins_left_after(game_new(), short_walk, 90), 8);
    assert_int_equal(coins_left_after(follow_through("1."), short_walk, 90), 7);
}

TEST(the_singleton_counts_the_coins) {
    const char *project = follow_through("2.");
    assert_near(value_after(project, "collected", game_lap(), GAME_LAP_TICKS), 8, 0);
    game_edit(project, "src/game.c", "keel_bind_singleton(context, KEEL_TYPE_OF(Score));", "");
    assert_contains(assert_status(game_run(project, 1), 1).err, "Coin");
}

TEST(the_event_reaches_the_score) {
    assert_near(value_after(follow_through("3."), "collected", short_walk, 90), 1, 0);
}

TEST(the_mediator_grows_the_player) {
    assert_near(value_after(follow_through("4."), "node(\"/player\").scale.x", short_walk, 90), 1.1,
                1e-6);
}

TEST(the_commands_wait_and_then_start_the_level_again) {
    const char *project = follow_through("5.");
    assert_int_equal(coins_left_after(project, game_lap(), GAME_LAP_TICKS + 60), 0);
    assert_int_equal(coins_left_after(project, game_lap(), GAME_LAP_TICKS + 180), 8);
    assert_near(value_after(project, "collected", game_lap(), GAME_LAP_TICKS + 180), 0, 0);
}

TEST(the_pages_script_takes_the_first_coin) {
    const char *project = follow_through("Test it");
    json_t *nodes = game_play(project, test_read(project, "walk.yaml"), 90);
    assert_null(json_object_get(nodes, "coin[0]"));
    assert_non_null(json_object_get(nodes, "coin[4]"));
    json_decref(nodes);
}
