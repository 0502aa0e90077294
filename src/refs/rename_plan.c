/* Gathers a rename's edits by file, and then shows them or makes them. */
#include "refs/rename.h"

#include "base/accents.h"
#include "base/diag.h"
#include "config/edit.h"
#include "vfs/archive.h"
#include "vfs/path.h"
#include "vfs/spelling.h"

typedef struct {
    const keel_yaml *before;
    KEEL_ARRAY(keel_rewording) rewordings;
    const char *start_scene; /* For a keel.yaml that does not name it yet. */
    keel_yaml *after;
} file_edit;

typedef KEEL_ARRAY(keel_file_change) change_list;

void keel_rename_reword(keel_renaming *plan, const keel_yaml *yaml, keel_location where,
                        const char *text) {
    keel_map_entry *entry = keel_map_put_text(&plan->files, yaml->source->path);
    if (!entry->value) entry->value = keel_alloc(1, sizeof(file_edit));
    file_edit *edit = entry->value;
    edit->before = yaml;
    if (where.line) {
        KEEL_PUSH(edit->rewordings, (keel_rewording){where.line, where.column, text});
    } else {
        edit->start_scene = text;
    }
}

static void reword_uses(keel_renaming *plan, keel_named subject, const char *text) {
    for (size_t i = 0; i < plan->index->uses.count; i++) {
        const keel_use *use = &plan->index->uses.items[i];
        if (keel_use_names(use, subject)) keel_rename_reword(plan, use->yaml, use->where, text);
    }
}

static bool plan_config(keel_renaming *plan, const keel_config_site *site, const char *name,
                        keel_diag *diag) {
    if (!keel_rename_config_is_safe(plan->index, site, name, diag)) return false;
    keel_rename_reword(plan, site->yaml, site->key->where, name);
    reword_uses(plan, (keel_named){.site = site}, name);
    return true;
}

/* `Menu/fr` is found by the name of `Menu`, so it must follow it. */
static bool plan_translations(keel_renaming *plan, const keel_config_site *table, const char *name,
                              keel_diag *diag) {
    size_t length = strlen(table->name);
    for (size_t i = 0; keel_same(table->kind->name, "texts") && i < plan->index->sites.count; i++) {
        const keel_config_site *site = plan->index->sites.items[i];
        if (site->kind != table->kind || site->owner != table->owner || !site->key) continue;
        if (!keel_starts_with(site->name, table->name)) continue;
        const char *language = site->name + length;
        if (strrchr(site->name, '/') != language) continue;
        const char *renamed = keel_arena_format(&plan->strings, "%s%s", name, language);
        if (!plan_config(plan, site, renamed, diag)) return false;
    }
    return true;
}

static bool plan_move(keel_renaming *plan, keel_assets *assets, const char *from, const char *to,
                      keel_diag *diag) {
    char *normal = keel_file_path_normalize(to);
    if (!normal) {
        return KEEL_FAIL(diag, KEEL_NOWHERE, "\"%s\" is not a path inside the project", to);
    }
    plan->moved_from = from;
    plan->moved_to = keel_arena_text(&plan->strings, normal);
    free(normal);
    reword_uses(plan, (keel_named){.path = from}, plan->moved_to);
    return keel_rename_file_is_safe(plan->index, plan->vfs, assets, from, plan->moved_to, diag);
}

static keel_yaml *edited(const file_edit *edit, keel_diag *diag) {
    if (!edit->start_scene) {
        return keel_edit_reword(edit->before, edit->rewordings.items, edit->rewordings.count, diag);
    }
    keel_yaml_node name = {.style = KEEL_YAML_DOUBLE_QUOTED, .text = edit->start_scene};
    return keel_edit_set(edit->before, (keel_path){&(keel_step){.key = "scene"}, 1}, &name, diag);
}

bool keel_rename_finish_plan(keel_renaming *plan, keel_diag *diag) {
    for (size_t i = 0; i < plan->files.count; i++) {
        file_edit *edit = plan->files.entries[i].value;
        edit->after = edited(edit, diag);
        if (!edit->after) return false;
    }
    return true;
}

bool keel_rename_plan(keel_renaming *plan, keel_assets *assets, keel_named subject,
                      const char *name, keel_diag *diag) {
    name = keel_composed(&plan->strings, name);
    bool good = subject.path ? plan_move(plan, assets, subject.path, name, diag)
                             : plan_config(plan, subject.site, name, diag) &&
                                   plan_translations(plan, subject.site, name, diag);
    return good && keel_rename_finish_plan(plan, diag);
}

const keel_source *keel_rename_after(const keel_renaming *plan, size_t index) {
    return ((const file_edit *)plan->files.entries[index].value)->after->source;
}

/* The document's bytes as its file has them, which last as long as `arena`. */
static const keel_source *as_saved(keel_arena *arena, const keel_yaml *yaml) {
    keel_text bytes = keel_text_encode(yaml->source->text, yaml->source->size, yaml->encoding);
    keel_source saved = {.text = keel_arena_copy(arena, bytes.bytes, bytes.size),
                         .size = bytes.size};
    keel_text_free(&bytes);
    return keel_arena_copy(arena, &saved, sizeof saved);
}

/* A diff of the file's own bytes can be applied, but one of UTF-16 could not even be read. */
static const char *as_diffed(keel_arena *arena, const keel_yaml *yaml) {
    return (keel_is_utf16(yaml->encoding) ? yaml->source : as_saved(arena, yaml))->text;
}

void keel_rename_write_diff(const keel_renaming *plan, keel_text *out) {
    for (size_t i = 0; i < plan->files.count; i++) {
        const char *path = plan->files.entries[i].key;
        const file_edit *edit = plan->files.entries[i].value;
        keel_text_format(out, "diff --git a/%s b/%s\n", path, path);
        if (keel_vfs_exists(plan->vfs, path, KEEL_NOWHERE, NULL)) {
            keel_text_format(out, "--- a/%s\n+++ b/%s\n", path, path);
        } else {
            keel_text_format(out, "new file mode 100644\n--- /dev/null\n+++ b/%s\n", path);
        }
        keel_arena texts = {0};
        keel_diff_write(out, as_diffed(&texts, edit->before), as_diffed(&texts, edit->after));
        keel_arena_free(&texts);
    }
    if (!plan->moved_from) return;
    keel_text_format(out, "diff --git a/%s b/%s\nrename from %s\nrename to %s\n", plan->moved_from,
                     plan->moved_to, plan->moved_from, plan->moved_to);
}

static const char *system_path(keel_renaming *plan, const keel_archive *mount, const char *path,
                               keel_diag *diag) {
    if (mount->system_folder) {
        return keel_arena_path_on_disk(&plan->strings, mount->system_folder, path);
    }
    keel_report(diag, KEEL_ERROR, KEEL_IN_FILE(path),
                "this file is in a pack, which cannot change");
    return NULL;
}

static bool list_edits(keel_renaming *plan, change_list *changes, keel_diag *diag) {
    for (size_t i = 0; i < plan->files.count; i++) {
        const char *path = plan->files.entries[i].key;
        const file_edit *edit = plan->files.entries[i].value;
        const keel_archive *mount = NULL;
        bool exists = keel_vfs_find(plan->vfs, path, &mount).kind == KEEL_ENTRY_FILE;
        keel_file_change change = {
            .path = system_path(plan, exists ? mount : plan->vfs->mounts.items[0], path, diag),
            .before = exists ? as_saved(&plan->strings, edit->before) : NULL,
            .after = as_saved(&plan->strings, edit->after)};
        if (!change.path) return false;
        KEEL_PUSH(*changes, change);
    }
    return true;
}

/* Each mount's own copy moves, so that the same one wins afterwards. */
static bool list_moves(keel_renaming *plan, change_list *changes, keel_diag *diag) {
    for (size_t i = 0; plan->moved_from && i < plan->vfs->mounts.count; i++) {
        const keel_archive *mount = plan->vfs->mounts.items[i];
        if (mount->type->find(mount, plan->moved_from).kind != KEEL_ENTRY_FILE) continue;
        keel_file_change change = {.path = system_path(plan, mount, plan->moved_from, diag),
                                   .moved_to = system_path(plan, mount, plan->moved_to, NULL)};
        if (!change.path) return false;
        KEEL_PUSH(*changes, change);
    }
    return true;
}

bool keel_rename_apply(keel_renaming *plan, keel_diag *diag) {
    change_list changes = {0};
    const char *project = plan->vfs->mounts.items[0]->system_folder;
    bool done = list_edits(plan, &changes, diag) && list_moves(plan, &changes, diag) &&
                keel_edit_files(project ? project : ".", changes.items, changes.count, diag);
    KEEL_ARRAY_FREE(changes);
    return done;
}

void keel_rename_free(keel_renaming *plan) {
    for (size_t i = 0; i < plan->files.count; i++) {
        file_edit *edit = plan->files.entries[i].value;
        KEEL_ARRAY_FREE(edit->rewordings);
        keel_release(edit->after);
        free(edit);
    }
    keel_map_free(&plan->files);
    keel_arena_free(&plan->strings);
}
