#include "app/meter.h"

#include "app/app.h"
#include "app/pixel_font.h"

#include <float.h>
#include <math.h>

/* Long enough to read the numbers, and for an idle scene to stay nearly idle. */
static const double seconds_between_readings = 0.5;

enum { LABEL_COLUMNS = 11, MARGIN = 3, LINE_HEIGHT = KEEL_GLYPH_HEIGHT + 2 };

static keel_meter_reading read_totals(const keel_app *app) {
    const keel_loop_state *state = keel_loop_get_state(app->loop);
    return (keel_meter_reading){.real_time = state->real_time,
                                .frames = state->frame,
                                .pictures = app->pictures,
                                .tick = keel_loop_stage_time(app->loop, KEEL_STAGE_PREFRAME),
                                .draw = keel_loop_stage_time(app->loop, KEEL_STAGE_FRAME)};
}

static double mean_ms(keel_stage_time now, keel_stage_time before) {
    return (now.total - before.total) * 1e3 / (double)(now.count - before.count);
}

/* By way of whole numbers, so that the locale has no say. A mean of nothing is a dash. */
static void write_line(char *line, const char *label, double value, bool hundredths) {
    char number[32] = "-";
    if (isfinite(value) && hundredths) {
        long long count = llround(value * 100);
        (void)snprintf(number, sizeof number, "%lld.%02lld", count / 100, count % 100);
    } else if (isfinite(value)) {
        (void)snprintf(number, sizeof number, "%lld", llround(value));
    }
    enum { NUMBER_COLUMNS = KEEL_METER_COLUMNS - LABEL_COLUMNS };
    (void)snprintf(line, KEEL_METER_COLUMNS + 1, "%-*.*s%*.*s", LABEL_COLUMNS, LABEL_COLUMNS, label,
                   NUMBER_COLUMNS, NUMBER_COLUMNS, number);
}

static void take_reading(keel_app *app) {
    keel_meter *meter = &app->meter;
    keel_meter_reading now = read_totals(app), last = meter->last;
    double seconds = now.real_time - last.real_time;
    const keel_render_stats *drawn = &app->drawn;
    const struct {
        const char *label;
        double value;
        bool hundredths;
    } rows[KEEL_METER_LINES - 1] = {
        {"frames/s", (double)(now.frames - last.frames) / seconds, false},
        {"drawn/s", (double)(now.pictures - last.pictures) / seconds, false},
        {"tick ms", mean_ms(now.tick, last.tick), true},
        {"frame ms", mean_ms(now.draw, last.draw), true},
        {"nodes", (double)app->world->node_count - 1, false},
        {"instances", (double)drawn->instances, false},
        {"draw calls", (double)drawn->draw_calls - (meter->own_triangles > 0), false},
        {"triangles", (double)drawn->triangles - (double)meter->own_triangles, false}};
    (void)snprintf(meter->lines[0], sizeof meter->lines[0], "%s", app->render_system->name);
    for (size_t i = 0; i < KEEL_COUNT(rows); i++)
        write_line(meter->lines[i + 1], rows[i].label, rows[i].value, rows[i].hundredths);
    meter->last = now;
}

void keel_meter_listen(keel_app *app) {
    const keel_devices *devices = keel_window_devices(app->window);
    for (size_t i = 0; i < devices->changes.count; i++) {
        keel_button_change change = devices->changes.items[i];
        if (change.button != KEEL_BUTTON_f3 || !change.down) continue;
        app->meter.shown = !app->meter.shown && !keel_input_binds(&app->input, change.button);
        app->meter.last = read_totals(app);
        take_reading(app);
    }
}

static void paint_panel(const keel_meter *meter, const keel_frame *frame) {
    enum {
        WIDTH = KEEL_METER_COLUMNS * (KEEL_GLYPH_WIDTH + 1) - 1 + 2 * MARGIN,
        HEIGHT = (KEEL_METER_LINES - 1) * LINE_HEIGHT + KEEL_GLYPH_HEIGHT + 2 * MARGIN
    };
    float dot = fmaxf(roundf((float)frame->view->height / 360), 1);
    keel_pen pen = {frame->canvas, {.order = FLT_MAX}, dot, {1, 0.8F, 0.3F, 1}};
    keel_canvas_rect(pen.canvas, &pen.brush, (keel_rect){0, 0, WIDTH * dot, HEIGHT * dot},
                     (keel_rect){0}, (keel_color){0, 0, 0, 0.9F});
    for (int i = 0; i < KEEL_METER_LINES; i++) {
        keel_pen_write(&pen, (keel_vec2){MARGIN * dot, (float)(MARGIN + i * LINE_HEIGHT) * dot},
                       meter->lines[i]);
        pen.color = (keel_color){1, 1, 1, 1};
    }
}

void keel_meter_paint(void *owner, const keel_frame *frame) {
    keel_app *app = owner;
    keel_meter *meter = &app->meter;
    size_t corners = frame->canvas->corners.count;
    if (meter->shown) {
        double age = keel_loop_get_state(app->loop)->real_time - meter->last.real_time;
        if (age >= seconds_between_readings) take_reading(app);
        paint_panel(meter, frame);
    }
    meter->own_triangles = (frame->canvas->corners.count - corners) / 3;
}
