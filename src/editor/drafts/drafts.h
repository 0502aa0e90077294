/* Unsaved files. They lie over the project's folder, so whatever reads the project's vfs sees them.
 * Paths are project paths, as configs write them; a file in a mounted folder is changed there. */
#ifndef KEEL_EDITOR_DRAFTS_DRAFTS_H
#define KEEL_EDITOR_DRAFTS_DRAFTS_H

#include "config/yaml.h"

struct keel_editor;

/* A file as it is now, saved or not, for the caller to release. NULL, with a message, if it is
 * missing, does not parse, or is not the editor's to read. */
keel_yaml *keel_drafts_read(struct keel_editor *editor, const char *path, keel_diag *diag);

/* The same for what the disk held under its unsaved edits. NULL if that is missing or broken. */
keel_yaml *keel_drafts_read_saved(struct keel_editor *editor, const char *path);

/* Why a file cannot be changed or made, as in "it is inside a zip"; NULL if it can. The text is a
 * constant. */
const char *keel_drafts_why_read_only(struct keel_editor *editor, const char *path);

/* What happens to one file: new contents, a move, both, or its removal. */
typedef struct keel_draft_edit {
    const char *path;
    const keel_source *text; /* Copied, in the file's encoding. NULL keeps the contents. */
    const char *moved_to;    /* Or NULL. Refused if a file is there. */
    bool creates;            /* Refused if a file is there. Without it, a missing one is made. */
    bool removes;
    const keel_source *before; /* What `text` was made from: refused if the file now differs. */
} keel_draft_edit;

typedef struct keel_draft_change {
    const char *label; /* Follows "Undo", as in "Set position". */
    const keel_draft_edit *edits;
    size_t count;
    const char *merge; /* Changes in a row that have the same key are one undo step. Or NULL. */
    bool force;        /* Keeps it even if it adds errors; the game then runs on as it was. */
} keel_draft_change;

/* Makes the change as one undo step, and reloads the project. If a file is read-only, or the change
 * adds an error, nothing changes, and it returns false with the messages. Either way, configs,
 * sites and the editor's project that were got before the call must be got again. */
bool keel_drafts_apply(struct keel_editor *editor, const keel_draft_change *change,
                       keel_diag *diag);

#endif
