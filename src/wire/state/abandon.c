/* Ends a root whose game goes on in another, so that the game hears of no ending. */
#include "wire/commands.h"
#include "wire/inject.h"
#include "wire/state/restore.h"
#include "wire/views.h"

static void release_mediators(keel_wiring *wiring) {
    keel_view_list views = keel_views_list(wiring);
    for (size_t i = 0; i < views.count; i++) {
        KEEL_EACH_LINK (at, &views.items[i]->mediators) {
            keel_mediator *mediator = KEEL_RING_ITEM(at, keel_mediator, member.link);
            keel_hook_fn *on_release = mediator->mediation->desc.on_release;
            mediator->member.on_end = mediator->asleep ? NULL : on_release;
        }
    }
    KEEL_ARRAY_FREE(views);
}

/* A value that both roots have, such as a static, does not end. */
static void spare_values(const keel_context *context, const keel_wiring *survivor, bool refused) {
    for (size_t i = 0; i < context->bonds.count; i++) {
        const keel_bond *bond = keel_bond_at(context, i);
        keel_member *twin = bond->desc.value ? keel_member_find(survivor, bond->desc.value) : NULL;
        if (!twin || !bond->instance) continue;
        bond->instance->on_end = NULL;
        if (refused && bond->filled && twin->bond && twin->bond->filled && !bond->desc.not_injected)
            keel_inject(twin, NULL, &(keel_chain){.site.call = "restoring"}, twin->bond->site);
    }
}

void keel_wire_abandon(keel_context *root, keel_context *survivor, bool refused) {
    keel_wiring *wiring = root->wiring;
    keel_wiring_enter(wiring);
    keel_runs_abandon(wiring);
    release_mediators(wiring);
    for (size_t i = 0; i < wiring->contexts.count; i++) {
        keel_context *context = wiring->contexts.items[i];
        if (survivor) spare_values(context, survivor->wiring, refused);
        /* What an `on_destroy` dispatches must not be scored. */
        keel_channels_close(wiring, &context->channels);
    }
    keel_wiring_leave(wiring);
    keel_context_destroy(root);
}
