/* Glyphs, drawn at the size that they are shown and kept in pages. */
#ifndef KEEL_KIT_INTERFACE_ATLAS_H
#define KEEL_KIT_INTERFACE_ATLAS_H

#include "kit/interface/text.h"

enum { KEEL_GLYPH_PHASES = 3 }; /* Places within a pixel, so that small text is evenly spaced. */

/* A halo is fatter all round, so that text stands out from whatever is behind it. */
enum { KEEL_GLYPH_PALE, KEEL_GLYPH_DARK, KEEL_GLYPH_HALO };

typedef struct keel_glyph_key {
    const keel_face *face;
    uint32_t index;
    uint16_t pixels;
    uint8_t phase, manner;
} keel_glyph_key;

typedef struct keel_stamp {
    size_t page;
    keel_rect texels;
    keel_vec2 bearing; /* From the pen to its top left. */
} keel_stamp;

/* Its first texel is white, so plain shapes join the same draw as text. */
typedef struct keel_page {
    uint8_t *pixels;
    keel_image *image; /* NULL while it is out of date. */
    uint32_t side, x, y, shelf_height;
} keel_page;

/* Start from {0}. */
typedef struct keel_atlas {
    KEEL_ARRAY(keel_page) pages;
    keel_map stamps;
    size_t page_budget;
} keel_atlas;

/* Before all that is shown is asked for again. It leaves at least one page. */
void keel_atlas_begin(keel_atlas *atlas);
void keel_atlas_end(keel_atlas *atlas);

const keel_stamp *keel_atlas_stamp(keel_atlas *atlas, keel_glyph_key key);
const keel_image *keel_atlas_image(keel_atlas *atlas, size_t page);
void keel_atlas_free(keel_atlas *atlas); /* It can then be used again. */

#endif
