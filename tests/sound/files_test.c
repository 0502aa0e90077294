/* Bad files, packs, and that hearing a game does not change it. */
#include <keel/keel.h>

#include "sound/listen.h"
#include "support/display.h"

#include <SDL.h>
#include <unistd.h>

#define GAME                                               \
    SCENE EAR "   hum: {position: '= vec3(time, 0, 0)',\n" \
              "         sound: {use: long.ogg, pitch: = 1 + time, stopped: = tick % 9 > 6}}\n"

static size_t read_file(const char *folder, const char *path, char *bytes, size_t room) {
    FILE *file = fopen(test_format("%s/%s", folder, path), "rb");
    require(file);
    size_t size = fread(bytes, 1, room, file);
    fclose(file);
    return size;
}

TEST(check_finds_bad_files_in_unused_configs_with_no_device) {
    const char *folder = sound_project("", "sound:\n A: text.wav\n B: cut.ogg\n C: holed.ogg\n"
                                           " D: cut.wav\n E: empty.wav\n F: tune.wav\n"
                                           " G: {use: tone.wav, near: 200}\n");
    char bytes[1 << 15];
    size_t size = read_file(folder, "long.ogg", bytes, sizeof bytes);
    test_write(folder, "text.wav", "this is no sound");
    test_write_bytes(folder, "cut.ogg", bytes, size - 100);
    bytes[size - 100] ^= 1;
    test_write_bytes(folder, "holed.ogg", bytes, size);
    test_write_bytes(folder, "cut.wav", bytes, read_file(folder, "tone.wav", bytes, 1000));
    write_tone(folder, "empty.wav", 440, 0);
    const char *said = assert_status(test_keel("check", folder), 1).err;
    assert_contains(said, "main.yaml:2:5: error: cannot play \"text.wav\": it is neither WAV nor");
    assert_contains(said, "\"cut.ogg\": it is cut short");
    assert_contains(said, "\"holed.ogg\": it is damaged");
    assert_contains(said, "\"cut.wav\": it is cut short");
    assert_contains(said, "cannot play \"empty.wav\"");
    assert_contains(said, "did you mean \"tone.wav\"");
    assert_contains(said, "\"near\" is beyond \"far\"");
    assert_int_not_equal(access(test_format("%s/.mixed", folder), F_OK), 0);
}

TEST(oggs_that_are_joined_are_refused_before_any_is_opened) {
    const char *folder = sound_project("", "sound: {A: many.ogg}\n");
    char bytes[1 << 15];
    size_t size = read_file(folder, "short.ogg", bytes, sizeof bytes);
    FILE *many = fopen(test_format("%s/many.ogg", folder), "wb");
    require(many);
    for (int i = 0; i < 100; i++) require(fwrite(bytes, 1, size, many) == size);
    require(fclose(many) == 0);
    assert_contains(assert_status(test_keel("check", folder), 1).err, "several files joined");
}

TEST(a_mangled_file_is_played_or_refused) {
    play *game = sound_open(SCENE EAR);
    uint64_t seed = 8;
    for (int i = 0; i < 200; i++) {
        char bytes[1 << 15];
        size_t size =
            read_file(game->folder, i % 4 ? "tone.wav" : "short.ogg", bytes, sizeof bytes);
        bytes[test_below(&seed, 43)] = (char)test_below(&seed, 256);
        const char *path = test_format("%d.wav", i);
        test_write_bytes(game->folder, path, bytes, i % 5 ? size : test_below(&seed, size));
        bool played = keel_play_sound(game->world, &(keel_sound_desc){.sound = path});
        play_run(game, 1);
        assert_int_equal(played, !strstr(play_heard(game), "cannot play"));
    }
    play_close(game);
}

TEST(a_misused_call_says_why) {
    play *game = sound_open("sound: {Ding: tone.wav, Blank: {}}\n" SCENE EAR);
    assert_false(keel_play_sound(game->world, NULL));
    assert_contains(play_heard(game), "keel_play_sound needs a `sound`");
    assert_false(keel_play_sound(game->world, &(keel_sound_desc){.sound = "Dong"}));
    assert_contains(play_heard(game), "did you mean \"Ding\"");
    assert_false(keel_play_sound(game->world, &(keel_sound_desc){.sound = "Blank"}));
    assert_contains(play_heard(game), "has no \"file\"");
    play_run(game, 2);
    assert_false(SDL_WasInit(SDL_INIT_AUDIO));
    play_close(game);
}

TEST(a_headless_run_opens_no_device) {
    play *game = sound_open(GAME);
    setenv("SDL_AUDIODRIVER", "dummy", true);
    require(keel_play_sound(game->world, &(keel_sound_desc){.sound = "tone.wav"}));
    play_run(game, 3);
    assert_false(SDL_WasInit(SDL_INIT_AUDIO));
    play_close(game);
}

TEST(a_pack_plays_its_sounds) {
    const char *folder = sound_project("", "scene: {Main: {sound: {use: long.ogg, loop: true}}}");
    const char *pack = test_format("%s/game.zip", test_folder());
    assert_status(test_keel("pack", folder, "-o", pack), 0);
    play *game = play_start(pack, "null");
    game->folder = folder;
    assert_near(hear(game).right, 1, 0.06);
    play_close(game);
}

/* Runs on from `load`, if there is one, and returns the path of the save at the end. */
static const char *run(const char *folder, const char *frames, const char *load) {
    const char *save = test_format("%s/end.ksave", test_folder());
    assert_status(test_keel("run", folder, "--renderer", "null", "--frames", frames, "--save", save,
                            load ? "--load" : NULL, load),
                  0);
    return save;
}

TEST(a_run_is_the_same_heard_or_not_saved_or_not_and_replays) {
    const char *folder = sound_project("", GAME);
    const char *tape = test_format("%s/run.krec", test_folder());
    const char *whole = run(folder, "40", NULL);
    const char *halves = run(folder, "20", run(folder, "20", NULL));
    assert_status(test_finish(test_start(TEST_WORDS("cmp", whole, halves), NULL)), 0);
    assert_status(
        test_keel("run", folder, "--renderer", "null", "--frames", "40", "--record", tape), 0);
    setenv("SDL_DISKAUDIOFILE", test_format("%s/no/such/device", folder), true);
    assert_status(test_finish(test_start(TEST_WORDS("cmp", whole, run(folder, "40", NULL)), NULL)),
                  0);
    unsetenv("SDL_AUDIODRIVER");
    assert_status(test_keel("run", folder, "--renderer", "null", "--replay", tape), 0);
}

TEST(check_finds_a_group_that_has_no_volume) {
    const char *folder =
        sound_project("symbols: {voices_volume: 1}", "sound:\n A: {use: tone.wav, group: voices}\n"
                                                     " B: {use: tone.wav, group: music}\n"
                                                     " C: {use: tone.wav, group: voice}\n");
    const char *said = test_keel("check", folder).err;
    assert_contains(said, "main.yaml:4:28: warning: this group does nothing");
    assert_contains(said, "did you mean \"voices_volume\"?");
    assert_null(strstr(said, "main.yaml:2"));
    assert_null(strstr(said, "main.yaml:3"));
}

TEST(a_window_with_no_audio_device_runs_and_says_nothing) {
    const char *folder = sound_project("window: {width: 64, height: 64}", GAME);
    const char *const *display = test_display();
    test_write(folder, ".alsa", ""); /* With this as its configuration, ALSA has no devices. */
    const char *const *settings =
        TEST_WORDS(display[0], display[1], display[2], display[3], "SDL_AUDIODRIVER=alsa",
                   test_format("ALSA_CONFIG_PATH=%s/.alsa", folder));
    test_process run =
        test_start(TEST_WORDS(KEEL_COMMAND, "run", folder, "--frames", "3"), settings);
    assert_string_equal(assert_status(test_finish(run), 0).err, "");
}
