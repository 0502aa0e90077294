/* project/list: every kind, config and file. The page filters and sorts them. It asks again after
 * each change, so a stamp spares it a list that it has already. */
#include "editor/browse/browse.h"

#include "editor/drafts/drafts.h"
#include "editor/drafts/place.h"
#include "vfs/archive.h"
#include "vfs/paths.h"

#include <inttypes.h>

keel_paths *keel_browse_survey(keel_project *project) {
    keel_paths *all = keel_vfs_list_sources(project->vfs);
    keel_map content = {0};
    keel_arena scratch = {0};
    for (size_t i = 0; i < all->count; i++) {
        if (!keel_file_place_of(project->vfs, all->items[i], &scratch).is_private)
            keel_map_put_text(&content, all->items[i]);
        keel_arena_reset(&scratch);
    }
    keel_arena_free(&scratch);
    keel_release(all);
    keel_paths *files = keel_paths_take(&content);
    keel_configs_discover(project->configs, files);
    return files;
}

static const char *doc_of(const keel_config_site *site) {
    const keel_yaml_node *doc = keel_yaml_get(site->body, "doc");
    return doc && doc->form == KEEL_YAML_SCALAR ? doc->text : NULL;
}

/* A sum, since a reload changes the order of files. */
static void stamp_site(void *stamp, const keel_config_site *site) {
    uint64_t hash = keel_hash_text(keel_hash_text(0, site->yaml->source->path), doc_of(site));
    for (; site; site = site->owner)
        hash = keel_hash_text(keel_hash_text(hash, site->kind->name), site->name);
    *(uint64_t *)stamp += hash;
}

static uint64_t stamp_of(keel_project *project, const keel_paths *files) {
    uint64_t stamp = 0;
    keel_configs_visit_sites(project->configs, stamp_site, &stamp);
    for (size_t i = 0; i < files->count; i++) stamp = keel_hash_text(stamp, files->items[i]);
    const keel_kind_desc *kind;
    for (size_t i = 0; (kind = keel_configs_kind(project->configs, i)); i++)
        stamp = keel_hash_text(keel_hash_text(stamp, kind->name), kind->doc);
    for (size_t i = 0; i < project->settings->mounts.count; i++)
        stamp = keel_hash_text(stamp, project->settings->mounts.items[i]);
    return stamp;
}

static json_t *list_kinds(const keel_configs *configs) {
    json_t *kinds = json_array();
    const keel_kind_desc *kind;
    for (size_t i = 0; (kind = keel_configs_kind(configs, i)); i++) {
        json_array_append_new(
            kinds, json_pack("{s:o, s:o, s:b, s:b}", "name", keel_json_text(kind->name), "doc",
                             keel_json_text(kind->doc ? kind->doc : ""), "has_locals",
                             kind->has_locals, "takes_asset", kind->asset_field != NULL));
    }
    return kinds;
}

typedef struct {
    keel_map files;
    json_t *configs;
} listing;

/* The game may have read a file that the editor does not show. */
static void add_config(void *user, const keel_config_site *site) {
    listing *list = user;
    if (!keel_map_get_text(&list->files, site->yaml->source->path)) return;
    json_t *config = keel_browse_subject(site);
    json_object_set_new(config, "file", keel_json_text(site->yaml->source->path));
    if (doc_of(site)) json_object_set_new(config, "doc", keel_json_text(doc_of(site)));
    json_array_append_new(list->configs, config);
}

static json_t *list_configs(keel_project *project, const keel_paths *files) {
    listing list = {.configs = json_array()};
    for (size_t i = 0; i < files->count; i++)
        keel_map_put_text(&list.files, files->items[i])->value = project;
    keel_configs_visit_sites(project->configs, add_config, &list);
    keel_map_free(&list.files);
    return list.configs;
}

static json_t *list_files(keel_editor *editor, const keel_paths *paths) {
    json_t *files = json_array();
    for (size_t i = 0; i < paths->count; i++) {
        json_array_append_new(files, json_pack("{s:o, s:s*}", "name",
                                               keel_json_text(paths->items[i]), "read_only",
                                               keel_drafts_why_read_only(editor, paths->items[i])));
    }
    return files;
}

json_t *keel_browse_list(keel_exchange *exchange) {
    const char *known = NULL;
    if (!keel_in_text(exchange, "stamp", KEEL_OPTIONAL, &known)) return NULL;
    keel_project *project = keel_editor_project(exchange->editor);
    keel_paths *files = keel_browse_survey(project);
    const char *stamp = keel_arena_format(&exchange->arena, "%" PRIx64, stamp_of(project, files));
    json_t *list = json_pack("{s:s}", "stamp", stamp);
    if (!keel_same(stamp, known)) {
        json_object_set_new(list, "kinds", list_kinds(project->configs));
        json_object_set_new(list, "configs", list_configs(project, files));
        json_object_set_new(list, "files", list_files(exchange->editor, files));
    }
    keel_release(files);
    return list;
}
