/* The reasons to refuse a rename. */
#include "refs/rename.h"

#include "base/diag.h"
#include "vfs/path.h"

static bool is_at(const keel_use *a, const keel_use *b) {
    return a->yaml == b->yaml && a->where.line == b->where.line &&
           a->where.column == b->where.column;
}

/* Each use must be text that can change, and that names nothing else. Sorting has put the uses of
 * one place side by side. */
static bool can_reword(const keel_index *index, keel_named subject, keel_diag *diag) {
    bool safe = true;
    for (size_t i = 0; i < index->uses.count; i++) {
        const keel_use *use = &index->uses.items[i];
        bool names = keel_use_names(use, subject);
        if (names && use->computed) {
            safe = KEEL_FAIL(diag, use->where,
                             "this expression works the name out, so it cannot be rewritten; "
                             "write the name plainly here first");
        } else if (i && is_at(use - 1, use) && names != keel_use_names(use - 1, subject)) {
            safe = KEEL_FAIL(diag, use->where,
                             "this one name stands for two things, and only one is being renamed");
        }
    }
    return safe;
}

/* Whether a name written in `holder` is looked for in the group that holds `site`. */
static bool sees(const keel_config_site *holder, const keel_config_site *site) {
    if (!site->owner) return true;
    if (holder == site) return false;
    while (holder && holder != site->owner) holder = holder->owner;
    return holder != NULL;
}

/* How many `local` groups are round a config. Files are looked at last. */
static int nearness(const keel_config_site *site) {
    if (!site || !site->key) return -1;
    int groups = 0;
    while ((site = site->owner)) groups++;
    return groups;
}

/* Whether a use of `subject`, once it says `name`, would find another config first. */
static bool is_captured(const keel_index *index, keel_named subject, const char *name,
                        keel_diag *diag) {
    for (size_t i = 0; i < index->sites.count; i++) {
        const keel_config_site *rival = index->sites.items[i];
        if (!keel_same(rival->name, name) || nearness(rival) <= nearness(subject.site)) continue;
        for (size_t n = 0; n < index->uses.count; n++) {
            const keel_use *use = &index->uses.items[n];
            if (!keel_use_names(use, subject) || use->kind != rival->kind) continue;
            if (!sees(use->holder, rival)) continue;
            keel_report(diag, KEEL_ERROR, use->where, "here \"%s\" would mean another %s", name,
                        rival->kind->name);
            keel_report(diag, KEEL_NOTE, rival->key->where, "that one is defined here");
            return true;
        }
    }
    return false;
}

/* Whether `site`, once it is called `name`, would hide what that name means now. */
static bool captures(const keel_index *index, const keel_config_site *site, const char *name,
                     keel_diag *diag) {
    for (size_t i = 0; i < index->uses.count; i++) {
        const keel_use *use = &index->uses.items[i];
        const char *named = use->target ? use->target->name : use->path;
        if (use->kind != site->kind || !keel_same(named, name)) continue;
        if (!sees(use->holder, site) || nearness(use->target) >= nearness(site)) continue;
        keel_report(diag, KEEL_ERROR, use->where, "here \"%s\" would come to mean the renamed %s",
                    name, site->kind->name);
        return true;
    }
    return false;
}

bool keel_rename_config_is_safe(const keel_index *index, const keel_config_site *site,
                                const char *name, keel_diag *diag) {
    if (!*name || *name == '=') {
        return KEEL_FAIL(diag, KEEL_NOWHERE, "a config's name cannot be empty or start with \"=\"");
    }
    for (size_t i = 0; i < index->sites.count; i++) {
        const keel_config_site *other = index->sites.items[i];
        if (other->kind != site->kind || other->owner != site->owner || !other->key) continue;
        if (!keel_same(other->name, name)) continue;
        return KEEL_FAIL(diag, other->key->where, "the %s \"%s\" is defined already",
                         site->kind->name, name);
    }
    keel_named subject = {.site = site};
    return can_reword(index, subject, diag) && !is_captured(index, subject, name, diag) &&
           !captures(index, site, name, diag);
}

static const char *extension_of(const char *path) {
    const char *dot = strrchr(keel_file_path_name(path), '.');
    if (!dot) return "";
    return keel_same_folded(dot, ".yml") ? ".yaml" : keel_same_folded(dot, ".jpeg") ? ".jpg" : dot;
}

static bool keeps_its_role(const char *from, const char *to, keel_diag *diag) {
    if (keel_same(from, KEEL_SETTINGS_FILE) || keel_same(to, KEEL_SETTINGS_FILE)) {
        return KEEL_FAIL(diag, KEEL_NOWHERE, "keel.yaml is found by its name, which must stay");
    }
    const char *extension = extension_of(from);
    if (!keel_same_folded(extension, extension_of(to))) {
        return KEEL_FAIL(diag, KEEL_NOWHERE,
                         "an extension tells a file's type, so the new path must end in \"%s\" too",
                         extension);
    }
    bool yaml = keel_same_folded(extension, ".yaml") || keel_same_folded(extension, ".json");
    if (yaml && keel_starts_with(from, "config/") != keel_starts_with(to, "config/")) {
        return KEEL_FAIL(diag, KEEL_NOWHERE,
                         "the files inside and outside config/ are read differently, so one "
                         "cannot move in or out");
    }
    return (*to != '=' && *to != '.' && !strstr(to, "/.")) ||
           KEEL_FAIL(diag, KEEL_NOWHERE, "a path cannot start with \"=\", or be hidden by a dot");
}

/* A model file's own references are not rewritten. The asset cache knows what each model has read:
 * forgetting a file says whether anything had. */
static const char *first_input(keel_assets *assets, const char *model, const char *const *files,
                               size_t count) {
    for (size_t i = 0; i < count; i++) keel_assets_forget(assets, files[i]);
    keel_release(keel_assets_model(assets, model, KEEL_NOWHERE, NULL));
    for (size_t i = 0; i < count; i++) {
        if (!keel_same(files[i], model) && keel_assets_forget(assets, files[i])) return files[i];
    }
    return NULL;
}

static bool keeps_models_whole(const keel_index *index, const keel_vfs *vfs, keel_assets *assets,
                               const char *from, const char *to, keel_diag *diag) {
    for (size_t i = 0; i < index->uses.count; i++) {
        const keel_use *use = &index->uses.items[i];
        if (!use->path || use->target || !first_input(assets, use->path, &from, 1)) continue;
        return KEEL_FAIL(diag, use->where,
                         "the model \"%s\" names \"%s\", and Keel does not rewrite "
                         "model files",
                         use->path, from);
    }
    size_t folder = (size_t)(keel_file_path_name(from) - from);
    if (keel_file_path_name(to) == to + folder && strncmp(from, to, folder) == 0) return true;
    keel_paths *files = keel_vfs_list(vfs, "");
    const char *input = first_input(assets, from, files->items, files->count);
    bool whole = !input || KEEL_FAIL(diag, KEEL_IN_FILE(from),
                                     "this model would not find \"%s\" from another folder", input);
    keel_release(files);
    return whole;
}

bool keel_rename_file_is_safe(const keel_index *index, const keel_vfs *vfs, keel_assets *assets,
                              const char *from, const char *to, keel_diag *diag) {
    if (keel_vfs_exists(vfs, to, KEEL_NOWHERE, NULL)) {
        return KEEL_FAIL(diag, KEEL_NOWHERE, "there is a file \"%s\" already", to);
    }
    keel_named subject = {.path = from};
    return keeps_its_role(from, to, diag) && can_reword(index, subject, diag) &&
           !is_captured(index, subject, to, diag) &&
           keeps_models_whole(index, vfs, assets, from, to, diag);
}
