#include "tools/project.h"

TEST(the_reference_page_is_current) {
    if (strcmp(printed("schema", "--markdown"), test_read(KEEL_CHECKOUT, "docs/reference.md")) !=
        0) {
        test_fail(__FILE__, __LINE__, "docs/reference.md is out of date; run `make reference`");
    }
}

TEST(the_schema_has_each_kinds_fields_with_their_docs_defaults_and_ranges) {
    const char *schema = printed("schema", project_with(""));
    const char *roughness = json_at(schema, "definitions", "material", "properties", "roughness");
    assert_string_equal(json_at(roughness, "default"), "0.5");
    assert_string_equal(json_at(roughness, "anyOf", "0", "maximum"), "1.0");
    assert_contains(json_at(roughness, "anyOf"), "#/definitions/expression");
    assert_string_not_equal(json_at(roughness, "description"), "");
    assert_contains(json_at(schema, "definitions", "model", "properties", "shape"), "\"capsule\"");
    assert_contains(json_at(schema, "definitions", "settings", "properties"), "\"window\"");
}

TEST(a_body_may_be_a_name_or_derive_but_has_no_unknown_keys) {
    const char *schema = printed("schema");
    const char *actor = json_at(schema, "definitions", "actor");
    assert_contains(json_at(actor, "type"), "\"string\"");
    assert_string_equal(json_at(actor, "additionalProperties"), "false");
    for (const char *const *key = TEST_WORDS("use", "with", "params", "doc"); *key; key++) {
        assert_string_not_equal(json_at(actor, "properties", *key), "");
    }
    assert_string_equal(json_at(actor, "properties", "local"), "");
    assert_contains(json_at(schema, "definitions", "scene", "properties", "local"), "groups");
}

TEST(every_reference_in_the_schema_has_a_definition) {
    static const char prefix[] = "\"#/definitions/";
    const char *schema = printed("schema");
    json_t *root = json_loads(schema, 0, NULL), *definitions = json_object_get(root, "definitions");
    assert_contains(schema, prefix);
    for (const char *at = strstr(schema, prefix); at; at = strstr(at, prefix)) {
        at += strlen(prefix);
        require(json_is_object(json_object_getn(definitions, at, strcspn(at, "\""))));
    }
    json_decref(root);
}

TEST(a_schema_can_be_for_one_sort_of_file) {
    assert_contains(json_at(printed("schema", "--for", "settings"), "allOf"), "settings");
    assert_status(test_keel("schema", "--for", "soup"), 2);
}
