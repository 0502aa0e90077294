/* keel.yaml */
#ifndef KEEL_APP_SETTINGS_H
#define KEEL_APP_SETTINGS_H

#include "platform/controls.h"

#define KEEL_SETTINGS_FILE "keel.yaml"

/* The newest format of project that this Keel reads. */
enum { KEEL_PROJECT_FORMAT = 1, KEEL_LARGEST_WINDOW = 16384 };

typedef struct keel_window_settings {
    uint32_t width, height, samples;
} keel_window_settings;

typedef struct keel_system_settings {
    double sim_frame_rate;
    bool use_fixed_time_step;
    double max_time_between_draws;
} keel_system_settings;

typedef struct keel_action_settings {
    KEEL_LIST_OF(keel_button) buttons;
} keel_action_settings;

typedef struct keel_axis_settings {
    KEEL_LIST_OF(keel_button) negative, positive;
    KEEL_LIST_OF(keel_analog) analog;
    double scale;
} keel_axis_settings;

typedef struct keel_input_settings {
    KEEL_MAP_OF(keel_action_settings) actions;
    KEEL_MAP_OF(keel_axis_settings) axes;
    double dead_zone;
    bool capture_mouse;
} keel_input_settings;

typedef struct keel_settings {
    int format;
    const char *name, *scene, *language;
    uint32_t seed;
    keel_window_settings window;
    keel_system_settings system;
    keel_input_settings input;
    KEEL_LIST_OF(const char *) mounts;
    KEEL_MAP_OF(keel_value) symbols;
} keel_settings;

KEEL_DECLARE_TYPE(keel_settings);

#endif
