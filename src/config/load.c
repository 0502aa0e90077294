/* Loading and checking a whole project. */
#include "config/resolver.h"

static void check_name(keel_pass *pass, keel_definition *definition) {
    const keel_definition *first = keel_definition_register(definition);
    if (!first) return;
    KEEL_REFUSE(pass, definition->site.key->where, "the %s \"%s\" is defined already, at %s:%u",
                definition->kind->desc.name, definition->site.name, first->sheet->path,
                first->site.key->where.line);
}

/* A resource config that nothing uses may be broken, as it may be at a fresh start. */
static bool is_wanted(const keel_pass *pass, const keel_sheet *sheet) {
    if (!sheet->resource || sheet->pinned || pass->configs->thorough) return true;
    const keel_resolved *own =
        sheet->definitions.count ? sheet->definitions.items[0]->resolved : NULL;
    return own && (!own->flawed_in || own->flawed_in == pass->number);
}

static void settle_sheet(keel_pass *pass, keel_sheet *sheet) {
    for (size_t i = 0; i < sheet->definitions.count; i++) {
        keel_definition *definition = sheet->definitions.items[i];
        if (definition->resolved && !definition->resolved->flawed_in) continue;
        keel_resolve_definition(pass, definition, KEEL_NOWHERE);
        keel_arena_reset(&pass->scratch);
    }
    keel_pass_tell(pass, sheet);
}

static void settle_sheets(keel_pass *pass, bool resources) {
    const keel_map *sheets = &pass->configs->sheets;
    for (size_t i = 0; i < sheets->count; i++) {
        keel_sheet *sheet = sheets->entries[i].value;
        if (sheet->resource == resources && is_wanted(pass, sheet)) settle_sheet(pass, sheet);
    }
}

bool keel_configs_settle(keel_configs *configs, keel_diag *diag) {
    keel_diag found = {0};
    keel_pass pass = keel_pass_begin(configs, &found);
    for (size_t i = 0; i < configs->sheets.count; i++) {
        const keel_sheet *sheet = configs->sheets.entries[i].value;
        for (size_t k = 0; k < sheet->definitions.count; k++) {
            check_name(&pass, sheet->definitions.items[k]);
        }
    }
    settle_sheets(&pass, false);
    settle_sheets(&pass, true);
    keel_diag_sort(&found);
    keel_diag_append(diag, &found);
    keel_diag_clear(&found);
    return keel_pass_end(&pass);
}

static void read_managed_files(keel_configs *configs) {
    if (configs->loaded) return;
    configs->loaded = true;
    keel_paths *paths = keel_vfs_list(configs->vfs, "config");
    for (size_t i = 0; i < paths->count; i++) {
        /* What is denied may be a folder of configs, so it is read to have the reason told. */
        const char *path = paths->items[i];
        if (!keel_is_managed_path(path) && !keel_vfs_info(configs->vfs, path).denied) continue;
        keel_sheet *sheet = keel_sheet_read(configs, path);
        sheet->resource = false;
        keel_sheet_define(configs, sheet);
    }
    keel_release(paths);
}

bool keel_configs_load(keel_configs *configs, keel_diag *diag) {
    read_managed_files(configs);
    return keel_configs_settle(configs, diag);
}

/* A file that does not parse still counts if one of its lines starts with the key. */
static bool says_its_kind(const keel_sheet *sheet) {
    if (sheet->yaml) return keel_yaml_get(sheet->yaml->root, "kind") != NULL;
    if (!sheet->bytes) return false;
    keel_text text = keel_text_decode(sheet->bytes->data, sheet->bytes->size, NULL);
    bool says = keel_starts_with(text.bytes, "kind:") || strstr(text.bytes, "\nkind:");
    keel_text_free(&text);
    return says;
}

void keel_configs_adopt(keel_configs *configs, const char *path) {
    if (!keel_is_resource_path(path) || keel_map_get_text(&configs->sheets, path)) return;
    keel_sheet *sheet = keel_sheet_read(configs, path);
    if (says_its_kind(sheet)) {
        keel_sheet_define(configs, sheet);
    } else {
        keel_release(sheet);
    }
}

bool keel_configs_check(keel_configs *configs, keel_diag *diag) {
    read_managed_files(configs);
    configs->thorough = true;
    keel_paths *paths = keel_vfs_list(configs->vfs, "");
    for (size_t i = 0; i < paths->count; i++) keel_configs_adopt(configs, paths->items[i]);
    keel_release(paths);
    return keel_configs_settle(configs, diag);
}
