/* The routes, and finding what their subjects are. */
#include "editor/browse/browse.h"

#include "base/diag.h"
#include "editor/drafts/drafts.h"
#include "vfs/bytes.h"
#include "vfs/path.h"

static const keel_route routes[] = {{.name = "project/list", .answer = keel_browse_list},
                                    {.name = "project/uses", .answer = keel_browse_uses},
                                    {.name = "project/create", .answer = keel_browse_create},
                                    {.name = "project/rename", .answer = keel_browse_rename},
                                    {.name = "project/delete", .answer = keel_browse_delete},
                                    {0}};

const keel_slice keel_browse_slice = {.routes = routes};

static json_t *kind_and_name(const keel_config_site *site) {
    return json_pack("{s:o, s:o}", "kind", keel_json_text(site->kind->name), "name",
                     keel_json_text(site->name));
}

json_t *keel_browse_subject(const keel_config_site *site) {
    json_t *subject = kind_and_name(site);
    if (site->owner) json_object_set_new(subject, "owner", kind_and_name(site->owner));
    return subject;
}

static bool is_called(const keel_config_site *site, const json_t *subject) {
    if (!site) return !subject || json_is_null(subject);
    return keel_same(site->name, keel_json_text_at(subject, "name")) &&
           keel_same(site->kind->name, keel_json_text_at(subject, "kind"));
}

static bool is_subject(const keel_config_site *site, const json_t *subject) {
    return is_called(site, subject) && is_called(site->owner, json_object_get(subject, "owner"));
}

typedef struct {
    const json_t *subject;
    const char *resource; /* Or any resource config at this path. */
    const keel_config_site *found;
} search;

static void consider(void *user, const keel_config_site *site) {
    search *wanted = user;
    if (wanted->found) return;
    if (wanted->resource ? !site->key && keel_same(site->name, wanted->resource)
                         : is_subject(site, wanted->subject)) {
        wanted->found = site;
    }
}

static bool find_file(keel_exchange *exchange, const char *name, keel_named *found) {
    keel_project *project = keel_editor_project(exchange->editor);
    if (!keel_vfs_exists(project->vfs, name, KEEL_NOWHERE, &exchange->diag)) return false;
    char *normal = keel_file_path_normalize(name);
    search wanted = {.resource = keel_arena_text(&exchange->arena, normal)};
    free(normal);
    keel_configs_visit_sites(project->configs, consider, &wanted);
    *found = (keel_named){wanted.found, wanted.resource};
    return true;
}

bool keel_browse_find(keel_exchange *exchange, const json_t *subject, keel_named *found) {
    const char *kind = keel_json_text_at(subject, "kind"),
               *name = keel_json_text_at(subject, "name");
    if (!kind || !name)
        return KEEL_FAIL(&exchange->diag, KEEL_NOWHERE, "a subject needs a kind and a name");
    keel_project *project = keel_editor_project(exchange->editor);
    keel_release(keel_browse_survey(project));
    if (keel_same(kind, "file") || keel_same(kind, "settings"))
        return find_file(exchange, name, found);
    search wanted = {.subject = subject};
    keel_configs_visit_sites(project->configs, consider, &wanted);
    if (!wanted.found)
        return KEEL_FAIL(&exchange->diag, KEEL_NOWHERE, "there is no %s \"%s\"", kind, name);
    *found = (keel_named){wanted.found,
                          wanted.found->key ? NULL : keel_arena_text(&exchange->arena, name)};
    return true;
}

keel_steps keel_browse_steps(const keel_config_site *site) {
    keel_steps steps = {0};
    if (site->key) keel_entry_steps(site->yaml->root, site->key->where, &steps);
    return steps;
}

typedef struct {
    const keel_vfs *vfs;
    const keel_source *last, *stale;
} comparison;

static void compare_with_file(void *user, const keel_config_site *site) {
    comparison *files = user;
    const keel_source *loaded = site->yaml->source;
    if (files->stale || loaded == files->last) return;
    files->last = loaded;
    keel_bytes *now = keel_vfs_read(files->vfs, loaded->path, KEEL_NOWHERE, NULL);
    if (!keel_bytes_read_as(now, loaded)) files->stale = loaded;
    keel_release(now);
}

bool keel_browse_is_current(keel_exchange *exchange, const char *done) {
    keel_project *project = keel_editor_project(exchange->editor);
    comparison files = {.vfs = project->vfs};
    keel_configs_visit_sites(project->configs, compare_with_file, &files);
    return (exchange->editor->app && !files.stale) ||
           KEEL_FAIL(&exchange->diag, (keel_location){.source = files.stale},
                     "nothing was %s, since a mistake could hide a use; mend the problems first",
                     done);
}

bool keel_browse_is_running(const keel_editor *editor, keel_named named) {
    const keel_config_site *site = named.site;
    return editor->app && site && !site->owner && keel_same(site->kind->name, "scene") &&
           keel_same(site->name, keel_world_scene_name(editor->app->world));
}

bool keel_browse_may_write(keel_exchange *exchange, const char *path) {
    const char *why = keel_drafts_why_read_only(exchange->editor, path);
    return !why ||
           KEEL_FAIL(&exchange->diag, KEEL_IN_FILE(path), "this cannot be changed, since %s", why);
}
