/* Typed, parameterized configs, loaded from a project's YAML. See docs/configs.md.
 *
 * A keel_configs belongs to one thread at a time, and any thread may read a keel_config. Calls that
 * take no `diag` report their misuse to standard error. */
#ifndef KEEL_CONFIG_H
#define KEEL_CONFIG_H

#include <keel/expr.h>
#include <keel/vfs.h>

/* The kinds of one project, and its configs. */
typedef struct keel_configs keel_configs;

/* A resolved config. Counted and immutable; it may outlive its keel_configs. */
typedef struct keel_config keel_config;

typedef struct keel_configs_desc {
    keel_vfs *vfs;             /* Required; retained. */
    keel_functions *functions; /* Optional; retained. */
} keel_configs_desc;

KEEL_API keel_configs *keel_configs_create(const keel_configs_desc *desc);
KEEL_API void keel_configs_destroy(keel_configs *configs);

/* The strings and the type must outlive the keel_configs. */
typedef struct keel_kind_desc {
    const char *name;      /* The key of its group in a config file: "weapon". */
    const keel_type *type; /* A struct. A KEEL_REF to it holds a config of this kind. */
    const char *doc;
    const char *asset_field; /* If set, `use: red.png` is short for this field holding red.png. */
    bool has_locals;         /* Its bodies may have a `local` group. */
} keel_kind_desc;

/* Kinds, and the types that keel_variant fields of a family may hold, are added before loading. */
KEEL_API bool keel_configs_add_kind(keel_configs *configs, const keel_kind_desc *desc,
                                    keel_diag *diag);
KEEL_API bool keel_configs_add_variant(keel_configs *configs, const char *family,
                                       const keel_type *type, keel_diag *diag);

/* Loads the files under config/ and resolves every config in them, reporting every mistake.
 * Returns whether there was no error. */
KEEL_API bool keel_configs_load(keel_configs *configs, keel_diag *diag);

/* As keel_configs_load, but also takes in the resource configs that nothing uses. */
KEEL_API bool keel_configs_check(keel_configs *configs, keel_diag *diag);

/* The kinds in the order added, after the built-in `texts`. NULL when `index` is past the last.
 * They last as long as `configs`. */
KEEL_API const keel_kind_desc *keel_configs_kind(const keel_configs *configs, size_t index);

/* The types of a family, likewise. */
KEEL_API const keel_type *keel_configs_variant(const keel_configs *configs, const char *family,
                                               size_t index);

/* The sorted names of a kind's configs under config/, at any depth below `folder` ("" for all,
 * "Props" for "Props/Flag"). The caller releases them. An unknown kind has none. */
KEEL_API keel_paths *keel_configs_names(const keel_configs *configs, const char *kind,
                                        const char *folder);

typedef struct keel_argument {
    const char *name;
    keel_value value; /* A string may name a config, a file or a choice. */
} keel_argument;

/* The config that `use: name` with these arguments would give; the caller releases it. NULL, with
 * a message, if there is none or it has an error. */
KEEL_API const keel_config *keel_configs_get(keel_configs *configs, const char *kind,
                                             const char *name, const keel_argument *arguments,
                                             size_t argument_count, keel_diag *diag);

/* The config's struct, which lives as long as it does. NULL if `type` is not its kind's. */
KEEL_API const void *keel_config_data(const keel_config *config, const keel_type *type);

/* How a field came by its value. */
typedef struct keel_origin {
    keel_location where; /* If it is not written, that of what holds it. */
    bool written;
    bool varies; /* It is an expression whose value is not known until there is a node. */
} keel_origin;

/* `field` is the address of one in the config's struct, or in anything that it holds. */
KEEL_API keel_origin keel_config_origin(const keel_config *config, const void *field);

/* Frees the cached configs that nothing holds, as happens by itself when the cache has doubled.
 * Returns how many entries are left. */
KEEL_API size_t keel_configs_trim(keel_configs *configs);

/* Takes in the project files or folders that were written, made or deleted, and resolves again
 * what depends on them. After an error it returns false and nothing has changed; those paths are
 * then tried again with the next call. Configs that were handed out stay as they are. */
KEEL_API bool keel_configs_reload(keel_configs *configs, const char *const *paths, size_t count,
                                  keel_diag *diag);

/* Chooses the texts that translated parameters use; NULL is the default. It succeeds or fails as a
 * reload does. */
KEEL_API bool keel_configs_set_language(keel_configs *configs, const char *language,
                                        keel_diag *diag);

/* A named config that a reload changed. All of it lasts only for the listener's call. */
typedef struct keel_config_update {
    const char *kind, *name;
    const keel_config *before; /* NULL if it is new. */
    const keel_config *after;  /* NULL if it is gone. */
} keel_config_update;

typedef void keel_config_update_fn(void *user, const keel_config_update *update);

/* Listeners are called in the order added, once a reload is complete. One may get configs and add
 * or remove listeners, but not reload. Adding the same pair again does nothing. */
KEEL_API bool keel_configs_listen(keel_configs *configs, keel_config_update_fn *listener,
                                  void *user);
KEEL_API void keel_configs_unlisten(keel_configs *configs, keel_config_update_fn *listener,
                                    void *user);

#endif
