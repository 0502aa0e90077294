/* Where clips put a bone, as a node that hangs from it shows. */
#include "arm.h"

#include "app/snapshot/snapshot.h"
#include "base/text.h"
#include "scene/kinds.h"
#include "support/command.h"

#define assert_tip(game, x, y) assert_at(game, "arm/tip", x, y, 0)

static void set_root(play *game, const char *name, keel_value value) {
    require(keel_scope_put(game->tree, keel_tree_root(game->tree), name, value));
}

static void assert_plays(const char *animation, int ticks, double x, double y) {
    play *game = play_start(arm_project(test_format(SCENE ARM("%s"), animation)), "null");
    play_run(game, ticks);
    assert_tip(game, x, y);
    play_close(game);
}

TEST(curves_are_linear_stepped_cubic_or_spherical) {
    assert_plays("Slide", 3, 5.2, 0);
    assert_plays("Steps", 4, 4, 0);
    assert_plays("Steps", 6, 8, 0);
    assert_plays("Ease", 2, 4 + 4 * (3 * 0.04 - 2 * 0.008), 0);
    assert_plays("Swing", 2, 4 * cos(M_PI / 10), 4 * sin(M_PI / 10));
    assert_plays("3", 0, 4, 4);
}

TEST(a_clip_loops_holds_and_takes_a_speed_weight_and_offset) {
    assert_plays("Slide", 13, 5.2, 0);
    assert_plays("{clip: Slide, loop: false}", 13, 8, 0);
    assert_plays("{clip: Slide, speed: 2}", 3, 6.4, 0);
    assert_plays("{clip: Slide, speed: 1001}", 3, 5.2, 0);
    assert_plays("{clip: Slide, speed: -1}", 13, 6.8, 0);
    assert_plays("{clip: Slide, speed: -1, loop: false}", 3, 6.8, 0);
    assert_plays("{clip: Up, weight: = time}", 3, 4, 1.2);
    assert_plays("{clip: Slide, offset: 7.5}", 1, 6.4, 0);
    assert_plays("{clip: Slide, speed: 0, loop: false, offset: = 2 - time}", 15, 6, 0);
}

#define NAMED(speed)                             \
    "animation:\n Glide: {params: {pace: " speed \
    "}, clip: Slide, speed: = pace}\n Up: {clip: Reach}\n"

static void assert_named_plays(const char *animation, double x, double y) {
    play *game =
        play_start(arm_project(test_format(NAMED("1.0") SCENE ARM("%s"), animation)), "null");
    play_run(game, 3);
    assert_tip(game, x, y);
    play_close(game);
}

TEST(use_names_a_config_and_a_bare_name_a_clip) {
    assert_named_plays("{use: Glide}", 5.2, 0);
    assert_named_plays("{use: Glide, with: {pace: = n + 2}}", 6.4, 0);
    assert_named_plays("{use: Glide, clip: Steps, offset: 0.4}", 8, 0);
    assert_named_plays("{use: Up}", 6, 0);
    assert_named_plays("Up", 4, 4);
    const char *folder = arm_project(NAMED("1.0") SCENE ARM("Glide"));
    assert_contains(assert_status(test_keel("check", folder), 1).err, "animation: {use: Glide}");
}

TEST(an_edit_of_a_named_animation_does_not_start_it_again) {
    play *game = play_start(arm_project(NAMED("1.0") SCENE ARM("{use: Glide}")), "null");
    play_run(game, 3);
    require(play_edit(game, MAIN_FILE, NAMED("2.0") SCENE ARM("{use: Glide}")));
    play_run(game, 1);
    assert_tip(game, 6, 0);
    play_close(game);
}

TEST(a_bare_clip_keeps_the_other_fields_that_it_inherits) {
    play *game = play_start(
        arm_project("actor:\n Arm:\n  model: arm.kmesh\n  animation: {sequence: [Up], speed: 2}\n"
                    "  children: {tip: {bone: hand}}\n" SCENE
                    "   arm: {use: Arm, animation: Slide}\n"),
        "null");
    play_run(game, 3);
    assert_tip(game, 6.4, 0);
    play_close(game);
}

TEST(a_layer_moves_only_what_its_clip_and_mask_have) {
    assert_plays("{clip: Up, layers: [Reach]}", 1, 6, 4);
    assert_plays("{clip: Up, layers: [{clip: Slide, weight: 0.5}]}", 5, 5, 2);
    assert_plays("{clip: Up, layers: [{clip: Slide, mask: hand}]}", 5, 4, 4);
    assert_plays("{layers: [{clip: Reach, mask: upper}]}", 5, 6, 0);
}

TEST(a_sequence_plays_its_steps_in_turn) {
    const char *steps = "{sequence: [{clip: Slide, times: 2}, Up], fade: 0, loop: %s}";
    assert_plays(test_format(steps, "true"), 15, 6, 0);
    assert_plays(test_format(steps, "true"), 25, 4, 4);
    assert_plays(test_format(steps, "true"), 33, 5.2, 0);
    assert_plays(test_format(steps, "false"), 33, 4, 4);
    assert_plays("{sequence: [Up, {clip: Slide, loop: true}]}", 45, 6, 0);
    assert_plays("{sequence: [{clip: Up, speed: 4}, Slide], fade: 0}", 3, 4.2, 0);
}

TEST(a_clip_that_an_expression_chooses_cross_fades_even_when_interrupted) {
    play *game = arm_open(ARM("{clip: = mood, fade: 0.4}"));
    set_root(game, "mood", keel_string("Up"));
    play_run(game, 1);
    assert_tip(game, 4, 4);
    set_root(game, "mood", keel_string("Reach"));
    play_run(game, 2);
    assert_tip(game, 4.5, 3);
    set_root(game, "mood", keel_string(""));
    play_run(game, 1);
    assert_tip(game, 5, 2);
    play_run(game, 1);
    assert_tip(game, 4 + 1.5 * 0.75, 0.75);
    play_run(game, 3);
    assert_tip(game, 4, 0);
    play_close(game);
}

TEST(c_plays_restarts_and_asks) {
    play *game = arm_open(ARM("{fade: 0, layers: [{fade: 0}]}"));
    keel_node arm = play_node(game, "arm");
    assert_null(keel_node_playing(game->world, arm, 0).clip);
    for (int round = 0; round < 2; round++) {
        require(keel_play(game->world, arm, &(keel_play_desc){"Slide", .once = true}));
        play_run(game, 5);
        assert_tip(game, 6, 0);
    }
    require(keel_play(game->world, arm, &(keel_play_desc){"Reach", .layer = 1}));
    play_run(game, 7);
    assert_tip(game, 10, 0);
    keel_playing playing = keel_node_playing(game->world, arm, 0);
    assert_string_equal(playing.clip, "Slide");
    require(playing.finished && playing.time == 1 && playing.length == 1);

    require(!keel_play(game->world, arm, &(keel_play_desc){.clip = "Slid"}));
    assert_contains(play_heard(game), "did you mean \"Slide\"?");
    require(!keel_play(game->world, arm, &(keel_play_desc){"Up", .layer = 2}));
    assert_contains(play_heard(game), "the last is 1");
    require(!keel_play(game->world, play_node(game, "arm/tip"), NULL));
    assert_contains(play_heard(game), "a model and an animation");
    play_close(game);
}

typedef struct {
    keel_world *world;
    keel_text heard;
} Listener;
KEEL_OPAQUE(Listener);

static void on_end(keel_context *context, void *self, const void *event) {
    (void)context;
    Listener *listener = self;
    const keel_clip_ended *end = event;
    keel_text_format(&listener->heard, "%s %g%s;", end->clip, keel_world_time(listener->world),
                     end->finished ? " finished" : "");
    if (end->finished) keel_destroy(listener->world, end->node);
}

TEST(each_end_is_an_event_in_its_own_tick) {
    play *game = arm_open(ARM("{sequence: [{clip: Slide, times: 2}, Up], loop: false}"));
    Listener listener = {.world = game->world};
    keel_context *context = keel_app_context(game->app);
    keel_bind_value(context, KEEL_TYPE_OF(Listener), &listener);
    require(keel_listen(context, KEEL_TYPE_OF(keel_clip_ended), on_end, &listener));
    play_run(game, 40);
    assert_string_equal(keel_text_get(&listener.heard), "Slide 1;Slide 2;Up 3 finished;");
    require(!play_has(game, "arm"));
    keel_text_free(&listener.heard);
    play_close(game);
}

TEST(an_end_reaches_those_that_listen_to_a_view_on_its_node) {
    play *game =
        arm_open(ARM("{clip: Slide, loop: false}\n    light: {}") "   other: {model: arm.kmesh, "
                                                                  "animation: Up}\n");
    Listener listener = {.world = game->world};
    keel_context *context = keel_app_context(game->app);
    keel_bind_value(context, KEEL_TYPE_OF(Listener), &listener);
    void *view = keel_node_component(game->world, play_node(game, "arm"), KEEL_TYPE_OF(keel_light));
    require(keel_listen_to_view(context, view, KEEL_TYPE_OF(keel_clip_ended), on_end, &listener));
    play_run(game, 25);
    assert_string_equal(keel_text_get(&listener.heard), "Slide 1 finished;");
    keel_text_free(&listener.heard);
    play_close(game);
}

TEST(a_node_on_a_bone_has_its_own_place_and_children) {
    play *game =
        arm_open("   arm:\n    model: arm.kmesh\n    position: [0, 0, 1]\n    scale: 2\n"
                 "    animation: {clip: Swing, loop: false}\n    children:\n"
                 "     tip:\n      bone: = if(n > 0, 'flag', 'hand')\n"
                 "      position: [1, 0, 0]\n      children: {end: {position: [1, 0, 0]}}\n"
                 "   still: {model: arm.kmesh, children: {tip: {bone: hand}}}\n");
    assert_at(game, "still/tip", 4, 0, 0);
    assert_at(game, "arm/tip/end", 12, 0, 1);
    play_run(game, 10);
    assert_at(game, "arm/tip/end", 0, 12, 1);
    set_root(game, "n", keel_number(1));
    play_run(game, 1);
    assert_at(game, "arm/tip", -8, 0, 1);
    play_close(game);
}

TEST(a_reload_keeps_the_time_and_takes_in_the_rest) {
    play *game = arm_open(ARM("Slide"));
    play_run(game, 3);
    require(play_edit(game, MAIN_FILE, SCENE ARM("{clip: Slide, speed: 2}")));
    play_run(game, 1);
    assert_tip(game, 6, 0);
    require(!play_edit(game, MAIN_FILE, SCENE ARM("Down")));
    assert_contains(play_heard(game), "no clip \"Down\"");
    require(play_edit(game, MAIN_FILE, SCENE ARM("{clip: Up, fade: 0}")));
    play_draw(game, 1);
    assert_tip(game, 4, 4);
    require(play_edit(game, MAIN_FILE, SCENE ARM("null")));
    play_run(game, 1);
    assert_tip(game, 4, 0);
    play_close(game);
}

TEST(a_snapshot_keeps_a_cross_fade) {
    play *game = arm_open(ARM("{clip: Up, fade: 0.4}"));
    play_run(game, 1);
    require(keel_play(game->world, play_node(game, "arm"), &(keel_play_desc){.clip = "Slide"}));
    play_run(game, 1);
    keel_snapshot *snapshot = keel_app_take(game->app, &game->diag);
    play_run(game, 7);
    require(snapshot && keel_app_restore(game->app, snapshot, &game->diag));
    assert_tip(game, 4.1, 3);
    play_run(game, 1);
    assert_tip(game, 4.4, 2);
    keel_snapshot_destroy(snapshot);
    play_close(game);
}

TEST(check_lists_the_names_that_a_model_has) {
    const char *folder =
        arm_project("actor:\n Spare:\n  model: arm.kmesh\n"
                    "  animation: {sequence: [Up, Swign], mask: leg, morphs: {Lif: 1}}\n"
                    "  children: {hat: {bone: head}}\n" SCENE ARM(
                        "= mood + 'r'") "   ghost: {animation: Up}\n   loose: {bone: hand}\n");
    const char *said = assert_status(test_keel("check", folder), 1).err;
    assert_contains(said, "main.yaml:4:30: error: the model has no clip \"Swign\" (it has Slide, "
                          "Steps, Ease, Up, Swing, Reach, Hoist, Nod, Leave); did you mean");
    assert_contains(said, "no bone \"leg\" (it has upper, hand, flag, face)");
    assert_contains(said, "no bone \"head\"");
    assert_contains(said, "no morph target \"Lif\" (it has Lift)");
    assert_contains(said, "no clip \"Slider\"");
    assert_contains(said, "this has no model");
    assert_contains(said, "the parent has no model");
}

TEST(an_unknown_clip_at_run_time_is_reported_once) {
    play *game = arm_open(ARM("= mood"));
    play_run(game, 1);
    set_root(game, "mood", keel_string("Sulk"));
    play_run(game, 1);
    assert_contains(play_heard(game), "no clip \"Sulk\"");
    play_run(game, 5);
    assert_tip(game, 4, 0);
    play_close(game);
}

TEST(view_plays_the_clip_that_it_is_given) {
    const char *model = test_format("%s/arm.kmesh", arm_project(""));
    assert_status(test_keel("view", model, "--animation", "Up", "--renderer=null", "--frames=2"),
                  0);
    test_outcome refused =
        test_keel("view", model, "--animation", "Down", "--renderer=null", "--frames=2");
    assert_contains(assert_status(refused, 1).err, "it has Slide");
}
