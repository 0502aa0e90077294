/* The parts of a rename: its plan, what would make that unsafe, and its diff. */
#ifndef KEEL_REFS_RENAME_H
#define KEEL_REFS_RENAME_H

#include <keel/asset.h>

#include "base/map.h"
#include "refs/index.h"

/* What a rename will do. Start with `index` and `vfs`, and the rest zero. */
typedef struct keel_renaming {
    const keel_index *index;
    const keel_vfs *vfs;
    keel_map files;                    /* The edit of each file, by its project path. */
    const char *moved_from, *moved_to; /* Or NULL. */
    keel_arena strings;
} keel_renaming;

/* Works out the new text of every file, or says why the rename is refused. */
bool keel_rename_plan(keel_renaming *plan, keel_assets *assets, keel_named subject,
                      const char *name, keel_diag *diag);

/* The same for the parameter that is declared at `key`, with its arguments and the expressions that
 * read it. This needs neither `index` nor `vfs`. */
bool keel_rename_plan_parameter(keel_renaming *plan, keel_configs *configs,
                                const keel_yaml_node *key, const char *name, keel_diag *diag);

/* The steps of both: noting a scalar's new text, which is not copied, and making the new files. */
void keel_rename_reword(keel_renaming *plan, const keel_yaml *yaml, keel_location where,
                        const char *text);
bool keel_rename_finish_plan(keel_renaming *plan, keel_diag *diag);

/* The new text of the `index`th of `files`. */
const keel_source *keel_rename_after(const keel_renaming *plan, size_t index);

void keel_rename_write_diff(const keel_renaming *plan, keel_text *out);
bool keel_rename_apply(keel_renaming *plan, keel_diag *diag);
void keel_rename_free(keel_renaming *plan);

/* Each says whether every name in the project would still mean what it does now. */
bool keel_rename_config_is_safe(const keel_index *index, const keel_config_site *site,
                                const char *name, keel_diag *diag);
bool keel_rename_file_is_safe(const keel_index *index, const keel_vfs *vfs, keel_assets *assets,
                              const char *from, const char *to, keel_diag *diag);

/* Appends the hunks of a unified diff. */
void keel_diff_write(keel_text *out, const char *before, const char *after);

#endif
