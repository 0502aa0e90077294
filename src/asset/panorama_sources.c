/* Where a panorama's light comes from: an image file, or the built-in studio. */
#include "asset/image.h"
#include "asset/panorama.h"
#include "asset/radiance.h"
#include "asset/srgb.h"
#include "base/diag.h"
#include "base/memory.h"

#include <stdlib.h>

/* A pixel's light is `level` of each colour byte, times `scale` of its fourth. */
typedef struct {
    const keel_image *image;
    float level[256], scale[256];
} source;

static source source_of(const keel_image *image, bool radiance) {
    source made = {.image = image};
    for (int byte = 0; byte < 256; byte++) {
        made.level[byte] = radiance ? (float)byte : keel_srgb_decode((float)byte / 255);
        /* Brighter than a panorama can hold is cut here, so that sums stay finite. */
        made.scale[byte] = radiance ? ldexpf(1, KEEL_MIN(KEEL_MAX(byte - 136, -60), 12)) : 1;
    }
    return made;
}

static keel_f32x4 light_at(const source *from, int x, int y) {
    int width = (int)from->image->width, height = (int)from->image->height;
    x = x < 0 ? x + width : (x < width ? x : x - width);
    size_t index = (size_t)KEEL_MIN(KEEL_MAX(y, 0), height - 1) * (size_t)width + (size_t)x;
    const uint8_t *pixel = from->image->pixels + index * 4;
    return (keel_f32x4){from->level[pixel[0]], from->level[pixel[1]], from->level[pixel[2]], 0} *
           from->scale[pixel[3]];
}

/* `x` and `y` are in pixels from the corner. */
static keel_f32x4 light_between(const source *from, float x, float y) {
    int right = (int)(x + 0.5F), below = (int)(y + 0.5F);
    float across = x + 0.5F - (float)right, down = y + 0.5F - (float)below;
    keel_f32x4 upper = light_at(from, right - 1, below - 1) * (1 - across) +
                       light_at(from, right, below - 1) * across;
    keel_f32x4 lower =
        light_at(from, right - 1, below) * (1 - across) + light_at(from, right, below) * across;
    return upper * (1 - down) + lower * down;
}

static keel_panorama *resample(const source *from) {
    uint32_t width = KEEL_PANORAMA_LEAST_WIDTH;
    while (width < from->image->width && width < KEEL_PANORAMA_MOST_WIDTH) width *= 2;
    size_t taps = (from->image->width + width - 1) / width, height = width / 2;
    float step_x = (float)from->image->width / (float)(width * taps);
    float step_y = (float)from->image->height / (float)(height * taps);
    keel_f32x4 *light = keel_alloc(width * height, sizeof *light);
    for (size_t y = 0; y < height * taps; y++) {
        keel_f32x4 *row = light + y / taps * width;
        for (size_t x = 0; x < width * taps; x++) {
            row[x / taps] +=
                light_between(from, ((float)x + 0.5F) * step_x, ((float)y + 0.5F) * step_y) /
                (float)(taps * taps);
        }
    }
    keel_panorama *made = keel_panorama_create(light, width);
    free(light);
    return made;
}

keel_panorama *keel_panorama_decode(const keel_bytes *file, const char *name, keel_diag *diag) {
    bool radiance = keel_is_radiance(file);
    keel_image *image =
        radiance ? keel_radiance_decode(file, name, diag) : keel_image_decode(file, name, diag);
    if (!image) return NULL;
    if (image->width / 2 != image->height) {
        keel_report(diag, KEEL_WARNING, KEEL_NOWHERE,
                    "the panorama is %u by %u pixels, so it is stretched; it should be twice as "
                    "wide as it is high",
                    image->width, image->height);
    }
    source from = source_of(image, radiance);
    keel_panorama *made = resample(&from);
    keel_release(image);
    return made;
}

/* 1 within `reach` of 0, fading to nothing just beyond. */
static float soft_edge(float offset, float reach) {
    float inside = keel_saturate((reach - fabsf(offset)) / 0.012F + 0.5F);
    return inside * inside * (3 - 2 * inside);
}

static float studio_light(float across, float down) {
    static const struct {
        float across, down, half_width, half_height, light;
    } lamps[] = {
        {0.87F, 0.30F, 0.050F, 0.085F, 4.0F}, /* The key, above and to the right of +Z. */
        {0.15F, 0.42F, 0.022F, 0.150F, 3.0F}, /* A tall fill, to the left. */
        {0.40F, 0.33F, 0.035F, 0.090F, 3.5F}, /* Two behind, for the rims. */
        {0.66F, 0.44F, 0.015F, 0.130F, 3.0F},
        {0.50F, 0.00F, 1.000F, 0.090F, 1.5F}, /* The ceiling. */
    };
    float wall = keel_saturate((0.62F - down) / 0.2F);
    float light = 0.27F + 0.2F * wall * wall * (3 - 2 * wall);
    for (size_t i = 0; i < KEEL_COUNT(lamps); i++) {
        light += lamps[i].light * soft_edge(across - lamps[i].across, lamps[i].half_width) *
                 soft_edge((down - lamps[i].down) / 2, lamps[i].half_height / 2);
    }
    return light;
}

keel_panorama *keel_panorama_studio(void) {
    enum { WIDTH = KEEL_PANORAMA_LEAST_WIDTH, HEIGHT = WIDTH / 2 };
    keel_f32x4 *light = keel_alloc((size_t)WIDTH * HEIGHT, sizeof *light);
    for (size_t y = 0; y < HEIGHT; y++) {
        for (size_t x = 0; x < WIDTH; x++)
            light[y * WIDTH + x] +=
                studio_light(((float)x + 0.5F) / WIDTH, ((float)y + 0.5F) / HEIGHT);
    }
    keel_panorama *made = keel_panorama_create(light, WIDTH);
    free(light);
    return made;
}
