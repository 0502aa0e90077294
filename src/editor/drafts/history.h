/* The steps that can be undone and redone. */
#ifndef KEEL_EDITOR_DRAFTS_HISTORY_H
#define KEEL_EDITOR_DRAFTS_HISTORY_H

#include "editor/drafts/overlay.h"

/* One file's part in a step. It holds its bytes. */
typedef struct keel_turn {
    keel_bytes *before, *after;
    bool ends_conflict;              /* Undoing it brings the conflict back. */
    keel_bytes *old_base, *new_base; /* Then, the draft's base on either side of it. */
} keel_turn;

/* Start from {0}. */
typedef struct keel_undo_step {
    char *label, *merge;
    keel_map turns; /* By path from the project's folder. */
} keel_undo_step;

/* Start from {0}. */
typedef struct keel_history {
    KEEL_ARRAY(keel_undo_step) steps;
    size_t done; /* The steps from here on are undone. */
    bool sealed; /* The next step starts afresh, whatever its merge key. */
} keel_history;

/* Retains both. A file that is in the step already keeps its first `before`. */
keel_turn *keel_undo_step_put(keel_undo_step *step, const char *path, const keel_bytes *before,
                              const keel_bytes *after);
bool keel_undo_step_changes_anything(const keel_undo_step *step);
void keel_undo_step_free(keel_undo_step *step);

/* Takes over `step`, and drops those that were undone. */
void keel_history_add(keel_history *history, keel_undo_step *step);
void keel_history_drop(keel_history *history, size_t index);
void keel_history_free(keel_history *history);

#endif
