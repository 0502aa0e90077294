/* Timing, for the benchmarks and their peers, in C and C++. */
#ifndef KEEL_BENCH_H
#define KEEL_BENCH_H

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

/* Ends the program if the work being timed went wrong. */
#define BENCH_CHECK(condition) ((condition) ? (void)0 : bench_fail(__FILE__, __LINE__, #condition))

__attribute__((noreturn)) static inline void bench_fail(const char *file, int line,
                                                        const char *condition) {
    fprintf(stderr, "%s:%d: not true: %s\n", file, line, condition);
    exit(EXIT_FAILURE);
}

static inline double bench_ms(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

/* Processor time of all this process's threads, user and kernel. */
static inline double bench_cpu_ms(void) { return bench_ms(CLOCK_PROCESS_CPUTIME_ID); }

/* A count given on the command line. */
static inline int bench_count(const char *text) {
    char *end = NULL;
    long count = strtol(text, &end, 10);
    BENCH_CHECK(!*end && count > 0 && count <= 100000000);
    return (int)count;
}

typedef struct bench_times {
    double best, median; /* Milliseconds. */
} bench_times;

static inline int bench_by_time(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

/* Calls `work` once to warm up, as run 0, and then times runs 1 to `runs`. */
static inline bench_times bench_time_by(clockid_t clock, void (*work)(void *state, int run),
                                        void *state, int runs) {
    double *times = (double *)calloc((size_t)runs, sizeof *times);
    BENCH_CHECK(times);
    work(state, 0);
    for (int run = 1; run <= runs; run++) {
        double start = bench_ms(clock);
        work(state, run);
        times[run - 1] = bench_ms(clock) - start;
    }
    qsort(times, (size_t)runs, sizeof *times, bench_by_time);
    bench_times result = {times[0], times[runs / 2]};
    free(times);
    return result;
}

static inline bench_times bench_time(void (*work)(void *state, int run), void *state, int runs) {
    return bench_time_by(CLOCK_PROCESS_CPUTIME_ID, work, state, runs);
}

/* For what a process can measure only once. */
static inline bench_times bench_once(double figure) {
    bench_times result = {figure, figure};
    return result;
}

/* Prints `NAME best X median Y UNIT`, the line that bench/run reads. */
static inline void bench_print(const char *name, bench_times times, const char *unit) {
    printf("%-34s best %10.4f  median %10.4f %s\n", name, times.best, times.median, unit);
    fflush(stdout);
}

/* Prints a ratio beside the most that it may be. Returns whether it is within that. */
static inline bool bench_at_most(const char *name, double ratio, double limit) {
    bool met = ratio <= limit;
    printf("%-34s %8.3f  (at most %g: %s)\n", name, ratio, limit, met ? "met" : "MISSED");
    return met;
}

#endif
