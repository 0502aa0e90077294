/* A frame, as the scene hands it to a render system: a list of views, each with its batches.
 *
 * The scene owns a draw list, a canvas and all that they point to. They are valid until the frame
 * ends, on the app's thread; keel_retain a model, image, shader or panorama to keep it. */
#ifndef KEEL_DRAW_H
#define KEEL_DRAW_H

#include <keel/asset.h>

/* What differs between the instances of one draw, beside their places. */
typedef struct keel_tint {
    uint8_t color[4];             /* sRGB, and alpha. */
    uint16_t roughness, metallic; /* As fractions of the type's range. */
    uint32_t values, pose;        /* Where its own begin in the draw list's tables. */
} keel_tint;

typedef struct keel_instance {
    keel_affine world; /* Its scale may be uneven. */
    keel_tint tint;
} keel_instance;

enum {
    KEEL_SLOT_COLOR,
    KEEL_SLOT_NORMAL,
    KEEL_SLOT_OCCLUSION,
    KEEL_SLOT_EMISSIVE,
    KEEL_SLOT_METALLIC_ROUGHNESS,
    KEEL_SLOT_COUNT
};

typedef struct keel_texture {
    keel_sampler sampler;
    uint8_t uv_set;
    bool srgb;
} keel_texture;

/* The rest of what a batch's materials share. Their numbers are a run of the table `values`:
 *
 *   1 item              the emitted light, linear; and the alpha cutoff
 *   1 item              the normal map's scale, and the occlusion map's strength
 *   2 for each map      if it has an image: the rows that take (u, v, 1) to its own u and v
 *   1 for each uniform  of the shader */
typedef struct keel_detail {
    /* The shader's are last. */
    keel_texture textures[(int)KEEL_SLOT_COUNT + KEEL_MAX_SHADER_TEXTURES];
    const keel_shader *shader; /* Or NULL. */
} keel_detail;

/* One instanced draw. The scene culls straight into the render system's buffer, and only when the
 * buffer's contents are out of date. */
typedef struct keel_batch keel_batch;
struct keel_batch {
    const keel_model *model; /* Owns `mesh`. */
    const keel_mesh *mesh;
    keel_surface surface;
    const keel_detail *detail; /* NULL if the surface's texture is all that there is. */
    bool has_values;           /* If not, nothing glows, and maps are used as they are. */
    bool mirrored; /* Every instance has a negative determinant, so front faces are clockwise. */

    /* A small number that names this batch's buffer from frame to frame, in its view's target.
     * While it has the same `version` (never 0), `fill` would write the same instances again. */
    uint32_t buffer;
    uint64_t version;
    size_t capacity; /* The most that `fill` writes; never 0. */

    /* Writes the visible instances, never reading `out`, and returns how many. */
    size_t (*fill)(const keel_batch *batch, keel_instance *out);
    void *source; /* For `fill`. */
};

typedef enum keel_light_type {
    KEEL_LIGHT_DIRECTIONAL,
    KEEL_LIGHT_POINT,
    KEEL_LIGHT_SPOT
} keel_light_type;

/* A view's lights beyond KEEL_MAX_LIGHTS are left out.
 *
 * A view whose target is KEEL_SHADOW_TARGET + n draws only depth, into the square shadow map n. The
 * first KEEL_CASCADES maps are the sun's, and have one size; the rest are lamps', and have another.
 * They come before the view that they shade. A render system must keep a map's contents while each
 * list has the same maps at the same sizes, since one that has not changed is not drawn again. */
enum {
    KEEL_MAX_LIGHTS = 64,
    KEEL_CASCADES = 4,
    KEEL_SHADOW_MAPS = 20,
    KEEL_SHADOW_TARGET = 0x40000000
};

/* Over this last share of a cascade's depth, the next one covers the same places. */
#define KEEL_CASCADE_OVERLAP 0.15F

/* A white matte surface that faces a white directional light of intensity 1, with no ambient
 * light, comes out white. A point or spot light gives the same at 1 m, falls off with the square of
 * the distance, and fades to nothing at `range` unless that is 0. */
typedef struct keel_view_light {
    keel_light_type type;
    keel_vec3 position;
    keel_vec3 direction; /* The way it shines; unit length. */
    keel_color color;
    float intensity, range;
    float inner_angle, outer_angle; /* A spot's, in radians from its axis. */

    /* The target of its first shadow map, or 0. Of directional lights, only the first has any. */
    uint32_t shadow;
    float cascade_ends[KEEL_CASCADES]; /* That one's, in depths ahead of the eye. */
} keel_view_light;

/* A point light's maps face +X, -X, +Y, -Y, +Z and -Z, as do those of a spot too wide for one. */
static inline uint32_t keel_shadow_map_count(const keel_view_light *light) {
    if (light->type == KEEL_LIGHT_DIRECTIONAL) return KEEL_CASCADES;
    return light->type == KEEL_LIGHT_SPOT && light->outer_angle < 1.25F ? 1 : 6;
}

/* It gives the light from all round, in place of a view's `ambient`. See docs/lighting.md. */
typedef struct keel_view_sky {
    const keel_panorama *panorama; /* NULL for the gradient. */
    keel_color zenith, horizon, ground;
    float intensity, glow, blur;
    float turn;    /* Of the panorama about Y, in radians. */
    bool backdrop; /* Whether it is seen, in place of `background`. */
} keel_view_sky;

/* A length d of it at height y lets through exp(-(d * density)^2 * exp(-y * thinning)). */
typedef struct keel_view_fog {
    keel_color color; /* Alpha is its share, against the horizon's or the background's colour. */
    float start;      /* From the eye. */
    float density, thinning;
} keel_view_fog;

typedef enum keel_tone_mapping {
    KEEL_TONE_NONE,
    KEEL_TONE_NEUTRAL,
    KEEL_TONE_FILMIC
} keel_tone_mapping;

/* Geometry that is made afresh for each frame. It is unlit, two-sided and blended, and is drawn
 * after a view's batches. See docs/plugins.md. */

typedef struct keel_rect {
    float x, y, width, height;
} keel_rect;

typedef enum keel_space {
    KEEL_SPACE_WORLD,   /* Hidden by what is nearer, and fogged. */
    KEEL_SPACE_OVERLAY, /* In the world's coordinates, but never hidden. */
    KEEL_SPACE_SCREEN,  /* In pixels from the picture's top left, over all else. */
} keel_space;

/* {0} draws plain colours in the world. */
typedef struct keel_brush {
    keel_space space;
    float order;          /* Within a space, the lowest is drawn first, and equals as they came. */
    keel_sampler texture; /* sRGB; multiplies the colour. The canvas keeps a reference. */
    float additive;       /* From 0, which covers what is behind, to 1, which only adds light. */
    bool clipped;         /* Whether it keeps within `clip`, which is in pixels in every space. */
    keel_rect clip;
} keel_brush;

/* A colour in four bytes: sRGB, and straight alpha. */
typedef struct keel_color8 {
    uint8_t r, g, b, a;
} keel_color8;

typedef struct keel_corner {
    keel_vec3 position;
    keel_vec2 uv;
    keel_color8 color;
} keel_corner;

/* A square that faces the camera and shows the whole texture. */
typedef struct keel_sprite {
    keel_vec3 position; /* Of its middle. */
    float size;
    keel_vec3 stretch; /* Lengthens it by this, as seen, with the texture's top leading. */
    float angle;       /* Radians, anticlockwise; for one that is not stretched. */
    keel_color8 color;
} keel_sprite;

typedef enum keel_primitive {
    KEEL_PRIMITIVE_TRIANGLES,
    KEEL_PRIMITIVE_LINES,
    KEEL_PRIMITIVE_SPRITES
} keel_primitive;

/* One draw: a run of a drawing's sprites, or else of its corners. */
typedef struct keel_stroke {
    keel_primitive primitive;
    keel_brush brush;
    size_t first, count;
} keel_stroke;

typedef struct keel_drawing {
    const keel_stroke *strokes; /* In drawing order. */
    size_t stroke_count;
    const keel_corner *corners;
    size_t corner_count;
    const keel_sprite *sprites;
    size_t sprite_count;
} keel_drawing;

/* Collects a frame's drawing. Calls in a row with equal brushes make one draw. */
typedef struct keel_canvas keel_canvas;

/* Each gives room for `count` shapes, which the caller fills before its next call on the canvas:
 * three corners for a triangle, two for a line, which is one pixel wide. `brush` may be NULL.
 * One that has an unknown space, filter or wrap is an error, and its shapes are not drawn. */
KEEL_API keel_corner *keel_canvas_triangles(keel_canvas *canvas, const keel_brush *brush,
                                            size_t count);
KEEL_API keel_corner *keel_canvas_lines(keel_canvas *canvas, const keel_brush *brush, size_t count);
KEEL_API keel_sprite *keel_canvas_sprites(keel_canvas *canvas, const keel_brush *brush,
                                          size_t count);

/* Fills `place` on the screen, whatever the brush's space, with the `part` of its texture that is
 * given in texels; {0} is all of it. */
KEEL_API void keel_canvas_rect(keel_canvas *canvas, const keel_brush *brush, keel_rect place,
                               keel_rect part, keel_color color);

KEEL_API keel_color8 keel_color_pack(keel_color color);

typedef struct keel_view {
    uint32_t target;             /* 0 is the window, or the headless picture. */
    uint32_t width, height;      /* In pixels. */
    float view_projection[4][4]; /* Column-major, to OpenGL's clip space. */
    keel_vec3 eye;
    keel_color background, ambient;
    const keel_view_light *lights; /* The most important first. */
    size_t light_count;
    const keel_batch *batches; /* In drawing order: the blended ones are last. */
    size_t batch_count;
    keel_drawing drawing;
    const keel_view_sky *sky; /* May be NULL, as may `fog`. */
    const keel_view_fog *fog;
    float exposure; /* In stops. */
    keel_tone_mapping tone_mapping;
} keel_view;

static inline bool keel_is_shadow_view(const keel_view *view) {
    return view->target - KEEL_SHADOW_TARGET < KEEL_SHADOW_MAPS;
}

/* Where a view shows a point, in pixels from its top left; that may be beyond its edges. False if
 * the point is behind the near plane. */
KEEL_API bool keel_view_pixel(const keel_view *view, keel_vec3 point, keel_vec2 *pixel);

/* Numbers that instances of all views refer to. They are the same while `version` is. */
typedef struct keel_draw_table {
    const keel_vec4 *items;
    size_t count;
    uint64_t version;
} keel_draw_table;

typedef struct keel_draw_list {
    const keel_view *views; /* In drawing order. */
    size_t view_count;
    keel_draw_table values; /* What materials have for each node, beyond a tint. */

    /* For meshes with a deformer. A pose starts with an item whose x and y say where, counted from
     * it, its morphs begin and end. Each of those is a target's index and its weight. A mesh with
     * joints has, from item 1, the rows of a keel_affine for the vertices that have no weights, and
     * then of one for each joint. */
    keel_draw_table poses;
} keel_draw_list;

#endif
