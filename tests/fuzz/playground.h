/* A small game for saves and recordings to be loaded into. Its project is in playground/. */
#ifndef KEEL_TESTS_FUZZ_PLAYGROUND_H
#define KEEL_TESTS_FUZZ_PLAYGROUND_H

#include "app/app.h"

/* It names a mod of its own, so no recording's is opened. */
keel_app_desc playground_desc(keel_diag *diag);

/* One frame, with input that depends on the tick. */
void playground_step(keel_app *app);

/* A save may have any function of the program called as a callback, which Keel does not promise to
 * survive. This is false if it names one that is not written to take any arguments at all. */
bool playground_may_load(const keel_snapshot *save);

#endif
