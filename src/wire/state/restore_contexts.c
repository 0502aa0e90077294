/* Restores the contexts, and what was bound in them as the game ran. */
#include "wire/commands.h"
#include "wire/host.h"
#include "wire/inject.h"
#include "wire/state/founding.h"
#include "wire/state/resumption.h"

static keel_dependency key_of(keel_resumption *r, keel_key_record record) {
    return (keel_dependency){keel_resumed_type(r, record.type), record.named};
}

static keel_bind_desc bind_desc(keel_resumption *r, const keel_bond_record *record) {
    keel_bind_desc desc = {.type = keel_resumed_type(r, record->key.type),
                           .named = record->key.named,
                           .to = record->same_as.type ? NULL : keel_resumed_type(r, record->to),
                           .factory = record->factory,
                           .same_as = key_of(r, record->same_as),
                           .not_injected = record->not_injected,
                           .on_destroy = KEEL_RESUMED_HOOK(r, record->on_destroy),
                           .on_restore = KEEL_RESUMED_HOOK(r, record->on_restore)};
    desc.construct =
        (bool (*)(keel_context *, void *, void *const *))keel_resumed_any(r, record->construct);
    for (size_t i = 0; i < KEEL_MIN(record->arguments.count, KEEL_MAX_CONSTRUCT_ARGUMENTS); i++)
        desc.arguments[i] = key_of(r, record->arguments.items[i]);
    for (size_t i = 0; i < KEEL_MIN(record->post_construct.count, KEEL_MAX_POST_CONSTRUCTS); i++)
        desc.post_construct[i].call = KEEL_RESUMED_HOOK(r, record->post_construct.items[i]);
    return desc;
}

/* The game's own memory cannot be had again, so the wiring's takes its place. */
static void stand_in(keel_wiring *wiring, keel_bind_desc *desc) {
    size_t size = desc->to->size, alignment = desc->to->alignment;
    char *block = keel_arena_alloc(&wiring->restored_values, size + alignment, 1);
    desc->value = block + (keel_round_up((uintptr_t)block, alignment) - (uintptr_t)block);
    desc->on_destroy = NULL;
    keel_type_init(desc->to, desc->value);
}

static void resume_bond(keel_resumption *r, keel_context *context, const keel_bond_record *record,
                        const keel_member *lies_in) {
    keel_bind_desc desc = bind_desc(r, record);
    if (!keel_resumption_found_all(r, "the binding of", record->key.type) || !desc.type) return;
    const keel_bond *founded = keel_bond_find(context, (keel_dependency){desc.type, desc.named});
    if (founded && founded->context == context) return;
    size_t offset = 0;
    if (lies_in && desc.to && keel_type_has_base(lies_in->type, desc.to, &offset)) {
        desc.value = (char *)lies_in->object + offset;
    } else if (record->is_value && desc.to && desc.to->size) {
        stand_in(r->wiring, &desc);
    } else if (record->is_value) {
        keel_resumption_drop(r, "the binding of", record->key.type,
                             "its value is opaque; bind it in keel_game or in a .construct");
        return;
    }
    /* Publishing would use it before it is claimed. */
    keel_context_phase phase = context->phase;
    context->phase = KEEL_CONTEXT_NEW;
    bool bound = keel_bind_at(KEEL_RESTORING, context, &desc);
    context->phase = phase;
    if (bound) keel_bond_find(context, (keel_dependency){desc.type, desc.named})->founding = false;
}

void keel_resume_lodgers(keel_resumption *r, const keel_member *member) {
    for (size_t i = 0; member->object && i < r->lodgers.count; i++) {
        keel_lodger lodger = r->lodgers.items[i];
        if (lodger.record->lies_in == member->resumed)
            resume_bond(r, lodger.context, lodger.record, member);
    }
}

static void resume_mediation(keel_resumption *r, keel_context *context,
                             const keel_mediation_record *record) {
    keel_mediator_desc desc = {
        keel_resumed_type(r, record->view),         keel_resumed_type(r, record->type),
        KEEL_RESUMED_HOOK(r, record->pre_register), KEEL_RESUMED_HOOK(r, record->on_register),
        KEEL_RESUMED_HOOK(r, record->on_enable),    KEEL_RESUMED_HOOK(r, record->on_disable),
        KEEL_RESUMED_HOOK(r, record->on_remove),    KEEL_RESUMED_HOOK(r, record->on_release),
        KEEL_RESUMED_HOOK(r, record->on_restore)};
    if (keel_resumption_found_all(r, "the binding of the mediator", record->type))
        keel_bind_mediator_at(KEEL_RESTORING, context, &desc);
}

/* The root's own list for this event and state, or NULL. */
static const keel_commands_desc *founding_list(const keel_resumption *r,
                                               const keel_commands_desc *stored) {
    const keel_context *root = keel_resumed_context(r, 1);
    const keel_channel *channel =
        root && stored->event ? keel_channel_find(&root->channels, stored->event) : NULL;
    const keel_command_list *list = channel ? channel->commands : NULL;
    return list && list->founding && list->desc.state == stored->state ? &list->desc : NULL;
}

/* A file gets one of Keel's own functions only in the place where it is `bound` now. */
static keel_event_fn *command(keel_resumption *r, const char *name, keel_event_fn *bound) {
    const char *label = name && bound ? keel_code_label(r->host->code, (keel_any_fn *)bound) : NULL;
    return label && keel_same(label, name) ? bound : KEEL_RESUMED_CALL(r, name);
}

keel_commands_desc keel_resumed_commands(keel_resumption *r, const keel_commands_record *record,
                                         uint32_t first_needed) {
    keel_commands_desc desc = {.event = keel_resumed_type(r, record->event),
                               .state = keel_resumed_type(r, record->state),
                               .in_sequence = record->in_sequence,
                               .once = record->once};
    const keel_commands_desc *bound = founding_list(r, &desc);
    desc.on_fail = command(r, record->on_fail, bound ? bound->on_fail : NULL);
    desc.on_cancel = command(r, record->on_cancel, bound ? bound->on_cancel : NULL);
    for (size_t i = 0; i < KEEL_MIN(record->commands.count, KEEL_MAX_COMMANDS); i++) {
        const char *missing = r->missing;
        desc.commands[i] = command(r, record->commands.items[i], bound ? bound->commands[i] : NULL);
        if (i < first_needed) r->missing = missing;
        if (i >= first_needed && !desc.commands[i] && !r->missing) r->missing = "a command";
    }
    return desc;
}

/* Where the founder now binds the same thing, the founder's stays. */
static void resume_bindings(keel_resumption *r, keel_context *context,
                            const keel_context_record *record) {
    keel_founding_forgo(context, record->gone);
    keel_resumption_hush(r->wiring, true);
    for (size_t i = 0; i < record->bonds.count; i++) {
        const keel_bond_record *bond = &record->bonds.items[i];
        if (bond->lies_in) {
            KEEL_PUSH(r->lodgers, (keel_lodger){context, bond});
        } else {
            resume_bond(r, context, bond, NULL);
        }
    }
    for (size_t i = 0; i < record->mediations.count; i++)
        resume_mediation(r, context, &record->mediations.items[i]);
    for (size_t i = 0; i < record->commands.count; i++) {
        keel_commands_desc desc = keel_resumed_commands(r, &record->commands.items[i], 0);
        if (keel_resumption_found_all(r, "the list of commands for",
                                      record->commands.items[i].event))
            keel_bind_commands_at(KEEL_RESTORING, context, &desc);
    }
    for (size_t i = 0; i < record->bridges.count; i++) {
        const keel_type *event = keel_resumed_type(r, record->bridges.items[i]);
        if (keel_resumption_found_all(r, "the bridge for", record->bridges.items[i]))
            keel_bridge(context, event);
    }
    keel_resumption_hush(r->wiring, false);
}

/* Those that a founder makes are matched in the order made. */
static keel_context *next_of_founder(keel_context *parent) {
    KEEL_EACH_LINK (at, &parent->children) {
        keel_context *child = keel_context_at(at);
        if (child->of_founder && !child->self.resumed) return child;
    }
    return NULL;
}

/* What was below a context that is gone belongs to the one above it. */
static keel_context *parent_of(const keel_resumption *r, uint32_t number) {
    keel_context *parent = NULL;
    while (!parent && number > 1) {
        uint32_t above = r->record->contexts.items[number - 1].parent;
        number = above && above < number ? above : 1;
        parent = keel_resumed_context(r, number);
    }
    return parent;
}

static keel_context *make_context(keel_resumption *r, uint32_t number) {
    const keel_context_record *record = &r->record->contexts.items[number - 1];
    keel_context *parent = parent_of(r, number);
    if (!parent || (record->scope.slot && !keel_scope_exists(r->wiring->tree, record->scope)))
        return NULL;
    keel_context *context = record->of_founder
                                ? next_of_founder(parent)
                                : keel_context_create(&(keel_context_desc){.parent = parent});
    if (context && record->of_host && !r->host->found(r->host->user, context, record->scope)) {
        keel_context_destroy(context);
        return NULL;
    }
    if (context && record->scope.slot && !context->scope.slot)
        keel_context_attach(context, r->wiring->tree, record->scope);
    return context;
}

void keel_resume_contexts(keel_resumption *r, keel_context *root) {
    size_t count = KEEL_MIN(r->record->contexts.count, r->record->members.count);
    for (uint32_t number = 1; number <= count; number++) {
        keel_context *context = number == 1 ? root : make_context(r, number);
        if (!context) {
            keel_resumption_drop(r, "a nested", "context",
                                 "its node, or what gave it one, is gone");
            continue;
        }
        keel_resumption_adopt(r, &context->self, number);
        resume_bindings(r, context, &r->record->contexts.items[number - 1]);
    }
    for (uint32_t number = 1; number <= count; number++) {
        keel_context *context = keel_resumed_context(r, number);
        if (context && r->record->contexts.items[number - 1].started)
            context->phase = KEEL_CONTEXT_STARTED;
    }
}
