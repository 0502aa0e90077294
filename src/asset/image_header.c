#include "asset/image_header.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdlib.h>

/* Bytes past the end read as 0. */
static uint32_t byte_at(const keel_bytes *file, size_t at) {
    return at < file->size ? ((const uint8_t *)file->data)[at] : 0;
}

static uint32_t big16(const keel_bytes *file, size_t at) {
    return byte_at(file, at) << 8 | byte_at(file, at + 1);
}

static uint32_t big32(const keel_bytes *file, size_t at) {
    return big16(file, at) << 16 | big16(file, at + 2);
}

static uint32_t little16(const keel_bytes *file, size_t at) {
    return byte_at(file, at) | byte_at(file, at + 1) << 8;
}

static uint32_t little32(const keel_bytes *file, size_t at) {
    return little16(file, at) | little16(file, at + 2) << 16;
}

static bool has_mark(const keel_bytes *file, size_t at, const char *mark) {
    size_t size = strlen(mark);
    return at + size <= file->size && memcmp((const char *)file->data + at, mark, size) == 0;
}

static keel_image_header read_jpeg(const keel_bytes *file) {
    enum { MARKER = 0xFF, START_OF_SCAN = 0xDA, END_OF_IMAGE = 0xFFD9 };
    keel_image_header header = {.type = "JPG"};
    size_t at = 2;
    while (byte_at(file, at) == MARKER && byte_at(file, at + 1) != START_OF_SCAN) {
        uint32_t code = byte_at(file, at + 1);
        bool starts_frame = code >> 4 == 0xC && code != 0xC4 && code != 0xC8 && code != 0xCC;
        if (starts_frame) {
            header.height = big16(file, at + 5);
            header.width = big16(file, at + 7);
        }
        at += code == MARKER ? 1 : 2 + big16(file, at + 2);
    }
    while (at < file->size && big16(file, at) != END_OF_IMAGE) at++;
    header.cut_short = at >= file->size;
    return header;
}

static keel_image_header read_bmp(const keel_bytes *file) {
    enum { OLD_HEADER_SIZE = 12 };
    if (little32(file, 14) == OLD_HEADER_SIZE)
        return (keel_image_header){"BMP", little16(file, 18), little16(file, 20), false};
    long long height = (int32_t)little32(file, 22); /* Negative if the top row is first. */
    return (keel_image_header){"BMP", little32(file, 18), (uint32_t)llabs(height), false};
}

/* The size that counts is the first frame's. */
static keel_image_header read_gif(const keel_bytes *file) {
    enum { HEADER_SIZE = 13, HAS_PALETTE = 0x80, EXTENSION = '!', FRAME = ',' };
    uint32_t flags = byte_at(file, 10);
    size_t at = HEADER_SIZE + (flags & HAS_PALETTE ? 6U << flags % 8 : 0);
    for (; at < file->size && byte_at(file, at) != FRAME; at++) {
        if (byte_at(file, at) != EXTENSION) continue;
        for (at += 2; byte_at(file, at);) at += 1 + byte_at(file, at);
    }
    return (keel_image_header){"GIF", little16(file, at + 5), little16(file, at + 7), false};
}

static keel_image_header read_webp(const keel_bytes *file) {
    enum { SIDE_BITS = 14, SIDE_MASK = (1 << SIDE_BITS) - 1 };
    if (has_mark(file, 12, "VP8X"))
        return (keel_image_header){"WEBP", (little32(file, 23) >> 8) + 1,
                                   (little32(file, 26) >> 8) + 1, false};
    if (!has_mark(file, 12, "VP8L"))
        return (keel_image_header){"WEBP", little16(file, 26) & SIDE_MASK,
                                   little16(file, 28) & SIDE_MASK, false};
    uint32_t sides = little32(file, 21);
    return (keel_image_header){"WEBP", (sides & SIDE_MASK) + 1,
                               (sides >> SIDE_BITS & SIDE_MASK) + 1, false};
}

static keel_image_header read_tiff(const keel_bytes *file) {
    enum { ENTRY_SIZE = 12, WIDTH = 256, HEIGHT = 257, SHORT = 3 };
    bool big = has_mark(file, 0, "MM");
    uint32_t (*read16)(const keel_bytes *, size_t) = big ? big16 : little16;
    uint32_t (*read32)(const keel_bytes *, size_t) = big ? big32 : little32;
    keel_image_header header = {.type = "TIF"};
    size_t directory = read32(file, 4);
    for (size_t i = read16(file, directory); i-- > 0;) {
        size_t at = directory + 2 + i * ENTRY_SIZE;
        uint32_t value = (read16(file, at + 2) == SHORT ? read16 : read32)(file, at + 8);
        if (read16(file, at) == WIDTH) header.width = value;
        if (read16(file, at) == HEIGHT) header.height = value;
    }
    return header;
}

static keel_image_header read_tga(const keel_bytes *file) {
    enum { HEADER_SIZE = 18, RUN_LENGTH_CODED = 8, REPEATS = 0x80 };
    keel_image_header header = {"TGA", little16(file, 12), little16(file, 14), false};
    size_t pixels = (size_t)header.width * header.height, pixel_size = (byte_at(file, 16) + 7) / 8;
    size_t palette_size = (size_t)little16(file, 5) * ((byte_at(file, 7) + 7) / 8);
    size_t at = HEADER_SIZE + byte_at(file, 0) + (byte_at(file, 1) ? palette_size : 0);
    if (byte_at(file, 2) & RUN_LENGTH_CODED) {
        for (size_t done = 0; done < pixels && at <= file->size;) {
            size_t packet = byte_at(file, at), run = packet % REPEATS + 1;
            at += 1 + (packet & REPEATS ? 1 : run) * pixel_size;
            done += run;
        }
    } else {
        at += pixels * pixel_size;
    }
    header.cut_short = at > file->size;
    return header;
}

size_t keel_png_copy_essentials(const keel_bytes *file, uint8_t *copy) {
    enum { SIGNATURE_SIZE = 8, CHUNK_FRAME = 12, OPTIONAL = 0x20 };
    size_t size = 0;
    for (size_t at = 0, length = 0; at < file->size; at += length) {
        length = at ? (size_t)big32(file, at) + CHUNK_FRAME : SIGNATURE_SIZE;
        length = KEEL_MIN(length, file->size - at);
        if (at && byte_at(file, at + 4) & OPTIONAL && !has_mark(file, at + 4, "tRNS")) continue;
        memcpy(copy + size, (const uint8_t *)file->data + at, length);
        size += length;
    }
    return size;
}

keel_image_header keel_image_header_read(const keel_bytes *file, const char *name) {
    if (has_mark(file, 0, "\x89PNG"))
        return (keel_image_header){"PNG", big32(file, 16), big32(file, 20), false};
    if (has_mark(file, 0, "\xFF\xD8\xFF")) return read_jpeg(file);
    if (has_mark(file, 0, "BM")) return read_bmp(file);
    if (has_mark(file, 0, "GIF8")) return read_gif(file);
    if (has_mark(file, 8, "WEBP")) return read_webp(file);
    if (has_mark(file, 0, "II*") || big32(file, 0) == 0x4D4D002A) return read_tiff(file);
    return keel_has_extension(name, ".tga") ? read_tga(file) : (keel_image_header){0};
}
