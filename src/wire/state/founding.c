#include "wire/state/founding.h"

#include "base/order.h"
#include "snapshot/object.h"
#include "wire/commands.h"
#include "wire/host.h"
#include "wire/inject.h"

/* One of the three is set. */
typedef struct {
    const char *description;
    keel_bond *bond;
    keel_channel *commands_of;
    keel_subscription *subscription;
} fixture;

typedef KEEL_ARRAY(fixture) fixture_list;

static bool *flag_of(const fixture *item) {
    if (item->bond) return &item->bond->founding;
    return item->subscription ? &item->subscription->founding
                              : &item->commands_of->commands->founding;
}

static void list_channel(keel_channel *channel, keel_arena *arena, fixture_list *all) {
    const char *event = channel->type->name;
    if (channel->commands) {
        KEEL_PUSH(*all, (fixture){keel_arena_format(arena, "commands %s", event),
                                  .commands_of = channel});
    }
    for (size_t i = 0; i < channel->ears.count; i++) {
        if (!channel->ears.items[i].call) continue;
        keel_subscription *subscription = channel->ears.items[i].subscription;
        const keel_type *owner = subscription->key.owner->type;
        const char *description = keel_arena_format(arena, "listener %s %s %s", event,
                                                    subscription->name ? subscription->name : "",
                                                    owner ? owner->name : "");
        KEEL_PUSH(*all, (fixture){description, .subscription = subscription});
    }
}

static fixture_list list_fixtures(keel_context *context, keel_arena *arena) {
    fixture_list all = {0};
    for (size_t i = 0; i < context->bonds.count; i++) {
        keel_bond *bond = keel_bond_at(context, i);
        const char *description = keel_arena_format(arena, "binding %s %s", bond->desc.type->name,
                                                    bond->desc.named ? bond->desc.named : "");
        KEEL_PUSH(all, (fixture){description, .bond = bond});
    }
    for (uint32_t i = 0; i < context->channels.size; i++) {
        if (context->channels.slots[i]) list_channel(context->channels.slots[i], arena, &all);
    }
    return all;
}

void keel_context_found(keel_context *context) {
    keel_arena arena = {0};
    fixture_list all = list_fixtures(context, &arena);
    for (size_t i = 0; i < all.count; i++) {
        *flag_of(&all.items[i]) = true;
        KEEL_PUSH(context->founding, keel_wiring_name(context->wiring, all.items[i].description));
    }
    for (uint32_t i = 0; i < context->channels.size; i++) {
        keel_channel *channel = context->channels.slots[i];
        if (channel) channel->founding_bridge = channel->bridged;
    }
    context->founding_mediations = context->mediations.count;
    context->founded = true;
    KEEL_ARRAY_FREE(all);
    keel_arena_free(&arena);
    KEEL_EACH_LINK (at, &context->children) {
        keel_context_at(at)->of_founder = true;
        keel_context_found(keel_context_at(at));
    }
}

keel_name_list keel_founding_lost(keel_context *context, keel_arena *arena) {
    keel_name_list lost = {keel_arena_alloc(arena, context->founding.count, sizeof *lost.items), 0};
    fixture_list all = list_fixtures(context, arena);
    keel_map present = {0};
    for (size_t i = 0; i < all.count; i++) {
        if (*flag_of(&all.items[i]))
            keel_map_put_text(&present, all.items[i].description)->value = context;
    }
    for (size_t i = 0; i < context->founding.count; i++) {
        const char *description = context->founding.items[i];
        if (!keel_map_get_text(&present, description)) lost.items[lost.count++] = description;
    }
    /* Channels lie in the order of their types' addresses, which differs from run to run. */
    qsort(lost.items, lost.count, sizeof *lost.items, keel_by_text);
    keel_map_free(&present);
    KEEL_ARRAY_FREE(all);
    return lost;
}

static void forgo(keel_context *context, const fixture *item) {
    if (item->bond) {
        /* The kit cannot do without the engine's services. */
        if (!item->bond->desc.type->size && keel_type_is_keels(item->bond->desc.type)) return;
        /* The run ended this value once already. */
        if (item->bond->desc.value && item->bond->instance) item->bond->instance->on_end = NULL;
        keel_unbind(context, item->bond->desc.type, item->bond->desc.named);
    } else if (item->subscription) {
        keel_unsubscribe(context->wiring, item->subscription);
    } else {
        keel_commands_unbind(context->wiring, item->commands_of);
    }
}

void keel_founding_forgo(keel_context *context, keel_name_list lost) {
    if (!lost.count) return;
    keel_arena arena = {0};
    fixture_list all = list_fixtures(context, &arena);
    /* Bindings go last, since a value takes its listeners with it. */
    for (size_t i = all.count; i-- > 0;) {
        size_t at = 0;
        while (at < lost.count && !keel_same(lost.items[at], all.items[i].description)) at++;
        if (at < lost.count) forgo(context, &all.items[i]);
    }
    KEEL_ARRAY_FREE(all);
    keel_arena_free(&arena);
}
