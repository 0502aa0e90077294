/* keel run --trace. */
#include "base/text.h"
#include "support/command.h"
#include "support/json.h"
#include "support/play.h"

#include <sys/stat.h>
#include <time.h>

#define BOBBING               \
    SCENE "   cube:\n"        \
          "    repeat: 100\n" \
          "    model: {}\n"   \
          "    position: = vec3(index, sin(time), 0)\n"

static const char *path_in(const char *folder) { return test_format("%s/trace.json", folder); }

static json_t *load(const char *path) {
    json_error_t error;
    json_t *trace = json_load_file(path, JSON_REJECT_DUPLICATES, &error);
    if (!trace) test_fail(__FILE__, __LINE__, "line %d: %s", error.line, error.text);
    return trace;
}

static json_t *trace_of(const char *folder, const char *frames) {
    test_outcome run = test_keel("run", folder, "--renderer", "null", "--frames", frames, "--trace",
                                 path_in(folder));
    assert_string_equal(assert_status(run, 0).err, "");
    return load(path_in(folder));
}

static const char *text_at(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static size_t count(const json_t *trace, const char *category, const char *name) {
    size_t found = 0, i = 0;
    json_t *event = NULL;
    json_array_foreach(json_object_get(trace, "traceEvents"), i, event) {
        found +=
            keel_same(text_at(event, "cat"), category) && keel_same(text_at(event, "name"), name);
    }
    return found;
}

static const json_t *totals_of(const json_t *trace) {
    return json_object_get(json_object_get(trace, "otherData"), "expressions");
}

static const json_t *total_for(const json_t *trace, const char *field) {
    for (size_t i = 0; i < json_array_size(totals_of(trace)); i++) {
        const json_t *total = json_array_get(totals_of(trace), i);
        if (keel_same(text_at(total, "field"), field)) return total;
    }
    test_fail(__FILE__, __LINE__, "there is no total for %s", field);
}

/* A viewer drops a slice that is partly inside another. */
static void assert_slices_nest(const json_t *trace, double track) {
    long long ends[16];
    size_t depth = 0, i = 0;
    json_t *event = NULL;
    json_array_foreach(json_object_get(trace, "traceEvents"), i, event) {
        if (!keel_same(text_at(event, "ph"), "X") || test_json_number(event, "tid") != track)
            continue;
        long long began = llround(test_json_number(event, "ts") * 1000);
        long long ended = began + llround(test_json_number(event, "dur") * 1000);
        while (depth && ends[depth - 1] <= began) depth--;
        require(depth < KEEL_COUNT(ends) && (!depth || ended <= ends[depth - 1]));
        ends[depth++] = ended;
    }
}

TEST(each_frame_has_its_stages_and_steps_one_inside_another) {
    json_t *trace = trace_of(play_project("", BOBBING), "5");
    assert_int_equal(count(trace, "frame", "start"), 1);
    assert_int_equal(count(trace, "step", "build the scene"), 1);
    assert_int_equal(count(trace, "frame", "whole frame"), 5);
    assert_int_equal(count(trace, "stage", "preframe"), 5);
    assert_int_equal(count(trace, "stage", "frame"), 5);
    assert_int_equal(count(trace, "stage", "exit"), 1);
    assert_int_equal(count(trace, "plugin", "keel_physics"), 5);
    assert_int_equal(count(trace, "step", "cull and render"), 5);
    assert_true(count(trace, "step", "settle") >= 5);
    assert_slices_nest(trace, 1);
    assert_slices_nest(trace, 2);
    json_decref(trace);
}

TEST(expressions_are_named_by_file_and_line_and_ranked) {
    json_t *trace = trace_of(play_project("", BOBBING), "5");
    assert_int_equal(count(trace, "expression", MAIN_FILE ":7 position"), 1 + 5);
    const json_t *position = total_for(trace, "position");
    assert_string_equal(text_at(position, "file"), MAIN_FILE);
    assert_near(test_json_number(position, "line"), 7, 0);
    assert_near(test_json_number(position, "rows"), 100 * (1 + 5), 0);
    for (size_t i = 1; i < json_array_size(totals_of(trace)); i++) {
        assert_true(test_json_number(json_array_get(totals_of(trace), i - 1), "microseconds") >=
                    test_json_number(json_array_get(totals_of(trace), i), "microseconds"));
    }
    json_decref(trace);
}

TEST(a_file_name_stays_text) {
    const char *folder = play_project("", ""), *name = "config/\"},{\t\u00e9 %s.yaml";
    test_write(folder, name, BOBBING);
    json_t *trace = trace_of(folder, "1");
    assert_string_equal(text_at(total_for(trace, "position"), "file"), name);
    assert_int_equal(count(trace, "expression", test_format("%s:7 position", name)), 2);
    json_decref(trace);
}

TEST(frames_are_written_as_they_end_and_an_interrupted_trace_is_whole) {
    const char *folder = play_project("", BOBBING);
    test_process run =
        test_start_keel("run", folder, "--renderer", "null", "--trace", path_in(folder));
    test_await(&run, "saved changes are taken in");
    struct stat status;
    for (int waits = 0; stat(path_in(folder), &status) || status.st_size < 10000; waits++) {
        require(waits < 6000);
        nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
    }
    assert_status(test_stop(run, SIGINT), 0);
    json_t *trace = load(path_in(folder));
    assert_true(count(trace, "frame", "whole frame") > 0);
    json_decref(trace);
}

TEST(a_project_that_does_not_start_leaves_an_old_trace_alone) {
    const char *folder = play_project("", SCENE "   a: {posotion: 1}\n");
    test_write(folder, "trace.json", "old");
    assert_status(test_keel("run", folder, "--ticks", "1", "--trace", path_in(folder)), 1);
    assert_string_equal(test_read(folder, "trace.json"), "old");
}

TEST(wrong_files_and_counts_are_refused) {
    const char *folder = play_project("", BOBBING), *path = path_in(folder);
    test_outcome run = test_keel("run", folder, "--ticks", "1", "--trace",
                                 path_in(test_format("%s/none", folder)));
    assert_contains(assert_status(run, 1).err, "cannot write it");
    run = test_keel("run", folder, "--ticks", "1", "--trace", path, "--dump", path);
    assert_contains(assert_status(run, 2).err, "name the same file");
    run = test_keel("run", folder, "--ticks", "1", "--trace", "-");
    assert_contains(assert_status(run, 2).err, "takes a file");
    for (const char *const *threads = TEST_WORDS("0", "65", "two", "1.5"); *threads; threads++) {
        run = test_keel("run", folder, "--ticks", "1", "--threads", *threads);
        assert_contains(assert_status(run, 2).err, "--threads takes a whole number from 1 to 64");
    }
}
