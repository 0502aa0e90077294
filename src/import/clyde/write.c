/* Writing the imported project's files. */
#include "base/diag.h"
#include "config/edit.h"
#include "import/clyde/importer.h"

static void write_file(keel_clyde_importer *in, const char *path, const void *bytes, size_t size) {
    in->failed = in->failed || !in->output->write(in->output->user, path, bytes, size);
}

void keel_clyde_copy(void *importer, const char *path) {
    keel_clyde_importer *in = importer;
    if (keel_map_get_text(&in->copied, path)) return;
    keel_map_put_text(&in->copied, path)->value = in;
    keel_bytes *bytes = keel_vfs_read(in->vfs, path, KEEL_NOWHERE, NULL);
    if (bytes) write_file(in, path, bytes->data, bytes->size);
    keel_release(bytes);
}

/* Text is always quoted, and a leading `=` doubled, so that none is taken for an expression. */
static void write_yaml(keel_clyde_importer *in, keel_text *out, json_t *json, int indent) {
    const char *text = json_string_value(json), *key = NULL;
    json_t *item = NULL;
    if (json_object_size(json)) {
        json_object_foreach(json, key, item) {
            keel_text_format(out, "\n%*s", indent, "");
            keel_yaml_write_text(out, key, KEEL_YAML_PLAIN, false);
            keel_text_add(out, json_object_size(item) ? ":" : ": ");
            write_yaml(in, out, item, indent + 2);
        }
    } else if (json_array_size(json)) {
        for (size_t i = 0; i < json_array_size(json); i++) {
            keel_text_add(out, i ? ", " : "[");
            write_yaml(in, out, json_array_get(json, i), indent);
        }
        keel_text_add(out, "]");
    } else if (text) {
        if (*text == '=') text = keel_arena_format(&in->arena, "=%s", text);
        keel_yaml_write_text(out, text, KEEL_YAML_DOUBLE_QUOTED, true);
    } else if (json_is_number(json)) {
        keel_text_add(out, keel_number_text(json_number_value(json)).text);
    } else {
        keel_text_add(out, json_is_object(json) ? "{}" : json_is_true(json) ? "true" : "false");
    }
}

/* Frees `json`. */
static void write_document(keel_clyde_importer *in, const char *path, json_t *json) {
    keel_text out = {0};
    keel_text_add(&out, "# Imported from Clyde.");
    write_yaml(in, &out, json, 0);
    keel_text_add(&out, "\n");
    write_file(in, path, out.bytes, out.size);
    keel_text_free(&out);
    json_decref(json);
}

static size_t write_group(keel_clyde_importer *in, const char *kind) {
    json_t *group = json_object();
    for (size_t i = 0; i < in->configs.count; i++) {
        const keel_clyde_config *config = in->configs.entries[i].value;
        if (keel_same(config->kind, kind)) json_object_set(group, config->keel_name, config->body);
    }
    size_t count = json_object_size(group);
    write_document(in, keel_arena_format(&in->arena, "config/%ss.yaml", kind),
                   json_pack("{so}", kind, group));
    return count;
}

/* The scene shows the first model, so that the project runs. */
static void write_models(keel_clyde_importer *in) {
    json_t *scene = json_object();
    for (size_t i = 0; i < in->configs.count; i++) {
        const keel_clyde_config *config = in->configs.entries[i].value;
        if (!config->body || !keel_same(config->kind, "model")) continue;
        json_t *resource = json_pack("{ss}", "kind", "model");
        json_object_update(resource, config->body);
        write_document(in, config->keel_name, resource);
        if (in->output->models++ == 0)
            json_object_set_new(scene, "children",
                                json_pack("{s{ss}}", "model", "model", config->keel_name));
    }
    write_document(in, "config/main.yaml", json_pack("{s{so}}", "scene", "Main", scene));
}

void keel_clyde_write_configs(keel_clyde_importer *in) {
    in->output->textures = write_group(in, "texture");
    in->output->materials = write_group(in, "material");
    write_models(in);
    write_document(in, "keel.yaml", json_pack("{si}", "format", 1));
}

void keel_clyde_write_report(keel_clyde_importer *in) {
    write_file(in, KEEL_CLYDE_REPORT, in->report.bytes, in->report.size);
}
