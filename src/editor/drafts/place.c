#include "editor/drafts/place.h"

#include "app/live/live.h"
#include "app/settings.h"
#include "vfs/disk.h"
#include "vfs/path.h"
#include "vfs/spelling.h"

enum { LONGEST_NAME = 240, LONGEST_PATH = 1024 };

static const char outside[] = "it is outside the project";

/* What follows `folder` in `path`, or NULL if it is not inside. */
static const char *inside(const char *folder, const char *path) {
    if (!folder || !path || !keel_starts_with(path, folder)) return NULL;
    const char *rest = path + strlen(folder);
    return *rest == '/' ? rest + 1 : *rest ? NULL : rest;
}

/* A mounted folder's path from the project's; NULL for a zip or a mod. */
static const char *folder_of(const keel_vfs *vfs, const keel_archive *mount) {
    const keel_archive *root = vfs->mounts.items[0];
    if (mount->beneath != root->beneath) return NULL;
    return inside(root->system_folder, mount->system_folder);
}

static const char *why_private(const char *path) {
    if (*path == '.' || strstr(path, "/.")) return "names that start with a dot are left alone";
    char top[sizeof "src/"];
    snprintf(top, sizeof top, "%s/", path);
    if (keel_same_folded(top, "src/") || keel_is_c_file(path))
        return "the editor leaves src/ and all C alone";
    return NULL;
}

/* The real path of a file that need not be there yet; NULL if a link on the way leads nowhere. */
static const char *resolve(keel_arena *arena, const char *root, const char *path) {
    for (size_t size = strlen(path);; size--) {
        if (size && path[size] && path[size] != '/') continue;
        const char *part = keel_arena_format(arena, "%s/%.*s", root, (int)size, path);
        const char *real = keel_disk_resolve(arena, part);
        if (real) return keel_arena_format(arena, "%s%s%s", real, size ? "" : "/", path + size);
        uv_fs_t request;
        bool dangles = uv_fs_lstat(NULL, &request, part, NULL) == 0;
        uv_fs_req_cleanup(&request);
        if (dangles || !size) return NULL;
    }
}

static const char *why_private_on_disk(const char *root, const char *path) {
    keel_arena arena = {0};
    const char *spelt = keel_arena_path_on_disk(&arena, root, path) + strlen(root);
    const char *real = resolve(&arena, root, spelt + (*spelt == '/'));
    const char *real_root = keel_disk_resolve(&arena, root), *target = inside(real_root, real);
    const char *why = target      ? why_private(target)
                      : real_root ? "a symbolic link leads outside the project"
                                  : "the project's folder has been moved or deleted";
    if (!why && inside(keel_disk_resolve(&arena, keel_arena_format(&arena, "%s/src", root)), real))
        why = why_private("src");
    keel_arena_free(&arena);
    return why;
}

static const char *why_unreadable(const keel_archive *root, const char *path) {
    const char *why = why_private(path);
    return why || !root->system_folder ? why : why_private_on_disk(root->system_folder, path);
}

static const char *why_malformed(const char *path) {
    if (!*path) return "the path names no file";
    if (strlen(path) > LONGEST_PATH) return "its path is too long";
    size_t run = 0;
    for (const char *at = path; *at; at++) {
        if ((unsigned char)*at < ' ') return "its name has a control character";
        run = *at == '/' ? 0 : run + 1;
        if (run > LONGEST_NAME) return "its name is too long";
    }
    return keel_file_path_has_name(path, KEEL_MAC_CLUTTER) ? "no project shows that name" : NULL;
}

static bool is_below_a_file(const keel_archive *root, const char *path) {
    bool found = false;
    for (const char *slash = strchr(path, '/'); slash && !found; slash = strchr(slash + 1, '/')) {
        char *folder = keel_copy(path, (size_t)(slash - path));
        found = root->type->find(root, folder).kind == KEEL_ENTRY_FILE;
        free(folder);
    }
    return found;
}

static bool is_protected(const char *root, const char *path) {
    char *full = keel_file_path_on_disk(root, path);
    uv_fs_t request;
    int status = uv_fs_access(NULL, &request, full, W_OK, NULL);
    uv_fs_req_cleanup(&request);
    free(full);
    return status == UV_EACCES || status == UV_EROFS;
}

static const char *why_unwritable(const keel_archive *root, const char *path) {
    if (!root->system_folder) return "it is inside a pack";
    keel_entry entry = root->type->find(root, path);
    if (entry.denied) return "the system denies access to it";
    if (entry.kind == KEEL_ENTRY_FOLDER) return "it is a folder";
    if (entry.kind == KEEL_ENTRY_SPECIAL) return "it is a pipe, socket or device";
    if (is_below_a_file(root, path)) return "one of its folders is a file";
    return is_protected(root->system_folder, path) ? "it is write-protected" : NULL;
}

const char *keel_file_place_forbids(const keel_archive *root, const char *path) {
    char *normal = keel_file_path_normalize(path);
    const char *why = keel_same(normal, path) ? why_malformed(path) : outside;
    free(normal);
    if (!why) why = why_unreadable(root, path);
    return why ? why : why_unwritable(root, path);
}

static keel_file_place private_place(const char *why) {
    return (keel_file_place){.read_only = why, .is_private = true};
}

keel_file_place keel_file_place_of(const keel_vfs *vfs, const char *path, keel_arena *arena) {
    char *normal = keel_file_path_normalize(path);
    path = keel_arena_text(arena, normal);
    free(normal);
    if (!path) return private_place(outside);
    const char *why = why_malformed(path);
    if (why || (why = why_private(path))) return private_place(why);

    /* The settings are read before anything is mounted. */
    const keel_archive *root = vfs->mounts.items[0], *holder = root;
    if (!keel_same(path, KEEL_SETTINGS_FILE)) keel_vfs_find(vfs, path, &holder);
    const char *folder = holder == root ? "" : folder_of(vfs, holder);
    if (!folder) {
        return (keel_file_place){.read_only = holder->system_folder ? "it belongs to a mod"
                                                                    : "it is inside a zip"};
    }
    if (*folder) path = keel_arena_format(arena, "%s/%s", folder, path);
    why = why_unreadable(root, path);
    return why ? private_place(why) : (keel_file_place){path, why_unwritable(root, path), false};
}

void keel_file_place_add_names(const keel_vfs *vfs, const char *path, keel_map *names) {
    keel_map_put_text(names, path);
    for (size_t i = 1; i < vfs->mounts.count; i++) {
        const char *name = inside(folder_of(vfs, vfs->mounts.items[i]), path);
        if (name) keel_map_put_text(names, name);
    }
}
