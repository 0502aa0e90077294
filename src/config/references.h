/* Where configs are defined and where they and files are named, for tools. */
#ifndef KEEL_CONFIG_REFERENCES_H
#define KEEL_CONFIG_REFERENCES_H

#include <keel/config.h>

#include "config/yaml.h"

/* A named config. It lasts until its file is reloaded, so its address identifies it. */
typedef struct keel_config_site keel_config_site;
struct keel_config_site {
    const keel_kind_desc *kind;
    const char *name; /* A resource config's is its path. */
    const keel_yaml *yaml;
    const keel_yaml_node *key; /* NULL for a resource config. */
    const keel_yaml_node *body;
    const keel_config_site *owner; /* The config whose `local` holds it, or NULL. */
};

typedef struct keel_reference {
    const keel_config_site *holder;
    const keel_kind_desc *kind;     /* NULL for a field that holds a path. */
    const keel_config_site *target; /* NULL for a file that is not a config. */
    const char *path;               /* Of the file or resource config, normalised; or NULL. */

    /* The scalar that names it, in holder->yaml. If it is `made`, an expression is written there,
     * which gives this name. An `alias` is listed as well as its anchor. */
    const keel_yaml_node *node;
} keel_reference;

bool keel_is_yaml_path(const char *path);
bool keel_is_managed_path(const char *path);

/* Whether a file with `kind:` at this path would be a resource config. */
bool keel_is_resource_path(const char *path);

/* Takes in the resource configs among `paths` that are not loaded, with their local configs. Unlike
 * after keel_configs_check, a mistake in one that nothing uses still holds up no reload. */
void keel_configs_discover(keel_configs *configs, const keel_paths *paths);

/* Both go through what is loaded, so call keel_configs_check first to take in unused files. */
void keel_configs_visit_sites(keel_configs *configs,
                              void (*visit)(void *user, const keel_config_site *site), void *user);

/* Each reference comes once, those in arguments, choices and overridden fields included. It lasts
 * only for the call. */
void keel_configs_visit_references(keel_configs *configs,
                                   void (*visit)(void *user, const keel_reference *reference),
                                   void *user);

typedef enum keel_mention {
    KEEL_MENTION_ARGUMENT, /* A key of `with`, or a path that ends at one. */
    KEEL_MENTION_EXPRESSION,
    KEEL_MENTION_CLASH, /* An expression in which the new name would mean something else. */
} keel_mention;

/* A search for the scalars that name a parameter. One may be visited more than once. */
typedef struct keel_parameter_search {
    keel_location declared; /* Of its key under `params`. */
    const char *name, *new_name;
    void (*visit)(void *user, keel_mention mention, keel_location where);
    void *user;
} keel_parameter_search;

void keel_configs_search_parameter(keel_configs *configs, const keel_parameter_search *search);

#endif
