/* A glTF file's JSON and buffers, for what Assimp does not read rightly. */
#ifndef KEEL_IMPORT_GLTF_DOCUMENT_H
#define KEEL_IMPORT_GLTF_DOCUMENT_H

#include "asset/decoder.h"

#include <jansson.h>

/* Assimp knows a node or a material by this and its index. */
#define KEEL_GLTF_LABEL "#"

/* A GLB file's header, and that of its first chunk, which is the JSON. */
typedef struct keel_glb_start {
    char magic[4];
    uint32_t version, size, json_size, json_type;
} keel_glb_start;

typedef struct keel_gltf {
    keel_decoding *decoding;
    const keel_glb_start *glb; /* NULL for a text file. */
    json_t *root;
    keel_bytes *buffers; /* Each is read when first needed. */
    keel_arena arena;    /* Holds all that the calls below give. */
} keel_gltf;

/* False, with a message, if it is not JSON or requires an unsupported extension. Close it anyway.
 */
bool keel_gltf_open(keel_gltf *gltf, keel_decoding *decoding);
void keel_gltf_close(keel_gltf *gltf);

/* An item of a top-level array, or NULL. */
const json_t *keel_gltf_item(const keel_gltf *gltf, const char *table, const json_t *index);
const json_t *keel_gltf_labelled(const keel_gltf *gltf, const char *table, const char *label);

/* The bytes of a buffer view or a `data:` URI. They are empty if it is damaged. */
keel_bytes keel_gltf_view(keel_gltf *gltf, const json_t *index);
keel_bytes keel_gltf_data_uri(keel_gltf *gltf, const char *uri);

typedef struct keel_gltf_floats {
    float *items; /* NULL if the accessor is damaged or empty. */
    size_t count; /* Of floats. */
} keel_gltf_floats;

/* An accessor of scalars or vectors. Integers are taken as normalised. */
keel_gltf_floats keel_gltf_read(keel_gltf *gltf, const json_t *index);

/* A member that is absent gives "". */
static inline const char *keel_gltf_text(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

#endif
