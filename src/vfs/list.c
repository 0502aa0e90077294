/* Listing the files of all mounts. */
#include "base/diag.h"
#include "base/order.h"
#include "base/text.h"
#include "vfs/archive.h"
#include "vfs/path.h"
#include "vfs/paths.h"

typedef struct owned_paths {
    keel_paths paths;
    keel_map set;
    const char *items[];
} owned_paths;

static void finish_paths(void *object) {
    owned_paths *owned = object;
    keel_map_free(&owned->set);
}

keel_paths *keel_paths_take(keel_map *set) {
    size_t count = set->count;
    owned_paths *owned = keel_counted_create(sizeof *owned + count * sizeof(char *), finish_paths);
    for (size_t i = 0; i < count; i++) owned->items[i] = set->entries[i].key;
    qsort((void *)owned->items, count, sizeof *owned->items, keel_by_text);
    owned->paths = (keel_paths){.items = owned->items, .count = count};
    owned->set = *set;
    *set = (keel_map){0};
    return &owned->paths;
}

bool keel_archive_is_generated(const keel_archive *archive, const char *folder) {
    static const char *const marks[] = {"CMakeCache.txt", "CACHEDIR.TAG", "build.ninja"};
    bool marked = keel_same(keel_file_path_name(folder), "node_modules");
    for (size_t i = 0; i < KEEL_COUNT(marks) && !marked; i++) {
        char *path = keel_file_path_join(folder, marks[i]);
        marked = archive->type->find(archive, path).kind == KEEL_ENTRY_FILE;
        free(path);
    }
    return marked && *folder;
}

typedef struct listing {
    keel_map files;
    size_t budget;
    bool skips_builds;
} listing;

/* A folder that is being listed, and those that led to it. */
typedef struct open_folder {
    listing *listing;
    const keel_archive *archive;
    const struct open_folder *parent;
    const char *path;
    uint64_t identity;
    int depth;
} open_folder;

static bool loops_back(const open_folder *folder, uint64_t identity) {
    for (; folder && identity; folder = folder->parent)
        if (folder->identity == identity) return true;
    return false;
}

static void visit(void *user, const char *name) {
    open_folder *folder = user;
    if (name[0] == '.' || folder->listing->budget == 0) return;
    folder->listing->budget--;

    const keel_archive *archive = folder->archive;
    char *path = keel_file_path_join(folder->path, name);
    keel_entry entry = archive->type->find(archive, path);
    /* What is denied is listed, so that whoever reads it learns why. */
    if (entry.kind == KEEL_ENTRY_FILE || entry.denied)
        keel_map_put_text(&folder->listing->files, path);
    if (entry.kind == KEEL_ENTRY_FOLDER && folder->depth < KEEL_MAX_FOLDER_DEPTH &&
        !loops_back(folder, entry.identity) &&
        !(folder->listing->skips_builds && keel_archive_is_generated(archive, path))) {
        open_folder inner = {folder->listing, archive,          folder, path,
                             entry.identity,  folder->depth + 1};
        archive->type->list(archive, path, visit, &inner);
    }
    free(path);
}

static keel_paths *list(const keel_vfs *vfs, const char *folder, listing found) {
    char *normal = keel_file_path_normalize(folder);
    for (size_t i = 0; normal && i < vfs->mounts.count; i++) {
        const keel_archive *archive = vfs->mounts.items[i];
        /* Counting the root as a parent stops a link to it from listing the whole project. */
        open_folder root = {.identity = archive->type->find(archive, "").identity};
        keel_entry entry = archive->type->find(archive, normal);
        open_folder start = {&found, archive, &root, normal, entry.identity, 0};
        if (entry.denied)
            keel_map_put_text(&found.files, normal);
        else
            archive->type->list(archive, normal, visit, &start);
    }
    free(normal);
    return keel_paths_take(&found.files);
}

keel_paths *keel_vfs_list_some(const keel_vfs *vfs, const char *folder, size_t budget) {
    return list(vfs, folder, (listing){.budget = budget});
}

keel_paths *keel_vfs_list_sources(const keel_vfs *vfs) {
    return list(vfs, "", (listing){.budget = SIZE_MAX, .skips_builds = true});
}

keel_paths *keel_vfs_list(const keel_vfs *vfs, const char *folder) {
    if (!KEEL_GIVEN(KEEL_STDERR, folder, "folder")) return NULL;
    return keel_vfs_list_some(vfs, folder, SIZE_MAX);
}
