/* Files by system path. A call that returns an int gives 0, or a libuv error. */
#ifndef KEEL_APP_MODULE_DISK_H
#define KEEL_APP_MODULE_DISK_H

#include "base/memory.h"
#include "base/text.h"

#include <uv.h>

/* A file that is compiled into Keel; see keel_embed_table. */
typedef struct keel_embedded {
    const char *path, *text;
} keel_embedded;

/* The absolute path with no links in it, or NULL if there is no such file. */
const char *keel_disk_resolve(keel_arena *arena, const char *path);

/* The folder that really holds the running program, or "." if the system does not say. */
const char *keel_disk_program_folder(keel_arena *arena);

int keel_disk_status(const char *path, uv_stat_t *status);

/* Replaces what `text` holds. */
int keel_disk_read(const char *path, keel_text *text);

/* Makes the folders on the way too. One that is there already is no error. */
int keel_disk_make_folder(const char *path);

/* Makes a folder whose name is `prefix` and six characters that no other there has. */
int keel_disk_make_unique_folder(keel_arena *arena, const char *prefix, const char **path);

/* Makes the folders on the way too. */
int keel_disk_write(const char *path, const char *text);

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
