#include "editor/drafts/overlay.h"

#include "base/diag.h"
#include "vfs/bytes.h"
#include "vfs/disk.h"
#include "vfs/path.h"
#include "vfs/spelling.h"

#include <inttypes.h>

typedef struct layers {
    keel_archive *disk;
    keel_map drafts;
    keel_map permissions;
    keel_arena arena; /* Holds those. */
    uint64_t versions;
} layers;

bool keel_bytes_equal(const keel_bytes *a, const keel_bytes *b) {
    return a == b || (a && b && a->size == b->size && memcmp(a->data, b->data, a->size) == 0);
}

keel_stamp keel_bytes_stamp(const keel_bytes *bytes) {
    keel_stamp stamp;
    snprintf(stamp.text, sizeof stamp.text, "%016" PRIx64,
             bytes ? keel_hash_bytes(1, bytes->data, bytes->size) : 0);
    return stamp;
}

bool keel_archive_load(const keel_archive *archive, const char *path, keel_bytes **bytes,
                       keel_diag *diag) {
    *bytes = NULL;
    keel_entry entry = archive->type->find(archive, path);
    if (entry.kind == KEEL_ENTRY_MISSING && !entry.denied) return true;
    keel_reason reason;
    const char *failure = entry.denied                      ? entry.denied
                          : entry.kind != KEEL_ENTRY_FILE   ? "it is not a file"
                          : entry.size > KEEL_MAX_FILE_SIZE ? "it is larger than the limit of 1 GiB"
                                                            : NULL;
    if (!failure) {
        keel_bytes *read = keel_bytes_create((size_t)entry.size);
        failure = archive->type->read(archive, path, (void *)read->data, &read->size, &reason);
        if (!failure) *bytes = keel_retain(read);
        keel_release(read);
    }
    return !failure || KEEL_FAIL(diag, KEEL_IN_FILE(path), "cannot read it: %s", failure);
}

/* The rest of the path of a draft that is a file somewhere below `folder`; else NULL. */
static const char *below(const keel_map_entry *entry, const char *folder) {
    size_t size = strlen(folder);
    if (!((const keel_draft *)entry->value)->now) return NULL;
    if (!size) return entry->key;
    bool inside = strncmp(entry->key, folder, size) == 0 && entry->key[size] == '/';
    return inside ? entry->key + size + 1 : NULL;
}

static keel_entry find(const keel_archive *archive, const char *path) {
    const layers *in = archive->state;
    const keel_draft *draft = keel_map_get_text(&in->drafts, path);
    if (draft && draft->now) {
        return (keel_entry){
            .kind = KEEL_ENTRY_FILE, .size = draft->now->size, .version = draft->version};
    }
    keel_entry entry = draft ? (keel_entry){0} : in->disk->type->find(in->disk, path);
    if (entry.kind != KEEL_ENTRY_MISSING || entry.denied) return entry;
    for (size_t i = 0; i < in->drafts.count; i++) {
        if (below(&in->drafts.entries[i], path)) return (keel_entry){.kind = KEEL_ENTRY_FOLDER};
    }
    return entry;
}

static const char *read_file(const keel_archive *archive, const char *path, void *data,
                             size_t *size, keel_reason *reason) {
    const layers *in = archive->state;
    const keel_draft *draft = keel_map_get_text(&in->drafts, path);
    if (!draft) return in->disk->type->read(in->disk, path, data, size, reason);
    if (!draft->now) return "it has been deleted in the editor";
    *size = KEEL_MIN(*size, draft->now->size);
    memcpy(data, draft->now->data, *size);
    return NULL;
}

static void gather(void *names, const char *name) { keel_map_put_text(names, name); }

/* A deleted file is still named, and is then found to be missing. */
static void list(const keel_archive *archive, const char *folder, keel_visit_fn *visit,
                 void *context) {
    const layers *in = archive->state;
    keel_map names = {0};
    in->disk->type->list(in->disk, folder, gather, &names);
    for (size_t i = 0; i < in->drafts.count; i++) {
        const char *rest = below(&in->drafts.entries[i], folder);
        if (rest) keel_map_put(&names, rest, strcspn(rest, "/"));
    }
    for (size_t i = 0; i < names.count; i++) visit(context, names.entries[i].key);
    keel_map_free(&names);
}

/* A stream may be read on another thread, so it must not look at the drafts. */
static keel_stream *open_stream(const keel_archive *archive, const char *path) {
    const layers *in = archive->state;
    const keel_draft *draft = keel_map_get_text(&in->drafts, path);
    if (draft)
        return draft->now ? keel_memory_stream_create(draft->now->data, draft->now->size) : NULL;
    return keel_archive_stream(in->disk, path, in->disk->type->find(in->disk, path).size);
}

static void free_draft(keel_draft *draft) {
    if (!draft) return;
    keel_release(draft->base);
    keel_release(draft->now);
    keel_release(draft->theirs);
    free(draft);
}

static void close_layers(void *state) {
    layers *in = state;
    for (size_t i = 0; i < in->drafts.count; i++) free_draft(in->drafts.entries[i].value);
    keel_map_free(&in->drafts);
    keel_map_free(&in->permissions);
    keel_arena_free(&in->arena);
    keel_release(in->disk);
    free(in);
}

keel_archive *keel_overlay_create(keel_archive *disk) {
    static const keel_archive_type type = {find, read_file, list, open_stream, close_layers};
    layers *in = keel_alloc(1, sizeof *in);
    in->disk = keel_retain(disk);
    keel_archive *overlay = keel_archive_create(&type, in);
    overlay->system_folder = keel_copy_text(disk->system_folder);
    overlay->beneath = disk;
    return overlay;
}

keel_map *keel_overlay_drafts(const keel_archive *overlay) {
    return &((layers *)overlay->state)->drafts;
}

int keel_overlay_permissions(const keel_archive *overlay, const char *path) {
    char *full = keel_file_path_on_disk(overlay->system_folder, path);
    uv_stat_t status;
    bool is_there = keel_disk_status(full, &status) == 0;
    free(full);
    const int *noted = keel_map_get_text(&((const layers *)overlay->state)->permissions, path);
    return is_there ? (int)(status.st_mode & 0777) : noted ? *noted : 0;
}

void keel_overlay_note_permissions(keel_archive *overlay, const char *path, int permissions) {
    layers *in = overlay->state;
    keel_map_put_text(&in->permissions, path)->value =
        keel_arena_copy(&in->arena, &permissions, sizeof permissions);
}

void keel_overlay_put(keel_archive *overlay, const char *path, const keel_bytes *base,
                      const keel_bytes *now) {
    layers *in = overlay->state;
    if (keel_bytes_equal(base, now)) {
        free_draft(keel_map_remove_text(&in->drafts, path));
        return;
    }
    keel_draft *draft = keel_alloc(1, sizeof *draft);
    *draft = (keel_draft){.base = keel_retain(base),
                          .now = keel_retain(now),
                          .base_stamp = keel_bytes_stamp(base),
                          .stamp = keel_bytes_stamp(now),
                          .version = ++in->versions,
                          .disk_version = UINT64_MAX};
    keel_map_entry *entry = keel_map_put_text(&in->drafts, path);
    free_draft(entry->value);
    entry->value = draft;
}
