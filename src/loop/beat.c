/* What each beat sends. */
#include "loop/state.h"

static void begin_frame(keel_loop *loop, const keel_beat *beat) {
    loop->in_frame = true;
    loop->real_total += beat->real;
    loop->state.real_time = (double)loop->real_total / KEEL_NANO;
    loop->state.virtual_clock = beat->virtual_clock;
    double seconds = (double)beat->real / KEEL_NANO;
    loop->untold = (keel_untold){.input_real_dt = seconds, .draw_real_dt = seconds};
}

static void take_input(keel_loop *loop, double sim_dt) {
    keel_loop_send(loop, KEEL_STAGE_EVENT_TRAVERSAL, sim_dt, loop->untold.input_real_dt);
    keel_loop_send(loop, KEEL_STAGE_POST_EVENT_TRAVERSAL, sim_dt, loop->untold.input_real_dt);
    loop->untold.input_real_dt = 0;
}

static double move_on(keel_sim_time *time, uint64_t length, double rate) {
    time->fixed_ticks += !length;
    time->nanoseconds += length;
    return keel_sim_seconds(*time, rate);
}

static void begin_tick(keel_loop *loop, const keel_beat *beat) {
    keel_loop_state *state = &loop->state;
    double rate = state->settings.sim_frame_rate;
    state->tick++;
    state->dt = beat->length ? (double)beat->length / KEEL_NANO : 1 / rate;
    state->time = move_on(&loop->time, beat->length, rate);
    state->fraction = 1;
    loop->timers.now = move_on(&loop->elapsed, beat->length, rate);
    loop->untold.draw_sim_dt += state->dt;
    loop->untold.tick_real_dt = (double)beat->real / KEEL_NANO;
    loop->real_since_tick = 0;
    take_input(loop, state->dt);
    keel_loop_send(loop, KEEL_STAGE_PREFRAME, state->dt, loop->untold.tick_real_dt);
}

static void idle(keel_loop *loop) {
    bool paused = loop->state.paused;
    take_input(loop, 0);
    if (paused) keel_loop_send(loop, KEEL_STAGE_PAUSE, 0, loop->untold.draw_real_dt);
}

static void draw(keel_loop *loop, double fraction) {
    loop->state.fraction = fraction;
    loop->state.frame++;
    for (keel_stage stage = KEEL_STAGE_CAMERA_SYNCH; stage <= KEEL_STAGE_FRAME; stage <<= 1)
        keel_loop_send(loop, stage, loop->untold.draw_sim_dt, loop->untold.draw_real_dt);
}

void keel_loop_perform(keel_loop *loop, keel_beat beat) {
    if (loop->observer.before) loop->observer.before(loop->observer.owner, &beat);
    switch (beat.kind) {
    case KEEL_BEAT_FRAME: begin_frame(loop, &beat); break;
    case KEEL_BEAT_TICK: begin_tick(loop, &beat); break;
    case KEEL_BEAT_IDLE: idle(loop); break;
    case KEEL_BEAT_DRAW: draw(loop, beat.fraction); break;
    case KEEL_BEAT_TICK_END:
        keel_loop_send(loop, KEEL_STAGE_POSTFRAME, loop->state.dt, loop->untold.tick_real_dt);
        break;
    case KEEL_BEAT_FRAME_END: loop->in_frame = false; break;
    }
    if (loop->observer.after) loop->observer.after(loop->observer.owner, &beat);
}

void keel_loop_observe(keel_loop *loop, keel_beat_observer observer) { loop->observer = observer; }

bool keel_loop_is_stopped(const keel_loop *loop) { return atomic_load(&loop->stopped); }
