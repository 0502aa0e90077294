/* A copy of the drafts which outlives the process: in .keel/drafts, or among the user's own files
 * if the project's folder is read-only. */
#ifndef KEEL_EDITOR_DRAFTS_JOURNAL_H
#define KEEL_EDITOR_DRAFTS_JOURNAL_H

#include "editor/drafts/overlay.h"

/* Start from {0}. */
typedef struct keel_journal {
    char *folder;    /* Its system path; NULL until there is something to keep. */
    int lock;        /* Then, an open file that keeps other editors out of it. */
    keel_map stored; /* The stamps of the contents that it holds. */
    uint64_t due;    /* When, by uv_hrtime, it is to be flushed; 0 if it has been. */
} keel_journal;

/* Takes over what an editor that has ended left behind, and puts it in `overlay`. What cannot be
 * read stays where it is, with a warning. */
void keel_journal_restore(keel_journal *journal, keel_archive *overlay, keel_diag *diag);

/* Makes it agree with `overlay`. False, with a message, if that fails. */
bool keel_journal_write(keel_journal *journal, const keel_archive *overlay, keel_diag *diag);

/* Soon after a write, makes it proof against a power cut. That waits for the disk, which an edit
 * should not. */
void keel_journal_poll(keel_journal *journal);

void keel_journal_close(keel_journal *journal);

#endif
