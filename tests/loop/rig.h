/* A loop on a scripted clock, with a listener that notes each message as a letter. */
#ifndef KEEL_TESTS_RIG_H
#define KEEL_TESTS_RIG_H

#include "support/test.h"

#include <keel/loop.h>

enum { MILLISECOND = 1000000 };

typedef struct {
    keel_loop *loop;
    const keel_loop_state *state;
    keel_diag diag;
    uint64_t now, slept;
    uint64_t tick_cost; /* How far each preframe moves the clock. */

    /* EVPCSFO for the stages, c for configure, Z for pause, ( and ) for its ends, x for exit. */
    char trace[256];
    size_t length;
    keel_loop_message last[128]; /* By letter. */
} rig;

rig *rig_open(keel_loop_settings settings);
void rig_close(rig *test); /* Fails if an error was left unread. */

/* The trace since it was last taken. */
const char *rig_take(rig *test);

/* Lets time pass, steps, and takes the trace. */
const char *rig_step(rig *test, double milliseconds);

/* Checks and clears the errors. */
void rig_expect_error(rig *test, const char *part);

#endif
