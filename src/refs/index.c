#include "refs/index.h"

#include "base/accents.h"
#include "base/diag.h"
#include "vfs/bytes.h"
#include "vfs/path.h"

static void add_site(void *index, const keel_config_site *site) {
    KEEL_PUSH(((keel_index *)index)->sites, site);
}

static void add_use(void *user, const keel_reference *reference) {
    keel_index *index = user;
    KEEL_PUSH(index->uses, (keel_use){.holder = reference->holder,
                                      .kind = reference->kind,
                                      .target = reference->target,
                                      .path = keel_arena_text(&index->strings, reference->path),
                                      .yaml = reference->holder->yaml,
                                      .where = reference->node->where,
                                      .computed = reference->node->made});
}

static keel_yaml *read_settings(const keel_vfs *vfs) {
    keel_bytes *bytes =
        keel_vfs_read_within(vfs, KEEL_SETTINGS_FILE, KEEL_TEXT_LIMIT, KEEL_NOWHERE, NULL);
    keel_yaml *yaml =
        bytes ? keel_yaml_parse(KEEL_SETTINGS_FILE, bytes->data, bytes->size, NULL) : NULL;
    keel_release(bytes);
    return yaml ? yaml : keel_yaml_parse(KEEL_SETTINGS_FILE, "", 0, NULL);
}

static void add_start_scene(keel_index *index, const char *name) {
    const keel_yaml_node *written = keel_yaml_get(index->settings->root, "scene");
    keel_use use = {.yaml = index->settings, .where.source = index->settings->source};
    if (written && !keel_yaml_is_null(written)) use.where = written->where;
    use.computed = written && written->computed;
    char *path = keel_file_path_normalize(name);
    for (size_t i = 0; i < index->sites.count; i++) {
        const keel_config_site *site = index->sites.items[i];
        if (site->owner || !keel_same(site->kind->name, "scene")) continue;
        if (!keel_same(site->name, site->key ? name : path)) continue;
        use.kind = site->kind;
        use.target = site;
        use.path = site->key ? NULL : site->name;
        KEEL_PUSH(index->uses, use);
    }
    free(path);
}

static int by_place(const void *left, const void *right) {
    keel_location a = ((const keel_use *)left)->where, b = ((const keel_use *)right)->where;
    if (a.source != b.source) return strcmp(a.source->path, b.source->path);
    if (a.line != b.line) return a.line < b.line ? -1 : 1;
    return (a.column > b.column) - (a.column < b.column);
}

keel_index keel_index_create(const keel_project *project) {
    keel_index index = {.project = project, .settings = read_settings(project->vfs)};
    keel_configs_visit_sites(project->configs, add_site, &index);
    keel_configs_visit_references(project->configs, add_use, &index);
    if (project->settings->scene) add_start_scene(&index, project->settings->scene);
    if (index.uses.count) qsort(index.uses.items, index.uses.count, sizeof(keel_use), by_place);
    return index;
}

void keel_index_free(keel_index *index) {
    KEEL_ARRAY_FREE(index->sites);
    KEEL_ARRAY_FREE(index->uses);
    keel_release(index->settings);
    keel_arena_free(&index->strings);
}

static const keel_kind_desc *find_kind(const keel_configs *configs, const char *name,
                                       keel_diag *diag) {
    keel_guess guess = {.word = name};
    keel_guess_offer(&guess, "file");
    const keel_kind_desc *kind;
    for (size_t i = 0; (kind = keel_configs_kind(configs, i)); i++) {
        if (keel_same(kind->name, name)) return kind;
        keel_guess_offer(&guess, kind->name);
    }
    keel_report(diag, KEEL_ERROR, KEEL_NOWHERE, "there is no kind \"%s\"%s", name,
                keel_guess_hint(&guess));
    return NULL;
}

static bool find_file(keel_index *index, const char *path, keel_named *subject, keel_diag *diag) {
    char *normal = keel_file_path_normalize(path);
    subject->path = keel_arena_text(&index->strings, normal);
    free(normal);
    return keel_vfs_exists(index->project->vfs, path, KEEL_NOWHERE, diag);
}

static const keel_config_site *find_site(const keel_index *index, const keel_kind_desc *kind,
                                         const char *name, const char *owner, keel_diag *diag) {
    keel_guess guess = {.word = name};
    const keel_config_site *local = NULL, *rival = NULL;
    for (size_t i = 0; i < index->sites.count; i++) {
        const keel_config_site *site = index->sites.items[i];
        if (site->kind != kind ||
            (owner && !(site->owner && keel_same(site->owner->name, owner)))) {
            continue;
        }
        keel_guess_offer(&guess, site->name);
        if (!keel_same(site->name, name)) continue;
        if (!site->owner) return site;
        rival = local;
        local = site;
    }
    if (rival) {
        keel_report(diag, KEEL_ERROR, KEEL_NOWHERE,
                    "both \"%s\" and \"%s\" have a local %s \"%s\"; say which with --in",
                    rival->owner->name, local->owner->name, kind->name, name);
    } else if (!local) {
        keel_report(diag, KEEL_ERROR, KEEL_NOWHERE, "there is no %s%s \"%s\"%s",
                    owner ? "such local " : "", kind->name, name, keel_guess_hint(&guess));
    }
    return rival ? NULL : local;
}

bool keel_index_find(keel_index *index, const char *kind, const char *name, const char *owner,
                     keel_named *subject, keel_diag *diag) {
    *subject = (keel_named){0};
    name = keel_composed(&index->strings, name);
    owner = keel_composed(&index->strings, owner);
    if (keel_same(kind, "file")) return find_file(index, name, subject, diag);
    const keel_kind_desc *desc = find_kind(index->project->configs, kind, diag);
    if (!desc) return false;
    const keel_config_site *site = find_site(index, desc, name, owner, NULL);
    if (site && site->key) {
        subject->site = site;
        return true;
    }
    /* A resource config, and an asset that stands for a config, go by their paths. */
    if (!owner && find_file(index, name, subject, NULL)) return true;
    find_site(index, desc, name, owner, diag);
    return false;
}
