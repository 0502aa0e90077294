#include "tools/project.h"

static const char crates[] = "material:\n"
                             "  Wood: {color: \"#ff0000\", roughness: 0.9}\n"
                             "actor:\n"
                             "  Crate:\n"
                             "    params:\n"
                             "      Tint: {paths: [model.material.color]}\n"
                             "      weight: 10\n"
                             "    model: {shape: box, material: Wood}\n"
                             "    position: = vec3(time, 0, 0)\n"
                             "    symbols: {mass: = weight * 2, a.b: \"12\"}\n"
                             "  Heavy:\n"
                             "    use: Crate\n"
                             "    with: {weight: 50}\n";

#define heavy(...) printed("show", project_with(crates), "actor", "Heavy", __VA_ARGS__)

TEST(references_are_expanded_and_defaults_filled) {
    const char *json = heavy("--json");
    assert_string_equal(json_at(json, "model", "material", "roughness"), "0.9");
    assert_string_equal(json_at(json, "model", "material", "color"), "[1, 0, 0, 1]");
    assert_string_equal(json_at(json, "model", "material", "shading"), "\"pbr\"");
    assert_string_equal(json_at(json, "scale"), "[1, 1, 1]");
    assert_string_equal(json_at(json, "light"), "null");
    assert_string_equal(json_at(json, "params", "weight"), "50");
}

TEST(an_expression_shows_as_its_value_if_that_is_known_and_else_as_its_text) {
    assert_string_equal(heavy("--path", "symbols.mass"), "100\n");
    assert_string_equal(heavy("--path", "position", "--json"), "\"= vec3(time, 0, 0)\"\n");
    assert_string_equal(heavy("--path", "position.y"), "= (vec3(time, 0, 0)).y\n");
}

TEST(arguments_apply_and_paths_reach_components_and_awkward_keys) {
    assert_string_equal(heavy("--with", "weight=1", "--path", "symbols.mass"), "2\n");
    assert_string_equal(heavy("--with", "Tint=#00ff00", "--path", "model.material.color.g"), "1\n");
    assert_string_equal(heavy("--path", "symbols[\"a.b\"]"), "\"12\"\n");
}

TEST(why_gives_the_place_that_set_each_value) {
    const char *yaml = heavy("--why", "--with", "Tint=[0, 0, 1]");
    assert_contains(yaml, "  weight: 50  # config/main.yaml:13\n");
    assert_contains(yaml, "    roughness: 0.9  # config/main.yaml:2\n");
    assert_contains(yaml, "    color: \"#0000ff\"  # --with\n");
    assert_contains(yaml, "    metallic: 0  # default\n");
    assert_string_equal(json_at(heavy("--why", "--json"), "symbols", "mass", "line"), "10");
}

TEST(what_it_prints_is_a_body_that_shows_the_same) {
    const char *folder = project_with(crates), *first = printed("show", folder, "actor", "Heavy");
    test_write(folder, "copy.yaml", test_format("kind: actor\n%s", first));
    assert_string_equal(printed("show", folder, "actor", "copy.yaml"), first);
}

TEST(a_mistake_elsewhere_does_not_hide_a_config) {
    const char *folder = project_with("actor: {Good: {scale: 2}, Bad: {scale: big}}");
    assert_string_equal(printed("show", folder, "actor", "Good", "--path", "scale.x"), "2\n");
    assert_contains(refusal("show", folder, "actor", "Bad"), "config/main.yaml:1:40:");
}

TEST(a_slip_in_the_call_gets_the_likely_fix) {
    const char *folder = project_with(crates);
    assert_contains(refusal("show", folder, "actr", "Heavy"), "\"actor\"");
    assert_contains(refusal("show", folder, "actor", "Heavvy"), "\"Heavy\"");
    assert_contains(refusal("show", folder, "actor", "Heavy", "--with", "wieght=1"), "\"weight\"");
    assert_contains(refusal("show", folder, "actor", "Heavy", "--path", "model.shap"), "\"shape\"");
    assert_contains(refusal("show", folder, "actor", "Heavy", "--path", "light.color"), "not set");
    assert_status(test_keel("show", folder, "actor"), 2);
    assert_status(test_keel("show", folder, "actor", "Heavy", "--with", "weight"), 2);
}
