/* project/create: a config that is empty, derived from another, or a copy. */
#include "editor/browse/browse.h"

#include "base/diag.h"
#include "editor/drafts/drafts.h"
#include "reflect/value.h"
#include "vfs/path.h"

typedef struct {
    keel_exchange *exchange;
    const keel_kind_desc *kind;
    const char *name, *use, *file; /* The last two may be NULL. */
    const keel_config_site *owner; /* Of a local config. */
    const keel_config_site *original;
    json_t *fields;      /* Texts by field, or NULL. */
    keel_yaml_node body; /* Unless it is a copy. */
    bool is_resource;
} request;

static bool read_kind(request *ask, const char *name) {
    const keel_configs *configs = keel_editor_project(ask->exchange->editor)->configs;
    keel_guess guess = {.word = name};
    for (size_t i = 0; (ask->kind = keel_configs_kind(configs, i)); i++) {
        if (keel_same(ask->kind->name, name)) return true;
        keel_guess_offer(&guess, ask->kind->name);
    }
    return KEEL_FAIL(&ask->exchange->diag, KEEL_NOWHERE, "there is no kind \"%s\"%s", name,
                     keel_guess_hint(&guess));
}

static bool read_config(keel_exchange *exchange, const char *key, const keel_config_site **site) {
    json_t *subject = NULL;
    keel_named named;
    if (!keel_in_object(exchange, key, KEEL_OPTIONAL, &subject)) return false;
    if (!subject) return true;
    if (!keel_browse_find(exchange, subject, &named)) return false;
    *site = named.site;
    return named.site ||
           KEEL_FAIL(&exchange->diag, KEEL_NOWHERE, "\"%s\" is not a config", named.path);
}

static bool read_path(keel_exchange *exchange, const char **path) {
    char *normal = keel_file_path_normalize(*path);
    if (!normal) {
        return KEEL_FAIL(&exchange->diag, KEEL_NOWHERE, "\"%s\" is not a path inside the project",
                         *path);
    }
    *path = keel_arena_text(&exchange->arena, normal);
    free(normal);
    return true;
}

static keel_yaml_pair text_pair(const char *key, const char *text) {
    return (keel_yaml_pair){{.text = key}, {.style = KEEL_YAML_DOUBLE_QUOTED, .text = text}};
}

static bool read_body(request *ask) {
    keel_yaml_pair *pairs =
        keel_arena_alloc(&ask->exchange->arena, json_object_size(ask->fields) + 2, sizeof *pairs);
    uint32_t count = 0;
    if (ask->is_resource) pairs[count++] = text_pair("kind", ask->kind->name);
    if (ask->use) pairs[count++] = text_pair("use", ask->use);
    const char *key;
    json_t *value;
    json_object_foreach(ask->fields, key, value) {
        size_t offset;
        if (!json_is_string(value) || !keel_type_find(ask->kind->type, key, &offset)) {
            return KEEL_FAIL(&ask->exchange->diag, KEEL_NOWHERE,
                             "\"%s\" must be a field of the kind, and be given a text", key);
        }
        pairs[count++] = text_pair(key, json_string_value(value));
    }
    ask->body = (keel_yaml_node){
        .form = KEEL_YAML_MAP, .style = KEEL_YAML_BLOCK, .count = count, .pairs = pairs};
    return true;
}

static bool read_request(request *ask) {
    keel_exchange *exchange = ask->exchange;
    const char *kind = NULL;
    if (!keel_in_text(exchange, "name", KEEL_NEEDED, &ask->name) ||
        !keel_in_text(exchange, "use", KEEL_OPTIONAL, &ask->use) ||
        !keel_in_text(exchange, "file", KEEL_OPTIONAL, &ask->file) ||
        !keel_in_object(exchange, "fields", KEEL_OPTIONAL, &ask->fields) ||
        !read_config(exchange, "owner", &ask->owner) ||
        !read_config(exchange, "copy", &ask->original) ||
        !keel_in_text(exchange, "kind", ask->original ? KEEL_OPTIONAL : KEEL_NEEDED, &kind)) {
        return false;
    }
    if (ask->original && (kind || ask->use || ask->fields || ask->owner || ask->file)) {
        return KEEL_FAIL(&exchange->diag, KEEL_NOWHERE,
                         "a copy goes beside its original, so it takes only a name");
    }
    if (ask->original) ask->owner = ask->original->owner;
    ask->is_resource =
        ask->original ? !ask->original->key : !ask->owner && keel_is_yaml_path(ask->name);
    if (ask->file && (ask->owner || ask->is_resource))
        return KEEL_FAIL(&exchange->diag, KEEL_NOWHERE, "only a global config takes a \"file\"");
    return read_kind(ask, ask->original ? ask->original->kind->name : kind) &&
           (!ask->file || read_path(exchange, &ask->file)) &&
           (!ask->is_resource || read_path(exchange, &ask->name)) && read_body(ask);
}

/* What the configs that are there say about a new one: its rival, and its likeliest neighbour. */
typedef struct {
    const request *ask;
    const keel_config_site *rival, *neighbour;
    size_t likeness;
} census;

static size_t likeness(const request *ask, const char *name) {
    if (keel_same(name, ask->use)) return SIZE_MAX;
    size_t shared = 1;
    for (size_t i = 0; name[i] && name[i] == ask->name[i]; i++) shared += name[i] == '/';
    return shared;
}

static void count_site(void *user, const keel_config_site *site) {
    census *all = user;
    if (site->kind != all->ask->kind || site->owner != all->ask->owner || !site->key) return;
    if (keel_same(site->name, all->ask->name)) all->rival = site;
    size_t like = likeness(all->ask, site->name);
    if (like <= all->likeness ||
        keel_drafts_why_read_only(all->ask->exchange->editor, site->yaml->source->path)) {
        return;
    }
    all->neighbour = site;
    all->likeness = like;
}

static const char *choose_file(const request *ask, const keel_config_site *neighbour) {
    keel_exchange *exchange = ask->exchange;
    if (ask->owner) return ask->owner->yaml->source->path;
    if (ask->original) {
        const char *own = ask->original->yaml->source->path;
        if (!keel_drafts_why_read_only(exchange->editor, own)) return own;
    }
    if (neighbour) return neighbour->yaml->source->path;
    return keel_arena_format(&exchange->arena, "config/%s.yaml", ask->kind->name);
}

static bool place_named(request *ask) {
    keel_exchange *exchange = ask->exchange;
    keel_diag *diag = &exchange->diag;
    if (!*ask->name || *ask->name == '=')
        return KEEL_FAIL(diag, KEEL_NOWHERE, "a config's name cannot be empty or start with \"=\"");
    if (ask->owner && !ask->original && !ask->owner->kind->has_locals) {
        return KEEL_FAIL(diag, KEEL_NOWHERE, "the %s \"%s\" cannot have local configs",
                         ask->owner->kind->name, ask->owner->name);
    }
    if (ask->file && !keel_is_managed_path(ask->file)) {
        return KEEL_FAIL(diag, KEEL_NOWHERE,
                         "a named config goes in a YAML file under config/, as in config/%s.yaml",
                         ask->kind->name);
    }
    census all = {.ask = ask};
    keel_configs_visit_sites(keel_editor_project(exchange->editor)->configs, count_site, &all);
    if (all.rival) {
        return KEEL_FAIL(diag, all.rival->key->where, "the %s \"%s\" is defined already",
                         ask->kind->name, ask->name);
    }
    if (!ask->file) ask->file = keel_arena_text(&exchange->arena, choose_file(ask, all.neighbour));
    return true;
}

static bool place_resource(request *ask) {
    keel_diag *diag = &ask->exchange->diag;
    ask->file = ask->name;
    if (!keel_is_resource_path(ask->name) || *ask->name == '=') {
        return KEEL_FAIL(diag, KEEL_NOWHERE,
                         "a config in a file of its own needs a path outside config/ that ends in "
                         "\".yaml\"");
    }
    if (ask->original &&
        keel_has_extension(ask->name, ".json") != keel_has_extension(ask->original->name, ".json"))
        return KEEL_FAIL(diag, KEEL_NOWHERE, "a copy must have the extension of its original");
    const keel_vfs *vfs = keel_editor_project(ask->exchange->editor)->vfs;
    return !keel_vfs_exists(vfs, ask->name, KEEL_NOWHERE, NULL) ||
           KEEL_FAIL(diag, KEEL_NOWHERE, "there is a file \"%s\" already", ask->name);
}

/* Nothing uses a new resource config yet, so the reload would not look at its base. */
static bool has_base(const request *ask, keel_diag *diag) {
    if (!ask->use) return true;
    const keel_config *base = keel_configs_get(keel_editor_project(ask->exchange->editor)->configs,
                                               ask->kind->name, ask->use, NULL, 0, diag);
    keel_release(base);
    return base != NULL;
}

static keel_yaml *write_resource(const request *ask, keel_diag *diag) {
    if (ask->original) return keel_drafts_read(ask->exchange->editor, ask->original->name, diag);
    keel_yaml *yaml = has_base(ask, diag) ? keel_yaml_parse(ask->file, "", 0, diag) : NULL;
    for (size_t i = 0; yaml && i < ask->body.count; i++) {
        const keel_yaml_pair *pair = &ask->body.pairs[i];
        keel_yaml *longer = keel_edit_add(yaml, (keel_path){&(keel_step){.key = pair->key.text}, 1},
                                          &pair->value, diag);
        keel_release(yaml);
        yaml = longer;
    }
    return yaml;
}

/* Takes over `yaml`. An owner that is only a name is first written out as {use: name}. */
static keel_yaml *open_owner(keel_yaml *yaml, const keel_config_site *owner, keel_path path,
                             keel_diag *diag) {
    if (!owner || owner->body->form != KEEL_YAML_SCALAR) return yaml;
    keel_yaml_pair base = {.key = {.text = "use"}, .value = *owner->body};
    keel_yaml_node body = {.form = KEEL_YAML_MAP, .count = 1, .pairs = &base};
    keel_yaml *edited = keel_edit_set(yaml, path, &body, diag);
    keel_release(yaml);
    return edited;
}

/* Takes over `yaml`. */
static keel_yaml *add_entry(const request *ask, keel_yaml *yaml, keel_diag *diag) {
    keel_steps steps = ask->owner ? keel_browse_steps(ask->owner) : (keel_steps){0};
    yaml = open_owner(yaml, ask->owner, keel_steps_path(steps), diag);
    if (ask->owner) KEEL_PUSH(steps, (keel_step){.key = "local"});
    KEEL_PUSH(steps, (keel_step){.key = ask->kind->name});
    KEEL_PUSH(steps, (keel_step){.key = ask->name});
    const keel_yaml_node *body = ask->original ? ask->original->body : &ask->body;
    keel_yaml *edited = yaml ? keel_edit_add(yaml, keel_steps_path(steps), body, diag) : NULL;
    keel_release(yaml);
    KEEL_ARRAY_FREE(steps);
    return edited;
}

static keel_yaml *write_named(const request *ask, keel_diag *diag) {
    keel_editor *editor = ask->exchange->editor;
    keel_yaml *yaml =
        keel_vfs_exists(keel_editor_project(editor)->vfs, ask->file, KEEL_NOWHERE, NULL)
            ? keel_drafts_read(editor, ask->file, diag)
            : keel_yaml_parse(ask->file, "", 0, diag);
    if (!yaml) return NULL;
    if (!ask->original || !keel_same(ask->file, ask->original->yaml->source->path))
        return add_entry(ask, yaml, diag);
    keel_steps steps = keel_browse_steps(ask->original);
    keel_yaml *edited = keel_entry_copy(yaml, keel_steps_path(steps), ask->name, diag);
    keel_release(yaml);
    KEEL_ARRAY_FREE(steps);
    return edited;
}

json_t *keel_browse_create(keel_exchange *exchange) {
    request ask = {.exchange = exchange};
    if (!read_request(&ask) || !(ask.is_resource ? place_resource : place_named)(&ask) ||
        !keel_browse_may_write(exchange, ask.file)) {
        return NULL;
    }
    keel_yaml *edited = (ask.is_resource ? write_resource : write_named)(&ask, &exchange->diag);
    if (!edited) return NULL;
    json_t *subject = keel_browse_subject(
        &(keel_config_site){.kind = ask.kind, .name = ask.name, .owner = ask.owner});
    keel_draft_change change = {
        .label = keel_arena_format(&exchange->arena, "Create %s", ask.name),
        .edits = &(keel_draft_edit){ask.file, edited->source, .creates = ask.is_resource},
        .count = 1};
    bool done = keel_drafts_apply(exchange->editor, &change, &exchange->diag);
    keel_release(edited);
    if (done) return json_pack("{s:o}", "subject", subject);
    json_decref(subject);
    return NULL;
}
