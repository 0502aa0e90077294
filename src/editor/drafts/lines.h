/* Comparing and merging texts by line. */
#ifndef KEEL_EDITOR_DRAFTS_LINES_H
#define KEEL_EDITOR_DRAFTS_LINES_H

#include <keel/vfs.h>

#include "base/lines.h"

/* They point into `bytes`, which may be NULL. The caller frees the array. */
keel_lines keel_lines_split(const keel_bytes *bytes);

/* The old lines [from, to) became the new lines [new_from, new_to). */
typedef struct keel_hunk {
    size_t from, to, new_from, new_to;
} keel_hunk;

/* It points into the bytes that were compared. */
typedef struct keel_comparison {
    keel_lines old, now;
    KEEL_ARRAY(keel_hunk) hunks; /* In order, with equal lines between them. */
} keel_comparison;

/* NULL counts as empty. The hunks are the fewest lines, unless more than 2,000 differ. */
keel_comparison keel_lines_compare(const keel_bytes *old, const keel_bytes *now);
void keel_comparison_free(keel_comparison *comparison);

/* Gives `*merged` what both `ours` and `theirs` changed in `base`; the caller releases it. NULL is
 * a file that is not there. False if they changed the same lines differently, if it is not a YAML
 * file, or if only the result would be malformed. */
bool keel_lines_merge(const char *path, const keel_bytes *base, const keel_bytes *ours,
                      const keel_bytes *theirs, keel_bytes **merged);

/* The same, but `ours` wins where the two clash, or as a whole if there is no other way. */
keel_bytes *keel_lines_overrule(const char *path, const keel_bytes *base, const keel_bytes *ours,
                                const keel_bytes *theirs);

#endif
