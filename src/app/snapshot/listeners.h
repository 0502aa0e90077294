/* The game's listeners to symbols and to configs, which are stored as timers are. */
#ifndef KEEL_APP_SNAPSHOT_LISTENERS_H
#define KEEL_APP_SNAPSHOT_LISTENERS_H

#include "app/app.h"
#include "config/listeners.h"
#include "loop/callback.h"

/* False, with a message, if a function has no name. */
bool keel_listeners_save(const keel_app *app, const keel_owners *owners, keel_datum *root);

/* The first takes their handles while the world is loading. The second follows keel_world_resume,
 * so that they hear nothing of the loading, and keeps the host's listeners from `before`. */
void keel_listeners_place(keel_app *app, const keel_datum *root);
void keel_listeners_load(keel_app *app, const keel_owners *owners, const keel_datum *root,
                         const keel_update_listeners *before);

#endif
