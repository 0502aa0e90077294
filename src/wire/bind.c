/* A context's table of bindings. */
#include "wire/inject.h"

/* A key whose name is the wiring's own copy, so that its bytes identify it. */
static bool canonical(const keel_wiring *wiring, keel_dependency *key) {
    if (!key->named) return true;
    key->named = keel_map_get_text(&wiring->names, key->named);
    return key->named != NULL;
}

keel_bond *keel_bond_find(const keel_context *context, keel_dependency key) {
    if (!canonical(context->wiring, &key)) return NULL;
    for (; context; context = context->parent) {
        keel_bond *bond = keel_map_get(&context->bonds, &key, sizeof key);
        if (bond) return bond;
    }
    return NULL;
}

static bool has_arguments(const keel_bind_desc *desc) { return desc->arguments[0].type != NULL; }

static const char *contradiction(const keel_bind_desc *desc) {
    if (desc->factory + (desc->value != NULL) + (desc->same_as.type != NULL) > 1)
        return "only one of .factory, .value and .same_as may be set";
    if (desc->same_as.type &&
        (desc->to || desc->construct || desc->post_construct[0].call || desc->on_destroy))
        return ".same_as makes no object, so say how to make one in the binding that it names";
    if (desc->value && desc->construct) return "a .value exists already, so it has no .construct";
    if (has_arguments(desc) && !desc->construct) return ".arguments need a .construct to take them";
    if (keel_key_is_context((keel_dependency){desc->type, desc->named}))
        return "a context gives itself without a binding";
    return NULL;
}

static bool can_bind(const keel_wiring *wiring, const keel_bind_desc *desc, keel_site site,
                     size_t *offset) {
    if (!desc || !desc->type) return KEEL_MISUSE(wiring, site, "the type is NULL");
    const char *problem = contradiction(desc);
    if (problem) return KEEL_MISUSE(wiring, site, "%s: %s", desc->type->name, problem);
    const keel_type *source = desc->to ? desc->to : desc->same_as.type;
    if (!source) source = desc->type;
    if (!keel_type_has_base(source, desc->type, offset)) {
        return KEEL_MISUSE(wiring, site, "%s is not a %s; embed one, and describe it by KEEL_BASE",
                           source->name, desc->type->name);
    }
    return source->size || desc->value || desc->same_as.type ||
           KEEL_MISUSE(wiring, site, "%s is opaque and cannot be made; give a .value or a .to",
                       source->name);
}

static void sort_by_priority(keel_post_construct *steps) {
    for (size_t i = 1; i < KEEL_MAX_POST_CONSTRUCTS; i++) {
        keel_post_construct step = steps[i];
        size_t at = i;
        for (; at && steps[at - 1].priority > step.priority; at--) steps[at] = steps[at - 1];
        steps[at] = step;
    }
}

static keel_bond *make_bond(keel_context *context, const keel_bind_desc *given, keel_site site) {
    keel_wiring *wiring = context->wiring;
    keel_bond *bond = keel_alloc(1, sizeof *bond);
    *bond = (keel_bond){.desc = *given, .site = keel_wiring_site(wiring, site), .context = context};
    keel_bind_desc *desc = &bond->desc;
    if (!desc->to) desc->to = desc->type;
    desc->named = keel_wiring_name(wiring, desc->named);
    desc->same_as.named = keel_wiring_name(wiring, desc->same_as.named);
    for (size_t i = 0; i < KEEL_MAX_CONSTRUCT_ARGUMENTS; i++)
        desc->arguments[i].named = keel_wiring_name(wiring, desc->arguments[i].named);
    sort_by_priority(desc->post_construct);
    if (desc->value) {
        bond->instance = keel_member_create(context, KEEL_MEMBER_SHARED, sizeof(keel_member),
                                            desc->to, desc->value);
        bond->instance->bond = bond;
        bond->instance->key = (keel_dependency){desc->type, desc->named};
        bond->instance->on_end = desc->on_destroy;
        keel_ring_append(&context->self.parts, &bond->instance->link);
    }
    return bond;
}

static bool is_unbound(const keel_context *context, keel_dependency key, keel_site site) {
    const keel_bond *first = keel_bond_find(context, key);
    if (!first || first->context != context) return true;
    keel_text what = {0};
    keel_key_write(&what, key);
    keel_wiring_duplicate(context->wiring, site, what.bytes, first->site);
    keel_text_free(&what);
    return false;
}

bool keel_bind_at(keel_site site, keel_context *context, const keel_bind_desc *desc) {
    size_t offset = 0;
    if (!keel_context_open(context, site) || !can_bind(context->wiring, desc, site, &offset) ||
        !is_unbound(context, (keel_dependency){desc->type, desc->named}, site))
        return false;
    keel_bond *bond = make_bond(context, desc, site);
    bond->offset = offset;
    bond->founding = context->wiring->constructing > 0;
    keel_dependency key = {bond->desc.type, bond->desc.named};
    keel_map_put(&context->bonds, &key, sizeof key)->value = bond;
    context->wiring->revision++;
    if (context->phase != KEEL_CONTEXT_STARTED) return true;
    keel_wiring_enter(context->wiring);
    bool ok = keel_bond_publish(bond, site);
    keel_wiring_leave(context->wiring);
    return ok;
}

bool keel_bind_value_at(keel_site site, keel_context *context, const keel_type *type, void *value) {
    if (!keel_context_open(context, site)) return false;
    if (!value) return KEEL_MISUSE(context->wiring, site, "the value is NULL");
    return keel_bind_at(site, context, &(keel_bind_desc){.type = type, .value = value});
}

void keel_bond_let_go(keel_bond *bond) {
    keel_bond_withdraw(bond);
    if (bond->instance) bond->instance->bond = NULL;
    bond->instance = NULL;
    bond->context->wiring->revision++;
}

bool keel_unbind(keel_context *context, const keel_type *type, const char *named) {
    if (!keel_context_usable(context, KEEL_THIS_CALL)) return false;
    keel_wiring *wiring = context->wiring;
    if (!type) return KEEL_MISUSE(wiring, KEEL_THIS_CALL, "the type is NULL");
    keel_dependency key = {type, named};
    keel_bond *bond =
        canonical(wiring, &key) ? keel_map_remove(&context->bonds, &key, sizeof key) : NULL;
    if (!bond) return false;
    keel_wiring_enter(wiring);
    bond->unbound = true;
    /* A value's memory is the caller's again, so nothing may go on pointing at it. */
    if (bond->desc.value && bond->instance) keel_member_end(wiring, bond->instance);
    keel_bond_let_go(bond);
    keel_wiring_free_later(wiring, bond);
    keel_wiring_leave(wiring);
    return true;
}

void keel_bonds_free(keel_context *context) {
    for (size_t i = 0; i < context->bonds.count; i++) free(keel_bond_at(context, i));
    keel_map_free(&context->bonds);
}
