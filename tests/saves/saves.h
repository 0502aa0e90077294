/* What the tests of saved games share. Strings live until the test ends. */
#ifndef KEEL_TESTS_SAVES_SAVES_H
#define KEEL_TESTS_SAVES_SAVES_H

#include "support/command.h"
#include "support/play.h"

#define CHAOS_PROJECT KEEL_CHECKOUT "/tests/saves/chaos"

/* A path in a new scratch folder. */
const char *saves_path(const char *name);

/* An app with the null renderer, for play_close to end. Fails the test if it does not start. */
play *saves_start(keel_app_desc desc);

/* Loads, and takes up the new tree. */
bool saves_load(play *game, const char *path);

/* Fails the test, naming the first difference, unless the files hold the same state. */
void assert_same_saves(const char *left, const char *right);

#endif
