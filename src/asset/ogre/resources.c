#include "asset/ogre/resources.h"

#include "base/text.h"
#include "vfs/archive.h"
#include "vfs/path.h"

/* Keeps a mesh that is opened in a home folder from searching all of it. */
enum { MAX_SEARCHED = 20000 };

static size_t depth_of(const char *path) {
    size_t depth = 0;
    for (; *path; path++) depth += *path == '/';
    return depth;
}

static int compare_nearness(const void *left, const void *right) {
    const char *a = *(const char *const *)left, *b = *(const char *const *)right;
    if (depth_of(a) != depth_of(b)) return depth_of(a) < depth_of(b) ? -1 : 1;
    return strcmp(a, b);
}

static const char *from_model(keel_ogre_resources *resources, const char *path) {
    const char *model = resources->decoding->path;
    size_t common = 0;
    for (size_t i = 0; model[i] && model[i] == path[i]; i++)
        if (model[i] == '/') common = i + 1;
    const char *relative = keel_arena_text(resources->arena, path + common);
    for (size_t up = depth_of(model + common); up > 0; up--)
        relative = keel_arena_format(resources->arena, "../%s", relative);
    return relative;
}

void keel_ogre_list(keel_ogre_resources *resources) {
    if (resources->listed) return;
    resources->listed = true;
    keel_paths *all = keel_vfs_list_some(resources->decoding->vfs, "", MAX_SEARCHED);
    for (size_t i = 0; i < all->count; i++)
        KEEL_PUSH(resources->files, from_model(resources, all->items[i]));
    if (all->count)
        qsort((void *)resources->files.items, all->count, sizeof(char *), compare_nearness);
    keel_release(all);
}

const char *keel_ogre_locate(keel_ogre_resources *resources, const char *name) {
    if (keel_decoding_finds(resources->decoding, name)) return name;
    keel_ogre_list(resources);
    /* Files made on Windows often name one another in the wrong case. */
    const char *wanted = keel_file_path_name(name), *folded = NULL;
    for (size_t i = 0; i < resources->files.count; i++) {
        const char *path = resources->files.items[i];
        if (keel_same(keel_file_path_name(path), wanted)) return path;
        if (!folded && keel_same_folded(keel_file_path_name(path), wanted)) folded = path;
    }
    return folded ? folded : name;
}

void keel_ogre_resources_free(keel_ogre_resources *resources) {
    KEEL_ARRAY_FREE(resources->files);
    keel_map_free(&resources->scripts);
}
