/* Running `keel` in a folder while its writes go wrong, and comparing what the folder then holds.
 */
#ifndef KEEL_TESTS_DURABILITY_TRIAL_H
#define KEEL_TESTS_DURABILITY_TRIAL_H

#include "durability/shim/faults.h"
#include "game/game.h"

/* Runs it with `folder` as the current one. `fault` is as shim/faults.c has it, or NULL. */
test_outcome trial_run(const char *folder, const char *fault, const char *const *words);
test_outcome trial_run_with(const char *folder, const char *fault, const char *const *words,
                            const char *setting);

bool trial_met_fault(test_outcome outcome);

/* Runs a line of the shell there, which must succeed, and returns what it printed. */
const char *trial_shell(const char *folder, const char *line);

const char *trial_copy(const char *folder);

/* A line for each file, with a hash of its contents. Hidden ones count too, but for .keel/. */
const char *trial_contents(const char *folder);

/* Each of these tries a fault at every call, in a new copy of `folder` each time. */

/* The command says why, ends with status 1, and has changed nothing. */
void assert_a_full_disk_changes_nothing(const char *folder, const char *const *words);

/* Each file is as it was or as it would have become. After `mend`, or the command itself once more
 * if that has not finished the work, the folder is as if nothing had gone wrong. */
void assert_a_kill_is_mended(const char *folder, const char *const *words, const char *const *mend);

#endif
