/* One frame: which ticks are due, the order of the stages, and the wait for the next. */
#include "loop/state.h"

#include <math.h>

enum { IDLE_FRAME_RATE = 30 };

/* A tick's length in nanoseconds, or this for 1 / sim_frame_rate. */
enum { FIXED_LENGTH = 0 };

/* What has passed in this frame, and has yet to be told to the input and drawing stages. */
typedef struct {
    double input_real_dt;
    double draw_sim_dt, draw_real_dt;
    double tick_real_dt; /* Of the tick in progress. */
} frame;

static frame begin_frame(keel_loop *loop, uint64_t real) {
    loop->in_frame = true;
    loop->real_total += real;
    loop->state.real_time = (double)loop->real_total / KEEL_NANO;
    double seconds = (double)real / KEEL_NANO;
    return (frame){.input_real_dt = seconds, .draw_real_dt = seconds};
}

static void take_input(keel_loop *loop, frame *current, double sim_dt) {
    keel_loop_send(loop, KEEL_STAGE_EVENT_TRAVERSAL, sim_dt, current->input_real_dt);
    keel_loop_send(loop, KEEL_STAGE_POST_EVENT_TRAVERSAL, sim_dt, current->input_real_dt);
    current->input_real_dt = 0;
}

static void draw(keel_loop *loop, const frame *current) {
    loop->state.fraction = fmin(1 + loop->owed / KEEL_NANO, 1);
    loop->state.frame++;
    keel_loop_send(loop, KEEL_STAGE_CAMERA_SYNCH, current->draw_sim_dt, current->draw_real_dt);
    keel_loop_send(loop, KEEL_STAGE_FRAME_SYNCH, current->draw_sim_dt, current->draw_real_dt);
    keel_loop_send(loop, KEEL_STAGE_FRAME, current->draw_sim_dt, current->draw_real_dt);
}

static double move_on(keel_sim_time *time, uint64_t length, double rate) {
    time->fixed_ticks += length == FIXED_LENGTH;
    time->nanoseconds += length;
    return keel_sim_seconds(*time, rate);
}

static void begin_tick(keel_loop *loop, frame *current, uint64_t length) {
    keel_loop_state *state = &loop->state;
    double rate = state->settings.sim_frame_rate;
    state->tick++;
    state->dt = length == FIXED_LENGTH ? 1 / rate : (double)length / KEEL_NANO;
    state->time = move_on(&loop->time, length, rate);
    state->fraction = 1;
    loop->timers.now = move_on(&loop->elapsed, length, rate);
    current->draw_sim_dt += state->dt;
    current->tick_real_dt = (double)loop->real_since_tick / KEEL_NANO;
    loop->real_since_tick = 0;
    take_input(loop, current, state->dt);
    keel_loop_send(loop, KEEL_STAGE_PREFRAME, state->dt, current->tick_real_dt);
}

static void end_tick(keel_loop *loop, const frame *current) {
    keel_loop_send(loop, KEEL_STAGE_POSTFRAME, loop->state.dt, current->tick_real_dt);
}

static void draw_without_tick(keel_loop *loop, frame *current) {
    bool paused = loop->state.paused;
    take_input(loop, current, 0);
    if (paused) keel_loop_send(loop, KEEL_STAGE_PAUSE, 0, current->draw_real_dt);
    draw(loop, current);
}

static void tick_and_draw(keel_loop *loop, frame *current, uint64_t length) {
    loop->owed = 0;
    begin_tick(loop, current, length);
    draw(loop, current);
    end_tick(loop, current);
}

static bool stands_still(const keel_loop *loop) {
    return loop->state.paused || loop->state.time_scale == 0;
}

static bool may_catch_up(const keel_loop *loop) {
    if (loop->owed <= 0 || stands_still(loop) || atomic_load(&loop->stopped)) return false;
    double spent = (double)keel_loop_since(loop, loop->frame_start) / KEEL_NANO;
    return spent < loop->state.settings.max_time_between_draws;
}

static void step_fixed(keel_loop *loop, frame *current, uint64_t real) {
    const keel_loop_settings *settings = &loop->state.settings;
    double ticks_per_second = settings->sim_frame_rate * loop->state.time_scale;
    double most_owed = fmax(settings->max_catch_up * ticks_per_second, 1) * KEEL_NANO;
    loop->owed = fmin(loop->owed + (double)real * ticks_per_second, most_owed);
    if (loop->owed <= 0) {
        draw_without_tick(loop, current);
        return;
    }
    /* A postframe listener may pause or stop too, so the draw is not always inside a tick. */
    do {
        loop->owed -= KEEL_NANO;
        begin_tick(loop, current, FIXED_LENGTH);
        bool last = !may_catch_up(loop);
        if (last) draw(loop, current);
        end_tick(loop, current);
        if (last) return;
    } while (loop->owed > 0 && !stands_still(loop) && !atomic_load(&loop->stopped));
    draw(loop, current);
}

static void step_variable(keel_loop *loop, frame *current, uint64_t real) {
    double capped = fmin((double)real, loop->state.settings.max_catch_up * KEEL_NANO);
    uint64_t length = (uint64_t)llround(capped * loop->state.time_scale);
    if (length) {
        tick_and_draw(loop, current, length);
    } else {
        draw_without_tick(loop, current);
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
    frame current = begin_frame(loop, keel_clock_span(loop->frame_start, now));
    loop->frame_start = now;
    loop->state.virtual_clock = false;

    if (!loop->state.paused) loop->real_since_tick += unpaused;
    if (stands_still(loop)) {
        draw_without_tick(loop, &current);
    } else if (loop->state.settings.variable_step) {
        step_variable(loop, &current, unpaused);
    } else {
        step_fixed(loop, &current, unpaused);
    }
    loop->in_frame = false;
    return true;
}

bool keel_loop_advance(keel_loop *loop) {
    if (!KEEL_LOOP_GIVEN(loop) || !keel_loop_at_rest(loop, __func__)) return false;
    if (atomic_load(&loop->stopped)) return false;
    start_at(loop, keel_loop_now(loop));
    uint64_t real = (uint64_t)llround(KEEL_NANO / loop->state.settings.sim_frame_rate);
    frame current = begin_frame(loop, real);
    loop->state.virtual_clock = true;
    if (loop->state.paused) {
        draw_without_tick(loop, &current);
    } else {
        loop->real_since_tick = real;
        tick_and_draw(loop, &current, FIXED_LENGTH);
    }
    loop->in_frame = false;
    return true;
}

void keel_loop_wait(keel_loop *loop) {
    if (!KEEL_LOOP_GIVEN(loop) || !loop->started || atomic_load(&loop->stopped)) return;
    double rate = loop->state.settings.max_frame_rate;
    if (stands_still(loop)) rate = fmin(rate, IDLE_FRAME_RATE);
    uint64_t period = (uint64_t)llround(KEEL_NANO / rate), now = keel_loop_now(loop);

    /* Frames keep to a grid, so that oversleeping does not lower the rate. A late one moves the
     * grid, so that no burst follows it. */
    uint64_t sleep = KEEL_MIN(keel_clock_span(now, loop->next_frame + period), period);
    loop->next_frame = now + sleep;
    if (sleep) loop->clock.sleep(loop->clock.owner, sleep);
}

bool keel_loop_run(keel_loop *loop) {
    if (!KEEL_LOOP_GIVEN(loop) || !keel_loop_at_rest(loop, __func__)) return false;
    while (keel_loop_step(loop)) keel_loop_wait(loop);
    keel_loop_finish(loop);
    return true;
}
