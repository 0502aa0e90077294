/* Where a spot is in the subject's own YAML, and the smallest change that writes or erases it.
 *
 * A path names every level, but YAML has short forms that leave one out: a name for `{use: name}`,
 * a value for its struct, an item for its list. An edit keeps a short form for as long as it says
 * enough. Each call that edits is false, with a message, if it cannot be done. */
#ifndef KEEL_EDITOR_FORM_WRITING_H
#define KEEL_EDITOR_FORM_WRITING_H

#include "editor/form/spot.h"

typedef struct keel_writing {
    keel_path path;             /* In the file: where it is, or would go. */
    const keel_yaml_node *node; /* NULL if the subject does not write it. */
    bool stands_for_parent;     /* It is a short form, so its parent has this path too. */
    bool is_default;            /* It is the default of a parameter that is declared here. */
} keel_writing;

keel_writing keel_writing_of(keel_form_job *job, const keel_spot *spot);

/* The same, given that of its parent. */
keel_writing keel_writing_below(keel_form_job *job, const keel_spot *spot, keel_writing parent);

/* Whether there is something that resetting it would take out. */
bool keel_writing_can_reset(const keel_spot *spot, keel_writing writing);

/* Writes `value` for the spot, and keeps all else that the subject has or inherits. */
bool keel_write(keel_form_job *job, const keel_spot *spot, const keel_yaml_node *value);

/* Makes the subject write this spot out in full, if it writes it at all, and so too those above it.
 * A list is copied if it is inherited, since lists do not merge. */
bool keel_write_out(keel_form_job *job, const keel_spot *spot);

/* Takes out what is written for the spot, and then what was there only to hold it. */
bool keel_erase(keel_form_job *job, const keel_spot *spot);

/* The second half of that, for a spot that has lost an entry. */
bool keel_tidy(keel_form_job *job, const keel_spot *spot);

/* Erases the fields that the spot, or one above it, takes the place of: `shape`, for `file`. */
bool keel_erase_rivals(keel_form_job *job, const keel_spot *spot);

/* Edits by a path in the file. Mappings that are made on the way go on one line. */
bool keel_write_at(keel_form_job *job, keel_path path, const keel_yaml_node *value);
bool keel_erase_at(keel_form_job *job, keel_path path);

#endif
