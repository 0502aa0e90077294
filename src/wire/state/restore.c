/* The order of a restore, and what its steps share. */
#include "base/diag.h"
#include "wire/commands.h"
#include "wire/inject.h"
#include "wire/state/resumption.h"
#include "wire/views.h"

keel_member *keel_resumed_member(const keel_resumption *r, uint32_t number) {
    keel_member *member = number <= r->record->members.count ? r->resumed[number].member : NULL;
    return member && !member->ended ? member : NULL;
}

keel_context *keel_resumed_context(const keel_resumption *r, uint32_t number) {
    const keel_member *member = keel_resumed_member(r, number);
    bool is_open = member && member->role == KEEL_MEMBER_CONTEXT &&
                   member->context->phase < KEEL_CONTEXT_CLOSING;
    return is_open ? member->context : NULL;
}

void *keel_wire_owner(const keel_resumption *resumption, uint32_t number) {
    const keel_member *member = keel_resumed_member(resumption, number);
    return member && member->object ? member->object : keel_resumed_context(resumption, number);
}

const keel_type *keel_resumed_type(keel_resumption *r, const char *name) {
    const keel_type *type = name ? keel_code_type(r->host->code, name) : NULL;
    if (!type && !r->missing) r->missing = name;
    return type;
}

keel_any_fn *keel_resumed_any(keel_resumption *r, const char *name) {
    keel_any_fn *function = name ? keel_code_function(r->host->code, name) : NULL;
    if (!function && !r->missing) r->missing = name;
    return function;
}

void keel_resumption_drop(keel_resumption *r, const char *what, const char *whose,
                          const char *reason) {
    keel_diag *diag = r->host->diag;
    if (!whose) whose = "?";
    if (reason) {
        keel_report(diag, KEEL_WARNING, KEEL_NOWHERE, "%s %s is dropped, since %s", what, whose,
                    reason);
    } else if (keel_code_is_named(r->host->code, diag)) {
        keel_report(diag, KEEL_WARNING, KEEL_NOWHERE,
                    "%s %s is dropped, since the code no longer has %s", what, whose, r->missing);
    }
    r->missing = NULL;
}

bool keel_resumption_found_all(keel_resumption *r, const char *what, const char *whose) {
    if (!r->missing) return true;
    keel_resumption_drop(r, what, whose, NULL);
    return false;
}

void keel_resumption_hush(keel_wiring *wiring, bool hushed) {
    const keel_wire_restorer *host = wiring->resumption->host;
    wiring->hushed = hushed;
    wiring->limit = hushed ? 0 : KEEL_WIRE_DEEPEST; /* With no room, nothing is dispatched. */
    host->hush(host->user, hushed);
}

static void resume_listener(keel_resumption *r, const keel_listener_record *record) {
    keel_listen_desc desc = {.event = keel_resumed_type(r, record->event),
                             .call = KEEL_RESUMED_CALL(r, record->function),
                             .name = record->function,
                             .once = record->once};
    if (!keel_resumption_found_all(r, "a listener to", record->event)) return;
    keel_member *hears = keel_resumed_member(r, record->hears);
    keel_member *owner = keel_resumed_member(r, record->owner);
    keel_context *context = keel_resumed_context(r, record->context);
    keel_context *reach = keel_resumed_context(r, record->hears);
    bool on_view = hears && hears->role == KEEL_MEMBER_VIEW;
    if (!owner || !context || !(reach || on_view) || !desc.event || !desc.call) {
        keel_resumption_drop(r, "the listener", record->function,
                             owner ? "what it listened to is gone" : "its owner is gone");
        return;
    }
    keel_channels *channels = reach ? &reach->channels : &((keel_wired_view *)hears)->channels;
    keel_subscribe(context, keel_channel_open(channels, desc.event), owner, &desc);
}

static void clear_serials(const keel_channels *channels) {
    for (uint32_t i = 0; i < channels->size; i++) {
        keel_channel *channel = channels->slots[i];
        for (size_t e = 0; channel && e < channel->ears.count; e++)
            channel->ears.items[e].serial = 0;
        if (channel && channel->commands) channel->commands->serial = 0;
    }
}

/* Restoring used serials up, and the next command must get the id that it would have. Those of
 * listeners and checks matter only during a call. */
static void rewind_serial(const keel_resumption *r) {
    keel_wiring *wiring = r->wiring;
    for (size_t c = 0; c < wiring->contexts.count; c++) {
        const keel_context *context = wiring->contexts.items[c];
        clear_serials(&context->channels);
        for (size_t i = 0; i < context->bonds.count; i++) keel_bond_at(context, i)->checked = 0;
    }
    wiring->serial = r->record->serial;
    for (size_t i = 0; i < wiring->runs.count; i++)
        wiring->serial = KEEL_MAX(wiring->serial, wiring->runs.items[i]->serial);
}

static void link_parts(keel_resumption *r) {
    for (uint32_t number = (uint32_t)r->record->members.count; number > 0; number--) {
        uint32_t holder = r->record->members.items[number - 1].holder;
        if (!holder || holder >= number) continue;
        r->resumed[number].next_part = r->resumed[holder].first_part;
        r->resumed[holder].first_part = number;
    }
}

static void report_losses(keel_resumption *r) {
    static const char *const whats[] = {[KEEL_STORED_SHARED] = "the bound",
                                        [KEEL_STORED_PRODUCT] = "a factory's",
                                        [KEEL_STORED_MEDIATOR] = "the mediator"};
    for (uint32_t i = 0; i < r->record->members.count; i++) {
        const keel_member_record *record = &r->record->members.items[i];
        const char *what = record->role < KEEL_COUNT(whats) ? whats[record->role] : NULL;
        if (!what || r->resumed[i + 1].member || !keel_resumed_member(r, record->holder)) continue;
        keel_resumption_drop(r, what, record->type,
                             record->role == KEEL_STORED_PRODUCT ? "nothing asks for it any more"
                                                                 : "it is no longer bound");
    }
}

keel_resumption *keel_wire_restore(keel_context *root, const keel_wiring_record *record,
                                   const keel_wire_restorer *restorer) {
    keel_resumption *r = keel_alloc(1, sizeof *r);
    *r = (keel_resumption){root->wiring, record, restorer,
                           .resumed = keel_alloc(record->members.count + 1, sizeof *r->resumed)};
    link_parts(r);
    keel_resume_run_pool(r);
    keel_wiring_enter(r->wiring);
    r->wiring->resumption = r;
    r->wiring->serial = KEEL_MAX(r->wiring->serial, record->serial);
    keel_resume_contexts(r, root);
    root->phase = KEEL_CONTEXT_STARTED;
    keel_resume_members(r);
    keel_resume_runs(r);
    r->wiring->resumption = NULL;
    report_losses(r);
    for (size_t i = 0; i < record->listeners.count; i++)
        resume_listener(r, &record->listeners.items[i]);
    rewind_serial(r);
    return r;
}

void keel_wire_publish(keel_resumption *r) {
    for (uint32_t number = 1; number <= r->record->members.count; number++) {
        keel_member *member = keel_resumed_member(r, number);
        uint32_t object = r->record->members.items[number - 1].object;
        if (member && r->resumed[number].loads_last)
            r->host->load(r->host->user, object, member->type, member->object);
    }
    for (uint32_t number = 1; number <= r->record->members.count; number++) {
        keel_context *context = keel_resumed_context(r, number);
        if (context && context->phase == KEEL_CONTEXT_STARTED)
            keel_bonds_publish(context, KEEL_RESTORING);
    }
}

static void wake(keel_resumption *r) {
    for (uint32_t number = 1; number <= r->record->members.count; number++) {
        keel_member *member = keel_resumed_member(r, number);
        keel_hook_fn *on_restore = r->resumed[number].on_restore;
        if (!member || !on_restore) continue;
        if (member->role == KEEL_MEMBER_MEDIATOR) ((keel_mediator *)member)->asleep = false;
        on_restore(member->context, member->object);
    }
    keel_resume_new_mediators(r);
}

void keel_wire_finish(keel_resumption *resumption, bool kept) {
    if (kept) wake(resumption);
    keel_wiring_leave(resumption->wiring);
    KEEL_ARRAY_FREE(resumption->lodgers);
    free(resumption->resumed);
    free(resumption);
}
