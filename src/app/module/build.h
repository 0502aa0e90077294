/* Turns a project's C into a module, compiling only what has changed. */
#ifndef KEEL_APP_MODULE_BUILD_H
#define KEEL_APP_MODULE_BUILD_H

#include "app/module/compiler.h"

typedef struct keel_build_desc {
    const char *project;  /* These three are absolute system paths. */
    const char *cache;    /* Other processes may be using it. */
    const char *scratch;  /* A new folder in `cache`, which is this build's alone. */
    keel_words sources;   /* Relative to `project`. */
    const char *program;  /* If not NULL, the absolute path of a program to make in its place... */
    keel_words libraries; /* ...with these words for the linker. */
    const atomic_bool *stop; /* As for keel_compiler_run. */
} keel_build_desc;

/* The module's system path, which differs whenever its code does; NULL, with a message, if it
 * cannot be made. It touches nothing but its arguments and files, so any thread may call it. */
const char *keel_build_module(const keel_build_desc *desc, keel_arena *arena, keel_diag *diag);

/* The last step for a program, which is the only one if it has no sources. */
bool keel_build_link_program(const keel_build_desc *desc, keel_words objects, keel_arena *arena,
                             keel_diag *diag);

#endif
