/* alike A.png B.png: whether two engines drew the same scene. They shade differently, so it asks
 * only which pixels are covered. The background is whatever colour a picture has most of. */
#include "../bench.h"

#include <png.h>
#include <stdint.h>

/* Of the pixels that either covers. The rest are edges that rounding gave to one side. */
static const double MOST_DIFFERENT = 0.01;
static const double LEAST_COVERED = 0.02; /* Of the picture, so that two blanks are not alike. */

typedef struct {
    png_image header;
    uint32_t *pixels, background;
    size_t count;
} picture;

static uint32_t commonest(const uint32_t *pixels, size_t count) {
    uint32_t *tally = calloc(1 << 24, sizeof *tally), most = 0;
    BENCH_CHECK(tally);
    for (size_t i = 0; i < count; i++) {
        if (++tally[pixels[i]] > tally[most]) most = pixels[i];
    }
    free(tally);
    return most;
}

static picture load(const char *path) {
    picture made = {.header.version = PNG_IMAGE_VERSION};
    BENCH_CHECK(png_image_begin_read_from_file(&made.header, path));
    made.header.format = PNG_FORMAT_RGBA;
    made.count = (size_t)made.header.width * made.header.height;
    made.pixels = calloc(made.count, sizeof *made.pixels);
    BENCH_CHECK(made.pixels && png_image_finish_read(&made.header, NULL, made.pixels, 0, NULL));
    for (size_t i = 0; i < made.count; i++) {
        const uint8_t *rgb = (const uint8_t *)&made.pixels[i];
        made.pixels[i] = (uint32_t)(rgb[0] << 16 | rgb[1] << 8 | rgb[2]);
    }
    made.background = commonest(made.pixels, made.count);
    return made;
}

int main(int count, char **words) {
    BENCH_CHECK(count == 3);
    picture a = load(words[1]), b = load(words[2]);
    BENCH_CHECK(a.header.width == b.header.width && a.count == b.count);
    double either = 0, only_one = 0;
    for (size_t i = 0; i < a.count; i++) {
        bool in_a = a.pixels[i] != a.background, in_b = b.pixels[i] != b.background;
        either += in_a || in_b;
        only_one += in_a != in_b;
    }
    free(a.pixels);
    free(b.pixels);
    BENCH_CHECK(either > LEAST_COVERED * (double)a.count);
    return !bench_at_most("pixels covered by only one", only_one / either, MOST_DIFFERENT);
}
