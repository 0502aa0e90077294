/* Files from OGRE's history, against what OGRE itself reads in them. */
#include "fixture.h"
#include "support/image.h"

#include "asset/srgb.h"
#include "base/text.h"
#include "support/command.h"
#include "support/json.h"

#include <jansson.h>
#include <unistd.h>

#define FILES KEEL_CHECKOUT "/../shared/data/ogre"

static json_t *expected(void) {
    if (access(FILES, R_OK) != 0) skip();
    json_t *all = json_load_file(FILES "/expected.json", 0, NULL);
    require(all);
    return all;
}

static const keel_model *load_real(const char *path) {
    const char *zip = "packs/Sinbad.zip";
    bool zipped = keel_starts_with(path, zip);
    const keel_model *model =
        load_mounted(FILES, zipped ? zip : NULL, zipped ? path + strlen(zip) + 1 : path, NULL);
    if (!model) test_fail(__FILE__, __LINE__, "%s does not load", path);
    return model;
}

static const char *text_in(const json_t *object, const char *key) {
    require(json_is_string(json_object_get(object, key)));
    return json_string_value(json_object_get(object, key));
}

/* They have six significant digits. */
static void assert_numbers(const float *got, const json_t *want, size_t count, double within) {
    require(json_array_size(want) >= count);
    for (size_t i = 0; i < count; i++) {
        double number = json_number_value(json_array_get(want, i));
        assert_near(got[i], number, within + 1e-5 * fabs(number));
    }
}

static void assert_point(keel_vec3 got, const json_t *want, double within) {
    assert_numbers((float[]){got.x, got.y, got.z}, want, 3, within);
}

static void assert_part(const keel_model_part *part, const json_t *want) {
    assert_string_equal(part->material->name, text_in(want, "material"));
    assert_int_equal(part->mesh->index_count, 3 * test_json_number(want, "triangles"));
    const json_t *face = json_object_get(want, "first_face"),
                 *first = json_object_get(want, "vertex0");
    /* A part keeps only the shared vertices that it uses, in the order that it uses them. */
    if (json_is_true(json_object_get(want, "shared_vertices"))) {
        if (json_integer_value(json_array_get(face, 0)) != 0) return;
    } else {
        assert_int_equal(part->mesh->vertex_count, test_json_number(want, "vertices"));
        for (size_t k = 0; k < 3; k++)
            assert_int_equal(part->mesh->indices[k], json_integer_value(json_array_get(face, k)));
    }
    keel_vertex vertex = part->mesh->vertices[0];
    assert_point(vertex.position, json_object_get(first, "position"), 1e-4);
    const json_t *uv = json_object_get(first, "uv"), *normal = json_object_get(first, "normal");
    if (json_is_array(uv)) assert_numbers((float[]){vertex.uv.x, vertex.uv.y}, uv, 2, 1e-5);
    double length = 0;
    for (size_t k = 0; k < 3; k++)
        length = hypot(length, json_number_value(json_array_get(normal, k)));
    if (fabs(length - 1) < 1e-3) assert_point(vertex.normal, normal, 1e-3);
    if (part->mesh->colors && json_is_array(json_object_get(first, "colour_rgba"))) {
        const uint8_t *c = part->mesh->colors;
        assert_numbers((float[]){keel_srgb_encode((float)c[0] / 255),
                                 keel_srgb_encode((float)c[1] / 255),
                                 keel_srgb_encode((float)c[2] / 255)},
                       json_object_get(first, "colour_rgba"), 3, 0.03);
    }
}

static size_t assert_clips(const keel_model *model, const json_t *clips) {
    for (size_t i = 0; i < json_array_size(clips); i++) {
        const json_t *clip = json_array_get(clips, i);
        assert_near(clip_named(model, text_in(clip, "name"))->length,
                    test_json_number(clip, "length"), 1e-4);
    }
    return json_array_size(clips);
}

TEST(every_real_mesh_is_what_ogre_reads) {
    json_t *all = expected(), *want;
    const char *path;
    require(json_object_size(json_object_get(all, "meshes")) > 0);
    json_object_foreach(json_object_get(all, "meshes"), path, want) {
        const keel_model *model = load_real(path);
        const json_t *parts = json_object_get(want, "submesh_list"),
                     *box = json_object_get(want, "bounds");
        assert_int_equal(model->part_count, test_json_number(want, "submeshes"));
        assert_int_equal(model->bone_count, test_json_number(want, "bones"));
        assert_point(model->bounds.min, json_object_get(box, "min"), 1e-4);
        assert_point(model->bounds.max, json_object_get(box, "max"), 1e-4);
        assert_int_equal(model->clip_count,
                         assert_clips(model, json_object_get(want, "animations")) +
                             assert_clips(model, json_object_get(want, "vertex_animations")));
        for (size_t i = 0; i < model->part_count; i++)
            assert_part(&model->parts[i], json_array_get(parts, i));
        keel_release(model);
    }
    json_decref(all);
}

TEST(real_clips_put_the_bones_where_ogre_does) {
    json_t *all = expected(), *poses = json_object_get(all, "poses"), *want;
    require(json_array_size(poses) > 0);
    for (size_t i = 0; i < json_array_size(poses); i++) {
        const json_t *pose = json_array_get(poses, i);
        const char *skeleton = text_in(pose, "skeleton"), *bone;
        const char *stem =
            test_format("%.*s", (int)(strlen(skeleton) - strlen(".skeleton")), skeleton);
        const keel_model *model =
            load_real(keel_has_extension(stem, ".mesh") ? stem : test_format("%s.mesh", stem));
        json_object_foreach(json_object_get(pose, "bone_positions"), bone, want) {
            assert_point(node_position(model, text_in(pose, "animation"),
                                       (float)test_json_number(pose, "time"), bone),
                         want, 1e-4);
        }
        keel_release(model);
    }
    json_decref(all);
}

static void assert_material(const keel_model_material *got, const json_t *want) {
    keel_color color = got->color, glow = got->emissive;
    assert_numbers((float[]){color.r, color.g, color.b, color.a}, json_object_get(want, "diffuse"),
                   4, 1e-5);
    assert_numbers((float[]){glow.r, glow.g, glow.b}, json_object_get(want, "emissive"), 3, 1e-5);
    assert_near(2 / pow(got->roughness, 4) - 2, test_json_number(want, "shininess"), 1e-3);
    assert_int_equal(got->surface.shading != KEEL_SHADING_UNLIT,
                     json_is_true(json_object_get(want, "lighting")));
    assert_int_equal(got->surface.double_sided, keel_same(text_in(want, "cull"), "none"));
    const char *behind = json_string_value(json_array_get(json_object_get(want, "blend"), 1));
    const char *kept =
        json_string_value(json_array_get(json_object_get(want, "alpha_rejection"), 0));
    assert_int_equal(got->surface.alpha == KEEL_ALPHA_BLEND, !keel_same(behind, "zero"));
    assert_int_equal(got->surface.alpha == KEEL_ALPHA_MASK, keel_same(kept, "greater"));
    const json_t *texture = json_array_get(json_object_get(want, "textures"), 0);
    assert_int_equal(test_is_real_image(got->surface.texture.image), texture != NULL);
    if (texture)
        assert_int_equal(got->surface.texture.wrap_u == KEEL_WRAP_CLAMP,
                         keel_same(text_in(texture, "address"), "clamp"));
}

TEST(real_scripts_that_a_resources_cfg_mounts_give_what_ogre_reads) {
    json_t *all = expected(), *materials = json_object_get(all, "materials"), *want;
    const char *name, *folder = test_folder();
    fixture file = mesh_start(V1_100, false);
    json_object_foreach(materials, name, want) put_triangle(&file, name);
    put_bounds(&file);
    save(folder, "a.mesh", &file);
    assert_status(
        test_finish(test_start(TEST_WORDS("cp", "-R", "--no-preserve=mode", FILES "/resources.cfg",
                                          FILES "/scripts", FILES "/packs", folder),
                               NULL)),
        0);
    const keel_model *model = load_mounted(folder, "resources.cfg", "a.mesh", NULL);
    require(model && model->part_count == json_object_size(materials));
    const keel_block *block = keel_model_block(model);
    const keel_block_material *stored = keel_block_at(block, block->materials);
    const keel_block_image *images = keel_block_at(block, block->images);
    for (size_t i = 0; i < model->material_count; i++) {
        want = json_object_get(materials, model->materials[i].name);
        assert_material(&model->materials[i], want);
        const json_t *texture = json_array_get(json_object_get(want, "textures"), 0);
        if (texture)
            assert_string_equal(keel_block_at(block, images[stored[i].texture.image].name),
                                text_in(texture, "file"));
    }
    keel_release(model);
    json_decref(all);
}
