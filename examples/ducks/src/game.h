/* What each file binds. game.c calls them all. */
#ifndef DUCKS_GAME_H
#define DUCKS_GAME_H

#include <keel/keel.h>

void bind_mediators(keel_context *level);
void bind_commands(keel_context *level);
void bind_saves(keel_context *context);
void bind_flee(keel_context *context);

#endif
