/* Files by system path. A call that returns an int gives 0, or a libuv error. */
#ifndef KEEL_VFS_DISK_H
#define KEEL_VFS_DISK_H

#include "base/memory.h"
#include "base/text.h"

#include <uv.h>

/* A file that is compiled into Keel; see keel_embed_table. */
typedef struct keel_embedded {
    const char *path, *text;
} keel_embedded;

/* One of libuv's calls whose only result is a number: KEEL_FS(unlink, &request, path). */
#define KEEL_FS(call, request, ...) \
    keel_disk_result(request, uv_fs_##call(NULL, request, __VA_ARGS__, NULL))
int keel_disk_result(uv_fs_t *request, int result);

/* Whether `failure` is 0. If not, it reports that the file cannot be written, and why. */
bool keel_disk_wrote(const char *path, int failure, keel_diag *diag);

/* The absolute path with no links in it, or NULL if there is no such file. */
const char *keel_disk_resolve(keel_arena *arena, const char *path);

/* The folder that really holds the running program, or "." if the system does not say. */
const char *keel_disk_program_folder(keel_arena *arena);

int keel_disk_status(const char *path, uv_stat_t *status);

/* Of a link itself, and not of what it leads to. 0 if nothing has this name. */
uint64_t keel_disk_inode(const char *path);

/* Replaces what `text` holds. */
int keel_disk_read(const char *path, keel_text *text);

/* The same, but it gives only the start of a file that does not begin with `mark`: enough to refuse
 * it by, however large it is. */
int keel_disk_read_marked(const char *path, const char *mark, keel_text *text);

/* Makes the folders on the way too. One that is there already is no error. */
int keel_disk_make_folder(const char *path);

/* Makes a folder whose name is `prefix` and six characters that no other there has. */
int keel_disk_make_unique_folder(keel_arena *arena, const char *prefix, const char **path);

/* These write in place, which suits only a scratch folder: see replace.h. They make the folders on
 * the way too. */
int keel_disk_write(const char *path, const char *text);
int keel_disk_write_bytes(const char *path, const void *bytes, size_t size);

int keel_disk_append(uv_file file, const void *bytes, size_t size);
int keel_disk_close(uv_file file); /* Accepts a libuv error. */

/* Waits until a file, or a folder's names, would outlast a power cut. */
int keel_disk_flush(const char *path);

/* These give an open file, whose lock ends when it is closed or the process ends, or a libuv error.
 * The first takes a file or folder, but no link; it gives UV_ENOENT too if the last holder removed
 * it. The second makes a file to write, or gives UV_EEXIST. */
uv_file keel_disk_lock(const char *path, bool waits);
uv_file keel_disk_create_locked(const char *path);

/* Replaces `to` in one step, so that a reader finds the old file or the new. */
int keel_disk_move(const char *from, const char *to);

/* Sets its time of modification to now. */
int keel_disk_touch(const char *path);

typedef void keel_disk_visitor(void *user, const char *path);

/* Visits what is directly inside `folder`. */
int keel_disk_visit(const char *folder, keel_disk_visitor *visit, void *user);

/* Removes a file, or a folder and all in it, as far as it can. Links are not followed. */
void keel_disk_remove(const char *path);

#endif
