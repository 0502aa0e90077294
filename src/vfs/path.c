#include "vfs/path.h"

#include "base/accents.h"
#include "base/memory.h"
#include "base/text.h"

#include <stdlib.h>

static const char separators[] = "/\\";

static bool is_separator(char c) { return c == '/' || c == '\\'; }

bool keel_file_path_is_absolute(const char *path) {
    if (is_separator(path[0])) return true;
    bool letter = (path[0] >= 'a' && path[0] <= 'z') || (path[0] >= 'A' && path[0] <= 'Z');
    return letter && path[1] == ':' && is_separator(path[2]);
}

static size_t without_last_name(const char *path, size_t size) {
    while (size > 0 && !is_separator(path[size - 1])) size--;
    return size > 0 ? size - 1 : 0;
}

static char *without_dots(const char *path) {
    if (keel_file_path_is_absolute(path)) return NULL;
    char *normal = keel_alloc(strlen(path) + 1, 1);
    size_t size = 0;
    while (*path) {
        size_t length = strcspn(path, separators);
        if (length == 2 && path[0] == '.' && path[1] == '.') {
            if (size == 0) {
                free(normal);
                return NULL;
            }
            size = without_last_name(normal, size);
        } else if (length != 1 || path[0] != '.') {
            if (size > 0) normal[size++] = '/';
            memcpy(normal + size, path, length);
            size += length;
        }
        path += length;
        path += strspn(path, separators);
    }
    normal[size] = '\0';
    if (!keel_file_path_is_absolute(normal)) return normal;
    free(normal); /* `./C:/a` has come to name a drive. */
    return NULL;
}

char *keel_file_path_normalize(const char *path) {
    char *normal = without_dots(path), *composed = keel_compose(normal);
    if (!composed) return normal;
    free(normal);
    normal = without_dots(composed); /* A Kelvin sign may have become a drive's K. */
    free(composed);
    return normal;
}

char *keel_file_path_join(const char *folder, const char *path) {
    keel_text joined = {0};
    keel_text_format(&joined, "%s%s%s", folder, *folder && *path ? "/" : "", path);
    return joined.bytes;
}

char *keel_file_path_folder(const char *path) {
    return keel_copy(path, without_last_name(path, strlen(path)));
}

const char *keel_file_path_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && !is_separator(name[-1])) name--;
    return name;
}

bool keel_file_path_has_name(const char *path, const char *name) {
    size_t size = strlen(name);
    for (const char *at = strstr(path, name); at; at = strstr(at + 1, name))
        if ((at == path || at[-1] == '/') && (at[size] == '/' || !at[size])) return true;
    return false;
}
