/* What the files of this folder share. Unless a comment says otherwise, a path here is from the
 * project's folder, and not through a mount. */
#ifndef KEEL_EDITOR_DRAFTS_STATE_H
#define KEEL_EDITOR_DRAFTS_STATE_H

#include "editor/drafts/drafts.h"
#include "editor/drafts/history.h"
#include "editor/drafts/journal.h"
#include "editor/route.h"

typedef struct keel_drafts {
    keel_history history;
    keel_journal journal;
    size_t restored; /* How many drafts an earlier run left. */
    uint64_t synced; /* The revision at which the disk was last looked at. */

    bool is_behind;     /* The last reload was refused, so the game runs on older files. */
    keel_diag of_files; /* What the last reload or check said. */
    keel_diag of_code;  /* The last build of the C. */
    keel_diag of_run;   /* The game's own messages, until their lines change. */
    keel_diag of_check; /* What a full check found, likewise. */
    keel_diag of_opening, of_journal;
    size_t heard; /* How many of the app's messages have been looked at. */
} keel_drafts;

static inline keel_draft *keel_draft_at(const keel_editor *editor, const char *path) {
    return keel_map_get_text(keel_overlay_drafts(editor->files), path);
}

/* drafts.c */

/* The contents of a project path, through any mount, for the caller to release. */
keel_bytes *keel_drafts_read_bytes(keel_editor *editor, const char *path, keel_diag *diag);

/* The same, decoded. */
keel_bytes *keel_drafts_read_text(keel_editor *editor, const char *path, keel_diag *diag);

/* Has the project take in the files that are the keys of `paths`. False if it has errors. */
bool keel_drafts_reload(keel_editor *editor, const keel_map *paths);

/* Follows every change to the drafts. */
void keel_drafts_changed(keel_editor *editor);

/* Undoes or redoes one step. */
bool keel_drafts_travel(keel_editor *editor, bool forward, keel_diag *diag);

/* disk.c. A NULL `path` is every draft. */

/* The drafts' paths, for the caller to release. */
keel_paths *keel_drafts_list(const keel_editor *editor, const char *path);

/* Merges into the drafts what has changed on disk, or marks them as in conflict. Unless it is
 * `thorough`, it trusts time stamps. */
void keel_drafts_sync(keel_editor *editor, bool thorough);
bool keel_drafts_save(keel_editor *editor, const char *path, keel_diag *diag);
bool keel_drafts_revert(keel_editor *editor, const char *path, keel_diag *diag);

/* Ends a file's conflict: where the two clash, the draft wins if `mine`, and otherwise the disk. */
void keel_drafts_resolve(keel_editor *editor, const char *path, bool mine);

/* diff.c */

/* {hunks, added, removed, is_text, is_cut}, as docs/editor-api.md has it. */
json_t *keel_json_diff(const keel_bytes *old_file, const keel_bytes *new_file);

/* NULL unless the bytes are UTF-8 with no NUL. */
json_t *keel_json_bytes(const keel_bytes *bytes);

/* problems.c */

/* Starts to listen to the app, if there is one. It can be called again. */
void keel_problems_listen(keel_editor *editor);

/* Takes `said` as what is now wrong with the files. */
void keel_problems_reloaded(keel_editor *editor, bool taken, const keel_diag *said);

/* What is wrong with the files, whether or not the game has started. */
const keel_diag *keel_problems_of_files(const keel_editor *editor);
json_t *keel_problems_count(keel_editor *editor);
keel_route_fn keel_problems_list, keel_problems_check, keel_problems_clear;

/* field_at.c */

/* Sets `subject` and `path` in `json` to the field that is written at a place, if one is. */
void keel_json_add_field_at(json_t *json, const keel_yaml *yaml, uint32_t line, uint32_t column);

#endif
