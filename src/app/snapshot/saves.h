/* Saved games: a snapshot in a file, with the input and the options that the run was given. */
#ifndef KEEL_APP_SNAPSHOT_SAVES_H
#define KEEL_APP_SNAPSHOT_SAVES_H

#include "app/app.h"

/* These do it at once, dispatch no event, and report why if they fail. */
bool keel_saves_write(keel_app *app, const char *path);
bool keel_saves_read(keel_app *app, const char *path);

/* Does what callbacks have asked for, in order. The app is between ticks. */
void keel_saves_serve(keel_app *app);

/* As the app ends: writes the saves that still wait, and forgets the loads. */
void keel_saves_finish(keel_app *app);

/* input.c */

void keel_input_save(const keel_input *input, keel_datum *group);
void keel_input_load(keel_input *input, const keel_datum *group);

#endif
