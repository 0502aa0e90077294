/* Whole configs as entries of a YAML document: where they are, and copying and removing them. */
#ifndef KEEL_EDITOR_BROWSE_ENTRIES_H
#define KEEL_EDITOR_BROWSE_ENTRIES_H

#include "base/array.h"
#include "config/edit.h"

typedef KEEL_ARRAY(keel_step) keel_steps;

static inline keel_path keel_steps_path(keel_steps steps) {
    return (keel_path){steps.items, steps.count};
}

/* Appends the way from `from` down to the scalar value, or the key, that is written at `where`.
 * False, with nothing appended, if that is not below it. The keys are the document's. */
bool keel_entry_steps(const keel_yaml_node *from, keel_location where, keel_steps *steps);

/* These edit as those of config/edit.h do. The last step of `path` is a key. */

/* Copies the entry under a new key. Where it can, it copies the text, comments and all, and puts
 * it straight after the original. */
keel_yaml *keel_entry_copy(const keel_yaml *yaml, keel_path path, const char *key, keel_diag *diag);

/* Removes the entry and a blank line that set it apart. As many as `holders` of the mappings round
 * it go too, if it was all that they held. */
keel_yaml *keel_entry_remove(const keel_yaml *yaml, keel_path path, size_t holders,
                             keel_diag *diag);

#endif
