/* keel edit, and the editor of keel run --edit. */
#include "cli/cli.h"

#include "cli/stopper.h"
#include "editor/http/server.h"
#include "loop/beat.h"

enum { NS_BETWEEN_POLLS = 20000000 };

static bool read_port(const keel_call *call, uint16_t *port) {
    const char *text = keel_call_option(call, "--port");
    if (!text) return true;
    unsigned long number = strtoul(text, NULL, 10);
    *port = (uint16_t)number;
    if (*text && !text[strspn(text, "0123456789")] && number <= UINT16_MAX) return true;
    keel_call_refuse(call, "--port takes a number from 0 to %d, not \"%s\"", UINT16_MAX, text);
    return false;
}

static void announce(const keel_call *call, const keel_server *server) {
    (void)call;
    printf("%s\n", keel_server_address(server));
    fflush(stdout);
    fprintf(stderr, "keel: the editor is at the address above; Ctrl-C ends it\n");
}

/* A game that quits does not take the editor with it. */
static void step_game(keel_app *app) {
    if (keel_loop_step(app->loop)) return;
    fputs("keel: the game has quit, and waits at its start\n", stderr);
    keel_loop_finish(app->loop);
    keel_app_reset(app, keel_app_seed(app));
    keel_loop_set_paused(app->loop, true);
}

static void serve(keel_server *server, keel_editor *editor, keel_stopper *stopper) {
    while (!keel_stopper_heard(stopper)) {
        keel_server_serve(server, editor,
                          editor->app ? keel_loop_plan_wait(editor->app->loop) : NS_BETWEEN_POLLS);
        if (editor->app) step_game(editor->app);
    }
}

static int edit(keel_call *call) {
    uint16_t port = 0;
    if (!read_port(call, &port)) return KEEL_EXIT_WRONG_CALL;
    keel_app_desc desc =
        keel_with_tools((keel_app_desc){.project = call->words.count ? call->words.items[0] : ".",
                                        .scene = keel_call_option(call, "--scene")});
    keel_stopper stopper;
    keel_stopper_start(&stopper);
    keel_server *server = keel_server_start(port, &call->diag);
    keel_editor *editor = server ? keel_editor_open(&desc, &call->diag) : NULL;
    int status = editor ? KEEL_EXIT_OK : KEEL_EXIT_MISTAKE;
    if (editor) {
        if (!editor->app) {
            keel_diag_print(&editor->said, stderr);
            fputs("keel: the game starts once its errors are mended\n", stderr);
        }
        announce(call, server);
        serve(server, editor, &stopper);
    }
    keel_server_stop(server);
    keel_editor_close(editor);
    keel_stopper_end(&stopper);
    return status;
}

static const keel_option options[] = {
    {"--scene", "NAME", "The scene to start in"},
    {"--port", "N", "The editor's port; 0, the default, picks a free one"},
    {"--no-browser", NULL, "Only prints the editor's address"},
    {0},
};

const keel_command keel_edit_command = {
    .name = "edit",
    .usage = "[PROJECT] [options]",
    .summary = "Runs a project with no window, and serves an editor for it to the browser.",
    .most_words = 1,
    .options = options,
    .run = edit};
