#include "docs/terminal.h"

#include "game/game.h"

#define SHELL_FILES KEEL_CHECKOUT "/tests/docs/shell"

terminal terminal_open(void) {
    terminal shell = {test_folder()};
    test_write(shell.state, "exports", "");
    test_write(shell.state, "directory", test_folder());
    return shell;
}

terminal terminal_copy(terminal original) {
    terminal copy = terminal_open();
    const char *all = test_format("%s/.", terminal_directory(original));
    test_process copying = test_start(TEST_WORDS("cp", "-a", all, terminal_directory(copy)), NULL);
    assert_status(test_finish(copying), 0);
    return copy;
}

const char *terminal_directory(terminal shell) { return test_read(shell.state, "directory"); }

void terminal_set_sample(terminal shell, const char *text) {
    test_write(shell.state, "sample", text);
}

test_outcome terminal_run(terminal shell, const char *script) {
    const char *const *settings =
        TEST_WORDS(test_format("STATE=%s", shell.state), "CHECKOUT=" KEEL_CHECKOUT,
                   "REAL_KEEL=" KEEL_COMMAND, "BASH_ENV=" SHELL_FILES "/prelude.sh");
    test_outcome ran =
        test_finish(game_start(TEST_WORDS("timeout", "170", "bash", "-c", script), settings));
    if (strstr(ran.out, "Sanitizer") || strstr(ran.out, ": runtime error: ")) {
        test_fail(__FILE__, __LINE__, "this crashed:\n%s\n%s", script, ran.out);
    }
    return ran;
}

bool output_matches(const char *text, const char *shown) {
    const char *gap = strstr(shown, "...");
    if (!gap) return strcmp(text, shown) == 0;
    size_t size = (size_t)(gap - shown);
    if (strncmp(text, shown, size) != 0) return false;
    for (text += size; !output_matches(text, gap + 3); text++) {
        if (!*text) return false;
    }
    return true;
}
