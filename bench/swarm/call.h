/* The command line that Keel's side of Swarm and its peers share. */
#ifndef KEEL_BENCH_SWARM_CALL_H
#define KEEL_BENCH_SWARM_CALL_H

#include "../bench.h"

#include <string.h>

typedef struct swarm_call {
    const char *mode;
    int cubes, frames;
    int threads;         /* Keel's. If given, frames are timed by the clock, not the processor. */
    const char *picture; /* Where to write a PNG of the last frame, or NULL. */
} swarm_call;

static inline bool swarm_mode_is(const swarm_call *call, const char *mode) {
    return strcmp(call->mode, mode) == 0;
}

__attribute__((noreturn)) static inline void swarm_usage(const char *program,
                                                         const char *const *modes) {
    fprintf(stderr, "usage: %s ", program);
    for (; *modes; modes++) fprintf(stderr, "%s%s", *modes, modes[1] ? "|" : "");
    fprintf(stderr, " [--cubes N] [--frames N] [--threads N] [--picture FILE.png]\n"
                    "The cubes are a multiple of 400: four colours in each of 100 groups.\n");
    exit(2);
}

/* `modes` ends with NULL. */
static inline swarm_call swarm_read_call(int count, char **words, const char *const *modes) {
    if (count % 2) swarm_usage(words[0], modes);
    swarm_call call = {words[1], 100000, 100, 0, NULL};
    for (int i = 2; i < count; i += 2) {
        if (strcmp(words[i], "--cubes") == 0)
            call.cubes = bench_count(words[i + 1]);
        else if (strcmp(words[i], "--frames") == 0)
            call.frames = bench_count(words[i + 1]);
        else if (strcmp(words[i], "--threads") == 0)
            call.threads = bench_count(words[i + 1]);
        else if (strcmp(words[i], "--picture") == 0)
            call.picture = words[i + 1];
        else
            swarm_usage(words[0], modes);
    }
    const char *const *mode = modes;
    while (*mode && !swarm_mode_is(&call, *mode)) mode++;
    if (!*mode || call.cubes % 400) swarm_usage(words[0], modes);
    return call;
}

/* The camera sees about half of the cubes. */
static inline void swarm_check_drawn(const swarm_call *call, size_t drawn) {
    double share = (double)drawn / call->cubes;
    BENCH_CHECK(share > 0.45 && share < 0.65);
}

#endif
