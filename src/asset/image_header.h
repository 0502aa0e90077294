/* What can be known of an image file without decoding it. */
#ifndef KEEL_ASSET_IMAGE_HEADER_H
#define KEEL_ASSET_IMAGE_HEADER_H

#include <keel/vfs.h>

typedef struct keel_image_header {
    const char *type;       /* As SDL2_image names it; NULL if it is not a format that is read. */
    uint32_t width, height; /* 0 if the file does not say. */
    bool cut_short;         /* Found out here for the formats whose decoders would not notice. */
} keel_image_header;

keel_image_header keel_image_header_read(const keel_bytes *file, const char *name);

/* Copies a PNG without its colour profiles and notes, and returns its new size. Nothing uses those,
 * and libpng prints its doubts about them to standard error. `copy` has room for the whole file. */
size_t keel_png_copy_essentials(const keel_bytes *file, uint8_t *copy);

#endif
