/* Writes down all that enters a run from outside, and a hash of its state after each tick. */
#ifndef KEEL_APP_REPLAY_RECORDER_H
#define KEEL_APP_REPLAY_RECORDER_H

#include "app/app.h"

/* Begins once the project and the input are open. False, with a message, if it cannot. The rest do
 * nothing unless the app is recording. */
bool keel_recorder_open(keel_app *app, const char *path);

void keel_recorder_before_beat(keel_app *app, const keel_beat *beat);
void keel_recorder_after_beat(keel_app *app, const keel_beat *beat);

/* Once a step's input is known, and before the game sees it. */
void keel_recorder_note_input(keel_app *app, bool for_tick);

/* A file from outside the project that the run has read: what it held, or else why it could not. */
void keel_recorder_note_file(keel_app *app, bool found, const void *bytes, size_t size);

/* Whether a changed file is to be reloaded. What the run itself writes must not end its recording.
 */
bool keel_recorder_lets_in(keel_app *app, const char *path);

/* For a run that has failed to start, whose recording must not replace an earlier one. */
void keel_recorder_give_way(keel_app *app);

/* Ends it with the last whole step. `cause` is the edit that ends it, or NULL. */
void keel_recorder_end(keel_app *app, const char *cause);

#endif
