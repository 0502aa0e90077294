/* Asking for saves and loads, and what becomes of files that are no good. */
#include "saves/saves.h"

#include "snapshot/encoding.h"
#include "vfs/disk.h"

#define COUNTING SCENE "   a: {symbols: {t: = tick, w: = wind}}\n"

/* Saves in tick 3 and loads in tick 5, once. */
static struct {
    const char *path;
    int starts, loads;
    keel_text told;
} script;

typedef struct {
    int ticks;
    keel_app *app;
} Saver;
KEEL_TYPE(Saver, KEEL_FIELD(ticks, .scoped = true), KEEL_INJECT(app, keel_app));

static void save_or_load(keel_world *world, keel_node node, void *component) {
    (void)world, (void)node;
    Saver *saver = component;
    if (saver->ticks == 2) require(keel_app_save(saver->app, script.path));
    if (saver->ticks == 4 && !script.loads++) require(keel_app_load(saver->app, script.path));
    saver->ticks++;
}

static void on_saved(keel_context *context, void *self, const void *event) {
    (void)context, (void)self;
    keel_text_format(&script.told, "saved %d;", ((const keel_saved *)event)->succeeded);
}

static void on_loaded(keel_context *context, void *self, const void *event) {
    (void)context, (void)self;
    keel_text_format(&script.told, "loaded %d;", ((const keel_loaded *)event)->succeeded);
}

static void on_started(keel_context *context, void *self, const void *event) {
    (void)context, (void)self, (void)event;
    script.starts++;
}

static void saving_game(keel_context *context) {
    keel_bind_component(context, &(keel_component_desc){KEEL_TYPE_OF(Saver), .tick = save_or_load});
    keel_listen(context, KEEL_TYPE_OF(keel_saved), on_saved, NULL);
    keel_listen(context, KEEL_TYPE_OF(keel_loaded), on_loaded, NULL);
    keel_listen(context, KEEL_TYPE_OF(keel_started), on_started, NULL);
}

static play *start_saver(const char *path) {
    script.path = path;
    script.starts = script.loads = 0;
    return saves_start(
        (keel_app_desc){.project = play_project("", SCENE "   a: {components: {Saver: {}}}\n"),
                        .game = saving_game});
}

TEST(a_request_from_a_tick_waits_for_its_end) {
    play *game = start_saver(saves_path("quick.ksave"));
    play_run(game, 5);
    game->tree = keel_world_tree(game->world);
    assert_near(play_symbol(game, "a", "ticks"), 3, 0);
    assert_int_equal(keel_loop_get_state(keel_app_loop(game->app))->tick, 3);
    play_run(game, 3);
    assert_near(play_symbol(game, "a", "ticks"), 6, 0);
    assert_string_equal(keel_text_get(&script.told), "saved 1;loaded 1;");
    assert_int_equal(script.starts, 1);
    keel_text_free(&script.told);
    play_close(game);
}

TEST(the_game_hears_of_a_request_that_failed) {
    play *game = start_saver(saves_path("no-folder/quick.ksave"));
    play_run(game, 6);
    assert_near(play_symbol(game, "a", "ticks"), 6, 0);
    assert_string_equal(keel_text_get(&script.told), "saved 0;loaded 0;");
    const char *said = play_heard(game);
    assert_contains(said, "quick.ksave: error: cannot write it: no such file");
    assert_contains(said, "quick.ksave: warning: cannot read it: no such file");
    keel_text_free(&script.told);
    play_close(game);
}

static void check_refusal(play *game, const void *bytes, size_t size, const char *reason) {
    const char *folder = test_folder(), *before = play_dump(game);
    test_write_bytes(folder, "bad", bytes, size);
    assert_false(keel_app_load(game->app, test_format("%s/bad", folder)));
    assert_contains(play_heard(game), reason);
    require(keel_world_tree(game->world) == game->tree);
    assert_string_equal(play_dump(game), before);
}

TEST(a_damaged_or_newer_file_is_refused_with_the_reason) {
    const char *path = saves_path("good");
    play *game =
        saves_start((keel_app_desc){.project = play_project("symbols: {wind: 1}", COUNTING)});
    require(keel_app_save(game->app, path));
    play_run(game, 2);
    keel_text good = {0};
    require(keel_disk_read(path, &good) == 0);
    check_refusal(game, "", 0, "it is empty");
    check_refusal(game, "scene: {}", 9, "it is not a saved game");
    check_refusal(game, good.bytes, 12, "it is cut short");
    check_refusal(game, good.bytes, good.size - 1, "it is cut short");
    good.bytes[good.size / 2] ^= 1;
    check_refusal(game, good.bytes, good.size, "its checksum does not match");
    good.bytes[8] = 2;
    check_refusal(game, good.bytes, good.size,
                  "format version 2, and this Keel reads up to version 1");
    keel_text_free(&good);
    assert_false(keel_app_load(game->app, test_folder()));
    assert_contains(play_heard(game), "it is not a plain file");
    play_close(game);
}

static void list_data(keel_datum *datum, keel_datum **all, size_t *count) {
    if (all) all[*count] = datum;
    ++*count;
    for (keel_datum *at = (keel_datum *)keel_first(datum); at; at = at->next)
        list_data(at, all, count);
}

static void spoil(keel_datum *datum, const keel_datum *other, uint64_t *seed) {
    const keel_value odd[] = {keel_number(NAN),
                              keel_number(-1),
                              keel_string(""),
                              keel_bool(true),
                              keel_node_value((keel_scope){(uint32_t)test_below(seed, 40), 1}),
                              {0}};
    if (datum->form == KEEL_DATUM_UNSIGNED) {
        datum->whole =
            test_below(seed, 4) ? test_below(seed, 20) : UINT64_MAX >> test_below(seed, 40);
    } else if (test_below(seed, 3) == 0 && datum->name && other->name) {
        datum->name = other->name;
    } else {
        datum->form = KEEL_DATUM_VALUE;
        datum->value = test_below(seed, 2) ? keel_get_value(other, NULL)
                                           : odd[test_below(seed, KEEL_COUNT(odd))];
    }
}

TEST(nonsense_with_a_right_checksum_is_refused_or_run) {
    const char *folder = test_folder(), *path = test_format("%s/odd", folder);
    keel_text good = {0};
    require(keel_disk_read(KEEL_CHECKOUT "/tests/saves/samples/version-1.ksave", &good) == 0);
    play *game = saves_start((keel_app_desc){.project = CHAOS_PROJECT, .game = keel_game});
    size_t loaded = 0, tries = 300;
    for (uint64_t seed = 1, round = 0; round < tries; round++) {
        keel_snapshot *snapshot = keel_snapshot_decode(good.bytes, good.size, path, NULL);
        size_t count = 0, listed = 0;
        list_data(&snapshot->root, NULL, &count);
        keel_datum **all = keel_alloc(count, sizeof *all);
        list_data(&snapshot->root, all, &listed);
        for (int i = 0; i < 6; i++)
            spoil(all[1 + test_below(&seed, count - 1)], all[test_below(&seed, count)], &seed);
        keel_text bytes = {0};
        keel_snapshot_encode(snapshot, &bytes);
        test_write_bytes(folder, "odd", bytes.bytes, bytes.size);
        loaded += saves_load(game, path);
        play_run(game, 2);
        play_heard(game);
        keel_text_free(&bytes);
        free((void *)all);
        keel_snapshot_destroy(snapshot);
    }
    assert_in_range(loaded, tries / 10, tries - tries / 10);
    keel_text_free(&good);
    play_close(game);
}

TEST(the_command_saves_when_it_is_interrupted_and_keeps_what_was_set) {
    const char *project = play_project("symbols: {wind: 1}", COUNTING), *path = saves_path("s");
    test_process running =
        test_start_keel("run", project, "--renderer", "null", "--set", "wind=42", "--save", path);
    test_await(&running, "keel: running");
    assert_status(test_stop(running, SIGTERM), 0);
    assert_contains(test_keel("run", project, "--load", path, "--ticks", "1", "--dump", "-").out,
                    "\"w\": 42");
    assert_contains(
        test_keel("run", project, "--load", path, "--set", "wind=7", "--ticks", "1", "--dump", "-")
            .out,
        "\"w\": 7");
    assert_status(test_keel("run", project, "--load", path, "--replay", path), 2);
}

TEST(a_load_that_is_refused_ends_the_command_and_spares_the_save) {
    const char *project = play_project("symbols: {wind: 1}", COUNTING), *folder = test_folder();
    const char *path = test_format("%s/s", folder);
    test_write(folder, "s", "precious");
    test_outcome run = test_keel("run", project, "--load", path, "--save", path, "--ticks", "1");
    assert_contains(assert_status(run, 1).err, "s: error: it is not a saved game");
    assert_string_equal(test_read(folder, "s"), "precious");
}

TEST(a_recording_keeps_the_save_that_it_began_from) {
    const char *project = play_project("symbols: {wind: 1}", COUNTING), *path = saves_path("s");
    const char *tape = saves_path("tape");
    assert_status(test_keel("run", project, "--set", "wind=3", "--ticks", "9", "--save", path), 0);
    const char *dump = assert_status(test_keel("run", project, "--load", path, "--ticks", "5",
                                               "--record", tape, "--dump", "-"),
                                     0)
                           .out;
    assert_int_equal(remove(path), 0);
    test_outcome replay =
        test_keel("run", project, "--replay", tape, "--renderer", "null", "--dump", "-");
    assert_string_equal(assert_status(replay, 0).out, dump);
}

TEST(saves_have_a_folder_among_the_players_data) {
    const char *home = test_folder();
    setenv("XDG_DATA_HOME", home, 1);
    play *game =
        saves_start((keel_app_desc){.project = play_project("name: A/B", SCENE "   a: {}\n")});
    const char *path = keel_app_save_path(game->app, "one.ksave");
    assert_string_equal(path, test_format("%s/A_B/one.ksave", home));
    assert_true(keel_app_save(game->app, path) && saves_load(game, path));
    assert_null(keel_app_save_path(game->app, "../one"));
    assert_contains(play_heard(game), "a file's name, with no folder");
    play_close(game);
}
