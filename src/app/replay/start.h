/* How a recorded run was started: its options, its settings, and the project's files. */
#ifndef KEEL_APP_REPLAY_START_H
#define KEEL_APP_REPLAY_START_H

#include "app/app.h"

/* For the caller to destroy. It needs only the app's project and input. */
keel_snapshot *keel_start_take(const keel_app *app);

/* Gives `desc` what it does not set itself. The result points into `start` and `arena`. */
void keel_start_describe(const keel_datum *start, keel_app_desc *desc, keel_arena *arena);

/* Warns of each way in which the project's files differ from those recorded. */
void keel_start_compare_files(const keel_datum *start, const keel_vfs *vfs, keel_diag *diag);

/* Whether a file is settings, configs or code, which matter even if nothing names them. */
bool keel_is_source_file(const char *path);

#endif
