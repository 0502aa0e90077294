/* Finding files by pattern. Each level goes back only to its latest star, so none takes long. */
#include "base/diag.h"
#include "base/letters.h"
#include "vfs/archive.h"
#include "vfs/path.h"
#include "vfs/paths.h"

static bool ends_name(char c) { return c == '/' || c == '\0'; }

static const char *next_character(const char *text) {
    do text++;
    while (keel_continues_letter(*text));
    return text;
}

static const char *next_name(const char *path) {
    path += strcspn(path, "/");
    return path + (*path == '/');
}

/* Compares the first name of each. */
static bool name_fits(const char *pattern, const char *name) {
    const char *after_star = NULL, *resume = NULL;
    while (!ends_name(*name)) {
        if (*pattern == '*') {
            after_star = ++pattern;
            resume = name;
        } else if (*pattern == '?' || *pattern == *name) {
            name = *pattern++ == '?' ? next_character(name) : name + 1;
        } else if (after_star) {
            pattern = after_star;
            name = resume = next_character(resume);
        } else {
            return false;
        }
    }
    return ends_name(pattern[strspn(pattern, "*")]);
}

static bool path_fits(const char *pattern, const char *path) {
    const char *after_stars = NULL, *resume = NULL;
    while (*path) {
        if (strncmp(pattern, "**", 2) == 0 && ends_name(pattern[2])) {
            pattern = after_stars = next_name(pattern);
            resume = path;
        } else if (name_fits(pattern, path)) {
            pattern = next_name(pattern);
            path = next_name(path);
        } else if (after_stars) {
            pattern = after_stars;
            path = resume = next_name(resume);
        } else {
            return false;
        }
    }
    return !*pattern;
}

keel_paths *keel_vfs_match(const keel_vfs *vfs, const char *pattern) {
    if (!KEEL_GIVEN(KEEL_STDERR, pattern, "pattern")) return NULL;
    keel_map found = {0};
    char *normal = keel_file_path_normalize(pattern);
    if (!normal) return keel_paths_take(&found);
    char *fixed = keel_copy(normal, strcspn(normal, "*?"));
    char *folder = keel_file_path_folder(fixed);
    keel_paths *files = keel_vfs_list(vfs, folder);
    bool anywhere = !strpbrk(pattern, "/\\");
    for (size_t i = 0; i < files->count; i++) {
        const char *path = files->items[i];
        if (path_fits(normal, anywhere ? keel_file_path_name(path) : path))
            keel_map_put_text(&found, path);
    }
    keel_release(files);
    free(folder);
    free(fixed);
    free(normal);
    return keel_paths_take(&found);
}
