/* Naming, sending and timing the stages. */
#include "loop/state.h"

static int index_of(keel_stage stage) { return __builtin_ctz(stage); }

const char *keel_stage_name(keel_stage stage) {
    static const char *const names[KEEL_STAGE_COUNT] = {
        "eventtraversal", "posteventtraversal", "preframe", "camerasynch", "framesynch", "frame",
        "postframe",      "configure",          "pause",    "pause_start", "pause_end",  "exit"};
    bool known = stage <= KEEL_STAGE_EXIT && __builtin_popcount(stage) == 1;
    return known ? names[index_of(stage)] : NULL;
}

void keel_loop_send(keel_loop *loop, keel_stage stage, double sim_dt, double real_dt) {
    uint64_t start = keel_loop_now(loop), began = keel_trace_now(loop->trace);
    if (stage == KEEL_STAGE_PREFRAME) keel_timers_fire(&loop->timers);
    if (stage & KEEL_MASKABLE_STAGES & ~loop->state.stage_mask) return;
    keel_stage_listeners_send(&loop->listeners, (keel_loop_message){stage, sim_dt, real_dt});
    if (loop->trace)
        keel_trace_span(loop->trace, KEEL_TRACE_STAGE, keel_stage_name(stage), 0, began);

    keel_stage_time *time = &loop->stage_times[index_of(stage)];
    time->last = (double)keel_loop_since(loop, start) / KEEL_NANO;
    time->total += time->last;
    time->count++;
}

void keel_loop_trace(keel_loop *loop, keel_trace *trace) { loop->trace = trace; }

keel_stage_time keel_loop_stage_time(const keel_loop *loop, keel_stage stage) {
    if (!KEEL_LOOP_GIVEN(loop)) return (keel_stage_time){0};
    if (keel_stage_name(stage)) return loop->stage_times[index_of(stage)];
    keel_loop_misuse(loop, __func__, "`stage` must be exactly one KEEL_STAGE_ bit");
    return (keel_stage_time){0};
}
