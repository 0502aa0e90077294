#include "app/replay/replayer.h"

#include "app/replay/census.h"
#include "app/replay/start.h"
#include "base/diag.h"
#include "snapshot/encoding.h"

#include <inttypes.h>

static void match_names(const keel_datum *name, const keel_input_settings *settings, bool axes,
                        int *indices, size_t count) {
    for (size_t i = 0; i < count; i++, name = name ? name->next : NULL) {
        const char *text = keel_get_text(name, NULL);
        indices[i] = text ? (axes ? keel_axis_index : keel_action_index)(settings, text) : -1;
    }
}

void keel_replayer_attach(keel_app *app) {
    keel_replayer *replayer = app->replayer;
    const keel_datum *start = &replayer->start->root;
    keel_input *input = &app->input;
    match_names(keel_first(keel_get_member(start, "actions")), input->settings, false,
                replayer->actions, KEEL_MOST_ACTIONS);
    match_names(keel_first(keel_get_member(start, "axes")), input->settings, true, replayer->axes,
                KEEL_MOST_AXES);
    if (!input->script) input->script = keel_input_script_empty();
    keel_input_measure(input, (keel_vec2){(float)keel_get_unsigned(start, "width"),
                                          (float)keel_get_unsigned(start, "height")});
    keel_start_compare_files(start, app->project->vfs, app->diag);
}

/* Takes up the input that follows a step's entry. */
static void read_input(keel_replayer *replayer) {
    keel_input_state *input = &replayer->input;
    keel_tape_entry entry;
    for (size_t next = replayer->at; keel_tape_next(&replayer->entries, &next, &entry);
         replayer->at = next) {
        if (entry.tag == KEEL_TAPE_ACTION) {
            int index = replayer->actions[entry.counts[0]];
            if (index >= 0) input->actions[index] = (uint8_t)entry.counts[1];
        } else if (entry.tag == KEEL_TAPE_AXIS) {
            int index = replayer->axes[entry.counts[0]];
            if (index >= 0) input->axes[index] = entry.number;
        } else if (entry.tag == KEEL_TAPE_POINTER || entry.tag == KEEL_TAPE_PICTURE) {
            *(entry.tag == KEEL_TAPE_POINTER ? &input->pointer : &input->picture) = entry.pair;
        } else if (entry.tag == KEEL_TAPE_GESTURE) {
            input->gesture =
                (keel_gesture){(keel_gesture_kind)entry.counts[0], (uint32_t)entry.counts[1]};
        } else if (entry.tag != KEEL_TAPE_FILE) {
            return;
        }
    }
}

static void end_tick(keel_app *app) {
    app->replayer->in_tick = false;
    keel_loop_perform(app->loop, (keel_beat){.kind = KEEL_BEAT_TICK_END});
}

static void compare(keel_app *app, uint64_t recorded) {
    keel_replayer *replayer = app->replayer;
    replayer->ticks++;
    if (replayer->differs || keel_census_hash(app) == recorded) return;
    replayer->differs = true;
    keel_report(app->diag, KEEL_ERROR, KEEL_IN_FILE(replayer->path),
                "tick %" PRIu64 " is the first that differs from the recording",
                app->world->clock.tick);
}

/* A difference may have passed by the time of the next census, so each is tried until one has it.
 */
static void explain(keel_app *app, const keel_tape_entry *entry) {
    keel_replayer *replayer = app->replayer;
    if (!replayer->differs || replayer->is_explained) return;
    keel_snapshot *recorded =
        keel_snapshot_decode(entry->bytes, entry->size, replayer->path, app->diag);
    if (!recorded) return;
    keel_snapshot *now = keel_census_take(app);
    replayer->is_explained = keel_census_explain(recorded, now, NULL);
    if (replayer->is_explained) {
        keel_report(app->diag, KEEL_ERROR, KEEL_IN_FILE(replayer->path),
                    "these differ in its snapshot of tick %" PRIu64, app->world->clock.tick);
        keel_census_explain(recorded, now, app->diag);
    }
    keel_snapshot_destroy(now);
    keel_snapshot_destroy(recorded);
}

void keel_replayer_check_tick(keel_app *app) {
    keel_replayer *replayer = app->replayer;
    if (!replayer || !replayer->hash) return;
    compare(app, *replayer->hash);
    keel_tape_entry entry;
    size_t next = replayer->at;
    if (!keel_tape_next(&replayer->entries, &next, &entry) || entry.tag != KEEL_TAPE_CENSUS) return;
    replayer->at = next;
    explain(app, &entry);
}

static void play(keel_app *app, const keel_tape_entry *entry) {
    keel_replayer *replayer = app->replayer;
    if (entry->tag == KEEL_TAPE_TICK || entry->tag == KEEL_TAPE_IDLE) {
        read_input(replayer);
        replayer->in_tick = entry->tag == KEEL_TAPE_TICK;
        keel_loop_perform(app->loop,
                          (keel_beat){replayer->in_tick ? KEEL_BEAT_TICK : KEEL_BEAT_IDLE,
                                      .real = entry->counts[0], .length = entry->counts[1]});
    } else if (entry->tag == KEEL_TAPE_DRAW) {
        keel_loop_perform(app->loop, (keel_beat){KEEL_BEAT_DRAW, .fraction = entry->number});
    } else if (entry->tag == KEEL_TAPE_TICK_END) {
        replayer->hash = &entry->word;
        end_tick(app);
        replayer->hash = NULL;
    } else if (entry->tag == KEEL_TAPE_CENSUS) {
        explain(app, entry);
    }
}

static bool is_over(const keel_app *app) {
    return keel_loop_is_stopped(app->loop) ||
           (app->replayer->is_explained && !app->replayer->runs_on);
}

bool keel_replayer_step(keel_app *app) {
    keel_replayer *replayer = app->replayer;
    keel_tape_entry entry;
    do {
        if (is_over(app) || !keel_tape_next(&replayer->entries, &replayer->at, &entry))
            return false;
    } while (entry.tag != KEEL_TAPE_FRAME);
    replayer->real += entry.counts[0];
    keel_loop_perform(app->loop,
                      (keel_beat){KEEL_BEAT_FRAME, entry.counts[1] != 0, .real = entry.counts[0]});
    for (size_t next = replayer->at; keel_tape_next(&replayer->entries, &next, &entry);
         next = replayer->at) {
        if (entry.tag == KEEL_TAPE_FRAME || (entry.tag == KEEL_TAPE_TICK && is_over(app))) break;
        replayer->at = next;
        play(app, &entry);
    }
    /* The tick that a crash or a kill cut short has its input, but no hash. */
    if (replayer->in_tick) end_tick(app);
    keel_loop_perform(app->loop, (keel_beat){.kind = KEEL_BEAT_FRAME_END});
    return true;
}

bool keel_replayer_next_file(keel_replayer *replayer, keel_tape_entry *file) {
    while (keel_tape_next(&replayer->entries, &replayer->next_file, file)) {
        if (file->tag == KEEL_TAPE_FILE) return true;
    }
    return false;
}
