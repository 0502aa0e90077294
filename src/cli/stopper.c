#include "cli/stopper.h"

#include <signal.h>

static void on_signal(uv_signal_t *handle, int number) {
    (void)number;
    ((keel_stopper *)handle->data)->heard = true;
}

void keel_stopper_start(keel_stopper *stopper) {
    *stopper = (keel_stopper){0};
    uv_loop_init(&stopper->events);
    for (int i = 0; i < 2; i++) {
        uv_signal_init(&stopper->events, &stopper->signals[i]);
        stopper->signals[i].data = stopper;
        uv_signal_start(&stopper->signals[i], on_signal, i ? SIGTERM : SIGINT);
    }
}

void keel_stopper_end(keel_stopper *stopper) {
    for (int i = 0; i < 2; i++) uv_close((uv_handle_t *)&stopper->signals[i], NULL);
    uv_run(&stopper->events, UV_RUN_DEFAULT);
    uv_loop_close(&stopper->events);
}

bool keel_stopper_heard(keel_stopper *stopper) {
    uv_run(&stopper->events, UV_RUN_NOWAIT);
    return stopper->heard;
}
