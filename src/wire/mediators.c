/* Binding mediators, making them for a view, and telling them what becomes of it. */
#include "wire/host.h"
#include "wire/inject.h"
#include "wire/views.h"

static bool can_bind(const keel_context *context, const keel_mediator_desc *desc, keel_site site) {
    const keel_wiring *wiring = context->wiring;
    if (!desc || !desc->view || !desc->type)
        return KEEL_MISUSE(wiring, site, "a mediator needs a .view and a .type");
    if (desc->view == desc->type) {
        return KEEL_MISUSE(wiring, site, "%s cannot be its own mediator; give .type another struct",
                           desc->view->name);
    }
    if (!desc->type->size)
        return KEEL_MISUSE(wiring, site, "%s is opaque and cannot be made", desc->type->name);
    for (size_t i = 0; i < context->mediations.count; i++) {
        const keel_mediation *first = context->mediations.items[i];
        if (first->desc.view != desc->view || first->desc.type != desc->type) continue;
        if (wiring->hushed) return false;
        keel_text what = {0};
        keel_text_format(&what, "%s, as a mediator of %s,", desc->type->name, desc->view->name);
        keel_wiring_duplicate(wiring, site, what.bytes, first->site);
        keel_text_free(&what);
        return false;
    }
    return true;
}

bool keel_bind_mediator_at(keel_site site, keel_context *context, const keel_mediator_desc *desc) {
    if (!keel_context_open(context, site) || !can_bind(context, desc, site)) return false;
    keel_mediation mediation = {*desc, keel_wiring_site(context->wiring, site)};
    KEEL_PUSH(context->mediations, keel_copy(&mediation, sizeof mediation));
    return true;
}

static void call(keel_hook_fn *hook, const keel_mediator *mediator) {
    if (hook) hook(mediator->member.context, mediator->member.object);
}

static void tell(keel_mediator *mediator) {
    if (mediator->member.ended || mediator->enabled == mediator->view->enabled) return;
    mediator->enabled = mediator->view->enabled;
    const keel_mediator_desc *desc = &mediator->mediation->desc;
    call(mediator->enabled ? desc->on_enable : desc->on_disable, mediator);
}

keel_mediator *keel_mediator_create(keel_wired_view *view, const keel_mediation *mediation) {
    keel_mediator *mediator = keel_member_create(view->member.context, KEEL_MEMBER_MEDIATOR,
                                                 sizeof *mediator, mediation->desc.type, NULL);
    mediator->mediation = mediation;
    mediator->view = view;
    return mediator;
}

bool keel_mediator_make(keel_wired_view *view, const keel_mediation *mediation, keel_site site) {
    keel_context *context = view->member.context;
    uint32_t releases = view->releases;
    keel_mediator *mediator = keel_mediator_create(view, mediation);
    call(mediation->desc.pre_register, mediator);
    bool injected =
        keel_inject(&mediator->member, &view->member, &(keel_chain){.site = site}, mediation->site);
    if (!injected || view->releases != releases) {
        keel_member_end(context->wiring, &mediator->member);
        return injected;
    }
    mediator->member.on_end = mediation->desc.on_remove;
    keel_ring_append(&view->mediators, &mediator->member.link);
    call(mediation->desc.on_register, mediator);
    tell(mediator);
    return true;
}

const keel_context *keel_mediating_context(const keel_wired_view *view) {
    for (const keel_context *at = view->member.context; at; at = at->parent) {
        for (size_t i = 0; i < at->mediations.count; i++) {
            if (at->mediations.items[i]->desc.view == view->member.type) return at;
        }
    }
    return NULL;
}

bool keel_mediators_make(keel_wired_view *view, keel_site site) {
    uint32_t releases = view->releases;
    const keel_context *at = keel_mediating_context(view);
    bool ok = true;
    for (size_t i = 0; at && i < at->mediations.count && view->releases == releases; i++) {
        if (at->mediations.items[i]->desc.view == view->member.type)
            ok &= keel_mediator_make(view, at->mediations.items[i], site);
    }
    return ok;
}

void keel_mediators_tell(keel_wired_view *view) {
    uint32_t releases = view->releases;
    KEEL_EACH_LINK (at, &view->mediators) {
        tell(KEEL_RING_ITEM(at, keel_mediator, member.link));
        if (view->releases != releases) return;
    }
}

void keel_mediators_remove(keel_wiring *wiring, keel_wired_view *view) {
    uint32_t releases = view->releases;
    /* If an `on_remove` moves the view, the rest go with that move, and any here now are new. */
    while (!keel_ring_empty(&view->mediators) && view->releases == releases)
        keel_member_end(wiring, KEEL_RING_ITEM(view->mediators.next, keel_member, link));
}

void keel_context_each_view_type(const keel_context *context, keel_type_visitor *visit,
                                 void *user) {
    for (size_t i = 0; i < context->mediations.count; i++)
        visit(user, context->mediations.items[i]->desc.view);
    KEEL_EACH_LINK (at, &context->children)
        keel_context_each_view_type(keel_context_at(at), visit, user);
}
