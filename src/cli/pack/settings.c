/* A pack's keel.yaml. */
#include <keel/import.h>

#include "app/system_file.h"
#include "cli/pack/pack.h"
#include "config/edit.h"

/* In block style, where whatever was plain can stay plain, and so keeps its type. */
static void write_value(keel_text *out, const keel_yaml_node *node, int indent);

static void write_scalar(keel_text *out, const keel_yaml_node *node) {
    if (keel_yaml_is_plain(node) && !strchr(node->text, '\n'))
        keel_text_add(out, node->text);
    else
        keel_yaml_write_text(out, node->text, KEEL_YAML_DOUBLE_QUOTED, false);
}

static void write_pair(keel_text *out, const keel_yaml_pair *pair, int indent) {
    keel_text_format(out, "%*s", indent, "");
    write_scalar(out, &pair->key);
    keel_text_add(out, ":");
    write_value(out, &pair->value, indent + 2);
}

static void write_value(keel_text *out, const keel_yaml_node *node, int indent) {
    if (node->form == KEEL_YAML_SCALAR) {
        keel_text_add(out, " ");
        write_scalar(out, node);
        keel_text_add(out, "\n");
        return;
    }
    bool is_map = node->form == KEEL_YAML_MAP;
    keel_text_add(out, node->count ? "\n" : is_map ? " {}\n" : " []\n");
    for (uint32_t i = 0; i < node->count; i++) {
        if (is_map) {
            write_pair(out, &node->pairs[i], indent);
        } else {
            keel_text_format(out, "%*s-", indent, "");
            write_value(out, &node->items[i], indent + 2);
        }
    }
}

void keel_pack_settings(keel_packing *job) {
    keel_merged_settings *merged =
        keel_merge_settings(job->own, keel_import_read_system, &(bool){true}, NULL);
    const keel_yaml_node *root = merged ? merged->root : NULL;
    keel_text text = {0};
    for (uint32_t i = 0; root && root->form == KEEL_YAML_MAP && i < root->count; i++) {
        if (!keel_same(root->pairs[i].key.text, "mounts")) write_pair(&text, &root->pairs[i], 0);
    }
    char *xml = merged && merged->file ? keel_file_path_normalize(merged->file->path) : NULL;
    job->xml = keel_arena_text(job->arena, xml);
    const char *kept = keel_arena_text(job->arena, keel_text_get(&text));
    KEEL_PUSH(job->files, (keel_packed_file){KEEL_SETTINGS_FILE, kept, text.size});
    free(xml);
    keel_text_free(&text);
    keel_release(merged);
}
