/* The steps of `keel pack`. One that returns false has reported why. */
#ifndef KEEL_CLI_PACK_PACK_H
#define KEEL_CLI_PACK_PACK_H

#include "app/pack.h"
#include "base/diag.h"
#include "cli/cli.h"
#include "cli/progress.h"
#include "cli/stopper.h"
#include "vfs/disk.h"
#include "vfs/path.h"

typedef struct keel_packed_file {
    const char *path;
    const void *data; /* Lasts as long as the project; NULL for the file as it is. */
    size_t size;
} keel_packed_file;

typedef struct keel_packing {
    keel_project *project; /* It has passed the check. */
    keel_vfs *own;         /* The same with no mounts. */
    keel_arena *arena;
    keel_diag *diag;
    keel_progress *progress;
    keel_stopper *stopper;              /* While there are scratch files to remove. */
    const char *output;                 /* The system path that the pack will have. */
    const char *xml;                    /* The settings file that keel.yaml took in, or NULL. */
    KEEL_ARRAY(keel_packed_file) files; /* In the pack's order. */
} keel_packing;

/* False once the user has interrupted the writing. */
bool keel_pack_may_go_on(const keel_packing *job);

/* Each adds to `files`: keel.yaml, with no mounts and no XML; then everything else. */
void keel_pack_settings(keel_packing *job);
bool keel_pack_contents(keel_packing *job);

/* Whether a project path is something that tools leave about, or is inside such a folder. */
bool keel_pack_is_clutter(const keel_packing *job, const char *path);

/* Whether `path` is a zip that `keel pack` wrote. */
bool keel_pack_is_pack(const keel_vfs *vfs, const char *path);

/* Writes `files` to a new zip at a system path. */
bool keel_pack_write_zip(const keel_packing *job, const char *path);

/* Writes the program and its note into a folder, given by its absolute path. */
bool keel_pack_write_program(const keel_packing *job, const char *folder);

#endif
