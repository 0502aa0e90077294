/* Replaces and moves several files as one change. Everything that needs space is written first,
 * beside its file. Only renames remain after that, and each has another that undoes it. */
#include "config/edit.h"

#include "base/array.h"
#include "base/diag.h"

#include <uv.h>

typedef struct {
    const char *from, *to;
    const char *undo; /* A copy of what `to` held; NULL for a move, which is moved back. */
} renaming;

typedef struct {
    keel_diag *diag;
    keel_arena strings;
    KEEL_ARRAY(renaming) renamings;
    KEEL_ARRAY(const char *) temporaries;
    KEEL_ARRAY(const char *) new_folders;
} transaction;

/* Ends a call whose only result is its status. */
static int ended(uv_fs_t *request, int status) {
    uv_fs_req_cleanup(request);
    return status;
}

static bool succeeded(transaction *t, int status, const char *path, const char *doing) {
    return status >= 0 ||
           KEEL_FAIL(t->diag, KEEL_IN_FILE(path), "cannot %s: %s", doing, uv_strerror(status));
}

static int write_all(uv_file file, const keel_source *contents) {
    uv_fs_t request;
    for (size_t done = 0; done < contents->size;) {
        uv_buf_t rest =
            uv_buf_init((char *)contents->text + done, (unsigned)(contents->size - done));
        int written = ended(&request, uv_fs_write(NULL, &request, file, &rest, 1, -1, NULL));
        if (written <= 0) return written ? written : UV_EIO;
        done += (size_t)written;
    }
    return ended(&request, uv_fs_fsync(NULL, &request, file, NULL));
}

/* Writes a new file beside `path`, and returns its name. */
static const char *stage(transaction *t, const char *path, const uv_stat_t *like,
                         const keel_source *contents) {
    uv_fs_t request;
    const char *pattern = keel_arena_format(&t->strings, "%s.XXXXXX", path);
    uv_file file = uv_fs_mkstemp(NULL, &request, pattern, NULL);
    const char *name = file < 0 ? NULL : keel_arena_text(&t->strings, request.path);
    if (!succeeded(t, ended(&request, file), path, "write in this file's folder")) return NULL;
    KEEL_PUSH(t->temporaries, name);
    /* Only root may give a file away, and nobody else needs to. */
    ended(&request,
          uv_fs_fchown(NULL, &request, file, (uv_uid_t)like->st_uid, (uv_gid_t)like->st_gid, NULL));
    ended(&request, uv_fs_fchmod(NULL, &request, file, (int)(like->st_mode & 0777), NULL));
    int status = write_all(file, contents);
    int closed = ended(&request, uv_fs_close(NULL, &request, file, NULL));
    return succeeded(t, status < 0 ? status : closed, path, "write this file") ? name : NULL;
}

/* Opens it for writing too, so that a read-only file is refused and not renamed over. */
static bool still_holds(transaction *t, const char *path, const keel_source *expected,
                        uv_stat_t *info) {
    uv_fs_t request;
    uv_file file = ended(&request, uv_fs_open(NULL, &request, path, UV_FS_O_RDWR, 0, NULL));
    if (!succeeded(t, file, path, "change this file")) return false;
    uv_buf_t buffer = uv_buf_init(keel_alloc(expected->size + 1, 1), (unsigned)expected->size + 1);
    int size = ended(&request, uv_fs_read(NULL, &request, file, &buffer, 1, 0, NULL));
    bool same =
        (size_t)size == expected->size && !memcmp(buffer.base, expected->text, expected->size);
    free(buffer.base);
    int status = uv_fs_fstat(NULL, &request, file, NULL);
    *info = request.statbuf;
    uv_fs_req_cleanup(&request);
    ended(&request, uv_fs_close(NULL, &request, file, NULL));
    if (!succeeded(t, size < 0 ? size : status, path, "read this file")) return false;
    return same ||
           KEEL_FAIL(t->diag, KEEL_IN_FILE(path), "this file has changed since it was read");
}

static bool prepare_contents(transaction *t, const keel_file_change *change) {
    uv_fs_t request;
    int status = uv_fs_realpath(NULL, &request, change->path, NULL);
    const char *real = status < 0 ? NULL : keel_arena_text(&t->strings, request.ptr);
    if (!succeeded(t, ended(&request, status), change->path, "find this file")) return false;
    uv_stat_t info;
    if (!still_holds(t, real, change->before, &info)) return false;
    renaming step = {.from = stage(t, real, &info, change->after), .to = real};
    step.undo = step.from ? stage(t, real, &info, change->before) : NULL;
    KEEL_PUSH(t->renamings, step);
    return step.undo != NULL;
}

static uint64_t inode_of(const char *path) {
    uv_fs_t request;
    uint64_t inode = uv_fs_lstat(NULL, &request, path, NULL) < 0 ? 0 : request.statbuf.st_ino;
    uv_fs_req_cleanup(&request);
    return inode;
}

static bool prepare_move(transaction *t, const char *from, const char *to) {
    /* Where case is ignored, a change of case finds the file itself there. */
    uint64_t taken = inode_of(to);
    if (taken && (taken != inode_of(from) || !keel_same_folded(from, to))) {
        return KEEL_FAIL(t->diag, KEEL_IN_FILE(to), "this is there already");
    }
    for (const char *slash = strchr(to + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        const char *folder = keel_arena_copy(&t->strings, to, (size_t)(slash - to));
        if (inode_of(folder)) continue;
        uv_fs_t request;
        int status = ended(&request, uv_fs_mkdir(NULL, &request, folder, 0777, NULL));
        if (!succeeded(t, status, folder, "make this folder")) return false;
        KEEL_PUSH(t->new_folders, folder);
    }
    KEEL_PUSH(t->renamings, (renaming){.from = from, .to = to});
    return true;
}

/* A new file is a move from a temporary, which undoing moves back. */
static bool prepare_new_file(transaction *t, const keel_file_change *change) {
    uv_stat_t info = {.st_mode = 0644, .st_uid = UINT64_MAX, .st_gid = UINT64_MAX};
    if (change->permissions) info.st_mode = (uint64_t)change->permissions;
    const char *staged = stage(t, change->path, &info, change->after);
    return staged && prepare_move(t, staged, change->path);
}

static bool rename_file(transaction *t, const char *from, const char *to, const char *doing) {
    uv_fs_t request;
    return succeeded(t, ended(&request, uv_fs_rename(NULL, &request, from, to, NULL)), to, doing);
}

static bool commit(transaction *t) {
    const renaming *steps = t->renamings.items;
    size_t done = 0;
    while (done < t->renamings.count &&
           rename_file(t, steps[done].from, steps[done].to, "put this file in place")) {
        done++;
    }
    if (done == t->renamings.count) return true;
    while (done--) {
        renaming step = steps[done];
        rename_file(t, step.undo ? step.undo : step.to, step.undo ? step.to : step.from,
                    "put this file back");
    }
    return false;
}

bool keel_edit_files(const keel_file_change *changes, size_t count, keel_diag *diag) {
    transaction t = {.diag = diag};
    bool good = true;
    for (const keel_file_change *change = changes; good && change < changes + count; change++) {
        if (change->after)
            good = (change->before ? prepare_contents : prepare_new_file)(&t, change);
        if (good && change->moved_to) good = prepare_move(&t, change->path, change->moved_to);
    }
    good = good && commit(&t);

    uv_fs_t request;
    for (size_t i = 0; i < t.temporaries.count; i++) {
        ended(&request, uv_fs_unlink(NULL, &request, t.temporaries.items[i], NULL));
    }
    for (size_t i = t.new_folders.count; !good && i-- > 0;) {
        ended(&request, uv_fs_rmdir(NULL, &request, t.new_folders.items[i], NULL));
    }
    KEEL_ARRAY_FREE(t.renamings);
    KEEL_ARRAY_FREE(t.temporaries);
    KEEL_ARRAY_FREE(t.new_folders);
    keel_arena_free(&t.strings);
    return good;
}
