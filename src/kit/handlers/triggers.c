#include "kit/handlers/triggers.h"

#include "kit/handlers/actions.h"
#include "kit/handlers/events.h"
#include "kit/handlers/runs.h"
#include "kit/handlers/tweens.h"

#include <math.h>

static bool needs_watching(const keel_handlers *handlers) {
    for (size_t i = 0; i < handlers->events.count; i++) {
        const char *key = handlers->events.keys[i];
        if (keel_key_is_timer(key) || keel_key_is_input(key)) return true;
    }
    return false;
}

/* The order of slots is the same after a load, as that of arrival would not be. */
static void watch(keel_handling *handling, keel_node node) {
    size_t at = handling->watched.count;
    KEEL_PUSH(handling->watched, node);
    keel_node *nodes = handling->watched.items;
    while (at && nodes[at - 1].slot > node.slot) at--;
    if (at && keel_node_equal(nodes[at - 1], node)) {
        handling->watched.count--;
        return;
    }
    memmove(nodes + at + 1, nodes + at, (handling->watched.count - 1 - at) * sizeof *nodes);
    nodes[at] = node;
}

void keel_handlers_watch_afresh(keel_world *world, void *state) {
    keel_handling *handling = state;
    handling->watched.count = 0;
    for (keel_node at = {0}; (at = keel_find_with(world, KEEL_TYPE_OF(keel_handlers), at)).slot;) {
        if (needs_watching(keel_handlers_on(world, at))) KEEL_PUSH(handling->watched, at);
    }
}

/* An edited save may hold a run with a name missing, or a tween of what is not numbers. */
void keel_handlers_restored(keel_world *world, void *state) {
    keel_handling *handling = state;
    for (size_t i = 0; i < handling->runs.count; i++) {
        keel_handler_run *run = &handling->runs.items[i];
        for (size_t k = 0; k < run->names.count; k++) {
            if (!run->names.items[k].name) run->node = (keel_node){0};
        }
    }
    for (size_t i = 0; i < handling->tweens.count; i++) {
        keel_tween *tween = &handling->tweens.items[i];
        if (!keel_can_tween(tween->from.type) || !keel_can_tween(tween->to.type))
            tween->node = (keel_node){0};
    }
    keel_handlers_watch_afresh(world, state);
}

void keel_handlers_added(keel_world *world, keel_node node, void *component) {
    keel_handlers *handlers = component;
    keel_handling *handling = keel_world_plugin(world, KEEL_TYPE_OF(keel_handling));
    handlers->past.born = keel_world_time(world);
    if (needs_watching(handlers)) watch(handling, node);
    for (size_t i = 0; i < handlers->events.count; i++) {
        if (keel_same(handlers->events.keys[i], "start"))
            keel_runs_queue(handling, node, "start", NULL, 0);
    }
}

void keel_handlers_removed(keel_world *world, keel_node node, void *component) {
    (void)world, (void)node;
    keel_handlers_past *past = &((keel_handlers *)component)->past;
    for (size_t i = 0; i < past->marks.count; i++) free((void *)past->marks.items[i].key);
    KEEL_ARRAY_FREE(past->marks);
}

static bool other_has_tag(const keel_world *world, const keel_event_names *names, const char *tag) {
    const keel_argument *other = keel_event_name(names, "other");
    return other && other->value.type == KEEL_NODE &&
           keel_scope_exists(keel_world_tree(world), other->value.node) &&
           keel_node_has_tag(world, other->value.node, tag);
}

static void offer(keel_world *world, keel_handling *handling, keel_node node, const char *word,
                  const keel_event_names *names) {
    const keel_handlers *handlers = keel_handlers_on(world, node);
    for (size_t i = 0; handlers && i < handlers->events.count; i++) {
        const char *key = handlers->events.keys[i], *tag = keel_key_detail(key);
        if (keel_key_has_word(key, word) && (!tag || other_has_tag(world, names, tag)))
            keel_runs_queue(handling, node, key, names->items, names->count);
    }
}

/* C may have made it up, so it is held to its declaration. */
static const char *word_of_named(keel_world *world, const keel_named_event *event,
                                 keel_event_form *form) {
    keel_diag *diag = keel_world_diag(world);
    const char *word = event->name ? event->name : "";
    if (!keel_event_find(keel_world_configs(world), word, (keel_location){0}, diag, form))
        return NULL;
    if (form->type) {
        keel_report(diag, KEEL_ERROR, (keel_location){0},
                    "keel_node_send: the event \"%s\" is a %s, so send one of those", word,
                    form->type->name);
        return NULL;
    }
    keel_event_names declared = {0};
    keel_event_add_names(*form, NULL, &declared);
    bool good = true;
    for (size_t i = 0; i < event->fields.count; i++)
        good &= keel_event_admits(&declared, word,
                                  (keel_argument){event->fields.keys[i], event->fields.items[i]},
                                  (keel_location){0}, diag);
    KEEL_ARRAY_FREE(declared);
    return good ? word : NULL;
}

void keel_handlers_hear(keel_world *world, void *state, keel_node node, const keel_type *type,
                        const void *event) {
    bool named = type == KEEL_TYPE_OF(keel_named_event);
    if (node.slot && !named && !keel_handlers_on(world, node)) return;
    keel_handling *handling = state;
    keel_event_form form = {.type = type};
    const char *word = named ? word_of_named(world, event, &form)
                             : keel_event_word(keel_world_configs(world), type);
    keel_event_names names = {0};
    size_t first = handling->runs.count;
    if (word) keel_event_add_names(form, event, &names);
    if (word && node.slot) offer(world, handling, node, word, &names);
    for (keel_node at = {0};
         word && !node.slot && (at = keel_find_with(world, KEEL_TYPE_OF(keel_handlers), at)).slot;)
        offer(world, handling, at, word, &names);
    KEEL_ARRAY_FREE(names);
    keel_release(form.config);
    keel_runs_advance(world, handling, first);
}

static bool hears_in_a_pause(const keel_world *world, keel_node node, const keel_handler *handler) {
    if (keel_node_origin(world, node, &handler->while_paused).written) return handler->while_paused;
    bool ends_it = false;
    for (size_t i = 0; i < handler->actions.count; i++)
        ends_it |= keel_action_may_end_a_pause(handler->actions.items[i].type);
    for (size_t i = 0; i < handler->otherwise.count; i++)
        ends_it |= keel_action_may_end_a_pause(handler->otherwise.items[i].type);
    return ends_it;
}

static bool is_paused(const keel_world *world) {
    const keel_loop *loop = keel_get(keel_world_context(world), KEEL_TYPE_OF(keel_loop));
    return keel_loop_get_state(loop)->paused;
}

static void offer_input(keel_world *world, keel_handling *handling, keel_node node) {
    const keel_handlers *handlers = keel_handlers_on(world, node);
    for (size_t i = 0; handlers && i < handlers->events.count; i++) {
        const char *key = handlers->events.keys[i], *action = keel_key_detail(key);
        if (!action || !keel_key_is_input(key)) continue;
        bool happened = keel_key_has_word(key, "pressed") ? keel_action_pressed(world, action)
                                                          : keel_action_released(world, action);
        if (happened &&
            (!is_paused(world) || hears_in_a_pause(world, node, &handlers->events.items[i])))
            keel_runs_queue(handling, node, key, NULL, 0);
    }
}

void keel_handlers_take_input(keel_world *world, void *state) {
    keel_handling *handling = state;
    for (size_t i = 0; i < handling->watched.count; i++)
        offer_input(world, handling, handling->watched.items[i]);
    keel_runs_advance(world, handling, 0);
}

keel_location keel_handler_where(const keel_occasion *occasion, const keel_handler *handler) {
    return keel_occasion_origin(occasion, &handler->unwritten).where;
}

bool keel_timer_seconds(const keel_occasion *occasion, const char *key, const keel_handler *handler,
                        double *seconds) {
    const char *detail = keel_key_detail(key);
    size_t digits = detail ? keel_number_scan(detail, seconds) : 0;
    if (digits && !detail[digits] && *seconds >= 0 && isfinite(*seconds)) return true;
    keel_location where = keel_handler_where(occasion, handler);
    keel_variable named = {0};
    if (detail && !digits) {
        if (!keel_occasion_find(occasion, detail, where, NULL, &named)) return false;
        *seconds = named.value.number;
        if (named.value.type == KEEL_NUMBER || named.value.type == KEEL_NONE) return true;
    }
    keel_report(keel_world_diag(occasion->world), KEEL_ERROR, where,
                "a timer takes its seconds, or the name of a number, as in \"%.5s 2.5\"", key);
    return false;
}

/* A timer keeps its remainder, but runs at most once a tick and stores up no more. */
static void offer_time(keel_world *world, keel_handling *handling, keel_node node,
                       keel_handlers *handlers) {
    double now = keel_world_time(world);
    for (size_t i = 0; i < handlers->events.count; i++) {
        const char *key = handlers->events.keys[i];
        if (!keel_key_is_timer(key)) continue;
        const keel_handler_mark *mark = keel_handlers_mark(handlers, key);
        double last = mark ? mark->time : handlers->past.born, seconds = 0;
        if (last > now + KEEL_HANDLERS_SLACK ||
            !keel_timer_seconds(&(keel_occasion){.world = world, .node = node}, key,
                                &handlers->events.items[i], &seconds) ||
            last + seconds > now + KEEL_HANDLERS_SLACK)
            continue;
        double due = fmax(last + seconds, now - keel_world_dt(world));
        keel_handlers_set_mark(handlers, key, keel_key_has_word(key, "every") ? due : DBL_MAX / 2);
        keel_runs_queue(handling, node, key, NULL, 0);
    }
}

void keel_handlers_tick(keel_world *world, void *state) {
    keel_handling *handling = state;
    keel_tweens_tick(world, handling);
    size_t kept = 0;
    for (size_t i = 0; i < handling->watched.count; i++) {
        keel_node node = handling->watched.items[i];
        keel_handlers *handlers = keel_handlers_on(world, node);
        if (!handlers) continue;
        handling->watched.items[kept++] = node;
        offer_time(world, handling, node, handlers);
    }
    handling->watched.count = kept;
    keel_runs_advance(world, handling, 0);
}
