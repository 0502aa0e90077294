#include "asset/decoder.h"

#include "asset/image.h"
#include "asset/image_tally.h"
#include "asset/model.h"
#include "base/diag.h"
#include "base/text.h"
#include "vfs/path.h"

char *keel_decoding_path(keel_decoding *decoding, const char *relative) {
    char *folder =
        keel_file_path_folder(keel_file_path_is_absolute(relative) ? "" : decoding->path);
    char *joined = keel_file_path_join(folder, relative);
    char *normal = keel_file_path_normalize(joined);
    free(folder);
    if (!normal) return joined; /* The file system will refuse it, and say why. */
    free(joined);
    decoding->on_input(decoding->listener, normal);
    return normal;
}

keel_bytes *keel_decoding_read(keel_decoding *decoding, const char *relative, keel_diag *diag) {
    char *path = keel_decoding_path(decoding, relative);
    keel_bytes *bytes = keel_vfs_read(decoding->vfs, path, KEEL_NOWHERE, diag);
    free(path);
    return bytes;
}

bool keel_decoding_finds(keel_decoding *decoding, const char *relative) {
    char *path = keel_decoding_path(decoding, relative);
    bool found = keel_vfs_exists(decoding->vfs, path, KEEL_NOWHERE, NULL);
    free(path);
    return found;
}

bool keel_decoding_fail(keel_decoding *decoding, const char *format, ...) {
    keel_text reason = {0};
    va_list arguments;
    va_start(arguments, format);
    keel_text_vformat(&reason, format, arguments);
    va_end(arguments);
    keel_report(decoding->diag, KEEL_ERROR, KEEL_NOWHERE, "cannot load the model \"%s\": %s",
                decoding->path, keel_text_get(&reason));
    keel_text_free(&reason);
    return false;
}

void keel_decoding_go_without(keel_decoding *decoding, const char *what, keel_diag *causes) {
    for (size_t i = 0; i < causes->count; i++)
        keel_report(decoding->diag, KEEL_WARNING, KEEL_NOWHERE, "drawn without %s: %s", what,
                    causes->messages[i].text);
    keel_diag_clear(causes);
}

static const keel_image *load_texture(keel_assets *assets, keel_decoding *decoding,
                                      const keel_block *block, const keel_block_image *stored) {
    const char *name = keel_block_at(block, stored->name);
    keel_diag causes = {0};
    const keel_image *image = NULL;
    if (stored->encoded.count > 0) {
        keel_bytes file = {keel_block_at(block, stored->encoded), stored->encoded.count};
        image = keel_image_decode(&file, name, &causes);
    } else {
        char *path = keel_decoding_path(decoding, name);
        image = keel_assets_image(assets, path, KEEL_NOWHERE, &causes);
        free(path);
    }
    keel_decoding_go_without(decoding, "a texture", &causes);
    return image;
}

static bool tally_texture(keel_image_tally *tally, keel_decoding *decoding, const keel_block *block,
                          const keel_block_image *stored, keel_diag *diag) {
    const char *name = keel_block_at(block, stored->name);
    if (stored->encoded.count > 0) {
        keel_bytes file = {keel_block_at(block, stored->encoded), stored->encoded.count};
        return keel_image_tally_bytes(tally, &file, name, KEEL_NOWHERE, diag);
    }
    char *path = keel_decoding_path(decoding, name);
    bool fits = keel_image_tally_path(tally, path, KEEL_NOWHERE, diag);
    free(path);
    return fits;
}

static bool check_textures(const keel_assets *assets, keel_decoding *decoding,
                           const keel_block *block) {
    const keel_block_image *stored = keel_block_at(block, block->images);
    keel_image_tally tally = {.assets = assets, .vfs = decoding->vfs};
    keel_diag cause = {0};
    bool fits = true;
    for (uint32_t i = 0; fits && i < block->images.count; i++)
        fits = tally_texture(&tally, decoding, block, &stored[i], &cause);
    if (cause.count) keel_decoding_fail(decoding, "%s", cause.messages[0].text);
    keel_diag_clear(&cause);
    keel_image_tally_free(&tally);
    return fits;
}

static keel_model *view_with_textures(keel_assets *assets, keel_decoding *decoding,
                                      const keel_bytes *bytes, const char *format) {
    const keel_block *block = bytes->data;
    const keel_block_image *stored = keel_block_at(block, block->images);
    const keel_image **images = keel_alloc(block->images.count, sizeof *images);
    for (uint32_t i = 0; i < block->images.count; i++)
        images[i] = load_texture(assets, decoding, block, &stored[i]);
    keel_model *model = keel_model_create(bytes, images, format);
    for (uint32_t i = 0; i < block->images.count; i++) keel_release(images[i]);
    free((void *)images);
    return model;
}

/* An offset means something to the user only if the block is the file itself. */
static bool check_block(keel_decoding *decoding, const keel_bytes *bytes) {
    keel_block_fault fault = keel_block_find_fault(bytes);
    if (!fault.what) return true;
    if (bytes != decoding->file) return keel_decoding_fail(decoding, "%s", fault.what);
    return keel_decoding_fail(decoding, "at offset %zu, %s", fault.offset, fault.what);
}

keel_model *keel_decode_model(keel_assets *assets, const keel_decoder *decoder,
                              keel_decoding *decoding) {
    keel_bytes *bytes = decoder->decode(decoding);
    if (!bytes) return NULL;
    keel_model *model =
        check_block(decoding, bytes) && check_textures(assets, decoding, bytes->data)
            ? view_with_textures(assets, decoding, bytes, decoder->format)
            : NULL;
    keel_release(bytes);
    if (!model || keel_model_is_finite(model)) return model;
    keel_decoding_fail(decoding, "its size is not finite");
    keel_release(model);
    return NULL;
}
