/* A running project: its world, its loop, and a window or a picture. See docs/embedding.md.
 *
 * An app, and all that it gives, belongs to the thread that steps its loop. The game's own
 * functions all run on that thread. An app with a window needs the program's main thread. It owns
 * all that it gives, but for pictures. */
#ifndef KEEL_APP_H
#define KEEL_APP_H

#include <keel/asset.h>
#include <keel/loop.h>
#include <keel/platform.h>
#include <keel/render.h>
#include <keel/scene.h>
#include <keel/wire.h>

typedef struct keel_app keel_app;

/* A game's entry, which one file under src/ defines. It is called before any config is read, by
 * `keel check` and the other tools too, and again for each load or change of code. So it only
 * binds; work begins with keel_started. */
typedef void keel_game_fn(keel_context *context);
KEEL_API void keel_game(keel_context *context);

/* These are for keel_game to call; at any other time they report an error and return false. Descs
 * are copied, but their types and strings must outlive the app. See docs/games.md. */

/* Lets nodes have the type as a component. A mediator's view type is one without this. */
KEEL_API bool keel_bind_component(keel_context *context, const keel_component_desc *desc);

/* Gives each world the plug-in's state, and calls its functions in the order bound. */
KEEL_API bool keel_bind_plugin(keel_context *context, const keel_plugin_desc *desc);

/* As keel_configs_add_kind, keel_configs_add_variant and keel_functions_add. */
KEEL_API bool keel_bind_kind(keel_context *context, const keel_kind_desc *desc);
KEEL_API bool keel_bind_variant(keel_context *context, const char *family, const keel_type *type);
KEEL_API bool keel_bind_function(keel_context *context, const keel_function_desc *desc);

/* As keel_vfs_add_factory, for the `mounts` of keel.yaml. New code mounts those files anew. */
KEEL_API bool keel_bind_archive(keel_context *context, const keel_archive_factory *factory);

/* As keel_bind_variant, with a word in place of the type's name. What YAML then holds is a copy of
 * the type that has this name; its `self` gives the type itself. */
KEEL_API bool keel_bind_variant_as(keel_context *context, const char *family, const char *word,
                                   const keel_type *type);

/* Gives each node that has this component a context of its own, for the components on and below
 * it, which ends with it. `configure` binds in each, and like keel_game does nothing else. */
KEEL_API bool keel_bind_node_context(keel_context *context, const keel_type *component,
                                     keel_game_fn *configure);

/* The engine's services, as in KEEL_INJECT(world, keel_world). They are bound once keel_game has
 * returned. The world also gives the input. */
KEEL_API const keel_type *keel_type_of_keel_app(void);
KEEL_API const keel_type *keel_type_of_keel_world(void);
KEEL_API const keel_type *keel_type_of_keel_loop(void);
KEEL_API const keel_type *keel_type_of_keel_configs(void);

/* The root context of a world that is running. */
KEEL_API keel_context *keel_world_context(const keel_world *world);

/* Reads the file that `system` names in keel.yaml, and tells `put` each setting in it, as in
 * ("window.width", "800"). Texts are copied. False, with a message, if the file has an error. */
typedef void keel_setting_fn(void *user, const char *setting, const char *text,
                             keel_location where);
typedef bool keel_read_system_fn(const keel_source *file, keel_setting_fn *put, void *user,
                                 keel_diag *diag);

/* All of it is optional, and copied. */
typedef struct keel_app_desc {
    /* The files. */
    const char *project;     /* A folder's or pack's system path; NULL is the current folder. */
    const char *const *mods; /* System paths of folders or zips, laid over the project in order. */
    size_t mod_count;
    bool reloads;                              /* Takes in changes to them as it runs. */
    void (*add_decoders)(keel_assets *assets); /* keel_import_register, for one. */
    keel_read_system_fn *read_system;          /* keel_import_read_system, for one. */

    /* The game's C. */
    keel_game_fn *game; /* keel_game, in a program that is linked with it. */
    bool compiles;      /* With no `game`, builds and loads src/ as `keel run` does. */

    /* How it starts. */
    const char *scene;     /* In place of the one that keel.yaml names. */
    const char *load;      /* The system path of a saved game to go on from, in place of a scene. */
    const char *model;     /* Shows just this model file or config, in place of a scene. */
    const char *animation; /* A clip for `model` to play. */
    const char *input;     /* The system path of a script to play in place of the devices. */
    const uint32_t *seed;  /* In place of keel.yaml's. */
    const keel_argument *symbols; /* In place of root symbols of these names. */
    size_t symbol_count;
    bool symbols_are_yaml; /* Their values are strings, to be read as a file's would be. */

    /* The picture. */
    bool headless;          /* Draws with no window. */
    bool on_demand;         /* Has no window, and no renderer until a picture is asked for. */
    uint32_t width, height; /* In place of keel.yaml's. */
    const char *renderer;   /* "gl", the default, "gles", "null" or one of `render_systems`. */
    const keel_render_system *const *render_systems; /* Each must outlive the app. */
    size_t render_system_count;

    /* The most that share a very large scene's work; 0 is one for each core, up to eight. Results
     * do not depend on it. */
    uint32_t threads;

    keel_diag *diag; /* Takes its messages, and must outlive it. NULL prints them, each frame. */
} keel_app_desc;

/* Checks the project and builds its scene. NULL, with messages, if it has an error. Step or run it
 * through its loop, which stops when the window is closed. */
KEEL_API keel_app *keel_app_create(const keel_app_desc *desc);
KEEL_API void keel_app_destroy(keel_app *app);

KEEL_API keel_loop *keel_app_loop(const keel_app *app);
KEEL_API keel_world *keel_app_world(const keel_app *app);
KEEL_API keel_context *keel_app_context(const keel_app *app); /* The root. */
KEEL_API keel_window *keel_app_window(const keel_app *app);   /* NULL if it has none. */

/* The app that runs a world, for a plug-in. */
KEEL_API keel_app *keel_world_app(const keel_world *world);

/* Save and load the whole simulation, by system path. See docs/saves.md. False, with a message, if
 * it fails; the old file, or the running game, is then as it was. From a callback they return true
 * and wait for the tick's end. Either way, the root context then dispatches one of these events. */
KEEL_API bool keel_app_save(keel_app *app, const char *path);
KEEL_API bool keel_app_load(keel_app *app, const char *path);

typedef struct keel_saved {
    const char *path;
    bool succeeded;
} keel_saved, keel_loaded;
KEEL_API const keel_type *keel_type_of_keel_saved(void);
KEEL_API const keel_type *keel_type_of_keel_loaded(void);

/* The path for a file of this name in the game's folder among the player's data, which it makes. It
 * lasts as long as the app. NULL, with a message, if there can be no such folder. */
KEEL_API const char *keel_app_save_path(keel_app *app, const char *name);

/* Takes in these project files now, as `reloads` does by itself. If that leaves the project with
 * an error, it returns false and the last good state runs on. */
KEEL_API bool keel_app_reload(keel_app *app, const char *const *paths, size_t count);

/* The last frame, for the caller to release. NULL, with a message, if there is none. */
KEEL_API keel_image *keel_app_picture(keel_app *app);

/* Simulations: see docs/simulation.md. */

typedef struct keel_photo_desc {
    keel_node camera;       /* {0} is the one that the scene is drawn with. */
    uint32_t width, height; /* 0 takes the app's. */
    /* If set, takes a number for each pixel, the top row first: metres in front of the camera along
     * its axis, or INFINITY where nothing is. It needs `width` and `height`. */
    float *depth;
} keel_photo_desc;

/* Draws the world as it is now, off screen, for the caller to release. `desc` may be NULL. NULL,
 * with a message, if it cannot be drawn or the world is in the middle of a tick. */
KEEL_API keel_image *keel_app_photograph(keel_app *app, const keel_photo_desc *desc);

/* The next step sees these, and they hold until they are set again. From the first call on, the
 * devices are ignored. An unknown name gives false and an error. */
KEEL_API bool keel_app_set_action(keel_app *app, const char *action, bool down);
KEEL_API bool keel_app_set_axis(keel_app *app, const char *axis, double value);
KEEL_API bool keel_app_set_pointer(keel_app *app, keel_vec2 pixel);

/* Adds a gesture to those that are waiting. Devices are then ignored, as above. */
KEEL_API bool keel_app_add_gesture(keel_app *app, keel_gesture gesture);

/* Ends the scene and the game's objects, and starts again from tick 0 with this seed, as a new run
 * would. The app, its loop and its world keep their addresses. From a callback, it waits until the
 * frame has ended. */
KEEL_API void keel_app_reset(keel_app *app, uint32_t seed);

/* Stops the loop, and makes `status`, from 0 to 255, what `keel run` exits with. */
KEEL_API void keel_app_quit(keel_app *app, int status);
KEEL_API int keel_app_status(const keel_app *app);

/* Input: the actions and axes that keel.yaml names, as of this tick or paused frame. See
 * docs/input.md. With an app in hand, pass keel_app_world(app).
 *
 *     input:
 *       actions: {jump: [space, pad_a]}
 *       axes: {move_x: {negative: [a, left], positive: [d, right], analog: [pad_left_x]}}
 *
 * Expressions read the same as `jump`, `jump_pressed`, `jump_released` and `move_x`. An unknown
 * name gives false or 0, and an error that names the call. */
KEEL_API bool keel_action_down(const keel_world *world, const char *action);
KEEL_API bool keel_action_pressed(const keel_world *world, const char *action); /* Just now. */
KEEL_API bool keel_action_released(const keel_world *world, const char *action);
KEEL_API double keel_axis(const keel_world *world, const char *axis);

/* The pointer and the picture's size are input too, so a script or a recording can stand in for
 * them. Pixels count from the top left, and the first one's middle is (0.5, 0.5). */
KEEL_API keel_vec2 keel_pointer(const keel_world *world);
KEEL_API keel_vec2 keel_picture_size(const keel_world *world);

/* The gesture of this tick or paused frame. Each has at most one, and the rest wait their turn.
 * Gamepads are looked for once this has been called. See docs/input.md. */
KEEL_API keel_gesture keel_read_gesture(keel_world *world);

/* How the pointer looks in the window, from now on. The world keeps a reference to any image.
 * `desc` may be NULL. */
KEEL_API bool keel_set_cursor(keel_world *world, const keel_cursor_desc *desc);

/* What the camera sees at a pixel, from its near plane to its far one; the direction has unit
 * length. And the reverse, as keel_view_pixel. See docs/cameras.md. */
KEEL_API keel_ray keel_pixel_ray(keel_world *world, keel_vec2 pixel);
KEEL_API bool keel_point_pixel(keel_world *world, keel_vec3 point, keel_vec2 *pixel);

#endif
