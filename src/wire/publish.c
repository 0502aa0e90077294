/* Puts the singletons and values that have scoped or bound fields into their context's scope. */
#include "scope/watcher.h"
#include "wire/host.h"
#include "wire/inject.h"

bool keel_bond_is_scoped(const keel_bond *bond) {
    if (bond->desc.factory || bond->desc.same_as.type) return false;
    keel_field field;
    for (size_t i = 0; keel_type_field(bond->desc.to, i, &field); i++) {
        if (field.scoped || field.bound) return true;
    }
    return false;
}

static bool has_scope(const keel_context *context) {
    return context->scope.slot && keel_scope_exists(context->wiring->tree, context->scope);
}

static keel_owner_desc owner_of(const keel_bond *bond) {
    return (keel_owner_desc){.type = bond->instance->type, .object = bond->instance->object};
}

bool keel_bond_publish(keel_bond *bond, keel_site site) {
    if (bond->published || !keel_bond_is_scoped(bond)) return true;
    keel_context *context = bond->context;
    keel_dependency key = {bond->desc.type, bond->desc.named};
    if (!keel_wire_resolve(context, key, &context->self, &(keel_chain){.site = site})) return false;
    bool wanted = bond->instance && !bond->published && context->phase < KEEL_CONTEXT_CLOSING;
    if (!wanted || !has_scope(context)) return true;
    bond->published = true;
    keel_owner_desc owner = owner_of(bond);
    keel_tree_add_owner(context->wiring->tree, context->scope.slot, &owner);
    keel_tree_changed(context->wiring->tree);
    return true;
}

void keel_bond_withdraw(keel_bond *bond) {
    if (!bond->published) return;
    bond->published = false;
    const keel_context *context = bond->context;
    if (!has_scope(context)) return;
    keel_tree *tree = context->wiring->tree;
    keel_owner_desc owner = owner_of(bond);
    keel_tree_begin(tree);
    keel_tree_remove_owner(tree, context->scope.slot, &owner);
    keel_tree_end(tree);
}

bool keel_bonds_publish(keel_context *context, keel_site site) {
    bool ok = true;
    for (size_t i = 0; i < context->bonds.count; i++)
        ok &= keel_bond_publish(keel_bond_at(context, i), site);
    return ok;
}

void keel_bonds_withdraw(keel_context *context) {
    for (size_t i = 0; i < context->bonds.count; i++) keel_bond_withdraw(keel_bond_at(context, i));
}

void keel_context_each_scoped_type(const keel_context *context, keel_type_visitor *visit,
                                   void *user) {
    for (size_t i = 0; i < context->bonds.count; i++) {
        const keel_bond *bond = keel_bond_at(context, i);
        if (keel_bond_is_scoped(bond)) visit(user, bond->desc.to);
    }
    KEEL_EACH_LINK (at, &context->children)
        keel_context_each_scoped_type(keel_context_at(at), visit, user);
}
