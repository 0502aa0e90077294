/* Joins a game's C to a project: the root context, and what is bound in it. */
#ifndef KEEL_APP_GAME_H
#define KEEL_APP_GAME_H

#include <keel/app.h>

#include "scene/world.h"

/* Each node that has the component gets a context, which `configure` fills. */
typedef struct keel_node_context {
    const keel_type *component;
    keel_game_fn *configure;
} keel_node_context;

typedef struct keel_host {
    keel_context *root; /* NULL once it is closed. */
    keel_catalog *catalog;
    keel_diag *diag;
    bool registering; /* The game's entry is running. */
    bool repeating;   /* It has run before, so the catalog has all that it registers. */
    KEEL_ARRAY(keel_node_context) node_contexts;
    KEEL_ARRAY(keel_archive_factory) archives;
    KEEL_ARRAY(const keel_type *) scoped; /* Bound types that may have scoped fields. */

    keel_world *world; /* While it runs. */
    keel_map attached; /* From a component to the context that it gave its node. */
} keel_host;

/* Calls `game`, which may be NULL, and reports what its bindings lack. No other function of the
 * game's is called but those that fill contexts. `host` must not move. */
void keel_host_open(keel_host *host, keel_catalog *catalog, keel_game_fn *game, keel_diag *diag);

/* The same with a catalog that `game` has filled already, for a restore. */
void keel_host_reopen(keel_host *host, keel_catalog *catalog, keel_game_fn *game, keel_diag *diag);

/* Ends every object that the contexts made. It may be called twice. */
void keel_host_close(keel_host *host);

/* Gives a world a root symbol for each scoped field of a singleton, with its default, so that
 * expressions can be checked against it with nothing made. */
void keel_host_declare_symbols(const keel_host *host, keel_world *world,
                               const keel_config *settings);

/* Makes the services injectable and starts the root context, so that it takes the components of
 * the app's world as they come. keel_context_launch then dispatches keel_started. */
bool keel_host_start(keel_host *host, keel_app *app);

/* All of that but starting the root. */
bool keel_host_connect(keel_host *host, keel_app *app);

/* Makes a new context that of a node. False if none of its components gives it one. */
bool keel_host_found_context(keel_host *host, keel_context *context, keel_node node);

/* After a restore, takes in the announced components that are not yet views, or that new code
 * gives a context. */
void keel_host_enter_strangers(keel_host *host);

/* Empties the world while the contexts can hear of it, and closes. */
void keel_host_stop(keel_host *host);

/* Binds the engine's services in the root: the app's, or with NULL, stand-ins for a check. */
void keel_host_bind_services(keel_host *host, keel_app *app);

#endif
