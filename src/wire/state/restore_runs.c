/* Restores the commands in flight. Each run gets its old place, so that its ids still name it. */
#include "wire/commands.h"
#include "wire/inject.h"
#include "wire/state/resumption.h"

void keel_resume_run_pool(keel_resumption *r) {
    keel_wiring *wiring = r->wiring;
    keel_wiring_enter(wiring);
    keel_runs_abandon(wiring);
    keel_wiring_leave(wiring);
    keel_runs_free(wiring);
    size_t count = r->record->runs.count + r->record->spare_runs.count;
    for (size_t i = 0; i < count; i++) keel_run_create(wiring);
}

/* Whether a run that has come this far can go on in the list as it is now bound. */
static bool continues(const keel_command_list *list, const keel_commands_desc *was, uint32_t next) {
    if (!list || list->count < next || list->desc.in_sequence != was->in_sequence ||
        list->desc.state != was->state)
        return false;
    return !memcmp(list->desc.commands, was->commands, next * sizeof *was->commands);
}

/* Otherwise it finishes the list that it began. */
static keel_command_list *list_for(keel_resumption *r, keel_context *context,
                                   const keel_run_record *record) {
    keel_commands_desc desc = keel_resumed_commands(r, &record->list, record->next);
    const keel_channel *channel =
        desc.event ? keel_channel_find(&context->channels, desc.event) : NULL;
    keel_command_list *bound = channel ? channel->commands : NULL;
    if (bound && bound->founding && record->founding && continues(bound, &desc, record->next)) {
        r->missing = NULL;
        bound->holders++;
        return bound;
    }
    if (!keel_resumption_found_all(r, "a run of the commands for", record->list.event) ||
        !desc.event)
        return NULL;
    keel_command_list *own = keel_command_list_create(
        r->wiring, &desc, (uint32_t)record->list.commands.count, KEEL_RESTORING);
    own->founding = record->founding;
    return own;
}

static void resume_run(keel_resumption *r, const keel_run_record *record, keel_command_run *run) {
    const keel_member_record *member = &r->record->members.items[record->member - 1];
    keel_context *context = keel_resumed_context(r, member->context);
    if (!context)
        keel_resumption_drop(r, "a run of the commands for", record->list.event,
                             "its context is gone");
    keel_command_list *list = context ? list_for(r, context, record) : NULL;
    if (!list) return;
    keel_run_prepare(run, context, list);
    run->serial = record->serial;
    run->next = record->next;
    run->open = record->open;
    run->retained = record->retained;
    keel_ring_append(&context->runs, &run->member.link);
    keel_type_init(list->desc.event, run->event);
    r->host->load(r->host->user, record->event, list->desc.event, run->event);
    if (run->member.type) keel_type_init(run->member.type, run->member.object);
    keel_resumption_adopt(r, &run->member, record->member);
    if (!run->member.type) return;
    keel_resumption_load(&run->member, NULL);
    keel_inject(&run->member, NULL, &(keel_chain){.site = KEEL_RESTORING}, list->site);
}

static bool is_sound(const keel_resumption *r, const keel_run_record *record) {
    size_t commands = record->list.commands.count;
    return record->member && record->member <= r->record->members.count && record->serial &&
           r->record->members.items[record->member - 1].role == KEEL_STORED_RUN &&
           commands <= KEEL_MAX_COMMANDS && record->next <= commands;
}

void keel_resume_runs(keel_resumption *r) {
    keel_wiring *wiring = r->wiring;
    size_t count = r->record->runs.count + r->record->spare_runs.count;
    bool *placed = keel_alloc(count + 1, sizeof *placed);
    for (size_t i = 0; i < r->record->runs.count; i++) {
        const keel_run_record *record = &r->record->runs.items[i];
        if (record->index >= count || placed[record->index] || !is_sound(r, record)) continue;
        resume_run(r, record, wiring->runs.items[record->index]);
        placed[record->index] = wiring->runs.items[record->index]->list != NULL;
    }
    /* The spare ones in their order, and then any that were dropped. */
    for (size_t i = 0, spares = r->record->spare_runs.count; i < spares + count; i++) {
        size_t index = i < spares ? r->record->spare_runs.items[i] : i - spares;
        if (index >= count || placed[index]) continue;
        placed[index] = true;
        KEEL_PUSH(wiring->spare_runs, wiring->runs.items[index]);
    }
    free(placed);
}
