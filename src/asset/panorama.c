/* Works out, once, what surfaces of each roughness reflect of a panorama. */
#include "asset/panorama.h"

#include "base/map.h"
#include "base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const float pi = 3.14159265F;

/* The part of a highlight that is fainter than this share of its peak is left out. */
static const float faintest = 3e-4F;

typedef struct {
    keel_f32x4 *texels;
    size_t width, height;
} level;

keel_vec3 keel_panorama_direction(float across, float down) {
    float around = (across - 0.5F) * 2 * pi, ring = sinf(down * pi);
    return (keel_vec3){ring * sinf(around), cosf(down * pi), -ring * cosf(around)};
}

static float middle(size_t index, size_t count) { return ((float)index + 0.5F) / (float)count; }

/* Of the circle that a row goes round, to which the area of its texels is in proportion. */
static float ring_of(size_t row, size_t height) { return sinf(middle(row, height) * pi); }

static void halve(level *image) {
    size_t width = image->width / 2, height = image->height / 2;
    for (size_t y = 0; y < height; y++) {
        const keel_f32x4 *upper = image->texels + 2 * y * image->width, *lower = upper + 2 * width;
        float a = ring_of(2 * y, image->height), b = ring_of(2 * y + 1, image->height);
        for (size_t x = 0; x < width; x++) {
            image->texels[y * width + x] =
                ((upper[2 * x] + upper[2 * x + 1]) * a + (lower[2 * x] + lower[2 * x + 1]) * b) /
                (2 * (a + b));
        }
    }
    *image = (level){image->texels, width, height};
}

static uint32_t pack(keel_f32x4 light) {
    enum { BITS = 9, BIAS = 15, MOST = 511 };
    for (int c = 0; c < 3; c++) light[c] = KEEL_MIN(light[c], 65000.0F);
    int exponent = 0;
    (void)frexpf(KEEL_MAX(KEEL_MAX(light[0], light[1]), KEEL_MAX(light[2], 0x1p-16F)), &exponent);
    light = light * ldexpf(1, BITS - exponent) + 0.5F;
    uint32_t packed = (uint32_t)(exponent + BIAS);
    for (int c = 3; c-- > 0;) packed = packed << BITS | KEEL_MIN((uint32_t)light[c], MOST);
    return packed;
}

static keel_f32x4 mean(const keel_f32x4 *texels, size_t count) {
    keel_f32x4 sum = {0};
    for (size_t i = 0; i < count; i++) sum += texels[i];
    return sum / (float)count;
}

/* GGX times the cosine, for an eye along the normal, as a share of its peak. */
static float lobe(float cosine, float alpha) {
    float half_squared = (1 + cosine) / 2;
    float spread = (1 - half_squared) / (alpha * alpha) + half_squared;
    return cosine / (spread * spread);
}

static void add_shifted(keel_f32x4 *sum, const keel_f32x4 *row, size_t width, size_t shift,
                        float weight) {
    for (size_t x = 0; x < width; x++) sum[x] += row[(x + shift) & (width - 1)] * weight;
}

/* Every texel of a row has the same weights, turned about the pole. Summing them all, where
 * sampling would pick a few, leaves no noise round a small bright sun. */
static void blur_row(const level *image, size_t y, float roughness, keel_f32x4 *sum) {
    size_t width = image->width, height = image->height;
    float total = 0;
    memset(sum, 0, width * sizeof *sum);
    for (size_t other = 0; other < height; other++) {
        float heights = cosf(middle(y, height) * pi) * cosf(middle(other, height) * pi);
        float ring = ring_of(other, height), rings = ring * ring_of(y, height);
        for (size_t shift = 0; shift <= width / 2; shift++) {
            float cosine = heights + rings * cosf(2 * pi * (float)shift / (float)width);
            float weight = (lobe(fminf(cosine, 1), roughness * roughness) - faintest) * ring;
            if (weight <= 0) break;
            if (shift == 0 || shift == width / 2) weight /= 2; /* Both ways reach one texel. */
            add_shifted(sum, image->texels + other * width, width, shift, weight);
            add_shifted(sum, image->texels + other * width, width, width - shift, weight);
            total += 2 * weight;
        }
    }
    for (size_t x = 0; x < width; x++) sum[x] /= total;
}

static void pack_blurred(const level *image, float roughness, uint32_t *out) {
    keel_f32x4 row[KEEL_PANORAMA_LEAST_WIDTH / 2];
    for (size_t y = 0; y < image->height; y++) {
        blur_row(image, y, roughness, row);
        /* A pole has one colour from every side. */
        bool pole = y == 0 || y + 1 == image->height;
        keel_f32x4 all = mean(row, image->width);
        for (size_t x = 0; x < image->width; x++) *out++ = pack(pole ? all : row[x]);
    }
}

static keel_vec3 vec3_of(keel_f32x4 light) { return (keel_vec3){light[0], light[1], light[2]}; }

/* Spherical harmonics to the second order, each times its share in a matte surface's light. */
static void measure_matte(const level *image, keel_vec3 *matte) {
    static const float shares[KEEL_MATTE_TERMS] = {1,     2,     2,       2,      3.75F,
                                                   3.75F, 3.75F, 0.3125F, 0.9375F};
    keel_f32x4 sums[KEEL_MATTE_TERMS] = {0};
    float area = 0;
    for (size_t i = 0; i < image->width * image->height; i++) {
        size_t x = i % image->width, y = i / image->width;
        keel_vec3 n = keel_panorama_direction(middle(x, image->width), middle(y, image->height));
        const float terms[] = {1,
                               n.x,
                               n.y,
                               n.z,
                               n.x * n.y,
                               n.y * n.z,
                               n.z * n.x,
                               3 * n.y * n.y - 1,
                               n.x * n.x - n.z * n.z};
        float ring = ring_of(y, image->height);
        for (size_t t = 0; t < KEEL_MATTE_TERMS; t++) sums[t] += image->texels[i] * terms[t] * ring;
        area += ring;
    }
    for (size_t t = 0; t < KEEL_MATTE_TERMS; t++) matte[t] = vec3_of(sums[t] * shares[t] / area);
}

keel_panorama *keel_panorama_create(keel_f32x4 *light, uint32_t width) {
    enum { NARROWEST = KEEL_PANORAMA_LEAST_WIDTH >> KEEL_BLURRED_LEVELS, MEASURED_WIDTH = 128 };
    size_t count = 0;
    for (size_t side = width; side >= NARROWEST; side /= 2) count += side * side / 2;
    keel_panorama *made = keel_counted_create(sizeof *made + count * sizeof(uint32_t), NULL);
    uint32_t *out = (uint32_t *)(made + 1);
    *made = (keel_panorama){.width = width, .texels = out};
    float roughness = powf(0.6F, KEEL_BLURRED_LEVELS - 1);
    for (level image = {light, width, width / 2}; image.width >= NARROWEST; halve(&image)) {
        if (image.width >= KEEL_PANORAMA_LEAST_WIDTH) {
            for (size_t i = 0; i < image.width * image.height; i++) out[i] = pack(light[i]);
        } else {
            pack_blurred(&image, roughness, out);
            roughness /= 0.6F;
        }
        if (image.width == MEASURED_WIDTH) {
            measure_matte(&image, made->matte);
            made->horizon =
                vec3_of(mean(light + (image.height / 2 - 1) * image.width, image.width));
        }
        out += image.width * image.height;
        made->level_count++;
    }
    made->hash = keel_hash_bytes(0, made->texels, count * sizeof(uint32_t)) | 1;
    return made;
}
