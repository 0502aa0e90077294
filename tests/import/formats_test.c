#include "fixture.h"
#include "support/image.h"

#define ONE_NODE "'scenes': [{'nodes': [0]}], 'nodes': [{'mesh': 0}],"

TEST(a_reused_mesh_is_stored_once_and_placed_by_each_node) {
    project in = project_start();
    project_write_gltf(&in, "models/Two.GLTF",
                       "'scenes': [{'nodes': [0]}], 'nodes': ["
                       "{'mesh': 0, 'translation': [0, 0, 3], 'children': [1]},"
                       "{'mesh': 0, 'scale': [-2, 1, 1]}, {'mesh': 0, 'translation': [9, 9, 9]}],"
                       "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}},"
                       "{'attributes': {'POSITION': 5}, 'mode': 0}]}]");
    const keel_model *model = project_load(&in, "models\\Two.GLTF");
    assert_silent(&in.diag);
    assert_string_equal(model->format, "gltf");
    assert_int_equal(triangles_of(model), 2);
    assert_ptr_equal(model->parts[0].mesh, model->parts[1].mesh);
    assert_near(model->parts[1].transform.rows[0][0], -2, 0);
    assert_near(model->parts[0].mesh->vertices[0].normal.z, 1, 1e-6);
    assert_bounds(model, (keel_vec3){-2, 0, 3}, (keel_vec3){1, 1, 3});
    project_end(&in);
}

TEST(a_gltf_material_keeps_its_meaning) {
    project in = project_start();
    project_write_png(&in, "art/red flag.png", 200);
    project_write_gltf(
        &in, "models/a.gltf",
        ONE_NODE
        "'meshes': [{'primitives': [{'material': 0, "
        "'attributes': {'POSITION': 0, 'TEXCOORD_0': 1, 'COLOR_0': 5}}]}],"
        "'images': [{'uri': '../art/red%20flag.png'}],"
        "'samplers': [{'magFilter': 9728, 'wrapS': 33071, 'wrapT': 33648}],"
        "'textures': [{'source': 0, 'sampler': 0}], 'extensionsUsed': ['KHR_materials_unlit'],"
        "'materials': [{'name': 'Cloth', 'alphaMode': 'MASK', 'alphaCutoff': 0.25,"
        "'doubleSided': true, 'extensions': {'KHR_materials_unlit': {}},"
        "'pbrMetallicRoughness': {'baseColorFactor': [0.214041, 1, 0, 0.5],"
        "'roughnessFactor': 0.75, 'metallicFactor': 0.125, 'baseColorTexture': {'index': 0}}}]");
    const keel_model *model = project_load(&in, "models/a.gltf");
    assert_silent(&in.diag);
    assert_int_equal(model->material_count, 1);
    const keel_model_material *material = model->parts[0].material;
    assert_string_equal(material->name, "Cloth");
    assert_near(material->color.r, 0.5, 1e-5);
    assert_near(material->color.g, 1, 0);
    assert_near(material->color.a, 0.5, 0);
    assert_near(material->roughness, 0.75, 0);
    assert_near(material->metallic, 0.125, 0);

    keel_surface surface = material->surface;
    assert_true(surface.alpha == KEEL_ALPHA_MASK && surface.alpha_cutoff == 0.25F);
    assert_true(surface.double_sided && surface.shading == KEEL_SHADING_UNLIT);
    assert_int_equal(surface.texture.filter, KEEL_FILTER_NEAREST);
    assert_int_equal(surface.texture.wrap_u, KEEL_WRAP_CLAMP);
    assert_int_equal(surface.texture.wrap_v, KEEL_WRAP_MIRROR);
    assert_int_equal(surface.texture.image->pixels[0], 200);

    assert_near(model->parts[0].mesh->vertices[2].uv.y, 0.25, 1e-6);
    assert_memory_equal(model->parts[0].mesh->colors, ((uint8_t[]){255, 128, 0, 255}), 4);
    project_end(&in);
}

TEST(an_embedded_texture_is_decoded) {
    project in = project_start();
    project_write_gltf(&in, "a.gltf",
                       ONE_NODE "'meshes': [{'primitives': [{'material': 0, "
                                "'attributes': {'POSITION': 0, 'TEXCOORD_0': 1}}]}],"
                                "'images': [{'uri': 'data:image/png;base64,"
                                "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAA"
                                "AADElEQVR4nGPgEpEDAABoAD1UCKP3AAAAAElFTkSuQmCC'}],"
                                "'textures': [{'source': 0}], 'materials': "
                                "[{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}}]");
    const keel_image *image = project_load(&in, "a.gltf")->materials[0].surface.texture.image;
    require(image);
    assert_memory_equal(image->pixels, ((uint8_t[]){10, 20, 30, 255}), 4);
    project_end(&in);
}

TEST(an_embedded_texture_with_no_bytes_is_named_and_has_a_placeholder) {
    project in = project_start();
    project_write_gltf(&in, "a.gltf",
                       ONE_NODE "'meshes': [{'primitives': [{'material': 0, "
                                "'attributes': {'POSITION': 0, 'TEXCOORD_0': 1}}]}],"
                                "'images': [{'name': 'Bark', 'uri': 'data:image/png;base64,'}],"
                                "'textures': [{'source': 0}], 'materials': "
                                "[{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}}]");
    const keel_model *model = project_try(&in, "a.gltf");
    require(model && model->materials[0].surface.texture.image);
    assert_false(test_is_real_image(model->materials[0].surface.texture.image));
    assert_said(&in.diag, "Bark");
    project_end(&in);
}

TEST(glass_is_blended) {
    project in = project_start();
    project_write_gltf(&in, "a.gltf",
                       ONE_NODE
                       "'meshes': [{'primitives': [{'material': 0, "
                       "'attributes': {'POSITION': 0, 'TEXCOORD_0': 1}}]}],"
                       "'materials': [{'pbrMetallicRoughness': {'metallicFactor': 0}, "
                       "'extensions': {'KHR_materials_transmission': {'transmissionFactor': 1}}}]");
    const keel_model_material *glass = project_load(&in, "a.gltf")->materials;
    assert_int_equal(glass->surface.alpha, KEEL_ALPHA_BLEND);
    assert_near(glass->color.a, 0.25, 1e-6);
    project_end(&in);
}

/* Its two joints share a name, and it leaves out the inverse bind matrices. */
static const char skinned[] =
    "'scenes': [{'nodes': [0, 1]}], 'nodes': [{'mesh': 0, 'skin': 0, 'translation': [50, 0, "
    "0]},"
    "{'name': 'hip', 'translation': [0, 0, 2], 'scale': [-1, 1, 1], 'children': [2]},"
    "{'name': 'hip', 'translation': [0, 3, 0]}], 'skins': [{'joints': [1, 2]}],"
    "'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'JOINTS_0': 2, 'WEIGHTS_0': "
    "3}}]}],"
    "'animations': [{'name': 'Nod', 'samplers': [{'input': 4, 'output': 0}],"
    "'channels': [{'sampler': 0, 'target': {'node': 2, 'path': 'translation'}}]}]";

TEST(a_skinned_mesh_follows_its_joints_and_not_its_node) {
    project in = project_start();
    project_write_gltf(&in, "a.gltf", skinned);
    const keel_model *model = project_load(&in, "a.gltf");
    assert_bounds(model, (keel_vec3){-1, 0, 2}, (keel_vec3){0, 4, 2});
    assert_true(model->parts[0].transform.rows[0][0] < 0);
    assert_int_equal(model->bone_count, 2);
    assert_int_equal(model->clip_count, 1);
    assert_string_equal(model->clips[0].name, "Nod");
    assert_near(model->clips[0].length, 2.5, 1e-6);
    project_end(&in);
}

TEST(fbx_and_collada_arrive_in_metres_with_y_up) {
    project in = project_start();
    test_write(in.folder, "door.fbx", fixture_fbx);
    test_write(in.folder, "door.dae", fixture_collada);
    for (int i = 0; i < 2; i++) {
        const keel_model *model = project_load(&in, i ? "door.fbx" : "door.dae");
        assert_int_equal(triangles_of(model), 2);
        assert_bounds(model, (keel_vec3){0, 0, 0}, (keel_vec3){1, 2, 0});
    }
    project_end(&in);
}

TEST(an_obj_saved_on_windows_loads_with_its_materials) {
    project in = project_start();
    project_write_png(&in, "m/bois foncé.png", 90);
    test_write(in.folder, "m/my door.mtl",
               "\xEF\xBB\xBFnewmtl glass\r\nKd 0 0.5 1\r\nd 0.25\r\n"
               "newmtl wood\r\nKd 0 0 0\r\nmap_Kd C:\\Users\\me\\bois foncé.png\r\n");
    test_write(in.folder, "m/my door.OBJ",
               "\xEF\xBB\xBFmtllib my door.mtl\r\nv 0 0 0\r\nv 1 0 0\r\nv 1 2 0\r\nv 0 2 0\r\n"
               "v 9 9 9\r\nvt 0 0\r\nusemtl glass\r\nf 1 2 3 4\r\nl 1 5\r\n"
               "usemtl wood\r\nf 1/1 2/1 3/1");
    const keel_model *model = project_load(&in, "m/my door.OBJ");
    assert_silent(&in.diag);
    assert_int_equal(triangles_of(model), 3);
    assert_bounds(model, (keel_vec3){0, 0, 0}, (keel_vec3){1, 2, 0});
    const keel_model_material *glass = model->parts[0].material, *wood = model->parts[1].material;
    assert_string_equal(glass->name, "glass");
    assert_true(glass->color.g == 0.5F && glass->color.a == 0.25F);
    assert_int_equal(glass->surface.alpha, KEEL_ALPHA_BLEND);
    assert_int_equal(wood->surface.texture.image->pixels[0], 90);
    assert_near(wood->color.r, 1, 0);
    assert_near(model->parts[1].mesh->vertices[0].uv.y, 1, 0);
    project_end(&in);
}

TEST(an_obj_typed_by_hand_loses_no_vertex) {
    project in = project_start();
    test_write(in.folder, "a.obj",
               "v 0 0 0 # origin\nv .5 0 0\n  v 0 -.5 0\nv 9 9 9\n\tf 1 2 3 # front\n");
    assert_bounds(project_load(&in, "a.obj"), (keel_vec3){0, -0.5F, 0}, (keel_vec3){0.5F, 0, 0});
    project_end(&in);
}

TEST(a_glb_loads_as_its_gltf_does) {
    project in = project_start();
    project_write_gltf(&in, "a.gltf", skinned);
    const char *json = test_read(in.folder, "a.gltf"), *uri = strstr(json, "\"uri\"");
    json = test_format("%.*s%s", (int)(uri - json), json, strchr(uri, ',') + 1);
    uint32_t json_size = ((uint32_t)strlen(json) + 3) / 4 * 4, data_size = 168;

    FILE *glb = fopen(test_format("%s/a.glb", in.folder), "wb");
    require(glb);
    fwrite((uint32_t[]){0x46546C67, 2, 28 + json_size + data_size, json_size}, 4, 4, glb);
    fprintf(glb, "JSON%-*s", (int)json_size, json);
    fwrite((uint32_t[]){data_size, 0x004E4942}, 4, 2, glb);
    fwrite(test_read(in.folder, "the data.bin"), 1, data_size, glb);
    fclose(glb);
    assert_bounds(project_load(&in, "a.glb"), (keel_vec3){-1, 0, 2}, (keel_vec3){0, 4, 2});
    assert_string_equal(in.model->format, "glb");
    project_end(&in);
}

TEST(a_mesh_may_have_more_vertices_than_sixteen_bits_count) {
    enum { VERTICES = 70000 };
    project in = project_start();
    FILE *file = fopen(test_format("%s/strip.obj", in.folder), "w");
    require(file);
    fputs("vn 0 0 1\n", file);
    for (int i = 0; i < VERTICES; i++) fprintf(file, "v %d %d 0\n", i / 2, i % 2);
    for (int i = 3; i <= VERTICES; i++) fprintf(file, "f %d//1 %d//1 %d//1\n", i - 2, i - 1, i);
    fclose(file);
    const keel_mesh *mesh = project_load(&in, "strip.obj")->parts[0].mesh;
    assert_int_equal(mesh->vertex_count, VERTICES);
    assert_near(mesh->vertices[mesh->indices[mesh->index_count - 1]].position.x, 34999, 0);
    project_end(&in);
}
