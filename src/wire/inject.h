/* Bindings, and making and filling objects from them. */
#ifndef KEEL_WIRE_INJECT_H
#define KEEL_WIRE_INJECT_H

#include "base/text.h"
#include "wire/context.h"

/* A binding. */
typedef struct keel_bond {
    keel_bind_desc desc; /* `to` is always set, and `post_construct` is in order. */
    keel_site site;
    keel_context *context;
    size_t offset;         /* From the implementation, or what `same_as` gives, to `type`. */
    keel_member *instance; /* Of a value; or of a singleton, once it is finished. */
    bool filled, published, unbound;
    bool founding;         /* A founder or a `construct` made it, and will after a restore. */
    bool making, checking; /* To meet one of these again is to have found a cycle. */
    uint64_t checked;      /* The serial of the last check that reached it. */
} keel_bond;

static inline keel_bond *keel_bond_at(const keel_context *context, size_t index) {
    return context->bonds.entries[index].value;
}

/* The nearest binding of the key, or NULL. */
keel_bond *keel_bond_find(const keel_context *context, keel_dependency key);

/* Parts a binding from its instance. */
void keel_bond_let_go(keel_bond *bond);
void keel_bonds_free(keel_context *context);

/* Whether its object has to be in the context's scope. */
bool keel_bond_is_scoped(const keel_bond *bond);
bool keel_bond_publish(keel_bond *bond, keel_site site);
void keel_bond_withdraw(keel_bond *bond);
bool keel_bonds_publish(keel_context *context, keel_site site);
void keel_bonds_withdraw(keel_context *context);

/* How a request came about: `member` of `type` asks, on behalf of the step before. The first step
 * has no type, and its site names the public call. */
typedef struct keel_chain {
    const struct keel_chain *before;
    const keel_type *type;
    const char *member;
    keel_site site; /* Where `type` was bound, if that is known. */
} keel_chain;

void keel_key_write(keel_text *text, keel_dependency key);

typedef enum keel_shortfall {
    KEEL_UNBOUND,
    KEEL_CYCLE,
    KEEL_REFUSED,
    KEEL_TOO_LATE
} keel_shortfall;

/* Reports why `key` could not be had, with the chain that led to it. */
void keel_chain_report(const keel_context *context, const keel_chain *chain, keel_dependency key,
                       keel_shortfall why);

/* Whether `base` is `type` or one of its KEEL_BASEs; if so, gives where it lies. */
bool keel_type_has_base(const keel_type *type, const keel_type *base, size_t *offset);

/* Walks the KEEL_INJECT fields, those of embedded structs too, as keel_type_field walks the rest.
 */
bool keel_injected_field(const keel_type *type, size_t index, keel_field *field);

/* Whether a mediator's field is given its view, of type `view`, which may be NULL. */
bool keel_field_takes_view(const keel_field *field, const keel_type *view, size_t *offset);

/* Whether the key is the context itself. */
static inline bool keel_key_is_context(keel_dependency key) {
    return key.type == KEEL_TYPE_OF(keel_context) && !key.named;
}

/* The object for a key, or NULL with a message. What a factory makes becomes a part of `asker`. */
void *keel_wire_resolve(keel_context *context, keel_dependency key, keel_member *asker,
                        const keel_chain *chain);

/* Fills a member's injected fields from its context. `view` is a mediator's, and otherwise NULL. */
bool keel_inject(keel_member *member, const keel_member *view, const keel_chain *before,
                 keel_site bound_at);

/* keel_context_check, on behalf of the call at `site`. */
bool keel_check_needs(keel_context *context, keel_site site);

#endif
