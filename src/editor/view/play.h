/* The page's keys and pointer, as the devices of a game that has no window. */
#ifndef KEEL_EDITOR_VIEW_PLAY_H
#define KEEL_EDITOR_VIEW_PLAY_H

#include "editor/route.h"

json_t *keel_view_play(keel_exchange *exchange);

#endif
