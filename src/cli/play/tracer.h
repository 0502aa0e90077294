/* The file that --trace writes, in Chrome's trace event format. See docs/profiling.md. */
#ifndef KEEL_CLI_PLAY_TRACER_H
#define KEEL_CLI_PLAY_TRACER_H

#include "base/trace.h"

typedef struct keel_tracer keel_tracer;

/* Time counts from here. It holds what it hears until it is opened. */
keel_tracer *keel_tracer_create(void);

keel_trace *keel_tracer_hooks(keel_tracer *tracer); /* NULL gives NULL. */

/* Makes the file, with all so far as the run's start; from then on each frame is written as it
 * ends. `path` must outlive the tracer. False, with a message, on failure. */
bool keel_tracer_open(keel_tracer *tracer, const char *path, keel_diag *diag);

/* For a run that has failed to start, whose trace must not replace an earlier one. */
void keel_tracer_give_way(keel_tracer *tracer);

/* Ends the file and frees the tracer, which may be NULL. False, with a message, if a write failed.
 */
bool keel_tracer_close(keel_tracer *tracer, keel_diag *diag);

#endif
