/* The whole state of a running app, to and from a snapshot. Both are done between ticks. */
#ifndef KEEL_APP_SNAPSHOT_SNAPSHOT_H
#define KEEL_APP_SNAPSHOT_SNAPSHOT_H

#include "app/app.h"

/* For the caller to destroy. What cannot be kept is warned of. */
keel_snapshot *keel_app_take(keel_app *app, keel_diag *diag);

/* Builds a new world and wiring from the project as it is now and the snapshot, at the addresses of
 * the old. False, with messages, if it is refused; nothing has changed then. */
bool keel_app_restore(keel_app *app, const keel_snapshot *snapshot, keel_diag *diag);

#endif
