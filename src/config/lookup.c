/* What a name in a `use`, or a path in a field, stands for. */
#include "config/resolver.h"

#include "vfs/path.h"

keel_definition *keel_find_definition(const keel_kind *kind, const char *name,
                                      const keel_env *env) {
    for (const keel_locals *locals = env->locals; locals; locals = locals->outer) {
        uint64_t id = keel_definition_id(kind, name);
        keel_definition *local = keel_map_get(&locals->definitions, &id, sizeof id);
        if (local && local != env->holder) return local;
    }
    return keel_map_get_text(&kind->names, name);
}

static const char *normal_path(keel_pass *pass, const char *path) {
    char *normal = keel_file_path_normalize(path);
    const char *kept = keel_arena_text(&pass->scratch, normal ? normal : path);
    free(normal);
    return kept;
}

/* Counts an error, and says whether it is new. A base's mistake comes once for each of its users,
 * and finding the likely fix is slow. */
static bool is_first_miss(keel_pass *pass, const keel_kind *kind, const char *name,
                          keel_location where) {
    uint64_t key[] = {(uintptr_t)kind, keel_need(name), (uintptr_t)where.source, where.line,
                      where.column};
    keel_map_entry *told = keel_map_put(&pass->missing, key, sizeof key);
    bool first = !told->value;
    told->value = pass;
    pass->errors++;
    return first;
}

static bool exists(keel_pass *pass, const char *path, keel_location where) {
    const keel_vfs *vfs = pass->configs->vfs;
    keel_map_entry *seen = keel_map_put_text(&pass->files, path);
    if (!seen->value && keel_vfs_exists(vfs, path, where, NULL)) seen->value = pass;
    if (seen->value) return true;
    if (is_first_miss(pass, NULL, path, where) && keel_vfs_exists(vfs, path, where, pass->diag)) {
        keel_report(pass->diag, KEEL_ERROR, where, "\"%s\" changed while it was being loaded",
                    path);
    }
    return false;
}

const char *keel_follow_file(keel_pass *pass, keel_written path) {
    const char *normal = normal_path(pass, keel_literal_text(path.node));
    KEEL_PUSH(pass->needs, keel_need(normal));
    keel_record(pass, path, NULL, NULL, normal);
    return exists(pass, normal, path.node->where) ? normal : NULL;
}

static keel_definition *follow_resource(keel_pass *pass, keel_kind *kind, keel_written name) {
    keel_configs *configs = pass->configs;
    keel_location where = name.node->where;
    const char *path = normal_path(pass, keel_literal_text(name.node));
    keel_sheet *sheet = keel_map_get_text(&configs->sheets, path);
    if (!sheet && !exists(pass, path, where)) return NULL;
    if (keel_starts_with(path, "config/")) {
        KEEL_REFUSE(pass, where, "the configs under config/ are used by name, not by path");
        return NULL;
    }
    if (!sheet) {
        sheet = keel_sheet_read(configs, path);
        keel_sheet_define(configs, sheet);
    }
    keel_pass_tell(pass, sheet);
    if (!sheet->definitions.count) return NULL;
    keel_definition *definition = sheet->definitions.items[0];
    if (definition->kind == kind) return definition;
    const char *found = definition->kind->desc.name, *wanted = kind->desc.name;
    KEEL_REFUSE(pass, where, "\"%s\" is %s %s, not %s %s", path, keel_article(found), found,
                keel_article(wanted), wanted);
    return NULL;
}

/* A name in a file that does not parse is missing only because of that file's mistake. */
static bool tell_unparsed_files(keel_pass *pass, const char *name) {
    const keel_map *sheets = &pass->configs->sheets;
    for (size_t i = 0; i < sheets->count; i++) {
        const keel_sheet *sheet = sheets->entries[i].value;
        if (sheet->crowded_out) return !keel_pass_tell(pass, sheet);
        if (sheet->resource || sheet->yaml || !sheet->bytes) continue;
        if (strstr(sheet->bytes->data, name)) return !keel_pass_tell(pass, sheet);
    }
    return false;
}

static void offer_names(keel_guess *guess, const keel_kind *kind, const keel_env *env) {
    const char *in_folder = NULL;
    for (const keel_locals *locals = env->locals; locals; locals = locals->outer) {
        for (size_t i = 0; i < locals->definitions.count; i++) {
            const keel_definition *local = locals->definitions.entries[i].value;
            if (local->kind == kind && local != env->holder) {
                keel_guess_offer(guess, local->site.name);
            }
        }
    }
    for (size_t i = 0; i < kind->names.count; i++) {
        const char *name = kind->names.entries[i].key;
        if (keel_same_folded(keel_file_path_name(name), guess->word)) in_folder = name;
        keel_guess_offer(guess, name);
    }
    if (in_folder) guess->best = in_folder;
}

static const char *other_kind_hint(keel_pass *pass, const char *name, const keel_env *env) {
    for (size_t i = 0; i < pass->configs->kinds.count; i++) {
        const keel_kind *kind = pass->configs->kinds.items[i];
        if (!keel_find_definition(kind, name, env)) continue;
        return keel_arena_format(&pass->scratch, "; that is the name of %s %s",
                                 keel_article(kind->desc.name), kind->desc.name);
    }
    return "";
}

static void report_missing(keel_pass *pass, const keel_kind *kind, keel_written name) {
    keel_guess guess = {.word = keel_literal_text(name.node)};
    if (tell_unparsed_files(pass, guess.word)) return;
    if (!is_first_miss(pass, kind, guess.word, name.node->where)) return;
    if (keel_diag_wants_guess(pass->diag)) offer_names(&guess, kind, name.env);
    keel_report(pass->diag, KEEL_ERROR, name.node->where, "there is no %s \"%s\"%s",
                kind->desc.name, guess.word,
                guess.best ? keel_guess_hint(&guess) : other_kind_hint(pass, guess.word, name.env));
}

keel_target keel_follow(keel_pass *pass, keel_kind *kind, keel_written name) {
    const char *text = keel_literal_text(name.node), *path = NULL;
    keel_definition *definition = keel_find_definition(kind, text, name.env);
    if (!definition) {
        KEEL_PUSH(pass->needs, keel_need(text)); /* A config of this name would hide the file. */
        if (keel_is_yaml_path(text)) {
            definition = follow_resource(pass, kind, name);
            path = definition ? definition->site.name : NULL;
        } else if (kind->desc.asset_field && strchr(keel_file_path_name(text), '.')) {
            path = normal_path(pass, text);
        } else {
            report_missing(pass, kind, name);
        }
    }
    if (definition || path) keel_record(pass, name, kind, definition, path);
    return (keel_target){definition, definition ? NULL : path};
}
