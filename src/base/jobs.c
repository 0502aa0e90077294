#include "base/jobs.h"

#include "base/memory.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <uv.h>

/* The work is bound by memory, so more than this gain little. */
enum { MOST_BY_DEFAULT = 8 };

typedef struct {
    keel_jobs *jobs;
    uv_thread_t thread;
} worker;

struct keel_jobs {
    unsigned threads, started; /* Both count the caller's. */
    keel_trace *trace;
    worker workers[KEEL_MOST_THREADS];
    atomic_size_t next; /* The first item that nobody has taken. */

    uv_mutex_t lock; /* Guards the rest. */
    uv_cond_t posted, left;
    const keel_job *job; /* NULL once no more threads are to join in. */
    uint64_t round;
    unsigned working;
    bool ending;
};

static void take_part(keel_jobs *jobs, const keel_job *job, unsigned thread) {
    uint64_t began = keel_trace_now(jobs->trace);
    size_t first = 0;
    while ((first = atomic_fetch_add(&jobs->next, job->grain)) < job->count)
        job->run(job->context, first, KEEL_MIN(first + job->grain, job->count), thread);
    keel_trace_span(jobs->trace, KEEL_TRACE_JOB, job->name, thread, began);
}

static void serve(void *argument) {
    worker *self = argument;
    keel_jobs *jobs = self->jobs;
    uv_mutex_lock(&jobs->lock);
    for (uint64_t done = 0; !jobs->ending;) {
        const keel_job *job = jobs->job;
        if (!job || done == jobs->round) {
            uv_cond_wait(&jobs->posted, &jobs->lock);
            continue;
        }
        done = jobs->round;
        jobs->working++;
        uv_mutex_unlock(&jobs->lock);
        take_part(jobs, job, (unsigned)(self - jobs->workers));
        uv_mutex_lock(&jobs->lock);
        if (--jobs->working == 0) uv_cond_signal(&jobs->left);
    }
    uv_mutex_unlock(&jobs->lock);
}

keel_jobs *keel_jobs_create(unsigned threads, keel_trace *trace) {
    keel_jobs *jobs = keel_alloc(1, sizeof *jobs);
    if (!threads) threads = KEEL_MIN(uv_available_parallelism(), (unsigned)MOST_BY_DEFAULT);
    jobs->threads = KEEL_MIN(threads, (unsigned)KEEL_MOST_THREADS);
    jobs->started = 1;
    jobs->trace = trace;
    uv_mutex_init(&jobs->lock);
    uv_cond_init(&jobs->posted);
    uv_cond_init(&jobs->left);
    return jobs;
}

void keel_jobs_destroy(keel_jobs *jobs) {
    if (!jobs) return;
    uv_mutex_lock(&jobs->lock);
    jobs->ending = true;
    uv_cond_broadcast(&jobs->posted);
    uv_mutex_unlock(&jobs->lock);
    for (unsigned i = 1; i < jobs->started; i++) uv_thread_join(&jobs->workers[i].thread);
    uv_cond_destroy(&jobs->left);
    uv_cond_destroy(&jobs->posted);
    uv_mutex_destroy(&jobs->lock);
    free(jobs);
}

unsigned keel_jobs_threads(const keel_jobs *jobs) { return jobs ? jobs->threads : 1; }

/* If the system refuses a thread, those that there are do the work. */
static void start_threads(keel_jobs *jobs) {
    for (; jobs->started < jobs->threads; jobs->started++) {
        worker *next = &jobs->workers[jobs->started];
        next->jobs = jobs;
        if (uv_thread_create(&next->thread, serve, next) != 0) break;
    }
    jobs->threads = jobs->started;
}

void keel_jobs_run(keel_jobs *jobs, const keel_job *job) {
    if (!jobs) {
        job->run(job->context, 0, job->count, 0);
        return;
    }
    start_threads(jobs);
    uv_mutex_lock(&jobs->lock);
    atomic_store(&jobs->next, 0);
    jobs->job = job;
    jobs->round++;
    uv_cond_broadcast(&jobs->posted);
    uv_mutex_unlock(&jobs->lock);

    take_part(jobs, job, 0);

    /* A thread that has not woken by now is not waited for. */
    uv_mutex_lock(&jobs->lock);
    jobs->job = NULL;
    while (jobs->working) uv_cond_wait(&jobs->left, &jobs->lock);
    uv_mutex_unlock(&jobs->lock);
}
