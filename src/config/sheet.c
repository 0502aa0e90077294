/* One file, and the definitions in it. */
#include "config/manager.h"

#include "vfs/bytes.h"

bool keel_is_yaml_path(const char *path) {
    return keel_has_extension(path, ".yaml") || keel_has_extension(path, ".yml") ||
           keel_has_extension(path, ".json");
}

/* Editors and archivers leave their own files under such names. */
static bool is_hidden(const char *path) { return *path == '.' || strstr(path, "/."); }

bool keel_is_managed_path(const char *path) {
    return keel_starts_with(path, "config/") && keel_is_yaml_path(path) && !is_hidden(path);
}

bool keel_is_resource_path(const char *path) {
    return !keel_starts_with(path, "config/") && keel_is_yaml_path(path) && !is_hidden(path) &&
           !keel_same(path, "keel.yaml");
}

static void finish_sheet(void *object) {
    keel_sheet *sheet = object;
    for (size_t i = 0; i < sheet->expressions.count; i++) {
        keel_release(sheet->expressions.entries[i].value);
    }
    for (size_t i = 0; i < sheet->locals.count; i++) {
        keel_map_free(&((keel_locals *)sheet->locals.entries[i].value)->definitions);
    }
    for (size_t i = 0; i < sheet->held.count; i++) keel_release(sheet->held.items[i]);
    keel_map_free(&sheet->expressions);
    keel_map_free(&sheet->locals);
    KEEL_ARRAY_FREE(sheet->definitions);
    KEEL_ARRAY_FREE(sheet->held);
    keel_diag_clear(&sheet->diag);
    keel_release(sheet->yaml);
    keel_release(sheet->bytes);
    keel_arena_free(&sheet->arena);
}

keel_sheet *keel_sheet_create(const char *path) {
    keel_sheet *sheet = keel_counted_create(sizeof *sheet, finish_sheet);
    sheet->path = keel_arena_text(&sheet->arena, path);
    sheet->need = keel_need(path);
    return sheet;
}

keel_sheet *keel_sheet_read(const keel_configs *configs, const char *path) {
    keel_sheet *sheet = keel_sheet_create(path);
    sheet->resource = !keel_is_managed_path(path);
    size_t room =
        KEEL_YAML_LARGEST_FILE - KEEL_MIN(configs->load.bytes, (size_t)KEEL_YAML_LARGEST_FILE);
    keel_size_limit limit = {room, "64 MiB for all of a project's configs"};
    sheet->bytes =
        keel_vfs_read_within(configs->vfs, path, limit, KEEL_IN_FILE(path), &sheet->diag);
    if (sheet->bytes) {
        size_t values = configs->load.values;
        sheet->yaml = keel_yaml_parse_after(&values, path, sheet->bytes->data, sheet->bytes->size,
                                            &sheet->diag);
        sheet->crowded_out = values > KEEL_YAML_MOST_VALUES;
    } else {
        sheet->crowded_out = keel_vfs_info(configs->vfs, path).size > room;
    }
    return sheet;
}

uint64_t keel_definition_id(const keel_kind *kind, const char *name) {
    return keel_hash_text((uintptr_t)kind, name);
}

static keel_definition *define(keel_sheet *sheet, keel_kind *kind, const keel_yaml_node *key,
                               const keel_yaml_node *body) {
    keel_definition *definition = keel_arena_alloc(&sheet->arena, 1, sizeof *definition);
    const char *name = key ? key->text : sheet->path;
    definition->site = (keel_config_site){&kind->desc, name, sheet->yaml, key, body, NULL};
    definition->kind = kind;
    definition->sheet = sheet;
    definition->id = keel_definition_id(kind, name);
    KEEL_PUSH(sheet->definitions, definition);
    return definition;
}

static bool is_blank(const keel_yaml_node *node) {
    return !node || node->broken || keel_yaml_is_empty(node) || keel_yaml_is_null(node);
}

static keel_kind *kind_of_group(const keel_configs *configs, keel_sheet *sheet,
                                const keel_yaml_pair *group) {
    if (keel_same(group->key.text, "$schema")) return NULL;
    keel_kind *kind = keel_kind_require(configs, group->key.text, group->key.where, &sheet->diag);
    if (!kind || is_blank(&group->value)) return NULL;
    if (group->value.form == KEEL_YAML_MAP) return kind;
    keel_report(&sheet->diag, KEEL_ERROR, group->value.where,
                "\"%s\" takes a mapping from names to bodies, such as {Name: {}}", kind->desc.name);
    return NULL;
}

/* Kind, then name, then body. */
static void define_groups(const keel_configs *configs, keel_sheet *sheet,
                          const keel_yaml_node *groups) {
    if (is_blank(groups)) return;
    if (groups->form != KEEL_YAML_MAP) {
        keel_report(&sheet->diag, KEEL_ERROR, groups->where,
                    "configs are written as kind, then name, then body: {kind: {Name: {}}}");
        return;
    }
    for (size_t n = 0; n < groups->count; n++) {
        const keel_yaml_pair *group = &groups->pairs[n];
        keel_kind *kind = kind_of_group(configs, sheet, group);
        for (uint32_t i = 0; kind && i < group->value.count; i++) {
            const keel_yaml_pair *pair = &group->value.pairs[i];
            if (*pair->key.text && *pair->key.text != '=') {
                define(sheet, kind, &pair->key, &pair->value);
            } else {
                keel_report(&sheet->diag, KEEL_ERROR, pair->key.where,
                            "a config's name cannot be empty or start with \"=\"");
            }
        }
    }
}

static void define_resource(const keel_configs *configs, keel_sheet *sheet) {
    const keel_yaml_node *root = sheet->yaml->root, *word = keel_yaml_get(root, "kind");
    if (!word || word->form != KEEL_YAML_SCALAR) {
        keel_report(&sheet->diag, KEEL_ERROR, (keel_location){sheet->yaml->source, 1, 1},
                    "a config in a file of its own says its kind, as in \"kind: model\"");
        return;
    }
    keel_kind *kind = keel_kind_require(configs, word->text, word->where, &sheet->diag);
    if (kind) define(sheet, kind, NULL, root);
}

void keel_sheet_define(keel_configs *configs, keel_sheet *sheet) {
    const keel_yaml_node *root = sheet->yaml ? sheet->yaml->root : NULL;
    const keel_yaml_pair *word = keel_yaml_pair_of(root, "kind");
    if (sheet->yaml && sheet->resource) {
        define_resource(configs, sheet);
    } else if (word && word->value.form == KEEL_YAML_SCALAR) {
        keel_report(&sheet->diag, KEEL_ERROR, word->key.where,
                    "a file that has \"kind\" belongs outside config/; in here, write the kind, "
                    "then a name, then the body");
    } else {
        define_groups(configs, sheet, root);
    }
    keel_sheet_install(configs, sheet);
}

keel_locals *keel_sheet_locals(const keel_configs *configs, keel_sheet *sheet,
                               const keel_yaml_node *node, const keel_definition *owner,
                               const keel_locals *outer) {
    const void *key[] = {node, owner};
    keel_map_entry *entry = keel_map_put(&sheet->locals, key, sizeof key);
    if (entry->value) return entry->value;
    keel_locals *locals = entry->value = keel_arena_alloc(&sheet->arena, 1, sizeof *locals);
    locals->outer = outer;
    size_t first = sheet->definitions.count;
    define_groups(configs, sheet, node);
    for (size_t i = first; i < sheet->definitions.count; i++) {
        keel_definition *local = sheet->definitions.items[i];
        keel_map_put(&locals->definitions, &local->id, sizeof local->id)->value = local;
        local->locals = locals;
        local->site.owner = owner ? &owner->site : NULL;
        local->id = keel_hash_mix(local->id, keel_hash_mix(owner ? owner->id : 0, i));
    }
    return locals;
}

const keel_definition *keel_definition_register(keel_definition *definition) {
    if (definition->registered || definition->locals || definition->sheet->resource) return NULL;
    keel_map_entry *entry = keel_map_put_text(&definition->kind->names, definition->site.name);
    if (entry->value) return entry->value;
    entry->value = definition;
    definition->registered = true;
    return NULL;
}

static void set_installed(keel_configs *configs, keel_sheet *sheet, bool installed) {
    size_t sign = (size_t)installed - (size_t)sheet->installed;
    sheet->installed = installed;
    if (sheet->bytes) configs->load.bytes += sign * sheet->bytes->size;
    if (!sheet->yaml) return;
    configs->load.values += sign * sheet->yaml->values;
    configs->load.written += sign * sheet->yaml->written;
}

void keel_sheet_install(keel_configs *configs, keel_sheet *sheet) {
    keel_map_put_text(&configs->sheets, sheet->path)->value = sheet;
    set_installed(configs, sheet, true);
    for (size_t i = 0; i < sheet->definitions.count; i++) {
        keel_definition_register(sheet->definitions.items[i]);
    }
}

void keel_sheet_uninstall(keel_configs *configs, keel_sheet *sheet) {
    keel_map_remove_text(&configs->sheets, sheet->path);
    set_installed(configs, sheet, false);
    for (size_t i = 0; i < sheet->definitions.count; i++) {
        keel_definition *definition = sheet->definitions.items[i];
        if (definition->registered) {
            keel_map_remove_text(&definition->kind->names, definition->site.name);
        }
        keel_release(definition->resolved);
        definition->resolved = NULL;
        definition->registered = false;
    }
}
