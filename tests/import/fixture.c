#include "fixture.h"

#include "support/play.h"

project project_start(void) {
    project made = {.folder = test_folder()};
    keel_vfs *vfs = keel_vfs_open(made.folder, NULL);
    made.assets = keel_assets_create(vfs);
    keel_import_register(made.assets);
    keel_release(vfs);
    return made;
}

void project_end(project *in) {
    keel_release(in->model);
    keel_diag_clear(&in->diag);
    keel_assets_destroy(in->assets);
}

const keel_model *project_try(project *in, const char *path) {
    keel_release(in->model);
    keel_diag_clear(&in->diag);
    keel_source *config = keel_source_create("main.yaml", "model: x", 8);
    in->model = keel_assets_model(in->assets, path, (keel_location){config, 1, 8}, &in->diag);
    keel_release(config);
    assert_int_equal(in->diag.errors, in->model ? 0 : 1);
    return in->model;
}

const keel_model *project_load(project *in, const char *path) {
    const keel_model *model = project_try(in, path);
    if (!model) test_fail(__FILE__, __LINE__, "%s", test_said(&in->diag));
    return model;
}

void project_write_png(const project *in, const char *path, uint8_t red) {
    play_paint(in->folder, path, (uint32_t)red << 16);
}

void project_write_gltf(const project *in, const char *path, const char *members) {
    static const struct {
        float positions[9], uvs[6];
        uint8_t joints[12];
        float weights[12], times[3], colors[9];
    } data = {{0, 0, 0, 1, 0, 0, 0, 1, 0},
              {0, 0, 1, 0, 0, 0.25F},
              {0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0},
              {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0},
              {0, 1, 2.5F},
              {1, 0.5F, 0, 1, 0.5F, 0, 1, 0.5F, 0}};
    static const char start[] =
        "{'asset': {'version': '2.0'}, 'scene': 0,"
        "'buffers': [{'uri': 'the%20data.bin', 'byteLength': 168}],"
        "'bufferViews': [{'buffer': 0, 'byteLength': 168}], 'accessors': ["
        "{'bufferView': 0, 'byteOffset': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'},"
        "{'bufferView': 0, 'byteOffset': 36, 'componentType': 5126, 'count': 3, 'type': 'VEC2'},"
        "{'bufferView': 0, 'byteOffset': 60, 'componentType': 5121, 'count': 3, 'type': 'VEC4'},"
        "{'bufferView': 0, 'byteOffset': 72, 'componentType': 5126, 'count': 3, 'type': 'VEC4'},"
        "{'bufferView': 0, 'byteOffset': 120, 'componentType': 5126, 'count': 3, 'type': 'SCALAR'},"
        "{'bufferView': 0, 'byteOffset': 132, 'componentType': 5126, 'count': 3, 'type': 'VEC3'}],";
    test_write(in->folder, path, test_json_text(test_format("%s%s}", start, members)));
    const char *slash = strrchr(path, '/');
    int folder_size = slash ? (int)(slash + 1 - path) : 0;
    test_write_bytes(in->folder, test_format("%.*sthe data.bin", folder_size, path), &data,
                     sizeof data);
}

size_t triangles_of(const keel_model *model) {
    size_t count = 0;
    for (size_t i = 0; i < model->part_count; i++) count += model->parts[i].mesh->index_count / 3;
    return count;
}

static void assert_point(keel_vec3 got, keel_vec3 want) {
    assert_near(got.x, want.x, 1e-5);
    assert_near(got.y, want.y, 1e-5);
    assert_near(got.z, want.z, 1e-5);
}

void assert_bounds(const keel_model *model, keel_vec3 min, keel_vec3 max) {
    assert_point(model->bounds.min, min);
    assert_point(model->bounds.max, max);
}

/* Both are an upright rectangle 1 m wide and 2 m tall, in centimetres with Z up. */
const char fixture_fbx[] = "; FBX 7.4.0 project file\n"
                           "FBXHeaderExtension: {\n FBXHeaderVersion: 1003\n FBXVersion: 7400\n}\n"
                           "GlobalSettings: {\n Version: 1000\n Properties70: {\n"
                           "  P: \"UpAxis\", \"int\", \"Integer\", \"\",2\n"
                           "  P: \"UpAxisSign\", \"int\", \"Integer\", \"\",1\n"
                           "  P: \"FrontAxis\", \"int\", \"Integer\", \"\",1\n"
                           "  P: \"FrontAxisSign\", \"int\", \"Integer\", \"\",-1\n"
                           "  P: \"UnitScaleFactor\", \"double\", \"Number\", \"\",1\n }\n}\n"
                           "Objects: {\n Geometry: 10, \"Geometry::door\", \"Mesh\" {\n"
                           "  Vertices: *12 {\n a: 0,0,0,100,0,0,100,0,200,0,0,200\n }\n"
                           "  PolygonVertexIndex: *4 {\n a: 0,1,2,-4\n }\n }\n"
                           " Model: 20, \"Model::door\", \"Mesh\" {\n Version: 232\n }\n}\n"
                           "Connections: {\n C: \"OO\",20,0\n C: \"OO\",10,20\n}\n";

const char fixture_collada[] =
    "<?xml version='1.0'?><COLLADA version='1.4.1'>"
    "<asset><unit meter='0.01'/><up_axis>Z_UP</up_axis></asset>"
    "<library_geometries><geometry id='g'><mesh><source id='s'>"
    "<float_array id='a' count='12'>0 0 0 100 0 0 100 0 200 0 0 200</float_array>"
    "<technique_common><accessor source='#a' count='4' stride='3'><param name='X' type='float'/>"
    "<param name='Y' type='float'/><param name='Z' type='float'/></accessor></technique_common>"
    "</source><vertices id='v'><input semantic='POSITION' source='#s'/></vertices>"
    "<triangles count='2'><input semantic='VERTEX' source='#v' offset='0'/><p>0 1 2 0 2 3</p>"
    "</triangles></mesh></geometry></library_geometries>"
    "<library_visual_scenes><visual_scene id='w'><node id='n'><instance_geometry url='#g'/></node>"
    "</visual_scene></library_visual_scenes>"
    "<scene><instance_visual_scene url='#w'/></scene></COLLADA>";
