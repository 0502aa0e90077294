/* A look is a model with its materials, ready to draw, and the chunks of nodes that have it. Parts
 * of any looks that share a mesh and a surface form a group, which is drawn instanced. */
#ifndef KEEL_SCENE_LOOK_H
#define KEEL_SCENE_LOOK_H

#include "scene/coat.h"
#include "scene/transform.h"
#include <keel/draw.h>

/* Chunks that changed lately are drawn from other buffers than the rest, which are left alone. */
enum { KEEL_STILL, KEEL_MOVING };

/* The values of a material that may differ from node to node. */
enum { KEEL_TINT_COLOR, KEEL_TINT_ROUGHNESS, KEEL_TINT_METALLIC, KEEL_TINT_VALUES };

typedef struct keel_look keel_look;
typedef struct keel_group keel_group;

typedef struct keel_look_part {
    keel_look *look;
    keel_group *group;
    size_t index_in_group;
    const keel_mesh *mesh;
    keel_affine transform;
    bool casts_shadows, transformed, mirrored;
    keel_tint tint;
    const char *tint_slots[KEEL_TINT_VALUES]; /* Interned; NULL for a material of the file's. */
    const char *material_path; /* Likewise: what the names of its slots start with. */
    keel_coat coat;
    uint32_t value_count, values_before; /* The size of its run of values, and of earlier parts'. */
    bool has_values;                     /* Its constants are not the plain ones. */
} keel_look_part;

/* What rays keep of a list while its stamp stays the same. */
typedef struct keel_ray_index {
    uint64_t stamp, searches;
    struct keel_box_tree *tree;
} keel_ray_index;

typedef struct keel_look_list {
    keel_chunk_list chunks;
    size_t rows;        /* The chunks' capacity. */
    size_t mirrored;    /* How many of them have a mirrored row. */
    size_t with_values; /* How many have numbers for each row. */
    uint64_t stamp;     /* Changes with anything that is drawn from them. */
    keel_ray_index rays;
} keel_look_list;

/* Counted. */
struct keel_look {
    keel_world *world;
    uint64_t hash;
    const keel_model *model;
    struct keel_puppet *puppet; /* Poses it; NULL unless it is for animated nodes. */
    keel_look_part *parts;
    size_t part_count;
    keel_look_list lists[2];
    uint64_t moved_tick;
    uint32_t values_at, value_count; /* Its constants, in the table of values. */
    bool has_values;
};

struct keel_group {
    uint64_t hash;
    uint32_t number; /* Small, and reused; it names the group's buffers. */
    KEEL_ARRAY(keel_look_part *) parts;
    struct keel_box_tree *triangles; /* Of its mesh, once a ray has needed it. */
};

/* The one look for this model config; the caller releases it. NULL, with a message, if a file that
 * it needs cannot be loaded. */
keel_look *keel_look_get(keel_world *world, const keel_config *config, bool animated);

void keel_look_add_chunk(keel_look *look, keel_chunk *chunk);
void keel_look_remove_chunk(keel_look *look, keel_chunk *chunk);
void keel_look_chunk_changed(keel_look *look, keel_chunk *chunk);

/* The same from any thread that is settling the tree. False, and no change, if the chunk would have
 * to change its list. */
bool keel_look_chunk_moves_on(keel_look *look, keel_chunk *chunk);

/* Moves the chunks that have stood still for a while to the still list. */
void keel_look_rest(keel_look *look);

static inline uint8_t keel_tint_byte(float value) {
    return (uint8_t)((value > 0 ? (value < 1 ? value : 1) : 0) * UINT8_MAX + 0.5F);
}

static inline uint16_t keel_tint_level(float value) {
    return (uint16_t)((value > 0 ? (value < 1 ? value : 1) : 0) * UINT16_MAX + 0.5F);
}

#endif
