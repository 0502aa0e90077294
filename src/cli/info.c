/* keel info: what a model file holds. */
#include <keel/import.h>

#include "base/diag.h"
#include "cli/cli.h"

static const keel_model *load(keel_call *call, const char *file) {
    const char *root = NULL, *path = NULL;
    keel_vfs *vfs =
        keel_call_locate(call, file, &root, &path) ? keel_vfs_open(root, &call->diag) : NULL;
    if (!vfs) return NULL;
    keel_assets *assets = keel_assets_create(vfs);
    keel_import_register(assets);
    const keel_model *model = keel_assets_model(assets, path, KEEL_IN_FILE(file), &call->diag);
    keel_assets_destroy(assets);
    keel_release(vfs);
    return model;
}

static json_t *point(keel_vec3 at) {
    return keel_json_value(keel_vector(keel_widen(at.x), keel_widen(at.y), keel_widen(at.z)));
}

/* A name that is not UTF-8 is null. */
static json_t *describe(const keel_model *model, size_t triangles, size_t vertices) {
    json_t *clips = json_array(), *materials = json_array();
    for (size_t i = 0; i < model->clip_count; i++)
        json_array_append_new(clips,
                              json_pack("{so? sf}", "name", json_string(model->clips[i].name),
                                        "length", keel_widen(model->clips[i].length)));
    for (size_t i = 0; i < model->material_count; i++) {
        json_t *name = json_string(model->materials[i].name);
        json_array_append_new(materials, name ? name : json_null());
    }
    return json_pack("{ss sI sI s{so so} sI so so}", "format", model->format, "triangles",
                     (json_int_t)triangles, "vertices", (json_int_t)vertices, "bounds", "min",
                     point(model->bounds.min), "max", point(model->bounds.max), "bones",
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

static int info(keel_call *call) {
    const keel_model *model = load(call, call->words.items[0]);
    if (!model) return KEEL_EXIT_MISTAKE;
    size_t triangles = 0, vertices = 0;
    for (size_t i = 0; i < model->part_count; i++) {
        triangles += model->parts[i].mesh->index_count / 3;
        vertices += model->parts[i].mesh->vertex_count;
    }
    bool as_json = keel_call_option(call, "--json");
    if (!as_json) print_text(model, triangles, vertices);
    bool written =
        !as_json || keel_call_write_json(call, describe(model, triangles, vertices), "-");
    keel_release(model);
    return written ? KEEL_EXIT_OK : KEEL_EXIT_MISTAKE;
}

const keel_command keel_info_command = {
    .name = "info",
    .usage = "FILE [--json]",
    .summary = "Says what a model file holds.",
    .least_words = 1,
    .most_words = 1,
    .options = (const keel_option[]){{"--json", NULL, "Writes it as JSON"}, {0}},
    .run = info};
