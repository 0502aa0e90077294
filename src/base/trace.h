/* Who wants to hear where the time goes. */
#ifndef KEEL_BASE_TRACE_H
#define KEEL_BASE_TRACE_H

#include <keel/base.h>

typedef enum keel_trace_kind {
    KEEL_TRACE_FRAME, /* It holds all the others, and no job is running when it is told. */
    KEEL_TRACE_STAGE,
    KEEL_TRACE_STEP,
    KEEL_TRACE_COMPONENT,
    KEEL_TRACE_PLUGIN,
    KEEL_TRACE_JOB
} keel_trace_kind;

typedef struct keel_span {
    keel_trace_kind kind;
    const char *name;      /* Does not outlast the call. */
    unsigned thread;       /* The pool's; 0 is the engine's own. */
    uint64_t began, ended; /* By keel_nanoseconds. */
} keel_span;

/* Any of a pool's threads may call these, several at once. */
typedef struct keel_trace keel_trace;
struct keel_trace {
    void (*span)(keel_trace *trace, const keel_span *span);

    /* An expression has taken this long over some rows. `what` is its field or symbol. Neither that
     * nor `where` outlasts the call. */
    void (*expression)(keel_trace *trace, unsigned thread, keel_location where, const char *what,
                       size_t rows, uint64_t nanoseconds);
};

uint64_t keel_nanoseconds(void); /* From any start. */

/* With a NULL trace, these do nothing. */
static inline uint64_t keel_trace_now(const keel_trace *trace) {
    return trace ? keel_nanoseconds() : 0;
}

static inline void keel_trace_span(keel_trace *trace, keel_trace_kind kind, const char *name,
                                   unsigned thread, uint64_t began) {
    if (trace) trace->span(trace, &(keel_span){kind, name, thread, began, keel_nanoseconds()});
}

/* A step on the engine's own thread. Gives the time, at which the next begins. */
static inline uint64_t keel_trace_step(keel_trace *trace, const char *name, uint64_t began) {
    keel_trace_span(trace, KEEL_TRACE_STEP, name, 0, began);
    return keel_trace_now(trace);
}

#endif
