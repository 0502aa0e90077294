/* Typed, parameterized configs, loaded from a project's YAML. See docs/configs.md. */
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

#endif
