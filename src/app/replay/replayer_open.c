/* Reads a recording, and makes sure that all of it can be played before any of it is. */
#include "app/replay/replayer.h"

#include "base/diag.h"
#include "snapshot/encoding.h"

#include <math.h>

/* The loop makes no longer tick: an hour at the highest time scale. */
#define LONGEST_TICK_NS UINT64_C(3600000000000000)

typedef struct {
    bool in_frame, in_tick, ended, has_file;
} place;

static bool is_side(float pixels) { return pixels >= 0 && pixels <= 0x1p24F; }

static bool is_sound(const keel_tape_entry *entry, place *at) {
    place was = *at;
    at->in_frame |= entry->tag == KEEL_TAPE_FRAME;
    at->in_tick = entry->tag == KEEL_TAPE_TICK || (was.in_tick && entry->tag != KEEL_TAPE_TICK_END);
    at->ended = entry->tag == KEEL_TAPE_END;
    at->has_file |= entry->tag == KEEL_TAPE_FILE;
    if (was.ended) return false;
    switch (entry->tag) {
    case KEEL_TAPE_FRAME: return !was.in_tick;
    case KEEL_TAPE_TICK: return was.in_frame && !was.in_tick && entry->counts[1] <= LONGEST_TICK_NS;
    case KEEL_TAPE_IDLE: return was.in_frame && !was.in_tick;
    case KEEL_TAPE_DRAW: return was.in_frame && isfinite(entry->number);
    case KEEL_TAPE_TICK_END: return was.in_tick;
    case KEEL_TAPE_ACTION: return entry->counts[0] < KEEL_MOST_ACTIONS;
    case KEEL_TAPE_AXIS: return entry->counts[0] < KEEL_MOST_AXES;
    case KEEL_TAPE_GESTURE:
        return entry->counts[0] <= KEEL_GESTURE_TYPE && entry->counts[1] <= KEEL_LAST_CODE_POINT;
    case KEEL_TAPE_PICTURE: return is_side(entry->pair.x) && is_side(entry->pair.y);
    default: return entry->tag != KEEL_TAPE_START;
    }
}

static bool survey(keel_replayer *replayer, keel_diag *diag) {
    keel_location where = KEEL_IN_FILE(replayer->path);
    keel_tape_entry entry;
    if (!replayer->entries.size) return KEEL_FAIL(diag, where, "it was cut short before it began");
    bool sound =
        keel_tape_next(&replayer->entries, &replayer->at, &entry) && entry.tag == KEEL_TAPE_START;
    if (sound) {
        replayer->start = keel_snapshot_decode(entry.bytes, entry.size, replayer->path, diag);
        if (!replayer->start) return false;
    }
    place now = {0};
    for (size_t at = replayer->at; sound && at < replayer->entries.size;) {
        sound = keel_tape_next(&replayer->entries, &at, &entry) && is_sound(&entry, &now);
        replayer->tick_count += entry.tag == KEEL_TAPE_TICK_END;
    }
    replayer->is_whole = now.ended;
    if (!sound) return KEEL_FAIL(diag, where, "it is damaged: an entry makes no sense");
    /* Otherwise the replay would read whatever path the recording names. */
    return now.has_file || !keel_get_text(&replayer->start->root, "load") ||
           KEEL_FAIL(diag, where, "it is cut short: it lacks the save that its run started from");
}

keel_replayer *keel_replayer_open(const char *path, keel_diag *diag) {
    keel_replayer *replayer = keel_alloc(1, sizeof *replayer);
    replayer->path = path;
    if (keel_tape_read(path, &replayer->entries, diag) && survey(replayer, diag)) return replayer;
    keel_replayer_close(replayer);
    return NULL;
}

void keel_replayer_close(keel_replayer *replayer) {
    if (!replayer) return;
    keel_text_free(&replayer->entries);
    if (replayer->start) keel_snapshot_destroy(replayer->start);
    free(replayer);
}
