/* Folders for work in progress, which do not pile up when a process is killed. */
#ifndef KEEL_VFS_SCRATCH_H
#define KEEL_VFS_SCRATCH_H

#include "vfs/disk.h"

typedef struct keel_scratch {
    const char *path; /* NULL unless it was made. */
    uv_file lock;
} keel_scratch;

/* Makes a hidden folder in `parent`, after a sweep. Gives 0, or a libuv error. */
int keel_scratch_make(keel_scratch *scratch, keel_arena *arena, const char *parent);

/* Removes it and all in it, if it was made. */
void keel_scratch_remove(keel_scratch *scratch);

/* Removes those in `parent` whose processes have ended. */
void keel_scratch_sweep(const char *parent);

#endif
