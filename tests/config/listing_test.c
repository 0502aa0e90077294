/* `keel check` lists every mistake once, on its line, whatever else is wrong. */
#include "tools/project.h"

/* The lines of `config` that end in "#!" must be those that get an error, one each. */
static void assert_marked_lines_listed(const char *config) {
    const char *folder = project_with(config), *want = "", *got = "";
    test_write(folder, "junk.obj", "not a model");
    int number = 1;
    for (const char *at = config; (at = strchr(at, '\n')); at++, number++) {
        if (at[-1] == '!') want = test_format("%s %d", want, number);
    }
    const char *json = assert_status(test_keel("check", folder, "--json"), *want != '\0').out;
    for (int i = 0; *json_at(json, "messages", test_format("%d", i)); i++) {
        const char *index = test_format("%d", i);
        if (strcmp(json_at(json, "messages", index, "severity"), "\"error\"") != 0) continue;
        got = test_format("%s %s", got, json_at(json, "messages", index, "line"));
    }
    assert_string_equal(got, want);
}

TEST(a_scene_with_a_mistake_is_still_checked_where_it_places_things) {
    assert_marked_lines_listed("actor:\n"
                               "  Far: {scale: = elsewhere} #!\n"
                               "scene:\n"
                               "  Pier:\n"
                               "    symbols: {word: hello}\n"
                               "    children:\n"
                               "      a: {postion: [1, 2, 3]} #!\n"
                               "      b: {symbols: {elsewhere: 1}}\n"
                               "      c: Far\n"
                               "      d: {scale: = index} #!\n"
                               "      e: {scale: = word} #!\n"
                               "      f: {symbols: {a: = b, b: = a}} #!\n"
                               "      g: {model: = word + '.glb'} #!\n");
}

TEST(a_name_that_a_mistake_took_away_is_not_missed) {
    assert_marked_lines_listed(
        "actor:\n"
        "  Row: {symbols: {k: 1}}\n"
        "  Door: {params: {State: {choices: {Open: {symbols.gap: 1}}}}}\n"
        "  Ring: {params: {a: = b, b: = a}} #!\n"
        "scene:\n"
        "  Pier:\n"
        "    symbols: {a: = 1 +} #!\n"
        "    children:\n"
        "      a: {symbols: {b: = a}, children: {x: {repeat: = b}}}\n"
        "      b: {use: Rwo, children: {c: {scale: = k}}} #!\n"
        "      c: {repeat: x, scale: = index} #!\n"
        "      d: {repeet: 2, scale: = index} #!\n"
        "      e: {params: {p: {defualt: 1}}, children: {z: {repeat: = p}}} #!\n"
        "      f: {model: {file: no.obj, materials: {Hull: {}}}} #!\n"
        "      g: {symbols: {e: = nothing}, children: {c: {repeat: = e}}} #!\n"
        "      h: {use: Door, with: {State: Opne}, scale: = gap} #!\n");
}

TEST(a_mistake_that_is_reached_many_ways_is_listed_once) {
    assert_marked_lines_listed(
        "actor:\n"
        "  Door: {params: {State: {choices: {Open: {}}}, Both: {paths: [scale, position]}}}\n"
        "  Odd: {use: Door, with: {Both: big}} #!\n"
        "scene:\n"
        "  Pier:\n"
        "    children:\n"
        "      a: {repeat: 3, use: Door, with: {State: = 'No' + str(index)}} #!\n"
        "      b: {repeat: 3, children: {c: {repeat: = index / 4}}} #!\n");
}

TEST(what_nothing_chooses_or_places_is_checked_too) {
    assert_marked_lines_listed(
        "actor:\n"
        "  A: {params: {P: {choices: {X: {}, Y: {scale: = nothing}}, default: X}}} #!\n"
        "  B: {params: {P: {choices: {X: {}, Y: {model: junk.obj}}}}} #!\n"
        "  C: {children: {a/b: {}}} #!\n"
        "  D: {symbols: {a: = b, b: = a}} #!\n"
        "  E: {params: {P: {choices: {X: {}, Y: {symbols.rare: 1}}, default: X}}}\n"
        "  F: {scale: = rare}\n");
}

TEST(a_scene_in_a_file_of_its_own_is_placed) {
    const char *folder = project_with("");
    test_write(folder, "levels/one.yaml", "kind: scene\nchildren: {a: {scale: = index}}\n");
    assert_contains(refusal("check", folder), "levels/one.yaml:2:25: error: ");
}

TEST(an_argument_that_takes_a_field_out_of_range_is_pointed_at) {
    const char *folder = project_with("material:\n"
                                      "  Tin: {params: {k: 0.5}, metallic: = k}\n"
                                      "  Odd: {use: Tin, with: {k: 2}}\n");
    assert_contains(refusal("check", folder), "config/main.yaml:3:29: note: ");
}

TEST(a_missing_space_and_a_colour_in_brackets_are_explained_on_their_line) {
    assert_contains(
        refusal("check", project_with("actor:\n  A:\n    scale:2\n    visible: true\n")),
        "config/main.yaml:3:10: error: YAML needs a space after the colon");
    assert_contains(refusal("check", project_with("material:\n  A: {color: #fff}\n")),
                    "config/main.yaml:2:14: error: YAML reads # as a comment");
}

TEST(text_pasted_from_a_web_page_is_explained) {
    static const char *const pasted[] = {
        "actor:\n  A:\n    scale:\u00a02\n    visible: true\n",
        "actor:\n  A:\n    scale:\u00a02\n",
        "actor:\n  A:\n    visible: true\n    scale:\u00a02\n    position: [0, 0, 0]\n",
        "actor:\n  A: {symbols: {a:\u00a02}}\n",
        "actor:\n\u00a0\u00a0A: {}\n",
    };
    for (size_t i = 0; i < sizeof pasted / sizeof *pasted; i++) {
        const char *json = test_keel("check", project_with(pasted[i]), "--json").out;
        assert_string_equal(json_at(json, "errors"), "1");
        assert_contains(json, "no-break space");
    }
    assert_contains(refusal("check", project_with("```yaml\nactor: {}\n```\n")), "Markdown");
    assert_status(test_keel("check", project_with("actor: {A: {doc: Note:\u00a0kept}}")), 0);
}

TEST(a_camera_that_can_see_nothing_gets_a_warning) {
    const char *folder = project_with("actor: {Eye: {camera: {near: 5, far: 1}}}");
    assert_contains(assert_status(test_keel("check", folder), 0).err, "warning: \"far\"");
}
