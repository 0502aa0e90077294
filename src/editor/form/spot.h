/* A spot is what a path names in a resolved config: its description, and whatever it holds. Unlike
 * a setting, there is one for a field that nothing sets. Spots live in the job's arena. */
#ifndef KEEL_EDITOR_FORM_SPOT_H
#define KEEL_EDITOR_FORM_SPOT_H

#include "editor/form/job.h"
#include "reflect/value.h"

typedef enum keel_spot_form {
    KEEL_SPOT_LEAF, /* A component of a vector too. */
    KEEL_SPOT_STRUCT,
    KEEL_SPOT_LIST,
    KEEL_SPOT_MAP,
    KEEL_SPOT_VARIANT, /* Its one child is the struct, under the name of its type. */
    KEEL_SPOT_CONFIG,
    KEEL_SPOT_USE,  /* A config's `use`. */
    KEEL_SPOT_WITH, /* Its children are the config's parameters. */
} keel_spot_form;

typedef struct keel_spot keel_spot;
struct keel_spot {
    const keel_spot *parent; /* NULL for the subject. */
    keel_step step;
    keel_spot_form form;
    const keel_field *field; /* For an item, its list's or map's. NULL for the subject. */
    const keel_type *type;
    const keel_setting *setting; /* NULL if nothing sets it. */
    keel_location where;         /* {0} if nothing does. */
    bool unset;                  /* It has not even a default. */

    keel_value value; /* Of a leaf; KEEL_NONE if that is not known. */
    const char *expression;

    const keel_kind_desc *kind; /* Of a config. */
    const keel_config *config;  /* NULL if it is unset. */

    const keel_declared *parameter;
    const keel_spot *target; /* A direct parameter's first path, which it takes after. */
};

const keel_spot *keel_spot_root(keel_form_job *job, const keel_config *config);

/* The fields of a struct or config, or the items of anything else. */
size_t keel_spot_count(const keel_spot *spot);
const keel_spot *keel_spot_at(keel_form_job *job, const keel_spot *spot, size_t index);

/* What one more item of a list would be. */
const keel_spot *keel_spot_new_item(keel_form_job *job, const keel_spot *list);

/* NULL, with a message if there is a `diag`, if there can be no such thing. A key that a map lacks
 * gives a spot that is unset. A step into a direct parameter leads on from its target. */
const keel_spot *keel_spot_step(keel_form_job *job, const keel_spot *spot, keel_step step,
                                keel_diag *diag);
const keel_spot *keel_spot_follow(keel_form_job *job, const keel_spot *spot, keel_path path,
                                  keel_diag *diag);

/* The same place with the edits so far, or NULL. */
const keel_spot *keel_spot_again(keel_form_job *job, const keel_spot *spot);

keel_path keel_spot_path(keel_form_job *job, const keel_spot *spot);

/* Its key, or its index in brackets. */
const char *keel_spot_label(keel_form_job *job, const keel_spot *spot);

/* What the leaf holds, which for a symbol is whatever it was given. KEEL_NONE if unknown. */
keel_value_type keel_spot_holds(const keel_spot *spot);

static inline bool keel_spot_is_in(const keel_spot *spot, keel_spot_form form) {
    return spot->parent && spot->parent->form == form;
}

static inline bool keel_spot_is_item(const keel_spot *spot) {
    return keel_spot_is_in(spot, KEEL_SPOT_LIST) || keel_spot_is_in(spot, KEEL_SPOT_MAP);
}

/* Whether it is a field that can hold nothing at all. */
bool keel_spot_is_optional(const keel_spot *spot);

/* A key of a parameter's declaration, or NULL. */
static inline const keel_yaml_node *keel_declared_get(const keel_declared *parameter,
                                                      const char *key) {
    return parameter ? keel_yaml_get(&parameter->written->value, key) : NULL;
}

static inline bool keel_declared_is_value(const keel_declared *parameter) {
    return !keel_declared_get(parameter, "paths") && !keel_declared_get(parameter, "choices");
}

#endif
