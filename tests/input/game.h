/* A small project with input, and a count of what its ticks and paused frames have seen. */
#ifndef KEEL_TESTS_INPUT_GAME_H
#define KEEL_TESTS_INPUT_GAME_H

#include "support/test.h"

#include <keel/app.h>

#define GAME_INPUT                                                                    \
    "input:\n"                                                                        \
    "  actions:\n"                                                                    \
    "    jump: [space, pad_a, mouse_left]\n"                                          \
    "    fire: [pad_right_trigger, wheel_up]\n"                                       \
    "    halt: {buttons: [Escape]}\n"                                                 \
    "  axes:\n"                                                                       \
    "    move_x: {negative: [a, left], positive: [d, right], analog: [pad_left_x]}\n" \
    "    move_y: {analog: [pad_left_y]}\n"                                            \
    "    look_y: {analog: [mouse_y], scale: -0.5}\n"                                  \
    "    aim_x: {analog: [pointer_x]}\n"                                              \
    "    zoom: {analog: [wheel_y]}\n"

/* Of `jump`. */
typedef struct sightings {
    int down, pressed, released;
} sightings;

typedef struct game {
    const char *folder;
    keel_diag diag;
    keel_app *app;
    keel_world *world;
    keel_loop *loop;
    sightings ticks, paused_frames;
} game;

/* Writes a project. Its node `player` is at (move_x, jump, jump_pressed - jump_released). */
const char *game_project(const char *settings);

/* With `script` as --input, unless it is NULL. */
game *game_open(const char *settings, const char *script);
game *game_open_window(const char *settings);

/* Fails the test if there is a message that has not been cleared. */
void game_close(game *g);

bool game_reload(game *g, const char *settings);
keel_vec3 game_player(const game *g);

#endif
