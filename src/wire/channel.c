#include "wire/channel.h"

#include "wire/commands.h"

static void grow(keel_channels *channels) {
    keel_channels old = *channels;
    channels->size = KEEL_MAX(old.size * 2, 4);
    channels->slots = keel_alloc(channels->size, sizeof *channels->slots);
    for (uint32_t i = 0; i < old.size; i++) {
        if (old.slots[i]) *keel_channel_slot(channels, old.slots[i]->type) = old.slots[i];
    }
    free(old.slots);
}

keel_channel *keel_channel_open(keel_channels *channels, const keel_type *type) {
    keel_channel *channel = keel_channel_find(channels, type);
    if (channel) return channel;
    if (++channels->count * 2 > channels->size) grow(channels);
    channel = keel_alloc(1, sizeof *channel);
    channel->type = type;
    *keel_channel_slot(channels, type) = channel;
    return channel;
}

void keel_channels_close(keel_wiring *wiring, keel_channels *channels) {
    for (uint32_t i = 0; i < channels->size; i++) {
        keel_channel *channel = channels->slots[i];
        if (!channel) continue;
        for (size_t e = 0; e < channel->ears.count; e++) {
            const keel_ear *ear = &channel->ears.items[e];
            if (ear->call) keel_unsubscribe(wiring, ear->subscription);
        }
        keel_commands_unbind(wiring, channel);
        wiring->bridges -= channel->bridged;
        keel_wiring_free_later(wiring, channel->ears.items);
        keel_wiring_free_later(wiring, channel);
    }
    free(channels->slots);
    *channels = (keel_channels){0};
}

void keel_channel_compact(keel_channel *channel) {
    size_t kept = 0;
    for (size_t i = 0; i < channel->ears.count; i++) {
        keel_ear ear = channel->ears.items[i];
        if (!ear.call) continue;
        ear.subscription->ear = kept;
        channel->ears.items[kept++] = ear;
    }
    channel->ears.count = kept;
    channel->removed = 0;
    channel->to_compact = false;
}

void keel_subscribe(keel_context *context, keel_channel *channel, keel_member *owner,
                    const keel_listen_desc *desc) {
    keel_wiring *wiring = context->wiring;
    keel_subscription_key key = {channel, desc->call, owner};
    keel_map_entry *entry = keel_map_put(&wiring->subscriptions, &key, sizeof key);
    if (entry->value) return;
    keel_subscription *subscription = entry->value = keel_alloc(1, sizeof *subscription);
    *subscription = (keel_subscription){
        .key = key, .name = keel_wiring_name(wiring, desc->name), .ear = channel->ears.count};
    keel_ring_append(&owner->subscriptions, &subscription->link);
    KEEL_PUSH(channel->ears, (keel_ear){.call = desc->call,
                                        .context = context,
                                        .owner = owner->object,
                                        .subscription = subscription,
                                        .serial = ++wiring->serial,
                                        .once = desc->once});
}

void keel_unsubscribe(keel_wiring *wiring, keel_subscription *subscription) {
    keel_channel *channel = subscription->key.channel;
    channel->ears.items[subscription->ear].call = NULL;
    keel_map_remove(&wiring->subscriptions, &subscription->key, sizeof subscription->key);
    keel_ring_leave(&subscription->link);
    keel_wiring_free_later(wiring, subscription);
    /* Waiting until half have gone keeps the cost of each removal constant. */
    if (++channel->removed * 2 > channel->ears.count && !channel->to_compact) {
        channel->to_compact = true;
        KEEL_PUSH(wiring->sparse_channels, channel);
    }
}

bool keel_unsubscribe_owner(keel_wiring *wiring, keel_member *owner, const keel_type *type,
                            keel_event_fn *call) {
    bool found = false;
    for (keel_ring *at = owner->subscriptions.next; at != &owner->subscriptions;) {
        keel_subscription *subscription = KEEL_RING_ITEM(at, keel_subscription, link);
        at = at->next;
        if (type && subscription->key.channel->type != type) continue;
        if (call && subscription->key.call != call) continue;
        keel_unsubscribe(wiring, subscription);
        found = true;
    }
    return found;
}
