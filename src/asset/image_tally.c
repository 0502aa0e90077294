#include "asset/image_tally.h"

#include "asset/assets.h"
#include "asset/image.h"
#include "asset/image_header.h"
#include "base/diag.h"
#include "vfs/path.h"

#include <stdlib.h>

enum { MOST_GIB = 4, PIXEL_SIZE = 4 };

static bool add(keel_image_tally *tally, uint32_t width, uint32_t height, const char *name,
                keel_location where, keel_diag *diag) {
    if (!keel_image_check_size(width, height, name, where, diag)) return false;
    tally->pixels += (uint64_t)width * height;
    if (tally->pixels * PIXEL_SIZE <= (uint64_t)MOST_GIB << 30) return true;
    return KEEL_FAIL(diag, where,
                     "with \"%s\", the images take more than the limit of %d GiB, at %d bytes a "
                     "pixel; use fewer or smaller ones",
                     name, MOST_GIB, PIXEL_SIZE);
}

bool keel_image_tally_bytes(keel_image_tally *tally, const keel_bytes *file, const char *name,
                            keel_location where, keel_diag *diag) {
    keel_image_header header = keel_image_header_read(file, name);
    return add(tally, header.width, header.height, name, where, diag);
}

static bool add_file(keel_image_tally *tally, const char *path, keel_location where,
                     keel_diag *diag) {
    const keel_image *loaded = keel_assets_loaded_image(tally->assets, path);
    if (loaded) return add(tally, loaded->width, loaded->height, path, where, diag);
    keel_bytes *file = keel_vfs_read(tally->vfs, path, KEEL_NOWHERE, NULL);
    bool fits = !file || keel_image_tally_bytes(tally, file, path, where, diag);
    keel_release(file);
    return fits;
}

bool keel_image_tally_path(keel_image_tally *tally, const char *path, keel_location where,
                           keel_diag *diag) {
    char *normal = keel_file_path_normalize(path);
    bool is_new = normal && !keel_map_get_text(&tally->paths, normal);
    if (is_new) keel_map_put_text(&tally->paths, normal)->value = tally;
    bool fits = !is_new || add_file(tally, normal, where, diag);
    free(normal);
    return fits;
}

void keel_image_tally_free(keel_image_tally *tally) { keel_map_free(&tally->paths); }
