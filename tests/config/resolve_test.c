/* What bodies, bases and parameters resolve to. */
#include "config/project.h"

#include "base/text.h"
#include "expr/program.h"

static const char crates[] =
    "material:\n"
    "  Wood: {color: '#804000', roughness: 0.75}\n"
    "actor:\n"
    "  Crate:\n"
    "    params:\n"
    "      Tint: {paths: [model.material.color]}\n"
    "      Size: {choices: {Small: {scale: 0.5}, Big: {scale: 2, position.y: 1}}, default: Small}\n"
    "      weight: 10\n"
    "    model: {shape: box, material: Wood}\n"
    "    symbols: {mass: = weight * 2}\n"
    "  Heavy:\n"
    "    use: Crate\n"
    "    with: {weight: 50, Size: Big}\n"
    "    model: {material: {metallic: 1}}\n"
    "  Tall: {use: Crate, scale: 3}\n"
    "  Blue: {use: Crate, model: {material: {color: [0, 0, 1]}}}\n";

TEST(each_form_of_parameter_does_its_job_and_the_default_choice_is_applied) {
    project p = project_load(crates);
    assert_shows(&p, "actor", "Crate", "scale", NULL, "[0.5, 0.5, 0.5]");
    assert_shows(&p, "actor", "Crate", "position", "Size=Big", "[0, 1, 0]");
    assert_shows(&p, "actor", "Crate", "symbols.mass", "weight=4", "8");
    assert_shows(&p, "actor", "Crate", "model.material.color", "Tint=[0, 1, 0]", "#00ff00");
    assert_shows(&p, "material", "Wood", "color", NULL, "#804000");
    project_end(&p);
}

TEST(a_derived_config_inherits_parameters_and_merges_fields) {
    project p = project_load(crates);
    assert_shows(&p, "actor", "Heavy", "symbols.mass", NULL, "100");
    assert_shows(&p, "actor", "Heavy", "symbols.mass", "weight=1", "2");
    assert_shows(&p, "actor", "Heavy", "symbols.mass", "weight=null", "20");
    assert_shows(&p, "actor", "Heavy", "model.material.roughness", NULL, "0.75");
    const keel_config *heavy = project_get(&p, "actor", "Heavy", NULL);
    assert_int_equal(setting_at(heavy, "model.material.metallic")->where.line, 14);
    assert_int_equal(setting_at(heavy, "model.material.roughness")->where.line, 2);
    project_end(&p);
}

TEST(what_is_written_nearer_the_use_wins) {
    project p = project_load(crates);
    assert_shows(&p, "actor", "Tall", "scale.x", NULL, "3");
    assert_shows(&p, "actor", "Tall", "scale.x", "Size=Big", "2");
    assert_shows(&p, "actor", "Blue", "model.material.color.b", "Tint=[1, 0, 0]", "0");
    assert_shows(&p, "actor", "Heavy", "position.y", "Size=Small", "0");
    project_end(&p);
}

TEST(arguments_apply_in_declared_order_not_by_name_or_as_written) {
    project p = project_load("actor:\n"
                             "  A: {params: {Z: {paths: [label]}, B: {paths: [label]}}}\n"
                             "  C: {use: A, with: {B: last, Z: first}}\n");
    assert_shows(&p, "actor", "C", "label", NULL, "last");
    project_end(&p);
}

TEST(an_argument_is_passed_down_any_depth_and_changes_no_stored_config) {
    project p = project_create(
        "actor:\n"
        "  Flag: {params: {Texture: {paths: [model.with.Texture]}}, model: models/flag.yaml}\n"
        "  Mast: {params: {Cloth: {paths: [children.top.with.Texture]}}, children: {top: Flag}}\n");
    test_write(p.folder, "models/flag.yaml",
               "kind: model\nparams: {Texture: {paths: [material.texture]}}\n"
               "material: {texture: {file: red.png, smooth: true}}\n");
    assert_true(keel_configs_load(p.configs, &p.diag));
    const char *texture = "children.top.model.material.texture";
    assert_shows(&p, "actor", "Mast", test_format("%s.file", texture), "Cloth=art\\blue.png",
                 "art/blue.png");
    assert_shows(&p, "actor", "Mast", test_format("%s.smooth", texture), "Cloth=red.png", "false");
    assert_shows(&p, "actor", "Mast", test_format("%s.smooth", texture), NULL, "true");
    assert_shows(&p, "actor", "Flag", "model.material.texture.file", NULL, "red.png");
    project_end(&p);
}

TEST(mappings_merge_and_a_use_a_list_or_another_variant_replaces) {
    project p = project_load(
        "material: {Gold: {metallic: 1}}\n"
        "actor:\n"
        "  Button: {symbols: {colour: grey, label: none}, visible: false, camera: {}}\n"
        "  Room: {children: {button: {use: Button, symbols: {colour: red}}, lamp: {}, rug: {}},\n"
        "         model: {shape: sphere, material: {roughness: 1}}, components: {Coin: {spin: "
        "2}}}\n"
        "  Hall: {use: Room, model: {file: fox.glb, material: Gold}, components: {Coin: {value: "
        "1}},\n"
        "         children: {door: {}, lamp: null, button: {symbols: {label: exit}, visible: ~}}}\n"
        "weapon:\n"
        "  Axe: {tags: [a, b], effect: {Coin: {spin: 1}}, base: {damage: 3}, skins: [Gold, {}]}\n"
        "  Bomb: {use: Axe, tags: [c], effect: Blast, base: {reach: 4}}\n");
    const keel_config *hall = project_get(&p, "actor", "Hall", NULL);
    const Actor *actor = keel_config_data(hall, KEEL_TYPE_OF(Actor));
    assert_int_equal(actor->children.count, 3);
    assert_string_equal(actor->children.keys[0], "button");
    assert_string_equal(actor->children.keys[2], "door");
    assert_string_equal(config_show(hall, "children.button.symbols.colour"), "red");
    assert_string_equal(config_show(hall, "children.button.symbols.label"), "exit");
    assert_string_equal(config_show(hall, "children.button.visible"), "true");
    assert_string_equal(config_show(hall, "children.button.camera.fov"), "60");
    assert_string_equal(config_show(hall, "model.material.roughness"), "0.5");
    assert_string_equal(config_show(hall, "components.Coin.spin"), "2");
    assert_null(keel_setting_find(&keel_config_of(actor->model)->settings, "shape"));

    const Weapon *bomb = project_get(&p, "weapon", "Bomb", NULL)->data;
    assert_int_equal(bomb->tags.count, 1);
    assert_ptr_equal(bomb->effect.type, KEEL_TYPE_OF(Blast));
    assert_true(((const Blast *)bomb->effect.data)->radius == 2);
    assert_true(bomb->base.damage == 3 && bomb->base.reach == 4);
    assert_true(bomb->skins.items[0]->metallic == 1 && bomb->skins.items[1]->metallic == 0);
    assert_null(keel_config_data(hall, KEEL_TYPE_OF(Weapon)));
    project_end(&p);
}

TEST(the_type_of_a_field_decides_how_a_scalar_reads) {
    project p = project_load(
        "actor:\n"
        "  A: {label: 007, visible: FALSE, model: {shape: Sphere}, position: {y: 2}}\n"
        "  B: {label: ==x, symbols: {a: 1.10, b: no, c: '2', d: [1, 2], e: '#ff000080', f: true}}\n"
        "  C: {params: {code: {default: 1.10, type: string}}, label: = code + '!'}\n");
    assert_shows(&p, "actor", "A", "label", NULL, "007");
    assert_shows(&p, "actor", "A", "model.shape", NULL, "sphere");
    assert_shows(&p, "actor", "A", "position", NULL, "[0, 2, 0]");
    assert_shows(&p, "actor", "B", "label", NULL, "=x");
    assert_shows(&p, "actor", "C", "label", NULL, "1.10!");
    const Actor *actor = project_get(&p, "actor", "B", NULL)->data;
    const keel_value_type want[] = {KEEL_NUMBER, KEEL_STRING, KEEL_STRING,
                                    KEEL_VEC2,   KEEL_COLOR,  KEEL_BOOL};
    for (size_t i = 0; i < KEEL_COUNT(want); i++) {
        assert_int_equal(actor->symbols.items[i].type, want[i]);
    }
    project_end(&p);
}

TEST(paths_reach_items_awkward_keys_and_components) {
    project p = project_load("weapon:\n"
                             "  Axe: {params: {Top: {paths: ['levels[1].damage', base.damage]}},\n"
                             "        levels: [{damage: 1}, {damage: 2, reach: 3}]}\n"
                             "actor:\n"
                             "  A: {params: {G: {paths: ['symbols[\"a.b\"].g', scale.z]}},\n"
                             "      symbols: {a.b: '#000000'}, scale: 2}\n");
    assert_shows(&p, "weapon", "Axe", "levels[1].damage", "Top=9", "9");
    assert_shows(&p, "weapon", "Axe", "levels[1].reach", "Top=9", "3");
    assert_shows(&p, "weapon", "Axe", "base.damage", "Top=9", "9");
    assert_shows(&p, "actor", "A", "symbols[\"a.b\"]", "G=1", "#00ff00");
    assert_shows(&p, "actor", "A", "scale", "G=1", "[2, 2, 1]");
    project_end(&p);
}

TEST(a_term_says_whose_parameter_each_name_is) {
    project p = project_load("actor:\n"
                             "  Box: {params: {w: 1, h: 1}, position: '= vec3(w, h, 0)'}\n"
                             "  Shelf:\n"
                             "    params: {w: 5}\n"
                             "    children:\n"
                             "      a: {use: Box, with: {h: = w}, scale: [= w, = sin(time), 3]}\n"
                             "      b: {use: Box, with: {h: = wind}}\n");
    const keel_config *shelf = project_get(&p, "actor", "Shelf", NULL);
    assert_string_equal(config_show(shelf, "children.a.position"), "[1, 5, 0]");
    assert_shows(&p, "actor", "Shelf", "children.a.position", "w=7", "[1, 7, 0]");
    const keel_config *a = setting_at(shelf, "children.a")->config;
    assert_int_equal(a->parameters[1].term.hops[0], 1);

    const keel_setting *scale = setting_at(a, "scale");
    size_t count = 0;
    const keel_expr_name *names = keel_expr_names(scale->term.expr, &count);
    assert_int_equal(count, 2);
    assert_string_equal(names[1].name, "time");
    assert_int_equal(scale->term.hops[0], 0);
    assert_int_equal(scale->term.hops[1], KEEL_NOT_A_PARAMETER);
    assert_int_equal(scale->value.type, KEEL_NONE);

    const keel_setting *open = setting_at(shelf, "children.b.position");
    assert_int_equal(open->value.type, KEEL_NONE);
    assert_ptr_equal(open->term.expr, setting_at(a, "position")->term.expr);
    project_end(&p);
}

TEST(a_local_config_hides_a_global_one_only_where_it_is_written) {
    project p = project_load("actor:\n"
                             "  Mark: {position: [1, 0, 0], label: global}\n"
                             "  Holder: {children: {mark: Mark}}\n"
                             "scene:\n"
                             "  Main:\n"
                             "    local: {actor: {Mark: {use: Mark, position: [2, 0, 0]}}}\n"
                             "    children: {mark: Mark, holder: Holder}\n"
                             "  Next: {use: Main, children: {more: Mark}}\n");
    assert_shows(&p, "scene", "Next", "children.mark.position.x", NULL, "2");
    assert_shows(&p, "scene", "Next", "children.mark.label", NULL, "global");
    assert_shows(&p, "scene", "Next", "children.holder.children.mark.position.x", NULL, "1");
    assert_shows(&p, "scene", "Next", "children.more.position.x", NULL, "1");
    project_end(&p);
}

TEST(a_local_config_reads_the_parameters_of_its_owner) {
    project p = project_load("scene:\n"
                             "  Main:\n"
                             "    params: {lift: 2}\n"
                             "    local:\n"
                             "      actor:\n"
                             "        Mark: {position: [0, = lift, 0], model: = look}\n"
                             "        Pair: {params: {lift: 9}, children: {mark: Mark}}\n"
                             "    children: {mark: Mark, pair: Pair}\n");
    assert_shows(&p, "scene", "Main", "children.mark.position.y", NULL, "2");
    const keel_config *high = project_get(&p, "scene", "Main", "lift=5");
    const keel_config *mark = setting_at(high, "children.pair.children.mark")->config;
    assert_int_equal(setting_at(mark, "position")->term.hops[0], 2);
    const keel_config *picked =
        keel_configs_pick(p.configs, mark, (const char *[]){"fox.glb"}, NULL);
    assert_string_equal(config_show(picked, "position.y"), "5");
    keel_release(picked);
    project_end(&p);
}

TEST(equal_references_share_one_config_and_equal_content_one_hash) {
    project p =
        project_load("actor:\n"
                     "  A: {params: {x: 1, y: b}, model: fox.glb, visible: false}\n"
                     "  Twin: {visible: false, model: {file: ./fox.glb}, params: {x: 1, y: b}}\n"
                     "  B:\n"
                     "    model: fox.glb\n"
                     "    children:\n"
                     "      a: A\n"
                     "      b: {use: A}\n"
                     "      c: {use: A, with: {x: 2, y: c}}\n"
                     "      d: {use: A, with: {y: 'c', x: 2}}\n");
    const keel_config *a = project_get(&p, "actor", "A", NULL);
    const Actor *b = project_get(&p, "actor", "B", NULL)->data;
    assert_ptr_equal(b->children.items[0], a->data);
    assert_ptr_equal(b->children.items[1], a->data);
    assert_ptr_equal(b->children.items[2], b->children.items[3]);
    assert_ptr_equal(b->model, b->children.items[2]->model);
    assert_true(project_get(&p, "actor", "Twin", NULL)->hash == a->hash);
    assert_true(keel_config_of(b->children.items[2])->hash != a->hash);

    keel_argument arguments[] = {{"y", keel_string("c")}, {"x", keel_number(2)}};
    const keel_config *asked = keel_configs_get(p.configs, "actor", "A", arguments, 2, &p.diag);
    assert_ptr_equal(asked, keel_config_of(b->children.items[2]));
    project_end(&p);
    assert_string_equal(config_show(asked, "model.file"), "fox.glb");
    keel_release(asked);
}

TEST(derived_configs_are_released_when_nothing_holds_them) {
    project p = project_load(crates);
    size_t before = keel_configs_trim(p.configs);
    const keel_config *kept = NULL;
    for (int i = 0; i < 1000; i++) {
        keel_argument tint = {"Tint", keel_rgba(i / 1000.0, 0, 0, 1)};
        const keel_config *config = keel_configs_get(p.configs, "actor", "Crate", &tint, 1, NULL);
        require(config);
        assert_near(((const Actor *)config->data)->model->material->color.r, i / 1000.0, 1e-6);
        if (i == 0) kept = keel_retain(config);
        keel_release(config);
    }
    assert_true(keel_configs_trim(p.configs) > before);
    keel_release(kept);
    assert_int_equal(keel_configs_trim(p.configs), before);
    project_end(&p);
}

TEST(a_tree_of_a_trillion_nodes_resolves_as_a_few_configs) {
    keel_text yaml = {0};
    keel_text_add(&yaml, "actor:\n  L12: {params: {x: 0}, repeat: = x}\n");
    for (int level = 0; level < 12; level++) {
        keel_text_format(&yaml, "  L%d:\n    params: {x: 0}\n    children:\n", level);
        for (int i = 0; i < 10; i++) {
            keel_text_format(&yaml, "      c%d: {use: L%d, with: {x: = x + 1}}\n", i, level + 1);
        }
    }
    project p = project_load(yaml.bytes);
    const Actor *actor = project_get(&p, "actor", "L0", "x=100")->data;
    while (actor->children.count) actor = actor->children.items[7];
    assert_int_equal(actor->repeat, 112);
    assert_in_range(keel_configs_trim(p.configs), 1, 3000);
    keel_text_free(&yaml);
    project_end(&p);
}

static const keel_config *pick(project *p, const keel_config *config, const char *answer) {
    assert_int_equal(config->pick_count, 1);
    const keel_config *picked = keel_configs_pick(p->configs, config, &answer, &p->diag);
    keel_release(picked);
    return picked;
}

TEST(a_pick_stays_open_until_it_is_answered_and_may_open_another) {
    project p = project_load("model: {Cloth: {material: {texture: {file: = pattern}}}}\n"
                             "actor:\n"
                             "  Dial: {params: {Size: {choices: {S: {scale: 1}, L: {scale: 9}}}}}\n"
                             "  Top:\n"
                             "    params: {size: L, lift: 3}\n"
                             "    children:\n"
                             "      a: {model: = look, position: [0, = lift, 0]}\n"
                             "      b: {use: Dial, with: {Size: = size}}\n"
                             "      c: {use: = which, with: {Size: L}}\n");
    const keel_config *top = project_get(&p, "actor", "Top", NULL);
    assert_int_equal(top->pick_count, 0);
    const keel_config *a = setting_at(top, "children.a")->config, *cloth = pick(&p, a, "Cloth");
    assert_ptr_equal(pick(&p, a, "Cloth"), cloth);
    assert_int_equal(a->picks[0].depth, 1);
    assert_int_equal(cloth->picks[0].depth, 3);
    assert_string_equal(cloth->picks[0].through[0]->name, "Cloth");
    const keel_config *red = pick(&p, cloth, "red.png");
    assert_int_equal(red->pick_count, 0);
    assert_string_equal(config_show(red, "model.material.texture.file"), "red.png");
    assert_string_equal(config_show(red, "position.y"), "3");

    const keel_config *b = setting_at(top, "children.b")->config;
    assert_string_equal(config_show(b, "scale.x"), "9");
    assert_int_equal(b->picks[0].term.hops[0], 1);
    assert_string_equal(config_show(pick(&p, b, "S"), "scale.x"), "1");
    assert_string_equal(
        config_show(pick(&p, setting_at(top, "children.c")->config, "Dial"), "scale.x"), "9");
    assert_silent(&p.diag);
    assert_null(pick(&p, a, "Clotg"));
    assert_said(&p.diag, "main.yaml:7:18: error: there is no model \"Clotg\"; did you mean");
    project_end(&p);
}

TEST(a_translated_parameter_follows_the_language) {
    project p = project_load("texts:\n"
                             "  Menu: {entries: {start: Start, quit: Quit}}\n"
                             "  Menu/fr: {entries: {start: D\xc3\xa9part}}\n"
                             "actor:\n"
                             "  Sign: {params: {Text: {paths: [label], translate: Menu}}}\n"
                             "  Go: {use: Sign, with: {Text: start}}\n");
    assert_shows(&p, "actor", "Go", "label", NULL, "Start");
    assert_true(keel_configs_set_language(p.configs, "fr-CA", &p.diag));
    assert_shows(&p, "actor", "Go", "label", NULL, "D\xc3\xa9part");
    assert_shows(&p, "actor", "Go", "label", "Text=quit", "Quit");
    assert_true(project_edit(&p, "config/ca.yaml", "texts: {Menu/fr-CA: {entries: {start: Go}}}"));
    assert_shows(&p, "actor", "Go", "label", NULL, "Go");
    assert_false(project_edit(&p, "config/b.yaml", "actor: {B: {use: Sign, with: {Text: strat}}}"));
    assert_said(&p.diag, "the texts \"Menu\" have no \"strat\"; did you mean \"start\"?");
    project_end(&p);
}

TEST(every_spelling_of_a_config_file_is_loaded_and_listed_by_folder) {
    project p = project_create("\xef\xbb\xbf"
                               "actor:\r\n  Props/A: &a {repeat: 2}\r\n"
                               "  Props/Big/B: {<<: *a, label: b}\r\nscene:\r\n");
    test_write(p.folder, "config/deep/er/c.JSON", "{\"actor\": {\"PropsC\": {\"repeat\": 3}}}");
    test_write(p.folder, "config/empty.yml", "");
    test_write(p.folder, "config/.#main.yaml", "[");
    test_write(p.folder, "config/notes.txt", "[");
    assert_true(keel_configs_load(p.configs, &p.diag));
    assert_shows(&p, "actor", "Props/Big/B", "repeat", NULL, "2");
    keel_paths *all = keel_configs_names(p.configs, "actor", "");
    keel_paths *props = keel_configs_names(p.configs, "actor", "Props");
    assert_int_equal(all->count, 3);
    assert_int_equal(props->count, 2);
    assert_string_equal(props->items[1], "Props/Big/B");
    assert_string_equal(keel_configs_kind(p.configs, 1)->name, "actor");
    assert_null(keel_configs_kind(p.configs, 7));
    keel_release(all);
    keel_release(props);
    project_end(&p);
}

TEST(a_settings_file_and_a_command_line_value_read_by_the_same_rules) {
    project p = project_create("");
    const keel_type *type = KEEL_TYPE_OF(Level);
    const keel_config *none = keel_configs_read(p.configs, "keel.yaml", type, "keel.yaml", &p.diag);
    assert_string_equal(config_show(none, "reach"), "1");
    keel_release(none);
    test_write(p.folder, "keel.yaml", "damage: 3\nuse: x\n");
    assert_null(keel_configs_read(p.configs, "keel.yaml", type, "keel.yaml", &p.diag));
    assert_said(&p.diag, "keel.yaml:2:1: error: keel.yaml has no field \"use\"");

    keel_arena arena = {0};
    keel_value value;
    require(keel_value_from_yaml("wind", "[1, 2, 3]", KEEL_NONE, &arena, &value, NULL));
    assert_true(keel_value_equal(value, keel_vector(1, 2, 3)));
    require(keel_value_from_yaml("wind", "#ff0000", KEEL_NONE, &arena, &value, NULL));
    assert_true(keel_value_equal(value, keel_rgba(1, 0, 0, 1)));
    require(keel_value_from_yaml("wind", "007", KEEL_STRING, &arena, &value, NULL));
    assert_string_equal(value.text, "007");
    assert_false(keel_value_from_yaml("wind", "fast", KEEL_NUMBER, &arena, &value, NULL));
    keel_arena_free(&arena);
    project_end(&p);
}
