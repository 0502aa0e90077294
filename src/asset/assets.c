/* The cache of loaded assets, and the table of decoders. */
#include "asset/assets.h"

#include "asset/decoder.h"
#include "asset/image.h"
#include "asset/kmesh.h"
#include "asset/model.h"
#include "asset/ogre/ogre.h"
#include "asset/panorama.h"
#include "asset/shader.h"
#include "asset/shape.h"
#include "base/diag.h"
#include "base/map.h"
#include "base/text.h"
#include "vfs/archive.h"
#include "vfs/bytes.h"
#include "vfs/path.h"

/* The outcome of loading one file. */
typedef struct cached {
    const void *asset; /* NULL if it failed. */
    keel_diag said;    /* Repeated to everyone who asks for it. */
    keel_map inputs;   /* Each path that it read or looked for, to itself. */
} cached;

/* An asset that the cache has dropped while others still held it. */
typedef struct stray {
    keel_weak *asset;
    const char *kind;
    char *name;
} stray;

struct keel_assets {
    keel_vfs *vfs;
    KEEL_ARRAY(keel_decoder) decoders;
    size_t built_in_count;                       /* The decoders after these are importers. */
    keel_map models, images, shaders, panoramas; /* From a normal path to what is cached. */
    keel_map files;
    const keel_model *shapes[KEEL_SHAPE_COUNT];
    keel_map cuts[KEEL_SHAPE_COUNT]; /* By their segments. */
    KEEL_ARRAY(stray) strays;
};

keel_assets *keel_assets_create(keel_vfs *vfs) {
    if (!KEEL_GIVEN(KEEL_STDERR, vfs, "vfs")) return NULL;
    keel_assets *assets = keel_alloc(1, sizeof *assets);
    assets->vfs = keel_retain(vfs);
    keel_assets_add_decoder(assets, &keel_kmesh_decoder);
    keel_assets_add_decoder(assets, &keel_ogre_decoder);
    assets->built_in_count = assets->decoders.count;
    return assets;
}

static void let_go(keel_assets *assets, const void *asset, const char *kind, const char *name) {
    if (keel_reference_count(asset) > 1)
        KEEL_PUSH(assets->strays, ((stray){keel_weak_create(asset), kind, keel_copy_text(name)}));
    keel_release(asset);
}

static void free_stray(stray gone) {
    keel_weak_destroy(gone.asset);
    free(gone.name);
}

/* Keeps the strays that are still held, and warns of each. */
static void sift_strays(keel_assets *assets, keel_diag *diag) {
    size_t kept = 0;
    for (size_t i = 0; i < assets->strays.count; i++) {
        stray one = assets->strays.items[i];
        const void *asset = keel_weak_lock(one.asset);
        if (!asset) {
            free_stray(one);
            continue;
        }
        size_t others = keel_reference_count(asset) - 1;
        keel_report(diag, KEEL_WARNING, KEEL_NOWHERE,
                    "the %s \"%s\" is still held at shutdown, by %zu reference%s", one.kind,
                    one.name, others, others == 1 ? "" : "s");
        keel_release(asset);
        assets->strays.items[kept++] = one;
    }
    assets->strays.count = kept;
}

static void drop(keel_assets *assets, keel_map *cache, size_t index) {
    const char *path = cache->entries[index].key;
    cached *entry = cache->entries[index].value;
    const char *kind = cache == &assets->models ? "model" : "image";
    if (cache == &assets->files) kind = "file";
    let_go(assets, entry->asset, cache == &assets->shaders ? "shader" : kind, path);
    keel_map_remove_text(cache, path);
    keel_diag_clear(&entry->said);
    keel_map_free(&entry->inputs);
    free(entry);
}

static void free_cache(keel_assets *assets, keel_map *cache) {
    while (cache->count > 0) drop(assets, cache, cache->count - 1);
    keel_map_free(cache);
}

void keel_assets_destroy(keel_assets *assets) { keel_assets_close(assets, NULL); }

void keel_assets_close(keel_assets *assets, keel_diag *diag) {
    static const char *const shapes[KEEL_SHAPE_COUNT] = {
        [KEEL_SHAPE_BOX] = "box",           [KEEL_SHAPE_SPHERE] = "sphere",
        [KEEL_SHAPE_CYLINDER] = "cylinder", [KEEL_SHAPE_CONE] = "cone",
        [KEEL_SHAPE_CAPSULE] = "capsule",   [KEEL_SHAPE_PLANE] = "plane"};
    if (!assets) return;
    free_cache(assets, &assets->models);
    free_cache(assets, &assets->images);
    free_cache(assets, &assets->shaders);
    free_cache(assets, &assets->panoramas);
    free_cache(assets, &assets->files);
    for (size_t i = 0; i < KEEL_SHAPE_COUNT; i++) {
        let_go(assets, assets->shapes[i], "shape", shapes[i]);
        for (size_t j = 0; j < assets->cuts[i].count; j++)
            let_go(assets, assets->cuts[i].entries[j].value, "shape", shapes[i]);
        keel_map_free(&assets->cuts[i]);
    }
    sift_strays(assets, diag);
    for (size_t i = 0; i < assets->strays.count; i++) free_stray(assets->strays.items[i]);
    KEEL_ARRAY_FREE(assets->strays);
    KEEL_ARRAY_FREE(assets->decoders);
    keel_release(assets->vfs);
    free(assets);
}

void keel_assets_add_decoder(keel_assets *assets, const keel_decoder *decoder) {
    KEEL_PUSH(assets->decoders, *decoder);
}

static const keel_decoder *find_decoder(const keel_assets *assets, keel_decoding *decoding) {
    for (size_t i = assets->decoders.count; i-- > 0;) {
        const keel_decoder *decoder = &assets->decoders.items[i];
        if (decoder->recognizes && decoder->recognizes(decoding->file)) return decoder;
    }
    for (size_t i = assets->decoders.count; i-- > 0;)
        if (keel_has_extension(decoding->path, assets->decoders.items[i].extension))
            return &assets->decoders.items[i];

    keel_text known = {0};
    for (size_t i = 0; i < assets->decoders.count; i++)
        keel_text_format(&known, "%s%s", i ? ", " : "", assets->decoders.items[i].extension);
    if (assets->decoders.count > assets->built_in_count)
        keel_decoding_fail(decoding, "its extension is none of %s", known.bytes);
    else
        keel_decoding_fail(
            decoding, "it is not baked, and this game has no importer; run `keel convert MODEL "
                      "baked.kmesh` and put the result in its place, under the same name (or "
                      "use `keel pack`, or link the program with Keel::import)");
    keel_text_free(&known);
    return NULL;
}

typedef const void *asset_loader(keel_assets *assets, keel_decoding *decoding);

static const void *load_model(keel_assets *assets, keel_decoding *decoding) {
    const keel_decoder *decoder = find_decoder(assets, decoding);
    if (!decoder) return NULL;
    if (decoding->file->size > 0) return keel_decode_model(assets, decoder, decoding);
    keel_decoding_fail(decoding, "the file is empty");
    return NULL;
}

static const void *load_image(keel_assets *assets, keel_decoding *decoding) {
    (void)assets;
    return keel_image_decode(decoding->file, decoding->path, decoding->diag);
}

static const void *load_shader(keel_assets *assets, keel_decoding *decoding) {
    (void)assets;
    return keel_shader_read(decoding->file, decoding->path, decoding->diag);
}

static const void *load_panorama(keel_assets *assets, keel_decoding *decoding) {
    (void)assets;
    return keel_panorama_decode(decoding->file, decoding->path, decoding->diag);
}

static const void *load_bytes(keel_assets *assets, keel_decoding *decoding) {
    (void)assets;
    return keel_retain(decoding->file);
}

static keel_size_limit limit_for(asset_loader *loader) {
    if (loader == load_shader) return (keel_size_limit){256 << 10, "256 KiB"};
    if (loader == load_bytes) return (keel_size_limit){256 << 20, "256 MiB"};
    return KEEL_FILE_LIMIT;
}

static void add_input(void *entry, const char *path) {
    keel_map_put_text(&((cached *)entry)->inputs, path)->value = entry;
}

static cached *load(keel_assets *assets, const char *path, asset_loader *loader) {
    cached *entry = keel_alloc(1, sizeof *entry);
    add_input(entry, path);
    keel_bytes *file =
        keel_vfs_read_within(assets->vfs, path, limit_for(loader), KEEL_NOWHERE, &entry->said);
    keel_decoding decoding = {path, file, &entry->said, assets->vfs, add_input, entry};
    if (file) entry->asset = loader(assets, &decoding);
    keel_release(file);
    return entry;
}

static const void *get(keel_assets *assets, keel_map *cache, asset_loader *loader, const char *path,
                       keel_location where, keel_diag *diag) {
    if (!path) {
        keel_report(diag, KEEL_ERROR, where, "an asset is asked for by its path, not by NULL");
        return NULL;
    }
    char *normal = keel_file_path_normalize(path);
    const char *key = normal ? normal : path;
    cached *entry = keel_map_get_text(cache, key);
    if (!entry) {
        entry = load(assets, key, loader);
        keel_map_put_text(cache, key)->value = entry;
    }
    /* An error is the asker's to mend. A warning is about the file, and so is said only once. */
    bool has_lines = cache == &assets->shaders && entry->said.count && entry->said.messages->file;
    if (has_lines) keel_diag_append(diag, &entry->said);
    for (size_t i = 0; !has_lines && i < entry->said.count; i++) {
        const keel_message *message = &entry->said.messages[i];
        keel_report(diag, message->severity,
                    message->severity == KEEL_ERROR ? where : KEEL_IN_FILE(key), "%s",
                    message->text);
    }
    free(normal);
    return keel_retain(entry->asset);
}

const keel_model *keel_assets_model(keel_assets *assets, const char *path, keel_location where,
                                    keel_diag *diag) {
    return get(assets, &assets->models, load_model, path, where, diag);
}

const keel_image *keel_assets_image(keel_assets *assets, const char *path, keel_location where,
                                    keel_diag *diag) {
    return get(assets, &assets->images, load_image, path, where, diag);
}

const keel_shader *keel_assets_shader(keel_assets *assets, const char *path, keel_location where,
                                      keel_diag *diag) {
    return get(assets, &assets->shaders, load_shader, path, where, diag);
}

const keel_panorama *keel_assets_panorama(keel_assets *assets, const char *path,
                                          keel_location where, keel_diag *diag) {
    return get(assets, &assets->panoramas, load_panorama, path, where, diag);
}

const keel_bytes *keel_assets_bytes(keel_assets *assets, const char *path, keel_location where,
                                    keel_diag *diag) {
    return get(assets, &assets->files, load_bytes, path, where, diag);
}

const keel_image *keel_assets_loaded_image(const keel_assets *assets, const char *path) {
    const cached *entry = keel_map_get_text(&assets->images, path);
    return entry ? entry->asset : NULL;
}

const keel_model *keel_assets_shape(keel_assets *assets, keel_shape shape) {
    if (!KEEL_GIVEN(KEEL_STDERR, (size_t)shape < KEEL_SHAPE_COUNT, "keel_shape")) return NULL;
    if (!assets->shapes[shape]) assets->shapes[shape] = keel_shape_create(shape);
    return keel_retain(assets->shapes[shape]);
}

const keel_model *keel_assets_cut_shape(keel_assets *assets, keel_shape shape, uint32_t segments) {
    if (segments <= 1 || shape == KEEL_SHAPE_BOX) return keel_assets_shape(assets, shape);
    keel_map_entry *entry = keel_map_put(&assets->cuts[shape], &segments, sizeof segments);
    if (!entry->value) entry->value = keel_cut_shape_create(shape, segments);
    return keel_retain(entry->value);
}

keel_shape keel_assets_shape_of(const keel_assets *assets, const keel_model *model) {
    for (keel_shape shape = KEEL_SHAPE_BOX; shape < KEEL_SHAPE_PLANE; shape++) {
        if (assets->shapes[shape] == model) return shape;
        for (size_t i = 0; i < assets->cuts[shape].count; i++)
            if (assets->cuts[shape].entries[i].value == model) return shape;
    }
    return KEEL_SHAPE_PLANE;
}

const char *keel_assets_extension(const keel_assets *assets, size_t index) {
    return index < assets->decoders.count ? assets->decoders.items[index].extension : NULL;
}

bool keel_assets_takes_extension(const keel_assets *assets, const char *path) {
    for (size_t i = 0; i < assets->decoders.count; i++)
        if (keel_has_extension(path, assets->decoders.items[i].extension)) return true;
    return false;
}

const void *keel_model_baked(const keel_model *model, size_t *size) {
    *size = keel_model_block(model)->size;
    return keel_model_block(model);
}

void keel_assets_visit(const keel_assets *assets, keel_asset_visitor *visit, void *user) {
    for (size_t i = 0; i < assets->images.count; i++)
        visit(user, assets->images.entries[i].key, KEEL_READ_AS_IMAGE);
    for (size_t i = 0; i < assets->panoramas.count; i++)
        visit(user, assets->panoramas.entries[i].key, KEEL_READ_AS_IMAGE);
    for (size_t i = 0; i < assets->models.count; i++) {
        const cached *entry = assets->models.entries[i].value;
        if (!entry->asset) continue;
        visit(user, assets->models.entries[i].key, KEEL_READ_AS_MODEL);
        for (size_t n = 0; n < entry->inputs.count; n++)
            visit(user, entry->inputs.entries[n].key, KEEL_READ_INTO_MODEL);
    }
}

static bool has_input(const cached *entry, const char *path) {
    return keel_map_get_text(&entry->inputs, path) != NULL;
}

static size_t forget_in(keel_assets *assets, keel_map *cache, const char *path) {
    size_t before = cache->count;
    for (size_t i = cache->count; i-- > 0;)
        if (has_input(cache->entries[i].value, path)) drop(assets, cache, i);
    return before - cache->count;
}

bool keel_assets_forget(keel_assets *assets, const char *path) {
    if (!KEEL_GIVEN(KEEL_STDERR, path, "path")) return false;
    char *normal = keel_file_path_normalize(path);
    if (!normal) return false;
    size_t dropped = forget_in(assets, &assets->models, normal);
    dropped += forget_in(assets, &assets->images, normal);
    dropped += forget_in(assets, &assets->shaders, normal);
    dropped += forget_in(assets, &assets->panoramas, normal);
    dropped += forget_in(assets, &assets->files, normal);
    if (dropped > 0) sift_strays(assets, NULL);
    free(normal);
    return dropped > 0;
}
