/* Assimp is left a glTF file's tree, meshes and skins; it loses too much of materials and clips.
 * It reorders nodes and materials and ties them by name, so each is labelled with its index. A skin
 * may leave out its inverse bind matrices, which would crash it. */
#include "import/prepare.h"

#include "base/text.h"
#include "vfs/path.h"

#include <jansson.h>

enum { GLTF_FLOAT = 5126 };

static void label_items(json_t *items, bool keep_contents) {
    for (size_t i = 0; i < json_array_size(items); i++) {
        if (!keep_contents) json_object_clear(json_array_get(items, i));
        json_object_set_new(json_array_get(items, i), "name",
                            json_sprintf(KEEL_GLTF_LABEL "%zu", i));
    }
}

/* Returns the index that `item` gets. */
static json_int_t append(json_t *root, const char *list, json_t *item) {
    json_t *items = json_object_get(root, list);
    json_int_t index = (json_int_t)json_array_size(items);
    json_array_append_new(items, item);
    return index;
}

/* Adds an accessor of `count` identity matrices, in a buffer that exists only in `files`. */
static json_int_t add_identities(keel_import_files *files, json_t *root, size_t count) {
    float(*matrices)[4][4] = keel_alloc(count, sizeof *matrices);
    for (size_t i = 0; i < count; i++)
        for (int k = 0; k < 4; k++) matrices[i][k][k] = 1;
    char uri[64];
    snprintf(uri, sizeof uri, "keel-identities-%zu.bin", count);
    keel_import_files_offer(files, uri, matrices, count * sizeof *matrices);
    free(matrices);

    json_int_t size = (json_int_t)count * (json_int_t)sizeof *matrices;
    json_int_t buffer =
        append(root, "buffers", json_pack("{ss sI}", "uri", uri, "byteLength", size));
    json_int_t view =
        append(root, "bufferViews", json_pack("{sI sI}", "buffer", buffer, "byteLength", size));
    return append(root, "accessors",
                  json_pack("{sI si sI ss}", "bufferView", view, "componentType", GLTF_FLOAT,
                            "count", (json_int_t)count, "type", "MAT4"));
}

static void complete_skins(keel_import_files *files, json_t *root) {
    json_t *skins = json_object_get(root, "skins");
    for (size_t i = 0; i < json_array_size(skins); i++) {
        json_t *skin = json_array_get(skins, i);
        size_t joints = json_array_size(json_object_get(skin, "joints"));
        if (joints == 0 || json_object_get(skin, "inverseBindMatrices")) continue;
        json_object_set_new(skin, "inverseBindMatrices",
                            json_integer(add_identities(files, root, joints)));
    }
}

static int add_to_text(const char *bytes, size_t size, void *text) {
    keel_text_add_bytes(text, bytes, size);
    return 0;
}

/* `glb` is NULL for a text file. */
static void offer_rewritten(keel_import_files *files, const json_t *root,
                            const keel_glb_start *glb) {
    const keel_bytes *file = files->decoding->file;
    keel_text out = {0};
    if (glb) keel_text_add_bytes(&out, glb, sizeof *glb);
    json_dump_callback(root, add_to_text, &out, JSON_COMPACT);
    if (glb) {
        while (out.size % 4 != 0) keel_text_add(&out, " ");
        keel_glb_start start = *glb;
        start.json_size = (uint32_t)(out.size - sizeof start);
        start.size += start.json_size - glb->json_size;
        size_t rest = sizeof *glb + glb->json_size;
        keel_text_add_bytes(&out, (const char *)file->data + rest, file->size - rest);
        memcpy(out.bytes, &start, sizeof start);
    }
    keel_import_files_offer(files, keel_file_path_name(files->decoding->path), out.bytes, out.size);
    keel_text_free(&out);
}

void keel_prepare_gltf(keel_import_files *files, const keel_gltf *gltf) {
    json_t *root = json_deep_copy(gltf->root);
    label_items(json_object_get(root, "nodes"), true);
    label_items(json_object_get(root, "materials"), false);
    json_object_del(root, "animations");
    complete_skins(files, root);
    offer_rewritten(files, root, gltf->glb);
    json_decref(root);
}
