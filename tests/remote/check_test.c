#include "stage.h"
#include "support/command.h"

static const char *const others = "switch: {symbols: {pressed: true, label: on}}\n"
                                  "row: {repeat: 3, children: {seat: {}}}\n";

static const char *project_reading(const char *expression) {
    return project_with(
        test_format("door:\n  repeat: 4\n  symbols:\n    v: = %s\n%s", expression, others), NULL);
}

static int errors_in(const char *said) {
    int count = 0;
    for (; (said = strstr(said, "error:")); said++) count++;
    return count;
}

/* Both `check` and `run` refuse it, and `check` has the one message. */
static void assert_mistake(const char *expression, const char *message) {
    const char *folder = project_reading(expression);
    const char *said = assert_status(test_keel("check", folder), 1).err;
    assert_contains(said, message);
    assert_int_equal(errors_in(said), 1);
    assert_null(strstr(said, "warning:"));
    assert_status(test_keel("run", folder, "--renderer", "null", "--frames", "1"), 1);
}

TEST(a_path_that_names_no_node_is_reported_with_the_likely_one) {
    assert_mistake("node('../swich').pressed",
                   "main.yaml:7:16: error: there is no node \"../swich\": the scene \"Main\" has "
                   "no child \"swich\"; did you mean \"switch\"?");
    assert_mistake("node('switch').pressed", "did you mean \"../switch\"?");
    assert_mistake("node('/row/seat')", "its copies go from \"row[0]\" to \"row[2]\"");
    assert_mistake("node('/row[3]').index", "its copies go from \"row[0]\" to \"row[2]\"");
    assert_mistake("node('/row[1]/saet')", "\"/row[1]\" has no child \"saet\"; did you mean");
    assert_mistake("node('/switch[0]')", "\"switch\" is not repeated");
    assert_mistake("node('../../..')", "leads out of the scene");
}

TEST(a_member_that_is_not_there_is_reported_with_the_likely_one) {
    assert_mistake("node('/switch').presed",
                   "7:32: error: \"/switch\" has no symbol \"presed\"; did you mean \"pressed\"?");
    assert_mistake("self.worldposition", "did you mean \"world_position\"?");
    assert_mistake("self.x", "its position has x, y and z");
    assert_mistake("self.time", "that symbol is of a scope above it");
    assert_mistake("self.v + 1", "give one to start with, as in (self.v ?? 0)");
}

TEST(types_are_checked_through_a_read) {
    assert_mistake("node('/switch').label * 2", "not a string");
    assert_mistake("node('/switch').label.size", "is a string, not a node");
    assert_mistake("index.position ?? 0", "\"index\" is a number, not a node");
}

TEST(later_siblings_deeper_levels_and_later_copies_are_fine) {
    const char *folder = project_reading(
        "node('../row[2]/seat').position.x + node('/row[2]').index + (node('/none').y ?? 10)");
    assert_string_equal(assert_status(test_keel("check", folder), 0).err, "");
    test_outcome run =
        test_keel("run", folder, "--renderer", "null", "--frames", "1", "--dump", "-");
    assert_contains(assert_status(run, 0).out, "\"v\": 12");
}

TEST(an_actor_that_no_scene_places_needs_names_that_exist_somewhere) {
    const char *good = "actor: {Dog: {visible: = node('../switch').pressed}}";
    assert_status(test_keel("check", project_with(others, good)), 0);
    const char *bad = "actor: {Dog: {visible: = node('../swich').presed}}";
    const char *said = assert_status(test_keel("check", project_with(others, bad)), 1).err;
    assert_contains(said, "no node in the project is named \"swich\"; did you mean \"switch\"?");
    assert_contains(said, "no symbol in the project is named \"presed\"; did you mean");
}

TEST(a_dump_gives_a_node_as_its_path) {
    test_outcome run = test_keel("run", project_reading("node('../row[1]/seat')"), "--renderer",
                                 "null", "--frames", "1", "--dump", "-");
    assert_contains(assert_status(run, 0).out, "\"v\": \"/row[1]/seat\"");
}
