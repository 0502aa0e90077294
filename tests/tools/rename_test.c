#include "tools/project.h"

#include "support/play.h"

#include <unistd.h>

static const char yard[] = "material:\r\n"
                           "  Wood: {roughness: 0.9}   # Wood is rough\r\n"
                           "  Wet: {use: 'Wood'}\r\n"
                           "actor:\r\n"
                           "  Wood:\r\n"
                           "    params:\r\n"
                           "      Skin: {paths: [model.material]}\r\n"
                           "      Age: {choices: {New: {}, Old: {model.material: Wood}}}\r\n"
                           "    model: {shape: box}\r\n"
                           "    symbols: {label: Wood}\r\n"
                           "  Log: {use: Wood, with: {Skin: \"Wood\"}}\r\n";

static const char *main_of(const char *folder) { return test_read(folder, "config/main.yaml"); }

static bool exists(const char *folder, const char *path) {
    return access(test_format("%s/%s", folder, path), F_OK) == 0;
}

TEST(refs_lists_uses_in_bases_choices_and_arguments) {
    const char *folder = project_with(yard);
    assert_string_equal(printed("refs", folder, "material", "Wood"),
                        "config/main.yaml:3:14: material Wet\n"
                        "config/main.yaml:8:54: actor Wood\n"
                        "config/main.yaml:11:33: actor Log\n");
    assert_string_equal(printed("refs", folder, "actor", "Log"), "");
    assert_string_equal(json_at(printed("refs", folder, "actor", "Wood", "--json"), "0", "name"),
                        "\"Log\"");
    assert_contains(refusal("refs", folder, "material", "Wod"), "\"Wood\"");
}

TEST(a_rename_changes_the_names_and_no_other_byte) {
    const char *folder = project_with(yard);
    test_write(folder, "models/unused.json", "{\"kind\": \"model\", \"material\": \"Wood\"}");
    printed("rename", folder, "material", "Wood", "Oak, aged");
    assert_contains(main_of(folder), "  Oak, aged: {roughness: 0.9}   # Wood is rough\r\n");
    assert_contains(main_of(folder), "{model.material: \"Oak, aged\"}");
    assert_contains(main_of(folder), "{use: Wood, with: {Skin: \"Oak, aged\"}}");
    assert_contains(main_of(folder), "{label: Wood}");
    assert_contains(test_read(folder, "models/unused.json"), "\"Oak, aged\"");
    printed("check", folder);
}

TEST(renaming_back_gives_the_same_file) {
    const char *folder = project_with(yard);
    printed("rename", folder, "material", "Wood", "Trees/Chêne");
    printed("rename", folder, "material", "Trees/Chêne", "Wood");
    assert_string_equal(main_of(folder), yard);
}

TEST(a_dry_run_prints_the_diff_and_changes_nothing) {
    const char *text = "actor:\n  A: {}\n  B: {}\n  C: {}\n  D: {}\n  E: {}\n  F: {}\n  G: A";
    const char *folder = project_with(text);
    assert_string_equal(printed("rename", folder, "actor", "A", "Z", "--dry-run"),
                        "diff --git a/config/main.yaml b/config/main.yaml\n"
                        "--- a/config/main.yaml\n+++ b/config/main.yaml\n"
                        "@@ -1,4 +1,4 @@\n actor:\n-  A: {}\n+  Z: {}\n   B: {}\n   C: {}\n"
                        "@@ -6,3 +6,3 @@\n   E: {}\n   F: {}\n"
                        "-  G: A\n\\ No newline at end of file\n"
                        "+  G: Z\n\\ No newline at end of file\n");
    assert_string_equal(main_of(folder), text);
}

TEST(the_start_scene_is_followed_into_the_settings) {
    const char *folder = project_with("");
    require(unlink(test_format("%s/keel.yaml", folder)) == 0);
    printed("rename", folder, "scene", "Main", "Dock");
    assert_string_equal(test_read(folder, "keel.yaml"), "scene: Dock\n");
    test_write(folder, "keel.yaml", "scene: Dock # first\n");
    printed("rename", folder, "scene", "Dock", "Quay");
    assert_string_equal(test_read(folder, "keel.yaml"), "scene: Quay # first\n");
}

TEST(a_local_config_and_the_global_one_it_hides_are_renamed_apart) {
    const char *folder =
        project_with("actor: {Mark: {}}\n"
                     "scene: {S: {local: {actor: {Mark: Mark}}, children: {a: Mark}}}");
    printed("rename", folder, "actor", "Mark", "Far");
    assert_contains(main_of(folder), "{Mark: Far}}, children: {a: Mark}");
    printed("rename", folder, "actor", "Mark", "Far", "--in", "S");
    assert_contains(main_of(folder), "{Far: Far}}, children: {a: Far}");
}

TEST(a_rename_that_would_change_a_meaning_is_refused) {
    const char *text = "actor: {Boat: {}, Buoy: {}}\n"
                       "scene: {S: {local: {actor: {Tug: {}}}, children: {a: Boat, b: Tug}}}";
    const char *folder = project_with(text);
    assert_contains(refusal("rename", folder, "actor", "Boat", "Buoy"), "defined already");
    assert_contains(refusal("rename", folder, "actor", "Boat", "Tug"), "would mean another actor");
    assert_contains(refusal("rename", folder, "actor", "Tug", "Boat"), "would come to mean");
    assert_contains(refusal("rename", folder, "actor", "Boat", "= 1"), "cannot be empty or start");
    assert_string_equal(main_of(folder), text);
}

TEST(a_name_that_cannot_be_rewritten_is_refused) {
    const char *folder = project_with("actor: {Boat: {}, A: {use: = 'Bo' + 'at'}}");
    assert_contains(refusal("rename", folder, "actor", "Boat", "Ship"), "this expression");
    folder = project_with("model: {X: {}}\n"
                          "material: {X: {}}\n"
                          "actor:\n"
                          "  A: {params: {P: {paths: [model, children.b.model.material]}},\n"
                          "      children: {b: {model: {}}}}\n"
                          "  B: {use: A, with: {P: X}}\n");
    assert_contains(refusal("rename", folder, "model", "X", "Y"), "stands for two things");
    folder = project_with("actor: {Boat: {}, A: {scale: big}}");
    assert_contains(refusal("rename", folder, "actor", "Boat", "Ship"), "nothing was renamed");
}

TEST(translations_follow_their_table) {
    const char *folder = project_with("texts: {Menu: {}, Menu/fr: {}, Menus: {}}");
    printed("rename", folder, "texts", "Menu", "Hud");
    assert_string_equal(main_of(folder), "texts: {Hud: {}, Hud/fr: {}, Menus: {}}");
}

TEST(a_file_moves_and_each_spelling_of_its_path_follows) {
    const char *folder = project_with("material: {A: {texture: ./red.png}}\n"
                                      "texture: {B: {file: red.png}}\n"
                                      "actor: {C: {model: models\\flag.yaml}}\n");
    play_paint(folder, "red.png", 0xff0000);
    test_write(folder, "models/flag.yaml", "kind: model\nmaterial: {texture: red.png}\n");
    printed("rename", folder, "file", "red.png", "art/new red.png");
    printed("rename", folder, "model", "models/flag.yaml", "flag.yml");
    assert_string_equal(main_of(folder), "material: {A: {texture: art/new red.png}}\n"
                                         "texture: {B: {file: art/new red.png}}\n"
                                         "actor: {C: {model: flag.yml}}\n");
    assert_contains(test_read(folder, "flag.yml"), "art/new red.png");
    assert_false(exists(folder, "red.png") || exists(folder, "models/flag.yaml"));
    printed("check", folder);
}

TEST(a_file_moves_in_every_mount_that_has_it) {
    const char *folder = project_with("texture: {A: red.png}");
    test_write(folder, "keel.yaml", "mounts: [mod]\n");
    test_write(folder, "mod/config/more.yaml", "texture: {B: red.png}");
    play_paint(folder, "red.png", 0xff0000);
    play_paint(folder, "mod/red.png", 0xff0000);
    printed("rename", folder, "file", "red.png", "r.png");
    assert_true(exists(folder, "r.png") && exists(folder, "mod/r.png"));
    assert_string_equal(test_read(folder, "mod/config/more.yaml"), "texture: {B: r.png}");
}

TEST(a_move_that_would_break_something_is_refused) {
    const char *folder = project_with("model: {M: m.obj}");
    play_paint(folder, "red.png", 0xff0000);
    play_paint(folder, "blue.png", 0xff0000);
    test_write(folder, "m.obj", "mtllib m.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    test_write(folder, "m.mtl", "newmtl a\nmap_Kd red.png\n");
    assert_contains(refusal("rename", folder, "file", "red.png", "r.png"), "the model \"m.obj\"");
    assert_contains(refusal("rename", folder, "file", "m.obj", "art/m.obj"), "another folder");
    assert_contains(refusal("rename", folder, "file", "blue.png", "red.png"), "already");
    assert_contains(refusal("rename", folder, "file", "blue.png", "blue"), "\".png\"");
    assert_contains(refusal("rename", folder, "file", "blue.png", "../b.png"),
                    "inside the project");
    assert_contains(refusal("rename", folder, "file", "config/main.yaml", "m.yaml"), "config/");
    assert_true(exists(folder, "red.png") && exists(folder, "blue.png"));
    printed("rename", folder, "file", "m.obj", "n.obj");
}
