/* Materials' maps and numbers, judged by the pictures that they make. */
#include "support/play.h"

#define FACING "rotation: [90, 0, 0], "
#define WALL(material) \
    "   wall: {" FACING "scale: 20, model: {shape: plane, material: " material "}}\n"
#define LEFT_AND_RIGHT(material)                                                        \
    "   tile: {repeat: 2, position: {x: = index * 10 - 5}, " FACING "scale: 8, model: " \
    "{shape: plane, material: " material "}}\n"
#define DARK "   sun: {light: {intensity: 0}}\n"
#define HALVES "file: halves.png, filter: nearest"

static void paint_two(const char *folder, const char *path, const char *pixels) {
    keel_image *image = keel_image_create(2, 1, (const uint8_t *)pixels);
    require(keel_image_save(image, test_format("%s/%s", folder, path), NULL));
    keel_release(image);
}

static const char *project(const char *children) {
    const char *folder = play_project("", test_format(SCENE CAMERA "%s", children));
    paint_two(folder, "halves.png", "\xff\0\0\xff\0\0\xff\xff"); /* Red, then blue. */
    paint_two(folder, "fading.png", "\xff\0\0\x40\xff\0\0\xc0"); /* Alpha 0.25, then 0.75. */
    play_paint(folder, "rightward.png", 0xda80da);
    play_paint(folder, "upward.png", 0x80dada);
    play_paint(folder, "black.png", 0);
    return folder;
}

static play *show_in(const char *folder) {
    play *game = play_start(folder, "gl");
    play_run(game, 1);
    return game;
}

static play *show(const char *children) { return show_in(project(children)); }

static int red_at(play *game, double x, double y) { return (int)(play_pixel(game, x, y) >> 16); }

static int red_of(const char *children) {
    play *game = show(children);
    int red = red_at(game, 0, 0);
    play_close(game);
    return red;
}

static void change(play *game, const char *children) {
    require(play_edit(game, MAIN_FILE, test_format(SCENE CAMERA "%s", children)));
    play_run(game, 1);
}

static size_t draws(play *game) {
    play_draw(game, 1);
    return game->draws;
}

TEST(a_texture_is_scaled_turned_and_moved) {
    play *game = show(WALL("{shading: unlit, texture: {" HALVES "}}"));
    assert_int_equal(play_pixel(game, -2, 0), 0xff0000);
    change(game, WALL("{shading: unlit, texture: {" HALVES ", offset: [0.5, 0]}}"));
    assert_int_equal(play_pixel(game, -2, 0), 0x0000ff);
    change(game, WALL("{shading: unlit, texture: {" HALVES ", scale: 2}}"));
    assert_int_equal(play_pixel(game, -2, 0), 0x0000ff);
    assert_int_equal(play_pixel(game, -8, 0), 0xff0000);
    change(game, WALL("{shading: unlit, texture: {" HALVES ", rotation: 90}}"));
    assert_int_equal(play_pixel(game, 5, 5), 0xff0000);
    assert_int_equal(play_pixel(game, -5, -5), 0x0000ff);
    play_close(game);
}

TEST(each_node_scrolls_its_own_texture_in_one_draw) {
    play *game = show(LEFT_AND_RIGHT("{shading: unlit, texture: {" HALVES
                                     ", offset: {x: = (index + tick - 1) / 2}}}"));
    for (uint32_t first = 0xff0000, tick = 0; tick < 3; tick++, first ^= 0xff00ff) {
        assert_int_equal(play_pixel(game, -7, 0), first);
        assert_int_equal(play_pixel(game, 3, 0), first ^ 0xff00ff);
        play_run(game, 1);
    }
    assert_int_equal(draws(game), 1);
    play_close(game);
}

TEST(a_glow_needs_no_light_and_lies_where_its_map_says) {
    play *game = show(DARK LEFT_AND_RIGHT("{color: '#000000', emissive_map: {" HALVES
                                          "}, emissive_strength: = index}"));
    assert_in_range(red_at(game, -7, 0), 0, 90);
    assert_in_range(red_at(game, 3, 0), 200, 255);
    assert_in_range(red_at(game, 7, 0), 0, 90);
    assert_int_equal(draws(game), 1);
    play_close(game);
}

TEST(c_makes_one_plain_node_glow_and_it_stays_in_the_draw) {
    play *game = show(DARK LEFT_AND_RIGHT("{color: '#000000'}"));
    play_draw(game, 1);
    assert_false(game->view->batches[0].has_values);
    uint32_t plain = play_pixel(game, -5, 0);
    require(keel_node_set(game->world, play_node(game, "tile[1]"), "model.material.emissive",
                          keel_rgba(1, 0, 0, 1)));
    play_run(game, 70); /* By now both have come to rest. */
    assert_int_equal(play_pixel(game, -5, 0), plain);
    assert_in_range(red_at(game, 5, 0), 200, 255);
    assert_int_equal(draws(game), 1);
    uint64_t version = game->values.version;
    play_run(game, 1);
    play_draw(game, 1);
    assert_int_equal(game->values.version, version);
    play_close(game);
}

TEST(nodes_keep_their_own_values_as_others_come_and_go) {
    play *game = play_start(
        play_project(
            "", "actor:\n Lamp:\n  params: {power: 1}\n  position: {x: = power / 100}\n"
                "  model: {material: {emissive: '#ffffff', emissive_strength: = power}}\n"
                " Fixed:\n  position: {x: 0.07}\n"
                "  model: {material: {emissive: '#ffffff', emissive_strength: 7}}\n" SCENE CAMERA),
        "null");
    keel_node nodes[200] = {0};
    uint64_t seed = 6;
    for (int step = 0; step < 1500; step++) {
        keel_node *node = &nodes[test_below(&seed, KEEL_COUNT(nodes))];
        if (node->slot) keel_destroy(game->world, *node);
        keel_argument power = {"power", keel_number((double)test_below(&seed, 100))};
        bool fixed = test_below(&seed, 150) == 0;
        *node = keel_spawn(game->world, &(keel_spawn_desc){.actor = fixed ? "Fixed" : "Lamp",
                                                           .arguments = &power,
                                                           .argument_count = !fixed});
        if (step % 10) continue;
        play_draw(game, 1);
        for (size_t i = 0; i < game->instance_count; i++) {
            const keel_instance *instance = &game->instances[i];
            require(instance->tint.values < game->values.count);
            assert_near(game->values.items[instance->tint.values].x,
                        instance->world.rows[0][3] * 100, 1e-3);
        }
    }
    play_close(game);
}

TEST(each_node_has_its_own_cutoff) {
    play *game = show(LEFT_AND_RIGHT("{shading: unlit, texture: {file: fading.png, filter: "
                                     "nearest}, alpha_cutoff: = 0.1 + index * 0.4}"));
    assert_int_equal(play_pixel(game, -7, 0), 0xff0000);
    assert_int_not_equal(play_pixel(game, 3, 0), 0xff0000);
    assert_int_equal(play_pixel(game, 7, 0), 0xff0000);
    assert_int_equal(draws(game), 1);
    play_close(game);
}

/* How much brighter a wall is with the sun turned one way than the other. */
static int lean(const char *folder, const char *wall, const char *one, const char *other) {
    int reds[2];
    for (int i = 0; i < 2; i++) {
        test_write(folder, MAIN_FILE,
                   test_format(SCENE CAMERA "   sun: {rotation: %s, light: {intensity: 0.7}}\n"
                                            "   wall: {%s}\n",
                               i ? other : one, wall));
        play *game = show_in(folder);
        reds[i] = red_at(game, 0, 0);
        play_close(game);
    }
    return reds[0] - reds[1];
}

static int rightward(const char *folder, const char *wall) {
    return lean(folder, wall, "[0, 50, 0]", "[0, -50, 0]");
}

static int upward(const char *folder, const char *wall) {
    return lean(folder, wall, "[-50, 0, 0]", "[50, 0, 0]");
}

#define BUMPY(scale, rest) FACING "scale: " scale ", model: {shape: plane, material: {" rest "}}"

TEST(a_normal_map_turns_a_face_to_the_light_without_tangents) {
    const char *folder = project("");
    assert_true(rightward(folder, BUMPY("9", "normal_map: rightward.png")) > 40);
    assert_true(rightward(folder, BUMPY("[-9, 9, 9]", "normal_map: rightward.png")) < -40);
    assert_true(upward(folder, BUMPY("9", "normal_map: upward.png")) > 40);
    assert_true(upward(folder, BUMPY("[-9, 9, 9]", "normal_map: upward.png")) > 40);
    assert_true(abs(rightward(folder, BUMPY("9", "normal_map: rightward.png, normal_scale: 0"))) <
                6);
}

/* A triangle that faces +Z, with u along +X and v down. Its stored tangent is +Y, so its bitangent
 * is -X, and its second coordinates are all (0.75, 0.5). */
static void write_triangle(const char *folder, const char *material) {
    static const float data[] = {-9,    -9,   0, 9, -9, 0, 0, 9, 0,    0, 0,     1,    0,     0,
                                 1,     0,    0, 1, 0,  1, 1, 1, 0.5F, 0, 0.75F, 0.5F, 0.75F, 0.5F,
                                 0.75F, 0.5F, 0, 1, 0,  1, 0, 1, 0,    1, 0,     1,    0,     1};
    test_write_bytes(folder, "a.bin", data, sizeof data);
    test_write(
        folder, "a.gltf",
        test_format(
            "{\"asset\": {\"version\": \"2.0\"}, \"scene\": 0, \"scenes\": [{\"nodes\": [0]}],"
            "\"nodes\": [{\"mesh\": 0}], \"meshes\": [{\"primitives\": [{\"material\": 0,"
            "\"attributes\": {\"POSITION\": 0, \"NORMAL\": 1, \"TEXCOORD_0\": 2,"
            "\"TEXCOORD_1\": 3, \"TANGENT\": 4}}]}], \"materials\": [{\"name\": \"m\", %s}],"
            "\"images\": [{\"uri\": \"halves.png\"}, {\"uri\": \"upward.png\"}],"
            "\"samplers\": [{\"magFilter\": 9728}],"
            "\"textures\": [{\"source\": 0, \"sampler\": 0}, {\"source\": 1}],"
            "\"buffers\": [{\"uri\": \"a.bin\", \"byteLength\": 168}],"
            "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": 168}], \"accessors\": ["
#define ACCESSOR(offset, type)                                                           \
    "{\"bufferView\": 0, \"componentType\": 5126, \"count\": 3, \"byteOffset\": " offset \
    ", \"type\": \"" type "\"}"
            ACCESSOR("0", "VEC3") "," ACCESSOR("36", "VEC3") "," ACCESSOR(
                "72", "VEC2") "," ACCESSOR("96", "VEC2") "," ACCESSOR("120", "VEC4") "]}",
            material));
}

TEST(stored_tangents_are_followed_when_mirrored_too) {
    const char *folder = project("");
    write_triangle(folder, "\"normalTexture\": {\"index\": 1}, "
                           "\"pbrMetallicRoughness\": {\"metallicFactor\": 0}");
    assert_true(rightward(folder, "model: a.gltf") < -40);
    assert_true(rightward(folder, "model: a.gltf, scale: [-1, 1, 1]") > 40);
}

TEST(inherit_changes_single_fields_of_a_files_material) {
    const char *folder =
        project("   a: {model: {file: a.gltf, material: {inherit: true, shading: unlit}}}\n");
    write_triangle(folder, "\"pbrMetallicRoughness\": {\"baseColorTexture\": {\"index\": 0}}");
    play *game = show_in(folder);
    assert_int_equal(play_pixel(game, -3, -5), 0xff0000);
    change(game, "   a: {model: {file: a.gltf, materials: {m: {inherit: true, shading: unlit, "
                 "texture: {uv_set: 1}}}}}\n");
    assert_int_equal(play_pixel(game, -3, -5), 0x0000ff);
    require(keel_node_set(game->world, play_node(game, "a"), "model.materials.m.texture.offset.x",
                          keel_number(0.5)));
    play_run(game, 1);
    assert_int_equal(play_pixel(game, -3, -5), 0xff0000);
    change(game, "   a: {model: {file: a.gltf, material: {shading: unlit}}}\n");
    assert_int_equal(play_pixel(game, -3, -5), 0xffffff);
    play_close(game);
}

TEST(a_corrupt_texture_in_a_model_is_named_and_shows_as_checks) {
    const char *folder =
        project("   a: {model: {file: a.gltf, material: {inherit: true, shading: unlit}}}\n");
    write_triangle(folder, "\"pbrMetallicRoughness\": {\"baseColorTexture\": {\"index\": 0}}");
    test_write(folder, "halves.png", "no picture");
    play *game = show_in(folder);
    const char *said = play_heard(game);
    assert_contains(said, "a.gltf: warning: ");
    assert_contains(said, "\"halves.png\"");
    uint32_t one = play_pixel(game, -1, -8), next = play_pixel(game, 1, -8);
    assert_true(one + next == 0xff00ff && (!one || !next));
    play_close(game);
}

TEST(occlusion_keeps_out_the_skys_light) {
    int open = red_of(DARK WALL("{}"));
    int half = red_of(DARK WALL("{occlusion_map: black.png, occlusion_strength: 0.5}"));
    assert_in_range(half, 10, open - 10);
    assert_in_range(red_of(DARK WALL("{occlusion_map: black.png}")), 0, 2);
}

TEST(a_metallic_roughness_map_is_the_same_as_its_numbers) {
    int mapped = red_of(WALL("{metallic_roughness_map: rightward.png}"));
    assert_true(abs(mapped - red_of(WALL("{roughness: 0.502, metallic: 0.855}"))) <= 1);
    assert_true(abs(mapped - red_of(WALL("{roughness: 1, metallic: 0}"))) > 10);
}
