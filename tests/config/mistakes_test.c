/* Every mistake gets one message, in its place, with the likely fix. */
#include "config/project.h"

#include "base/text.h"

#define assert_refused(yaml, part) assert_contains(project_refusal(yaml, 1), part)

TEST(one_run_lists_every_mistake) {
    const char *said = project_refusal("actor:\n"
                                       "  A: {scale: big}\n"
                                       "  B: {model: models/missing.glb}\n"
                                       "  C: {use: D, with: {sped: 1}}\n"
                                       "  D: {params: {speed: 1}}\n"
                                       "  E:\n"
                                       "    position: = vec3(1, 2)\n"
                                       "material:\n"
                                       "  F:\n"
                                       "    color: #ff0000\n"
                                       "  G: {texture: Red.png}\n",
                                       6);
    const int lines[] = {2, 3, 4, 7, 10, 11};
    for (size_t i = 0; i < KEEL_COUNT(lines); i++) {
        assert_contains(said, test_format("config/main.yaml:%d:", lines[i]));
    }
    assert_contains(said, "did you mean \"speed\"?");
    assert_contains(said, "\"red.png\"");
    assert_contains(said, "YAML reads # as a comment");
}

TEST(a_wrong_field_or_value_says_what_is_right) {
    assert_refused("actor: {A: {postion: [1, 2, 3]}}",
                   "1:13: error: an actor has no field \"postion\"; did you mean \"position\"?");
    assert_refused("actor: {A: {camera: {fvo: 1}}}", "\"camera\" has no field \"fvo\"");
    assert_refused("actor: {A: {position: [1, 2]}}", "not a list of 2; write it as [x, y, z]");
    assert_refused("actor: {A: {position: 1}}", "takes a vec3");
    assert_refused("actor: {A: {repeat: '3'}}", "take off the quotes");
    assert_refused("actor: {A: {repeat: 1.5}}", "whole number");
    assert_refused("actor: {A: {repeat: n * 2}}", "an expression starts with \"=\"");
    assert_refused("actor: {A: {visible: yes}}", "write true or false");
    assert_refused("actor: {A: {scale: 1e999}}", "NaN or infinite");
    assert_refused("actor: {A: {scale: [1, = 2, null]}}", "takes a number");
    assert_refused("actor: {A: {scale: {w: 1}}}", "no component \"w\"");
    assert_refused("actor: {A: {symbols: {a: {b: 1}}}}", "\"a\" takes one value, not a mapping");
    assert_refused("actor: {A: {children: [B]}}", "\"children\" takes a mapping");
    assert_refused("actor: {A: {components: {Con: {}}}}", "no component \"Con\"; did you mean");
    assert_refused("actor: {A: {position: [= vec3(1, 2, 3).x, 0, 0]}}", "put quotes round it");
    assert_refused("actor:\n  A:\n", "\"A\" has no value");
    assert_refused("material: {A: {roughness: 2}}", "must be at most 1");
    assert_refused("material: {A: {color: red}}", "write \"#rrggbb\"");
    assert_refused("model: {A: {shape: bax}}", "did you mean \"box\"?");
    assert_refused("model: {A: {shape: box, file: fox.glb}}", "not both");
    assert_refused("weapon: {A: {tags: a}}", "takes a list");
}

TEST(a_wrong_name_or_file_says_what_is_right) {
    assert_refused("actors: {A: {}}", "did you mean \"actor\"?");
    assert_refused("kind: model\nshape: box", "belongs outside config/");
    assert_refused("- 1", "kind, then name, then body");
    assert_refused("actor: {Props/Flag: {}, B: Flag}", "did you mean \"Props/Flag\"?");
    assert_refused("material: {Wood: {}}\nactor: {A: Wood}", "that is the name of a material");
    assert_refused("actor: {A: {model: ../fox.glb}}", "../fox.glb");
    assert_refused("actor: {A: config/main.yaml}", "used by name");
    assert_refused("scene: {A: {local: {actor: {Unused: {scael: 1}}}}}", "\"scael\"");
    assert_refused("scene: {A: {local: {actor: {L: {}}}}}\nactor: {B: L}", "no actor \"L\"");
}

TEST(an_unknown_or_ill_typed_argument_is_not_dropped) {
    const char *base = "actor:\n  A:\n    params:\n      n: {default: 1, max: 9}\n"
                       "      Lift: {paths: [position.y, repeat]}\n"
                       "      Size: {choices: {Small: {}, Big: {}}}\n  B: ";
    const char *cases[][2] = {{"{use: A, with: {m: 1}}", "\"A\" has no parameter \"m\""},
                              {"{use: A, with: {scale: 1}}", "that is a field"},
                              {"{use: A, n: 1}", "that is a parameter"},
                              {"{use: A, with: {n: fast}}", "\"n\" takes a number"},
                              {"{use: A, with: {n: 10}}", "at most 9"},
                              {"{use: A, with: {n: = 'a'}}", "a string"},
                              {"{use: A, with: {Lift: 2.7}}", "whole number"},
                              {"{use: A, with: {Size: big}}", "is Small or Big, not \"big\""},
                              {"{use: A, params: {n: 2}}", "inherited already"},
                              {"{params: {k: 1}, with: {k: 2}}", "is for inherited ones"}};
    for (size_t i = 0; i < KEEL_COUNT(cases); i++) {
        const char *said = project_refusal(test_format("%s%s", base, cases[i][0]), 1);
        assert_contains(said, "main.yaml:7:");
        assert_contains(said, cases[i][1]);
    }
}

TEST(a_refused_request_is_refused_every_time) {
    project p = project_load("actor: {A: {params: {Lift: {paths: [label, position.y]}}}}");
    keel_argument lift = {"Lift", keel_string("high")};
    for (int i = 0; i < 2; i++) {
        assert_null(keel_configs_get(p.configs, "actor", "A", &lift, 1, &p.diag));
        assert_said(&p.diag, "\"position\" takes a number, not \"high\"");
        assert_null(keel_configs_get(p.configs, "actor", "a", NULL, 0, &p.diag));
        assert_said(&p.diag, "there is no actor \"a\"");
        keel_diag_clear(&p.diag);
    }
    assert_null(keel_configs_get(p.configs, "actr", "A", NULL, 0, &p.diag));
    assert_false(keel_configs_add_variant(p.configs, "late", KEEL_TYPE_OF(Coin), &p.diag));
    assert_said(&p.diag, "before configs are loaded");
    project_end(&p);
}

TEST(a_declaration_is_checked_though_nothing_uses_it) {
    assert_refused("actor: {A: {params: {P: {paths: [model.materal.color]}}}}", "\"material\"?");
    assert_refused("actor: {A: {params: {P: {paths: [model.with.T]}}, model: fox.glb}}",
                   "no parameter \"T\"");
    assert_refused("actor: {A: {params: {P: {paths: [children.pol.scale]}}, children: {pole: {}}}}",
                   "did you mean \"pole\"?");
    assert_refused("actor: {A: {params: {P: {paths: [scale.x.y]}}}}", "goes on past");
    assert_refused("actor: {A: {params: {P: {paths: [a..b]}}}}", "is not a path");
    assert_refused("weapon: {A: {params: {P: {paths: ['tags[1]']}}, tags: [a]}}", "no [1]");
    assert_refused("actor: {A: {params: {P: {path: [scale]}}}}", "did you mean \"paths\"?");
    assert_refused("actor: {A: {params: {P: {choices: {a: {}, b: {model: no.glb}}, default: a}}}}",
                   "no.glb");
    assert_refused("actor: {A: {params: {P: {choices: {a: {}}, default: c}}}}", "not \"c\"");
    assert_refused("actor: {A: {params: {P: {choices: {a: {scale: 1}}, default: a}}, scale: 2}}",
                   "the default choice");
    assert_refused("actor: {A: {params: {p: {type: vector}}}}", "a parameter's type is");
    assert_refused("actor: {A: {params: {p: {doc: x}}}}", "needs a default");
    assert_refused("actor: {A: {params: {a: = b, b: = a}}}", "a -> b -> a");
    assert_refused("actor: {A: {params: {s: x}, repeat: = s * 2}}", "a string");
    assert_refused("actor: {A: {params: {M: {paths: [model]}}},\n"
                   "        B: {use: A, with: {M: no.glb}, model: fox.glb}}",
                   "no.glb");
}

TEST(a_mistake_in_a_base_is_reported_once) {
    const char *users =
        "B: A, C: {use: B, with: {n: 2}}, D: {children: {a: A, b: {use: C, scale: 2}}}";
    const char *faults[] = {"scael: 1", "model: Nope", "model: {material: {color: 3}}", "use: Gone",
                            "repeat: = n +"};
    for (size_t i = 0; i < KEEL_COUNT(faults); i++) {
        assert_refused(test_format("actor: {%s,\n  A: {params: {n: 1}, %s}}", users, faults[i]),
                       "main.yaml:2:");
    }
}

TEST(a_missing_base_or_broken_file_causes_no_further_errors) {
    assert_refused("actor: {A: {use: Gone, with: {n: 1}, children: {c: {with: {m: 1}}, d: null}}}",
                   "no actor \"Gone\"");
    project p = project_create("actor: {A: Base}");
    test_write(p.folder, "config/base.yaml", "actor:\n\tBase: {}");
    assert_false(keel_configs_load(p.configs, &p.diag));
    assert_int_equal(p.diag.count, 1);
    project_end(&p);
}

TEST(a_ring_prints_its_chain) {
    assert_refused("actor: {Anvil: {use: Bell}, Bell: {use: Cart}, Cart: {use: Anvil}, D: Bell}",
                   "Anvil -> Bell -> Cart -> Anvil");
    assert_refused("actor: {A: A}", "A -> A");
    assert_refused("actor: {A: {children: {b: B}}, B: {children: {a: {use: A, scale: 2}}}}",
                   "A -> B -> A");
}

TEST(an_endless_depth_is_an_error_and_not_a_crash) {
    const char *forms[] = {"  A%d: {use: A%d}\n", "  A%d: {children: {c: A%d}}\n",
                           "  A%d: {children: {c: {use: A%d, scale: 2}}}\n"};
    for (int i = 0; i < 6; i++) {
        keel_text yaml = {0};
        keel_text_add(&yaml, "actor:\n  A1500: {}\n");
        for (int k = 0; k < 1500; k++) {
            int level = i % 2 ? 1499 - k : k;
            keel_text_add(&yaml, test_format(forms[i / 2], level, level + 1));
        }
        project p = project_create(yaml.bytes);
        assert_false(keel_configs_load(p.configs, &p.diag));
        assert_said(&p.diag, "more than 256 deep");
        assert_in_range(p.diag.errors, 1, 20);
        keel_text_free(&yaml);
        project_end(&p);
    }
}

TEST(an_override_of_nothing_is_a_warning_but_a_new_sibling_is_not) {
    const char *base = "actor:\n  A: {children: {button: {}, wheel1: {}, leg_l: {}}}\n  B: ";
    assert_contains(project_refusal(test_format("%s{use: A, children: {buton: {}}}", base), 0),
                    "warning: \"children\" inherits no \"buton\", so this overrides nothing; did");
    assert_contains(project_refusal(test_format("%s{use: A, children: {lamp: null}}", base), 0),
                    "removes nothing");
    assert_string_equal(
        project_refusal(test_format("%s{use: A, children: {wheel2: {}, leg_r: {}}}", base), 0), "");
}

TEST(a_check_takes_in_unused_resources_and_names_defined_twice) {
    project p = project_create("actor: {A: {model: wood.yaml}}");
    test_write(p.folder, "config/more.yaml", "actor:\n  A: {}");
    test_write(p.folder, "wood.yaml", "kind: material");
    test_write(p.folder, "models/unused.YML", "kind: model\nshap: box");
    test_write(p.folder, "models/torn.yaml", "kind: model\nshape: [box");
    test_write(p.folder, "data/other.yaml", "a: [");
    test_write(p.folder, ".keel/old.yaml", "kind: model\nshap: box");
    assert_false(keel_configs_load(p.configs, &p.diag));
    assert_int_equal(p.diag.errors, 2);
    assert_said(&p.diag,
                "more.yaml:2:3: error: the actor \"A\" is defined already, at config/main");
    assert_said(&p.diag, "\"wood.yaml\" is a material, not a model");
    assert_false(keel_configs_check(p.configs, &p.diag));
    assert_int_equal(p.diag.errors, 4);
    assert_said(&p.diag, "models/unused.YML:2:1");
    project_end(&p);
}

static void add_noise(keel_text *yaml, uint64_t *seed, int depth) {
    static const char *const keys[] = {
        "use",     "with",     "params", "children", "model",   "material", "scale", "symbols",
        "paths",   "choices",  "a",      "b",        "default", "local",    "actor", "components",
        "scale.x", "position", "Coin",   "type",     "camera",  "translate"};
    static const char *const scalars[] = {
        "A", "B",  "C",       "a",     "b",     "1",       "null",         "= a",       "= b + 1",
        "",  "''", "fox.glb", "scale", "model", "scale.x", "model.with.a", "children.a"};
    size_t form = depth ? test_below(seed, 8) : 0, count = test_below(seed, 4);
    if (form < 3) {
        keel_text_add(yaml, scalars[test_below(seed, KEEL_COUNT(scalars))]);
        return;
    }
    keel_text_add(yaml, form == 3 ? "[" : "{");
    for (size_t i = 0, key = test_below(seed, KEEL_COUNT(keys)); i < count; i++, key++) {
        if (form != 3) keel_text_format(yaml, "%s: ", keys[key % KEEL_COUNT(keys)]);
        add_noise(yaml, seed, depth - 1);
        keel_text_add(yaml, i + 1 < count ? " , " : " ");
    }
    keel_text_add(yaml, form == 3 ? "]" : "}");
}

TEST(any_body_either_loads_or_says_why_not) {
    project p = project_load("");
    uint64_t seed = 7;
    size_t taken = 0;
    for (int i = 0; i < 3000; i++) {
        keel_text yaml = {0};
        keel_text_add(&yaml,
                      "actor:\n  A: {params: {a: 1, b: {paths: [model, children.a]}}}\n  B: ");
        keel_text_add(&yaml,
                      (const char *[]){"{with: ", "{params: {c: ", "{children: {a: "}[i % 3]);
        add_noise(&yaml, &seed, 3);
        keel_text_add(&yaml, i % 3 ? " }, use: A}\nscene:\n  C: " : " , use: A}\nscene:\n  C: ");
        if (i % 2) add_noise(&yaml, &seed, 4);
        keel_text_add(&yaml, i % 2 ? "\n" : "{children: {a: B}}\n");
        bool loaded = project_edit(&p, "config/main.yaml", yaml.bytes);
        if (loaded != (p.diag.errors == 0)) test_fail(__FILE__, __LINE__, "%s", yaml.bytes);
        taken += loaded;
        keel_text_free(&yaml);
    }
    assert_in_range(taken, 100, 2900);
    project_end(&p);
}
