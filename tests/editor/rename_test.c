/* Renaming and deleting configs and files. */
#include "editor/yard.h"
#include "support/command.h"

TEST(a_rename_rewrites_its_uses_as_one_unsaved_step) {
    desk *at = desk_start(yard_project());
    json_t *answer = desk_call(at, "project/rename", "{'subject': " WOOD ", 'name': 'Trees/Oak'}");
    assert_json(answer, "subject", "{'kind':'material','name':'Trees/Oak'}");
    assert_contains(drafting_text(at, MAIN_FILE), "Glow: {use: Trees/Oak, shading");
    assert_contains(drafting_text(at, MAIN_FILE), "material: 'Trees/Oak'}  # Rough.\n");
    assert_contains(drafting_text(at, LOOKS), "\n  Trees/Oak:\n    # Oak.\n");
    assert_string_equal(test_read(at->folder, LOOKS), yard_looks_text);
    desk_call(at, "drafts/undo", "{}");
    assert_string_equal(drafting_text(at, MAIN_FILE), yard_main_text);
    assert_string_equal(drafting_text(at, LOOKS), yard_looks_text);
    desk_close(at);
}

TEST(a_rename_reaches_a_resource_that_nothing_uses) {
    desk *at = desk_start(yard_project());
    desk_call(at, "project/rename",
              "{'subject': {'kind': 'material', 'name': 'Stone'}, 'name': 'Rock'}");
    assert_contains(drafting_text(at, "models/spare.yaml"), "{Tip: Rock}");
    assert_string_equal(yard_uses_of(at, "{'kind': 'material', 'name': 'Rock'}"), "Tip: ");
    desk_close(at);
}

TEST(a_moved_file_stays_on_disk_until_it_is_saved) {
    desk *at = desk_start(yard_project());
    desk_call(at, "project/rename",
              "{'subject': {'kind': 'model', 'name': 'models/flag.yaml'}, 'name': 'art/a.yaml'}");
    assert_contains(drafting_text(at, MAIN_FILE), "flag: {model: art/a.yaml}");
    assert_null(strstr(yard_listed(at, "configs"), "flag"));
    assert_contains(test_read(at->folder, "models/flag.yaml"), "plane");
    desk_call(at, "drafts/save", "{}");
    assert_contains(test_read(at->folder, "art/a.yaml"), "plane");
    desk_close(at);
}

TEST(the_running_scene_can_be_renamed) {
    desk *at = desk_start(yard_project());
    desk_call(at, "project/rename", "{'subject': " MAIN ", 'name': 'Yard'}");
    assert_string_equal(drafting_text(at, "keel.yaml"), "name: Yard\nscene: Yard\n");
    assert_string_equal(keel_world_scene_name(at->editor->app->world), "Yard");
    desk_call(at, "drafts/undo", "{}");
    assert_string_equal(keel_world_scene_name(at->editor->app->world), "Main");
    desk_close(at);
}

TEST(a_running_scene_that_keel_yaml_does_not_name_keeps_its_name) {
    const char *folder = play_project("", "scene: {Main: {}, Cave: {}}\n");
    desk *at = desk_start_with((keel_app_desc){.project = folder, .scene = "Cave"});
    const char *cave = "{'kind': 'scene', 'name': 'Cave'}";
    assert_contains(desk_refusal(at, "project/rename", "{'subject': %s, 'name': 'Pit'}", cave),
                    "go to another");
    assert_contains(desk_refusal(at, "project/delete", "{'subject': %s}", cave), "go to another");
    desk_close(at);
}

TEST(an_image_moves_with_its_uses_and_its_deletion_can_be_undone) {
    desk *at = desk_start(yard_with_image(yard_project()));
    desk_call(at, "project/create", "{'kind': 'texture', 'name': 'Hand', 'use': 'hand.png'}");
    desk_call(at, "project/rename",
              "{'subject': {'kind': 'file', 'name': 'hand.png'}, 'name': 'art/paw.png'}");
    assert_contains(drafting_text(at, "config/texture.yaml"), "use: art/paw.png");
    const char *paw = "{'subject': {'kind': 'file', 'name': 'art/paw.png'}}";
    assert_contains(desk_refusal(at, "project/delete", "%s", paw), "used by Hand");
    desk_call(at, "project/delete", "{'subject': {'kind': 'texture', 'name': 'Hand'}}");
    desk_call(at, "project/delete", "%s", paw);
    assert_null(strstr(yard_listed(at, "files"), ".png"));
    desk_call(at, "drafts/undo", "{}");
    desk_call(at, "drafts/save", "{}");
    assert_contains(test_read(at->folder, "art/paw.png"), "PNG");
    desk_close(at);
}

/* Returns whether it was taken. */
static bool change_at_random(desk *at, uint64_t *seed) {
    static const char *const names[] = {"Wood", "Glow", "A/B", "no", "x: y", "12", "art/a.yaml"};
    json_t *configs = desk_at(desk_call(at, "project/list", "{}"), "configs");
    json_t *config = json_array_get(configs, test_below(seed, json_array_size(configs)));
    const char *name = names[test_below(seed, KEEL_COUNT(names))];
    json_t *answer = NULL;
    switch (test_below(seed, 4)) {
    case 0:
        answer =
            desk_send(at, "project/create", json_pack("{sO ss}", "copy", config, "name", name));
        break;
    case 1:
        answer =
            desk_send(at, "project/rename", json_pack("{sO ss}", "subject", config, "name", name));
        break;
    case 2: answer = desk_send(at, "project/delete", json_pack("{sO}", "subject", config)); break;
    default:
        answer = desk_send(at, "project/create",
                           json_pack("{sO sO sO* ss}", "kind", desk_at(config, "kind"), "use",
                                     desk_at(config, "name"), "owner", desk_at(config, "owner"),
                                     "name", name));
    }
    return !desk_at(answer, "error");
}

TEST(any_run_of_changes_checks_clean_and_undoes_to_the_same_bytes) {
    for (uint64_t round = 1; round <= 4; round++) {
        uint64_t seed = round;
        desk *at = desk_start(yard_project());
        const char *files = yard_listed(at, "files");
        size_t taken = 0;
        for (int i = 0; i < 40; i++) taken += change_at_random(at, &seed);
        require(taken >= 10);
        desk_call(at, "drafts/save", "{}");
        assert_status(test_keel("check", at->folder), 0);
        while (taken--) desk_call(at, "drafts/undo", "{}");
        assert_string_equal(drafting_text(at, MAIN_FILE), yard_main_text);
        assert_string_equal(drafting_text(at, LOOKS), yard_looks_text);
        assert_string_equal(yard_listed(at, "files"), files);
        desk_close(at);
    }
}

TEST(a_rename_that_would_change_a_meaning_is_refused) {
    desk *at = desk_start(yard_project());
    assert_contains(desk_refusal(at, "project/rename", "{'subject': " WOOD ", 'name': 'Stone'}"),
                    "is defined already");
    assert_contains(desk_refusal(at, "project/rename",
                                 "{'subject': {'kind': 'file', 'name': 'models/flag.yaml'}, "
                                 "'name': 'src/flag.yaml'}"),
                    "src/");
    assert_string_equal(drafting_text(at, MAIN_FILE), yard_main_text);
    desk_close(at);
}

TEST(what_is_in_use_is_not_deleted) {
    desk *at = desk_start(yard_project());
    const char *said = desk_refusal(at, "project/delete", "{'subject': " WOOD "}");
    assert_contains(said, MAIN_FILE ":13:35: it is used by Props/Crate");
    assert_contains(desk_refusal(at, "project/delete", "{'subject': " MAIN "}"), "the settings");
    assert_contains(
        desk_refusal(at, "project/delete", "{'subject': {'kind': 'file', 'name': '" LOOKS "'}}"),
        "is in use");
    assert_contains(desk_refusal(at, "project/delete",
                                 "{'subject': {'kind': 'settings', 'name': 'keel.yaml'}}"),
                    "must stay");
    desk_close(at);
}

TEST(a_local_config_that_hides_another_can_go_while_in_use) {
    desk *at = desk_start(yard_project());
    desk_call(at, "project/create", "{'kind': 'material', 'name': 'Glow'}");
    assert_json(desk_call(at, "project/uses", "{'subject': " GLOW "}"), "hides", "true");
    desk_call(at, "project/delete", "{'subject': " GLOW "}");
    assert_contains(drafting_text(at, MAIN_FILE), "  Main:\n    children:\n");
    desk_close(at);
}

TEST(uses_come_a_page_at_a_time) {
    const char *text = "actor: {Box: {}}\nscene:\n  Main:\n    children:\n";
    for (int i = 0; i < 250; i++) text = test_format("%s      n%d: Box\n", text, i);
    desk *at = desk_open(text);
    const char *box = "'subject': {'kind': 'actor', 'name': 'Box'}";
    json_t *page = desk_call(at, "project/uses", "{%s}", box);
    assert_json(page, "total", "250");
    assert_int_equal(json_array_size(desk_at(page, "uses")), 200);
    page = desk_call(at, "project/uses", "{%s, 'offset': 248, 'count': 5}", box);
    assert_int_equal(json_array_size(desk_at(page, "uses")), 2);
    assert_json(page, "uses.1.path", "children.n249");
    desk_close(at);
}

TEST(renaming_and_deleting_wait_while_a_mistake_could_hide_a_use) {
    desk *at = desk_start(yard_project());
    desk_call(at, "source/write", "{'file': '" MAIN_FILE "', 'text': 'scene: [', 'force': true}");
    assert_contains(desk_refusal(at, "project/rename", "{'subject': " WOOD ", 'name': 'Oak'}"),
                    "mend the problems first");
    desk_close(at);

    at = desk_open("material: {Wood: {colour: red}}\n");
    assert_contains(yard_listed(at, "configs"), "material Wood");
    assert_contains(desk_refusal(at, "project/delete", "{'subject': " WOOD "}"),
                    "mend the problems");
    desk_close(at);
}

TEST(a_config_in_a_zip_is_copied_out_but_not_changed) {
    const char *art = play_project("", "scene: {Main: {}}\n");
    test_write(art, LOOKS, yard_looks_text);
    const char *folder = play_project("mounts: [art.zip]\n", "scene: {Main: {}}\n");
    assert_status(test_keel("pack", art, "-o", test_format("%s/art.zip", folder)), 0);
    desk *at = desk_start(folder);
    assert_contains(desk_text(desk_call(at, "project/list", "{}"), "files.1.read_only"), "zip");
    assert_contains(desk_refusal(at, "project/rename", "{'subject': " WOOD ", 'name': 'Oak'}"),
                    "zip");
    assert_contains(desk_refusal(at, "project/delete", "{'subject': " WOOD "}"), "zip");
    desk_call(at, "project/create", "{'copy': " WOOD ", 'name': 'Oak'}");
    assert_string_equal(drafting_text(at, "config/material.yaml"),
                        "material:\n  Oak:\n    color: \"#aa7744\"\n");
    desk_close(at);
}
