/* What comes out of the device. */
#include <keel/keel.h>

#include "sound/listen.h"

#include <SDL.h>

#define HUM "sound: {use: tone.wav, loop: true}"

#define assert_loudness(sound, want_left, want_right) \
    do {                                              \
        heard heard_ = (sound);                       \
        assert_near(heard_.left, want_left, 0.03);    \
        assert_near(heard_.right, want_right, 0.03);  \
    } while (0)

static void set(play *game, const char *node, const char *field, keel_value value) {
    require(keel_node_set(game->world, play_node(game, node), field, value));
}

static heard hear_at(play *game, double x, double z) {
    set(game, "hum", "position", keel_vector(x, 0, z));
    return hear(game);
}

/* How many seconds of a tone at full volume come out from `start` until it is silent. */
static double seconds_heard(play *game, size_t start) {
    for (int i = 0; hear_from(game, mixed(game) + 4000, 0.05).left > 0; i++) require(i < 100);
    double span = (double)(mixed(game) - start) / 48000;
    return pow(hear_from(game, start, span).left, 2) * span;
}

TEST(a_sound_is_louder_when_nearer_and_on_the_cameras_side) {
    play *game = sound_open(SCENE EAR "   hum: {" HUM "}\n");
    assert_loudness(hear_at(game, 0, -5), 1, 1);
    assert_loudness(hear_at(game, 0, -20), 0.444, 0.444);
    assert_loudness(hear_at(game, 0, 40), 0.167, 0.167);
    assert_true(hear_at(game, 0, -100).left == 0);
    assert_loudness(hear_at(game, 5, 0), 0.447, 1.342);
    assert_loudness(hear_at(game, -5, 0), 1.342, 0.447);
    set(game, "ear", "rotation", keel_vector(0, 180, 0));
    assert_loudness(hear(game), 0.447, 1.342);
    set(game, "hum", "sound.everywhere", keel_bool(true));
    assert_loudness(hear_at(game, 500, 0), 1, 1);
    play_close(game);
}

TEST(loops_have_no_seam_and_stopping_does_not_click) {
    play *game = sound_open(SCENE EAR "   hum: {" HUM "}\n");
    hear(game);
    size_t start = mixed(game);
    heard loops = hear_from(game, start, 0.5);
    assert_loudness(loops, 1, 1);
    assert_near(loops.hertz, 440, 3);
    set(game, "hum", "sound.stopped", keel_bool(true));
    assert_true(hear(game).left == 0);
    assert_true(hear_from(game, start, (double)(mixed(game) - start) / 48000).jump < 0.07);
    set(game, "hum", "sound.stopped", keel_bool(false));
    set(game, "hum", "sound.pitch", keel_number(2));
    assert_near(hear(game).hertz, 880, 11);
    set(game, "hum", "visible", keel_bool(false));
    assert_true(hear(game).left == 0);
    set(game, "hum", "visible", keel_bool(true));
    assert_loudness(hear(game), 1, 1);
    keel_destroy(game->world, play_node(game, "hum"));
    assert_true(hear(game).left == 0);
    play_close(game);
}

TEST(a_sound_that_does_not_loop_plays_exactly_once) {
    play *game = sound_open(SCENE EAR "   beep: {sound: short.ogg}\n");
    play_run(game, 1);
    seconds_heard(game, 0);
    play_run(game, 60);
    assert_near(seconds_heard(game, 0), 0.5, 0.04);
    play_close(game);
}

TEST(long_music_streams_and_loops) {
    play *game = sound_open("scene: {Main: {sound: {use: long.ogg, loop: true, pitch: 4}}}");
    play_run(game, 1);
    heard twice = hear_from(game, mixed(game) + 4000, 2);
    assert_loudness(twice, 1, 1);
    assert_near(twice.hertz, 4 * 660, 5);
    play_close(game);
}

TEST(symbols_set_the_master_and_group_volumes) {
    play *game = play_start(
        sound_project("symbols: {master_volume: 0.5, music_volume: 0.5, effects_volume: 0}",
                      SCENE EAR "   hum: {" HUM "}\n"
                                "   tune: {sound: {use: tone.wav, loop: true, group: music,\n"
                                "                  volume: = 4 * master_volume}}\n"),
        "null");
    assert_loudness(hear(game), 0.5, 0.5);
    keel_scope_put(game->tree, keel_tree_root(game->tree), "music_volume", keel_number(0));
    assert_true(hear(game).left == 0);
    keel_scope_put(game->tree, keel_tree_root(game->tree), "effects_volume", keel_number(1));
    assert_loudness(hear(game), 0.5, 0.5);
    play_close(game);
}

TEST(a_one_shot_outlives_its_node_and_its_scene) {
    play *game = sound_open("sound: {Ding: {use: short.ogg, loop: true}}\n" SCENE EAR
                            "   coin: {position: [5, 0, 0]}\n Next: {}\n");
    keel_node coin = play_node(game, "coin");
    require(keel_play_sound(game->world, &(keel_sound_desc){.sound = "Ding", .node = coin}));
    keel_destroy(game->world, coin);
    play_run(game, 1);
    keel_change_scene(game->world, "Next");
    play_run(game, 2);
    assert_near(seconds_heard(game, 0), 0.5 * 0.2, 0.01);
    play_close(game);
}

TEST(a_pause_holds_nodes_sounds_but_not_one_shots) {
    play *game = sound_open(SCENE EAR "   hum: {" HUM "}\n");
    hear(game);
    keel_loop_set_paused(keel_app_loop(game->app), true);
    assert_true(hear(game).left == 0);
    size_t start = mixed(game);
    require(keel_play_sound(game->world,
                            &(keel_sound_desc){.sound = "tone.wav", .volume = &(float){2}}));
    play_run(game, 1);
    assert_near(seconds_heard(game, start), 0.1 * 4, 0.01);
    set(game, "hum", "sound.during_pause", keel_bool(true));
    assert_loudness(hear(game), 1, 1);
    set(game, "hum", "sound.during_pause", keel_bool(false));
    keel_loop_set_paused(keel_app_loop(game->app), false);
    assert_loudness(hear(game), 1, 1);
    play_close(game);
}

TEST(a_change_of_scene_fades_its_music_out) {
    play *game =
        sound_open("scene: {Main: {sound: {use: tone.wav, loop: true, fade: 0.6}}, Next: {}}");
    play_run(game, 1);
    assert_true(hear_from(game, 0, 0.1).left < 0.2);
    assert_loudness(hear_from(game, mixed(game) + 32000, 0.1), 1, 1);
    size_t start = mixed(game);
    keel_change_scene(game->world, "Next");
    play_run(game, 1);
    assert_true(seconds_heard(game, start) > 0.19);
    play_close(game);
}

TEST(a_reload_takes_in_fields_and_files_and_refuses_a_bad_one) {
    play *game = sound_open(SCENE EAR "   hum: {" HUM "}\n");
    hear(game);
    require(play_edit(game, MAIN_FILE,
                      SCENE EAR "   hum: {sound: {use: tone.wav, loop: true, volume: 0.5}}\n"));
    assert_loudness(hear(game), 0.5, 0.5);
    write_tone(game->folder, "tone.wav", 1000, 0.1);
    require(keel_app_reload(game->app, (const char *[]){"tone.wav"}, 1));
    assert_near(hear(game).hertz, 1000, 11);
    assert_false(play_edit(game, "tone.wav", "not a sound at all"));
    assert_contains(play_heard(game), "neither WAV nor Ogg");
    assert_near(hear(game).hertz, 1000, 11);
    play_close(game);
}

TEST(a_load_resumes_music_where_it_was_and_repeats_nothing) {
    play *game = sound_open(SCENE EAR "   beep: {sound: short.ogg}\n"
                                      "   tune: {sound: {use: long.ogg, pitch: 0.125}}\n");
    set(game, "tune", "sound.pitch", keel_number(8));
    for (int i = 0; i < 16; i++) keel_loop_tick(keel_app_loop(game->app));
    set(game, "tune", "sound.pitch", keel_number(0.125));
    for (int i = 0; i < 20; i++) keel_loop_tick(keel_app_loop(game->app));
    const char *path = test_format("%s/game.ksave", game->folder);
    require(keel_app_save(game->app, path));
    set(game, "tune", "sound.stopped", keel_bool(true));
    assert_true(hear(game).left == 0);
    size_t before = mixed(game);
    require(keel_app_load(game->app, path));
    assert_true(SDL_WasInit(SDL_INIT_AUDIO) && mixed(game) >= before);
    heard after = hear(game);
    assert_near(after.hertz, 110, 11);
    assert_near(after.left, 1, 0.06);
    play_close(game);
}

TEST(the_loudest_sounds_get_the_channels_and_the_rest_wait) {
    const char *folder = sound_project(
        "", SCENE EAR
        "   hum: {sound: {use: tone.wav, loop: true, volume: 0.5}}\n"
        "   crowd: {children: {one: {repeat: 40, sound: {use: mute.wav, loop: true}}}}\n");
    write_tone(folder, "mute.wav", 0, 0.1);
    play *game = play_start(folder, "null");
    assert_true(hear(game).left == 0);
    set(game, "hum", "sound.volume", keel_number(2));
    assert_loudness(hear(game), 2, 2);
    set(game, "hum", "sound.volume", keel_number(0.5));
    assert_true(hear(game).left == 0);
    set(game, "hum", "sound.everywhere", keel_bool(true));
    for (int i = 0; i < 2000; i++)
        require(keel_play_sound(game->world, &(keel_sound_desc){.sound = "mute.wav"}));
    assert_loudness(hear(game), 0.5, 0.5);
    set(game, "hum", "sound.everywhere", keel_bool(false));
    keel_destroy(game->world, play_node(game, "crowd"));
    hear(game);
    assert_loudness(hear(game), 0.5, 0.5);
    play_close(game);
}

TEST(two_engines_share_the_device) {
    play *first = sound_open(SCENE EAR "   hum: {" HUM "}\n");
    hear(first);
    play *second = play_start(first->folder, "null");
    set(second, "hum", "sound.pitch", keel_number(2));
    assert_near(hear(second).left, sqrt(2), 0.03);
    play_close(first);
    assert_near(hear(second).hertz, 880, 11);
    play_close(second);
    assert_false(SDL_WasInit(SDL_INIT_AUDIO));
}

TEST(a_handler_plays_a_sound_from_its_node) {
    play *game =
        sound_open(SCENE EAR "   coin:\n    position: [-5, 0, 0]\n"
                             "    on: {start: [{sound: {play: short.ogg, volume: = 1 / 2}}]}\n");
    play_run(game, 2);
    assert_near(seconds_heard(game, 0), 0.5 * 0.25 * 1.8, 0.02);
    play_close(game);
}

TEST(a_widgets_sound_has_no_place_unless_it_stands_in_the_world) {
    play *game =
        sound_open(SCENE "   ear: {camera: {}, position: [500, 0, 0]}\n"
                         "   menu: {interface: {}, children: {hum: {interface: {}, " HUM "}}}\n");
    assert_loudness(hear(game), 1, 1);
    set(game, "menu", "interface.anchor", keel_string("node"));
    assert_true(hear(game).left == 0);
    play_close(game);

    game = sound_open(SCENE "   ear: {camera: {}, position: [500, 0, 0]}\n"
                            "   ok: {interface: {}, on: {start: {sound: short.ogg}}}\n");
    play_run(game, 2);
    assert_near(seconds_heard(game, 0), 0.5, 0.02);
    play_close(game);
}
