/* Where a project's file lies in its folder, and whether the editor may touch it. */
#ifndef KEEL_EDITOR_DRAFTS_PLACE_H
#define KEEL_EDITOR_DRAFTS_PLACE_H

#include "base/map.h"
#include "vfs/archive.h"

typedef struct keel_file_place {
    const char *path; /* From the project's folder, through any mount. NULL if there is none. */
    const char *read_only; /* Why, as a constant; or NULL. */
    bool is_private;       /* It may not be read either. */
} keel_file_place;

/* Of a path as a config would write it. The result is in `arena`. */
keel_file_place keel_file_place_of(const keel_vfs *vfs, const char *path, keel_arena *arena);

/* Why a path from the project's folder may not be written, or NULL. */
const char *keel_file_place_forbids(const keel_archive *root, const char *path);

/* Adds to `names` each project path that may lead to a path from the project's folder. */
void keel_file_place_add_names(const keel_vfs *vfs, const char *path, keel_map *names);

#endif
