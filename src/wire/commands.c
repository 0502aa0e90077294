#include "wire/commands.h"

#include "wire/inject.h"
#include "wire/payload.h"

#define NEVER UINT64_MAX

KEEL_TYPE(keel_command_id, KEEL_FIELD(run), KEEL_FIELD(step), KEEL_FIELD(serial));

static bool can_bind(const keel_wiring *wiring, const keel_commands_desc *desc, keel_site site) {
    if (!desc || !desc->event) return KEEL_MISUSE(wiring, site, "the .event is NULL");
    if (!desc->commands[0])
        return KEEL_MISUSE(wiring, site, "there are no .commands for %s", desc->event->name);
    for (size_t i = 1; i < KEEL_MAX_COMMANDS; i++) {
        if (desc->commands[i] && !desc->commands[i - 1])
            return KEEL_MISUSE(wiring, site, "command %zu for %s is NULL", i, desc->event->name);
    }
    return !desc->state || desc->state->size ||
           KEEL_MISUSE(wiring, site, "the .state %s is opaque and cannot be made",
                       desc->state->name);
}

keel_command_list *keel_command_list_create(keel_wiring *wiring, const keel_commands_desc *desc,
                                            uint32_t count, keel_site site) {
    keel_command_list *list = keel_alloc(1, sizeof *list + (desc->state ? desc->state->size : 0));
    *list = (keel_command_list){.desc = *desc,
                                .count = count,
                                .holders = 1,
                                .serial = ++wiring->serial,
                                .site = keel_wiring_site(wiring, site),
                                .injected_at = NEVER};
    return list;
}

bool keel_bind_commands_at(keel_site site, keel_context *context, const keel_commands_desc *desc) {
    if (!keel_context_open(context, site) || !can_bind(context->wiring, desc, site)) return false;
    keel_wiring *wiring = context->wiring;
    keel_channel *channel = keel_channel_open(&context->channels, desc->event);
    if (channel->commands && wiring->hushed) return true;
    if (channel->commands) {
        keel_text what = {0};
        keel_text_format(&what, "a list of commands for %s", desc->event->name);
        keel_wiring_duplicate(wiring, site, what.bytes, channel->commands->site);
        keel_text_free(&what);
        return false;
    }
    uint32_t count = 0;
    while (count < KEEL_MAX_COMMANDS && desc->commands[count]) count++;
    channel->commands = keel_command_list_create(wiring, desc, count, site);
    return true;
}

static void let_go(keel_wiring *wiring, keel_command_list *list) {
    if (--list->holders == 0) keel_wiring_free_later(wiring, list);
}

bool keel_commands_unbind(keel_wiring *wiring, keel_channel *channel) {
    if (!channel || !channel->commands) return false;
    let_go(wiring, channel->commands);
    channel->commands = NULL;
    return true;
}

bool keel_unbind_commands(keel_context *context, const keel_type *event) {
    if (!keel_context_usable(context, KEEL_THIS_CALL)) return false;
    if (!event) return KEEL_MISUSE(context->wiring, KEEL_THIS_CALL, "the event type is NULL");
    keel_wiring_enter(context->wiring);
    bool found =
        keel_commands_unbind(context->wiring, keel_channel_find(&context->channels, event));
    keel_wiring_leave(context->wiring);
    return found;
}

keel_command_run *keel_run_create(keel_wiring *wiring) {
    keel_command_run *run = keel_alloc(1, sizeof *run);
    keel_member_init(&run->member, KEEL_MEMBER_RUN, NULL);
    run->index = (uint32_t)wiring->runs.count;
    KEEL_PUSH(wiring->runs, run);
    return run;
}

static inline void prepare(keel_command_run *run, keel_context *context, keel_command_list *list) {
    const keel_type *state = list->desc.state;
    size_t state_at = keel_round_up(list->desc.event->size, KEEL_CACHE_LINE);
    size_t room = state_at + (state ? state->size : 0);
    if (room > run->room || !run->event) {
        free(run->event);
        run->room = KEEL_MAX(room, KEEL_CACHE_LINE);
        run->event = keel_alloc_aligned(run->room);
    }
    run->list = list;
    run->next = run->open = run->retained = 0;
    run->member.ended = false;
    run->member.context = context;
    run->member.type = state;
    run->member.object = state ? (char *)run->event + state_at : NULL;
}

void keel_run_prepare(keel_command_run *run, keel_context *context, keel_command_list *list) {
    prepare(run, context, list);
}

static bool prepare_state(keel_wiring *wiring, keel_command_run *run) {
    keel_command_list *list = run->list;
    keel_member *member = &run->member;
    if (list->injected_at == wiring->revision) {
        memcpy(member->object, list->fresh_state, member->type->size);
        return true;
    }
    uint64_t revision = wiring->revision;
    keel_type_init(member->type, member->object);
    if (!keel_inject(member, NULL, &(keel_chain){.site.call = "keel_dispatch"}, list->site))
        return false;
    /* What a factory made is for this run alone. */
    if (keel_ring_empty(&member->parts)) {
        memcpy(list->fresh_state, member->object, member->type->size);
        list->injected_at = revision;
    }
    return true;
}

/* Ends it, with `last_word` as its last callback. The caller then puts it away. */
static inline void end_run(keel_wiring *wiring, keel_command_run *run, keel_event_fn *last_word) {
    keel_member *member = &run->member;
    run->serial = 0;
    keel_ring_leave(&member->link);
    if (last_word) last_word(member->context, member->object, run->event);
    member->ended = true;
    if (member->object) keel_member_clear(wiring, member);
    let_go(wiring, run->list);
}

/* For a run whose state or event a callback further up the stack may still be using. */
static void retire(keel_wiring *wiring, keel_command_run *run, keel_event_fn *last_word) {
    end_run(wiring, run, last_word);
    KEEL_PUSH(wiring->ended_runs, run);
    wiring->untidy = true;
}

static inline void execute(keel_wiring *wiring, keel_command_run *run, uint32_t step) {
    keel_command_id outer = wiring->command;
    unsigned outer_depth = wiring->command_depth;
    wiring->command = (keel_command_id){run->index, step, run->serial};
    wiring->command_depth = wiring->depth;
    run->open |= 1U << step;
    run->list->desc.commands[step](run->member.context, run->member.object, run->event);
    run->open &= run->retained | ~(1U << step);
    wiring->command = outer;
    wiring->command_depth = outer_depth;
}

/* Executes the commands that are due, and returns whether that brought the run to its end. */
static inline bool advance(keel_wiring *wiring, keel_command_run *run) {
    const keel_command_list *list = run->list;
    run->advancing = true;
    while (run->serial && run->next < list->count && !(list->desc.in_sequence && run->open) &&
           run->member.context->phase < KEEL_CONTEXT_CLOSING)
        execute(wiring, run, run->next++);
    run->advancing = false;
    return run->serial && run->next == list->count && !run->open;
}

void keel_run_begin(keel_context *context, keel_channel *channel, const void *event) {
    if (context->phase >= KEEL_CONTEXT_CLOSING) return;
    keel_wiring *wiring = context->wiring;
    keel_command_list *list = channel->commands;
    const keel_type *type = list->desc.event, *state = list->desc.state;
    list->holders++;
    if (list->desc.once) keel_commands_unbind(wiring, channel);

    keel_command_run *run = wiring->spare_runs.count
                                ? wiring->spare_runs.items[--wiring->spare_runs.count]
                                : keel_run_create(wiring);
    prepare(run, context, list);
    if (type->size) memcpy(run->event, event, type->size);
    if (state && !prepare_state(wiring, run)) {
        retire(wiring, run, NULL);
        return;
    }
    run->serial = ++wiring->serial;
    keel_ring_append(&context->runs, &run->member.link);
    if (advance(wiring, run)) {
        end_run(wiring, run, NULL);
        KEEL_PUSH(wiring->spare_runs, run);
    } else if (run->serial) {
        keel_arena_reset(&run->kept);
        keel_payload_keep(&run->kept, type, run->event);
    }
}

static keel_command_run *executing(const keel_wiring *wiring) {
    bool in_command = wiring->command.serial && wiring->command_depth == wiring->depth;
    return in_command ? wiring->runs.items[wiring->command.run] : NULL;
}

static keel_command_id current(const keel_context *context, keel_site site) {
    if (!keel_context_usable(context, site)) return (keel_command_id){0};
    if (executing(context->wiring)) return context->wiring->command;
    keel_wiring_error(context->wiring, site, "only a command may call it, while it executes");
    return (keel_command_id){0};
}

keel_command_id keel_command_current(keel_context *context) {
    return current(context, KEEL_THIS_CALL);
}

keel_command_id keel_command_retain(keel_context *context) {
    keel_command_id command = current(context, KEEL_THIS_CALL);
    if (command.serial) context->wiring->runs.items[command.run]->retained |= 1U << command.step;
    return command;
}

bool keel_command_is_running(const keel_context *context, keel_command_id command) {
    if (!keel_context_usable(context, KEEL_THIS_CALL)) return false;
    const keel_wiring *wiring = context->wiring;
    return command.serial && command.run < wiring->runs.count &&
           wiring->runs.items[command.run]->serial == command.serial;
}

typedef enum { RELEASED, FAILED, CANCELLED } outcome;

static void conclude(keel_wiring *wiring, keel_command_run *run, outcome how) {
    const keel_commands_desc *desc = &run->list->desc;
    if (how == CANCELLED || (how == FAILED && desc->in_sequence)) {
        retire(wiring, run, how == FAILED ? desc->on_fail : desc->on_cancel);
        return;
    }
    if (how == FAILED && desc->on_fail)
        desc->on_fail(run->member.context, run->member.object, run->event);
    if (!run->advancing && advance(wiring, run)) retire(wiring, run, NULL);
}

static bool finish(const keel_context *context, keel_command_id command, outcome how,
                   keel_site site) {
    if (!keel_context_usable(context, site)) return false;
    keel_wiring *wiring = context->wiring;
    if (!command.serial || command.serial > wiring->serial || command.run >= wiring->runs.count ||
        command.step >= KEEL_MAX_COMMANDS) {
        return KEEL_MISUSE(wiring, site,
                           "the handle is not one that keel_command_retain or "
                           "keel_command_current gave");
    }
    keel_command_run *run = wiring->runs.items[command.run];
    if (run->serial != command.serial || !(run->open & 1U << command.step)) return false;
    run->open &= ~(1U << command.step);
    keel_wiring_enter(wiring);
    conclude(wiring, run, how);
    keel_wiring_leave(wiring);
    return true;
}

bool keel_command_release(keel_context *context, keel_command_id command) {
    return finish(context, command, RELEASED, KEEL_THIS_CALL);
}

bool keel_command_fail(keel_context *context, keel_command_id command) {
    return finish(context, command, FAILED, KEEL_THIS_CALL);
}

bool keel_command_cancel(keel_context *context, keel_command_id command) {
    return finish(context, command, CANCELLED, KEEL_THIS_CALL);
}

size_t keel_runs_cancel(keel_context *context, const keel_type *event) {
    /* An `on_cancel` may begin and end runs, so they are listed first. */
    KEEL_ARRAY(keel_command_run *) runs = {0};
    KEEL_EACH_LINK (at, &context->runs) {
        keel_command_run *run = KEEL_RING_ITEM(at, keel_command_run, member.link);
        if (!event || run->list->desc.event == event) KEEL_PUSH(runs, run);
    }
    size_t count = runs.count;
    for (size_t i = 0; i < count; i++) {
        if (runs.items[i]->serial) conclude(context->wiring, runs.items[i], CANCELLED);
    }
    KEEL_ARRAY_FREE(runs);
    return count;
}

size_t keel_cancel_commands(keel_context *context, const keel_type *event) {
    if (!keel_context_usable(context, KEEL_THIS_CALL)) return 0;
    if (!event) return KEEL_MISUSE(context->wiring, KEEL_THIS_CALL, "the event type is NULL");
    keel_wiring_enter(context->wiring);
    size_t count = keel_runs_cancel(context, event);
    keel_wiring_leave(context->wiring);
    return count;
}

keel_member *keel_run_with_state(const keel_wiring *wiring, const void *state) {
    keel_command_run *run = executing(wiring);
    for (size_t i = 0; !run || run->member.object != state; i++) {
        if (i == wiring->runs.count) return NULL;
        run = wiring->runs.items[i];
    }
    return run->member.ended ? NULL : &run->member;
}

void keel_runs_abandon(keel_wiring *wiring) {
    for (size_t i = 0; i < wiring->runs.count; i++) {
        if (wiring->runs.items[i]->serial) retire(wiring, wiring->runs.items[i], NULL);
    }
}

void keel_runs_free(keel_wiring *wiring) {
    for (size_t i = 0; i < wiring->runs.count; i++) {
        keel_command_run *run = wiring->runs.items[i];
        keel_arena_free(&run->kept);
        free(run->event);
        free(run);
    }
    KEEL_ARRAY_FREE(wiring->runs);
    KEEL_ARRAY_FREE(wiring->spare_runs);
    KEEL_ARRAY_FREE(wiring->ended_runs);
}
