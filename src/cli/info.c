/* keel info: what a model file holds. */
#include "cli/info.h"

#include <keel/import.h>

#include "base/diag.h"
#include "base/text.h"
#include "vfs/path.h"

#include <jansson.h>
#include <stdlib.h>

static const keel_model *load(const char *file, keel_diag *diag) {
    const char *name = keel_file_path_name(file);
    keel_text folder = {0};
    keel_text_format(&folder, "%.*s", (int)(name - file), file);
    keel_vfs *vfs = keel_vfs_open(keel_text_get(&folder), diag);
    keel_text_free(&folder);
    if (!vfs) return NULL;

    keel_assets *assets = keel_assets_create(vfs);
    keel_import_register(assets);
    const keel_model *model = keel_assets_model(assets, name, KEEL_IN_FILE(file), diag);
    keel_assets_destroy(assets);
    keel_release(vfs);
    return model;
}

/* A name that is not UTF-8 is null. */
static json_t *describe(const keel_model *model, size_t triangles, size_t vertices) {
    json_t *clips = json_array(), *materials = json_array();
    for (size_t i = 0; i < model->clip_count; i++)
        json_array_append_new(clips,
                              json_pack("{so? sf}", "name", json_string(model->clips[i].name),
                                        "length", (double)model->clips[i].length));
    for (size_t i = 0; i < model->material_count; i++) {
        json_t *name = json_string(model->materials[i].name);
        json_array_append_new(materials, name ? name : json_null());
    }
    keel_vec3 min = model->bounds.min, max = model->bounds.max;
    return json_pack("{ss sI sI s{s[fff] s[fff]} sI so so}", "format", model->format, "triangles",
                     (json_int_t)triangles, "vertices", (json_int_t)vertices, "bounds", "min",
                     min.x, min.y, min.z, "max", max.x, max.y, max.z, "bones",
                     (json_int_t)model->bone_count, "animations", clips, "materials", materials);
}

static void print_text(const keel_model *model, size_t triangles, size_t vertices) {
    keel_vec3 min = model->bounds.min, max = model->bounds.max;
    printf("format: %s\ntriangles: %zu\nvertices: %zu\n", model->format, triangles, vertices);
    printf("bounds: [%g, %g, %g] to [%g, %g, %g]\n", min.x, min.y, min.z, max.x, max.y, max.z);
    printf("bones: %zu\nanimations: %zu\n", model->bone_count, model->clip_count);
    for (size_t i = 0; i < model->clip_count; i++)
        printf("  \"%s\", %g s\n", model->clips[i].name, model->clips[i].length);
    printf("materials: %zu\n", model->material_count);
    for (size_t i = 0; i < model->material_count; i++)
        printf("  \"%s\"\n", model->materials[i].name);
}

bool keel_print_info(const char *file, bool as_json, keel_diag *diag) {
    const keel_model *model = load(file, diag);
    if (!model) return false;
    size_t triangles = 0, vertices = 0;
    for (size_t i = 0; i < model->part_count; i++) {
        triangles += model->parts[i].mesh->index_count / 3;
        vertices += model->parts[i].mesh->vertex_count;
    }
    if (as_json) {
        json_t *facts = describe(model, triangles, vertices);
        json_dumpf(facts, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(7));
        putchar('\n');
        json_decref(facts);
    } else {
        print_text(model, triangles, vertices);
    }
    keel_release(model);
    return true;
}
