/* Draws each type of widget. */
#include "kit/interface/screen.h"

#include <math.h>

static void fill_softly(keel_sketch *sketch, keel_round_rect shape, keel_color color) {
    keel_sketch_fill(sketch, shape, keel_lighten(color, 0.03F), keel_lighten(color, -0.08F));
}

static keel_round_rect rounded(const keel_screen *screen, const keel_box *box, keel_rect rect) {
    return (keel_round_rect){rect, keel_to_pixels(screen, box->look.radius)};
}

static void paint_surface(keel_screen *screen, const keel_box *box, keel_rect rect) {
    keel_sketch *sketch = &screen->sketch;
    const keel_style *look = &box->look;
    if (box->skin.image) {
        keel_sketch_picture(sketch, box->skin, rect, look->slice,
                            keel_to_pixels(screen, look->slice));
        return;
    }
    keel_round_rect shape = rounded(screen, box, rect);
    float blur = fminf(keel_to_pixels(screen, 28), fminf(rect.width, rect.height) / 4);
    keel_sketch_shadow(sketch, shape, blur, look->shadow);
    if (box->widget->type == KEEL_BUTTON) {
        fill_softly(sketch, shape, look->background);
    } else {
        keel_sketch_fill(sketch, shape, look->background, look->background);
    }
    keel_sketch_border(sketch, shape, keel_to_pixels(screen, look->border_width), look->border);
}

static void paint_ring(keel_screen *screen, const keel_box *box, keel_round_rect shape,
                       float units) {
    if (!box->ringed) return;
    float out = keel_to_pixels(screen, units);
    shape = (keel_round_rect){keel_inset(shape.rect, -out, -out), shape.radius + out};
    keel_sketch_border(&screen->sketch, shape, keel_to_pixels(screen, 2), box->look.accent);
}

static float fullness(const keel_widget *widget) {
    double share = (widget->value - widget->min) / (widget->max - widget->min);
    return (float)fmin(fmax(share, 0), 1); /* NaN gives 0. */
}

static void paint_bar(keel_screen *screen, const keel_box *box) {
    keel_rect rect = keel_rect_of(box);
    float rim = fminf(keel_to_pixels(screen, 3), floorf(rect.height / 5));
    keel_round_rect level = rounded(screen, box, keel_inset(rect, rim, rim));
    level.radius = fmaxf(level.radius - rim, 0);
    float width = ceilf(level.rect.width * fullness(box->widget));
    if (width == 0) return;
    /* The last of it is cut off, not squeezed, so that it keeps within the rounded end. */
    level.rect.width = fmaxf(width, fminf(level.rect.height, level.rect.width));
    if (width < level.rect.width)
        screen->sketch.pen.clip = (keel_rect){level.rect.x, rect.y, width, rect.height};
    keel_color color = box->look.accent;
    keel_sketch_fill(&screen->sketch, level, keel_lighten(color, 0.15F),
                     keel_lighten(color, -0.1F));
    screen->sketch.pen.clip = (keel_rect){0};
}

static void paint_knob(keel_screen *screen, const keel_box *box, keel_rect rect) {
    keel_round_rect knob = rounded(screen, box, rect);
    keel_sketch_shadow(&screen->sketch, knob, keel_to_pixels(screen, 4),
                       (keel_color){0, 0, 0, 0.6F});
    fill_softly(&screen->sketch, knob, (keel_color){1, 1, 1, 1});
}

static void paint_slider(keel_screen *screen, const keel_box *box, keel_rect track) {
    keel_rect groove = keel_inset(track, 0, floorf(track.height * 0.34F)), knob = track;
    knob.x += roundf((track.width - track.height) * fullness(box->widget));
    knob.width = track.height;
    paint_surface(screen, box, groove);
    groove.width = knob.x + knob.width / 2 - track.x;
    fill_softly(&screen->sketch, rounded(screen, box, groove), box->look.accent);
    float swell = box->hovered || box->pressed ? keel_to_pixels(screen, 1) : 0;
    paint_knob(screen, box, keel_inset(knob, -swell, -swell));
    paint_ring(screen, box, rounded(screen, box, knob), 5);
}

static void paint_toggle(keel_screen *screen, const keel_box *box, keel_rect track) {
    paint_surface(screen, box, track);
    keel_rect knob = {track.x, track.y, track.height, track.height};
    if (box->widget->checked) {
        fill_softly(&screen->sketch, rounded(screen, box, track), box->look.accent);
        knob.x += track.width - track.height;
    }
    float rim = keel_to_pixels(screen, 3);
    paint_knob(screen, box, keel_inset(knob, rim, rim));
    paint_ring(screen, box, rounded(screen, box, track), 5);
}

static void paint_lines(keel_screen *screen, const keel_box *box, keel_rect room,
                        keel_color color) {
    const keel_shaped *text = box->text;
    float y = room.y + floorf((room.height - keel_text_size(text, room.width).y) / 2);
    for (keel_line line = {0}; color.a > 0 && keel_next_line(text, room.width, &line);) {
        float x = room.x + floorf((room.width - line.width) * (float)box->look.text_align / 2);
        keel_sketch_line(&screen->sketch, text, line, (keel_vec2){x, y}, color);
        y += text->line_height;
    }
}

static void paint_text(keel_screen *screen, const keel_box *box, keel_rect room) {
    keel_rect below = room;
    below.y += keel_to_pixels(screen, box->look.size / 28);
    screen->sketch.halo = true;
    paint_lines(screen, box, below, box->look.text_shadow);
    screen->sketch.halo = false;
    paint_lines(screen, box, room, box->look.color);
}

static void paint_field(keel_screen *screen, const keel_box *box, keel_rect room) {
    keel_sketch *sketch = &screen->sketch;
    const keel_shaped *text = box->text;
    bool is_empty = !*keel_widget_text(box->widget);
    keel_vec2 start = {room.x - keel_field_scroll(screen, box),
                       room.y + floorf((room.height - text->line_height) / 2)};
    sketch->pen.clip = (keel_rect){room.x - 1, box->place[1], room.width + 2, box->size[1]};
    keel_sketch_line(sketch, text, (keel_line){.end = text->glyphs.count}, start,
                     keel_fade(box->look.color, is_empty ? 0.2F : 1));
    sketch->pen.clip = (keel_rect){0};
    if (!box->focused) return;
    float x = start.x + (is_empty ? 0 : roundf(keel_caret_x(text, screen->attention.caret)));
    keel_rect caret = {x, start.y, keel_to_pixels(screen, 2), text->line_height};
    keel_sketch_fill(sketch, (keel_round_rect){keel_inset(caret, 0, caret.width), 0},
                     box->look.accent, box->look.accent);
}

static void paint(keel_screen *screen, const keel_box *box) {
    keel_widget_type type = box->widget->type;
    keel_box_parts parts = keel_parts_of(screen, box);
    if (type == KEEL_SLIDER) {
        paint_slider(screen, box, parts.track);
    } else if (type == KEEL_TOGGLE) {
        paint_toggle(screen, box, parts.track);
    } else {
        paint_surface(screen, box, keel_rect_of(box));
        paint_ring(screen, box, rounded(screen, box, keel_rect_of(box)),
                   type == KEEL_BUTTON ? 5 : 0);
    }
    if (type == KEEL_BAR) paint_bar(screen, box);
    if (box->picture.image) keel_sketch_picture(&screen->sketch, box->picture, parts.picture, 0, 0);
    if (box->text) (type == KEEL_TEXT_FIELD ? paint_field : paint_text)(screen, box, parts.text);
}

/* What follows a node goes first, so that it is behind the menus. */
void keel_screen_paint(keel_screen *screen) {
    keel_sketch *sketch = &screen->sketch;
    keel_sketch_begin(sketch);
    float width = screen->picture[0], height = screen->picture[1];
    for (int pass = 0; pass < 2; pass++) {
        bool follows = pass == 0;
        sketch->bounds = follows ? (keel_rect){-width, -height, 2 * width, 2 * height}
                                 : (keel_rect){0, 0, width, height};
        KEEL_EACH_BOX (box, screen) {
            if (!keel_is_shown_widget(box) || box->look.opacity <= 0 || follows != box->follows)
                continue;
            sketch->opacity = box->look.opacity;
            sketch->pen.follows = follows ? box->root->node : (keel_node){0};
            paint(screen, box);
        }
    }
    keel_atlas_end(&sketch->atlas);
    screen->is_painted = true;
}
