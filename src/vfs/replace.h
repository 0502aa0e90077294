/* The one way that a file is written: to a draft beside it, which is then renamed into its place.
 * So a reader finds the old file or the new, never a part. See docs/durability.md. */
#ifndef KEEL_VFS_REPLACE_H
#define KEEL_VFS_REPLACE_H

#include "vfs/disk.h"

/* With none of these, the file is the user's. A symbolic link to it and its permissions are kept, a
 * write-protected one is refused, a pipe or device is written to as it is, and it replaces no file
 * before it is on the disk. */
typedef enum keel_write_flag {
    KEEL_WRITE_OWN = 1,     /* It is in Keel's cache, so whatever has its name is replaced. */
    KEEL_WRITE_DURABLY = 2, /* Once closed, it outlasts a power cut. */
} keel_write_flag;

typedef struct keel_output {
    keel_arena strings;
    const char *path;    /* As it was given; NULL unless it is open. */
    const char *target;  /* Where any links lead. */
    const char *draft;   /* NULL once it is in place. */
    const char *earlier; /* The old file, while this one is shown. */
    unsigned flags;
    uv_file file;
    bool is_plain, replaces;
    bool gives_way; /* Set it, and a close leaves any old file in place, with no failure. */
    int64_t size;
    int failure; /* A libuv error, after which nothing more is written. */
} keel_output;

/* `path` is a system path, in a folder that exists. Whatever these return, it is then closed. */
bool keel_output_open(keel_output *out, const char *path, unsigned flags);
bool keel_output_write(keel_output *out, const void *bytes, size_t size);

/* Puts it in place now, to be read as it grows and to outlast a kill. Until it is closed, the old
 * file has a name that ends in ~. */
void keel_output_show(keel_output *out);

/* Puts it in place. After any failure it reports that, and leaves what was there before; a shown
 * file that replaced none keeps its whole writes. One that was never opened is no failure. */
bool keel_output_close(keel_output *out, keel_diag *diag);

/* All of that for a file that is in memory. */
bool keel_file_replace(const char *path, const void *bytes, size_t size, unsigned flags,
                       keel_diag *diag);

/* The same for one that was made elsewhere on the disk, which is moved. */
bool keel_file_adopt(const char *made, const char *path, keel_diag *diag);

/* Whether the user's file could be written now, with a message if not. It changes nothing. */
bool keel_file_can_replace(const char *path, keel_diag *diag);

/* For changes.c, which places drafts itself. */

/* The file that a write to `path` changes, whether it is there yet or not. */
const char *keel_file_target(keel_arena *arena, const char *path);

/* A hidden name beside `target`, which is the same each time. */
const char *keel_file_draft_name(keel_arena *arena, const char *target, const char *ending);

/* Gives an open file the owner and permissions of `target`, if that is a plain file. */
void keel_file_take_after(uv_file file, const char *target);

/* 0, or why the user's file may not be replaced. */
int keel_file_protection(const char *target);

#endif
