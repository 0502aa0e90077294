/* Large inputs, and the command under a cap on its memory. Strings live until the test ends. */
#ifndef KEEL_TESTS_CAPPED_H
#define KEEL_TESTS_CAPPED_H

#include "support/command.h"

/* `pattern`, `count` times over, with `#` as the number of each from 0 and `@` as the next. */
const char *repeated(const char *pattern, int count);

/* A project whose config/a.yaml has this text. */
const char *project_of(const char *config);

/* Writes a file of `size` bytes, which are zero after `start`, and takes no room on the disk. */
void write_sparse(const char *folder, const char *path, const char *start, off_t size);

/* Runs `keel` in `folder`, with 1 GiB of address space unless it is built with a sanitizer. */
test_outcome capped(const char *folder, const char *arguments);

/* Checks that it ended with status 1 and one short error, which has both `place` and `words`. */
#define assert_refused(outcome, place, words) \
    check_refused(outcome, place, words, __FILE__, __LINE__)
void check_refused(test_outcome outcome, const char *place, const char *words, const char *file,
                   int line);

#endif
