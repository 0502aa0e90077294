/* What the form routes share: the subject of one request, and its file while that is edited. */
#ifndef KEEL_EDITOR_FORM_JOB_H
#define KEEL_EDITOR_FORM_JOB_H

#include "base/diag.h"
#include "config/explain.h"
#include "editor/route.h"
#include "reflect/path.h"

typedef struct keel_form_job {
    keel_exchange *exchange;
    keel_arena *arena;
    keel_configs *configs;

    const keel_config_site *site; /* NULL for the settings. */
    const char *file;
    keel_path body;            /* Where the subject is in its file. */
    const keel_config *config; /* As it was when the request came. */

    const keel_yaml *before, *yaml; /* The file then, and with the edits so far. */
    const keel_yaml *saved;         /* As on disk, once that is wanted; or NULL. */
    KEEL_ARRAY(const void *) held;
} keel_form_job;

/* Reads the request's subject. False, with a message, if there is none. End the job either way. */
bool keel_form_begin(keel_form_job *job, keel_exchange *exchange);
void keel_form_end(keel_form_job *job);

/* Reports an error at no place, and is false. */
#define KEEL_FORM_FAIL(job, ...) KEEL_FAIL(&(job)->exchange->diag, KEEL_NOWHERE, __VA_ARGS__)

/* The subject as it would be with the edits so far, or NULL. It lasts as long as the job. */
const keel_config *keel_form_preview(keel_form_job *job);

/* Takes over the result of a keel_edit call as the job's file. False if it is NULL. */
bool keel_form_adopt(keel_form_job *job, const keel_yaml *edited);

/* What the file on disk has at `path`, or NULL. */
const keel_yaml_node *keel_form_saved_at(keel_form_job *job, keel_path path);

/* Makes the edits one undo step. After that, only the job's arena may be used. */
bool keel_form_commit(keel_form_job *job, const char *label, const char *merge);

keel_path keel_path_with(keel_arena *arena, keel_path path, keel_step step);
const char *keel_path_text(keel_arena *arena, keel_path path);

/* What is written at `path` below `node`, or NULL. */
const keel_yaml_node *keel_yaml_follow(const keel_yaml_node *node, keel_path path);

/* The outermost key or value that starts at `where`, or NULL. `path` is set to the way there. */
const keel_yaml_node *keel_yaml_locate(const keel_yaml *yaml, keel_location where,
                                       keel_arena *arena, keel_path *path);

/* The document that a location of the job's config is in, or NULL. */
const keel_yaml *keel_form_document(const keel_form_job *job, keel_location where);

#endif
