/* Timers in a binary heap, soonest first. Start from {0}. */
#ifndef KEEL_LOOP_TIMERS_H
#define KEEL_LOOP_TIMERS_H

#include "base/array.h"

#include <keel/loop.h>

typedef struct keel_timer_slot {
    keel_timer_fn *function; /* NULL while the slot is free. */
    void *owner;
    double start, interval, due;
    uint64_t fired;
    uint64_t serial; /* Of two that are due together, the older goes first. */
    uint32_t generation, heap_index;
    bool repeats;
} keel_timer_slot;

typedef struct keel_timers {
    KEEL_ARRAY(keel_timer_slot) slots;
    KEEL_ARRAY(uint32_t) heap, free_slots;
    double now;
    uint64_t made;
} keel_timers;

keel_timer keel_timers_add(keel_timers *timers, double interval, bool repeats,
                           keel_timer_fn *function, void *owner);
void keel_timers_schedule(keel_timers *timers, uint32_t index); /* A slot that has been filled. */
bool keel_timers_cancel(keel_timers *timers, keel_timer timer);
void keel_timers_forget(keel_timers *timers, const void *owner);
double keel_timers_left(const keel_timers *timers, keel_timer timer);

/* Fires all that is due by `now`, in order. */
void keel_timers_fire(keel_timers *timers);
void keel_timers_free(keel_timers *timers);

#endif
