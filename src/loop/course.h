/* The part of a loop that belongs to the simulation: its clocks, timers and listeners. A restore
 * replaces that, and leaves the real clock and the settings alone. */
#ifndef KEEL_LOOP_COURSE_H
#define KEEL_LOOP_COURSE_H

#include "loop/callback.h"
#include "loop/state.h"

/* Start from {0}. */
typedef struct keel_course {
    keel_stage_listeners listeners;
    keel_timers timers;
    keel_sim_time time, elapsed;
    keel_loop_state state;
} keel_course;

void keel_loop_exchange_course(keel_loop *loop, keel_course *other);

/* Leaves the loop with no listener or timer. */
void keel_loop_clear_course(keel_loop *loop);

typedef struct keel_stage_listener_record {
    keel_callback_record callback;
    uint64_t id;
    uint32_t stages;
} keel_stage_listener_record;

typedef struct keel_timer_record {
    keel_callback_record callback; /* With no function, the slot is free. */
    double start, interval, due;
    uint64_t fired, serial;
    uint32_t generation;
    bool repeats;
} keel_timer_record;

typedef struct keel_loop_record {
    uint64_t tick;
    double time, dt, time_scale;
    uint32_t stage_mask;
    bool paused;
    double rate; /* That the next two count ticks of. */
    keel_sim_time clock, timers_clock;
    double timers_now;
    uint64_t timers_made, last_listener;
    KEEL_LIST_OF(keel_timer_record) timers;
    KEEL_LIST_OF(uint32_t) free_timers;
    KEEL_LIST_OF(keel_stage_listener_record) listeners;
} keel_loop_record;

KEEL_DECLARE_TYPE(keel_loop_record);

/* False, with a message, if a function has no name. */
bool keel_loop_save(const keel_loop *loop, const keel_owners *owners, keel_arena *arena,
                    keel_loop_record *record);

/* Fills an empty course in two steps, so that the owners can be made between them. The first also
 * takes the host's listeners from `before`, and is false, with a message, for a record that makes
 * no sense. The second drops, with a warning, what has lost its function or its owner. */
bool keel_loop_restore(keel_loop *loop, const keel_loop_record *record, const keel_course *before,
                       const keel_owners *owners);
void keel_loop_restore_callbacks(keel_loop *loop, const keel_loop_record *record,
                                 const keel_owners *owners);

#endif
