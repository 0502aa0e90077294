/* Pausing, stepping and restarting the game from the editor, and timing its frames. */
#include "editor/desk.h"
#include "support/command.h"

#define TWO_SCENES SCENE "   a: {position: \"= vec3(tick, 0, 0)\"}\n Cave: {children: {bat: {}}}\n"

static const char *clock_says(desk *at, const char *key) {
    return desk_text(desk_at(desk_call(at, "state", "{}"), "clock"), key);
}

static void count_message(void *owner, const keel_loop_message *message) {
    (void)message;
    ++*(int *)owner;
}

TEST(a_step_is_one_tick_and_the_game_hears_of_one_pause) {
    desk *at = desk_open(TWO_SCENES);
    int heard = 0;
    keel_loop_listen(at->editor->app->loop, KEEL_STAGE_PAUSE_START | KEEL_STAGE_PAUSE_END,
                     count_message, &heard);
    desk_run(at, 2);
    assert_json(desk_call(at, "run/step", "{}"), "tick", "3");
    desk_run(at, 5);
    assert_json(desk_call(at, "run/step", "{'ticks': 4}"), "tick", "7");
    assert_json(desk_call(at, "nodes/get", "{'node': 'a'}"), "sections.0.values.0.value",
                "[7,0,0]");
    assert_int_equal(heard, 1);
    assert_json(desk_call(at, "run/set", "{'paused': false}"), "paused", "false");
    desk_run(at, 1);
    assert_string_equal(clock_says(at, "tick"), "8");
    desk_close(at);
}

TEST(a_restart_keeps_the_editors_pause_and_scale_but_not_the_games) {
    desk *at = desk_open(TWO_SCENES);
    desk_run(at, 3);
    keel_loop_set_paused(at->editor->app->loop, true);
    desk_call(at, "run/set", "{'time_scale': 0.5}");
    json_t *clock = desk_call(at, "run/restart", "{}");
    assert_json(clock, "tick", "0");
    assert_json(clock, "paused", "false");
    assert_json(clock, "time_scale", "0.5");
    desk_call(at, "run/set", "{'paused': true}");
    assert_json(desk_call(at, "run/restart", "{}"), "paused", "true");
    desk_close(at);
}

TEST(a_chosen_scene_is_the_one_that_restarts) {
    desk *at = desk_open(TWO_SCENES);
    assert_json(desk_call(at, "run/scenes", "{}"), "scenes", "['Cave','Main']");
    desk_call(at, "run/restart", "{'scene': 'Cave'}");
    assert_json(desk_call(at, "run/restart", "{}"), "scene", "Cave");
    assert_json(desk_call(at, "nodes/list", "{}"), "rows.1.key", "bat");
    desk_close(at);
}

TEST(a_refused_request_leaves_the_run_as_it_was) {
    desk *at = desk_open(TWO_SCENES);
    desk_run(at, 2);
    assert_contains(desk_refusal(at, "run/restart", "{'scene': 'Cove'}"), "did you mean \"Cave\"");
    assert_contains(desk_refusal(at, "run/set", "{'paused': true, 'time_scale': -1}"), "0 to 1000");
    assert_contains(desk_refusal(at, "run/step", "{'ticks': 601}"), "ticks");
    desk_run(at, 1);
    assert_string_equal(clock_says(at, "tick"), "3");
    desk_close(at);
}

TEST(with_no_game_there_is_no_clock) {
    desk *at = desk_open(SCENE "   a: {postion: 1}\n");
    desk_run(at, 1);
    assert_json(desk_call(at, "state", "{}"), "clock", "null");
    assert_string_not_equal(desk_refusal(at, "run/step", "{}"), "");
    desk_close(at);
}

static size_t frames_since(desk *at, int since) {
    return json_array_size(desk_at(desk_call(at, "run/times", "{'since': %d}", since), "frames"));
}

static void run_and_poll(desk *at, int frames) {
    desk_run(at, frames);
    keel_editor_poll(at->editor);
}

TEST(frames_are_timed_only_while_someone_asks_and_the_game_runs) {
    desk *at = desk_open(TWO_SCENES);
    run_and_poll(at, 5);
    assert_int_equal(frames_since(at, 0), 0);
    run_and_poll(at, 10);
    assert_int_equal(frames_since(at, 4), 6);
    json_t *times = desk_call(at, "run/times", "{}");
    assert_json(times, "stages.2", "preframe");
    assert_json(times, "frames.9.real_ms", "16.667");
    assert_json(times, "stats.nodes", "1");

    desk_call(at, "run/step", "{'ticks': 2}");
    run_and_poll(at, 10);
    assert_int_equal(frames_since(at, 10), 2);
    desk_call(at, "run/set", "{'paused': false}");
    run_and_poll(at, 400);
    assert_in_range(frames_since(at, 12), 179, 182);
    desk_close(at);
}

static void ask(keel_editor *editor, const char *route, const char *body, keel_http_status want) {
    keel_answer answer = keel_editor_answer(editor, route, body, strlen(body));
    assert_int_equal(answer.status, want);
    keel_answer_free(&answer);
}

TEST(looking_leaves_a_recording_exact_and_steering_ends_it_with_a_word) {
    static const char *const steers[][2] = {
        {"run/set", "{\"time_scale\": 2}"}, {"run/step", "{}"}, {"run/restart", "{}"}};
    const char *folder = play_project("", TWO_SCENES), *tape = test_format("%s/a", test_folder());
    for (size_t i = 0; i < KEEL_COUNT(steers); i++) {
        keel_diag diag = {0};
        keel_app_desc desc = {.project = folder, .renderer = "null", .diag = &diag};
        keel_app *app = keel_app_create_with(&desc, (keel_app_extras){.record = tape});
        require(app);
        keel_editor *editor = keel_editor_attach(app);
        for (int tick = 0; tick < 6; tick++) {
            keel_loop_advance(app->loop);
            ask(editor, "nodes/list", "{}", KEEL_HTTP_OK);
            ask(editor, "nodes/get", "{\"node\": \"a\"}", KEEL_HTTP_OK);
            ask(editor, "run/times", "{}", KEEL_HTTP_OK);
            ask(editor, "run/set", "{\"paused\": false}", KEEL_HTTP_OK);
        }
        assert_silent(&diag);
        ask(editor, steers[i][0], steers[i][1], KEEL_HTTP_OK);
        keel_loop_advance(app->loop);
        assert_said(&diag, "the recording ends after tick 6");
        keel_editor_close(editor);
        keel_app_destroy(app);
        keel_diag_clear(&diag);
        assert_status(test_keel("run", folder, "--replay", tape, "--renderer", "null"), 0);
    }
}
