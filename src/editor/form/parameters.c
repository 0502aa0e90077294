/* Declaring and renaming parameters, and exposing fields as direct ones. */
#include "config/edit.h"
#include "editor/browse/browse.h"
#include "editor/form/routes.h"
#include "editor/form/values.h"
#include "editor/form/writing.h"

/* Declarations are shallow but for the bodies in choices, and YAML has a limit of its own. */
enum { DEEPEST_DECLARATION = 64 };

json_t *keel_json_declaration(const keel_yaml_node *written) {
    json_t *declaration = keel_json_yaml(written);
    if (!json_is_object(declaration)) return json_pack("{so}", "default", declaration);
    json_t *paths = json_object_get(declaration, "paths");
    if (json_is_string(paths)) json_object_set_new(declaration, "paths", json_pack("[O]", paths));
    return declaration;
}

static keel_path below(keel_form_job *job, keel_path path, const char *key) {
    return keel_path_with(job->arena, path, (keel_step){.key = key});
}

static const keel_yaml_node *written_at(const keel_form_job *job, keel_path path) {
    return keel_yaml_follow(job->yaml->root, path);
}

static bool has_parameters(keel_form_job *job, const keel_spot *spot) {
    return (spot->form == KEEL_SPOT_CONFIG && !spot->parameter) ||
           KEEL_FORM_FAIL(job, "only a config has parameters, and \"%s\" is not one",
                          keel_spot_label(job, spot));
}

/* Sets `path` to where the config's own declaration of `name` is, or goes. */
static bool open_declaration(keel_form_job *job, const keel_spot *config, const char *name,
                             keel_path *path) {
    if (!*name) return KEEL_FORM_FAIL(job, "a parameter's name cannot be empty");
    if (!has_parameters(job, config) || !keel_write_out(job, config)) return false;
    *path = below(job, below(job, keel_writing_of(job, config).path, "params"), name);
    return true;
}

/* Unlike keel_write_at, this begins `params` as a block. */
static bool write_new(keel_form_job *job, keel_path path, const keel_yaml_node *value) {
    return keel_form_adopt(job, keel_edit_set(job->yaml, path, value, &job->exchange->diag));
}

static bool says_the_same(const keel_yaml_node *old, const json_t *json) {
    json_t *written = keel_json_yaml(old);
    bool lone = json_is_string(written) && json_array_size(json) == 1;
    bool same = json_equal(written, lone ? json_array_get(json, 0) : json);
    json_decref(written);
    return same;
}

/* A key that is gone has been renamed if a new one is in its place. */
static bool rename_keys(keel_form_job *job, keel_path path, const keel_yaml_node *old,
                        json_t *json) {
    size_t index = 0;
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(json, key, value) {
        const char *was = index < old->count ? old->pairs[index++].key.text : NULL;
        if (!was || keel_yaml_get(old, key) || json_object_get(json, was)) continue;
        keel_path renamed = below(job, path, was);
        if (!keel_form_adopt(job, keel_edit_rename(job->yaml, renamed, key, &job->exchange->diag)))
            return false;
    }
    return true;
}

/* Makes what is at `path` say `json`, and leaves alone the parts that do already. */
static bool rewrite(keel_form_job *job, keel_path path, json_t *json) {
    const keel_yaml_node *old = written_at(job, path);
    if (old && says_the_same(old, json)) return true;
    if (!old || old->form != KEEL_YAML_MAP || !json_is_object(json))
        return write_new(job, path, keel_node_of_json(job->arena, json));
    if (!rename_keys(job, path, old, json)) return false;
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(json, key, value) {
        if (!rewrite(job, below(job, path, key), value)) return false;
    }
    old = written_at(job, path);
    for (size_t i = 0; i < old->count; i++) {
        key = old->pairs[i].key.text;
        if (!json_object_get(json, key) && !keel_erase_at(job, below(job, path, key))) return false;
    }
    return true;
}

static bool is_shallow(json_t *json, size_t levels) {
    if (!levels) return false;
    for (size_t i = 0; i < json_array_size(json); i++) {
        if (!is_shallow(json_array_get(json, i), levels - 1)) return false;
    }
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at)) {
        if (!is_shallow(json_object_iter_value(at), levels - 1)) return false;
    }
    return true;
}

static const char *path_of_parameter(keel_form_job *job, const keel_spot *config,
                                     const char *name) {
    return keel_path_text(job->arena,
                          below(job, below(job, keel_spot_path(job, config), "with"), name));
}

const char *keel_form_declare(keel_form_job *job, const keel_spot *spot) {
    const char *name = NULL;
    json_t *declaration = NULL;
    keel_path path;
    if (!keel_in_text(job->exchange, "name", KEEL_NEEDED, &name) ||
        !keel_in_object(job->exchange, "declaration", KEEL_NEEDED, &declaration) ||
        !open_declaration(job, spot, name, &path))
        return NULL;
    if (!is_shallow(declaration, DEEPEST_DECLARATION))
        return KEEL_FORM_REFUSE(job, "a declaration is at most %d deep", DEEPEST_DECLARATION);
    json_t *fallback = json_object_get(declaration, "default");
    const keel_yaml_node *old = written_at(job, path), *saved = keel_form_saved_at(job, path);
    const keel_yaml_node *model = saved ? saved : old;
    bool bare = fallback && json_object_size(declaration) == 1 && !json_is_object(fallback) &&
                (!model || model->form != KEEL_YAML_MAP);
    return rewrite(job, path, bare ? fallback : declaration) ? path_of_parameter(job, spot, name)
                                                             : NULL;
}

static bool add_path(keel_form_job *job, keel_path declaration, const char *name,
                     const char *text) {
    keel_path path = below(job, declaration, "paths");
    const keel_yaml_node *paths = written_at(job, path),
                         *added = keel_node_of_text(job->arena, text);
    if (!paths) return KEEL_FORM_FAIL(job, "\"%s\" is the name of another form of parameter", name);
    if (paths->form != KEEL_YAML_LIST) paths = keel_node_of_items(job->arena, paths, 1);
    for (size_t i = 0; i < paths->count; i++) {
        if (paths->items[i].form == KEEL_YAML_SCALAR && keel_same(paths->items[i].text, text))
            return true;
    }
    return write_new(job, path, paths) &&
           write_new(job, keel_path_with(job->arena, path, (keel_step){.index = paths->count}),
                     added);
}

const char *keel_form_expose(keel_form_job *job, const keel_spot *spot) {
    const keel_spot *root = spot;
    while (root->parent) root = root->parent;
    if (spot->form == KEEL_SPOT_USE) spot = spot->parent;
    keel_path field = keel_spot_path(job, spot), path;
    if (!field.count || keel_same(field.steps[0].key, "with"))
        return KEEL_FORM_REFUSE(job, "only a field can be made a parameter");
    const char *name = NULL, *text = keel_path_text(job->arena, field);
    if (!keel_in_text(job->exchange, "name", KEEL_NEEDED, &name) ||
        !open_declaration(job, root, name, &path))
        return NULL;
    const keel_yaml_node *paths =
        keel_node_of_items(job->arena, keel_node_of_text(job->arena, text), 1);
    bool done = written_at(job, path)
                    ? add_path(job, path, name, text)
                    : write_new(job, path, keel_node_of_pair(job->arena, "paths", paths));
    return done ? path_of_parameter(job, root, name) : NULL;
}

/* Sets `params` to the path of the config's own declarations, and gives the one of `name`. */
static const keel_yaml_pair *find_own(keel_form_job *job, const keel_spot *spot, const char *name,
                                      keel_path *params) {
    if (!has_parameters(job, spot)) return NULL;
    *params = below(job, keel_writing_of(job, spot).path, "params");
    const keel_yaml_pair *own = keel_yaml_pair_of(written_at(job, *params), name);
    return own ? own
               : KEEL_FORM_REFUSE(job, "\"%s\" declares no parameter \"%s\" of its own",
                                  keel_spot_label(job, spot), name);
}

const char *keel_form_undeclare(keel_form_job *job, const keel_spot *spot, const char *name) {
    keel_path params;
    if (!find_own(job, spot, name, &params)) return NULL;
    bool has_others = written_at(job, params)->count > 1;
    bool done =
        keel_erase_at(job, has_others ? below(job, params, name) : params) && keel_tidy(job, spot);
    return done ? keel_spot_path_text(job, spot) : NULL;
}

const char *keel_form_rename_parameter(keel_form_job *job, const keel_spot *spot,
                                       const char *name) {
    keel_exchange *exchange = job->exchange;
    keel_path params;
    const char *key = NULL;
    const keel_yaml_pair *own = find_own(job, spot, name, &params);
    if (!own || !keel_in_text(exchange, "key", KEEL_NEEDED, &key)) return NULL;
    if (!*key) return KEEL_FORM_REFUSE(job, "a parameter's name cannot be empty");
    const char *path = path_of_parameter(job, spot, key);
    if (keel_same(key, name)) return path;
    if (keel_yaml_get(written_at(job, params), key))
        return KEEL_FORM_REFUSE(job, "it has a parameter \"%s\" already", key);
    if (!keel_browse_is_current(exchange, "renamed")) return NULL;
    keel_release(keel_browse_survey(keel_editor_project(exchange->editor)));
    keel_renaming plan = {0};
    bool done = keel_rename_plan_parameter(&plan, job->configs, &own->key, key, &exchange->diag) &&
                keel_browse_apply_renaming(exchange, &plan,
                                           keel_arena_format(job->arena, "Rename %s", name));
    keel_rename_free(&plan);
    return done ? path : NULL;
}
