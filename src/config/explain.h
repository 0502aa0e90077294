/* Resolving a config for a person to look at. The configs that a game gets are shared between equal
 * references, so one may say that a value was written at another of them. These share nothing, and
 * also keep what the resolver used up on the way: their `use` and their parameters. */
#ifndef KEEL_CONFIG_EXPLAIN_H
#define KEEL_CONFIG_EXPLAIN_H

#include "config/references.h"
#include "config/resolved.h"

/* A parameter of any form. */
typedef struct keel_declared {
    const keel_yaml_pair *written;  /* Its name and declaration. */
    const keel_yaml_node *argument; /* The outermost, or else the default; or NULL. */
} keel_declared;

typedef struct keel_lineage {
    const keel_yaml_node *use;    /* The outermost, or NULL. */
    const keel_config_site *base; /* What that names, unless it is an asset. */
    const char *doc;
    const keel_declared *parameters; /* Inherited ones first. */
    size_t parameter_count;
} keel_lineage;

/* A global or resource config, or with an `owner` a local one. NULL, with a message, if there is
 * none. From then on, reloads check a resource config even if nothing uses it. */
const keel_config_site *keel_configs_find_site(keel_configs *configs, const char *kind,
                                               const char *name, const keel_config_site *owner,
                                               keel_diag *diag);

/* What `site` would resolve to if its body were `body`, which is part of `yaml`. Every config in it
 * has a `lineage`. It has the parts that could be read, whatever its mistakes, and is NULL only if
 * it never ends. The caller releases it. */
const keel_config *keel_configs_explain(keel_configs *configs, const keel_config_site *site,
                                        const keel_yaml *yaml, const keel_yaml_node *body);

/* A file of configs as it was loaded, or NULL. */
const keel_yaml *keel_configs_file(const keel_configs *configs, const char *path);

/* Whether `node`, written for a struct, is the value of its shorthand `field`. */
bool keel_is_shorthand(const keel_type *type, const keel_field *field, const keel_yaml_node *node);

#endif
