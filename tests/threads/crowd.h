/* A scene that is large enough for threads to share, and yet quick to build and dump: most of its
 * nodes have expressions of their own, and so a chunk each. */
#ifndef KEEL_TESTS_THREADS_CROWD_H
#define KEEL_TESTS_THREADS_CROWD_H

#include "support/command.h"
#include "support/play.h"

enum { CROWD_TICKS = 4 };

/* Some of its nodes call `function`, of one number. From the second tick on, some results are NaN,
 * both in those nodes and in others. */
const char *crowd_project(const char *function);

/* Fails the test unless the trace at this path has jobs of each kind. */
void crowd_assert_shared(const char *folder, const char *path);

#endif
