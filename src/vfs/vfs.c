/* Finding and reading files in the mounts. */
#include "base/diag.h"
#include "base/text.h"
#include "vfs/archive.h"
#include "vfs/bytes.h"
#include "vfs/mapping.h"
#include "vfs/path.h"
#include "vfs/spelling.h"

#include <inttypes.h>

keel_entry keel_vfs_find(const keel_vfs *vfs, const char *path, const keel_archive **holder) {
    for (size_t i = vfs->mounts.count; i-- > 0;) {
        const keel_archive *archive = vfs->mounts.items[i];
        keel_entry entry = archive->type->find(archive, path);
        if (entry.kind == KEEL_ENTRY_MISSING && !entry.denied) continue;
        if (holder) *holder = archive;
        return entry;
    }
    return (keel_entry){0};
}

char *keel_vfs_normalize(const char *path, keel_location where, keel_diag *diag) {
    if (!path) {
        keel_report(diag, KEEL_ERROR, where, "a file is asked for by its path, not by NULL");
        return NULL;
    }
    char *normal = keel_file_path_normalize(path);
    if (normal) return normal;
    keel_report(diag, KEEL_ERROR, where, "\"%s\" %s", path,
                keel_file_path_is_absolute(path)
                    ? "is an absolute path; write it relative to the project folder"
                    : "is outside the project; paths start at the project folder");
    return NULL;
}

keel_entry keel_vfs_info(const keel_vfs *vfs, const char *path) {
    if (!KEEL_GIVEN(KEEL_STDERR, path, "path")) return (keel_entry){0};
    char *normal = keel_file_path_normalize(path);
    keel_entry entry = normal ? keel_vfs_find(vfs, normal, NULL) : (keel_entry){0};
    free(normal);
    return entry;
}

/* A zip that may hold `path` under a name that was misread, or NULL. */
static const char *suspect_zip(const keel_vfs *vfs, const char *path) {
    while (*path && (unsigned char)*path < 0x80) path++;
    for (size_t i = 0; *path && i < vfs->mounts.count; i++) {
        if (vfs->mounts.items[i]->legacy_zip) return vfs->mounts.items[i]->legacy_zip;
    }
    return NULL;
}

static void report_missing(const keel_vfs *vfs, const char *path, keel_location where,
                           keel_diag *diag) {
    const char *zip = suspect_zip(vfs, path);
    char *meant = !zip && keel_diag_wants_guess(diag) ? keel_vfs_guess(vfs, path) : NULL;
    if (zip)
        keel_report(diag, KEEL_ERROR, where,
                    "there is no file \"%s\"; \"%s\" has names that are not Unicode, so zip it "
                    "again with names in UTF-8",
                    path, zip);
    else if (meant)
        keel_report(diag, KEEL_ERROR, where, "there is no file \"%s\"%s; did you mean \"%s\"?",
                    path, keel_same_folded(path, meant) ? " (letter case matters)" : "", meant);
    else
        keel_report(diag, KEEL_ERROR, where, "there is no file \"%s\"", path);
    free(meant);
}

static bool check_is_file(const keel_vfs *vfs, const char *path, keel_entry entry,
                          keel_location where, keel_diag *diag) {
    if (entry.kind == KEEL_ENTRY_FILE) return true;
    if (!diag) return false;
    if (!*path) return KEEL_FAIL(diag, where, "the path names no file");
    if (entry.denied) return KEEL_FAIL(diag, where, "cannot read \"%s\": %s", path, entry.denied);
    if (entry.kind == KEEL_ENTRY_FOLDER)
        return KEEL_FAIL(diag, where, "\"%s\" is a folder, not a file", path);
    if (entry.kind == KEEL_ENTRY_SPECIAL)
        return KEEL_FAIL(diag, where, "\"%s\" is a pipe, socket or device, not a file", path);
    report_missing(vfs, path, where, diag);
    return false;
}

bool keel_vfs_exists(const keel_vfs *vfs, const char *path, keel_location where, keel_diag *diag) {
    char *normal = keel_vfs_normalize(path, where, diag);
    bool exists =
        normal && check_is_file(vfs, normal, keel_vfs_find(vfs, normal, NULL), where, diag);
    free(normal);
    return exists;
}

static keel_bytes *map_if_large(const keel_archive *archive, const char *path, size_t size) {
    if (!archive->system_folder || archive->beneath || size < KEEL_WORTH_MAPPING) return NULL;
    char *full = keel_file_path_on_disk(archive->system_folder, path);
    keel_bytes *bytes = keel_bytes_map(full, size);
    free(full);
    return bytes;
}

static keel_bytes *read_normal(const keel_vfs *vfs, const char *path, keel_size_limit limit,
                               keel_location where, keel_diag *diag) {
    const keel_archive *archive = vfs->mounts.items[0];
    keel_entry entry = keel_vfs_find(vfs, path, &archive);
    if (!check_is_file(vfs, path, entry, where, diag)) return NULL;
    if (entry.size > limit.bytes) {
        keel_report(diag, KEEL_ERROR, where,
                    "\"%s\" is too large: it has %" PRIu64 " bytes, and the limit is %s", path,
                    entry.size, limit.words);
        return NULL;
    }

    keel_bytes *bytes = map_if_large(archive, path, (size_t)entry.size);
    if (bytes) return bytes;
    bytes = keel_bytes_create((size_t)entry.size);
    keel_reason reason;
    const char *failure =
        archive->type->read(archive, path, (void *)bytes->data, &bytes->size, &reason);
    if (!failure) return bytes;
    keel_report(diag, KEEL_ERROR, where, "cannot read \"%s\": %s", path, failure);
    keel_release(bytes);
    return NULL;
}

keel_bytes *keel_vfs_read(const keel_vfs *vfs, const char *path, keel_location where,
                          keel_diag *diag) {
    return keel_vfs_read_within(vfs, path, KEEL_FILE_LIMIT, where, diag);
}

keel_bytes *keel_vfs_read_within(const keel_vfs *vfs, const char *path, keel_size_limit limit,
                                 keel_location where, keel_diag *diag) {
    char *normal = keel_vfs_normalize(path, where, diag);
    keel_bytes *bytes = normal ? read_normal(vfs, normal, limit, where, diag) : NULL;
    free(normal);
    return bytes;
}

keel_stream *keel_vfs_stream(const keel_vfs *vfs, const char *path, keel_location where,
                             keel_diag *diag) {
    char *normal = keel_vfs_normalize(path, where, diag);
    if (!normal) return NULL;
    const keel_archive *archive = NULL;
    keel_entry entry = keel_vfs_find(vfs, normal, &archive);
    keel_stream *stream = check_is_file(vfs, normal, entry, where, diag)
                              ? keel_archive_stream(archive, normal, entry.size)
                              : NULL;
    free(normal);
    return stream;
}
