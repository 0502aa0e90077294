/* The frame loop: stages, clocks, pause and timers.
 *
 * A loop belongs to one thread, except for keel_loop_stop, and owns its listeners and timers. A
 * call that is misused changes nothing, reports an error that names it, and returns false, NULL or
 * a zero handle. */
#ifndef KEEL_LOOP_H
#define KEEL_LOOP_H

#include <keel/reflect.h>

/* The seven stages, in the order sent, and the other messages. Each is one bit of a mask. */
typedef enum keel_stage {
    KEEL_STAGE_EVENT_TRAVERSAL = 0x01,      /* Input: before every tick and every draw. */
    KEEL_STAGE_POST_EVENT_TRAVERSAL = 0x02, /* Always follows it. */
    KEEL_STAGE_PREFRAME = 0x04,             /* Simulation: once a tick, after the timers. */
    KEEL_STAGE_CAMERA_SYNCH = 0x08,         /* These three come once a draw. */
    KEEL_STAGE_FRAME_SYNCH = 0x10,
    KEEL_STAGE_FRAME = 0x20,
    KEEL_STAGE_POSTFRAME = 0x40, /* Once a tick, after its draw if it has one. */
    KEEL_STAGE_CONFIGURE = 0x80,

    /* The stage mask cannot hold these back. */
    KEEL_STAGE_PAUSE = 0x100, /* In place of preframe, in each paused frame. */
    KEEL_STAGE_PAUSE_START = 0x200,
    KEEL_STAGE_PAUSE_END = 0x400,
    KEEL_STAGE_EXIT = 0x800,

    KEEL_STAGE_ALL = 0xfff
} keel_stage;

/* "eventtraversal", "pause_start" and so on; NULL unless `stage` is exactly one of the above. */
KEEL_API const char *keel_stage_name(keel_stage stage);

/* The seconds that have passed for this stage since it last came. */
typedef struct keel_loop_message {
    keel_stage stage;
    double sim_dt, real_dt;
} keel_loop_message;

/* A source of real time, in nanoseconds from any start. {0} is the system's. */
typedef struct keel_clock {
    uint64_t (*now)(void *user);
    void (*sleep)(void *user, uint64_t nanoseconds);
    void *user;
} keel_clock;

/* 0 selects the default. */
typedef struct keel_loop_settings {
    double sim_frame_rate;         /* Ticks per simulated second: 60. From 0.001 to 100,000. */
    bool variable_step;            /* One tick a frame, as long as the frame was. */
    double max_time_between_draws; /* Catching up stops for a draw after this long: 0.1 s. */
    double max_catch_up;   /* Real time owed beyond this is dropped: 0.25 s. At most 3,600. */
    double max_frame_rate; /* keel_loop_wait holds frames to this: 240. May be INFINITY. */
} keel_loop_settings;

typedef struct keel_loop_desc {
    keel_loop_settings settings;
    keel_clock clock;
    keel_diag *diag; /* Takes the errors, and must outlive the loop. NULL prints them. */
} keel_loop_desc;

typedef struct keel_loop keel_loop;

/* `desc` may be NULL. Returns NULL if a setting is out of range. */
KEEL_API keel_loop *keel_loop_create(const keel_loop_desc *desc);

/* Accepts NULL. Refused from inside one of the loop's own listeners or timers. */
KEEL_API void keel_loop_destroy(keel_loop *loop);

typedef struct keel_loop_state {
    uint64_t tick;    /* The one in progress or last done; the first is 1. */
    double time;      /* Simulated seconds at the end of that tick. */
    double dt;        /* Its length. */
    double fraction;  /* Where to draw: 0 is the tick before it, and 1 the tick itself. */
    uint64_t frame;   /* Draws begun. */
    double real_time; /* Seconds from the first step to the latest, pauses included. */
    double time_scale;
    uint32_t stage_mask;
    bool paused;
    bool virtual_clock;          /* The latest frame is one of keel_loop_advance. */
    keel_loop_settings settings; /* With the defaults filled in. */
} keel_loop_state;

/* Always up to date, and valid as long as the loop. */
KEEL_API const keel_loop_state *keel_loop_get_state(const keel_loop *loop);

/* Running. A listener or timer may not call run, step, advance or tick. */

/* Steps and waits until stopped, then finishes. */
KEEL_API bool keel_loop_run(keel_loop *loop);

/* One frame: the ticks that the clock says are due, which may be none, and one draw. It never
 * sleeps. Both this and advance do nothing and return false once the loop is stopped. */
KEEL_API bool keel_loop_step(keel_loop *loop);

/* One frame on a virtual clock: one tick of 1 / sim_frame_rate (none if paused) and one draw. */
KEEL_API bool keel_loop_advance(keel_loop *loop);

/* The same with no draw. */
KEEL_API bool keel_loop_tick(keel_loop *loop);

/* Sleeps until the next frame is due. While simulated time stands still, that is at most 30 a
 * second. */
KEEL_API void keel_loop_wait(keel_loop *loop);

/* Lets the frame in progress end, and allows no more. Safe from any thread or a signal handler. */
KEEL_API void keel_loop_stop(keel_loop *loop);

KEEL_API void keel_loop_configure(keel_loop *loop); /* Sends `configure`. */
KEEL_API void keel_loop_finish(keel_loop *loop);    /* Sends `exit`; the loop may then run again. */

/* A change sends `pause_start` or `pause_end` at once. A tick in progress is completed. */
KEEL_API void keel_loop_set_paused(keel_loop *loop, bool paused);

/* From 0 to 1,000. With a fixed step it changes how often ticks come, and not their length. */
KEEL_API bool keel_loop_set_time_scale(keel_loop *loop, double scale);

/* Moves `tick` and `time`, as when a saved game is loaded. Timers keep the time they have left. */
KEEL_API bool keel_loop_set_time(keel_loop *loop, uint64_t tick, double time);

KEEL_API bool keel_loop_set_settings(keel_loop *loop, const keel_loop_settings *settings);

/* A stage whose bit is clear is not sent; clocks and timers go on. It starts as 0xff. */
KEEL_API void keel_loop_set_stage_mask(keel_loop *loop, uint32_t mask);

/* Real seconds spent in a stage's listeners. Timers count towards preframe. */
typedef struct keel_stage_time {
    double last, total;
    uint64_t count;
} keel_stage_time;

KEEL_API keel_stage_time keel_loop_stage_time(const keel_loop *loop, keel_stage stage);

/* Listeners and timers. `owner` is only passed back. A handle of {0} is none. */

typedef struct keel_loop_listener {
    uint64_t id; /* Never used twice. */
} keel_loop_listener;

typedef struct keel_timer {
    uint32_t slot, generation;
} keel_timer;

/* As fields, these outlast a save or a change of code: KEEL_FIELD_AS(fuse, keel_timer). */
KEEL_API const keel_type *keel_type_of_keel_loop_listener(void);
KEEL_API const keel_type *keel_type_of_keel_timer(void);

typedef void keel_stage_fn(void *owner, const keel_loop_message *message);
typedef void keel_timer_fn(void *owner, keel_timer timer);

/* Calls `function` for each of `stages`, after those that were added before it. One added while a
 * message is being sent starts with the next; one removed is not called again. */
KEEL_API keel_loop_listener keel_loop_listen(keel_loop *loop, uint32_t stages,
                                             keel_stage_fn *function, void *owner);
KEEL_API bool keel_loop_unlisten(keel_loop *loop, keel_loop_listener listener);

/* Calls `function` once, or again and again, in the first tick that reaches each due time, counted
 * in simulated seconds. A repeating timer keeps its remainder, so it may fire several times in one
 * tick; its interval is at least a microsecond. One made by a timer waits for the next tick. */
KEEL_API keel_timer keel_loop_after(keel_loop *loop, double seconds, keel_timer_fn *function,
                                    void *owner);
KEEL_API keel_timer keel_loop_every(keel_loop *loop, double seconds, keel_timer_fn *function,
                                    void *owner);

/* Returns false, which is no error, if the timer has ended already. */
KEEL_API bool keel_loop_cancel(keel_loop *loop, keel_timer timer);

/* Simulated seconds until it next fires, or -1 if it has ended. */
KEEL_API double keel_loop_time_left(const keel_loop *loop, keel_timer timer);

/* Removes all of an owner's listeners and timers. */
KEEL_API void keel_loop_forget(keel_loop *loop, const void *owner);

#endif
