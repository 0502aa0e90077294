/* The life of a context: made, attached, started and destroyed. */
#include "wire/context.h"

#include "wire/commands.h"
#include "wire/host.h"
#include "wire/inject.h"
#include "wire/views.h"

enum { DEEPEST_NESTING = 256, GONE_KEPT = 32 };

KEEL_OPAQUE(keel_context);
KEEL_OPAQUE(keel_started);

void keel_context_refuse(const keel_context *context, keel_site site) {
    keel_wiring_error(context ? context->wiring : NULL, site, "the context %s",
                      context ? "has been destroyed" : "is NULL");
}

static bool can_nest_in(const keel_context *parent, keel_site site) {
    if (!keel_context_open(parent, site)) return false;
    unsigned depth = 0;
    for (const keel_context *at = parent; at; at = at->parent) depth++;
    return depth < DEEPEST_NESTING ||
           KEEL_MISUSE(parent->wiring, site, "contexts nest at most %d deep", DEEPEST_NESTING);
}

/* A destroyed context is never freed, so that using it is no crash. Lest a game that gives each
 * enemy one grow for ever, the oldest is used again, though not while `doomed` may name it. */
static keel_context *new_or_long_gone(keel_wiring *wiring) {
    if (wiring->gone_count <= GONE_KEPT || wiring->doomed.count) {
        KEEL_PUSH(wiring->contexts, keel_alloc(1, sizeof(keel_context)));
        return KEEL_LAST(wiring->contexts);
    }
    keel_context *context = keel_context_at(wiring->gone.next);
    keel_ring_leave(&context->link);
    wiring->gone_count--;
    return context;
}

keel_context *keel_context_create(const keel_context_desc *desc) {
    keel_context *parent = desc ? desc->parent : NULL;
    if (parent && !can_nest_in(parent, KEEL_THIS_CALL)) return NULL;
    keel_wiring *wiring = parent ? parent->wiring : keel_wiring_create(desc ? desc->diag : NULL);
    if (!parent) keel_ring_init(&wiring->gone);
    keel_context *context = new_or_long_gone(wiring);
    *context = (keel_context){.wiring = wiring, .parent = parent};
    keel_member_init(&context->self, KEEL_MEMBER_CONTEXT, context);
    keel_ring_init(&context->link);
    keel_ring_init(&context->children);
    keel_ring_init(&context->views);
    keel_ring_init(&context->runs);
    if (parent) keel_ring_append(&parent->children, &context->link);
    return context;
}

void keel_context_on_owner_end(keel_context *context, void (*forget)(void *user, void *owner),
                               void *user) {
    context->wiring->forget = forget;
    context->wiring->forget_user = user;
}

static bool can_attach(const keel_context *context, const keel_tree *tree, keel_scope scope,
                       keel_site site) {
    if (!keel_context_open(context, site)) return false;
    const keel_wiring *wiring = context->wiring;
    const char *problem = NULL;
    if (context->scope.slot) {
        problem = "the context is attached already";
    } else if (!tree || (wiring->tree && tree != wiring->tree)) {
        problem = tree ? "contexts that share a root must share a tree" : "the tree is NULL";
    } else if (!keel_scope_exists(tree, scope)) {
        problem = scope.slot ? "the scope has been destroyed" : "the scope is an empty handle";
    } else if (keel_map_get(&wiring->attached, &scope, sizeof scope)) {
        problem = "the scope has a context already";
    }
    return !problem || KEEL_MISUSE(wiring, site, "%s", problem);
}

bool keel_context_attach(keel_context *context, keel_tree *tree, keel_scope scope) {
    if (!can_attach(context, tree, scope, KEEL_THIS_CALL)) return false;
    keel_wiring *wiring = context->wiring;
    wiring->tree = tree;
    context->scope = scope;
    keel_map_put(&wiring->attached, &scope, sizeof scope)->value = context;
    if (context->phase != KEEL_CONTEXT_STARTED) return true;
    keel_wiring_enter(wiring);
    bool ok = keel_bonds_publish(context, KEEL_THIS_CALL);
    ok &= keel_views_settle(wiring, scope, KEEL_THIS_CALL);
    keel_wiring_leave(wiring);
    return ok;
}

static bool start(keel_context *context, keel_site site);

static bool launch(keel_context *context, keel_site site) {
    if (!keel_dispatch(context, KEEL_TYPE_OF(keel_started), NULL)) return false;
    bool ok = true;
    KEEL_EACH_LINK (at, &context->children) {
        if (keel_context_at(at)->phase == KEEL_CONTEXT_NEW) ok &= start(keel_context_at(at), site);
    }
    return ok;
}

static bool start(keel_context *context, keel_site site) {
    context->phase = KEEL_CONTEXT_STARTING;
    bool ok = keel_bonds_publish(context, site);
    if (context->phase != KEEL_CONTEXT_STARTING) return ok;
    context->phase = ok ? KEEL_CONTEXT_STARTED : KEEL_CONTEXT_NEW;
    if (!ok) return false;
    ok = keel_views_settle(context->wiring, context->scope, site);
    return (context->awaits_launch || launch(context, site)) && ok;
}

bool keel_context_start(keel_context *context) {
    if (!keel_context_open(context, KEEL_THIS_CALL)) return false;
    keel_wiring *wiring = context->wiring;
    if (context->phase != KEEL_CONTEXT_NEW)
        return KEEL_MISUSE(wiring, KEEL_THIS_CALL, "the context has started already");
    if (context->parent && context->parent->phase != KEEL_CONTEXT_STARTED) return true;
    if (!keel_check_needs(context, KEEL_THIS_CALL)) return false;
    keel_wiring_enter(wiring);
    bool ok = start(context, KEEL_THIS_CALL);
    keel_wiring_leave(wiring);
    return ok;
}

bool keel_context_start_quietly(keel_context *context) {
    if (!keel_context_open(context, KEEL_THIS_CALL)) return false;
    context->awaits_launch = true;
    return keel_context_start(context);
}

void keel_context_launch(keel_context *context) {
    if (!context->awaits_launch || context->phase != KEEL_CONTEXT_STARTED) return;
    context->awaits_launch = false;
    keel_wiring_enter(context->wiring);
    launch(context, (keel_site){.call = "keel_context_start"});
    keel_wiring_leave(context->wiring);
}

bool keel_context_is_calling(const keel_context *context) { return context->wiring->depth > 0; }

void keel_context_set_host(keel_context *context, void *host) { context->wiring->host = host; }

void *keel_context_host(const keel_context *context, const char *call) {
    keel_site site = {.call = call};
    if (!keel_context_usable(context, site)) return NULL;
    if (!context->wiring->host)
        keel_wiring_error(context->wiring, site, "the context is not an app's");
    return context->wiring->host;
}

/* Gives up its scope at once, so that the callback which destroys it can put another there. */
static void close_down(keel_context *context) {
    if (context->phase >= KEEL_CONTEXT_CLOSING) return;
    context->phase = KEEL_CONTEXT_CLOSING;
    keel_map_remove(&context->wiring->attached, &context->scope, sizeof context->scope);
    KEEL_EACH_LINK (at, &context->children) close_down(keel_context_at(at));
    keel_bonds_withdraw(context);
}

static void doom(keel_context *context) {
    close_down(context);
    KEEL_PUSH(context->wiring->doomed, context);
    context->wiring->untidy = true;
}

void keel_context_tear_down(keel_context *context) {
    if (context->phase == KEEL_CONTEXT_GONE) return;
    keel_wiring *wiring = context->wiring;
    while (!keel_ring_empty(&context->children))
        keel_context_tear_down(keel_context_at(context->children.previous));
    keel_runs_cancel(context, NULL);
    keel_view_list orphans = keel_views_release(context);
    keel_member_end_parts(wiring, &context->self);
    keel_member_clear(wiring, &context->self);

    context->phase = KEEL_CONTEXT_GONE;
    keel_ring_leave(&context->link);
    keel_ring_append(&wiring->gone, &context->link);
    wiring->gone_count++;
    keel_channels_close(wiring, &context->channels);
    keel_bonds_free(context);
    for (size_t i = 0; i < context->mediations.count; i++) free(context->mediations.items[i]);
    KEEL_ARRAY_FREE(context->mediations);
    KEEL_ARRAY_FREE(context->founding);
    keel_views_hand_on(wiring, context->scope, orphans);
}

void keel_context_destroy(keel_context *context) {
    if (!context || !keel_context_open(context, KEEL_THIS_CALL)) return;
    keel_wiring *wiring = context->wiring;
    if (!context->parent && wiring->depth) {
        keel_wiring_error(wiring, KEEL_THIS_CALL,
                          "a root context cannot be destroyed from inside its own callbacks");
        return;
    }
    keel_wiring_enter(wiring);
    doom(context);
    keel_wiring_leave(wiring);
    if (context->parent) return;
    keel_views_free(wiring);
    keel_wiring_destroy(wiring);
}

static void prune(keel_context *context) {
    KEEL_EACH_LINK (at, &context->children) {
        keel_context *child = keel_context_at(at);
        if (child->phase >= KEEL_CONTEXT_CLOSING) continue;
        if (child->scope.slot && !keel_scope_exists(context->wiring->tree, child->scope)) {
            doom(child);
        } else {
            prune(child);
        }
    }
}

void keel_context_prune(keel_context *context) {
    if (!keel_context_usable(context, KEEL_THIS_CALL)) return;
    keel_wiring_enter(context->wiring);
    prune(context);
    keel_wiring_leave(context->wiring);
}
