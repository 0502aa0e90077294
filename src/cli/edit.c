/* keel edit, and the editor of keel run --edit. */
#include "cli/cli.h"

#include "cli/browser.h"
#include "cli/stopper.h"
#include "editor/http/server.h"
#include "loop/beat.h"

#define PORT_HELP "The editor's port; 0, the default, picks a free one"
#define NO_BROWSER_HELP "Only prints the editor's address"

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
    const char *address = keel_server_address(server);
    puts(address);
    fflush(stdout);
    bool opened = !keel_call_option(call, "--no-browser") && keel_browser_open(address);
    fprintf(stderr, "keel: %s; Ctrl-C ends it\n",
            opened ? "the editor is opening in the browser" : "open that address for the editor");
}

/* A game that quits does not take the editor with it. */
static void step_game(keel_app *app) {
    if (keel_loop_step(app->loop)) return;
    fputs("keel: the game has quit, and is paused\n", stderr);
    keel_loop_finish(app->loop);
    keel_loop_set_paused(app->loop, true);
}

static void wait_for_game(keel_server *server, keel_editor *editor, keel_stopper *stopper) {
    while (!editor->app && !keel_stopper_heard(stopper))
        keel_server_serve(server, editor, NS_BETWEEN_POLLS);
    if (editor->app)
        fprintf(stderr, "keel: running %s\n", keel_world_scene_name(editor->app->world));
}

static void serve(keel_server *server, keel_editor *editor, keel_stopper *stopper) {
    if (!editor->app) wait_for_game(server, editor, stopper);
    while (editor->app && !keel_stopper_heard(stopper)) {
        step_game(editor->app);
        keel_server_serve(server, editor, keel_loop_plan_wait(editor->app->loop));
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
    {"--port", "N", PORT_HELP},
    {"--no-browser", NULL, NO_BROWSER_HELP},
    {0},
};

const keel_command keel_edit_command = {
    .name = "edit",
    .usage = "[PROJECT] [options]",
    .summary = "Runs a project with no window, and serves an editor for it to the browser.",
    .most_words = 1,
    .options = options,
    .run = edit};

const keel_option keel_run_edit_options[] = {
    {"--edit", NULL, "Serves the editor for this run"},
    {"--port", "N", PORT_HELP},
    {"--no-browser", NULL, NO_BROWSER_HELP},
    {0},
};

typedef struct {
    const keel_call *call;
    keel_server *server;
    keel_editor *editor;
} attachment;

static void join(void *user, keel_app *app) {
    attachment *attached = user;
    attached->editor = keel_editor_attach(app);
    announce(attached->call, attached->server);
}

static void pass_time(void *user, uint64_t nanoseconds) {
    attachment *attached = user;
    keel_server_serve(attached->server, attached->editor, nanoseconds);
}

static void leave(void *user) { keel_editor_close(((attachment *)user)->editor); }

static int check_company(const keel_call *call, bool edits) {
    static const char *const unpaced[] = {"--frames", "--ticks", "--until", "--replay"};
    for (size_t i = 0; edits && i < KEEL_COUNT(unpaced); i++) {
        if (keel_call_option(call, unpaced[i]))
            return keel_call_refuse(call, "--edit cannot be used with %s", unpaced[i]);
    }
    for (const keel_option *option = keel_run_edit_options; !edits && option->name; option++) {
        if (keel_call_option(call, option->name))
            return keel_call_refuse(call, "%s needs --edit", option->name);
    }
    return KEEL_EXIT_OK;
}

int keel_run_app_or_edit(keel_call *call, keel_app_desc desc) {
    bool edits = keel_call_option(call, "--edit") != NULL;
    uint16_t port = 0;
    if (check_company(call, edits) != KEEL_EXIT_OK || !read_port(call, &port))
        return KEEL_EXIT_WRONG_CALL;
    if (!edits) return keel_run_app(call, desc);
    attachment attached = {.call = call, .server = keel_server_start(port, &call->diag)};
    if (!attached.server) return KEEL_EXIT_MISTAKE;
    int status =
        keel_run_app_with(call, desc, &(keel_companion){join, pass_time, leave, &attached});
    keel_server_stop(attached.server);
    return status;
}
