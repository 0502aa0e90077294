#include "fuzz/bundle.h"

#include "base/array.h"

static const char mark[] = "\n==> ";

void bundle_add(keel_text *bundle, const char *path, const void *bytes, size_t size) {
    keel_text_format(bundle, "%s%s\n", mark, path);
    keel_text_add_bytes(bundle, bytes, size);
}

void bundle_add_text(keel_text *bundle, const char *path, const char *text) {
    bundle_add(bundle, path, text, strlen(text));
}

keel_vfs *bundle_open(const uint8_t *bytes, size_t size, const char *first_path) {
    KEEL_ARRAY(keel_memory_file) files = {0};
    keel_arena arena = {0};
    const uint8_t *at = bytes, *end = bytes + size;
    for (const char *path = first_path; path;) {
        const uint8_t *next = memmem(at, (size_t)(end - at), mark, strlen(mark));
        KEEL_PUSH(files, (keel_memory_file){path, at, (size_t)((next ? next : end) - at)});
        const uint8_t *name = next ? next + strlen(mark) : end;
        const uint8_t *feed = memchr(name, '\n', (size_t)(end - name));
        path = feed ? keel_arena_copy(&arena, name, (size_t)(feed - name)) : NULL;
        if (feed) at = feed + 1;
    }
    keel_archive *archive = keel_memory_archive_create(files.items, files.count);
    keel_vfs *vfs = keel_vfs_create(archive);
    keel_release(archive);
    keel_arena_free(&arena);
    KEEL_ARRAY_FREE(files);
    return vfs;
}
