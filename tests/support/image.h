/* Telling a texture that loaded from one that did not. */
#ifndef KEEL_TESTS_IMAGE_H
#define KEEL_TESTS_IMAGE_H

#include <keel/asset.h>

#include <string.h>

/* Whether it is an image, and not the checks that stand in for a missing one. */
static inline bool test_is_real_image(const keel_image *image) {
    return image && (image->width < 2 || memcmp(image->pixels, "\xff\0\xff\xff\0\0\0\xff", 8) != 0);
}

#endif
