/* glTF lets nodes share a name, but Assimp ties joints and tracks to nodes by name. It also lets a
 * skin leave out its inverse bind matrices, which crashes Assimp. */
#include "import/prepare.h"

#include "base/text.h"
#include "vfs/path.h"

#include <jansson.h>

enum { GLTF_FLOAT = 5126 };

/* A GLB file's header, and that of its first chunk, which is the JSON. */
typedef struct glb_start {
    char magic[4];
    uint32_t version, size, json_size, json_type;
} glb_start;

static bool rename_namesakes(json_t *nodes) {
    keel_map taken = {0};
    bool changed = false;
    for (size_t i = 0; i < json_array_size(nodes); i++) {
        json_t *name = json_object_get(json_array_get(nodes, i), "name");
        if (!json_is_string(name)) continue;
        keel_map_entry *entry = keel_map_put_text(&taken, json_string_value(name));
        if (entry->value) {
            json_object_set_new(json_array_get(nodes, i), "name",
                                json_sprintf("%s (node %zu)", entry->key, i));
            changed = true;
        }
        entry->value = nodes;
    }
    keel_map_free(&taken);
    return changed;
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

static bool complete_skins(keel_import_files *files, json_t *root) {
    json_t *skins = json_object_get(root, "skins");
    bool changed = false;
    for (size_t i = 0; i < json_array_size(skins); i++) {
        json_t *skin = json_array_get(skins, i);
        size_t joints = json_array_size(json_object_get(skin, "joints"));
        if (joints == 0 || json_object_get(skin, "inverseBindMatrices")) continue;
        json_object_set_new(skin, "inverseBindMatrices",
                            json_integer(add_identities(files, root, joints)));
        changed = true;
    }
    return changed;
}

static int add_to_text(const char *bytes, size_t size, void *text) {
    keel_text_add_bytes(text, bytes, size);
    return 0;
}

/* `glb` is NULL for a text file. */
static void offer_rewritten(keel_import_files *files, const json_t *root, const glb_start *glb) {
    const keel_bytes *file = files->decoding->file;
    keel_text out = {0};
    if (glb) keel_text_add_bytes(&out, glb, sizeof *glb);
    json_dump_callback(root, add_to_text, &out, JSON_COMPACT);
    if (glb) {
        while (out.size % 4 != 0) keel_text_add(&out, " ");
        glb_start start = *glb;
        start.json_size = (uint32_t)(out.size - sizeof start);
        start.size += start.json_size - glb->json_size;
        size_t rest = sizeof *glb + glb->json_size;
        keel_text_add_bytes(&out, (const char *)file->data + rest, file->size - rest);
        memcpy(out.bytes, &start, sizeof start);
    }
    keel_import_files_offer(files, keel_file_path_name(files->decoding->path), out.bytes, out.size);
    keel_text_free(&out);
}

void keel_prepare_gltf(keel_import_files *files) {
    const keel_bytes *file = files->decoding->file;
    const glb_start *glb = keel_starts_with(file->data, "glTF") ? file->data : NULL;
    if (glb && (file->size < sizeof *glb || glb->json_size > file->size - sizeof *glb)) return;
    size_t start = glb ? sizeof *glb : keel_size_of_byte_order_mark(file->data);
    const char *text = (const char *)file->data + start;
    if (!strstr(text, "\"skins\"") && !strstr(text, "\"animations\"")) return;

    /* What cannot be parsed is left for Assimp to report. */
    json_t *root = json_loadb(text, glb ? glb->json_size : file->size - start, 0, NULL);
    bool changed = rename_namesakes(json_object_get(root, "nodes"));
    changed |= complete_skins(files, root);
    if (changed) offer_rewritten(files, root, glb);
    json_decref(root);
}
