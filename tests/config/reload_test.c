/* Reloading, its listeners, and the references that tools ask for. */
#include "config/project.h"

#include "base/text.h"
#include "config/references.h"

static project three_files(void) {
    project p = project_create("actor:\n  Crate: {model: {material: Wood}}\n  Rock: {}\n"
                               "  Big: {use: Crate, scale: 2}\n");
    test_write(p.folder, "config/wood.yaml", "material:\n  Wood: {roughness: 1}\n  Oak: {}\n");
    test_write(p.folder, "config/fox.yaml", "actor: {Fox: {model: fox.glb}}");
    require(keel_configs_load(p.configs, &p.diag));
    return p;
}

static bool remove_file(project *p, const char *path) {
    keel_diag_clear(&p->diag);
    require(remove(test_format("%s/%s", p->folder, path)) == 0);
    return keel_configs_reload(p->configs, &path, 1, &p->diag);
}

static void note_update(void *user, const keel_config_update *update) {
    keel_text_format(user, "%s%s ",
                     !update->before  ? "+"
                     : !update->after ? "-"
                                      : "",
                     update->name);
}

TEST(only_what_depends_on_a_change_is_new_and_listeners_hear_of_just_that) {
    project p = three_files();
    keel_text heard = {0};
    keel_configs_listen(p.configs, note_update, &heard);
    keel_configs_listen(p.configs, note_update, &heard);
    const keel_config *big = keel_retain(project_get(&p, "actor", "Big", NULL));
    const keel_config *rock = keel_retain(project_get(&p, "actor", "Rock", NULL));
    const keel_config *oak = keel_retain(project_get(&p, "material", "Oak", NULL));
    assert_true(project_edit(&p, "config/wood.yaml",
                             "material:\n  Wood: {roughness: 0}\n  Oak: {}\n  Ash: {}\n"));
    assert_string_equal(keel_text_get(&heard), "Wood Crate Big +Ash ");
    assert_shows(&p, "actor", "Big", "model.material.roughness", NULL, "0");
    assert_string_equal(config_show(big, "model.material.roughness"), "1");
    assert_ptr_equal(project_get(&p, "actor", "Rock", NULL), rock);
    assert_ptr_equal(project_get(&p, "material", "Oak", NULL), oak);

    keel_text_cut(&heard, 0);
    assert_true(project_edit(&p, "config/wood.yaml", "\n\nmaterial:\n  Wood: {roughness: 0}\n"));
    assert_string_equal(keel_text_get(&heard), "-Oak -Ash ");
    assert_int_equal(project_get(&p, "material", "Wood", NULL)->where.line, 4);
    keel_configs_unlisten(p.configs, note_update, &heard);
    assert_true(remove_file(&p, "config/fox.yaml"));
    assert_string_equal(keel_text_get(&heard), "-Oak -Ash ");
    keel_release(big);
    keel_release(rock);
    keel_release(oak);
    keel_text_free(&heard);
    project_end(&p);
}

TEST(a_broken_edit_changes_nothing_and_the_fix_brings_in_all_that_waited) {
    project p = three_files();
    const keel_config *crate = project_get(&p, "actor", "Crate", NULL);
    assert_false(project_edit(&p, "config/wood.yaml", "material: {Wood: {roughness: [}}"));
    assert_false(project_edit(&p, "config/fox.yaml", "actor: {Fox: {repeat: 4}}"));
    assert_said(&p.diag, "config/wood.yaml:1:");
    assert_ptr_equal(project_get(&p, "actor", "Crate", NULL), crate);
    assert_shows(&p, "actor", "Fox", "repeat", NULL, "0");
    assert_true(project_edit(&p, "config/wood.yaml", "material: {Wood: {metallic: 1}}"));
    assert_shows(&p, "actor", "Fox", "repeat", NULL, "4");
    assert_shows(&p, "actor", "Crate", "model.material.metallic", NULL, "1");
    project_end(&p);
}

TEST(a_name_or_file_that_was_missing_is_picked_up_when_it_appears) {
    project p = three_files();
    assert_false(project_edit(&p, "config/new.yaml", "actor: {N: {use: Later, model: m/a.yaml}}"));
    assert_false(project_edit(&p, "config/later.yaml", "actor: {Later: {repeat: 2}}"));
    assert_false(project_edit(&p, "m/a.yaml", "kind: model\nfile: b.glb"));
    assert_true(project_edit(&p, "b.glb", ""));
    assert_shows(&p, "actor", "N", "model.file", NULL, "b.glb");
    assert_true(project_edit(&p, "m/a.yaml", "kind: model\nshape: sphere"));
    assert_shows(&p, "actor", "N", "model.shape", NULL, "sphere");
    assert_true(remove_file(&p, "b.glb"));
    assert_false(remove_file(&p, "fox.glb"));
    assert_said(&p.diag, "config/fox.yaml:1:");
    project_end(&p);
}

TEST(a_project_that_loaded_with_errors_can_be_mended) {
    project p = project_create("actor: {A: Base, B: {}}");
    test_write(p.folder, "config/a.yaml", "actor: {B: {repeat: 1}}");
    assert_false(keel_configs_load(p.configs, NULL));
    assert_true(project_edit(&p, "config/a.yaml", "actor: {Base: {repeat: 3}}"));
    assert_shows(&p, "actor", "A", "repeat", NULL, "3");
    assert_shows(&p, "actor", "B", "repeat", NULL, "0");
    project_end(&p);
}

TEST(a_name_can_move_between_files_and_a_folder_stands_for_its_files) {
    project p = three_files();
    test_write(p.folder, "config/a/b/moved.yaml", "material: {Wood: {metallic: 1}}");
    test_write(p.folder, "config/wood.yaml", "");
    assert_true(keel_configs_reload(p.configs, (const char *[]){"config/a", "config\\wood.yaml"}, 2,
                                    &p.diag));
    assert_shows(&p, "actor", "Big", "model.material.metallic", NULL, "1");
    project_end(&p);
}

TEST(a_caller_may_look_at_a_reload_and_still_refuse_it) {
    project p = three_files();
    const keel_config *big = project_get(&p, "actor", "Big", NULL);
    const char *path = "config/wood.yaml";
    test_write(p.folder, path, "material: {Wood: {roughness: 0}, Ash: {}}");
    require(keel_configs_begin_reload(p.configs, &path, 1, &p.diag));
    assert_shows(&p, "actor", "Big", "model.material.roughness", NULL, "0");
    assert_false(keel_configs_reload(p.configs, NULL, 0, NULL));
    keel_configs_roll_back(p.configs);
    assert_ptr_equal(project_get(&p, "actor", "Big", NULL), big);
    assert_null(keel_configs_get(p.configs, "material", "Ash", NULL, 0, NULL));
    assert_true(keel_configs_reload(p.configs, NULL, 0, &p.diag));
    assert_shows(&p, "actor", "Big", "model.material.roughness", NULL, "0");
    project_end(&p);
}

TEST(a_resource_that_c_asked_for_and_an_unchosen_option_are_watched_too) {
    project p = project_load("actor: {A: {params: {S: {choices: {a: {}, b: {model: fox.glb}}}}}}");
    keel_text heard = {0};
    keel_configs_listen(p.configs, note_update, &heard);
    test_write(p.folder, "axe.yaml", "kind: weapon");
    assert_shows(&p, "weapon", "axe.yaml", "base.damage", NULL, "0");
    assert_false(project_edit(&p, "axe.yaml", "kind: weapon\nbase: 3"));
    assert_true(project_edit(&p, "axe.yaml", "kind: weapon\nbase: {damage: 3}"));
    assert_false(remove_file(&p, "fox.glb"));
    assert_true(project_edit(&p, "config/main.yaml",
                             "actor: {A: {params: {S: {choices: {a: {}, b: {scale: 2}}}}}}"));
    assert_string_equal(keel_text_get(&heard), "axe.yaml A ");
    keel_text_free(&heard);
    project_end(&p);
}

TEST(a_config_from_before_a_reload_can_still_be_picked_from) {
    project p = project_load("scene: {S: {local: {model: {M: {shape: sphere}}}, model: = which}}");
    const keel_config *old = keel_retain(project_get(&p, "scene", "S", NULL));
    assert_true(project_edit(&p, "config/main.yaml", ""));
    const keel_config *picked = keel_configs_pick(p.configs, old, (const char *[]){"M"}, &p.diag);
    assert_string_equal(config_show(picked, "model.shape"), "sphere");
    keel_release(picked);
    keel_release(old);
    project_end(&p);
}

enum { FILES = 5 };

static const char *random_file(uint64_t *seed, size_t index) {
    size_t other = test_below(seed, FILES), number = test_below(seed, 9);
    if (index && test_below(seed, 8)) other = test_below(seed, index);
    const char *bodies[] = {
        test_format("{params: {n: %zu}, repeat: = n}", number),
        test_format("{use: A%zu, with: {n: %zu}}", other, number),
        test_format("{params: {n: 1}, children: {c: {use: A%zu, with: {n: = n + 1}}}}", other),
        test_format("{params: {n: 1}, children: {c: {use: A%zu, with: {n: 2}}}}", other)};
    return test_format("actor: {A%zu: %s}", index, bodies[index ? test_below(seed, 4) : 0]);
}

TEST(after_any_edits_the_result_is_that_of_a_fresh_start) {
    project live = project_load("");
    const char *texts[FILES] = {0};
    uint64_t seed = 1;
    for (size_t round = 0; round < 150; round++) {
        size_t index = round < FILES ? round : test_below(&seed, FILES);
        texts[index] = random_file(&seed, index);
        bool taken = project_edit(&live, test_format("config/%zu.yaml", index), texts[index]);
        project fresh = project_create("");
        for (size_t i = 0; i < FILES && texts[i]; i++) {
            test_write(fresh.folder, test_format("config/%zu.yaml", i), texts[i]);
        }
        assert_int_equal(taken, keel_configs_load(fresh.configs, NULL));
        for (size_t i = 0; taken && i < FILES && texts[i]; i++) {
            const char *name = test_format("A%zu", i);
            assert_true(project_get(&live, "actor", name, "n=3")->hash ==
                        project_get(&fresh, "actor", name, "n=3")->hash);
        }
        project_end(&fresh);
    }
    project_end(&live);
}

static void note_reference(void *user, const keel_reference *reference) {
    const keel_config_site *target = reference->target;
    keel_text_format(user, "%u:%s>%s%s%s\n", reference->node->where.line, reference->holder->name,
                     target && target->owner ? "local " : "",
                     target ? target->name : reference->path,
                     reference->node->made ? " computed" : "");
}

static void count_site(void *user, const keel_config_site *site) {
    *(size_t *)user += keel_same(site->key->text, site->name);
}

TEST(every_reference_is_listed_once_wherever_it_hides) {
    project p =
        project_load("material: {Wood: {}, Oak: {}}\n"
                     "actor:\n"
                     "  A:\n"
                     "    params:\n"
                     "      M: {paths: [model.material]}\n"
                     "      S: {choices: {a: {}, b: {model.material: Oak}}}\n"
                     "      look: fox.glb\n"
                     "    children: {c: {model: = look}, d: {model: '= \"fox\" + \".glb\"'}}\n"
                     "  B: {use: A, with: {M: Wood}, model: {use: fox.glb}}\n"
                     "  C: {children: {x: {use: A, with: {M: Oak}},\n"
                     "                 y: {use: A, with: {M: Oak}}}}\n"
                     "scene:\n"
                     "  S: {local: {material: {Wood: Wood}}, model: {material: Wood}}\n");
    keel_text got = {0};
    keel_text_add(&got, "\n");
    keel_configs_visit_references(p.configs, note_reference, &got);
    const char *want[] = {"6:A>Oak",  "7:A>fox.glb",     "8:A>fox.glb computed",
                          "9:B>A",    "9:B>Wood",        "9:B>fox.glb",
                          "10:C>A",   "10:C>Oak",        "11:C>A",
                          "11:C>Oak", "13:S>local Wood", "13:Wood>Wood"};
    size_t size = 1, sites = 0;
    for (size_t i = 0; i < KEEL_COUNT(want); i++) {
        assert_contains(got.bytes, test_format("\n%s\n", want[i]));
        size += strlen(want[i]) + 1;
    }
    assert_int_equal(got.size, size);
    keel_configs_visit_sites(p.configs, count_site, &sites);
    assert_int_equal(sites, 7);
    keel_text_free(&got);
    project_end(&p);
}
