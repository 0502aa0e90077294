#include "loop/course.h"

#include "base/diag.h"

#include <math.h>

/* These names are in saved games, so none may change. */
KEEL_TYPE(keel_sim_time, KEEL_FIELD(origin), KEEL_FIELD(fixed_ticks), KEEL_FIELD(nanoseconds));
KEEL_TYPE(keel_callback_record, KEEL_FIELD(function), KEEL_FIELD(owner), KEEL_FIELD(stray));
KEEL_TYPE(keel_stage_listener_record, KEEL_BASE(callback, keel_callback_record), KEEL_FIELD(id),
          KEEL_FIELD(stages));
KEEL_TYPE(keel_timer_record, KEEL_BASE(callback, keel_callback_record), KEEL_FIELD(start),
          KEEL_FIELD(interval), KEEL_FIELD(due), KEEL_FIELD(fired), KEEL_FIELD(serial),
          KEEL_FIELD(generation), KEEL_FIELD(repeats));
KEEL_TYPE(keel_loop_record, KEEL_FIELD(tick), KEEL_FIELD(time), KEEL_FIELD(dt),
          KEEL_FIELD(time_scale), KEEL_FIELD(stage_mask), KEEL_FIELD(paused), KEEL_FIELD(rate),
          KEEL_FIELD_AS(clock, keel_sim_time), KEEL_FIELD_AS(timers_clock, keel_sim_time),
          KEEL_FIELD(timers_now), KEEL_FIELD(timers_made), KEEL_FIELD(last_listener),
          KEEL_LIST_AS(timers, keel_timer_record), KEEL_LIST(free_timers),
          KEEL_LIST_AS(listeners, keel_stage_listener_record));

static void take_simulated(keel_loop_state *state, const keel_loop_state *from) {
    state->tick = from->tick;
    state->time = from->time;
    state->dt = from->dt;
    state->time_scale = from->time_scale;
    state->stage_mask = from->stage_mask;
    state->paused = from->paused;
    if (from->settings.sim_frame_rate != 0) state->settings = from->settings;
}

void keel_loop_exchange_course(keel_loop *loop, keel_course *other) {
    keel_course own = {loop->listeners, loop->timers, loop->time, loop->elapsed, loop->state};
    loop->listeners = other->listeners;
    loop->timers = other->timers;
    loop->time = other->time;
    loop->elapsed = other->elapsed;
    take_simulated(&loop->state, &other->state);
    *other = own;
}

void keel_loop_clear_course(keel_loop *loop) {
    KEEL_ARRAY_FREE(loop->listeners.all);
    keel_timers_free(&loop->timers);
}

static bool save_timers(const keel_timers *timers, const keel_owners *owners,
                        keel_timer_record *records) {
    bool named = true;
    for (size_t i = 0; i < timers->slots.count; i++) {
        const keel_timer_slot *slot = &timers->slots.items[i];
        records[i].generation = slot->generation;
        if (!slot->function) continue;
        records[i] =
            (keel_timer_record){{0},         slot->start,  slot->interval,   slot->due,
                                slot->fired, slot->serial, slot->generation, slot->repeats};
        named &= keel_callback_save(owners, (keel_any_fn *)slot->function, slot->owner, "a timer",
                                    &records[i].callback);
    }
    return named;
}

bool keel_loop_save(const keel_loop *loop, const keel_owners *owners, keel_arena *arena,
                    keel_loop_record *record) {
    const keel_loop_state *state = &loop->state;
    const keel_timers *timers = &loop->timers;
    size_t slots = timers->slots.count, listeners = loop->listeners.all.count;
    *record = (keel_loop_record){
        .tick = state->tick,
        .time = state->time,
        .dt = state->dt,
        .time_scale = state->time_scale,
        .stage_mask = state->stage_mask,
        .paused = state->paused,
        .rate = state->settings.sim_frame_rate,
        .clock = loop->time,
        .timers_clock = loop->elapsed,
        .timers_now = timers->now,
        .timers_made = timers->made,
        .last_listener = loop->listeners.last_id,
        .timers = {keel_arena_alloc(arena, slots, sizeof *record->timers.items), slots},
        .free_timers = {timers->free_slots.items, timers->free_slots.count},
        .listeners = {keel_arena_alloc(arena, listeners, sizeof *record->listeners.items), 0}};
    bool named = save_timers(timers, owners, record->timers.items);
    for (size_t i = 0; i < listeners; i++) {
        const keel_stage_listener *listener = &loop->listeners.all.items[i];
        if (!listener->stages ||
            owners->is_hosts(owners->user, (keel_any_fn *)listener->function, listener->owner))
            continue;
        keel_stage_listener_record *item = &record->listeners.items[record->listeners.count++];
        *item = (keel_stage_listener_record){.id = listener->id, .stages = listener->stages};
        named &= keel_callback_save(owners, (keel_any_fn *)listener->function, listener->owner,
                                    "a stage listener", &item->callback);
    }
    return named;
}

/* These hold the places of those whose owners are yet to be made. */
static void timer_to_come(void *owner, keel_timer timer) { (void)owner, (void)timer; }
static void listener_to_come(void *owner, const keel_loop_message *message) {
    (void)owner, (void)message;
}

/* Twice what keel_loop_set_time takes, so that a game which is set to that can go on. */
static bool is_time(double seconds) { return fabs(seconds) <= 2e15; }

/* One that is behind would fire again and again in the next tick, until it had caught up. */
static bool is_up_to_date(const keel_timer_record *timer, double now) {
    double next = timer->start + ((double)timer->fired + 1) * timer->interval;
    return timer->interval >= 1e-6 && timer->start >= 0 && timer->fired < (uint64_t)1 << 53 &&
           next >= now - timer->interval;
}

static bool is_sound(const keel_loop_record *record) {
    double now = record->timers_now;
    bool sound = record->rate > 0 && is_time(record->time) && is_time(record->dt) &&
                 is_time(keel_sim_seconds(record->clock, record->rate)) && is_time(now) &&
                 now >= 0 && fabs(keel_sim_seconds(record->timers_clock, record->rate) - now) < 1 &&
                 record->time_scale >= 0 && record->time_scale <= 1000 &&
                 record->last_listener <= INT64_MAX;
    for (size_t i = 0; i < record->timers.count; i++) {
        const keel_timer_record *timer = &record->timers.items[i];
        sound &= isfinite(timer->due) && (!timer->repeats || is_up_to_date(timer, now));
    }
    for (size_t i = 0; i < record->listeners.count; i++) {
        uint64_t id = record->listeners.items[i].id;
        sound &= id <= record->last_listener && (!i || id > record->listeners.items[i - 1].id);
    }
    return sound;
}

static void restore_timers(keel_timers *timers, const keel_loop_record *record) {
    timers->now = record->timers_now;
    timers->made = record->timers_made;
    for (uint32_t i = 0; i < record->timers.count; i++) {
        const keel_timer_record *timer = &record->timers.items[i];
        KEEL_PUSH(timers->slots,
                  (keel_timer_slot){timer->callback.function ? timer_to_come : NULL, NULL,
                                    timer->start, timer->interval, timer->due, timer->fired,
                                    timer->serial, timer->generation, .repeats = timer->repeats});
        if (timer->callback.function) keel_timers_schedule(timers, i);
    }
    for (size_t i = 0; i < record->free_timers.count; i++) {
        uint32_t index = record->free_timers.items[i];
        keel_timer_slot *slot = index < timers->slots.count ? &timers->slots.items[index] : NULL;
        /* A free slot has no use for its place in the heap, so that marks those that are listed. */
        if (slot && !slot->function && !slot->heap_index++) KEEL_PUSH(timers->free_slots, index);
    }
}

static int by_id(const void *left, const void *right) {
    const keel_stage_listener *a = left, *b = right;
    return (a->id > b->id) - (a->id < b->id);
}

static void restore_listeners(keel_stage_listeners *listeners, const keel_loop_record *record,
                              const keel_stage_listeners *before, const keel_owners *owners) {
    size_t stored = record->listeners.count;
    for (size_t i = 0; i < stored; i++) {
        const keel_stage_listener_record *item = &record->listeners.items[i];
        KEEL_PUSH(listeners->all,
                  (keel_stage_listener){item->id, item->stages, listener_to_come, NULL});
    }
    listeners->last_id = record->last_listener;
    for (size_t i = 0; i < before->all.count; i++) {
        keel_stage_listener listener = before->all.items[i];
        if (!listener.stages ||
            !owners->is_hosts(owners->user, (keel_any_fn *)listener.function, listener.owner))
            continue;
        /* Another process may have given its id to one of the game's, which holds the handle. */
        if (stored && bsearch(&listener, listeners->all.items, stored, sizeof listener, by_id))
            listener.id = KEEL_MAX(listeners->last_id, before->last_id) + 1;
        listeners->last_id = KEEL_MAX(listeners->last_id, listener.id);
        KEEL_PUSH(listeners->all, listener);
    }
    if (listeners->all.count)
        qsort(listeners->all.items, listeners->all.count, sizeof *listeners->all.items, by_id);
}

bool keel_loop_restore(keel_loop *loop, const keel_loop_record *record, const keel_course *before,
                       const keel_owners *owners) {
    if (!is_sound(record))
        return KEEL_FAIL(owners->diag, KEEL_NOWHERE, "the stored clocks and timers make no sense");
    take_simulated(&loop->state, &(keel_loop_state){.tick = record->tick,
                                                    .time = record->time,
                                                    .dt = record->dt,
                                                    .time_scale = record->time_scale,
                                                    .stage_mask = record->stage_mask,
                                                    .paused = record->paused});
    bool same_rate = record->rate == loop->state.settings.sim_frame_rate;
    loop->time = same_rate ? record->clock : (keel_sim_time){.origin = record->time};
    loop->elapsed =
        same_rate ? record->timers_clock : (keel_sim_time){.origin = record->timers_now};
    restore_timers(&loop->timers, record);
    restore_listeners(&loop->listeners, record, &before->listeners, owners);
    return true;
}

void keel_loop_restore_callbacks(keel_loop *loop, const keel_loop_record *record,
                                 const keel_owners *owners) {
    for (uint32_t i = 0; i < record->timers.count; i++) {
        keel_timer_slot *slot = &loop->timers.slots.items[i];
        if (slot->function != timer_to_come) continue;
        keel_any_fn *function =
            keel_callback_find(owners, record->timers.items[i].callback, "timer", &slot->owner);
        if (function) slot->function = (keel_timer_fn *)function;
        if (!function) keel_timers_cancel(&loop->timers, (keel_timer){i + 1, slot->generation});
    }
    for (size_t i = 0, stored = 0; i < loop->listeners.all.count; i++) {
        keel_stage_listener *listener = &loop->listeners.all.items[i];
        if (listener->function != listener_to_come) continue;
        while (record->listeners.items[stored].id != listener->id) stored++;
        keel_any_fn *function = keel_callback_find(owners, record->listeners.items[stored].callback,
                                                   "stage listener", &listener->owner);
        if (function) listener->function = (keel_stage_fn *)function;
        if (!function) keel_stage_listeners_remove(&loop->listeners, listener->id);
    }
}
