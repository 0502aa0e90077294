/* Finding the file that a wrong path was meant to name. */
#include "base/text.h"
#include "vfs/archive.h"
#include "vfs/path.h"

/* A hint is not worth crawling a whole disk for. */
enum { SEARCH_BUDGET = 5000 };

typedef struct name_search {
    keel_guess guess;
    keel_arena names;
    const char *same_stem; /* A name that differs only in its extension. */
} name_search;

static size_t stem_size(const char *name) {
    const char *dot = strrchr(name, '.');
    return dot ? (size_t)(dot - name) : strlen(name);
}

static void offer(void *user, const char *name) {
    name_search *search = user;
    if (name[0] == '.') return;
    name = keel_arena_text(&search->names, name);
    keel_guess_offer(&search->guess, name);
    size_t stem = stem_size(name);
    if (stem == stem_size(search->guess.word) && memcmp(name, search->guess.word, stem) == 0)
        search->same_stem = name;
}

/* The path of what is in `folder` and most like `name`, or NULL. */
static char *nearest_in(const keel_vfs *vfs, const char *folder, const char *name) {
    char *path = keel_file_path_join(folder, name);
    if (keel_vfs_find(vfs, path, NULL).kind != KEEL_ENTRY_MISSING) return path;
    free(path);

    name_search search = {.guess.word = name};
    for (size_t i = 0; i < vfs->mounts.count; i++)
        vfs->mounts.items[i]->type->list(vfs->mounts.items[i], folder, offer, &search);
    const char *best = search.guess.best ? search.guess.best : search.same_stem;
    path = best ? keel_file_path_join(folder, best) : NULL;
    keel_arena_free(&search.names);
    return path;
}

/* Mends the path one name at a time. */
static char *respell(const keel_vfs *vfs, const char *path) {
    char *mended = keel_copy_text("");
    while (mended && *path) {
        size_t length = strcspn(path, "/");
        char *name = keel_copy(path, length);
        char *longer = nearest_in(vfs, mended, name);
        free(name);
        free(mended);
        mended = longer;
        path += length + (path[length] == '/');
    }
    if (mended && keel_vfs_find(vfs, mended, NULL).kind == KEEL_ENTRY_FILE) return mended;
    free(mended);
    return NULL;
}

static char *find_elsewhere(const keel_vfs *vfs, const char *name) {
    keel_paths *files = keel_vfs_list_some(vfs, "", SEARCH_BUDGET);
    char *found = NULL;
    for (size_t i = 0; i < files->count && !found; i++)
        if (keel_same_folded(keel_file_path_name(files->items[i]), name))
            found = keel_copy_text(files->items[i]);
    keel_release(files);
    return found;
}

char *keel_vfs_guess(const keel_vfs *vfs, const char *path) {
    char *meant = respell(vfs, path);
    return meant ? meant : find_elsewhere(vfs, keel_file_path_name(path));
}
