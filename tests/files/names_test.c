/* Names with accents in either spelling, awkward folders, and zips as other systems make them. */
#include "files/sample.h"
#include "tools/project.h"

#include "base/accents.h"

#include <zip.h>

#define E "e\xcc\x81" /* "é" as two characters. */

static const char *apart(const char *text) {
    char *decomposed = keel_decompose(text);
    const char *kept = test_format("%s", decomposed ? decomposed : text);
    free(decomposed);
    return kept;
}

/* The sample, with the accents of every other file's text taken apart, from `first`, and perhaps
 * those of the files' names. */
static const char *mixed_project(const char *folder, size_t first, bool names) {
    for (size_t i = 0; i < KEEL_COUNT(sample_files); i++) {
        const char *path = sample_files[i][0], *text = sample_files[i][1];
        test_write(folder, names ? apart(path) : path, i % 2 == first ? apart(text) : text);
    }
    return folder;
}

static const char *nodes_of(const char *project) {
    test_outcome run =
        test_keel("run", project, "--renderer", "null", "--frames", "2", "--dump", "-");
    assert_string_equal(run.err, "");
    return assert_status(run, 0).out;
}

static const char *plain_nodes(void) { return nodes_of(sample_project(test_folder(), TEST_PLAIN)); }

TEST(an_accent_is_the_same_as_one_character_or_two) {
    assert_string_equal(apart("é"), E);
    const char *want = plain_nodes();
    for (size_t i = 0; i < 4; i++) {
        const char *folder = mixed_project(test_folder(), i % 2, i / 2);
        assert_string_equal(nodes_of(folder), want);
        const char *pack = test_format("%s/a.zip", test_folder());
        printed("pack", folder, "-o", pack);
        assert_string_equal(nodes_of(pack), want);
    }
}

TEST(names_on_the_command_line_match_in_either_spelling) {
    const char *folder = sample_project(test_folder(), TEST_PLAIN);
    assert_contains(printed("show", folder, "actor", apart("Bâteau"), "--with", apart("côte=7"),
                            "--path", "position"),
                    "7");
    assert_contains(printed("show", folder, "actor", "Bâteau", "--path", apart("symbols.café")),
                    "😀");
    assert_contains(printed("refs", folder, "actor", apart("Bâteau")), "config/Scène.YAML:5:");
    assert_string_equal(printed("eval", apart("é + 1"), "--set", "é=2"), "3\n");
}

TEST(a_message_counts_the_characters_that_were_written) {
    const char *folder = project_with("actor: {" E ": {symbols: {a: = '" E "' + wnd}}}");
    assert_contains(refusal("check", folder), "config/main.yaml:1:36: error: ");
}

TEST(a_rename_changes_the_file_that_the_disk_has) {
    const char *folder = project_with("");
    test_write(folder, "config/" E "t" E ".yaml",
               "actor: {Caf" E ": {model: é/é é.yaml}, B: Café}");
    test_write(folder, E "/é " E ".yaml", "kind: model\nshape: box");
    printed("rename", folder, "actor", "Café", apart("Thé"));
    printed("rename", folder, "file", "é/é é.yaml", "é/b.yaml");
    assert_string_equal(test_read(folder, "config/" E "t" E ".yaml"),
                        "actor: {Thé: {model: é/b.yaml}, B: Thé}");
    assert_contains(test_read(folder, E "/b.yaml"), "box");
}

/* Zips the sample, with `before` in front of each name, and `separator` for each slash. */
static const char *zip_sample(const char *name, const char *before, char separator, bool for_mac) {
    const char *path = test_format("%s/%s", test_folder(), name);
    zip_t *zip = zip_open(path, ZIP_CREATE, NULL);
    require(zip);
    for (size_t i = 0; i < KEEL_COUNT(sample_files); i++) {
        const char *own = sample_files[i][0], *text = sample_files[i][1];
        char *full = (char *)test_format("%s%s", before, for_mac ? apart(own) : own);
        for (char *at = full; (at = strchr(at, '/')); at++) *at = separator;
        zip_file_add(zip, full, zip_source_buffer(zip, text, strlen(text), 0), 0);
        if (for_mac)
            zip_file_add(zip, test_format("__MACOSX/%s", full),
                         zip_source_buffer(zip, "\0\5", 2, 0), 0);
    }
    if (for_mac) zip_file_add(zip, ".DS_Store", zip_source_buffer(zip, "\0", 1, 0), 0);
    assert_int_equal(zip_close(zip), 0);
    return path;
}

TEST(a_project_zipped_with_its_folder_runs_and_packs) {
    const char *want = plain_nodes(), *mac = zip_sample("Jeu.zip", "Jeu/", '/', true);
    assert_string_equal(nodes_of(mac), want);
    assert_string_equal(nodes_of(zip_sample("JEU.ZIP", "Mon jeu/", '\\', false)), want);
    const char *pack = test_format("%s/Sortie.ZIP", test_folder());
    printed("pack", mac, "-o", pack);
    assert_string_equal(nodes_of(pack), want);
}

TEST(a_mod_zipped_with_its_folder_is_a_warning) {
    test_outcome run = test_keel("run", project_with(""), "--renderer", "null", "--frames", "1",
                                 "--mod", zip_sample("winter.zip", "winter/", '/', true));
    assert_contains(assert_status(run, 0).err, "warning: all its files are in \"winter\"");
}

TEST(a_zip_whose_names_are_not_unicode_is_blamed_for_a_missing_file) {
    const char *folder = project_with("actor: {A: {model: é.yaml}}");
    zip_t *zip = zip_open(test_format("%s/art.zip", folder), ZIP_CREATE, NULL);
    static const char text[] = "kind: model\nshape: box";
    zip_file_add(zip, "\x82.yaml", zip_source_buffer(zip, text, strlen(text), 0), ZIP_FL_ENC_CP437);
    zip_file_add(zip, "\xb8\xdb.yaml", zip_source_buffer(zip, text, strlen(text), 0),
                 ZIP_FL_ENC_CP437);
    assert_int_equal(zip_close(zip), 0);
    test_write(folder, "keel.yaml", "mounts: [art.zip]");
    printed("check", folder);
    test_write(folder, "config/main.yaml", "actor: {A: {model: 港.yaml}}");
    assert_contains(refusal("check", folder), "\"art.zip\" has names that are not Unicode");
}
