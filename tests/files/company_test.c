/* Files and options that sit beside others. */
#include "tools/project.h"

TEST(the_files_of_other_tools_are_left_alone_but_a_slip_for_a_kind_is_caught) {
    const char *folder = project_with("");
    test_write(folder, "ci.yml", "kind: pipeline\nsteps: []\n");
    test_write(folder, "ops/a.yaml", "apiVersion: v1\nkind: Model\n---\nkind: Service\n");
    test_write(folder, "ops/b.yaml", "kind: Deployment\n{{- if .Values.x }}: [\n");
    test_write(folder, "ops/c.json", "{\"kind\": [1]}");
    assert_string_equal(assert_status(test_keel("check", folder), 0).err, "");
    test_write(folder, "a.yaml", "kind: modle\n");
    assert_contains(refusal("check", folder), "did you mean \"model\"?");
    test_write(folder, "a.yaml", "kind: 'Material'\ncolor: [\n");
    assert_contains(refusal("check", folder), "a.yaml:3:1: error: this is not valid YAML");
}

TEST(a_file_that_is_used_must_have_a_real_kind) {
    const char *folder = project_with("actor: {A: {model: ci.yml}}");
    test_write(folder, "ci.yml", "kind: pipeline\n");
    assert_contains(refusal("check", folder), "there is no kind of config \"pipeline\"");
}

TEST(a_texture_with_no_file_is_a_warning_unless_it_inherits_one) {
    const char *folder = project_with("texture: {Sharp: {filter: nearest}}\n"
                                      "material: {M: {inherit: true, texture: Sharp}}\n");
    assert_string_equal(assert_status(test_keel("check", folder), 0).err, "");
    test_write(folder, "config/a.yaml",
               "material: {N: {texture: Sharp}}\neffect: {E: {texture: {}}}");
    const char *said = assert_status(test_keel("check", folder), 0).err;
    assert_contains(said, "a.yaml:1:16: warning: this texture does nothing without \"file\"");
    assert_contains(said, "a.yaml:2:14: warning: this texture does nothing without \"file\"");
}

TEST(two_columns_cannot_share_a_name) {
    test_outcome run = test_keel("run", project_with(""), "--ticks", "1", "--csv", "-", "--column",
                                 "a=1", "--column", "b=2", "--column", "a=3");
    assert_contains(assert_status(run, 2).err, "two columns are named \"a\"");
}
