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

/* Whether `word` is a kind, or a slip for one. */
static bool is_like_a_kind(const keel_configs *configs, const char *word) {
    keel_guess guess = {.word = word};
    for (size_t i = 0; i < configs->kinds.count; i++)
        keel_guess_offer(&guess, configs->kinds.items[i]->desc.name);
    return !*word || guess.best || keel_kind_named(configs, word);
}

/* The first word after `key`, where that starts a line of `text`; or NULL. The caller frees it. */
static char *word_after(const char *text, const char *key) {
    const char *at = strstr(text, key);
    while (at && at > text && at[-1] != '\n') at = strstr(at + 1, key);
    if (!at) return NULL;
    at += strlen(key);
    at += strspn(at, " \t\"'");
    return keel_copy(at, strcspn(at, " \t\"'\r\n"));
}

/* A file that does not parse is judged by the starts of its lines. */
static bool reads_like_a_config(const keel_configs *configs, const keel_bytes *file) {
    keel_text text = keel_text_decode(file->data, file->size, NULL);
    char *kind = word_after(text.bytes, "kind:"), *foreign = word_after(text.bytes, "apiVersion:");
    bool reads = kind && !foreign && is_like_a_kind(configs, kind);
    free(foreign);
    free(kind);
    keel_text_free(&text);
    return reads;
}

/* Other tools' files have a `kind` too. Those of Kubernetes, whose kinds may be any word, always
 * have an `apiVersion` beside it. */
static bool is_a_config(const keel_configs *configs, const keel_sheet *sheet) {
    if (!sheet->yaml) return sheet->bytes && reads_like_a_config(configs, sheet->bytes);
    const keel_yaml_node *root = sheet->yaml->root, *kind = keel_yaml_get(root, "kind");
    return kind && kind->form == KEEL_YAML_SCALAR && !keel_yaml_get(root, "apiVersion") &&
           is_like_a_kind(configs, kind->text);
}

void keel_configs_adopt(keel_configs *configs, const char *path) {
    if (!keel_is_resource_path(path) || keel_map_get_text(&configs->sheets, path)) return;
    keel_sheet *sheet = keel_sheet_read(configs, path);
    if (is_a_config(configs, sheet)) {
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
