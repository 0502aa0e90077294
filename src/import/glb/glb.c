/* The container: a JSON chunk, and a binary one that its views and accessors describe. */
#include "import/glb/glb.h"

#include "base/memory.h"
#include "import/glb/writer.h"
#include "vfs/bytes.h"

#include <float.h>
#include <stdlib.h>

enum { GLB_VERSION = 2, GLB_ALIGNMENT = 4, HEADER_SIZE = 12, CHUNK_HEADER_SIZE = 8 };

int keel_glb_append(json_t *object, const char *key, json_t *item) {
    if (!json_object_get(object, key)) json_object_set_new(object, key, json_array());
    json_t *array = json_object_get(object, key);
    json_array_append_new(array, item);
    return (int)json_array_size(array) - 1;
}

json_t *keel_glb_name(const keel_glb *glb, keel_span name) {
    return name.count ? json_string(keel_block_at(glb->block, name)) : NULL;
}

json_t *keel_glb_floats(const float *numbers, size_t count) {
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++) json_array_append_new(array, json_real(numbers[i]));
    return array;
}

static void pad(keel_text *chunk, char with) {
    while (chunk->size % GLB_ALIGNMENT) keel_text_add_bytes(chunk, &with, 1);
}

int keel_glb_add_view(keel_glb *glb, const void *bytes, size_t size, keel_glb_target target) {
    json_t *view =
        json_pack("{si sI sI so*}", "buffer", 0, "byteOffset", (json_int_t)glb->binary.size,
                  "byteLength", (json_int_t)size, "target", target ? json_integer(target) : NULL);
    keel_text_add_bytes(&glb->binary, bytes, size);
    pad(&glb->binary, '\0');
    return keel_glb_append(glb->root, "bufferViews", view);
}

int keel_glb_add_accessor(keel_glb *glb, const void *items, size_t count, size_t width,
                          keel_glb_component component, keel_glb_target target) {
    static const char *const types[] = {NULL, "SCALAR", "VEC2", "VEC3", "VEC4", [16] = "MAT4"};
    size_t size = component == KEEL_GLB_BYTE ? 1 : component == KEEL_GLB_SHORT ? 2 : 4;
    int view = keel_glb_add_view(glb, items, count * width * size, target);
    return keel_glb_append(glb->root, "accessors",
                           json_pack("{si si sI ss so*}", "bufferView", view, "componentType",
                                     (int)component, "count", (json_int_t)count, "type",
                                     types[width], "normalized",
                                     component == KEEL_GLB_BYTE ? json_true() : NULL));
}

void keel_glb_set_range(keel_glb *glb, int accessor, const float *min, const float *max,
                        size_t width) {
    json_t *item = keel_glb_item(glb, "accessors", accessor);
    json_object_set_new(item, "min", keel_glb_floats(min, width));
    json_object_set_new(item, "max", keel_glb_floats(max, width));
}

static char *put_header(char *at, uint32_t first, uint32_t second) {
    memcpy(at, (uint32_t[]){first, second}, CHUNK_HEADER_SIZE);
    return at + CHUNK_HEADER_SIZE;
}

static char *put_chunk(char *at, uint32_t type, const keel_text *chunk) {
    at = put_header(at, (uint32_t)chunk->size, type);
    memcpy(at, chunk->bytes, chunk->size);
    return at + chunk->size;
}

static int add_text(const char *bytes, size_t size, void *text) {
    keel_text_add_bytes(text, bytes, size);
    return 0;
}

static keel_bytes *assemble(keel_glb *glb) {
    enum { MAGIC = 0x46546C67, JSON_CHUNK = 0x4E4F534A, BINARY_CHUNK = 0x004E4942 };
    size_t binary_size = glb->binary.size;
    if (binary_size)
        keel_glb_append(glb->root, "buffers",
                        json_pack("{sI}", "byteLength", (json_int_t)binary_size));
    keel_text json = {0};
    json_dump_callback(glb->root, add_text, &json,
                       JSON_COMPACT | JSON_REAL_PRECISION(FLT_DECIMAL_DIG));
    pad(&json, ' ');
    size_t size = HEADER_SIZE + CHUNK_HEADER_SIZE + json.size +
                  (binary_size ? CHUNK_HEADER_SIZE + binary_size : 0);
    keel_bytes *file = size <= UINT32_MAX ? keel_bytes_create(size) : NULL;
    if (file) {
        char *at = put_header((char *)file->data, MAGIC, GLB_VERSION);
        memcpy(at, &(uint32_t){(uint32_t)size}, sizeof(uint32_t));
        at = put_chunk(at + sizeof(uint32_t), JSON_CHUNK, &json);
        if (binary_size) put_chunk(at, BINARY_CHUNK, &glb->binary);
    } else {
        keel_report(glb->diag, KEEL_ERROR, glb->where, "it would be over .glb's limit of 4 GiB");
    }
    keel_text_free(&json);
    return file;
}

keel_bytes *keel_glb_write(const keel_bytes *baked, keel_location where, keel_diag *diag) {
    keel_glb glb = {.block = baked->data, .where = where, .diag = diag};
    glb.root = json_pack("{s{ss ss} si s[{}]}", "asset", "version", "2.0", "generator",
                         "Keel " KEEL_VERSION, "scene", 0, "scenes");
    keel_glb_write_nodes(&glb);
    keel_glb_write_materials(&glb);
    glb.part_nodes = keel_alloc(glb.block->parts.count, sizeof *glb.part_nodes);
    keel_bytes *file = NULL;
    if (keel_glb_write_parts(&glb)) {
        keel_glb_write_clips(&glb);
        file = assemble(&glb);
    }
    free(glb.part_nodes);
    json_decref(glb.root);
    keel_text_free(&glb.binary);
    return file;
}
