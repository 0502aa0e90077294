/* A pool of threads that share out one loop at a time. */
#ifndef KEEL_BASE_JOBS_H
#define KEEL_BASE_JOBS_H

#include "base/trace.h"

enum { KEEL_MOST_THREADS = 64 };

typedef struct keel_jobs keel_jobs;

/* `threads` counts the caller's, and 0 takes one for each core, up to eight. The others start when
 * there is first work for them. `trace` may be NULL. */
keel_jobs *keel_jobs_create(unsigned threads, keel_trace *trace);
void keel_jobs_destroy(keel_jobs *jobs); /* Accepts NULL. */

/* NULL stands for the caller's thread alone. */
unsigned keel_jobs_threads(const keel_jobs *jobs);

typedef struct keel_job {
    const char *name; /* For a trace. */
    size_t count;
    size_t grain; /* How many items a thread takes at a time. */

    /* Does the items from `first` up to `end`. The caller is thread 0. */
    void (*run)(void *context, size_t first, size_t end, unsigned thread);
    void *context;
} keel_job;

/* Returns once every item is done. One thread at a time may call it, and not from a job. */
void keel_jobs_run(keel_jobs *jobs, const keel_job *job);

#endif
