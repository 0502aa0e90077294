#include "fixture.h"

#include "base/text.h"

static const char *folder_with(fixture mesh, fixture skeleton) {
    const char *folder = test_folder();
    save(folder, "a.mesh", &mesh);
    save(folder, "a.skeleton", &skeleton);
    return folder;
}

static const char *folder_with_mesh(fixture mesh) {
    put_bounds(&mesh);
    return folder_with(mesh, full_skeleton(true, false));
}

static void assert_quad(const keel_mesh *mesh, const uint32_t indices[6], float left) {
    assert_int_equal(mesh->vertex_count, 4);
    assert_int_equal(mesh->index_count, 6);
    assert_memory_equal(mesh->indices, indices, 6 * sizeof *indices);
    assert_at(mesh->bounds.min, left, 0, 0);
    assert_at(mesh->bounds.max, left + 1, 1, 0);
    for (size_t i = 0; i < 4; i++) {
        keel_vertex vertex = mesh->vertices[i];
        assert_at(vertex.normal, 0, 0, 1);
        assert_near(vertex.uv.x, vertex.position.x, 1e-5);
        assert_near(vertex.uv.y, vertex.position.y / 4, 1e-5);
        assert_memory_equal(mesh->colors + 4 * i, "\xFF\0\0\xFF", 4);
    }
}

static void assert_skinned(const keel_model *model) {
    const keel_block_influence *first =
        keel_block_at(keel_model_block(model), stored_mesh(model, 0)->influences);
    assert_int_equal(model->bone_count, 2);
    float of_bone[2] = {0};
    for (int k = 0; k < KEEL_JOINTS_PER_VERTEX; k++)
        of_bone[first->joints[k] % 2] += first->weights[k];
    assert_near(of_bone[0], 0.25, 0);
    assert_near(of_bone[1], 0.75, 0);
    assert_at(node_position(model, "kick", 0, "knee"), 1, 2, 0);
    assert_at(node_position(model, "kick", 1, "hip"), 3, 0, 0);
    assert_at(node_position(model, "kick", 2, "knee"), -1, 0, 0);
}

static void assert_morphed(const keel_model *model) {
    assert_int_equal(model->clip_count, 2);
    assert_near(clip_named(model, "kick")->length, 3, 0);
    assert_at(morph_offset(model, "kick", 0, 0, 2), 0, 0, 0);
    assert_at(morph_offset(model, "kick", 1, 0, 2), 0, 0, 1);
    assert_at(morph_offset(model, "kick", 1, 0, 3), 0, 0, 0);
    assert_at(morph_offset(model, "slide", 0, 1, 1), 0, 0, 0);
    assert_at(morph_offset(model, "slide", 1, 1, 1), 0, 0, 5);
    assert_at(morph_offset(model, "slide", 1, 0, 1), 0, 0, 0);
}

TEST(every_version_in_either_byte_order_gives_the_same_model) {
    for (mesh_version version = 0; version < VERSION_COUNT; version++)
        for (int big = 0; big < 2; big++) {
            const keel_model *model =
                load(folder_with(full_mesh(version, big), full_skeleton(version >= V1_8, big)));
            assert_string_equal(model->format, "ogre");
            assert_int_equal(model->part_count, 2);
            assert_quad(model->parts[0].mesh, (uint32_t[]){0, 1, 2, 2, 1, 3}, 0);
            assert_quad(model->parts[1].mesh, (uint32_t[]){0, 1, 2, 0, 2, 3}, 2);
            assert_string_equal(model->parts[0].material->name, "BaseWhite");
            assert_skinned(model);
            if (version >= V1_30) assert_morphed(model);
            keel_release(model);
        }
}

TEST(each_kind_of_element_is_decoded_in_either_byte_order) {
    static const struct {
        int type;
        const char *layout; /* Of a texture coordinate. */
        int stored[4];
        float u, v;
    } cases[] = {
        {6, "22", {-2, 3}, -2, 3},           {9, "1111", {7, 200}, 7, 200},
        {10, "4", {0x00FF3300}, 1, 0.2F},    {11, "4", {0x000033FF}, 1, 0.2F},
        {17, "22", {65535, 3}, 65535, 3},    {21, "44", {-70000, 3}, -70000, 3},
        {25, "44", {70000, 3}, 70000, 3},    {28, "1111", {-2, 3}, -2, 3},
        {29, "1111", {-127, 127}, -1, 1},    {30, "1111", {255, 51}, 1, 0.2F},
        {31, "22", {-32767, 32767}, -1, 1},  {33, "22", {65535, 13107}, 1, 0.2F},
        {35, "4", {511 | 513 << 10}, 1, -1}, {37, "22", {0x3800, 0xC100}, 0.5F, -2.5F},
    };
    for (size_t i = 0; i < 2 * KEEL_COUNT(cases); i++) {
        fixture file = mesh_start(V1_100, i % 2), one = {0};
        const int *stored = cases[i / 2].stored;
        put(&one, cases[i / 2].layout, 0, 0, 0, 0);
        put(&file, "cs141 c4 c", 0x4000, "", 0, 0, 0, 0x5000, 3, 0x5100);
        put(&file, "c22222 c22222", 0x5110, 0, 2, 1, 0, 0, 0x5110, 0, cases[i / 2].type, 7, 12, 0);
        put(&file, "c22 c", 0x5200, 0, 12 + (int)one.size, 0x5210);
        for (int v = 0; v < 3; v++) {
            put(&file, "fff", v == 1 ? 1. : 0., v == 2 ? 1. : 0., 0.);
            put(&file, cases[i / 2].layout, stored[0], stored[1], stored[2], stored[3]);
        }
        const keel_model *model = load(folder_with_mesh(file));
        keel_vertex last = model->parts[0].mesh->vertices[2];
        assert_near(last.uv.x, cases[i / 2].u, 1e-6);
        assert_near(last.uv.y, cases[i / 2].v, 1e-6);
        assert_at(last.normal, 0, 0, 1); /* The file has none. */
        keel_release(model);
    }
}

TEST(a_clip_with_a_base_is_relative_to_it) {
    fixture mesh = mesh_start(V1_100, false), skeleton = full_skeleton(true, false);
    put(&skeleton, "csf csf c2", 0x4000, "more", 1., 0x4010, "kick", 2., 0x4100, 1);
    put(&skeleton, "24 f ffff fff", 0x4110, 38, 0., 0., 0., 0., 1., 4., 7., 0.);
    put_triangle(&mesh, "");
    put(&mesh, "cs c cs21 c4fff", 0x6000, "a.skeleton", 0xC000, 0xC100, "up", 1, 0, 0xC111, 0, 0.,
        8., 0.);
    put(&mesh, "c csf csf c22", 0xD000, 0xD100, "rise", 4., 0xD105, "", 1., 0xD110, 2, 1);
    put(&mesh, "cf cf c2f", 0xD112, 0., 0xD112, 4., 0xD113, 0, 1.);
    put_bounds(&mesh);
    const keel_model *model = load(folder_with(mesh, skeleton));
    assert_at(node_position(model, "more", 0, "hip"), 1, 7, 0);
    assert_at(morph_offset(model, "rise", 0, 0, 0), 0, -2, 0);
    assert_at(morph_offset(model, "rise", 1, 0, 0), 0, 6, 0);
    keel_release(model);
}

TEST(other_versions_are_refused_by_name) {
    static const char *const cases[][2] = {
        {"[MeshSerializer_v1.00]", "v1.00], and those supported are MeshSerializer v1.10"},
        {"[MeshSerializer_v2.1 R2]", "convert it with OGRE-Next's"},
    };
    for (size_t i = 0; i < KEEL_COUNT(cases); i++) {
        fixture file = {0};
        put(&file, "2s", 0x1000, cases[i][0]);
        assert_false(loads_saying(folder_with_mesh(file), cases[i][1]));
    }
    const char *folder = test_folder();
    test_write(folder, "a.mesh", "<mesh></mesh>");
    assert_false(loads_saying(folder, "OgreXMLConverter"));
}

TEST(a_number_that_names_nothing_is_reported_at_its_offset) {
    fixture start = mesh_start(V1_100, false);
    put_triangle(&start, "");
    fixture file = start;
    put(&file, "c cs21 c4fff", 0xC000, 0xC100, "up", 1, 0, 0xC111, 3, 0., 0., 0.);
    assert_false(loads_saying(folder_with_mesh(file),
                              test_format("at offset %zu, a pose moves vertex 3", file.size - 16)));
    file = start;
    put(&file, "c csf c22 cf c2f", 0xD000, 0xD100, "a", 1., 0xD110, 2, 1, 0xD112, 0., 0xD113, 0,
        1.);
    assert_false(
        loads_saying(folder_with_mesh(file),
                     test_format("at offset %zu, an animation uses pose 0", file.size - 6)));
    file = start;
    put(&file, "c42f cs", 0x4100, 3, 0, 1., 0x6000, "a.skeleton");
    assert_false(
        loads_saying(folder_with_mesh(file),
                     test_format("at offset %zu, a weight is for vertex 3", start.size + 6)));
}

TEST(a_mesh_loads_without_a_skeleton_that_is_missing_or_damaged) {
    fixture mesh = full_mesh(V1_8, false), skeleton = full_skeleton(true, false);
    const char *folder = test_folder();
    save(folder, "a.mesh", &mesh);
    assert_true(
        loads_saying(folder, "drawn without its skeleton: there is no file \"a.skeleton\""));
    put(&skeleton, "c22", 0x3000, 1, 0);
    assert_true(loads_saying(folder_with(mesh, skeleton), "a bone's parents form a loop"));
    const double places_and_scales[][2] = {{3e38, 1}, {1e11, 1e-11}, {0, 0}};
    for (size_t i = 0; i < KEEL_COUNT(places_and_scales); i++) {
        const double *odd = places_and_scales[i];
        skeleton = full_skeleton(true, false);
        put(&skeleton, "24 s2 fff ffff fff", 0x2000, 48, "odd", 2, odd[0], 0., 0., 0., 0., 0., 1.,
            odd[1], 1., 1.);
        assert_true(loads_saying(folder_with(mesh, skeleton), "too large"));
    }
}

TEST(poses_that_would_fill_memory_are_left_out) {
    enum { KEYS = 12000 }; /* Each has a weight for each of as many poses. */
    fixture start = mesh_start(V1_100, false), pose = {0}, clip = {0}, key = {0};
    put_triangle(&start, "");
    put_bounds(&start);
    put(&start, "c", 0xC000);
    put(&pose, "cs21", 0xC100, "", 1, 0);
    put(&clip, "c csf c22", 0xD000, 0xD100, "a", 1., 0xD110, 2, 1);
    put(&key, "cf", 0xD112, 0.);
    keel_text file = {0};
    keel_text_add_bytes(&file, start.bytes, start.size);
    for (int i = 0; i < KEYS; i++) keel_text_add_bytes(&file, pose.bytes, pose.size);
    keel_text_add_bytes(&file, clip.bytes, clip.size);
    for (int i = 0; i < KEYS; i++) keel_text_add_bytes(&file, key.bytes, key.size);
    const char *folder = test_folder();
    test_write_bytes(folder, "a.mesh", file.bytes, file.size);
    keel_text_free(&file);
    assert_true(loads_saying(folder, "drawn without some of its poses"));
}

/* Returns whether it loaded. If not, the message names the file and an offset within it. */
static bool loads_or_says_where(const char *folder, size_t size) {
    keel_diag diag = {0};
    const keel_model *model = load_mounted(folder, NULL, "a.mesh", &diag);
    const char *said = test_said(&diag), *start = "cannot load the model \"a.mesh\": at offset ";
    bool loaded = model != NULL;
    keel_release(model);
    keel_diag_clear(&diag);
    if (loaded) return true;
    assert_contains(said, start);
    assert_in_range(strtoul(strstr(said, start) + strlen(start), NULL, 10), 0, size);
    return false;
}

TEST(a_mesh_that_is_cut_short_gives_its_name_and_an_offset) {
    uint64_t seed = 1;
    for (mesh_version version = 0; version < VERSION_COUNT; version++) {
        fixture file = full_mesh(version, version % 2);
        const char *folder = folder_with(file, full_skeleton(true, false));
        for (size_t size = 1; size < file.size; size += 1 + test_below(&seed, 7)) {
            test_write_bytes(folder, "a.mesh", file.bytes, size);
            /* A cut between the optional chunks at the end leaves a whole mesh. */
            assert_false(loads_or_says_where(folder, size) && size <= file.drawn_size);
        }
    }
}

static fixture damaged(fixture file, uint64_t *seed) {
    for (size_t hits = 1 + test_below(seed, 3); hits > 0; hits--)
        file.bytes[test_below(seed, file.size)] =
            (uint8_t)(test_below(seed, 2) ? 255 : test_below(seed, 256));
    return file;
}

TEST(a_damaged_mesh_loads_or_gives_its_name_and_an_offset) {
    uint64_t seed = 2;
    const char *folder = folder_with((fixture){0}, full_skeleton(true, false));
    size_t refused = 0;
    for (int round = 0; round < 700; round++) {
        fixture file = damaged(full_mesh(round % VERSION_COUNT, round % 2), &seed);
        save(folder, "a.mesh", &file);
        refused += !loads_or_says_where(folder, file.size);
    }
    assert_in_range(refused, 100, 600);
}

TEST(a_damaged_skeleton_never_costs_the_mesh) {
    uint64_t seed = 3;
    const char *folder = folder_with(full_mesh(V1_100, false), (fixture){0});
    size_t refused = 0;
    for (int round = 0; round < 300; round++) {
        fixture file = damaged(full_skeleton(true, round % 2), &seed);
        if (round % 3 == 0) file.size = test_below(&seed, file.size);
        save(folder, "a.skeleton", &file);
        keel_diag diag = {0};
        const keel_model *model = load_mounted(folder, NULL, "a.mesh", &diag);
        if (!model) test_fail(__FILE__, __LINE__, "%s", test_said(&diag));
        if (model->bone_count == 0) assert_said(&diag, "\"a.skeleton\": at offset ");
        refused += model->bone_count == 0;
        keel_release(model);
        keel_diag_clear(&diag);
    }
    assert_in_range(refused, 100, 280);
}
