#include <keel/asset.h>

#include "support/test.h"

#include <SDL_image.h>
#include <sys/stat.h>
#include <unistd.h>

static const keel_image *load(const char *folder, const char *path, keel_diag *diag) {
    keel_vfs *vfs = keel_vfs_open(folder, NULL);
    keel_assets *assets = keel_assets_create(vfs);
    const keel_image *image = keel_assets_image(assets, path, (keel_location){0}, diag);
    keel_assets_destroy(assets);
    keel_release(vfs);
    return image;
}

static void assert_refused(const char *folder, const char *path, const char *reason) {
    keel_diag diag = {0};
    assert_null(load(folder, path, &diag));
    assert_said(&diag, path);
    assert_said(&diag, reason);
    keel_diag_clear(&diag);
}

TEST(a_saved_image_loads_with_the_same_pixels) {
    uint8_t pixels[5 * 3 * 4];
    uint64_t seed = 1;
    for (size_t i = 0; i < sizeof pixels; i++) pixels[i] = (uint8_t)test_below(&seed, 256);
    const char *folder = test_folder();
    keel_image *saved = keel_image_create(5, 3, pixels);
    assert_true(keel_image_save(saved, test_format("%s/a.PNG", folder), NULL));
    const keel_image *loaded = load(folder, "a.PNG", NULL);
    require(loaded && loaded->width == 5 && loaded->height == 3);
    assert_memory_equal(loaded->pixels, pixels, sizeof pixels);

    keel_diag diag = {0};
    assert_false(keel_image_save(saved, test_format("%s/none/a.png", folder), &diag));
    assert_said(&diag, "a.png: error: cannot write it: no such file");
    keel_diag_clear(&diag);
    keel_release(loaded);
    keel_release(saved);
}

TEST(a_tga_stored_bottom_up_loads_top_first) {
    const uint8_t plain[] = {[2] = 2, [12] = 1, [14] = 2, [16] = 24, [18] = 255, 0, 0, 0, 0, 255};
    const uint8_t runs[] = {[2] = 10, [12] = 1, [14] = 2, [16] = 24, [18] = 1, 255,
                            0,        0,        0,        0,         255};
    const char *folder = test_folder();
    for (int coded = 0; coded < 2; coded++) {
        size_t size = coded ? sizeof runs : sizeof plain;
        test_write_bytes(folder, "a.TGA", coded ? runs : plain, size);
        const keel_image *image = load(folder, "a.TGA", NULL);
        require(image);
        assert_memory_equal(image->pixels, ((uint8_t[]){255, 0, 0, 255, 0, 0, 255, 255}), 8);
        keel_release(image);
        test_write_bytes(folder, "a.TGA", coded ? runs : plain, size - 1);
        assert_refused(folder, "a.TGA", "cut short");
    }
}

TEST(a_jpeg_is_known_by_its_contents_and_refused_when_cut_short) {
    const char *folder = test_folder(), *path = test_format("%s/misnamed.png", folder);
    SDL_Surface *black = SDL_CreateRGBSurfaceWithFormat(0, 40, 24, 24, SDL_PIXELFORMAT_RGB24);
    require(IMG_SaveJPG(black, path, 90) == 0);
    SDL_FreeSurface(black);
    const keel_image *image = load(folder, "misnamed.png", NULL);
    require(image && image->width == 40 && image->height == 24);
    keel_release(image);

    struct stat status;
    require(stat(path, &status) == 0 && truncate(path, status.st_size - 8) == 0);
    assert_refused(folder, "misnamed.png", "cut short");
}

TEST(a_bad_or_huge_image_is_refused_with_the_reason) {
    const char *folder = test_folder();
    const uint8_t huge[24] = {0x89, 'P', 'N', 'G', [17] = 1, [21] = 1};
    test_write_bytes(folder, "huge.png", huge, sizeof huge);
    assert_refused(folder, "huge.png", "65536 by 65536 pixels; the limit is 16384");
    test_write_bytes(folder, "short.png", huge, 12);
    assert_refused(folder, "short.png", "damaged or cut short");
    test_write(folder, "empty.png", "");
    assert_refused(folder, "empty.png", "empty");
    test_write(folder, "text.png", "hello");
    assert_refused(folder, "text.png", "it is not PNG");
}
