/* Giving parameters their arguments, and applying them. */
#include "config/resolver.h"

keel_parameter *keel_find_parameter(const keel_frame *frame, size_t first, size_t end,
                                    const char *name) {
    for (size_t i = first; i < end; i++) {
        if (keel_same(frame->parameters[i].key->text, name)) return &frame->parameters[i];
    }
    return NULL;
}

keel_parameter *keel_find_visible(const keel_env *env, const char *name, const keel_frame **frame) {
    for (; env; env = env->outer) {
        keel_parameter *found = keel_find_parameter(env->frame, env->first, env->end, name);
        if (!found || found->form == KEEL_PARAMETER_DIRECT ||
            found->form == KEEL_PARAMETER_CHOICE) {
            continue;
        }
        *frame = env->frame;
        return found;
    }
    return NULL;
}

static void report_unknown(keel_instance *instance, size_t inherited, const char *name,
                           keel_location where) {
    const keel_frame *frame = &instance->frame;
    keel_guess guess = {.word = name};
    keel_text hint = {0};
    size_t offset = 0;
    for (size_t i = 0; i < inherited; i++) keel_guess_offer(&guess, frame->parameters[i].key->text);
    if (keel_find_parameter(frame, inherited, frame->count, name)) {
        keel_text_add(&hint, "; \"with\" is for inherited ones, so give this one a default");
    } else if (guess.best) {
        keel_text_add(&hint, keel_guess_hint(&guess));
    } else if (keel_type_find(instance->root.type, name, &offset)) {
        keel_text_add(&hint, "; that is a field, so write it beside \"with\"");
    } else {
        for (size_t i = 0; i < inherited; i++) {
            keel_text_format(&hint, "%s\"%s\"", i ? ", " : "; it has ",
                             frame->parameters[i].key->text);
        }
    }
    if (instance->name) {
        KEEL_REFUSE(instance->pass, where, "\"%s\" has no parameter \"%s\"%s", instance->name, name,
                    keel_text_get(&hint));
    } else {
        KEEL_REFUSE(instance->pass, where, "this %s inherits no parameter \"%s\"%s",
                    instance->request->kind->desc.name, name, keel_text_get(&hint));
    }
    keel_text_free(&hint);
}

void keel_give_argument(keel_instance *instance, size_t inherited, const char *name,
                        keel_location where, keel_written value, const keel_action *at) {
    keel_parameter *parameter = keel_find_parameter(&instance->frame, 0, inherited, name);
    if (!parameter && !instance->blind) report_unknown(instance, inherited, name, where);
    keel_record_argument(instance->pass, parameter, where);
    if (!parameter || !value.node || !keel_is_usable(instance->pass, value, name)) return;
    /* For a direct parameter, null is a value like any other: it resets what is at the paths. */
    bool reset = keel_yaml_is_null(value.node) && parameter->form != KEEL_PARAMETER_DIRECT;
    parameter->argument = reset ? parameter->fallback : value;
    parameter->applied_at = reset ? parameter->declared_at : at;
}

static void report_ring(keel_instance *instance, const keel_parameter *again) {
    keel_text chain = {0};
    for (size_t i = 0; i < instance->frame.count; i++) {
        for (size_t k = 0; k < instance->frame.count; k++) {
            const keel_parameter *link = &instance->frame.parameters[k];
            if (link->reading != again->reading + i) continue;
            keel_text_format(&chain, "%s -> ", link->key->text);
        }
    }
    KEEL_REFUSE(instance->pass, again->argument.node->where,
                "the parameter \"%s\" depends on itself: %s%s", again->key->text,
                keel_text_get(&chain), again->key->text);
    keel_text_free(&chain);
}

const keel_operand *keel_parameter_value(keel_instance *instance, keel_parameter *parameter) {
    if (parameter->read || parameter->form != KEEL_PARAMETER_VALUE) return &parameter->value;
    if (parameter->reading) {
        report_ring(instance, parameter);
        return &parameter->value;
    }
    const keel_field *field = &parameter->field;
    const keel_yaml_node *node = parameter->argument.node;
    keel_leaf leaf = {.whole.type = keel_type_holds(field->type())};
    keel_leaf unread = leaf;
    size_t errors = instance->pass->errors;
    parameter->reading = ++instance->parameters_reading;
    if (node && !keel_yaml_is_null(node)) {
        keel_leaf_write(instance, field, &leaf, parameter->argument);
        if (instance->pass->errors != errors) leaf = unread;
    } else {
        leaf.whole.value =
            leaf.whole.type == KEEL_STRING ? keel_string("") : keel_field_initial(field);
    }
    parameter->value =
        keel_leaf_join(instance, field, &leaf, (node ? node : parameter->key)->where);
    instance->parameters_reading--;
    parameter->reading = 0;
    parameter->read = true;
    return &parameter->value;
}

void keel_read_parameters(keel_instance *instance) {
    keel_frame *frame = &instance->frame;
    for (size_t i = 0; i < frame->count; i++) {
        keel_parameter *parameter = &frame->parameters[i];
        const keel_operand *value = keel_parameter_value(instance, parameter);
        frame->hash = keel_hash_text(frame->hash, parameter->key->text);
        frame->hash = keel_hash_mix(frame->hash, keel_operand_meaning(value));
        /* Equal arguments are different references if they are written in different places. */
        if (instance->pass->recorder) {
            frame->hash = keel_hash_mix(frame->hash, (uintptr_t)value->origin.node);
        }
    }
}

const keel_yaml_node *keel_parameter_paths(const keel_parameter *parameter, size_t *count) {
    bool list = parameter->paths->form == KEEL_YAML_LIST;
    *count = list ? parameter->paths->count : 1;
    return list ? parameter->paths->items : parameter->paths;
}

bool keel_read_path(keel_pass *pass, keel_written text, keel_layer *layer) {
    const keel_yaml_node *node = text.node;
    layer->path_at = text;
    if (!keel_path_parse(node->text, &pass->scratch, &layer->path, node->where, pass->diag)) {
        pass->errors++;
        return false;
    }
    return (layer->path.count && layer->path.count <= KEEL_YAML_DEEPEST) ||
           KEEL_MISTAKE(pass, node->where, "a path has from 1 to %d steps", KEEL_YAML_DEEPEST);
}

static void put_at(keel_instance *instance, keel_written path, keel_written value) {
    keel_layer layer = {.value = value};
    if (!keel_read_path(instance->pass, path, &layer)) return;
    if (!keel_same(layer.path.steps[0].key, "with")) {
        keel_sketch_put(instance, &layer);
        return;
    }
    KEEL_REFUSE(instance->pass, path.node->where,
                "a path starts at a field; an inherited parameter is set by its own name");
}

static keel_written translated(keel_instance *instance, const keel_parameter *parameter) {
    keel_written key = parameter->argument;
    if (!keel_is_text(instance->pass, key, parameter->key->text)) return (keel_written){0};
    key = keel_decide(instance, key, parameter->key->text);
    if (!key.node) return key;
    keel_written bundle = {parameter->bundle, parameter->fallback.env};
    return (keel_written){keel_translate(instance, bundle, key.node), key.env};
}

static void apply_direct(keel_instance *instance, const keel_parameter *parameter) {
    keel_written value = parameter->argument;
    if (parameter->bundle && !keel_yaml_is_null(value.node))
        value = translated(instance, parameter);
    size_t count = 0;
    const keel_yaml_node *paths = keel_parameter_paths(parameter, &count);
    /* A wrong argument is one mistake, however many paths it has. */
    size_t errors = instance->pass->errors;
    for (size_t i = 0; value.node && i < count && instance->pass->errors == errors; i++) {
        put_at(instance, (keel_written){&paths[i], parameter->fallback.env}, value);
    }
}

static void report_option(keel_pass *pass, const keel_parameter *parameter,
                          const keel_yaml_node *name) {
    const keel_yaml_node *choices = parameter->choices;
    keel_guess guess = {.word = keel_literal_text(name)};
    keel_text options = {0};
    for (uint32_t i = 0; i < choices->count; i++) {
        const char *joint = i + 1 == choices->count ? " or " : ", ";
        keel_guess_offer(&guess, choices->pairs[i].key.text);
        keel_text_format(&options, "%s%s", i ? joint : "", choices->pairs[i].key.text);
    }
    KEEL_REFUSE(pass, name->where, "\"%s\" is %s, not \"%s\"%s", parameter->key->text,
                keel_text_get(&options), guess.word, keel_guess_hint(&guess));
    keel_text_free(&options);
}

static void apply_choice(keel_instance *instance, const keel_parameter *parameter) {
    if (!keel_is_text(instance->pass, parameter->argument, parameter->key->text)) return;
    const keel_yaml_node *name =
        keel_decide_option(instance, parameter->argument, parameter->key->text).node;
    if (!name) return;
    const keel_yaml_node *option = keel_yaml_get(parameter->choices, keel_literal_text(name));
    instance->partial |= !option;
    if (!option) report_option(instance->pass, parameter, name);
    const keel_env *env = parameter->fallback.env;
    for (uint32_t i = 0; option && option->form == KEEL_YAML_MAP && i < option->count; i++) {
        const keel_yaml_pair *pair = &option->pairs[i];
        put_at(instance, (keel_written){&pair->key, env}, (keel_written){&pair->value, env});
    }
}

void keel_apply_parameters(keel_instance *instance, const keel_action *at) {
    for (size_t i = 0; i < instance->frame.count; i++) {
        const keel_parameter *parameter = &instance->frame.parameters[i];
        if (parameter->applied_at != at || !parameter->argument.node) continue;
        if (parameter->form == KEEL_PARAMETER_DIRECT) apply_direct(instance, parameter);
        if (parameter->form == KEEL_PARAMETER_CHOICE) apply_choice(instance, parameter);
    }
}
