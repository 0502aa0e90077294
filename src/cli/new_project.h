/* Filling a new or empty folder with a project, whole or not at all. */
#ifndef KEEL_CLI_NEW_PROJECT_H
#define KEEL_CLI_NEW_PROJECT_H

#include "vfs/scratch.h"

typedef struct keel_new_project {
    const char *folder;
    keel_diag *diag;
    keel_arena strings;
    keel_scratch scratch;
    bool is_new; /* The folder was not there. */
} keel_new_project;

/* Each is false, with a message, on failure. Whatever they return, it is then ended. */
bool keel_new_project_begin(keel_new_project *project, const char *folder, keel_diag *diag);
bool keel_new_project_add(keel_new_project *project, const char *path, const void *bytes,
                          size_t size);

/* Puts the files in the folder if `is_whole`, and returns whether they are there. */
bool keel_new_project_end(keel_new_project *project, bool is_whole);

#endif
