/* The inside of a loop. */
#ifndef KEEL_LOOP_STATE_H
#define KEEL_LOOP_STATE_H

#include "loop/beat.h"
#include "loop/listeners.h"
#include "loop/timers.h"

#include <stdatomic.h>

enum { KEEL_STAGE_COUNT = 12, KEEL_MASKABLE_STAGES = 0xff };

#define KEEL_NANO 1e9

/* Simulated time, kept as whole numbers so that it cannot drift. */
typedef struct keel_sim_time {
    double origin;
    uint64_t fixed_ticks;
    uint64_t nanoseconds; /* Of the ticks of variable length. */
} keel_sim_time;

static inline double keel_sim_seconds(keel_sim_time time, double rate) {
    return time.origin + (double)time.fixed_ticks / rate + (double)time.nanoseconds / KEEL_NANO;
}

/* What has passed in this frame, and has yet to be told to the input and drawing stages. */
typedef struct keel_untold {
    double input_real_dt;
    double draw_sim_dt, draw_real_dt;
    double tick_real_dt; /* Of the tick in progress. */
} keel_untold;

struct keel_loop {
    keel_loop_state state;
    keel_clock clock;
    keel_diag *diag;
    keel_stage_listeners listeners;
    keel_timers timers;
    keel_stage_time stage_times[KEEL_STAGE_COUNT];

    keel_sim_time time;
    keel_sim_time elapsed; /* The timers' clock, which keel_loop_set_time leaves alone. */

    /* How far the real clock is ahead of the simulation, in billionths of a tick. A tick is run as
     * soon as this is positive, so a draw falls within the latest tick and needs no guessing. */
    double owed;

    bool started;         /* Whether a frame has set the next two. */
    uint64_t frame_start; /* On the real clock, as are the next two. */
    uint64_t next_frame;
    uint64_t resumed;
    uint32_t pausing;   /* How many calls of keel_loop_set_paused are under way. */
    bool pausing_stuck; /* They went too deep, so no more are taken until the first returns. */
    uint64_t real_total, real_since_tick; /* Nanoseconds. */

    bool hushed; /* It makes no timer or listener, since a restore has them. */
    keel_beat_observer observer;
    keel_trace *trace; /* May be NULL. */
    keel_untold untold;
    bool in_frame;
    atomic_bool stopped;
};

static inline uint64_t keel_loop_now(const keel_loop *loop) {
    return loop->clock.now(loop->clock.user);
}

/* A clock that has gone backwards gives 0. */
static inline uint64_t keel_clock_span(uint64_t from, uint64_t to) {
    return to > from ? to - from : 0;
}

static inline uint64_t keel_loop_since(const keel_loop *loop, uint64_t then) {
    return keel_clock_span(then, keel_loop_now(loop));
}

/* Reports that `call` was misused, and returns false. `loop` may be NULL. */
bool keel_loop_misuse(const keel_loop *loop, const char *call, const char *problem);

/* Whether `loop` is a loop, and whether it is also outside all of its listeners and timers. */
#define KEEL_LOOP_GIVEN(loop) \
    ((loop) || (keel_loop_misuse(NULL, __func__, "the loop is NULL"), false))
bool keel_loop_at_rest(const keel_loop *loop, const char *call);

/* Sends a message, if the mask allows it, and times it. */
void keel_loop_send(keel_loop *loop, keel_stage stage, double sim_dt, double real_dt);

#endif
