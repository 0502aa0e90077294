#include "app/settings.h"

/* clang-format off */
KEEL_TYPE(keel_window_settings,
    KEEL_FIELD(width, .initial = 1280, .min = 1, .max = KEEL_LARGEST_WINDOW, .doc = "In pixels."),
    KEEL_FIELD(height, .initial = 720, .min = 1, .max = KEEL_LARGEST_WINDOW, .doc = "In pixels."),
    KEEL_FIELD(samples, .initial = 1, .min = 1, .max = 32,
        .doc = "Samples per pixel; more give smoother edges."));

KEEL_TYPE(keel_system_settings,
    KEEL_FIELD(sim_frame_rate, .initial = 60, .min = 0.001, .max = 100000,
        .doc = "Ticks per simulated second."),
    KEEL_FIELD(use_fixed_time_step, .initial = true,
        .doc = "False gives one tick a frame, as long as the frame was."),
    KEEL_FIELD(max_time_between_draws, .initial = 0.1, .min = 0.001, .max = 3600,
        .doc = "Catching up stops for a draw after this many seconds."));

KEEL_TYPE(keel_action_settings,
    KEEL_LIST_AS(buttons, keel_button,
        .doc = "Any of these holds the action down. The list alone may stand for the action."));

KEEL_TYPE(keel_axis_settings,
    KEEL_LIST_AS(negative, keel_button, .doc = "Buttons that give -1."),
    KEEL_LIST_AS(positive, keel_button, .doc = "Buttons that give 1."),
    KEEL_LIST_AS(analog, keel_analog, .doc = "Added to that; right and up are positive."),
    KEEL_FIELD(scale, .initial = 1, .min = -1e6, .max = 1e6,
        .doc = "Multiplies the value; -1 inverts it."));

KEEL_TYPE(keel_input_settings,
    KEEL_MAP_AS(actions, keel_action_settings, .doc = "What is either down or up, by name."),
    KEEL_MAP_AS(axes, keel_axis_settings, .doc = "What gives a number, by name."),
    KEEL_FIELD(dead_zone, .initial = 0.2, .min = 0, .max = 0.9,
        .doc = "How far a stick or trigger moves before it counts."),
    KEEL_FIELD(capture_mouse,
        .doc = "Hides the pointer and keeps it in the window, so that its movement has no end."));

KEEL_TYPE(keel_settings,
    KEEL_FIELD(format, .initial = KEEL_PROJECT_FORMAT, .min = 1,
        .doc = "The version of the project format that the files are written in."),
    KEEL_FIELD(name, .initial_text = "Keel", .doc = "The window's title."),
    KEEL_FIELD(scene, .initial_text = "Main", .doc = "The scene to start in."),
    KEEL_FIELD(language, .doc = "Which texts translated parameters use."),
    KEEL_FIELD(seed, .doc = "What random and noise start from."),
    KEEL_FIELD_AS(window, keel_window_settings, .doc = "The picture."),
    KEEL_FIELD_AS(system, keel_system_settings,
        .doc = "The frame loop; or the path of a Delta3D config.xml to take it and the window from."),
    KEEL_FIELD_AS(input, keel_input_settings, .doc = "Actions and axes."),
    KEEL_LIST(mounts, .doc = "Folders and zips laid over the project; a later one wins, file by file."),
    KEEL_MAP(symbols, .doc = "The root scope: named values for every expression."));
/* clang-format on */
