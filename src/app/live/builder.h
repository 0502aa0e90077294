/* Builds a project's C on another thread. */
#ifndef KEEL_APP_LIVE_BUILDER_H
#define KEEL_APP_LIVE_BUILDER_H

#include "app/module/module.h"

#include <stdatomic.h>
#include <uv.h>

typedef struct keel_build_result {
    bool succeeded;
    keel_module *module; /* Not loaded yet; NULL if it failed, or there is no C. */
    keel_diag said;
} keel_build_result;

/* Start from {0}. It must not move while it is busy. */
typedef struct keel_builder {
    bool busy; /* From a start until its result is taken. */
    bool threaded;
    atomic_bool done, stop;
    uv_thread_t thread;
    const char *folder;
    keel_build_result result;
} keel_builder;

/* `folder` is the project's system path, and must outlive the build. */
void keel_builder_start(keel_builder *builder, const char *folder);

/* Hands over the result, if there is one yet. */
bool keel_builder_poll(keel_builder *builder, keel_build_result *result);

/* Has any build end soon, most likely as a failure. */
void keel_builder_stop(keel_builder *builder);

/* Stops any build, and drops its result. */
void keel_builder_end(keel_builder *builder);

#endif
