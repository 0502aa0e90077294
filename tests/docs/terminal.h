/* A reader's shell: a scratch home, with `keel` on the PATH and the functions of
 * shell/prelude.sh. Its directory and exported variables last from one command to the next. */
#ifndef KEEL_TESTS_DOCS_TERMINAL_H
#define KEEL_TESTS_DOCS_TERMINAL_H

#include "support/command.h"

typedef struct terminal {
    const char *state; /* The folder that it remembers in. */
} terminal;

terminal terminal_open(void);

/* Another, in a copy of this one's directory. */
terminal terminal_copy(terminal original);

const char *terminal_directory(terminal shell);

/* Gives later commands a file with this text, as $SAMPLE. */
void terminal_set_sample(terminal shell, const char *text);

/* Runs lines of bash up to the first that fails. `out` has standard error too. */
test_outcome terminal_run(terminal shell, const char *script);

/* Whether `text` is `shown`, in which `...` stands for anything. */
bool output_matches(const char *text, const char *shown);

#endif
