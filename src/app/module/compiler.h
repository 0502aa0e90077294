/* The system's C compiler: its command lines, running them, and the rules it writes for make. */
#ifndef KEEL_APP_MODULE_COMPILER_H
#define KEEL_APP_MODULE_COMPILER_H

#include "base/memory.h"

#include <stdatomic.h>

/* A command line. Start from {0}. `items` ends with NULL, and lives in an arena. */
typedef struct keel_words {
    const char **items;
    size_t count;
} keel_words;

/* Compiles `source` against the headers in `include`; the caller adds where the results go. */
keel_words keel_compiler_to_compile(keel_arena *arena, const char *include, const char *source);

/* Links `objects` into a module; the caller adds where it goes. */
keel_words keel_compiler_to_link(keel_arena *arena, keel_words objects);

/* Links `objects` and then `libraries` into a program; the caller adds where it goes. */
keel_words keel_compiler_to_link_program(keel_arena *arena, keel_words objects,
                                         keel_words libraries);

void keel_words_add(keel_arena *arena, keel_words *words, const char *word);
uint64_t keel_words_hash(keel_words words);

typedef struct keel_compiler_job {
    keel_words words;
    const char *subject; /* The project file or folder that a failure is reported for. */
    const char *failure; /* What is said then. */
    bool succeeded;
} keel_compiler_job;

/* Runs the jobs in `folder`, one to a processor, with their output on standard error. A failure
 * has the first errors that have a place as notes. Returns whether all succeeded. Another thread
 * may set `stop`, unless it is NULL, to end them. */
bool keel_compiler_run(keel_compiler_job *jobs, size_t count, const char *folder,
                       const atomic_bool *stop, keel_diag *diag);

/* The files that a rule written by -MD depends on. */
keel_words keel_compiler_read_rule(keel_arena *arena, const char *rule);

#endif
