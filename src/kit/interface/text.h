/* Shapes UTF-8 into glyphs, and breaks those into lines. Lengths are pixels. */
#ifndef KEEL_KIT_INTERFACE_TEXT_H
#define KEEL_KIT_INTERFACE_TEXT_H

#include "base/array.h"
#include "kit/interface/fonts.h"

typedef struct keel_glyph {
    const keel_face *face;
    uint32_t index;     /* In the face. */
    uint32_t cluster;   /* Where its characters start in the text. */
    uint32_t character; /* The first of them. */
    float advance;
    keel_vec2 offset;
    bool right_to_left, may_start_line;
} keel_glyph;

typedef struct keel_shaped {
    KEEL_ARRAY(keel_glyph) glyphs; /* In the order read. */
    uint32_t pixels;
    uint32_t missing; /* A character that no face has, or 0. */
    float line_height, baseline;
    bool used;
} keel_shaped;

/* Shapes it, unless `cache` has it. Text that is `editable` has no ligatures. */
const keel_shaped *keel_shape_text(keel_map *cache, const keel_type_case *type, const char *text,
                                   bool editable);

/* Frees what has not been asked for since the last sweep, or everything. */
void keel_sweep_texts(keel_map *cache, bool all);

typedef struct keel_line {
    size_t first, end; /* Its glyphs, without the spaces at its end. */
    size_t next;       /* The next line's first. */
    float width;
} keel_line;

/* Moves `line`, which starts as {0}, to the next that fits. False after the last. */
bool keel_next_line(const keel_shaped *text, float width, keel_line *line);

keel_vec2 keel_text_size(const keel_shaped *text, float width);

/* Between a byte of a one-line text and its distance from the start. */
float keel_caret_x(const keel_shaped *text, size_t byte);
size_t keel_caret_at(const keel_shaped *text, float x, size_t text_size);

#endif
