#include "vfs/replace.h"

#include "base/map.h"

#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40, MOST_DRAFTS = 1000 };

/* To the system, a backslash is part of a name. */
static const char *last_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static const char *beside(keel_arena *arena, const char *path, const char *name) {
    return keel_arena_format(arena, "%.*s%s", (int)(last_name(path) - path), path, name);
}

/* /dev/stdout leads there. It is a file that is open already, perhaps to be added to. */
static bool names_a_descriptor(keel_arena *arena, const char *path) {
    const char *folder = keel_disk_resolve(arena, beside(arena, path, "."));
    return folder && keel_starts_with(folder, "/proc/");
}

const char *keel_file_target(keel_arena *arena, const char *path) {
    for (int i = 0; i < MOST_LINKS; i++) {
        uv_fs_t request;
        bool is_link = uv_fs_readlink(NULL, &request, path, NULL) == 0;
        const char *next = is_link ? keel_arena_text(arena, request.ptr) : NULL;
        uv_fs_req_cleanup(&request);
        if (!next || names_a_descriptor(arena, path)) break;
        path = *next == '/' ? next : beside(arena, path, next);
    }
    return path;
}

/* With a dot, so that no listing, pack or watcher sees it. */
const char *keel_file_draft_name(keel_arena *arena, const char *target, const char *ending) {
    uint64_t hash = keel_hash_text(0, last_name(target));
    return beside(arena, target, keel_arena_format(arena, ".keel-%016" PRIx64 "-%s", hash, ending));
}

void keel_file_take_after(uv_file file, const char *target) {
    uv_stat_t old;
    if (keel_disk_status(target, &old) || !S_ISREG(old.st_mode)) return;
    /* Only root may give a file away, but anyone may choose among their own groups. */
    uv_fs_t request;
    if (KEEL_FS(fchown, &request, file, (uv_uid_t)old.st_uid, (uv_gid_t)old.st_gid))
        KEEL_FS(fchown, &request, file, (uv_uid_t)-1, (uv_gid_t)old.st_gid);
    KEEL_FS(fchmod, &request, file, (int)(old.st_mode & 0777));
}

int keel_file_protection(const char *target) {
    uv_stat_t status;
    int failure = keel_disk_status(target, &status);
    if (failure) return failure == UV_ENOENT ? 0 : failure;
    uv_fs_t request;
    return S_ISDIR(status.st_mode) ? UV_EISDIR : KEEL_FS(access, &request, target, W_OK);
}

/* A writer holds a lock on its draft, so one with no lock was left by a killed process. */
static bool remove_if_abandoned(const char *draft) {
    uv_fs_t request;
    uv_file lock = keel_disk_lock(draft, false);
    bool removed = lock >= 0 && !KEEL_FS(unlink, &request, draft);
    keel_disk_close(lock);
    return removed;
}

static int make_draft(keel_output *out) {
    for (int number = 0, tries = 0; tries < MOST_DRAFTS; tries++) {
        const char *draft = keel_file_draft_name(&out->strings, out->target,
                                                 keel_arena_format(&out->strings, "%d", number));
        uv_file file = keel_disk_create_locked(draft);
        if (file >= 0) out->draft = draft;
        if (file != UV_EEXIST) return file;
        number += !remove_if_abandoned(draft);
    }
    return UV_EBUSY;
}

/* Finds the target, and says why it may not be written. */
static int aim(keel_output *out, const char *path, unsigned flags) {
    *out = (keel_output){.flags = flags, .file = -1, .is_plain = true};
    out->path = out->target = keel_arena_text(&out->strings, path);
    if (flags & KEEL_WRITE_OWN) return 0;
    out->target = keel_file_target(&out->strings, out->path);
    uv_stat_t status;
    out->replaces = !keel_disk_status(out->target, &status);
    out->is_plain = !out->replaces ||
                    (S_ISREG(status.st_mode) && !names_a_descriptor(&out->strings, out->target));
    return *path ? keel_file_protection(out->target) : UV_ENOENT;
}

bool keel_output_open(keel_output *out, const char *path, unsigned flags) {
    out->failure = aim(out, path, flags);
    if (out->failure) return false;
    uv_fs_t request;
    out->file = out->is_plain ? make_draft(out)
                              : KEEL_FS(open, &request, path, UV_FS_O_WRONLY | UV_FS_O_APPEND, 0);
    out->failure = KEEL_MIN(out->file, 0);
    if (out->draft && out->replaces) keel_file_take_after(out->file, out->target);
    return !out->failure;
}

static int put_in_place(keel_output *out) {
    uv_fs_t request;
    int failure = KEEL_FS(rename, &request, out->draft, out->target);
    if (!failure) out->draft = NULL;
    return failure;
}

bool keel_output_write(keel_output *out, const void *bytes, size_t size) {
    if (!out->failure) out->failure = keel_disk_append(out->file, bytes, size);
    if (!out->failure) out->size += (int64_t)size;
    return !out->failure;
}

/* NAME~ may be an editor's backup, or all that a killed run left of an earlier file. */
static const char *spare_name(keel_output *out) {
    const char *name = keel_arena_format(&out->strings, "%s~", out->target);
    for (int number = 2; keel_disk_inode(name); number++)
        name = keel_arena_format(&out->strings, "%s.%d~", out->target, number);
    bool fits = keel_file_protection(name) != UV_ENAMETOOLONG;
    return fits ? name : keel_file_draft_name(&out->strings, out->target, "old");
}

void keel_output_show(keel_output *out) {
    if (out->failure || !out->draft) return;
    if (out->replaces) {
        const char *earlier = spare_name(out);
        uv_fs_t request;
        out->failure = KEEL_FS(rename, &request, out->target, earlier);
        if (!out->failure) out->earlier = earlier;
    }
    if (!out->failure) out->failure = put_in_place(out);
}

static int complete(keel_output *out) {
    if (!out->is_plain) return 0;
    uv_fs_t request;
    bool durably = out->flags & KEEL_WRITE_DURABLY;
    int failure = durably || out->replaces ? KEEL_FS(fsync, &request, out->file) : 0;
    /* A network's disk may say that it is full only at a close, and this one keeps the lock. */
    if (!failure) failure = keel_disk_close(dup(out->file));
    if (!failure && out->draft) failure = put_in_place(out);
    if (failure) return failure;
    if (durably) keel_disk_flush(beside(&out->strings, out->target, ".")); /* Not every disk can. */
    if (out->earlier) KEEL_FS(unlink, &request, out->earlier);
    return 0;
}

static void take_back(keel_output *out) {
    uv_fs_t request;
    if (out->earlier) KEEL_FS(rename, &request, out->earlier, out->target);
    if (out->draft) {
        KEEL_FS(unlink, &request, out->draft);
    } else if (out->is_plain && out->file >= 0) {
        KEEL_FS(ftruncate, &request, out->file, out->size);
    }
}

bool keel_output_close(keel_output *out, keel_diag *diag) {
    if (!out->path) return true;
    bool gives_way = out->gives_way && out->replaces;
    int failure = out->failure || gives_way ? out->failure : complete(out);
    if (failure || gives_way) take_back(out);
    keel_disk_close(out->file);
    keel_disk_wrote(out->path, failure, diag);
    keel_arena_free(&out->strings);
    *out = (keel_output){.failure = failure};
    return !failure;
}

bool keel_file_replace(const char *path, const void *bytes, size_t size, unsigned flags,
                       keel_diag *diag) {
    keel_output out;
    keel_output_open(&out, path, flags);
    keel_output_write(&out, bytes, size);
    return keel_output_close(&out, diag);
}

static bool pour(const char *made, const char *pipe, keel_diag *diag) {
    keel_text text = {0};
    bool poured = keel_disk_wrote(pipe, keel_disk_read(made, &text), diag) &&
                  keel_file_replace(pipe, text.bytes, text.size, 0, diag);
    keel_text_free(&text);
    keel_disk_remove(made);
    return poured;
}

bool keel_file_adopt(const char *made, const char *path, keel_diag *diag) {
    keel_output out;
    uv_fs_t request;
    out.failure = aim(&out, path, KEEL_WRITE_DURABLY);
    if (!out.failure && !out.is_plain) {
        keel_arena_free(&out.strings);
        return pour(made, path, diag);
    }
    out.draft = made;
    out.file = KEEL_FS(open, &request, made, UV_FS_O_RDONLY, 0);
    if (!out.failure) out.failure = KEEL_MIN(out.file, 0);
    if (!out.failure) keel_file_take_after(out.file, out.target);
    return keel_output_close(&out, diag);
}

bool keel_file_can_replace(const char *path, keel_diag *diag) {
    keel_output out;
    uv_fs_t request;
    int failure = aim(&out, path, 0);
    if (!failure && out.is_plain)
        failure = KEEL_FS(access, &request, beside(&out.strings, out.target, "."), W_OK);
    keel_arena_free(&out.strings);
    return keel_disk_wrote(path, failure, diag);
}
