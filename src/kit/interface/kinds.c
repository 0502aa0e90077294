#include "kit/interface/kinds.h"

KEEL_ENUM(keel_text_align, "left", "center", "right");
KEEL_ENUM(keel_widget_type, "group", "label", "image", "title", "panel", "bar", "button", "toggle",
          "slider", "field");
KEEL_ENUM(keel_anchor, "auto", "top_left", "top", "top_right", "left", "center", "right",
          "bottom_left", "bottom", "bottom_right", "fill", "node");
KEEL_ENUM(keel_flow, "column", "row");
KEEL_ENUM(keel_align, "auto", "start", "center", "end", "stretch");
KEEL_ENUM(keel_justify, "start", "center", "end", "spread");

KEEL_TYPE(keel_click, KEEL_FIELD(node));
KEEL_TYPE(keel_change, KEEL_FIELD(node), KEEL_FIELD(value), KEEL_FIELD(checked), KEEL_FIELD(text));
KEEL_TYPE(keel_submit, KEEL_FIELD(node), KEEL_FIELD(text));

#define LENGTH .min = 0, .max = 100000
#define CLEAR .initial_text = "#00000000"

/* clang-format off */
KEEL_TYPE(keel_font,
    KEEL_FIELD(file, .file = true, .doc = "TrueType or OpenType. Unless this is set, the default font."),
    KEEL_FIELD(bold, .file = true, .doc = "The file for bold text. Unless this is set, the same."),
    KEEL_REF(fallback, keel_font, .doc = "For the characters that it lacks."));

KEEL_TYPE(keel_cursor,
    KEEL_TEXTURE(image, .doc = "The pointer's picture, at its own size."),
    KEEL_FIELD(hot_spot, LENGTH, .doc = "The pixel of it that points, from the top left."));

KEEL_TYPE(keel_style,
    KEEL_FIELD(color, .initial_text = "#f4f6fb", .doc = "Of text. Inherited."),
    KEEL_FIELD(accent, .initial_text = "#ffc247",
        .doc = "Of what is filled, switched on or in focus. Inherited."),
    KEEL_REF(font, keel_font, .doc = "Inherited."),
    KEEL_FIELD(size, .initial = 22, .min = 1, .max = 720, .doc = "Of text, in units. Inherited."),
    KEEL_FIELD(bold, .doc = "Inherited."),
    KEEL_FIELD_AS(text_align, keel_text_align, .doc = "Where each line goes. Inherited."),
    KEEL_FIELD(text_shadow, CLEAR, .doc = "The colour of a shadow below text. Inherited."),
    KEEL_REF(cursor, keel_cursor, .doc = "The pointer over it; on a scene, everywhere. Inherited."),
    KEEL_FIELD(background, CLEAR, .doc = "Its fill; of a bar, slider or toggle, the track's."),
    KEEL_TEXTURE(image, .doc = "Is stretched over it, in place of the fill, border and shadow."),
    KEEL_FIELD(slice, LENGTH, .doc = "The texels at each edge of that image that do not stretch."),
    KEEL_FIELD(border, CLEAR, .doc = "The colour of its edge."),
    KEEL_FIELD(border_width, .initial = 1, LENGTH, .doc = "In units."),
    KEEL_FIELD(radius, LENGTH, .doc = "Of its corners, in units."),
    KEEL_FIELD(shadow, CLEAR, .doc = "The colour of a soft shadow round it."),
    KEEL_FIELD(opacity, .initial = 1, .min = 0, .max = 1, .doc = "Fades it and all below it."),
    KEEL_REF(hover, keel_style, .doc = "What changes while the pointer is over it."),
    KEEL_REF(focus, keel_style, .doc = "What changes while keys and pads act on it."),
    KEEL_REF(pressed, keel_style, .doc = "What changes while it is held down."),
    KEEL_REF(disabled, keel_style, .doc = "What changes while it is disabled."));

KEEL_TYPE(keel_widget,
    KEEL_FIELD_AS(type, keel_widget_type,
        .doc = "How it looks and acts. A group, a label and an image are all plain."),
    KEEL_FIELD(text, .doc = "What it says, or what is in a field."),
    KEEL_TEXTURE(image, .doc = "A picture; with text, an icon before that."),
    KEEL_FIELD(value, .doc = "Of a bar or a slider."),
    KEEL_FIELD(min, .min = -1e15, .max = 1e15, .doc = "The value when it is empty."),
    KEEL_FIELD(max, .initial = 1, .min = -1e15, .max = 1e15, .doc = "The value when it is full."),
    KEEL_FIELD(step, .min = 0, .doc = "A slider moves by multiples of this; 0 is smooth."),
    KEEL_FIELD(checked, .doc = "Whether a toggle is on."),
    KEEL_FIELD(hint, .doc = "What an empty field shows."),
    KEEL_FIELD(limit, .initial = 256, .min = 1, .max = 4096,
        .doc = "The most characters that can be typed into a field."),
    KEEL_FIELD(disabled, .doc = "Dims it and all below it, and they take no input."),
    KEEL_FIELD(focusable, .initial = true, .doc = "False leaves it and all below it to the mouse."),
    KEEL_FIELD(autofocus, .doc = "It has the focus when its menu appears, in place of the first."),

    KEEL_FIELD_AS(anchor, keel_anchor,
        .doc = "A place in its parent or the picture, outside any row or column."),
    KEEL_FIELD(offset, .min = -100000, .max = 100000, .doc = "Moves it right and down, in units."),
    KEEL_FIELD(width, LENGTH, .doc = "In units; 0 fits what it holds."),
    KEEL_FIELD(height, LENGTH, .doc = "In units; 0 fits what it holds."),
    KEEL_FIELD(grow, LENGTH, .doc = "Its share of the room that is left in its row or column."),
    KEEL_FIELD_AS(layout, keel_flow, .doc = "The way that its children follow each other."),
    KEEL_FIELD(gap, .initial = 12, LENGTH, .doc = "Between its children, in units."),
    KEEL_FIELD(padding, .fills = true, LENGTH,
        .doc = "Inside its edges, across and down. Unless this is set, it suits the type."),
    KEEL_FIELD_AS(align, keel_align,
        .doc = "Its children's place across the layout: auto stretches a column's and centres a row's."),
    KEEL_FIELD_AS(justify, keel_justify, .doc = "Their place along it."));
/* clang-format on */
