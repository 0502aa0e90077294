/* A line on standard error that says what a long job is doing. It appears after half a second,
 * only on a terminal, and is wiped at the end. */
#ifndef KEEL_CLI_PROGRESS_H
#define KEEL_CLI_PROGRESS_H

#include <keel/base.h>

typedef struct keel_progress keel_progress;

/* NULL if nothing will be shown, which the other calls accept. */
keel_progress *keel_progress_start(void);
void keel_progress_say(keel_progress *progress, const char *format, ...) KEEL_PRINTF(2);
void keel_progress_end(keel_progress *progress);

#endif
