/* Whether time and memory grow in step with the input: each job at a large usual size, and at ten
 * times that. In step is a ratio of 10, and quadratic is 100. Every run is a process of its own,
 * and what an empty project takes is subtracted. */
#include "bench.h"

#include "editor/route.h"
#include "vfs/disk.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* A tenth of this is a page or two of the largest kind, so its ratio says little. */
enum { FEW_MIB = 48 };

enum { FACTOR = 10, MOST_RATIO = 20, RUNS = 3, MOST_WORDS = 16 };

/* In each text, `#` is the item's number, `@` the next one's, and `$` the size. */
typedef struct {
    const char *head, *item, *middle, *second_item;
    const char *path; /* config/main.yaml unless it is set. With a `#`, a file for each item. */
} project;

typedef struct {
    const char *name;
    const project *files;
    const char *command; /* Of keel; or "reload", or "editor". */
    const char *before;  /* A command that is not measured. */
    int size, status;
} job;

#define SCENE "scene:\n Main:\n"
#define ACTORS "scene: {Main: {}}\nactor:\n A0: {}\n"
#define RUN "run --renderer null --ticks "

static const project
    empty = {.head = SCENE "  visible: true\n"},
    configs = {.head = ACTORS, " A@: {use: A0, scale: @, model: {shape: box}}\n"},
    files = {.head = ACTORS, "actor: {A@: {use: A0, scale: @}}\n", .path = "config/#.yaml"},
    children = {.head = "actor: {A0: {model: {shape: box}}}\n" SCENE "  children:\n",
                "   c#: {use: A0, position: [#, 0, 0]}\n"},
    overrides = {.head = ACTORS " A:\n  children:\n",
                 "   c#: {}\n",
                 " B:\n  use: A\n  children:\n",
                 "   c#: {scale: 2}\n"},
    line = {.head = "{actor: {A0: {}}, scene: {Main: {children: {",
            "c#: {use: A0, scale: #}, ",
            "}}}}"},
    symbols = {.head = SCENE "  symbols:\n   s0: = time\n", "   s@: = s# + 1\n"},
    expressions = {.head = SCENE "  children:\n", "   c#: {scale: = time + #}\n"},
    mistakes = {.head = ACTORS, " A@: {symbols: {symbol#: 1}, scale: = symbel#}\n"},
    copies = {.head = SCENE
              "  children: {c: {repeat: $, model: {shape: box}, scale: = time + index}}\n"},
    tweens = {.head =
                  SCENE "  children: {c: {repeat: $, on: {every 0.01: {again: restart, do: {tween: "
                        "{to: {scale: 2}, seconds: 1}}}}}}\n"},
    crowd = {.head = SCENE "  children: {c: {repeat: 100, scale: = time + index}}\n"},
    model = {.head = "", "v # @ 0\nv # 0 @\nv 0 # @\nf -1 -2 -3\n", .path = "a.obj"};

static const job jobs[] = {
    {.name = "configs in one file", &configs, "check", .size = 5000},
    {.name = "files", &files, "check", .size = 1000},
    {.name = "children of one node", &children, RUN "1", .size = 5000},
    {.name = "keys overridden", &overrides, "check", .size = 5000},
    {.name = "children on one line", &line, "check", .size = 5000},
    {.name = "symbols, in a chain", &symbols, RUN "1", .size = 3000},
    {.name = "distinct expressions", &expressions, RUN "1", .size = 2000},
    {.name = "mistakes", &mistakes, "check", .status = 1, .size = 2000},
    {.name = "nodes tweening", &tweens, RUN "3", .size = 3000},
    {.name = "nodes dumped", &copies, RUN "1 --dump -", .size = 5000},
    {.name = "nodes saved", &copies, RUN "1 --save a.ksave", .size = 20000},
    {.name = "nodes loaded",
     &copies,
     RUN "1 --load a.ksave",
     RUN "1 --save a.ksave",
     .size = 20000},
    {.name = "ticks recorded", &crowd, RUN "$ --record a.krec", .size = 5000},
    {.name = "ticks replayed",
     &crowd,
     RUN "$ --replay a.krec",
     RUN "$ --record a.krec",
     .size = 5000},
    {.name = "triangles", &model, "info a.obj", .size = 30000},
    {.name = "files packed", &files, "pack -o a.zip", .size = 500},
    {.name = "files in a zip", &files, "check a.zip", "pack -o a.zip", .size = 2000},
    {.name = "uses found", &children, "refs . actor A0", .size = 5000},
    {.name = "uses renamed", &children, "rename . actor A0 B0", .size = 3000},
    {.name = "children reloaded", &children, "reload", .size = 2000},
    {.name = "children in the editor", &children, "editor", .size = 2000},
    {.name = "configs in the editor", &configs, "editor", .size = 2000},
};

typedef struct {
    double ms, mib;
} cost;

static void fill_in(keel_text *text, const char *pattern, int item, int size) {
    for (const char *at = pattern; at && *at; at++) {
        if (strchr("#@$", *at)) {
            keel_text_format(text, "%d", *at == '$' ? size : item + (*at == '@'));
        } else {
            keel_text_add_bytes(text, at, 1);
        }
    }
}

static void write_project(const project *p, int size) {
    bool many = p->path && strchr(p->path, '#');
    keel_text text = {0};
    fill_in(&text, p->head, 0, size);
    for (int i = 0; i < size; i++) {
        keel_text path = {0}, own = {0};
        fill_in(many ? &own : &text, p->item, i, size);
        fill_in(&path, many ? p->path : NULL, i, size);
        BENCH_CHECK(!many || !keel_disk_write(path.bytes, own.bytes));
        keel_text_free(&path);
        keel_text_free(&own);
    }
    fill_in(&text, p->middle, 0, size);
    for (int i = 0; i < size; i++) fill_in(&text, p->second_item, i, size);
    BENCH_CHECK(!keel_disk_write(p->path && !many ? p->path : "config/main.yaml", text.bytes));
    BENCH_CHECK(!keel_disk_write("keel.yaml", "name: Scaling\n"));
    keel_text_free(&text);
}

static void reload(void) {
    const char *path = "config/main.yaml";
    keel_app *app = keel_app_create(&(keel_app_desc){.project = ".", .renderer = "null"});
    keel_text text = {0};
    BENCH_CHECK(app && !keel_disk_read(path, &text));
    keel_text_add(&text, "  scale: 2\n");
    BENCH_CHECK(!keel_disk_write(path, text.bytes) && keel_app_reload(app, &path, 1));
    keel_text_free(&text);
}

static void ask_editor(void) {
    static const char *const requests[][2] = {
        {"project/list", "{}"},
        {"project/uses", "{\"subject\": {\"kind\": \"actor\", \"name\": \"A0\"}}"},
        {"nodes/list", "{\"search\": \"c\"}"},
        {"form/get", "{\"subject\": {\"kind\": \"scene\", \"name\": \"Main\"}, \"depth\": 2}"},
        {"form/set", "{\"subject\": {\"kind\": \"actor\", \"name\": \"A0\"}, \"path\": "
                     "\"visible\", \"value\": false}"}};
    keel_editor *editor =
        keel_editor_open(&(keel_app_desc){.project = ".", .renderer = "null"}, NULL);
    BENCH_CHECK(editor);
    for (size_t i = 0; i < KEEL_COUNT(requests); i++) {
        const char *body = requests[i][1];
        keel_answer answer = keel_editor_answer(editor, requests[i][0], body, strlen(body));
        BENCH_CHECK(answer.status == KEEL_HTTP_OK);
        keel_answer_free(&answer);
    }
}

/* Whether this program does it, and not keel. */
static bool is_own(const char *command) {
    return keel_same(command, "reload") || keel_same(command, "editor");
}

static _Noreturn void become(const char *command, int size) {
    int nowhere = open("/dev/null", O_WRONLY);
    BENCH_CHECK(nowhere >= 0 && dup2(nowhere, STDOUT_FILENO) >= 0 &&
                dup2(nowhere, STDERR_FILENO) >= 0);
    keel_text text = {0};
    fill_in(&text, command, 0, size);
    char *words[MOST_WORDS] = {is_own(command) ? "/proc/self/exe" : KEEL_COMMAND},
         *rest = text.bytes;
    for (int i = 1; rest && i < MOST_WORDS - 1; i++) words[i] = strsep(&rest, " ");
    execv(words[0], words);
    abort();
}

static cost run(const char *command, int size, int expected) {
    pid_t child = fork();
    BENCH_CHECK(child >= 0);
    if (!child) become(command, size);
    int status = 0;
    struct rusage used;
    BENCH_CHECK(wait4(child, &status, 0, &used) == child && WIFEXITED(status));
    BENCH_CHECK(WEXITSTATUS(status) == expected);
    return (cost){(double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) * 1e3 +
                      (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec) / 1e3,
                  (double)used.ru_maxrss / 1024};
}

/* The least of `runs`, each in a fresh folder. */
static cost measure(const job *j, int size, int runs) {
    cost least = {0};
    for (int i = 0; i < runs; i++) {
        keel_arena arena = {0};
        const char *folder = NULL;
        BENCH_CHECK(!keel_disk_make_unique_folder(&arena, P_tmpdir "/keel-scaling-", &folder));
        BENCH_CHECK(!chdir(folder));
        write_project(j->files, size);
        if (j->before) run(j->before, size, 0);
        cost taken = run(j->command, size, j->status);
        if (!i || taken.ms < least.ms) least = taken;
        keel_disk_remove(folder);
        keel_arena_free(&arena);
    }
    return least;
}

int main(int count, char **words) {
    if (count > 1) {
        (keel_same(words[1], "reload") ? reload : ask_editor)();
        return EXIT_SUCCESS;
    }
    cost keel_idle = measure(&(job){.files = &empty, .command = "check"}, 0, RUNS);
    cost own_idle = measure(&(job){.files = &empty, .command = "reload"}, 0, RUNS);
    printf("an empty project: %.0f ms and %.0f MiB\n", keel_idle.ms, keel_idle.mib);
    bool met = true;
    for (const job *j = jobs; j < jobs + KEEL_COUNT(jobs); j++) {
        cost idle = is_own(j->command) ? own_idle : keel_idle;
        cost usual = measure(j, j->size, RUNS), large = measure(j, FACTOR * j->size, 1);
        double time = (large.ms - idle.ms) / KEEL_MAX(usual.ms - idle.ms, 1);
        double memory = (large.mib - idle.mib) / KEEL_MAX(usual.mib - idle.mib, 1);
        bool in_step =
            time <= MOST_RATIO && (memory <= MOST_RATIO || large.mib - idle.mib < FEW_MIB);
        printf("%6d %-24s %5.0f ms %4.0f MiB  time %5.1f  memory %5.1f  (at most %d: %s)\n",
               FACTOR * j->size, j->name, large.ms, large.mib, time, memory, MOST_RATIO,
               in_step ? "met" : "MISSED");
        fflush(stdout);
        met &= in_step;
    }
    return met ? EXIT_SUCCESS : EXIT_FAILURE;
}
