/* A service: the one part that knows where the saved game is kept. */
#include "events.h"
#include "game.h"

typedef struct {
    keel_app *app;
} SaveSlot;
KEEL_TYPE(SaveSlot, KEEL_INJECT(app, keel_app));

static const char *path_of(const SaveSlot *slot) {
    return keel_app_save_path(slot->app, "ducks.ksave");
}

static void tell(const SaveSlot *slot, const char *message) {
    keel_node_send(keel_app_world(slot->app), EVERYONE, KEEL_TYPE_OF(Notice), &(Notice){message});
}

static void on_saved(keel_context *context, void *self, const void *event) {
    (void)context;
    const keel_saved *saved = event;
    tell(self, saved->succeeded ? "Saved" : "The game could not be saved");
}

static void on_loaded(keel_context *context, void *self, const void *event) {
    (void)context;
    const keel_loaded *loaded = event;
    tell(self, loaded->succeeded ? "Welcome back" : "There is no saved game to continue");
}

static void listen_for_results(keel_context *context, void *self) {
    keel_listen(context, KEEL_TYPE_OF(keel_saved), on_saved, self);
    keel_listen(context, KEEL_TYPE_OF(keel_loaded), on_loaded, self);
}

/* Two actions for the menus' buttons. */
typedef struct {
    keel_node node;
} SaveGame, LoadGame;
KEEL_TYPE(SaveGame, KEEL_FIELD(node));
KEEL_TYPE(LoadGame, KEEL_FIELD(node));

static void save_game(keel_context *context, void *self, const void *event) {
    (void)self, (void)event;
    const SaveSlot *slot = keel_get(context, KEEL_TYPE_OF(SaveSlot));
    const char *path = path_of(slot);
    if (path) keel_app_save(slot->app, path);
}

static void load_game(keel_context *context, void *self, const void *event) {
    (void)self, (void)event;
    const SaveSlot *slot = keel_get(context, KEEL_TYPE_OF(SaveSlot));
    const char *path = path_of(slot);
    if (path) keel_app_load(slot->app, path);
}

void bind_saves(keel_context *context) {
    keel_bind(context, &(keel_bind_desc){.type = KEEL_TYPE_OF(SaveSlot),
                                         .post_construct = {{.call = listen_for_results}}});
    keel_bind_action(context,
                     &(keel_action_desc){"save_game", KEEL_TYPE_OF(SaveGame), .run = save_game});
    keel_bind_action(context,
                     &(keel_action_desc){"load_game", KEEL_TYPE_OF(LoadGame), .run = load_game});
}
