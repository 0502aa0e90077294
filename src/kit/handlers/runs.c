#include "kit/handlers/runs.h"

/* Handlers that keep setting each other off, with no time passing, are stopped at these. */
enum { DEEPEST_RUN = 64, MOST_RUNS_CAUSED = 1 << 17 };

/* The place of an action's own command in its list. */
enum { OWN_COMMAND = 1 };

void keel_runs_queue(keel_handling *handling, keel_node node, const char *key,
                     const keel_argument *names, size_t count) {
    keel_handler_run run = {.node = node, .key = keel_copy_text(key), .depth = handling->depth};
    run.names.items = count ? keel_alloc(count, sizeof *names) : NULL;
    run.names.count = count;
    for (size_t i = 0; i < count; i++)
        run.names.items[i] =
            (keel_argument){keel_copy_text(names[i].name), keel_value_own(names[i].value)};
    KEEL_PUSH(handling->runs, run);
}

static void free_run(keel_handler_run *run) {
    for (size_t i = 0; i < run->names.count; i++) {
        free((void *)run->names.items[i].name);
        keel_value_disown(run->names.items[i].value);
    }
    free(run->names.items);
    free((void *)run->key);
}

void keel_runs_clear(keel_handling *handling) {
    for (size_t i = 0; i < handling->runs.count; i++) free_run(&handling->runs.items[i]);
    KEEL_ARRAY_FREE(handling->runs);
    keel_trail_free(&handling->run_trail);
}

static void end(keel_world *world, keel_handler_run *run) {
    keel_command_id command = run->command;
    run->node = (keel_node){0};
    run->command = (keel_command_id){0};
    if (command.serial) keel_command_cancel(keel_world_context(world), command);
}

static keel_handling *handling_of(keel_context *context) {
    const keel_world *world = keel_get(context, KEEL_TYPE_OF(keel_world));
    return world ? keel_world_plugin(world, KEEL_TYPE_OF(keel_handling)) : NULL;
}

void keel_runs_claim_command(keel_context *context, void *self, const void *action) {
    (void)self, (void)action;
    keel_handling *handling = handling_of(context);
    /* C may dispatch an action's type too. */
    if (!handling || !handling->acting || !handling->acting->unclaimed) return;
    handling->acting->unclaimed = false;
    keel_command_id command = keel_command_current(context);
    command.step = OWN_COMMAND;
    handling->runs.items[handling->acting->run].command = command;
}

void keel_runs_finish_command(keel_context *context, void *self, const void *action) {
    (void)self, (void)action;
    keel_handling *handling = handling_of(context);
    uint64_t serial = keel_command_current(context).serial;
    size_t count = handling ? handling->runs.count : 0;
    size_t likeliest = count && handling->acting ? handling->acting->run : 0;
    for (size_t i = 0; i < count; i++) {
        keel_handler_run *run = &handling->runs.items[(likeliest + i) % count];
        if (run->command.serial != serial) continue;
        run->command = (keel_command_id){0};
        return;
    }
}

static const keel_handler *handler_of(const keel_handlers *handlers, const char *key) {
    for (size_t i = 0; handlers && i < handlers->events.count; i++) {
        if (keel_same(handlers->events.keys[i], key)) return &handlers->events.items[i];
    }
    return NULL;
}

static keel_occasion occasion_of(keel_world *world, const keel_handler_run *run) {
    return (keel_occasion){world, run->node, run->names.items, run->names.count, NULL};
}

/* Whether the run at `index` may go on, as far as earlier ones of its handler are concerned. */
static bool make_way(keel_world *world, keel_handling *handling, size_t index, keel_again again) {
    if (again == KEEL_AGAIN_OVERLAP) return true;
    keel_trail *trail = &handling->run_trail;
    keel_handler_run *runs = handling->runs.items, *run = &runs[index];
    keel_trail_cut(trail, index);
    while (trail->steps.count < index) keel_trail_add(trail, runs[trail->steps.count].node);
    for (size_t at = keel_trail_latest(trail, run->node); at; at = keel_trail_before(trail, at)) {
        keel_handler_run *earlier = &runs[at - 1];
        if (!earlier->begun || !keel_node_equal(earlier->node, run->node) ||
            !keel_same(earlier->key, run->key))
            continue;
        if (again == KEEL_AGAIN_RESTART) end(world, earlier);
        return again == KEEL_AGAIN_RESTART;
    }
    return true;
}

/* A timer has a mark of its own, so one that is spent has it at the end of time. */
static bool begin(keel_world *world, keel_handling *handling, size_t index, keel_handlers *handlers,
                  const keel_handler *handler) {
    keel_handler_run *run = &handling->runs.items[index];
    const keel_handler_mark *mark = keel_handlers_mark(handlers, run->key);
    if (handler->once && mark && mark->time == DBL_MAX) return false;
    keel_occasion occasion = occasion_of(world, run);
    keel_outcome *condition = keel_occasion_compute(&occasion, &handler->condition);
    if (!condition) return false;
    run->begun = true;
    run->otherwise = condition->value.type == KEEL_BOOL && condition->value.number == 0;
    keel_release(condition);
    if (run->otherwise && !handler->otherwise.count) return false;
    if (handler->once && !run->otherwise) keel_handlers_set_mark(handlers, run->key, DBL_MAX);
    return make_way(world, handling, index, handler->again);
}

/* Gives an action with a `node` its handler's, unless one is written. False if that has gone. */
static bool aim(const keel_occasion *occasion, keel_variant written, void *action) {
    size_t offset = 0;
    if (!keel_type_node_field(written.type, &offset)) return true;
    keel_node *node = (keel_node *)((char *)action + offset);
    if (!keel_occasion_origin(occasion, (const char *)written.data + offset).written)
        *node = occasion->node;
    return keel_scope_exists(keel_world_tree(occasion->world), *node);
}

static bool act(keel_world *world, keel_handling *handling, size_t index,
                const keel_variant *action) {
    keel_acting acting = {occasion_of(world, &handling->runs.items[index]), *action, index,
                          .unclaimed = true};
    keel_outcome *computed = keel_occasion_compute(&acting.occasion, action);
    if (!computed) return false;
    if (computed->variant.type && aim(&acting.occasion, *action, (void *)computed->variant.data)) {
        handling->acting = &acting;
        keel_dispatch(keel_world_context(world), action->type->self(), computed->variant.data);
        handling->acting = NULL;
    }
    keel_release(computed);
    return true;
}

/* Returns whether it is waiting, and not over. */
static bool advance(keel_world *world, keel_handling *handling, size_t index) {
    for (;;) {
        keel_handler_run *run = &handling->runs.items[index];
        if (!keel_scope_exists(keel_world_tree(world), run->node)) return false;
        /* A command that has ended without reaching the last of its list has failed. */
        if (run->command.serial)
            return keel_command_is_running(keel_world_context(world), run->command);
        if (run->until > keel_world_time(world) + KEEL_HANDLERS_SLACK) return true;
        keel_handlers *handlers = keel_handlers_on(world, run->node);
        const keel_handler *handler = handler_of(handlers, run->key);
        if (!handler || (!run->begun && !begin(world, handling, index, handlers, handler)))
            return false;
        run = &handling->runs.items[index];
        size_t count = run->otherwise ? handler->otherwise.count : handler->actions.count;
        const keel_variant *actions =
            run->otherwise ? handler->otherwise.items : handler->actions.items;
        if (run->step >= count || !act(world, handling, index, &actions[run->step++])) return false;
    }
}

static void report_runaway(keel_world *world, const keel_handler_run *run) {
    const keel_handler *handler = handler_of(keel_handlers_on(world, run->node), run->key);
    if (!handler) return;
    keel_location where = keel_node_origin(world, run->node, &handler->actions).where;
    if (run->depth > DEEPEST_RUN) {
        keel_report(keel_world_diag(world), KEEL_ERROR, where,
                    "handlers keep setting off \"%s\" with no time passing; put a wait among them "
                    "(the limit is %d in a row)",
                    run->key, DEEPEST_RUN);
    } else {
        keel_report(keel_world_diag(world), KEEL_ERROR, where,
                    "handlers set off more than %d others with no time passing, counting \"%s\"; "
                    "see whether they multiply",
                    MOST_RUNS_CAUSED, run->key);
    }
}

static void sweep(keel_handling *handling, size_t first) {
    keel_trail_cut(&handling->run_trail, first);
    size_t kept = first;
    for (size_t i = first; i < handling->runs.count; i++) {
        if (handling->runs.items[i].node.slot) {
            handling->runs.items[kept++] = handling->runs.items[i];
        } else {
            free_run(&handling->runs.items[i]);
        }
    }
    handling->runs.count = kept;
}

void keel_runs_advance(keel_world *world, keel_handling *handling, size_t first) {
    if (handling->advancing) return;
    handling->advancing = true;
    handling->spawns = handling->spawned_nodes = 0;
    size_t limit = handling->runs.count + MOST_RUNS_CAUSED;
    bool told = false;
    for (size_t i = first; i < handling->runs.count; i++) {
        keel_handler_run *run = &handling->runs.items[i];
        bool runaway = run->depth > DEEPEST_RUN || handling->runs.count > limit;
        runaway &= !run->begun && run->depth;
        if (runaway && !told) report_runaway(world, run);
        told |= runaway;
        handling->depth = run->depth + 1;
        run->depth = 0;
        if (runaway || !advance(world, handling, i)) end(world, &handling->runs.items[i]);
    }
    sweep(handling, first);
    handling->depth = 0;
    handling->advancing = false;
}
