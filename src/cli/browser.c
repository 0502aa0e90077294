#include "cli/browser.h"

#include <stdlib.h>
#include <uv.h>

/* It is detached, so that the Ctrl-C which ends the editor does not end the browser too. */
static bool launch(const char *program, const char *address) {
    const char *words[] = {program, address, NULL};
    uv_process_options_t options = {
        .file = program, .args = (char **)words, .flags = UV_PROCESS_DETACHED};
    uv_loop_t events;
    if (uv_loop_init(&events)) return false;
    uv_process_t process;
    int failure = uv_spawn(&events, &process, &options);
    uv_close((uv_handle_t *)&process, NULL);
    uv_run(&events, UV_RUN_DEFAULT);
    uv_loop_close(&events);
    return !failure;
}

static const char *setting(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

bool keel_browser_open(const char *address) {
    if (!setting("DISPLAY") && !setting("WAYLAND_DISPLAY")) return false;
    const char *chosen = setting("BROWSER");
    return (chosen && launch(chosen, address)) || launch("xdg-open", address);
}
