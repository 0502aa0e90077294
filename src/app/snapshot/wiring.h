/* The wiring's and the loop's part of a snapshot. */
#ifndef KEEL_APP_SNAPSHOT_WIRING_H
#define KEEL_APP_SNAPSHOT_WIRING_H

#include "app/snapshot/listeners.h"
#include "loop/course.h"

/* Adds `wiring`, `objects` and `loop` to the root. False, with a message, if a function has no
 * name. */
bool keel_app_save_wiring(keel_app *app, keel_saver *saver, keel_datum *root);

/* What a restore is to replace. */
typedef struct keel_predecessor {
    const keel_context *root;
    const keel_course *course;
    const keel_code *code;
    const keel_update_listeners *config_listeners;
} keel_predecessor;

/* For an app whose world has just been loaded, whose host has just been opened, and whose loop has
 * an empty course. It resumes the world on the way. The loader's messages must be the app's. False
 * if any is an error. */
bool keel_app_load_wiring(keel_app *app, const keel_loader *loader, const keel_datum *root,
                          const keel_predecessor *before);

/* Whether it is the app's or the host program's, and not the game's. */
bool keel_app_is_hosts_listener(const keel_app *app, keel_any_fn *function, const void *owner);

#endif
