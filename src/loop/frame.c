/* One frame: which ticks are due, the order of its beats, and the wait for the next. */
#include "loop/state.h"

#include <math.h>

enum { IDLE_FRAME_RATE = 30 };

/* A tick's length in nanoseconds, or this for 1 / sim_frame_rate. */
enum { FIXED_LENGTH = 0 };

static void begin_frame(keel_loop *loop, uint64_t real, bool virtual_clock) {
    keel_loop_perform(loop, (keel_beat){KEEL_BEAT_FRAME, virtual_clock, .real = real});
}

static void perform(keel_loop *loop, keel_beat_kind kind) {
    keel_loop_perform(loop, (keel_beat){.kind = kind});
}

static void draw(keel_loop *loop) {
    double fraction = fmin(1 + loop->owed / KEEL_NANO, 1);
    keel_loop_perform(loop, (keel_beat){KEEL_BEAT_DRAW, .fraction = fraction});
}

static void begin_tick(keel_loop *loop, uint64_t length) {
    keel_loop_perform(loop,
                      (keel_beat){KEEL_BEAT_TICK, .real = loop->real_since_tick, .length = length});
}

static void draw_without_tick(keel_loop *loop) {
    perform(loop, KEEL_BEAT_IDLE);
    draw(loop);
}

static void tick_once(keel_loop *loop, uint64_t length, bool draws) {
    loop->owed = 0;
    begin_tick(loop, length);
    if (draws) draw(loop);
    perform(loop, KEEL_BEAT_TICK_END);
}

static bool stands_still(const keel_loop *loop) {
    return loop->state.paused || loop->state.time_scale == 0;
}

static bool may_catch_up(const keel_loop *loop) {
    if (loop->owed <= 0 || stands_still(loop) || atomic_load(&loop->stopped)) return false;
    double spent = (double)keel_loop_since(loop, loop->frame_start) / KEEL_NANO;
    return spent < loop->state.settings.max_time_between_draws;
}

static void step_fixed(keel_loop *loop, uint64_t real) {
    const keel_loop_settings *settings = &loop->state.settings;
    double ticks_per_second = settings->sim_frame_rate * loop->state.time_scale;
    double most_owed = fmax(settings->max_catch_up * ticks_per_second, 1) * KEEL_NANO;
    loop->owed = fmin(loop->owed + (double)real * ticks_per_second, most_owed);
    if (loop->owed <= 0) {
        draw_without_tick(loop);
        return;
    }
    /* A postframe listener may pause or stop too, so the draw is not always inside a tick. */
    do {
        loop->owed -= KEEL_NANO;
        begin_tick(loop, FIXED_LENGTH);
        bool last = !may_catch_up(loop);
        if (last) draw(loop);
        perform(loop, KEEL_BEAT_TICK_END);
        if (last) return;
    } while (loop->owed > 0 && !stands_still(loop) && !atomic_load(&loop->stopped));
    draw(loop);
}

static void step_variable(keel_loop *loop, uint64_t real) {
    double capped = fmin((double)real, loop->state.settings.max_catch_up * KEEL_NANO);
    uint64_t length = (uint64_t)llround(capped * loop->state.time_scale);
    if (length) {
        tick_once(loop, length, true);
    } else {
        draw_without_tick(loop);
    }
}

static void start_at(keel_loop *loop, uint64_t now) {
    loop->started = true;
    loop->frame_start = loop->next_frame = now;
}

bool keel_loop_step(keel_loop *loop) {
    if (!KEEL_LOOP_GIVEN(loop) || !keel_loop_at_rest(loop, __func__)) return false;
    if (atomic_load(&loop->stopped)) return false;
    uint64_t now = keel_loop_now(loop);
    if (!loop->started) start_at(loop, now);
    uint64_t unpaused = keel_clock_span(KEEL_MAX(loop->frame_start, loop->resumed), now);
    begin_frame(loop, keel_clock_span(loop->frame_start, now), false);
    loop->frame_start = now;

    if (!loop->state.paused) loop->real_since_tick += unpaused;
    if (stands_still(loop)) {
        draw_without_tick(loop);
    } else if (loop->state.settings.variable_step) {
        step_variable(loop, unpaused);
    } else {
        step_fixed(loop, unpaused);
    }
    perform(loop, KEEL_BEAT_FRAME_END);
    return true;
}

static bool advance(keel_loop *loop, bool draws, bool forced) {
    if (atomic_load(&loop->stopped)) return false;
    start_at(loop, keel_loop_now(loop));
    uint64_t real = (uint64_t)llround(KEEL_NANO / loop->state.settings.sim_frame_rate);
    begin_frame(loop, real, true);
    if (loop->state.paused && !forced) {
        perform(loop, KEEL_BEAT_IDLE);
        if (draws) draw(loop);
    } else {
        loop->real_since_tick = real;
        tick_once(loop, FIXED_LENGTH, draws);
    }
    perform(loop, KEEL_BEAT_FRAME_END);
    return true;
}

bool keel_loop_advance(keel_loop *loop) {
    return KEEL_LOOP_GIVEN(loop) && keel_loop_at_rest(loop, __func__) && advance(loop, true, false);
}

bool keel_loop_tick(keel_loop *loop) {
    return KEEL_LOOP_GIVEN(loop) && keel_loop_at_rest(loop, __func__) &&
           advance(loop, false, false);
}

bool keel_loop_force_tick(keel_loop *loop) {
    return keel_loop_at_rest(loop, __func__) && advance(loop, false, true);
}

void keel_loop_draw(keel_loop *loop) {
    begin_frame(loop, 0, true);
    draw(loop);
    perform(loop, KEEL_BEAT_FRAME_END);
}

uint64_t keel_loop_plan_wait(keel_loop *loop) {
    if (!loop->started || atomic_load(&loop->stopped)) return 0;
    double rate = loop->state.settings.max_frame_rate;
    if (stands_still(loop)) rate = fmin(rate, IDLE_FRAME_RATE);
    uint64_t period = (uint64_t)llround(KEEL_NANO / rate), now = keel_loop_now(loop);

    /* Frames keep to a grid, so that oversleeping does not lower the rate. A late one moves the
     * grid, so that no burst follows it. */
    uint64_t sleep = KEEL_MIN(keel_clock_span(now, loop->next_frame + period), period);
    loop->next_frame = now + sleep;
    return sleep;
}

void keel_loop_wait(keel_loop *loop) {
    uint64_t sleep = KEEL_LOOP_GIVEN(loop) ? keel_loop_plan_wait(loop) : 0;
    if (sleep) loop->clock.sleep(loop->clock.user, sleep);
}

bool keel_loop_run(keel_loop *loop) {
    if (!KEEL_LOOP_GIVEN(loop) || !keel_loop_at_rest(loop, __func__)) return false;
    while (keel_loop_step(loop)) keel_loop_wait(loop);
    keel_loop_finish(loop);
    return true;
}
