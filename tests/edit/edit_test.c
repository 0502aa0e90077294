#include "edit/saved.h"
#include "support/test.h"

#include "config/edit.h"

typedef enum { SET, ADD, REMOVE, RENAME } action;

static keel_yaml *parsed(const char *name, const char *text) {
    keel_yaml *yaml = keel_yaml_parse(name, text, strlen(text), NULL);
    require(yaml);
    return yaml;
}

/* The edited text, or the message if the edit is refused. Ends `edited` and `diag`. */
static const char *outcome(keel_yaml *edited, keel_diag *diag) {
    const char *text = edited ? as_saved(edited) : test_said(diag);
    keel_release(edited);
    keel_diag_clear(diag);
    return text;
}

static const char *edit_file(const char *name, const char *text, action what, const char *where,
                             const char *argument) {
    keel_arena arena = {0};
    keel_diag diag = {0};
    keel_path path;
    require(keel_path_parse(where, &arena, &path, (keel_location){0}, NULL));
    keel_yaml *yaml = parsed(name, text), *value = parsed("value", argument);
    keel_yaml *edited = what == SET      ? keel_edit_set(yaml, path, value->root, &diag)
                        : what == ADD    ? keel_edit_add(yaml, path, value->root, &diag)
                        : what == REMOVE ? keel_edit_remove(yaml, path, &diag)
                                         : keel_edit_rename(yaml, path, value->root->text, &diag);
    keel_release(yaml);
    keel_release(value);
    keel_arena_free(&arena);
    return outcome(edited, &diag);
}

#define assert_edit(text, what, path, argument, want) \
    assert_string_equal(edit_file("a.yaml", text, what, path, argument), want)
#define assert_refused(text, what, path, argument, part) \
    assert_contains(edit_file("a.yaml", text, what, path, argument), part)

TEST(a_file_with_an_invisible_line_break_is_not_edited) {
    assert_refused("a: 1\nb: 2\xc2\x85"
                   "c: 3\n",
                   SET, "a", "5", "a.yaml:2:5: error: there is an invisible line break");
    assert_edit("a: 1\nb: \"\\u2028\"\n", SET, "a", "5", "a: 5\nb: \"\\u2028\"\n");
}

TEST(setting_changes_only_the_value) {
    assert_edit("# top\na:   1   # one\nb: 2", SET, "a", "5", "# top\na:   5   # one\nb: 2");
    assert_edit("é: {ü: 1,  b: 2}\n", SET, "[\"é\"].b", "x", "é: {ü: 1,  b: x}\n");
    assert_edit("a:   # none\nb: 2\n", SET, "a", "1", "a: 1   # none\nb: 2\n");
    assert_edit("a: {b, c: }\n", SET, "a.b", "1", "a: {b: 1, c: }\n");
    assert_edit("a: |\n  long\nb: 2\n", SET, "a", "short", "a: short\nb: 2\n");
    assert_edit("a: # why\n  b: 1\n  c: 2\nd: 3\n", SET, "a", "x", "a: x # why\nd: 3\n");
}

TEST(a_value_of_the_same_shape_keeps_its_layout) {
    assert_edit("a:\n- 1 # x\n- 2 # y\n", SET, "a", "[1, 7]", "a:\n- 1 # x\n- 7 # y\n");
}

TEST(text_keeps_its_quotes_and_gets_those_it_needs) {
    assert_edit("a: 'x'\n", SET, "a", "it's", "a: 'it''s'\n");
    assert_edit("a: \"x\"\n", SET, "a", "y", "a: \"y\"\n");
    assert_edit("a: \"x\"\n", SET, "a", "3", "a: 3\n");
    assert_edit("a: x\n", SET, "a", "'3'", "a: \"3\"\n");
    assert_edit("a: x\n", SET, "a", "'#ff0000'", "a: \"#ff0000\"\n");
    assert_edit("a: x\n", SET, "a", "= max(1, 2)", "a: = max(1, 2)\n");
    assert_edit("{a: x}\n", SET, "a", "= max(1, 2)", "{a: \"= max(1, 2)\"}\n");
}

TEST(new_entries_follow_the_layout_round_them) {
    assert_edit("a:\n    b: 1 # one\n\n# next\nc: 2\n", SET, "a.d.e", "[1, 2]",
                "a:\n    b: 1 # one\n    d:\n      e: [1, 2]\n\n# next\nc: 2\n");
    assert_edit("a: {b: 1}\n", ADD, "a.c.d", "2", "a: {b: 1, c: {d: 2}}\n");
    assert_edit("a: [\n  1 # one\n]\n", ADD, "a[1]", "2", "a: [\n  1, # one\n  2\n]\n");
    assert_edit("a:\n  - 1\n  - 3\n", ADD, "a[1]", "2", "a:\n  - 1\n  - 2\n  - 3\n");
    assert_edit("# nothing yet", SET, "a.b", "1", "# nothing yet\na:\n  b: 1\n");
}

TEST(line_endings_and_a_byte_order_mark_stay) {
    assert_edit("\uFEFFa: 1\r\n", SET, "b.c", "2", "\uFEFFa: 1\r\nb:\r\n  c: 2\r\n");
    assert_edit("\uFEFFa: 1\r\nb: 2\r\n", REMOVE, "a", "", "\uFEFFb: 2\r\n");
}

TEST(json_stays_json) {
    const char *text = "{\n  \"a\": 1,\n  \"b\": 2\n}\n";
    assert_string_equal(
        edit_file("a.JSON", text, SET, "c", "{d: [x, .5, True, ~]}"),
        "{\n  \"a\": 1,\n  \"b\": 2,\n  \"c\": {\"d\": [\"x\", 0.5, true, null]}\n}\n");
    assert_string_equal(edit_file("a.json", text, REMOVE, "b", ""), "{\n  \"a\": 1\n}\n");
}

TEST(removing_takes_the_entry_and_its_punctuation) {
    assert_edit("a: 1 # one\n# two\nb: 2\n", REMOVE, "a", "", "# two\nb: 2\n");
    assert_edit("a: [1, 2, 3]\n", REMOVE, "a[1]", "", "a: [1, 3]\n");
    assert_edit("a: [1, 2, 3]\n", REMOVE, "a[2]", "", "a: [1, 2]\n");
    assert_edit("- a: 1\n  b: 2\n", REMOVE, "[0].a", "", "- b: 2\n");
    assert_edit("a:\n  b: 1\nc: 2\n", REMOVE, "a.b", "", "a: {}\nc: 2\n");
}

TEST(renaming_keeps_the_value_and_the_place) {
    assert_edit("a: 1 # one\nb: 2\n", RENAME, "a", "'x: y'", "\"x: y\": 1 # one\nb: 2\n");
    assert_refused("a: 1\nb: 2\n", RENAME, "a", "b", "a.yaml:1:1: error: \"a\" would clash");
}

TEST(an_edit_through_an_alias_leaves_the_anchor_alone) {
    assert_edit("a: &x {p: 1}\nb: *x\n", SET, "b.p", "2", "a: &x {p: 1}\nb: {p: 2}\n");
    assert_edit("a: &x {p: [1]}\nb:\n  <<: *x\n", SET, "b.p[0]", "2",
                "a: &x {p: [1]}\nb:\n  <<: *x\n  p: [2]\n");
    assert_edit("a: &x 1\nb: *x\n", SET, "a", "2", "a: &x 2\nb: *x\n");
    assert_edit("[a: 1]\n", SET, "[0].b", "2", "[{a: 1, b: 2}]\n");
}

TEST(an_edit_that_cannot_be_made_says_why) {
    assert_refused("a: &x 1\nb: *x\n", REMOVE, "a", "", "anchor in use");
    assert_refused("a: &x {p: 1}\nb: {<<: *x}\n", REMOVE, "b.p", "", "comes through \"<<\"");
    assert_refused("a: 1\n", SET, "a.b", "2", "does not fit");
    assert_refused("a: [1]\n", SET, "a[2]", "2", "does not fit");
    assert_refused("a: 1\n", ADD, "a", "2", "there already");
    assert_refused("a: 1\n", REMOVE, "b", "", "not written here");
    assert_refused("a: 1\na: 2\n", SET, "b", "1", "mend this file");
    assert_refused("a: |\n  x\nb: 1\n   # would join a\n", REMOVE, "b", "", "without harm");
}

static const char *reworded(const char *text, const keel_rewording *rewordings, size_t count) {
    keel_diag diag = {0};
    keel_yaml *yaml = parsed("a.yaml", text);
    keel_yaml *edited = keel_edit_reword(yaml, rewordings, count, &diag);
    keel_release(yaml);
    return outcome(edited, &diag);
}

TEST(rewording_changes_exactly_the_scalars_named) {
    const keel_rewording places[] = {{1, 1, "a,b"}, {1, 7, "a,b"}, {2, 4, "z"}, {3, 4, "z"}};
    assert_string_equal(reworded("old: [old, old]\nb: &n old\nc: *n\nd: *n\n", places, 4),
                        "a,b: [\"a,b\", old]\nb: &n z\nc: *n\nd: old\n");
    assert_contains(reworded("old: 1\n", places, 2), "a.yaml:1:7: error: there is no text here");
}
