/* The archive whose files are held in memory. */
#include "base/diag.h"
#include "vfs/archive.h"
#include "vfs/tree.h"

typedef struct held_files {
    keel_file_tree tree;
    size_t count;
    void *contents[];
} held_files;

static keel_entry find(const keel_archive *archive, const char *path) {
    const held_files *held = archive->state;
    return keel_file_tree_find(&held->tree, path)->entry;
}

static const char *read_file(const keel_archive *archive, const char *path, void *data,
                             size_t *size, keel_reason *reason) {
    (void)reason;
    const held_files *held = archive->state;
    const keel_file_tree_item *item = keel_file_tree_find(&held->tree, path);
    *size = (size_t)KEEL_MIN(*size, item->entry.size);
    memcpy(data, held->contents[item->index], *size);
    return NULL;
}

static void list(const keel_archive *archive, const char *folder, keel_visit_fn *visit,
                 void *user) {
    const held_files *held = archive->state;
    keel_file_tree_list(&held->tree, folder, visit, user);
}

static void close_files(void *state) {
    held_files *held = state;
    for (size_t i = 0; i < held->count; i++) free(held->contents[i]);
    keel_file_tree_free(&held->tree);
    free(held);
}

keel_archive *keel_memory_archive_create(const keel_memory_file *files, size_t count) {
    for (size_t i = 0; i < count; i++) {
        bool whole = files && files[i].path && (files[i].data || !files[i].size);
        if (!KEEL_GIVEN(KEEL_STDERR, whole, "path or data for a file")) return NULL;
    }
    static const keel_archive_type type = {
        .find = find, .read = read_file, .list = list, .close = close_files};
    held_files *held = keel_alloc(1, sizeof *held + count * sizeof(void *));
    held->count = count;
    for (size_t i = 0; i < count; i++) {
        held->contents[i] = keel_copy(files[i].data, files[i].size);
        keel_file_tree_add(&held->tree, files[i].path, i, files[i].size,
                           keel_hash_bytes(0, held->contents[i], files[i].size));
    }
    return keel_archive_create(&type, held);
}
