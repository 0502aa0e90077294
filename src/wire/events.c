/* Listening and dispatching. */
#include "wire/commands.h"
#include "wire/views.h"

/* Calls the first `count` listeners. A call may move the array, but not the places in it. */
static inline void call_listeners(keel_wiring *wiring, const keel_channel *channel, size_t count,
                                  const void *event) {
    for (size_t i = 0; i < count; i++) {
        const keel_ear *ear = &channel->ears.items[i];
        keel_event_fn *call = ear->call;
        if (__builtin_expect(!call, 0)) continue;
        if (__builtin_expect(ear->once, 0)) keel_unsubscribe(wiring, ear->subscription);
        call(ear->context, ear->owner, event);
    }
}

/* Reaches the listeners and commands that were there when the wiring's serial was `began`. */
static inline void deliver(keel_context *context, keel_channel *channel, size_t count,
                           const void *event, uint64_t began) {
    call_listeners(context->wiring, channel, count, event);
    if (channel->commands && channel->commands->serial <= began)
        keel_run_begin(context, channel, event);
}

typedef struct {
    const keel_context *sender;
    const keel_type *type;
    const void *event;
    uint64_t began;
} crossing;

static void cross_to(keel_context *context, const crossing *news) {
    keel_channel *channel = keel_channel_find(&context->channels, news->type);
    if (!channel) return;
    size_t count = channel->ears.count;
    while (count && channel->ears.items[count - 1].serial > news->began) count--;
    deliver(context, channel, count, news->event, news->began);
}

static void cross_below(keel_context *context, const crossing *news) {
    if (context->phase >= KEEL_CONTEXT_CLOSING) return;
    if (context != news->sender) cross_to(context, news);
    KEEL_EACH_LINK (at, &context->children) cross_below(keel_context_at(at), news);
}

__attribute__((noinline)) static void cross_bridges(keel_context *sender, const keel_type *type,
                                                    const void *event) {
    keel_context *outermost = NULL;
    for (keel_context *at = sender; at; at = at->parent) {
        const keel_channel *channel = keel_channel_find(&at->channels, type);
        if (channel && channel->bridged) outermost = at;
    }
    crossing news = {sender, type, event, sender->wiring->serial};
    if (outermost) cross_below(outermost, &news);
    cross_to(sender, &news);
}

static inline bool can_dispatch(const keel_context *context, const keel_type *type,
                                const void *event, const char *call) {
    if (!keel_context_usable(context, (keel_site){.call = call})) return false;
    if (!type) return KEEL_MISUSE(context->wiring, (keel_site){.call = call}, "the type is NULL");
    if (!event && type->size)
        return KEEL_MISUSE(context->wiring, (keel_site){.call = call}, "the %s is NULL",
                           type->name);
    return keel_wiring_has_room(context->wiring, call, type);
}

bool keel_dispatch(keel_context *context, const keel_type *type, const void *event) {
    if (!can_dispatch(context, type, event, __func__)) return false;
    keel_wiring *wiring = context->wiring;
    keel_wiring_enter(wiring);
    if (wiring->bridges) {
        cross_bridges(context, type, event);
    } else {
        keel_channel *channel = keel_channel_find(&context->channels, type);
        if (channel) deliver(context, channel, channel->ears.count, event, wiring->serial);
    }
    keel_wiring_leave(wiring);
    return true;
}

bool keel_dispatch_on_view(keel_context *context, const void *view, const keel_type *type,
                           const void *event) {
    if (!can_dispatch(context, type, event, __func__)) return false;
    keel_wiring *wiring = context->wiring;
    const keel_wired_view *found = keel_view_find(wiring, view, KEEL_THIS_CALL);
    if (!found) return false;
    const keel_channel *channel = keel_channel_find(&found->channels, type);
    keel_wiring_enter(wiring);
    if (channel) call_listeners(wiring, channel, channel->ears.count, event);
    keel_wiring_leave(wiring);
    return true;
}

bool keel_bridge(keel_context *context, const keel_type *type) {
    if (!keel_context_open(context, KEEL_THIS_CALL)) return false;
    if (!type) return KEEL_MISUSE(context->wiring, KEEL_THIS_CALL, "the type is NULL");
    keel_channel *channel = keel_channel_open(&context->channels, type);
    context->wiring->bridges += !channel->bridged;
    channel->bridged = true;
    return true;
}

bool keel_listen_at(keel_site site, keel_context *context, const keel_listen_desc *desc) {
    if (!keel_context_usable(context, site)) return false;
    if (!desc || !desc->event) return KEEL_MISUSE(context->wiring, site, "the event type is NULL");
    if (!desc->call) return KEEL_MISUSE(context->wiring, site, "the function is NULL");
    keel_member *owner = keel_member_as_owner(context, desc->owner, site);
    if (!owner) return false;
    keel_channels *reach = &context->channels;
    if (desc->on_view) {
        keel_wired_view *view = keel_view_find(context->wiring, desc->view, site);
        if (!view) return false;
        reach = &view->channels;
    }
    if (context->wiring->hushed) return true;
    keel_subscribe(context, keel_channel_open(reach, desc->event), owner, desc);
    return true;
}

bool keel_unlisten(keel_context *context, const keel_type *event, keel_event_fn *function,
                   void *owner) {
    if (!keel_context_usable(context, KEEL_THIS_CALL)) return false;
    keel_member *member = keel_member_as_owner(context, owner, KEEL_THIS_CALL);
    keel_wiring_enter(context->wiring);
    bool found = member && keel_unsubscribe_owner(context->wiring, member, event, function);
    keel_wiring_leave(context->wiring);
    return found;
}
