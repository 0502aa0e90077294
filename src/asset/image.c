#include "asset/image.h"

#include "asset/image_header.h"
#include "base/diag.h"
#include "base/memory.h"
#include "vfs/replace.h"

#include <SDL_image.h>
#include <stdlib.h>
#include <string.h>

enum { PIXEL_SIZE = 4 };

keel_image *keel_image_create(uint32_t width, uint32_t height, const uint8_t *pixels) {
    if (!KEEL_GIVEN(KEEL_STDERR, KEEL_MAX(width, height) <= INT32_MAX / PIXEL_SIZE,
                    "size that can be held"))
        return NULL;
    size_t size = (size_t)width * height * PIXEL_SIZE;
    keel_image *image = keel_counted_create(sizeof *image + size, NULL);
    *image = (keel_image){.width = width, .height = height, .pixels = (uint8_t *)(image + 1)};
    if (pixels) memcpy(image + 1, pixels, size);
    return image;
}

bool keel_image_check_size(uint32_t width, uint32_t height, const char *name, keel_location where,
                           keel_diag *diag) {
    enum { SIDE = KEEL_MAX_IMAGE_SIDE };
    if (width <= SIDE && height <= SIDE && width * height <= SIDE * SIDE / 2) return true;
    return KEEL_FAIL(
        diag, where,
        "the image \"%s\" is %u by %u pixels; the limit is %d on a side, and %d by %d in all", name,
        width, height, SIDE, SIDE, SIDE / 2);
}

static bool refuse(const char *name, const char *reason, keel_diag *diag) {
    return KEEL_FAIL(diag, KEEL_NOWHERE, "cannot load the image \"%s\": %s", name, reason);
}

static bool check_header(const keel_bytes *file, keel_image_header header, const char *name,
                         keel_diag *diag) {
    if (file->size == 0) return refuse(name, "the file is empty", diag);
    if (!header.type) return refuse(name, "it is not PNG, JPEG, TGA, BMP, GIF, WebP or TIFF", diag);
    if (!keel_image_check_size(header.width, header.height, name, KEEL_NOWHERE, diag)) return false;
    return !header.cut_short || refuse(name, "the file is cut short", diag);
}

/* An image whose pixels are a surface's, so that a large one is never held twice. */
typedef struct {
    keel_image image;
    SDL_Surface *surface;
} decoded_image;

static void finish_decoded(void *object) { SDL_FreeSurface(((decoded_image *)object)->surface); }

static keel_image *adopt_surface(SDL_Surface *rgba) {
    decoded_image *made = keel_counted_create(sizeof *made, finish_decoded);
    made->image = (keel_image){
        .width = (uint32_t)rgba->w, .height = (uint32_t)rgba->h, .pixels = rgba->pixels};
    made->surface = rgba;
    return &made->image;
}

/* Takes `surface`, which may be NULL. */
static SDL_Surface *as_rgba(SDL_Surface *surface) {
    if (!surface || (surface->format->format == SDL_PIXELFORMAT_RGBA32 &&
                     surface->pitch == surface->w * PIXEL_SIZE && !SDL_HasColorKey(surface)))
        return surface;
    SDL_Surface *rgba = SDL_ConvertSurfaceFormat(surface, SDL_PIXELFORMAT_RGBA32, 0);
    SDL_FreeSurface(surface);
    return rgba;
}

static SDL_Surface *load_surface(const keel_bytes *file, const char *type) {
    uint8_t *copy = strcmp(type, "PNG") == 0 ? keel_alloc(file->size, 1) : NULL;
    size_t size = copy ? keel_png_copy_essentials(file, copy) : file->size;
    SDL_RWops *source = SDL_RWFromConstMem(copy ? copy : (const void *)file->data, (int)size);
    SDL_Surface *surface = IMG_LoadTyped_RW(source, SDL_TRUE, type);
    free(copy);
    return surface;
}

keel_image *keel_image_decode(const keel_bytes *file, const char *name, keel_diag *diag) {
    keel_image_header header = keel_image_header_read(file, name);
    if (!check_header(file, header, name, diag)) return NULL;

    SDL_ClearError();
    SDL_Surface *rgba = as_rgba(load_surface(file, header.type));
    if (!rgba)
        keel_report(diag, KEEL_ERROR, KEEL_NOWHERE,
                    "cannot load the image \"%s\": it is damaged or cut short (%s)", name,
                    SDL_GetError());
    else if (rgba->w == 0 || rgba->h == 0)
        refuse(name, "it has no pixels", diag);
    else if (keel_image_check_size((uint32_t)rgba->w, (uint32_t)rgba->h, name, KEEL_NOWHERE, diag))
        return adopt_surface(rgba);
    SDL_FreeSurface(rgba);
    return NULL;
}

static size_t write_to_text(SDL_RWops *stream, const void *items, size_t size, size_t count) {
    keel_text_add_bytes(stream->hidden.unknown.data1, items, size * count);
    return count;
}

bool keel_image_encode(const keel_image *image, keel_text *png) {
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormatFrom(
        (void *)image->pixels, (int)image->width, (int)image->height, 8 * PIXEL_SIZE,
        (int)image->width * PIXEL_SIZE, SDL_PIXELFORMAT_RGBA32);
    SDL_RWops stream = {.write = write_to_text, .hidden.unknown.data1 = png};
    bool encoded = surface && IMG_SavePNG_RW(surface, &stream, SDL_FALSE) == 0;
    SDL_FreeSurface(surface);
    return encoded;
}

bool keel_image_save(const keel_image *image, const char *path, keel_diag *diag) {
    if (!KEEL_GIVEN(diag, image && path, "image or path")) return false;
    keel_text png = {0};
    bool saved = keel_image_encode(image, &png)
                     ? keel_file_replace(path, png.bytes, png.size, 0, diag)
                     : KEEL_FAIL(diag, KEEL_IN_FILE(path), "cannot write it: %s", SDL_GetError());
    keel_text_free(&png);
    return saved;
}
