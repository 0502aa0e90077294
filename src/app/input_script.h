/* The file that `--input` plays. */
#ifndef KEEL_APP_INPUT_SCRIPT_H
#define KEEL_APP_INPUT_SCRIPT_H

#include "app/settings.h"
#include "platform/gestures.h"

typedef struct keel_input_script keel_input_script;

typedef enum keel_cue_kind {
    KEEL_CUE_DOWN,
    KEEL_CUE_UP,
    KEEL_CUE_TAP,
    KEEL_CUE_AXIS,
    KEEL_CUE_POINTER,
    KEEL_CUE_GESTURE
} keel_cue_kind;

typedef struct keel_cue {
    uint64_t step;
    const char *name;
    keel_cue_kind kind;
    double value;    /* Of an axis. */
    keel_vec2 pixel; /* Of the pointer. */
    keel_gesture gesture;
} keel_cue;

/* Reads the file at a system path. NULL, with a message for each mistake, if it has any. */
keel_input_script *keel_input_script_load(const char *path, const keel_input_settings *settings,
                                          keel_diag *diag);
keel_input_script *keel_input_script_empty(void);
void keel_input_script_free(keel_input_script *script);   /* Accepts NULL. */
void keel_input_script_rewind(keel_input_script *script); /* Accepts NULL. */

/* Takes the next cue if it is due by `step`. NULL if none is, or if `script` is NULL. */
const keel_cue *keel_input_script_next(keel_input_script *script, uint64_t step);

#endif
