/* PNGs of what the peers draw, for bench/race to hold against Keel's. */
#ifndef KEEL_BENCH_PICTURE_H
#define KEEL_BENCH_PICTURE_H

#include "../bench.h"

#include <png.h>
#include <string.h>

/* `pixels` are RGB, with no padding. OpenGL reads them `bottom_first`. */
static inline void bench_save_picture(const char *path, const void *pixels, int width, int height,
                                      bool bottom_first) {
    png_image image;
    memset(&image, 0, sizeof image);
    image.version = PNG_IMAGE_VERSION;
    image.format = PNG_FORMAT_RGB;
    image.width = (png_uint_32)width;
    image.height = (png_uint_32)height;
    int stride = 3 * (bottom_first ? -width : width);
    BENCH_CHECK(png_image_write_to_file(&image, path, 0, pixels, stride, NULL));
}

#endif
