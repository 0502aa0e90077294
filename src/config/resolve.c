/* Resolving each definition and request once, and stopping those that would never end. */
#include "config/resolver.h"

/* A level of nesting takes up to four: its request and its `use`, and those of the base. */
enum { DEEPEST_RECURSION = 4 * KEEL_DEEPEST_CONFIG };

static void mark_endless(keel_pass *pass, size_t first) {
    for (size_t i = first; i < pass->chain.count; i++) {
        pass->chain.items[i]->endless_in = pass->number;
    }
}

bool keel_pass_descend(keel_pass *pass, keel_location where) {
    if (pass->depth < DEEPEST_RECURSION) {
        pass->depth++;
        return true;
    }
    mark_endless(pass, 0);
    return KEEL_MISTAKE(pass, where, "configs use or hold one another more than %d deep here",
                        KEEL_DEEPEST_CONFIG);
}

static void report_ring(keel_pass *pass, const keel_definition *again, keel_location where) {
    size_t first = 0;
    while (pass->chain.items[first] != again) first++;
    keel_text chain = {0};
    for (size_t i = first; i < pass->chain.count; i++) {
        keel_text_format(&chain, "%s -> ", pass->chain.items[i]->site.name);
    }
    KEEL_REFUSE(pass, where, "the %s \"%s\" uses itself: %s%s", again->kind->desc.name,
                again->site.name, keel_text_get(&chain), again->site.name);
    keel_text_free(&chain);
    mark_endless(pass, first);
}

keel_env *keel_definition_env(keel_pass *pass, keel_definition *definition) {
    keel_env *env = KEEL_SCRATCH(pass, keel_env);
    env->sheet = definition->sheet;
    env->holder = definition;
    env->locals = definition->locals;
    return env;
}

keel_resolved *keel_resolve_body(keel_pass *pass, keel_definition *definition) {
    const keel_config_site *site = &definition->site;
    keel_layer layer = {.value = {site->body, keel_definition_env(pass, definition)}};
    keel_request request = {.kind = definition->kind,
                            .layers = &layer,
                            .name = site->name,
                            .where = site->key ? site->key->where : site->body->where};
    KEEL_PUSH(pass->chain, definition);
    definition->resolving = true;
    keel_resolved *resolved = keel_instantiate(pass, &request);
    definition->resolving = false;
    pass->chain.count--;
    return resolved;
}

/* A config with picks remembers the nodes that it came from, so it cannot outlast its file. */
static bool is_same(const keel_resolved *a, const keel_resolved *b) {
    return a && b && !a->flawed_in && !b->flawed_in && !a->any_picks &&
           a->config.hash == b->config.hash && a->places == b->places && a->options == b->options;
}

/* A mistake must be told to each pass, so a flawed config serves only the pass that made it. */
static bool is_current(const keel_pass *pass, const keel_resolved *resolved) {
    return resolved && (!resolved->flawed_in || resolved->flawed_in == pass->number);
}

static void keep_config(keel_pass *pass, keel_definition *definition, keel_resolved *resolved) {
    keel_resolved *previous = keel_reload_previous(pass->configs, definition);
    if (is_same(previous, resolved)) {
        keel_release(resolved);
        resolved = keel_retain(previous);
    }
    keel_release(definition->resolved);
    definition->resolved = resolved;
    if (definition->sheet->installed) return;
    keel_retain(definition->sheet);
    KEEL_PUSH(pass->strays, definition);
}

keel_resolved *keel_resolve_definition(keel_pass *pass, keel_definition *definition,
                                       keel_location used_at) {
    if (definition->endless_in != pass->number) {
        if (definition->resolving) {
            report_ring(pass, definition, used_at);
        } else if (!is_current(pass, definition->resolved)) {
            keep_config(pass, definition, keel_resolve_body(pass, definition));
        }
    }
    keel_resolved *resolved = definition->endless_in == pass->number ? NULL : definition->resolved;
    if (!resolved || resolved->flawed_in) {
        pass->errors++;
    } else if (!pass->chain.count && definition->sheet->resource) {
        definition->sheet->pinned |= pass->from_c;
    }
    return resolved;
}

/* A request that is only a `use`, and perhaps a `with`, with no expression in either. */
typedef struct {
    keel_written use;
    const keel_yaml_node *with;
} reference;

static bool as_reference(const keel_request *request, reference *found) {
    const keel_layer *layer = request->layers;
    if (!layer || layer->next || layer->path.count || request->name) return false;
    const keel_yaml_node *body = layer->value.node, *use = body, *with = NULL;
    if (body->computed || body->broken || request->kind->fields_only) return false;
    if (body->form == KEEL_YAML_MAP) {
        use = keel_yaml_get(body, "use");
        with = keel_yaml_get(body, "with");
        if (!use || body->count != 1U + (with != NULL)) return false;
        if (with && with->form != KEEL_YAML_MAP) return false;
    }
    *found = (reference){{use, layer->value.env}, with && with->count ? with : NULL};
    return use->form == KEEL_YAML_SCALAR && !use->broken && *use->text && !keel_yaml_is_null(use);
}

/* Equal wherever the reference is written, and whatever the order of its arguments. */
static uint64_t reference_key(const keel_kind *kind, keel_target target, reference found) {
    uint64_t arguments = 0;
    for (uint32_t i = 0; found.with && i < found.with->count; i++) {
        const keel_yaml_pair *pair = &found.with->pairs[i];
        arguments += keel_hash_text(keel_content_hash(&pair->value), pair->key.text);
    }
    uint64_t key = keel_hash_mix(keel_hash_mix((uintptr_t)kind, (uintptr_t)target.definition),
                                 keel_hash_text(arguments, target.asset));
    if (!found.with || !found.use.env->locals) return key;
    key = keel_hash_mix(key, (uintptr_t)found.use.env->locals);
    return keel_hash_mix(key, (uintptr_t)found.use.env->holder);
}

static keel_resolved *cached(keel_pass *pass, uint64_t key) {
    keel_resolved *resolved = keel_map_get(pass->cache, &key, sizeof key);
    if (!is_current(pass, resolved)) return NULL;
    pass->errors += resolved->flawed_in != 0;
    return keel_retain(resolved);
}

static keel_resolved *resolve_in_place(keel_pass *pass, const keel_request *request) {
    uint64_t key = keel_request_key(request) + keel_is_explaining(pass);
    keel_resolved *resolved = cached(pass, key);
    if (resolved) return resolved;
    resolved = keel_instantiate(pass, request);
    if (resolved) keel_cache_put(pass->cache, key, resolved);
    return resolved;
}

keel_resolved *keel_resolve(keel_pass *pass, const keel_request *request) {
    reference found;
    if (request->answer_count || keel_is_explaining(pass) || !as_reference(request, &found)) {
        return resolve_in_place(pass, request);
    }
    keel_target target = keel_follow(pass, request->kind, found.use);
    bool may_name_local = found.with || (target.definition && target.definition->locals);
    if (may_name_local && keel_has_varying_locals(found.use.env))
        return resolve_in_place(pass, request);
    if (target.definition && !found.with) {
        return keel_retain(keel_resolve_definition(pass, target.definition, found.use.node->where));
    }
    /* Mistakes and references are wanted at each place where they are written. */
    if ((!target.definition && !target.asset) || pass->recorder) {
        return resolve_in_place(pass, request);
    }
    uint64_t key = reference_key(request->kind, target, found);
    keel_resolved *resolved = cached(pass, key);
    if (resolved) return resolved;
    resolved = resolve_in_place(pass, request);
    if (resolved && !resolved->flawed_in) keel_cache_put(pass->cache, key, resolved);
    return resolved;
}
