#include "wire/member.h"

#include "wire/commands.h"
#include "wire/host.h"
#include "wire/inject.h"

void keel_member_init(keel_member *member, keel_member_role role, keel_context *context) {
    *member = (keel_member){.role = role, .context = context};
    keel_ring_init(&member->link);
    keel_ring_init(&member->parts);
    keel_ring_init(&member->subscriptions);
}

void *keel_member_create(keel_context *context, keel_member_role role, size_t size,
                         const keel_type *type, void *object) {
    keel_member *member;
    if (object) {
        member = keel_alloc(1, size);
    } else {
        size_t offset = keel_round_up(size, type->alignment);
        member = keel_alloc_aligned(offset + type->size);
        object = (char *)member + offset;
        keel_type_init(type, object);
    }
    keel_member_init(member, role, context);
    member->type = type;
    member->object = object;
    keel_map_entry *entry = keel_map_put(&context->wiring->members, &object, sizeof object);
    member->shadowed = entry->value;
    entry->value = member;
    return member;
}

keel_member *keel_member_find(const keel_wiring *wiring, const void *object) {
    return keel_map_get(&wiring->members, &object, sizeof object);
}

keel_member *keel_member_as_owner(keel_context *context, const void *object, keel_site site) {
    if (!object) return &context->self;
    keel_member *member = keel_member_find(context->wiring, object);
    if (!member) member = keel_run_with_state(context->wiring, object);
    if (!member) {
        keel_wiring_error(context->wiring, site,
                          "the owner is not a living bound object, view, mediator or command "
                          "state; bind it with keel_bind_value, or pass NULL");
    }
    return member;
}

bool keel_context_knows(const keel_context *context, const void *owner) {
    const keel_wiring *wiring = context->wiring;
    if (keel_member_find(wiring, owner) || keel_run_with_state(wiring, owner)) return true;
    for (size_t i = 0; i < wiring->contexts.count; i++) {
        if (wiring->contexts.items[i] == owner) return true;
    }
    return false;
}

static void forget_address(keel_wiring *wiring, const keel_member *member) {
    keel_map_entry *entry = keel_map_put(&wiring->members, &member->object, sizeof member->object);
    keel_member *newer = entry->value;
    if (newer != member) {
        while (newer->shadowed != member) newer = newer->shadowed;
        newer->shadowed = member->shadowed;
    } else if (member->shadowed) {
        entry->value = member->shadowed;
    } else {
        keel_map_remove(&wiring->members, &member->object, sizeof member->object);
    }
}

void keel_member_end_parts(keel_wiring *wiring, keel_member *member) {
    while (!keel_ring_empty(&member->parts))
        keel_member_end(wiring, KEEL_RING_ITEM(member->parts.previous, keel_member, link));
}

void keel_member_clear(keel_wiring *wiring, keel_member *member) {
    keel_unsubscribe_owner(wiring, member, NULL, NULL);
    if (wiring->forget && member->object) wiring->forget(wiring->forget_user, member->object);
    keel_member_end_parts(wiring, member);
}

void keel_member_end(keel_wiring *wiring, keel_member *member) {
    if (member->ended) return;
    member->ended = true;
    keel_ring_leave(&member->link);
    if (member->bond) keel_bond_let_go(member->bond);
    if (member->on_end) member->on_end(member->context, member->object);
    forget_address(wiring, member);
    keel_member_clear(wiring, member);
    keel_wiring_free_later(wiring, member);
}
