/* What the parts of the .glb writer share. A block's nodes and materials keep their indices. */
#ifndef KEEL_IMPORT_GLB_WRITER_H
#define KEEL_IMPORT_GLB_WRITER_H

#include "asset/block.h"
#include "base/diag.h"
#include "base/text.h"

#include <jansson.h>

/* glTF's codes, which are OpenGL's. */
typedef enum keel_glb_component {
    KEEL_GLB_BYTE = 5121,
    KEEL_GLB_SHORT = 5123,
    KEEL_GLB_INT = 5125,
    KEEL_GLB_FLOAT = 5126
} keel_glb_component;

typedef enum keel_glb_target {
    KEEL_GLB_NO_TARGET,
    KEEL_GLB_VERTICES = 34962,
    KEEL_GLB_INDICES = 34963
} keel_glb_target;

typedef struct keel_glb {
    const keel_block *block;
    json_t *root;
    keel_text binary;
    int *part_nodes; /* For each of the block's parts, the node that draws it. */
    keel_location where;
    keel_diag *diag;
} keel_glb;

/* Takes `item`, and returns its index in the array `key` of `object`. That is made on first use,
 * since glTF allows no empty array. */
int keel_glb_append(json_t *object, const char *key, json_t *item);

static inline json_t *keel_glb_item(const keel_glb *glb, const char *table, int index) {
    return json_array_get(json_object_get(glb->root, table), (size_t)index);
}

/* NULL if it is empty or not UTF-8. */
json_t *keel_glb_name(const keel_glb *glb, keel_span name);
json_t *keel_glb_floats(const float *numbers, size_t count);

/* Each copies the data into the binary chunk, and returns the new index. */
int keel_glb_add_view(keel_glb *glb, const void *bytes, size_t size, keel_glb_target target);
int keel_glb_add_accessor(keel_glb *glb, const void *items, size_t count, size_t width,
                          keel_glb_component component, keel_glb_target target);
void keel_glb_set_range(keel_glb *glb, int accessor, const float *min, const float *max,
                        size_t width);

void keel_glb_make_unit(float rotation[4]);

/* A new node that stays where `parent` is. */
int keel_glb_add_child(keel_glb *glb, int parent);

void keel_glb_write_nodes(keel_glb *glb);
void keel_glb_write_materials(keel_glb *glb);
bool keel_glb_write_parts(keel_glb *glb); /* False with a message. */
void keel_glb_write_clips(keel_glb *glb); /* After the parts. */

#endif
