#include "kit/interface/sketch.h"

#include <math.h>

enum { MOST_ARC_STEPS = 12, SHADOW_RINGS = 6 };

/* A closed line round a shape, some way inside its edge. */
typedef struct {
    keel_corner points[4 * (MOST_ARC_STEPS + 1)];
    size_t count;
} contour;

static bool same_pen(const keel_pen *a, const keel_pen *b) {
    return a->picture.image == b->picture.image && a->picture.filter == b->picture.filter &&
           a->page == b->page && a->follows.slot == b->follows.slot && a->clip.x == b->clip.x &&
           a->clip.y == b->clip.y && a->clip.width == b->clip.width &&
           a->clip.height == b->clip.height;
}

static void add_triangle(keel_sketch *sketch, keel_corner a, keel_corner b, keel_corner c) {
    if (!sketch->runs.count || !same_pen(&KEEL_LAST(sketch->runs).pen, &sketch->pen))
        KEEL_PUSH(sketch->runs, (keel_pen_run){sketch->pen, sketch->corners.count, 0});
    keel_corner *to =
        KEEL_RESERVE(sketch->corners, sketch->corners.count + 3) + sketch->corners.count;
    to[0] = a;
    to[1] = b;
    to[2] = c;
    sketch->corners.count += 3;
    KEEL_LAST(sketch->runs).count += 3;
}

static keel_color8 ink(const keel_sketch *sketch, keel_color color) {
    return keel_color_pack(keel_fade(color, sketch->opacity));
}

static void add_quad(keel_sketch *sketch, keel_rect place, keel_rect uv, keel_color8 color) {
    keel_corner corners[4];
    for (int i = 0; i < 4; i++) {
        float right = (float)(i & 1), down = (float)(i >> 1);
        corners[i] =
            (keel_corner){{place.x + right * place.width, place.y + down * place.height, 0},
                          {uv.x + right * uv.width, uv.y + down * uv.height},
                          color};
    }
    add_triangle(sketch, corners[0], corners[1], corners[2]);
    add_triangle(sketch, corners[2], corners[1], corners[3]);
}

/* All of a shape's contours have the same number of points. */
static contour trace(const keel_sketch *sketch, keel_round_rect shape, float inset, keel_color top,
                     keel_color bottom) {
    float half = fminf(shape.rect.width, shape.rect.height) / 2;
    float radius = fminf(shape.radius, half);
    int steps = (int)fminf(ceilf(sqrtf(radius) * 1.5F) + 1, MOST_ARC_STEPS);
    inset = fminf(inset, half);
    radius = radius > 0 || inset < -1 ? fmaxf(radius - inset, 0) : 0;
    keel_rect centres = keel_inset(shape.rect, inset + radius, inset + radius);
    contour line = {.count = 0};
    for (int corner = 0; corner < 4; corner++) {
        for (int step = 0; step <= steps; step++) {
            float angle = ((float)corner + (float)step / (float)steps) * (float)M_PI_2;
            float x = centres.x + (corner % 3 == 0 ? centres.width : 0) + cosf(angle) * radius;
            float y = centres.y + (corner < 2 ? centres.height : 0) + sinf(angle) * radius;
            float down = fminf(fmaxf((y - shape.rect.y) / shape.rect.height, 0), 1);
            line.points[line.count++] = (keel_corner){
                .position = {x, y, 0}, .color = ink(sketch, keel_blend(top, bottom, down))};
        }
    }
    return line;
}

static void join(keel_sketch *sketch, const contour *outer, const contour *inner) {
    for (size_t i = 0; i < outer->count; i++) {
        size_t next = (i + 1) % outer->count;
        add_triangle(sketch, outer->points[i], outer->points[next], inner->points[i]);
        add_triangle(sketch, inner->points[i], outer->points[next], inner->points[next]);
    }
}

static void flood(keel_sketch *sketch, const contour *line) {
    for (size_t i = 2; i < line->count; i++)
        add_triangle(sketch, line->points[0], line->points[i - 1], line->points[i]);
}

static bool is_void(keel_round_rect shape, keel_color color) {
    return color.a <= 0 || shape.rect.width <= 0 || shape.rect.height <= 0;
}

/* An edge fades over one pixel, so a curve is smooth and a side on a pixel's edge is crisp. */
void keel_sketch_fill(keel_sketch *sketch, keel_round_rect shape, keel_color top,
                      keel_color bottom) {
    if (is_void(shape, top)) return;
    contour inner = trace(sketch, shape, 0.5F, top, bottom);
    contour outer = trace(sketch, shape, -0.5F, keel_fade(top, 0), keel_fade(bottom, 0));
    flood(sketch, &inner);
    join(sketch, &outer, &inner);
}

void keel_sketch_border(keel_sketch *sketch, keel_round_rect shape, float width, keel_color color) {
    if (is_void(shape, color) || width <= 0) return;
    keel_color clear = keel_fade(color, 0);
    contour outside = trace(sketch, shape, -0.5F, clear, clear);
    contour outer = trace(sketch, shape, 0.5F, color, color);
    contour inner = trace(sketch, shape, width - 0.5F, color, color);
    contour inside = trace(sketch, shape, width + 0.5F, clear, clear);
    join(sketch, &outside, &outer);
    if (width > 1) join(sketch, &outer, &inner);
    join(sketch, &inner, &inside);
}

void keel_sketch_shadow(keel_sketch *sketch, keel_round_rect shape, float blur, keel_color color) {
    if (is_void(shape, color)) return;
    shape.rect.y += blur / 3;
    contour inner = trace(sketch, shape, blur / 3, color, color);
    flood(sketch, &inner);
    for (int ring = 1; ring <= SHADOW_RINGS; ring++) {
        float left = 1 - (float)ring / SHADOW_RINGS;
        keel_color faint = keel_fade(color, left * left);
        contour outer = trace(sketch, shape, blur * (left * 4 / 3 - 1), faint, faint);
        join(sketch, &outer, &inner);
        inner = outer;
    }
}

void keel_sketch_picture(keel_sketch *sketch, keel_sampler picture, keel_rect place, float slice,
                         float edge) {
    picture.wrap_u = picture.wrap_v = KEEL_WRAP_CLAMP;
    sketch->pen.picture = picture;
    edge = fminf(edge, fminf(place.width, place.height) / 2);
    float u = fminf(slice / (float)picture.image->width, 0.5F);
    float v = fminf(slice / (float)picture.image->height, 0.5F);
    const float xs[] = {0, edge, place.width - edge, place.width}, us[] = {0, u, 1 - u, 1};
    const float ys[] = {0, edge, place.height - edge, place.height}, vs[] = {0, v, 1 - v, 1};
    for (int part = 0; part < 9; part++) {
        int i = part % 3, j = part / 3;
        keel_rect piece = {place.x + xs[i], place.y + ys[j], xs[i + 1] - xs[i], ys[j + 1] - ys[j]};
        if (piece.width <= 0 || piece.height <= 0) continue;
        add_quad(sketch, piece, (keel_rect){us[i], vs[j], us[i + 1] - us[i], vs[j + 1] - vs[j]},
                 ink(sketch, (keel_color){1, 1, 1, 1}));
    }
    sketch->pen.picture = (keel_sampler){0};
}

static void add_glyph(keel_sketch *sketch, const keel_glyph *glyph, uint32_t pixels, keel_vec2 pen,
                      keel_color color) {
    keel_rect near = keel_inset(sketch->bounds, -2 * (float)pixels, -2 * (float)pixels);
    if (glyph->character <= ' ' || pen.x < near.x || pen.x > near.x + near.width ||
        pen.y < near.y || pen.y > near.y + near.height)
        return;
    float phases = roundf((pen.x + glyph->offset.x) * KEEL_GLYPH_PHASES);
    float x = floorf(phases / KEEL_GLYPH_PHASES);
    keel_glyph_key key = {glyph->face, glyph->index, (uint16_t)pixels,
                          (uint8_t)(phases - x * KEEL_GLYPH_PHASES),
                          keel_is_dark(color) ? KEEL_GLYPH_DARK : KEEL_GLYPH_PALE};
    if (sketch->halo) key.manner = KEEL_GLYPH_HALO;
    const keel_stamp *stamp = keel_atlas_stamp(&sketch->atlas, key);
    keel_rect part = stamp->texels;
    if (part.width == 0) return;
    sketch->pen.page = stamp->page;
    float side = (float)sketch->atlas.pages.items[stamp->page].side;
    add_quad(sketch,
             (keel_rect){x + stamp->bearing.x, roundf(pen.y + glyph->offset.y) + stamp->bearing.y,
                         part.width, part.height},
             (keel_rect){part.x / side, part.y / side, part.width / side, part.height / side},
             ink(sketch, color));
}

void keel_sketch_line(keel_sketch *sketch, const keel_shaped *text, keel_line line,
                      keel_vec2 top_left, keel_color color) {
    const keel_glyph *glyphs = text->glyphs.items;
    keel_vec2 pen = {top_left.x, top_left.y + text->baseline};
    for (size_t first = line.first, end; color.a > 0 && first < line.end; first = end) {
        /* A stretch that reads from the right is drawn from its last glyph. */
        end = first + 1;
        while (end < line.end && glyphs[first].right_to_left && glyphs[end].right_to_left) end++;
        for (size_t i = end; i-- > first; pen.x += glyphs[i].advance)
            add_glyph(sketch, &glyphs[i], text->pixels, pen, color);
    }
}

void keel_sketch_begin(keel_sketch *sketch) {
    sketch->corners.count = sketch->runs.count = 0;
    sketch->pen = (keel_pen){0};
    keel_atlas_begin(&sketch->atlas);
}

static bool find_node(const keel_world *world, keel_node node, const keel_frame *frame,
                      keel_vec2 *pixel) {
    keel_affine place = keel_node_drawn_transform(world, node, frame);
    keel_vec3 point = {place.rows[0][3], place.rows[1][3], place.rows[2][3]};
    if (!keel_view_pixel(frame->view, point, pixel)) return false;
    *pixel = (keel_vec2){roundf(pixel->x), roundf(pixel->y)};
    return true;
}

void keel_sketch_show(keel_sketch *sketch, const keel_world *world, const keel_frame *frame) {
    for (size_t i = 0; i < sketch->runs.count; i++) {
        const keel_pen_run *run = &sketch->runs.items[i];
        keel_vec2 shift = {0};
        if (run->pen.follows.slot && !find_node(world, run->pen.follows, frame, &shift)) continue;
        keel_brush brush = {KEEL_SPACE_SCREEN, .texture = run->pen.picture,
                            .clipped = run->pen.clip.width > 0, .clip = run->pen.clip};
        brush.clip.x += shift.x;
        brush.clip.y += shift.y;
        if (!brush.texture.image)
            brush.texture = (keel_sampler){keel_atlas_image(&sketch->atlas, run->pen.page),
                                           KEEL_FILTER_NEAREST, KEEL_WRAP_CLAMP, KEEL_WRAP_CLAMP};
        keel_corner *corners = keel_canvas_triangles(frame->canvas, &brush, run->count / 3);
        memcpy(corners, sketch->corners.items + run->first, run->count * sizeof *corners);
        for (size_t n = 0; run->pen.follows.slot && n < run->count; n++) {
            corners[n].position.x += shift.x;
            corners[n].position.y += shift.y;
        }
    }
}

void keel_sketch_free(keel_sketch *sketch) {
    keel_atlas_free(&sketch->atlas);
    KEEL_ARRAY_FREE(sketch->corners);
    KEEL_ARRAY_FREE(sketch->runs);
}
