/* The app's insides, for this room and the command line. */
#ifndef KEEL_APP_APP_H
#define KEEL_APP_APP_H

#include <keel/app.h>

#include "app/input.h"
#include "app/live/live.h"
#include "app/meter.h"
#include "app/project.h"
#include "loop/beat.h"
#include "render/renderer.h"
#include "snapshot/object.h"

typedef struct keel_recorder keel_recorder;
typedef struct keel_replayer keel_replayer;

typedef struct keel_save_request {
    char *path;
    bool loads;
} keel_save_request;

typedef struct keel_saves {
    KEEL_ARRAY(keel_save_request) waiting; /* For the end of a tick. */
    keel_map paths;                        /* Those that keel_app_save_path gave, by name. */
    bool opened, closed;                   /* Whether the app has been made, and is ending. */
    bool busy, serving;                    /* With any request, and with one that waited. */
} keel_saves;

/* Hears how each reload ended, and each build of the C. */
typedef struct keel_reload_observer {
    void (*reloaded)(void *user, bool taken, const keel_diag *said);
    void (*built)(void *user, bool swapped, const keel_diag *said);
    void *user;
} keel_reload_observer;

struct keel_app {
    keel_app_desc desc; /* Its strings are in `arena`. */
    keel_arena arena;
    keel_diag running; /* Messages since it was made, unless the desc takes them. */
    keel_diag *diag;
    size_t printed;
    unsigned diversions;

    keel_project *project;
    keel_world *world;
    keel_jobs *jobs;
    keel_trace *trace;    /* May be NULL, and is not its own. */
    uint64_t frame_began; /* For that. */
    keel_keep keep;       /* What the last restore gave the game's objects to point to. */
    keel_saves saves;
    keel_loop *loop;
    keel_window *window;
    keel_devices *remote; /* Owned. If set, it stands in for the devices of a window. */
    const keel_render_system *render_system;
    keel_renderer *renderer;
    keel_watch *watch;
    keel_live *live;
    keel_reload_observer observer;
    keel_input input;
    uint64_t input_tick;   /* The last tick that input was taken for. */
    bool sought_pads;      /* For gestures. */
    bool assets_are_stale; /* A refused reload has dropped some that the world still has. */
    bool mounts_are_stale; /* A mounted file has changed, and no reload has taken it in. */
    keel_render_stats drawn;
    keel_meter meter;
    uint64_t pictures; /* How many frames the renderer has drawn. */
    uint64_t shown;    /* The hash of the last; 0 if the next must be drawn anyway. */

    keel_recorder *recorder; /* Either may be NULL. The second is not the app's own. */
    keel_replayer *replayer;
    size_t own_symbols;  /* How many of the desc's it was given. The rest are a recording's. */
    bool skips_pictures; /* A replay has fallen behind. */

    uint32_t seed, next_seed; /* Of the last reset, and of one that waits for its frame to end. */
    bool reset_is_due;
    int status;
    void (*after_tick)(void *user); /* Comes once all that a tick changed has settled. */
    void *after_tick_user;
};

/* What the command line adds to a description. Any may be NULL, and all must outlive the app. */
typedef struct keel_app_extras {
    const char *record; /* A system path. */
    keel_replayer *replayer;
    keel_trace *trace;
} keel_app_extras;

keel_app *keel_app_create_with(const keel_app_desc *desc, keel_app_extras extras);

/* keel_app_create, but it reads `files`, unless that is NULL, in place of the project's folder. */
keel_app *keel_app_create_over(const keel_app_desc *desc, keel_archive *files);

/* Prints the messages that have come since it last did. */
void keel_app_flush(keel_app *app);

/* Between these two, the app's messages start from none, and then go to `to`. So one that was said
 * before is said again, and the errors of something that is refused are not the run's. */
keel_diag keel_app_divert_messages(keel_app *app);
void keel_app_collect_messages(keel_app *app, keel_diag earlier, keel_diag *to);

keel_loop_settings keel_app_loop_settings(const keel_app *app);

keel_size keel_app_picture_size(const keel_app *app);

/* Sets up `*app->world` with the root's symbols and nothing more. */
void keel_app_begin_world(keel_app *app);

/* Makes the renderer that the settings ask for, in place of any there is. */
bool keel_app_open_renderer(keel_app *app, keel_diag *diag);

/* Checks the configs that are loaded, as far as a start or a reload does. */
bool keel_app_check(keel_app *app, keel_diag *diag);

/* Sorts and prints messages that are not the run's own, or hands them to the program. */
void keel_app_tell(keel_app *app, keel_diag *said);

/* A reload that also moves the running game into `next`, from keel_project_reopen. It is done
 * between frames, and reports to the app's messages. If it returns true, `next` is the project. */
bool keel_app_reload_with(keel_app *app, keel_project *next, const keel_paths *paths);

/* keel_app_reload between frames, which tells nobody but `said`. */
bool keel_app_reload_quietly(keel_app *app, const keel_paths *paths, keel_diag *said);

void keel_app_poll_files(keel_app *app);

/* Binds the input and loads any script. It comes before the world. */
bool keel_app_open_input(keel_app *app);

/* Takes up the bindings as they are now, and the devices that they need. */
void keel_app_bind_input(keel_app *app);

/* After each poll of the window. */
void keel_app_take_input(keel_app *app, bool for_tick);

/* Before each tick: if the stage mask held input back, the last press is not seen again. */
void keel_app_settle_input(keel_app *app);

/* Sets up `*app->world`, starts the wiring and opens the first scene. False if that gave an error.
 */
bool keel_app_start_world(keel_app *app);

void keel_app_reset_now(keel_app *app);

/* Draws the world, as the frame stage does. */
void keel_app_draw(keel_app *app);

uint32_t keel_app_seed(const keel_app *app);

/* Settles all that has been changed, until a draw would have nothing left to settle. */
void keel_app_rest(keel_app *app);

/* What the loop calls round each beat. */
void keel_app_before_beat(void *owner, const keel_beat *beat);
void keel_app_after_beat(void *owner, const keel_beat *beat);

/* What the loop calls for each stage. */
void keel_app_on_stage(void *owner, const keel_loop_message *message);

#endif
