/* The whole state of a running app, to and from a snapshot. Both are done between ticks. */
#ifndef KEEL_APP_SNAPSHOT_SNAPSHOT_H
#define KEEL_APP_SNAPSHOT_SNAPSHOT_H

#include "app/app.h"

/* For the caller to destroy. What cannot be kept is warned of. NULL, with an error, if a
 * function that is waiting to be called has no name. */
keel_snapshot *keel_app_take(keel_app *app, keel_diag *diag);

/* Builds a new world and wiring from the project as it is now and the snapshot, at the addresses of
 * the old. False, with messages, if it is refused; nothing has changed then. */
bool keel_app_restore(keel_app *app, const keel_snapshot *snapshot, keel_diag *diag);

/* The same with another project, which is checked and has not run. If it returns true, that is the
 * app's, and the caller closes the one that was. */
bool keel_app_restore_with(keel_app *app, keel_project *project, const keel_snapshot *snapshot,
                           keel_diag *diag);

#endif
