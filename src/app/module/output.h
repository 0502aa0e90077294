/* What a compiler writes. It is passed on to standard error as it comes, and read for errors. */
#ifndef KEEL_APP_MODULE_OUTPUT_H
#define KEEL_APP_MODULE_OUTPUT_H

#include "base/text.h"

#include <uv.h>

/* It must stay where it is until `events` has closed its pipe. */
typedef struct keel_compiler_output {
    uv_pipe_t pipe;
    int reader, writer; /* The caller gives `writer` to the compiler. */
    keel_text text;
    char chunk[4096];
} keel_compiler_output;

/* Returns 0, or a libuv error. Close it either way. */
int keel_compiler_output_open(keel_compiler_output *output, uv_loop_t *events);

/* Once the compiler has ended. Adds to `notes`, unless that is NULL, the first errors that have a
 * place. */
void keel_compiler_output_close(keel_compiler_output *output, keel_diag *notes);

#endif
