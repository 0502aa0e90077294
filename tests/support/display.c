#include "support/display.h"

#include "base/text.h"
#include "platform/context.h"

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static pid_t server;

static void stop_server(void) {
    kill(server, SIGTERM);
    waitpid(server, NULL, 0);
}

/* Xvfb picks a free display, and writes its number once it is ready. Returns -1 if it does not. */
static long start_server(void) {
    int ends[2];
    require(pipe(ends) == 0);
    server = fork();
    require(server >= 0);
    if (server == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        execlp("Xvfb", "Xvfb", "-displayfd", test_format("%d", ends[1]), "-nolisten", "tcp",
               "-noreset", "-screen", "0", "320x240x24", (char *)NULL);
        _exit(1);
    }
    atexit(stop_server);
    close(ends[1]);
    FILE *from_server = fdopen(ends[0], "r");
    char number[16] = "";
    bool ready = fgets(number, sizeof number, from_server);
    fclose(from_server);
    return ready ? strtol(number, NULL, 10) : -1;
}

const char *const *test_display(void) {
    static long number;
    static char display[32];
    /* SDL would have libdbus launch a bus for this display, and libdbus leaks in doing so. So does
     * Mesa's driver when a program's last window unloads it. */
    static const char *const settings[] = {
        display, "SDL_VIDEODRIVER=x11",
        "DBUS_SESSION_BUS_ADDRESS=disabled:", "LSAN_OPTIONS=detect_leaks=0", NULL};
    if (!server) {
        number = start_server();
        /* This program is still checked for leaks: a headless context leaves the driver loaded. */
        keel_headless_destroy(keel_headless_create(KEEL_WINDOW_GL, NULL));
    }
    if (number < 0) skip();
    snprintf(display, sizeof display, "DISPLAY=:%ld", number);
    for (size_t i = 0; !keel_starts_with(settings[i], "LSAN"); i++) putenv((char *)settings[i]);
    return settings;
}
