/* Finds what would stop an object from being made, without making it. */
#include "wire/commands.h"
#include "wire/host.h"
#include "wire/inject.h"
#include "wire/views.h"

typedef struct {
    uint64_t serial;
    keel_chain start;
    bool ok;
} inspection;

static void check_bond(inspection *check, keel_bond *bond, const keel_chain *chain);

static void check_key(inspection *check, const keel_context *context, keel_dependency key,
                      const keel_chain *chain) {
    if (keel_key_is_context(key)) return;
    keel_bond *bond = keel_bond_find(context, key);
    if (bond && !bond->checking) {
        check_bond(check, bond, chain);
        return;
    }
    keel_chain_report(context, chain, key, bond ? KEEL_CYCLE : KEEL_UNBOUND);
    check->ok = false;
}

/* `step` says whose fields they are. */
static void check_fields(inspection *check, const keel_context *context, keel_chain step,
                         const keel_type *view) {
    keel_field field;
    size_t offset = 0;
    for (size_t i = 0; keel_injected_field(step.type, i, &field); i++) {
        if (keel_field_takes_view(&field, view, &offset)) continue;
        step.member = field.name;
        check_key(check, context, (keel_dependency){field.type(), field.named}, &step);
    }
}

static void check_bond(inspection *check, keel_bond *bond, const keel_chain *chain) {
    if (bond->checked == check->serial || bond->filled) return;
    bond->checked = check->serial;
    bond->checking = true;
    const keel_bind_desc *desc = &bond->desc;
    keel_chain step = {chain, desc->to, desc->same_as.type ? "same_as" : "construct", bond->site};
    for (size_t i = 0; i < KEEL_MAX_CONSTRUCT_ARGUMENTS && desc->arguments[i].type; i++)
        check_key(check, bond->context, desc->arguments[i], &step);
    if (desc->same_as.type) {
        check_key(check, bond->context, desc->same_as, &step);
    } else if (!desc->not_injected) {
        check_fields(check, bond->context, step, NULL);
    }
    bond->checking = false;
}

/* Two objects that both wrote one symbol would take turns at it. */
static void check_symbols(inspection *check, const keel_context *context) {
    keel_map writers = {0};
    for (size_t b = 0; b < context->bonds.count; b++) {
        keel_bond *bond = keel_bond_at(context, b);
        if (!keel_bond_is_scoped(bond)) continue;
        keel_field field;
        for (size_t i = 0; keel_type_field(bond->desc.to, i, &field); i++) {
            if (!field.scoped) continue;
            keel_map_entry *entry = keel_map_put_text(&writers, field.name);
            const keel_bond *first = entry->value;
            entry->value = bond;
            if (!first || first == bond) continue;
            keel_site site = {check->start.site.call, bond->site.file, bond->site.line};
            keel_text what = {0};
            keel_text_format(&what, "an object with the scoped field \"%s\"", field.name);
            keel_wiring_duplicate(context->wiring, site, what.bytes, first->site);
            keel_text_free(&what);
            check->ok = false;
        }
    }
    keel_map_free(&writers);
}

/* Mediators and commands come first, since the longest chains start from them. */
static void check_context(inspection *check, const keel_context *context) {
    if (context->phase >= KEEL_CONTEXT_CLOSING) return;
    for (size_t i = 0; i < context->mediations.count; i++) {
        const keel_mediation *mediation = context->mediations.items[i];
        keel_chain step = {&check->start, mediation->desc.type, NULL, mediation->site};
        check_fields(check, context, step, mediation->desc.view);
    }
    for (uint32_t i = 0; i < context->channels.size; i++) {
        const keel_channel *channel = context->channels.slots[i];
        const keel_command_list *list = channel ? channel->commands : NULL;
        if (!list || !list->desc.state) continue;
        check_fields(check, context,
                     (keel_chain){&check->start, list->desc.state, NULL, list->site}, NULL);
    }
    for (size_t i = 0; i < context->bonds.count; i++)
        check_bond(check, keel_bond_at(context, i), &check->start);
    check_symbols(check, context);
    KEEL_EACH_LINK (at, &context->children) check_context(check, keel_context_at(at));
}

static inspection begin(const keel_context *context, keel_site site) {
    return (inspection){++context->wiring->serial, {.site = site}, true};
}

bool keel_check_needs(keel_context *context, keel_site site) {
    inspection check = begin(context, site);
    check_context(&check, context);
    return check.ok;
}

bool keel_context_check(keel_context *context) {
    return keel_context_open(context, KEEL_THIS_CALL) && keel_check_needs(context, KEEL_THIS_CALL);
}

bool keel_context_check_view(keel_context *context, const keel_type *type) {
    inspection check = begin(context, (keel_site){.call = "keel_context_check"});
    check_fields(&check, context, (keel_chain){.before = &check.start, .type = type}, NULL);
    return check.ok;
}
