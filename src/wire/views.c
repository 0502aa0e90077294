#include "wire/views.h"

#include "scope/tree.h"
#include "wire/host.h"
#include "wire/inject.h"

static keel_wired_view *view_at(const keel_wiring *wiring, const void *object) {
    keel_member *member = keel_member_find(wiring, object);
    while (member && member->role != KEEL_MEMBER_VIEW) member = member->shadowed;
    return (keel_wired_view *)member;
}

keel_wired_view *keel_view_find(const keel_wiring *wiring, const void *object, keel_site site) {
    keel_wired_view *view = view_at(wiring, object);
    if (!view) keel_wiring_error(wiring, site, "the object is not a view, or has been removed");
    return view;
}

static bool scope_exists(const keel_wiring *wiring, keel_scope scope) {
    return wiring->tree && keel_scope_exists(wiring->tree, scope);
}

static keel_context *nearest_context(const keel_wiring *wiring, keel_scope scope) {
    if (!scope_exists(wiring, scope)) return NULL;
    for (; scope.slot; scope = keel_scope_parent(wiring->tree, scope)) {
        keel_context *context = keel_map_get(&wiring->attached, &scope, sizeof scope);
        if (context) return context;
    }
    return NULL;
}

/* Takes it from its context, and takes back what that had injected. */
static void release(keel_wiring *wiring, keel_wired_view *view) {
    keel_member *member = &view->member;
    uint32_t releases = ++view->releases;
    keel_mediators_remove(wiring, view);
    if (view->releases != releases) return;
    keel_ring_leave(&member->link);
    member->context = NULL;
    keel_field field;
    for (size_t i = 0; keel_injected_field(member->type, i, &field); i++)
        memset((char *)member->object + field.offset, 0, sizeof(void *));
    keel_member_end_parts(wiring, member);
}

/* The context that it should move to now, or NULL. */
static keel_context *destination(const keel_wiring *wiring, const keel_wired_view *view) {
    keel_context *nearest = view->leaving ? NULL : nearest_context(wiring, view->scope);
    bool ready = nearest && nearest->phase == KEEL_CONTEXT_STARTED;
    return ready && nearest != view->member.context ? nearest : NULL;
}

static void join(keel_wired_view *view, keel_context *context) {
    view->member.context = context;
    keel_ring_append(&context->views, &view->member.link);
}

bool keel_view_place(keel_wiring *wiring, keel_wired_view *view) {
    keel_context *context = destination(wiring, view);
    if (context) join(view, context);
    return context != NULL;
}

static bool settle(keel_wiring *wiring, keel_wired_view *view, keel_site site) {
    keel_member *member = &view->member;
    if (member->context && destination(wiring, view)) release(wiring, view);
    keel_context *context = member->context ? NULL : destination(wiring, view);
    if (!context) return true;
    if (!keel_wiring_has_room(wiring, site.call, member->type)) return false;
    join(view, context);
    uint32_t releases = view->releases;
    bool injected = keel_inject(member, NULL, &(keel_chain){.site = site}, (keel_site){0});
    return view->releases != releases || (injected && keel_mediators_make(view, site));
}

static void gather(const keel_wiring *wiring, keel_scope top, keel_view_list *views) {
    if (!scope_exists(wiring, top)) return;
    for (uint32_t at = top.slot; at; at = keel_tree_next(wiring->tree, top.slot, at)) {
        keel_scope scope = keel_handle_at(wiring->tree, at);
        keel_wired_view *view = keel_map_get(&wiring->views, &scope, sizeof scope);
        for (; view; view = view->older) KEEL_PUSH(*views, view);
    }
}

static int by_arrival(const void *left, const void *right) {
    const keel_wired_view *const *a = left, *const *b = right;
    return ((*a)->serial > (*b)->serial) - ((*a)->serial < (*b)->serial);
}

keel_view_list keel_views_list(const keel_wiring *wiring) {
    keel_view_list views = {0};
    for (size_t i = 0; i < wiring->views.count; i++) {
        for (keel_wired_view *view = wiring->views.entries[i].value; view; view = view->older)
            KEEL_PUSH(views, view);
    }
    if (views.count) qsort(views.items, views.count, sizeof *views.items, by_arrival);
    return views;
}

static bool settle_all(keel_wiring *wiring, keel_scope top, keel_view_list views, keel_site site) {
    gather(wiring, top, &views);
    if (views.count) qsort(views.items, views.count, sizeof *views.items, by_arrival);
    bool ok = true;
    for (size_t i = 0; i < views.count; i++) ok &= settle(wiring, views.items[i], site);
    KEEL_ARRAY_FREE(views);
    return ok;
}

bool keel_views_settle(keel_wiring *wiring, keel_scope top, keel_site site) {
    return settle_all(wiring, top, (keel_view_list){0}, site);
}

keel_view_list keel_views_release(keel_context *context) {
    keel_view_list views = {0};
    while (!keel_ring_empty(&context->views)) {
        KEEL_PUSH(views, KEEL_RING_ITEM(context->views.previous, keel_wired_view, member.link));
        release(context->wiring, KEEL_LAST(views));
    }
    return views;
}

void keel_views_hand_on(keel_wiring *wiring, keel_scope top, keel_view_list views) {
    settle_all(wiring, top, views, (keel_site){.call = "keel_context_destroy"});
}

static bool can_add(const keel_wiring *wiring, const keel_context_view_desc *desc, keel_site site) {
    if (!desc || !desc->type || !desc->object)
        return KEEL_MISUSE(wiring, site, "a view needs a .type and an .object");
    if (!desc->scope.slot || (wiring->tree && !scope_exists(wiring, desc->scope))) {
        return KEEL_MISUSE(wiring, site, "the scope of the %s %s", desc->type->name,
                           desc->scope.slot ? "has been destroyed" : "is an empty handle");
    }
    return !view_at(wiring, desc->object) ||
           KEEL_MISUSE(wiring, site, "the %s is a view already", desc->type->name);
}

keel_wired_view *keel_view_create(keel_context *context, const keel_context_view_desc *desc) {
    keel_wiring *wiring = context->wiring;
    keel_wired_view *view =
        keel_member_create(context, KEEL_MEMBER_VIEW, sizeof *view, desc->type, desc->object);
    view->member.context = NULL;
    view->scope = desc->scope;
    view->serial = ++wiring->serial;
    view->enabled = !desc->disabled;
    keel_ring_init(&view->mediators);
    keel_map_entry *newest = keel_map_put(&wiring->views, &view->scope, sizeof view->scope);
    view->older = newest->value;
    newest->value = view;
    return view;
}

bool keel_is_view(const keel_context *context, const void *object) {
    return view_at(context->wiring, object) != NULL;
}

bool keel_context_add_view(keel_context *context, const keel_context_view_desc *desc) {
    if (!keel_context_usable(context, KEEL_THIS_CALL)) return false;
    keel_wiring *wiring = context->wiring;
    if (!can_add(wiring, desc, KEEL_THIS_CALL)) return false;
    keel_wired_view *view = keel_view_create(context, desc);
    keel_wiring_enter(wiring);
    bool ok = settle(wiring, view, KEEL_THIS_CALL);
    keel_wiring_leave(wiring);
    return ok;
}

bool keel_context_enable_view(keel_context *context, const void *view, bool enabled) {
    if (!keel_context_usable(context, KEEL_THIS_CALL)) return false;
    keel_wiring *wiring = context->wiring;
    keel_wired_view *found = keel_view_find(wiring, view, KEEL_THIS_CALL);
    if (!found || !keel_wiring_has_room(wiring, __func__, found->member.type)) return false;
    found->enabled = enabled;
    keel_wiring_enter(wiring);
    keel_mediators_tell(found);
    keel_wiring_leave(wiring);
    return true;
}

static void leave_scope(keel_wiring *wiring, const keel_wired_view *view) {
    keel_map_entry *newest = keel_map_put(&wiring->views, &view->scope, sizeof view->scope);
    keel_wired_view *newer = newest->value;
    if (newer != view) {
        while (newer->older != view) newer = newer->older;
        newer->older = view->older;
    } else if (view->older) {
        newest->value = view->older;
    } else {
        keel_map_remove(&wiring->views, &view->scope, sizeof view->scope);
    }
}

static void remove_view(keel_wiring *wiring, keel_wired_view *view) {
    view->leaving = true;
    view->releases++;
    keel_wiring_enter(wiring);
    keel_mediators_remove(wiring, view);
    /* An `on_remove` may have finished the removal itself. */
    if (!view->member.ended) {
        leave_scope(wiring, view);
        keel_channels_close(wiring, &view->channels);
        keel_member_end(wiring, &view->member);
    }
    keel_wiring_leave(wiring);
}

bool keel_context_remove_view(keel_context *context, const void *view) {
    if (!keel_context_usable(context, KEEL_THIS_CALL)) return false;
    keel_wired_view *found = keel_view_find(context->wiring, view, KEEL_THIS_CALL);
    if (found) remove_view(context->wiring, found);
    return found != NULL;
}

void keel_views_free(keel_wiring *wiring) {
    while (wiring->views.count)
        remove_view(wiring, wiring->views.entries[wiring->views.count - 1].value);
}

keel_scope keel_scope_of(keel_context *context, const void *owner) {
    if (!keel_context_usable(context, KEEL_THIS_CALL)) return (keel_scope){0};
    const keel_wired_view *view = view_at(context->wiring, owner);
    if (view) return view->scope;
    const keel_member *member = keel_member_as_owner(context, owner, KEEL_THIS_CALL);
    if (!member) return (keel_scope){0};
    return member->role == KEEL_MEMBER_MEDIATOR ? ((const keel_mediator *)member)->view->scope
                                                : member->context->scope;
}

keel_context *keel_context_of(keel_context *context, const void *view) {
    if (!keel_context_usable(context, KEEL_THIS_CALL)) return NULL;
    const keel_wired_view *found = keel_view_find(context->wiring, view, KEEL_THIS_CALL);
    return found ? found->member.context : NULL;
}
