/* Mounts under a running game, and what a game cannot reach or leave behind. */
#include <keel/import.h>

#include "../vfs/zip_writer.h"
#include "asset/assets.h"
#include "support/play.h"

#include <unistd.h>

#define BOAT(x) "actor: {Boat: {position: [" #x ", 0, 0]}}\n"
#define TRIANGLE "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl m\nf 1/1 2/1 3/1\n"

static const keel_location nowhere = {0};

static play *start_with_mod(const char *settings) {
    const char *folder = play_project(settings, SCENE "   boat: Boat\n");
    test_write(folder, "config/boat.yaml", BOAT(1));
    const zip_item mod[] = {{"config/boat.yaml", BOAT(2)},
                            {"keel.yaml", "name: Mod\n"},
                            {"more than a stream buffers", test_format("%9000s", "")},
                            {"config/tug.yaml", "actor: {Tug: {}}\n"},
                            {0}};
    zip_write(folder, "mod.zip", mod, (zip_style){.stored = true});
    return play_start(folder, "null");
}

TEST(an_edit_of_the_mounts_is_taken_in) {
    play *game = start_with_mod("");
    require(play_edit(game, "keel.yaml", "mounts: [mod.zip]\n"));
    assert_at(game, "boat", 2, 0, 0);
    require(play_edit(game, "config/boat.yaml", BOAT(3)));
    assert_at(game, "boat", 2, 0, 0);
    require(play_edit(game, "keel.yaml", "mounts: []\n"));
    assert_at(game, "boat", 3, 0, 0);
    play_close(game);
}

TEST(an_edit_of_a_file_that_names_mounts_is_taken_in) {
    const char *folder = play_project("mounts: [./resources.cfg]\n", SCENE "   boat: Boat\n");
    test_write(folder, "red/config/boat.yaml", BOAT(1));
    test_write(folder, "blue/config/boat.yaml", BOAT(2));
    test_write(folder, "resources.cfg", "[General]\nFileSystem=red\n");
    play *game = play_start(folder, "null");
    require(play_edit(game, "resources.cfg", "[General]\nFileSystem=blue\n"));
    assert_at(game, "boat", 2, 0, 0);
    test_write(folder, "red/config/boat.yaml", "actor: {Boat: {positon: 1}}\n");
    assert_false(play_edit(game, "resources.cfg", "[General]\nFileSystem=red\n"));
    assert_contains(play_heard(game), "positon");
    require(play_edit(game, "red/config/boat.yaml", BOAT(3)));
    assert_at(game, "boat", 3, 0, 0);
    play_close(game);
}

TEST(a_mod_stays_on_top_when_the_mounts_are_edited) {
    const char *folder = play_project("", SCENE "   boat: Boat\n"), *mod = test_folder();
    test_write(folder, "config/boat.yaml", BOAT(1));
    test_write(folder, "more/config/boat.yaml", BOAT(2));
    test_write(mod, "config/boat.yaml", BOAT(3));
    play game = {.folder = folder};
    game.app = keel_app_create(&(keel_app_desc){.project = folder,
                                                .renderer = "null",
                                                .headless = true,
                                                .mods = &mod,
                                                .mod_count = 1,
                                                .diag = &game.diag});
    require(game.app);
    game.world = keel_app_world(game.app);
    game.tree = keel_world_tree(game.world);
    require(play_edit(&game, "keel.yaml", "mounts: [more]\n"));
    assert_at(&game, "boat", 3, 0, 0);
    keel_app_destroy(game.app);
    assert_string_equal(play_heard(&game), "");
}

TEST(mounts_with_a_mistake_leave_the_last_good_ones) {
    play *game = start_with_mod("mounts: [mod.zip]\n");
    assert_false(play_edit(game, "keel.yaml", "mounts: [none.zip]\n"));
    assert_contains(play_heard(game), "keel.yaml:1:10: error: cannot mount \"none.zip\"");
    test_write(game->folder, "bad/config/boat.yaml", "actor: {Boat: {positon: 1}}\n");
    assert_false(play_edit(game, "keel.yaml", "mounts: [bad]\n"));
    assert_contains(play_heard(game), "positon");
    require(play_edit(game, "keel.yaml", "mounts: [mod.zip]\n"));
    assert_at(game, "boat", 2, 0, 0);
    play_close(game);
}

TEST(a_game_runs_on_when_its_zip_is_cut_short) {
    play *game = start_with_mod("mounts: [mod.zip]\n");
    require(truncate(test_format("%s/mod.zip", game->folder), 10) == 0);
    assert_false(play_edit(game, "config/boat.yaml", BOAT(3)));
    assert_contains(play_heard(game), "(in \"mod.zip\", at offset");
    play_run(game, 2);
    assert_at(game, "boat", 2, 0, 0);
    play_close(game);
}

TEST(configs_behind_a_link_that_leads_outside_are_refused_by_name) {
    const char *outside = test_folder(), *folder = play_project("", "");
    test_write(outside, "boat.yaml", BOAT(1));
    require(symlink(outside, test_format("%s/config/shared", folder)) == 0);
    keel_diag diag = {0};
    keel_vfs *vfs = keel_vfs_open(folder, NULL);
    keel_configs *configs = keel_configs_create(&(keel_configs_desc){.vfs = vfs});
    assert_false(keel_configs_load(configs, &diag));
    assert_said(&diag, "\"config/shared\": a symbolic link leads outside the project");
    keel_configs_destroy(configs);
    keel_release(vfs);
    keel_diag_clear(&diag);
}

static keel_assets *open_assets(const char *folder) {
    keel_vfs *vfs = keel_vfs_open(folder, NULL);
    keel_assets *assets = keel_assets_create(vfs);
    keel_import_register(assets);
    keel_release(vfs);
    return assets;
}

/* Whether three models find, each in its own way, the files that are in `place`. */
static void assert_reached(const char *folder, const char *place, bool reached) {
    test_write(folder, "texture.obj", "mtllib own.mtl\n" TRIANGLE);
    test_write(folder, "own.mtl", test_format("newmtl m\nmap_Kd %s/red.png\n", place));
    test_write(folder, "library.obj", test_format("mtllib %s/far.mtl\n" TRIANGLE, place));
    test_write(folder, "buffer.gltf",
               test_format("{\"asset\": {\"version\": \"2.0\"}, \"scenes\": [{\"nodes\": [0]}],"
                           "\"nodes\": [{\"mesh\": 0}],"
                           "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0}}]}],"
                           "\"accessors\": [{\"bufferView\": 0, \"componentType\": 5126,"
                           "\"count\": 3, \"type\": \"VEC3\"}],"
                           "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": 36}],"
                           "\"buffers\": [{\"byteLength\": 36, \"uri\": \"%s/far.bin\"}]}",
                           place));
    keel_assets *assets = open_assets(folder);
    const keel_model *texture = keel_assets_model(assets, "texture.obj", nowhere, NULL);
    const keel_model *library = keel_assets_model(assets, "library.obj", nowhere, NULL);
    const keel_model *buffer = keel_assets_model(assets, "buffer.gltf", nowhere, NULL);
    const keel_image *image =
        keel_assets_image(assets, test_format("%s/red.png", place), nowhere, NULL);
    require(texture && library);
    /* The placeholder is magenta. */
    assert_int_equal(texture->materials[0].surface.texture.image->pixels[2] == 0, reached);
    assert_int_equal(library->materials[0].color.g == 0, reached);
    assert_int_equal(buffer != NULL, reached);
    assert_int_equal(image != NULL, reached);
    const void *held[] = {texture, library, buffer, image};
    for (size_t i = 0; i < KEEL_COUNT(held); i++) keel_release(held[i]);
    keel_assets_destroy(assets);
}

TEST(no_reference_in_a_model_reaches_outside) {
    const char *outer = test_folder(), *folder = test_format("%s/game", outer);
    const float corners[9] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
    const char *places[] = {"game/inside", "outside"};
    for (size_t i = 0; i < KEEL_COUNT(places); i++) {
        test_write(outer, test_format("%s/far.mtl", places[i]), "newmtl m\nKd 1 0 0\n");
        test_write_bytes(outer, test_format("%s/far.bin", places[i]), corners, sizeof corners);
        play_paint(outer, test_format("%s/red.png", places[i]), 0xff0000);
    }
    require(symlink("../outside", test_format("%s/link", folder)) == 0);
    assert_reached(folder, "inside", true);
    const char *ways_out[] = {"../outside", "inside/../../outside", "%2e%2e/outside", "link",
                              test_format("%s/outside", outer)};
    for (size_t i = 0; i < KEEL_COUNT(ways_out); i++) assert_reached(folder, ways_out[i], false);
}

TEST(what_is_still_held_at_shutdown_is_named) {
    const char *folder = test_folder();
    const char *names[] = {"kept.png", "replaced.png", "released.png"};
    keel_assets *assets = open_assets(folder);
    const keel_image *images[3];
    for (size_t i = 0; i < KEEL_COUNT(names); i++) {
        play_paint(folder, names[i], 0xff0000);
        images[i] = keel_assets_image(assets, names[i], nowhere, NULL);
    }
    assert_ptr_equal(keel_assets_image(assets, "./kept.png", nowhere, NULL), images[0]);
    const keel_model *cone = keel_assets_shape(assets, KEEL_SHAPE_CONE);
    require(keel_assets_forget(assets, names[1]) && keel_assets_forget(assets, names[2]));
    keel_release(images[2]);
    keel_diag diag = {0};
    keel_assets_close(assets, &diag);
    assert_int_equal(diag.count, 3);
    assert_said(&diag, "the image \"kept.png\" is still held at shutdown, by 2 references");
    assert_said(&diag, "the image \"replaced.png\" is still held at shutdown, by 1 reference");
    assert_said(&diag, "the shape \"cone\" is still held");
    const void *held[] = {images[0], images[0], images[1], cone};
    for (size_t i = 0; i < KEEL_COUNT(held); i++) keel_release(held[i]);
    keel_diag_clear(&diag);
}
