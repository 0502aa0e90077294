/* What each form route does, given the spot that its `subject` and `path` name. */
#ifndef KEEL_EDITOR_FORM_ROUTES_H
#define KEEL_EDITOR_FORM_ROUTES_H

#include "editor/form/spot.h"

/* describe.c */

json_t *keel_form_get(keel_form_job *job, const keel_spot *spot);

/* The `FieldType` of a value. */
const char *keel_form_type_word(keel_value_type type);

/* evaluate.c */

json_t *keel_form_evaluate(keel_form_job *job, const keel_spot *spot);

/* An edit changes the job's file. It returns the path of the field that it leaves, or NULL with a
 * message. */
typedef const char *keel_form_edit(keel_form_job *job, const keel_spot *spot);

/* set.c */

keel_form_edit keel_form_set, keel_form_reset;

/* As keel_form_set, but the request need not give anything. */
keel_form_edit keel_form_put;

/* What the request gives for a spot, as YAML; if it gives nothing, what a new one starts as. */
const keel_yaml_node *keel_form_given(keel_form_job *job, const keel_spot *spot);

/* items.c */

keel_form_edit keel_form_add, keel_form_remove, keel_form_move, keel_form_rename;

/* parameters.c */

keel_form_edit keel_form_expose, keel_form_declare;

/* Removes a parameter that the config at `spot` declares. */
const char *keel_form_undeclare(keel_form_job *job, const keel_spot *spot, const char *name);

/* Renames one to the request's `key`, in every file. That is an undo step by itself. */
const char *keel_form_rename_parameter(keel_form_job *job, const keel_spot *spot, const char *name);

/* A parameter's `Declaration`. */
json_t *keel_json_declaration(const keel_yaml_node *written);

static inline const char *keel_spot_path_text(keel_form_job *job, const keel_spot *spot) {
    return keel_path_text(job->arena, keel_spot_path(job, spot));
}

/* Reports an error, and is NULL. */
#define KEEL_FORM_REFUSE(job, ...) ((void)keel_refuse((job)->exchange, __VA_ARGS__), NULL)

#endif
