/* The archive that shows unsaved files in place of those of another. */
#ifndef KEEL_EDITOR_DRAFTS_OVERLAY_H
#define KEEL_EDITOR_DRAFTS_OVERLAY_H

#include "base/map.h"
#include "vfs/archive.h"

/* A short text that tells one version of a file from another. */
typedef struct keel_stamp {
    char text[17];
} keel_stamp;

/* Here and in all of this folder, NULL bytes are a file that is not there. */
typedef struct keel_draft {
    keel_bytes *base; /* What the disk held when the two last agreed. */
    keel_bytes *now;
    keel_stamp base_stamp, stamp;
    uint64_t version;      /* Of `now`. */
    uint64_t disk_version; /* As last compared with `base`. */
    bool conflicts;        /* The disk has changed in a way that does not merge. */
    keel_bytes *theirs;    /* Then, what it holds. */
} keel_draft;

/* Retains `disk`. */
keel_archive *keel_overlay_create(keel_archive *disk);

/* Each keel_draft, by its path from the project's folder. */
keel_map *keel_overlay_drafts(const keel_archive *overlay);

/* Retains both. If they are equal, there is then no draft. */
void keel_overlay_put(keel_archive *overlay, const char *path, const keel_bytes *base,
                      const keel_bytes *now);

/* The permissions of the disk's file, or else those noted for the path; 0 if there are neither. A
 * file that is moved, or deleted and brought back, is made anew with them. */
int keel_overlay_permissions(const keel_archive *overlay, const char *path);
void keel_overlay_note_permissions(keel_archive *overlay, const char *path, int permissions);

/* A whole file of any archive, in memory of its own. False, with a message, if something is there
 * that cannot be read. */
bool keel_archive_load(const keel_archive *archive, const char *path, keel_bytes **bytes,
                       keel_diag *diag);

bool keel_bytes_equal(const keel_bytes *a, const keel_bytes *b);

keel_stamp keel_bytes_stamp(const keel_bytes *bytes);

#endif
