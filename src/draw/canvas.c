#include "draw/canvas.h"

#include "base/diag.h"
#include "base/map.h"

#include <math.h>
#include <string.h>

/* All of a stroke's look but its order, with no padding, to be compared and hashed as bytes. */
typedef struct {
    const keel_image *image;
    uint32_t primitive, space, filter, wrap_u, wrap_v, clipped;
    uint32_t additive[2], clip[4];
} stroke_look;

static stroke_look look_of(const keel_stroke *stroke) {
    const keel_brush *brush = &stroke->brush;
    const keel_sampler *texture = &brush->texture;
    stroke_look look = {texture->image,           stroke->primitive, brush->space,
                        texture->filter,          texture->wrap_u,   texture->wrap_v,
                        .clipped = brush->clipped};
    memcpy(look.additive, &brush->additive, sizeof brush->additive);
    if (brush->clipped) memcpy(look.clip, &brush->clip, sizeof look.clip);
    return look;
}

static bool continues(const keel_stroke *before, const keel_stroke *after) {
    stroke_look a = look_of(before), b = look_of(after);
    return before->first + before->count == after->first && memcmp(&a, &b, sizeof a) == 0;
}

static bool is_known(const keel_brush *brush) {
    const keel_sampler *texture = &brush->texture;
    return (unsigned)brush->space <= KEEL_SPACE_SCREEN &&
           (unsigned)texture->filter <= KEEL_FILTER_NEAREST &&
           (unsigned)texture->wrap_u <= KEEL_WRAP_MIRROR &&
           (unsigned)texture->wrap_v <= KEEL_WRAP_MIRROR;
}

static void add_stroke(keel_canvas *canvas, const keel_brush *brush, keel_stroke stroke) {
    if (!stroke.count) return;
    if (brush && !is_known(brush)) {
        keel_report(canvas->diag, KEEL_ERROR, KEEL_NOWHERE,
                    "a keel_brush has an unknown space, filter or wrap");
        return;
    }
    if (brush) stroke.brush = *brush;
    if (isnan(stroke.brush.order)) stroke.brush.order = 0;
    keel_stroke *last = canvas->strokes.count ? &KEEL_LAST(canvas->strokes) : NULL;
    if (last && last->brush.order == stroke.brush.order && continues(last, &stroke)) {
        last->count += stroke.count;
        return;
    }
    keel_retain(stroke.brush.texture.image);
    KEEL_PUSH(canvas->strokes, stroke);
}

static keel_corner *add_corners(keel_canvas *canvas, const keel_brush *brush,
                                keel_primitive primitive, size_t count) {
    size_t first = canvas->corners.count;
    add_stroke(canvas, brush, (keel_stroke){primitive, .first = first, .count = count});
    canvas->corners.count += count;
    return KEEL_RESERVE(canvas->corners, first + count) + first;
}

keel_corner *keel_canvas_triangles(keel_canvas *canvas, const keel_brush *brush, size_t count) {
    return add_corners(canvas, brush, KEEL_PRIMITIVE_TRIANGLES, count * 3);
}

keel_corner *keel_canvas_lines(keel_canvas *canvas, const keel_brush *brush, size_t count) {
    return add_corners(canvas, brush, KEEL_PRIMITIVE_LINES, count * 2);
}

keel_sprite *keel_canvas_sprites(keel_canvas *canvas, const keel_brush *brush, size_t count) {
    size_t first = canvas->sprites.count;
    add_stroke(canvas, brush,
               (keel_stroke){KEEL_PRIMITIVE_SPRITES, .first = first, .count = count});
    canvas->sprites.count += count;
    return KEEL_RESERVE(canvas->sprites, first + count) + first;
}

static uint8_t to_byte(float share) {
    return share >= 1 ? UINT8_MAX : share > 0 ? (uint8_t)lrintf(share * UINT8_MAX) : 0;
}

keel_color8 keel_color_pack(keel_color color) {
    return (keel_color8){to_byte(color.r), to_byte(color.g), to_byte(color.b), to_byte(color.a)};
}

static keel_rect uv_of(const keel_image *image, keel_rect part) {
    if (!image || (part.width == 0 && part.height == 0)) return (keel_rect){0, 0, 1, 1};
    float width = (float)image->width, height = (float)image->height;
    return (keel_rect){part.x / width, part.y / height, part.width / width, part.height / height};
}

void keel_canvas_rect(keel_canvas *canvas, const keel_brush *brush, keel_rect place, keel_rect part,
                      keel_color color) {
    static const keel_vec2 shares[] = {{0, 0}, {0, 1}, {1, 0}, {1, 0}, {0, 1}, {1, 1}};
    keel_brush flat = brush ? *brush : (keel_brush){0};
    flat.space = KEEL_SPACE_SCREEN;
    keel_rect uv = uv_of(flat.texture.image, part);
    keel_color8 packed = keel_color_pack(color);
    keel_corner *corners = keel_canvas_triangles(canvas, &flat, 2);
    for (size_t i = 0; i < KEEL_COUNT(shares); i++) {
        float across = shares[i].x, down = shares[i].y;
        corners[i] =
            (keel_corner){{place.x + place.width * across, place.y + place.height * down, 0},
                          {uv.x + uv.width * across, uv.y + uv.height * down},
                          packed};
    }
}

static int by_order(const void *left, const void *right) {
    const keel_stroke *a = *(const keel_stroke *const *)left;
    const keel_stroke *b = *(const keel_stroke *const *)right;
    if (a->brush.space != b->brush.space) return a->brush.space < b->brush.space ? -1 : 1;
    if (a->brush.order != b->brush.order) return a->brush.order < b->brush.order ? -1 : 1;
    return (a > b) - (a < b);
}

keel_drawing keel_canvas_drawing(keel_canvas *canvas) {
    size_t count = canvas->strokes.count;
    if (!count) return (keel_drawing){0};
    const keel_stroke **order = KEEL_RESERVE(canvas->order, count);
    for (size_t i = 0; i < count; i++) order[i] = &canvas->strokes.items[i];
    qsort((void *)order, count, sizeof(const keel_stroke *), by_order);

    canvas->sorted.count = 0;
    for (size_t i = 0; i < count; i++) {
        if (i && continues(&KEEL_LAST(canvas->sorted), order[i])) {
            KEEL_LAST(canvas->sorted).count += order[i]->count;
        } else {
            KEEL_PUSH(canvas->sorted, *order[i]);
        }
    }
    return (keel_drawing){canvas->sorted.items,  canvas->sorted.count,  canvas->corners.items,
                          canvas->corners.count, canvas->sprites.items, canvas->sprites.count};
}

/* A frame's images are held through the next, since the hash knows an image by its address. */
void keel_canvas_clear(keel_canvas *canvas) {
    while (canvas->last_images.count)
        keel_release(canvas->last_images.items[--canvas->last_images.count]);
    for (size_t i = 0; i < canvas->strokes.count; i++) {
        const keel_image *image = canvas->strokes.items[i].brush.texture.image;
        if (image) KEEL_PUSH(canvas->last_images, image);
    }
    canvas->strokes.count = canvas->corners.count = canvas->sprites.count = 0;
}

void keel_canvas_free(keel_canvas *canvas) {
    keel_canvas_clear(canvas);
    keel_canvas_clear(canvas); /* Lets go of the images. */
    KEEL_ARRAY_FREE(canvas->strokes);
    KEEL_ARRAY_FREE(canvas->sorted);
    KEEL_ARRAY_FREE(canvas->order);
    KEEL_ARRAY_FREE(canvas->corners);
    KEEL_ARRAY_FREE(canvas->sprites);
    KEEL_ARRAY_FREE(canvas->last_images);
}

uint64_t keel_drawing_hash(uint64_t hash, const keel_drawing *drawing) {
    for (size_t i = 0; i < drawing->stroke_count; i++) {
        const keel_stroke *stroke = &drawing->strokes[i];
        stroke_look look = look_of(stroke);
        hash = keel_hash_bytes(hash, &look, sizeof look);
        hash = stroke->primitive == KEEL_PRIMITIVE_SPRITES
                   ? keel_hash_bytes(hash, drawing->sprites + stroke->first,
                                     stroke->count * sizeof(keel_sprite))
                   : keel_hash_bytes(hash, drawing->corners + stroke->first,
                                     stroke->count * sizeof(keel_corner));
    }
    return hash;
}
