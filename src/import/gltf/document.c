#include "import/gltf/document.h"

#include "base/encoding.h"
#include "base/text.h"
#include "import/files.h"

#include <math.h>

enum { BYTE = 5120, UNSIGNED_BYTE, SHORT, UNSIGNED_SHORT, UNSIGNED_INT = 5125, FLOAT };

static bool is_supported(const char *extension) {
    static const char *const supported[] = {"EXT_texture_webp",
                                            "KHR_draco_mesh_compression",
                                            "KHR_materials_emissive_strength",
                                            "KHR_materials_pbrSpecularGlossiness",
                                            "KHR_materials_unlit",
                                            "KHR_texture_transform"};
    for (size_t i = 0; i < KEEL_COUNT(supported); i++)
        if (keel_same(extension, supported[i])) return true;
    return false;
}

static bool check_extensions(const keel_gltf *gltf) {
    const json_t *required = json_object_get(gltf->root, "extensionsRequired");
    keel_text names = {0};
    for (size_t i = 0; i < json_array_size(required); i++) {
        const char *name = json_string_value(json_array_get(required, i));
        if (name && !is_supported(name))
            keel_text_format(&names, "%s%s", names.size ? " and " : "", name);
    }
    bool met = names.size == 0 ||
               keel_decoding_fail(gltf->decoding,
                                  "it requires %s, which Keel does not support; export it without",
                                  names.bytes);
    keel_text_free(&names);
    return met;
}

bool keel_gltf_open(keel_gltf *gltf, keel_decoding *decoding) {
    const keel_bytes *file = decoding->file;
    const keel_glb_start *glb = keel_starts_with(file->data, "glTF") ? file->data : NULL;
    *gltf = (keel_gltf){.decoding = decoding, .glb = glb};
    if (glb && (file->size < sizeof *glb || glb->json_size > file->size - sizeof *glb))
        return keel_decoding_fail(decoding, "it is damaged: cut short at offset %zu", file->size);
    keel_text text = glb ? (keel_text){0} : keel_text_decode(file->data, file->size, NULL);
    json_error_t error;
    gltf->root = json_loadb(glb ? (const char *)(glb + 1) : text.bytes,
                            glb ? glb->json_size : text.size, JSON_DISABLE_EOF_CHECK, &error);
    keel_text_free(&text);
    if (!gltf->root && glb)
        return keel_decoding_fail(decoding, "it is damaged at offset %zu, or is not glTF (%s)",
                                  sizeof *glb + (size_t)error.position, error.text);
    if (!gltf->root)
        return keel_decoding_fail(decoding,
                                  "it is damaged at line %d, column %d, or is not glTF (%s)",
                                  error.line, error.column, error.text);
    size_t buffers = json_array_size(json_object_get(gltf->root, "buffers"));
    gltf->buffers = keel_arena_alloc(&gltf->arena, buffers, sizeof *gltf->buffers);
    return check_extensions(gltf);
}

void keel_gltf_close(keel_gltf *gltf) {
    json_decref(gltf->root);
    keel_arena_free(&gltf->arena);
}

const json_t *keel_gltf_item(const keel_gltf *gltf, const char *table, const json_t *index) {
    if (!json_is_integer(index)) return NULL;
    return json_array_get(json_object_get(gltf->root, table), (size_t)json_integer_value(index));
}

const json_t *keel_gltf_labelled(const keel_gltf *gltf, const char *table, const char *label) {
    if (!keel_starts_with(label, KEEL_GLTF_LABEL)) return NULL;
    return json_array_get(json_object_get(gltf->root, table), strtoul(label + 1, NULL, 10));
}

keel_bytes keel_gltf_data_uri(keel_gltf *gltf, const char *uri) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const char *text = strstr(uri, ";base64,");
    if (!text) return (keel_bytes){0};
    text += strlen(";base64,");
    size_t length = strspn(text, digits), size = 0;
    uint8_t *bytes = keel_arena_alloc(&gltf->arena, length + 1, 1);
    uint32_t bits = 0;
    for (size_t i = 0; i < length; i++) {
        bits = bits << 6 | (uint32_t)(strchr(digits, text[i]) - digits);
        if (i % 4) bytes[size++] = (uint8_t)(bits >> (6 - 2 * (i % 4)));
    }
    return (keel_bytes){bytes, size};
}

static keel_bytes read_buffer(keel_gltf *gltf, const char *uri) {
    if (keel_starts_with(uri, "data:")) return keel_gltf_data_uri(gltf, uri);
    if (!*uri && gltf->glb) {
        const keel_bytes *file = gltf->decoding->file;
        size_t start =
            sizeof *gltf->glb + keel_round_up(gltf->glb->json_size, 4) + 2 * sizeof(uint32_t);
        start = KEEL_MIN(start, file->size);
        return (keel_bytes){(const char *)file->data + start, file->size - start};
    }
    char *path = keel_import_locate(gltf->decoding, uri);
    keel_bytes *file = keel_decoding_read(gltf->decoding, path, NULL), copy = {0};
    if (file)
        copy = (keel_bytes){keel_arena_copy(&gltf->arena, file->data, file->size), file->size};
    keel_release(file);
    free(path);
    return copy;
}

/* Sizes are held to 32 bits, so that the product of two cannot overflow. */
static uint64_t size_in(const json_t *object, const char *key) {
    uint64_t size = (uint64_t)json_integer_value(json_object_get(object, key));
    return KEEL_MIN(size, UINT32_MAX);
}

keel_bytes keel_gltf_view(keel_gltf *gltf, const json_t *index) {
    const json_t *view = keel_gltf_item(gltf, "bufferViews", index);
    const json_t *source = keel_gltf_item(gltf, "buffers", json_object_get(view, "buffer"));
    if (!source) return (keel_bytes){0};
    keel_bytes *buffer = &gltf->buffers[size_in(view, "buffer")];
    if (!buffer->data) *buffer = read_buffer(gltf, keel_gltf_text(source, "uri"));
    uint64_t offset = size_in(view, "byteOffset"), size = size_in(view, "byteLength");
    if (size == 0 || offset + size > buffer->size) return (keel_bytes){0};
    return (keel_bytes){(const char *)buffer->data + offset, size};
}

/* Items in a buffer view, all known to lie inside it. */
typedef struct run {
    const char *start; /* NULL if they do not. */
    uint64_t type, component_size, stride;
} run;

static run find_run(keel_gltf *gltf, const json_t *place, uint64_t type, size_t count,
                    size_t width) {
    const json_t *index = json_object_get(place, "bufferView");
    keel_bytes view = keel_gltf_view(gltf, index);
    run found = {.type = type,
                 .component_size = type <= UNSIGNED_BYTE    ? 1
                                   : type <= UNSIGNED_SHORT ? 2
                                                            : 4};
    uint64_t offset = size_in(place, "byteOffset"), item_size = width * found.component_size;
    uint64_t stride = size_in(keel_gltf_item(gltf, "bufferViews", index), "byteStride");
    found.stride = KEEL_MAX(stride, item_size);
    if (type >= BYTE && type <= FLOAT && count > 0 &&
        offset + (count - 1) * found.stride + item_size <= view.size)
        found.start = (const char *)view.data + offset;
    return found;
}

static uint32_t bits_at(const run *from, size_t item, size_t component) {
    uint32_t bits = 0;
    memcpy(&bits, from->start + item * from->stride + component * from->component_size,
           from->component_size);
    return bits;
}

static float to_float(uint32_t bits, uint64_t type) {
    if (type == BYTE) return fmaxf((float)(int8_t)bits / INT8_MAX, -1);
    if (type == UNSIGNED_BYTE) return (float)bits / UINT8_MAX;
    if (type == SHORT) return fmaxf((float)(int16_t)bits / INT16_MAX, -1);
    if (type == UNSIGNED_SHORT) return (float)bits / UINT16_MAX;
    float number = 0;
    memcpy(&number, &bits, sizeof number);
    return number;
}

static void copy_item(const run *from, size_t item, size_t width, float *out) {
    for (size_t k = 0; k < width; k++) out[k] = to_float(bits_at(from, item, k), from->type);
}

static bool apply_sparse(keel_gltf *gltf, const json_t *accessor, size_t width, float *items) {
    const json_t *sparse = json_object_get(accessor, "sparse"),
                 *places = json_object_get(sparse, "indices");
    size_t count = size_in(sparse, "count");
    if (count == 0) return true;
    run indices = find_run(gltf, places, size_in(places, "componentType"), count, 1);
    run values = find_run(gltf, json_object_get(sparse, "values"),
                          size_in(accessor, "componentType"), count, width);
    if (!indices.start || !values.start) return false;
    for (size_t i = 0; i < count; i++) {
        size_t place = bits_at(&indices, i, 0);
        if (place >= size_in(accessor, "count")) return false;
        copy_item(&values, i, width, &items[place * width]);
    }
    return true;
}

keel_gltf_floats keel_gltf_read(keel_gltf *gltf, const json_t *index) {
    enum { MAX_ITEMS_WITHOUT_BYTES = 1 << 24 };
    const json_t *accessor = keel_gltf_item(gltf, "accessors", index);
    const char *type = keel_gltf_text(accessor, "type");
    size_t width = keel_same(type, "VEC4") ? 4 : keel_same(type, "VEC3") ? 3 : 1;
    size_t count = size_in(accessor, "count");
    run dense = find_run(gltf, accessor, size_in(accessor, "componentType"), count, width);
    bool is_zeros =
        !json_object_get(accessor, "bufferView") && count > 0 && count <= MAX_ITEMS_WITHOUT_BYTES;
    if (!dense.start && !is_zeros) return (keel_gltf_floats){0};
    float *items = keel_arena_alloc(&gltf->arena, count * width, sizeof *items);
    for (size_t i = 0; dense.start && i < count; i++)
        copy_item(&dense, i, width, &items[i * width]);
    if (!apply_sparse(gltf, accessor, width, items)) return (keel_gltf_floats){0};
    return (keel_gltf_floats){items, count * width};
}
