/* An X server of the test program's own. */
#ifndef KEEL_TESTS_DISPLAY_H
#define KEEL_TESTS_DISPLAY_H

#include "support/command.h"

/* Starts Xvfb the first time, so that this program's windows open on it. Returns the settings that
 * give it to test_start. Skips the test where Xvfb is not installed. */
const char *const *test_display(void);

/* Runs xdotool on that display, and gives what it printed. */
#define test_xdotool(...)                                                                          \
    (assert_status(test_finish(test_start(TEST_WORDS("xdotool", __VA_ARGS__), test_display())), 0) \
         .out)

#endif
