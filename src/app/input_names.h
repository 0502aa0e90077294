/* The names of actions and axes, and the root symbols that expressions read them by. */
#ifndef KEEL_APP_INPUT_NAMES_H
#define KEEL_APP_INPUT_NAMES_H

#include "app/settings.h"
#include "base/text.h"
#include "config/resolved.h"

enum { KEEL_MOST_ACTIONS = 256, KEEL_MOST_AXES = 64 };

/* `jump`, `jump_pressed` and `jump_released`. */
enum { KEEL_SYMBOLS_PER_ACTION = 3 };

/* Its place in keel.yaml, or -1. */
int keel_action_index(const keel_input_settings *settings, const char *name);
int keel_axis_index(const keel_input_settings *settings, const char *name);

/* Offers the name of every action and axis. */
void keel_guess_input(keel_guess *guess, const keel_input_settings *settings);

/* The symbols of each action in turn and then of each axis, with their values at rest. */
const keel_argument *keel_input_symbols(const keel_input_settings *settings, keel_arena *arena,
                                        size_t *count);

/* The action or axis of a keel.yaml that makes this symbol, or NULL. `config` may be NULL. */
const keel_setting *keel_input_maker_of(const keel_config *config, const char *symbol);

/* Whether the symbols of a keel.yaml's input can be read by expressions and clash with nothing. */
bool keel_input_check_names(const keel_config *config, keel_diag *diag);

#endif
