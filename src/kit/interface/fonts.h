/* Font files, opened for FreeType and HarfBuzz. */
#ifndef KEEL_KIT_INTERFACE_FONTS_H
#define KEEL_KIT_INTERFACE_FONTS_H

#include "base/map.h"
#include "kit/interface/kinds.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include <hb.h>

typedef struct keel_face {
    const keel_bytes *file; /* NULL for the default font's. */
    FT_Face outlines;       /* NULL if the file is no good. */
    hb_font_t *shaper;
} keel_face;

/* Start from {0}. */
typedef struct keel_fonts {
    FT_Library library;
    keel_map faces; /* By path. */
    keel_face defaults[2];
} keel_fonts;

enum { KEEL_MOST_FACES = 8 };

/* All that decides how a text is shaped. Faces are tried in order, and there is at least one. */
typedef struct keel_type_case {
    const keel_face *faces[KEEL_MOST_FACES];
    uint32_t face_count, pixels;
} keel_type_case;

keel_bytes keel_default_font(bool bold);

/* NULL, with a message the first time, if it is not a font. It lasts until the fonts are freed. */
const keel_face *keel_fonts_open(keel_fonts *fonts, keel_assets *assets, const char *path,
                                 keel_location where, keel_diag *diag);

/* The style's font, its fallbacks, and then the default one. */
keel_type_case keel_fonts_choose(keel_fonts *fonts, const keel_world *world,
                                 const keel_style *style, float scale);

void keel_fonts_free(keel_fonts *fonts); /* They can then be used again. */

#endif
