/* Chooses a pack's files, and bakes its models. */
#include "asset/assets.h"
#include "cli/pack/pack.h"
#include "vfs/archive.h"
#include "vfs/paths.h"

typedef struct {
    keel_packing *job;
    keel_map uses; /* From a path to its keel_asset_use bits. */
} survey;

static void note_use(void *user, const char *path, keel_asset_use use) {
    survey *s = user;
    keel_map_entry *entry = keel_map_put_text(&s->uses, path);
    if (!entry->value) entry->value = keel_arena_alloc(s->job->arena, 1, sizeof(unsigned));
    *(unsigned *)entry->value |= (unsigned)use;
}

static bool is_used(const survey *s, const char *path, unsigned ways) {
    const unsigned *uses = keel_map_get_text(&s->uses, path);
    return uses && (*uses & ways);
}

/* The part of `path` below a folder that is mounted, or NULL. */
static const char *below_mount(const keel_archive *root, const keel_archive *mount,
                               const char *path) {
    if (!root->system_folder || !mount->system_folder) return NULL;
    char *full = keel_file_path_join(root->system_folder, path);
    size_t size = strlen(mount->system_folder), start = strlen(full) - strlen(path);
    bool inside = size > start && keel_starts_with(full, mount->system_folder) && full[size] == '/';
    free(full);
    return inside ? path + (size - start) + 1 : NULL;
}

/* A resource config may be named by either of its paths, and the check does not tell which. */
static bool may_be_resource(const char *path) {
    return !keel_starts_with(path, "config/") && !keel_same(path, KEEL_SETTINGS_FILE) &&
           (keel_has_extension(path, ".yaml") || keel_has_extension(path, ".yml") ||
            keel_has_extension(path, ".json"));
}

/* Whether the pack has this under another path, since it is a mount or is inside one. */
static bool is_folded_in(const keel_packing *job, const char *path) {
    const keel_vfs *vfs = job->project->vfs;
    const keel_archive *root = vfs->mounts.items[0], *holder = NULL;
    keel_vfs_find(vfs, path, &holder);
    bool found = false;
    for (size_t i = 1; i < vfs->mounts.count; i++) {
        const char *inner = below_mount(root, vfs->mounts.items[i], path);
        found |= keel_same(vfs->mounts.items[i]->zip_path, path);
        found |= inner && holder == root && !keel_starts_with(path, "config/") &&
                 !may_be_resource(inner);
    }
    for (size_t i = 0; i < job->project->settings->mounts.count; i++)
        found |= keel_same(job->project->settings->mounts.items[i], path);
    return found;
}

static bool is_output(const keel_packing *job, const char *path) {
    keel_entry entry = keel_vfs_info(job->project->vfs, path);
    keel_archive *place = keel_folder_archive_create(job->output);
    bool same = entry.identity && entry.identity == place->type->find(place, "").identity;
    keel_release(place);
    return same;
}

static bool belongs(const keel_packing *job, const char *path) {
    if (keel_same(path, KEEL_SETTINGS_FILE) || keel_same(path, KEEL_PACK_LABEL) ||
        keel_same(path, job->xml))
        return false;
    return !is_folded_in(job, path) && !keel_pack_is_clutter(job, path) &&
           !(keel_has_extension(path, ".zip") && is_output(job, path));
}

/* The check has loaded the models that configs name, but the game's C may ask for any other. */
static void try_model(const keel_packing *job, const char *path) {
    keel_progress_say(job->progress, "Baking %s", keel_file_path_name(path));
    keel_diag said = {0};
    const keel_model *model =
        keel_assets_model(job->project->assets, path, KEEL_IN_FILE(path), &said);
    bool may_be_data = keel_has_extension(path, ".xml") || keel_has_extension(path, ".dat");
    if (model) keel_diag_append(job->diag, &said);
    for (size_t i = 0; !model && !may_be_data && i < said.count; i++) {
        if (said.messages[i].severity != KEEL_ERROR) continue;
        keel_report(job->diag, KEEL_WARNING, KEEL_IN_FILE(path),
                    "no config uses it, and it is packed unbaked: %s", said.messages[i].text);
    }
    keel_release(model);
    keel_diag_clear(&said);
}

/* A model keeps its path, so the names of its textures lead where they did, and a mod can still
 * replace one. */
static void add_file(const survey *s, const char *path) {
    keel_packing *job = s->job;
    keel_packed_file file = {.path = keel_arena_text(job->arena, path)};
    if (is_used(s, path, KEEL_READ_AS_MODEL)) {
        const keel_model *model = keel_assets_model(job->project->assets, path, KEEL_NOWHERE, NULL);
        file.data = keel_model_baked(model, &file.size);
        keel_release(model); /* The project's assets hold it. */
    }
    KEEL_PUSH(job->files, file);
}

/* A model's buffers, materials and skeleton are in its block. Images are not. */
static keel_paths *choose(const survey *s, keel_map *chosen) {
    for (size_t i = 0; i < s->uses.count; i++) {
        const char *path = s->uses.entries[i].key;
        if (!is_used(s, path, KEEL_READ_AS_IMAGE | KEEL_READ_AS_MODEL))
            keel_map_remove_text(chosen, path);
        else if (keel_vfs_exists(s->job->project->vfs, path, KEEL_NOWHERE, NULL))
            keel_map_put_text(chosen, path);
    }
    return keel_paths_take(chosen);
}

static bool spares_mounts(const keel_packing *job) {
    const keel_vfs *vfs = job->project->vfs;
    for (size_t i = 1; i < vfs->mounts.count; i++) {
        const char *zip = vfs->mounts.items[i]->zip_path;
        if (zip && is_output(job, zip))
            return KEEL_FAIL(job->diag, KEEL_IN_FILE(job->output),
                             "the project mounts this file; give the pack another name");
    }
    return true;
}

bool keel_pack_contents(keel_packing *job) {
    if (!spares_mounts(job)) return false;
    keel_map chosen = {0};
    keel_paths *all = keel_vfs_list(job->project->vfs, "");
    for (size_t i = 0; i < all->count; i++) {
        if (!belongs(job, all->items[i])) continue;
        keel_map_put_text(&chosen, all->items[i]);
        if (keel_assets_takes_extension(job->project->assets, all->items[i]))
            try_model(job, all->items[i]);
    }
    keel_release(all);
    survey s = {.job = job};
    keel_assets_visit(job->project->assets, note_use, &s);
    keel_paths *paths = choose(&s, &chosen);
    for (size_t i = 0; i < paths->count; i++) add_file(&s, paths->items[i]);
    keel_release(paths);
    keel_map_free(&s.uses);
    return true;
}
