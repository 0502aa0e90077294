/* A frame is a run of beats. The clock decides which, and nothing else about it reaches a listener,
 * so performing the same beats again sends the same messages. */
#ifndef KEEL_LOOP_BEAT_H
#define KEEL_LOOP_BEAT_H

#include <keel/loop.h>

#include "base/trace.h"

typedef enum keel_beat_kind {
    KEEL_BEAT_FRAME,    /* Begins one, and sends nothing. */
    KEEL_BEAT_TICK,     /* Input, timers and preframe. */
    KEEL_BEAT_IDLE,     /* Input with no tick, and pause if the loop is paused. */
    KEEL_BEAT_DRAW,     /* The three drawing stages. */
    KEEL_BEAT_TICK_END, /* Postframe. */
    KEEL_BEAT_FRAME_END,
} keel_beat_kind;

typedef struct keel_beat {
    keel_beat_kind kind;
    bool virtual_clock; /* Of a frame. */
    uint64_t real;      /* Nanoseconds since the last frame, or the last tick. */
    uint64_t length;    /* Of a tick, in nanoseconds; 0 is 1 / sim_frame_rate. */
    double fraction;    /* Of a draw. */
} keel_beat;

/* Hears each beat before and after it is performed. Unlike a listener, it is not masked, timed or
 * saved. */
typedef struct keel_beat_observer {
    void (*before)(void *owner, const keel_beat *beat);
    void (*after)(void *owner, const keel_beat *beat);
    void *owner;
} keel_beat_observer;

void keel_loop_observe(keel_loop *loop, keel_beat_observer observer);
void keel_loop_trace(keel_loop *loop, keel_trace *trace); /* It hears of each stage. */
void keel_loop_perform(keel_loop *loop, keel_beat beat);

/* A frame that only draws. */
void keel_loop_draw(keel_loop *loop);

/* As keel_loop_tick, but with a tick even while paused: a debugger's single step. */
bool keel_loop_force_tick(keel_loop *loop);

bool keel_loop_is_stopped(const keel_loop *loop);

/* keel_loop_wait, for a caller with a use for the time: the nanoseconds that it would sleep. */
uint64_t keel_loop_plan_wait(keel_loop *loop);

#endif
