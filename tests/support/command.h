/* Running the `keel` command as a user would, with no display. Strings live until the test ends. */
#ifndef KEEL_TESTS_COMMAND_H
#define KEEL_TESTS_COMMAND_H

#include "support/test.h"

#include <signal.h>
#include <sys/types.h>

/* How a program ended. One that crashes or hangs fails the test instead. */
typedef struct test_outcome {
    int status;
    const char *out, *err;
} test_outcome;

typedef struct test_process {
    pid_t id;
    const char *folder; /* Holds what it has written so far. */
    size_t heard;       /* How much of standard error test_await has passed. */
} test_process;

/* A list that ends with NULL. */
#define TEST_WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Runs `keel` to its end: test_keel("check", folder). */
#define test_keel(...) test_finish(test_start_keel(__VA_ARGS__))
#define test_start_keel(...) test_start(TEST_WORDS(KEEL_COMMAND, __VA_ARGS__), NULL)

/* Starts any program, looked for on PATH. `settings` is NULL, or NAME=VALUE words to add to its
 * environment, from which DISPLAY and WAYLAND_DISPLAY are first removed. It does not outlive the
 * test program. */
test_process test_start(const char *const *words, const char *const *settings);

/* Waits until standard error says `part`, after the last thing awaited. Returns what it said from
 * there to the end of `part`. Fails the test if the program ends first. */
const char *test_await(test_process *process, const char *part);

/* Waits for the program to end; test_stop sends it a signal first. */
test_outcome test_finish(test_process process);
test_outcome test_stop(test_process process, int signal);

/* Checks the exit status, and shows standard error if it is another. Returns the outcome. */
#define assert_status(outcome, want) test_status(outcome, want, __FILE__, __LINE__)
test_outcome test_status(test_outcome outcome, int want, const char *file, int line);

#endif
