/* Holds back SIGINT and SIGTERM, so that a command can end cleanly when it next looks. */
#ifndef KEEL_CLI_STOPPER_H
#define KEEL_CLI_STOPPER_H

#include <stdbool.h>
#include <uv.h>

typedef struct keel_stopper {
    uv_loop_t events;
    uv_signal_t signals[2];
    bool heard;
} keel_stopper;

/* It must not move between these. */
void keel_stopper_start(keel_stopper *stopper);
void keel_stopper_end(keel_stopper *stopper);

/* Whether either signal has come since the start. */
bool keel_stopper_heard(keel_stopper *stopper);

#endif
