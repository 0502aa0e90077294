#include "tools/project.h"

TEST(a_good_project_passes) {
    const char *folder = project_with("actor: {Box: {model: {shape: box}}}");
    assert_string_equal(assert_status(test_keel("check", folder), 0).err, "");
    assert_string_equal(json_at(printed("check", folder, "--json"), "messages"), "[]");
}

TEST(every_mistake_is_listed_in_one_run_unused_files_included) {
    const char *folder = project_with("actor:\n"
                                      "  A: {postion: [1, 2, 3]}\n"
                                      "  B: {use: A}\n"
                                      "  C: {scale: = wnd}\n");
    test_write(folder, "models/unused.yaml", "kind: model\nshape: cube\n");
    const char *said = refusal("check", folder);
    assert_contains(said, "config/main.yaml:2:7: error: ");
    assert_contains(said, "config/main.yaml:4:");
    assert_contains(said, "models/unused.yaml:2:8: error: ");

    const char *json = assert_status(test_keel("check", folder, "--json"), 1).out;
    assert_string_equal(json_at(json, "errors"), "3");
    assert_string_equal(json_at(json, "messages", "0", "file"), "\"config/main.yaml\"");
    assert_string_equal(json_at(json, "messages", "0", "line"), "2");
    assert_contains(json_at(json, "messages", "0", "text"), "position");
}

TEST(json_is_given_even_when_the_project_cannot_be_opened_or_is_not_text) {
    const char *folder = project_with("actor: {\"\xff\": {}}");
    test_outcome outcome = assert_status(test_keel("check", folder, "--json"), 1);
    assert_string_equal(json_at(outcome.out, "messages", "0", "severity"), "\"error\"");
    outcome = assert_status(test_keel("check", test_format("%s/n\xe9", folder), "--json"), 1);
    assert_string_equal(json_at(outcome.out, "errors"), "1");
}
