#include "app/replay/recorder.h"

#include "app/replay/census.h"
#include "app/replay/start.h"
#include "app/replay/tape.h"
#include "base/diag.h"
#include "snapshot/encoding.h"

#include <inttypes.h>

/* A census comes after tick 1, and then ever less often, since most edits show early. A large
 * world's are further apart still, to hold down the file's size. */
enum { TICKS_BETWEEN_CENSUSES = 600, CENSUS_BYTES_A_TICK = 256, LARGEST_UNWRITTEN = 4096 };

struct keel_recorder {
    keel_tape_writer tape;
    char *path;
    keel_input_state input; /* As the entries so far leave it. */
    uint64_t ticks, next_census;
    bool hash_is_unwritten;
    size_t step_start; /* In the tape's block, of a step whose input is yet to come; or 0. */
};

static void close_tape(keel_app *app) {
    keel_recorder *recorder = app->recorder;
    if (!keel_tape_close(&recorder->tape)) {
        keel_report(app->diag, KEEL_ERROR, KEEL_IN_FILE(recorder->path),
                    "cannot write the recording: %s", uv_strerror(recorder->tape.file.failure));
    }
    free(recorder->path);
    free(recorder);
    app->recorder = NULL;
}

static bool flush(keel_app *app) {
    app->recorder->hash_is_unwritten = false;
    app->recorder->step_start = 0;
    if (!keel_tape_flush(&app->recorder->tape)) close_tape(app);
    return app->recorder != NULL;
}

/* Destroys the snapshot, and returns its size. */
static size_t add_snapshot(keel_recorder *recorder, keel_entry_tag tag, keel_snapshot *snapshot) {
    keel_text bytes = {0};
    keel_snapshot_encode(snapshot, &bytes);
    size_t size = bytes.size;
    keel_tape_add(&recorder->tape, (keel_tape_entry){tag, .bytes = bytes.bytes, .size = size});
    keel_text_free(&bytes);
    keel_snapshot_destroy(snapshot);
    return size;
}

bool keel_recorder_open(keel_app *app, const char *path) {
    keel_snapshot *start = keel_start_take(app);
    keel_recorder *recorder = app->recorder = keel_alloc(1, sizeof *recorder);
    recorder->path = keel_copy_text(path);
    keel_tape_create(&recorder->tape, path);
    add_snapshot(recorder, KEEL_TAPE_START, start);
    return flush(app);
}

void keel_recorder_before_beat(keel_app *app, const keel_beat *beat) {
    keel_recorder *recorder = app->recorder;
    if (!recorder) return;
    keel_tape_writer *tape = &recorder->tape;
    if (beat->kind == KEEL_BEAT_TICK || beat->kind == KEEL_BEAT_IDLE)
        recorder->step_start = tape->block.size;
    if (beat->kind == KEEL_BEAT_FRAME)
        keel_tape_add(
            tape, (keel_tape_entry){KEEL_TAPE_FRAME, .counts = {beat->real, beat->virtual_clock}});
    if (beat->kind == KEEL_BEAT_TICK)
        keel_tape_add(tape,
                      (keel_tape_entry){KEEL_TAPE_TICK, .counts = {beat->real, beat->length}});
    if (beat->kind == KEEL_BEAT_IDLE) keel_tape_add(tape, (keel_tape_entry){.tag = KEEL_TAPE_IDLE});
    if (beat->kind == KEEL_BEAT_DRAW)
        keel_tape_add(tape, (keel_tape_entry){KEEL_TAPE_DRAW, .number = beat->fraction});
}

static void end_tick(keel_app *app) {
    keel_recorder *recorder = app->recorder;
    keel_tape_add(&recorder->tape,
                  (keel_tape_entry){KEEL_TAPE_TICK_END, .word = keel_census_hash(app)});
    recorder->hash_is_unwritten = true;
    if (++recorder->ticks < recorder->next_census) return;
    size_t size = add_snapshot(recorder, KEEL_TAPE_CENSUS, keel_census_take(app));
    uint64_t gap = KEEL_MIN(recorder->ticks, TICKS_BETWEEN_CENSUSES);
    recorder->next_census = recorder->ticks + KEEL_MAX(gap, size / CENSUS_BYTES_A_TICK);
}

void keel_recorder_after_beat(keel_app *app, const keel_beat *beat) {
    if (!app->recorder) return;
    app->recorder->step_start = 0;
    if (beat->kind == KEEL_BEAT_TICK_END) end_tick(app);
    if (app->recorder->tape.block.size > LARGEST_UNWRITTEN) flush(app);
}

/* Adds the entry if its word is not the one at `known`, which then takes it. */
static void add_if_changed(keel_tape_writer *tape, keel_tape_entry entry, void *known) {
    uint64_t word = 0;
    memcpy(&word, known, sizeof word);
    if (word != entry.word) keel_tape_add(tape, entry);
    memcpy(known, &entry.word, sizeof word);
}

/* The input is on disk before the tick runs, so a replay reaches the tick that crashed. */
void keel_recorder_note_input(keel_app *app, bool for_tick) {
    keel_recorder *recorder = app->recorder;
    if (!recorder) return;
    keel_tape_writer *tape = &recorder->tape;
    const keel_input_state *now = &app->input.state;
    keel_input_state *known = &recorder->input;
    for (size_t i = 0; i < app->input.settings->actions.count; i++) {
        if (known->actions[i] != now->actions[i])
            keel_tape_add(tape,
                          (keel_tape_entry){KEEL_TAPE_ACTION, .counts = {i, now->actions[i]}});
        known->actions[i] = now->actions[i];
    }
    for (size_t i = 0; i < app->input.settings->axes.count; i++)
        add_if_changed(tape, (keel_tape_entry){KEEL_TAPE_AXIS, {i}, .number = now->axes[i]},
                       &known->axes[i]);
    add_if_changed(tape, (keel_tape_entry){KEEL_TAPE_POINTER, .pair = now->pointer},
                   &known->pointer);
    add_if_changed(tape, (keel_tape_entry){KEEL_TAPE_PICTURE, .pair = now->picture},
                   &known->picture);
    if (memcmp(&known->gesture, &now->gesture, sizeof now->gesture) != 0)
        keel_tape_add(tape,
                      (keel_tape_entry){KEEL_TAPE_GESTURE,
                                        .counts = {now->gesture.kind, now->gesture.character}});
    known->gesture = now->gesture;
    recorder->step_start = 0;
    if (for_tick || recorder->hash_is_unwritten) flush(app);
}

void keel_recorder_note_file(keel_app *app, bool found, const void *bytes, size_t size) {
    if (!app->recorder) return;
    keel_tape_add(&app->recorder->tape,
                  (keel_tape_entry){KEEL_TAPE_FILE, {found}, .bytes = bytes, .size = size});
    flush(app);
}

bool keel_recorder_lets_in(keel_app *app, const char *path) {
    if (!app->recorder || keel_is_source_file(path)) return true;
    bool is_in_use = keel_assets_forget(app->project->assets, path);
    app->assets_are_stale |= is_in_use;
    return is_in_use;
}

void keel_recorder_give_way(keel_app *app) {
    if (app->recorder) app->recorder->tape.file.gives_way = true;
}

void keel_recorder_end(keel_app *app, const char *cause) {
    keel_recorder *recorder = app->recorder;
    if (!recorder) return;
    if (recorder->step_start) keel_text_cut(&recorder->tape.block, recorder->step_start);
    if (recorder->ticks) add_snapshot(recorder, KEEL_TAPE_CENSUS, keel_census_take(app));
    keel_tape_add(&recorder->tape, (keel_tape_entry){.tag = KEEL_TAPE_END});
    if (cause) {
        keel_report(app->diag, KEEL_WARNING, KEEL_IN_FILE(recorder->path),
                    "the recording ends after tick %" PRIu64 ", because %s changed",
                    app->world->clock.tick, cause);
    }
    close_tape(app);
}
