#include "support/test.h"

#include "base/text.h"
#include "config/yaml.h"

static keel_yaml *parse(const char *text) {
    keel_diag diag = {0};
    keel_yaml *yaml = keel_yaml_parse("a.yaml", text, strlen(text), &diag);
    assert_silent(&diag);
    require(yaml);
    return yaml;
}

static const char *said_of(const char *bytes, size_t size) {
    keel_diag diag = {0};
    keel_release(keel_yaml_parse("a.yaml", bytes, size, &diag));
    const char *said = test_said(&diag);
    assert_int_equal(diag.errors, 1);
    keel_diag_clear(&diag);
    return said;
}

static const char *refusal(const char *text) { return said_of(text, strlen(text)); }

static const char *bytes_of(const keel_yaml *yaml, const keel_yaml_node *node) {
    require(node);
    return test_format("%.*s", (int)(node->end - node->start), yaml->source->text + node->start);
}

TEST(byte_ranges_survive_a_mark_accents_and_crlf) {
    keel_yaml *yaml = parse("\xef\xbb\xbf"
                            "caf\xc3\xa9: '\xf0\x9f\x98\x80'\r\nb:\r\n  c: [1, 2] # x\r\n\r\nd: e");
    assert_string_equal(bytes_of(yaml, &yaml->root->pairs[0].key), "caf\xc3\xa9");
    assert_string_equal(bytes_of(yaml, &yaml->root->pairs[0].value), "'\xf0\x9f\x98\x80'");
    assert_string_equal(bytes_of(yaml, keel_yaml_get(yaml->root, "b")), "c: [1, 2]");
    assert_string_equal(bytes_of(yaml, keel_yaml_get(yaml->root, "d")), "e");
    assert_int_equal(yaml->root->pairs[2].value.where.line, 5);
    keel_release(yaml);
}

TEST(a_written_key_beats_a_merged_one_and_an_earlier_merge_a_later) {
    keel_yaml *yaml =
        parse("a: &a {x: 1, y: 2}\nb: &b {y: 3, z: 4}\nc: {z: 5, <<: [*a, *b], x: 6}");
    const keel_yaml_node *merged = keel_yaml_get(yaml->root, "c");
    assert_int_equal(merged->count, 3);
    assert_string_equal(bytes_of(yaml, keel_yaml_get(merged, "x")), "6");
    assert_string_equal(bytes_of(yaml, keel_yaml_get(merged, "y")), "2");
    assert_string_equal(bytes_of(yaml, keel_yaml_get(merged, "z")), "5");
    keel_release(yaml);
}

TEST(json_with_tabs_and_files_with_nothing_in_them_parse) {
    keel_yaml *json = parse("{\n\t\"a\":[1,2],\n\t\"b\":null\n}"), *empty = parse("---\n# no\n");
    assert_true(keel_yaml_is_null(&json->root->pairs[1].value));
    assert_null(empty->root);
    keel_release(json);
    keel_release(empty);
}

TEST(each_trap_is_named_once) {
    assert_contains(refusal("a:\n\tb: 1"), "2:1: error: YAML does not allow a tab");
    assert_contains(refusal("a: {x: = vec3(1, 1, 1), y: 2}"), "1:8: error: inside { }");
    assert_contains(refusal("a: [= max(1, min(2, 3)), 2]"), "put quotes round it");
    assert_contains(refusal("a: = \"No #\" + x"), "1:4: error: this expression is cut short");
    assert_contains(refusal("a: = \"No: \" + x"), "1:4: error: YAML misreads an expression");
    assert_contains(refusal("a: {paths: [b[2]]}"), "put quotes round the path");
    assert_contains(refusal("a: {color: #ff0000}\nb: 1\n"), "1:12: error: YAML reads #");
    assert_contains(refusal("a: 1\nb: 2\na: 3"), "3:1: error: \"a\" is written twice");
    assert_contains(refusal("a: 1\n---\nb: 2"), "one YAML document");
    assert_contains(refusal("a: &one 1\nb: *onw"), "did you mean \"one\"?");
    assert_contains(refusal("a: 1\nb: caf\xe9 noir"), "a.yaml:2:");
    assert_contains(refusal("a: \"\\ud83d\\ude00\""), "surrogate pair");
    assert_contains(refusal("a: \"open\nb: 1\n"), "1:4: error");
}

TEST(utf16_has_its_traps_and_lines_too) {
    const char *text = "a: 1\nb: = \"No #\"";
    char wide[64] = {'\xff', '\xfe'};
    for (size_t i = 0; text[i]; i++) wide[2 + 2 * i] = text[i];
    assert_contains(said_of(wide, 2 + 2 * strlen(text)), "2:4: error: this expression is cut");
}

TEST(depth_and_aliases_are_limited) {
    keel_text text = {0};
    for (int i = 0; i < 200000; i++) keel_text_add(&text, "[");
    assert_contains(refusal(text.bytes), "nested more than 256 deep");
    keel_text_cut(&text, 0);
    keel_text_add(&text, "a0: &a0 [1, 1]\n");
    for (int i = 1; i < 40; i++) {
        keel_text_format(&text, "a%d: &a%d [*a%d, *a%d]\n", i, i, i - 1, i - 1);
    }
    assert_contains(refusal(text.bytes), "aliases stand for more than");
    keel_text_free(&text);
}
