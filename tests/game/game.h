/* Projects with C in them, compiled by the compiler and with the flags that built the tests. */
#ifndef KEEL_TESTS_GAME_GAME_H
#define KEEL_TESTS_GAME_GAME_H

#include "support/command.h"

#include <jansson.h>

/* A project whose scene has these children, and whose src/game.c is this after Keel's header. */
const char *game_with(const char *children, const char *code);

/* What `keel new` makes. */
const char *game_new(void);

/* Runs `keel`; `settings` is as for test_start, and overrides the compiler and its flags. */
test_process game_start(const char *const *words, const char *const *settings);
#define game_keel(...) game_keel_with(NULL, __VA_ARGS__)
#define game_keel_with(settings, ...) \
    test_finish(game_start(TEST_WORDS(KEEL_COMMAND, __VA_ARGS__), settings))

test_outcome game_run(const char *project, int frames);

/* The nodes after playing an input script, for the caller to free. The run must say nothing. */
json_t *game_play(const char *project, const char *script, int frames);

double game_x_of(const json_t *nodes, const char *path);
size_t game_coins_left(const json_t *nodes);

/* A script that walks past every coin of a new game by this tick. */
enum { GAME_LAP_TICKS = 330 };
const char *game_lap(void);

/* Replaces the one place where a file has `old`. */
void game_edit(const char *project, const char *path, const char *old, const char *new);

#endif
