#include "asset/kmesh.h"

#include "asset/decoder.h"
#include "asset/model.h"
#include "base/diag.h"
#include "base/text.h"
#include "vfs/archive.h"
#include "vfs/bytes.h"
#include "vfs/path.h"

static bool recognizes(const keel_bytes *file) {
    return keel_starts_with(file->data, KEEL_BLOCK_MAGIC);
}

/* The version is judged first, since a later one may lay out the rest in another way. */
static bool check_header(keel_decoding *decoding) {
    const keel_block *block = decoding->file->data;
    size_t size = decoding->file->size;
    if (!recognizes(decoding->file))
        return keel_decoding_fail(decoding, "at offset 0, it does not start with \"%s\"",
                                  KEEL_BLOCK_MAGIC);
    if (size >= offsetof(keel_block, size) && block->version != KEEL_BLOCK_VERSION)
        return keel_decoding_fail(
            decoding,
            "it is .kmesh version %u, and this Keel supports version %d; update Keel, or convert "
            "the model again",
            block->version, KEEL_BLOCK_VERSION);
    if (size < sizeof *block)
        return keel_decoding_fail(decoding, "it is cut short at offset %zu, in its header", size);
    if (size < block->size)
        return keel_decoding_fail(decoding, "it is cut short at offset %zu of %u", size,
                                  block->size);
    return true;
}

static keel_bytes *decode(keel_decoding *decoding) {
    return check_header(decoding) ? keel_retain(decoding->file) : NULL;
}

const keel_decoder keel_kmesh_decoder = {".kmesh", "kmesh", decode, recognizes};

static keel_span append(keel_text *file, const void *items, size_t count, size_t size) {
    static const char padding[KEEL_BLOCK_ALIGNMENT] = {0};
    keel_text_add_bytes(file, padding,
                        keel_round_up(file->size, KEEL_BLOCK_ALIGNMENT) - file->size);
    keel_span span = {(uint32_t)file->size, (uint32_t)count};
    keel_text_add_bytes(file, items, count * size);
    return span;
}

static bool embed(keel_text *file, keel_block_image *image, const char *name, const keel_vfs *vfs,
                  const char *folder) {
    char *path = keel_file_path_join(keel_file_path_is_absolute(name) ? "" : folder, name);
    keel_bytes *encoded = keel_vfs_read(vfs, path, KEEL_NOWHERE, NULL);
    if (encoded) image->encoded = append(file, encoded->data, encoded->size, 1);
    keel_release(encoded);
    free(path);
    return image->encoded.count > 0;
}

/* The block keeps its offsets: the images follow it, and then a new table of them. */
keel_bytes *keel_kmesh_bake(const keel_model *model, const keel_vfs *vfs, const char *path,
                            keel_diag *diag) {
    const keel_block *block = keel_model_block(model);
    keel_block header = *block;
    keel_text file = {0};
    keel_text_add_bytes(&file, block, block->size);
    keel_block_image *images =
        keel_copy(keel_block_at(block, block->images), block->images.count * sizeof *images);
    char *folder = keel_file_path_folder(path);
    bool changed = false;
    for (uint32_t i = 0; i < block->images.count && file.size <= KEEL_MAX_FILE_SIZE; i++)
        if (images[i].encoded.count == 0)
            changed |= embed(&file, &images[i], keel_block_at(block, images[i].name), vfs, folder);
    if (changed) header.images = append(&file, images, block->images.count, sizeof *images);
    header.size = (uint32_t)file.size;
    memcpy(file.bytes, &header, sizeof header);

    keel_bytes *baked = file.size <= KEEL_MAX_FILE_SIZE ? keel_bytes_create(file.size) : NULL;
    if (baked)
        memcpy((void *)baked->data, file.bytes, file.size);
    else
        keel_report(diag, KEEL_ERROR, KEEL_IN_FILE(path),
                    "with its textures, it is over the limit of 1 GiB for a file");
    free(folder);
    free(images);
    keel_text_free(&file);
    return baked;
}
