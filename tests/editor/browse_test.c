/* Listing, making, renaming and deleting configs and files. */
#include "desk.h"

#include "support/command.h"

#include <keel/keel.h>

#define LOOKS "config/looks.yaml"
#define WOOD "{'kind': 'material', 'name': 'Wood'}"
#define MAIN "{'kind': 'scene', 'name': 'Main'}"
#define GLOW "{'kind': 'material', 'name': 'Glow', 'owner': " MAIN "}"

static const char main_text[] = "scene:\n"
                                "  Main:\n"
                                "    local:\n"
                                "      material:\n"
                                "        Glow: {use: Wood, shading: unlit}\n"
                                "    children:\n"
                                "      crate: Props/Crate\n"
                                "      lamp: {model: {shape: sphere, material: Glow}}\n"
                                "      flag: {model: models/flag.yaml}\n"
                                "actor:\n"
                                "  Props/Crate:\n"
                                "    doc: Holds things.\n"
                                "    model: {shape: box, material: 'Wood'}  # Rough.\n";

static const char looks_text[] = "material:\n"
                                 "  Wood:\n"
                                 "    # Oak.\n"
                                 "    color: \"#aa7744\"   # Warm.\n"
                                 "\n"
                                 "  Stone: {roughness: 1}\n";

static const char *project(void) {
    const char *folder = play_project("name: Yard\n", main_text);
    test_write(folder, LOOKS, looks_text);
    test_write(folder, "models/flag.yaml", "kind: model\nshape: plane\n");
    test_write(folder, "models/spare.yaml",
               "kind: model\nshape: cone\nmaterial: Tip\nlocal: {material: {Tip: Stone}}\n");
    return folder;
}

static const char *with_image(const char *folder) {
    keel_image image = {.width = 1, .height = 1, .pixels = (uint8_t[4]){0}};
    require(keel_image_save(&image, test_format("%s/hand.png", folder), NULL));
    return folder;
}

static const char *draft(desk *at, const char *file) {
    return desk_text(desk_call(at, "source/read", "{'file': '%s'}", file), "text");
}

/* The items of one of the listing's arrays, as `KIND NAME` or `NAME`, a line each. */
static const char *listed(desk *at, const char *key) {
    json_t *items = desk_at(desk_call(at, "project/list", "{}"), key), *item;
    const char *text = "\n";
    size_t i;
    json_array_foreach(items, i, item) {
        const char *kind = desk_text(item, "kind"), *owner = desk_text(item, "owner.name");
        text = test_format("%s%s%s%s%s%s\n", text, kind, *kind ? " " : "", desk_text(item, "name"),
                           *owner ? " in " : "", owner);
    }
    return text;
}

static const char *uses_of(desk *at, const char *subject) {
    json_t *uses = desk_at(desk_call(at, "project/uses", "{'subject': %s}", subject), "uses"), *use;
    const char *text = "";
    size_t i;
    json_array_foreach(uses, i, use) {
        text =
            test_format("%s%s:%s ", text, desk_text(use, "subject.name"), desk_text(use, "path"));
    }
    return text;
}

TEST(the_list_has_global_local_and_unused_resource_configs) {
    const char *folder = project();
    test_write(folder, "src/notes.txt", "");
    test_write(folder, "out/CMakeCache.txt", "");
    desk *at = desk_start(folder);
    assert_string_equal(listed(at, "configs"),
                        "\nmaterial Wood\nmaterial Stone\nscene Main\nactor Props/Crate\n"
                        "material Glow in Main\nmodel models/flag.yaml\nmodel models/spare.yaml\n"
                        "material Tip in models/spare.yaml\n");
    assert_string_equal(listed(at, "files"), "\n" LOOKS "\n" MAIN_FILE
                                             "\nkeel.yaml\nmodels/flag.yaml\nmodels/spare.yaml\n");
    assert_json(desk_call(at, "project/list", "{}"), "configs.3.doc", "Holds things.");
    desk_close(at);
}

TEST(the_list_is_sent_again_only_when_it_differs) {
    desk *at = desk_start(project());
    const char *stamp = desk_text(desk_call(at, "project/list", "{}"), "stamp");
    desk_call(at, "source/write",
              "{'file': '" LOOKS "', 'text': 'material: {Stone: {}, Wood: {}}'}");
    assert_null(desk_at(desk_call(at, "project/list", "{'stamp': '%s'}", stamp), "configs"));
    desk_call(at, "project/create", "{'kind': 'material', 'name': 'Iron'}");
    assert_non_null(desk_at(desk_call(at, "project/list", "{'stamp': '%s'}", stamp), "configs"));
    desk_close(at);
}

TEST(a_broken_resource_that_nothing_uses_is_listed_and_holds_nothing_up) {
    const char *folder = project();
    test_write(folder, "models/odd.yaml", "kind: model\nshape: blob\n");
    desk *at = desk_start(folder);
    assert_contains(listed(at, "configs"), "\nmodel models/odd.yaml\n");
    desk_call(at, "project/create", "{'kind': 'material', 'name': 'Iron'}");
    desk_call(at, "project/delete", "{'subject': {'kind': 'model', 'name': 'models/odd.yaml'}}");
    assert_null(strstr(listed(at, "configs"), "odd"));
    desk_close(at);
}

typedef struct {
    int damage;
} Weapon;
KEEL_TYPE(Weapon, KEEL_FIELD(damage));

static void armoury(keel_context *context) {
    keel_bind_kind(context, &(keel_kind_desc){.name = "weapon", .type = KEEL_TYPE_OF(Weapon)});
}

TEST(a_games_own_kind_is_listed_and_made) {
    desk *at = desk_start_with((keel_app_desc){.project = project(), .game = armoury});
    assert_contains(listed(at, "kinds"), "\nweapon\n");
    desk_call(at, "project/create", "{'kind': 'weapon', 'name': 'Axe'}");
    assert_string_equal(draft(at, "config/weapon.yaml"), "weapon:\n  Axe: {}\n");
    desk_close(at);
}

TEST(each_use_leads_to_its_field) {
    desk *at = desk_start(project());
    assert_string_equal(uses_of(at, WOOD), "Glow: Props/Crate:model.material ");
    assert_string_equal(uses_of(at, GLOW), "Main:children.lamp.model.material ");
    assert_string_equal(uses_of(at, MAIN), "keel.yaml:scene ");
    assert_string_equal(uses_of(at, "{'kind': 'material', 'name': 'Stone'}"), "Tip: ");
    assert_string_equal(uses_of(at, "{'kind': 'file', 'name': 'models/flag.yaml'}"),
                        "Main:children.flag.model ");
    assert_string_equal(uses_of(at, "{'kind': 'file', 'name': '" LOOKS "'}"),
                        "Glow: Props/Crate:model.material Tip: ");
    desk_close(at);
}

TEST(every_kind_can_be_made_and_deleted_without_a_trace) {
    desk *at = desk_start(with_image(project()));
    json_t *kinds = desk_at(desk_call(at, "project/list", "{}"), "kinds"), *kind;
    const char *files = listed(at, "files");
    size_t i;
    json_array_foreach(kinds, i, kind) {
        const char *name = desk_text(kind, "name");
        json_t *made =
            desk_call(at, "project/create", "{'kind': '%s', 'name': 'New: one', 'fields': {%s}}",
                      name, keel_same(name, "cursor") ? "'image': 'hand.png'" : "");
        desk_call(at, "project/delete", "{'subject': %s}", desk_text(made, "subject"));
        assert_string_equal(draft(at, MAIN_FILE), main_text);
        assert_string_equal(draft(at, LOOKS), looks_text);
        assert_string_equal(listed(at, "files"), files);
    }
    desk_close(at);
}

TEST(a_derived_config_goes_beside_its_base_or_where_it_is_told) {
    desk *at = desk_start(project());
    desk_call(at, "project/create", "{'kind': 'material', 'name': 'Pine', 'use': 'Wood'}");
    assert_string_equal(draft(at, LOOKS), test_format("%s  Pine:\n    use: Wood\n", looks_text));
    desk_call(at, "project/create",
              "{'kind': 'material', 'name': 'Ash', 'file': 'config/a/b.json'}");
    assert_string_equal(draft(at, "config/a/b.json"), "{\"material\": {\"Ash\": {}}}\n");
    desk_call(at, "project/create",
              "{'kind': 'model', 'name': './models/big.yaml', 'use': 'models/flag.yaml'}");
    assert_string_equal(draft(at, "models/big.yaml"), "kind: model\nuse: models/flag.yaml\n");
    desk_close(at);
}

TEST(a_local_config_makes_its_group_and_takes_it_away) {
    desk *at = desk_start(project());
    const char *flag = "{'kind': 'model', 'name': 'models/flag.yaml'}";
    json_t *made =
        desk_call(at, "project/create", "{'kind': 'material', 'name': 'Silk', 'owner': %s}", flag);
    assert_string_equal(draft(at, "models/flag.yaml"),
                        "kind: model\nshape: plane\nlocal:\n  material:\n    Silk: {}\n");
    assert_contains(listed(at, "configs"), "material Silk in models/flag.yaml");
    desk_call(at, "project/delete", "{'subject': %s}", desk_text(made, "subject"));
    assert_string_equal(draft(at, "models/flag.yaml"), "kind: model\nshape: plane\n");
    desk_close(at);
}

TEST(an_owner_that_is_only_a_name_is_written_out) {
    desk *at = desk_open("scene:\n  Main: {}\n  Other: Main\n");
    desk_call(at, "project/create",
              "{'kind': 'fog', 'name': 'Haze', 'owner': {'kind': 'scene', 'name': 'Other'}}");
    assert_contains(draft(at, MAIN_FILE), "Other: {use: Main, local: {fog: {Haze: {}}}}\n");
    desk_close(at);
}

TEST(a_copy_keeps_comments_and_follows_its_original) {
    desk *at = desk_start(project());
    desk_call(at, "project/create", "{'copy': " WOOD ", 'name': 'Teak'}");
    assert_contains(draft(at, LOOKS), "# Warm.\n\n  Teak:\n    # Oak.\n"
                                      "    color: \"#aa7744\"   # Warm.\n\n  Stone");
    json_t *made = desk_call(at, "project/create", "{'copy': " GLOW ", 'name': 'Gleam'}");
    assert_json(made, "subject.owner.name", "Main");
    assert_contains(draft(at, MAIN_FILE), "unlit}\n        Gleam: {use: Wood, shading: unlit}\n");
    desk_call(at, "project/create",
              "{'copy': {'kind': 'model', 'name': 'models/spare.yaml'}, 'name': 'more/x.yaml'}");
    assert_string_equal(draft(at, "more/x.yaml"), draft(at, "models/spare.yaml"));
    desk_close(at);
}

TEST(a_copy_and_its_deletion_leave_the_same_bytes_in_any_layout) {
    static const char *const layouts[] = {
        "material:\n  A: {roughness: 1}\n",
        "material:\r\n  A:\r\n    roughness: 1\r\n\r\n  B: {}\r\n",
        "material:\n  B: {}\n\n  A:\n    roughness: 1\n    doc: |\n      Text.\n",
        "material:\n  'A': B # Same.\n  B: {roughness: 1}\n",
        "material: {A: {roughness: 1}, B: {}}\n",
        "material:\n  A: &rough {roughness: 1}\n  B: *rough\n",
        "material:\n  B: &rough {roughness: 1}\n  A:\n    <<: *rough\n    metallic: 1\n"};
    for (size_t i = 0; i < KEEL_COUNT(layouts); i++) {
        const char *folder = play_project("", "scene: {Main: {}}\n");
        test_write(folder, LOOKS, layouts[i]);
        desk *at = desk_start(folder);
        desk_call(at, "project/create", "{'copy': {'kind': 'material', 'name': 'A'}, 'name': 'C'}");
        const keel_config *copy = keel_configs_get(keel_editor_project(at->editor)->configs,
                                                   "material", "C", NULL, 0, NULL);
        require(copy);
        assert_near(((const keel_material_config *)copy->data)->roughness, 1, 0);
        keel_release(copy);
        desk_call(at, "project/delete", "{'subject': {'kind': 'material', 'name': 'C'}}");
        assert_string_equal(draft(at, LOOKS), layouts[i]);
        desk_close(at);
    }
}

TEST(a_bad_request_to_create_says_why_and_changes_nothing) {
    static const char *const cases[][2] = {
        {"'kind': 'materal', 'name': 'A'", "did you mean \"material\""},
        {"'kind': 'material', 'name': 'Wood'", LOOKS ":2:3: the material \"Wood\" is defined"},
        {"'kind': 'material', 'name': ''", "cannot be empty"},
        {"'kind': 'material', 'name': 'A', 'use': 'Wod'", "did you mean \"Wood\""},
        {"'kind': 'material', 'name': 'A', 'file': 'a.yaml'", "under config/"},
        {"'kind': 'material', 'name': 'A', 'owner': " WOOD, "cannot have local configs"},
        {"'kind': 'material', 'name': 'config/a.yaml'", "outside config/"},
        {"'kind': 'material', 'name': '../a.yaml'", "not a path inside the project"},
        {"'kind': 'material', 'name': 'src/a.yaml'", "cannot be changed"},
        {"'kind': 'material', 'name': 'a.yaml', 'use': 'Wod'", "did you mean \"Wood\""},
        {"'kind': 'model', 'name': 'models/flag.yaml'", "already"},
        {"'copy': " WOOD ", 'name': 'A', 'use': 'Stone'", "takes only a name"},
        {"'copy': {'kind': 'file', 'name': 'keel.yaml'}, 'name': 'A'", "is not a config"},
        {"'copy': {'kind': 'material', 'name': 'Glow'}, 'name': 'A'", "there is no material"},
        {"'kind': 'material', 'name': 'A', 'fields': {'use': 'Wood'}", "must be a field"},
        {"'copy': {}, 'name': 'A'", "needs a kind and a name"}};
    desk *at = desk_start(project());
    const char *before = listed(at, "files");
    for (size_t i = 0; i < KEEL_COUNT(cases); i++)
        assert_contains(desk_refusal(at, "project/create", "{%s}", cases[i][0]), cases[i][1]);
    assert_string_equal(listed(at, "files"), before);
    assert_contains(desk_refusal(at, "drafts/undo", "{}"), "nothing to undo");
    desk_close(at);
}

TEST(a_rename_rewrites_its_uses_as_one_unsaved_step) {
    desk *at = desk_start(project());
    json_t *answer = desk_call(at, "project/rename", "{'subject': " WOOD ", 'name': 'Trees/Oak'}");
    assert_json(answer, "subject", "{'kind':'material','name':'Trees/Oak'}");
    assert_contains(draft(at, MAIN_FILE), "Glow: {use: Trees/Oak, shading");
    assert_contains(draft(at, MAIN_FILE), "material: 'Trees/Oak'}  # Rough.\n");
    assert_contains(draft(at, LOOKS), "\n  Trees/Oak:\n    # Oak.\n");
    assert_string_equal(test_read(at->folder, LOOKS), looks_text);
    desk_call(at, "drafts/undo", "{}");
    assert_string_equal(draft(at, MAIN_FILE), main_text);
    assert_string_equal(draft(at, LOOKS), looks_text);
    desk_close(at);
}

TEST(a_rename_reaches_a_resource_that_nothing_uses) {
    desk *at = desk_start(project());
    desk_call(at, "project/rename",
              "{'subject': {'kind': 'material', 'name': 'Stone'}, 'name': 'Rock'}");
    assert_contains(draft(at, "models/spare.yaml"), "{Tip: Rock}");
    assert_string_equal(uses_of(at, "{'kind': 'material', 'name': 'Rock'}"), "Tip: ");
    desk_close(at);
}

TEST(a_moved_file_stays_on_disk_until_it_is_saved) {
    desk *at = desk_start(project());
    desk_call(at, "project/rename",
              "{'subject': {'kind': 'model', 'name': 'models/flag.yaml'}, 'name': 'art/a.yaml'}");
    assert_contains(draft(at, MAIN_FILE), "flag: {model: art/a.yaml}");
    assert_null(strstr(listed(at, "configs"), "flag"));
    assert_contains(test_read(at->folder, "models/flag.yaml"), "plane");
    desk_call(at, "drafts/save", "{}");
    assert_contains(test_read(at->folder, "art/a.yaml"), "plane");
    desk_close(at);
}

TEST(the_running_scene_can_be_renamed) {
    desk *at = desk_start(project());
    desk_call(at, "project/rename", "{'subject': " MAIN ", 'name': 'Yard'}");
    assert_string_equal(draft(at, "keel.yaml"), "name: Yard\nscene: Yard\n");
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
    desk *at = desk_start(with_image(project()));
    desk_call(at, "project/create", "{'kind': 'texture', 'name': 'Hand', 'use': 'hand.png'}");
    desk_call(at, "project/rename",
              "{'subject': {'kind': 'file', 'name': 'hand.png'}, 'name': 'art/paw.png'}");
    assert_contains(draft(at, "config/texture.yaml"), "use: art/paw.png");
    const char *paw = "{'subject': {'kind': 'file', 'name': 'art/paw.png'}}";
    assert_contains(desk_refusal(at, "project/delete", "%s", paw), "used by Hand");
    desk_call(at, "project/delete", "{'subject': {'kind': 'texture', 'name': 'Hand'}}");
    desk_call(at, "project/delete", "%s", paw);
    assert_null(strstr(listed(at, "files"), ".png"));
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
        desk *at = desk_start(project());
        const char *files = listed(at, "files");
        size_t taken = 0;
        for (int i = 0; i < 40; i++) taken += change_at_random(at, &seed);
        require(taken >= 10);
        desk_call(at, "drafts/save", "{}");
        assert_status(test_keel("check", at->folder), 0);
        while (taken--) desk_call(at, "drafts/undo", "{}");
        assert_string_equal(draft(at, MAIN_FILE), main_text);
        assert_string_equal(draft(at, LOOKS), looks_text);
        assert_string_equal(listed(at, "files"), files);
        desk_close(at);
    }
}

TEST(a_rename_that_would_change_a_meaning_is_refused) {
    desk *at = desk_start(project());
    assert_contains(desk_refusal(at, "project/rename", "{'subject': " WOOD ", 'name': 'Stone'}"),
                    "is defined already");
    assert_contains(desk_refusal(at, "project/rename",
                                 "{'subject': {'kind': 'file', 'name': 'models/flag.yaml'}, "
                                 "'name': 'src/flag.yaml'}"),
                    "src/");
    assert_string_equal(draft(at, MAIN_FILE), main_text);
    desk_close(at);
}

TEST(what_is_in_use_is_not_deleted) {
    desk *at = desk_start(project());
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
    desk *at = desk_start(project());
    desk_call(at, "project/create", "{'kind': 'material', 'name': 'Glow'}");
    assert_json(desk_call(at, "project/uses", "{'subject': " GLOW "}"), "hides", "true");
    desk_call(at, "project/delete", "{'subject': " GLOW "}");
    assert_contains(draft(at, MAIN_FILE), "  Main:\n    children:\n");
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
    desk *at = desk_start(project());
    desk_call(at, "source/write", "{'file': '" MAIN_FILE "', 'text': 'scene: [', 'force': true}");
    assert_contains(desk_refusal(at, "project/rename", "{'subject': " WOOD ", 'name': 'Oak'}"),
                    "mend the problems first");
    desk_close(at);

    at = desk_open("material: {Wood: {colour: red}}\n");
    assert_contains(listed(at, "configs"), "material Wood");
    assert_contains(desk_refusal(at, "project/delete", "{'subject': " WOOD "}"),
                    "mend the problems");
    desk_close(at);
}

TEST(a_config_in_a_zip_is_copied_out_but_not_changed) {
    const char *art = play_project("", "scene: {Main: {}}\n");
    test_write(art, LOOKS, looks_text);
    const char *folder = play_project("mounts: [art.zip]\n", "scene: {Main: {}}\n");
    assert_status(test_keel("pack", art, "-o", test_format("%s/art.zip", folder)), 0);
    desk *at = desk_start(folder);
    assert_contains(desk_text(desk_call(at, "project/list", "{}"), "files.1.read_only"), "zip");
    assert_contains(desk_refusal(at, "project/rename", "{'subject': " WOOD ", 'name': 'Oak'}"),
                    "zip");
    assert_contains(desk_refusal(at, "project/delete", "{'subject': " WOOD "}"), "zip");
    desk_call(at, "project/create", "{'copy': " WOOD ", 'name': 'Oak'}");
    assert_string_equal(draft(at, "config/material.yaml"),
                        "material:\n  Oak:\n    color: \"#aa7744\"\n");
    desk_close(at);
}
