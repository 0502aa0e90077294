/* The model block: the one form that every decoder gives a model.
 *
 * It is a header followed by arrays of little-endian 32-bit fields. It holds no pointers, so it can
 * be stored as it is and used where it lies. */
#ifndef KEEL_ASSET_BLOCK_H
#define KEEL_ASSET_BLOCK_H

#include <keel/asset.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "a block is used without conversion");

#define KEEL_BLOCK_MAGIC "KEELMESH"
#define KEEL_BLOCK_NONE UINT32_MAX /* An index that names nothing. */

enum { KEEL_BLOCK_VERSION = 1, KEEL_BLOCK_ALIGNMENT = 4, KEEL_JOINTS_PER_VERTEX = 4 };

/* How many bytes ahead a scan of a large array fetches, since processors stop at a page's end. */
enum { KEEL_SCAN_AHEAD = 4096 };

/* `count` items, `offset` bytes from the block's start. Text is followed by an uncounted NUL. */
typedef struct keel_span {
    uint32_t offset, count;
} keel_span;

typedef struct keel_block_node {
    keel_span name;
    uint32_t parent; /* An earlier node, or none. */
    keel_affine local;
} keel_block_node;

typedef struct keel_block_joint {
    uint32_t node;
    keel_affine inverse_bind; /* From the mesh to the joint. */
} keel_block_joint;

/* A vertex with no weights follows its part's node. */
typedef keel_influence keel_block_influence;
typedef keel_delta keel_block_delta;

typedef struct keel_block_morph {
    keel_span name;
    float weight;     /* While no clip sets it. */
    keel_span deltas; /* One for each vertex. */
} keel_block_morph;

typedef struct keel_block_mesh {
    keel_span vertices;   /* keel_vertex */
    keel_span colors;     /* Four bytes for each vertex, or empty. */
    keel_span indices;    /* uint32_t, three to a triangle. */
    keel_span joints;     /* keel_block_joint; empty unless it is skinned. */
    keel_span influences; /* One for each vertex if it is skinned. */
    keel_span second_uvs; /* A keel_vec2 for each vertex, or empty. */
    keel_span tangents;   /* A keel_vec4 for each, or empty. The bitangent is normal x xyz * w. */
    keel_span morphs;     /* keel_block_morph */
} keel_block_mesh;

typedef struct keel_block_part {
    uint32_t node, mesh, material;
} keel_block_part;

typedef struct keel_block_image {
    keel_span name;    /* A path from the model's folder, unless the image is embedded. */
    keel_span encoded; /* The bytes of an embedded image file, or empty. */
} keel_block_image;

typedef struct keel_block_sampler {
    uint32_t image; /* Or none. */
    uint32_t filter, wrap_u, wrap_v;
    uint32_t uv_set;      /* 1 for the mesh's second set, where it has one. */
    uint32_t transformed; /* Whether `transform` applies. */
    keel_uv_transform transform;
} keel_block_sampler;

typedef struct keel_block_material {
    keel_span name;
    keel_block_sampler texture;
    uint32_t shading, alpha, double_sided;
    float alpha_cutoff, roughness, metallic;
    keel_color color;
    keel_block_sampler normal_map, occlusion_map, emissive_map, metallic_roughness_map;
    float normal_scale, occlusion_strength, emissive_strength;
    keel_color emissive;
} keel_block_material;

enum { KEEL_MAPS_PER_MATERIAL = 5 };

/* An initialiser for an array of pointers to all of a material's samplers. */
#define KEEL_BLOCK_MAPS(material)                                                  \
    {                                                                              \
        &(material)->texture, &(material)->normal_map, &(material)->occlusion_map, \
            &(material)->emissive_map, &(material)->metallic_roughness_map         \
    }

typedef struct keel_block_key {
    float time;      /* In seconds; never less than the one before. */
    keel_vec4 value; /* A vector, or a quaternion. */
} keel_block_key;

typedef enum keel_interpolation {
    KEEL_INTERPOLATION_LINEAR, /* Spherical for rotations. */
    KEEL_INTERPOLATION_STEP,
    KEEL_INTERPOLATION_CUBIC, /* A Hermite spline. */
    KEEL_INTERPOLATION_CHORD  /* Linear, with rotations normalised afterwards, as in OGRE. */
} keel_interpolation;

/* How a channel passes between its keys. */
typedef struct keel_block_curve {
    uint32_t interpolation;

    /* Floats, empty unless it is cubic: for each key the slope into it and then out of it, per
     * second. A slope is as wide as the key's value. */
    keel_span slopes;
} keel_block_curve;

/* A channel with no keys leaves its part of the node alone. */
typedef struct keel_block_track {
    uint32_t node;
    keel_span positions, rotations, scales; /* keel_block_key */

    /* Floats. Each time has an equal run of weights, for the morph targets of the node's parts. */
    keel_span weight_times, weights;
    keel_block_curve position_curve, rotation_curve, scale_curve, weight_curve;
} keel_block_track;

typedef struct keel_block_clip {
    keel_span name;
    float length;
    keel_span tracks;
} keel_block_clip;

typedef struct keel_block {
    char magic[8];
    uint32_t version;
    uint32_t size; /* With this header. */
    keel_span nodes, meshes, parts, images, materials, clips;
} keel_block;

static inline const void *keel_block_at(const keel_block *block, keel_span span) {
    return (const char *)block + span.offset;
}

/* `floats` is anything that is made only of floats. */
bool keel_all_finite(const void *floats, size_t size);

typedef struct keel_block_fault {
    const char *what; /* NULL if nothing is wrong. */
    size_t offset;    /* Of the record that it is about. */
} keel_block_fault;

/* Checks every offset, index and number, so that nothing which reads the block has to. */
keel_block_fault keel_block_find_fault(const keel_bytes *bytes);

static inline const char *keel_block_check(const keel_bytes *bytes) {
    return keel_block_find_fault(bytes).what;
}

#endif
