/* A channel is one type of event in one reach, a context's or a view's, with those that hear it. */
#ifndef KEEL_WIRE_CHANNEL_H
#define KEEL_WIRE_CHANNEL_H

#include "wire/member.h"

/* What a dispatch reads of a listener. `call` is NULL once it has been removed. */
typedef struct keel_ear {
    keel_event_fn *call;
    keel_context *context;
    void *owner;
    struct keel_subscription *subscription;
    uint64_t serial;
    bool once;
} keel_ear;

typedef struct keel_channel {
    const keel_type *type;
    KEEL_ARRAY(keel_ear) ears; /* They keep their places until the outermost leave. */
    size_t removed;
    struct keel_command_list *commands;
    bool bridged, founding_bridge, to_compact;
} keel_channel;

typedef struct keel_subscription_key {
    keel_channel *channel;
    keel_event_fn *call;
    keel_member *owner;
} keel_subscription_key;

typedef struct keel_subscription {
    keel_subscription_key key;
    const char *name; /* Of the function. */
    size_t ear;
    bool founding;
    keel_ring link; /* Among its owner's. */
} keel_subscription;

/* A hash table by the address of the type, which is several times quicker than a keel_map. Start
 * from {0}. */
typedef struct keel_channels {
    keel_channel **slots;
    uint32_t size, count;
} keel_channels;

static inline keel_channel **keel_channel_slot(const keel_channels *channels,
                                               const keel_type *type) {
    for (uint64_t at = (uintptr_t)type * 0x9e3779b97f4a7c15U >> 32;; at++) {
        keel_channel **slot = &channels->slots[at & (channels->size - 1)];
        if (!*slot || (*slot)->type == type) return slot;
    }
}

static inline keel_channel *keel_channel_find(const keel_channels *channels,
                                              const keel_type *type) {
    return channels->size ? *keel_channel_slot(channels, type) : NULL;
}

/* Finds or adds it. */
keel_channel *keel_channel_open(keel_channels *channels, const keel_type *type)
    __attribute__((returns_nonnull));

/* Ends their listeners, commands and bridges. */
void keel_channels_close(keel_wiring *wiring, keel_channels *channels);

/* Closes the gaps that removed listeners left. */
void keel_channel_compact(keel_channel *channel);

void keel_subscribe(keel_context *context, keel_channel *channel, keel_member *owner,
                    const keel_listen_desc *desc);
void keel_unsubscribe(keel_wiring *wiring, struct keel_subscription *subscription);

/* A NULL `type` or `call` matches any. Returns whether any matched. */
bool keel_unsubscribe_owner(keel_wiring *wiring, keel_member *owner, const keel_type *type,
                            keel_event_fn *call);

#endif
