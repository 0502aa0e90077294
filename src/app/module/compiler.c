#include "app/module/compiler.h"

#include "app/module/output.h"
#include "base/diag.h"
#include "base/map.h"
#include "vfs/disk.h"

#include <signal.h>
#include <stdlib.h>

enum { MS_BETWEEN_LOOKS = 20 };

void keel_words_add(keel_arena *arena, keel_words *words, const char *word) {
    /* There is room up to the next power of two, and for the NULL. */
    if (!(words->count & (words->count - 1))) {
        const char **items = keel_arena_alloc(arena, 2 * words->count + 2, sizeof *items);
        for (size_t i = 0; i < words->count; i++) items[i] = words->items[i];
        words->items = items;
    }
    words->items[words->count++] = word;
}

uint64_t keel_words_hash(keel_words words) {
    uint64_t hash = 0;
    for (size_t i = 0; i < words.count; i++) hash = keel_hash_text(hash, words.items[i]);
    return hash;
}

static void add_split(keel_arena *arena, keel_words *words, const char *text) {
    while (text && *(text += strspn(text, " \t\r\n"))) {
        size_t size = strcspn(text, " \t\r\n");
        keel_words_add(arena, words, keel_arena_copy(arena, text, size));
        text += size;
    }
}

/* $CC may have several words, as in "ccache gcc". */
static keel_words compiler(keel_arena *arena) {
    keel_words words = {0};
    add_split(arena, &words, getenv("CC"));
    if (!words.count) keel_words_add(arena, &words, "cc");
    /* It will run in the project's folder, where a relative path would mean another file. */
    const char *program = words.items[0];
    if (*program != '/' && strchr(program, '/'))
        words.items[0] = keel_arena_format(arena, "%s/%s", keel_disk_resolve(arena, "."), program);
    return words;
}

keel_words keel_compiler_to_compile(keel_arena *arena, const char *include, const char *source) {
    keel_words words = compiler(arena);
    /* Unfused arithmetic gives the same bits on every machine, as the engine's does. */
    add_split(arena, &words,
              "-std=gnu17 -O2 -g -fPIC -ffp-contract=off -Wall "
              "-Werror=implicit-function-declaration -Werror=incompatible-pointer-types -Isrc");
    keel_words_add(arena, &words, keel_arena_format(arena, "-I%s", include));
    add_split(arena, &words, getenv("CFLAGS"));
    add_split(arena, &words, "-c -x c");
    keel_words_add(arena, &words, source);
    return words;
}

keel_words keel_compiler_to_link(keel_arena *arena, keel_words objects) {
    keel_words words = compiler(arena);
    /* `now` finds a missing symbol at the start, and not at its first call. `symbolic` keeps a
     * game's `step` or `connect` from being taken for the C library's. */
    add_split(arena, &words, "-shared -Wl,-z,now -Wl,-Bsymbolic");
    add_split(arena, &words, getenv("CFLAGS"));
    for (size_t i = 0; i < objects.count; i++) keel_words_add(arena, &words, objects.items[i]);
    add_split(arena, &words, getenv("LDFLAGS"));
    keel_words_add(arena, &words, "-lm");
    return words;
}

keel_words keel_compiler_to_link_program(keel_arena *arena, keel_words objects,
                                         keel_words libraries) {
    keel_words words = compiler(arena);
    add_split(arena, &words, "-Wl,--as-needed -Wl,--strip-debug");
    add_split(arena, &words, getenv("CFLAGS"));
    for (size_t i = 0; i < objects.count; i++) keel_words_add(arena, &words, objects.items[i]);
    add_split(arena, &words, getenv("LDFLAGS"));
    for (size_t i = 0; i < libraries.count; i++) keel_words_add(arena, &words, libraries.items[i]);
    return words;
}

typedef struct {
    uv_loop_t events;
    keel_compiler_job *jobs;
    uv_process_t *processes;       /* One for each job. */
    keel_compiler_output *outputs; /* Likewise. */
    size_t count, started;
    const char *folder;
    const atomic_bool *stop;
    uv_timer_t lookout;
    keel_diag *diag;
} runner;

static void start_next(runner *r);

static void on_exit_of_job(uv_process_t *process, int64_t status, int signal) {
    runner *r = process->data;
    keel_compiler_job *job = &r->jobs[process - r->processes];
    job->succeeded = !status && !signal;
    uv_close((uv_handle_t *)process, NULL);
    keel_diag notes = {0};
    keel_compiler_output_close(&r->outputs[process - r->processes], &notes);
    if (signal) {
        keel_report(r->diag, KEEL_ERROR, KEEL_IN_FILE(job->subject),
                    "the compiler was ended by signal %d", signal);
        r->started = r->count;
    } else if (status) {
        keel_report(r->diag, KEEL_ERROR, KEEL_IN_FILE(job->subject), "%s%s", job->failure,
                    notes.count ? "" : "; the reason is printed above");
        keel_diag_append(r->diag, &notes);
    }
    keel_diag_clear(&notes);
    start_next(r);
}

static void start_next(runner *r) {
    if (r->started == r->count) return;
    uv_process_t *process = &r->processes[r->started];
    keel_compiler_output *output = &r->outputs[r->started];
    int to = keel_compiler_output_open(output, &r->events) ? 2 : output->writer;
    const char **words = r->jobs[r->started++].words.items;
    /* Standard output is kept for the command's own results. */
    uv_stdio_container_t streams[] = {{.flags = UV_IGNORE},
                                      {.flags = UV_INHERIT_FD, .data.fd = to},
                                      {.flags = UV_INHERIT_FD, .data.fd = to}};
    uv_process_options_t options = {.exit_cb = on_exit_of_job,
                                    .file = words[0],
                                    .args = (char **)words,
                                    .cwd = r->folder,
                                    .flags = r->stop ? UV_PROCESS_DETACHED : 0,
                                    .stdio = streams,
                                    .stdio_count = KEEL_COUNT(streams)};
    process->data = r;
    int failure = uv_spawn(&r->events, process, &options);
    if (!failure) return;
    keel_compiler_output_close(output, NULL);
    uv_close((uv_handle_t *)process, NULL);
    keel_report(r->diag, KEEL_ERROR, KEEL_IN_FILE("src"),
                "cannot run the C compiler \"%s\": %s; install gcc or clang, or set CC to the one "
                "to use",
                words[0], uv_strerror(failure));
    r->started = r->count;
}

/* A compiler starts programs of its own, so each job that can be stopped leads a process group. */
static void look_for_stop(uv_timer_t *lookout) {
    runner *r = lookout->data;
    if (!atomic_load(r->stop)) return;
    r->started = r->count;
    for (size_t i = 0; i < r->count; i++) {
        const uv_process_t *process = &r->processes[i];
        if (uv_is_active((const uv_handle_t *)process)) uv_kill(-process->pid, SIGTERM);
    }
}

static void run_jobs(runner *r) {
    uv_timer_init(&r->events, &r->lookout);
    r->lookout.data = r;
    uv_unref((uv_handle_t *)&r->lookout);
    if (r->stop) uv_timer_start(&r->lookout, look_for_stop, MS_BETWEEN_LOOKS, MS_BETWEEN_LOOKS);
    for (unsigned i = uv_available_parallelism(); i > 0; i--) start_next(r);
    uv_run(&r->events, UV_RUN_DEFAULT);
    uv_close((uv_handle_t *)&r->lookout, NULL);
    uv_run(&r->events, UV_RUN_DEFAULT);
}

bool keel_compiler_run(keel_compiler_job *jobs, size_t count, const char *folder,
                       const atomic_bool *stop, keel_diag *diag) {
    runner r = {.jobs = jobs, .count = count, .folder = folder, .stop = stop, .diag = diag};
    int failure = uv_loop_init(&r.events);
    if (failure)
        return KEEL_FAIL(diag, KEEL_NOWHERE, "cannot run the C compiler: %s", uv_strerror(failure));
    r.processes = keel_alloc(count, sizeof *r.processes);
    r.outputs = keel_alloc(count, sizeof *r.outputs);
    run_jobs(&r);
    uv_loop_close(&r.events);
    free(r.processes);
    free(r.outputs);
    bool succeeded = true;
    for (size_t i = 0; i < count; i++) succeeded &= jobs[i].succeeded;
    return succeeded;
}

keel_words keel_compiler_read_rule(keel_arena *arena, const char *rule) {
    keel_words files = {0};
    keel_text name = {0};
    const char *at = strchr(rule, ':');
    for (bool ended = !at; !ended;) {
        at++;
        bool escaped =
            (at[0] == '\\' && at[1] && strchr(" \t#", at[1])) || keel_starts_with(at, "$$");
        bool continued = keel_starts_with(at, "\\\n");
        at += escaped || continued;
        ended = !*at || (*at == '\n' && !continued);
        if (escaped || !strchr(" \t\n", *at)) {
            keel_text_add_bytes(&name, at, 1);
        } else if (name.size) {
            keel_words_add(arena, &files, keel_arena_text(arena, name.bytes));
            keel_text_cut(&name, 0);
        }
    }
    keel_text_free(&name);
    return files;
}
