#include "app/system_file.h"

#include "app/settings.h"
#include "base/diag.h"
#include "base/text.h"
#include "vfs/bytes.h"

static void finish(void *object) {
    keel_merged_settings *merged = object;
    keel_release(merged->yaml);
    keel_release(merged->file);
    keel_arena_free(&merged->arena);
}

static keel_yaml_node empty_map(keel_location where) {
    return (keel_yaml_node){.form = KEEL_YAML_MAP, .style = KEEL_YAML_FLOW, .where = where};
}

static keel_yaml_node with_pair(keel_arena *arena, keel_yaml_node map, const char *key,
                                keel_yaml_node value) {
    keel_yaml_pair *pairs = keel_arena_alloc(arena, map.count + 1, sizeof *pairs);
    for (uint32_t i = 0; i < map.count; i++) pairs[i] = map.pairs[i];
    const keel_yaml_pair *old = keel_yaml_pair_of(&map, key);
    keel_yaml_pair *pair = &pairs[old ? (size_t)(old - map.pairs) : map.count++];
    if (!old) pair->key = (keel_yaml_node){.where = value.where, .text = key};
    pair->value = value;
    map.pairs = pairs;
    return map;
}

/* What keel.yaml says itself is nearer the use, and stays. */
static keel_yaml_node with_default(keel_arena *arena, keel_yaml_node map, const char *path,
                                   keel_yaml_node value) {
    if (map.form != KEEL_YAML_MAP) return map;
    const char *dot = strchr(path, '.'), *key = keel_arena_copy(arena, path, strcspn(path, "."));
    const keel_yaml_node *old = keel_yaml_get(&map, key);
    if (!dot) return old ? map : with_pair(arena, map, key, value);
    keel_yaml_node inner = old ? *old : empty_map(value.where);
    return with_pair(arena, map, key, with_default(arena, inner, dot + 1, value));
}

static void set_root(keel_merged_settings *merged, keel_yaml_node root) {
    merged->root = keel_arena_copy(&merged->arena, &root, sizeof root);
}

static void put(void *user, const char *setting, const char *text, keel_location where) {
    keel_merged_settings *merged = user;
    keel_yaml_node value = {
        .style = keel_same(setting, "name") ? KEEL_YAML_DOUBLE_QUOTED : KEEL_YAML_PLAIN,
        .where = where,
        .text = keel_arena_format(&merged->arena, "%s%s", *text == '=' ? "=" : "", text)};
    set_root(merged, with_default(&merged->arena, *merged->root, setting, value));
}

static bool names_a_file(const keel_yaml_node *node) {
    return node && node->form == KEEL_YAML_SCALAR && !node->broken && !node->computed &&
           *node->text && !keel_yaml_is_null(node);
}

static bool merge_file(keel_merged_settings *merged, const keel_vfs *vfs,
                       const keel_yaml_node *name, keel_read_system_fn *read, keel_diag *diag) {
    set_root(merged, with_pair(&merged->arena, *merged->root, "system", empty_map(name->where)));
    if (!keel_has_extension(name->text, ".xml")) {
        return KEEL_FAIL(diag, name->where,
                         "\"system\" takes a mapping, such as {sim_frame_rate: 60}, or the path of "
                         "an .xml file; not \"%s\"",
                         name->text);
    }
    if (!read) {
        return KEEL_FAIL(diag, name->where,
                         "this program cannot read XML settings; `keel pack` turns them into YAML, "
                         "or set read_system to keel_import_read_system");
    }
    keel_bytes *bytes = keel_vfs_read_within(vfs, name->text, KEEL_TEXT_LIMIT, name->where, diag);
    if (!bytes) return false;
    merged->file = keel_source_decode(name->text, bytes->data, bytes->size, NULL);
    keel_release(bytes);
    return read(merged->file, put, merged, diag);
}

keel_merged_settings *keel_merge_settings(const keel_vfs *vfs, keel_read_system_fn *read_system,
                                          bool *good, keel_diag *diag) {
    keel_bytes *bytes =
        keel_vfs_read_within(vfs, KEEL_SETTINGS_FILE, KEEL_TEXT_LIMIT, KEEL_NOWHERE, NULL);
    keel_yaml *yaml =
        bytes ? keel_yaml_parse(KEEL_SETTINGS_FILE, bytes->data, bytes->size, NULL) : NULL;
    keel_release(bytes);
    if (!yaml) return NULL;
    keel_merged_settings *merged = keel_counted_create(sizeof *merged, finish);
    merged->yaml = yaml;
    merged->root = yaml->root;
    const keel_yaml_node *name = keel_yaml_get(yaml->root, "system");
    if (names_a_file(name)) *good &= merge_file(merged, vfs, name, read_system, diag);
    return merged;
}
