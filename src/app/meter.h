/* The frame statistics that F3 shows over the picture. */
#ifndef KEEL_APP_METER_H
#define KEEL_APP_METER_H

#include <keel/app.h>

enum { KEEL_METER_LINES = 9, KEEL_METER_COLUMNS = 20 };

/* Running totals, whose differences give rates. */
typedef struct keel_meter_reading {
    double real_time;
    uint64_t frames, pictures;
    keel_stage_time tick, draw;
} keel_meter_reading;

/* Start from {0}. */
typedef struct keel_meter {
    bool shown;
    keel_meter_reading last; /* When `lines` were written. */
    char lines[KEEL_METER_LINES][KEEL_METER_COLUMNS + 1];
    uint64_t own_triangles; /* Of its last painting, which is one draw. */
} keel_meter;

/* After each poll of the window, before the input takes its changes. */
void keel_meter_listen(keel_app *app);

/* A keel_painter's overlay; `owner` is the app. */
void keel_meter_paint(void *owner, const keel_frame *frame);

#endif
