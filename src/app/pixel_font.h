/* Capitals and digits five dots high, for the engine's own notes on the picture. */
#ifndef KEEL_APP_PIXEL_FONT_H
#define KEEL_APP_PIXEL_FONT_H

#include <keel/draw.h>

enum { KEEL_GLYPH_WIDTH = 5, KEEL_GLYPH_HEIGHT = 5 };

typedef struct keel_pen {
    keel_canvas *canvas;
    keel_brush brush;
    float dot; /* Its side, in pixels. */
    keel_color color;
} keel_pen;

/* Writes one line from the top left corner `at`, with a dot between glyphs. Case is ignored, and a
 * character with no glyph is a space. */
void keel_pen_write(const keel_pen *pen, keel_vec2 at, const char *text);

#endif
