/* A running scene named Main, written as the YAML of its children. */
#ifndef KEEL_TESTS_REMOTE_STAGE_H
#define KEEL_TESTS_REMOTE_STAGE_H

#include <keel/app.h>

#include "support/test.h"

typedef struct stage {
    const char *folder;
    keel_diag diag;
    keel_app *app;
    keel_world *world;
    keel_tree *tree;
} stage;

/* A project. `children` has no indent; `actors` is the whole of a second file, or NULL. */
const char *project_with(const char *children, const char *actors);

/* Fails the test if it does not start, or has anything to say. */
stage *stage_open(const char *folder);
void stage_close(stage *s);

void stage_tick(stage *s, int ticks);
void stage_edit(stage *s, const char *children);

keel_node node_at(const stage *s, const char *path);
keel_value symbol_of(const stage *s, const char *path, const char *name);
double number_of(const stage *s, const char *path, const char *name);
double x_of(const stage *s, const char *path);

#endif
