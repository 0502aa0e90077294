/* Making objects and filling their fields. */
#include "wire/inject.h"

#include "wire/state/resumption.h"

bool keel_type_has_base(const keel_type *type, const keel_type *base, size_t *offset) {
    *offset = 0;
    if (type == base) return true;
    for (size_t i = 0; i < type->field_count; i++) {
        const keel_field *field = &type->fields[i];
        if (field->name || !keel_type_has_base(field->type(), base, offset)) continue;
        *offset += field->offset;
        return true;
    }
    return false;
}

/* Counts `index` down past the fields it skips. */
static bool nth_injected(const keel_type *type, size_t *index, keel_field *found) {
    for (size_t i = 0; i < type->field_count; i++) {
        const keel_field *field = &type->fields[i];
        if (field->injected && (*index)-- == 0) {
            *found = *field;
            return true;
        }
        bool embedded = field->container == KEEL_CONTAINER_NONE && !field->indirect;
        if (embedded && nth_injected(field->type(), index, found)) {
            found->offset += field->offset;
            return true;
        }
    }
    return false;
}

bool keel_injected_field(const keel_type *type, size_t index, keel_field *field) {
    return nth_injected(type, &index, field);
}

bool keel_field_takes_view(const keel_field *field, const keel_type *view, size_t *offset) {
    return view && !field->named && keel_type_has_base(view, field->type(), offset);
}

bool keel_inject(keel_member *member, const keel_member *view, const keel_chain *before,
                 keel_site bound_at) {
    keel_context *context = member->context;
    keel_field field;
    for (size_t i = 0; keel_injected_field(member->type, i, &field); i++) {
        keel_chain step = {before, member->type, field.name, bound_at};
        size_t offset = 0;
        void *given = view && keel_field_takes_view(&field, view->type, &offset)
                          ? (char *)view->object + offset
                          : keel_wire_resolve(context, (keel_dependency){field.type(), field.named},
                                              member, &step);
        if (!given || member->ended) return false;
        memcpy((char *)member->object + field.offset, &given, sizeof given);
    }
    return true;
}

static keel_dependency key_of(const keel_bond *bond) {
    return (keel_dependency){bond->desc.type, bond->desc.named};
}

static bool call_construct(const keel_bond *bond, keel_member *member, void *const *arguments) {
    keel_wiring *wiring = bond->context->wiring;
    wiring->constructing++;
    bool made = bond->desc.construct(bond->context, member->object, arguments);
    wiring->constructing--;
    return made;
}

static bool construct(const keel_bond *bond, keel_member *member, const keel_chain *chain) {
    const keel_bind_desc *desc = &bond->desc;
    void *arguments[KEEL_MAX_CONSTRUCT_ARGUMENTS] = {0};
    keel_chain step = {chain, desc->to, "construct", bond->site};
    for (size_t i = 0; i < KEEL_MAX_CONSTRUCT_ARGUMENTS && desc->arguments[i].type; i++) {
        arguments[i] = keel_wire_resolve(bond->context, desc->arguments[i], member, &step);
        if (!arguments[i]) return false;
    }
    if (desc->construct && !call_construct(bond, member, arguments)) {
        keel_chain_report(bond->context, chain, key_of(bond), KEEL_REFUSED);
        return false;
    }
    member->on_end = desc->on_destroy;
    if (member->resumed) keel_resumption_load(member, desc->on_restore);
    return true;
}

static bool fill(const keel_bond *bond, keel_member *member, const keel_chain *chain) {
    if (bond->desc.not_injected) return true;
    if (!keel_inject(member, NULL, chain, bond->site)) return false;
    for (size_t i = 0; i < KEEL_MAX_POST_CONSTRUCTS && !member->ended && !member->resumed; i++) {
        keel_hook_fn *call = bond->desc.post_construct[i].call;
        if (call) call(bond->context, member->object);
    }
    return !member->ended;
}

static keel_member *make(const keel_bond *bond, const keel_member *holder,
                         const keel_chain *chain) {
    keel_wiring *wiring = bond->context->wiring;
    keel_member_role role = bond->desc.factory ? KEEL_MEMBER_PRODUCT : KEEL_MEMBER_SHARED;
    keel_member *member =
        keel_member_create(bond->context, role, sizeof *member, bond->desc.to, NULL);
    member->key = key_of(bond);
    bool was_hushed = wiring->hushed;
    if (wiring->resumption) keel_resumption_hush(wiring, keel_resumption_claim(member, holder));
    bool made = construct(bond, member, chain) && fill(bond, member, chain);
    if (wiring->resumption) keel_resumption_hush(wiring, was_hushed);
    if (made) return member;
    keel_member_end(wiring, member);
    return NULL;
}

static void *make_product(const keel_bond *bond, keel_member *asker, const keel_chain *chain) {
    keel_member *product = make(bond, asker, chain);
    if (!product) return NULL;
    if (asker->ended) {
        keel_member_end(bond->context->wiring, product);
        return NULL;
    }
    product->discardable = asker->role == KEEL_MEMBER_CONTEXT;
    keel_ring_append(&asker->parts, &product->link);
    return product->object;
}

/* The binding keeps only an object that is finished, so no one is ever given half of one. */
static void *finish_shared(keel_bond *bond, const keel_chain *chain) {
    keel_member *member = bond->instance;
    if (member && !fill(bond, member, chain)) return NULL;
    if (!member) member = make(bond, &bond->context->self, chain);
    if (!member) return NULL;
    keel_ring_leave(&member->link);
    keel_ring_append(&bond->context->self.parts, &member->link);
    if (!bond->unbound) {
        bond->filled = true;
        bond->instance = member;
        member->bond = bond;
    }
    return member->object;
}

static void *provide(keel_bond *bond, keel_member *asker, const keel_chain *chain) {
    if (bond->instance && bond->filled) return bond->instance->object;
    /* One that was filled, or a value, is without its instance only during teardown. */
    bool has_ended = !bond->instance && (bond->filled || bond->desc.value);
    if (bond->making || has_ended) {
        keel_chain_report(bond->context, chain, key_of(bond),
                          bond->making ? KEEL_CYCLE : KEEL_TOO_LATE);
        return NULL;
    }
    void *object;
    bond->making = true;
    if (bond->desc.same_as.type) {
        keel_chain step = {chain, bond->desc.type, "same_as", bond->site};
        object = keel_wire_resolve(bond->context, bond->desc.same_as, asker, &step);
    } else {
        object = bond->desc.factory ? make_product(bond, asker, chain) : finish_shared(bond, chain);
    }
    bond->making = false;
    return object;
}

void *keel_wire_resolve(keel_context *context, keel_dependency key, keel_member *asker,
                        const keel_chain *chain) {
    if (keel_key_is_context(key)) return context;
    keel_bond *bond = keel_bond_find(context, key);
    if (!bond) {
        keel_chain_report(context, chain, key, KEEL_UNBOUND);
        return NULL;
    }
    char *object = provide(bond, asker, chain);
    return object ? object + bond->offset : NULL;
}

static void *get(keel_context *context, keel_dependency key, keel_site site) {
    if (!keel_context_usable(context, site)) return NULL;
    if (!key.type) {
        keel_wiring_error(context->wiring, site, "the type is NULL");
        return NULL;
    }
    keel_wiring_enter(context->wiring);
    void *object = keel_wire_resolve(context, key, &context->self, &(keel_chain){.site = site});
    keel_wiring_leave(context->wiring);
    /* Making it may have destroyed the context, and so the object. */
    return keel_context_usable(context, site) ? object : NULL;
}

void *keel_get(keel_context *context, const keel_type *type) {
    return get(context, (keel_dependency){type, NULL}, KEEL_THIS_CALL);
}

void *keel_get_named(keel_context *context, const keel_type *type, const char *named) {
    return get(context, (keel_dependency){type, named}, KEEL_THIS_CALL);
}

/* An interface may lie in the middle of its implementation. */
static keel_member *part_around(keel_context *context, const void *address) {
    KEEL_EACH_LINK (at, &context->self.parts) {
        keel_member *part = KEEL_RING_ITEM(at, keel_member, link);
        if ((uintptr_t)address - (uintptr_t)part->object < part->type->size) return part;
    }
    return NULL;
}

bool keel_discard(keel_context *context, void *object) {
    if (!keel_context_usable(context, KEEL_THIS_CALL)) return false;
    keel_wiring *wiring = context->wiring;
    keel_member *member = keel_member_find(wiring, object);
    if (!member) member = part_around(context, object);
    if (!member || !member->discardable) {
        return KEEL_MISUSE(wiring, KEEL_THIS_CALL,
                           "the object is not a living one that keel_get had from a factory");
    }
    keel_wiring_enter(wiring);
    keel_member_end(wiring, member);
    keel_wiring_leave(wiring);
    return true;
}
