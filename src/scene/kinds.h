/* The structs of the kinds and components that a scene is written in. */
#ifndef KEEL_SCENE_KINDS_H
#define KEEL_SCENE_KINDS_H

#include <keel/scene.h>

typedef struct keel_texture_config {
    const char *file;
    keel_filter filter;
    keel_wrap wrap;
    keel_vec2 offset, scale;
    float rotation;
    uint8_t uv_set;
    bool srgb;
} keel_texture_config;

typedef struct keel_shader_config {
    const char *file;
    KEEL_MAP_OF(keel_value) uniforms;
    KEEL_MAP_OF(const keel_texture_config *) textures;
    float reach;
} keel_shader_config;

typedef struct keel_material_config {
    keel_color color;
    const keel_texture_config *texture;
    float roughness, metallic;
    bool double_sided;
    keel_shading shading;
    keel_alpha alpha;
    const keel_texture_config *normal_map, *occlusion_map, *emissive_map, *metallic_roughness_map;
    keel_color emissive;
    float alpha_cutoff, normal_scale, occlusion_strength, emissive_strength;
    const keel_shader_config *shader;
    bool inherit;
} keel_material_config;

typedef struct keel_model_config {
    const char *file;
    keel_shape shape;
    uint32_t segments;
    const keel_material_config *material;
    KEEL_MAP_OF(const keel_material_config *) materials;
    bool casts_shadows;
} keel_model_config;

typedef enum keel_projection { KEEL_PERSPECTIVE, KEEL_ORTHOGRAPHIC } keel_projection;

typedef struct keel_camera {
    keel_projection projection;
    float fov, height, near, far;
    keel_vec3 look_at;
} keel_camera;

typedef struct keel_light {
    keel_light_type type;
    keel_color color;
    float intensity, range, angle, softness, shadow_distance;
    bool shadows;
} keel_light;

enum { KEEL_MOST_CLAIMED_KEYS = 24 };

/* An actor or a scene. Each kind's description has its own choice of these fields, and one more
 * for each component that has claimed a key. */
typedef struct keel_actor {
    keel_vec3 position, rotation, scale;
    bool visible;
    KEEL_MAP_OF(keel_value) symbols;
    KEEL_MAP_OF(keel_variant) components;
    KEEL_MAP_OF(const struct keel_actor *) children;
    KEEL_LIST_OF(const char *) tags;
    bool persistent;
    int repeat;
    keel_color background, ambient;
    float exposure;
    keel_tone_mapping tone_mapping;
    int shadow_resolution;
    const void *claimed[KEEL_MOST_CLAIMED_KEYS];
} keel_actor;

typedef keel_actor keel_scene_config;

KEEL_DECLARE_TYPE(keel_shader_config);
KEEL_DECLARE_TYPE(keel_material_config);
KEEL_DECLARE_TYPE(keel_camera);
KEEL_DECLARE_TYPE(keel_light);
KEEL_DECLARE_TYPE(keel_scene_config);

#endif
