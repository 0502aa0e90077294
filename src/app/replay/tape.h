/* A recording's file: entries, in checked blocks that are only ever appended. docs/replay.md has
 * the layout. */
#ifndef KEEL_APP_REPLAY_TAPE_H
#define KEEL_APP_REPLAY_TAPE_H

#include "base/text.h"
#include "vfs/replace.h"

#define KEEL_TAPE_MAGIC "KEELREC\n"

enum { KEEL_TAPE_VERSION = 1, KEEL_TAPE_MAGIC_SIZE = 8 };

/* Stored in files, so the order is fixed. */
typedef enum keel_entry_tag {
    KEEL_TAPE_START,    /* Bytes: a snapshot of how the run was started. */
    KEEL_TAPE_FRAME,    /* Real nanoseconds, and whether the clock is virtual. */
    KEEL_TAPE_TICK,     /* Real nanoseconds, and its length. */
    KEEL_TAPE_IDLE,     /* A step with no tick. */
    KEEL_TAPE_DRAW,     /* Word: the fraction. */
    KEEL_TAPE_TICK_END, /* Word: the hash of the state. */
    KEEL_TAPE_ACTION,   /* Its index, and its flags. */
    KEEL_TAPE_AXIS,     /* Its index. Word: its value. */
    KEEL_TAPE_POINTER,  /* Word: two floats. */
    KEEL_TAPE_PICTURE,  /* Word: two floats. */
    KEEL_TAPE_CENSUS,   /* Bytes: a snapshot of what is hashed. */
    KEEL_TAPE_FILE,     /* Whether a file could be read. Bytes: what it held, or else why not. */
    KEEL_TAPE_END,
    KEEL_TAPE_GESTURE, /* Its kind and character. Each step has it, until the next such entry. */
    KEEL_TAPE_TAGS
} keel_entry_tag;

typedef struct keel_tape_entry {
    keel_entry_tag tag;
    uint64_t counts[2];
    union {
        uint64_t word;
        double number;
        keel_vec2 pair;
    };
    const char *bytes;
    size_t size;
} keel_tape_entry;

typedef struct keel_tape_writer {
    keel_output file;
    keel_text block; /* Room for its head, and the entries that have yet to be written. */
    uint32_t checksum;
} keel_tape_writer;

/* Whatever these return, the writer is closed in the end. */
bool keel_tape_create(keel_tape_writer *writer, const char *path);
void keel_tape_add(keel_tape_writer *writer, keel_tape_entry entry);
bool keel_tape_flush(keel_tape_writer *writer); /* One write, which outlasts a kill. */
bool keel_tape_close(keel_tape_writer *writer);

/* Gives the entries of a file's whole blocks, end to end. False, with the reason, if it is damaged,
 * newer, or no recording. */
bool keel_tape_read(const char *path, keel_text *entries, keel_diag *diag);

/* Reads the entry at `*at` and moves past it. False at the end, or if it is malformed. */
bool keel_tape_next(const keel_text *entries, size_t *at, keel_tape_entry *entry);

#endif
