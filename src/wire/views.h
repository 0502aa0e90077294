/* Views, and their mediators. */
#ifndef KEEL_WIRE_VIEWS_H
#define KEEL_WIRE_VIEWS_H

#include "wire/context.h"

typedef struct keel_wired_view {
    keel_member member; /* Its context is NULL, and its link in no list, until it is registered. */
    keel_scope scope;
    struct keel_wired_view *older; /* On the same scope. */
    uint64_t serial;
    uint32_t releases; /* Counts the times that it has left a context. */
    bool enabled, leaving;
    keel_channels channels;
    keel_ring mediators;
} keel_wired_view;

typedef struct keel_mediation {
    keel_mediator_desc desc;
    keel_site site;
} keel_mediation;

typedef struct keel_mediator {
    keel_member member;
    const keel_mediation *mediation;
    keel_wired_view *view;
    bool enabled; /* What it was last told. */
    bool asleep;  /* It has been restored, and its `on_restore` is still to come. */
} keel_mediator;

typedef KEEL_ARRAY(keel_wired_view *) keel_view_list;

/* The view at this address; or NULL, with a message. */
keel_wired_view *keel_view_find(const keel_wiring *wiring, const void *object, keel_site site);

/* One that is with no context yet. */
keel_wired_view *keel_view_create(keel_context *context, const keel_context_view_desc *desc);

/* Puts a view that has no context in the nearest, if that has started, and does no more. */
bool keel_view_place(keel_wiring *wiring, keel_wired_view *view);

/* Every view, in the order that they came, for the caller to free. */
keel_view_list keel_views_list(const keel_wiring *wiring);

/* Registers each view at or below `top` with its nearest context, in the order that they came. */
bool keel_views_settle(keel_wiring *wiring, keel_scope top, keel_site site);

/* A context that ends releases its views, and then hands them on, with those that were waiting for
 * it at `top`, to the contexts that are now nearest. That frees the list. */
keel_view_list keel_views_release(keel_context *context);
void keel_views_hand_on(keel_wiring *wiring, keel_scope top, keel_view_list views);

void keel_views_free(keel_wiring *wiring);

/* The nearest context that binds any mediator for it, or NULL. */
const keel_context *keel_mediating_context(const keel_wired_view *view);

/* The first only allocates one. The second registers it too, and the third all of a view's. */
keel_mediator *keel_mediator_create(keel_wired_view *view, const keel_mediation *mediation);
bool keel_mediator_make(keel_wired_view *view, const keel_mediation *mediation, keel_site site);
bool keel_mediators_make(keel_wired_view *view, keel_site site);
void keel_mediators_tell(keel_wired_view *view); /* Whether it is enabled. */
void keel_mediators_remove(keel_wiring *wiring, keel_wired_view *view);

#endif
