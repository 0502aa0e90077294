/* What later rooms see of a resolved config: beside its struct, a tree of the values that were
 * set, with their expressions and where each was written. */
#ifndef KEEL_CONFIG_RESOLVED_H
#define KEEL_CONFIG_RESOLVED_H

#include <keel/config.h>

#include "base/memory.h"
#include "base/text.h"

enum { KEEL_NOT_A_PARAMETER = -1 };

/* An expression in its place. For each of its names, `hops` is KEEL_NOT_A_PARAMETER (a symbol), or
 * says whose value parameter it is: 0 for the config that holds the term, 1 for the config that
 * holds that one, and so on. */
typedef struct keel_term {
    const keel_expr *expr; /* NULL where a plain value was written. */
    const int *hops;
} keel_term;

typedef enum keel_setting_form {
    KEEL_SETTING_VALUE,  /* A leaf. */
    KEEL_SETTING_GROUP,  /* A struct, list, map or variant: see `items`. */
    KEEL_SETTING_CONFIG, /* A config of some kind: see `config`. */
} keel_setting_form;

typedef struct keel_setting keel_setting;
struct keel_setting {
    const char *key;         /* The field's name or the map's key; NULL in a list. */
    const keel_field *field; /* For an item, its list's or map's. */
    const keel_type *type;   /* For a variant's struct, the type that was chosen. */
    keel_setting_form form;
    keel_location where;

    /* A leaf's value. With a term, the term's value if it reads only constant parameters, and
     * otherwise KEEL_NONE. Components written one by one are joined into one term. */
    keel_value value;
    keel_term term;
    const keel_setting *parts; /* Of a joined term with no value: its components, each as a leaf
                                * if it was written alone or is known, and otherwise unread. */

    const keel_config *config;
    const keel_setting *items; /* Those that are set; a map's are in file order. */
    size_t count;
};

/* An expression that picks a choice or a file, and so decides what the config resolves to. */
typedef struct keel_pick {
    keel_term term;
    unsigned depth; /* How many configs down from the one that lists it its hops start. */
    const keel_config *const *through; /* Those `depth` configs, outermost first. */
} keel_pick;

typedef struct keel_made_pick {
    const char *expression, *answer;
} keel_made_pick;

struct keel_config {
    const keel_kind_desc *kind;
    const char *name; /* Of the config or file it is or uses; NULL if it is written in place. */
    keel_location where;
    const void *data;      /* The struct. A leaf whose value is not known has its default. */
    keel_setting settings; /* A group. */

    /* Its value parameters, each with its final argument or default. `field` gives the type and
     * range; a default that is an expression, with no `type`, has a keel_value field. */
    const keel_setting *parameters;
    size_t parameter_count;

    /* What C gave keel_configs_get for it, if that had arguments. */
    const char *asked_as;
    const keel_argument *arguments;
    size_t argument_count;

    /* Equal for configs with equal content, wherever it was written. */
    uint64_t hash;

    /* The picks that are still open, in it and in the configs it holds, but not those inside a
     * config of a kind that is placed by itself. Until they are made, it is resolved with each
     * one's value if that is known, and otherwise as if the pick had not been written. */
    const keel_pick *picks;
    size_t pick_count;
    const keel_expr *open_base; /* The one that gives its `use`, if that has no value yet. */

    /* Those that keel_configs_pick has answered on the way to it, in order. */
    const keel_made_pick *made_picks;
    size_t made_pick_count;

    /* Only to be checked: the config with each of its other choices, and the configs
     * that it writes and then replaces. */
    const keel_config *const *trials;
    size_t trial_count;

    const struct keel_lineage *lineage; /* NULL unless it is from keel_configs_explain. */

    /* A mistake may have cost it any number of fields and names, as a missing base does. A single
     * value that could not be read is still listed, with neither a value nor a term. */
    bool partial;
};

static inline bool keel_setting_is_unread(const keel_setting *setting) {
    return setting->form == KEEL_SETTING_VALUE && setting->value.type == KEEL_NONE &&
           !setting->term.expr;
}

/* Says that configs of this kind become nodes, so each one lists its own picks. */
void keel_configs_place_kind(keel_configs *configs, const char *kind);

/* `config` resolved again with answers[i] for its pick i. An answer may open new picks. Cached;
 * the caller releases it. NULL, with a message at the pick, if an answer names nothing. */
const keel_config *keel_configs_pick(keel_configs *configs, const keel_config *config,
                                     const char *const *answers, keel_diag *diag);

/* The fields of a struct, or of the config that a setting holds; NULL for NULL. */
static inline const keel_setting *keel_setting_fields(const keel_setting *setting) {
    return setting && setting->config ? &setting->config->settings : setting;
}

/* The item of a group with this key, or NULL. */
const keel_setting *keel_setting_find(const keel_setting *group, const char *key);

/* Whether another field has been set in this one's place, as `file` is in that of `shape`. */
static inline bool keel_field_is_displaced(const keel_field *field, const keel_setting *group) {
    for (size_t i = 0; field->one_of && group && i < group->count; i++) {
        if (keel_same(group->items[i].field->one_of, field->one_of)) return true;
    }
    return false;
}

/* Looks for the field at an address in `object`, which was made from `group` and may be a copy.
 * False if it is not there. */
bool keel_setting_origin(const keel_setting *group, const void *object, const void *field,
                         keel_origin *origin);

typedef struct keel_finding {
    keel_origin origin;
    const keel_setting *setting; /* NULL if the field is not written. */
} keel_finding;

/* The same, with the field's setting. */
bool keel_setting_search(const keel_setting *group, const void *object, const void *field,
                         keel_finding *finding);

/* The config whose struct is `data`, as a KEEL_REF holds it; NULL for NULL. */
const keel_config *keel_config_of(const void *data);

/* Reads one file that is a body of `type` with no parameters, as keel.yaml is. A missing or empty
 * file gives the defaults. `what` names it in messages. The caller releases the result. */
const keel_config *keel_configs_read(keel_configs *configs, const char *path, const keel_type *type,
                                     const char *what, keel_diag *diag);

/* A tree to read in place of a file's own, and the counted object that keeps it alive. */
typedef struct keel_stand_in {
    const struct keel_yaml_node *root; /* NULL reads the file's. */
    const void *owner;
} keel_stand_in;

const keel_config *keel_configs_read_as(keel_configs *configs, const char *path, keel_stand_in body,
                                        const keel_type *type, const char *what, keel_diag *diag);

/* Reads YAML text as the value of the symbol `name`, as `--set` needs. With a `want` other than
 * KEEL_NONE, that type decides how it reads. The text of a string lives in `arena`. */
bool keel_value_from_yaml(const char *name, const char *yaml, keel_value_type want,
                          keel_arena *arena, keel_value *value, keel_diag *diag);

/* Calls `visit` for every named config that resolved: global, local and resource. It leaves out
 * local ones that may read their owner's parameters, which are whole only where they are used. */
void keel_configs_visit(keel_configs *configs, void (*visit)(void *user, const keel_config *config),
                        void *user);

/* The same for those that C asked for with arguments, and that are still cached. */
void keel_configs_visit_asked(keel_configs *configs,
                              void (*visit)(void *user, const keel_config *config), void *user);

/* The same for those that have errors, each with the parts that could be read, so that a check can
 * go on to find their other mistakes. */
void keel_configs_visit_flawed(keel_configs *configs,
                               void (*visit)(void *user, const keel_config *config), void *user);

/* As keel_configs_get, but each argument's value is a string of YAML, as `--with` gives. */
const keel_config *keel_configs_get_yaml(keel_configs *configs, const char *kind, const char *name,
                                         const keel_argument *arguments, size_t argument_count,
                                         keel_diag *diag);

/* Resolves a body that is in no file, for the caller to release. It is not cached. With the kind
 * and name of an `owner`, it sees that config's local ones. */
typedef struct keel_loose_body {
    const char *kind, *yaml;
    const char *owner_kind, *owner_name;
} keel_loose_body;

const keel_config *keel_configs_resolve(keel_configs *configs, keel_loose_body body,
                                        keel_diag *diag);

/* The kind whose struct `type` is, or NULL. */
const keel_kind_desc *keel_configs_kind_of(const keel_configs *configs, const keel_type *type);

/* keel_configs_reload in two steps. If begin returns true, every call sees the new configs until
 * the caller either commits, which tells the listeners, or rolls back, which leaves the paths
 * pending. If it returns false it has rolled back already. */
bool keel_configs_begin_reload(keel_configs *configs, const char *const *paths, size_t count,
                               keel_diag *diag);
void keel_configs_commit(keel_configs *configs);
void keel_configs_roll_back(keel_configs *configs);

/* While this stays the same, so does the config that a name gives. */
uint64_t keel_configs_revision(const keel_configs *configs);

/* Whether each of a caller's arguments has a name and a value that can be read. If not, says so. */
bool keel_arguments_check(const keel_argument *arguments, size_t count, const char *call,
                          keel_diag *diag);

#endif
