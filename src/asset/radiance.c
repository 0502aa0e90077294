#include "asset/radiance.h"

#include "asset/image.h"
#include "base/diag.h"

#include <string.h>

enum { PIXEL_SIZE = 4, RUN = 128, SHORTEST_CODED_ROW = 8 };

typedef struct {
    const uint8_t *at, *end;
} reader;

static size_t left(const reader *in) { return (size_t)(in->end - in->at); }

static bool take(reader *in, const char *text) {
    size_t size = strlen(text);
    if (left(in) < size || memcmp(in->at, text, size) != 0) return false;
    in->at += size;
    return true;
}

static bool skip_line(reader *in) {
    const uint8_t *end = memchr(in->at, '\n', left(in));
    if (end) in->at = end + 1;
    return end != NULL;
}

/* 0 if there is none, or it is too large. */
static uint32_t take_side(reader *in, const char *axis) {
    uint32_t side = 0;
    if (!take(in, axis)) return 0;
    while (left(in) && *in->at >= '0' && *in->at <= '9' && side <= KEEL_MAX_IMAGE_SIDE)
        side = side * 10 + (uint32_t)(*in->at++ - '0');
    return side <= KEEL_MAX_IMAGE_SIDE ? side : 0;
}

/* Returns why it is refused, or NULL. */
static const char *read_header(reader *in, uint32_t *width, uint32_t *height) {
    do {
        if (take(in, "FORMAT=") && !take(in, "32-bit_rle_rgbe")) return "its colours are not RGB";
        if (!skip_line(in)) return "the file is cut short";
    } while (!take(in, "\n") && !take(in, "\r\n"));
    *height = take_side(in, "-Y ");
    *width = take_side(in, " +X ");
    if (!*width || !*height || !skip_line(in))
        return "its size must be written \"-Y height +X width\", with each from 1 to 16384";
    /* Two bytes give at most a run's worth, so a small file cannot ask for much memory. */
    return (size_t)*width * *height * PIXEL_SIZE / RUN * 2 > left(in) ? "the file is cut short"
                                                                      : NULL;
}

static bool read_channel(reader *in, uint8_t *channel, size_t width) {
    for (size_t x = 0; x < width;) {
        if (!left(in)) return false;
        bool repeats = *in->at > RUN;
        size_t count = *in->at++ - (size_t)(repeats ? RUN : 0), size = repeats ? 1 : count;
        if (!count || count > width - x || size > left(in)) return false;
        for (size_t i = 0; i < count; i++) channel[x++ * PIXEL_SIZE] = in->at[repeats ? 0 : i];
        in->at += size;
    }
    return true;
}

static bool read_row(reader *in, uint8_t *row, size_t width) {
    const uint8_t mark[] = {2, 2, (uint8_t)(width >> 8), (uint8_t)width};
    if (width >= SHORTEST_CODED_ROW && left(in) >= sizeof mark &&
        memcmp(in->at, mark, sizeof mark) == 0) {
        in->at += sizeof mark;
        for (size_t channel = 0; channel < PIXEL_SIZE; channel++)
            if (!read_channel(in, row + channel, width)) return false;
        return true;
    }
    if (left(in) < width * PIXEL_SIZE) return false;
    memcpy(row, in->at, width * PIXEL_SIZE);
    in->at += width * PIXEL_SIZE;
    return true;
}

bool keel_is_radiance(const keel_bytes *file) {
    return file->size >= 2 && memcmp(file->data, "#?", 2) == 0;
}

keel_image *keel_radiance_decode(const keel_bytes *file, const char *name, keel_diag *diag) {
    reader in = {file->data, (const uint8_t *)file->data + file->size};
    uint32_t width = 0, height = 0;
    const char *refusal = read_header(&in, &width, &height);
    if (!refusal && !keel_image_check_size(width, height, name, KEEL_NOWHERE, diag)) return NULL;
    keel_image *image = refusal ? NULL : keel_image_create(width, height, NULL);
    for (size_t y = 0; !refusal && y < height; y++) {
        if (!read_row(&in, (uint8_t *)image->pixels + y * width * PIXEL_SIZE, width))
            refusal = "it is damaged or cut short";
    }
    if (!refusal) return image;
    keel_release(image);
    keel_report(diag, KEEL_ERROR, KEEL_NOWHERE, "cannot load the image \"%s\": %s", name, refusal);
    return NULL;
}
