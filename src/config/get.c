/* Asking for one config or value from C. A call's arguments become the YAML that a file would have,
 * so they mean the same. */
#include "base/accents.h"
#include "config/resolver.h"

static keel_yaml_node made_plain(keel_arena *arena, const char *text) {
    keel_yaml_node node = keel_made_scalar(arena, text, NULL);
    node.style = KEEL_YAML_PLAIN;
    return node;
}

static keel_yaml_node made_value(keel_arena *arena, keel_value value) {
    if (value.type == KEEL_STRING)
        return keel_made_scalar(arena, value.text ? value.text : "", NULL);
    keel_text text = {0};
    keel_value_write(&text, value);
    keel_yaml_node node = made_plain(arena, keel_text_get(&text));
    keel_text_free(&text);
    if (*node.text != '[') return node;
    unsigned width = keel_value_width(value.type);
    keel_yaml_node *items = keel_arena_alloc(arena, width, sizeof *items);
    for (unsigned i = 0; i < width; i++) {
        items[i] = made_plain(arena, keel_number_text(value.v[i]).text);
    }
    return (keel_yaml_node){.form = KEEL_YAML_LIST, .count = width, .items = items};
}

/* One value of YAML, as typed on a command line. It lasts as long as `sheet`. */
static bool parse_value(keel_sheet *sheet, const char *label, const char *text,
                        keel_yaml_node *node, keel_diag *diag) {
    keel_value color;
    if (!*text || keel_color_parse(text, &color)) {
        *node = keel_made_scalar(&sheet->arena, text, NULL);
        return true;
    }
    keel_yaml *yaml = keel_yaml_parse(label, text, strlen(text), diag);
    if (!yaml) return false;
    KEEL_PUSH(sheet->held, yaml);
    if (!yaml->root) {
        return KEEL_FAIL(diag, KEEL_NOWHERE, "YAML reads \"%s\" as nothing; put quotes round it",
                         text);
    }
    *node = *yaml->root;
    return !yaml->flawed;
}

typedef struct {
    keel_kind *kind;
    const char *name;
    const keel_argument *arguments;
    size_t count;
    bool yaml; /* Each argument is a string of YAML. */
} question;

static bool make_argument(keel_sheet *sheet, const question *asked, size_t index,
                          keel_yaml_pair *pair, keel_diag *diag) {
    const keel_argument *argument = &asked->arguments[index];
    for (size_t i = 0; i < index; i++) {
        if (!keel_same(asked->arguments[i].name, argument->name)) continue;
        return KEEL_FAIL(diag, KEEL_NOWHERE, "the argument \"%s\" is given twice", argument->name);
    }
    pair->key.text = keel_arena_text(&sheet->arena, argument->name);
    if (asked->yaml && argument->value.type == KEEL_STRING) {
        const char *label = keel_arena_format(&sheet->arena, "--with %s", argument->name);
        return parse_value(sheet, label, argument->value.text, &pair->value, diag);
    }
    pair->value = made_value(&sheet->arena, argument->value);
    return true;
}

/* {use: name, with: {arguments}} */
static const keel_yaml_node *make_body(keel_sheet *sheet, const question *asked, keel_diag *diag) {
    keel_arena *arena = &sheet->arena;
    keel_yaml_pair *given = keel_arena_alloc(arena, asked->count, sizeof *given);
    keel_yaml_node with = {.form = KEEL_YAML_MAP, .count = (uint32_t)asked->count, .pairs = given};
    for (size_t i = 0; i < asked->count; i++) {
        if (!make_argument(sheet, asked, i, &given[i], diag)) return NULL;
        with.computed |= given[i].value.computed;
    }
    keel_yaml_pair words[] = {
        {{.text = "use"}, keel_made_scalar(arena, keel_composed(arena, asked->name), NULL)},
        {{.text = "with"}, with}};
    keel_yaml_node body = {.form = KEEL_YAML_MAP,
                           .computed = with.computed,
                           .count = KEEL_COUNT(words),
                           .pairs = keel_arena_copy(arena, words, sizeof words)};
    return keel_arena_copy(arena, &body, sizeof body);
}

/* Resolves a body that is in no project file, or in one that is not installed. */
static keel_resolved *resolve_in(keel_pass pass, keel_kind *kind, keel_env env,
                                 const keel_yaml_node *body) {
    keel_layer layer = {.value = {body, &env}};
    keel_request request = {.kind = kind, .layers = body ? &layer : NULL};
    if (body) request.where = body->where;
    keel_resolved *resolved =
        kind->fields_only ? keel_instantiate(&pass, &request) : keel_resolve(&pass, &request);
    keel_pass_tell(&pass, env.sheet);
    if (keel_pass_end(&pass)) return resolved;
    keel_release(resolved);
    return NULL;
}

static keel_resolved *resolve_alone(keel_configs *configs, keel_kind *kind, keel_sheet *sheet,
                                    const keel_yaml_node *body, keel_diag *diag) {
    keel_pass pass = keel_pass_begin(configs, diag);
    pass.from_c = true;
    return resolve_in(pass, kind, (keel_env){.sheet = sheet}, body);
}

static uint64_t question_key(const question *asked) {
    uint64_t arguments = asked->yaml;
    for (size_t i = 0; i < asked->count; i++) {
        const keel_argument *argument = &asked->arguments[i];
        arguments += keel_value_hash(keel_hash_text(0, argument->name), argument->value);
    }
    return keel_hash_mix(keel_definition_id(asked->kind, asked->name), arguments);
}

static void remember(keel_resolved *resolved, const question *asked) {
    keel_config *config = &resolved->config;
    if (!asked->count || asked->yaml || config->asked_as) return;
    keel_arena *arena = &resolved->arena;
    keel_argument *kept = keel_arena_copy(arena, asked->arguments, asked->count * sizeof *kept);
    for (size_t n = 0; n < asked->count; n++) {
        keel_argument *at = &kept[n];
        at->name = keel_arena_text(arena, at->name);
        if (at->value.type == KEEL_STRING) at->value.text = keel_arena_text(arena, at->value.text);
    }
    config->asked_as = keel_arena_text(arena, asked->name);
    config->arguments = kept;
    config->argument_count = asked->count;
}

void keel_configs_visit_asked(keel_configs *configs,
                              void (*visit)(void *user, const keel_config *config), void *user) {
    for (size_t i = 0; i < configs->cache.count; i++) {
        const keel_resolved *resolved = configs->cache.entries[i].value;
        if (resolved->config.asked_as) visit(user, &resolved->config);
    }
}

bool keel_arguments_check(const keel_argument *arguments, size_t count, const char *call,
                          keel_diag *diag) {
    for (size_t i = 0; i < count; i++) {
        if (!arguments || !arguments[i].name)
            return KEEL_FAIL(diag, KEEL_NOWHERE, "%s was given an argument with no name", call);
        if (!keel_value_is_sound(arguments[i].value))
            return KEEL_FAIL(diag, KEEL_NOWHERE, "%s was given no valid value for \"%s\"", call,
                             arguments[i].name);
    }
    return true;
}

static const keel_config *answer(keel_configs *configs, const question *asked, keel_diag *diag) {
    if (!asked->kind) return NULL;
    uint64_t key = question_key(asked);
    keel_resolved *resolved = keel_retain(keel_map_get(&configs->cache, &key, sizeof key));
    if (resolved) return &resolved->config;
    keel_sheet *sheet = keel_sheet_create("");
    const keel_yaml_node *body = make_body(sheet, asked, diag);
    if (body) resolved = resolve_alone(configs, asked->kind, sheet, body, diag);
    keel_release(sheet);
    if (!resolved) return NULL;
    remember(resolved, asked);
    keel_cache_put(&configs->cache, key, resolved);
    return &resolved->config;
}

static keel_kind *loaded_kind(const keel_configs *configs, const char *kind, const char *name,
                              keel_diag *diag) {
    if (configs->loaded && name) return keel_kind_require(configs, kind, KEEL_NOWHERE, diag);
    keel_report(diag, KEEL_ERROR, KEEL_NOWHERE, "%s",
                name ? "call keel_configs_load before asking for a config"
                     : "a config is asked for by its name, not by NULL");
    return NULL;
}

const keel_config *keel_configs_get(keel_configs *configs, const char *kind, const char *name,
                                    const keel_argument *arguments, size_t argument_count,
                                    keel_diag *diag) {
    if (!keel_arguments_check(arguments, argument_count, __func__, diag)) return NULL;
    question asked = {loaded_kind(configs, kind, name, diag), name, arguments, argument_count,
                      false};
    return answer(configs, &asked, diag);
}

const keel_config *keel_configs_get_yaml(keel_configs *configs, const char *kind, const char *name,
                                         const keel_argument *arguments, size_t argument_count,
                                         keel_diag *diag) {
    question asked = {loaded_kind(configs, kind, name, diag), name, arguments, argument_count,
                      true};
    return answer(configs, &asked, diag);
}

static const keel_locals *locals_of(const keel_configs *configs, const char *kind,
                                    const char *name) {
    for (size_t i = 0; name && i < configs->sheets.count; i++) {
        const keel_sheet *sheet = configs->sheets.entries[i].value;
        for (size_t k = 0; k < sheet->definitions.count; k++) {
            const keel_config_site *owner = sheet->definitions.items[k]->site.owner;
            if (owner && keel_same(owner->name, name) && keel_same(owner->kind->name, kind))
                return sheet->definitions.items[k]->locals;
        }
    }
    return NULL;
}

const keel_config *keel_configs_resolve(keel_configs *configs, keel_loose_body body,
                                        keel_diag *diag) {
    keel_kind *kind = loaded_kind(configs, body.kind, body.yaml, diag);
    keel_env env = {.sheet = keel_sheet_create(""),
                    .locals = locals_of(configs, body.owner_kind, body.owner_name)};
    keel_yaml_node parsed;
    keel_resolved *resolved = NULL;
    if (kind && parse_value(env.sheet, "", body.yaml, &parsed, diag)) {
        resolved = resolve_in(keel_pass_begin(configs, diag), kind, env,
                              keel_arena_copy(&env.sheet->arena, &parsed, sizeof parsed));
    }
    keel_release(env.sheet);
    return resolved ? &resolved->config : NULL;
}

const keel_config *keel_configs_read(keel_configs *configs, const char *path, const keel_type *type,
                                     const char *what, keel_diag *diag) {
    return keel_configs_read_as(configs, path, (keel_stand_in){0}, type, what, diag);
}

const keel_config *keel_configs_read_as(keel_configs *configs, const char *path, keel_stand_in body,
                                        const keel_type *type, const char *what, keel_diag *diag) {
    bool exists = keel_vfs_exists(configs->vfs, path, KEEL_NOWHERE, NULL);
    keel_sheet *sheet = exists ? keel_sheet_read(configs, path) : keel_sheet_create(path);
    keel_kind *kind = keel_kind_create(&(keel_kind_desc){.name = what, .type = type});
    kind->fields_only = true;
    if (body.root) KEEL_PUSH(sheet->held, keel_retain(body.owner));
    if (!body.root && sheet->yaml) body.root = sheet->yaml->root;
    keel_resolved *resolved = resolve_alone(configs, kind, sheet, body.root, diag);
    keel_release(kind);
    keel_release(sheet);
    return resolved ? &resolved->config : NULL;
}

/* There are no scopes, so an expression can only be one of constants. */
static bool read_constant(keel_sheet *sheet, const keel_field *field, const keel_yaml_node *node,
                          keel_value *value, keel_diag *diag) {
    if (!node->computed) return keel_read_literal(field, node, value, diag);
    keel_configs none = {0};
    keel_pass pass = keel_pass_begin(&none, diag);
    keel_kind kind = {.fields_only = true};
    keel_instance instance = {.pass = &pass, .request = &(keel_request){.kind = &kind}};
    keel_leaf leaf = {0};
    keel_leaf_write(&instance, field, &leaf, (keel_written){node, &(keel_env){.sheet = sheet}});
    *value = keel_leaf_join(&instance, field, &leaf, node->where).value;
    if (value->type == KEEL_STRING) value->text = keel_arena_text(&sheet->arena, value->text);
    if (!keel_pass_end(&pass)) return false;
    return value->type != KEEL_NONE ||
           KEEL_FAIL(diag, node->where, "an expression here must be finite, and read no names");
}

bool keel_value_from_yaml(const char *name, const char *yaml, keel_value_type want,
                          keel_arena *arena, keel_value *value, keel_diag *diag) {
    keel_sheet *sheet = keel_sheet_create("");
    keel_field field = keel_value_field(name, want);
    keel_yaml_node node;
    bool read = parse_value(sheet, keel_arena_format(arena, "--set %s", name), yaml, &node, diag) &&
                read_constant(sheet, &field, &node, value, diag);
    if (read && value->type == KEEL_STRING) value->text = keel_arena_text(arena, value->text);
    keel_release(sheet);
    return read;
}
