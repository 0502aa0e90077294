/* A snapshot as bytes, which is what a saved game is. docs/saves.md has the layout. */
#ifndef KEEL_SNAPSHOT_ENCODING_H
#define KEEL_SNAPSHOT_ENCODING_H

#include "snapshot/datum.h"

#define KEEL_SAVE_MAGIC "KEELSAVE"

enum { KEEL_SNAPSHOT_VERSION = 1, KEEL_SNAPSHOT_HEADER_SIZE = 24 };

/* A number in `size` bytes, the lowest first. Storing gives the place after them. */
static inline void *keel_store_fixed(void *at, uint64_t number, size_t size) {
    for (size_t i = 0; i < size; i++) ((uint8_t *)at)[i] = (uint8_t)(number >> 8 * i);
    return (uint8_t *)at + size;
}

static inline uint64_t keel_load_fixed(const void *at, size_t size) {
    uint64_t number = 0;
    for (size_t i = 0; i < size; i++) number |= (uint64_t)((const uint8_t *)at)[i] << 8 * i;
    return number;
}

/* Appends to `out`. Equal trees give equal bytes. */
void keel_snapshot_encode(const keel_snapshot *snapshot, keel_text *out);

/* NULL, with the reason, unless the bytes are exactly one whole snapshot of a version that this
 * Keel reads. `path` names them in messages. */
keel_snapshot *keel_snapshot_decode(const void *bytes, size_t size, const char *path,
                                    keel_diag *diag);

#endif
