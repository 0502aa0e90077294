/* Who defines and who names what. */
#ifndef KEEL_REFS_INDEX_H
#define KEEL_REFS_INDEX_H

#include "app/project.h"
#include "base/array.h"
#include "base/text.h"
#include "config/references.h"
#include "config/resolved.h"

/* One place where a config or a file is named. */
typedef struct keel_use {
    const keel_config_site *holder; /* NULL in keel.yaml. */
    const keel_kind_desc *kind;     /* NULL in a field that holds a path. */
    const keel_config_site *target; /* NULL for a file that is not a config. */
    const char *path;               /* Of the file; NULL for a config under config/. */
    const keel_yaml *yaml;
    keel_location where; /* On line 0 if keel.yaml leaves the start scene to its default. */
    bool computed;       /* An expression gives the name. */
} keel_use;

typedef struct keel_index {
    const keel_project *project;
    KEEL_ARRAY(const keel_config_site *) sites;
    KEEL_ARRAY(keel_use) uses; /* By file, line and column. */
    keel_yaml *settings;       /* Empty if there is no keel.yaml. */
    keel_arena strings;
} keel_index;

/* It lasts as long as the configs, which must have been checked. */
keel_index keel_index_create(const keel_project *project);
void keel_index_free(keel_index *index);

/* A config by name, or a file by path. */
typedef struct keel_named {
    const keel_config_site *site;
    const char *path;
} keel_named;

/* What a command's KIND and NAME mean. With `owner`, it is a local config of the config so named;
 * without, a global one, or else the only local one. */
bool keel_index_find(keel_index *index, const char *kind, const char *name, const char *owner,
                     keel_named *subject, keel_diag *diag);

static inline bool keel_use_names(const keel_use *use, keel_named subject) {
    return subject.path ? keel_same(use->path, subject.path) : use->target == subject.site;
}

#endif
