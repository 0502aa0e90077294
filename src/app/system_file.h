/* `system: FILE` in keel.yaml, which takes settings from another program's file. */
#ifndef KEEL_APP_SYSTEM_FILE_H
#define KEEL_APP_SYSTEM_FILE_H

#include <keel/app.h>

#include "config/yaml.h"

/* keel.yaml, and the same with that file's settings written into it. Counted. */
typedef struct keel_merged_settings {
    keel_yaml *yaml;
    keel_source *file;          /* NULL if `system` names none. */
    const keel_yaml_node *root; /* Each node has its place in one file or the other. */
    keel_arena arena;
} keel_merged_settings;

/* NULL, with no message, if keel.yaml is missing or does not parse. A mistake in the other file is
 * reported and clears `*good`; the rest is still merged, so that a check can go on. */
keel_merged_settings *keel_merge_settings(const keel_vfs *vfs, keel_read_system_fn *read_system,
                                          bool *good, keel_diag *diag);

#endif
