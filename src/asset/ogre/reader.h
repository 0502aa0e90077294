/* A cursor over one of OGRE's binary files. The first fault is kept and moves the cursor to the
 * end, where every read gives zero and no chunk follows, so callers check once, when they finish.
 */
#ifndef KEEL_ASSET_OGRE_READER_H
#define KEEL_ASSET_OGRE_READER_H

#include <keel/vfs.h>

#include "asset/ogre/format.h"
#include "base/memory.h"
#include "base/text.h"

typedef struct keel_ogre_reader {
    const uint8_t *start, *at, *end;
    bool big_endian;
    uint32_t chunk_length; /* As the last chunk entered states it; old files get it wrong. */
    keel_arena *arena;     /* Holds the strings that are read. */
    const char *fault;     /* With its offset, or NULL. */
} keel_ogre_reader;

/* Reads the header, and returns its version text. */
const char *keel_ogre_open(keel_ogre_reader *reader, const keel_bytes *file, keel_arena *arena);

void keel_ogre_fail(keel_ogre_reader *reader, const uint8_t *at, const char *format, ...)
    KEEL_PRINTF(3);

/* Passes `count` items and returns the first, or NULL if the file is too short for them. */
const uint8_t *keel_ogre_take(keel_ogre_reader *reader, uint64_t count, size_t size);

bool keel_ogre_bool(keel_ogre_reader *reader);
uint16_t keel_ogre_u16(keel_ogre_reader *reader);
uint32_t keel_ogre_u32(keel_ogre_reader *reader);
float keel_ogre_f32(keel_ogre_reader *reader); /* One that is not finite is a fault. */
const char *keel_ogre_string(keel_ogre_reader *reader);

/* Passes the next chunk's header if it has this id. For keel_ogre_expect, another is a fault. */
bool keel_ogre_enter(keel_ogre_reader *reader, uint16_t id);
bool keel_ogre_expect(keel_ogre_reader *reader, uint16_t id, const char *what);

/* The unsigned number of 1, 2, 4 or 8 bytes at `at`. */
static inline uint64_t keel_ogre_bits(const keel_ogre_reader *reader, const uint8_t *at,
                                      size_t size) {
    uint64_t bits = 0;
    memcpy(&bits, at, size);
    return reader->big_endian ? __builtin_bswap64(bits) >> (64 - 8 * size) : bits;
}

static inline float keel_ogre_float_at(const keel_ogre_reader *reader, const uint8_t *at) {
    uint32_t bits = (uint32_t)keel_ogre_bits(reader, at, sizeof bits);
    float number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

#endif
