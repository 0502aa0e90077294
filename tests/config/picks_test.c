/* Expressions that decide what a config is, as a run and `keel show` see them. */
#include "tools/project.h"

static const char *const door =
    "actor:\n"
    "  Door:\n"
    "    params: {Open: {choices: {true: {symbols.gap: 2}, false: {symbols.gap: 1}}}}\n"
    "    position: {x: = gap}\n"
    "  Wide0: {params: {k: 1}, symbols: {w: = k}}\n"
    "  Wide1: {params: {k: 1}, symbols: {w: = k * 2}}\n";

static const char *pier_with(const char *child) {
    return project_with(test_format("%sscene: {Pier: {children: {a: %s}}}\n", door, child));
}

static const char *run_pier(const char *child, const char *report) {
    const char *folder = pier_with(child);
    assert_status(test_keel("check", folder), 0);
    return printed("run", folder, "--scene", "Pier", "--renderer", "null", "--frames", "1", report,
                   "-");
}

TEST(a_computed_choice_may_be_a_bool_and_bring_the_symbols_that_its_node_reads) {
    const char *dump = run_pier("{repeat: 2, use: Door, with: {Open: = index == 1}}", "--dump");
    assert_string_equal(json_at(dump, "nodes", "a[0]", "world_position"), "[1, 0, 0]");
    assert_string_equal(json_at(dump, "nodes", "a[1]", "world_position"), "[2, 0, 0]");
}

TEST(a_name_that_no_pick_brings_is_still_a_mistake) {
    const char *folder = pier_with("{use: Door, with: {Open: = tick > 5}, scale: = w}");
    assert_contains(refusal("check", folder), "unknown name \"w\"");
}

TEST(a_computed_base_brings_its_parameters) {
    const char *dump = run_pier(
        "{repeat: 2, use: = 'Wide' + str(index), with: {k: 5}, position: {x: = w + k}}", "--dump");
    assert_string_equal(json_at(dump, "nodes", "a[1]", "world_position"), "[15, 0, 0]");
}

static long triangles_of(const char *child) {
    return strtol(json_at(run_pier(child, "--stats"), "triangles"), NULL, 10);
}

TEST(each_node_may_compute_its_shape) {
    assert_int_equal(
        triangles_of("{repeat: 2, model: {shape: \"= if(index == 0, 'box', 'cone')\"}}"),
        triangles_of("{model: {shape: box}}") + triangles_of("{model: {shape: cone}}"));
}

TEST(show_gives_open_picks_as_text_and_known_components_as_values) {
    const char *folder = project_with("actor:\n"
                                      "  A:\n"
                                      "    position: [1, = time, 3]\n"
                                      "    rotation: {y: = time}\n"
                                      "    model: {file: = which}\n"
                                      "    children: {b: = which}\n");
    static const char *const cases[][2] = {{"position.z", "3"},
                                           {"position.y", "\"= time\""},
                                           {"rotation.x", "0"},
                                           {"model.file", "\"= which\""},
                                           {"children.b", "\"= which\""}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_string_equal(printed("show", folder, "actor", "A", "--json", "--path", cases[i][0]),
                            test_format("%s\n", cases[i][1]));
    }
}

TEST(set_takes_an_expression_of_constants_and_a_tagged_string) {
    assert_string_equal(printed("eval", "n", "--set", "n== 2 * 4"), "8\n");
    assert_string_equal(printed("eval", "n", "--set", "n=!!str 5"), "\"5\"\n");
    assert_contains(refusal("eval", "n", "--set", "n== wind"), "read no names");
    assert_contains(refusal("eval", "n", "--set", "n=[1]"), "\"n\" takes");
}
