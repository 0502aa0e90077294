#include "loop/timers.h"

#include <float.h>
#include <math.h>

/* The latest due time that counts as reached. 360,000 * 0.07 is a hair over 25,200 in doubles, and
 * must not slip to the next tick for that. */
static double horizon(const keel_timers *timers) { return timers->now * (1 + 8 * DBL_EPSILON); }

static keel_timer_slot *in_heap(const keel_timers *timers, size_t index) {
    return &timers->slots.items[timers->heap.items[index]];
}

static bool is_sooner(const keel_timers *timers, size_t left, size_t right) {
    const keel_timer_slot *a = in_heap(timers, left), *b = in_heap(timers, right);
    return a->due != b->due ? a->due < b->due : a->serial < b->serial;
}

static void swap(keel_timers *timers, size_t a, size_t b) {
    uint32_t slot = timers->heap.items[a];
    timers->heap.items[a] = timers->heap.items[b];
    timers->heap.items[b] = slot;
    in_heap(timers, a)->heap_index = (uint32_t)a;
    in_heap(timers, b)->heap_index = (uint32_t)b;
}

static void sift(keel_timers *timers, size_t at) {
    for (; at > 0 && is_sooner(timers, at, (at - 1) / 2); at = (at - 1) / 2) {
        swap(timers, at, (at - 1) / 2);
    }
    for (size_t child = 2 * at + 1; child < timers->heap.count; at = child, child = 2 * at + 1) {
        child += child + 1 < timers->heap.count && is_sooner(timers, child + 1, child);
        if (!is_sooner(timers, child, at)) break;
        swap(timers, at, child);
    }
}

static uint32_t take_slot(keel_timers *timers) {
    if (timers->free_slots.count) return timers->free_slots.items[--timers->free_slots.count];
    KEEL_PUSH(timers->slots, (keel_timer_slot){.generation = 1});
    return (uint32_t)timers->slots.count - 1;
}

static void end(keel_timers *timers, keel_timer_slot *slot) {
    size_t hole = slot->heap_index;
    swap(timers, hole, --timers->heap.count);
    if (hole < timers->heap.count) sift(timers, hole);
    slot->function = NULL;
    /* A slot that has run out of generations is retired. */
    if (++slot->generation) KEEL_PUSH(timers->free_slots, (uint32_t)(slot - timers->slots.items));
}

static keel_timer_slot *find(const keel_timers *timers, keel_timer timer) {
    if (timer.slot == 0 || timer.slot > timers->slots.count) return NULL;
    keel_timer_slot *slot = &timers->slots.items[timer.slot - 1];
    return slot->function && slot->generation == timer.generation ? slot : NULL;
}

void keel_timers_schedule(keel_timers *timers, uint32_t index) {
    timers->slots.items[index].heap_index = (uint32_t)timers->heap.count;
    KEEL_PUSH(timers->heap, index);
    sift(timers, timers->heap.count - 1);
}

keel_timer keel_timers_add(keel_timers *timers, double interval, bool repeats,
                           keel_timer_fn *function, void *owner) {
    uint32_t index = take_slot(timers);
    keel_timer_slot *slot = &timers->slots.items[index];
    /* Never due in this tick, so that a timer which starts itself again cannot hang it. */
    double due = fmax(timers->now + interval, nextafter(horizon(timers), INFINITY));
    *slot = (keel_timer_slot){.function = function,
                              .owner = owner,
                              .start = timers->now,
                              .interval = interval,
                              .due = due,
                              .serial = timers->made++,
                              .generation = slot->generation,
                              .repeats = repeats};
    keel_timers_schedule(timers, index);
    return (keel_timer){index + 1, slot->generation};
}

bool keel_timers_cancel(keel_timers *timers, keel_timer timer) {
    keel_timer_slot *slot = find(timers, timer);
    if (slot) end(timers, slot);
    return slot != NULL;
}

void keel_timers_forget(keel_timers *timers, const void *owner) {
    for (size_t i = 0; i < timers->slots.count; i++) {
        keel_timer_slot *slot = &timers->slots.items[i];
        if (slot->function && slot->owner == owner) end(timers, slot);
    }
}

double keel_timers_left(const keel_timers *timers, keel_timer timer) {
    const keel_timer_slot *slot = find(timers, timer);
    return slot ? fmax(slot->due - timers->now, 0) : -1;
}

void keel_timers_fire(keel_timers *timers) {
    while (timers->heap.count && in_heap(timers, 0)->due <= horizon(timers)) {
        keel_timer_slot *slot = in_heap(timers, 0);
        keel_timer handle = {timers->heap.items[0] + 1, slot->generation};
        keel_timer_fn *function = slot->function;
        if (slot->repeats) {
            /* A product, since a running sum would gather rounding errors. */
            slot->due = slot->start + (double)(++slot->fired + 1) * slot->interval;
            sift(timers, 0);
        } else {
            end(timers, slot);
        }
        function(slot->owner, handle);
    }
}

void keel_timers_free(keel_timers *timers) {
    KEEL_ARRAY_FREE(timers->slots);
    KEEL_ARRAY_FREE(timers->heap);
    KEEL_ARRAY_FREE(timers->free_slots);
}
