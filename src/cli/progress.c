#include "cli/progress.h"

#include "base/memory.h"

#include <stdlib.h>
#include <uv.h>

#define WIPE_LINE "\r\033[K"

enum { INTERVAL_NS = 500000000, LONGEST_STEP = 64 };

struct keel_progress {
    uv_thread_t thread; /* The job's own thread may be waiting for an importer. */
    uv_mutex_t lock;
    uv_cond_t wake;
    char step[LONGEST_STEP];
    bool ended;
};

static void show(void *argument) {
    keel_progress *progress = argument;
    uint64_t start = uv_hrtime();
    bool shown = false;
    uv_mutex_lock(&progress->lock);
    while (!progress->ended) {
        if (uv_cond_timedwait(&progress->wake, &progress->lock, INTERVAL_NS) == 0) continue;
        unsigned tenths = (unsigned)((uv_hrtime() - start) / 100000000);
        fprintf(stderr, WIPE_LINE "%s (%u.%u s)", progress->step, tenths / 10, tenths % 10);
        shown = true;
    }
    uv_mutex_unlock(&progress->lock);
    if (shown) fputs(WIPE_LINE, stderr);
}

static void destroy(keel_progress *progress) {
    uv_cond_destroy(&progress->wake);
    uv_mutex_destroy(&progress->lock);
    free(progress);
}

keel_progress *keel_progress_start(void) {
    if (uv_guess_handle(fileno(stderr)) != UV_TTY) return NULL;
    keel_progress *progress = keel_alloc(1, sizeof *progress);
    uv_mutex_init(&progress->lock);
    uv_cond_init(&progress->wake);
    if (uv_thread_create(&progress->thread, show, progress) == 0) return progress;
    destroy(progress);
    return NULL;
}

void keel_progress_say(keel_progress *progress, const char *format, ...) {
    if (!progress) return;
    va_list arguments;
    va_start(arguments, format);
    uv_mutex_lock(&progress->lock);
    vsnprintf(progress->step, sizeof progress->step, format, arguments);
    uv_mutex_unlock(&progress->lock);
    va_end(arguments);
}

void keel_progress_end(keel_progress *progress) {
    if (!progress) return;
    uv_mutex_lock(&progress->lock);
    progress->ended = true;
    uv_cond_signal(&progress->wake);
    uv_mutex_unlock(&progress->lock);
    uv_thread_join(&progress->thread);
    destroy(progress);
}
