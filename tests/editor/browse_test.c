/* Listing and making configs and files. */
#include <keel/keel.h>

#include "editor/yard.h"
#include "support/command.h"

TEST(the_list_has_global_local_and_unused_resource_configs) {
    const char *folder = yard_project();
    test_write(folder, "src/notes.txt", "");
    test_write(folder, "out/CMakeCache.txt", "");
    desk *at = desk_start(folder);
    assert_string_equal(yard_listed(at, "configs"),
                        "\nmaterial Wood\nmaterial Stone\nscene Main\nactor Props/Crate\n"
                        "material Glow in Main\nmodel models/flag.yaml\nmodel models/spare.yaml\n"
                        "material Tip in models/spare.yaml\n");
    assert_string_equal(yard_listed(at, "files"),
                        "\n" LOOKS "\n" MAIN_FILE
                        "\nkeel.yaml\nmodels/flag.yaml\nmodels/spare.yaml\n");
    assert_json(desk_call(at, "project/list", "{}"), "configs.3.doc", "Holds things.");
    desk_close(at);
}

TEST(the_list_is_sent_again_only_when_it_differs) {
    desk *at = desk_start(yard_project());
    const char *stamp = desk_text(desk_call(at, "project/list", "{}"), "stamp");
    desk_call(at, "source/write",
              "{'file': '" LOOKS "', 'text': 'material: {Stone: {}, Wood: {}}'}");
    assert_null(desk_at(desk_call(at, "project/list", "{'stamp': '%s'}", stamp), "configs"));
    desk_call(at, "project/create", "{'kind': 'material', 'name': 'Iron'}");
    assert_non_null(desk_at(desk_call(at, "project/list", "{'stamp': '%s'}", stamp), "configs"));
    desk_close(at);
}

TEST(a_broken_resource_that_nothing_uses_is_listed_and_holds_nothing_up) {
    const char *folder = yard_project();
    test_write(folder, "models/odd.yaml", "kind: model\nshape: blob\n");
    desk *at = desk_start(folder);
    assert_contains(yard_listed(at, "configs"), "\nmodel models/odd.yaml\n");
    desk_call(at, "project/create", "{'kind': 'material', 'name': 'Iron'}");
    desk_call(at, "project/delete", "{'subject': {'kind': 'model', 'name': 'models/odd.yaml'}}");
    assert_null(strstr(yard_listed(at, "configs"), "odd"));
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
    desk *at = desk_start_with((keel_app_desc){.project = yard_project(), .game = armoury});
    assert_contains(yard_listed(at, "kinds"), "\nweapon\n");
    desk_call(at, "project/create", "{'kind': 'weapon', 'name': 'Axe'}");
    assert_string_equal(drafting_text(at, "config/weapon.yaml"), "weapon:\n  Axe: {}\n");
    desk_close(at);
}

TEST(each_use_leads_to_its_field) {
    desk *at = desk_start(yard_project());
    assert_string_equal(yard_uses_of(at, WOOD), "Glow: Props/Crate:model.material ");
    assert_string_equal(yard_uses_of(at, GLOW), "Main:children.lamp.model.material ");
    assert_string_equal(yard_uses_of(at, MAIN), "keel.yaml:scene ");
    assert_string_equal(yard_uses_of(at, "{'kind': 'material', 'name': 'Stone'}"), "Tip: ");
    assert_string_equal(yard_uses_of(at, "{'kind': 'file', 'name': 'models/flag.yaml'}"),
                        "Main:children.flag.model ");
    assert_string_equal(yard_uses_of(at, "{'kind': 'file', 'name': '" LOOKS "'}"),
                        "Glow: Props/Crate:model.material Tip: ");
    desk_close(at);
}

TEST(every_kind_can_be_made_and_deleted_without_a_trace) {
    desk *at = desk_start(yard_with_image(yard_project()));
    json_t *kinds = desk_at(desk_call(at, "project/list", "{}"), "kinds"), *kind;
    const char *files = yard_listed(at, "files");
    size_t i;
    json_array_foreach(kinds, i, kind) {
        const char *name = desk_text(kind, "name");
        json_t *made =
            desk_call(at, "project/create", "{'kind': '%s', 'name': 'New: one', 'fields': {%s}}",
                      name, keel_same(name, "cursor") ? "'image': 'hand.png'" : "");
        desk_call(at, "project/delete", "{'subject': %s}", desk_text(made, "subject"));
        assert_string_equal(drafting_text(at, MAIN_FILE), yard_main_text);
        assert_string_equal(drafting_text(at, LOOKS), yard_looks_text);
        assert_string_equal(yard_listed(at, "files"), files);
    }
    desk_close(at);
}

TEST(a_derived_config_goes_beside_its_base_or_where_it_is_told) {
    desk *at = desk_start(yard_project());
    desk_call(at, "project/create", "{'kind': 'material', 'name': 'Pine', 'use': 'Wood'}");
    assert_string_equal(drafting_text(at, LOOKS),
                        test_format("%s  Pine:\n    use: Wood\n", yard_looks_text));
    desk_call(at, "project/create",
              "{'kind': 'material', 'name': 'Ash', 'file': 'config/a/b.json'}");
    assert_string_equal(drafting_text(at, "config/a/b.json"), "{\"material\": {\"Ash\": {}}}\n");
    desk_call(at, "project/create",
              "{'kind': 'model', 'name': './models/big.yaml', 'use': 'models/flag.yaml'}");
    assert_string_equal(drafting_text(at, "models/big.yaml"),
                        "kind: model\nuse: models/flag.yaml\n");
    desk_close(at);
}

TEST(a_local_config_makes_its_group_and_takes_it_away) {
    desk *at = desk_start(yard_project());
    const char *flag = "{'kind': 'model', 'name': 'models/flag.yaml'}";
    json_t *made =
        desk_call(at, "project/create", "{'kind': 'material', 'name': 'Silk', 'owner': %s}", flag);
    assert_string_equal(drafting_text(at, "models/flag.yaml"),
                        "kind: model\nshape: plane\nlocal:\n  material:\n    Silk: {}\n");
    assert_contains(yard_listed(at, "configs"), "material Silk in models/flag.yaml");
    desk_call(at, "project/delete", "{'subject': %s}", desk_text(made, "subject"));
    assert_string_equal(drafting_text(at, "models/flag.yaml"), "kind: model\nshape: plane\n");
    desk_close(at);
}

TEST(an_owner_that_is_only_a_name_is_written_out) {
    desk *at = desk_open("scene:\n  Main: {}\n  Other: Main\n");
    desk_call(at, "project/create",
              "{'kind': 'fog', 'name': 'Haze', 'owner': {'kind': 'scene', 'name': 'Other'}}");
    assert_contains(drafting_text(at, MAIN_FILE), "Other: {use: Main, local: {fog: {Haze: {}}}}\n");
    desk_close(at);
}

TEST(a_copy_keeps_comments_and_follows_its_original) {
    desk *at = desk_start(yard_project());
    desk_call(at, "project/create", "{'copy': " WOOD ", 'name': 'Teak'}");
    assert_contains(drafting_text(at, LOOKS), "# Warm.\n\n  Teak:\n    # Oak.\n"
                                              "    color: \"#aa7744\"   # Warm.\n\n  Stone");
    json_t *made = desk_call(at, "project/create", "{'copy': " GLOW ", 'name': 'Gleam'}");
    assert_json(made, "subject.owner.name", "Main");
    assert_contains(drafting_text(at, MAIN_FILE),
                    "unlit}\n        Gleam: {use: Wood, shading: unlit}\n");
    desk_call(at, "project/create",
              "{'copy': {'kind': 'model', 'name': 'models/spare.yaml'}, 'name': 'more/x.yaml'}");
    assert_string_equal(drafting_text(at, "more/x.yaml"), drafting_text(at, "models/spare.yaml"));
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
        assert_string_equal(drafting_text(at, LOOKS), layouts[i]);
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
    desk *at = desk_start(yard_project());
    const char *before = yard_listed(at, "files");
    for (size_t i = 0; i < KEEL_COUNT(cases); i++)
        assert_contains(desk_refusal(at, "project/create", "{%s}", cases[i][0]), cases[i][1]);
    assert_string_equal(yard_listed(at, "files"), before);
    assert_contains(desk_refusal(at, "drafts/undo", "{}"), "nothing to undo");
    desk_close(at);
}
