/* Models and images, and the table of decoders that makes them from files.
 *
 * The caller releases what it is given. That owns all that it points to, and any thread may read
 * it. Calls that take no `diag` report their misuse to standard error. */
#ifndef KEEL_ASSET_H
#define KEEL_ASSET_H

#include <keel/vfs.h>

/* 8-bit RGBA with straight alpha, the top row first. Counted and immutable. */
typedef struct keel_image {
    uint32_t width, height;
    const uint8_t *pixels;
} keel_image;

/* Copies `pixels`; NULL gives transparent black. */
KEEL_API keel_image *keel_image_create(uint32_t width, uint32_t height, const uint8_t *pixels);

/* Writes a PNG to a system path. */
KEEL_API bool keel_image_save(const keel_image *image, const char *path, keel_diag *diag);

enum { KEEL_BLURRED_LEVELS = 5, KEEL_MATTE_TERMS = 9 };

/* The linear light from every direction, prepared for lighting. Counted and immutable. */
typedef struct keel_panorama {
    /* Equirectangular levels in the RGB9_E5 format, one after another, each twice as wide as high
     * and half as wide as the one before. The top is +Y, the middle -Z, and right of that +X. The
     * last level is blurred for a roughness of 1, and each blurred one before for 0.6 of that. */
    const uint32_t *texels;
    uint32_t width, level_count;

    /* White matte paint whose normal is (x, y, z) shows the sum of these, times 1, x, y, z, xy, yz,
     * zx, 3yy - 1 and xx - zz. */
    keel_vec3 matte[KEEL_MATTE_TERMS];
    keel_vec3 horizon; /* The mean of what is just above it. */
    uint64_t hash;     /* Of the texels; never 0. */
} keel_panorama;

typedef enum keel_filter { KEEL_FILTER_LINEAR, KEEL_FILTER_NEAREST } keel_filter;
typedef enum keel_wrap { KEEL_WRAP_REPEAT, KEEL_WRAP_CLAMP, KEEL_WRAP_MIRROR } keel_wrap;
typedef enum keel_shading {
    KEEL_SHADING_PBR,
    KEEL_SHADING_VERTEX,
    KEEL_SHADING_UNLIT
} keel_shading;
typedef enum keel_alpha { KEEL_ALPHA_OPAQUE, KEEL_ALPHA_MASK, KEEL_ALPHA_BLEND } keel_alpha;

/* Texture coordinates are scaled, then turned (in radians, as in glTF), then moved. */
typedef struct keel_uv_transform {
    keel_vec2 offset, scale;
    float rotation;
} keel_uv_transform;

/* Where on a mesh a texture lies. */
typedef struct keel_uv_mapping {
    uint8_t set;      /* 1 for the mesh's second set, where it has one. */
    bool transformed; /* Whether `transform` applies. */
    keel_uv_transform transform;
} keel_uv_mapping;

typedef struct keel_sampler {
    const keel_image *image; /* NULL for none. */
    keel_filter filter;
    keel_wrap wrap_u, wrap_v;
} keel_sampler;

typedef struct keel_material_map {
    keel_sampler sampler;
    keel_uv_mapping uv;
} keel_material_map;

/* The part of a material that instances must share to be drawn together. */
typedef struct keel_surface {
    keel_sampler texture; /* sRGB; multiplies the colour. */
    keel_shading shading;
    keel_alpha alpha;
    float alpha_cutoff;
    bool double_sided;
    keel_uv_mapping texture_uv;
} keel_surface;

typedef struct keel_model_material {
    const char *name;
    keel_surface surface;
    keel_color color;
    float roughness, metallic;

    /* With glTF's meanings. The emissive map is sRGB, and the others are linear. */
    keel_material_map normal_map, occlusion_map, emissive_map, metallic_roughness_map;
    float normal_scale, occlusion_strength, emissive_strength;
    keel_color emissive;
} keel_model_material;

typedef enum keel_uniform_type {
    KEEL_UNIFORM_FLOAT,
    KEEL_UNIFORM_VEC2,
    KEEL_UNIFORM_VEC3,
    KEEL_UNIFORM_VEC4,
    KEEL_UNIFORM_INT,
    KEEL_UNIFORM_BOOL
} keel_uniform_type;

typedef struct keel_uniform {
    const char *name;
    keel_uniform_type type; /* Unused for a texture. */
    keel_location where;
} keel_uniform;

enum { KEEL_MAX_UNIFORMS = 32, KEEL_MAX_SHADER_TEXTURES = 4 };

/* Put before each name that a shader declares, so that none can clash with a render system's. */
#define KEEL_SHADER_PREFIX "user_"

/* A user's GLSL file; see docs/shaders.md. Counted and immutable. */
typedef struct keel_shader {
    const keel_source *source;

    /* What each of its two functions needs, line for line with the source and without the uniforms'
     * declarations. NULL if it lacks that function. */
    const char *vertex, *surface;
    const keel_uniform *uniforms, *textures;
    size_t uniform_count, texture_count;
} keel_shader;

typedef struct keel_vertex {
    keel_vec3 position, normal;
    keel_vec2 uv; /* (0, 0) is the top left of an image. */
} keel_vertex;

typedef struct keel_bounds {
    keel_vec3 min, max;
} keel_bounds;

/* The weights sum to 1, or are all 0 for a vertex that no joint moves. */
typedef struct keel_influence {
    uint32_t joints[4];
    float weights[4];
} keel_influence;

/* What a morph target adds to a vertex, at a weight of 1. */
typedef struct keel_delta {
    keel_vec3 position, normal;
} keel_delta;

typedef struct keel_morph {
    const char *name;         /* May be empty. */
    float weight;             /* While nothing sets it. */
    const keel_delta *deltas; /* One for each vertex. */
} keel_morph;

/* What bends a mesh: first its morph targets, and then its joints. */
typedef struct keel_deformer {
    const keel_influence *influences; /* One for each vertex, if it has joints. */
    const keel_morph *morphs;
    uint32_t joint_count, morph_count;
} keel_deformer;

/* Triangles, counter-clockwise from the front. */
typedef struct keel_mesh {
    const keel_vertex *vertices;
    const uint8_t *colors; /* Linear RGBA for each vertex, or NULL. */
    const uint32_t *indices;
    uint32_t vertex_count, index_count;
    keel_bounds bounds;
    const keel_vec2 *second_uvs;   /* Or NULL. */
    const keel_vec4 *tangents;     /* Or NULL. The bitangent is normal x xyz * w. */
    const keel_deformer *deformer; /* NULL, but in the batches of an animated node. */
} keel_mesh;

/* One drawing of a mesh, in the rest pose. */
typedef struct keel_model_part {
    const keel_mesh *mesh;
    const keel_model_material *material; /* Never NULL. */
    keel_affine transform;               /* From the mesh to the model. */
} keel_model_part;

typedef struct keel_model_clip {
    const char *name; /* May be empty. */
    float length;     /* In seconds. */
} keel_model_clip;

/* A loaded model: a view of its block, with its textures. Counted and immutable. */
typedef struct keel_model {
    const keel_model_part *parts;
    size_t part_count;
    const keel_model_material *materials;
    size_t material_count;
    keel_bounds bounds;
    const keel_model_clip *clips;
    size_t clip_count;
    size_t bone_count;
    const char *format; /* Of its file, such as "glb"; "shape" if it has none. */
} keel_model;

typedef enum keel_shape {
    KEEL_SHAPE_BOX,
    KEEL_SHAPE_SPHERE,
    KEEL_SHAPE_CYLINDER,
    KEEL_SHAPE_CONE,
    KEEL_SHAPE_CAPSULE,
    KEEL_SHAPE_PLANE,
} keel_shape;

/* A project's assets, each loaded once. For one thread at a time. */
typedef struct keel_assets keel_assets;

/* Keeps a reference to `vfs`. What it loads may outlive it. */
KEEL_API keel_assets *keel_assets_create(keel_vfs *vfs);
KEEL_API void keel_assets_destroy(keel_assets *assets);

/* Each gives a reference that the caller releases, or NULL with a message at `where`. */
KEEL_API const keel_model *keel_assets_model(keel_assets *assets, const char *path,
                                             keel_location where, keel_diag *diag);
KEEL_API const keel_image *keel_assets_image(keel_assets *assets, const char *path,
                                             keel_location where, keel_diag *diag);

/* The same for a file as it is, such as a font, which is for a plug-in to decode. One of over
 * 256 MiB is refused. */
KEEL_API const keel_bytes *keel_assets_bytes(keel_assets *assets, const char *path,
                                             keel_location where, keel_diag *diag);

/* Unit size and centred, with one white material. The plane faces +Y. The caller releases it. */
KEEL_API const keel_model *keel_assets_shape(keel_assets *assets, keel_shape shape);

/* Drops what was loaded from `path`, and every model that read it or looked for it in vain, so
 * that each is loaded afresh when next asked for. A failure to load is remembered, and dropped,
 * in the same way. References already given stay valid. Returns whether anything was dropped. */
KEEL_API bool keel_assets_forget(keel_assets *assets, const char *path);

#endif
