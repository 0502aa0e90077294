/* Checking what a definition says but does not use as it stands: the paths of its parameters, the
 * options it does not choose, and values that it goes on to replace. Each is resolved for its
 * mistakes and kept for a later room to check its symbols and assets. */
#include "config/resolver.h"

/* The definition depends on what its trials read, and means something else if they change. One
 * that is not whole only probes paths. */
static void take_result(keel_instance *instance, keel_resolved *result, bool whole) {
    if (!result) return;
    keel_add_needs(instance->pass, result);
    instance->options = keel_hash_mix(instance->options, result->config.hash);
    if (whole) {
        KEEL_PUSH(instance->trials, &result->config);
        keel_hold(instance->pass, result);
    } else {
        keel_release(result);
    }
}

/* Resolves the instance's request with `more` after its own layers. */
static void try_layers(keel_instance *instance, keel_layer *more) {
    keel_pass *pass = instance->pass;
    keel_layer *first = NULL, **link = &first;
    for (const keel_layer *layer = instance->request->layers; layer; layer = layer->next) {
        *link = keel_arena_copy(&pass->scratch, layer, sizeof *layer);
        link = &(*link)->next;
    }
    *link = more;
    keel_request request = *instance->request;
    request.layers = first;
    request.trial = true;
    take_result(instance, keel_instantiate(pass, &request), more->value.node != NULL);
}

static void try_options(keel_instance *instance, const keel_parameter *parameter) {
    const keel_env *env = parameter->fallback.env;
    keel_step steps[] = {{.key = "with"}, {.key = parameter->key->text}};
    for (uint32_t i = 0; i < parameter->choices->count; i++) {
        const keel_yaml_node *key = &parameter->choices->pairs[i].key;
        keel_yaml_node name = keel_made_scalar(&instance->pass->scratch, key->text, key);
        keel_layer argument = {
            .value = {&name, env}, .path = {steps, 2}, .path_at = {parameter->key, env}};
        try_layers(instance, &argument);
    }
}

/* Appends a layer with no value for each of its paths. */
static keel_layer **add_probes(keel_instance *instance, const keel_parameter *parameter,
                               keel_layer **link) {
    const keel_env *env = parameter->fallback.env;
    size_t count = 0;
    const keel_yaml_node *paths = keel_parameter_paths(parameter, &count);
    for (size_t i = 0; i < count; i++) {
        keel_layer *probe = KEEL_SCRATCH(instance->pass, keel_layer);
        if (!keel_read_path(instance->pass, (keel_written){&paths[i], env}, probe)) continue;
        *link = probe;
        link = &probe->next;
    }
    if (parameter->bundle) keel_translate(instance, (keel_written){parameter->bundle, env}, NULL);
    return link;
}

void keel_try_parameters(keel_instance *instance) {
    keel_layer *probes = NULL, **link = &probes;
    for (size_t i = 0; i < instance->frame.count; i++) {
        const keel_parameter *parameter = &instance->frame.parameters[i];
        if (!keel_is_under_check(instance->pass, parameter->fallback.env)) continue;
        if (parameter->form == KEEL_PARAMETER_CHOICE) try_options(instance, parameter);
        if (parameter->form == KEEL_PARAMETER_DIRECT) link = add_probes(instance, parameter, link);
    }
    if (probes) try_layers(instance, probes);
}

void keel_try_replaced(keel_instance *instance, const keel_sketch *sketch) {
    if (sketch->form == KEEL_SKETCH_LEAF || instance->request->trial) return;
    if (sketch->form != KEEL_SKETCH_CONFIG) {
        for (const keel_sketch *item = sketch->items.first; item; item = item->next) {
            keel_try_replaced(instance, item);
        }
        return;
    }
    for (const keel_layer *layer = sketch->layers.first; layer; layer = layer->next) {
        if (!layer->value.node || !keel_is_under_check(instance->pass, layer->value.env)) continue;
        keel_request request = keel_sketch_request(instance, sketch);
        take_result(instance, keel_resolve(instance->pass, &request), true);
        return;
    }
}
