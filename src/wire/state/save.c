/* Takes the wiring's record. Its order depends on no address, so equal runs give equal records. */
#include "wire/commands.h"
#include "wire/inject.h"
#include "wire/state/founding.h"
#include "wire/views.h"

typedef struct {
    keel_wire_saver *saver;
    keel_wiring *wiring;
    KEEL_ARRAY(keel_context *) contexts;
    KEEL_ARRAY(keel_member *) members;
    KEEL_ARRAY(keel_member_record) records; /* One for each of those. */
    KEEL_ARRAY(keel_listener_record) listeners;
    keel_map member_numbers;
    bool failed;
} survey;

/* Gives an empty list of a record's room for `most` items. */
#define MAKE_ROOM(s, list, most) \
    ((list).items = keel_arena_alloc((s)->saver->arena, most, sizeof *(list).items))
#define ADD(list, ...) ((list).items[(list).count++] = (__VA_ARGS__))
#define NAME_OF(s, function, what) name_of(s, (keel_any_fn *)(function), what)

static const char *name_of(survey *s, keel_any_fn *function, const char *what) {
    if (!function) return NULL;
    const char *name = keel_code_name(s->saver->code, function, what, s->saver->diag);
    s->failed |= !name;
    return name;
}

static const char *type_name(const keel_type *type) { return type ? type->name : NULL; }

static keel_key_record key_record(keel_dependency key) {
    return (keel_key_record){type_name(key.type), key.named};
}

static uint32_t number_in(const keel_map *numbers, const void *address) {
    const uint32_t *number = keel_map_get(numbers, &address, sizeof address);
    return number ? *number : 0;
}

static uint32_t number_of(const survey *s, const keel_member *member) {
    return number_in(&s->member_numbers, member);
}

uint32_t keel_wire_number_of(const keel_wire_saver *saver, const void *owner) {
    return number_in(&saver->numbers, owner);
}

static uint32_t keep(const survey *s, const keel_type *type, const void *object) {
    return type && type->field_count ? s->saver->keep(s->saver->user, type, object) : 0;
}

/* The view, or else the oldest member, that a value was bound over. */
static const keel_member *underlying(const keel_member *member) {
    while (member->role == KEEL_MEMBER_SHARED && member->shadowed) member = member->shadowed;
    return member;
}

static keel_member_record describe(const survey *s, const keel_member *member) {
    keel_member_record record = {(keel_stored_role)member->role, .type = type_name(member->type)};
    if (member->role == KEEL_MEMBER_VIEW) {
        const keel_wired_view *view = (const keel_wired_view *)member;
        record.scope = view->scope;
        record.serial = view->serial;
        record.disabled = !view->enabled;
    } else if (underlying(member) == member) {
        record.object = keep(s, member->type, member->object);
    }
    if (member->role == KEEL_MEMBER_PRODUCT || member->bond) record.key = key_record(member->key);
    record.unused = member->bond && !member->bond->filled;
    return record;
}

static uint32_t add_member(survey *s, keel_member *member, uint32_t holder) {
    KEEL_PUSH(s->members, member);
    uint32_t count = (uint32_t)s->members.count;
    uint32_t *number = keel_arena_copy(s->saver->arena, &count, sizeof count);
    keel_map_put(&s->member_numbers, &member, sizeof member)->value = number;
    void *address = member->role == KEEL_MEMBER_CONTEXT ? member->context : member->object;
    if (address && underlying(member) == member)
        keel_map_put(&s->saver->numbers, &address, sizeof address)->value = number;
    KEEL_PUSH(s->records, describe(s, member));
    KEEL_LAST(s->records).holder = holder;
    KEEL_LAST(s->records).context = member->context ? number_of(s, &member->context->self) : 0;
    return count;
}

static void add_ring(survey *s, keel_ring *ring, uint32_t holder) {
    KEEL_EACH_LINK (at, ring) {
        keel_member *member = KEEL_RING_ITEM(at, keel_member, link);
        add_ring(s, &member->parts, add_member(s, member, holder));
    }
}

static void add_contexts(survey *s, keel_context *context) {
    if (context->phase >= KEEL_CONTEXT_CLOSING) return;
    KEEL_PUSH(s->contexts, context);
    add_member(s, &context->self, 0);
    KEEL_EACH_LINK (at, &context->children) add_contexts(s, keel_context_at(at));
}

static void add_views(survey *s) {
    keel_view_list views = keel_views_list(s->wiring);
    for (size_t i = 0; i < views.count; i++) {
        uint32_t number = add_member(s, &views.items[i]->member, 0);
        add_ring(s, &views.items[i]->member.parts, number);
        add_ring(s, &views.items[i]->mediators, number);
    }
    KEEL_ARRAY_FREE(views);
}

static keel_bond_record bond_record(survey *s, const keel_bond *bond) {
    const keel_bind_desc *desc = &bond->desc;
    const char *what = keel_arena_format(s->saver->arena, "the binding of %s", desc->type->name);
    keel_bond_record record = {.key = {desc->type->name, desc->named},
                               .same_as = key_record(desc->same_as),
                               .to = desc->to->name,
                               .factory = desc->factory,
                               .is_value = desc->value != NULL,
                               .not_injected = desc->not_injected,
                               .construct = NAME_OF(s, desc->construct, what),
                               .on_destroy = NAME_OF(s, desc->on_destroy, what),
                               .on_restore = NAME_OF(s, desc->on_restore, what)};
    if (desc->value && bond->instance && underlying(bond->instance) != bond->instance)
        record.lies_in = number_of(s, underlying(bond->instance));
    MAKE_ROOM(s, record.arguments, KEEL_MAX_CONSTRUCT_ARGUMENTS);
    for (size_t i = 0; i < KEEL_MAX_CONSTRUCT_ARGUMENTS && desc->arguments[i].type; i++)
        ADD(record.arguments, key_record(desc->arguments[i]));
    MAKE_ROOM(s, record.post_construct, KEEL_MAX_POST_CONSTRUCTS);
    for (size_t i = 0; i < KEEL_MAX_POST_CONSTRUCTS; i++) {
        keel_hook_fn *call = desc->post_construct[i].call;
        if (call) ADD(record.post_construct, NAME_OF(s, call, what));
    }
    return record;
}

static keel_mediation_record mediation_record(survey *s, const keel_mediator_desc *desc) {
    const char *what = keel_arena_format(s->saver->arena, "the mediator %s", desc->type->name);
    return (keel_mediation_record){desc->view->name,
                                   desc->type->name,
                                   NAME_OF(s, desc->pre_register, what),
                                   NAME_OF(s, desc->on_register, what),
                                   NAME_OF(s, desc->on_enable, what),
                                   NAME_OF(s, desc->on_disable, what),
                                   NAME_OF(s, desc->on_remove, what),
                                   NAME_OF(s, desc->on_release, what),
                                   NAME_OF(s, desc->on_restore, what)};
}

/* A command may be one of Keel's, which a plug-in has bound. */
static const char *command_name(survey *s, keel_event_fn *command, const char *what) {
    const char *label = command ? keel_code_label(s->saver->code, (keel_any_fn *)command) : NULL;
    return label ? label : NAME_OF(s, command, what);
}

static keel_commands_record commands_record(survey *s, const keel_command_list *list) {
    const keel_commands_desc *desc = &list->desc;
    const char *what = keel_arena_format(s->saver->arena, "a command for %s", desc->event->name);
    keel_commands_record record = {.event = desc->event->name,
                                   .state = type_name(desc->state),
                                   .in_sequence = desc->in_sequence,
                                   .once = desc->once,
                                   .on_fail = command_name(s, desc->on_fail, what),
                                   .on_cancel = command_name(s, desc->on_cancel, what)};
    MAKE_ROOM(s, record.commands, list->count);
    for (uint32_t i = 0; i < list->count; i++)
        ADD(record.commands, command_name(s, desc->commands[i], what));
    return record;
}

static int by_event(const void *left, const void *right) {
    const keel_channel *const *a = left, *const *b = right;
    return strcmp((*a)->type->name, (*b)->type->name);
}

/* There are `channels->count` of them. */
static keel_channel **in_order(const survey *s, const keel_channels *channels) {
    keel_channel **all = keel_arena_alloc(s->saver->arena, channels->count, sizeof *all);
    for (uint32_t i = 0, count = 0; i < channels->size; i++) {
        if (channels->slots[i]) all[count++] = channels->slots[i];
    }
    qsort(all, channels->count, sizeof *all, by_event);
    return all;
}

static keel_context_record context_record(survey *s, keel_context *context) {
    keel_context_record record = {.parent =
                                      context->parent ? number_of(s, &context->parent->self) : 0,
                                  .scope = context->scope,
                                  .of_host = context->founded && !context->of_founder,
                                  .of_founder = context->of_founder,
                                  .started = context->phase == KEEL_CONTEXT_STARTED,
                                  .gone = keel_founding_lost(context, s->saver->arena)};
    MAKE_ROOM(s, record.bonds, context->bonds.count);
    for (size_t i = 0; i < context->bonds.count; i++) {
        const keel_bond *bond = keel_bond_at(context, i);
        if (!bond->founding) ADD(record.bonds, bond_record(s, bond));
    }
    MAKE_ROOM(s, record.mediations, context->mediations.count);
    for (size_t i = context->founding_mediations; i < context->mediations.count; i++)
        ADD(record.mediations, mediation_record(s, &context->mediations.items[i]->desc));
    MAKE_ROOM(s, record.commands, context->channels.count);
    MAKE_ROOM(s, record.bridges, context->channels.count);
    keel_channel **channels = in_order(s, &context->channels);
    for (uint32_t i = 0; i < context->channels.count; i++) {
        const keel_channel *channel = channels[i];
        if (channel->commands && !channel->commands->founding)
            ADD(record.commands, commands_record(s, channel->commands));
        if (channel->bridged && !channel->founding_bridge) ADD(record.bridges, channel->type->name);
    }
    return record;
}

static void add_listeners(survey *s, const keel_channels *reach, uint32_t hears) {
    keel_channel **channels = reach->count ? in_order(s, reach) : NULL;
    for (uint32_t c = 0; c < reach->count; c++) {
        for (size_t i = 0; i < channels[c]->ears.count; i++) {
            const keel_ear *ear = &channels[c]->ears.items[i];
            if (!ear->call || ear->subscription->founding) continue;
            const char *name = ear->subscription->name;
            KEEL_PUSH(s->listeners, (keel_listener_record){
                                        channels[c]->type->name,
                                        NAME_OF(s, ear->call, name ? name : "a listener"), hears,
                                        number_of(s, &ear->context->self),
                                        number_of(s, ear->subscription->key.owner), ear->once});
        }
    }
}

static void record_members(survey *s, keel_wiring_record *record) {
    MAKE_ROOM(s, record->members, s->members.count);
    MAKE_ROOM(s, record->runs, s->wiring->runs.count);
    for (uint32_t i = 0; i < s->members.count; i++) {
        const keel_member *member = s->members.items[i];
        ADD(record->members, s->records.items[i]);
        if (member->role == KEEL_MEMBER_CONTEXT)
            add_listeners(s, &member->context->channels, i + 1);
        if (member->role == KEEL_MEMBER_VIEW)
            add_listeners(s, &((const keel_wired_view *)member)->channels, i + 1);
        if (member->role != KEEL_MEMBER_RUN) continue;
        const keel_command_run *run = (const keel_command_run *)member;
        ADD(record->runs,
            (keel_run_record){commands_record(s, run->list), i + 1,
                              keep(s, run->list->desc.event, run->event), run->index, run->next,
                              run->open, run->retained, run->serial, run->list->founding});
    }
    MAKE_ROOM(s, record->listeners, s->listeners.count);
    for (size_t i = 0; i < s->listeners.count; i++) ADD(record->listeners, s->listeners.items[i]);
}

bool keel_wire_save(keel_context *root, keel_wire_saver *saver, keel_wiring_record *record) {
    survey s = {saver, .wiring = root->wiring};
    *record = (keel_wiring_record){.serial = s.wiring->serial};
    add_contexts(&s, root);
    for (uint32_t i = 0; i < s.contexts.count; i++)
        add_ring(&s, &s.contexts.items[i]->self.parts, i + 1);
    add_views(&s);
    for (uint32_t i = 0; i < s.contexts.count; i++) add_ring(&s, &s.contexts.items[i]->runs, 0);

    MAKE_ROOM(&s, record->contexts, s.contexts.count);
    for (size_t i = 0; i < s.contexts.count; i++)
        ADD(record->contexts, context_record(&s, s.contexts.items[i]));
    record_members(&s, record);
    MAKE_ROOM(&s, record->spare_runs, s.wiring->spare_runs.count);
    for (size_t i = 0; i < s.wiring->spare_runs.count; i++)
        ADD(record->spare_runs, s.wiring->spare_runs.items[i]->index);

    KEEL_ARRAY_FREE(s.contexts);
    KEEL_ARRAY_FREE(s.members);
    KEEL_ARRAY_FREE(s.records);
    KEEL_ARRAY_FREE(s.listeners);
    keel_map_free(&s.member_numbers);
    return !s.failed;
}
