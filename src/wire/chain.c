/* Says why an object could not be had, and who wanted it. */
#include "wire/inject.h"

void keel_key_write(keel_text *text, keel_dependency key) {
    keel_text_add(text, key.type->name);
    if (key.named) keel_text_format(text, " named \"%s\"", key.named);
}

/* Writes `A.b -> B.c -> `, and gives the public call with the place of the last binding. */
static keel_site write_steps(keel_text *text, const keel_chain *chain) {
    if (!chain->before) return chain->site;
    keel_site site = write_steps(text, chain->before);
    keel_text_format(text, "%s.%s -> ", chain->type->name, chain->member);
    return chain->site.file ? (keel_site){site.call, chain->site.file, chain->site.line} : site;
}

static void write_fix(keel_text *text, const keel_context *context, keel_dependency key) {
    keel_guess guess = {.word = key.named ? key.named : ""};
    const keel_bond *namesake = NULL;
    for (; context; context = context->parent) {
        for (size_t i = 0; i < context->bonds.count; i++) {
            const keel_bond *bond = keel_bond_at(context, i);
            if (bond->desc.type != key.type) continue;
            if (!namesake) namesake = bond;
            if (key.named && bond->desc.named) keel_guess_offer(&guess, bond->desc.named);
        }
    }
    if (guess.best) {
        keel_text_add(text, keel_guess_hint(&guess));
    } else if (namesake) {
        keel_text_add(text, "; there is only ");
        keel_key_write(text, (keel_dependency){key.type, namesake->desc.named});
    } else {
        keel_text_format(text, "; bind it with %s",
                         key.named || !key.type->size ? "keel_bind" : "keel_bind_singleton");
    }
}

void keel_chain_report(const keel_context *context, const keel_chain *chain, keel_dependency key,
                       keel_shortfall why) {
    static const char *const problems[] = {
        [KEEL_UNBOUND] = " is not bound",
        [KEEL_CYCLE] = " needs itself",
        [KEEL_REFUSED] = " was not made, since its .construct returned false",
        [KEEL_TOO_LATE] = " has ended, since its context is being destroyed"};
    keel_text text = {0};
    keel_key_write(&text, key);
    keel_text_add(&text, problems[why]);
    keel_site site = chain->site;
    if (chain->before) {
        keel_text_add(&text, " (");
        site = write_steps(&text, chain);
        keel_key_write(&text, key);
        keel_text_add(&text, ")");
    }
    if (why == KEEL_UNBOUND) write_fix(&text, context, key);
    if (why == KEEL_CYCLE) keel_text_add(&text, "; replace one of these steps with an event");
    keel_wiring_error(context->wiring, site, "%s", text.bytes);
    keel_text_free(&text);
}
