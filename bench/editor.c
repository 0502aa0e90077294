/* The editor on Swarm's 100,000 moving nodes, with 10,000 more configs beside them: what it costs a
 * frame while an open page only asks for its state, and how long its lists and forms take. Then,
 * on Harbour, how long an edit takes to become a picture. */
#include "bench.h"

#include <keel/import.h>

#include "editor/http/server.h"
#include "editor/route.h"
#include "vfs/disk.h"
#include "vfs/path.h"
#include "vfs/replace.h"

#include <poll.h>
#include <unistd.h>

enum { FILES = 100, PER_FILE = 100, RUNS = 9, POLLS = 40, FRAMES_PER_POLL = 15, MOST_MS = 100 };

/* The picture's room in a window of 1280 by 800, and the budget of view/feed.js. */
enum { PAGE_WIDTH = 600, HURRIED_MS = 30 };

#define SUBJECT "\"subject\": {\"kind\": \"actor\", \"name\": \"Props/50/Crate50\"}"
#define MAIN "\"subject\": {\"kind\": \"scene\", \"name\": \"Main\"}"
#define FLAG "\"subject\": {\"kind\": \"model\", \"name\": \"models/flag.yaml\"}"

typedef struct {
    keel_arena arena;
    const char *folder;
    keel_editor *editor;
    int edits;
} rig;

static void write_file(rig *r, const char *path, const char *text) {
    BENCH_CHECK(!keel_disk_write(keel_arena_format(&r->arena, "%s/%s", r->folder, path), text));
}

static void write_project(rig *r) {
    static const char *const swarm[] = {"keel.yaml", "config/swarm.yaml"};
    BENCH_CHECK(!keel_disk_make_unique_folder(&r->arena, P_tmpdir "/keel-editor-", &r->folder));
    keel_text text = {0};
    for (size_t i = 0; i < KEEL_COUNT(swarm); i++) {
        BENCH_CHECK(!keel_disk_read(
            keel_arena_format(&r->arena, KEEL_CHECKOUT "/examples/swarm/%s", swarm[i]), &text));
        write_file(r, swarm[i], text.bytes);
    }
    write_file(r, "config/crate.yaml", "actor:\n  Crate: {model: {shape: box}}\n");
    for (int file = 0; file < FILES; file++) {
        keel_text_cut(&text, 0);
        keel_text_add(&text, "actor:\n");
        for (int i = 0; i < PER_FILE; i++) {
            keel_text_format(&text,
                             "  Props/%d/Crate%d:\n    use: Crate\n    position: [%d, 0, %d]\n",
                             file, i, file, i);
        }
        write_file(r, keel_arena_format(&r->arena, "config/props_%d.yaml", file), text.bytes);
    }
    keel_text_free(&text);
}

/* A request as the page makes it, on a new connection. */
static void ask_for_state(keel_server *server, keel_editor *editor) {
    const char *address = keel_server_address(server);
    int port = (int)strtol(strrchr(address, ':') + 1, NULL, 10);
    struct sockaddr_in to;
    struct pollfd link = {socket(AF_INET, SOCK_STREAM, 0), POLLIN, 0};
    BENCH_CHECK(!uv_ip4_addr("127.0.0.1", port, &to) &&
                !connect(link.fd, (struct sockaddr *)&to, sizeof to));
    dprintf(link.fd,
            "POST /api/1/state HTTP/1.1\r\nHost: 127.0.0.1:%d\r\nAuthorization: Bearer %s\r\n"
            "Content-Length: 2\r\n\r\n{}",
            port, strchr(address, '=') + 1);
    while (!poll(&link, 1, 1)) keel_server_serve(server, editor, 0);
    char reply[4096] = "";
    BENCH_CHECK(read(link.fd, reply, sizeof reply - 1) > 0 && strstr(reply, "200 OK"));
    while (read(link.fd, reply, sizeof reply) > 0) continue;
    close(link.fd);
}

/* The editor's share has all threads' time in it, and the caller's too. */
static bool time_idling(rig *r) {
    keel_server *server = keel_server_start(0, NULL);
    BENCH_CHECK(server);
    double game = 0, editor = 0;
    int frames = POLLS * FRAMES_PER_POLL;
    for (int frame = -1; frame < frames; frame++) {
        if (!frame) game = editor = 0; /* The first only warms up. */
        double began = bench_cpu_ms();
        BENCH_CHECK(keel_loop_advance(r->editor->app->loop));
        double stepped = bench_cpu_ms();
        keel_server_serve(server, r->editor, 0);
        if ((frame + 1) % FRAMES_PER_POLL == 0) ask_for_state(server, r->editor);
        game += stepped - began;
        editor += bench_cpu_ms() - stepped;
    }
    keel_server_stop(server);
    printf("a frame %.3f ms, and the idle editor %.4f ms more\n", game / frames, editor / frames);
    return bench_at_most("idle editor to a frame", editor / game, 0.05);
}

static double time_answer(rig *r, const char *route, const char *body) {
    double began = bench_cpu_ms();
    keel_answer answer = keel_editor_answer(r->editor, route, body, strlen(body));
    double taken = bench_cpu_ms() - began;
    if (answer.status != KEEL_HTTP_OK) fprintf(stderr, "%s: %s\n", route, answer.bytes);
    BENCH_CHECK(answer.status == KEEL_HTTP_OK);
    keel_answer_free(&answer);
    return taken;
}

static const char *next_edit(rig *r) {
    return keel_arena_format(&r->arena, "{" SUBJECT ", \"path\": \"position.y\", \"value\": %d}",
                             ++r->edits);
}

/* Each comes after an edit, so that nothing which the last run left is still good. With no `body`,
 * the edit itself is timed. */
static bool time_route(rig *r, const char *name, const char *route, const char *body) {
    double times[RUNS];
    for (int run = 0; run < RUNS; run++) {
        times[run] = time_answer(r, "form/set", next_edit(r));
        if (body) times[run] = time_answer(r, route, body);
    }
    qsort(times, RUNS, sizeof *times, bench_by_time);
    return bench_at_most(name, times[RUNS / 2], MOST_MS);
}

typedef struct {
    keel_arena *arena;
    const char *to;
} copying;

static void copy_into(void *user, const char *path) {
    const copying *outer = user;
    const char *name = keel_file_path_name(path);
    copying inner = {outer->arena, keel_arena_format(outer->arena, "%s/%s", outer->to, name)};
    if (*name == '.' || !keel_disk_visit(path, copy_into, &inner)) return;
    keel_text text = {0};
    BENCH_CHECK(!keel_disk_read(path, &text) && !keel_disk_make_folder(outer->to) &&
                keel_file_replace(inner.to, text.bytes, text.size, KEEL_WRITE_OWN, NULL));
    keel_text_free(&text);
}

static double time_picture(rig *r, const char *field, const char *alone, int width) {
    const char *view = keel_arena_format(&r->arena, "{\"width\": %d, \"height\": %d%s}", width,
                                         width * 3 / 4, alone);
    double times[RUNS];
    time_answer(r, "view/draw", view);
    for (int run = 0; run < RUNS; run++) {
        times[run] = time_answer(
            r, "form/set", keel_arena_format(&r->arena, "{%s, \"value\": 0.%d1}", field, run));
        BENCH_CHECK(keel_loop_advance(r->editor->app->loop));
        times[run] += time_answer(r, "view/draw", view);
    }
    qsort(times, RUNS, sizeof *times, bench_by_time);
    return times[RUNS / 2];
}

/* Where pictures are slow, the page asks for one of half the size after an edit. */
static bool time_edit(rig *r, const char *name, const char *field, const char *alone) {
    double full = time_picture(r, field, alone, PAGE_WIDTH),
           half = time_picture(r, field, alone, PAGE_WIDTH / 2);
    printf("at full size %.1f ms, and at half %.1f ms\n", full, half);
    return bench_at_most(name, full <= HURRIED_MS ? full : half, MOST_MS);
}

static bool time_pictures(void) {
    rig r = {0};
    BENCH_CHECK(!keel_disk_make_unique_folder(&r.arena, P_tmpdir "/keel-editor-", &r.folder));
    BENCH_CHECK(!keel_disk_visit(KEEL_CHECKOUT "/examples/harbour", copy_into,
                                 &(copying){&r.arena, r.folder}));
    r.editor = keel_editor_open(
        &(keel_app_desc){.project = r.folder, .add_decoders = keel_import_register}, NULL);
    BENCH_CHECK(r.editor && r.editor->app);
    bool met = time_edit(&r, "ms from an edit to Harbour",
                         MAIN ", \"path\": \"children.lighthouse.position.x\"", "");
    met &= time_edit(&r, "ms from an edit to a model alone",
                     FLAG ", \"path\": \"material.roughness\"", ", \"alone\": {" FLAG "}");
    time_answer(&r, "drafts/revert", "{}");
    keel_editor_close(r.editor);
    keel_disk_remove(r.folder);
    keel_arena_free(&r.arena);
    return met;
}

int main(void) {
    static const char *const jobs[][3] = {
        {"ms to list the configs", "project/list", "{}"},
        {"ms to find 10,000 uses", "project/uses",
         "{\"subject\": {\"kind\": \"actor\", \"name\": \"Crate\"}}"},
        {"ms to list a page of nodes", "nodes/list", "{\"reveal\": \"group[99]/yellow[249]\"}"},
        {"ms to search the nodes", "nodes/list", "{\"search\": \"yellow\"}"},
        {"ms to get a form", "form/get", "{" SUBJECT "}"},
        {"ms to set a field", "form/set", NULL}};
    rig r = {0};
    write_project(&r);
    keel_app *app =
        keel_app_create(&(keel_app_desc){.project = r.folder, .renderer = "null", .reloads = true});
    BENCH_CHECK(app && app->world->node_count >= 100000);
    r.editor = keel_editor_attach(app);
    bool met = time_idling(&r);
    for (size_t i = 0; i < KEEL_COUNT(jobs); i++)
        met &= time_route(&r, jobs[i][0], jobs[i][1], jobs[i][2]);
    time_answer(&r, "drafts/revert", "{}");
    keel_editor_close(r.editor);
    keel_app_destroy(app);
    keel_disk_remove(r.folder);
    keel_arena_free(&r.arena);
    met &= time_pictures();
    return met ? EXIT_SUCCESS : EXIT_FAILURE;
}
