/* Making a loop, and the calls that control it. */
#include "loop/state.h"

#include "base/diag.h"
#include "base/text.h"

#include <math.h>
#include <uv.h>

/* Listeners that answer each pause with a resume, and each resume with a pause, end here. */
enum { DEEPEST_MESSAGE = 32 };

KEEL_TYPE(keel_loop_listener, KEEL_FIELD(id));
KEEL_TYPE(keel_timer, KEEL_FIELD(slot), KEEL_FIELD(generation));

bool keel_loop_misuse(const keel_loop *loop, const char *call, const char *problem) {
    return KEEL_FAIL(keel_diag_or_stderr(loop ? loop->diag : NULL), KEEL_NOWHERE, "%s: %s", call,
                     problem);
}

bool keel_loop_at_rest(const keel_loop *loop, const char *call) {
    if (!loop->in_frame && !loop->listeners.depth) return true;
    return keel_loop_misuse(loop, call,
                            "it cannot be called from one of the loop's listeners or timers");
}

static bool in_range(const keel_loop *loop, const char *call, const char *name, double value,
                     double least, double most) {
    if (value >= least && value <= most) return true;
    char problem[160];
    snprintf(problem, sizeof problem, "%s must be from %s to %s, not %s", name,
             keel_number_text(least).text, keel_number_text(most).text,
             keel_number_text(value).text);
    return keel_loop_misuse(loop, call, problem);
}

static uint64_t system_now(void *owner) {
    (void)owner;
    return uv_hrtime();
}

/* Rounds up to libuv's milliseconds; the next frame's wait makes up for it. */
static void system_sleep(void *owner, uint64_t nanoseconds) {
    (void)owner;
    uv_sleep((unsigned)((nanoseconds + 999999) / 1000000));
}

static bool apply_settings(keel_loop *loop, const char *call, keel_loop_settings wanted) {
    if (wanted.sim_frame_rate == 0) wanted.sim_frame_rate = 60;
    if (wanted.max_time_between_draws == 0) wanted.max_time_between_draws = 0.1;
    if (wanted.max_catch_up == 0) wanted.max_catch_up = 0.25;
    if (wanted.max_frame_rate == 0) wanted.max_frame_rate = 240;
    if (!in_range(loop, call, "sim_frame_rate", wanted.sim_frame_rate, 0.001, 100000) ||
        !in_range(loop, call, "max_time_between_draws", wanted.max_time_between_draws, 0,
                  INFINITY) ||
        !in_range(loop, call, "max_catch_up", wanted.max_catch_up, 0, 3600) ||
        !in_range(loop, call, "max_frame_rate", wanted.max_frame_rate, 1, INFINITY)) {
        return false;
    }
    keel_loop_state *state = &loop->state;
    if (wanted.sim_frame_rate != state->settings.sim_frame_rate) {
        loop->time = (keel_sim_time){.origin = state->time};
        loop->elapsed = (keel_sim_time){.origin = loop->timers.now};
    }
    if (wanted.variable_step != state->settings.variable_step) loop->owed = 0;
    if (!state->tick) state->dt = 1 / wanted.sim_frame_rate;
    state->settings = wanted;
    return true;
}

keel_loop *keel_loop_create(const keel_loop_desc *desc) {
    keel_loop_desc given = desc ? *desc : (keel_loop_desc){0};
    keel_loop *loop = keel_alloc(1, sizeof *loop);
    loop->diag = given.diag;
    loop->clock = given.clock.now ? given.clock : (keel_clock){system_now, system_sleep, NULL};
    loop->state =
        (keel_loop_state){.fraction = 1, .time_scale = 1, .stage_mask = KEEL_MASKABLE_STAGES};
    atomic_init(&loop->stopped, false);
    bool whole_clock = !given.clock.now == !given.clock.sleep ||
                       keel_loop_misuse(loop, __func__, "a clock needs both `now` and `sleep`");
    if (whole_clock && apply_settings(loop, __func__, given.settings)) return loop;
    free(loop);
    return NULL;
}

void keel_loop_destroy(keel_loop *loop) {
    if (!loop || !keel_loop_at_rest(loop, __func__)) return;
    KEEL_ARRAY_FREE(loop->listeners.all);
    keel_timers_free(&loop->timers);
    free(loop);
}

const keel_loop_state *keel_loop_get_state(const keel_loop *loop) {
    return KEEL_LOOP_GIVEN(loop) ? &loop->state : NULL;
}

bool keel_loop_set_settings(keel_loop *loop, const keel_loop_settings *settings) {
    return KEEL_LOOP_GIVEN(loop) &&
           apply_settings(loop, __func__, settings ? *settings : (keel_loop_settings){0});
}

void keel_loop_stop(keel_loop *loop) {
    if (KEEL_LOOP_GIVEN(loop)) atomic_store(&loop->stopped, true);
}

void keel_loop_configure(keel_loop *loop) {
    if (KEEL_LOOP_GIVEN(loop) && keel_loop_at_rest(loop, __func__)) {
        keel_loop_send(loop, KEEL_STAGE_CONFIGURE, 0, 0);
    }
}

void keel_loop_finish(keel_loop *loop) {
    if (!KEEL_LOOP_GIVEN(loop) || !keel_loop_at_rest(loop, __func__)) return;
    keel_loop_send(loop, KEEL_STAGE_EXIT, 0, 0);
    loop->started = false;
    atomic_store(&loop->stopped, false);
}

void keel_loop_set_paused(keel_loop *loop, bool paused) {
    if (!KEEL_LOOP_GIVEN(loop) || paused == loop->state.paused) return;
    if (loop->pausing_stuck) return;
    if (loop->pausing == DEEPEST_MESSAGE) {
        loop->pausing_stuck = true;
        keel_loop_misuse(loop, __func__,
                         "listeners keep pausing and resuming in answer to each other");
        return;
    }
    loop->state.paused = paused;
    if (!paused) loop->resumed = keel_loop_now(loop);
    loop->pausing++;
    keel_loop_send(loop, paused ? KEEL_STAGE_PAUSE_START : KEEL_STAGE_PAUSE_END, 0, 0);
    if (--loop->pausing == 0) loop->pausing_stuck = false;
}

bool keel_loop_set_time_scale(keel_loop *loop, double scale) {
    if (!KEEL_LOOP_GIVEN(loop) || !in_range(loop, __func__, "the scale", scale, 0, 1000))
        return false;
    loop->state.time_scale = scale;
    return true;
}

bool keel_loop_set_time(keel_loop *loop, uint64_t tick, double time) {
    if (!KEEL_LOOP_GIVEN(loop) || !in_range(loop, __func__, "the time", time, -1e15, 1e15))
        return false;
    /* Counting on from tick 0 gives a restored run the same bits as an unbroken one. */
    bool from_zero = time == (double)tick / loop->state.settings.sim_frame_rate;
    loop->time = from_zero ? (keel_sim_time){.fixed_ticks = tick} : (keel_sim_time){.origin = time};
    loop->state.tick = tick;
    loop->state.time = time;
    loop->state.fraction = 1;
    loop->owed = 0;
    return true;
}

void keel_loop_set_stage_mask(keel_loop *loop, uint32_t mask) {
    if (KEEL_LOOP_GIVEN(loop)) loop->state.stage_mask = mask & KEEL_MASKABLE_STAGES;
}

keel_loop_listener keel_loop_listen(keel_loop *loop, uint32_t stages, keel_stage_fn *function,
                                    void *owner) {
    if (!KEEL_LOOP_GIVEN(loop) || loop->hushed) return (keel_loop_listener){0};
    if (!function || !stages || stages > KEEL_STAGE_ALL) {
        keel_loop_misuse(loop, __func__,
                         function ? "`stages` must be one or more KEEL_STAGE_ bits"
                                  : "the function is NULL");
        return (keel_loop_listener){0};
    }
    return (keel_loop_listener){
        keel_stage_listeners_add(&loop->listeners, stages, function, owner)};
}

bool keel_loop_unlisten(keel_loop *loop, keel_loop_listener listener) {
    return KEEL_LOOP_GIVEN(loop) &&
           (keel_stage_listeners_remove(&loop->listeners, listener.id) ||
            keel_loop_misuse(loop, __func__, "there is no such listener; was it removed already?"));
}

static keel_timer start_timer(keel_loop *loop, const char *call, double seconds, bool repeats,
                              keel_timer_fn *function, void *owner) {
    bool valid = (function || keel_loop_misuse(loop, call, "the function is NULL")) &&
                 in_range(loop, call, "the seconds", seconds, repeats ? 1e-6 : 0, 1e15);
    return valid && !loop->hushed
               ? keel_timers_add(&loop->timers, seconds, repeats, function, owner)
               : (keel_timer){0};
}

keel_timer keel_loop_after(keel_loop *loop, double seconds, keel_timer_fn *function, void *owner) {
    if (!KEEL_LOOP_GIVEN(loop)) return (keel_timer){0};
    return start_timer(loop, __func__, seconds, false, function, owner);
}

keel_timer keel_loop_every(keel_loop *loop, double seconds, keel_timer_fn *function, void *owner) {
    if (!KEEL_LOOP_GIVEN(loop)) return (keel_timer){0};
    return start_timer(loop, __func__, seconds, true, function, owner);
}

bool keel_loop_cancel(keel_loop *loop, keel_timer timer) {
    return KEEL_LOOP_GIVEN(loop) && keel_timers_cancel(&loop->timers, timer);
}

double keel_loop_time_left(const keel_loop *loop, keel_timer timer) {
    return KEEL_LOOP_GIVEN(loop) ? keel_timers_left(&loop->timers, timer) : -1;
}

void keel_loop_forget(keel_loop *loop, const void *owner) {
    if (!KEEL_LOOP_GIVEN(loop)) return;
    keel_stage_listeners_forget(&loop->listeners, owner);
    keel_timers_forget(&loop->timers, owner);
}
