#include "vfs/spelling.h"

#include "base/accents.h"
#include "base/text.h"
#include "vfs/path.h"

#include <stdlib.h>
#include <uv.h>

static bool is_there(const char *folder, const char *name) {
    char *full = keel_file_path_join(folder, name);
    uv_fs_t request;
    bool there = uv_fs_lstat(NULL, &request, full, NULL) == 0;
    uv_fs_req_cleanup(&request);
    free(full);
    return there;
}

static char *search(const char *folder, const char *name) {
    uv_fs_t request;
    uv_dirent_t entry;
    char *found = NULL;
    if (uv_fs_scandir(NULL, &request, folder, 0, NULL) > 0)
        while (uv_fs_scandir_next(&request, &entry) == 0)
            if (!found && keel_same_composed(entry.name, name)) found = keel_copy_text(entry.name);
    uv_fs_req_cleanup(&request);
    return found;
}

/* The other spelling that `folder` has for `name`, or NULL. Only one that is partly composed takes
 * a search. */
static char *respell(const char *folder, const char *name) {
    char *apart = keel_decompose(name);
    bool differs = apart && !is_there(folder, name);
    if (differs && is_there(folder, apart)) return apart;
    free(apart);
    return differs ? search(folder, name) : NULL;
}

char *keel_file_path_on_disk(const char *folder, const char *path) {
    char *full = keel_file_path_join(folder, path);
    keel_text spelt = {0};
    keel_text_add(&spelt, "");
    for (const char *at = full; *at;) {
        size_t size = *at == '/' ? 1 : strcspn(at, "/");
        char *name = keel_copy(at, size), *other = respell(spelt.size ? spelt.bytes : ".", name);
        keel_text_add(&spelt, other ? other : name);
        free(other);
        free(name);
        at += size;
    }
    free(full);
    return spelt.bytes;
}

const char *keel_arena_path_on_disk(keel_arena *arena, const char *folder, const char *path) {
    char *full = keel_file_path_on_disk(folder, path);
    const char *kept = keel_arena_text(arena, full);
    free(full);
    return kept;
}
