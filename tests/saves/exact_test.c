/* A run that is saved and loaded goes on as if it had not been. */
#include "saves/saves.h"

#include "app/replay/census.h"
#include "scene/world.h"

static const char script[] = "ticks:\n  20: {move_x: 0.5}\n  95: {jump: down}\n  100: {jump: tap}\n"
                             "  130: {jump: tap}\n  150: {move_x: -1}\n";

static const char *write_script(void) {
    const char *folder = test_folder();
    test_write(folder, "input.yaml", script);
    return test_format("%s/input.yaml", folder);
}

static play *start_chaos(uint32_t seed, const char *load) {
    return saves_start((keel_app_desc){
        .project = CHAOS_PROJECT, .game = keel_game, .seed = load ? NULL : &seed, .load = load});
}

static void close_chaos(play *game) {
    size_t errors = game->diag.errors;
    const char *said = play_heard(game);
    if (errors) test_fail(__FILE__, __LINE__, "%s", said);
    play_close(game);
}

TEST(random_runs_go_on_alike_from_a_save) {
    const char *folder = test_folder();
    for (uint32_t seed = 1; seed <= 25; seed++) {
        const char *half = test_format("%s/half-%u", folder, seed),
                   *whole = test_format("%s/whole-%u", folder, seed),
                   *again = test_format("%s/again-%u", folder, seed);
        play *first = start_chaos(seed, NULL);
        play_run(first, 100);
        require(keel_app_save(first->app, half));
        play *second = start_chaos(0, half);
        require(keel_app_save(second->app, again));
        assert_same_saves(half, again);
        first->world->viewer.framed =
            false; /* There is no camera, and it has framed an earlier tick. */
        assert_string_equal(play_drawn(first), play_drawn(second));

        play_run(first, 100);
        play_run(second, 100);
        require(keel_app_save(first->app, whole) && keel_app_save(second->app, again));
        assert_same_saves(whole, again);
        assert_string_equal(play_dump(first), play_dump(second));
        close_chaos(first);
        close_chaos(second);
    }
}

TEST(a_run_that_reloads_itself_in_every_tick_is_the_same_run) {
    const char *path = saves_path("quick.ksave");
    play *plain = start_chaos(77, NULL), *restless = start_chaos(77, NULL);
    for (int tick = 0; tick < 120; tick++) {
        play_run(plain, 1);
        play_run(restless, 1);
        require(keel_app_save(restless->app, path) && saves_load(restless, path));
        require(keel_app_save(plain->app, path)); /* A plug-in's hook for that writes its state. */
        /* The one has followed each change, and the other is made from scratch. */
        assert_int_equal(keel_census_hash(plain->app), keel_census_hash(restless->app));
        require(restless->world == keel_app_world(restless->app));
    }
    assert_string_equal(play_dump(plain), play_dump(restless));
    close_chaos(plain);
    close_chaos(restless);
}

/* 100 ticks, a save, a new process and 100 more, against 200. */
static void check_in_two_halves(const char *project, const char *seed, const char *input) {
    const char *half = saves_path("half"), *whole = saves_path("whole"),
               *again = saves_path("again");
#define RUN(...)                                                                              \
    assert_status(test_keel("run", project, "--renderer", "null", "--dump", "-", __VA_ARGS__, \
                            input ? "--input" : NULL, input),                                 \
                  0)                                                                          \
        .out
    const char *expected = RUN("--seed", seed, "--frames", "200", "--save", whole);
    const char *middle = RUN("--seed", seed, "--frames", "100", "--save", half);
    assert_string_equal(RUN("--load", half, "--ticks", "100", "--save", again), expected);
    assert_string_equal(RUN("--load", half, "--ticks", "0"), middle);
    assert_string_not_equal(middle, expected);
    assert_same_saves(whole, again);
}

static const char *copy_of(const char *folder) {
    const char *copy = test_folder();
    assert_status(
        test_finish(test_start(TEST_WORDS("cp", "-r", test_format("%s/.", folder), copy), NULL)),
        0);
    return copy;
}

static const char *chaos_with_its_c(void) {
    const char *project = copy_of(CHAOS_PROJECT);
    test_write(project, "src/chaos.c", test_read(KEEL_CHECKOUT, "tests/saves/chaos.c"));
    return project;
}

TEST(a_new_process_goes_on_from_a_save_and_its_input_script) {
    const char *project = chaos_with_its_c();
    for (int seed = 31; seed < 34; seed++)
        check_in_two_halves(project, test_format("%d", seed), write_script());
}

TEST(the_examples_go_on_from_a_save) {
    const char *folder = test_folder();
    test_write(folder, "walk.yaml",
               "ticks:\n  1: {move_x: 1}\n  45: {move_x: -0.5, move_y: 1}\n"
               "  90: {move_x: -1, move_y: -0.5}\n  140: {move_y: -1}\n");
    check_in_two_halves(copy_of(KEEL_CHECKOUT "/examples/coins"), "1",
                        test_format("%s/walk.yaml", folder));
    check_in_two_halves(KEEL_CHECKOUT "/examples/harbour", "2", NULL);
    check_in_two_halves(KEEL_CHECKOUT "/examples/campfire", "3", NULL);
}

/* The sample was made with `--seed 5 --frames 60`, and its dump 30 ticks later. */
TEST(a_save_of_version_1_loads_and_goes_on) {
    play *game = start_chaos(0, KEEL_CHECKOUT "/tests/saves/samples/version-1.ksave");
    play_run(game, 30);
    json_t *now = json_loads(play_dump(game), 0, NULL);
    json_t *then = json_load_file(KEEL_CHECKOUT "/tests/saves/samples/version-1.json", 0, NULL);
    assert_true(json_equal(now, then));
    json_decref(now);
    json_decref(then);
    close_chaos(game);
}
