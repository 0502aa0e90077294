/* A snapshot as bytes, which is what a saved game is. docs/saves.md has the layout. */
#ifndef KEEL_SNAPSHOT_ENCODING_H
#define KEEL_SNAPSHOT_ENCODING_H

#include "snapshot/datum.h"

enum { KEEL_SNAPSHOT_VERSION = 1, KEEL_SNAPSHOT_HEADER_SIZE = 24 };

/* Appends to `out`. Equal trees give equal bytes. */
void keel_snapshot_encode(const keel_snapshot *snapshot, keel_text *out);

/* NULL, with the reason, unless the bytes are exactly one whole snapshot of a version that this
 * Keel reads. `path` names them in messages. */
keel_snapshot *keel_snapshot_decode(const void *bytes, size_t size, const char *path,
                                    keel_diag *diag);

#endif
