/* A project's files, settings and configs, with every kind registered. It needs no display. */
#ifndef KEEL_APP_PROJECT_H
#define KEEL_APP_PROJECT_H

#include "app/game.h"
#include "app/settings.h"
#include "scene/world.h"

typedef struct keel_project {
    keel_vfs *vfs;
    KEEL_ARRAY(keel_archive *) mods; /* They stay on top, whatever else is mounted. */
    keel_functions *functions;
    keel_configs *configs;
    keel_assets *assets;
    keel_catalog catalog;
    struct keel_module *module; /* NULL unless src/ was compiled. */
    bool compiles;              /* It would be, if there were any C. */
    keel_game_fn *game;         /* The module's, or the program's. */
    struct keel_code *code;
    keel_host host;
    const keel_config *settings_config; /* NULL if keel.yaml has an error. */
    const keel_settings *settings;      /* Then, the defaults. */
    keel_settings defaults;
    keel_read_system_fn *read_system;
    keel_arena input_names;      /* Holds the catalog's inputs. */
    void (*closing)(void *user); /* Tells a tool to end what it has made from the project. */
    void *closing_user;
} keel_project;

typedef struct keel_project_desc {
    const char *root; /* A system path. NULL gives the engine's kinds, over the current folder. */
    void (*add_decoders)(keel_assets *assets);
    bool needs_no_project; /* Do not mind a folder with neither keel.yaml nor config/. */
    keel_game_fn *game;    /* The rest are as in keel_app_desc. */
    bool compiles;
    keel_read_system_fn *read_system;
    const char *const *mods;
    size_t mod_count;
    keel_archive *files; /* Read in place of what is at `root`, unless it is NULL. */
} keel_project_desc;

/* Reads the settings and mounts, but no config yet. Returns NULL if there is no such project, or
 * its C does not build. A mistake in keel.yaml or in the wiring is reported and still gives one, so
 * that a check can go on. `diag` must outlive the project. */
keel_project *keel_project_open(const keel_project_desc *desc, keel_diag *diag);
void keel_project_close(keel_project *project);

/* The same project with other code, which it takes over and which may be NULL. It has no settings
 * or configs yet. The two share their assets, so set those to NULL in the first to be closed. */
keel_project *keel_project_reopen(const keel_project *project, struct keel_module *module,
                                  keel_diag *diag);

/* keel.yaml as it is now, for the caller to release; NULL if it has an error. */
const keel_config *keel_project_read_settings(keel_project *project, keel_diag *diag);

/* Adds the mounts that `config` names, unless it is NULL, and then the mods. False if one failed.
 */
bool keel_project_mount(keel_project *project, const keel_config *config, keel_diag *diag);

/* Takes over the reference. */
void keel_project_use_settings(keel_project *project, const keel_config *settings);

/* Where a top-level setting is written, or else the file as a whole. */
keel_location keel_project_where(const keel_project *project, const char *setting);

typedef struct keel_check_desc {
    bool thorough; /* Also every copy of a repeat, and the files that no scene uses. */
    const keel_argument *overrides;
    size_t override_count;
} keel_check_desc;

/* Finds the mistakes that loaded configs can still have: in the symbols that each scene's
 * expressions read, and in models and images. Returns whether there was none. */
bool keel_project_check_scenes(keel_project *project, const keel_check_desc *desc, keel_diag *diag);

/* All that `keel check` does: loads every config, unused ones too, and lists every mistake, in
 * order. Returns whether `diag` then holds no error. */
bool keel_project_check(keel_project *project, keel_diag *diag);

#endif
