#include "config/explain.h"

#include "config/resolver.h"

static const keel_config_site *find_local(const keel_kind *kind, const char *name,
                                          const keel_config_site *owner) {
    const keel_sheet *sheet = ((const keel_definition *)owner)->sheet;
    for (size_t i = 0; i < sheet->definitions.count; i++) {
        const keel_definition *local = sheet->definitions.items[i];
        if (local->kind == kind && local->site.owner == owner && keel_same(local->site.name, name))
            return &local->site;
    }
    return NULL;
}

static const keel_config_site *find_resource(keel_configs *configs, const keel_kind *kind,
                                             const char *path) {
    if (!keel_is_resource_path(path)) return NULL;
    keel_release(keel_configs_get(configs, kind->desc.name, path, NULL, 0, NULL));
    keel_sheet *sheet = keel_map_get_text(&configs->sheets, path);
    const keel_definition *own =
        sheet && sheet->definitions.count ? sheet->definitions.items[0] : NULL;
    return own && own->kind == kind ? &own->site : NULL;
}

const keel_config_site *keel_configs_find_site(keel_configs *configs, const char *kind_name,
                                               const char *name, const keel_config_site *owner,
                                               keel_diag *diag) {
    const keel_kind *kind = keel_kind_require(configs, kind_name, KEEL_NOWHERE, diag);
    if (!kind) return NULL;
    const keel_definition *global = owner ? NULL : keel_map_get_text(&kind->names, name);
    if (global) return &global->site;
    const keel_config_site *site =
        owner ? find_local(kind, name, owner) : find_resource(configs, kind, name);
    if (site) return site;
    keel_guess guess = {.word = name};
    for (size_t i = 0; !owner && i < kind->names.count; i++)
        keel_guess_offer(&guess, kind->names.entries[i].key);
    keel_report(diag, KEEL_ERROR, KEEL_NOWHERE, "there is no %s%s \"%s\"%s", owner ? "local " : "",
                kind_name, name, keel_guess_hint(&guess));
    return NULL;
}

/* A node that the resolver made up lasts only as long as its pass. */
static const keel_yaml_node *keep_node(keel_arena *arena, const keel_yaml_node *node) {
    if (!node || !node->made) return node;
    keel_yaml_node *kept = keel_arena_copy(arena, node, sizeof *node);
    kept->text = keel_arena_text(arena, node->text);
    return kept;
}

const keel_lineage *keel_trace_lineage(const keel_instance *instance, keel_arena *arena) {
    const keel_frame *frame = &instance->frame;
    keel_declared *parameters = keel_arena_alloc(arena, frame->count, sizeof *parameters);
    for (size_t i = 0; i < frame->count; i++) {
        const keel_parameter *parameter = &frame->parameters[i];
        parameters[i] = (keel_declared){(const keel_yaml_pair *)parameter->key,
                                        keep_node(arena, parameter->argument.node)};
    }
    keel_lineage lineage = {.use = keep_node(arena, instance->use),
                            .base = instance->base ? &instance->base->site : NULL,
                            .doc = instance->doc,
                            .parameters = parameters,
                            .parameter_count = frame->count};
    return keel_arena_copy(arena, &lineage, sizeof lineage);
}

/* A local config is itself the holder, since its own name must still mean the global one. */
static const keel_definition *holder_for(const keel_definition *definition, keel_sheet *sheet,
                                         const keel_yaml_node *body) {
    if (definition->locals) return definition;
    keel_definition *copy = keel_arena_alloc(&sheet->arena, 1, sizeof *copy);
    *copy = (keel_definition){definition->site, definition->kind, sheet, .id = definition->id};
    copy->site.body = body;
    return copy;
}

const keel_config *keel_configs_explain(keel_configs *configs, const keel_config_site *site,
                                        const keel_yaml *yaml, const keel_yaml_node *body) {
    const keel_definition *definition = (const keel_definition *)site;
    keel_sheet *sheet = keel_sheet_create(definition->sheet->path);
    sheet->yaml = keel_retain(yaml);
    KEEL_PUSH(sheet->held, keel_retain(definition->sheet));
    keel_map cache = {0};
    keel_pass pass = keel_pass_begin(configs, NULL);
    pass.cache = &cache;
    pass.explains = true;
    keel_env env = {.sheet = sheet,
                    .holder = holder_for(definition, sheet, body),
                    .locals = definition->locals};
    keel_layer layer = {.value = {body, &env}};
    keel_request request = {
        .kind = definition->kind, .layers = &layer, .name = site->name, .where = body->where};
    keel_resolved *resolved = keel_instantiate(&pass, &request);
    keel_cache_free(&cache);
    keel_pass_end(&pass);
    keel_release(sheet);
    return resolved ? &resolved->config : NULL;
}

const keel_yaml *keel_configs_file(const keel_configs *configs, const char *path) {
    const keel_sheet *sheet = keel_map_get_text(&configs->sheets, path);
    return sheet ? sheet->yaml : NULL;
}
