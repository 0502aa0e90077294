/* Reading the declarations under `params`. */
#include "config/resolver.h"

/* The keys that each form of declaration may have. */
static const char *const value_keys[] = {"default", "type", "min", "max", "doc", NULL};
static const char *const direct_keys[] = {"paths", "translate", "default", "doc", NULL};
static const char *const choice_keys[] = {"choices", "default", "doc", NULL};

static bool has_only(keel_pass *pass, keel_written declaration, const char *const *keys,
                     const char *form) {
    size_t errors = pass->errors;
    for (uint32_t i = 0; i < declaration.node->count; i++) {
        const keel_yaml_pair *pair = &declaration.node->pairs[i];
        const char *const *key = keys;
        while (*key && !keel_same(*key, pair->key.text)) key++;
        if (*key) {
            keel_is_usable(pass, (keel_written){&pair->value, declaration.env}, *key);
            continue;
        }
        keel_guess guess = {.word = pair->key.text};
        for (key = keys; *key; key++) keel_guess_offer(&guess, *key);
        if (keys == value_keys) {
            keel_guess_offer(&guess, "paths");
            keel_guess_offer(&guess, "choices");
        }
        KEEL_REFUSE(pass, pair->key.where, "a %s parameter has no \"%s\"%s", form, guess.word,
                    keel_guess_hint(&guess));
    }
    return pass->errors == errors;
}

static bool read_type(keel_pass *pass, keel_parameter *parameter, const keel_yaml_node *word) {
    static const struct {
        const char *word;
        const keel_type *(*type)(void);
    } types[] = {{"number", keel_type_of_double},     {"int", keel_type_of_int64_t},
                 {"bool", keel_type_of_bool},         {"string", keel_type_of_string},
                 {"vec2", keel_type_of_keel_vec2},    {"vec3", keel_type_of_keel_vec3},
                 {"vec4", keel_type_of_keel_vec4},    {"color", keel_type_of_keel_color},
                 {"colour", keel_type_of_keel_color}, {"node", keel_type_of_keel_node}};
    keel_guess guess = {.word = word->form == KEEL_YAML_SCALAR ? word->text : ""};
    for (size_t i = 0; i < KEEL_COUNT(types); i++) {
        keel_guess_offer(&guess, types[i].word);
        if (!keel_same_folded(types[i].word, guess.word)) continue;
        parameter->field.type = types[i].type;
        return true;
    }
    return KEEL_MISTAKE(pass, word->where,
                        "a parameter's type is number, int, bool, string, vec2, vec3, vec4, "
                        "color or node, not \"%s\"%s",
                        guess.word, keel_guess_hint(&guess));
}

/* A default that is a lone expression leaves the type open. */
static bool infer_type(keel_pass *pass, keel_parameter *parameter) {
    const keel_yaml_node *node = parameter->fallback.node;
    keel_value value = {0};
    if (!node || keel_yaml_is_null(node)) {
        return KEEL_MISTAKE(pass, parameter->key->where,
                            "the parameter \"%s\" needs a default, a type, paths or choices",
                            parameter->key->text);
    }
    if (keel_is_expression(node)) return true;
    if (node->form == KEEL_YAML_LIST) {
        value.type = keel_list_type(&parameter->field, node, pass->diag);
    } else if (!keel_read_literal(&parameter->field, node, &value, pass->diag)) {
        value.type = KEEL_NONE;
    }
    parameter->field.type = keel_value_field(NULL, value.type).type;
    pass->errors += value.type == KEEL_NONE;
    return value.type != KEEL_NONE;
}

static bool read_bound(keel_pass *pass, const keel_parameter *parameter,
                       const keel_yaml_node *declaration, const char *key, double *bound) {
    const keel_yaml_node *node = keel_yaml_get(declaration, key);
    if (!node) return true;
    keel_value_type holds = keel_type_holds(parameter->field.type());
    if (holds == KEEL_BOOL || holds == KEEL_STRING || holds == KEEL_NODE) {
        return KEEL_MISTAKE(pass, node->where, "%s has no \"%s\"", keel_value_type_name(holds),
                            key);
    }
    keel_field field = keel_value_field(key, KEEL_NUMBER);
    keel_value value;
    bool read = keel_read_literal(&field, node, &value, pass->diag);
    if (read) *bound = value.number;
    pass->errors += !read;
    return read;
}

static bool declare_value(keel_pass *pass, keel_parameter *parameter, keel_written declaration) {
    const keel_yaml_node *node = declaration.node, *type = keel_yaml_get(node, "type");
    const keel_yaml_node *doc = keel_yaml_get(node, "doc");
    keel_field *field = &parameter->field;
    *field = keel_value_field(parameter->key->text, KEEL_NONE);
    if (node->form != KEEL_YAML_MAP) {
        parameter->fallback.node = node;
    } else if (!has_only(pass, declaration, value_keys, "value")) {
        return false;
    }
    if (doc && doc->form == KEEL_YAML_SCALAR) field->doc = doc->text;
    if (!(type ? read_type(pass, parameter, type) : infer_type(pass, parameter))) return false;
    if (!read_bound(pass, parameter, node, "min", &field->min) ||
        !read_bound(pass, parameter, node, "max", &field->max)) {
        return false;
    }
    field->initial = KEEL_MIN(KEEL_MAX(0, field->min), field->max);
    return field->min <= field->max ||
           KEEL_MISTAKE(pass, node->where, "the \"min\" of \"%s\" is above its \"max\"",
                        field->name);
}

static bool declare_direct(keel_pass *pass, keel_parameter *parameter, keel_written declaration) {
    if (!has_only(pass, declaration, direct_keys, "direct")) return false;
    parameter->bundle = keel_yaml_get(declaration.node, "translate");
    if (parameter->bundle &&
        !keel_is_text(pass, (keel_written){parameter->bundle, declaration.env}, "translate")) {
        return false;
    }
    size_t count = 0, errors = pass->errors;
    const keel_yaml_node *paths = keel_parameter_paths(parameter, &count);
    if (!count) KEEL_REFUSE(pass, parameter->paths->where, "\"paths\" needs at least one path");
    for (size_t i = 0; i < count; i++) {
        keel_is_text(pass, (keel_written){&paths[i], declaration.env}, "paths");
    }
    return pass->errors == errors;
}

static bool declare_choice(keel_pass *pass, keel_parameter *parameter, keel_written declaration) {
    const keel_yaml_node *choices = parameter->choices;
    if (!has_only(pass, declaration, choice_keys, "choice") ||
        !keel_is_mapping(pass, (keel_written){choices, declaration.env}, "choices",
                         "{Small: {scale: 0.5}}")) {
        return false;
    }
    for (uint32_t i = 0; i < choices->count; i++) {
        keel_is_mapping(pass, (keel_written){&choices->pairs[i].value, declaration.env},
                        choices->pairs[i].key.text, "{scale: 0.5}");
    }
    return choices->count ||
           KEEL_MISTAKE(pass, choices->where, "\"choices\" needs at least one option");
}

static keel_parameter_form read_form(keel_pass *pass, keel_parameter *parameter,
                                     keel_written declaration) {
    if (!keel_is_usable(pass, declaration, parameter->key->text)) return KEEL_PARAMETER_BROKEN;
    parameter->fallback.node = keel_yaml_get(declaration.node, "default");
    parameter->choices = keel_yaml_get(declaration.node, "choices");
    parameter->paths = keel_yaml_get(declaration.node, "paths");
    if (parameter->choices) {
        if (declare_choice(pass, parameter, declaration)) return KEEL_PARAMETER_CHOICE;
    } else if (parameter->paths) {
        if (declare_direct(pass, parameter, declaration)) return KEEL_PARAMETER_DIRECT;
    } else if (declare_value(pass, parameter, declaration)) {
        return KEEL_PARAMETER_VALUE;
    }
    return KEEL_PARAMETER_BROKEN;
}

static bool make_room(keel_instance *instance, const keel_yaml_node *params) {
    keel_frame *frame = &instance->frame;
    size_t needed = frame->count + params->count;
    if (needed > KEEL_MOST_PARAMETERS) {
        return KEEL_MISTAKE(instance->pass, params->where, "a config has at most %d parameters",
                            KEEL_MOST_PARAMETERS);
    }
    if (needed <= frame->capacity) return true;
    frame->capacity = KEEL_MAX(needed, frame->capacity * 2);
    keel_parameter *grown =
        keel_arena_alloc(&instance->pass->scratch, frame->capacity, sizeof *grown);
    if (frame->count) memcpy(grown, frame->parameters, frame->count * sizeof *grown);
    frame->parameters = grown;
    return true;
}

void keel_declare(keel_instance *instance, keel_written params, const keel_action *at) {
    keel_pass *pass = instance->pass;
    keel_frame *frame = &instance->frame;
    if (!keel_is_mapping(pass, params, "params", "{speed: 2}") ||
        !make_room(instance, params.node)) {
        instance->blind = true;
        return;
    }
    size_t inherited = frame->count;
    /* There is a trial for each option, and nothing reads its hash of them all. */
    if (!instance->request->trial)
        instance->options = keel_hash_mix(instance->options, keel_content_hash(params.node));
    for (uint32_t i = 0; i < params.node->count; i++) {
        const keel_yaml_pair *pair = &params.node->pairs[i];
        if (keel_find_parameter(frame, 0, inherited, pair->key.text)) {
            KEEL_REFUSE(pass, pair->key.where,
                        "the parameter \"%s\" is inherited already; give it a value under \"with\"",
                        pair->key.text);
            continue;
        }
        keel_parameter *parameter = &frame->parameters[frame->count++];
        parameter->key = &pair->key;
        parameter->fallback.env = params.env;
        parameter->form = read_form(pass, parameter, (keel_written){&pair->value, params.env});
        parameter->argument = parameter->fallback;
        parameter->declared_at = parameter->applied_at = at;
    }
}

/* The key in `body` at the end of `path`, if the body spells the whole path out. */
static const keel_yaml_node *key_at(const keel_yaml_node *body, keel_path path) {
    const keel_yaml_pair *pair = NULL;
    for (size_t i = 0; i < path.count; i++, body = &pair->value) {
        pair = path.steps[i].key ? keel_yaml_pair_of(body, path.steps[i].key) : NULL;
        if (!pair) return NULL;
    }
    return pair ? &pair->key : NULL;
}

void keel_check_default_choices(keel_instance *instance, const keel_yaml_node *body, size_t first) {
    for (size_t i = first; i < instance->frame.count; i++) {
        const keel_parameter *parameter = &instance->frame.parameters[i];
        const keel_yaml_node *name = parameter->fallback.node;
        if (parameter->form != KEEL_PARAMETER_CHOICE || !name || name->form != KEEL_YAML_SCALAR) {
            continue;
        }
        const keel_yaml_node *option = keel_yaml_get(parameter->choices, name->text);
        for (uint32_t k = 0; option && option->form == KEEL_YAML_MAP && k < option->count; k++) {
            keel_written text = {&option->pairs[k].key, parameter->fallback.env};
            keel_layer layer = {0};
            if (!keel_read_path(instance->pass, text, &layer)) continue;
            const keel_yaml_node *key = key_at(body, layer.path);
            if (!key) continue;
            KEEL_REFUSE(instance->pass, key->where,
                        "\"%s\" is also set by \"%s\", the default choice of \"%s\", which would "
                        "replace this; set it in the choices alone",
                        text.node->text, name->text, parameter->key->text);
        }
    }
}
