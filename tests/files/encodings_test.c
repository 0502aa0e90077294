/* However a text was saved, it reads the same, and an edit leaves it saved that way. */
#include "files/sample.h"
#include "tools/project.h"

static const char *play(const char *folder) {
    test_outcome run = test_keel(SAMPLE_RUN(folder, test_format("%s/entrée.YML", folder),
                                            test_format("%s/Vue.PNG", folder)));
    assert_string_equal(run.err, "");
    return assert_status(run, 0).out;
}

TEST(a_project_runs_and_draws_the_same_however_its_files_were_saved) {
    const char *plain = sample_project(test_folder(), TEST_PLAIN), *want = play(plain);
    assert_string_equal(json_at(want, "time"), "0.24");
    assert_string_equal(
        json_at(want, "nodes", "témoin", "symbols"),
        "{\"dit\": \"1.75 à 港\", \"saut\": true, \"vu\": \"😀 \\\\ud83d\\\\ude00\"}");
    for (test_saving saving = TEST_MARKED; saving < TEST_SAVINGS; saving++) {
        const char *folder = sample_project(test_folder(), saving);
        assert_string_equal(play(folder), want);
        require(
            test_same_files(test_format("%s/Vue.PNG", folder), test_format("%s/Vue.PNG", plain)));
    }
}

static const char *mistakes(test_saving saving) {
    const char *folder = project_with("shader: {S: {file: s.glsl}}");
    test_save(folder, "config/a.yaml", "actor: {é: {postion: 1}}\nscene:\n  港: {scal: 2}\n",
              saving);
    test_save(folder, "config/b.json", "{\"actor\":\n\t{\"\\ud83d\\ude00\": {\"scal\": 2}}}\n",
              saving);
    test_save(folder, "torn.yaml", "# é\nkind: model\nshape: [box\nscale: 2\n", saving);
    test_save(folder, "s.glsl", "// é\nuniform mat3 turn;\n", saving);
    const char *said = refusal("check", folder);
    test_save(folder, "keel.yaml", "system: c.xml\nmounts: [r.cfg]\n", saving);
    test_save(folder, "c.xml", "<Application><Window Name='é' Width='x'/>\n</Application>\n",
              saving);
    test_save(folder, "r.cfg", "[é]\nFolder=x\n", saving);
    return test_format("%s%s", said, refusal("check", folder));
}

TEST(messages_keep_their_line_column_and_quote) {
    const char *want = mistakes(TEST_PLAIN);
    const char *const places[] = {
        "config/a.yaml:1:13: ", "config/a.yaml:3:7: ", "config/b.json:2:20: ",
        "torn.yaml:4:6: ",      "s.glsl:2:9: ",        "c.xml:1:14: "};
    for (size_t i = 0; i < sizeof places / sizeof *places; i++) assert_contains(want, places[i]);
    for (test_saving saving = TEST_MARKED; saving < TEST_SAVINGS; saving++)
        assert_string_equal(mistakes(saving), want);
}

TEST(a_rename_leaves_each_file_saved_as_it_was) {
    static const char text[] = "# 😀\nactor:\n  %s: {}\n  B: {use: %s}\n";
    for (test_saving saving = TEST_PLAIN; saving < TEST_SAVINGS; saving++) {
        const char *folder = project_with("");
        test_save(folder, "config/main.yaml", test_format(text, "A", "A"), saving);
        assert_contains(printed("rename", folder, "actor", "A", "港", "--dry-run"), "{use: 港}");
        printed("rename", folder, "actor", "A", "港");
        require(test_is_saved(folder, "config/main.yaml", test_format(text, "港", "港"), saving));
    }
}

static const char *as_glb(const char *folder, const char *model) {
    const char *glb = test_format("%s/Sortie.GLB", test_folder());
    test_outcome made = test_keel("convert", test_format("%s/%s", folder, model), glb);
    assert_string_equal(assert_status(made, 0).err, "");
    return glb;
}

TEST(an_ogre_material_reads_the_same_however_it_was_saved) {
    const char *source = sample_project(test_folder(), TEST_PLAIN), *folder = test_folder();
    printed("convert", test_format("%s/modèles/Coque 船.OBJ", source),
            test_format("%s/Été.MESH", folder));
    const char *script = test_format("// é\n%s", test_read(folder, "Été.MESH.material"));
    const char *want = as_glb(folder, "Été.MESH");
    for (test_saving saving = TEST_MARKED; saving < TEST_SAVINGS; saving++) {
        test_save(folder, "Été.MESH.material", script, saving);
        require(test_same_files(as_glb(folder, "Été.MESH"), want));
    }
}

TEST(xml_is_read_in_the_encoding_that_it_declares) {
    static const char *const cases[][3] = {
        {"windows-1252", "\x80 \xe9", "€ é"}, {"GBK", "\xb8\xdb", "港"}, {"utf-16", "港", "港"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *folder = project_with("");
        test_write(folder, "keel.yaml", "system: c.xml");
        test_write(folder, "c.xml",
                   test_format("<?xml version='1.0' encoding='%s'?><Application>"
                               "<Window Width='%s'/></Application>",
                               cases[i][0], cases[i][1]));
        assert_contains(refusal("check", folder), test_format("not \"%s\"", cases[i][2]));
    }
}

TEST(what_cannot_be_read_gets_its_place_and_cause) {
    const char *folder = project_with("actor:\n  Caf\xe9 noir: {}\n");
    test_write_bytes(folder, "config/cut.yaml", "\xff\xfe#\0\n\0a\0\x3d\xd8", 10);
    test_write(folder, "config/noted.json", "{\n  \"actor\": { // see \"a\"\n  \"A\": {}}}\n");
    test_write(folder, "config/joined.yaml", "actor: {B: {}}\n\xef\xbb\xbfscene: {S: {}}\n");
    const char *said = refusal("check", folder);
    assert_contains(said, "config/joined.yaml:2:1: error: this line starts with an unseen byte");
    assert_contains(said, "config/main.yaml:2:7: error: this is not UTF-8 text");
    assert_contains(said, "config/cut.yaml:2:2: error: this is not UTF-8 text");
    assert_contains(said, "config/noted.json:2:14: error: JSON has no comments");
}
