/* Checks what only shows where configs are placed. Each scene is built in a world of its own, by
 * the code that would run it. A config that no scene places need only read names that are
 * declared somewhere. */
#include "app/check_kit.h"
#include "app/excuses.h"
#include "app/idle_fields.h"
#include "app/project.h"
#include "asset/image_tally.h"
#include "base/diag.h"
#include "base/guess_keys.h"
#include "config/names.h"
#include "scene/forecast.h"
#include "scene/occasion/inspection.h"

typedef struct {
    keel_project *project;
    keel_world *world;
    keel_diag *diag;
    bool thorough;
    KEEL_ARRAY(const keel_config *) configs; /* Each once, nested ones too. */
    keel_map seen, symbols, scopes, tags;
    keel_map supplied; /* The names in expressions that their components give. */
    keel_diag placed;  /* What the world says. */
    keel_excuses excuses;
} checker;

static void declare(keel_map *names, const char *name) {
    keel_map_entry *entry = keel_map_put_text(names, name);
    entry->value = entry->key;
}

static void declare_keys(keel_map *names, const keel_config *config, const char *field) {
    const keel_setting *map = config ? keel_setting_find(&config->settings, field) : NULL;
    for (size_t i = 0; map && i < map->count; i++) declare(names, map->items[i].key);
}

static void collect(void *user, const keel_config *config) {
    checker *c = user;
    keel_map_entry *entry = keel_map_put(&c->seen, &config, sizeof config);
    if (!entry->value) KEEL_PUSH(c->configs, keel_retain(config));
    entry->value = c;
}

static void forget_configs(checker *c) {
    for (size_t i = 0; i < c->configs.count; i++) keel_release(c->configs.items[i]);
    KEEL_ARRAY_FREE(c->configs);
    keel_map_free(&c->seen);
}

static void collect_nested(checker *c, const keel_setting *setting) {
    if (setting->config) collect(c, setting->config);
    for (size_t i = 0; i < setting->count; i++) collect_nested(c, &setting->items[i]);
}

static void collect_held(checker *c) {
    for (size_t i = 0; i < c->configs.count; i++) {
        const keel_config *config = c->configs.items[i];
        collect_nested(c, &config->settings);
        for (size_t t = 0; t < config->trial_count; t++) collect(c, config->trials[t]);
    }
}

static void declare_scoped(checker *c, const keel_type *type) {
    keel_field field;
    for (size_t i = 0; keel_type_field(type, i, &field); i++) {
        if (field.scoped) declare(&c->symbols, field.name);
    }
}

static void declare_built_in(checker *c) {
    static const char *const names[] = {"time", "tick", "dt", "age", "seed", "index", "count"};
    for (size_t i = 0; i < KEEL_COUNT(names); i++) declare(&c->symbols, names[i]);
    declare(&c->scopes, "app");
    declare_keys(&c->symbols, c->project->settings_config, "symbols");
    const keel_catalog *catalog = &c->project->catalog;
    for (size_t i = 0; i < catalog->input_count; i++) declare(&c->symbols, catalog->inputs[i].name);
    for (size_t i = 0; i < catalog->components.count; i++)
        declare_scoped(c, catalog->components.items[i].type);
    for (size_t i = 0; i < c->project->host.scoped.count; i++)
        declare_scoped(c, c->project->host.scoped.items[i]);
}

static void declare_own(checker *c, const keel_config *config) {
    if (!keel_is_node_config(config)) return;
    const keel_actor *actor = config->data;
    for (size_t i = 0; i < actor->tags.count; i++) {
        if (actor->tags.items[i]) declare(&c->tags, actor->tags.items[i]);
    }
    declare_keys(&c->symbols, config, "symbols");
    declare_keys(&c->scopes, config, "children");
    const char *slash = config->name ? strrchr(config->name, '/') : NULL;
    if (config->name) declare(&c->scopes, slash ? slash + 1 : config->name);
}

static void require_declared(const checker *c, const keel_config *config, const keel_map *names,
                             const char *name, keel_location where) {
    if (keel_map_get_text(names, name) || keel_is_excused(&c->excuses, where)) return;
    keel_guess guess = {.word = name};
    keel_guess_keys(&guess, names, c->diag);
    bool is_symbol = names == &c->symbols;
    for (size_t i = 0; is_symbol && i < config->parameter_count; i++)
        keel_guess_offer(&guess, config->parameters[i].key);
    keel_report(c->diag, KEEL_ERROR, where, "no %s in the project is named \"%s\"%s",
                is_symbol ? "symbol" : "node", name, keel_guess_hint(&guess));
}

/* Where a path leads depends on where the config is placed, but not the names along it. */
static void check_remote(const checker *c, const keel_config *config, const keel_expr_name *name) {
    if (name->member && keel_remote_field(name->member) == KEEL_SOME_SYMBOL)
        require_declared(c, config, &c->symbols, name->member, name->where);
    keel_arena arena = {0};
    for (const char *step = name->path; step && *step; step += strcspn(step, "/")) {
        step += strspn(step, "/");
        size_t size = strcspn(step, "[/");
        if (size > strspn(step, "."))
            require_declared(c, config, &c->scopes, keel_arena_copy(&arena, step, size),
                             name->where);
    }
    keel_arena_free(&arena);
}

static void check_name(void *user, const keel_name_use *use) {
    const checker *c = user;
    const keel_expr_name *name = use->name;
    if (!use->is_symbol || name->optional || keel_map_get(&c->supplied, &name, sizeof name)) return;
    if (keel_name_is_remote(name)) {
        check_remote(c, use->config, name);
    } else if (name->scope && !keel_map_get_text(&c->scopes, name->scope)) {
        require_declared(c, use->config, &c->scopes, name->scope, name->where);
    } else {
        require_declared(c, use->config, &c->symbols, name->name, name->where);
    }
}

/* What is wrong with a config wherever it may be placed. */
static void check_alone(const checker *c, const keel_config *config) {
    if (keel_is_node_config(config))
        keel_release(
            keel_blueprint_get(c->world, (keel_blueprint_key){config, config, NULL, false}));
    if (config->kind->type == KEEL_TYPE_OF(keel_model_config))
        keel_release(keel_look_get(c->world, config, false));
    if (config->kind->type == KEEL_TYPE_OF(keel_shader_config))
        keel_check_shader(c->world, config->data);
    if (config->kind->type == KEEL_TYPE_OF(keel_sky))
        keel_release(keel_sky_load(c->world, config->data, &config->settings));
    const keel_texture_config *texture =
        keel_config_data(config, KEEL_TYPE_OF(keel_texture_config));
    if (!texture || !texture->file) return;
    keel_release(keel_assets_image(c->project->assets, texture->file,
                                   keel_setting_find(&config->settings, "file")->where, c->diag));
}

static void check_each_alone(const checker *c) {
    keel_forecast forecast = keel_forecast_begin(c->world);
    for (size_t i = 0; i < c->configs.count; i++) {
        const keel_config *config = c->configs.items[i];
        check_alone(c, config);
        if (keel_is_node_config(config)) keel_forecast_check(&forecast, config);
    }
    keel_forecast_clear(&forecast);
}

static void check_declared(checker *c) {
    declare_built_in(c);
    for (size_t i = 0; i < c->configs.count; i++) {
        const keel_config *config = c->configs.items[i];
        declare_own(c, config);
        /* Any of its names may be a parameter of the base that is picked. */
        if (config->open_base) keel_excuse_config(&c->excuses, config);
    }
    keel_declared declared = {&c->symbols, &c->tags, &c->supplied};
    c->world->diag = c->diag;
    for (size_t i = 0; i < c->configs.count; i++)
        keel_inspect_config(c->world, c->configs.items[i], &declared);
    c->world->diag = &c->placed;
    for (size_t i = 0; i < c->configs.count; i++)
        keel_config_visit_names(c->configs.items[i], check_name, c);
    keel_check_kit_words(c->configs.items, c->configs.count, &c->symbols, c->diag);
}

/* Building the scenes would decode them, so they are added up first. */
static bool images_fit(const checker *c) {
    checker all = {0};
    for (size_t i = 0; i < c->configs.count; i++) collect(&all, c->configs.items[i]);
    collect_held(&all);
    keel_image_tally tally = {.assets = c->project->assets, .vfs = c->project->vfs};
    bool fit = true;
    for (size_t i = 0; fit && i < all.configs.count; i++) {
        const keel_config *config = all.configs.items[i];
        const keel_texture_config *texture =
            keel_config_data(config, KEEL_TYPE_OF(keel_texture_config));
        if (!texture || !texture->file) continue;
        keel_location where = keel_setting_find(&config->settings, "file")->where;
        fit = keel_image_tally_path(&tally, texture->file, where, c->diag);
    }
    keel_image_tally_free(&tally);
    forget_configs(&all);
    return fit;
}

/* A scene that has mistakes is built from what could be read of it. */
static void check_each_scene(const checker *c) {
    for (size_t i = 0; i < c->configs.count; i++) {
        if (keel_config_data(c->configs.items[i], KEEL_TYPE_OF(keel_scene_config)))
            keel_world_try_scene(c->world, c->configs.items[i]);
    }
    /* A project with no scene may be a library of configs, unless it says where it starts. */
    if (!keel_setting_find(&c->project->settings_config->settings, "scene")) return;
    const char *start = c->project->settings->scene;
    bool tried = false;
    for (size_t i = 0; i < c->configs.count; i++) {
        const keel_config *config = c->configs.items[i];
        tried |= keel_config_data(config, KEEL_TYPE_OF(keel_scene_config)) &&
                 keel_same(config->name, start);
    }
    if (!tried) keel_world_open_scene(c->world, start, keel_project_where(c->project, "scene"));
}

bool keel_project_check_scenes(keel_project *project, const keel_check_desc *desc,
                               keel_diag *diag) {
    size_t errors = diag->errors;
    checker c = {.project = project, .diag = diag, .thorough = desc->thorough};
    c.world = keel_world_create(
        &(keel_world_desc){.catalog = &project->catalog,
                           .purpose = desc->thorough ? KEEL_TO_CHECK : KEEL_TO_SAMPLE,
                           .diag = &c.placed,
                           .seed = project->settings->seed,
                           .dt = 1 / project->settings->system.sim_frame_rate});
    keel_host_declare_symbols(&project->host, c.world, project->settings_config);
    keel_world_set_symbols(c.world, project->settings_config, desc->overrides,
                           desc->override_count);
    keel_configs_visit(project->configs, collect, &c);
    keel_configs_visit_flawed(project->configs, collect, &c);
    bool may_load = images_fit(&c);
    /* With keel.yaml unread, its symbols would all seem to be missing. */
    if (may_load && project->settings_config) check_each_scene(&c);
    collect_held(&c);
    if (may_load && c.thorough) check_each_alone(&c);
    for (size_t i = 0; i < c.configs.count; i++) {
        keel_warn_of_idle_fields(c.configs.items[i], diag);
        keel_plugins_check(&project->catalog, c.configs.items[i], diag);
    }
    keel_excuse_lost_names(&c.excuses, c.configs.items, c.configs.count);
    keel_tell_unexcused(&c.excuses, &c.placed, diag);
    if (project->settings_config) check_declared(&c);
    keel_world_destroy(c.world);
    keel_diag_clear(&c.placed);
    keel_excuses_free(&c.excuses);
    forget_configs(&c);
    keel_map_free(&c.symbols);
    keel_map_free(&c.scopes);
    keel_map_free(&c.tags);
    keel_map_free(&c.supplied);
    return diag->errors == errors;
}

bool keel_project_check(keel_project *project, keel_diag *diag) {
    keel_configs_check(project->configs, diag);
    keel_project_check_scenes(project, &(keel_check_desc){.thorough = true}, diag);
    keel_diag_sort(diag);
    return diag->errors == 0;
}
