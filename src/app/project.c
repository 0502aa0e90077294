#include "app/project.h"

#include "app/input_names.h"
#include "app/module/module.h"
#include "app/pack.h"
#include "app/system_file.h"
#include "asset/assets.h"
#include "base/diag.h"
#include "base/map.h"
#include "reflect/code.h"
#include "vfs/archive.h"
#include "vfs/changes.h"
#include "vfs/path.h"

static bool looks_like_project(const keel_vfs *vfs) {
    if (keel_vfs_exists(vfs, KEEL_SETTINGS_FILE, KEEL_NOWHERE, NULL)) return true;
    keel_paths *configs = keel_vfs_list(vfs, "config");
    bool any = configs->count > 0;
    keel_release(configs);
    return any;
}

static keel_location where_in(const keel_config *settings, const char *key) {
    static const keel_source whole_file = {.path = KEEL_SETTINGS_FILE};
    const keel_setting *setting = settings ? keel_setting_find(&settings->settings, key) : NULL;
    return setting ? setting->where : (keel_location){.source = &whole_file};
}

keel_location keel_project_where(const keel_project *project, const char *setting) {
    return where_in(project->settings_config, setting);
}

/* Only a symbol has a scope to be evaluated in. */
static bool check_constant(const keel_setting *setting, keel_diag *diag) {
    if (setting->term.expr && setting->value.type == KEEL_NONE) {
        return KEEL_FAIL(
            diag, setting->where,
            "\"%s\" is read before there are symbols, so its expression cannot use any",
            setting->field->name);
    }
    bool good = true;
    for (size_t i = 0; i < setting->count; i++) {
        if (!keel_same(setting->items[i].key, "symbols"))
            good &= check_constant(&setting->items[i], diag);
    }
    return good;
}

static bool check_symbol_names(const keel_setting *symbols, keel_diag *diag) {
    static const char *const reserved[] = {"time", "tick", "dt", "age", "seed", "pi", "tau"};
    bool good = true;
    for (size_t i = 0; symbols && i < KEEL_COUNT(reserved); i++) {
        const keel_setting *symbol = keel_setting_find(symbols, reserved[i]);
        if (!symbol) continue;
        good = KEEL_FAIL(
            diag, symbol->where, "\"%s\" is built in, so a root symbol cannot have that name%s",
            symbol->key,
            keel_same(symbol->key, "seed") ? "; set `seed` beside `symbols`, not in it" : "");
    }
    return good;
}

static const keel_config *resolve_settings(keel_project *project, bool *good, keel_diag *diag) {
    keel_merged_settings *merged =
        keel_merge_settings(project->vfs, project->read_system, good, diag);
    bool differs = merged && merged->root != merged->yaml->root;
    keel_stand_in body = {differs ? merged->root : NULL, merged};
    const keel_config *config =
        keel_configs_read_as(project->configs, KEEL_SETTINGS_FILE, body,
                             KEEL_TYPE_OF(keel_settings), KEEL_SETTINGS_FILE, diag);
    keel_release(merged);
    return config;
}

const keel_config *keel_project_read_settings(keel_project *project, keel_diag *diag) {
    bool good = true;
    const keel_config *config = resolve_settings(project, &good, diag);
    if (!config) return NULL;
    const keel_settings *settings = config->data;
    good &= check_constant(&config->settings, diag);
    good &= check_symbol_names(keel_setting_find(&config->settings, "symbols"), diag);
    good &= keel_input_check_names(config, diag);
    if (settings->format > KEEL_PROJECT_FORMAT) {
        good = KEEL_FAIL(diag, where_in(config, "format"),
                         "this project has format %d, and Keel " KEEL_VERSION
                         " reads up to format %d; it needs a newer Keel",
                         settings->format, KEEL_PROJECT_FORMAT);
    }
    if (good) return config;
    keel_release(config);
    return NULL;
}

void keel_project_use_settings(keel_project *project, const keel_config *settings) {
    keel_release(project->settings_config);
    project->settings_config = settings;
    project->settings = settings ? settings->data : &project->defaults;
    keel_arena_reset(&project->input_names);
    project->catalog.inputs = keel_input_symbols(&project->settings->input, &project->input_names,
                                                 &project->catalog.input_count);
}

bool keel_project_mount(keel_project *project, const keel_config *config, keel_diag *diag) {
    const keel_settings *settings = config ? config->data : NULL;
    keel_vfs_set_factories(project->vfs, project->host.archives.items,
                           project->host.archives.count);
    bool good = true;
    for (size_t i = 0; settings && i < settings->mounts.count; i++) {
        const keel_setting *mounts = keel_setting_find(&config->settings, "mounts");
        const char *path = settings->mounts.items[i];
        if (!path || keel_vfs_mount(project->vfs, path, mounts->items[i].where, diag)) continue;
        good = false;
        if (project->vfs->mounts.count > KEEL_MOST_MOUNTS) break;
    }
    for (size_t i = 0; i < project->mods.count; i++)
        keel_vfs_add(project->vfs, project->mods.items[i]);
    return good;
}

static void count_name(void *user, const char *name) {
    if (*name != '.') keel_map_put_text(user, name);
}

/* Windows and macOS zip a folder with its own name at the top. That name, for the caller to free,
 * or NULL if `vfs` is anything else. */
static char *wrapping_folder(const keel_vfs *vfs) {
    const keel_archive *root = vfs->mounts.items[0];
    keel_map names = {0};
    if (!root->system_folder) root->type->list(root, "", count_name, &names);
    const char *only = names.count == 1 ? names.entries[0].key : NULL;
    char *folder =
        only && keel_vfs_info(vfs, only).kind == KEEL_ENTRY_FOLDER ? keel_copy_text(only) : NULL;
    keel_map_free(&names);
    return folder;
}

static keel_vfs *open_root(const char *root, keel_diag *diag) {
    keel_vfs *vfs = keel_vfs_open(root, diag);
    char *folder = vfs && !looks_like_project(vfs) ? wrapping_folder(vfs) : NULL;
    if (!folder) return vfs;
    keel_archive *inside = keel_archive_below(vfs->mounts.items[0], folder);
    keel_release(vfs);
    vfs = keel_vfs_create(inside);
    keel_release(inside);
    free(folder);
    return vfs;
}

/* A mod may mean to add just that folder, so it is not entered. */
static void warn_if_wrapped(const keel_vfs *game, const keel_vfs *mod, const char *path,
                            keel_diag *diag) {
    char *folder = wrapping_folder(mod);
    if (folder && keel_starts_with(keel_file_path_name(path), folder) &&
        !keel_same(folder, "config") && keel_vfs_info(game, folder).kind == KEEL_ENTRY_MISSING)
        keel_report(diag, KEEL_WARNING, KEEL_IN_FILE(path),
                    "all its files are in \"%s\", which the game does not have; zip what is in "
                    "that folder, not the folder",
                    folder);
    free(folder);
}

static void open_mods(keel_project *project, const keel_project_desc *desc, keel_diag *diag) {
    for (size_t i = 0; i < desc->mod_count; i++) {
        keel_vfs *mod = keel_vfs_open(desc->mods[i], diag);
        if (!mod) continue;
        warn_if_wrapped(project->vfs, mod, desc->mods[i], diag);
        KEEL_PUSH(project->mods, keel_retain(mod->mounts.items[0]));
        keel_release(mod);
    }
}

/* A folder that merely holds a model is no project, so its C is not ours to run. */
static bool has_own_code(const keel_project_desc *desc, const keel_vfs *vfs) {
    return !desc->game && desc->root && looks_like_project(vfs);
}

static bool find_code(const keel_project_desc *desc, const keel_vfs *vfs,
                      const keel_pack_label *label, keel_module **module, keel_diag *diag) {
    if (!has_own_code(desc, vfs)) return true;
    if (desc->compiles && !keel_module_open(vfs, module, diag)) return false;
    return *module || !label->needs_code ||
           KEEL_FAIL(
               diag, KEEL_IN_FILE(desc->root),
               "this game needs its C, and code is never taken from a pack; run the project's "
               "folder, or the program that `keel pack --app DIR` makes from it");
}

static void register_kinds(keel_project *project, keel_diag *diag) {
    project->functions = keel_functions_create();
    project->configs = keel_configs_create(&(keel_configs_desc){project->vfs, project->functions});
    keel_catalog_init(&project->catalog, project->configs, project->assets, project->functions);
    project->code = keel_code_open((keel_any_fn *)project->game);
    keel_host_open(&project->host, &project->catalog, project->game, diag);
    keel_catalog_close(&project->catalog, diag);
    keel_type_init(KEEL_TYPE_OF(keel_settings), &project->defaults);
}

keel_project *keel_project_reopen(const keel_project *project, keel_module *module,
                                  keel_diag *diag) {
    keel_project *next = keel_alloc(1, sizeof *next);
    *next = (keel_project){.vfs = keel_retain(project->vfs),
                           .assets = project->assets,
                           .module = module,
                           .compiles = project->compiles,
                           .game = module ? keel_module_game(module) : NULL,
                           .read_system = project->read_system};
    for (size_t i = 0; i < project->mods.count; i++)
        KEEL_PUSH(next->mods, keel_retain(project->mods.items[i]));
    register_kinds(next, diag);
    keel_project_use_settings(next, NULL);
    return next;
}

keel_project *keel_project_open(const keel_project_desc *desc, keel_diag *diag) {
    if (desc->root) keel_changes_finish(desc->root, diag);
    keel_vfs *vfs =
        desc->files ? keel_vfs_create(desc->files) : open_root(desc->root ? desc->root : ".", diag);
    if (!vfs) return NULL;
    if (desc->root && !desc->needs_no_project && !looks_like_project(vfs)) {
        keel_report(diag, KEEL_ERROR, KEEL_IN_FILE(desc->root),
                    "this is not a project: it has no " KEEL_SETTINGS_FILE " and no config/");
        keel_release(vfs);
        return NULL;
    }
    keel_module *module = NULL;
    keel_pack_label label = {0};
    if ((desc->root && !keel_pack_read_label(vfs, desc->root, &label, diag)) ||
        !find_code(desc, vfs, &label, &module, diag)) {
        keel_release(vfs);
        return NULL;
    }
    keel_project *project = keel_alloc(1, sizeof *project);
    project->vfs = vfs;
    project->module = module;
    project->read_system = desc->read_system;
    project->compiles = desc->compiles && has_own_code(desc, vfs);
    project->assets = keel_assets_create(vfs);
    if (desc->add_decoders && !label.is_sealed) desc->add_decoders(project->assets);
    project->game = module ? keel_module_game(module) : desc->game;
    register_kinds(project, diag);
    keel_project_use_settings(project,
                              desc->root ? keel_project_read_settings(project, diag) : NULL);
    open_mods(project, desc, diag);
    keel_project_mount(project, project->settings_config, diag);
    if (project->settings->language)
        keel_configs_set_language(project->configs, project->settings->language, diag);
    return project;
}

void keel_project_close(keel_project *project) {
    if (!project) return;
    if (project->closing) project->closing(project->closing_user);
    keel_diag *diag = project->host.diag;
    keel_host_close(&project->host);
    keel_release(project->settings_config);
    keel_configs_destroy(project->configs);
    keel_assets_close(project->assets, diag);
    keel_catalog_free(&project->catalog);
    keel_release(project->functions);
    keel_release(project->vfs);
    for (size_t i = 0; i < project->mods.count; i++) keel_release(project->mods.items[i]);
    KEEL_ARRAY_FREE(project->mods);
    keel_arena_free(&project->input_names);
    keel_code_close(project->code);
    keel_module_close(project->module); /* Last, since all of those point into it. */
    free(project);
}
