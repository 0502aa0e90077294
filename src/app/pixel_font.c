#include "app/pixel_font.h"

#include "base/memory.h"

#include <string.h>

static const struct {
    const char *characters, *rows[KEEL_GLYPH_HEIGHT];
} strips[] = {
    {"ABCDEFGHIJKLM",
     {" ###  ####   #### ####  ##### #####  #### #   #  ###      # #   # #     #   #",
      "#   # #   # #     #   # #     #     #     #   #   #       # #  #  #     ## ##",
      "##### ####  #     #   # ####  ####  #  ## #####   #       # ###   #     # # #",
      "#   # #   # #     #   # #     #     #   # #   #   #   #   # #  #  #     #   #",
      "#   # ####   #### ####  ##### #      ###  #   #  ###   ###  #   # ##### #   #"}},
    {"NOPQRSTUVWXYZ",
     {"#   #  ###  ####   ###  ####   #### ##### #   # #   # #   # #   # #   # #####",
      "##  # #   # #   # #   # #   # #       #   #   # #   # #   #  # #   # #     # ",
      "# # # #   # ####  # # # ####   ###    #   #   # #   # # # #   #     #     #  ",
      "#  ## #   # #     #  #  #  #      #   #   #   #  # #  ## ##  # #    #    #   ",
      "#   #  ###  #      ## # #   # ####    #    ###    #   #   # #   #   #   #####"}},
    {"0123456789.-/",
     {" ###    #   ####  ####  #  #  #####  ###  #####  ###   ###                  #",
      "#  ##  ##       #     # #  #  #     #         # #   # #   #                # ",
      "# # #   #    ###   ###  ##### ####  ####     #   ###   ####        ###    #  ",
      "##  #   #   #         #    #      # #   #   #   #   #     #              #   ",
      " ###   ###  ##### ####     #  ####   ###    #    ###   ###    #         #    "}},
};

static void write_glyph(const keel_pen *pen, keel_vec2 at, const char *const *rows, size_t index) {
    for (size_t y = 0; y < KEEL_GLYPH_HEIGHT; y++) {
        for (size_t x = 0; x < KEEL_GLYPH_WIDTH; x++) {
            if (rows[y][index * (KEEL_GLYPH_WIDTH + 1) + x] == ' ') continue;
            keel_rect dot = {at.x + (float)x * pen->dot, at.y + (float)y * pen->dot, pen->dot,
                             pen->dot};
            keel_canvas_rect(pen->canvas, &pen->brush, dot, (keel_rect){0}, pen->color);
        }
    }
}

void keel_pen_write(const keel_pen *pen, keel_vec2 at, const char *text) {
    for (; *text; text++) {
        int capital = *text >= 'a' && *text <= 'z' ? *text - 'a' + 'A' : *text;
        for (size_t i = 0; i < KEEL_COUNT(strips); i++) {
            const char *found = strchr(strips[i].characters, capital);
            if (found) write_glyph(pen, at, strips[i].rows, (size_t)(found - strips[i].characters));
        }
        at.x += (KEEL_GLYPH_WIDTH + 1) * pen->dot;
    }
}
