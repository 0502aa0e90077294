/* The state that a replay is checked by: the clock, each scope's fields and symbols, and the
 * reflected fields of components, plug-ins and the wiring's objects. Unlike a saved game, it has
 * the values that files and expressions gave too, since those are what an edit changes. */
#ifndef KEEL_APP_REPLAY_CENSUS_H
#define KEEL_APP_REPLAY_CENSUS_H

#include "app/app.h"

/* Recordings store it, so it goes by names, paths and values, and not by handles or addresses. */
uint64_t keel_census_hash(const keel_app *app);

/* The same values in full, for the caller to destroy: a group of fields for each subject. */
keel_snapshot *keel_census_take(const keel_app *app);

/* Adds a note for each of the first few fields that differ. Returns whether any does. */
bool keel_census_explain(const keel_snapshot *recorded, const keel_snapshot *now, keel_diag *diag);

#endif
