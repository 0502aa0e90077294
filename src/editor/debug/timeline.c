/* The time that each frame spent in each stage, from the totals that the loop keeps anyway. */
#include "app/report.h"
#include "editor/debug/debug.h"

#include <math.h>

static const double seconds_wanted = 3;

static keel_stage stage_at(int index) { return (keel_stage)(KEEL_STAGE_EVENT_TRAVERSAL << index); }

static keel_frame_time read_totals(const keel_loop *loop) {
    keel_frame_time totals = {.real = keel_loop_get_state(loop)->real_time};
    for (int i = 0; i < KEEL_TIMED_STAGES; i++)
        totals.stages[i] = keel_loop_stage_time(loop, stage_at(i)).total;
    return totals;
}

void keel_debug_note_frame(keel_editor *editor) {
    keel_timeline *line = &editor->debug->timeline;
    if (line->wanted_until == 0 || !editor->app) return;
    keel_frame_time now = read_totals(editor->app->loop), before = line->totals;
    if (now.real == before.real) return;
    line->totals = now;
    if (now.real > line->wanted_until || now.real < before.real) line->wanted_until = 0;
    /* While paused, the graph holds still so that it can be read. A single step has a tick. */
    int tick = __builtin_ctz(KEEL_STAGE_PREFRAME);
    bool rests =
        keel_loop_get_state(editor->app->loop)->paused && now.stages[tick] == before.stages[tick];
    if (rests || now.real < before.real) return;
    keel_frame_time *frame = &line->frames[line->count++ % KEEL_FRAMES_KEPT];
    frame->real = now.real - before.real;
    for (int i = 0; i < KEEL_TIMED_STAGES; i++)
        frame->stages[i] = fmax(now.stages[i] - before.stages[i], 0);
}

static json_t *milliseconds(double seconds) { return json_real(round(seconds * 1e6) / 1e3); }

static json_t *describe_frame(const keel_frame_time *frame) {
    json_t *stages = json_array();
    for (int i = 0; i < KEEL_TIMED_STAGES; i++)
        json_array_append_new(stages, milliseconds(frame->stages[i]));
    return json_pack("{so so}", "real_ms", milliseconds(frame->real), "stages_ms", stages);
}

json_t *keel_debug_get_times(keel_exchange *exchange) {
    const keel_app *app = exchange->editor->app;
    keel_timeline *line = &exchange->editor->debug->timeline;
    size_t since = 0;
    if (!keel_in_count(exchange, "since", KEEL_OPTIONAL, UINT32_MAX, &since)) return NULL;
    if (line->wanted_until == 0) line->totals = read_totals(app->loop);
    line->wanted_until = line->totals.real + seconds_wanted;

    json_t *stages = json_array(), *frames = json_array();
    for (int i = 0; i < KEEL_TIMED_STAGES; i++)
        json_array_append_new(stages, json_string(keel_stage_name(stage_at(i))));
    uint64_t oldest = line->count - KEEL_MIN(line->count, KEEL_FRAMES_KEPT);
    for (uint64_t i = KEEL_MAX(since, oldest); i < line->count; i++)
        json_array_append_new(frames, describe_frame(&line->frames[i % KEEL_FRAMES_KEPT]));
    return json_pack("{so so sI so}", "stages", stages, "frames", frames, "next",
                     (json_int_t)line->count, "stats", keel_app_stats(app));
}
