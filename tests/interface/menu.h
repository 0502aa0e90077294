/* Reading and working the widgets of a running app. */
#ifndef KEEL_TESTS_INTERFACE_MENU_H
#define KEEL_TESTS_INTERFACE_MENU_H

#include <keel/kit/interface.h>

#include "support/play.h"

#define CHINESE_FONT "/usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf"

/* At the default size, a unit is a pixel. The events that are sent add to menu_events. */
play *menu_start(const char *folder, const char *renderer);
play *menu_open(const char *config);
const char *menu_events(void); /* Takes those so far. */

keel_rect menu_rect(play *game, const char *path);
const char *menu_text(play *game, const char *path);
const char *menu_focus(play *game); /* Its node's name. */

/* Each runs the frames that it needs. */
void menu_do(play *game, keel_gesture_kind kind);
void menu_type(play *game, const char *text);
void menu_point(play *game, const char *path, float across); /* 0 is its left, and 1 its right. */
void menu_click(play *game, const char *path);

/* Copies it into the project as chinese.ttf, or skips the test. */
void menu_add_chinese(const char *folder);

#define assert_rect(game, path, want)                                                        \
    do {                                                                                     \
        keel_rect is_ = menu_rect(game, path);                                               \
        assert_string_equal(test_format("%g %g %g %g", is_.x, is_.y, is_.width, is_.height), \
                            want);                                                           \
    } while (0)

#endif
