/* Restores singletons, values, factories' products, views and mediators. */
#include "wire/inject.h"
#include "wire/state/resumption.h"
#include "wire/views.h"

static const keel_member_record *record_of(const keel_resumption *r, uint32_t number) {
    return &r->record->members.items[number - 1];
}

static bool same_key(keel_key_record stored, keel_dependency key) {
    return keel_same(stored.type, key.type->name) && keel_same(stored.named, key.named);
}

void keel_resumption_adopt(keel_resumption *r, keel_member *member, uint32_t number) {
    member->resumed = number;
    r->resumed[number].member = member;
    keel_resume_lodgers(r, member);
}

/* Takes it from the holder's list, so that a long one is not walked again and again. */
static uint32_t take_part(keel_resumption *r, const keel_member *holder, keel_member_role role,
                          keel_dependency key) {
    uint32_t *link = &r->resumed[holder->resumed].first_part;
    for (; *link; link = &r->resumed[*link].next_part) {
        uint32_t number = *link;
        const keel_member_record *record = record_of(r, number);
        bool alike = role == KEEL_MEMBER_MEDIATOR ? keel_same(record->type, key.type->name)
                                                  : same_key(record->key, key);
        if (!alike || record->role != (keel_stored_role)role) continue;
        *link = r->resumed[number].next_part;
        return number;
    }
    return 0;
}

bool keel_resumption_claim(keel_member *member, const keel_member *holder) {
    keel_resumption *r = member->context->wiring->resumption;
    uint32_t number = take_part(r, holder, member->role, member->key);
    if (number) keel_resumption_adopt(r, member, number);
    return number != 0;
}

void keel_resumption_load(keel_member *member, keel_hook_fn *on_restore) {
    const keel_resumption *r = member->context->wiring->resumption;
    keel_resumed *resumed = &r->resumed[member->resumed];
    resumed->on_restore = on_restore;
    resumed->loads_last =
        r->host->replaced && keel_member_find(r->host->replaced->wiring, member->object);
    if (resumed->loads_last) return;
    r->host->load(r->host->user, record_of(r, member->resumed)->object, member->type,
                  member->object);
}

/* Claims the objects that are there without being made: values, and what a founder asked for. */
static void claim_existing(keel_resumption *r) {
    for (uint32_t number = 1; number <= r->record->contexts.count; number++) {
        keel_context *context = keel_resumed_context(r, number);
        for (size_t i = 0; context && i < context->bonds.count; i++) {
            const keel_bond *bond = keel_bond_at(context, i);
            keel_member *member = bond->instance;
            if (!member || member->resumed || !keel_resumption_claim(member, &context->self))
                continue;
            bool unused = record_of(r, member->resumed)->unused;
            keel_resumption_load(member, unused ? NULL : bond->desc.on_restore);
            if (unused) member->resumed = 0; /* Its `post_construct` is still to come. */
        }
    }
}

static keel_bond *bond_for(keel_context *context, keel_key_record key) {
    for (; context; context = context->parent) {
        for (size_t i = 0; i < context->bonds.count; i++) {
            keel_bond *bond = keel_bond_at(context, i);
            if (same_key(key, (keel_dependency){bond->desc.type, bond->desc.named})) return bond;
        }
    }
    return NULL;
}

/* Asks for each object of this role that a context holds, and that is still to be made. */
static void ask_again(keel_resumption *r, keel_stored_role role) {
    for (uint32_t number = 1; number <= r->record->members.count; number++) {
        const keel_member_record *record = record_of(r, number);
        keel_context *context = keel_resumed_context(r, record->holder);
        if (record->role != role || record->unused || !context) continue;
        const keel_bond *bond = bond_for(context, record->key);
        if (!bond || bond->desc.same_as.type) continue;
        bool wanted = role == KEEL_STORED_PRODUCT ? bond->desc.factory && !r->resumed[number].member
                                                  : !bond->desc.factory && bond->context == context;
        if (!wanted) continue;
        keel_wire_resolve(context, (keel_dependency){bond->desc.type, bond->desc.named},
                          &context->self, &(keel_chain){.site = KEEL_RESTORING});
    }
}

static void create_view(keel_resumption *r, uint32_t number) {
    const keel_member_record *record = record_of(r, number);
    keel_context_view_desc desc = {record->scope, .disabled = record->disabled};
    if (!record->type || !r->host->find_view(r->host->user, record->type, &desc)) return;
    if (keel_member_find(r->wiring, desc.object)) return;
    keel_wired_view *view = keel_view_create(r->wiring->contexts.items[0], &desc);
    view->serial = record->serial;
    keel_resumption_adopt(r, &view->member, number);
}

static void resume_mediator(keel_resumption *r, keel_wired_view *view,
                            const keel_mediation *mediation) {
    uint32_t number = take_part(r, &view->member, KEEL_MEMBER_MEDIATOR,
                                (keel_dependency){mediation->desc.type, NULL});
    if (!number) return;
    keel_mediator *mediator = keel_mediator_create(view, mediation);
    mediator->enabled = view->enabled;
    mediator->asleep = mediation->desc.on_restore != NULL;
    mediator->member.on_end = mediation->desc.on_remove;
    keel_ring_append(&view->mediators, &mediator->member.link);
    keel_resumption_adopt(r, &mediator->member, number);
    keel_resumption_load(&mediator->member, mediation->desc.on_restore);
    keel_inject(&mediator->member, &view->member, &(keel_chain){.site = KEEL_RESTORING},
                mediation->site);
}

static keel_wired_view *view_numbered(const keel_resumption *r, uint32_t number) {
    keel_member *member = keel_resumed_member(r, number);
    return member && member->role == KEEL_MEMBER_VIEW ? (keel_wired_view *)member : NULL;
}

static void register_view(keel_resumption *r, keel_wired_view *view) {
    if (!keel_view_place(r->wiring, view) ||
        !keel_inject(&view->member, NULL, &(keel_chain){.site = KEEL_RESTORING}, (keel_site){0}))
        return;
    const keel_context *at = keel_mediating_context(view);
    for (size_t i = 0; at && i < at->mediations.count; i++) {
        if (at->mediations.items[i]->desc.view == view->member.type)
            resume_mediator(r, view, at->mediations.items[i]);
    }
}

static bool is_part(const keel_member *member) {
    return member->role == KEEL_MEMBER_SHARED || member->role == KEEL_MEMBER_PRODUCT;
}

/* A context's objects end in the reverse of the order in which they were first finished. */
static void reorder_parts(const keel_resumption *r) {
    for (uint32_t number = 1; number <= r->record->members.count; number++) {
        keel_member *member = keel_resumed_member(r, number);
        keel_context *holder = keel_resumed_context(r, record_of(r, number)->holder);
        if (!member || !holder || !is_part(member)) continue;
        keel_ring_leave(&member->link);
        keel_ring_append(&holder->self.parts, &member->link);
    }
}

void keel_resume_members(keel_resumption *r) {
    size_t count = r->record->members.count;
    for (uint32_t number = 1; number <= count; number++) {
        if (record_of(r, number)->role == KEEL_STORED_VIEW) create_view(r, number);
    }
    /* Twice, since a `construct` may bind what comes before it in the record. */
    for (int pass = 0; pass < 2; pass++) {
        claim_existing(r);
        ask_again(r, KEEL_STORED_SHARED);
    }
    ask_again(r, KEEL_STORED_PRODUCT);
    for (uint32_t number = 1; number <= count; number++) {
        if (view_numbered(r, number)) register_view(r, view_numbered(r, number));
    }
    claim_existing(r);
    reorder_parts(r);
}

static bool has_mediator(keel_wired_view *view, const keel_mediation *mediation) {
    KEEL_EACH_LINK (at, &view->mediators) {
        if (KEEL_RING_ITEM(at, keel_mediator, member.link)->mediation == mediation) return true;
    }
    return false;
}

void keel_resume_new_mediators(keel_resumption *r) {
    for (uint32_t number = 1; number <= r->record->members.count; number++) {
        keel_wired_view *view = view_numbered(r, number);
        const keel_context *at = view ? keel_mediating_context(view) : NULL;
        for (size_t i = 0; at && i < at->founding_mediations && view->member.context; i++) {
            const keel_mediation *mediation = at->mediations.items[i];
            if (mediation->desc.view == view->member.type && !view->member.ended &&
                !has_mediator(view, mediation))
                keel_mediator_make(view, mediation, KEEL_RESTORING);
        }
    }
}
