/* Expanding a request's layers into actions, and running them. */
#include "config/resolver.h"

static void expand_body(keel_instance *instance, keel_written body, const char *what);

static keel_action *append(keel_instance *instance, keel_action *action, keel_action_form form) {
    action->form = form;
    *instance->last_action = action;
    instance->last_action = &action->next;
    return action;
}

static keel_action *add_action(keel_instance *instance, keel_action_form form) {
    return append(instance, KEEL_SCRATCH(instance->pass, keel_action), form);
}

bool keel_is_body_word(const keel_kind *kind, keel_written body, const char *key) {
    const keel_definition *holder = body.env->holder;
    bool whole_file =
        kind->fields_only || (holder && !holder->site.key && holder->site.body == body.node);
    if (*key == '$') return whole_file && keel_same(key, "$schema");
    if (kind->fields_only) return false;
    switch (*key) {
    case 'u': return keel_same(key, "use");
    case 'w': return keel_same(key, "with");
    case 'p': return keel_same(key, "params");
    case 'd': return keel_same(key, "doc");
    case 'l': return kind->desc.has_locals && keel_same(key, "local");
    case 'k': return whole_file && keel_same(key, "kind");
    default: return false;
    }
}

static void inherit_asset(keel_instance *instance, keel_written name) {
    keel_step *step = KEEL_SCRATCH(instance->pass, keel_step);
    step->key = instance->request->kind->desc.asset_field;
    add_action(instance, KEEL_ACTION_PATH)->layer =
        (keel_layer){.value = name, .path = {step, 1}, .path_at = name};
}

/* A local config sees the parameters of the body whose `local` holds it. */
static const keel_env *env_of_base(keel_pass *pass, keel_definition *base, const keel_env *user) {
    keel_env *env = keel_definition_env(pass, base);
    for (; base->locals && user; user = user->outer) {
        if (user->locals == base->locals) env->outer = user;
    }
    return env;
}

static bool inherit_definition(keel_instance *instance, keel_definition *base, keel_written name) {
    keel_pass *pass = instance->pass;
    keel_location used_at = name.node->where;
    /* Resolving it alone first finds rings, and checks what this use will override. */
    const keel_resolved *alone = keel_resolve_definition(pass, base, used_at);
    if (!alone || !keel_pass_descend(pass, used_at)) return false;
    instance->options = keel_hash_mix(instance->options, alone->options);
    keel_hold_sheet(instance, base->sheet);
    expand_body(instance, (keel_written){base->site.body, env_of_base(pass, base, name.env)},
                base->site.name);
    pass->depth--;
    return true;
}

static void inherit(keel_instance *instance, keel_written name) {
    keel_pass *pass = instance->pass;
    keel_target target = {0};
    keel_written written = name;
    if (keel_yaml_is_null(name.node)) return;
    if (keel_is_text(pass, name, "use")) {
        size_t errors = pass->errors;
        name = keel_decide(instance, name, "use");
        if (!name.node && pass->errors == errors)
            instance->open_base = keel_parse_term(pass, written);
        if (name.node) target = keel_follow(pass, instance->request->kind, name);
    }
    if (target.asset) {
        inherit_asset(instance, name);
        instance->name = target.asset;
    } else if (target.definition && inherit_definition(instance, target.definition, name)) {
        instance->name = target.definition->site.name;
    } else {
        instance->blind = true;
    }
    instance->use = written.node;
    instance->base = target.definition;
}

static void give_arguments(keel_instance *instance, keel_written with, size_t inherited) {
    keel_pass *pass = instance->pass;
    if (!keel_is_mapping(pass, with, "with", "{speed: 2}")) return;
    /* The inherited parameters are what is being set, so an argument does not see them. */
    keel_env *env = KEEL_SCRATCH(pass, keel_env);
    *env = *with.env;
    env->first = inherited;
    const keel_action *at = add_action(instance, KEEL_ACTION_PARAMETERS);
    for (uint32_t i = 0; i < with.node->count; i++) {
        const keel_yaml_pair *pair = &with.node->pairs[i];
        keel_give_argument(instance, inherited, pair->key.text, pair->key.where,
                           (keel_written){&pair->value, env}, at);
    }
}

typedef struct {
    const keel_yaml_node *use, *with, *params, *doc, *local;
} body_words;

static body_words find_words(const keel_kind *kind, keel_written body) {
    body_words words = {0};
    for (uint32_t i = 0; i < body.node->count; i++) {
        const keel_yaml_pair *pair = &body.node->pairs[i];
        if (!keel_is_body_word(kind, body, pair->key.text)) continue;
        switch (*pair->key.text) {
        case 'u': words.use = &pair->value; break;
        case 'w': words.with = &pair->value; break;
        case 'p': words.params = &pair->value; break;
        case 'd': words.doc = &pair->value; break;
        case 'l': words.local = &pair->value; break;
        default: break;
        }
    }
    return words;
}

static bool sees_parameters(const keel_env *env) {
    while (env && env->first == env->end) env = env->outer;
    return env != NULL;
}

/* Its base, its `with`, its fields, and then the defaults of its own parameters. */
static void expand_mapping(keel_instance *instance, keel_written body) {
    keel_pass *pass = instance->pass;
    body_words words = find_words(instance->request->kind, body);
    keel_env *env = KEEL_SCRATCH(pass, keel_env);
    *env = (keel_env){.outer = body.env,
                      .frame = &instance->frame,
                      .sheet = body.env->sheet,
                      .holder = body.env->holder,
                      .locals = body.env->locals};
    keel_locals *locals = NULL;
    if (words.local) {
        locals =
            keel_sheet_locals(pass->configs, env->sheet, words.local, env->holder, env->locals);
        env->locals = locals;
    }
    bool has_doc = words.doc && keel_is_text(pass, (keel_written){words.doc, env}, "doc");
    if (words.use) inherit(instance, (keel_written){words.use, env});
    if (has_doc) instance->doc = words.doc->text;

    size_t inherited = instance->frame.count;
    keel_action *defaults = words.params ? KEEL_SCRATCH(pass, keel_action) : NULL;
    if (defaults) {
        keel_declare(instance, (keel_written){words.params, env}, defaults);
        keel_check_default_choices(instance, body.node, inherited);
    }
    env->end = instance->frame.count;
    if (locals) {
        locals->read_parameters |=
            keel_has_varying_locals(body.env) || (words.local->computed && sees_parameters(env));
    }
    if (words.with) give_arguments(instance, (keel_written){words.with, env}, inherited);
    add_action(instance, KEEL_ACTION_FIELDS)->layer.value = (keel_written){body.node, env};
    if (defaults) append(instance, defaults, KEEL_ACTION_PARAMETERS);
}

static void expand_body(keel_instance *instance, keel_written body, const char *what) {
    const keel_kind *kind = instance->request->kind;
    if (!keel_is_usable(instance->pass, body, what)) {
        instance->blind = true;
    } else if (body.node->form == KEEL_YAML_MAP) {
        expand_mapping(instance, body);
    } else if (kind->fields_only) {
        keel_is_mapping(instance->pass, body, what, "{key: value}");
    } else if (body.node->form == KEEL_YAML_SCALAR) {
        inherit(instance, body);
    } else {
        KEEL_REFUSE(instance->pass, body.node->where,
                    "%s %s is a name or a mapping of fields, not a list",
                    keel_article(kind->desc.name), kind->desc.name);
        instance->blind = true;
    }
}

static void expand_path(keel_instance *instance, const keel_layer *layer) {
    const keel_step *steps = layer->path.steps;
    keel_location where = layer->path_at.node->where;
    if (!keel_same(steps[0].key, "with")) {
        add_action(instance, KEEL_ACTION_PATH)->layer = *layer;
    } else if (layer->path.count == 2 && steps[1].key) {
        keel_give_argument(instance, instance->frame.count, steps[1].key, where, layer->value,
                           add_action(instance, KEEL_ACTION_PARAMETERS));
    } else {
        KEEL_REFUSE(instance->pass, where,
                    "a path through \"with\" ends at the name of a parameter, as in "
                    "model.with.Texture");
    }
}

static void expand_layers(keel_instance *instance) {
    const keel_request *request = instance->request;
    for (const keel_layer *layer = request->layers; layer; layer = layer->next) {
        if (layer->value.node) keel_hold_sheet(instance, layer->value.env->sheet);
        if (layer->path.count) {
            keel_hold_sheet(instance, layer->path_at.env->sheet);
            expand_path(instance, layer);
        } else if (layer->value.node) {
            expand_body(instance, layer->value,
                        request->name ? request->name : request->kind->desc.name);
        }
    }
}

static void run_actions(keel_instance *instance) {
    for (const keel_action *action = instance->actions; action; action = action->next) {
        switch (action->form) {
        case KEEL_ACTION_FIELDS: keel_sketch_merge_body(instance, action->layer.value); break;
        case KEEL_ACTION_PATH: keel_sketch_put(instance, &action->layer); break;
        case KEEL_ACTION_PARAMETERS: keel_apply_parameters(instance, action); break;
        }
    }
}

keel_resolved *keel_instantiate(keel_pass *pass, const keel_request *request) {
    keel_instance instance = {
        .pass = pass,
        .request = request,
        .frame.depth = request->depth,
        .root = {.form = KEEL_SKETCH_STRUCT, .type = request->kind->desc.type},
        .blind = request->blind,
        .first_held = pass->held.count,
        .first_need = pass->needs.count,
        .first_pick = pass->picks.count,
        .errors_before = pass->errors};
    instance.last_action = &instance.actions;
    if (!keel_pass_spend(pass, KEEL_VALUES_IN_A_CONFIG, request->where)) return NULL;
    if (!keel_pass_descend(pass, request->where)) return NULL;
    expand_layers(&instance);
    keel_read_parameters(&instance);
    run_actions(&instance);
    keel_resolved *resolved = keel_freeze(&instance);
    if (!request->trial) keel_try_parameters(&instance);
    keel_seal(&instance, resolved);
    pass->depth--;
    return resolved;
}
