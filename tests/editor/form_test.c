/* The editor's forms: what they show, and the YAML that their edits write. */
#include "editor/drafting.h"

#define ACTOR(name) "'subject': {'kind': 'actor', 'name': '" name "'}, "
#define MAIN "'subject': {'kind': 'scene', 'name': 'Main'}, "
#define SETTINGS "'subject': {'kind': 'settings', 'name': 'keel.yaml'}, "

static const char boats[] = "material:\n"
                            "  Paint: {color: \"#ff0000\", roughness: 0.25}\n"
                            "model:\n"
                            "  Hull:\n"
                            "    params:\n"
                            "      Tint: {paths: [material.color]}\n"
                            "    shape: box\n"
                            "    material: Paint\n"
                            "actor:\n"
                            "  Boat:\n"
                            "    doc: It floats.\n"
                            "    params:\n"
                            "      speed: 2.0  # knots\n"
                            "      Size: {choices: {Small: {scale: 0.5}, Big: {scale: 2}}, "
                            "default: Small}\n"
                            "    model: Hull\n"
                            "    position: [1, = time * speed, 3]\n"
                            "    tags: [wet, slow]\n"
                            "    children:\n"
                            "      mast: {model: {shape: cone}}\n"
                            "      # The lamp.\n"
                            "      lamp:\n"
                            "        light: {}  # white\n"
                            "  Tug: Boat\n"
                            "  Crate:\n"
                            "    body: dynamic\n"
                            "    on: {start: {wait: 1}}\n"
                            "scene:\n"
                            "  Main:\n"
                            "    local:\n"
                            "      material:\n"
                            "        Gold: {metallic: 1}\n"
                            "    symbols: {wind: 3}\n"
                            "    children:\n"
                            "      a: {use: Boat, with: {speed: 5}}\n"
                            "      b: {use: Boat, with: {speed: 5}}\n"
                            "      c: Tug\n"
                            "      d: {model: {use: Hull, material: Gold}}\n";

static json_t *get(desk *at, const char *subject, const char *path) {
    return desk_call(at, "form/get", "{%s 'path': '%s'}", subject, path);
}

/* Makes an edit, and checks that the file then has `part`. */
#define assert_writes(at, route, arguments, part) \
    (desk_call(at, route, "{%s}", arguments), assert_contains(drafting_text(at, MAIN_FILE), part))

#define assert_restores(at, route, arguments) \
    (desk_call(at, route, "{%s}", arguments), \
     assert_string_equal(drafting_text(at, MAIN_FILE), boats))

#define assert_refused(at, route, arguments, part) \
    assert_contains(desk_refusal(at, route, "{%s}", arguments), part)

TEST(a_field_has_its_type_range_doc_and_origin) {
    desk *at = desk_open(boats);
    json_t *rough = get(at, ACTOR("Tug"), "model.material.roughness");
    assert_json(rough, "type", "number");
    assert_json(rough, "value", "0.25");
    assert_json(rough, "max", "1");
    assert_json(rough, "doc", "From polished to matte.");
    assert_json(rough, "origin",
                "{'column':40,'file':'config/main.yaml','from':'inherited','line':2,"
                "'subject':{'kind':'material','name':'Paint'}}");
    assert_json(get(at, ACTOR("Tug"), "model.material.metallic"), "origin", "{'from':'default'}");
    assert_json(get(at, ACTOR("Tug"), "scale"), "origin.parameter", "Size");
    assert_json(get(at, ACTOR("Tug"), "camera"), "unset", "true");
    assert_json(get(at, ACTOR("Tug"), "model.shape"), "options.0", "box");
    json_t *position = get(at, ACTOR("Boat"), "position");
    assert_json(position, "origin.from", "own");
    assert_json(position, "parts", "[null,'time * speed',null]");
    assert_json(position, "value", "[1,0,3]");
    assert_json(get(at, MAIN, "children.d.model.material.metallic"), "origin.subject",
                "{'kind':'material','name':'Gold','owner':{'kind':'scene','name':'Main'}}");
    desk_close(at);
}

TEST(a_reference_has_its_base_and_every_form_of_parameter) {
    desk *at = desk_open(boats);
    json_t *b = get(at, MAIN, "children.b");
    assert_json(b, "target", "{'kind':'actor','name':'Boat'}");
    assert_json(b, "doc", "It floats.");
    assert_json(b, "parameters.0.path", "children.b.with.speed");
    assert_json(b, "parameters.0.value", "5");
    assert_json(b, "parameters.0.origin.line", "35"); /* Not that of the equal reference above. */
    assert_json(b, "parameters.1.options", "['Small','Big']");
    json_t *tint = get(at, MAIN, "children.b.model.with.Tint");
    assert_json(tint, "type", "color");
    assert_json(tint, "value", "[1,0,0,1]");
    assert_json(tint, "declaration", "{'paths':['material.color']}");
    json_t *page =
        desk_call(at, "form/get", "{" MAIN "'path': 'children', 'offset': 2, 'count': 1}");
    assert_json(page, "count", "4");
    assert_json(page, "fields.0.use", "Tug");
    assert_null(desk_at(page, "fields.1"));
    desk_close(at);
}

TEST(an_override_keeps_the_base_and_stays_when_equal_to_it) {
    desk *at = desk_open(boats);
    assert_writes(at, "form/set",
                  MAIN "'path': 'children.c.model.material.roughness', 'value': 0.25",
                  "c: {use: Tug, model: {material: {roughness: 0.25}}}\n");
    assert_json(get(at, MAIN, "children.c.model.material.color"), "value", "[1,0,0,1]");
    assert_json(get(at, MAIN, "children.c.model.material.roughness"), "origin.from", "own");
    assert_restores(at, "form/reset", MAIN "'path': 'children.c.model.material.roughness'");
    assert_writes(at, "form/set", ACTOR("Tug") "'path': 'position.x', 'value': 0.30000001192",
                  "Tug: {use: Boat, position: {x: 0.3}}\n");
    assert_restores(at, "form/reset", ACTOR("Tug") "'path': 'position.x'");
    assert_writes(at, "form/set", ACTOR("Boat") "'path': 'rotation.y', 'expression': 'time'",
                  "    rotation: [0, = time, 0]\n");
    assert_restores(at, "form/reset", ACTOR("Boat") "'path': 'rotation'");
    desk_close(at);
}

TEST(arguments_defaults_and_bases_are_set_where_they_belong) {
    desk *at = desk_open(boats);
    assert_writes(at, "form/set", ACTOR("Boat") "'path': 'model.with.Tint', 'value': [0, 0, 1, 1]",
                  "model: {use: Hull, with: {Tint: \"#0000ff\"}}\n");
    assert_json(get(at, ACTOR("Tug"), "model.material.color"), "origin.parameter", "Tint");
    assert_restores(at, "form/reset", ACTOR("Boat") "'path': 'model.with.Tint'");
    assert_writes(at, "form/set", ACTOR("Boat") "'path': 'with.speed', 'value': 4",
                  "speed: 4  # kn");
    assert_writes(at, "form/set", MAIN "'path': 'children.a.with.Size', 'value': 'Big'",
                  "a: {use: Boat, with: {speed: 5, Size: Big}}");
    assert_writes(at, "form/set", MAIN "'path': 'children.a', 'use': 'Crate'", "a: {use: Crate}");
    assert_writes(at, "form/set", MAIN "'path': 'children.c', 'use': 'Boat'", "c: Boat\n");
    assert_refused(at, "form/set", ACTOR("Boat") "'path': 'scale', 'value': 3",
                   "parameter \"Size\"");
    desk_close(at);
}

TEST(short_forms_stay_for_as_long_as_they_say_enough) {
    desk *at = desk_open(boats);
    assert_writes(at, "form/set", ACTOR("Crate") "'path': 'body.mass', 'value': 2",
                  "body: {type: dynamic, mass: 2}\n");
    assert_restores(at, "form/reset", ACTOR("Crate") "'path': 'body.mass'");
    assert_writes(at, "form/set",
                  ACTOR("Crate") "'path': 'on.events.start.do[0].wait.seconds', 'value': 2",
                  "on: {start: {wait: 2}}\n");
    assert_writes(at, "form/add",
                  ACTOR("Crate") "'path': 'on.events.start.do', 'variant': 'destroy'",
                  "on: {start: [{wait: 2}, {destroy: {}}]}\n");
    assert_writes(at, "form/set",
                  ACTOR("Crate") "'path': 'on.events.start.do[0]', 'variant': 'pause'",
                  "[{pause: {}}, {destroy: {}}]");
    assert_writes(at, "form/set",
                  ACTOR("Boat") "'path': 'children.mast.model.shape', 'value': 'box'",
                  "mast: {model: {shape: box}}");
    desk_close(at);
}

TEST(items_are_added_removed_moved_and_renamed) {
    desk *at = desk_open(boats);
    assert_writes(at, "form/set", ACTOR("Tug") "'path': 'tags[1]', 'value': 'fast'",
                  "tags: [wet, fast]}");
    assert_writes(at, "form/move", ACTOR("Tug") "'path': 'tags[1]', 'to': 0", "tags: [fast, wet]}");
    assert_writes(at, "form/remove", ACTOR("Tug") "'path': 'tags[1]'", "tags: [fast]}");
    assert_restores(at, "form/reset", ACTOR("Tug") "'path': 'tags'");
    assert_writes(at, "form/remove", ACTOR("Tug") "'path': 'children.mast'",
                  "children: {mast: null}}");
    assert_json(get(at, ACTOR("Tug"), "children"), "removed", "['mast']");
    assert_restores(at, "form/reset", ACTOR("Tug") "'path': 'children.mast'");
    assert_writes(at, "form/add", MAIN "'path': 'children', 'key': 'e', 'use': 'Tug'",
                  "\n      e: Tug\n");
    assert_writes(at, "form/rename", MAIN "'path': 'children.e', 'key': 'f'", "\n      f: Tug\n");
    assert_restores(at, "form/remove", MAIN "'path': 'children.f'");
    assert_writes(at, "form/add", ACTOR("Crate") "'path': 'camera'", "    camera: {}\n");
    assert_restores(at, "form/remove", ACTOR("Crate") "'path': 'camera'");
    assert_writes(
        at, "form/move", ACTOR("Boat") "'path': 'children.lamp', 'to': 0",
        "children:\n      # The lamp.\n      lamp:\n        light: {}  # white\n      mast:");
    assert_restores(at, "form/move", ACTOR("Boat") "'path': 'children.lamp', 'to': 1");
    assert_refused(at, "form/rename", ACTOR("Tug") "'path': 'children.mast', 'key': 'x'",
                   "inherited");
    assert_refused(at, "form/move", ACTOR("Tug") "'path': 'children.mast', 'to': 1", "inherited");
    assert_refused(at, "form/add", MAIN "'path': 'children', 'key': 'a'", "already");
    desk_close(at);
}

TEST(parameters_are_exposed_declared_and_removed) {
    desk *at = desk_open(boats);
    assert_writes(at, "form/expose", ACTOR("Boat") "'path': 'model.with.Tint', 'name': 'Hue'",
                  "      Hue: {paths: [model.with.Tint]}\n");
    assert_writes(at, "form/expose",
                  ACTOR("Boat") "'path': 'children.lamp.light.color', 'name': 'Hue'",
                  "[model.with.Tint, children.lamp.light.color]");
    desk_call(at, "form/set", "{" MAIN "'path': 'children.a.with.Hue', 'value': '#00ff00'}");
    assert_json(get(at, MAIN, "children.a.model.material.color"), "value", "[0,1,0,1]");
    assert_refused(at, "form/remove", ACTOR("Boat") "'path': 'params.Hue'", "no parameter \"Hue\"");
    desk_call(at, "form/reset", "{" MAIN "'path': 'children.a.with.Hue'}");
    assert_restores(at, "form/remove", ACTOR("Boat") "'path': 'params.Hue'");
    assert_writes(at, "form/declare", ACTOR("Tug") "'name': 'n', 'declaration': {'default': 1}",
                  "params: {n: 1}");
    assert_restores(at, "form/remove", ACTOR("Tug") "'path': 'params.n'");
    assert_writes(at, "form/declare",
                  ACTOR("Boat") "'name': 'Size', 'declaration': {'default': 'Small', 'choices': "
                                "{'Small': {'scale': 0.5}, 'Huge': {'scale': 9}}}",
                  "{choices: {Small: {scale: 0.5}, Huge: {scale: 9}}, default: Small}");
    desk_close(at);
}

#define RENAME(old, name) ACTOR("Boat") "'path': 'params." old "', 'key': '" name "'"

TEST(a_parameter_is_renamed_with_its_arguments_paths_and_expressions) {
    desk *at = desk_open(boats);
    const char *fleet = "kind: actor\n"
                        "params: {Pace: {paths: [children.x.with.%s]}, speed: 1}\n"
                        "scale: = speed\n"
                        "children:\n"
                        "  x: {use: Tug, with: {%s: = speed}}\n"
                        "  y: {use: Tug, position: [\"= min(%s, 2) + %s\", 0, 0]} # speed\n";
    test_write(at->folder, "fleet.yaml", test_format(fleet, "speed", "speed", "speed", "speed"));
    assert_json(desk_call(at, "form/rename", "{%s}", RENAME("speed", "knots")), "path",
                "with.knots");
    assert_string_equal(drafting_text(at, "fleet.yaml"),
                        test_format(fleet, "knots", "knots", "knots", "knots"));
    assert_null(strstr(drafting_text(at, MAIN_FILE), "speed"));
    assert_json(get(at, MAIN, "children.a.with.knots"), "value", "5");
    assert_restores(at, "drafts/undo", "");
    assert_json(desk_call(at, "state", "{}"), "unsaved", "[]");

    assert_writes(at, "form/rename", RENAME("Size", "How big"), "      How big: {choices");
    assert_restores(at, "form/rename",
                    ACTOR("Boat") "'path': 'params[\\'How big\\']', 'key': 'Size'");
    assert_refused(at, "form/rename", RENAME("speed", "time"), "means something else here");
    assert_refused(at, "form/rename", RENAME("speed", "top speed"), "could not read");
    assert_refused(at, "form/rename", RENAME("speed", "true"), "could not read");
    assert_refused(at, "form/rename", RENAME("speed", "Size"), "already");
    assert_refused(at, "form/rename", RENAME("sped", "x"), "declares no parameter");
    desk_close(at);
}

TEST(settings_resources_and_local_configs_are_subjects_too) {
    const char *folder = play_project("", boats);
    test_write(folder, "unused.yaml", "kind: model\nshape: box\n");
    test_write(folder, "one.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    desk *at = desk_start(folder);
    desk_call(at, "form/set", "{" SETTINGS "'path': 'window.width', 'value': 640}");
    assert_string_equal(drafting_text(at, "keel.yaml"), "window: {width: 640}\n");
    assert_json(get(at, SETTINGS, "window.width"), "origin.from", "own");
    desk_call(at, "form/reset", "{" SETTINGS "'path': 'window.width'}");
    assert_string_equal(drafting_text(at, "keel.yaml"), "");
    const char *unused = "'subject': {'kind': 'model', 'name': 'unused.yaml'},";
    desk_call(at, "form/set", "{%s 'path': 'file', 'value': 'one.obj'}", unused);
    assert_string_equal(drafting_text(at, "unused.yaml"), "kind: model\nfile: one.obj\n");
    assert_contains(desk_refusal(at, "form/set", "{%s 'path': 'segments', 'value': 0}", unused),
                    "at least 1");
    assert_writes(at, "form/set",
                  "'subject': {'kind': 'material', 'name': 'Gold', 'owner': {'kind': 'scene', "
                  "'name': 'Main'}}, 'path': 'metallic', 'value': 0.5",
                  "Gold: {metallic: 0.5}");
    desk_close(at);
}

TEST(a_wrong_edit_is_refused_with_the_likely_fix) {
    desk *at = desk_open(boats);
    assert_refused(at, "form/get", ACTOR("Baot") "'path': ''", "did you mean \"Boat\"");
    assert_refused(at, "form/set", ACTOR("Tug") "'path': 'postion', 'value': 1", "\"position\"");
    assert_refused(at, "form/set", MAIN "'path': 'children.z.scale', 'value': 1", "children.z");
    assert_refused(at, "form/set", MAIN "'path': 'exposure', 'value': 99", "at most 32");
    assert_refused(at, "form/set", MAIN "'path': 'children', 'value': 1", "takes no value");
    assert_refused(at, "form/set", MAIN "'path': 'scale', 'value': {}", "two to four numbers");
    assert_string_equal(drafting_text(at, MAIN_FILE), boats);
    desk_close(at);
}

static json_t *evaluate(desk *at, const char *field, const char *expression) {
    return desk_call(at, "form/evaluate", "{%s, 'expression': '%s'}", field, expression);
}

TEST(an_expression_is_checked_and_evaluated_without_being_written) {
    desk *at = desk_open(boats);
    const char *on_b = MAIN "'path': 'children.b.position.x'";
    assert_json(evaluate(at, on_b, "speed * wind"), "value", "15");
    assert_json(evaluate(at, on_b, "node(`../a`).position.z"), "value", "3");
    assert_json(evaluate(at, on_b, "1 + wnid"), "errors.0.column", "5");
    assert_contains(desk_text(evaluate(at, on_b, "1 + wnid"), "errors.0.text"), "\"wind\"");
    assert_non_null(desk_at(evaluate(at, on_b, "true"), "errors.0"));
    assert_non_null(desk_at(evaluate(at, on_b, "1 +"), "errors.0"));
    assert_json(evaluate(at, ACTOR("Boat") "'path': 'position.x'", "speed"), "value", "2");
    assert_json(evaluate(at, ACTOR("Boat") "'path': 'position.x'", "wind"), "", "{'errors':[]}");
    assert_json(evaluate(at, ACTOR("Boat") "'path': 'position.x', 'node': 'a'", "speed"), "value",
                "5");
    desk_close(at);
}

/* Each number or truth value that the subject does not write, and that could be overridden. */
static void gather(json_t *field, json_t *found) {
    const char *type = desk_text(field, "type");
    bool simple = keel_same(type, "number") || keel_same(type, "bool");
    if (simple && !json_is_true(desk_at(field, "resettable")) &&
        !keel_same(desk_text(field, "origin.from"), "own") &&
        !keel_same(desk_text(field, "key"), "repeat"))
        json_array_append(found, field);
    static const char *const groups[] = {"fields", "parameters"};
    for (size_t i = 0; i < KEEL_COUNT(groups); i++) {
        json_t *rows = json_object_get(field, groups[i]);
        for (size_t k = 0; k < json_array_size(rows); k++) gather(json_array_get(rows, k), found);
    }
}

/* Whether all that differs is on one line of `after`. */
static bool differs_in_one_line(const char *before, const char *after) {
    size_t start = 0, old_end = strlen(before), end = strlen(after);
    while (before[start] && before[start] == after[start]) start++;
    while (end > start && old_end > start && before[old_end - 1] == after[end - 1])
        end--, old_end--;
    size_t breaks = 0;
    for (size_t i = start; i < end; i++) breaks += after[i] == '\n';
    return end > start && breaks <= (old_end == start);
}

TEST(any_set_changes_one_line_and_its_reset_gives_the_same_bytes) {
    static const char *const subjects[] = {MAIN, ACTOR("Tug"), ACTOR("Boat"), ACTOR("Crate")};
    desk *at = desk_open(boats);
    uint64_t seed = 9;
    for (size_t s = 0; s < KEEL_COUNT(subjects); s++) {
        json_t *fields = json_array();
        gather(desk_call(at, "form/get", "{%s 'depth': 8}", subjects[s]), fields);
        require(json_array_size(fields) > 5);
        for (int round = 0; round < 20; round++) {
            json_t *field = json_array_get(fields, test_below(&seed, json_array_size(fields)));
            const char *path = desk_text(field, "path");
            desk_call(at, "form/set", "{%s 'path': '%s', 'value': %s}", subjects[s], path,
                      desk_text(field, "value"));
            require(differs_in_one_line(boats, drafting_text(at, MAIN_FILE)));
            assert_json(get(at, subjects[s], path), "resettable", "true");
            desk_call(at, "form/reset", "{%s 'path': '%s'}", subjects[s], path);
            assert_string_equal(drafting_text(at, MAIN_FILE), boats);
        }
        json_decref(fields);
    }
    desk_close(at);
}

static void gather_paths(json_t *field, json_t *paths) {
    json_array_append(paths, json_object_get(field, "path"));
    static const char *const groups[] = {"fields", "parameters"};
    for (size_t i = 0; i < KEEL_COUNT(groups); i++) {
        json_t *rows = json_object_get(field, groups[i]);
        for (size_t k = 0; k < json_array_size(rows); k++) {
            json_t *row = json_array_get(rows, k);
            if (k < 2 || !keel_same(desk_text(row, "origin.from"), "default"))
                gather_paths(row, paths);
        }
    }
}

#define ONE_OF(seed, words) (words)[test_below(seed, KEEL_COUNT(words))]

TEST(any_edit_at_any_path_is_made_or_refused_and_the_files_stay_sound) {
    static const char *const subjects[] = {MAIN, ACTOR("Tug"), ACTOR("Boat"), ACTOR("Crate"),
                                           SETTINGS};
    static const char *const routes[] = {"form/set",     "form/set",  "form/reset",   "form/add",
                                         "form/remove",  "form/move", "form/rename",  "form/expose",
                                         "form/declare", "form/get",  "form/evaluate"};
    static const char *const tails[] = {
        "", "", "", "", ".x", ".use", ".with", "[0]", ".params.speed"};
    static const char *const given[] = {
        "'value': 1",    "'value': [1, 0, 1]", "'value': 'Big'",    "'expression': 'time'",
        "'use': 'Hull'", "'use': ''",          "'variant': 'wait'", "'value': null"};
    desk *at = desk_open(boats);
    uint64_t seed = 4;
    for (int round = 0; round < 40; round++) {
        const char *subject = ONE_OF(&seed, subjects);
        json_t *paths = json_array();
        gather_paths(desk_call(at, "form/get", "{%s 'depth': 6}", subject), paths);
        for (int edit = 0; edit < 25; edit++) {
            json_t *path = json_array_get(paths, test_below(&seed, json_array_size(paths)));
            const char *route = ONE_OF(&seed, routes), *tail = ONE_OF(&seed, tails);
            desk_try(at, route,
                     "{%s 'path': '%s%s', %s, 'key': 'k%d', 'name': 'p%d', 'to': 0, "
                     "'declaration': {'default': 1}}",
                     subject, json_string_value(path), tail, ONE_OF(&seed, given), edit, edit);
        }
        json_decref(paths);
        assert_json(desk_call(at, "state", "{}"), "behind", "false");
    }
    desk_close(at);
}

typedef struct {
    int damage;
} Weapon;
KEEL_TYPE(Weapon, KEEL_FIELD(damage, .min = 1, .initial = 3));

typedef struct {
    const Weapon *weapon;
} Fighter;
KEEL_TYPE(Fighter, KEEL_REF(weapon, Weapon));

static void armoury(keel_context *context) {
    keel_bind_kind(context, &(keel_kind_desc){.name = "weapon", .type = KEEL_TYPE_OF(Weapon)});
    keel_bind_component(context, &(keel_component_desc){.type = KEEL_TYPE_OF(Fighter)});
}

TEST(a_games_own_kinds_and_components_have_forms) {
    const char *folder = play_project("", "weapon: {Axe: {damage: 7}}\nscene: {Main: {}}\n");
    desk *at = desk_start_with((keel_app_desc){.project = folder, .game = armoury});
    assert_json(get(at, MAIN, "components"), "item", "{'options':['Fighter'],'type':'variant'}");
    desk_call(at, "form/add", "{" MAIN "'path': 'components', 'key': 'Fighter'}");
    assert_writes(at, "form/set", MAIN "'path': 'components.Fighter.weapon', 'use': 'Axe'",
                  "{components: {Fighter: {weapon: Axe}}}");
    json_t *damage = get(at, MAIN, "components.Fighter.weapon.damage");
    assert_json(damage, "type", "int");
    assert_json(damage, "value", "7");
    assert_json(damage, "initial", "3");
    desk_close(at);
}
