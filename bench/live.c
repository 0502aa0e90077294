/* live [SAVES]: the time from saving a C file of a new project to its effect in `keel run`, beside
 * the compiler's own time for that file. Each save is of code that was never compiled before. */
#include "bench.h"

#include "app/module/compiler.h"
#include "vfs/disk.h"

#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_MS_MORE = 150 };

typedef struct {
    keel_arena arena;
    const char *project, *source;
    keel_text original;
    pid_t game;
    FILE *said; /* By the game, on standard error. */
} rig;

static double now_ms(void) { return (double)uv_hrtime() / 1e6; }

static pid_t start(const char *const *words, FILE **said) {
    int ends[2];
    posix_spawn_file_actions_t actions;
    BENCH_CHECK(!pipe2(ends, O_CLOEXEC) && !posix_spawn_file_actions_init(&actions));
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDERR_FILENO);
    pid_t id = 0;
    BENCH_CHECK(!posix_spawn(&id, words[0], &actions, NULL, (char *const *)words, environ));
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    *said = fdopen(ends[0], "r");
    return id;
}

static void finish(pid_t id, FILE *said) {
    int status = 0;
    BENCH_CHECK(waitpid(id, &status, 0) == id && !status);
    fclose(said);
}

static void await(const rig *r, const char *part) {
    char line[1024] = "";
    while (!strstr(line, part))
        BENCH_CHECK(fgets(line, sizeof line, r->said) && !strstr(line, "error"));
}

/* Makes the player's tick say the number, once. */
static void save(rig *r, int number) {
    const char *text = r->original.bytes, *at = strstr(text, "    const Player *player");
    BENCH_CHECK(at);
    const char *edited = keel_arena_format(
        &r->arena, "%.*sstatic int n;\nif (!n++) fputs(\"effect %d.\\n\", stderr);\n%s",
        (int)(at - text), text, number, at);
    BENCH_CHECK(!keel_disk_write(r->source, edited));
}

/* Compiles and links with the commands that `keel run` uses. */
static double time_compiler(rig *r) {
    keel_words objects = {0};
    keel_words_add(&r->arena, &objects, ".keel/own.o");
    keel_compiler_job jobs[] = {
        {keel_compiler_to_compile(&r->arena, ".keel/include", "src/game.c"),
         .subject = ".keel/own.o"},
        {keel_compiler_to_link(&r->arena, objects), .subject = ".keel/own.so"}};
    double began = now_ms();
    for (size_t i = 0; i < KEEL_COUNT(jobs); i++) {
        keel_words_add(&r->arena, &jobs[i].words, "-o");
        keel_words_add(&r->arena, &jobs[i].words, jobs[i].subject);
        BENCH_CHECK(keel_compiler_run(&jobs[i], 1, r->project, NULL, NULL));
    }
    return now_ms() - began;
}

static void add_size(void *total, const char *path) {
    uv_stat_t status;
    if (!keel_disk_status(path, &status)) *(uint64_t *)total += status.st_size;
}

static void print_sizes(rig *r, int saves) {
    uint64_t cache = 0;
    keel_disk_visit(keel_arena_format(&r->arena, "%s/.keel/code", r->project), add_size, &cache);
    FILE *status = fopen(keel_arena_format(&r->arena, "/proc/%d/status", (int)r->game), "r");
    char line[256] = "";
    while (!keel_starts_with(line, "VmRSS:"))
        BENCH_CHECK(status && fgets(line, sizeof line, status));
    fclose(status);
    printf("after %3d saves: resident %ld kB, .keel/code %ld kB\n", saves,
           strtol(line + strlen("VmRSS:"), NULL, 10), (long)(cache / 1024));
}

static void begin(rig *r, const char *folder) {
    r->project = keel_arena_format(&r->arena, "%s/game", folder);
    r->source = keel_arena_format(&r->arena, "%s/src/game.c", r->project);
    pid_t maker = start((const char *[]){KEEL_COMMAND, "new", r->project, NULL}, &r->said);
    finish(maker, r->said);
    BENCH_CHECK(!keel_disk_read(r->source, &r->original));
    r->game = start((const char *[]){KEEL_COMMAND, "run", r->project, "--renderer", "null", NULL},
                    &r->said);
    await(r, "keel: running");
}

static bench_times summarise(double *times, int count) {
    qsort(times, (size_t)count, sizeof *times, bench_by_time);
    return (bench_times){times[0], times[count / 2]};
}

int main(int count, char **words) {
    int saves = count > 1 ? bench_count(words[1]) : 20;
    rig r = {0};
    const char *folder = NULL;
    BENCH_CHECK(!keel_disk_make_unique_folder(&r.arena, P_tmpdir "/keel-live-", &folder));
    begin(&r, folder);
    double *whole = keel_arena_alloc(&r.arena, (size_t)saves, sizeof *whole);
    double *own = keel_arena_alloc(&r.arena, (size_t)saves, sizeof *own);
    for (int i = 0; i < saves; i++) {
        double began = now_ms();
        save(&r, i);
        await(&r, keel_arena_format(&r.arena, "effect %d.", i));
        whole[i] = now_ms() - began;
        own[i] = time_compiler(&r);
        if (i + 1 == 20 || (i + 1) % 100 == 0) print_sizes(&r, i + 1);
    }
    kill(r.game, SIGTERM);
    finish(r.game, r.said);
    keel_disk_remove(folder);

    bench_times to_effect = summarise(whole, saves), compiler = summarise(own, saves);
    bench_print("from save to effect", to_effect, "ms");
    bench_print("the compiler alone", compiler, "ms");
    bool met = bench_at_most("ms more than the compiler", to_effect.median - compiler.median,
                             MOST_MS_MORE);
    keel_text_free(&r.original);
    keel_arena_free(&r.arena);
    return met ? EXIT_SUCCESS : EXIT_FAILURE;
}
