/* What a game's C adds to handlers, and hears from them. */
#include <keel/keel.h>

#include "support/play.h"

typedef struct {
    int points;
    double heard;
    keel_command_id fade;
    int cancels;
} Score;
KEEL_TYPE(Score, KEEL_FIELD(points, .scoped = true), KEEL_FIELD(heard),
          KEEL_FIELD_AS(fade, keel_command_id), KEEL_FIELD(cancels));

typedef struct {
    keel_node node, other;
    int damage;
} Hurt;
KEEL_TYPE(Hurt, KEEL_FIELD(node), KEEL_FIELD(other), KEEL_FIELD(damage, .initial = 1));

typedef struct {
    keel_node node;
    float to;
} Fade;
KEEL_TYPE(Fade, KEEL_FIELD(node), KEEL_FIELD(to, .shorthand = true));

static Score *score_of(keel_context *context) { return keel_get(context, KEEL_TYPE_OF(Score)); }

static void fade(keel_context *context, void *self, const void *event) {
    (void)self;
    const Fade *action = event;
    keel_node_set_position(keel_get(context, KEEL_TYPE_OF(keel_world)), action->node,
                           (keel_vec3){action->to, 0, 0});
    score_of(context)->fade = keel_command_retain(context);
}

static void count_cancel(keel_context *context, void *self, const void *event) {
    (void)self, (void)event;
    score_of(context)->cancels++;
}

static void hear_named(keel_context *context, void *self, const void *event) {
    (void)self;
    score_of(context)->heard += keel_event_field(event, "stars").number;
}

static void hear_hurt(keel_context *context, void *self, const void *event) {
    (void)self;
    score_of(context)->heard += 100 * ((const Hurt *)event)->damage;
}

static void bind_game(keel_context *context) {
    keel_bind_singleton(context, KEEL_TYPE_OF(Score));
    keel_bind_event(context, "hurt", KEEL_TYPE_OF(Hurt));
    keel_bind_action(
        context, &(keel_action_desc){"fade", KEEL_TYPE_OF(Fade), fade, .on_cancel = count_cancel});
    keel_listen(context, KEEL_TYPE_OF(keel_named_event), hear_named, NULL);
    keel_listen(context, KEEL_TYPE_OF(Hurt), hear_hurt, NULL);
}

static play *open_game(const char *config) {
    play *game =
        play_app((keel_app_desc){play_project("", config), .renderer = "null", .game = bind_game});
    assert_silent(&game->diag);
    return game;
}

static Score *score(const play *game) { return score_of(keel_app_context(game->app)); }

TEST(c_and_yaml_hear_and_send_each_others_events) {
    play *game = open_game("event: {won: {fields: {stars: 3}}}\n" SCENE
                           "   x:\n    on:\n     start: [send: won, send: {event: hurt, with: "
                           "{damage: 2}}]\n"
                           "     hurt: {set: {points: = points + damage}}\n"
                           "     won: {set: {points: = points + 10 * stars}}\n");
    play_run(game, 1);
    assert_near(score(game)->heard, 203, 0);
    assert_int_equal(score(game)->points, 32);

    score(game)->points = 100;
    keel_node_send(game->world, play_node(game, "x"), KEEL_TYPE_OF(Hurt), &(Hurt){.damage = 5});
    keel_named_event won = {.name = "won"};
    keel_node_send(game->world, (keel_node){0}, KEEL_TYPE_OF(keel_named_event), &won);
    assert_int_equal(score(game)->points, 135);

    won.name = "wno";
    keel_node_send(game->world, (keel_node){0}, KEEL_TYPE_OF(keel_named_event), &won);
    assert_contains(play_heard(game), "there is no event \"wno\"; did you mean \"won\"?");
    play_close(game);
}

static const char fading[] = SCENE "   x: {on: {start: [fade: = points + 4, set: {points: 1}]}}\n";

TEST(a_handler_waits_for_a_retained_action_through_a_save) {
    play *game = open_game(fading);
    play_run(game, 5);
    assert_at(game, "x", 4, 0, 0);
    require(keel_app_save(game->app, test_format("%s/slot", game->folder)));
    require(keel_app_load(game->app, test_format("%s/slot", game->folder)));
    play_run(game, 5);
    assert_int_equal(score(game)->points, 0);
    require(keel_command_release(keel_app_context(game->app), score(game)->fade));
    play_run(game, 1);
    assert_int_equal(score(game)->points, 1);
    play_close(game);
}

TEST(a_failed_action_ends_its_handler) {
    play *game = open_game(fading);
    play_run(game, 1);
    require(keel_command_fail(keel_app_context(game->app), score(game)->fade));
    play_run(game, 3);
    assert_int_equal(score(game)->points, 0);
    play_close(game);
}

TEST(an_action_is_cancelled_when_its_node_goes) {
    play *game = open_game(fading);
    play_run(game, 1);
    keel_destroy(game->world, play_node(game, "x"));
    play_run(game, 1);
    assert_int_equal(score(game)->cancels, 1);
    play_close(game);
}
