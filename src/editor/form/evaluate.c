/* form/evaluate: an expression's mistakes, and its value now, as if it were written at a field. */
#include "config/names.h"
#include "editor/debug/locate.h"
#include "editor/form/origin.h"
#include "editor/form/routes.h"
#include "editor/form/values.h"

typedef struct {
    keel_form_job *job;
    const keel_spot *spot;
    const keel_spot *actor; /* The innermost that holds the spot, or NULL. */
    keel_world *world;      /* NULL unless there is a node. */
    keel_node node;         /* One that is made from that actor. */
} place;

static bool is_actor(const keel_spot *spot) {
    return spot->form == KEEL_SPOT_CONFIG && !spot->parameter && spot->config &&
           keel_is_node_config(spot->config);
}

static bool is_child(const keel_spot *spot) {
    return keel_spot_is_in(spot, KEEL_SPOT_MAP) && keel_same(spot->parent->step.key, "children");
}

/* The node of `actor` at or below `from`, which is the subject's. A repeat gives its first. */
static keel_node descend(const place *at, keel_node from, const keel_spot *actor) {
    if (!actor->parent) return from;
    keel_node above = is_child(actor) ? descend(at, from, actor->parent->parent) : (keel_node){0};
    if (!above.slot) return above;
    keel_node node = keel_find(at->world, above, actor->step.key);
    const char *first = keel_arena_format(at->job->arena, "%s[0]", actor->step.key);
    return node.slot ? node : keel_find(at->world, above, first);
}

static bool is_made_from_subject(const place *at, keel_node node) {
    const keel_config *config = keel_node_at(at->world, node.slot)->blueprint->config;
    return config && config->kind->type == at->job->config->kind->type &&
           keel_same(config->name, at->job->config->name);
}

/* The page names the selected node, which may be above or below the one that the field is in. */
static keel_node find_node(const place *at, const char *path) {
    const keel_tree *tree = keel_world_tree(at->world);
    if (!at->job->site) return keel_tree_root(tree);
    keel_node given = keel_locate_node(at->world, path ? path : "");
    if (!at->actor) return path ? given : (keel_node){0};
    for (keel_node node = given; keel_is_node_at(at->world, node.slot);
         node = keel_scope_parent(tree, node)) {
        if (is_child(at->actor) && keel_same(keel_scope_name(tree, node), at->actor->step.key))
            return node;
        if (is_made_from_subject(at, node)) return descend(at, node, at->actor);
    }
    return path && !at->actor->parent ? given : (keel_node){0};
}

/* A node keeps the parameters of its actor by name, and those of a config inside by path. */
static keel_value read_parameter(const place *at, const keel_spot *config, const char *name) {
    keel_read read = {.name = name, .role = KEEL_ROLE_PARAMETER};
    const keel_spot *actor = config;
    while (actor && !is_actor(actor)) actor = actor->parent;
    if (!at->world || !actor) return (keel_value){0};
    for (const keel_spot *spot = at->actor; spot && spot != actor; spot = spot->parent)
        read.hops += is_actor(spot);
    keel_path path = keel_spot_path(at->job, config);
    size_t outer = keel_spot_path(at->job, actor).count;
    path = (keel_path){path.steps + outer, path.count - outer};
    if (path.count) {
        read.name = keel_arena_format(at->job->arena, "%s.with.%s",
                                      keel_path_text(at->job->arena, path), name);
    }
    return keel_tree_read(at->world->tree, at->node.slot, read);
}

/* An argument does not see the parameters that it is setting. */
static bool find_parameter(const place *at, const char *name, keel_name_type *type,
                           keel_value *value) {
    for (const keel_spot *inner = at->spot; inner->parent; inner = inner->parent) {
        const keel_spot *config = inner->parent;
        size_t count = config->config && !config->parameter ? config->config->parameter_count : 0;
        bool is_default = at->spot->parameter &&
                          keel_form_is_own(at->job, at->spot->parameter->written->key.where);
        for (size_t i = 0; i < count && (inner->form != KEEL_SPOT_WITH || is_default); i++) {
            const keel_setting *parameter = &config->config->parameters[i];
            if (!keel_same(parameter->key, name)) continue;
            *value = read_parameter(at, config, name);
            if (value->type == KEEL_NONE) *value = parameter->value;
            type->type = value->type ? value->type : keel_type_holds(parameter->type);
            type->unknown = type->type == KEEL_NONE;
            return true;
        }
    }
    return false;
}

/* `values` is where this name's goes, after those of the names before it. */
static keel_value read_remote(const place *at, const keel_expr_name *name,
                              const keel_value *values) {
    if (name->path) {
        keel_node node = keel_remote_find(at->world, at->node.slot, name->path);
        return node.slot || name->optional ? keel_node_value(node) : (keel_value){0};
    }
    keel_value owner = *(values - name->owner);
    if (owner.type != KEEL_NODE || !keel_scope_exists(at->world->tree, owner.node))
        return (keel_value){0};
    keel_remote remote = {.name = name,
                          .member = keel_interned(at->world->tree, name->member),
                          .field = keel_remote_field(name->member)};
    if (!remote.member && remote.field == KEEL_SOME_SYMBOL) return (keel_value){0};
    return keel_remote_member(at->world, owner.node.slot, &remote);
}

static keel_value read_symbol(const place *at, const keel_expr_name *name) {
    const keel_spot *spot = at->spot;
    bool is_itself = keel_spot_is_in(spot, KEEL_SPOT_MAP) &&
                     keel_same(spot->parent->step.key, "symbols") &&
                     keel_same(spot->step.key, name->name);
    keel_read read = {.scope = name->scope, .name = name->name, .hops = is_itself};
    keel_value value = keel_tree_read(at->world->tree, at->node.slot, read);
    if (!keel_same(name->name, "age") || name->scope || !keel_is_node_at(at->world, at->node.slot))
        return value;
    /* A node has an `age` only once something reads it. */
    return keel_number(at->world->clock.time - keel_node_at(at->world, at->node.slot)->born);
}

/* A handler's fields have names that only its event gives. */
static bool has_late_names(const keel_spot *spot) {
    for (; spot->parent; spot = spot->parent) {
        if (spot->field->deferred) return true;
    }
    return false;
}

/* Returns whether each name has a value, or is known to have none. */
static bool bind_names(const place *at, const keel_expr *expr, keel_name_type *types,
                       keel_value *values) {
    size_t count = 0;
    const keel_expr_name *names = keel_expr_names(expr, &count);
    int hops[KEEL_MOST_READS];
    for (size_t i = 0; i < count; i++) hops[i] = KEEL_NOT_A_PARAMETER;
    bool complete = true;
    for (size_t i = 0; i < count; i++) {
        bool remote = keel_name_is_remote(&names[i]);
        if (!remote && !names[i].scope &&
            find_parameter(at, names[i].name, &types[i], &values[i])) {
            complete &= values[i].type != KEEL_NONE;
            continue;
        }
        bool per_item =
            keel_term_item_input((keel_term){expr, hops}, i, at->spot->field->per_item) >= 0;
        if (at->world && !per_item)
            values[i] =
                remote ? read_remote(at, &names[i], &values[i]) : read_symbol(at, &names[i]);
        types[i].type = per_item ? KEEL_NUMBER : values[i].type;
        types[i].unknown = !types[i].type && (!at->world || has_late_names(at->spot));
        if (at->world && !remote && !types[i].type)
            types[i].likely = keel_tree_likely(at->world->tree, at->node.slot, names[i].name);
        complete &= !per_item && !types[i].unknown;
    }
    return complete;
}

static keel_value evaluate(const place *at, const keel_expr *expr, keel_diag *diag) {
    keel_name_type types[KEEL_MOST_READS] = {0};
    keel_value values[KEEL_MOST_READS] = {0}, result = {0};
    const keel_spot *spot = at->spot;
    bool is_word = spot->form != KEEL_SPOT_LEAF || keel_declared_get(spot->parameter, "choices");
    keel_compile_desc desc = {.names = types,
                              .want = is_word ? KEEL_NONE : keel_type_holds(spot->type),
                              .fills = spot->field->fills,
                              .what = keel_spot_label(at->job, spot),
                              .functions =
                                  keel_editor_project(at->job->exchange->editor)->functions};
    keel_value_type type = KEEL_NONE;
    if (bind_names(at, expr, types, values)) {
        keel_expr_evaluate(expr, &desc, values, at->job->arena, &result, diag);
    } else {
        keel_expr_check(expr, &desc, &type, diag);
    }
    return result;
}

static json_t *json_of_errors(const keel_diag *diag) {
    json_t *errors = json_array();
    for (const keel_message *at = diag->messages; at && at < diag->messages + diag->count; at++) {
        if (at->severity != KEEL_ERROR) continue;
        json_array_append_new(errors,
                              json_pack("{so so*}", "text", keel_json_text(at->text), "column",
                                        at->column ? json_integer(at->column) : NULL));
    }
    return errors;
}

static json_t *json_of_result(const place *at, keel_value value) {
    if (value.type != KEEL_NODE) return keel_json_known(value);
    if (!at->world || !keel_scope_exists(at->world->tree, value.node)) return NULL;
    keel_text path = {0};
    keel_locate_path(at->world, value.node, &path);
    json_t *json = keel_json_text(keel_arena_format(at->job->arena, "/%s", keel_text_get(&path)));
    keel_text_free(&path);
    return json;
}

json_t *keel_form_evaluate(keel_form_job *job, const keel_spot *spot) {
    keel_exchange *exchange = job->exchange;
    if (spot->form == KEEL_SPOT_CONFIG)
        spot = keel_spot_step(job, spot, (keel_step){.key = "use"}, NULL);
    if (spot->form != KEEL_SPOT_LEAF && spot->form != KEEL_SPOT_USE)
        return keel_refuse(exchange, "\"%s\" takes no expression", keel_spot_label(job, spot));
    const char *text = spot->expression, *node = NULL;
    if (!keel_in_text(exchange, "expression", text ? KEEL_OPTIONAL : KEEL_NEEDED, &text) ||
        !keel_in_text(exchange, "node", KEEL_OPTIONAL, &node))
        return NULL;
    place at = {job, spot, .actor = spot};
    while (at.actor && !is_actor(at.actor)) at.actor = at.actor->parent;
    if (exchange->editor->app) at.world = keel_app_world(exchange->editor->app);
    if (at.world) at.node = find_node(&at, node);
    if (at.world && !keel_scope_exists(at.world->tree, at.node)) at.world = NULL;

    keel_diag diag = {0};
    keel_source *source = keel_source_create("expression", text, strlen(text));
    keel_expr *expr = keel_expr_parse_at(text, (keel_location){source, 1, 1}, &diag);
    keel_value value = expr ? evaluate(&at, expr, &diag) : (keel_value){0};
    json_t *shown = json_of_result(&at, value);
    json_t *answer = json_pack("{so so* ss*}", "errors", json_of_errors(&diag), "value", shown,
                               "type", shown ? keel_form_type_word(value.type) : NULL);
    keel_release(expr);
    keel_release(source);
    keel_diag_clear(&diag);
    return answer;
}
